//! Generated code compiles without a warning, whatever names the user has taken.

#![deny(warnings, unused_qualifications, unused_results, trivial_casts, trivial_numeric_casts)]

use serde_json::json;

use crate::support::{manifest, schema};

#[allow(dead_code, non_camel_case_types, unused_macros)]
mod hostile {
    #![no_implicit_prelude]

    struct Option;
    struct Some;
    struct None;
    struct Vec;
    struct Result;
    struct Default;
    struct Shape;
    struct str;
    struct f64;
    struct i128;
    mod core {}
    mod std {}
    mod serde {}
    mod crd_schema {}
    macro_rules! concat {
        () => {};
    }

    const LIMIT: u8 = 9;

    #[derive(::crd_schema::CustomResourceSchema)]
    #[crd(group = "example.com", version = "v1", deprecated, resource(name(max_length = 9)))]
    #[doc = ::core::stringify!(Expanded)]
    pub struct HostileSpec<'a> {
        #[serde(default, skip_serializing_if = "::std::option::Option::is_none")]
        #[crd(maximum = LIMIT, default = LIMIT, rule = "self != 4")]
        pub r#type: ::std::option::Option<u8>,
        #[crd(schemaless)]
        pub next: ::std::option::Option<::std::boxed::Box<Self>>,
        #[deprecated]
        #[serde(default, skip_serializing_if = "::std::primitive::str::is_empty")]
        pub old: &'a ::std::primitive::str,
    }
}

#[test]
fn compiles_beside_the_users_own_names_and_without_serdes_derives() {
    let version = &manifest::<hostile::HostileSpec>()["spec"]["versions"][0];
    let spec = &version["schema"]["openAPIV3Schema"]["properties"]["spec"];
    assert_eq!(spec["description"], "Expanded");
    assert_eq!(spec["properties"]["type"]["maximum"], 9);
    assert_eq!(spec["properties"]["old"], json!({"type": "string"}));
}

mod reexport {
    pub use crd_schema as renamed;
}

macro_rules! limited {
    ($name:ident, $ty:ty, $limit:expr, $pattern:literal) => {
        #[derive(crd_schema::CustomResourceSchema)]
        #[crd(crate = reexport::renamed, max_length = $limit, pattern = $pattern)]
        struct $name(#[allow(dead_code)] $ty);
    };
}
limited!(FromMacro, Option<String>, 2 + 3, "^a");

#[test]
fn works_from_a_macro_and_under_another_crate_path() {
    let expected = json!({"type": "string", "nullable": true, "maxLength": 5, "pattern": "^a"});
    assert_eq!(schema::<FromMacro>(), expected);
}
