//! Types that are known only by their JSON Schema.

use std::collections::{BTreeMap, BTreeSet};
use std::net::{IpAddr, Ipv4Addr};
use std::num::NonZero;
use std::ops::Bound;

use fastrand::Rng;
use schemars::JsonSchema;
use serde_json::Value;

use super::random::{Random, any, one_of};
use super::{Entry, Shelf};

// `#[crd(schemars)]` looks at nothing but `JsonSchema`.
types! {
    #[derive(JsonSchema)]
    struct Numbers { a: i8, b: u16, c: i32, d: u32, e: u64, f: NonZero<i16>, g: NonZero<u8>, h: isize }
    #[derive(JsonSchema, Default)]
    struct Point { x: i8, y: Option<u8> }
    #[derive(JsonSchema)]
    #[serde(deny_unknown_fields)]
    struct Strict { id: u8, note: Option<char> }
    #[derive(JsonSchema)]
    struct Absent {
        written: Option<Colour>,
        #[serde(skip_serializing_if = "Option::is_none")] skipped: Option<Point>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] list: Vec<u8>,
        #[serde(default)] point: Point,
        #[serde(skip_deserializing)] derived: u8 = |_| 0,
    }
    #[derive(JsonSchema, Eq, PartialOrd, Ord)]
    enum Plain { On, Off }
    #[derive(JsonSchema)]
    enum Colour { #[doc = "Warm."] Red, Green, Blue }
    #[derive(JsonSchema)]
    enum External { #[doc = "A spot."] At(Point), Count(u8), Named { name: String }, Pair(u8, u8) }
    #[derive(JsonSchema)]
    enum Mixed { None, #[doc = "Everything."] All, Some(Vec<u8>), Maybe(Option<bool>) }
    #[derive(JsonSchema)]
    #[serde(tag = "type")]
    enum Internal { Off, #[doc = "A spot."] At(Point), Small { size: u8 }, Large { size: u32, fast: bool } }
    #[derive(JsonSchema)]
    #[serde(tag = "mode", deny_unknown_fields)]
    enum InternalStrict { Off, One { a: u8 }, Two { b: Option<u8> } }
    #[derive(JsonSchema)]
    #[serde(tag = "t", content = "c")]
    enum Adjacent { Off, At(Point), Text(String), Level { level: u8 } }
    #[derive(JsonSchema)]
    #[serde(untagged)]
    enum Untagged { Host { host: String, port: u16 }, Path { path: String } }
    #[derive(JsonSchema)]
    #[serde(untagged)]
    enum Several { Flag(bool), Count(u8), Text(String), Many(Vec<u8>), Object(Strict) }
    #[derive(JsonSchema)]
    #[serde(untagged)]
    enum Port { Number(u16), Name(String) }
    #[derive(JsonSchema)]
    #[serde(tag = "kind")]
    enum Partly { A { a: u8 }, B { b: bool }, #[serde(untagged)] Short(String) }
    #[derive(JsonSchema)]
    struct Flat<T> { own: u8, #[serde(flatten)] rest: T }
    #[derive(JsonSchema)]
    struct FlatEnums { #[serde(flatten)] first: Internal, #[serde(flatten)] second: External }
}

pub fn shelves() -> Vec<Shelf> {
    vec![shelf!(BridgedSpec {
        #[crd(schemars)] bridged_numbers: Numbers,
        #[crd(schemars, allow_dangerous_types)] bridged_floats: Vec<f32>,
        #[crd(schemars)] bridged_absent: Absent,
        #[crd(schemars)] bridged_strict: Option<Strict>,
        #[crd(schemars)] bridged_colours: Vec<Option<Colour>>,
        #[crd(schemars)] bridged_external: BTreeMap<String, External>,
        #[crd(schemars)] bridged_mixed: Vec<Mixed>,
        #[crd(schemars)] bridged_internal: Option<Internal>,
        #[crd(schemars)] bridged_internal_strict: InternalStrict,
        #[crd(schemars)] bridged_adjacent: Vec<Adjacent>,
        #[crd(schemars)] bridged_untagged: Untagged,
        #[crd(schemars)] bridged_several: Option<Several>,
        #[crd(schemars)] bridged_port: Vec<Option<Port>>,
        #[crd(schemars)] bridged_partly: Partly,
        #[crd(schemars)] bridged_flat: Flat<Point>,
        #[crd(schemars)] bridged_flat_option: Flat<Option<Internal>>,
        #[crd(schemars)] bridged_flat_untagged: Flat<Untagged>,
        #[crd(schemars)] bridged_flat_values: Flat<BTreeMap<String, Value>>,
        #[crd(schemars)] bridged_flat_enums: FlatEnums,
        #[crd(schemars)] bridged_enum_keys: BTreeMap<Plain, u8>,
        #[crd(schemars)] bridged_integer_keys: BTreeMap<u64, bool>,
        #[crd(schemars)] bridged_set: BTreeSet<u8>,
        #[crd(schemars)] bridged_tuple: (u8, u8),
        #[crd(schemars)] bridged_array: [bool; 3],
        #[crd(schemars)] bridged_value: Value,
        #[crd(schemars)] bridged_result: Result<u8, String>,
        #[crd(schemars)] bridged_bound: Bound<i8>,
        #[crd(schemars)] bridged_ipv4: Ipv4Addr,
        #[crd(schemars)] bridged_ip: Option<IpAddr>,
    })]
}
