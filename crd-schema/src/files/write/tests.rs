use serde_json::json;

use super::scalar::{float, key, text};
use super::{escaped_for_helm, to_yaml};
use crate::model::{Document, Json};

fn yaml(value: serde_json::Value) -> String {
    to_yaml(&Document::from(&Json::from(value)))
}

/// As keys and as values.
#[track_caller]
fn assert_quoted<'a>(texts: impl IntoIterator<Item = &'a str>) {
    for each in texts {
        assert_eq!([key(each), text(each)], [format!("\"{each}\""), format!("\"{each}\"")]);
    }
}

#[test]
fn quotes_what_a_reader_would_take_for_another_type() {
    assert_quoted(" ~ nULL True y On OFF inf -.Inf NaN << =".split(' '));
    assert_quoted("7 -7 017 1. .5 1.2.3 11724e28 1e999 1E-3 1_000 _1 1e_3".split(' '));
    assert_quoted("0x1F -0o17 0B1 0b-1 0x_ 1:30 -1_0:59:7 0:30.5".split(' '));
    assert_quoted(["2001-12-14", "2001-1-4t1:2:3,5Z", "2001-13-41 21:59:43.10 -5"]);
}

#[test]
fn quotes_what_a_reader_would_take_for_syntax() {
    assert_quoted([" a", "a ", "a: b", "a:", "a #b", "- a", "?", "? a", "---", "... a"]);
    assert_quoted("!a #a %a &a 'a *a ,a :a >a @a [a ]a `a {a |a }a".split(' '));
    assert_eq!([".", "#", "-"].map(text), ["'.'", "'#'", "'-'"]);
}

#[test]
fn leaves_other_text_bare() {
    for each in "v1 yess 100m 1e 0x 0b2 1-2 2001-12 -a ?a ---a a#b a\"b a\\b é .spec.a".split(' ')
    {
        assert_eq!([key(each), text(each)], [each, each]);
    }
}

#[test]
fn quotes_more_punctuation_in_a_key() {
    for each in ["a:b", "0:30", "1:60", "a, b", "a[0]", "a{b}"] {
        assert_eq!([key(each), text(each)], [format!("\"{each}\""), each.to_owned()]);
    }
}

#[test]
fn escapes_what_cannot_be_seen() {
    assert_eq!(text("\"\\\0\x07\x08\t\n\x0b\x0c\r\x1b"), r#""\"\\\0\a\b\t\n\v\f\r\e""#);
    assert_eq!(text("\x01\x7f\u{85}\u{9f}"), r#""\x01\x7F\N\x9F""#);
    assert_eq!(text("\u{2028}\u{2029}\u{feff}\u{ffff}"), r#""\L\P\uFEFF\uFFFF""#);
    assert_eq!(text("a\u{a0}"), "\"a\u{a0}\"");
}

#[test]
fn writes_floats_as_yaml_1_1_wants_them() {
    assert_eq!([0.5, 4e-6, -1.5e-7, 1e21].map(float), ["0.5", "4.0e-6", "-1.5e-7", "1.0e+21"]);
    assert_eq!([f64::INFINITY, f64::NEG_INFINITY, f64::NAN].map(float), [".inf", "-.inf", ".nan"]);
}

#[test]
fn writes_paragraphs_as_a_block_unless_a_tool_could_change_their_space() {
    assert_eq!(yaml(json!({"a\nb": "a\n\n b"})), "---\n\"a\\nb\": |-\n  a\n\n   b\n");
    for untidy in ["a\n", "\na", " a\nb", "a \nb", "a\n\tb", "a\r\nb"] {
        assert_eq!(yaml(json!([untidy])), format!("---\n- {untidy:?}\n"));
    }
}

#[test]
fn lays_out_lists_and_maps() {
    let value = json!({"a": [1, [true, null], {"b": ["c\nd"], "e": {"f": []}}, {}], "g": {}});
    let expected = "---
a:
- 1
- - true
  - null
- b:
  - |-
    c
    d
  e:
    f: []
- {}
g: {}
";
    assert_eq!(yaml(value), expected);
}

#[test]
fn marks_a_key_that_is_too_long_to_be_recognised() {
    let (longest, longer) = ("é".repeat(1024), "é".repeat(1025));
    assert_eq!(yaml(json!({&longest: 1})), format!("---\n{longest}: 1\n"));
    assert_eq!(yaml(json!([{&longer: 1}])), format!("---\n- ? {longer}\n  : 1\n"));
}

#[test]
fn hides_template_syntax_from_helm() {
    assert_eq!(escaped_for_helm("{{ x }} <no value>"), r#"{{ "{{" }} x }} <no <no value>value>"#);
}
