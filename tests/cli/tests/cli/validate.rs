use serde_json::json;

use crate::folder::{Folder, Run};
use crate::{DESK, LAMPS, NAMESPACE};

fn validate(flags: &str, objects: &str) -> Run {
    let folder = Folder::with(&[("lamps.yaml", LAMPS), ("old.yaml", DESK), ("a.yaml", objects)]);
    folder.run(&format!("validate --crds lamps.yaml {flags} a.yaml"))
}

#[test]
fn counts_and_skips_kinds_without_a_crd() {
    assert_eq!(
        validate("", &format!("{NAMESPACE}---\n{DESK}")).exits(0).stdout,
        "Kubernetes 1.30: 1 object accepted, 0 refused, 1 other document skipped (Namespace)\n"
    );
    validate("", "# empty").exits(2).complains("error[no-object]");
    validate("", NAMESPACE).exits(0).prints("warning[nothing-validated]");
    validate("", &DESK.replace("Lamp", "lamps")).exits(0).prints("did you mean `Lamp`?");
    validate("", &DESK.replace("example.com/", "")).exits(0).prints("mean `example.com/v1`?");
    validate("", &DESK.replace(".com", ".con")).exits(0).prints("did you mean `example.com`?");
}

#[test]
fn refuses_an_unknown_field_or_version_at_its_line() {
    let refusal = |from, to| validate("--format json", &DESK.replace(from, to)).exits(1).findings();
    assert_eq!(refusal("socket", "sokcet"), ["unknown-field a.yaml:7"]);
    assert_eq!(refusal("/v1", "/v2"), ["unknown-version a.yaml:1"]);
    assert_eq!(refusal("/v1", ""), ["unknown-version a.yaml:1"]);
    assert_eq!(refusal("/v1", "/v1alpha1"), ["unserved-version a.yaml:1"]);
}

#[test]
fn says_to_quote_what_yaml_reads_as_another_type() {
    for (value, kind) in [("11724e28", "number"), ("87940363", "number"), ("on", "boolean")] {
        let run = validate("", &format!("{DESK}  firmware: {value}\n")).exits(1);
        let help = format!("YAML reads this as a {kind}; quote it");
        run.prints(&format!("8 |   firmware: {value}\n"))
            .prints("= at: Lamp/desk, spec.firmware")
            .prints(&help);
        validate("", &format!("{DESK}  firmware: '{value}'\n")).exits(0);
    }
}

#[test]
fn an_object_with_an_earlier_state_is_an_update() {
    let changed = DESK.replace("E27", "E14");
    validate("", &changed).exits(0);
    validate("--old old.yaml", &changed).exits(1).prints("the socket cannot change");
    validate("--old old.yaml", &changed.replace("desk", "desk\n  namespace: study")).exits(1);
    validate("--old old.yaml", &changed.replace("desk", "hall")).exits(0).prints("nothing-updated");
}

#[test]
fn only_a_crd_that_an_object_needs_has_to_be_usable() {
    let other = LAMPS.replace("maximum: 100", "maximum: 10");
    let folder = Folder::with(&[
        ("lamps.yaml", LAMPS),
        ("copy.yaml", LAMPS),
        ("other.yaml", &other),
        ("desk.yaml", DESK),
        ("ns.yaml", NAMESPACE),
    ]);
    folder.run("validate --crds lamps.yaml --crds copy.yaml desk.yaml").exits(0);
    folder.run("validate --crds . ns.yaml").exits(0);
    folder.run("validate --crds . desk.yaml").exits(2).complains("error[repeated-crd]");
}

#[test]
fn many_objects_are_reported_in_the_order_of_their_file() {
    let watts = |index: usize| if index.is_multiple_of(100) { "400" } else { "40" };
    let documents: Vec<_> = (0..4000).map(|index| DESK.replace("40", watts(index))).collect();
    let stream = documents.join("---\n");
    let list = json!({"apiVersion": "v1", "kind": "List", "items": crd_schema::read_objects(&stream).unwrap()});
    for file in [stream, format!("{list:#}")] {
        let report = validate("--format json", &file).exits(1).json();
        let found = report["findings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|found| found["line"].as_u64().unwrap());
        let written = (1..).zip(file.lines()).filter(|(_, line)| line.ends_with(": 400"));
        assert_eq!(
            found.collect::<Vec<_>>(),
            written.map(|(number, _)| number).collect::<Vec<_>>()
        );
        assert_eq!(report["summary"]["accepted"], 3960);
    }
}

#[test]
fn a_crd_that_the_server_refuses_judges_nothing() {
    let crd = LAMPS.replace("storage: true", "storage: false");
    let folder = Folder::with(&[("lamps.yaml", &crd), ("desk.yaml", DESK)]);
    folder.run("validate --crds lamps.yaml desk.yaml").exits(2).complains("error[refused-crd]");
}

#[test]
fn a_core_kind_is_no_slip_for_a_crd_of_the_same_name() {
    let crd = LAMPS.replace("kind: Lamp", "kind: Namespace");
    let folder = Folder::with(&[("crd.yaml", &crd), ("a.yaml", NAMESPACE)]);
    let run = folder.run("validate --crds crd.yaml a.yaml").exits(0);
    assert!(!run.stdout.contains("near-kind"), "{}", run.stdout);
    folder.run("validate --crds crd.yaml -").exits(2).complains("no object in standard input");
}

#[test]
fn a_stored_object_is_judged_as_it_stands() {
    let words =
        json!({"type": "array", "items": {"type": "string"}, "x-kubernetes-list-type": "set"});
    let on_create =
        json!([{"rule": "oldSelf.hasValue() || self != 'old'", "optionalOldSelf": true}]);
    let mode = json!({"type": "string", "maxLength": 3, "x-kubernetes-validations": on_create});
    let status = json!({"type": "object", "properties": {"reason": {"type": "string", "maxLength": 4}, "seen": words}});
    let root = json!({"type": "object", "properties": {"spec": mode, "status": status}});
    let mut crd = crate::skeleton::manifest("example.com", "Box", root);
    crd["spec"]["versions"][0]["subresources"] = json!({"status": {}});
    let stored = "\
apiVersion: v1
kind: List
items:
- apiVersion: example.com/v1
  kind: Box
  metadata: {name: a, namespace: b, uid: c, resourceVersion: '7', deletionTimestamp: '2030-01-31T09:30:00Z', finalizers: [a.io/b]}
  spec: old
  status: {reason: fine}
- apiVersion: example.com/v1
  kind: Box
  metadata: {name: b}
  status:
    reason: all good
    seen: [a, a]
    gone: true
";
    let folder = Folder::with(&[("crd.json", &crd.to_string()), ("stored.yaml", stored)]);
    let run = folder.run("validate --format json --crds crd.json --stored stored.yaml").exits(1);
    let lines = run
        .findings()
        .into_iter()
        .filter_map(|finding| Some(finding.rsplit_once(':')?.1.to_owned()));
    assert_eq!(
        std::collections::BTreeSet::from_iter(lines),
        ["13", "14", "15"].map(String::from).into()
    );
    assert_eq!(run.json()["summary"]["accepted"], 1);
    folder.write("none.yaml", "{apiVersion: v1, kind: List, items: []}");
    folder.run("validate --crds crd.json --stored none.yaml").exits(0).prints("0 stored objects");
    folder.run("validate --crds crd.json --stored --old stored.yaml stored.yaml").exits(2);
}
