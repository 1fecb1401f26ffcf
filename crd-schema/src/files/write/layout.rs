//! The lines of a YAML document: block style, two spaces a level, and a list level with its key.
//!
//! No line is folded, since then a one-word edit would rewrap a whole description.

use super::scalar::{fits_a_block, float, key, text};
use crate::model::Document;

const INDENT: usize = 2;

/// YAML looks no further than this many characters for the `:` of a key that has no `?` before it.
const MAX_IMPLICIT_KEY: usize = 1024;

pub(super) fn to_yaml(document: &Document<'_>) -> String {
    let mut writer = Writer { yaml: "---\n".to_owned() };
    writer.value(document, 0);
    writer.yaml
}

struct Writer {
    yaml: String,
}

impl Writer {
    /// Continues the current line with a value, whose further lines start at `column`.
    fn value(&mut self, value: &Document<'_>, column: usize) {
        match value {
            Document::Null => self.end_line("null"),
            Document::Bool(flag) => self.end_line(&flag.to_string()),
            Document::Integer(integer) => self.end_line(&integer.to_string()),
            Document::Float(number) => self.end_line(&float(*number)),
            Document::Text(lines) if fits_a_block(lines) => self.block(lines, column),
            Document::Text(line) => self.end_line(&text(line)),
            Document::List(items) if items.is_empty() => self.end_line("[]"),
            Document::Map(entries) if entries.is_empty() => self.end_line("{}"),
            Document::List(items) => {
                for item in items {
                    self.start(column, "- ");
                    self.value(item, column + INDENT);
                }
            }
            Document::Map(entries) => {
                for (name, value) in entries {
                    self.entry(&key(name), value, column);
                }
            }
        }
    }

    fn entry(&mut self, key: &str, value: &Document<'_>, column: usize) {
        let is_explicit = key.chars().count() > MAX_IMPLICIT_KEY;
        if is_explicit {
            self.start(column, "? ");
            self.end_line(key);
        }
        self.start(column, if is_explicit { "" } else { key });
        let (separator, column) = match value {
            Document::List(items) if !items.is_empty() => (":\n", column),
            Document::Map(entries) if !entries.is_empty() && !is_explicit => {
                (":\n", column + INDENT)
            }
            _ => (": ", column + INDENT),
        };
        self.yaml += separator;
        self.value(value, column);
    }

    fn block(&mut self, lines: &str, column: usize) {
        self.end_line("|-");
        for line in lines.lines() {
            self.start(if line.is_empty() { 0 } else { column }, line);
            self.end_line("");
        }
    }

    /// Writes at `column`, which a line that has a `- ` already has reached.
    fn start(&mut self, column: usize, text: &str) {
        if self.yaml.ends_with('\n') {
            self.yaml += &" ".repeat(column);
        }
        self.yaml += text;
    }

    fn end_line(&mut self, text: &str) {
        self.yaml += text;
        self.yaml.push('\n');
    }
}
