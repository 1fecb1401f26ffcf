//! What authors are told. Whether a verdict is right is for the tests against a server.

use serde_json::{Value, json};

use crate::model::{Crd, Diagnostic, Release, Schema, Severity, Source};

fn schema(spec: &Value) -> Schema {
    let root = json!({ "type": "object", "properties": { "spec": spec } });
    let crd = json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": { "name": "cats.example.com" },
        "spec": {
            "group": "example.com",
            "names": { "kind": "Cat", "plural": "cats" },
            "scope": "Cluster",
            "versions": [
                { "name": "v1", "served": true, "storage": true, "schema": { "openAPIV3Schema": root } }
            ],
        },
    });
    Crd::from_json(&crd.to_string()).unwrap().versions.remove(0).schema
}

fn spec_with(rule: Value) -> Value {
    json!({
        "type": "object",
        "properties": {
            "minReplicas": { "type": "integer" },
            "ratio": { "type": "number" },
            "name": { "type": "string", "maxLength": 63 },
            "max-surge": { "x-kubernetes-int-or-string": true },
            "namespace": { "type": "string", "maxLength": 63 },
            "hosts": { "type": "array", "items": { "type": "string" } },
            "tags": { "type": "array", "maxItems": 9000, "items": { "type": "integer" } },
            "raw": { "x-kubernetes-preserve-unknown-fields": true },
        },
        "x-kubernetes-validations": [rule],
    })
}

fn findings(spec: &Value, source: Source) -> Vec<Diagnostic> {
    crate::cel::check(&schema(spec), Release::default(), source)
}

#[track_caller]
fn only(spec: &Value, source: Source) -> Diagnostic {
    let mut found = findings(spec, source);
    assert_eq!(found.len(), 1, "{found:#?}");
    found.remove(0)
}

#[test]
fn each_mistake_gets_one_error_with_its_way_out() {
    for (rule, code, words) in [
        ("self.min_replicas > 0", "rule-unknown-field", "did you mean `minReplicas`?"),
        ("self.namespace != ''", "rule-unknown-field", "is written `__namespace__`"),
        ("has(self.maxSurge)", "rule-unknown-field", "is written `max__dash__surge`"),
        ("has(self.raw)", "rule-unknown-field", "cannot see `raw`"),
        ("self.hosts.size > 0", "rule-unknown-field", "`self.hosts.size()`"),
        ("self.name.length > 0", "rule-unknown-field", "`self.name.size()`"),
        ("self.spec.ratio > 0", "rule-unknown-field", "leave out `.spec`"),
        ("'n' + self.minReplicas == ''", "rule-type", "format([value])"),
        ("timestamp(self.name) > '2030'", "rule-type", "`timestamp('2030-"),
        ("self.name in ('a', 'b')", "rule-syntax", "square brackets"),
        ("self.name == “a”", "rule-syntax", "straight quotes"),
        ("isCIDR(self.name)", "rule-needs-newer-release", "`--kubernetes 1.31`"),
        ("minReplicas > 0", "rule-unknown-name", "did you mean `self.minReplicas`?"),
        ("self.name == web", "rule-unknown-name", "`'web'`"),
        ("self.name.len() > 0", "rule-unknown-name", "`size()`"),
        ("self.name.starts_with('a')", "rule-unknown-name", "did you mean `startsWith`?"),
        ("math.abs(1) > 0", "rule-unknown-name", "no function `math.abs`"),
        ("self.ratio == 1", "rule-type", "`self.ratio == 1` applies `==` to double and int"),
        ("self.name != null", "rule-type", "`has(...)`"),
        ("self.hosts.contains('a')", "rule-type", "`item in collection`"),
        ("self.name.startsWith(1)", "rule-type", "`string.startsWith(string)`"),
        ("self.hosts.all(x, x)", "rule-type", "`x` has type string, where a bool is needed"),
        ("self.hosts.all(x)", "rule-type", "`list.all(x, condition)`"),
        ("self.?name == 'a'", "rule-type", "`orValue(...)`"),
        ("self.name", "rule-type", "the result has type string"),
        ("self.name in ['a', 1]", "rule-type", "mixes `'a'` (string) with `1` (int)"),
        ("isIP(self.name)", "rule-needs-newer-release", "`isIP` needs Kubernetes 1.31"),
        ("ip.isCanonical(self.name)", "rule-needs-newer-release", "needs Kubernetes 1.31"),
        ("self.tags.all(i, x, x > i)", "rule-needs-newer-release", "needs Kubernetes 1.33"),
        ("self.tags.transformMap(i, x, x) == {}", "rule-needs-newer-release", "1.33"),
        (
            "self.tags.sortBy(x, x) == []",
            "rule-needs-newer-release",
            "`sortBy` needs Kubernetes 1.35",
        ),
        ("has(self.hosts[0])", "rule-syntax", "at `self.hosts[0])`: this is not a field"),
        ("has(self.?name)", "rule-syntax", "`has` takes a field"),
        ("self.tags.all(x.y, true)", "rule-syntax", "must be a simple name"),
        ("self.tags.all(x, x, true)", "rule-syntax", "rename one of them"),
        ("self.tags.existsOne(x, true)", "rule-syntax", "written `exists_one`"),
        ("self.in == 1", "rule-syntax", "`self.__in__`"),
        ("self.`max-surge` == 1", "rule-unknown-field", "is written `max__dash__surge`"),
        ("self.`max+surge` == 1", "rule-syntax", "`__dash__`"),
        ("(self.`ratio`) > 1", "rule-needs-newer-release", "backticks needs Kubernetes 1.37"),
        ("has(self.`ratio`)", "rule-needs-newer-release", "backticks needs Kubernetes 1.37"),
        ("self.tags.includes(1)", "rule-needs-newer-release", "crd-schema knows is 1.37"),
        ("(self.ratio > 1", "rule-syntax", "at the end: expected `)`"),
        ("self.ratio != double('-NaN')", "rule-constant", "is not a valid double"),
        ("int(string(1e6)) > 0", "rule-constant", "`int(string(1e6))` is not a valid int"),
        ("self.name = 'a'", "rule-syntax", "compare with `==`"),
        (r"self.name.matches('\d')", "rule-syntax", "raw string"),
        ("self.name.matches('(?=a)')", "rule-constant", "the regex `(?=a)`"),
        ("duration('1d') != null", "rule-constant", "the longest unit is the hour"),
        (
            "self.tags.all(a, self.tags.exists_one(b, a == b))",
            "rule-cost",
            "`spec.tags` allows 9000",
        ),
        ("self.?name.orValue('').contains('a')", "rule-cost", "`has(self.x) && ...`"),
        (
            "string(self.minReplicas).contains('1')",
            "rule-cost",
            "no size for `string(self.minReplicas)`",
        ),
        (" ", "rule-blank", "blank"),
        ("true &&\ntrue", "rule-message", "add a `message`"),
    ] {
        let finding = only(&spec_with(json!({ "rule": rule })), Source::File);
        assert_eq!((finding.code(), finding.path().as_str()), (code, "spec"), "{finding}");
        assert!(finding.is_error() && finding.to_string().contains(words), "{finding}");
    }
}

