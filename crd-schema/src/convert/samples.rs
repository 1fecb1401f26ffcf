//! Objects that a version accepts, which between them have every field.

use std::collections::{BTreeMap, BTreeSet};

use super::graph::{Resource, Sections};
use super::hop::into_fields;
use super::section::{Fields, Section};
use crate::meaning::sample::{REDRAWS, Sampler};
use crate::meaning::{ValueSet, recover};
use crate::model::{Crd, Diagnostic, Json, Path, RESOURCE_FIELDS, Step};
use crate::server::validate::{Validator, rewrite_numbers};

const SAMPLES: usize = 100;

/// How often a field that no sample has is tried in one that has its holder.
const TRIES_PER_FIELD: usize = 12;

/// One version of a resource. A *body* is an object less its `apiVersion`, `kind` and `metadata`.
#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub(super) resource: &'a Resource,
    pub(super) version: usize,
    /// For the resource's CRD with every version served.
    pub(super) validator: &'a Validator<'a>,
}

pub(super) fn with_all_served(crd: &Crd) -> Crd {
    let mut crd = crd.clone();
    crd.versions.iter_mut().for_each(|version| version.served = true);
    crd
}

pub(super) fn body_of(object: &Json) -> Json {
    let mut fields = into_fields(Some(object.clone()));
    fields.retain(|key, value| {
        !RESOURCE_FIELDS.contains(&key.as_str()) && (key != "status" || *value != Json::Null)
    });
    Json::Object(fields)
}

impl<'a> Judge<'a> {
    pub(super) fn name(self) -> &'a str {
        &self.resource.crd.versions[self.version].name
    }

    pub(super) fn sections(self) -> impl Iterator<Item = &'a Section> {
        let Sections { spec, status } = &self.resource.versions[self.version];
        [spec].into_iter().chain(status).map(|section| &**section)
    }

    pub(super) fn object(self, body: &Json) -> Json {
        let mut fields = into_fields(Some(body.clone()));
        let metadata = Fields::from([("name".to_owned(), "sample".into())]);
        fields.insert("apiVersion".to_owned(), self.resource.api_version(self.version));
        fields.insert("kind".to_owned(), self.resource.crd.kind().into());
        fields.insert("metadata".to_owned(), Json::Object(metadata));
        Json::Object(fields)
    }

    /// The body as the server keeps it, or why it refuses it. The name is no concern of conversion.
    pub(super) fn accepted(self, body: &Json) -> Result<Json, Vec<Diagnostic>> {
        let mut object = self.object(body);
        rewrite_numbers(&mut object);
        let mut faults = self.validator.validate_stored(&mut object);
        faults.retain(|fault| fault.is_error() && !fault.path().starts_with("metadata."));
        if faults.is_empty() { Ok(body_of(&object)) } else { Err(faults) }
    }

    /// Draws what is at the path again.
    pub(super) fn redraw(self, sampler: &mut Sampler<'a>, body: &mut Json, path: &[Step]) {
        let Json::Object(fields) = body else { return };
        let first = if let Some(Step::Key(key)) = path.first() { Some(key.as_str()) } else { None };
        let named = self.sections().find(|section| first.is_some() && section.part.key() == first);
        let Some(section) = named.or(self.sections().next()) else { return };
        let mut value = section.part.take(fields).unwrap_or_default();
        sampler.redraw(&section.typed, &mut value, &path[usize::from(named.is_some())..]);
        section.part.put(value, fields);
    }

    /// Valid bodies, `given` first, and the outermost fields that none of them has.
    pub(super) fn samples(self, mut bodies: Vec<Json>) -> (Vec<Json>, Vec<Path>) {
        let mut sampler = Sampler::new(1);
        for round in 0..SAMPLES {
            let mut fields = Fields::new();
            for section in self.sections().take(if round % 4 == 0 { 1 } else { 2 }) {
                section.part.put(sampler.sample(&section.typed), &mut fields);
            }
            let mut body = Json::Object(fields);
            for _ in 0..REDRAWS {
                match self.accepted(&body) {
                    Ok(kept) => {
                        bodies.push(kept);
                        break;
                    }
                    Err(faults) => {
                        faults
                            .iter()
                            .for_each(|it| self.redraw(&mut sampler, &mut body, it.0.path.steps()));
                    }
                }
            }
        }
        let unreached = self.reach_every_field(&mut bodies);
        (bodies, unreached)
    }

    /// Adds a body for each field that none has, by putting it into one that has its holder.
    fn reach_every_field(self, bodies: &mut Vec<Json>) -> Vec<Path> {
        let mut set = recover(&self.resource.crd.versions[self.version].schema);
        set.members.retain(|key, _| !RESOURCE_FIELDS.contains(&key.as_str()));
        let (mut sampler, mut census) = (Sampler::new(2), Census::default());
        bodies.iter().for_each(|body| drop(census.lacking(body, &set)));
        let mut tries = BTreeMap::<String, (Path, usize)>::new();
        let mut next = 0;
        while let Some(body) = bodies.get(next).cloned() {
            next += 1;
            for Gap { field, holder, key, set: own } in census.lacking(&body, &set) {
                let name = field.to_string();
                let (_, tried) = tries.entry(name.clone()).or_insert((field, 0));
                let left = TRIES_PER_FIELD.saturating_sub(*tried).min(TRIES_PER_FIELD / 3);
                for _ in 0..left {
                    if census.reached.contains(&name) {
                        break;
                    }
                    *tried += 1;
                    let mut fuller = body.clone();
                    if let Some(Json::Object(fields)) = value_at(&mut fuller, holder.steps()) {
                        fields.insert(key.to_owned(), sampler.sample(own));
                    }
                    if let Ok(kept) = self.accepted(&fuller) {
                        census.lacking(&kept, &set);
                        bodies.push(kept);
                    }
                }
            }
        }
        let unreached = tries.into_iter().filter(|(name, _)| !census.reached.contains(name));
        unreached.map(|(_, (field, _))| field).collect()
    }
}

