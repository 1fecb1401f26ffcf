//! Enums, in each of serde's taggings.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use serde_json::Value;

use super::random::{Random, any, one_of};
use super::structs::{Flat, Ordered, Point, Strict};
use super::values::{Label, Ratio};
use super::{Entry, Shelf};

types! {
    #[derive(Eq, PartialOrd, Ord)]
    #[serde(rename_all = "lowercase")]
    enum Colour { /** Warm. */ Red, Green, #[serde(rename = "on")] Blue }
    #[derive(Eq, PartialOrd, Ord)]
    enum Lenient { Known, #[serde(other)] Unknown }

    #[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
    enum External { Newtype(u8), Maybe(Option<bool>), Tuple(i8, i8), Record { long_name: String } }
    enum Mixed { Off, Auto, Fixed(u16), Range { low: u8, high: Option<u8> } }
    #[serde(deny_unknown_fields)]
    enum ExternalStrict { Nothing, Some { a: u8, b: Option<u8> } }

    #[serde(tag = "type")]
    enum Internal {
        Unit,
        Disk { size: u32, class: Option<String> },
        Cloud { bucket: String, #[serde(default)] retries: u8 },
        Newtype(Point),
    }
    #[serde(tag = "type", deny_unknown_fields)]
    enum InternalStrict { A { a: Option<u8> }, B { b: Option<u8> }, C(Strict) }
    #[serde(tag = "type")]
    enum InternalOther { A { a: u8 }, #[serde(other)] Unknown }
    #[serde(tag = "type")]
    enum InternalOpen { Typed { size: u8, at: Point }, Free(BTreeMap<String, Value>) }
    #[serde(tag = "outer")]
    enum InternalOfEnums {
        Internal(Internal), External(External), Mixed(Mixed), Units(Colour), Other { note: Option<u8> },
    }
    #[serde(tag = "type")]
    enum SharedTypes {
        Number { /** A count. */ value: u8 },
        Text { /** A name. */ value: String },
        Flag { value: Option<bool> },
        List { value: Vec<u8> },
        Object { value: Point },
        Choice { value: Colour },
    }
    #[serde(tag = "type")]
    enum SharedLimits {
        Small { n: u8, s: Label, #[serde(default)] d: u8, l: BTreeSet<u8>, f: Ratio },
        Large { n: i64, s: String, #[serde(default = "five")] d: u8, l: Vec<i16>, f: u8 },
        Other { n: std::num::NonZero<i8>, s: std::net::Ipv4Addr, d: Option<u8>, l: [u8; 3] },
    }
    #[serde(tag = "type")]
    enum SharedRules {
        Even { #[crd(rule = "self % 2 == 0")] n: u8 = |rng| rng.u8(..) & !1, range: Ordered },
        Any { n: u8, range: Point },
    }
    #[serde(tag = "type")]
    enum SharedEnums { A { v: External }, B { v: Internal }, C { v: Option<Mixed> }, D { v: Strict } }
    #[serde(tag = "type")]
    enum WithMetadata { A { metadata: Point }, B { metadata: Point, b: u8 }, C { c: u8 } }

    #[serde(tag = "t", content = "c")]
    enum Adjacent { Unit, Number(u8), Maybe(Option<String>), Tuple(u8, u8), Record { a: bool } }
    #[serde(tag = "kind", content = "spec")]
    enum AdjacentObjects { A(Point), B(Strict), C { x: String }, D(External) }
    #[serde(tag = "kind", content = "spec", deny_unknown_fields)]
    enum AdjacentStrict { Unit, A(Option<u8>), B { b: Option<u8> } }
    #[serde(tag = "kind", content = "spec")]
    enum AdjacentOther { Keys(BTreeMap<u8, bool>), #[serde(other)] Unknown }
    #[serde(tag = "kind", content = "spec")]
    enum AdjacentJson { Json(Value), Strict(Strict), Number(u8) }

    #[serde(untagged)]
    enum Untagged { Git { url: String, branch: Option<String> }, Local { path: String, depth: u8 } }
    #[serde(untagged, deny_unknown_fields)]
    enum UntaggedStrict { A { a: u8, note: Option<u8> }, B { b: u8, hint: Option<u8> } }
    #[serde(untagged)]
    enum UntaggedShared { A { v: u8, a: bool }, B { v: String }, C { v: Point } }
    #[derive(Eq, PartialOrd, Ord)]
    #[serde(untagged)]
    enum IntOrText { Int(u16), Text(String) }
    #[serde(untagged)]
    enum IntOrWord { Int(i32), Word(Colour), Address(std::net::Ipv4Addr) }
    #[serde(untagged)]
    enum UntaggedAll { Nothing, Flag(bool), Int(i64), Text(String), List(Vec<u8>), Object(Point) }
    #[serde(untagged)]
    #[crd(allow_dangerous_types)]
    enum FloatOrText { Float(f64), Text(Label) }
    #[serde(untagged)]
    enum TextOrMap { Text(String), Map(BTreeMap<String, u8>) }
    #[serde(untagged)]
    enum Lists { Numbers(u8, u8), Words([String; 3]) }
    enum Custom { Low, High, #[serde(untagged)] Exact(u8) }
    enum Named { Default, #[serde(untagged)] Other(Label) }
    #[serde(tag = "type")]
    enum TaggedOrNot { A { a: u8 }, B, #[serde(untagged)] Bare { b: u8 }, #[serde(untagged)] Text(String) }
    #[serde(tag = "type")]
    enum FlatInVariant { A { #[serde(flatten)] rest: External }, B(Flat<Option<Point>>) }
}

fn five() -> u8 {
    5
}

#[derive(crd_schema::CustomResourceSchema, serde::Serialize, serde::Deserialize, PartialEq)]
enum Skipping {
    Kept,
    #[serde(skip)]
    #[expect(dead_code, reason = "serde cannot write it")]
    Skipped(f64),
}

random! {
    [] Skipping => |_| Self::Kept;
}

pub fn shelves() -> Vec<Shelf> {
    vec![
        shelf!(Keyed {
            unit_variants: Colour,
            unit_other: Lenient,
            skipped_variant: Skipping,
            external: External,
            external_mixed: Mixed,
            external_strict: ExternalStrict,
            variant_untagged_number: Custom,
            variant_untagged_text: Named,
        }),
        shelf!(Tagging {
            internal: Internal,
            internal_strict: InternalStrict,
            internal_other: InternalOther,
            internal_open: InternalOpen,
            internal_of_enums: InternalOfEnums,
            internal_metadata: WithMetadata,
            internal_flat: FlatInVariant,
            internal_or_untagged: TaggedOrNot,
        }),
        shelf!(Sharing {
            shared_types: SharedTypes,
            shared_limits: SharedLimits,
            shared_rules: SharedRules,
            shared_enums: SharedEnums,
        }),
        shelf!(Adjacency {
            adjacent: Adjacent,
            adjacent_objects: AdjacentObjects,
            adjacent_strict: AdjacentStrict,
            adjacent_other: AdjacentOther,
            adjacent_json: AdjacentJson,
        }),
        shelf!(Union {
            untagged: Untagged,
            untagged_strict: UntaggedStrict,
            untagged_shared: UntaggedShared,
            untagged_int_or_text: IntOrText,
            untagged_int_or_word: IntOrWord,
            untagged_all: UntaggedAll,
            untagged_float_or_text: FloatOrText,
            untagged_text_or_map: TextOrMap,
            untagged_lists: Lists,
        }),
    ]
}
