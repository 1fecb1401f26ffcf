//! What the CRDs of a released version stored, today's CRDs for the same types accept and keep.
//!
//! `encodings-1.jsonl` has the spec of each shelf as commit 1bffffc encodes it. It never changes.

use cluster_tests::{Resource, cluster};
use fastrand::Rng;
use serde_json::{Value, json};

use super::catalogue::Shelf;
use crate::skeleton::{manifest, root_with_spec};

/// Of the values and of the near misses of each type.
const CASES: usize = 4;

pub fn hold(shelves: &[Shelf]) {
    let released = include_str!("encodings-1.jsonl").lines();
    let released = released.map(|line| serde_json::from_str::<Value>(line).unwrap());
    let stored: usize = std::thread::scope(|scope| {
        let threads = released.map(|mut old| {
            let shelf = shelves.iter().find(|shelf| old["kind"] == shelf.crd.kind()).unwrap();
            let crd = manifest(
                "released.example.com",
                shelf.crd.kind(),
                root_with_spec(old["spec"].take()),
            );
            scope.spawn(move || compare(shelf, &crd, &cluster().established(shelf.crd.name())))
        });
        threads.collect::<Vec<_>>().into_iter().map(|thread| thread.join().unwrap()).sum()
    });
    println!("{stored} values that encodings 1 stored are accepted and kept");
    assert!(stored > 1000);
}

fn compare(shelf: &Shelf, released: &Value, today: &Resource) -> usize {
    let (old, mut rng, mut stored) = (cluster().install(released), Rng::with_seed(1), 0);
    let fields = &released["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"]
        ["properties"];
    for entry in shelf.entries.iter().filter(|entry| fields.get(entry.name).is_some()) {
        let values: Vec<_> = (0..CASES).map(|_| entry.value(rng.u64(..))).collect();
        for value in values.into_iter().chain(entry.near_misses(CASES, &mut rng)) {
            let spec = old.try_spec(json!({ entry.name: value })).body["spec"].take();
            if spec.get(entry.name).is_some_and(|kept| entry.decodes(kept).is_ok()) {
                assert_eq!(today.try_spec(spec.clone()).accepted()["spec"], spec);
                stored += 1;
            }
        }
    }
    stored
}
