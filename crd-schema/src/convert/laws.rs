//! What must hold of every conversion, tried on generated objects.

use fastrand::Rng;

use super::graph::Resource;
use super::hop::into_fields;
use super::places::{places, without};
use super::samples::{Judge, body_of, with_all_served};
use super::{Converter, subject_of};
use crate::meaning::sample::{Sampler, shrunk};
use crate::model::text::quoted_part;
use crate::model::{Code, Diagnostic, Error, Json, Release, Step};
use crate::server::validate::Validator;

/// With fewer valid objects, a pass would say too little.
const MIN_VALID: usize = 10;

/// How many parts of each section are removed in turn.
const REMOVALS: usize = 6;

impl Converter {
    /// For a unit test: checks the conversions between every two versions, on generated objects and
    /// on the `given` ones.
    ///
    /// 1. Each object that its version accepts converts, with no error or panic.
    /// 2. The other version accepts the result, status included.
    /// 3. There and back gives the same object.
    /// 4. After an edit in the other version, the editor reads back what it wrote.
    /// 5. It converts with any one field removed, as server-side apply will ask.
    ///
    /// The error shows the smallest object that it could find. It also fails if no valid object had
    /// some field, unless the bundle [allows](crate::Bundle::allow) `unreached-field`.
    pub fn check(&self, given: &[serde_json::Value]) -> Result<(), Error> {
        let given = given.iter().map(|object| {
            let object = Json::from(object.clone());
            let of = self.resource_of(&object).map_err(|fault| fault.about(&subject_of(&object)));
            of.map(|(resource, version)| Given { crd: resource.crd.name(), version, object })
        });
        let given: Vec<_> = given.collect::<Result<_, _>>()?;
        let mut found = vec![];
        for resource in self.resources.iter() {
            let own = Vec::from_iter(given.iter().filter(|it| it.crd == resource.crd.name()));
            found.extend(self.faults(resource, &own)?);
        }
        Error::unless_clean(found).map(drop)
    }

    fn faults(&self, resource: &Resource, given: &[&Given]) -> Result<Vec<Diagnostic>, Error> {
        let (crd, mut found) = (with_all_served(&resource.crd), vec![]);
        let validator = &Validator::new(&crd, Release::NEWEST)?;
        let judges =
            (0..resource.versions.len()).map(|version| Judge { resource, version, validator });
        for from in judges.clone() {
            let mut bodies = vec![];
            for Given { object, .. } in given.iter().filter(|it| it.version == from.version) {
                match from.accepted(&body_of(object)) {
                    Ok(body) => bodies.push(body),
                    Err(faults) => {
                        found.extend(faults.into_iter().map(|it| it.about(&subject_of(object))))
                    }
                }
            }
            let given_count = bodies.len();
            let (bodies, mut unreached) = from.samples(bodies);
            unreached.retain(|_| self.wants_every_field);
            let mut own = Vec::from_iter(unreached.into_iter().map(|field| {
                let what =
                    format!("no valid object has `{field}`, so its conversion is not checked");
                let help = "give `check` an object that has it, or the field an `example`";
                Diagnostic::warning(Code::UnreachedField, what).with_help(help).at(field)
            }));
            if !own.is_empty() || bodies.len() < MIN_VALID && given_count == 0 {
                let what = format!(
                    "the {} valid objects of {} are too few for a useful check",
                    bodies.len(),
                    from.name()
                );
                let help = "give `check` objects of this version, or add `.allow(\"unreached-field\")` \
                    for fields that no object may have";
                own.push(Diagnostic::error(Code::NoSample, what).with_help(help));
            }
            for to in judges.clone().filter(|to| to.version != from.version) {
                own.extend(Trial { from, to }.smallest_faults(&bodies));
            }
            let origin = crd.versions[from.version].origin;
            found.extend(own.into_iter().map(|fault| {
                fault.in_version(from.version, from.name()).about(crd.name()).written_at(origin)
            }));
        }
        Ok(found)
    }
}

struct Given<'a> {
    crd: &'a str,
    version: usize,
    object: Json,
}

#[derive(Clone, Copy, PartialEq)]
enum Law {
    Converts,
    IsValid,
    ComesBack,
    KeepsEdits,
    ConvertsParts,
}

#[derive(Clone, Copy)]
struct Trial<'a> {
    from: Judge<'a>,
    to: Judge<'a>,
}

