//! What an old client's edit keeps of the fields that it cannot see.

use serde_json::json;

use super::{after_old_edit, relay, to};

#[test]
fn an_item_with_a_key_keeps_its_hidden_fields_through_edits_and_moves() {
    let backends =
        json!([{"name": "a", "port": 1, "weight": 5}, {"name": "b", "port": 2, "weight": 6}]);
    let edit = json!({"backends": [{"name": "c", "port": 1}, {"name": "b", "port": 9}]});
    assert_eq!(
        after_old_edit(json!({ "backends": backends }), edit)["backends"],
        json!([{"name": "c", "port": 1}, {"name": "b", "port": 9, "weight": 6}])
    );
}

#[test]
fn an_item_without_a_key_never_gets_anothers() {
    let route = |path, rewrite| json!({"path": path, "rewrite": rewrite});
    let routes = json!({"routes": [route("a", "1"), route("a", "2"), route("b", "3")]});
    for (edit, expected) in [
        (json!(["b", "a", "a"]), json!([route("b", "3"), route("a", "1"), route("a", "2")])),
        (json!(["a", "b"]), json!([{"path": "a"}, route("b", "3")])),
        (json!(["a", "a", "c"]), json!([route("a", "1"), route("a", "2"), {"path": "c"}])),
    ] {
        assert_eq!(after_old_edit(routes.clone(), json!({ "routes": edit }))["routes"], expected);
    }
}

#[test]
fn a_variant_gets_no_field_of_another() {
    let git = json!({"source": {"type": "Git", "url": "u", "branch": "b"}});
    let edited = |source| after_old_edit(git.clone(), json!({ "source": source }))["source"].take();
    assert_eq!(
        edited(json!({"git": {"url": "v"}})),
        json!({"type": "Git", "url": "v", "branch": "b"})
    );
    assert_eq!(edited(json!({"git": null, "image": "i"})), json!({"type": "Image", "name": "i"}));
}

#[test]
fn a_value_that_the_old_version_rounds_stays_until_it_is_edited() {
    let exact = json!({"load": 0.712345678901});
    assert_eq!(after_old_edit(exact.clone(), json!({"host": "b"}))["load"], exact["load"]);
    assert_eq!(after_old_edit(exact, json!({"ratio": 0.5}))["load"], 0.5);
}

#[test]
fn a_partial_object_gains_no_padding_and_comes_back_as_it_was() {
    for (spec, expected) in [
        (json!({}), json!({})),
        (json!({"replicas": 2, "banner": "b"}), json!({"size": 2})),
        (json!({"backends": [{"name": "a", "weight": 1}]}), json!({"backends": [{"name": "a"}]})),
        (json!({"limits": {"a": {"value": 1}}}), json!({"limits": {"a": 1}})),
    ] {
        let partial = relay("v1", spec);
        let old = to("v1alpha1", &partial);
        assert_eq!(old["spec"], expected);
        assert_eq!(to("v1", &old)["spec"], partial["spec"]);
    }
}

#[test]
fn a_guess_does_not_go_to_etcd() {
    let mut half = super::stored(json!({"bind": {"ip": "a"}}));
    assert!(to("v1alpha1", &half)["spec"]["bind"].as_str().unwrap().starts_with("a:"));
    half["metadata"]["managedFields"] = json!([{}]);
    let error = super::RELAYS.convert(&half, "v1alpha1").unwrap_err().to_string();
    assert!(error.contains("cannot read `bind`: missing field `port`"), "{error}");
}
