//! One installed CRD, on which both sides judge objects.

use std::cell::Cell;

use cluster_tests::{Reply, Resource, cluster};
use crd_schema::{Crd, Diagnostic, Validator};
use serde_json::{Value, json};

use crate::differential::place::Place;
use crate::differential::{Case, Places, Refusal, our_verdict, server_verdict, target};
use crate::skeleton::{manifest, patched};

const GROUP: &str = "objects.example.com";
const JSON: &str = "application/json";

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    /// Create and update.
    Usual,
    /// Server-side apply of a new object, and a write to the status of an old one.
    Other,
}

pub struct Subject {
    validator: Validator<'static>,
    strict: Resource<'static>,
    /// A version that takes anything, through which an invalid old object gets stored.
    lax: Resource<'static>,
    stored: Cell<u32>,
}

pub fn crd(kind: &str, mut version: Value) -> Value {
    version["storage"] = json!(true);
    patched(&manifest(GROUP, kind, Value::Null), json!({ "spec": { "versions": [version] } }))
}

/// The CRD in this test's group, with its storage version as `v1`, and with `lax`.
pub fn with_lax_version(mut crd: Value) -> Value {
    let versions = crd["spec"]["versions"].as_array().unwrap();
    let mut strict = versions.iter().find(|version| version["storage"] == true).unwrap().clone();
    (strict["name"], strict["served"]) = (json!("v1"), json!(true));
    let anything = json!({ "type": "object", "x-kubernetes-preserve-unknown-fields": true });
    let lax = json!({ "name": "lax", "served": true, "storage": false, "schema": { "openAPIV3Schema": anything } });
    let plural = crd["spec"]["names"]["plural"].as_str().unwrap();
    crd["metadata"] = json!({ "name": format!("{plural}.{GROUP}") });
    crd["spec"]["group"] = json!(GROUP);
    crd["spec"]["versions"] = json!([strict, lax]);
    crd
}

impl Subject {
    pub fn install(crd: Value) -> Self {
        let manifest = with_lax_version(crd);
        let strict = cluster().install(&manifest);
        let crd = Box::leak(Box::new(Crd::from_json(&manifest.to_string()).unwrap()));
        let validator = Validator::new(crd, target()).unwrap();
        Self { validator, lax: strict.in_version("lax"), strict, stored: Cell::new(0) }
    }

    pub fn we_accept(&self, mut object: Value) -> bool {
        address(&self.strict, &mut object);
        self.validator.create(&object).is_ok()
    }

    /// Compares the verdicts on a create, or on an update if the server can be made to hold `old`.
    pub fn judge(&self, new: Value, old: Option<Value>) -> Case {
        self.judge_by(Way::Usual, new, old)
    }

    pub fn judge_by(&self, way: Way, mut new: Value, old: Option<Value>) -> Case {
        const DRY_RUN: &str = "?dryRun=All&fieldValidation=Strict";
        address(&self.strict, &mut new);
        let old = old.and_then(|old| self.store(old, &mut new));
        let (reply, ours, mut input) = match &old {
            None if way == Way::Other => {
                let name = new["metadata"]["name"]
                    .as_str()
                    .filter(|name| name.chars().all(char::is_alphanumeric));
                let name = name.filter(|name| !name.is_empty()).unwrap_or("a").to_owned();
                if new["metadata"]["name"].is_string() {
                    new["metadata"]["name"] = json!(name);
                }
                let path = format!("{}/{name}{DRY_RUN}&fieldManager=test", self.strict.path());
                let reply = cluster().send(
                    "PATCH",
                    &path,
                    "application/apply-patch+yaml",
                    &new.to_string(),
                );
                (reply, self.validator.apply(&new), format!("apply {new}"))
            }
            Some(old) if way == Way::Other => {
                let name = old["metadata"]["name"].as_str().unwrap();
                let path = format!("{}/{name}/status{DRY_RUN}", self.strict.path());
                let reply = cluster().send("PUT", &path, JSON, &new.to_string());
                (
                    reply,
                    self.validator.update_status(old, &new),
                    format!("status of {old}\nto {new}"),
                )
            }
            None => {
                let path = self.strict.path() + DRY_RUN;
                let reply = cluster().send("POST", &path, JSON, &new.to_string());
                (reply, self.validator.create(&new), format!("create {new}"))
            }
            Some(old) => {
                let name = old["metadata"]["name"].as_str().unwrap();
                let path = format!("{}/{name}{DRY_RUN}", self.strict.path());
                let reply = cluster().send("PUT", &path, JSON, &new.to_string());
                (reply, self.validator.update(old, &new), format!("update {old}\nto {new}"))
            }
        };
        let mut verdict =
            ours.as_ref().map_or_else(|error| our_verdict(error.diagnostics()), |_| Ok(()));
        let difference = match &ours {
            Ok(stored) if reply.is_ok() => other_object(json!(stored), reply.body.clone(), &new)
                .or_else(|| other_message(stored.warnings(), &reply)),
            Err(error) if reply.status == 422 => other_message(error.diagnostics(), &reply),
            _ => None,
        };
        // The runner compares only verdicts and places, so any other difference has to turn ours round.
        if let Some(difference) = difference {
            input += &format!("\nthe verdicts agree, but {difference}");
            verdict =
                if verdict.is_ok() { Err(Refusal::without_place(difference)) } else { Ok(()) };
        }
        let mut server = server_verdict(&reply);
        if let (Err(refusal), Way::Other, Some(_), ..33) =
            (&mut server, way, old, cluster().minor())
        {
            refusal.places.iter_mut().for_each(Place::start_at_the_root);
        }
        Case { input, ours: verdict, server, places: Places::All }
    }