#[test]
fn a_finding_points_at_its_key() {
    for (key, value, words) in [
        ("messageExpression", json!("'is ' + string(self.minReplicas)"), "format([value])"),
        ("fieldPath", json!(".min_replicas"), "did you mean `minReplicas`?"),
        ("message", json!("a\nb"), "line break"),
        ("optionalOldSelf", json!(false), "remove `optionalOldSelf`"),
    ] {
        let finding = only(&spec_with(json!({ "rule": "true", key: value })), Source::File);
        assert_eq!(finding.0.keyword.to_string(), format!("x-kubernetes-validations[0].{key}"));
        assert!(finding.to_string().contains(words), "{finding}");
    }
}

#[test]
fn the_limits_that_are_advised_fit() {
    let mut spec = spec_with(json!({ "rule": "self.hosts.all(x, x.matches('^[a-z]+$'))" }));
    assert_eq!(
        only(&spec, Source::Derived).help().unwrap(),
        "the list `spec.hosts` has no limit: give it `max_items = 1766` or less\n\
        the string `spec.hosts[*]` has no limit: give it `max_length = 7064` or less\n\
        these limits fit together; lowering one leaves room to raise another"
    );
    spec["properties"]["hosts"]["maxItems"] = json!(1766);
    spec["properties"]["hosts"]["items"]["maxLength"] = json!(7064);
    assert_eq!(findings(&spec, Source::Derived), []);

    let string = json!({ "type": "string", "maxLength": 63 });
    spec["properties"]["hosts"] = json!({ "type": "array", "items": string });
    assert_eq!(
        only(&spec, Source::File).help().unwrap(),
        "the list `spec.hosts` has no limit: give it `maxItems: 178571` or less"
    );
}

#[test]
fn the_schema_budget_names_the_list_and_the_most_expensive_rules() {
    let items = json!({ "type": "integer", "x-kubernetes-validations": vec![json!({ "rule": "self > 0" }); 40] });
    let spec = json!({ "type": "array", "items": items });
    let finding = only(&spec, Source::File);
    assert_eq!(finding.code(), "schema-cost");
    let help = finding.help().unwrap();
    assert!(help.contains("`maxItems: 1250000`"), "{help}");
    assert!(help.contains("3,145,728 for the rule `self > 0` on `spec[*]`"), "{help}");
    let costs = super::costs::costs(&schema(&spec), Release::default());
    assert_eq!(costs[0].total(), 3_145_728);
    assert_eq!((costs.len(), costs[0].cost, costs[0].cardinality), (40, 2, 1_572_864));
}

#[test]
fn what_only_a_newer_release_refuses_is_reported() {
    let spec = spec_with(json!({ "rule": "self.?name.optMap(x, x.contains('a')).orValue(true)" }));
    for (source, severity) in
        [(Source::File, Severity::Warning), (Source::Derived, Severity::Error)]
    {
        let finding = only(&spec, source);
        assert_eq!(finding.severity(), severity);
        assert!(finding.message().starts_with("on Kubernetes 1.33, "), "{finding}");
    }
}

#[test]
fn rules_at_and_past_the_limits_get_an_answer() {
    let codes = |rule: String| -> Vec<String> {
        let found = findings(&spec_with(json!({ "rule": rule })), Source::File);
        found.iter().map(|finding| finding.code().to_owned()).collect()
    };
    let around =
        |open: &str, inner: &str, close: &str, n| open.repeat(n) + inner + &close.repeat(n);
    for levels in [15, 31, 120] {
        assert_eq!(codes(around("[1].all(x, !(", "true", "))", levels)), [""; 0]);
        assert_eq!(codes(around("[", "self.tags", "]", levels) + " == 1"), ["rule-type"]);
        assert_eq!(
            codes(around("", "self.tags", ".map(x, [[x]])", levels) + " == 1"),
            ["rule-type"]
        );
    }
    assert_eq!(codes(around("[1].all(x, false || true && !", "true", ")", 249)), [""; 0]);
    assert_eq!(codes(around("", "self.?name", ".optMap(x, x)", 60)), ["rule-too-large"]);
    assert_eq!(codes(around("(", "true", ")", 40_000)), ["rule-too-large"]);
    assert_eq!(codes(around("", "[1]", ".map(x, {x: x})", 100) + " == []"), ["rule-too-large"]);
}
