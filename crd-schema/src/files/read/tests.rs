use serde_json::json;

use super::outline::Outline;
use super::token::{MAX_NESTING, Tokens};
use super::tree::Builder;
use super::*;
use crate::model::{Json, Path};

fn documents(content: impl AsRef<[u8]>) -> Result<Vec<Json>, (String, usize)> {
    let text = Text::decode(content.as_ref());
    let parse =
        |raw: &RawDocument| Builder::new(Tokens::new(text.as_str(), raw)?, raw.size()).document();
    let parsed = text.documents().and_then(|all| all.iter().map(parse).collect());
    parsed.map_err(|error| (error.code().to_owned(), text.excerpt(error.bytes()).location.line()))
}

#[track_caller]
fn assert_reads(content: impl AsRef<[u8]>, expected: serde_json::Value) {
    assert_eq!(documents(content).map(Json::Array), Ok(expected.into()));
}

#[track_caller]
fn assert_refused(content: impl AsRef<[u8]>, code: &str, line: usize) {
    assert_eq!(documents(content), Err((code.to_owned(), line)));
}

#[test]
fn resolves_scalars_as_yaml_1_1() {
    assert_reads("[on, N, yEs, ~, 'on', !!str 1]", json!([[true, false, "yEs", null, "on", "1"]]));
    assert_reads("[017, 08, 0x1F, 1_000, 1.0, 1e3, -0.0]", json!([[15, 8, 31, 1000, 1, 1000, 0]]));
    assert_reads("[11724e28, 1e999, 1:30, -inf]", json!([[1.1724e32, "1e999", "1:30", "-inf"]]));
    assert_reads("{y: a, 0x10: b, 1e6: c}", json!([{"true": "a", "16": "b", "1e+06": "c"}]));
}

#[test]
fn merges_in_the_order_that_kubectl_does() {
    let text = "- &a {p: 1, q: 1}\n- &b {q: 2, r: 2}\n- {p: 0, <<: [*a, *b], r: 3}";
    assert_reads(text, json!([[{"p": 1, "q": 1}, {"q": 2, "r": 2}, {"p": 1, "q": 1, "r": 3}]]));
}

#[test]
fn reads_each_encoding_and_line_ending() {
    let text = "\u{feff}--- # first\r\na: |\r\n  é\r\n---\r\n---\r\nb: 1";
    let expected = json!([{"a": "é\n"}, {"b": 1}]);
    assert_reads(text, expected.clone());
    assert_reads(Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)), expected.clone());
    assert_reads(Vec::from_iter(text.encode_utf16().flat_map(u16::to_be_bytes)), expected);
}

#[test]
fn reads_json_that_is_not_plain_yaml() {
    let long = "k".repeat(2000);
    let text = format!("{{\n\t\"a\":\"\\ud83d\\ude00\\/\u{7f}\u{85}\"}}{{\"{long}\":1.0}}");
    assert_reads(text, json!([{"a": "😀/\u{7f}\u{85}"}, {long: 1}]));
}

#[test]
fn names_the_cause_and_the_line() {
    assert_refused("a: 1\n---\nb: 1\nb: 2", "repeated-key", 4);
    assert_refused("{\"b\": 1,\n\"b\": 2}", "repeated-key", 2);
    assert_refused("a:\n\tb: 1", "yaml-syntax", 2);
    assert_refused("a: 1\n--- b: 1", "yaml-syntax", 2);
    assert_refused("a: 1\n...\nb: 1", "yaml-syntax", 3);
    assert_refused("a: 1\nb: .inf", "yaml-not-json", 2);
    assert_refused("a: &a\n  b: *a", "yaml-not-json", 2);
    assert_refused(b"a: 1\nb: caf\xe9\n", "file-encoding", 2);
    assert_refused("a\0:\0", "file-encoding", 1);
}

