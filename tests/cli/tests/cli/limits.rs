//! Input that is too large, and input that is only large.

use serde_json::{Map, Value, json};

use crate::folder::{Folder, Run};
use crate::skeleton::{manifest, root_with_spec};

const HEAD: &str = "apiVersion: example.com/v1\nkind: Box\nmetadata: {name: a}\n";

fn crd(spec: Value) -> String {
    manifest("example.com", "Box", root_with_spec(spec)).to_string()
}

fn validate(spec: Value, objects: &str) -> Run {
    let folder = Folder::with(&[("crd.json", &crd(spec)), ("a.yaml", objects)]);
    folder.run("validate --format json --crds crd.json a.yaml")
}

fn padded(bytes: usize) -> String {
    format!("{HEAD}spec: {}\n", "a".repeat(bytes))
}

#[test]
fn an_object_must_fit_in_a_request_and_in_etcd() {
    let objects = [padded(1_570_000), padded(1_580_000), padded(4_000_000)].join("---\n");
    let run =
        validate(json!({"type": "string"}), &objects).exits(1).prints("etcd").prints("request");
    assert_eq!(run.findings(), ["object-too-large a.yaml:6", "object-too-large a.yaml:11"]);
    assert_eq!(run.json()["findings"][1]["subject"], "Box/a");
}

#[test]
fn a_large_document_of_another_kind_is_skipped_and_a_large_crd_is_refused() {
    let large = crd(json!({"type": "string", "description": "a".repeat(4_000_000)}));
    let files = [
        ("a.yaml", padded(4_000_000).replace("Box", "AllowList")),
        ("b.json", crd(json!({"type": "string"}))),
        ("c.json", large),
    ];
    let folder = Folder::with(&[]);
    files.iter().for_each(|(name, content)| folder.write(name, content));
    folder.run("check a.yaml b.json").exits(0).prints("1 other document");
    folder.run("check c.json").exits(1).prints("crd-too-large").prints("boxs.example.com");
}

#[test]
fn a_large_list_is_judged_item_by_item() {
    let good = "a".repeat(1000);
    let item = |spec: &str| format!("- metadata: {{name: a}}\n  spec: {spec}\n");
    let items = [
        item("&first a"),
        item(&good).repeat(1100),
        item("7"),
        item(&good.repeat(4000)),
        item("*first"),
        item("*early"),
    ];
    let list = format!(
        "note: &early b\nitems:\n{}kind: BoxList\napiVersion: example.com/v1",
        items.concat()
    );
    let run = validate(json!({"type": "string"}), &list).exits(1);
    assert_eq!(run.findings(), ["wrong-type a.yaml:2206", "object-too-large a.yaml:2207"]);
    assert_eq!(run.json()["summary"]["accepted"], 1103);

    let unreadable = list.replacen("items:", "items: &all", 1);
    validate(json!({"type": "string"}), &unreadable).exits(1).prints("cannot be read item by item");
}

#[test]
fn defaults_stop_where_the_object_outgrows_etcd() {
    let list = |field: Value, default: Value| json!({"type": "array", "default": default, "items": {"type": "object", "properties": {"a": field}}});
    let large = list(json!({"type": "string", "default": "x".repeat(100_000)}), json!([]));
    let empty_maps = |count| format!("{HEAD}spec: [{}]", "{},".repeat(count));
    validate(large.clone(), &empty_maps(15)).exits(0);
    let refused = validate(large, &empty_maps(50_000)).exits(1).prints("spec[15].a");
    assert_eq!(refused.findings(), ["object-too-large a.yaml:4"]);

    let doubling = (0..40).fold(json!({"type": "string"}), |inner, _| list(inner, json!([{}, {}])));
    assert_eq!(validate(doubling, HEAD).exits(1).findings(), ["object-too-large a.yaml:1"]);
}

#[test]
fn a_slip_is_found_among_many_names() {
    let names = || (0..3000).map(|number| format!("n{number:04}zone"));
    let word = json!({"type": "string", "enum": Value::from_iter(names())});
    let mut fields = Map::from_iter(names().map(|name| (name, json!({"type": "integer"}))));
    fields.insert("words".into(), json!({"type": "array", "items": word}));
    let object = format!("{HEAD}spec:\n  n2500zonx: 1\n  words: [n0000zone, n2999zone, n1700zane]");
    let run = validate(json!({"type": "object", "properties": fields}), &object).exits(1);
    assert_eq!(run.findings(), ["unknown-field a.yaml:5", "not-in-enum a.yaml:6"]);
    run.prints("did you mean `n2500zone`?").prints("did you mean `n1700zone`?");
}

#[test]
fn diff_refuses_a_rule_that_check_finds_too_large() {
    let with_rule =
        |rule: &str| crd(json!({"type": "string", "x-kubernetes-validations": [{"rule": rule}]}));
    let doubling = format!("optional.of(self){}.hasValue()", ".optMap(a, a)".repeat(40));
    for rule in ["true && ".repeat(20_000) + "true", "(".repeat(5000), doubling] {
        let folder =
            Folder::with(&[("old.json", &with_rule("true")), ("new.json", &with_rule(&rule))]);
        folder.run("check new.json").exits(1).prints("rule-too-large");
        folder.run("diff old.json new.json").exits(2).complains("rule-too-large");
    }
}

#[test]
fn a_release_that_is_not_known_yet_is_judged_as_the_newest() {
    let folder = Folder::with(&[("crd.json", &crd(json!({"type": "string"})))]);
    folder.run("check --kubernetes 1.37 crd.json").exits(0).prints("Kubernetes 1.37: 1 CRD");
    let later = folder.run("check --kubernetes 1.99 crd.json").exits(0);
    later.prints("Kubernetes 1.99 (treated as 1.37, the newest known): 1 CRD");
    let report = folder.run("check --kubernetes 1.99 --format json crd.json").json();
    assert_eq!(report["summary"]["judgedAs"], "1.37");
}

#[test]
fn findings_that_outgrow_memory_are_cut_short_and_the_verdict_stands() {
    // Each finding repeats the key.
    let lists = json!({"type": "array", "items": {"type": "string"}});
    let spec = json!({"type": "object", "additionalProperties": lists});
    let object =
        format!("{HEAD}spec:\n  ? {}\n  : [{}]", "k".repeat(1 << 20), "1,".repeat(100_000));
    let run = validate(spec, &object).exits(1);
    let findings = run.findings();
    assert!(findings.len() < 200, "{}", findings.len());
    assert!(findings.iter().any(|finding| finding.starts_with("too-many-findings")));
}
