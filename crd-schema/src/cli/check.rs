//! `crd-schema check`.

use std::collections::HashMap;

use super::input::Input;
use super::render::file_and_line;
use super::report::{Report, Stop, Verdicts};
use crate::files::read::{Object, Site};
use crate::model::{Code, Crd, Diagnostic, Path, Release};
use crate::server::check::check_together;
use crate::server::decode::decode_crd;

struct Checked<'a> {
    findings: Vec<Diagnostic>,
    /// A CRD that is accepted by itself, without its versions: only its names still matter.
    accepted: Option<Crd>,
    site: Site<'a>,
}

pub(super) fn run(input: &Input, target: Release) -> Result<Report, Stop> {
    let mut visited = input.visit(|object| object.is_crd().then(|| check(object, target)));
    compare(visited.iter_mut().flatten().flatten().collect());

    let (mut all, mut verdicts) = (Vec::new(), Verdicts::default());
    for result in visited {
        match result {
            Ok(Some(checked)) => {
                verdicts.add(&checked.findings);
                all.extend(checked.findings);
            }
            Ok(None) => verdicts.skipped += 1,
            Err(unread) => {
                verdicts.add_unread(&unread);
                all.push(unread);
            }
        }
    }
    if verdicts.accepted + verdicts.refused == 0 {
        all.push(input.has_no_crd());
        return Err(Stop(all));
    }
    Ok(verdicts.report("CRD", target, all))
}

fn check<'a>(object: &Object<'a>, target: Release) -> Checked<'a> {
    let (crd, mut found) = decode_crd(&object.value);
    found.extend(crd.iter().flat_map(|crd| crd.check(target)));
    let accepted = crd.filter(|_| !found.iter().any(Diagnostic::is_error));
    let accepted = accepted.map(Crd::without_versions);
    Checked { findings: object.site.locate_all(found), accepted, site: object.site.clone() }
}

/// Adds what is wrong only when the CRDs are installed together.
fn compare(mut all: Vec<&mut Checked<'_>>) {
    let name = Path::of_keys("metadata.name");
    let (mut distinct, mut positions) = (Vec::new(), HashMap::new());
    let mut found = Vec::new();
    for position in 0..all.len() {
        let Some(crd) = all[position].accepted.take() else { continue };
        let first = *positions.entry(crd.name().to_owned()).or_insert(position);
        if first == position {
            distinct.push(crd);
            continue;
        }
        let other = file_and_line(&all[first].site.excerpt(&name).location);
        let message = format!("`{}` is also defined at {other}", crd.name());
        let help = "applied together, the later one replaces the earlier";
        found.push((
            position,
            Diagnostic::warning(Code::RepeatedCrd, message).with_help(help).at(name.clone()),
        ));
    }
    let clashes = check_together(&distinct).into_iter();
    found.extend(clashes.filter_map(|clash| Some((*positions.get(clash.subject()?)?, clash))));
    for (position, diagnostic) in found {
        let Checked { findings, site, .. } = &mut *all[position];
        findings.push(site.locate(diagnostic));
    }
}
