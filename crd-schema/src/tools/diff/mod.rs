//! What changed between two sets of CRDs, and whom each change breaks.

mod conditions;
mod groups;

mod kinds;
mod limits;
mod merging;

#[cfg(all(test, feature = "cel"))]
mod random_edits;
mod reflexive;
pub(crate) mod report;
mod resource;
mod rules;
mod schema;
mod sides;
#[cfg(test)]
mod tests;
mod variants;
mod versions;

use std::collections::{BTreeMap, BTreeSet};

use kinds::ChangeKind;

use crate::model::text::steers;
use crate::model::{Crd, Path};
use crate::tools::prose::Prose;

const PROSE: Prose = Prose { code };

/// Users' text in backticks, on one line and unable to steer a terminal.
fn code(text: &str) -> String {
    let shown = text.chars().map(|c| match c {
        _ if steers(c) => c.escape_default().to_string(),
        _ => c.to_string(),
    });
    format!("`{}`", shown.collect::<String>())
}

#[cfg(feature = "cli")]
pub(crate) fn change_codes() -> impl Iterator<Item = &'static str> {
    kinds::ALL.iter().map(|kind| kind.code)
}

/// How much a [`Change`] matters to those who use the old CRD. The most serious sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Impact {
    /// Something that worked stops working, or could not be shown to go on working.
    Breaking,
    /// Worth a look: whether it breaks anyone depends on what a CRD does not say.
    Review,
    /// Nobody has to do anything.
    Safe,
}

/// One difference. If several versions of a CRD have it, it is listed once.
#[derive(Clone, Debug)]
pub struct Change {
    kind: &'static ChangeKind,
    crd: String,
    versions: Vec<String>,
    path: Path,
    message: String,
    /// See [`Log::note_to`].
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) to: String,
}

impl Change {
    /// The verdict.
    pub fn impact(&self) -> Impact {
        self.kind.impact
    }

    /// The stable name of this kind of change. The wording of messages may change; this does not.
    pub fn code(&self) -> &str {
        self.kind.code
    }

    /// The name of the CRD.
    pub fn crd(&self) -> &str {
        &self.crd
    }

    /// The versions that changed in this way. Empty for a change to the CRD as a whole.
    pub fn versions(&self) -> &[String] {
        &self.versions
    }

    /// The field, such as `spec.ports[*].name`. Empty for a change outside the schema.
    pub fn path(&self) -> String {
        self.path.to_string()
    }

    /// Where a manifest of `crd` would have the changed thing, unless it lacks the version.
    #[cfg(feature = "cli")]
    pub(crate) fn document_path(&self, crd: &Crd) -> Option<Path> {
        let Some(name) = self.versions.first() else { return Some(Path::of_keys("metadata.name")) };
        let index = crd.versions().position(|version| version == name)?;
        let version = Path::of_keys("spec.versions").index(index);
        Some(match self.path.in_document().steps() {
            [] => version.key("name"),
            steps => {
                steps.iter().cloned().fold(version.key("schema").key("openAPIV3Schema"), Path::then)
            }
        })
    }

    /// What changed.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Whom it breaks, or may break.
    pub fn affects(&self) -> &str {
        self.kind.affects
    }
}

/// The changes between two sets of CRDs. `Display` gives a report for people, and `Serialize` one
/// for machines.
///
/// ```
/// use crd_schema::{Crd, Diff};
///
/// fn assert_compatible(released: &[Crd], current: &[Crd]) {
///     let diff = Diff::between(released, current);
///     assert!(!diff.is_breaking(), "{diff}");
/// }
/// # assert_compatible(&[], &[]);
/// ```
#[derive(Clone, Debug)]
pub struct Diff {
    changes: Vec<Change>,
}

