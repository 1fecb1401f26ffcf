//! Real Helm, with a derived `values.schema.json`.

use std::collections::BTreeMap;

use crd_schema::{CustomResourceSchema, helm_schema_for};
use serde::{Deserialize, Serialize};

use super::Chart;

/// The YAML block of the manual that opens with this comment.
fn documented(name: &str) -> &'static str {
    let manual = include_str!("../../../../../docs/guides/other-outputs.md");
    let (_, rest) = manual.split_once(&format!("```yaml\n# {name}\n")).expect(name);
    rest.split_once("```").unwrap().0
}

#[track_caller]
fn assert_refused(chart: &Chart, values: &str, cause: &str) {
    let run = chart.render(values);
    assert!(!run.success && run.stderr.contains(cause), "{values}: {run:#?}");
}

#[test]
fn tags_stay_text_and_integers_stay_whole() {
    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    struct Values {
        tag: String,
        build: u32,
        #[crd(minimum = 1)]
        workers: u8,
    }
    let chart = Chart::new(&[
        ("values.schema.json", &helm_schema_for::<Values>().unwrap().to_string()),
        ("values.yaml", documented("values.yaml")),
        ("templates/settings.yaml", documented("templates/settings.yaml")),
    ]);
    let rendered = chart.render("").clean();
    assert!(rendered.contains(documented("rendered")), "{rendered}");
    assert!(rendered.contains("\"20161216\"") && rendered.contains(r"workers = 9\n"));
    for tag in ["11724e28", "87940363"] {
        assert_refused(&chart, &format!("tag: {tag}"), "at '/tag': got number, want string");
        let quoted = format!("tag: \"{tag}\"");
        assert!(chart.render(&quoted).clean().contains(&quoted));
    }
    assert_refused(&chart, "tag: null", "missing property 'tag'");
    assert_refused(&chart, "tga: x", "'tga' not allowed");
}

#[test]
fn a_subchart_takes_globals_and_nulls() {
    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    struct Plain {
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<String>,
        #[serde(default)]
        labels: BTreeMap<String, String>,
    }
    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    struct Sharing {
        global: Global,
    }
    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    struct Global {
        region: String,
    }
    let chart = Chart::new(&[
        ("values.yaml", "global: {region: north, other: 1}"),
        ("charts/plain/values.yaml", "name:\nlabels: {a: b, c: null}"),
        ("charts/plain/values.schema.json", &helm_schema_for::<Plain>().unwrap().to_string()),
        ("charts/sharing/values.yaml", ""),
        ("charts/sharing/values.schema.json", &helm_schema_for::<Sharing>().unwrap().to_string()),
    ]);
    for values in ["", "plain: {name: null, labels: {a: null, b: null}}", "plain: {labels: null}"] {
        chart.render(values).clean();
    }
    assert_refused(&chart, "global: {region: 1}", "at '/global/region'");
    assert_refused(&chart, "plain: {labels: {a: 1}}", "at '/labels/a'");
}

#[test]
fn what_a_marker_says_is_checked_or_warned_of() {
    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    #[crd(exactly_one_of(host, socket), rule(expr = "self.load != 0.75", message = "unlucky"))]
    struct Values {
        host: Option<String>,
        socket: Option<String>,
        #[crd(allow_dangerous_types, exclusive_minimum = 0.5)]
        load: f64,
    }
    let schema = helm_schema_for::<Values>().unwrap();
    let warnings: Vec<_> =
        schema.warnings().iter().map(|warning| (warning.code(), warning.message())).collect();
    assert_eq!(warnings, [("unchecked-by-helm", "Helm cannot check the rule `self.load != 0.75`")]);
    assert!(schema.to_string().contains("unlucky"));

    let chart = Chart::new(&[
        ("values.yaml", "{host: a, load: 1}"),
        ("values.schema.json", &schema.to_string()),
    ]);
    chart.render("{host: null, socket: b}").clean();
    assert_refused(&chart, "socket: b", "oneOf");
    assert_refused(&chart, "host: null", "oneOf");
    assert_refused(&chart, "load: 0.5", "at '/load'");
}

#[test]
fn a_type_that_helm_could_not_use_is_an_error() {
    #[derive(CustomResourceSchema)]
    #[allow(dead_code)]
    struct LooksAhead {
        #[crd(pattern = concat!("(?", "=a)"))]
        name: String,
    }
    let code = |error: crd_schema::Error| error.diagnostics()[0].code().to_owned();
    assert_eq!(code(helm_schema_for::<Vec<String>>().unwrap_err()), "values-not-an-object");
    assert_eq!(code(helm_schema_for::<LooksAhead>().unwrap_err()), "invalid-pattern");
}
