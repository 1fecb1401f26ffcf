//! `crd-schema validate`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use super::crds::Crds;
use super::input::Input;
use super::report::{Report, Stop, Verdicts};
use super::stored::Stored;
use crate::files::read::Object;
use crate::model::text::{counted, nearest};
use crate::model::{Code, Diagnostic, Path, Release};
use crate::server::validate::Validator;

/// How many of the skipped kinds the summary names.
const NAMED_KINDS: usize = 8;

/// The kinds whose `apiVersion` is rightly a bare `v1`.
const CORE_KINDS: &str = "Binding ComponentStatus ConfigMap Endpoints Event LimitRange Namespace Node \
    PersistentVolume PersistentVolumeClaim Pod PodTemplate ReplicationController ResourceQuota \
    Secret Service ServiceAccount";

enum Outcome {
    Judged {
        findings: Vec<Diagnostic>,
        is_update: bool,
    },
    Skipped {
        kind: String,
        warning: Option<Diagnostic>,
    },
    /// Its CRD is refused or ambiguous, which stops the command.
    Undecided,
}

pub(super) fn run(
    crds: &Input,
    old: Option<&Input>,
    objects: &Input,
    target: Release,
) -> Result<Report, Stop> {
    let crds = Crds::read(crds)?;
    let stored = old.map(Stored::read).transpose()?.unwrap_or_default();
    let cluster = Cluster::new(&crds, stored, target);
    let outcomes = objects.visit(|object| cluster.judge(object));
    let unusable = cluster.kinds.values().filter_map(|kind| kind.validator.get()?.as_ref().err());
    let unusable: Vec<_> = unusable.flatten().cloned().collect();
    if !unusable.is_empty() {
        return Err(Stop(unusable));
    }

    if outcomes.is_empty() {
        // As from a command that failed before the pipe.
        let message = format!("there is no object in {}", objects.label);
        return Err(Diagnostic::error(Code::NoObject, message).into());
    }

    let (mut all, mut verdicts, mut updates) = (Vec::new(), Verdicts::default(), 0);
    let mut skipped_kinds = BTreeSet::new();
    for outcome in outcomes {
        match outcome {
            Ok(Outcome::Judged { findings, is_update }) => {
                verdicts.add(&findings);
                updates += usize::from(is_update);
                all.extend(findings);
            }
            Ok(Outcome::Skipped { kind, warning }) => {
                verdicts.skipped += 1;
                skipped_kinds.insert(kind);
                all.extend(warning);
            }
            Ok(Outcome::Undecided) => {}
            Err(unread) => {
                verdicts.add_unread(&unread);
                all.push(unread);
            }
        }
    }
    if verdicts.accepted + verdicts.refused == 0 {
        let message = format!("no object in {} is of a kind that the CRDs define", objects.label);
        all.push(Diagnostic::warning(Code::NothingValidated, message));
    } else if let Some(old) = old.filter(|_| updates == 0) {
        let message =
            format!("no object has an earlier state in {}, so each was judged as new", old.label);
        let help = "an update has the same group, kind, namespace and name";
        all.push(Diagnostic::warning(Code::NothingUpdated, message).with_help(help));
    }
    let mut report = verdicts.report("object", target, all);
    report.counts.push(("updates", updates));
    if !skipped_kinds.is_empty() {
        let named: Vec<_> = skipped_kinds.iter().take(NAMED_KINDS).map(String::as_str).collect();
        let more = if skipped_kinds.len() > NAMED_KINDS { ", ..." } else { "" };
        report.summary += &format!(" (no CRD for {}{more})", named.join(", "));
    }
    if old.is_some() {
        report.summary += &format!("; {}", counted(updates as i64, "update"));
    }
    Ok(report)
}

/// What stands in for a cluster that has the CRDs and the old objects.
struct Cluster<'a> {
    crds: &'a Crds<'a>,
    /// By group and kind.
    kinds: BTreeMap<(&'a str, &'a str), DefinedKind<'a>>,
    stored: Stored,
    target: Release,
}

/// A group and kind that some CRD defines.
#[derive(Default)]
struct DefinedKind<'a> {
    /// The positions of the CRDs that define it.
    crds: Vec<usize>,
    /// Made on first use, so that a CRD that no object needs can stop nothing.
    validator: OnceLock<Result<Validator<'a>, Vec<Diagnostic>>>,
}

