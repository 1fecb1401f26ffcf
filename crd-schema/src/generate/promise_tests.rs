//! The catalogue of types, judged by `Validator`. The cluster tests give it to a real server.

use serde_json::{Value, json};

use super::catalogue::shelves;
use super::catalogue::trial::{Judge, Stored, hold};
use crate::model::Release;
use crate::server::validate::Validator;

struct Offline<'crd> {
    validator: Validator<'crd>,
    kind: Value,
}

impl Judge for Offline<'_> {
    const APPLIES: bool = false;

    fn store(&self, name: &str, spec: Value, _by_apply: bool) -> Result<Stored, String> {
        let object = json!({
            "apiVersion": "catalogue.example.com/v1",
            "kind": self.kind,
            "metadata": { "name": name },
            "spec": spec,
        });
        let stored = self.validator.create(&object).map_err(|error| error.to_string())?;
        let warnings = stored.warnings().iter().map(ToString::to_string).collect();
        Ok(Stored { spec: json!(stored)["spec"].take(), warnings })
    }
}

#[test]
fn the_validator_and_the_types_agree() {
    hold(&shelves(), |crd| Offline {
        validator: Validator::new(crd, Release::default()).unwrap(),
        kind: json!(crd)["spec"]["names"]["kind"].take(),
    });
}
