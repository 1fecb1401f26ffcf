//! The codes that a table cannot provoke, since they need a Rust type or a computed input.

#![allow(dead_code, reason = "the types are only described")]

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};

use crd_schema::{
    Bundle, ConversionWebhook, Crd, CustomResourceSchema, Diagnostic, Error, Release, Validator,
    check_serde, crd_for, helm_schema_for, schema_for,
};
use schemars::{JsonSchema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::conversion::laws;
use crate::table::manifest_of;

pub struct Case {
    pub code: &'static str,
    /// The path, or its start and `…`.
    at: &'static str,
    /// A part of the help, or of the message where there is no help.
    says: &'static str,
    provoke: fn() -> Vec<Diagnostic>,
}

const fn case(
    code: &'static str,
    at: &'static str,
    says: &'static str,
    provoke: fn() -> Vec<Diagnostic>,
) -> Case {
    Case { code, at, says, provoke }
}

fn errors<T>(result: Result<T, Error>) -> Vec<Diagnostic> {
    result.err().map_or(Vec::new(), |error| error.diagnostics().to_vec())
}

fn findings(bundle: Bundle) -> Vec<Diagnostic> {
    match bundle.build() {
        Ok(crds) => crds[0].warnings().to_vec(),
        refused => errors(refused),
    }
}

/// The findings for a resource whose spec has these fields.
macro_rules! spec {
    ($($fields:tt)*) => {
        || {
            #[derive(CustomResourceSchema)]
            #[crd(group = "example.com", version = "v1")]
            struct LampSpec { $($fields)* }
            findings(Bundle::new().resource::<LampSpec>())
        }
    };
}

#[derive(CustomResourceSchema)]
#[crd(group = "example.com", version = "v1", kind = "Lamp")]
struct First {
    #[crd(rule = "self != 13")]
    watts: i32,
}

#[derive(CustomResourceSchema)]
#[crd(group = "example.com", version = "v2", kind = "Lamp")]
struct Second {}

#[derive(CustomResourceSchema)]
#[crd(group = "example.com", version = "v3", kind = "Lamp", storage)]
struct Stored {}

#[derive(CustomResourceSchema)]
#[crd(group = "example.com", version = "v4", kind = "Lamp", scope = "Cluster", label = "alone")]
struct Odd {}

#[derive(CustomResourceSchema)]
struct Holder<T> {
    held: T,
}

#[derive(CustomResourceSchema)]
struct Port {
    #[crd(print_column = "Port")]
    number: u16,
}

#[derive(CustomResourceSchema)]
struct Host(#[crd(format = "hostname")] String);

#[derive(JsonSchema, Serialize, Deserialize)]
enum PartlyRead {
    Read,
    #[serde(skip_deserializing)]
    Written,
}

/// Its JSON Schema has no values, or one that nests `DEPTH` lists.
struct ByHand<const DEPTH: usize>;

impl<const DEPTH: usize> JsonSchema for ByHand<DEPTH> {
    fn schema_name() -> Cow<'static, str> {
        "ByHand".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> schemars::Schema {
        if DEPTH == 0 { json_schema!(false) } else { nested_lists(DEPTH).try_into().unwrap() }
    }
}

#[derive(CustomResourceSchema, Serialize, Deserialize)]
struct Mistold(#[crd(with = String)] u8);

#[derive(CustomResourceSchema, Serialize, Deserialize)]
struct Forgetful(#[crd(with = Holder<u8>)] Empty);

#[derive(Serialize, Deserialize)]
struct Empty {}

#[derive(CustomResourceSchema, Serialize, Deserialize)]
struct Secret(#[crd(pattern = "^a+$", format = "date")] String);

fn lamp() -> Value {
    json!({ "apiVersion": "example.com/v3", "kind": "Lamp", "metadata": { "name": "a" }, "spec": {} })
}

fn nested_lists(depth: usize) -> Value {
    let list_of = |items| Value::from_iter([("type", "array".into()), ("items", items)]);
    (0..depth).fold(json!({"type": "string"}), |items, _| list_of(items))
}

fn next_number() -> u32 {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    COUNT.fetch_add(1, Ordering::Relaxed)
}

fn infinite() -> f64 {
    f64::INFINITY
}

fn first() -> Bundle {
    Bundle::new().resource::<First>()
}

pub const CASES: &[Case] = &[
    case("unknown-release", "", "1.30", || findings(first().kubernetes(Release::v1(29)))),
    case("invalid-json", "", "line 1 column 1", || errors(Crd::from_json("kind: Lamp"))),
    case("schema-too-deep", "spec[*][*]…", "preserve-unknown-fields", || {
        errors(Crd::from_json(&manifest_of(&json!({ "spec": nested_lists(130) })).to_string()))
    }),
    case("not-an-object", "", "string keys", || {
        let crd = crd_for::<Stored>().unwrap();
        errors(Validator::new(&crd, Release::default()).unwrap().create(&BTreeMap::from([((), 1)])))
    }),
    // Types
    case("float-without-consent", "held", "allow_dangerous_types", || {
        errors(schema_for::<Holder<f64>>())
    }),
    case("no-schema", "", "`i64`", || errors(schema_for::<u128>())),
    case(
        "bad-keywords",
        "spec.name",
        "write a JSON object",
        spec!(#[crd(keywords = "maxLength: 1")] name: String),
    ),
    case("unknown-code", "", "did you mean `rule-cost`?", || {
        findings(Bundle::new().allow("rule-costs"))
    }),
    case("marker-without-effect", "held", "`pattern`", || {
        errors(schema_for::<Holder<BTreeMap<Host, bool>>>())
    }),
    case("inexpressible", "held", "struct", || errors(schema_for::<Holder<(u8, String)>>())),
    case(
        "rule-cannot-run",
        "spec.free",
        "one JSON type",
        spec!(#[crd(rule = "self != 1")] free: Value),
    ),
    case(
        "alias-is-pruned",
        "spec.new",
        "remove the alias",
        spec!(#[serde(alias = "old")] new: bool),
    ),
    case(
        "unstable-default",
        "spec.id",
        "no_default",
        spec!(#[serde(default = "next_number")] id: u32),
    ),
    case(
        "unwritable-value",
        "spec.limit",
        "another value",
        spec! {
            #[serde(default = "infinite")] #[crd(allow_dangerous_types)] limit: f64
        },
    ),
    case(
        "default-overwrites-value",
        "spec.on",
        "skip_serializing_if",
        spec! {
            #[serde(default, skip_serializing_if = "std::ops::Not::not")] #[crd(default = true)] on: bool
        },
    ),
    case(
        "inexact-immutable",
        "spec.notes",
        "`max_items = 1024` on `notes`",
        spec!(#[crd(immutable)] notes: Vec<Holder<Option<u8>>>),
    ),
    case(
        "emptied-by-apply",
        "spec.zones",
        "min_items = 1",
        spec! {
            #[crd(list_type = "set", default = ["a"])] zones: Vec<String>
        },
    ),
    case(
        "resource-field-clash",
        "spec.object",
        "add the field",
        spec!(#[crd(embedded_resource)] object: Holder<u8>),
    ),
    // A type against its schema
    case("not-read", "", "narrow the schema", || errors(check_serde::<Mistold>())),
    case("not-kept", "held", "with = Type", || errors(check_serde::<Forgetful>())),
    case("no-sample", "", "`example`", || errors(check_serde::<Secret>())),
    // Other writes
    case("no-status-subresource", "", "status = Type", || {
        let crd = crd_for::<Stored>().unwrap();
        errors(Validator::new(&crd, Release::default()).unwrap().update_status(&lamp(), &lamp()))
    }),
    case("not-applicable", "metadata.managedFields", "remove it", || {
        let (crd, mut lamp) = (crd_for::<Stored>().unwrap(), lamp());
        lamp["metadata"]["managedFields"] = json!([{ "manager": "a" }]);
        errors(Validator::new(&crd, Release::default()).unwrap().apply(&lamp))
    }),
    // Types that are known by their JSON Schema
    case("no-value-fits", "spec.never", "schemaless", spec!(#[crd(schemars)] never: ByHand<0>)),
    case("type-too-large", "spec", "schemaless", spec!(#[crd(schemars)] deep: ByHand<130>)),
    case(
        "written-but-not-read",
        "spec.mode",
        "with = Type",
        spec!(#[crd(schemars)] mode: PartlyRead),
    ),
    // Bundles
    case("not-a-resource", "", "group", || errors(crd_for::<Port>())),
    case("bad-label-or-annotation", "", "label(\"alone\"", || errors(crd_for::<Odd>())),
    case("bad-field-column", "spec.ports[*].number", "json_path", spec!(ports: Vec<Port>)),
    case("unportable-text", "spec[\"<<\"]", "rename", spec!(#[serde(rename = "<<")] merge: bool)),
    case("versions-disagree", "", "`scope`", || {
        findings(Bundle::new().resource::<Stored>().resource::<Odd>())
    }),
    case("storage-version-choice", "", "#[crd(storage)]", || {
        findings(first().resource::<Second>())
    }),
    case("lossy-conversion", "", "Bundle::conversion", || findings(first().resource::<Stored>())),
    case("bad-conversion", "", "remove `conversion`", || {
        findings(first().conversion(ConversionWebhook::service("hooks", "lamps")))
    }),
    // Converting
    case("not-converted", "", "every value", || errors(laws::check_with(laws::PANICS))),
    case("converted-invalid", "", "the same limit", || errors(laws::check_with(laws::INVALID))),
    case("unreached-field", "spec.peer", "`example`", || {
        errors(laws::strict().converter().unwrap().check(&[]))
    }),
    // Helm values
    case("values-not-an-object", "", "named fields", || errors(helm_schema_for::<Vec<String>>())),
    case("unchecked-by-helm", "watts", "`fail`", || {
        helm_schema_for::<First>().unwrap().warnings().to_vec()
    }),
];

#[test]
fn each_case_provokes_its_code() {
    let mut failures = String::new();
    for Case { code, at, says, provoke } in CASES {
        let found = provoke();
        let is_expected = |found: &Diagnostic| {
            let text = found.help().unwrap_or(found.message());
            let is_there = match at.strip_suffix('…') {
                Some(start) => found.path().starts_with(start),
                None => found.path() == *at,
            };
            found.code() == *code && is_there && text.contains(says)
        };
        if !found.iter().any(is_expected) {
            failures += &format!("{code} at `{at}`, with `{says}`, is not among {found:#?}\n\n");
        }
    }
    assert!(failures.is_empty(), "{failures}");
}
