//! What differs between releases of Kubernetes. The manifests are in `tests/releases`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crd_schema::{Bundle, Crd, CustomResourceSchema, Release, Validator, crd_for, read_objects};
use serde_json::{Value, json};

use crate::support::verdict;
use crate::table::crd_of;

/// All that are known, and some that are judged as the newest.
const MINORS: RangeInclusive<u16> = 30..=40;

fn manifests(file: &str) -> Vec<Value> {
    let path = format!("{}/tests/releases/{file}.yaml", env!("CARGO_MANIFEST_DIR"));
    read_objects(std::fs::read(path).unwrap()).unwrap()
}

fn crd_in(file: &str) -> Crd {
    Crd::from_json(&manifests(file)[0].to_string()).unwrap()
}

/// `check` finds one thing for each row, and nothing else. A row is the finding's severity, code
/// and path, and a part of its message or help.
#[track_caller]
fn assert_finds(crd: &Crd, minors: RangeInclusive<u16>, rows: &[(&str, &str)]) {
    for minor in minors {
        let found = crd.check(Release::v1(minor));
        assert_eq!(found.len(), rows.len(), "on 1.{minor}: {found:#?}");
        for (finding, (summary, words)) in found.iter().zip(rows) {
            let own = format!("{} {} {}", finding.severity(), finding.code(), finding.path());
            assert_eq!(own.trim(), *summary, "on 1.{minor}: {finding}");
            assert!(finding.to_string().contains(words), "on 1.{minor}: {finding}");
        }
    }
}

fn object_for(crd: &Crd, spec: &Value) -> Value {
    json!({"apiVersion": "example.com/v1", "kind": crd.kind(), "metadata": {"name": "a"}, "spec": spec})
}

/// The minor releases on which `accepts` holds.
fn accepted_on(crd: &Crd, accepts: impl Fn(&Validator) -> bool) -> Vec<u16> {
    MINORS.filter(|minor| accepts(&Validator::new(crd, Release::v1(*minor)).unwrap())).collect()
}

#[test]
fn a_bound_outside_its_format_is_reported_for_every_target() {
    let crd = crd_in("bounds-136");
    let rows = |[half, low, wide]: [&'static str; 3]| {
        [
            ("warning bound-outside-format half", half),
            ("warning bound-outside-format low", low),
            ("warning unsatisfiable price", "every whole number"),
            ("warning bound-outside-format wide", wide),
        ]
    };
    assert_finds(&crd, MINORS, &rows(["from Kubernetes 1.36"; 3]));
    assert_finds(&crd, MINORS, &rows(["set `minimum` to 1", "remove it", "format to `int64`"]));
}

#[test]
fn numbers_are_held_to_their_format_from_1_36() {
    let crd = crd_in("bounds-136");
    let accepted = manifests("bounds-136-objects").into_iter().map(|object| {
        let name = object["metadata"]["name"].as_str().unwrap().to_owned();
        (name, accepted_on(&crd, |validator| validator.create(&object).is_ok()))
    });
    let expected = [
        ("wide", 30..=35),
        ("half", 30..=35),
        ("low", 30..=35),
        ("count", 30..=35),
        ("ratio", MINORS),
        ("price", 37..=40),
    ];
    let expected = expected.map(|(name, minors)| (name.to_owned(), Vec::from_iter(minors)));
    assert_eq!(Vec::from_iter(accepted), expected);
}

#[test]
#[cfg_attr(not(feature = "cel"), ignore = "needs the feature `cel`")]
fn a_rule_that_1_37_refuses_is_reported_for_every_target() {
    let crd = crd_in("duration-int-137");
    assert_finds(&crd, 30..=36, &[("warning rule-type seconds", "on Kubernetes 1.37, ")]);
    assert_finds(&crd, 37..=40, &[("error rule-type seconds", "duration('%ds'.format([")]);

    let crd = crd_in("global-matches");
    assert_finds(&crd, 30..=36, &[("warning rule-cost hosts[*]", "on Kubernetes 1.37, ")]);
    assert_finds(&crd, 37..=40, &[("error rule-cost hosts[*]", "give it `maxLength: ")]);
}

#[test]
#[cfg_attr(not(feature = "cel"), ignore = "needs the feature `cel`")]
fn what_is_advised_for_a_duration_works_on_every_release() {
    let rules = json!([{"rule": "duration('%ds'.format([self])) < duration('1h')"}]);
    let crd = crd_of(&json!({"spec": {"type": "integer", "x-kubernetes-validations": rules}}));
    assert_finds(&crd, MINORS, &[]);
    let takes = |seconds: i64| {
        accepted_on(&crd, |validator| validator.create(&object_for(&crd, &json!(seconds))).is_ok())
    };
    assert_eq!([3599, 3600].map(takes), [Vec::from_iter(MINORS), vec![]]);
}

