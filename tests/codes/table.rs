//! Reads the tables in this folder, in which each row provokes one code.
//!
//! A row names its code under its severity, such as `error: not-a-crd`. `at` is the place, and
//! `help` a part of the help; a code that gives no help has a part of its `message` instead.
//! Anywhere in a row, `{repeat: text, times: 3}` stands for a long string.

#![allow(dead_code, reason = "each test binary uses a part")]

use crd_schema::{Crd, Release, read_objects};
use serde_json::{Value, json};

use crate::skeleton::{manifest, patched, root_with_spec};

pub const CRDS: &str = include_str!("crds.yaml");
pub const OBJECTS: &str = include_str!("objects.yaml");
pub const CHANGES: &str = include_str!("changes.yaml");
pub const PROGRAM: &str = include_str!("program.yaml");

const SEVERITIES: [&str; 5] = ["error", "warning", "breaking", "review", "safe"];

pub struct Row {
    pub severity: &'static str,
    pub code: String,
    /// As written, with no `repeat` expanded.
    pub cells: Value,
}

pub fn rows(table: &str) -> Vec<Row> {
    let document = read_objects(format!("apiVersion: v1\nkind: Table\n{table}")).unwrap().remove(0);
    let row = |cells: &Value| {
        let severity = SEVERITIES.into_iter().find(|key| cells.get(key).is_some());
        let severity = severity.unwrap_or_else(|| panic!("no code in {cells}"));
        Row { severity, code: cells[severity].as_str().unwrap().to_owned(), cells: cells.clone() }
    };
    document["rows"].as_array().unwrap().iter().map(row).collect()
}

impl Row {
    #[track_caller]
    pub fn text(&self, key: &str) -> &str {
        self.cells[key].as_str().unwrap_or_else(|| panic!("no `{key}` in {}", self.cells))
    }

    /// 1.30, or the minor version under `release`.
    pub fn release(&self) -> Release {
        self.cells["release"].as_u64().map_or(Release::default(), |minor| Release::v1(minor as u16))
    }

    /// Whether the row holds only with the feature `cel` (`cel: true`), or only without it.
    pub fn needs_cel(&self) -> Option<bool> {
        self.cells["cel"].as_bool()
    }
}

/// The CRD `lamps.example.com`. `spec` is the schema of its spec; `root`, `version` and `crd` are
/// merge patches of the root schema, of the version and of the whole; `second` adds a version `v2`,
/// as a patch of the first.
pub fn manifest_of(cells: &Value) -> Value {
    let cells = expanded(cells);
    let part = |key: &str| cells.get(key).cloned().unwrap_or(json!({}));
    let spec = cells.get("spec").cloned().unwrap_or(json!({ "type": "object" }));
    let mut crd = manifest("example.com", "Lamp", patched(&root_with_spec(spec), part("root")));
    let mut versions = vec![patched(&crd["spec"]["versions"][0], part("version"))];
    if cells.get("second").is_some() {
        let second = patched(&versions[0], json!({ "name": "v2", "storage": false }));
        versions.push(patched(&second, part("second")));
    }
    crd["spec"]["versions"] = versions.into();
    patched(&crd, part("crd"))
}

#[track_caller]
pub fn crd_of(cells: &Value) -> Crd {
    Crd::from_json(&manifest_of(cells).to_string()).unwrap()
}

pub fn expanded(value: &Value) -> Value {
    match (value, value["repeat"].as_str(), value["times"].as_u64()) {
        (_, Some(text), Some(times)) => text.repeat(times as usize).into(),
        (Value::Array(items), ..) => items.iter().map(expanded).collect(),
        (Value::Object(entries), ..) => {
            entries.iter().map(|(key, value)| (key.clone(), expanded(value))).collect()
        }
        _ => value.clone(),
    }
}
