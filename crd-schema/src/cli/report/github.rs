//! A report as workflow commands, which GitHub Actions shows beside the lines of a pull request.

use super::Entry;
use super::entry::PIPED;
use crate::model::text::printable_line;

pub(super) fn write(entries: &[Entry<'_>], closing_lines: &[String]) -> String {
    // The runner takes `##[` anywhere in an ordinary line for a command.
    let closing =
        closing_lines.iter().map(|line| printable_line(line).replace("##[", "## [") + "\n");
    entries.iter().map(command).chain(closing).collect()
}

fn command(entry: &Entry<'_>) -> String {
    let mut properties = vec![];
    let file = entry.file().filter(|file| file != PIPED);
    if let Some((file, location)) = file.zip(entry.location.as_ref()) {
        properties.push(format!("file={}", property(&printable_line(&file))));
        properties.push(format!("line={}", location.line()));
        properties.extend(location.column().map(|column| format!("col={column}")));
    }
    properties.push(format!("title=crd-schema {}", entry.code));
    format!("::{} {}::{}\n", entry.severity, properties.join(","), data(&entry.words()))
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
