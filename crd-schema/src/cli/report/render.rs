//! One finding, as text like rustc's and as JSON.

use annotate_snippets::{AnnotationKind, Group, Level, Message, Origin, Renderer, Snippet};
use serde_json::{Value, json};

use crate::model::text::{printable, printable_line, steers};
use crate::model::{Diagnostic, Excerpt, Location};

pub(super) fn to_text(found: &Diagnostic, renderer: &Renderer) -> String {
    let level = if found.is_error() { Level::ERROR } else { Level::WARNING };
    let title =
        Group::with_title(level.primary_title(printable_line(found.message())).id(found.code()));
    let notes = [
        ("at", found.whereabouts().as_deref().map(printable_line)),
        ("source", found.location().and_then(|at| at.source).as_deref().map(printable_line)),
        ("help", found.help().map(printable)),
    ];
    let notes = notes
        .into_iter()
        .filter_map(|(name, text)| Some(Level::NOTE.with_name(name).message(text?)));
    if let Some(excerpt) = found.excerpt() {
        return with_excerpt(title, excerpt, notes.collect(), renderer);
    }
    let origin = found.origin().map(|origin| Origin::path(format!("{origin} ({})", origin.holder)));
    renderer.render(&[title.elements(origin).elements(notes)])
}

/// A message with the file, the line and the underlined source before its `notes`.
fn with_excerpt<'a>(
    title: Group<'a>,
    Excerpt { location, text, marked }: &'a Excerpt,
    notes: Vec<Message<'a>>,
    renderer: &Renderer,
) -> String {
    let (file, line) = (printable_line(location.file().unwrap_or_default()), location.line());
    if text.is_empty() {
        return renderer.render(&[title.element(Origin::path(file).line(line)).elements(notes)]);
    }
    let [start, end] = [marked.start, marked.end].map(|at| printable(&text[..at]).len());
    let snippet = Snippet::source(printable(text))
        .path(file)
        .line_start(line)
        .annotation(AnnotationKind::Primary.span(start..end));
    let rendered = renderer.render(&[title.element(snippet).elements(notes)]);
    // The renderer cannot be told that an excerpt starts in the middle of its line.
    let shown = text[..marked.start].chars().count() + 1;
    let column = location.column().unwrap_or(shown);
    rendered.replacen(&format!(":{line}:{shown}\n"), &format!(":{line}:{column}\n"), 1)
}

pub(super) fn to_json(found: &Diagnostic) -> Value {
    let record = json!({
        "severity": found.severity().to_string(),
        "code": found.code(),
        "message": found.message(),
        "help": found.help(),
        "subject": found.subject(),
        "version": found.version(),
        "path": found.path(),
    });
    with_location(record, found.location().as_ref())
}

/// Adds to a JSON object the keys that say where its subject is written.
pub(in crate::cli) fn with_location(mut record: Value, location: Option<&Location>) -> Value {
    record["file"] = location.and_then(Location::file).into();
    record["line"] = location.map(Location::line).into();
    record["column"] = location.and_then(Location::column).into();
    record["source"] = location.and_then(|location| location.source.as_deref()).into();
    record
}

pub(in crate::cli) fn file_and_line(location: &Location) -> String {
    let source = location.source.as_ref().map_or(String::new(), |source| format!(" ({source})"));
    printable_line(&format!("{}:{}{source}", location.file().unwrap_or_default(), location.line()))
}

/// Escapes the control characters that JSON may hold raw.
pub(in crate::cli) fn printable_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        match c {
            _ if c >= '\u{7f}' && steers(c) => escaped += &format!("\\u{:04x}", u32::from(c)),
            _ => escaped.push(c),
        }
    }
    escaped
}
