//! `Converter::check` passes sound conversions, and finds planted faults.

use crd_schema::{Bundle, ConversionWebhook, CustomResourceSchema, Error};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::relay;

#[test]
fn an_api_with_every_form_passes() {
    for bundle in [relay::storing_old(), relay::with_no_spec()] {
        bundle.converter().unwrap().check(&[]).unwrap();
    }
}

pub const INVALID: u8 = 1;
pub const PANICS: u8 = 2;
const FAILS: u8 = 3;
const DRIFTS: u8 = 4;

#[derive(CustomResourceSchema, Serialize, Deserialize)]
#[crd(group = "example.com", version = "v1alpha1", kind = "Gate")]
struct Old {
    host: Option<String>,
    port: u16,
}

#[derive(CustomResourceSchema, Serialize, Deserialize)]
#[crd(group = "example.com", version = "v1", kind = "Gate", storage)]
struct New {
    #[crd(min_length = 1)]
    address: String,
    port: u16,
}

thread_local!(static FAULT: std::cell::Cell<u8> = const { std::cell::Cell::new(0) });

impl TryFrom<Old> for New {
    type Error = &'static str;

    fn try_from(old: Old) -> Result<Self, Self::Error> {
        let address = match (FAULT.get(), old.host) {
            (INVALID, host) => host.unwrap_or_default(),
            (PANICS, host) => host.expect("a host") + ".",
            (FAILS, _) if old.port > 1000 => return Err("the port is too high"),
            (DRIFTS, _) => fastrand::u64(..).to_string(),
            (_, host) => host.unwrap_or_default() + ".",
        };
        Ok(Self { address, port: old.port })
    }
}

impl From<New> for Old {
    fn from(new: New) -> Self {
        Self { host: Some(new.address), port: new.port }
    }
}

pub fn check_with(fault: u8) -> Result<(), Error> {
    FAULT.set(fault);
    let bundle = Bundle::new().resource::<Old>().resource::<New>().convert::<Old, New>();
    bundle.conversion(ConversionWebhook::service("a", "b")).converter()?.check(&[])
}

#[test]
fn each_planted_fault_is_found_with_the_smallest_object() {
    check_with(0).unwrap();
    for (fault, says) in [
        (INVALID, "v1 refuses a converted object: at `spec.address`"),
        (INVALID, r#"{"spec":{"port":0}} of v1alpha1 became {"spec":{"address":"","port":0}}"#),
        (
            PANICS,
            r#"{"spec":{"port":0}} of v1alpha1 does not convert to v1: the conversion from `laws::Old` to `laws::New` panics: a host"#,
        ),
        (
            FAILS,
            r#"{"spec":{"port":1001}} of v1alpha1 does not convert to v1: the conversion from `laws::Old` to `laws::New` fails: the port"#,
        ),
        (DRIFTS, "of v1 comes back from v1alpha1 as"),
    ] {
        let error = check_with(fault).unwrap_err().to_string();
        assert!(error.contains(says), "{error}");
    }
}

#[derive(CustomResourceSchema, Serialize, Deserialize)]
#[crd(group = "example.com", version = "v2", kind = "Gate")]
struct Strict {
    #[crd(min_length = 1)]
    address: String,
    port: u16,
    #[crd(format = "ipv4", pattern = "^203.*7$")]
    peer: Option<String>,
}

impl From<New> for Strict {
    fn from(New { address, port }: New) -> Self {
        Self { address, port, peer: None }
    }
}

impl From<Strict> for New {
    fn from(Strict { address, port, .. }: Strict) -> Self {
        Self { address, port }
    }
}

pub fn strict() -> Bundle {
    let bundle = Bundle::new().resource::<Strict>().resource::<New>().convert::<Strict, New>();
    bundle.conversion(ConversionWebhook::service("a", "b"))
}

#[test]
fn a_field_that_no_sample_has_fails_until_it_is_given_or_allowed() {
    let error = strict().converter().unwrap().check(&[]).unwrap_err().to_string();
    assert!(error.contains("no valid object has `spec.peer`"), "{error}");
    strict().allow("unreached-field").converter().unwrap().check(&[]).unwrap();

    let given = |peer| {
        let spec = json!({"address": "a", "port": 1, "peer": peer});
        json!({"apiVersion": "example.com/v2", "kind": "Gate", "metadata": {"name": "g"}, "spec": spec})
    };
    strict().converter().unwrap().check(&[given("203.0.113.7")]).unwrap();
    let error = strict().converter().unwrap().check(&[given("wrong")]).unwrap_err().to_string();
    assert!(error.contains("Gate/g"), "{error}");
}
