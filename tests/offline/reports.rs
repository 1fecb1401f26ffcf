//! What the diff and the reference make of derived types.

#![allow(dead_code)]

use crd_schema::{Crd, CustomResourceSchema, Diff, Impact, api_reference, crd_for};
use serde::{Deserialize, Serialize};

/// A CRD whose spec has one field, `it`, of the type `It` that the items declare.
macro_rules! crd {
    ($($item:item)*) => {{
        $(#[derive(CustomResourceSchema, Serialize, Deserialize)] $item)*
        #[derive(CustomResourceSchema, Serialize, Deserialize)]
        #[crd(group = "example.com", version = "v1")]
        struct LampSpec { it: It }
        [crd_for::<LampSpec>().unwrap()]
    }};
}

#[track_caller]
fn assert_changes(old: &[Crd], new: &[Crd], expected: &[&str]) {
    let diff = Diff::between(old, new);
    let changes = diff
        .changes()
        .iter()
        .map(|change| format!("{} {}: {}", change.impact(), change.path(), change.message()));
    assert_eq!(changes.collect::<Vec<_>>(), expected);
}

#[test]
fn a_new_variant_of_a_tagged_enum_breaks_nobody() {
    let old = crd! { #[serde(tag = "type")] enum It { A { a: bool }, B { a: bool, b: bool } } };
    let new = crd! { #[serde(tag = "type")] enum It { A { a: bool }, B { a: bool, b: bool }, C { a: bool, b: bool, c: bool } } };
    assert_changes(
        &old,
        &new,
        &[
            "review spec.it.type: may now be `C`",
            "safe spec.it.c: new optional field (boolean)",
            "safe spec.it.b: the description changed",
        ],
    );
    let without_a =
        crd! { #[serde(tag = "type")] enum It { A { a: bool }, B { a: bool, b: bool }, C } };
    assert_changes(
        &old,
        &without_a,
        &[
            "review spec.it.a: is no longer required",
            "review spec.it.type: may now be `C`",
            "safe spec.it.a: the description changed",
        ],
    );
}

#[test]
fn limits_that_move_into_the_variants_break_nobody() {
    let old = crd! { #[serde(tag = "type", content = "value")] enum It { A(u8), B(u8) } };
    let wider = crd! { #[serde(tag = "type", content = "value")] enum It { A(u8), B(u8), C(u16) } };
    let mixed =
        crd! { #[serde(tag = "type", content = "value")] enum It { A(u8), B(u8), C(bool) } };
    for new in [wider, mixed] {
        let diff = Diff::between(&old, &new);
        assert!(!diff.is_breaking(), "{diff}");
        assert!(Diff::between(&new, &old).is_breaking());
    }
}

#[test]
fn a_field_that_moves_to_another_variant_breaks_both() {
    let old = crd! { #[serde(tag = "type")] enum It { A { a: bool }, B {} } };
    let new = crd! { #[serde(tag = "type")] enum It { A {}, B { a: bool } } };
    assert_changes(
        &old,
        &new,
        &[
            "breaking spec.it.a: where `type` is `B`: is now required",
            "breaking spec.it.a: may no longer be set where `type` is `A`",
            "review spec.it.a: where `type` is `A`: is no longer required",
            "safe spec.it.a: the description changed",
            "safe spec.it.a: may now be set where `type` is `B`",
        ],
    );
}

#[test]
fn variants_of_several_types_are_compared_in_a_list_too() {
    let old = crd! { struct It(Vec<Mode>); enum Mode { Off, Low, Level(u8) } };
    let new = crd! { struct It(Vec<Mode>); enum Mode { Off, High, Level(u8), Named(String) } };
    let diff = Diff::between(&old, &new);
    let breaking = diff.changes().iter().filter(|change| change.impact() == Impact::Breaking);
    let breaking: Vec<_> =
        breaking.map(|change| format!("{}: {}", change.path(), change.message())).collect();
    assert_eq!(breaking, ["spec.it[*]: may no longer be `Low`"], "{diff}");
}

#[test]
fn a_one_of_group_may_gain_a_new_field() {
    let old = crd! { #[crd(exactly_one_of(a, b))] struct It { a: Option<bool>, b: Option<bool> } };
    let new = crd! { #[crd(exactly_one_of(a, b, c))] struct It { a: Option<bool>, c: Option<bool>, b: Option<bool> } };
    assert!(!Diff::between(&old, &new).is_breaking());
    let known = crd! { #[crd(exactly_one_of(a, b))] struct It { a: Option<bool>, b: Option<bool>, c: Option<bool> } };
    assert!(Diff::between(&known, &new).is_breaking());
}

#[test]
fn a_bound_with_a_fraction_is_a_bound() {
    let old = crd! { struct It(#[crd(allow_dangerous_types, minimum = 0.2)] f32); };
    let new = crd! { struct It(#[crd(allow_dangerous_types, minimum = 0.1)] f32); };
    assert_changes(&old, &new, &["safe spec.it: the minimum went from 0.2 to 0.1"]);
}

#[test]
#[cfg_attr(not(feature = "cel"), ignore = "the edits break a rule")]
fn the_checks_of_both_sides_are_compared() {
    let old = crd! { #[crd(max_items = 10, rule = "self.all(a, self.exists_one(b, a == b))")] struct It(Vec<bool>); };
    let edited = |from, to| crd_schema::read_crds(old[0].to_yaml().replace(from, to)).unwrap();
    let codes = |new: &[Crd]| {
        let diff = Diff::between(&old, new);
        diff.changes()
            .iter()
            .map(|change| change.code().to_owned())
            .collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(codes(&edited("maxItems: 10", "maxItems: 20")), ["loosened".into()].into());
    assert!(codes(&edited("maxItems: 10", "maxItems: 100000")).contains("not-installable"));
    assert!(codes(&edited("self.all(a,", "self.all(i, a,")).contains("needs-newer-kubernetes"));
}

#[test]
fn the_reference_has_rust_names_and_hides_the_encodings() {
    let page = api_reference(&crd! {
        struct It {
            #[crd(immutable)]
            main: Source,
            spare: Option<Source>,
            modes: Vec<Mode>,
            size: Size,
            colour: Option<Colour>,
            #[crd(allow_dangerous_types, exclusive_minimum = 0.5)]
            load: f32,
            many: Many,
        }
        #[serde(tag = "type")]
        enum Source { Git { url: String, depth: Option<u8> }, Local { path: String }, Empty }
        enum Mode { Off, Low, Level(u8), Named(String) }
        #[serde(untagged)]
        enum Size { Count(u8), Text(Colour) }
        enum Colour { Red, Green, Blue }
        #[serde(untagged)]
        enum Many { One(String), Several(Vec<String>) }
    });
    let headings: Vec<_> = page.lines().filter_map(|line| line.strip_prefix("### ")).collect();
    assert_eq!(headings, ["LampSpec", "It", "Source", "Mode"]);
    for part in [
        "| string (Colour) or null | <ul><li>One of `Red`, `Green` or `Blue`</li></ul> |",
        "| [Source](#source) | <ul><li>Replaced as a whole by server-side apply</li><li>Rule: main is immutable</li>",
        "| `spare` | [Source](#source) or null | <ul><li>Replaced as a whole by server-side apply</li></ul> |",
        "| string or list of strings (Many) |  |",
        "| list of (strings or [Mode](#mode)) |  |",
        "<li>More than 0.5 and",
        "<li>As a string, it is one of `Red`, `Green` or `Blue`</li>",
        "- Where `type` is `Git`: `url` is set\n",
        "- `depth` and `url` may be set only where `type` is `Git`\n",
        "- As an object, it has at most 1 key; exactly one of `Level` and `Named` is set\n",
    ] {
        assert!(page.contains(part), "{part}\n{page}");
    }
}

#[test]
fn a_schema_of_helm_values_warns_of_an_alias_where_it_is_written() {
    let line = line!() + 4;
    #[derive(CustomResourceSchema, Deserialize)]
    struct Values {
        #[serde(alias = "version")]
        tag: String,
    }

    let schema = crd_schema::helm_schema_for::<Values>().unwrap();
    let [warning] = schema.warnings() else { panic!("{:?}", schema.warnings()) };
    assert_eq!((warning.code(), &*warning.path()), ("alias-is-pruned", "tag"));
    assert!(warning.message().contains("Helm refuses it"), "{warning}");
    let location = warning.location().unwrap();
    assert_eq!((location.file(), location.line()), (Some(file!()), line as usize));
    assert_eq!(location.column(), None);
}

#[test]
fn the_exact_rule_of_an_immutable_field_breaks_nobody() {
    let plain = crd! { struct It { #[crd(immutable)] disk: Disk } struct Disk { size: u8 } };
    let exact = crd! { struct It { #[crd(immutable)] disk: Disk } struct Disk { size: u8, class: Option<u8> } };
    let deeper = crd! {
        struct It { #[crd(immutable)] disk: Disk }
        struct Disk {
            size: u8,
            class: Option<u8>,
            zone: Option<u8>,
            #[crd(max_items = 3)] parts: Option<Vec<Option<Part>>>,
            #[crd(max_items = 3)] set: Option<std::collections::BTreeSet<Part>>,
            #[crd(max_properties = 3)] named: Option<std::collections::BTreeMap<String, Part>>,
        }
        #[derive(PartialEq, Eq, PartialOrd, Ord)]
        struct Part { note: Option<u8> }
    };
    for (old, new) in [(&plain, &exact), (&exact, &deeper), (&plain, &deeper)] {
        let diff = Diff::between(old, new);
        assert!(!diff.is_breaking(), "{diff}");
    }
}

#[test]
fn an_unchanged_set_may_come_in_another_order() {
    macro_rules! frozen_by {
        ($rule:literal) => {
            crd! { struct It {
                #[crd(max_items = 3, rule(expr = $rule, message = "frozen"))]
                ports: std::collections::BTreeSet<u8>,
            } }
        };
    }
    let plain = frozen_by!("self == oldSelf");
    let as_sets = frozen_by!("sets.equivalent(self.map(a, a + 1), oldSelf.map(a, a + 1))");
    assert!(!Diff::between(&plain, &as_sets).is_breaking());
    let in_order = frozen_by!("self.map(a, a + 1) == oldSelf.map(a, a + 1)");
    assert!(Diff::between(&plain, &in_order).is_breaking());
}