#[test]
#[cfg_attr(not(feature = "cel"), ignore = "needs the feature `cel`")]
fn only_1_37_knows_how_long_a_name_is() {
    let crd = crd_in("name-cost-137");
    let unguarded = ("warning rule-unguarded", "has(self.peers)");
    assert_finds(&crd, 30..=36, &[unguarded, ("error rule-cost", "`self.peers.all(")]);
    assert_finds(&crd, 37..=40, &[unguarded]);
}

#[test]
#[cfg_attr(not(feature = "cel"), ignore = "needs the feature `cel`")]
fn every_release_refuses_a_sign_before_nan() {
    let rows = [("error rule-constant spec", "is not a valid double")];
    assert_finds(&crd_in("signed-nan"), MINORS, &rows);
}

#[test]
#[cfg_attr(not(feature = "cel"), ignore = "needs the feature `cel`")]
fn an_object_with_a_null_equals_itself_from_1_34() {
    let (crd, note) = (crd_in("null-equal"), json!({"note": null}));
    for spec in [json!({"fixed": note}), json!({"parent": {"kid": note}})] {
        let pin = object_for(&crd, &spec);
        let accepted = accepted_on(&crd, |validator| validator.update(&pin, &pin).is_ok());
        assert_eq!(accepted, Vec::from_iter(34..=40), "{spec}");
    }
    let pin = object_for(&crd, &json!({"same": note}));
    let accepted = accepted_on(&crd, |validator| validator.create(&pin).is_ok());
    assert_eq!(accepted, Vec::from_iter(34..=40));
}

#[test]
#[cfg_attr(not(feature = "cel"), ignore = "needs the feature `cel`")]
fn sets_pair_their_items_by_value_from_1_37() {
    let text = |format: &str| json!({"type": "string", "format": format});
    let set_of = |items: Value| {
        let rules = json!([{"rule": "self == oldSelf"}]);
        crd_of(&json!({"spec": {
            "type": "array", "maxItems": 9, "x-kubernetes-list-type": "set", "items": items,
            "x-kubernetes-validations": rules,
        }}))
    };
    let updates = |crd: &Crd, old: &Value, new: &Value| {
        let [old, new] = [old, new].map(|spec| object_for(crd, spec));
        accepted_on(crd, |validator| validator.update(&old, &new).is_ok())
    };
    for (items, values) in [
        (text("date"), json!(["2030-01-31"])),
        (text("date-time"), json!(["2030-01-31T09:30:00Z"])),
        (text("duration"), json!(["1h", "2s"])),
        (json!({"type": "number"}), json!([1, 2.5])),
    ] {
        let crd = set_of(items);
        assert_eq!(updates(&crd, &values, &values), Vec::from_iter(37..=40), "{values}");
        assert_finds(
            &crd,
            30..=36,
            &[("warning inexact-immutable spec", "before Kubernetes 1.37")],
        );
        assert_finds(&crd, 37..=40, &[]);
    }
    let crd = set_of(json!({"type": "integer"}));
    assert_eq!(updates(&crd, &json!([1, 1]), &json!([1, 2])), Vec::from_iter(30..=36));

    let crd = set_of(json!({"type": "object", "x-kubernetes-map-type": "atomic"}));
    assert_eq!(updates(&crd, &json!([{}]), &json!([{}])), [0; 0]);
    let rows = [
        ("warning set-of-compounds spec", "1.37"),
        ("warning inexact-immutable spec", "never finds `self` equal"),
    ];
    assert_finds(&crd, MINORS, &rows);
}

#[test]
#[cfg_attr(not(feature = "cel"), ignore = "needs the feature `cel`")]
fn a_call_that_fails_from_1_37_is_reported() {
    for (rule, oldest, words) in [
        ("dyn(self).orValue(1) == 1", 30, "is not optional"),
        ("timestamp(self).getHours('+01:60') > 0", 30, "from 0 to 59"),
        ("lists.range(-1) == []", 35, "negative"),
    ] {
        let spec = json!({"type": "integer", "x-kubernetes-validations": [{"rule": rule}]});
        assert_finds(
            &crd_of(&json!({ "spec": spec })),
            oldest..=40,
            &[("warning rule-unreliable spec", words)],
        );
    }
}