/// The fields that some body has, by their paths in the schema.
#[derive(Default)]
struct Census {
    reached: BTreeSet<String>,
}

/// A field that one body could have, and no body has.
struct Gap<'a> {
    field: Path,
    /// In the body.
    holder: Path,
    key: &'a str,
    set: &'a ValueSet,
}

impl Census {
    fn lacking<'a>(&mut self, body: &Json, set: &'a ValueSet) -> Vec<Gap<'a>> {
        let mut gaps = vec![];
        self.count(body, set, [Path::default(), Path::default()], &mut gaps);
        gaps
    }

    fn count<'a>(
        &mut self,
        value: &Json,
        set: &'a ValueSet,
        [field, holder]: [Path; 2],
        gaps: &mut Vec<Gap<'a>>,
    ) {
        match (value, &set.items) {
            (Json::Array(items), Some(set)) => {
                for (index, item) in items.iter().enumerate() {
                    self.count(
                        item,
                        set,
                        [field.clone().then(Step::Items), holder.clone().index(index)],
                        gaps,
                    );
                }
            }
            (Json::Object(fields), _) => {
                for (key, member) in set.members.iter().filter(|(_, it)| !it.set.is_unset()) {
                    let field = field.clone().then(Step::Property(key.clone()));
                    // An empty list or map shows nothing of its elements.
                    let has_elements = member.set.items.is_some() || member.set.values.is_some();
                    let is_there = match fields.get(key) {
                        Some(Json::Array(items)) => !items.is_empty() || !has_elements,
                        Some(Json::Object(entries)) => !entries.is_empty() || !has_elements,
                        Some(Json::Null) => {
                            member.set.types.non_null() == crate::model::Types::NONE
                        }
                        other => other.is_some(),
                    };
                    if is_there {
                        self.reached.insert(field.to_string());
                    } else if !self.reached.contains(&field.to_string()) {
                        gaps.push(Gap { field, holder: holder.clone(), key, set: &member.set });
                    }
                }
                for (key, value) in fields {
                    let is_member = set.members.contains_key(key);
                    let step = if is_member { Step::Property(key.clone()) } else { Step::Values };
                    let paths = [field.clone().then(step), holder.clone().key(key)];
                    if let Some(set) = set.member(key) {
                        self.count(value, set, paths, gaps);
                    }
                }
            }
            _ => {}
        }
    }
}

fn value_at<'a>(value: &'a mut Json, path: &[Step]) -> Option<&'a mut Json> {
    path.iter().try_fold(value, |value, step| match (value, step) {
        (Json::Object(fields), Step::Key(key)) => fields.get_mut(key),
        (Json::Array(items), Step::Index(index)) => items.get_mut(*index),
        _ => None,
    })
}
