//! The `crd-schema` program gives the verdicts that a real server gave on the corpus.

use std::collections::BTreeSet;
use std::process::Command;

use cluster_tests::corpus;
use serde_json::Value;

/// The release of the server whose verdicts the corpus records.
const RELEASE: &str = "1.34";

/// Runs in the corpus, and gives the exit status and the report.
fn run(command: &str, arguments: &[&str]) -> (Option<i32>, Value) {
    let output = Command::new(env!("CARGO_BIN_EXE_program-on-corpus"))
        .args([command, "--kubernetes", RELEASE, "--format", "json"])
        .args(arguments)
        .current_dir(corpus())
        .output()
        .unwrap();
    (output.status.code(), serde_json::from_slice(&output.stdout).unwrap())
}

/// The name that `verdicts.tsv` has for the document at a line: `path`, or `path#N` among several.
fn row_name(file: &str, line: u64) -> String {
    let text = std::fs::read_to_string(corpus().join(file)).unwrap();
    let documents = |text: &str| {
        let has_content = |piece: &&str| {
            piece.lines().skip(1).any(|line| !line.trim().is_empty() && !line.starts_with('#'))
        };
        format!("\n---\n{text}").split("\n---").filter(has_content).count()
    };
    let before: String = text.split_inclusive('\n').take(line as usize).collect();
    if documents(&text) == 1 { file.to_owned() } else { format!("{file}#{}", documents(&before)) }
}

#[track_caller]
fn assert_agrees(rows: &[(String, bool)], (status, report): (Option<i32>, Value)) {
    let errors = report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|finding| finding["severity"] == "error");
    let ours: BTreeSet<_> = errors
        .map(|finding| {
            row_name(finding["file"].as_str().unwrap(), finding["line"].as_u64().unwrap())
        })
        .collect();
    let theirs: BTreeSet<_> =
        rows.iter().filter(|(_, accepted)| !accepted).map(|(name, _)| name.clone()).collect();
    assert_eq!(ours, theirs, "{report:#}");
    assert_eq!(report["summary"]["accepted"], rows.len() - theirs.len());
    assert_eq!(status, Some(i32::from(!theirs.is_empty())));
}

#[test]
#[cfg_attr(not(corpus), ignore = "CRD_CORPUS is not set")]
fn every_corpus_verdict_is_the_servers() {
    let table = std::fs::read_to_string(corpus().join("verdicts.tsv")).unwrap();
    let rows = table.lines().map(|row| row.split('\t').collect::<Vec<_>>());
    let rows = rows.map(|cells| (cells[0].to_owned(), cells[1] == "accepted"));
    let (objects, crds): (Vec<_>, Vec<_>) =
        rows.partition(|(name, _)| name.starts_with("objects/"));
    assert!(!objects.is_empty() && !crds.is_empty());

    assert_agrees(&objects, run("validate", &["--crds", "crds", "objects"]));
    // The server saw each CRD by itself, and some have the same name.
    for row in &crds {
        assert_agrees(std::slice::from_ref(row), run("check", &[&row.0]));
    }
}
