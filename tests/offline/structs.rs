//! Numbers, collections, generics, and what is absent, null or defaulted.

#![allow(dead_code)]

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::num::{NonZeroI8, NonZeroU64};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use crd_schema::{CustomResourceSchema, schema_for};
use serde::Serialize;
use serde_json::{Value, json};

use crate::support::{findings, schema};

fn integer(format: &str, minimum: impl Serialize, maximum: impl Serialize) -> Value {
    let mut schema =
        json!({"type": "integer", "format": format, "minimum": minimum, "maximum": maximum});
    schema.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    schema
}

#[test]
fn integers_have_their_format_and_range() {
    assert_eq!(schema::<i8>(), integer("int32", -128, 127));
    assert_eq!(schema::<u16>(), integer("int32", 0, 65535));
    assert_eq!(schema::<i32>(), integer("int32", i32::MIN, i32::MAX));
    assert_eq!(schema::<u32>(), integer("int64", 0, u32::MAX));
    assert_eq!(schema::<i64>(), integer("int64", (), ()));
    assert_eq!(schema::<isize>(), schema::<i64>());
    assert_eq!(schema::<u64>(), integer("int64", 0, ()));
    assert_eq!(schema::<usize>(), schema::<u64>());
    assert_eq!(schema::<NonZeroU64>(), integer("int64", 1, ()));
    assert_eq!(schema::<NonZeroI8>()["not"], json!({"enum": [0]}));
}

#[test]
fn numbers_in_markers_do_not_change_on_their_way() {
    const TENTH: f32 = 0.1;
    #[derive(CustomResourceSchema)]
    #[crd(allow_dangerous_types)]
    struct Numbers {
        #[crd(maximum = TENTH, default = TENTH)]
        single: f32,
        #[crd(minimum = 9.0, default = 20161216.0)]
        double: f64,
        #[crd(minimum = -(1 << 40), maximum = Self::LIMIT / 2, default = 9007199254740993)]
        wide: i64,
    }
    impl Numbers {
        const LIMIT: u64 = 1 << 63;
    }
    let fields = &schema::<Numbers>()["properties"];
    assert_eq!(
        (&fields["single"]["maximum"], &fields["single"]["default"]),
        (&json!(0.1), &json!(0.1))
    );
    assert_eq!(fields["single"]["format"], "float");
    assert_eq!(
        fields["double"],
        json!({"type": "number", "format": "double", "minimum": 9, "default": 20161216})
    );
    let mut wide = integer("int64", -(1_i64 << 40), 1_i64 << 62);
    wide["default"] = json!(9007199254740993_i64);
    assert_eq!(fields["wide"], wide);
}

#[test]
fn a_float_with_no_holder_is_gated_at_generation() {
    #[derive(CustomResourceSchema)]
    struct Pair<T> {
        values: Vec<T>,
    }
    assert_eq!(findings(schema_for::<Pair<f64>>()), ["float-without-consent values[*]"]);
    assert_eq!(findings(schema_for::<i128>()), ["no-schema"]);
}

#[test]
fn generics_take_types_consts_and_lifetimes() {
    #[derive(CustomResourceSchema)]
    struct Generic<'a, T: Clone, Unused, const N: usize> {
        #[crd(max_length = N)]
        name: Cow<'a, str>,
        #[serde(default)]
        extra: Vec<T>,
        fixed: Arc<[T; N]>,
        #[serde(skip)]
        unused: Option<Unused>,
    }
    let booleans = json!({"type": "boolean"});
    assert_eq!(
        schema::<Generic<bool, std::fs::File, 2>>()["properties"],
        json!({
            "name": {"type": "string", "maxLength": 2},
            "extra": {"type": "array", "default": [], "items": booleans},
            "fixed": {"type": "array", "minItems": 2, "maxItems": 2, "items": booleans},
        })
    );
}

