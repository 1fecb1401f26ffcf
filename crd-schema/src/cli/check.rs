//! `crd-schema check`.

use std::collections::{BTreeMap, HashMap};

use super::input::Input;
use super::render::file_and_line;
use super::report::{Report, Stop, Verdicts};
use crate::files::read::{Object, Site};
use crate::model::{Code, Crd, Diagnostic, Path, Release};
use crate::server::check::check_together;

struct Checked<'a> {
    findings: Vec<Diagnostic>,
    /// A CRD that is accepted by itself, without its versions: only its names still matter.
    accepted: Option<Crd>,
    site: Site<'a>,
}

pub(super) fn run(input: &Input, target: Release) -> Result<Report, Stop> {
    let (mut verdicts, mut accepted) = (Verdicts::default(), Vec::new());
    for result in input.visit(|object| object.is_crd().then(|| check(object, target))) {
        match result {
            Ok(Some(Checked { findings, accepted: crd, site })) => {
                verdicts.add(findings);
                accepted.extend(crd.map(|crd| (crd, site)));
            }
            Ok(None) => verdicts.skipped += 1,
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
    found.extend(crd.iter().flat_map(|crd| crd.check(target)));
    let accepted = crd.filter(|_| !found.iter().any(Diagnostic::is_error));
    let accepted = accepted.map(Crd::without_versions);
    Checked { findings: site.locate_all(found), accepted, site }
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