#[test]
#[cfg_attr(not(feature = "cel"), ignore = "needs the feature `cel`")]
fn a_default_that_only_some_later_releases_refuse_is_reported() {
    let rules = json!([{"rule": "!isURL(self)"}]);
    let crd = crd_of(&json!({"spec": {
        "type": "string", "maxLength": 20, "default": "http://a[::1]/", "x-kubernetes-validations": rules,
    }}));
    assert_finds(&crd, 30..=33, &[("warning invalid-default spec", "on Kubernetes 1.34, ")]);
    assert_finds(&crd, 34..=35, &[("error invalid-default spec", "the default")]);
    assert_finds(&crd, 36..=40, &[]);
}

#[test]
#[cfg_attr(not(feature = "cel"), ignore = "needs the feature `cel`")]
fn a_newer_release_has_no_function_that_the_newest_lacks() {
    let rules = json!([{"rule": "self.includes(1)"}]);
    let spec =
        json!({"type": "array", "items": {"type": "integer"}, "x-kubernetes-validations": rules});
    let rows = [("error rule-needs-newer-release spec", "that crd-schema knows is 1.37")];
    assert_finds(&crd_of(&json!({ "spec": spec })), MINORS, &rows);
}

#[test]
#[cfg_attr(not(feature = "cel"), ignore = "needs the feature `cel`")]
fn a_derived_rule_that_a_later_release_refuses_is_an_error() {
    #[derive(CustomResourceSchema)]
    #[crd(group = "example.com", version = "v1")]
    #[expect(dead_code)]
    struct SiteSpec {
        #[crd(max_items = 16, items(rule(expr = "matches(self, '^[a-z]+$')")))]
        hosts: Vec<String>,
    }
    let error = crd_for::<SiteSpec>().unwrap_err();
    let [finding] = error.diagnostics() else { panic!("{error}") };
    assert!(finding.message().starts_with("on Kubernetes 1.37, "), "{finding}");
    assert!(finding.help().unwrap().contains("`max_length = "), "{finding}");
}

#[test]
fn derived_numbers_and_keys_mean_the_same_on_every_release() {
    #[derive(CustomResourceSchema)]
    #[crd(pattern = "^[a-z]+$")]
    #[expect(dead_code)]
    struct Key(String);

    #[derive(CustomResourceSchema)]
    #[crd(group = "example.com", version = "v1", allow_dangerous_types)]
    #[expect(dead_code)]
    struct EdgeSpec {
        signed: Option<i32>,
        unsigned: Option<u32>,
        long: Option<i64>,
        #[crd(minimum = -9223372036854775807)]
        nearly: Option<i64>,
        huge: Option<u64>,
        single: Option<f32>,
        double: Option<f64>,
        #[crd(multiple_of = 4294967296)]
        coarse: Option<i64>,
        #[crd(multiple_of = 0.01)]
        price: Option<f64>,
        keyed: Option<BTreeMap<Key, bool>>,
    }
    let shortest = |single: f32| single.to_string().parse::<f64>().unwrap();
    let rows = [
        ("signed", json!([i32::MIN, i32::MAX]), json!([1_i64 << 31, 1.5])),
        ("unsigned", json!([0, u32::MAX]), json!([-1, 1_i64 << 32])),
        ("long", json!([i64::MIN, i64::MAX]), json!([1e19])),
        ("nearly", json!([i64::MIN + 1, 1]), json!([])),
        ("huge", json!([0, i64::MAX]), json!([-1])),
        ("single", json!([shortest(f32::MIN), f32::MAX, shortest(f32::MAX), 1]), json!([1e39])),
        ("double", json!([f64::MIN, f64::MAX, 1]), json!(["1"])),
        ("coarse", json!([0, 1_i64 << 32]), json!([1])),
        ("price", json!([0.29, 1]), json!([])),
        ("keyed", json!([{"a": true}]), json!([])),
    ];
    for target in [30, 36, 37] {
        let bundle = || Bundle::new().kubernetes(Release::v1(target)).resource::<EdgeSpec>();
        assert_eq!(verdict(bundle()), [""; 0]);
        let crd = bundle().build().unwrap().remove(0);
        for (name, valid, invalid) in &rows {
            for (values, is_valid) in [(valid, true), (invalid, false)] {
                for value in values.as_array().unwrap() {
                    let object = object_for(&crd, &json!({ *name: value }));
                    for minor in target..=37 {
                        let found =
                            Validator::new(&crd, Release::v1(minor)).unwrap().create(&object);
                        assert_eq!(
                            found.is_ok(),
                            is_valid,
                            "{name}: {value} on 1.{minor}: {found:?}"
                        );
                    }
                }
            }
        }
    }
}
