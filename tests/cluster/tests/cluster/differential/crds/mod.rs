//! CRDs, edited at random. The server sees them by dry run only, so it never calls a webhook.

mod edits;
mod quirks;

use std::fs;
use std::sync::LazyLock;

use cluster_tests::{cluster, corpus};
use crd_schema::{Crd, read_objects};
use serde_json::{Value, json};

use super::{
    Case, Places, Refusal, Verdict, and_corpus, check_with_foresight, our_verdict, pick, run,
    server_verdict, target,
};
use crate::skeleton::{manifest, root_with_spec};
use crate::table::{CRDS, manifest_of, rows};

/// Without descriptions. The few larger CRDs would take most of a run's time.
const MAX_SEED_BYTES: usize = 30_000;

pub fn judge(manifest: &Value, input: String) -> Case {
    let ours = match Crd::from_json(&manifest.to_string()) {
        Ok(crd) => our_verdict(&check_with_foresight(&crd)),
        Err(error) => our_verdict(error.diagnostics()),
    };
    let reply = cluster().try_dry_run_crd(manifest);
    let server =
        reply.map_or(Err(Refusal::without_place("it hung up")), |reply| server_verdict(&reply));
    Case { input, ours, server, places: Places::One }
}

/// A CRD whose `spec` has this schema.
pub fn with_spec(spec: Value) -> Value {
    manifest("check.example.com", "Sample", root_with_spec(spec))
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
#[cfg_attr(not(corpus), ignore = "CRD_CORPUS is not set")]
fn every_verdict_on_a_corpus_crd_is_ours() {
    let crds = &*CORPUS;
    assert!(crds.iter().any(|crd| crd.2) && crds.iter().any(|crd| !crd.2));
    for (file, manifest, accepted) in crds {
        // The corpus holds the verdicts of this release.
        let release = crd_schema::Release::v1(34);
        let ours: Verdict = match Crd::from_json(&manifest.to_string()) {
            Ok(crd) => our_verdict(&crd.check(release)),
            Err(error) => our_verdict(error.diagnostics()),
        };
        assert_eq!(ours.is_ok(), *accepted, "{file}: {ours:?}");
    }
}

#[test]
fn edited_crds_get_the_servers_verdict() {
    let own = read_objects(include_str!("seeds.yaml")).unwrap();
    let own: Vec<_> =
        own.into_iter().map(|crd| (crd["metadata"]["name"].to_string(), crd)).collect();
    for (name, crd) in &own {
        let case = judge(crd, String::new());
        assert_eq!((case.ours, case.server), (Ok(()), Ok(())), "{name}");
    }
    let public = if cfg!(corpus) { &CORPUS[..] } else { &[] };
    let public = public.iter().cloned().filter_map(|(file, mut crd, accepted)| {
        for node in edits::schema_nodes(&crd) {
            crd.pointer_mut(&node)?.as_object_mut()?.remove("description");
        }
        (accepted && crd.to_string().len() < MAX_SEED_BYTES).then_some((file, crd))
    });
    let public: Vec<_> = public.collect();
    let editor = edits::Editor::new();
    run(&and_corpus("edited CRDs"), 300, |rng| {
        let seeds = if rng.u8(..4) == 0 && cfg!(corpus) { &public } else { &own };
        let (mut input, mut crd) = pick(rng, seeds).clone();
        let nodes = edits::schema_nodes(&crd);
        let focus = if rng.bool() { pick(rng, &nodes) } else { "" };
        let edits = *pick(rng, &[1, 1, 1, 1, 2, 2, 3]);
        for _ in 0..edits {
            input += &format!("\n  {}", editor.edit(rng, &mut crd, focus));
        }
        Case { places: if edits == 1 { Places::One } else { Places::None }, ..judge(&crd, input) }
    });
}

/// Offline tests check these rows against the checker. Here the server confirms them.
#[test]
fn the_server_refuses_the_errors_in_the_table_of_codes_and_takes_the_warnings() {
    for row in rows(CRDS) {
        let case = judge(&manifest_of(&row.cells), String::new());
        assert_eq!(case.ours.is_ok(), case.server.is_ok(), "{}: {:?}", row.cells, case.server);
        if row.cells.get("release").is_none() {
            assert_eq!(case.server.is_ok(), row.severity == "warning", "{}", row.cells);
        }
    }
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
