//! Every diagnostic code and every kind of change, provoked through the public API.
//!
//! Most cases are rows of the tables in `tests/codes`. `tests/cli` runs the rows of `program.yaml`.

mod in_rust;

use std::collections::BTreeSet;

use crd_schema::{Crd, Diagnostic, Diff, Validator};
use proc_macro2::{TokenStream, TokenTree};
use serde_json::json;

use crate::skeleton::patched;
use crate::table::{CHANGES, CRDS, OBJECTS, PROGRAM, Row, crd_of, expanded, manifest_of, rows};

/// A diagnostic or a change.
#[derive(Debug)]
struct Found {
    severity: String,
    code: String,
    at: String,
    help: Option<String>,
    message: String,
}

impl From<&Diagnostic> for Found {
    fn from(found: &Diagnostic) -> Self {
        Self {
            severity: found.severity().to_string(),
            code: found.code().to_owned(),
            at: found.path(),
            help: found.help().map(str::to_owned),
            message: found.message().to_owned(),
        }
    }
}

fn is_expected(row: &Row, found: &Found) -> bool {
    let says = match &found.help {
        Some(help) => row.cells["help"].as_str().is_some_and(|part| help.contains(part)),
        None => row.cells["message"].as_str().is_some_and(|part| found.message.contains(part)),
    };
    says && found.severity == row.severity && found.code == row.code && row.cells["at"] == found.at
}

/// Runs the rows that hold in this build.
#[track_caller]
fn assert_rows(table: &str, provoke: fn(&Row) -> Vec<Found>) {
    let mut failures = String::new();
    for row in rows(table) {
        if row.needs_cel().is_some_and(|needed| needed != cfg!(feature = "cel")) {
            continue;
        }
        let found = provoke(&row);
        if !found.iter().any(|found| is_expected(&row, found)) {
            failures += &format!("{}\ngave {found:#?}\n\n", row.cells);
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn each_faulty_crd_gets_its_code() {
    assert_rows(CRDS, |row| match Crd::from_json(&manifest_of(&row.cells).to_string()) {
        Ok(crd) => {
            crd.warnings().iter().chain(&crd.check(row.release())).map(Found::from).collect()
        }
        Err(error) => error.diagnostics().iter().map(Found::from).collect(),
    });
}

#[test]
fn each_faulty_object_gets_its_code() {
    assert_rows(OBJECTS, |row| {
        let crd = crd_of(&row.cells);
        let validator = Validator::new(&crd, row.release()).unwrap();
        let valid =
            json!({"apiVersion": "example.com/v1", "kind": "Lamp", "metadata": {"name": "a"}});
        let object = |key: &str| patched(&valid, expanded(&row.cells[key]));
        let verdict = match row.cells.get("old") {
            Some(_) => validator.update(&object("old"), &object("object")),
            None => validator.create(&object("object")),
        };
        let found =
            verdict.as_ref().map_or_else(|error| error.diagnostics(), |stored| stored.warnings());
        found.iter().map(Found::from).collect()
    });
}

#[test]
fn each_change_gets_its_code() {
    assert_rows(CHANGES, |row| {
        let [old, new] = ["old", "new"].map(|side| Vec::from_iter(row.cells.get(side).map(crd_of)));
        let diff = Diff::between(&old, &new);
        let found = diff.changes().iter().map(|change| Found {
            severity: change.impact().to_string(),
            code: change.code().to_owned(),
            at: change.path(),
            help: Some(change.affects().to_owned()),
            message: change.message().to_owned(),
        });
        found.collect()
    });
}

/// The rows above run it in a build without `cel`. This test is here to be listed as ignored.
#[test]
#[cfg_attr(
    feature = "cel",
    ignore = "needs a build without `cel`: see docs/contributing/testing.md"
)]
fn a_build_without_cel_says_that_rules_are_unchecked() {
    let row = rows(CRDS).into_iter().find(|row| row.code == "rules-unchecked").unwrap();
    let found = crd_of(&row.cells).check(row.release());
    assert!(matches!(&found[..], [only] if is_expected(&row, &only.into())), "{found:#?}");
}

/// The string literals of a Rust file that are spelled like a code.
fn codes_in(tokens: TokenStream, codes: &mut BTreeSet<String>) {
    for token in tokens {
        match token {
            TokenTree::Group(group) => codes_in(group.stream(), codes),
            TokenTree::Literal(literal) => {
                let text = literal.to_string();
                let word = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
                let is_code = |word: &&str| {
                    word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
                };
                codes.extend(word.filter(is_code).map(str::to_owned));
            }
            _ => {}
        }
    }
}

fn declared_in(source: &str, not_codes: &[&str]) -> BTreeSet<String> {
    let mut declared = BTreeSet::new();
    codes_in(source.parse().unwrap(), &mut declared);
    declared.retain(|word| !not_codes.contains(&word.as_str()));
    declared
}

pub fn of_findings() -> BTreeSet<String> {
    let source = include_str!("../../../crd-schema/src/model/diagnostic/code.rs");
    declared_in(source, &["cel", "cli", "schemars", "tools"])
}

pub fn of_changes() -> BTreeSet<String> {
    declared_in(include_str!("../../../crd-schema/src/tools/diff/kinds.rs"), &["cli", "nobody"])
}

#[track_caller]
fn assert_same_codes(declared: BTreeSet<String>, provoked: BTreeSet<String>) {
    let unprovoked: Vec<_> = declared.difference(&provoked).collect();
    assert!(unprovoked.is_empty(), "no test provokes {unprovoked:?}: add a row in tests/codes");
    assert_eq!(declared, provoked, "a released code is gone");
}

#[test]
fn no_diagnostic_code_lacks_a_case() {
    let in_tables = [CRDS, OBJECTS, PROGRAM].into_iter().flat_map(rows).map(|row| row.code);
    let in_rust = in_rust::CASES.iter().map(|case| case.code.to_owned());
    assert_same_codes(of_findings(), in_tables.chain(in_rust).collect());
}

#[test]
fn no_kind_of_change_lacks_a_case() {
    assert_same_codes(of_changes(), rows(CHANGES).into_iter().map(|row| row.code).collect());
}
