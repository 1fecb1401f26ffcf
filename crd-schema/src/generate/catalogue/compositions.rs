//! The forms inside each other, two and three deep.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::enums::*;
use super::random::{Random, any, one_of};
use super::structs::{Defaults, Flat, FlatStrict, Grouped, Point, Strict};
use super::{Entry, Shelf};

type Map<T> = BTreeMap<String, T>;

types! {
    struct Holding<T> { it: T }
    #[serde(tag = "is")]
    enum KeysInTag { External(External), Units(Colour), Keys(BTreeMap<Colour, u8>) }
    enum InKey<T> { Nothing, Has(T) }
    #[serde(tag = "is")]
    enum InTag<T> { Has { it: T }, Count { it: u8 } }
    #[serde(untagged)]
    enum OneOrMany<T> { Many(Vec<T>), One(T) }
    #[serde(untagged)]
    enum FlagOr<T> { Flag(bool), Has(T) }
}

pub fn shelves() -> Vec<Shelf> {
    vec![
        shelf!(Optional {
            optional_units: Option<Colour>,
            optional_external: Option<External>,
            optional_mixed: Option<Mixed>,
            optional_internal: Option<Internal>,
            optional_adjacent: Option<Adjacent>,
            optional_untagged: Option<Untagged>,
            optional_int_or_word: Option<IntOrWord>,
            optional_flat: Option<Flat<External>>,
        }),
        shelf!(Listing {
            list_of_units: Vec<Option<Colour>>,
            list_of_external: Vec<External>,
            list_of_mixed: Vec<Mixed>,
            list_of_optional_mixed: Vec<Option<Mixed>>,
            list_of_internal: Vec<Internal>,
            list_of_adjacent: Vec<Adjacent>,
            list_of_untagged: Vec<Untagged>,
            list_of_int_or_text: Vec<IntOrText>,
            list_of_float_or_text: Vec<FloatOrText>,
            list_of_lists_of_mixed: Vec<Vec<Custom>>,
            list_of_flat: Vec<Flat<Internal>>,
            list_of_defaults: Vec<Defaults>,
        }),
        shelf!(Mapping {
            map_of_external: Map<External>,
            map_of_mixed: Map<Mixed>,
            map_of_internal: Map<Option<Internal>>,
            map_of_adjacent: Map<Adjacent>,
            map_of_untagged: Map<UntaggedAll>,
            map_of_int_or_text: Map<IntOrText>,
            map_of_lists_of_mixed: Map<Vec<Mixed>>,
            enum_keys_of_mixed: BTreeMap<Colour, Mixed>,
        }),
        shelf!(Variant {
            required_mixed: Holding<Mixed>,
            keyed_mixed: InKey<Mixed>,
            keyed_internal: InKey<Internal>,
            keyed_strict_list: InKey<Vec<Strict>>,
            keyed_defaults: InKey<Defaults>,
            tagged_mixed: InTag<Mixed>,
            tagged_adjacent: InTag<Adjacent>,
            tagged_untagged: InTag<UntaggedStrict>,
            tagged_list_of_mixed: InTag<Vec<Mixed>>,
            tagged_map_of_external: InTag<Map<External>>,
            tagged_duration: InTag<std::time::Duration>,
        }),
        shelf!(Several {
            one_or_many_strings: OneOrMany<String>,
            one_or_many_objects: OneOrMany<Point>,
            one_or_many_strict: OneOrMany<Strict>,
            one_or_many_external: OneOrMany<External>,
            one_or_many_mixed: OneOrMany<Mixed>,
            list_of_one_or_many: Vec<OneOrMany<Point>>,
            flag_or_internal: FlagOr<InternalStrict>,
            flag_or_adjacent: FlagOr<AdjacentStrict>,
            flag_or_enum_keys: FlagOr<BTreeMap<Colour, u8>>,
            flag_or_flat: FlagOr<FlatStrict>,
            list_of_groups: Vec<Vec<Grouped>>,
            flag_or_flat_untagged: FlagOr<Flat<Untagged>>,
            flag_or_flat_mixed: FlagOr<Flat<Mixed>>,
            flag_or_required_mixed: FlagOr<Holding<Mixed>>,
            flag_or_flat_enum_keys: FlagOr<Flat<BTreeMap<Colour, u8>>>,
            flag_or_enums_in_tag: FlagOr<KeysInTag>,
        }),
    ]
}
