use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::Import;
use crate::generate::catalogue::enums;
use crate::model::Crd;
use crate::model::skeleton::{manifest, patched, root_with_spec};

fn object(properties: Value) -> Value {
    json!({"type": "object", "properties": properties})
}

fn crd(kind: &str, spec: Value) -> Crd {
    Crd::from_json(&manifest("example.com", kind, root_with_spec(spec)).to_string()).unwrap()
}

/// Each item's line, such as `pub enum Name {`, by the name.
fn items(source: &str) -> BTreeMap<&str, &str> {
    let items = source.lines().map(str::trim).filter_map(|line| {
        let rest = line.strip_prefix("pub struct ").or(line.strip_prefix("pub enum "))?;
        Some((rest.split([' ', '(']).next()?, line))
    });
    items.collect()
}

fn type_of<'a>(source: &'a str, field: &str) -> &'a str {
    let (_, rest) = source.split_once(&format!("pub {field}: ")).unwrap();
    rest.split_once(",\n").unwrap().0.trim_start_matches("Option<").trim_end_matches('>')
}

#[test]
fn the_catalogues_tagged_enums_come_back_as_enums() {
    let crds = Vec::from_iter(enums::shelves().into_iter().map(|shelf| shelf.crd));
    let source = Import::new(&crds).unwrap().to_rust();
    let items = items(&source);
    let is_enum = |field: &&str| {
        items.get(type_of(&source, field)).is_some_and(|line| line.starts_with("pub enum"))
    };
    // Not those of which the cluster keeps more than an enum would: an unknown tag, any key, or
    // `metadata` in every variant. Nor those whose variants differ only by a rule.
    let tagged = "unit_variants external external_mixed external_strict internal internal_strict \
        internal_of_enums internal_flat shared_types shared_limits shared_enums adjacent \
        adjacent_objects adjacent_strict adjacent_json";
    let others = Vec::from_iter(tagged.split(' ').filter(|field| !is_enum(field)));
    assert_eq!(others, [""; 0], "{source}");
}

#[test]
fn a_shape_is_one_type_across_kinds() {
    let retry = object(json!({"times": {"type": "integer"}}));
    let crds = [
        crd(
            "Lamp",
            object(json!({"retryPolicy": retry, "other": object(json!({"retryPolicy": retry}))})),
        ),
        crd("Fan", object(json!({"retryPolicy": retry, "speed": {"type": "integer"}}))),
    ];
    let source = Import::new(&crds).unwrap().to_rust();
    let names = Vec::from_iter(items(&source).into_keys());
    assert_eq!(names, ["FanSpec", "LampOther", "LampSpec", "RetryPolicy"]);
}

#[test]
fn a_new_field_renames_no_other_type() {
    let leaf = |name: &str| object(json!({name: {"type": "string"}}));
    let before = object(json!({
        "server": object(json!({"tls": leaf("cert"), "retryPolicy": leaf("times")})),
        "client": object(json!({"tls": leaf("key")})),
    }));
    let names = |spec: Value| {
        let source = Import::new(&[crd("Lamp", spec)]).unwrap().to_rust();
        // With its first field, so that a name cannot pass to another type unseen.
        let fields = |name: &str| {
            let (_, body) = source.split_once(&format!("pub struct {name} ")).unwrap();
            let kept = ["cert", "times", "key"].into_iter();
            let body = body.split_once('}').unwrap().0.to_owned();
            (
                name.to_owned(),
                Vec::from_iter(kept.filter(|own| body.contains(&format!("pub {own}:")))),
            )
        };
        BTreeSet::from_iter(items(&source).into_keys().map(fields))
    };
    for new in [
        json!({"admin": object(json!({"tls": leaf("ca")}))}),
        json!({"retryPolicy": leaf("times")}),
        json!({"tls": leaf("ca")}),
        json!({"port": {"type": "integer"}}),
        json!({"admin": object(json!({"inner": object(json!({"retryPolicy": leaf("delay")}))}))}),
    ] {
        let (before, after) = (names(before.clone()), names(patched(&before, object(new.clone()))));
        assert!(before.is_subset(&after), "{new}: {before:?} became {after:?}");
    }
}

#[test]
fn an_integer_gets_the_narrowest_type_that_holds_all_its_values() {
    for (limits, ty) in [
        (json!({}), "i64"),
        (json!({"format": "int32"}), "i32"),
        (json!({"minimum": 0}), "u64"),
        (json!({"minimum": -1, "maximum": 127}), "i8"),
        (json!({"minimum": 0, "maximum": 256}), "u16"),
        (json!({"format": "uint32", "minimum": 0}), "u32"),
    ] {
        let spec = object(json!({"count": patched(&limits, json!({"type": "integer"}))}));
        assert_eq!(type_of(&Import::new(&[crd("Lamp", spec)]).unwrap().to_rust(), "count"), ty);
    }
}

#[test]
fn a_type_with_unlike_uses_is_named_after_none_of_them() {
    let version = json!({"type": "string", "enum": ["a", "b"]});
    let spec = object(json!({"minTlsVersion": version, "maxTlsVersion": version}));
    let source = Import::new(&[crd("Lamp", spec)]).unwrap().to_rust();
    assert_eq!(type_of(&source, "min_tls_version"), "TlsVersion");
}

#[test]
fn a_crd_is_held_to_the_release_that_it_needs() {
    let mut lamps = manifest("example.com", "Lamp", root_with_spec(object(json!({}))));
    lamps["spec"]["versions"][0]["selectableFields"] = json!([{"jsonPath": ".spec.gone"}]);
    let error = Import::new(&[Crd::from_json(&lamps.to_string()).unwrap()]).unwrap_err();
    assert!(error.to_string().contains("gone"), "{error}");
}