#[test]
fn collections_and_wrappers() {
    #[derive(CustomResourceSchema, Serialize)]
    #[serde(transparent)]
    struct Name {
        #[crd(max_length = 9, pattern = "^a")]
        text: Box<str>,
    }
    #[derive(CustomResourceSchema)]
    struct Tighter(#[crd(items(max_length = 20, min_length = 2, pattern = "z$"))] Vec<Name>);

    let item = json!({"type": "string", "minLength": 2, "maxLength": 9, "pattern": "^a", "allOf": [{"pattern": "z$"}, {}]});
    assert_eq!(schema::<Tighter>()["items"], item);
    assert_eq!(schema::<BTreeSet<String>>()["x-kubernetes-list-type"], "set");
    assert_eq!(schema::<HashSet<Vec<bool>>>().get("x-kubernetes-list-type"), None);
    assert_eq!(
        schema::<HashMap<String, Option<char>>>()["additionalProperties"],
        json!({"type": "string", "nullable": true, "minLength": 1, "maxLength": 1})
    );
}

#[derive(CustomResourceSchema, Serialize, Default)]
#[serde(rename_all = "kebab-case")]
enum Mode {
    #[default]
    ReadWrite,
    #[serde(rename = "ro")]
    ReadOnly,
}

#[test]
fn an_option_is_nullable_only_if_serde_writes_null() {
    fn never<T>(_: &T) -> bool {
        false
    }
    fn is_unset(value: &Option<bool>) -> bool {
        value.is_none()
    }
    type Aliased = Option<bool>;
    #[derive(CustomResourceSchema, Serialize)]
    struct Options {
        written: Aliased,
        #[serde(skip_serializing_if = "Option::is_none")]
        skipped: Option<bool>,
        #[serde(skip_serializing_if = "is_unset")]
        skipped_by_function: Option<bool>,
        #[serde(skip_serializing_if = "never")]
        never_skipped: Option<bool>,
        #[serde(skip_serializing_if = "Option::is_none")]
        twice: Option<Option<bool>>,
        #[crd(required)]
        demanded: Option<bool>,
        mode: Option<Mode>,
    }
    let (plain, nullable) =
        (json!({"type": "boolean"}), json!({"type": "boolean", "nullable": true}));
    let mode = json!({"type": "string", "nullable": true, "maxLength": 10,
        "allOf": [{"enum": ["read-write", "ro"]}, {}], "description": "Write `read-write` or `ro`.",
    });
    let fields = json!({
        "written": nullable, "skipped": plain, "skipped_by_function": plain,
        "never_skipped": nullable, "twice": nullable, "demanded": plain, "mode": mode,
    });
    assert_eq!(
        schema::<Options>(),
        json!({"type": "object", "required": ["demanded"], "properties": fields})
    );
}

#[test]
fn defaults_show_what_the_controller_assumes() {
    #[derive(CustomResourceSchema, Serialize)]
    #[serde(default)]
    struct Inner {
        mode: Mode,
        note: Option<String>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        tags: Vec<String>,
        ports: HashSet<u16>,
    }
    impl Default for Inner {
        fn default() -> Self {
            Self {
                mode: Mode::ReadOnly,
                note: None,
                tags: vec![],
                ports: [443, 80, 8080, 9].into(),
            }
        }
    }
    #[derive(CustomResourceSchema)]
    struct Outer {
        #[serde(default)]
        inner: Inner,
        #[crd(default = Mode::ReadOnly)]
        marked: Mode,
        #[crd(default = Default::default())]
        inferred: Mode,
    }
    let outer = schema::<Outer>();
    let inner = &outer["properties"]["inner"];
    assert_eq!((outer.get("required"), inner.get("required")), (None, None));
    assert_eq!(inner["default"], json!({"mode": "ro", "ports": [9, 80, 443, 8080]}));
    assert_eq!(inner["properties"]["mode"]["default"], "ro");
    assert_eq!(inner["properties"]["note"].get("default"), None);
    assert_eq!(inner["properties"]["tags"].get("default"), None);
    assert_eq!(outer["properties"]["marked"]["default"], "ro");
    assert_eq!(outer["properties"]["inferred"]["default"], "read-write");
}

#[test]
fn a_default_that_changes_is_an_error_with_a_way_out() {
    fn next_id() -> u32 {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        NEXT.fetch_add(1, Ordering::Relaxed)
    }
    fn unix_seconds() -> u64 {
        std::time::UNIX_EPOCH.elapsed().unwrap().as_secs()
    }
    fn nan() -> f64 {
        f64::NAN
    }
    #[derive(CustomResourceSchema)]
    struct Unstable {
        #[serde(default = "next_id")]
        id: u32,
        #[serde(default = "next_id")]
        #[crd(no_default)]
        hidden: u32,
        #[serde(default = "unix_seconds")]
        since: u64,
        #[serde(default = "nan")]
        #[crd(allow_dangerous_types)]
        ratio: f64,
    }
    assert_eq!(
        findings(schema_for::<Unstable>()),
        ["unstable-default id", "unstable-default since", "unwritable-value ratio"]
    );
    let report = format!("{:?}", schema_for::<Unstable>().unwrap_err());
    assert!(report.contains("no_default") && report.contains("structs.rs:"), "{report}");
}

#[test]
fn descriptions_come_from_the_field_or_else_its_type() {
    /**
     * A level, as in
     * [`Mode`].
     */
    #[derive(CustomResourceSchema)]
    enum Level {
        /// Quiet.
        Low,
        High,
    }
    #[derive(CustomResourceSchema)]
    struct Described {
        inherited: Level,
        /// Its own.
        own: Level,
        /// For Rust readers.
        #[crd(description = "For the cluster.")]
        marked: bool,
    }
    let fields = &schema::<Described>()["properties"];
    assert_eq!(
        fields["inherited"]["description"],
        "A level, as in `Mode`.\n\n- `Low`: Quiet.\n- `High`"
    );
    assert_eq!(fields["own"]["description"], "Its own.\n\n- `Low`: Quiet.\n- `High`");
    assert_eq!(fields["marked"]["description"], "For the cluster.");
}

#[test]
fn a_type_that_doubles_at_every_level_is_refused() {
    #[derive(CustomResourceSchema)]
    struct Leaf {}
    macro_rules! doubling {
        ($last:ident) => {};
        ($inner:ident $outer:ident $($rest:ident)*) => {
            #[derive(CustomResourceSchema)]
            struct $outer {
                a: $inner,
                b: $inner,
            }
            doubling!($outer $($rest)*);
        };
    }
    doubling!(Leaf A B C D E F G H I J K L M N O P Q R);
    assert_eq!(findings(schema_for::<R>()), ["type-too-large"]);
}

#[test]
fn a_marked_default_may_not_replace_a_value_that_serde_leaves_out() {
    fn is_absent(value: &Option<u8>) -> bool {
        value.is_none()
    }
    #[derive(CustomResourceSchema)]
    struct Switches {
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        #[crd(default = true)]
        enabled: bool,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[crd(default = ["a"])]
        zones: Vec<String>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[crd(default = [])]
        same: Vec<String>,
        #[serde(default, skip_serializing_if = "is_absent")]
        #[crd(default = 1)]
        unset: Option<u8>,
        #[serde(default)]
        #[crd(default = "a".into())]
        always_written: String,
    }
    assert_eq!(
        findings(schema_for::<Switches>()),
        ["default-overwrites-value enabled", "default-overwrites-value zones"]
    );
}
