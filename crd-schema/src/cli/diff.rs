//! `crd-schema diff`.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use annotate_snippets::renderer::{DEFAULT_ERROR_STYLE, DEFAULT_NOTE_STYLE, DEFAULT_WARNING_STYLE};
use serde_json::{Value, json};

use super::accepted::Accepted;
use super::crds::Crds;
use super::input::Input;
use super::report::{Entry, Report, Section, Stop, file_and_line, with_location};
use crate::cel;
use crate::files::read::Site;
use crate::model::text::{counted, printable_line};
use crate::model::{Crd, Location, Severity};
use crate::tools::{Change, Diff, Impact, diff_report};

/// What to do with a file of accepted changes.
pub(super) enum Acceptance {
    None,
    Read(Accepted),
    Write(Accepted),
}

/// Changes with an `allowed` code pass, unless they are breaking.
pub(super) fn run(
    old: &Input,
    new: &Input,
    acceptance: Acceptance,
    allowed: &[&str],
) -> Result<Report, Stop> {
    let (old, new) = (Crds::read_distinct(old)?, Crds::read_distinct(new)?);
    check_rule_sizes([&old, &new])?;
    let diff = Diff::between(&old.all, &new.all);
    let sides = [&new, &old].map(|crds| {
        let written = crds.all.iter().zip(&crds.sites);
        written.map(|(crd, site)| (crd.name(), (crd, site))).collect::<HashMap<_, _>>()
    });
    let compared: BTreeSet<_> = sides.iter().flat_map(HashMap::keys).copied().collect();
    let breaking = Vec::from_iter(diff.changes().iter().filter(|c| c.impact() == Impact::Breaking));
    let (file, warning) = match &acceptance {
        Acceptance::None => (None, None),
        Acceptance::Read(file) => (Some(file), file.unused(&breaking, &compared)),
        Acceptance::Write(file) => (Some(file), file.write(&breaking, &compared).map(|()| None)?),
    };
    let judge = |change: &Change| {
        let [new, old] = [0, 1].map(|side| sides[side].get(change.crd()));
        let exact =
            [new, old].into_iter().flatten().find_map(|(crd, site)| location(change, crd, site));
        Judged {
            is_accepted: match (change.impact(), &acceptance) {
                (Impact::Breaking, Acceptance::Read(file)) => file.covers(change),
                (Impact::Breaking, Acceptance::Write(_)) => true,
                (impact, _) => impact == Impact::Review && allowed.contains(&change.code()),
            },
            nearest_new: new.map(|(crd, site)| nearest_location(change, crd, site)),
            location: exact,
            change: change.clone(),
        }
    };
    let changes = Changes {
        all: diff.changes().iter().map(judge).collect(),
        accepted_in: file.map(|file| file.path.clone()),
    };
    let count = |impact| changes.open().filter(|judged| judged.change.impact() == impact).count();
    let counts = vec![
        ("breaking", count(Impact::Breaking)),
        ("review", count(Impact::Review)),
        ("safe", count(Impact::Safe)),
        ("accepted", changes.all.len() - changes.open().count()),
    ];
    let (findings, summary) = (Vec::from_iter(warning), changes.summary());
    Ok(Report { findings, sections: vec![Box::new(changes)], summary, counts, ..Report::default() })
}

/// A verdict on a rule that cannot be read would be a guess.
fn check_rule_sizes(sides: [&Crds<'_>; 2]) -> Result<(), Stop> {
    let mut refusals = vec![];
    for (crd, site) in sides.into_iter().flat_map(|crds| crds.all.iter().zip(&crds.sites)) {
        for (index, version) in crd.versions.iter().enumerate() {
            let found = cel::oversize_rules(&version.schema).into_iter();
            let found = found.map(|found| found.in_version(index, &version.name).about(crd.name()));
            refusals.extend(site.locate_all(found));
        }
    }
    if refusals.is_empty() { Ok(()) } else { Err(Stop(refusals)) }
}

/// Where the changed thing is written in `crd`, unless it is not there.
fn location(change: &Change, crd: &Crd, site: &Site<'_>) -> Option<Location> {
    let path = change.document_path(crd)?;
    (change.versions().is_empty() || site.has(&path)).then(|| site.excerpt(&path).location)
}

fn nearest_location(change: &Change, crd: &Crd, site: &Site<'_>) -> Location {
    let versions = || crate::model::Path::of_keys("spec.versions");
    site.excerpt(&change.document_path(crd).unwrap_or_else(versions)).location
}

struct Judged {
    change: Change,
    /// In the new files, or in the old ones for what is gone.
    location: Option<Location>,
    /// A CI system can mark only lines that are there now.
    nearest_new: Option<Location>,
    is_accepted: bool,
}

struct Changes {
    all: Vec<Judged>,
    accepted_in: Option<PathBuf>,
}

impl Changes {
    fn open(&self) -> impl Iterator<Item = &Judged> {
        self.all.iter().filter(|judged| !judged.is_accepted)
    }

    fn summary(&self) -> String {
        let accepted = |impact| {
            let fits = |judged: &&Judged| judged.is_accepted && judged.change.impact() == impact;
            self.all.iter().filter(fits).count() as i64
        };
        let open = diff_report::summary(self.open().map(|judged| &judged.change));
        let mut parts = vec![match self.open().next() {
            None if !self.all.is_empty() => "no other changes".to_owned(),
            _ => open,
        }];
        if let Some(path) = &self.accepted_in {
            let changes = counted(accepted(Impact::Breaking), "breaking change");
            parts.insert(0, format!("{changes} accepted in `{}`", path.display()));
        }
        if let allowed @ 1.. = accepted(Impact::Review) {
            parts.insert(0, format!("{} allowed", counted(allowed, "change")));
        }
        printable_line(&parts.join("; "))
    }
}

impl Section for Changes {
    fn to_json(&self) -> (&'static str, Value) {
        let record = |judged: &Judged| {
            let mut record = with_location(json!(judged.change), judged.location.as_ref());
            record["accepted"] = judged.is_accepted.into();
            record
        };
        ("changes", self.all.iter().map(record).collect())
    }

    fn to_text(&self, is_coloured: bool) -> Vec<String> {
        let placed = self.open().map(|Judged { change, location, .. }| {
            (
                change,
                location.as_ref().filter(|_| change.impact() != Impact::Safe).map(file_and_line),
            )
        });
        let label = |impact| if is_coloured { coloured(impact) } else { impact.to_string() };
        vec![diff_report::report(&Vec::from_iter(placed), &label, ", which `--format json` lists")]
    }

    fn entries(&self) -> Vec<Entry<'_>> {
        let entries = self.open().filter_map(|Judged { change, location, nearest_new, .. }| {
            let severity = match change.impact() {
                Impact::Breaking => Severity::Error,
                Impact::Review => Severity::Warning,
                Impact::Safe => return None,
            };
            let parts = [change.crd().to_owned(), change.versions().join(", "), change.path()];
            Some(Entry {
                severity,
                code: change.code(),
                subject: Some(
                    Vec::from_iter(parts.into_iter().filter(|p| !p.is_empty())).join(", "),
                ),
                message: change.message(),
                advice: Some(format!("affects {}", change.affects())),
                location: nearest_new.as_ref().or(location.as_ref()).cloned(),
            })
        });
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.severity));
        entries
    }
}

fn coloured(impact: Impact) -> String {
    let style = match impact {
        Impact::Breaking => DEFAULT_ERROR_STYLE,
        Impact::Review => DEFAULT_WARNING_STYLE,
        Impact::Safe => DEFAULT_NOTE_STYLE,
    };
    format!("{style}{impact}{style:#}")
}
