//! The server stores exactly the numbers that the Rust type and its bounds allow.

#![allow(dead_code)]

use std::num::{NonZeroI16, NonZeroU8};

use cluster_tests::{Resource, cluster};
use crd_schema::{CustomResourceSchema, crd_for};
use serde_json::{Value, json};

/// Sends each number as it is spelled, since `1` and `1.0` take different paths in the server.
#[track_caller]
fn assert_stores(resource: &Resource, wrap: &dyn Fn(Value) -> Value, stored: &str, refused: &str) {
    let send = |number: &str| {
        let object = resource.object("n", json!({"spec": wrap(json!("NUMBER"))})).to_string();
        let path = format!("{}?dryRun=All", resource.path());
        cluster().send("POST", &path, "application/json", &object.replace("\"NUMBER\"", number))
    };
    for number in stored.split(' ') {
        let reply = send(number);
        assert!(reply.is_ok(), "{} was refused: {}", wrap(json!(number)), reply.message());
        if let Ok(integer) = number.parse::<i64>() {
            assert_eq!(reply.body["spec"], wrap(json!(integer)));
        }
    }
    for number in refused.split(' ') {
        assert_eq!(send(number).status, 422, "{} was stored", wrap(json!(number)));
    }
}

#[test]
fn each_integer_type_stores_its_ends_and_refuses_the_next() {
    macro_rules! integers {
        ($($field:ident: $ty:ty),+) => {
            #[derive(CustomResourceSchema)]
            #[crd(group = "numbers.test", version = "v1")]
            struct IntegerSpec { $($field: Option<$ty>,)+ positive: Option<NonZeroU8>, signed: Option<NonZeroI16> }

            let resource = cluster().install(&crd_for::<IntegerSpec>().unwrap());
            $(
                let (least, greatest) = (<$ty>::MIN as i128, (<$ty>::MAX as i128).min(i64::MAX.into()));
                let wrap = |number| json!({stringify!($field): number});
                assert_stores(&resource, &wrap, &format!("{least} {greatest}"), &format!("{} {} 0.5", least - 1, greatest + 1));
            )+
            assert_stores(&resource, &|number| json!({"positive": number}), "1 255", "0 256");
            assert_stores(&resource, &|number| json!({"signed": number}), "-32768 -1 1 32767", "-32769 0 32768");
        };
    }
    integers!(a: i8, b: i16, c: i32, d: i64, e: isize, f: u8, g: u16, h: u32, i: u64, j: usize);
}

#[derive(CustomResourceSchema, Default)]
#[crd(allow_dangerous_types)]
#[serde(default)]
struct Floats {
    single: Option<f32>,
    #[crd(minimum = 0.1, exclusive_maximum = 1.5)]
    positive: Option<f64>,
    #[crd(exclusive_minimum = -2.5, maximum = -0.5)]
    negative: Option<f64>,
    #[crd(exclusive_minimum = 0.5, maximum = 2.5)]
    exact: Option<f64>,
    #[crd(minimum = -1e21, maximum = 1e21)]
    vast: Option<f64>,
    #[crd(minimum = 1e19, maximum = f64::MAX)]
    beyond: Option<f64>,
    #[crd(enum_values = [1.0, 2.5])]
    listed: Option<f64>,
}

const FLOAT_CASES: &[(&str, &str, &str)] = &[
    ("single", "0 1 9000000000000000000 3.4028235e38 -3.4028235e38", "3.5e38 -3.5e38"),
    ("positive", "0.1 1 1.0 1.49", "0 0.09 1.5 2"),
    ("negative", "-2 -2.49 -1 -0.5", "-3 -2.5 0 -0.49"),
    ("exact", "0.51 1 2 2.5", "0 0.5 2.51 3"),
    ("vast", "0 1 -1 1e21 -1e21", "1.1e21 -1.1e21"),
    ("beyond", "1e19 1e308", "0 1 9e18"),
    ("listed", "1 1.0 2.5", "1.5 2 0"),
];

#[test]
fn float_bounds_are_exact_by_rule_and_where_no_rule_can_run() {
    #[derive(CustomResourceSchema)]
    #[serde(untagged)]
    enum Several {
        Text(String),
        Object(Floats),
    }
    #[derive(CustomResourceSchema)]
    #[crd(group = "numbers.test", version = "v1")]
    struct FloatSpec {
        plain: Option<Floats>,
        hidden: Option<Several>,
    }
    let resource = cluster().install(&crd_for::<FloatSpec>().unwrap());
    for place in ["plain", "hidden"] {
        for (field, stored, refused) in FLOAT_CASES {
            assert_stores(&resource, &|number| json!({place: {*field: number}}), stored, refused);
        }
    }
    resource.try_spec(json!({"plain": {"positive": 0}})).refused_with("must be at least 0.1");
}

#[test]
fn large_bounds_and_multiples_are_exact() {
    #[derive(CustomResourceSchema)]
    #[serde(untagged)]
    enum IntOrString {
        Int(i64),
        Text(String),
    }
    #[derive(CustomResourceSchema)]
    #[crd(group = "numbers.test", version = "v1", allow_dangerous_types)]
    struct LargeSpec {
        #[crd(minimum = -9007199254740993, maximum = 9007199254740995)]
        odd: Option<i64>,
        #[crd(minimum = i64::MIN, maximum = i64::MAX)]
        all: Option<i64>,
        #[crd(exclusive_minimum = i64::MIN, exclusive_maximum = i64::MAX)]
        inner: Option<i64>,
        #[crd(maximum = u64::MAX)]
        unsigned: Option<u64>,
        #[crd(maximum = 9007199254740993)]
        either: Option<IntOrString>,
        #[crd(multiple_of = 3)]
        threes: Option<i64>,
        #[crd(multiple_of = 9007199254740993)]
        strides: Option<i64>,
        #[crd(multiple_of = 0.01)]
        cents: Option<f64>,
        #[crd(multiple_of = 2.5)]
        steps: Option<f64>,
    }
    let resource = cluster().install(&crd_for::<LargeSpec>().unwrap());
    for (field, stored, refused) in [
        ("odd", "-9007199254740993 0 9007199254740995", "-9007199254740994 9007199254740996"),
        ("all", "-9223372036854775808 9223372036854775807", "9223372036854775808"),
        (
            "inner",
            "-9223372036854775807 9223372036854775806",
            "-9223372036854775808 9223372036854775807",
        ),
        ("unsigned", "0 9223372036854775807", "-1"),
        ("either", "9007199254740993 \"text\"", "9007199254740994"),
        ("threes", "0 -3 9007199254740993", "1 9007199254740994"),
        ("strides", "0 18014398509481986", "9007199254740992"),
        ("cents", "0 2 0.29 0.57 19.99 -0.07 1e30", "0.001 19.995"),
        ("steps", "0 2.5 5 -7.5", "4 2 2.51"),
    ] {
        assert_stores(&resource, &|number| json!({field: number}), stored, refused);
    }
}
