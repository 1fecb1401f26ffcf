//! Scalars, containers and library types.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::num::NonZero;

use fastrand::Rng;
use serde_json::Value;

use super::enums::{Colour, IntOrText, Lenient};
use super::random::{Random, any, one_of};
use super::structs::Point;
use super::{Entry, Shelf};

types! {
    #[derive(Eq, PartialOrd, Ord)]
    struct Label(
        #[crd(pattern = "^[a-z]+$", max_length = 5)] String = |rng| one_of(rng, &["a", "web"]).into()
    );
    struct Ratio(#[crd(allow_dangerous_types, minimum = 0.1, maximum = 1.5)] f64 = |rng| {
        one_of(rng, &[0.1, 1.0, 1.5])
    });
    struct Pair(u8, u8);
}

pub fn shelves() -> Vec<Shelf> {
    vec![
        shelf!(Scalar {
            int8: i8,
            int16: i16,
            int32: i32,
            int64: i64,
            int_size: isize,
            uint8: u8,
            uint16: u16,
            uint32: u32,
            uint64: u64,
            uint_size: usize,
            non_zero_unsigned: NonZero<u16>,
            non_zero_signed: NonZero<i64>,
            #[crd(allow_dangerous_types)]
            float32: f32,
            #[crd(allow_dangerous_types)]
            float64: f64,
            #[crd(allow_dangerous_types)]
            json_number: serde_json::Number,
            bounded_float: Ratio,
            boolean: bool,
            string: String,
            character: char,
            path: std::path::PathBuf,
            cow: std::borrow::Cow<'static, str>,
            boxed: Box<u8>,
            unit: (),
        }),
        shelf!(Container {
            option: Option<i32>,
            list: Vec<String>,
            deque: VecDeque<u8>,
            list_of_options: Vec<Option<u8>>,
            list_of_lists: Vec<Vec<bool>>,
            array: [i16; 3],
            tuple: (String, String),
            tuple_struct: Pair,
            set: BTreeSet<String>,
            hash_set: HashSet<i32>,
            set_of_objects: BTreeSet<Point>,
            set_of_options: BTreeSet<Option<u8>>,
            set_of_int_or_string: BTreeSet<IntOrText>,
            json: Value,
            json_object: serde_json::Map<String, Value>,
            json_list: Vec<Value>,
            json_lists_by_name: BTreeMap<String, Vec<Value>>,
        }),
        shelf!(Dictionary {
            map: BTreeMap<String, u8>,
            map_of_options: HashMap<String, Option<Point>>,
            map_of_maps: BTreeMap<String, BTreeMap<String, bool>>,
            enum_keys: BTreeMap<Colour, u8>,
            enum_keys_of_options: BTreeMap<Colour, Option<Colour>>,
            open_enum_keys: BTreeMap<Lenient, u8>,
            boolean_keys: BTreeMap<bool, u8>,
            byte_keys: BTreeMap<u8, String>,
            signed_keys: BTreeMap<i64, bool>,
            unsigned_keys: BTreeMap<u64, bool>,
            non_zero_keys: BTreeMap<NonZero<i8>, bool>,
            character_keys: BTreeMap<char, bool>,
            limited_keys: BTreeMap<Label, u8>,
            #[crd(max_properties = 100)]
            address_keys: BTreeMap<IpAddr, u8>,
        }),
        shelf!(Standard {
            ipv4: Ipv4Addr,
            ipv6: Ipv6Addr,
            ip: IpAddr,
            socket: SocketAddr,
            duration: std::time::Duration,
            system_time: std::time::SystemTime,
            range: std::ops::Range<u16>,
            bound: std::ops::Bound<i8>,
            result: Result<u8, String>,
        }),
    ]
}