impl<'a> Cluster<'a> {
    fn new(crds: &'a Crds<'a>, stored: Stored, target: Release) -> Self {
        let mut kinds: BTreeMap<_, DefinedKind<'_>> = BTreeMap::new();
        for (index, crd) in crds.all.iter().enumerate() {
            kinds.entry((crd.group(), crd.kind())).or_default().crds.push(index);
        }
        Self { crds, kinds, stored, target }
    }

    fn judge(&self, object: &Object<'_>) -> Outcome {
        let (group, name) = object.group_and_kind();
        let Some(kind) = self.kinds.get(&(group, name)) else {
            let warning = self.missing_group(object).or_else(|| self.misspelling(group, name));
            let warning = warning.map(|warning| object.site.locate(warning));
            return Outcome::Skipped { kind: name.to_owned(), warning };
        };
        let Ok(validator) = kind.validator.get_or_init(|| self.install(&kind.crds)) else {
            return Outcome::Undecided;
        };
        let old = self.stored.earlier_state(object);
        let found = validator.validate(&mut object.value.clone(), old).into_iter();
        let findings = object.site.locate_all(found.map(|found| found.about(&title(object))));
        Outcome::Judged { findings, is_update: old.is_some() }
    }

    fn install(&self, candidates: &[usize]) -> Result<Validator<'a>, Vec<Diagnostic>> {
        let (crd, site) = (&self.crds.all[candidates[0]], &self.crds.sites[candidates[0]]);
        if let [first, second, ..] = *candidates {
            return Err(vec![self.crds.clash(first, second)]);
        }
        let mut errors =
            site.locate_all(crd.check(self.target).into_iter().filter(Diagnostic::is_error));
        if errors.is_empty() {
            return Validator::new(crd, self.target).map_err(|error| Stop::from(error).0);
        }
        let message = format!(
            "Kubernetes {} refuses the CRD `{}`, so its objects cannot be judged",
            self.target,
            crd.name()
        );
        let help = "mend the CRD, or name your cluster's release with `--kubernetes`";
        errors.push(Diagnostic::error(Code::RefusedCrd, message).with_help(help));
        Err(errors)
    }

    /// An `apiVersion` that is only a version, on a kind that a CRD defines.
    fn missing_group(&self, object: &Object<'_>) -> Option<Diagnostic> {
        let (version, kind) = (object.text("apiVersion")?, object.text("kind")?);
        if version.contains(['/', '.']) || CORE_KINDS.split(' ').any(|core| core == kind) {
            return None;
        }
        let (group, _) = self.kinds.keys().find(|known| known.1 == kind)?;
        let message = format!("the `apiVersion` names no group, so this `{kind}` is skipped");
        let warning = Diagnostic::warning(Code::NearKind, message)
            .with_help(format!("did you mean `{group}/{version}`?"));
        Some(warning.at(Path::of_keys("apiVersion")))
    }

    /// A kind without a CRD is skipped, so a misspelt one would pass unseen.
    fn misspelling(&self, group: &str, kind: &str) -> Option<Diagnostic> {
        let kinds = || self.kinds.keys().filter(|known| known.0 == group).map(|known| known.1);
        let groups = self.kinds.keys().filter(|known| known.1 == kind).map(|known| known.0);
        // No kind can have such a character, so any of the group's is a better guess.
        let is_garbled = kind.contains(|c: char| !c.is_ascii_alphanumeric() && c != '-');
        let (key, right) = match nearest(kind, kinds()).or_else(|| kinds().find(|_| is_garbled)) {
            Some(right) => ("kind", right),
            None => ("apiVersion", nearest(group, groups)?),
        };
        let message = format!("no CRD defines `{kind}` in the group `{group}`, so it is skipped");
        let warning = Diagnostic::warning(Code::NearKind, message)
            .with_help(format!("did you mean `{right}`?"));
        Some(warning.at(Path::of_keys(key)))
    }
}

/// As kubectl names it: `Scaler/web`.
fn title(object: &Object<'_>) -> String {
    let (_, kind) = object.group_and_kind();
    object.name().map_or_else(|| kind.to_owned(), |name| format!("{kind}/{name}"))
}
