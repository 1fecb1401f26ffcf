//! Seeded writes by two managers in two versions, beside the same writes to the control.

use std::collections::BTreeMap;

use cluster_tests::{Reply, Resource, cluster};
use crd_schema::crd_for;
use fastrand::Rng;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::control::{Control, translated};
use super::difference::Difference;
use super::writes::{Verb, Write};
use super::{STORING_NEW, installed, is_plain, relay};

const WRITES: usize = 6;
const THREADS: usize = 3;

/// One version of one object.
struct Client<'a> {
    resource: Resource<'a>,
    name: &'a str,
    has_spec: bool,
}

impl Client<'_> {
    fn object(&self, write: &Write, fields: Value) -> Value {
        match (write.is_status, self.has_spec) {
            (true, _) => json!({ "status": fields }),
            (false, true) => json!({ "spec": fields }),
            (false, false) => fields,
        }
    }

    /// The fields of its spec, and `status`.
    fn read(&self) -> Value {
        let mut object = self.resource.get(self.name).body;
        let status = object["status"].take();
        let mut fields = if self.has_spec { object["spec"].take() } else { object };
        fields["status"] = status;
        let own = fields.as_object_mut().unwrap();
        own.retain(|key, value| {
            !value.is_null() && !["apiVersion", "kind", "metadata"].contains(&&**key)
        });
        // The types keep these as sets, which have no order.
        let sets = own.iter_mut().filter(|(key, _)| ["regions", "tags"].contains(&key.as_str()));
        sets.filter_map(|(_, set)| set.as_array_mut())
            .for_each(|set| set.sort_by_key(Value::to_string));
        fields
    }

    fn send(&self, write: &Write) -> Reply {
        let (collection, name) = (self.resource.path(), self.name);
        let path = format!("{collection}/{name}{}", if write.is_status { "/status" } else { "" });
        let send = |method, path: &str, content_type: &str, body: Value| {
            let force = if write.verb == Verb::Apply { "&force=true" } else { "" };
            let path = format!("{path}?fieldManager={}{force}", write.manager());
            cluster().send(method, &path, &format!("application/{content_type}"), &body.to_string())
        };
        let whole = || self.resource.object(name, self.object(write, write.fields.clone().into()));
        let edit = || {
            let before = self.resource.get(name).body;
            let mut after = before.clone();
            let section = match (write.is_status, self.has_spec) {
                (true, _) => &mut after["status"],
                (false, true) => &mut after["spec"],
                (false, false) => &mut after,
            };
            write.fields.iter().for_each(|(key, value)| section[key] = value.clone());
            section
                .as_object_mut()
                .into_iter()
                .for_each(|it| it.retain(|_, value| !value.is_null()));
            after.as_object_mut().unwrap().retain(|_, value| !value.is_null());
            (before, after)
        };
        match write.verb {
            Verb::Create => send("POST", &collection, "json", whole()),
            Verb::Apply => send("PATCH", &path, "apply-patch+yaml", whole()),
            Verb::Replace => send("PUT", &path, "json", edit().1),
            Verb::Merge => {
                let (before, after) = edit();
                send("PATCH", &path, "merge-patch+json", merge_patch(&before, &after))
            }
            Verb::Scale => send(
                "PATCH",
                &format!("{path}/scale"),
                "merge-patch+json",
                json!({"spec": write.fields}),
            ),
        }
    }
}

fn merge_patch(before: &Value, after: &Value) -> Value {
    let (Some(before), Some(after)) = (before.as_object(), after.as_object()) else {
        return after.clone();
    };
    let changed =
        before.keys().chain(after.keys()).filter(|key| before.get(*key) != after.get(*key));
    let field = |fields: &Map<_, _>, key: &String| fields.get(key).cloned().unwrap_or(Value::Null);
    changed.map(|key| (key, merge_patch(&field(before, key), &field(after, key)))).collect()
}

fn run(resource: &Resource, has_spec: bool, control: &Resource, seed: u64) -> Option<Difference> {
    let (name, mut rng) = (&format!("sequence-{seed}"), Rng::with_seed(seed));
    let [old, new] =
        ["v1alpha1", "v1"].map(|it| Client { resource: resource.in_version(it), name, has_spec });
    let control = Client { resource: control.clone(), name, has_spec: true };
    let (mut writes, mut before) = (vec![], json!({}));
    while writes.len() < WRITES {
        let write = Write::random(&mut rng, writes.is_empty());
        if write.verb == Verb::Scale && !has_spec {
            continue;
        }
        let replies = [
            (if write.is_old { &old } else { &new }).send(&write),
            control.send(&translated(&write, &before)),
        ];
        writes.push(write);
        let refusals =
            replies.map(|it| (!it.is_ok()).then(|| format!("{} {}", it.status, it.message())));
        let (mut actual, expected) = (new.read(), control.read());
        let in_old = old.read();
        assert!(
            is_plain() || relay::new::Spec::deserialize(&actual).is_ok(),
            "seed {seed}: {actual}"
        );
        assert!(
            is_plain() || relay::old::Spec::deserialize(&in_old).is_ok(),
            "seed {seed}: {in_old}"
        );
        in_old.get("debug").inspect(|debug| actual["debug"] = (*debug).clone());
        let [own, controls] = refusals.each_ref().map(|it| it.as_ref().map(|text| &text[..3]));
        if own != controls || actual != expected {
            let stores_old = resource.path().contains("old.example.com");
            return Some(Difference {
                writes,
                refusals,
                stores_old,
                states: [before, actual, expected],
            });
        }
        before = expected;
    }
    None
}

/// `CRD_SEED` and `CRD_CONVERSIONS` make a long run.
#[test]
fn two_versions_behave_as_one() {
    let number = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let (first, count): (u64, u64) = (number("CRD_SEED", 1), number("CRD_CONVERSIONS", 24));
    let control = cluster().install(&crd_for::<Control>().unwrap());
    let resources = [
        (STORING_NEW.clone(), true),
        (installed(relay::storing_old()), true),
        (installed(relay::with_no_spec()), false),
    ];
    let differences = std::thread::scope(|scope| {
        let (resources, control) = (&resources, &control);
        let threads = Vec::from_iter((0..THREADS).map(|offset| {
            scope.spawn(move || {
                Vec::from_iter((first..first + count).skip(offset).step_by(THREADS).filter_map(
                    |seed| {
                        // The plain webhook knows only resources that have a spec.
                        let (resource, has_spec) =
                            &resources[seed as usize % if is_plain() { 2 } else { 3 }];
                        Some((seed, run(resource, *has_spec, control, seed)?))
                    },
                ))
            })
        }));
        Vec::from_iter(threads.into_iter().flat_map(|thread| thread.join().unwrap()))
    });
    let (mut counts, mut unlisted) = (BTreeMap::new(), String::new());
    for (seed, difference) in &differences {
        *counts.entry(difference.limit().unwrap_or("unlisted")).or_insert(0) += 1;
        if difference.limit().is_none() {
            unlisted += &format!("seed {seed}:\n{difference}");
        }
    }
    println!(
        "{count} sequences of {WRITES} writes, of which {} differ: {counts:?}",
        differences.len()
    );
    assert!(unlisted.is_empty(), "{unlisted}");
}
