// Prints the milliseconds of one review, ours and the plain one. Its arguments are the version to
// convert to and the object's kilobytes.

use std::time::Instant;

use serde_json::{Value, json};

/// One item in ten has a field that the old version lacks.
fn object(kilobytes: usize) -> Value {
    let items = |item: fn(usize) -> Value, hidden: &str, value: Value| {
        Vec::from_iter((0..kilobytes * 13 / 2).map(|index| {
            let mut item = item(index);
            if index % 10 == 0 {
                item[hidden] = value.clone();
            }
            item
        }))
    };
    let backend = |index| json!({"name": format!("backend-{index:06}.storage.svc.cluster.local"), "port": 8080});
    let route = |index| json!({"path": format!("/api/v1/tenants/{index:06}/projects/default/resources/widgets/all/of/the/latest/versions")});
    json!({"apiVersion": "new.example.com/v1", "kind": "Relay",
        "metadata": {"name": "edge", "managedFields": []},
        "spec": {"address": "a", "replicas": 1, "retries": 5, "limits": {}, "regions": [], "tags": [],
            "backends": items(backend, "weight", json!(2)), "routes": items(route, "rewrite", json!("/"))},
        "status": {"replicas": 1, "observed": 4, "checks": []}})
}

pub fn main() {
    let arguments = Vec::from_iter(std::env::args());
    let (version, kilobytes) = (&arguments[1], arguments[2].parse().unwrap());
    let (converter, mut object) = (relay::storing_new().converter().unwrap(), object(kilobytes));
    assert!(object.to_string().len() >= kilobytes * 1000);
    if version == "v1" {
        object = json!(converter.convert(&object, "v1alpha1").unwrap());
    }
    let request = json!({"uid": "u", "desiredAPIVersion": format!("new.example.com/{version}"), "objects": [object]});
    let body = json!({"apiVersion": "apiextensions.k8s.io/v1", "kind": "ConversionReview", "request": request});
    let body = body.to_string().into_bytes();
    let least = |review: &dyn Fn(&[u8]) -> Vec<u8>| {
        let times = (0..5 + 2000 / kilobytes).map(|_| {
            let start = Instant::now();
            let answer = review(&body);
            let time = start.elapsed();
            assert!(String::from_utf8_lossy(&answer).contains("Success"));
            time
        });
        times.min().unwrap().as_secs_f64() * 1000.0
    };
    let plain = least(&|body| relay::plain_review(body).unwrap());
    println!("[{}, {plain}]", least(&|body| converter.review(body)));
}