    /// Stores `old` under a name of its own, and aims `new` at it. Gives `old` as it was sent, but
    /// with the server's metadata.
    fn store(&self, mut old: Value, new: &mut Value) -> Option<Value> {
        new["metadata"].as_object()?;
        self.stored.set(self.stored.get() + 1);
        old["metadata"]
            .as_object_mut()?
            .insert("name".into(), json!(format!("stored-{}", self.stored.get())));
        address(&self.lax, &mut old);
        let mut reply = cluster().send("POST", &self.lax.path(), JSON, &old.to_string());
        reply.body["metadata"].as_object_mut()?.remove("managedFields");
        if !reply.is_ok() {
            return None;
        }
        old["apiVersion"] = new["apiVersion"].clone();
        old["metadata"] = reply.body["metadata"].take();
        for key in ["name", "resourceVersion"] {
            new["metadata"][key] = old["metadata"][key].clone();
        }
        Some(old)
    }
}

fn address(resource: &Resource, object: &mut Value) {
    let model = resource.object("", json!({}));
    for key in ["apiVersion", "kind"] {
        object[key] = model[key].clone();
    }
    // A client sends an object to the namespace that it names; this test has only one.
    if let Some(metadata) = object["metadata"].as_object_mut() {
        metadata.insert("namespace".into(), json!("default"));
    }
}

fn other_object(mut ours: Value, mut theirs: Value, sent: &Value) -> Option<String> {
    let is_named = sent["metadata"]["name"].as_str().is_some_and(|name| !name.is_empty());
    for object in [&mut ours, &mut theirs] {
        object["metadata"].as_object_mut().unwrap().retain(|key, _| match key.as_str() {
            "uid" | "resourceVersion" | "creationTimestamp" | "managedFields" => false,
            key => key != "name" || is_named,
        });
    }
    as_the_server_holds(&mut theirs);
    (ours != theirs).then(|| format!("we store {ours}\nand the server {theirs}"))
}

/// The server has no unsigned integers.
fn as_the_server_holds(value: &mut Value) {
    match value {
        Value::Number(number) if !number.is_i64() => *value = json!(number.as_f64()),
        Value::Array(items) => items.iter_mut().for_each(as_the_server_holds),
        Value::Object(fields) => fields.values_mut().for_each(as_the_server_holds),
        _ => {}
    }
}

/// A probe shows its result in its message, so this compares the results of CEL's functions.
fn other_message(findings: &[Diagnostic], reply: &Reply) -> Option<String> {
    let said = format!("{} {}", reply.message(), reply.warnings.join(" ").replace('\\', ""));
    let shown = |text: &str| Some(text[text.find('«')?..=text.rfind('»')? + 1].to_owned());
    let ours = findings.iter().find_map(|finding| shown(finding.message()));
    // Past its documented limits the evaluator gives no result, and says so.
    let is_skipped = findings.iter().any(|finding| finding.code() == "rules-skipped");
    if ours != shown(&said) && !(is_skipped && ours.is_none()) {
        return Some(format!("our findings are {findings:?}"));
    }
    let rules_ran = !said.contains("were not checked");
    let is_missing = |finding: &&Diagnostic| {
        let words = finding.message().split(['"', '\\']).next().unwrap_or_default();
        finding.code() == "broken-rule" && !said.contains(words)
    };
    let missing = findings.iter().find(is_missing).filter(|_| rules_ran && ours.is_none());
    missing.map(|finding| format!("only we say {finding}\nwarnings: {:?}", reply.warnings))
}
