//! Edited objects get the server's verdict, its messages for rules, and its stored object.

mod comparisons;
mod edit;
mod schemas;
mod subject;

use std::path::Path;

use cluster_tests::{cluster, corpus};
use fastrand::Rng;
use serde_json::{Value, json};

use super::{Case, and_corpus, pick, run};
use edit::edit;
use schemas::{Field, Probes};
use subject::{Subject, Way};

#[test]
fn edited_objects_get_the_servers_verdict() {
    let mut cases = None;
    run(&and_corpus("objects"), 800, |rng| {
        cases.get_or_insert_with(|| Cases::install(rng)).next(rng)
    });
}

#[test]
fn applies_and_status_writes_get_the_servers_verdict() {
    let mut installed = None;
    run("applies and status writes", 600, |rng| {
        let (fields, for_fields, for_whole) = installed.get_or_insert_with(|| {
            let mut fields = schemas::written_fields();
            fields.extend(schemas::random_fields(rng, 60));
            let mut version = schemas::holding(&fields);
            let root = &mut version["schema"]["openAPIV3Schema"]["properties"];
            root["status"] = root["spec"].clone();
            version["subresources"] = json!({ "status": {} });
            let for_fields = Subject::install(subject::crd("Section", version));
            (
                fields,
                for_fields,
                Subject::install(subject::crd("Entire", schemas::whole()["version"].clone())),
            )
        });
        if rng.u8(..5) == 0 {
            return whole_object(
                rng,
                for_whole,
                Way::Other,
                schemas::whole()["samples"].as_array().unwrap(),
            );
        }
        let Field { name, schema, samples } = pick(rng, fields);
        let [first, second] = [(); 2].map(|()| {
            let mut value = pick(rng, samples).clone();
            (0..rng.u8(..2)).for_each(|_| edit(rng, &mut value));
            value
        });
        let object = |section: &str, value: &Value| json!({ "metadata": { "name": "a" }, section: { name: value } });
        let section = *pick(rng, &["spec", "status", "status"]);
        let (new, old) = match rng.u8(..8) {
            0..3 => (object("spec", &first), None),
            3 => (object("status", &first), None),
            4 | 5 => (object("status", &first), Some(object(section, &first))),
            _ => (object(section, &second), Some(object("status", &first))),
        };
        let mut case = for_fields.judge_by(Way::Other, new, old);
        case.input += &format!("\nschema: {schema}");
        case
    });
}

/// Ballast uses up nearly all of an object's budget. A tuner then adds cost one unit at a time,
/// so the server's verdict on each side of our limit shows whether a probe's cost is exact.
#[test]
fn a_rule_costs_what_it_costs_the_server() {
    let ruled = |name: &str, rules: Vec<String>| {
        let rules: Vec<_> = rules.iter().map(|rule| json!({ "rule": rule })).collect();
        let schema =
            json!({ "type": "string", "maxLength": 10_000, "x-kubernetes-validations": rules });
        Field { name: name.into(), schema, samples: Vec::new() }
    };
    let probes = Probes::load(cluster().minor());
    let mut fields = probes.fields();
    fields.push(ruled("ballast", vec![format!("!self.contains('{}')", "y".repeat(10_095)); 10]));
    fields.push(ruled("tuner", vec!["self.contains('x')".into()]));
    let subject = Subject::install(subject::crd("Cost", schemas::holding(&fields)));
    run("rule costs", 100, |rng| {
        let probe = probes.object(rng, false);
        let tuned = |units: usize| {
            let mut object = probe.clone();
            object["spec"]["ballast"] = json!("x".repeat(9_895));
            object["spec"]["tuner"] = json!("x".repeat(units * 10 + 5));
            object
        };
        let refused_from =
            Vec::from_iter(0..1000).partition_point(|&units| subject.we_accept(tuned(units)));
        let units = refused_from.saturating_sub(usize::from(rng.u8(..4) < 3));
        Case { input: format!("{units} units beside {probe}"), ..subject.judge(tuned(units), None) }
    });
}

struct Cases {
    fields: Vec<Field>,
    probes: Probes,
    for_fields: Subject,
    for_probes: Subject,
    for_whole: Subject,
    corpus: Vec<(Subject, Vec<Value>)>,
}

