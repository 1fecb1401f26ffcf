//! A diff as text for people, and as data for machines.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Serialize, Serializer};

use super::{Change, Diff, Impact, kinds};
use crate::model::Document;
use crate::model::text::counted;

/// Past this many, edits to documentation are counted and not listed.
const LISTED_DOCUMENTATION: usize = 3;

impl Impact {
    fn word(self) -> &'static str {
        match self {
            Self::Breaking => "breaking",
            Self::Review => "review",
            Self::Safe => "safe",
        }
    }
}

impl fmt::Display for Impact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(&[], &|impact| impact.to_string(), f)
    }
}

impl Diff {
    /// The report, with each of `places` under its change, and each impact as `label` spells it.
    pub(crate) fn write(
        &self,
        mut places: &[Option<String>],
        label: &dyn Fn(Impact) -> String,
        f: &mut dyn fmt::Write,
    ) -> fmt::Result {
        if self.changes.is_empty() {
            return writeln!(f, "no changes");
        }
        for of_crd in self.changes.chunk_by(|a, b| a.crd == b.crd) {
            writeln!(f, "{}\n", of_crd[0].crd.escape_debug())?;
            for alike in of_crd.chunk_by(|a, b| a.kind == b.kind) {
                f.write_str(&label(alike[0].impact()))?;
                write_group(alike, places.split_off(..alike.len()).unwrap_or_default(), f)?;
            }
        }
        let [breaking, review, safe] =
            [Impact::Breaking, Impact::Review, Impact::Safe].map(|impact| self.count(impact));
        writeln!(f, "{breaking} breaking, {review} worth a look, {safe} safe")
    }
}

/// What follows the impact for changes of one kind, so that whom they affect is said once.
fn write_group(alike: &[Change], places: &[Option<String>], f: &mut dyn fmt::Write) -> fmt::Result {
    let kind = alike[0].kind;
    write!(f, "[{}]", kind.code)?;
    if kind.impact != Impact::Safe {
        write!(f, ": affects {}", kind.affects)?;
    }
    if kind == kinds::DOCUMENTATION && alike.len() > LISTED_DOCUMENTATION {
        let places: BTreeSet<_> = alike.iter().map(|change| &change.path).collect();
        return writeln!(f, "\n  edited in {}\n", counted(places.len() as i64, "place"));
    }
    if kind == kinds::HELD_TO_FORMAT && alike.len() > 1 {
        let first = alike[0].path();
        return writeln!(
            f,
            "\n  {first} and {} now held to their formats\n",
            counted(alike.len() as i64 - 1, "more field")
        );
    }
    writeln!(f)?;
    for (index, change) in alike.iter().enumerate() {
        let (path, versions) = (change.path(), change.versions.join(", "));
        let versions = versions.escape_debug();
        match (path.is_empty(), change.versions.is_empty()) {
            (true, true) => write!(f, "  "),
            (true, false) => write!(f, "  {versions}: "),
            (false, _) => write!(f, "  {path} ({versions}): "),
        }?;
        writeln!(f, "{}", change.message)?;
        if let Some(Some(place)) = places.get(index) {
            writeln!(f, "    --> {place}")?;
        }
    }
    writeln!(f)
}

/// A list of the changes.
impl Serialize for Diff {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&self.changes)
    }
}

/// An object with a key for each accessor.
impl Serialize for Change {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let path = self.path();
        let versions = self.versions.iter().map(|name| Document::Text(name)).collect();
        let entries = vec![
            ("impact", Document::Text(self.impact().word())),
            ("code", Document::Text(self.code())),
            ("crd", Document::Text(&self.crd)),
            ("versions", Document::List(versions)),
            ("path", Document::Text(&path)),
            ("message", Document::Text(&self.message)),
            ("affects", Document::Text(self.affects())),
        ];
        Document::Map(entries).serialize(serializer)
    }
}
