//! CRDs, edited at random. The server sees them by dry run only, so it never calls a webhook.

mod edits;
mod quirks;

use std::fs;
use std::sync::LazyLock;

use cluster_tests::{cluster, corpus};
use crd_schema::{Crd, read_objects};
use serde_json::{Value, json};

use super::{Case, Verdict, our_verdict, pick, run, server_verdict, target};

/// Without descriptions. The few larger CRDs would take most of a run's time.
const MAX_SEED_BYTES: usize = 30_000;

pub fn judge(manifest: &Value, input: String) -> Case {
    let ours = match Crd::from_json(&manifest.to_string()) {
        Ok(crd) => our_verdict(&crd.check(target())),
        Err(error) => our_verdict(error.diagnostics()),
    };
    let reply = cluster().try_dry_run_crd(manifest);
    let server = reply.map_or(Err("it hung up".to_owned()), |reply| server_verdict(&reply));
    Case { input, ours, server }
}

/// A CRD whose `spec` has this schema.
pub fn with_spec(spec: Value) -> Value {
    let schema = json!({"type": "object", "properties": {"spec": spec}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "samples.check.example.com"},
        "spec": {
            "group": "check.example.com",
            "names": {"kind": "Sample", "plural": "samples"},
            "scope": "Namespaced",
            "versions": [
                {"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": schema}},
            ],
        },
    })
}

/// Each CRD of the corpus: its file, the manifest, and whether the server accepted it.
static CORPUS: LazyLock<Vec<(String, Value, bool)>> = LazyLock::new(|| {
    let verdicts = fs::read_to_string(corpus().join("verdicts.tsv")).unwrap();
    let rows = verdicts.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let crds = rows.filter(|row| !row[0].starts_with("objects/")).map(|row| {
        let mut objects = read_objects(fs::read(corpus().join(row[0])).unwrap()).unwrap();
        assert_eq!(objects.len(), 1, "{}", row[0]);
        (row[0].to_owned(), objects.remove(0), row[1] == "accepted")
    });
    crds.collect()
});

#[test]
fn every_verdict_on_a_corpus_crd_is_ours() {
    let crds = &*CORPUS;
    assert!(crds.iter().any(|crd| crd.2) && crds.iter().any(|crd| !crd.2));
    for (file, manifest, accepted) in crds {
        // The corpus holds the verdicts of this release.
        let release = crd_schema::Release::v1(34);
        let ours: Verdict = match Crd::from_json(&manifest.to_string()) {
            Ok(crd) => our_verdict(&crd.check(release)),
            Err(error) => Err(error.to_string()),
        };
        assert_eq!(ours.is_ok(), *accepted, "{file}: {ours:?}");
    }
}

#[test]
fn edited_crds_of_the_corpus_and_ours_get_the_servers_verdict() {
    let own = read_objects(include_str!("seeds.yaml")).unwrap();
    let own: Vec<_> =
        own.into_iter().map(|crd| (crd["metadata"]["name"].to_string(), crd)).collect();
    for (name, crd) in &own {
        let case = judge(crd, String::new());
        assert_eq!((case.ours, case.server), (Ok(()), Ok(())), "{name}");
    }
    let public = CORPUS.iter().cloned().filter_map(|(file, mut crd, accepted)| {
        for node in edits::schema_nodes(&crd) {
            crd.pointer_mut(&node)?.as_object_mut()?.remove("description");
        }
        (accepted && crd.to_string().len() < MAX_SEED_BYTES).then_some((file, crd))
    });
    let public: Vec<_> = public.collect();
    let editor = edits::Editor::new();
    run("edited CRDs", 300, |rng| {
        let seeds = if rng.u8(..4) == 0 { &public } else { &own };
        let (mut input, mut crd) = pick(rng, seeds).clone();
        let nodes = edits::schema_nodes(&crd);
        let focus = if rng.bool() { pick(rng, &nodes) } else { "" };
        for _ in 0..*pick(rng, &[1, 1, 1, 1, 2, 2, 3]) {
            input += &format!("\n  {}", editor.edit(rng, &mut crd, focus));
        }
        judge(&crd, input)
    });
}

#[test]
fn a_crd_reads_back_from_kubectl_as_it_was_installed() {
    let mut manifest = with_spec(
        json!({"type": "object", "properties": {"a": {"type": "number", "maximum": 0.5}}}),
    );
    // Once a name is installed, a dry run under it is refused.
    manifest["metadata"]["name"] = json!("samples.read-back.example.com");
    manifest["spec"]["group"] = json!("read-back.example.com");
    cluster().install(&manifest);
    let printed = cluster().run(
        "kubectl",
        &["get", "crd/samples.read-back.example.com", "-o=json", "--show-managed-fields"],
        "",
    );
    let read_back = Crd::from_json(&printed.clean()).unwrap();
    assert_eq!(read_back.to_json(), Crd::from_json(&manifest.to_string()).unwrap().to_json());
    assert_eq!(read_back.check(target()), []);
}
