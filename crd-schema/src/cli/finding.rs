//! A diagnostic with its place in a file, as text like rustc's and as JSON.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Message, Origin, Renderer, Snippet};

use crate::files::read::{Position, Text};
use crate::model::{Diagnostic, Json};

/// How much of a long line is shown on each side of a finding, since JSON may be one line.
const CONTEXT_BYTES: usize = 200;

#[derive(Clone)]
pub(super) struct Finding {
    pub(super) diagnostic: Diagnostic,
    pub(super) place: Option<Box<Place>>,
}

#[derive(Clone)]
pub(super) struct Place {
    file: String,
    pub(super) position: Position,
    excerpt: String,
    /// The bytes of `excerpt` to underline.
    marked: Range<usize>,
}

impl Place {
    /// Of a span of several lines, only the first is kept.
    pub(super) fn new(file: &str, text: &Text, span: Range<usize>) -> Self {
        let (content, line) = (text.as_str(), text.line_at(span.start).1);
        let at = span.start.min(line.end);
        let boundary = |offset: &usize| content.is_char_boundary(*offset);
        let start =
            (at.saturating_sub(CONTEXT_BYTES).max(line.start)..at).find(boundary).unwrap_or(at);
        let end = (at..=line.end.min(at + CONTEXT_BYTES)).rfind(boundary).unwrap_or(at);
        Self {
            file: file.to_owned(),
            position: text.position(at),
            excerpt: content[start..end].to_owned(),
            marked: at - start..span.end.clamp(at, end) - start,
        }
    }

    /// Renders a message with the file, the line and the underlined source before its `notes`.
    fn render<'a>(
        &'a self,
        title: Group<'a>,
        notes: Vec<Message<'a>>,
        renderer: &Renderer,
    ) -> String {
        let (file, Position { line, column }) = (&self.file, self.position);
        if self.excerpt.is_empty() {
            return renderer
                .render(&[title.element(Origin::path(file).line(line)).elements(notes)]);
        }
        let snippet = Snippet::source(&self.excerpt)
            .path(file)
            .line_start(line)
            .annotation(AnnotationKind::Primary.span(self.marked.clone()));
        let text = renderer.render(&[title.element(snippet).elements(notes)]);
        // The renderer counts the column from the start of the excerpt, which may be clipped.
        let shown = self.excerpt[..self.marked.start].chars().count() + 1;
        text.replacen(&format!(":{line}:{shown}\n"), &format!(":{line}:{column}\n"), 1)
    }
}

/// A JSON record of `fields`, with the keys that say where its subject is written.
pub(super) fn record<const N: usize>(place: Option<&Place>, fields: [(&str, Json); N]) -> Json {
    let place = [
        ("file", text_or_null(place.map(|place| &*place.file))),
        ("line", place.map_or(Json::Null, |place| count(place.position.line))),
        ("column", place.map_or(Json::Null, |place| count(place.position.column))),
    ];
    object(fields.into_iter().chain(place))
}

pub(super) fn object<'a>(fields: impl IntoIterator<Item = (&'a str, Json)>) -> Json {
    Json::Object(fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
}

pub(super) fn text_or_null(text: Option<&str>) -> Json {
    text.map_or(Json::Null, Json::from)
}

pub(super) fn count(count: impl TryInto<i64>) -> Json {
    Json::Integer(count.try_into().unwrap_or(i64::MAX))
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", printable(&self.file), self.position.line)
    }
}

impl From<Diagnostic> for Finding {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, place: None }
    }
}

impl Finding {
    pub(super) fn to_text(&self, renderer: &Renderer) -> String {
        let found = &self.diagnostic;
        let level = if found.is_error() { Level::ERROR } else { Level::WARNING };
        let title = Group::with_title(level.primary_title(found.message()).id(found.code()));
        let notes = [("at", found.whereabouts()), ("help", found.help().map(str::to_owned))];
        let notes = notes.into_iter().filter_map(|(name, text)| {
            Some(Level::NOTE.with_name(name).message(printable(&text?)))
        });
        if let Some(place) = &self.place {
            return place.render(title, notes.collect(), renderer);
        }
        let origin =
            found.0.origin.map(|origin| Origin::path(format!("{origin} ({})", origin.holder)));
        renderer.render(&[title.elements(origin).elements(notes)])
    }

    pub(super) fn to_json(&self) -> Json {
        let found = &self.diagnostic;
        record(
            self.place.as_deref(),
            [
                ("severity", Json::String(found.severity().to_string())),
                ("code", found.code().into()),
                ("message", found.message().into()),
                ("help", text_or_null(found.help())),
                ("subject", text_or_null(found.0.subject.as_deref())),
                ("version", text_or_null(found.0.version.as_ref().map(|(_, name)| &**name))),
                ("path", Json::String(found.path())),
            ],
        )
    }
}

/// Keeps a file's text from steering the terminal.
pub(super) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "\u{fffd}")
}
