//! Structs: absent fields, defaults, flattening, and the ways out.

use std::collections::BTreeMap;

use crd_schema::{CustomResourceSchema, Shape};
use fastrand::Rng;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::enums::{
    Adjacent, Colour, External, Internal, Lenient, Mixed, Untagged, UntaggedStrict,
};
use super::random::{Random, any};
use super::{Entry, Shelf};

types! {
    #[derive(Default, Eq, PartialOrd, Ord)]
    struct Point { x: i8, y: Option<u8> }
    struct Empty {}
    #[serde(deny_unknown_fields)]
    struct Strict { id: u8, note: Option<String> }
    #[serde(transparent)]
    struct Transparent { inner: Option<Colour> }
    #[serde(tag = "kind", rename_all = "kebab-case")]
    struct Tagged { long_name: bool, #[serde(rename = "a.b/c")] odd_name: u8, r#type: u8 }
    struct Absent {
        written: Option<Point>,
        #[serde(skip_serializing_if = "Option::is_none")] skipped: Option<Colour>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] list: Vec<u8>,
        #[serde(skip)] cache: u8 = |_| 0,
        through: Transparent,
    }
    struct Defaults {
        #[serde(default)] zero: u8,
        #[serde(default = "three")] three: Option<u8>,
        #[serde(default)] point: Point,
        #[serde(default)] whole: AllDefault,
        #[crd(default = 7)] marked: u8,
    }
    #[derive(Default)]
    #[serde(default)]
    struct AllDefault { count: u32, name: String, tags: Vec<String>, limit: Option<u8> }

    struct Flat<T> { own: u8, #[serde(flatten)] rest: T }
    struct FlatTwice { #[serde(flatten)] first: Point, #[serde(flatten)] second: Flat<AllDefault> }
    struct FlatEnums {
        #[serde(flatten)] external: External,
        #[serde(flatten)] adjacent: Adjacent,
        #[serde(flatten)] internal: Internal,
    }
    #[serde(deny_unknown_fields)]
    struct FlatStrict { own: u8, #[serde(flatten)] rest: Point }
    #[crd(rule(expr = "self.low <= self.high", message = "low is above high"))]
    struct Ordered { low: u8 = |rng| rng.u8(..9), high: u8 = |rng| rng.u8(9..) }

    struct WithFunctions {
        #[serde(with = "as_text")] #[crd(with = String, pattern = r"^\d{1,9}$")]
        number: u32 = |rng| rng.u32(..1_000_000_000),
    }
    struct Tree { name: u8, #[crd(schemaless)] extra: Value }
    #[derive(Clone)]
    #[serde(try_from = "u8", into = "u8")]
    #[crd(maximum = 100)]
    struct Percent(u8 = |rng| rng.u8(..=100));
}

fn three() -> Option<u8> {
    Some(3)
}

mod as_text {
    use super::*;

    pub fn serialize<S: Serializer>(number: &u32, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(number)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
        String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
    }
}

/// Its groups are rules, or junctors where CEL does not see it.
#[derive(CustomResourceSchema, Serialize, Deserialize, PartialEq)]
#[crd(exactly_one_of(a, b), at_most_one_of(b, c), at_least_one_of(c, d))]
pub struct Grouped {
    a: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    b: Option<u8>,
    c: Option<bool>,
    d: Option<bool>,
}

impl TryFrom<u8> for Percent {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        (number <= 100).then_some(Self(number)).ok_or("above 100")
    }
}

impl From<Percent> for u8 {
    fn from(percent: Percent) -> Self {
        percent.0
    }
}

#[derive(Serialize, Deserialize, PartialEq)]
struct ByHand(#[serde(with = "as_text")] u32);

#[derive(CustomResourceSchema)]
#[expect(dead_code, reason = "it only lends its shape")]
struct Digits(#[crd(pattern = r"^\d{1,4}$")] String);

impl CustomResourceSchema for ByHand {
    const SHAPE: &'static Shape = Digits::SHAPE;
}

random! {
    [] ByHand => |rng| Self(rng.u32(..10_000));
    [] Grouped => |rng| match rng.bool() {
        true => Self { a: Some(any(rng)), b: None, c: Some(any(rng)), d: any(rng) },
        false => Self { a: None, b: Some(any(rng)), c: None, d: Some(any(rng)) },
    };
}

pub fn shelves() -> Vec<Shelf> {
    vec![
        shelf!(Record {
            plain: Point,
            empty: Empty,
            strict: Strict,
            transparent: Transparent,
            tagged_struct: Tagged,
            absent: Absent,
            defaults: Defaults,
            container_default: AllDefault,
            with_functions: WithFunctions,
            schemaless: Tree,
            converted: Percent,
            by_hand: ByHand,
            one_of_groups: Grouped,
        }),
        shelf!(Flattening {
            flat_struct: Flat<Point>,
            flat_twice: FlatTwice,
            flat_strict: FlatStrict,
            flat_rule: Flat<Ordered>,
            flat_json: Flat<BTreeMap<String, Value>>,
            flat_enum_keys: Flat<BTreeMap<Colour, u8>>,
            flat_unit_enum: Flat<Colour>,
            flat_open_enum: Flat<Lenient>,
            flat_external: Flat<External>,
            flat_mixed: Flat<Mixed>,
            flat_internal: Flat<Internal>,
            flat_adjacent: Flat<Adjacent>,
            flat_untagged: Flat<Untagged>,
            flat_untagged_strict: Flat<UntaggedStrict>,
            flat_enums: FlatEnums,
            flat_optional_struct: Flat<Option<Point>>,
            flat_optional_rule: Flat<Option<Ordered>>,
            flat_optional_external: Flat<Option<External>>,
            flat_optional_internal: Flat<Option<Internal>>,
        }),
    ]
}
