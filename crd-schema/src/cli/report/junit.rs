//! A report as JUnit XML: a test case for each entry, and one that holds the summary.

use super::Entry;
use crate::model::Severity;
use crate::model::text::printable;

/// How a report's entries count.
#[derive(Clone, Copy)]
pub(super) enum Failing {
    From(Severity),
    /// The command could not run.
    AsErrors,
}

pub(super) fn write(entries: &[Entry<'_>], closing_lines: &[String], failing: Failing) -> String {
    let element = |entry: &Entry<'_>| match failing {
        Failing::AsErrors if entry.severity == Severity::Error => "error",
        Failing::From(least) if entry.severity >= least => "failure",
        _ => "system-out",
    };
    let mut cases: Vec<_> = entries.iter().map(|entry| case(entry, element(entry))).collect();
    if !closing_lines.is_empty() {
        cases.push(format!(
            "    <testcase classname=\"crd-schema\" name=\"summary\">\n      \
             <system-out>{}</system-out>\n    </testcase>\n",
            escaped(&closing_lines.join("\n"))
        ));
    }
    let count = |name| entries.iter().filter(|entry| element(entry) == name).count();
    let totals = format!(
        r#"name="crd-schema" tests="{}" failures="{}" errors="{}""#,
        cases.len(),
        count("failure"),
        count("error")
    );
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {totals}>\n  <testsuite {totals}>\n\
         {}  </testsuite>\n</testsuites>\n",
        cases.concat()
    )
}

fn case(entry: &Entry<'_>, element: &str) -> String {
    let file = entry.file().map(|file| escaped(&file));
    let line = entry.location.as_ref().map(|location| location.line());
    // CI systems merge cases of the same class and name.
    let subject = entry.subject.as_ref().map_or(String::new(), |subject| format!(" at {subject}"));
    let at = line.map_or(String::new(), |line| format!(" (line {line})"));
    let name = escaped(&format!("{}{subject}{at}: {}", entry.code, entry.message));
    let place =
        file.as_ref().zip(line).map(|(file, line)| format!(r#" file="{file}" line="{line}""#));
    let cause = match element {
        "system-out" => String::new(),
        _ => format!(r#" type="{}" message="{}""#, entry.code, escaped(entry.message)),
    };
    format!(
        "    <testcase classname=\"{}\" name=\"{name}\"{}>\n      \
         <{element}{cause}>{}</{element}>\n    </testcase>\n",
        file.as_deref().unwrap_or("crd-schema"),
        place.unwrap_or_default(),
        escaped(&entry.words()),
    )
}

/// For an attribute or for content. XML has no way to write most control characters.
fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in printable(text).chars() {
        match c {
            '&' | '<' | '>' | '"' | '\n' | '\t' => escaped += &format!("&#{};", u32::from(c)),
            '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(c),
        }
    }
    escaped
}
