//! Checks a type's `Serialize` and `Deserialize` against its schema, with generated values.
//!
//! Every function is `#[inline]`, so that only a program that calls it generates code for it.

use std::any::type_name;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::bundle::crd_around;
use super::lower::lower_by;
use crate::meaning::sample::{REDRAWS, Sampler, shrunk};
use crate::meaning::{Conventions, ValueSet, first_change};
use crate::model::text::quoted_part;
use crate::model::{Code, Crd, Diagnostic, Error, Json, Path, Release, tree_of};
use crate::server::validate::{StoredObject, Validator};
use crate::shape::{CustomResourceSchema, Setting, Shape, has, write};

const SAMPLES: usize = 400;

/// With fewer valid samples, a pass would say too little.
const MIN_VALID: usize = 20;

/// For a unit test: checks that `T` reads what its schema accepts, and that what it then writes
/// is accepted and means the same.
///
/// The derive reads serde's attributes, and cannot see what a hand-written impl, `with` or
/// `try_from` does. This tries a few hundred values, the same on every run, which favour bounds,
/// null and empty values. The error shows the smallest that it could find.
///
/// A resource's status is a type of its own, so check that too.
///
/// ```
/// use crd_schema::{CustomResourceSchema, check_serde};
/// use serde::{Deserialize, Serialize};
///
/// #[derive(CustomResourceSchema, Serialize, Deserialize)]
/// struct Listener {
///     // The schema accepts 0, and the type does not.
///     #[crd(with = u16)]
///     port: std::num::NonZeroU16,
/// }
///
/// let error = check_serde::<Listener>().unwrap_err();
/// assert!(error.to_string().contains(r#"cannot read {"port":0}"#));
/// ```
pub fn check_serde<T>() -> Result<(), Error>
where
    T: CustomResourceSchema + Serialize + DeserializeOwned,
{
    check(T::SHAPE, has!(T::RESOURCE, Setting::Verbatim), type_name::<T>(), |text| {
        let value: T = serde_json::from_str(text).map_err(|error| error.to_string())?;
        Ok(write(&value).json.map(Option::unwrap_or_default))
    })
}

/// Reads JSON as the type, and writes that value. Either step may fail, with serde's words.
type RoundTrip = fn(&str) -> Result<Result<Json, String>, String>;

#[inline]
fn check(
    shape: &'static Shape,
    is_verbatim: bool,
    name: &str,
    round_trip: RoundTrip,
) -> Result<(), Error> {
    let conventions = if is_verbatim { Conventions::Verbatim } else { Conventions::Kubernetes };
    let (crd, set) = (crd_around(shape, is_verbatim)?, lower_by(shape, conventions));
    let validator = Validator::new(&crd, Release::NEWEST)?;
    let trial = Trial { crd: &crd, validator, set: &set, name, round_trip };
    let (mut sampler, mut refusal, mut accepted) = (Sampler::new(1), None, 0);
    for _ in 0..SAMPLES {
        let mut value = sampler.sample(&set);
        for _ in 0..REDRAWS {
            let Err(error) = trial.create(&value) else { break };
            for fault in error.diagnostics() {
                sampler.redraw(&set, &mut value, fault.0.path.steps().get(1..).unwrap_or_default());
            }
            refusal = error.diagnostics().first().cloned();
        }
        let Ok(stored) = trial.create(&value) else { continue };
        accepted += 1;
        let Some(fault) = trial.fault(&stored) else { continue };
        let fault_of = |value: &Json| trial.fault(&trial.create(value).ok()?);
        let smallest =
            shrunk(value, &mut |value| fault_of(value).is_some_and(|found| found.is(fault.0.code)));
        return Err(fault_of(&smallest).unwrap_or(fault).written_at(set.docs.origin).into());
    }
    match refusal.filter(|_| accepted < MIN_VALID) {
        None => Ok(()),
        Some(refusal) => {
            let what = format!(
                "only {accepted} of {SAMPLES} generated values of `{name}` are valid, which is too few: at `{}`, {}",
                refusal.path(),
                refusal.message()
            );
            let help = "check the types of its fields one by one, or give that place an `example`";
            Err(Diagnostic::error(Code::NoSample, what)
                .with_help(help)
                .written_at(set.docs.origin)
                .into())
        }
    }
}

struct Trial<'a> {
    crd: &'a Crd,
    validator: Validator<'a>,
    set: &'a ValueSet,
    name: &'a str,
    round_trip: RoundTrip,
}

impl Trial<'_> {
    #[inline]
    fn create(&self, spec: &Json) -> Result<StoredObject, Error> {
        let api_version = format!("{}/{}", self.crd.group, self.crd.versions[0].name);
        self.validator.create(&Json::Object(tree_of([
            ("apiVersion".to_owned(), Json::String(api_version)),
            ("kind".to_owned(), self.crd.kind().into()),
            ("metadata".to_owned(), Json::Object(tree_of([("name".to_owned(), "a".into())]))),
            ("spec".to_owned(), spec.clone()),
        ])))
    }

    #[inline]
    fn fault(&self, stored: &StoredObject) -> Option<Diagnostic> {
        let spec = |object: &StoredObject| object.json().get("spec").cloned().unwrap_or_default();
        let quoted = |value: &Json| quoted_part(&value.to_string());
        let (name, value) = (self.name, spec(stored));
        let not_kept = |what: String, path| {
            let what = format!("`{name}` reads {}, and {what}", quoted(&value));
            let help = "say what is on the wire with `#[crd(with = Type)]`, or narrow the schema \
                with markers to what the type keeps";
            Some(Diagnostic::error(Code::NotKept, what).with_help(help).at(path))
        };
        let written = match (self.round_trip)(&value.to_string()) {
            Ok(Ok(written)) => written,
            Ok(Err(cause)) => {
                return not_kept(format!("cannot write it: {cause}"), Path::default());
            }
            Err(cause) => {
                let what = format!(
                    "`{name}` cannot read {}, which its schema accepts: {cause}",
                    quoted(&value)
                );
                let help = "narrow the schema with markers, such as `pattern` or `minimum`, or say \
                    what is on the wire with `#[crd(with = Type)]`";
                return Some(Diagnostic::error(Code::NotRead, what).with_help(help));
            }
        };
        match self.create(&written) {
            Ok(kept) => {
                let path = first_change(self.set, &value, &spec(&kept))?;
                not_kept(format!("writes it back as {}", quoted(&written)), path)
            }
            Err(error) => {
                let refusal = error.diagnostics().iter().find(|found| found.is_error())?;
                let what =
                    format!("writes {}, which is refused: {}", quoted(&written), refusal.message());
                not_kept(what, refusal.0.path.steps().iter().skip(1).cloned().collect())
            }
        }
    }
}
