//! What a server cannot confirm: mistakes that it accepts, places, and the words of the help.

use serde_json::{Value, json};

use super::{check, check_together};
use crate::model::skeleton::{manifest, patched, root_with_spec};
use crate::model::{Crd, Diagnostic, Origin, Release, Severity, Source};

/// A CRD with these fields in `spec`, and these further settings on its one version.
fn crd(fields: Value, settings: Value) -> Crd {
    let root = root_with_spec(json!({"type": "object", "properties": fields}));
    let mut manifest = manifest("example.com", "Cat", root);
    manifest["spec"]["scope"] = json!("Cluster");
    let version = &mut manifest["spec"]["versions"][0];
    *version = patched(version, settings);
    Crd::from_json(&manifest.to_string()).unwrap()
}

fn with_field(schema: Value) -> Crd {
    crd(json!({"a": schema}), json!({}))
}

#[track_caller]
fn only(crd: &Crd, source: Source) -> Diagnostic {
    let mut found = check(crd, Release::default(), source);
    assert_eq!(found.len(), 1, "{found:#?}");
    found.remove(0)
}

/// The one finding, which has to be a warning for a file and an error for a derived type.
#[track_caller]
fn only_mistake(crd: &Crd) -> Diagnostic {
    assert_eq!(only(crd, Source::Derived).severity(), Severity::Error);
    let found = only(crd, Source::File);
    assert_eq!(found.severity(), Severity::Warning, "{found}");
    found
}

#[track_caller]
fn assert_clean(crd: &Crd) {
    assert_eq!(check(crd, Release::default(), Source::Derived), []);
}

#[test]
fn a_mistake_that_the_server_accepts_is_found_at_its_keyword() {
    let set = |items| json!({"type": "array", "x-kubernetes-list-type": "set", "items": items});
    let mut duplicates = set(json!({"type": "integer"}));
    duplicates["default"] = json!([1, 1]);
    let closed = json!({"type": "integer", "minimum": 1, "exclusiveMinimum": true, "maximum": 2, "exclusiveMaximum": true});
    for (schema, code, keyword) in [
        (json!({"type": "number", "minimum": 2, "maximum": 1}), "unsatisfiable", "maximum"),
        (closed, "unsatisfiable", "maximum"),
        (json!({"type": "integer", "maximum": i64::MAX}), "unsatisfiable", "maximum"),
        (json!({"type": "number", "multipleOf": 0.5}), "unsatisfiable", "multipleOf"),
        (json!({"type": "string", "minLength": 2, "maxLength": 1}), "unsatisfiable", "maxLength"),
        (json!({"type": "object", "maxProperties": -1}), "unsatisfiable", "maxProperties"),
        (json!({"type": "object", "required": ["b"]}), "unsatisfiable", "required[0]"),
        (json!({"type": "string", "enum": ["b"], "nullable": true}), "unsatisfiable", "nullable"),
        (json!({"type": "string", "maxItems": 1}), "idle-keyword", "maxItems"),
        (json!({"type": "integer", "format": "uint8"}), "unknown-format", "format"),
        (json!({"type": "string", "format": "k8s-short-name"}), "unknown-format", "format"),
        (json!({"type": "string", "pattern": r"\p{Old_Italic}"}), "invalid-pattern", "pattern"),
        (
            json!({"type": "string", "enum": ["b", "cc"], "maxLength": 1}),
            "invalid-enum-value",
            "enum[1]",
        ),
        (
            set(json!({"type": "array", "items": {"type": "string"}})),
            "set-of-compounds",
            "x-kubernetes-list-type",
        ),
        (duplicates, "invalid-default", "default"),
        (
            json!({"type": "object", "additionalProperties": {"type": "string", "default": 1}}),
            "invalid-default",
            "additionalProperties.default",
        ),
    ] {
        let found = only_mistake(&with_field(schema));
        let place = found.document_path().to_string();
        assert_eq!((found.code(), place.split_once(".a.").unwrap().1), (code, keyword), "{found}");
    }
}

#[test]
fn what_only_looks_like_a_mistake_draws_nothing() {
    let filled_in = json!({
        "type": "object", "default": {}, "required": ["b"],
        "properties": {"b": {"type": "integer", "default": 1}},
    });
    for schema in [
        json!({"type": "number", "format": "float", "minimum": -3.4028235e38}),
        json!({"type": "integer", "minimum": 1, "maximum": 1}),
        json!({"type": "string", "nullable": true, "allOf": [{"enum": ["b"]}]}),
        json!({"type": "object", "required": ["b"], "x-kubernetes-preserve-unknown-fields": true}),
        json!({"type": "object", "additionalProperties": filled_in}),
        json!({"x-kubernetes-int-or-string": true, "maximum": 5, "pattern": "%$"}),
        json!({
            "x-kubernetes-preserve-unknown-fields": true,
            "anyOf": [{"minLength": 1, "maxLength": 0, "maximum": 1e30, "not": {}}, {"format": "ipv4"}],
        }),
    ] {
        assert_clean(&with_field(schema));
    }
}

