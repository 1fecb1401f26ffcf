//! `crd-schema diff`.

use std::collections::HashMap;

use annotate_snippets::renderer::{DEFAULT_ERROR_STYLE, DEFAULT_NOTE_STYLE, DEFAULT_WARNING_STYLE};
use serde_json::{Value, json};

use super::crds::Crds;
use super::input::Input;
use super::parallel;
use super::render::{file_and_line, with_location};
use super::report::{Report, Section, Stop};
use crate::files::read::Site;
use crate::model::{Code, Crd, Location, Release};
use crate::tools::{Change, Diff, Impact};

pub(super) fn run(old: &Input, new: &Input) -> Result<Report, Stop> {
    let (old, new) = (Crds::read_distinct(old)?, Crds::read_distinct(new)?);
    check_rule_sizes([&old, &new])?;
    let diff = Diff::between(&old.all, &new.all);
    let sides = [&new, &old].map(|crds| {
        let written = crds.all.iter().zip(&crds.sites);
        written.map(|(crd, site)| (crd.name(), (crd, site))).collect::<HashMap<_, _>>()
    });
    let locations = diff.changes().iter().map(|change| {
        let mut written = sides.iter().filter_map(|side| side.get(change.crd()));
        written.find_map(|(crd, site)| location(change, crd, site))
    });
    let counts =
        [("breaking", Impact::Breaking), ("review", Impact::Review), ("safe", Impact::Safe)];
    let counts = counts.map(|(key, impact)| (key, diff.count(impact))).into();
    let changes = Changes { locations: locations.collect(), diff };
    Ok(Report { section: Some(Box::new(changes)), counts, ..Report::default() })
}

/// A verdict on a rule that cannot be read would be a guess.
fn check_rule_sizes(sides: [&Crds<'_>; 2]) -> Result<(), Stop> {
    let written = sides.into_iter().flat_map(|crds| crds.all.iter().zip(&crds.sites));
    let refusals = parallel::map(written.map(|one| (0, one)).collect(), |(crd, site)| {
        let found = crd.check(Release::default()).into_iter();
        site.locate_all(found.filter(|found| found.is(Code::RuleTooLarge)))
    });
    let refusals = refusals.concat();
    if refusals.is_empty() { Ok(()) } else { Err(Stop(refusals)) }
}

/// Where the changed thing is written in `crd`, unless it is not there.
fn location(change: &Change, crd: &Crd, site: &Site<'_>) -> Option<Location> {
    let path = change.document_path(crd)?;
    (change.versions().is_empty() || site.has(&path)).then(|| site.excerpt(&path).location)
}

struct Changes {
    diff: Diff,
    /// For each change: in the new files, or in the old ones for what is gone.
    locations: Vec<Option<Location>>,
}

impl Changes {
    fn located(&self) -> impl Iterator<Item = (&Change, Option<&Location>)> {
        self.diff.changes().iter().zip(self.locations.iter().map(Option::as_ref))
    }
}

impl Section for Changes {
    fn key(&self) -> &'static str {
        "changes"
    }

    fn to_json(&self) -> Value {
        self.located().map(|(change, location)| with_location(json!(change), location)).collect()
    }

    fn to_text(&self, is_coloured: bool) -> Vec<String> {
        let places = self.located().map(|(change, location)| {
            location.filter(|_| change.impact() != Impact::Safe).map(file_and_line)
        });
        let label = |impact| if is_coloured { coloured(impact) } else { impact.to_string() };
        let mut text = String::new();
        self.diff
            .write(&Vec::from_iter(places), &label, &mut text)
            .expect("a string takes any text");
        vec![text]
    }

    fn fails(&self, deny_warnings: bool) -> bool {
        self.diff.is_breaking() || (deny_warnings && self.diff.count(Impact::Review) > 0)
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
