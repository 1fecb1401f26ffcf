//! The catalogue of types, judged by a real server, with the types of other crates added.

#[macro_use]
#[path = "../../../../../crd-schema/src/generate/catalogue/mod.rs"]
mod catalogue;
#[cfg(feature = "kubernetes")]
mod kubernetes;
mod libraries;
mod messages;
mod released;

use catalogue::sequences::{self, Store, Verb};
use catalogue::trial::{Judge, Stored, hold};
use cluster_tests::{Resource, cluster};
use serde_json::{Value, json};

impl Judge for Resource<'_> {
    fn store(&self, name: &str, spec: Value, by_apply: bool) -> Result<Stored, String> {
        let fields = json!({ "spec": spec });
        let reply = match by_apply {
            true => self.apply(name, "catalogue", fields),
            false => self.create(name, fields),
        };
        if !reply.is_ok() {
            // Server-side apply answers a wrong type with 500.
            assert!(matches!(reply.status, 400 | 422 | 500), "{reply:?}");
            return Err(reply.message().to_owned());
        }
        Ok(Stored { spec: self.get(name).accepted()["spec"].take(), warnings: reply.warnings })
    }
}

impl Store for Resource<'_> {
    const MERGES: bool = true;

    fn write(&self, name: &str, verb: Verb, section: &str, value: Value) -> Result<Value, String> {
        let mut old = self.get(name);
        if !old.is_ok() && section == "status" {
            old = self.create(name, json!({ "spec": {} }));
        }
        let target = if section == "status" { format!("{name}/status") } else { name.to_owned() };
        let reply = match verb {
            Verb::Apply => self.apply(&target, "catalogue", json!({ section: value })),
            Verb::Replace if old.is_ok() => {
                old.body[section] = value;
                self.replace(&target, &old.body)
            }
            Verb::Replace => self.create(name, json!({ section: value })),
        };
        match reply.is_ok() {
            true => Ok(self.get(name).accepted()[section].take()),
            false => Err(reply.message().to_owned()),
        }
    }
}

#[test]
fn the_cluster_and_the_types_agree() {
    let mut shelves = catalogue::shelves();
    shelves.extend(libraries::shelves());
    #[cfg(feature = "kubernetes")]
    shelves.extend(kubernetes::shelves());
    hold(&shelves, |crd| cluster().install(crd));
    sequences::hold(&shelves, |crd| match cluster().crd(crd.name()).is_ok() {
        true => cluster().established(crd.name()),
        false => cluster().install(crd),
    });
    if std::env::var_os("CRD_TYPES").is_none() {
        released::hold(&shelves);
    }
}
