//! The catalogue of types, judged by `Validator`. The cluster tests give it to a real server.

use std::cell::RefCell;
use std::collections::HashMap;

use serde_json::{Value, json};

use super::catalogue::sequences::{self, Store, Verb};
use super::catalogue::shelves;
use super::catalogue::trial::{Judge, Stored, hold};
use crate::model::{Crd, Release};
use crate::server::validate::Validator;

struct Offline<'crd> {
    crd: &'crd Crd,
    validator: Validator<'crd>,
    objects: RefCell<HashMap<String, Value>>,
}

impl<'crd> Offline<'crd> {
    fn new(crd: &'crd Crd, release: Release) -> Self {
        let validator = Validator::new(crd, release).unwrap();
        Self { crd, validator, objects: RefCell::default() }
    }

    fn object(&self, name: &str, spec: Value) -> Value {
        let api_version = format!("{}/v1", self.crd.group());
        json!({ "apiVersion": api_version, "kind": self.crd.kind(), "metadata": { "name": name }, "spec": spec })
    }
}

impl Judge for Offline<'_> {
    fn store(&self, name: &str, spec: Value, by_apply: bool) -> Result<Stored, String> {
        let object = self.object(name, spec);
        let stored =
            if by_apply { self.validator.apply(&object) } else { self.validator.create(&object) };
        let stored = stored.map_err(|error| error.to_string())?;
        let warnings = stored.warnings().iter().map(ToString::to_string).collect();
        Ok(Stored { spec: json!(stored)["spec"].take(), warnings })
    }
}

impl Store for Offline<'_> {
    const MERGES: bool = false;

    fn write(&self, name: &str, _: Verb, section: &str, value: Value) -> Result<Value, String> {
        let old = self
            .objects
            .borrow()
            .get(name)
            .cloned()
            .unwrap_or_else(|| self.object(name, json!({})));
        let mut new = old.clone();
        new[section] = value;
        let stored = match section {
            "status" => self.validator.update_status(&old, &new),
            _ if self.objects.borrow().contains_key(name) => self.validator.update(&old, &new),
            _ => self.validator.create(&new),
        };
        let stored = json!(stored.map_err(|error| error.to_string())?);
        self.objects.borrow_mut().insert(name.to_owned(), stored.clone());
        Ok(stored[section].clone())
    }
}

#[test]
fn the_validator_and_the_types_agree() {
    hold(&shelves(), |crd| Offline::new(crd, Release::default()));
}

#[test]
fn they_agree_on_second_writes_too() {
    sequences::hold(&shelves(), |crd| Offline::new(crd, Release::default()));
}

/// No server of this release can be had for the cluster tests.
#[test]
fn they_agree_on_the_newest_release() {
    let shelves = shelves();
    hold(&shelves, |crd| Offline::new(crd, Release::NEWEST));
    sequences::hold(&shelves, |crd| Offline::new(crd, Release::NEWEST));
}

#[test]
fn check_serde_finds_no_fault_in_serdes_own_derives() {
    use super::catalogue::{compositions::*, enums::*, structs::*};
    macro_rules! faults {
        ($($ty:ty),+) => { [$(crate::check_serde::<$ty>().err()),+] };
    }
    let faults = faults!(
        Absent, Defaults, Tagged, Grouped, Ordered, FlatEnums, Flat<Option<Internal>>, Flat<Mixed>,
        InternalOfEnums, InternalOther, InternalOpen, SharedLimits, SharedRules, SharedEnums, Adjacent,
        AdjacentJson, UntaggedAll, FloatOrText, TaggedOrNot, OneOrMany<Point>, Lenient,
        HashMap<i8, std::net::SocketAddr>, std::collections::BTreeSet<Point>, Value
    );
    let faults: Vec<_> = faults.iter().flatten().map(ToString::to_string).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
