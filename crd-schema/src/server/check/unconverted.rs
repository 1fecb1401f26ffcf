//! Several versions with no webhook. The server then only rewrites `apiVersion`, and prunes.

use super::report::Report;
use crate::meaning::{differences, losses, recover};
use crate::model::text::{listed, series};
use crate::model::{Code, Crd, Diagnostic, Path, Version};

/// A message names no more.
const MAX_PLACES: usize = 8;

pub(super) fn check(report: &mut Report, crd: &Crd) {
    let Ok(stored) = Version::storage_among(&crd.versions) else { return };
    if crd.versions.len() < 2 {
        return;
    }
    let stored_set = recover(&stored.schema);
    let webhook = report.either(
        "a webhook: `Bundle::conversion` declares it, and the feature `convert` implements it",
        "a webhook in `spec.conversion`",
    );
    for (index, other) in crd.versions.iter().enumerate().filter(|(_, version)| !version.storage) {
        let mut warn = |code, message: String, help: &str| {
            let found = Diagnostic::warning(code, message)
                .with_help(format!("{help}, or convert with {webhook}"))
                .written_at(other.origin);
            let entry = Path::of_keys("spec.versions").index(index);
            report.found.push(found.at(report.either(Path::default(), entry)));
        };
        let other_set = recover(&other.schema);
        let ways =
            [(other, &other_set, stored, &stored_set), (stored, &stored_set, other, &other_set)];
        for (from, from_set, to, to_set) in ways {
            let lost = losses(from_set, to_set);
            if !lost.is_empty() && (to.served || to.storage) {
                let paths = listed(lost.iter().map(|(path, _)| path.to_string()), "and");
                let message = format!("converting from {} to {} loses {paths}", from.name, to.name);
                warn(Code::LossyConversion, message, "give both versions the same fields");
            }
        }
        let found = differences(&other_set, &stored_set);
        if found.is_empty() || !other.served {
            continue;
        }
        let mut places = vec![];
        for (path, aspects) in found.iter().take(MAX_PLACES) {
            let place =
                if path.steps().is_empty() { "the whole".to_owned() } else { format!("`{path}`") };
            places.push(format!("{place} ({})", aspects.join(", ")));
        }
        places.extend(
            (found.len() > MAX_PLACES).then(|| format!("{} more", found.len() - MAX_PLACES)),
        );
        let message = format!(
            "{} and {} accept different values, and what one stores is read through the other \
             unchecked: they differ in {}",
            other.name,
            stored.name,
            series(places, "and")
        );
        warn(Code::VersionsDiffer, message, "give both versions the same types and limits");
    }
}
