//! `crd-schema check`.

use std::collections::{BTreeMap, HashMap};

use super::input::Input;
use super::kinds::group_and_kind;
use super::report::{Report, Stop, Verdicts, file_and_line};
use crate::files::read::{Object, Site};
use crate::model::{Code, Crd, Diagnostic, Path, Release};
use crate::server::check::{check_together, oldest_release};

struct Checked<'a> {
    findings: Vec<Diagnostic>,
    /// A CRD that is accepted by itself, without its versions: only its names still matter.
    accepted: Option<Crd>,
    site: Site<'a>,
}

pub(super) fn run<'a>(input: &'a Input, target: Release) -> Result<Report, Stop> {
    let (mut verdicts, mut accepted) = (Verdicts::default(), Vec::new());
    let visit = |object: Object<'a>| match object.is_crd() {
        true => Ok(check(object, target)),
        false => Err(group_and_kind(&object)),
    };
    for result in input.visit(visit) {
        match result {
            Ok(Ok(Checked { findings, accepted: crd, site })) => {
                verdicts.add(findings);
                accepted.extend(crd.map(|crd| (crd, site)));
            }
            Ok(Err(other)) => verdicts.skip(other),
            Err(unread) => verdicts.add_unread(unread),
        }
    }
    if verdicts.accepted + verdicts.refused == 0 {
        verdicts.note(input.has_no_crd());
        return Err(Stop(verdicts.report("CRD", target).findings));
    }
    for findings in compare(accepted).into_values() {
        verdicts.accepted -= 1;
        verdicts.add(findings);
    }
    Ok(verdicts.report("CRD", target))
}

fn check(object: Object<'_>, target: Release) -> Checked<'_> {
    let (crd, mut found, site) = object.into_crd();
    found.extend(crd.iter().flat_map(|crd| findings_of(crd, target)));
    let accepted = crd.filter(|_| !found.iter().any(Diagnostic::is_error));
    let accepted = accepted.map(Crd::without_versions);
    Checked { findings: site.locate_all(found), accepted, site }
}

/// With one error for a CRD that only needs a newer release, in place of one for each use of it.
pub(super) fn findings_of(crd: &Crd, target: Release) -> Vec<Diagnostic> {
    let found = crd.check(target);
    let errors = found.iter().filter(|found| found.is_error()).count();
    if errors < 2 || !found.iter().any(|found| found.is(Code::RuleNeedsNewerRelease)) {
        return found;
    }
    let (Some(needed), last_errors) = oldest_release(crd, target) else { return found };
    let is_cause = |error: &&Diagnostic| error.is(Code::RuleNeedsNewerRelease);
    let place = |error: &Diagnostic| error.document_path();
    let last = last_errors.iter().find(is_cause).map(place);
    let causes = || found.iter().filter(is_cause);
    let Some(cause) = causes().find(|cause| Some(place(cause)) == last).or(causes().next()) else {
        return found;
    };
    let message = format!(
        "the CRD needs Kubernetes {needed} and has {errors} errors on {target}, such as: {}",
        cause.message()
    );
    let help = format!(
        "if your clusters have it, pass `--kubernetes {needed}` or put `kubernetes = \"{needed}\"` \
         into crd-schema.toml"
    );
    let single = cause.clone().reworded(&message).with_help(help);
    found.into_iter().filter(|found| !found.is_error()).chain([single]).collect()
}

/// What is wrong only when the CRDs are installed together, by the position of the one at fault.
fn compare(all: Vec<(Crd, Site<'_>)>) -> BTreeMap<usize, Vec<Diagnostic>> {
    let name = Path::of_keys("metadata.name");
    let (crds, sites): (Vec<_>, Vec<_>) = all.into_iter().unzip();
    let (mut distinct, mut positions) = (Vec::new(), HashMap::new());
    let mut found: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let mut add = |position: usize, finding| {
        found.entry(position).or_default().push(sites[position].locate(finding));
    };
    for (position, crd) in crds.into_iter().enumerate() {
        let first = *positions.entry(crd.name().to_owned()).or_insert(position);
        if first == position {
            distinct.push(crd);
            continue;
        }
        let other = file_and_line(&sites[first].excerpt(&name).location);
        let message = format!("`{}` is also defined at {other}", crd.name());
        let help = "applied together, the later one replaces the earlier";
        add(
            position,
            Diagnostic::warning(Code::RepeatedCrd, message).with_help(help).at(name.clone()),
        );
    }
    for clash in check_together(&distinct) {
        if let Some(position) = clash.subject().and_then(|name| positions.get(name)) {
            add(*position, clash);
        }
    }
    found
}