#[test]
fn a_bad_example_is_only_ever_a_warning() {
    let found = only(&with_field(json!({"type": "integer", "example": "b"})), Source::Derived);
    assert_eq!((found.code(), found.severity()), ("invalid-example", Severity::Warning));
}

fn with_column(ty: &str, path: &str) -> Crd {
    let text = json!({"type": "string"});
    let condition = json!({"type": "object", "properties": {"type": text, "status": text}});
    let fields = json!({
        "minReplicas": {"type": "integer"},
        "conditions": {"type": "array", "items": condition},
        "free": {"x-kubernetes-preserve-unknown-fields": true},
    });
    crd(fields, json!({"additionalPrinterColumns": [{"name": "A", "type": ty, "jsonPath": path}]}))
}

#[test]
fn a_column_may_use_all_of_the_servers_json_path() {
    for (ty, path) in [
        ("string", r#".spec.conditions[?(@.type=="Ready")].status"#),
        ("string", ".spec.conditions[?(@.type != 'a.b')]['status']"),
        ("string", ".spec.conditions[-1:].type"),
        ("string", ".spec.conditions[*]['type','status']"),
        ("string", ".spec..status"),
        ("string", ".spec.minReplicas"),
        ("boolean", ".spec.free.any[0].thing"),
        ("date", ".metadata.creationTimestamp"),
        ("string", r".metadata.labels.app\.kubernetes\.io/name"),
        ("string", ".metadata.ownerReferences[0].name"),
        ("string", ".metadata['labels.app']"),
        ("date", ".metadata.managedFields[0].time"),
    ] {
        assert_clean(&with_column(ty, path));
    }
}

#[test]
fn a_column_that_would_stay_empty_says_why() {
    for (ty, path, words) in [
        ("integer", ".spec.min_replicas", "did you mean `minReplicas`?"),
        ("string", ".spec.owner", "the fields there are `conditions`, `free` and `minReplicas`"),
        ("string", ".spec.conditions.status", "`spec.conditions` is a list"),
        (
            "string",
            ".spec.conditions[?(@.kind=='a')].status",
            "`spec.conditions[*]` has no field `kind`",
        ),
        ("string", ".spec.conditions[?(@.type='a')].status", "compares with `==`"),
        ("string", ".spec.conditions[0", "never closed"),
        ("string", ".spec.minReplicas[0]", "is an integer, not a list"),
        ("string", ".metadata.labels.app.kubernetes.io/name", r"is written `\.`"),
        ("string", ".metadata.managedFields[0].manger", "did you mean `manager`?"),
        ("integer", ".metadata.creationTimestamp", "give the column the type `date`"),
        ("date", ".spec.minReplicas", "give the column the type `integer`"),
    ] {
        let found = only_mistake(&with_column(ty, path)).to_string();
        assert!(found.contains(words), "{found}");
    }
}

#[test]
fn scale_paths_are_looked_up() {
    let scale = json!({"specReplicasPath": ".spec.a", "statusReplicasPath": ".status.a"});
    let crd = crd(json!({"a": {"type": "string"}}), json!({"subresources": {"scale": scale}}));
    let found = crd.check(Release::default());
    let codes: Vec<_> = found.iter().map(Diagnostic::code).collect();
    assert_eq!(codes, ["path-to-wrong-type", "path-to-nowhere"]);
}

#[test]
fn selectable_fields_name_the_release_that_brings_them() {
    let crd = crd(
        json!({"a": {"type": "string"}}),
        json!({"selectableFields": [{"jsonPath": ".spec.a"}]}),
    );
    let found = only(&crd, Source::Derived);
    assert!(found.severity() == Severity::Warning && found.message().contains("1.31"), "{found}");
    assert_eq!(crd.check(Release::v1(31)), []);
}

#[test]
fn a_selectable_field_is_read_as_the_server_reads_it() {
    let fields = json!({"m": {"type": "object", "additionalProperties": {"type": "string"}}});
    for (path, is_taken) in [
        (".spec.m.a'b", true),
        (".spec.m..", true),
        (".spec.m.'a.b'", true),
        (".spec.m.", false),
        (".spec.m.a]", false),
        (".spec.m['a']", false),
        ("spec.m.a", false),
        ("", false),
    ] {
        let crd = crd(fields.clone(), json!({"selectableFields": [{"jsonPath": path}]}));
        assert_eq!(crd.check(Release::v1(34)).is_empty(), is_taken, "{path}");
    }
}

#[test]
fn help_speaks_the_authors_language() {
    let mut crd = with_field(json!({"type": "integer", "minimum": 1, "default": 0}));
    let spec = crd.versions[0].schema.properties.get_mut("spec").unwrap();
    spec.origin = Some(Origin { holder: "CatSpec", file: "src/cat.rs", line: 7 });
    let found = only(&crd, Source::Derived).to_string();
    assert!(found.contains("src/cat.rs:7") && found.contains("`#[crd(no_default)]`"), "{found}");

    let keys =
        json!({"type": "array", "items": {"type": "string"}, "x-kubernetes-list-map-keys": ["b"]});
    let help = |source| only(&with_field(keys.clone()), source).help().unwrap().to_owned();
    assert_eq!(help(Source::Derived), r#"add `#[crd(list_type = "map")]`, or remove the keys"#);
    assert_eq!(help(Source::File), "add `x-kubernetes-list-type: map`, or remove the keys");
}

#[test]
fn a_large_crd_is_told_where_its_bytes_are() {
    let described = |bytes| json!({"type": "string", "description": "a".repeat(bytes)});
    let crd = crd(json!({"small": described(10_000), "large": described(260_000)}), json!({}));
    let found = only(&crd, Source::Derived);
    assert_eq!((found.code(), found.severity()), ("too-large-to-apply", Severity::Warning));
    let sizes: Vec<_> = found.help().unwrap().lines().skip(1).collect();
    assert_eq!(
        sizes,
        [
            "descriptions take 270000 bytes",
            "`spec.large` in v1 takes 260034",
            "`spec.small` in v1 takes 10034"
        ]
    );
}

#[test]
fn a_bad_kind_is_reported_once() {
    let mut crd = with_field(json!({"type": "string"}));
    (crd.names.kind, crd.names.list_kind) = ("My_Cat".into(), "My_CatList".into());
    (crd.names.singular, crd.names.plural) = ("my_cat".into(), "my_cats".into());
    assert_eq!(only(&crd, Source::Derived).path(), "spec.names.kind");
}

#[test]
fn names_collide_only_within_a_group() {
    let cats = with_field(json!({"type": "string"}));
    let mut caterpillars = cats.clone();
    let names = &mut caterpillars.names;
    for name in [&mut names.kind, &mut names.list_kind, &mut names.plural, &mut names.singular] {
        name.insert_str(3, "erpillar");
    }
    assert_eq!(check_together(&[cats.clone(), caterpillars.clone()]), []);
    caterpillars.names.short_names.push("cat".into());
    let found = check_together(&[cats.clone(), caterpillars.clone()]);
    assert_eq!(found.iter().map(Diagnostic::path).collect::<Vec<_>>(), ["spec.names.shortNames"]);
    caterpillars.group = "example.org".into();
    assert_eq!(check_together(&[cats, caterpillars]), []);
}

#[test]
fn the_help_fits_what_the_author_meant() {
    let either = json!({"type": "string", "oneOf": [{"type": "integer"}]});
    for (schema, words) in [
        (json!({"type": "string", "enum": ["auto", true]}), "quote it"),
        (either, "`x-kubernetes-int-or-string: true`"),
        (json!({"type": "string", "format": "k8s-short-name"}), "`--kubernetes 1.35`"),
    ] {
        let found = only(&with_field(schema), Source::File);
        assert!(found.help().unwrap().contains(words), "{found}");
    }
}

#[test]
fn a_url_is_read_as_the_target_reads_it() {
    use Severity::{Error, Warning};
    for (url, minor, severity, start) in [
        ("https://[::1]/a", 30, None, ""),
        ("https://[host]/a", 30, Some(Warning), "on Kubernetes 1.34, "),
        ("https://[host]/a", 34, Some(Error), ""),
        ("https://[1.2.3.4]/a", 34, Some(Error), ""),
        ("https://a[::1]/a", 34, Some(Warning), "on Kubernetes 1.36, "),
        ("https://a:1,b:2/a", 30, Some(Warning), "on Kubernetes 1.36, "),
        ("https://a:1,b:2/a", 36, Some(Error), ""),
    ] {
        let mut manifest = json!(with_field(json!({"type": "string"})));
        manifest["metadata"] =
            json!({"name": "cats.a.k8s.io", "annotations": {"api-approved.kubernetes.io": url}});
        manifest["spec"]["group"] = json!("a.k8s.io");
        let webhook = json!({"conversionReviewVersions": ["v1"], "clientConfig": {"url": url}});
        manifest["spec"]["conversion"] = json!({"strategy": "Webhook", "webhook": webhook});
        let found = Crd::from_json(&manifest.to_string()).unwrap().check(Release::v1(minor));
        let codes: Vec<_> = found.iter().map(Diagnostic::code).collect();
        let wanted = severity.map_or(&[][..], |_| &["protected-group", "invalid-webhook"]);
        assert_eq!(codes, wanted, "{url} on 1.{minor}");
        for finding in found {
            assert_eq!(Some(finding.severity()), severity, "{finding}");
            assert!(finding.message().starts_with(start), "{finding}");
        }
    }
}

#[test]
fn a_lone_false_is_overlooked_in_the_arms_of_an_int_or_string_too() {
    let arms = json!([{"type": "integer", "additionalProperties": false}, {"type": "string"}]);
    let crd = with_field(json!({"x-kubernetes-int-or-string": true, "anyOf": arms}));
    assert_eq!(crd.check(Release::v1(31)), []);
    assert_eq!(crd.check(Release::v1(30))[0].code(), "not-structural");
}
