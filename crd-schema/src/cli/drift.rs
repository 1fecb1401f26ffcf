//! How the files in a folder differ from those that a generator would write.

use std::io;
use std::path::Path;

use similar::TextDiff;
use walkdir::WalkDir;

use super::input::cannot_read;
use super::out_dir::{Files, read_text};
use crate::model::{Code, Diagnostic, Severity};

/// How much of one file's difference is shown.
const MAX_DIFFERENCE_LINES: usize = 200;

const REGENERATE: &str = "run the same command without `--check`";

/// An error for each file that is missing or has other content, the latter with a unified diff.
pub(super) fn outdated(folder: &Path, files: &Files) -> Result<Vec<Diagnostic>, Diagnostic> {
    let mut found = Vec::new();
    for (name, content) in files {
        let path = folder.join(name);
        match read_text(&path) {
            Ok(present) if present == *content => {}
            Ok(present) => {
                let message = format!("`{}` is out of date", path.display());
                let help = format!(
                    "{REGENERATE}, to make these changes:\n{}",
                    difference(&present, content)
                );
                found.push(Diagnostic::error(Code::OutdatedFile, message).with_help(help));
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let message = format!("`{}` is missing", path.display());
                found.push(Diagnostic::error(Code::MissingFile, message).with_help(REGENERATE));
            }
            Err(error) => return Err(cannot_read(&path, &error)),
        }
    }
    Ok(found)
}

fn difference(present: &str, wanted: &str) -> String {
    // Past the limit the difference is still right, but may not be the shortest.
    let diff = TextDiff::configure()
        .timeout(std::time::Duration::from_secs(2))
        .diff_lines(present, wanted);
    let unified = diff.unified_diff().to_string();
    let mut shown: Vec<_> = unified.lines().take(MAX_DIFFERENCE_LINES).map(str::to_owned).collect();
    let hidden = unified.lines().count() - shown.len();
    shown.extend((hidden > 0).then(|| format!("... and {hidden} more lines")));
    shown.join("\n")
}

/// The files that are named like generated ones, and are not generated any more.
///
/// One in a group that the generator has is an `own` finding. One in another group is only a
/// warning, since a folder may also hold the CRDs of other projects.
pub(super) fn stale(folder: &Path, files: &Files, own: Severity) -> Vec<Diagnostic> {
    let patterns: Vec<_> = files.keys().filter_map(|name| Pattern::of(name)).collect();
    let entries = WalkDir::new(folder).max_depth(2).sort_by_file_name().into_iter().flatten();
    let found = entries.filter(|entry| !entry.file_type().is_dir()).filter_map(|entry| {
        let name = entry.path().strip_prefix(folder).ok()?.to_str()?.replace('\\', "/");
        let pattern = Pattern::of(&name).filter(|_| !files.contains_key(&name))?;
        let is_alike = |known: &Pattern<'_>| {
            (known.separator, known.extension) == (pattern.separator, pattern.extension)
        };
        let severity = match patterns.contains(&pattern) {
            true => own,
            false => patterns.iter().any(is_alike).then_some(Severity::Warning)?,
        };
        let message = format!("`{}` belongs to none of these resources", entry.path().display());
        Some(
            Diagnostic::new(severity, Code::StaleFile, message)
                .with_help("delete it, or move it to another folder"),
        )
    });
    found.collect()
}

/// What `GROUP_PLURAL.yaml` or `GROUP/KIND_VERSION.json` shares with the other files of its group.
#[derive(PartialEq)]
struct Pattern<'a> {
    group: &'a str,
    separator: char,
    extension: &'a str,
}

impl<'a> Pattern<'a> {
    fn of(name: &'a str) -> Option<Self> {
        let (stem, extension) = name.rsplit_once('.')?;
        let separator = if stem.contains('/') { '/' } else { '_' };
        let (group, rest) = stem.split_once(separator)?;
        let is_generated = group.contains('.') && !group.starts_with('.') && !rest.contains('.');
        is_generated.then_some(Self { group, separator, extension })
    }
}
