//! A diff as text for people, and as data for machines.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Serialize, Serializer};

use super::kinds::{self, ChangeKind};
use super::{Change, Diff, Impact};
use crate::model::text::{counted, shortened};
use crate::model::{Document, Step};

/// A report with no more entries than this lists each.
const SHORT_REPORT: usize = 30;

/// Past this many, edits to documentation are counted and not listed.
const LISTED_DOCUMENTATION: usize = 3;

/// How much of a message a long report shows.
const MESSAGE_CHARS: usize = 300;

impl Impact {
    fn word(self) -> &'static str {
        match self {
            Self::Breaking => "breaking",
            Self::Review => "review",
            Self::Safe => "safe",
        }
    }

    /// How many entries the kinds of this impact share in a long report.
    fn room(self) -> usize {
        match self {
            Self::Breaking => 20,
            Self::Review => 8,
            Self::Safe => 0,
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
        let placed: Vec<_> = self.changes.iter().map(|change| (change, None)).collect();
        f.write_str(&report(&placed, &|impact| impact.to_string(), ""))?;
        writeln!(f, "{}", summary(&self.changes))
    }
}

/// A change, and the file and line to show under it.
pub(crate) type Placed<'a> = (&'a Change, Option<String>);

/// The same change to fields of the same name, wherever they are.
type Entry<'a, 'b> = Vec<&'b Placed<'a>>;

pub(crate) fn summary<'a>(changes: impl IntoIterator<Item = &'a Change>) -> String {
    let impacts: Vec<_> = changes.into_iter().map(Change::impact).collect();
    let [breaking, review, safe] = [Impact::Breaking, Impact::Review, Impact::Safe]
        .map(|wanted| impacts.iter().filter(|impact| **impact == wanted).count());
    match impacts.is_empty() {
        true => "no changes".to_owned(),
        false => format!("{breaking} breaking, {review} worth a look, {safe} safe"),
    }
}

/// A paragraph for each kind of change, the most serious first, with its impact as `label` spells
/// it. `way_to_the_rest` follows a count of changes that are left out.
pub(crate) fn report(
    changes: &[Placed<'_>],
    label: &dyn Fn(Impact) -> String,
    way_to_the_rest: &str,
) -> String {
    let entries = entries_by_kind(changes);
    let listed = entries.iter().filter(|(kind, entries)| !is_counted(kind, entries));
    let is_long = listed.map(|(_, entries)| entries.len()).sum::<usize>() > SHORT_REPORT;
    let crds: BTreeSet<_> = changes.iter().map(|(change, _)| &change.crd).collect();
    let only_crd = crds.first().filter(|_| crds.len() == 1);
    let mut text = only_crd.map_or(String::new(), |crd| format!("{}\n\n", crd.escape_debug()));
    for (kind, alike) in &entries {
        text += &format!("{}[{}]", label(kind.impact), kind.code);
        let shown = match is_long {
            _ if is_counted(kind, alike) => usize::from(kind.impact != Impact::Safe),
            true => share(kind.impact, &entries),
            false => alike.len(),
        };
        let (shown, others) = alike.split_at(shown.min(alike.len()));
        let others = others.iter().map(Vec::len).sum::<usize>() as i64;
        if shown.is_empty() {
            text += &format!(": {}\n\n", counted(others, "change"));
            continue;
        }
        if kind.impact != Impact::Safe {
            text += &format!(": affects {}", kind.affects);
        }
        text.push('\n');
        for entry in shown {
            text += &lines(entry, only_crd.is_none(), is_long);
        }
        if others > 0 {
            text += &format!("  and {}{way_to_the_rest}\n", counted(others, "more change"));
        }
        text.push('\n');
    }
    text
}

/// The entries of a kind are in the order of their first changes.
fn entries_by_kind<'a, 'b>(
    changes: &'b [Placed<'a>],
) -> BTreeMap<&'static ChangeKind, Vec<Entry<'a, 'b>>> {
    let (mut by_kind, mut positions) = (BTreeMap::<_, Vec<Entry>>::new(), BTreeMap::new());
    for placed @ (change, _) in changes {
        let field = change.path.steps().iter().rfind(|step| matches!(step, Step::Property(_)));
        let entries = by_kind.entry(change.kind).or_default();
        // Changes to whole CRDs and versions are few, and each is news.
        let key = (change.kind, field.ok_or((&change.crd, &change.versions)), &change.message);
        let position = *positions.entry(key).or_insert(entries.len());
        match entries.get_mut(position) {
            Some(entry) => entry.push(placed),
            None => entries.push(vec![placed]),
        }
    }
    by_kind
}

/// Whether the changes are too much alike for a list of them to say anything.
fn is_counted(kind: &ChangeKind, entries: &[Entry<'_, '_>]) -> bool {
    kind == kinds::DOCUMENTATION && entries.len() > LISTED_DOCUMENTATION
        || kind == kinds::HELD_TO_RANGE
}

/// The most entries that each kind of this impact can show within their common room.
fn share(impact: Impact, entries: &BTreeMap<&ChangeKind, Vec<Entry<'_, '_>>>) -> usize {
    let peers = || entries.iter().filter(|(kind, _)| kind.impact == impact);
    let taken = |share: usize| peers().map(|(_, alike)| alike.len().min(share)).sum::<usize>();
    let fitting = (1..=impact.room()).rfind(|share| taken(*share) <= impact.room());
    fitting.unwrap_or(impact.room().min(1))
}

fn lines(entry: &[&Placed<'_>], names_crd: bool, is_long: bool) -> String {
    let (change, place) = entry[0];
    let (path, versions) = (change.path(), change.versions.join(", "));
    let crd = names_crd.then(|| change.crd.escape_debug().to_string());
    let within = match (path.is_empty(), versions.escape_debug()) {
        (true, versions) => Some(versions.to_string()).filter(|text| !text.is_empty()),
        (false, versions) => Some(format!("{path} ({versions})")),
    };
    let subject = Vec::from_iter(crd.into_iter().chain(within)).join(", ");
    let colon = if subject.is_empty() { "" } else { ": " };
    let message = shortened(&change.message, if is_long { MESSAGE_CHARS } else { usize::MAX });
    let others = counted(entry.len() as i64 - 1, "more place");
    let note = match (place, entry.len()) {
        (Some(place), 1) => format!("    --> {place}\n"),
        (Some(place), _) => format!("    --> {place}, and the same in {others}\n"),
        (None, 1) => String::new(),
        (None, _) => format!("    and the same in {others}\n"),
    };
    format!("  {subject}{colon}{message}\n{note}")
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
