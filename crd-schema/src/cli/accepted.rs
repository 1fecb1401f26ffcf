//! The file of breaking changes that `diff` lets pass.
//!
//! An entry names a change by its CRD, version, path and code, and by what the thing has become.
//! It never goes by the message, whose wording may change.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::out_dir;
use super::report::printable_json;
use super::settings::TomlFile;
use crate::model::text::counted;
use crate::model::{Code, Diagnostic};
use crate::tools::Change;

const HEAD: &str = "\
# Breaking changes that `crd-schema diff --accept` lets pass.
# `--write-accepted` rewrites this file, and keeps only what you put into `reason`.
format = 1
";

const KEYS: [&str; 7] = ["crd", "versions", "path", "code", "to", "message", "reason"];

/// The CRD, the path, the code, and what the thing has become.
type Identity = [String; 4];

pub(super) struct Accepted {
    pub(super) path: PathBuf,
    entries: BTreeMap<Identity, Vec<Entry>>,
}

struct Entry {
    versions: Vec<String>,
    message: String,
    reason: String,
    /// To report if no change matches it.
    unused: Diagnostic,
}

impl Accepted {
    pub(super) fn read(path: &Path) -> Result<Self, Diagnostic> {
        let file =
            TomlFile::read(path, Code::BadAcceptedFile).map_err(|unread| match path.exists() {
                true => unread,
                false => {
                    unread.with_help(format!("make it with `--write-accepted {}`", path.display()))
                }
            })?;
        let mut entries = BTreeMap::<_, Vec<_>>::new();
        for table in file.table(&["format", "change"])?.tables("change", &KEYS)? {
            let own = |text: &str| Ok(text.to_owned());
            let optional = |key| table.text(key, own).map(Option::unwrap_or_default);
            let required = |key| {
                let missing =
                    Diagnostic::error(Code::BadAcceptedFile, format!("this entry has no `{key}`"));
                let help = "take the entry from a file that `--write-accepted` has written";
                table.text(key, own)?.ok_or_else(|| table.place(missing.with_help(help)))
            };
            let identity =
                [required("crd")?, optional("path")?, required("code")?, optional("to")?];
            let unused = table.place(Diagnostic::warning(Code::UnusedAcceptance, ""));
            let (versions, reason) = (table.list("versions", own)?, optional("reason")?);
            entries.entry(identity).or_default().push(Entry {
                versions,
                message: optional("message")?,
                reason,
                unused,
            });
        }
        Ok(Self { path: path.to_owned(), entries })
    }

    /// A file that is there must be one of these, so that no other is overwritten.
    pub(super) fn read_if_there(path: &Path) -> Result<Self, Diagnostic> {
        if path.exists() {
            return Self::read(path);
        }
        Ok(Self { path: path.to_owned(), entries: BTreeMap::new() })
    }

    pub(super) fn covers(&self, change: &Change) -> bool {
        self.entries.get(&identity(change)).is_some_and(|entries| {
            let is_listed = |name| entries.iter().any(|entry| entry.versions.contains(name));
            change.versions().iter().all(is_listed)
        })
    }

    /// A warning if entries for the `compared` CRDs match no change. Such an entry would let the
    /// same change pass unseen at a later time.
    pub(super) fn unused(
        &self,
        changes: &[&Change],
        compared: &BTreeSet<&str>,
    ) -> Option<Diagnostic> {
        let used: BTreeSet<_> = changes.iter().map(|change| identity(change)).collect();
        let unused = self
            .entries
            .iter()
            .filter(|(key, _)| compared.contains(&*key[0]) && !used.contains(*key));
        let unused: Vec<_> = unused.flat_map(|(_, entries)| entries).collect();
        let first =
            unused.iter().min_by_key(|entry| entry.unused.location().map(|at| at.line()))?;
        let message = match unused.len() as i64 - 1 {
            0 => "this accepted change is not among the changes".to_owned(),
            more => format!(
                "this accepted change and {} are not among the changes",
                counted(more, "other")
            ),
        };
        let help = format!("write the file again, with `--write-accepted {}`", self.path.display());
        Some(first.unused.clone().reworded(&message).with_help(help))
    }

    /// Writes these changes in place of the entries for the `compared` CRDs.
    pub(super) fn write(
        &self,
        changes: &[&Change],
        compared: &BTreeSet<&str>,
    ) -> Result<(), Diagnostic> {
        let mut blocks = Vec::new();
        for change in changes {
            let key = identity(change);
            let known = self.entries.get(&key).into_iter().flatten().map(|entry| &*entry.reason);
            let reasons = BTreeSet::from_iter(known.filter(|reason| !reason.is_empty()));
            let reason = Vec::from_iter(reasons).join("\n");
            blocks.push((key.clone(), block(&key, change.versions(), change.message(), &reason)));
        }
        for (key, entries) in self.entries.iter().filter(|(key, _)| !compared.contains(&*key[0])) {
            let kept = entries
                .iter()
                .map(|entry| block(key, &entry.versions, &entry.message, &entry.reason));
            blocks.extend(kept.map(|block| (key.clone(), block)));
        }
        blocks.sort();
        let blocks: String = blocks.into_iter().map(|(_, block)| block).collect();
        out_dir::write_file(&self.path, &format!("{HEAD}{blocks}"))
    }
}

fn identity(change: &Change) -> Identity {
    [change.crd().to_owned(), change.path(), change.code().to_owned(), change.to.clone()]
}

/// A JSON string, with every control character escaped, is a TOML string too.
fn block(
    [crd, path, code, to]: &Identity,
    versions: &[String],
    message: &str,
    reason: &str,
) -> String {
    let values = [
        json!(crd),
        json!(versions),
        json!(path),
        json!(code),
        json!(to),
        json!(message),
        json!(reason),
    ];
    let lines = KEYS.iter().zip(values);
    let lines =
        lines.filter(|(key, value)| **key == "reason" || *value != "" && *value != json!([]));
    let lines: String = lines.map(|(key, value)| format!("{key} = {value}\n")).collect();
    format!("\n[[change]]\n{}", printable_json(&lines))
}
