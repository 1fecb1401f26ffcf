//! One finding, as text like rustc's and as JSON.

use annotate_snippets::{AnnotationKind, Group, Level, Message, Origin, Renderer, Snippet};
use serde_json::{Value, json};

use crate::model::{Diagnostic, Excerpt, Location};

pub(super) fn to_text(found: &Diagnostic, renderer: &Renderer) -> String {
    let level = if found.is_error() { Level::ERROR } else { Level::WARNING };
    let title = Group::with_title(level.primary_title(found.message()).id(found.code()));
    let notes = [("at", found.whereabouts()), ("help", found.help().map(str::to_owned))];
    let notes = notes
        .into_iter()
        .filter_map(|(name, text)| Some(Level::NOTE.with_name(name).message(printable(&text?))));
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
    let (file, line) = (location.file().unwrap_or_default(), location.line());
    if text.is_empty() {
        return renderer.render(&[title.element(Origin::path(file).line(line)).elements(notes)]);
    }
    let snippet = Snippet::source(text)
        .path(file)
        .line_start(line)
        .annotation(AnnotationKind::Primary.span(marked.clone()));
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
pub(super) fn with_location(mut record: Value, location: Option<&Location>) -> Value {
    record["file"] = location.and_then(Location::file).into();
    record["line"] = location.map(Location::line).into();
    record["column"] = location.and_then(Location::column).into();
    record
}

pub(super) fn file_and_line(location: &Location) -> String {
    format!("{}:{}", printable(location.file().unwrap_or_default()), location.line())
}

/// Keeps a file's text from steering the terminal.
pub(super) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "\u{fffd}")
}