impl Cases {
    fn install(rng: &mut Rng) -> Self {
        let mut fields = schemas::written_fields();
        fields.extend(schemas::random_fields(rng, 60));
        let probes = Probes::load(cluster().minor());
        Self {
            for_fields: Subject::install(subject::crd("Field", schemas::holding(&fields))),
            for_probes: Subject::install(subject::crd("Probe", schemas::holding(&probes.fields()))),
            for_whole: Subject::install(subject::crd("Whole", schemas::whole()["version"].clone())),
            corpus: if cfg!(corpus) { corpus_subjects() } else { Vec::new() },
            fields,
            probes,
        }
    }

    fn next(&self, rng: &mut Rng) -> Case {
        match rng.u8(..if cfg!(corpus) { 20 } else { 17 }) {
            0..7 => self.field(rng),
            kind @ 7..15 => self.for_probes.judge(self.probes.object(rng, kind < 12), None),
            15..17 => whole_object(
                rng,
                &self.for_whole,
                Way::Usual,
                schemas::whole()["samples"].as_array().unwrap(),
            ),
            _ => {
                let (subject, objects) = pick(rng, &self.corpus);
                whole_object(rng, subject, Way::Usual, objects)
            }
        }
    }

    fn field(&self, rng: &mut Rng) -> Case {
        let Field { name, schema, samples } = pick(rng, &self.fields);
        let draw = |rng: &mut Rng| {
            let mut value = pick(rng, samples).clone();
            (0..rng.u8(..3)).for_each(|_| edit(rng, &mut value));
            value
        };
        let first = draw(rng);
        let object =
            |value: &Value| json!({ "metadata": { "name": "a" }, "spec": { name: value } });
        let mut case = match rng.u8(..8) {
            0..4 => self.for_fields.judge(object(&first), None),
            4 => self.for_fields.judge(object(&draw(rng)), Some(object(&first))),
            _ => {
                let mut second = first.clone();
                (0..rng.u8(..3)).for_each(|_| edit(rng, &mut second));
                self.for_fields.judge(object(&second), Some(object(&first)))
            }
        };
        case.input += &format!("\nschema: {schema}");
        case
    }
}

fn whole_object(rng: &mut Rng, subject: &Subject, way: Way, samples: &[Value]) -> Case {
    let edited = |rng: &mut Rng, mut object: Value| {
        for _ in 0..rng.u8(..3) {
            let parts = ["spec", "spec", "metadata", "status"];
            if let Some(part) = object.get_mut(pick(rng, &parts)) {
                edit(rng, part);
            }
        }
        object
    };
    let sample = pick(rng, samples).clone();
    let first = edited(rng, sample);
    match rng.u8(..3) {
        0 => subject.judge_by(way, edited(rng, first.clone()), Some(first)),
        _ => subject.judge_by(way, first, None),
    }
}

/// Each CRD of the corpus that has objects there and that this server takes.
fn corpus_subjects() -> Vec<(Subject, Vec<Value>)> {
    let objects = read_all(&corpus().join("objects"));
    let with_objects = |crd: Value| {
        let own = objects.iter().filter(|object| object["kind"] == crd["spec"]["names"]["kind"]);
        let own: Vec<_> = own.cloned().collect();
        (!own.is_empty() && cluster().dry_run_crd(&subject::with_lax_version(crd.clone())).is_ok())
            .then(|| (Subject::install(crd), own))
    };
    let crds = read_all(&corpus().join("crds/gateway-api"));
    let subjects: Vec<_> = crds.into_iter().filter_map(with_objects).collect();
    assert!(subjects.len() >= 4, "only {} of the corpus's CRDs install", subjects.len());
    subjects
}

fn read_all(path: &Path) -> Vec<Value> {
    if path.is_dir() {
        let mut entries: Vec<_> =
            path.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
        entries.sort();
        return entries.iter().flat_map(|entry| read_all(entry)).collect();
    }
    match path.extension().is_some_and(|extension| extension == "yaml") {
        true => crd_schema::read_objects(std::fs::read(path).unwrap()).unwrap(),
        false => Vec::new(),
    }
}
