//! A report in SARIF 2.1.0, for code scanning.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};

use super::Entry;

/// `has_run` is false if the entries say why the command could not run.
pub(super) fn write(entries: &[Entry<'_>], has_run: bool) -> Value {
    // GitHub refuses a whole file in which one result has no location.
    let (results, notices): (Vec<_>, Vec<_>) =
        entries.iter().partition(|entry| has_run && entry.file().is_some());
    let codes = BTreeSet::from_iter(results.iter().map(|entry| entry.code));
    let with = |key: &str, value: Value, entry| {
        let mut record = record(entry);
        record[key] = value;
        record
    };
    let results = results.iter().map(|entry| with("ruleId", entry.code.into(), entry));
    let notices =
        notices.iter().map(|entry| with("descriptor", json!({ "id": entry.code }), entry));
    let mut run = json!({
        "tool": { "driver": {
            "name": "crd-schema",
            "version": env!("CARGO_PKG_VERSION"),
            "rules": Value::from_iter(codes.iter().map(|code| json!({ "id": code }))),
        }},
        "columnKind": "unicodeCodePoints",
        "invocations": [{
            "executionSuccessful": has_run,
            "toolExecutionNotifications": Value::from_iter(notices),
        }],
    });
    // An empty list would say that all is well.
    if has_run {
        run["results"] = results.collect();
    }
    json!({ "version": "2.1.0", "runs": [run] })
}

fn record(entry: &Entry<'_>) -> Value {
    let mut record = json!({
        "level": entry.severity.to_string(),
        "message": { "text": plain_text(&entry.words()) },
    });
    if let Some((file, location)) = entry.file().zip(entry.location.as_ref()) {
        let region =
            json!({ "startLine": location.line(), "startColumn": location.column().unwrap_or(1) });
        let place = json!({ "artifactLocation": { "uri": uri(&file) }, "region": region });
        record["locations"] = json!([{ "physicalLocation": place }]);
    }
    record
}

/// In a message, `{0}` is a placeholder and `[text](target)` a link.
fn plain_text(text: &str) -> String {
    let text = text.replace('{', "{{").replace('}', "}}");
    if text.contains("](") { text.replace('[', r"\[").replace(']', r"\]") } else { text }
}

fn uri(file: &str) -> String {
    let encoded = file.bytes().map(|byte| match byte {
        _ if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) => char::from(byte).into(),
        _ => format!("%{byte:02X}"),
    });
    let encoded: String = encoded.collect();
    match Path::new(file).is_absolute() {
        true => format!("file:///{}", encoded.trim_start_matches('/')),
        false => encoded,
    }
}