#[test]
fn tells_a_helm_template_from_text_that_mentions_one() {
    assert_refused("{{- if .Values.crds }}\na: 1\n{{- end }}", "helm-template", 1);
    assert_refused("a: 1\nb: {{ .Values.b }}", "helm-template", 2);
    assert_refused("a:\n  b: 1\n  {{- include \"x\" . | nindent 2 }}\nc: 1", "helm-template", 3);
    assert_refused("a: |\n  {{ x }}\nb: [", "yaml-syntax", 3);
}

#[test]
fn names_what_came_along_with_pasted_text() {
    for (file, cause) in [
        ("```yaml\na: 1\n```", "line 1: this is not valid YAML: it has a Markdown code fence"),
        ("a:\u{a0}1\nb: 1", "line 1: this is not valid YAML: it has a no-break space (U+00A0)"),
        (
            "a: 1\nb:\u{a0}1\nc: 1",
            "line 2: this is not valid YAML: it has a no-break space (U+00A0)",
        ),
        ("a: 1\n<<<<<<< HEAD\nb: 1", "line 2: this is not valid YAML: it has a merge conflict"),
        ("a: 1\rb: 1\rb: 2", "line 3: the key `b` is repeated"),
    ] {
        assert_eq!(read_objects(file).unwrap_err().diagnostics()[0].message(), cause);
    }
}

#[test]
fn says_that_json_has_no_comments() {
    for (file, line) in [
        ("{\n\"a\": 1, /* why */ \"b\": 2}", 2),
        ("{\"é\": 1 // why\n}", 1),
        ("{\"a\": [\n\n// why\n1]}", 3),
        ("// why\n{\"a\": 1}", 1),
        ("{\"a\": 1}\n// why", 2),
        ("{\"a\": [1,],\n\"b\": true// why\n}", 2),
        ("# what\n{\"a\": {\"b\": 1,},\n// why\n\"c\": 1}", 3),
        ("// what\n{\"a\": 1}\n// why\n", 1),
    ] {
        let expected = format!("line {line}: this is a comment, which JSON cannot have");
        assert_eq!(read_objects(file).unwrap_err().diagnostics()[0].message(), expected);
    }
    assert_reads("{b: //c, \"a\": \"//\"}", json!([{"a": "//", "b": "//c"}]));
    assert_reads("{\"a\": file:///b, \"c\": text/*}", json!([{"a": "file:///b", "c": "text/*"}]));
}

#[test]
fn says_that_a_negation_needs_quotes() {
    for rule in ["!has(self.a) || self.b", "!self.a && self.b"] {
        let error = read_objects(format!("rules:\n- rule: {rule}\n")).unwrap_err();
        assert_eq!(error.diagnostics()[0].help(), Some("put the whole value in quotes"));
    }
}

#[test]
fn says_what_to_write_where_the_syntax_fails() {
    for (file, line, help) in [
        ("a:\n    b: 1\n  c: 2", 3, "indent the keys of a map alike"),
        ("a: 1\nb:2\nc: 3", 2, "write `key: value`"),
        ("a: \"b\" c", 1, "quote the whole value"),
        ("a: 1\nb: 'c\nd: 2", 2, "close it"),
        ("a: [b,\n", 1, "close it with `]`"),
        ("a: *.example.com", 1, "quote a value that starts with `*`"),
        ("a: \"C:\\dir\"", 1, "single quotes"),
        ("a: >=1.2", 1, "quote a value that starts with `|` or `>`"),
        ("a: - b", 1, "start it on the next line"),
        ("-\ta", 1, "write a space"),
        ("%YAML 1.1\n---\na: 1", 1, "remove the line"),
        ("  a: 1\nb: 2", 2, "indent it as the document's first line"),
    ] {
        let error = read_objects(file).unwrap_err();
        let found = &error.diagnostics()[0];
        assert_eq!(found.location().unwrap().line(), line, "{found}");
        assert!(found.help().unwrap().contains(help), "{found}");
    }
}

