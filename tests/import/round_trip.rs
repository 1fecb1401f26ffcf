//! Checks imported types against the CRDs that they came from. `scripts/check-import` uses it too.

#![allow(dead_code, reason = "each user takes a part")]

use crd_schema::{Crd, CustomResourceSchema, Diff, Error, Release, Validator, check_serde};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

/// The type of a kind's spec or status, or of its top-level fields.
pub struct Section {
    name: &'static str,
    check: fn() -> Result<(), Error>,
    rewrite: fn(&Value) -> serde_json::Result<Value>,
}

/// `name` is the type's path from the import's top, such as `v1::LampSpec`.
pub fn section<T>(name: &'static str) -> Section
where
    T: CustomResourceSchema + Serialize + DeserializeOwned,
{
    let rewrite =
        |value: &Value| serde_json::to_value(serde_json::from_str::<T>(&value.to_string())?);
    Section { name, check: check_serde::<T>, rewrite }
}

/// The sections of [`own_crds`], in the module that holds their import.
#[macro_export]
macro_rules! sections {
    ($import:ident) => {
        $crate::sections!($import: v1::DepotSpec, v1::DepotStatus, v1::ImportNoteFields,
            v1::OtherNoteSpec, v1::OtherNoteStatus, v1::OptionSpec, v1::RunnerSpec,
            v1::RunnerStatus, v1::SharedRunnerSpec, v1beta1::DepotSpec)
    };
    ($import:ident: $($version:ident::$name:ident),+) => {
        [$($crate::round_trip::section::<$import::$version::$name>(
            concat!(stringify!($version), "::", stringify!($name))
        )),+]
    };
}

/// Between them they hold every construct.
pub fn own_crds() -> Vec<Crd> {
    let files = [
        include_str!("crds/depots.yaml"),
        include_str!("crds/oddities.yaml"),
        include_str!("crds/runners.yaml"),
    ];
    files.into_iter().flat_map(|file| crd_schema::read_crds(file).unwrap()).collect()
}

/// The report of each breaking diff: to the regenerated CRDs, and if they are to be `exact`, back.
pub fn breaking_changes(original: &[Crd], regenerated: &[Crd], exact: bool) -> Vec<String> {
    let back = exact.then(|| Diff::between(regenerated, original));
    let diffs = [Diff::between(original, regenerated)].into_iter().chain(back);
    diffs.filter(Diff::is_breaking).map(|diff| diff.to_string()).collect()
}

/// Where generated values do not come back as they were.
pub fn unkept_samples(sections: &[Section]) -> Vec<String> {
    let check = |section: &Section| Some(format!("{}: {}", section.name, (section.check)().err()?));
    sections.iter().filter_map(check).collect()
}

/// Whether the object is valid, or why the import fails it. `None` if it is of another kind.
pub fn judge(
    original: &[Crd],
    regenerated: &[Crd],
    sections: &[Section],
    object: &Value,
) -> Option<Result<bool, String>> {
    let (group, version) = object["apiVersion"].as_str()?.split_once('/')?;
    let is_its = |crd: &&Crd| crd.group() == group && crd.kind() == object["kind"];
    let (before, after) = (original.iter().find(is_its)?, regenerated.iter().find(is_its)?);
    let store = |crd, object: &Value| {
        let stored = Validator::new(crd, Release::v1(34)).unwrap().create(object);
        stored.map(|stored| json!(stored)).map_err(|error| error.to_string())
    };
    let stored = match (store(before, object), store(after, object)) {
        (Err(_), Err(_)) => return Some(Ok(false)),
        (Ok(before), Ok(after)) if before == after => after,
        differing => return Some(Err(format!("the CRDs differ on {object}: {differing:?}"))),
    };
    let mut written = stored.clone();
    for (key, ending) in [("spec", "Spec"), ("status", "Status")] {
        let name = format!("{version}::{}{ending}", before.kind());
        let Some(value) = stored.get(key) else { continue };
        match sections.iter().find(|section| section.name == name).map(|own| (own.rewrite)(value)) {
            Some(Ok(value)) => written[key] = value,
            Some(Err(error)) => return Some(Err(format!("{name} cannot read {value}: {error}"))),
            None => return Some(Err(format!("there is no {name}"))),
        }
    }
    Some(match store(after, &written) {
        Ok(again) if again == stored => Ok(true),
        other => Err(format!("{stored} is written back as {other:?}")),
    })
}