impl Trial<'_> {
    /// One for each law that some body breaks.
    fn smallest_faults(self, bodies: &[Json]) -> Vec<Diagnostic> {
        let mut found: Vec<(Law, Diagnostic)> = vec![];
        for (body, seed) in bodies.iter().zip(0..) {
            let Err((law, fault)) = self.obeys(body, seed) else { continue };
            if found.iter().all(|(known, _)| *known != law) {
                let breaks = |body: &Json| {
                    let broken = self.obeys(&self.from.accepted(body).ok()?, seed).err();
                    broken.filter(|(own, _)| *own == law)
                };
                let smallest = shrunk(body.clone(), &mut |body| breaks(body).is_some());
                found.push(breaks(&smallest).unwrap_or((law, fault)));
            }
        }
        found.into_iter().map(|(_, fault)| fault).collect()
    }

    fn obeys(self, body: &Json, seed: u64) -> Result<(), (Law, Diagnostic)> {
        let (from, to) = (self.from.name(), self.to.name());
        let there = self.converted(self.from.object(body), Law::Converts)?;
        if let Some(refusal) =
            self.to.accepted(&body_of(&there)).err().and_then(|all| all.into_iter().next())
        {
            let what = format!(
                "{to} refuses a converted object: at `{}`, {}. {} of {from} became {}",
                refusal.path(),
                refusal.message(),
                quoted(body),
                quoted(&body_of(&there)),
            );
            let help = format!(
                "the server would store that unchecked; convert to a value that {to} accepts, or give {from} the same limit"
            );
            return Err((
                Law::IsValid,
                Diagnostic::error(Code::ConvertedInvalid, what).with_help(help),
            ));
        }
        let back = Self { from: self.to, to: self.from };
        self.comes_back(body, back.converted(there.clone(), Law::Converts)?, Law::ComesBack)?;

        let (mut edited, mut rng) = (body_of(&there), Rng::with_seed(seed));
        let path = random_path(&edited, &mut rng);
        self.to.redraw(&mut Sampler::new(seed), &mut edited, &path);
        if let Ok(edited) = self.to.accepted(&edited) {
            let mut written = into_fields(Some(self.to.object(&edited)));
            written.extend(there.get("metadata").map(|it| ("metadata".to_owned(), it.clone())));
            // If the edit does not convert, the trial in the other direction says so.
            if let Ok(stored) = back.converted(Json::Object(written), Law::KeepsEdits) {
                back.comes_back(
                    &edited,
                    self.converted(stored, Law::KeepsEdits)?,
                    Law::KeepsEdits,
                )?;
            }
        }
        self.converts_parts(body, &mut rng)
    }

    fn converted(self, object: Json, law: Law) -> Result<Json, (Law, Diagnostic)> {
        let Self { from, to } = self;
        from.resource.convert(object.clone(), from.version, to.version).map_err(|fault| {
            let (body, cause) = (quoted(&body_of(&object)), fault.message().to_owned());
            let what = format!("{body} of {} does not convert to {}: {cause}", from.name(), to.name());
            let fault = fault.reworded(&what);
            let help = "server-side apply sends such parts, which are padded with generated values; \
                have the conversion take any value of each field";
            (law, if law == Law::ConvertsParts { fault.with_help(help) } else { fault })
        })
    }

    fn comes_back(self, body: &Json, back: Json, law: Law) -> Result<(), (Law, Diagnostic)> {
        let (back, from, to) = (body_of(&back), self.from.name(), self.to.name());
        if back == *body {
            return Ok(());
        }
        let what = format!("{} of {from} comes back from {to} as {}", quoted(body), quoted(&back));
        let help = "have the conversion give the same result each time, with no clock or random value in it";
        Err((law, Diagnostic::error(Code::NotKept, what).with_help(help)))
    }

    fn converts_parts(self, body: &Json, rng: &mut Rng) -> Result<(), (Law, Diagnostic)> {
        for section in self.from.sections() {
            let mut rest = into_fields(Some(body.clone()));
            let Some(value) = section.part.take(&mut rest) else { continue };
            let mut places = Vec::from_iter(places(&value, &section.stored));
            rng.shuffle(&mut places);
            for place in places.iter().take(REMOVALS) {
                let mut partial = rest.clone();
                section.part.put(without(&value, &section.stored, &[place]), &mut partial);
                self.converted(self.from.object(&Json::Object(partial)), Law::ConvertsParts)?;
            }
        }
        Ok(())
    }
}

fn quoted(value: &Json) -> String {
    quoted_part(&value.to_string())
}

fn random_path(mut value: &Json, rng: &mut Rng) -> Vec<Step> {
    let mut path = vec![];
    loop {
        let next = match value {
            Json::Object(fields) => {
                rng.choice(fields).map(|(key, it)| (Step::Key(key.clone()), it))
            }
            Json::Array(items) => {
                rng.choice(items.iter().enumerate()).map(|(at, it)| (Step::Index(at), it))
            }
            _ => None,
        };
        let Some((step, part)) = next.filter(|_| path.len() < 2 || rng.u8(..4) > 0) else {
            return path;
        };
        path.push(step);
        value = part;
    }
}