#[test]
fn a_crd_with_a_misspelt_kind_is_not_passed_over() {
    let error = read_crds("{apiVersion: apiextensions.k8s.io/v1, kind: CRD}").unwrap_err();
    assert_eq!(error.diagnostics()[0].code(), "not-a-crd");
}

#[test]
fn keeps_to_its_limits() {
    let nested = |depth| format!("{}{}", "[".repeat(depth), "]".repeat(depth));
    assert!(documents(nested(MAX_NESTING)).is_ok());
    assert_refused(nested(MAX_NESTING + 1), "document-too-deep", 1);
    assert_refused("- ".repeat(100_000), "document-too-deep", 1);
    let half = nested(MAX_NESTING / 2);
    let through_alias = format!("- &a {half}\n- {}", half.replace("[]", "[*a]"));
    assert_refused(through_alias, "document-too-deep", 2);

    let doubling: String = (1..60).map(|n| format!(", &a{n} [*a{0}, *a{0}]", n - 1)).collect();
    assert_refused(format!("[&a0 x{doubling}]"), "alias-expansion", 1);
    assert_refused(vec![b' '; MAX_FILE_BYTES + 1], "file-too-large", 1);
}

#[test]
fn finds_where_a_path_is_written() {
    let text = Text::decode("---\nbase: &b\n  é: 1\non:\n- k: v\n  <<: *b\n- 7\n".as_bytes());
    let outline = Outline::of(Tokens::new(text.as_str(), &text.documents().unwrap()[0]).unwrap());
    let written = |path| &text.as_str()[outline.find(&Path::default(), &path)];
    assert_eq!(written(Path::default()), "base");
    assert_eq!(written(Path::of_keys("true.absent")), "on");
    assert_eq!(written(Path::of_keys("true").index(0)), "k");
    assert_eq!(written(Path::of_keys("true").index(0).key("é")), "é: 1");
    assert_eq!(written(Path::of_keys("true").index(1)), "7");
}

#[test]
fn counts_columns_in_characters_on_a_long_line() {
    let text = Text::decode(format!("é\r\n{}x", "é".repeat(10_000)).as_bytes());
    let end = text.as_str().trim_end().len();
    let location = text.excerpt(end - 1..end).location;
    assert_eq!((location.line(), location.column()), (2, Some(10_001)));
}

#[test]
fn gives_the_items_of_a_list() {
    let text = "{apiVersion: a/v1, kind: LampList, items: [{watts: 5}]}\n---\n# none\n";
    let lamp = json!({"apiVersion": "a/v1", "kind": "Lamp", "watts": 5});
    assert_eq!(read_objects(text).unwrap(), [lamp]);

    let error = read_objects("apiVersion: v1\nkind: List\nitems:\n- kind: Lamp").unwrap_err();
    assert_eq!(
        error.diagnostics()[0].message(),
        "line 4: this is not a Kubernetes object: it has no `apiVersion`"
    );
}

const LAMPS: &str = "apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: lamps.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Lamp, plural: lamps}
  versions:
  - {name: v1alpha1, served: false, storage: false, schema: {openAPIV3Schema: {type: object}}}
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object}
";

#[test]
fn a_crd_names_its_versions_in_the_order_of_its_manifest() {
    let crd = read_crds(LAMPS).unwrap().remove(0);
    assert_eq!((crd.group(), crd.kind()), ("example.com", "Lamp"));
    assert_eq!(Vec::from_iter(crd.versions()), ["v1alpha1", "v1"]);
}

#[test]
fn a_finding_about_a_crd_has_its_subject_version_and_location() {
    let error = read_crds(LAMPS.replace("{type: object}\n", "{typo: object}\n")).unwrap_err();
    let found = &error.diagnostics()[0];
    assert_eq!((found.subject(), found.version()), (Some("lamps.example.com"), Some("v1")));
    let location = found.location().unwrap();
    assert_eq!((location.file(), location.line(), location.column()), (None, 14, Some(25)));
}
