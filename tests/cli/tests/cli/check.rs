use serde_json::json;

use crate::folder::Folder;
use crate::{LAMPS, NAMESPACE};

#[test]
fn accepts_a_crd_in_every_form_of_file() {
    let object = &crd_schema::read_objects(LAMPS).unwrap()[0];
    let mut served = object.clone();
    served["metadata"]["resourceVersion"] = json!("7");
    served["status"] = json!({"storedVersions": ["v1"], "conditions": []});
    let list = json!({"apiVersion": "v1", "kind": "List", "items": [served]});
    let windows = format!("\u{feff}{}", LAMPS.replace('\n', "\r\n"));
    let forms = [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.into_bytes(),
        format!("---\n# nothing\n---\n{LAMPS}---\n").into_bytes(),
        object.to_string().into_bytes(),
        format!("{list:#}").into_bytes(),
    ];
    let folder = Folder::with(&[("a", LAMPS)]);
    let reference = folder.run("docs a").exits(0).prints("café").stdout;
    for form in forms {
        folder.write("a", form);
        assert_eq!(
            folder.run("check a").exits(0).stdout,
            "Kubernetes 1.30: 1 CRD accepted, 0 refused\n"
        );
        assert_eq!(folder.run("docs a").stdout, reference);
    }
}

#[test]
fn shows_a_finding_as_rustc_does() {
    let file = format!(
        "{NAMESPACE}---\n{}",
        LAMPS.replace("maximum: 100", "maximum: 100\n                maximum: 9")
    );
    let run = Folder::with(&[("a.yaml", &file)]).run("check --kubernetes v1.34.3 a.yaml").exits(1);
    let expected = "\
error[repeated-key]: the key `maximum` is repeated
  --> a.yaml:33:17
   |
33 |                 maximum: 9
   |                 ^^^^^^^
   |
   = help: remove one: kubectl would keep the last and silently drop the other

Kubernetes 1.34: 0 CRDs accepted, 1 refused, 1 other document skipped
";
    assert_eq!(run.stdout, expected);
}

#[test]
fn the_json_report_has_every_key() {
    let folder = Folder::with(&[("a.yaml", &LAMPS.replace("maximum", "maximun"))]);
    let mut report = folder.run("check --format json a.yaml").exits(1).json();
    let finding = &mut report["findings"][0];
    assert!(finding["message"].take().as_str().unwrap().contains("maximun"));
    assert!(finding["help"].take().as_str().unwrap().contains("maximum"));
    let expected = json!({
        "findings": [{
            "severity": "error", "code": "unknown-key", "message": null, "help": null,
            "file": "a.yaml", "line": 27, "column": 17, "source": null,
            "subject": "lamps.example.com", "version": "v1", "path": "spec.watts",
        }],
        "leftOut": [],
        "skipped": [],
        "summary": {"accepted": 0, "refused": 1, "skipped": 0, "errors": 1, "warnings": 0},
    });
    assert_eq!(report, expected);
}

#[test]
fn a_long_line_is_clipped_and_keeps_its_column() {
    let crd = LAMPS.replace("maximum", "maximun").replace("café", &"é".repeat(5000));
    let line = crd_schema::read_objects(crd).unwrap()[0].to_string();
    let column = line[..line.find("\"maximun").unwrap()].chars().count() + 1;
    let run = Folder::with(&[("a.json", &line)]).run("check a.json").exits(1);
    assert!(
        run.prints(&format!("--> a.json:1:{column}\n")).prints("\"maximun\":100").stdout.len()
            < 1000
    );
}

#[test]
fn names_the_cause_of_what_is_not_a_v1_manifest() {
    let folder = Folder::with(&[
        ("old.yaml", &LAMPS.replace("k8s.io/v1", "k8s.io/v1beta1")),
        (
            "template.yaml",
            &format!("# a chart\n{{{{- if .Values.crds }}}}\n{LAMPS}{{{{- end }}}}\n"),
        ),
    ]);
    folder.run("check old.yaml").exits(1).prints("old.yaml:1:1").prints("since 1.22");
    folder.run("check template.yaml").exits(1).prints("template.yaml:2:1").prints("helm template");
    folder.run("docs template.yaml").exits(2).complains("error[helm-template]");
}

#[test]
fn warnings_fail_only_on_request() {
    let folder = Folder::with(&[("all/lamps.yaml", LAMPS), ("all/copy.yaml", LAMPS)]);
    folder.run("check all").exits(0).prints("; 1 warning\n");
    folder.run("check --deny-warnings all").exits(1);
}

#[test]
fn crds_that_claim_one_name_do_not_install_together() {
    let folder = Folder::with(&[
        ("a.yaml", LAMPS),
        ("b.yaml", &LAMPS.replace("lamps", "lights")),
        ("c.yaml", LAMPS),
    ]);
    folder.run("check b.yaml").exits(0);
    let run = folder.run("check --format json a.yaml b.yaml c.yaml").exits(1);
    assert_eq!(run.findings(), ["name-taken b.yaml:8", "repeated-crd c.yaml:4"]);
}

#[test]
fn costs_are_shown_on_request() {
    let folder = Folder::with(&[("a.yaml", LAMPS)]);
    let report = folder.run("check --costs --format json a.yaml").exits(0).json();
    // Two variables, and a tenth of the 32 bytes that 8 characters may take, rounded up.
    let rule = json!({
        "path": "spec.socket", "expression": "self == oldSelf", "isMessageExpression": false,
        "cost": 6, "runs": 1, "total": 6, "budget": 10_000_000,
    });
    let version = json!({"crd": "lamps.example.com", "version": "v1", "total": 6, "budget": 100_000_000, "rules": [rule]});
    assert_eq!(report["costs"], json!([version]));
    folder.run("check --costs a.yaml").exits(0).prints("0.0%  spec.socket: self == oldSelf\n");
}
