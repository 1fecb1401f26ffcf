//! `crd-schema diff`.

use std::collections::HashMap;

use annotate_snippets::renderer::{DEFAULT_ERROR_STYLE, DEFAULT_NOTE_STYLE, DEFAULT_WARNING_STYLE};

use super::crds::Crds;
use super::finding::{Place, record};
use super::input::{Input, Site};
use super::report::{Details, Report, Stop};
use crate::model::{Crd, Json, Path};
use crate::tools::{Change, Diff, Impact};

pub(super) fn run(old: &Input, new: &Input) -> Result<Report, Stop> {
    let (old, new) = (Crds::read_distinct(old)?, Crds::read_distinct(new)?);
    let diff = Diff::between(&old.all, &new.all);
    let sides = [&new, &old].map(|crds| {
        let written = crds.all.iter().zip(&crds.sites);
        written.map(|(crd, site)| (crd.name(), (crd, site))).collect::<HashMap<_, _>>()
    });
    let places = diff.changes().iter().map(|change| {
        let mut written = sides.iter().filter_map(|side| side.get(change.crd()));
        written.find_map(|(crd, site)| place(change, crd, site))
    });
    let count = |impact| diff.changes().iter().filter(|change| change.impact() == impact).count();
    let counts =
        [("breaking", Impact::Breaking), ("review", Impact::Review), ("safe", Impact::Safe)];
    let counts = counts.map(|(key, impact)| (key, count(impact))).into();
    let changes = Changes { places: places.collect(), diff };
    Ok(Report { details: Some(Box::new(changes)), counts, ..Report::default() })
}

/// Where the changed thing is written in `crd`, unless it is not there.
fn place(change: &Change, crd: &Crd, site: &Site<'_>) -> Option<Place> {
    let Some(name) = change.versions().first() else {
        return Some(site.place(&Path::of_keys("metadata.name")));
    };
    let version =
        Path::of_keys("spec.versions").index(crd.versions.iter().position(|it| it.name == *name)?);
    let path = match change.schema_path().in_document().steps() {
        [] => version.key("name"),
        steps => {
            steps.iter().cloned().fold(version.key("schema").key("openAPIV3Schema"), Path::then)
        }
    };
    site.has(&path).then(|| site.place(&path))
}

struct Changes {
    diff: Diff,
    /// For each change: in the new files, or in the old ones for what is gone.
    places: Vec<Option<Place>>,
}

impl Details for Changes {
    fn key(&self) -> &'static str {
        "changes"
    }

    fn to_json(&self) -> Json {
        let records = self.diff.changes().iter().zip(&self.places).map(|(change, place)| {
            let mut fields = Json::from(serde_json::to_value(change).unwrap_or_default());
            if let (Json::Object(fields), Json::Object(place)) =
                (&mut fields, record(place.as_ref(), []))
            {
                fields.extend(place);
            }
            fields
        });
        Json::Array(records.collect())
    }

    fn to_text(&self, is_coloured: bool) -> Vec<String> {
        let places = self.diff.changes().iter().zip(&self.places);
        let places = places
            .map(|(change, place)| place.as_ref().filter(|_| change.impact() != Impact::Safe));
        let text = self
            .diff
            .with_places(&places.map(|place| place.map(Place::to_string)).collect::<Vec<_>>());
        let styles = [
            (Impact::Breaking, DEFAULT_ERROR_STYLE),
            (Impact::Review, DEFAULT_WARNING_STYLE),
            (Impact::Safe, DEFAULT_NOTE_STYLE),
        ];
        let painted = styles.iter().filter(|_| is_coloured).fold(text, |text, (impact, style)| {
            text.replace(&format!("\n{impact}["), &format!("\n{style}{impact}{style:#}["))
        });
        vec![painted]
    }

    fn fails(&self, deny_warnings: bool) -> bool {
        let is_doubtful = |change: &Change| change.impact() == Impact::Review;
        self.diff.is_breaking() || (deny_warnings && self.diff.changes().iter().any(is_doubtful))
    }
}