impl Diff {
    /// Compares the CRDs of the same name, and reports those that only one side has.
    pub fn between(old: &[Crd], new: &[Crd]) -> Self {
        let old_names: BTreeSet<_> = old.iter().map(Crd::name).collect();
        let by_name: BTreeMap<_, _> = new.iter().map(|crd| (crd.name(), crd)).collect();
        // By kind, which a renamed CRD keeps. The first name comes last.
        let mut added: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for crd in by_name.values().rev().filter(|crd| !old_names.contains(crd.name())) {
            added.entry(crd.kind()).or_default().push(*crd);
        }

        let mut changes = Vec::new();
        for before in old {
            let renamed = || added.get_mut(before.kind())?.pop();
            let successor = by_name.get(before.name()).copied().or_else(renamed);
            let mut log = Log::default();
            match successor {
                Some(after) => resource::compare(before, after, &mut log),
                None => log.note(kinds::CRD_REMOVED, "the CRD is gone"),
            }
            changes.extend(log.into_changes(before.name()));
        }
        for crd in added.into_values().flatten() {
            let mut log = Log::default();
            log.note(kinds::ADDED, "new CRD");
            changes.extend(log.into_changes(crd.name()));
        }
        changes.sort_by(|a, b| a.crd.cmp(&b.crd));
        Self { changes }
    }

    /// Every change, by CRD and then the most serious first.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Whether any change is [`Impact::Breaking`].
    pub fn is_breaking(&self) -> bool {
        self.changes.iter().any(|change| change.impact() == Impact::Breaking)
    }
}

/// The changes to one CRD so far, and the place that the comparison has come to.
#[derive(Default)]
struct Log {
    versions_by_note: BTreeMap<Note, Vec<String>>,
    version: Option<String>,
    path: Path,
    /// Opens each message, to say for which values the change holds.
    context: String,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Note {
    kind: &'static ChangeKind,
    path: Path,
    message: String,
    to: String,
}

impl Log {
    /// For a change that its kind and place tell from any other.
    fn note(&mut self, kind: &'static ChangeKind, message: impl AsRef<str>) {
        self.note_to(kind, message, "");
    }

    /// `to` says what the thing has become. Files of accepted changes hold it, so for a breaking
    /// change its spelling never changes.
    fn note_to(&mut self, kind: &'static ChangeKind, message: impl AsRef<str>, to: impl ToString) {
        let message = format!("{}{}", self.context, message.as_ref());
        self.add(Note { kind, path: self.path.clone(), message, to: to.to_string() });
    }

    fn add(&mut self, note: Note) {
        let versions = self.versions_by_note.entry(note).or_default();
        if versions.last() != self.version.as_ref() {
            versions.extend(self.version.clone());
        }
    }

    /// What `compare` notes at this place, for the caller to judge before it adds any.
    fn draft(&self, compare: impl FnOnce(&mut Self)) -> Vec<Note> {
        let (path, context) = (self.path.clone(), self.context.clone());
        let mut draft = Self { path, context, ..Self::default() };
        compare(&mut draft);
        draft.versions_by_note.into_keys().collect()
    }

    fn into_changes(self, crd: &str) -> impl Iterator<Item = Change> {
        self.versions_by_note.into_iter().map(|(Note { kind, path, message, to }, mut versions)| {
            versions.sort();
            Change { kind, crd: crd.to_owned(), versions, path, message, to }
        })
    }
}

impl Note {
    fn is_breaking(&self) -> bool {
        self.kind.impact == Impact::Breaking
    }

    /// For a change that looks breaking, and refuses nothing for this reason.
    fn excused(self, reason: &str) -> Self {
        Self { kind: kinds::HARMLESS, message: format!("{}; {reason}", self.message), ..self }
    }
}

/// The members of `these` that `those` lacks.
fn missing<'a, T: ToString>(these: &'a [T], those: &[T]) -> Vec<&'a T> {
    let known: BTreeSet<_> = those.iter().map(T::to_string).collect();
    these.iter().filter(|member| !known.contains(&member.to_string())).collect()
}
