use fastrand::Rng;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{KEPT_OF_V1, RELAYS, relay, stored, to};

/// Pairs of a stored object and what it stands for, as the first release wrote them. Never change
/// the file: every later release must read it.
const FORMAT_1: &str = include_str!("../../conversion/format-1.json");

#[test]
fn objects_of_the_first_format_are_read_whole() {
    let pairs: Vec<[Value; 2]> = serde_json::from_str(FORMAT_1).unwrap();
    assert_eq!(pairs.len(), 4);
    for [converted, original] in pairs {
        let version = original["apiVersion"].as_str().unwrap();
        assert_eq!(to(version, &converted), original);
        // As long as 1 is today's format, equal input gives equal bytes.
        assert_eq!(to(converted["apiVersion"].as_str().unwrap(), &original), converted);
    }
}

#[test]
fn no_difference_gives_no_annotation() {
    let object = stored(json!({"bind": {"ip": "a", "port": 1}}));
    assert_eq!(to("v1alpha1", &object)["metadata"], object["metadata"]);
}

fn with_annotation(text: &str) -> Value {
    let mut old = to("v1alpha1", &stored(json!({})));
    old["metadata"]["annotations"] = json!({ KEPT_OF_V1: text });
    old
}

#[test]
fn a_later_format_is_a_failure_in_either_direction() {
    let later = r#"{"format":2,"spec":"unknown"}"#;
    let mut new = stored(json!({}));
    new["metadata"]["annotations"] = json!({ KEPT_OF_V1: later });
    for (object, version) in [(with_annotation(later), "v1"), (new, "v1alpha1")] {
        let error = RELAYS.convert(&object, version).unwrap_err().to_string();
        assert!(error.contains("has format 2") && error.contains("Relay/default/edge"), "{error}");
    }
}

#[test]
fn what_does_not_fit_or_cannot_be_read_is_ignored() {
    let entry = |entry: &str| format!(r#"{{"format":1,"spec":[{entry}]}}"#);
    for text in [
        "".to_owned(),
        "[".repeat(5000),
        r#"{"spec":[{"at":["banner"],"was":"no format"}]}"#.to_owned(),
        entry(r#"{"at":["banner"],"was":7}"#),
        entry(r#"{"at":["unknown"],"was":7}"#),
        entry(r#"{"at":["load"],"was":1.5}"#),
        entry(r#"{"at":["banner"],"if":"0000000000000000","was":"b"}"#),
        entry(r#"{"at":["bind"],"was":{"ip":"a"}}"#),
        // It would change what the client wrote.
        entry(r#"{"at":["bind"],"was":{"ip":"a","port":1}}"#),
        entry(r#"{"at":["source"],"was":{"type":"Bucket"}}"#),
        entry(r#"{"at":["backends","=x"],"was":{"name":"a","port":1}}"#),
        entry(r#"{"at":[],"from":[],"order":[]}"#),
    ] {
        assert_eq!(to("v1", &with_annotation(&text)), stored(json!({})), "{text}");
    }
}

#[test]
fn no_damage_gives_what_the_type_cannot_read() {
    let pairs: Vec<[Value; 2]> = serde_json::from_str(FORMAT_1).unwrap();
    let (mut rng, [old, _]) = (Rng::with_seed(1), &pairs[0]);
    let text = old["metadata"]["annotations"][KEPT_OF_V1].as_str().unwrap();
    let pieces = Vec::from_iter(text.split_inclusive([',', ':', '[', '{']));
    let mut changed = 0;
    for _ in 0..400 {
        let (mut damaged, mut old) = (pieces.clone(), old.clone());
        let at = rng.usize(..pieces.len());
        let like = pieces.iter().filter(|piece| piece.chars().last() == pieces[at].chars().last());
        damaged[at] = rng.choice(Vec::from_iter(like)).unwrap();
        old["metadata"]["annotations"][KEPT_OF_V1] = damaged.concat().into();
        let new = to("v1", &old);
        super::relay::new::Spec::deserialize(&new["spec"]).unwrap();
        super::relay::new::Status::deserialize(&new["status"]).unwrap();
        assert_eq!(to("v1alpha1", &new)["spec"], old["spec"]);
        changed += usize::from(new["spec"] != pairs[0][1]["spec"]);
    }
    assert!(changed > 100, "{changed}");
}

#[test]
fn an_entry_whose_marker_is_gone_counts_as_removed() {
    let mut old = to("v1alpha1", &stored(json!({"banner": "b", "retries": 9})));
    let annotations = old["metadata"]["annotations"].as_object_mut().unwrap();
    assert_eq!(annotations.len(), 3);
    annotations.retain(|key, _| key == KEPT_OF_V1);
    assert_eq!(to("v1", &old), stored(json!({})));
    old["metadata"]["resourceVersion"] = "1".into();
    assert_eq!(to("v1", &old)["spec"]["retries"], 3);
    // Within an apply, the server fills in the default afterwards.
    old["metadata"]["managedFields"] = json!([]);
    assert_eq!(to("v1", &old)["spec"].get("retries"), None);
}

#[test]
fn what_has_no_room_is_never_dropped_in_silence() {
    let large = stored(json!({"banner": "x".repeat(270_000)}));
    let old = to("v1alpha1", &large);
    assert!(RELAYS.convert(&old, "v1").unwrap_err().to_string().contains("write it through v1"));

    let mut large = large;
    large["apiVersion"] = "old.example.com/v1".into();
    let error = relay::storing_old().converter().unwrap().convert(&large, "v1alpha1").unwrap_err();
    assert!(error.to_string().contains("does not fit into 256 KiB"), "{error}");
}
