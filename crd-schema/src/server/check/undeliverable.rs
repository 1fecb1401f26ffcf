//! The few texts that no YAML spelling gets through kustomize, Helm and server-side apply.

use super::report::Report;
use crate::go::go_json_size;
use crate::model::{Code, Crd, Diagnostic, Document, Path, Step};

/// These tools read JSON as YAML, where a key and its quotes may take this many characters.
const MAX_KEY_LENGTH: usize = 1024;

pub(super) fn check(report: &mut Report, crd: &Crd) {
    let mut errors = vec![];
    search(&crd.document(), &mut Path::default(), &mut errors);
    for mut error in errors {
        error.0.severity = report.mistake_severity();
        report.found.push(placed_in_schema(error, crd).written_at(report.origin));
    }
}

fn search(document: &Document<'_>, path: &mut Path, errors: &mut Vec<Diagnostic>) {
    let mut below = |step, key: Option<&str>, child| {
        path.push(step);
        errors.extend(key.and_then(key_error).map(|error| error.at(path.clone())));
        search(child, path, errors);
        path.pop();
    };
    match document {
        Document::List(items) => {
            items.iter().enumerate().for_each(|(index, item)| below(Step::Index(index), None, item))
        }
        Document::Map(entries) => entries
            .iter()
            .for_each(|(key, value)| below(Step::Key((*key).to_owned()), Some(key), value)),
        Document::Text(text) => errors.extend(text_error(text).map(|error| error.at(path.clone()))),
        _ => {}
    }
}

fn text_error(text: &str) -> Option<Diagnostic> {
    let found =
        text.chars().find(|c| matches!(c, '\u{7f}'..='\u{9f}' | '\u{fffe}' | '\u{ffff}'))?;
    let what =
        format!("U+{:04X} does not survive kustomize, Helm or server-side apply", u32::from(found));
    Some(
        Diagnostic::error(Code::UnportableText, what)
            .with_help("take that character out of the text"),
    )
}

fn key_error(key: &str) -> Option<Diagnostic> {
    let what = match key {
        "<<" => "kustomize drops a key named `<<`, however it is quoted".to_owned(),
        _ if go_json_size(&Document::Text(key)) > MAX_KEY_LENGTH => {
            format!(
                "kustomize, Helm and server-side apply fail on a key of over {} bytes",
                MAX_KEY_LENGTH - 2
            )
        }
        _ => return text_error(key),
    };
    Some(Diagnostic::error(Code::UnportableText, what).with_help("rename it"))
}

/// Turns a place in the manifest into the field that it describes, if it is in a schema.
fn placed_in_schema(error: Diagnostic, crd: &Crd) -> Diagnostic {
    let whole = error.0.path.clone();
    let [_, _, Step::Index(index), Step::Key(section), _, rest @ ..] = whole.steps() else {
        return error;
    };
    let Some(version) = crd.versions.get(*index).filter(|_| section == "schema") else {
        return error;
    };
    let (mut node, mut origin, mut path, mut rest) = (&version.schema, None, Path::default(), rest);
    loop {
        origin = node.origin.or(origin);
        let next = node.children().find_map(|(edge, child)| {
            let keys = Path::default().then(edge.into()).in_document();
            Some((edge, child, rest.strip_prefix(keys.steps())?))
        });
        let Some((edge, child, after)) = next else { break };
        path.push(edge.into());
        (node, rest) = (child, after);
    }
    error
        .at(path)
        .at_keyword(rest.iter().cloned().collect())
        .in_version(*index, &version.name)
        .written_at(origin)
}
