use serde_json::{Value, json};

use super::{RELAYS, relay, stored, to};

fn review(wanted: &str, objects: &str) -> Value {
    let body = format!(
        r#"{{"apiVersion": "apiextensions.k8s.io/v1", "kind": "ConversionReview",
        "request": {{"uid": "u", "desiredAPIVersion": "{wanted}", "objects": [{objects}]}},
        "response": {{"uid": "", "convertedObjects": null, "result": {{}}}}}}"#
    );
    let answer: Value = serde_json::from_slice(&RELAYS.review(body.as_bytes())).unwrap();
    assert_eq!(
        (&answer["kind"], &answer["response"]["uid"]),
        (&json!("ConversionReview"), &json!("u"))
    );
    answer["response"].clone()
}

#[test]
fn objects_of_mixed_versions_come_back_in_order_and_with_metadata() {
    let (new, old) = (stored(json!({"banner": "b"})), relay("v1alpha1", json!({"host": "h"})));
    let bare = json!({"apiVersion": "new.example.com/v1", "kind": "Relay"});
    let response = review("new.example.com/v1alpha1", &format!("{new},{old},{bare}"));
    assert_eq!(response["result"], json!({"status": "Success"}));
    let bare = json!({"apiVersion": "new.example.com/v1alpha1", "kind": "Relay", "metadata": {}});
    assert_eq!(response["convertedObjects"], json!([to("v1alpha1", &new), old, bare]));
}

#[test]
fn a_failure_names_the_object_and_the_cause() {
    let old = |spec| relay("v1alpha1", spec).to_string();
    let deep = |levels| {
        old(json!({"x": "here"})).replace("\"here\"", &("[".repeat(levels) + &"]".repeat(levels)))
    };
    for (wanted, object, cause) in [
        ("v2", old(json!({})), "Relay has no version `v2` (the bundle has `v1` and `v1alpha1`"),
        ("v1", old(json!({})).replace("v1alpha1", "v0"), "Relay has no version `v0`"),
        ("v1", old(json!({})).replace("new.example", "other"), "no kind `Relay` in `other.com`"),
        (
            "v1",
            old(json!({"host": "h", "size": -1})),
            "cannot read `size`: invalid value: integer `-1`",
        ),
        ("v1", old(json!({"host": "h", "bind": "b"})), "fails: `b` is not `ip:port`"),
        ("v1", deep(300), "more than 256 levels"),
        ("v1", deep(100_000), "levels deep"),
    ] {
        let response = review(
            &format!("new.example.com/{wanted}"),
            &format!("{},{object}", stored(json!({}))),
        );
        let message = response["result"]["message"].as_str().unwrap();
        assert!(message.starts_with("cannot convert Relay/default/edge to "), "{message}");
        assert!(message.contains(cause), "{message}");
        assert_eq!(
            (&response["result"]["status"], &response["convertedObjects"]),
            (&json!("Failure"), &json!([]))
        );
    }
}

#[test]
fn a_body_that_is_no_review_is_a_failure() {
    let admission = r#"{"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": {"uid": ""}}"#;
    for body in [&b""[..], b"null", b"{}", b"\xff", admission.as_bytes(), &vec![b' '; 65 << 20]] {
        let answer: Value = serde_json::from_slice(&RELAYS.review(body)).unwrap();
        let message = answer["response"]["result"]["message"].as_str().unwrap();
        assert!(message.starts_with("the body is not a ConversionReview: "), "{message}");
    }
}
