//! Values that an apply can empty, and values with the limits that let `immutable` be exact.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::compositions::Holding;
use super::enums::{Colour, External, Internal, Lenient};
use super::random::{Random, any, few, one_of};
use super::structs::{Absent, Point};
use super::{Entry, Shelf};

type Map<T> = BTreeMap<String, T>;
type Names = BTreeSet<String>;

types! {
#[derive(Default)]
struct Sparse {
    #[serde(skip_serializing_if = "Option::is_none")] level: Option<u8> = |rng| rng.bool().then_some(1),
    #[serde(default, skip_serializing_if = "Map::is_empty")] labels: Map<u8> = often_empty,
}
struct OnlySets { names: Names = often_empty, #[serde(default)] ports: BTreeSet<u8> = often_empty }
struct Skipped<T> { #[serde(skip_serializing_if = "Option::is_none")] it: Option<T> }
struct Filled {
    #[serde(default = "first_name")] names: Names,
    #[serde(default = "first_label")] labels: Map<u8>,
    #[serde(default = "first_level")] sparse: Sparse,
    #[serde(default = "first_start")] start: Start,
}
enum Start { Fresh {}, Restore { only: Names }, Clone(String) }
struct Port { name: String, note: Option<u8>, tags: Names }
struct Keyed { #[crd(list_map_key = "name", max_items = 8)] ports: Vec<Port> = ports, own: u8 }
#[serde(tag = "name")]
enum Probe { Http { path: Option<u8> }, Exec { words: Names } }
struct KeyedVariants { #[crd(list_map_key = "name", max_items = 2)] it: Vec<Probe> = |rng| vec![any(rng)] }
struct OddNames {
    #[serde(rename = "a b")] spaced: Option<u8>,
    #[serde(rename = "x-y")] dashed: Option<u8>,
    namespace: Option<Colour>,
}
struct BesideFreeForm { note: Option<u8>, json: serde_json::Value, more: Vec<serde_json::Value> }
struct Zeroes {
    #[serde(default, skip_serializing_if = "is_default")] flag: bool,
    #[serde(default, skip_serializing_if = "is_default")] text: String,
    #[serde(default, skip_serializing_if = "is_default")] sparse: Sparse,
    #[serde(default, skip_serializing_if = "is_default")] point: Point = |rng| if rng.bool() { any(rng) } else { Point::default() },
}
}

fn often_empty<C: Random + Default>(rng: &mut Rng) -> C {
    if rng.bool() { any(rng) } else { C::default() }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn first_name() -> Names {
    ["a".to_owned()].into()
}

fn first_label() -> Map<u8> {
    [("a".to_owned(), 1)].into()
}

fn first_level() -> Sparse {
    Sparse { level: Some(1), ..Sparse::default() }
}

fn first_start() -> Start {
    Start::Clone("main".to_owned())
}

/// In the order of their keys, since the server gives the order of a keyed list no meaning.
fn ports(rng: &mut Rng) -> Vec<Port> {
    let names: Names = few(rng);
    names.into_iter().map(|name| Port { name, ..any(rng) }).collect()
}

pub fn shelves() -> Vec<Shelf> {
    vec![
        shelf!(Emptying {
            required_map: Holding<Map<u8>>,
            required_set: Holding<Names>,
            required_sparse: Holding<Sparse>,
            required_sets: Holding<Holding<OnlySets>>,
            required_variant: Holding<Start>,
            optional_map: Holding<Option<Map<u8>>>,
            optional_set: Holding<Option<Names>>,
            optional_sparse: Holding<Option<Sparse>>,
            skipped_set: Skipped<Names>,
            skipped_sparse: Skipped<Sparse>,
            skipped_sets: Skipped<OnlySets>,
            map_of_sets: Holding<Map<Names>>,
            map_of_sparse: Holding<Map<Sparse>>,
            full_defaults: Filled,
            keyed_list: Keyed,
            keyed_variants: KeyedVariants,
        }),
        shelf!(Bounded {
            #[crd(max_items = 4)] few_points: Vec<Point>,
            #[crd(max_items = 4)] few_optional_points: Vec<Option<Point>>,
            #[crd(max_items = 4)] few_point_sets: BTreeSet<Point>,
            #[crd(max_items = 4, items(max_items = 4))] few_lists: Vec<Vec<Absent>>,
            #[crd(max_items = 4)] few_variants: Vec<Internal>,
            #[crd(max_items = 4)] few_open_names: Vec<Lenient>,
            #[crd(max_items = 4)] few_open_name_sets: BTreeSet<Lenient>,
            #[crd(max_properties = 4)] few_named_points: Map<Option<Point>>,
            #[crd(max_properties = 4)] few_named_variants: Map<External>,
            lists_or_null: Holding<Vec<Option<Vec<u8>>>>,
            odd_names: OddNames,
            beside_free_form: BesideFreeForm,
            zeroes: Zeroes,
        }),
    ]
}
