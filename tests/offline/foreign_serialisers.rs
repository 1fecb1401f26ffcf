//! Types whose `Serialize` is not serde's own derive.

use crd_schema::{CustomResourceSchema, check_serde, schema_for};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;

use crate::support::{findings, schema};

#[test]
fn a_unit_enum_has_the_values_that_it_writes() {
    #[derive(CustomResourceSchema, serde_repr::Serialize_repr, serde_repr::Deserialize_repr)]
    #[repr(u16)]
    enum Code {
        Moved = 301,
        Found = 302,
    }
    #[derive(
        CustomResourceSchema,
        serde_with::SerializeDisplay,
        serde_with::DeserializeFromStr,
        strum::Display,
        strum::EnumString,
    )]
    #[strum(serialize_all = "kebab-case")]
    enum Mode {
        ReadOnly,
        ReadWrite,
    }
    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    #[repr(u8)]
    enum Level {
        Low = 1,
        High = 9,
    }
    let code = schema::<Code>();
    assert_eq!((&code["type"], &code["enum"]), (&json!("integer"), &json!([301, 302])));
    assert_eq!(code["description"], "- `301`: Moved\n- `302`: Found");
    assert_eq!(schema::<Mode>(), json!({"type": "string", "enum": ["read-only", "read-write"]}));
    assert_eq!(schema::<Level>(), json!({"type": "string", "enum": ["Low", "High"]}));
    for check in [check_serde::<Code>, check_serde::<Mode>, check_serde::<Level>] {
        check().unwrap();
    }
}

#[test]
fn one_that_writes_neither_names_nor_numbers_is_an_error() {
    #[derive(CustomResourceSchema)]
    enum Switch {
        Off,
        On,
    }
    impl Serialize for Switch {
        fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
            [matches!(self, Self::On)].serialize(to)
        }
    }
    #[derive(CustomResourceSchema, serde_repr::Deserialize_repr)]
    #[repr(u8)]
    enum OnlyRead {
        One = 1,
    }
    assert_eq!(findings(schema_for::<Switch>()), ["no-schema"]);
    assert_eq!(findings(schema_for::<OnlyRead>()), ["no-schema"]);
}

#[test]
fn a_variant_on_which_serialize_panics_keeps_its_name() {
    #[derive(CustomResourceSchema)]
    enum Phase {
        Ready,
        Unknown,
    }
    impl Serialize for Phase {
        fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
            assert!(matches!(self, Self::Ready), "the program never writes it");
            to.serialize_str("Ready")
        }
    }
    assert_eq!(schema::<Phase>()["enum"], json!(["Ready", "Unknown"]));
}

#[test]
fn a_serde_as_field_says_what_is_on_the_wire() {
    #[derive(CustomResourceSchema)]
    #[serde_with::serde_as]
    #[derive(Serialize, Deserialize)]
    struct Counter {
        #[serde_as(as = "serde_with::DisplayFromStr")]
        #[crd(with = String, pattern = "^(0|[1-9][0-9]?)$")]
        count: u8,
    }
    assert_eq!(schema::<Counter>()["properties"]["count"]["type"], "string");
    check_serde::<Counter>().unwrap();
}
