//! `crd-schema validate`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::check::findings_of;
use super::crds::Crds;
use super::input::Input;
use super::kinds::{KnownKinds, group_and_kind, needs_no_crd};
use super::report::{Report, Stop, Verdicts};
use super::settings::KindPattern;
use super::stored::Stored;
use crate::files::read::Object;
use crate::model::text::{counted, shortened};
use crate::model::{Code, Diagnostic, MAX_FINDINGS_BYTES, Release, Severity};
use crate::server::validate::Validator;

/// How many of the skipped kinds the summary names.
const NAMED_KINDS: usize = 8;

/// No name may be longer, and each finding repeats it.
const MAX_NAME_CHARS: usize = 253;

enum Outcome {
    Judged {
        findings: Vec<Diagnostic>,
        is_update: bool,
    },
    /// Other objects have used up the room for findings.
    Unreported {
        worst: Severity,
        is_update: bool,
    },
    Skipped {
        group_and_kind: (String, String),
        warning: Option<Diagnostic>,
    },
    /// Its CRD is refused or ambiguous, which stops the command.
    Undecided,
}

/// What the cluster has of the objects already.
#[derive(Clone, Copy)]
pub(super) enum Past<'a> {
    Nothing,
    /// Nothing, and they come by server-side apply.
    NothingToApplyTo,
    /// Their earlier states.
    Replace(&'a Input),
    /// The objects themselves.
    Stored,
}

/// Which objects need a CRD.
#[derive(Clone, Copy)]
pub(super) struct Strictness<'a> {
    pub(super) requires_crds: bool,
    pub(super) skipped: &'a [KindPattern],
}

pub(super) fn run(
    crds: &Input,
    past: Past<'_>,
    objects: &Input,
    strictness: Strictness<'_>,
    target: Release,
) -> Result<Report, Stop> {
    let old = match past {
        Past::Replace(old) => Some(old),
        _ => None,
    };
    let crds = Crds::read(crds)?;
    let earlier = old.map(Stored::read).transpose()?.unwrap_or_default();
    let cluster = Cluster::new(&crds, earlier, past, strictness, target);
    let are_stored = matches!(past, Past::Stored);
    let (mut verdicts, mut updates) = (Verdicts::default(), 0);

    for outcome in objects.visit(|object| cluster.judge(object)) {
        match outcome {
            Ok(Outcome::Judged { findings, is_update }) => {
                verdicts.add(findings);
                updates += usize::from(is_update);
            }
            Ok(Outcome::Unreported { worst, is_update }) => {
                verdicts.add_unreported(worst);
                updates += usize::from(is_update);
            }
            Ok(Outcome::Skipped { group_and_kind, warning }) => {
                verdicts.skip(group_and_kind);
                warning.into_iter().for_each(|warning| verdicts.note(warning));
            }
            Ok(Outcome::Undecided) => {}
            Err(unread) => verdicts.add_unread(unread),
        }
    }
    let kinds = cluster.kinds.values().flat_map(BTreeMap::values);
    let unusable = kinds.filter_map(|kind| kind.validator.get()?.as_ref().err());
    let unusable: Vec<_> = unusable.flatten().cloned().collect();
    if !unusable.is_empty() {
        return Err(Stop(unusable));
    }
    let is_empty = verdicts.accepted + verdicts.refused + verdicts.skipped == 0;
    // `kubectl get` prints an empty list if nothing is stored.
    if is_empty && !(are_stored && objects.has_documents()) {
        // As from a command that failed before the pipe.
        let message = format!("there is no object in {}", objects.label);
        return Err(objects.explaining(Diagnostic::error(Code::NoObject, message)).into());
    }

    if verdicts.accepted + verdicts.refused == 0 && !is_empty {
        let message =
            format!("no object in {} was validated: each is skipped, or has no CRD", objects.label);
        verdicts.note(Diagnostic::warning(Code::NothingValidated, message));
    } else if let Some(old) = old.filter(|_| updates == 0) {
        let message = format!(
            "no object has an earlier state in {}, so each was validated as new",
            old.label
        );
        let help = "an update has the same group, kind, namespace and name";
        verdicts.note(Diagnostic::warning(Code::NothingUpdated, message).with_help(help));
    }
    let skipped_kinds =
        BTreeSet::from_iter(verdicts.skipped_kinds.0.keys().map(|(_, kind)| kind.clone()));
    let mut report = verdicts.report(if are_stored { "stored object" } else { "object" }, target);
    report.counts.push(("updates", updates));
    if !skipped_kinds.is_empty() {
        let named: Vec<_> = skipped_kinds.iter().take(NAMED_KINDS).map(String::as_str).collect();
        let more = if skipped_kinds.len() > NAMED_KINDS { ", ..." } else { "" };
        report.summary += &format!(" ({}{more})", named.join(", "));
    }
    if old.is_some() {
        report.summary +=
            &format!("; {} validated as a replace", counted(updates as i64, "update"));
    }
    Ok(report)
}

/// What stands in for a cluster that has the CRDs and the old objects.
struct Cluster<'a> {
    crds: &'a Crds<'a>,
    /// By group and kind.
    kinds: BTreeMap<&'a str, BTreeMap<&'a str, DefinedKind<'a>>>,
    known: KnownKinds<'a>,
    earlier: Stored,
    past: Past<'a>,
    strictness: Strictness<'a>,
    target: Release,
    /// What the findings of all cores take so far.
    findings_bytes: AtomicUsize,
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
    fn new(
        crds: &'a Crds<'a>,
        earlier: Stored,
        past: Past<'a>,
        strictness: Strictness<'a>,
        target: Release,
    ) -> Self {
        let mut kinds: BTreeMap<_, BTreeMap<_, DefinedKind<'_>>> = BTreeMap::new();
        for (index, crd) in crds.all.iter().enumerate() {
            kinds.entry(crd.group()).or_default().entry(crd.kind()).or_default().crds.push(index);
        }
        Self {
            crds,
            kinds,
            known: KnownKinds::of(&crds.all),
            earlier,
            past,
            strictness,
            target,
            findings_bytes: 0.into(),
        }
    }

    fn judge(&self, object: Object<'_>) -> Outcome {
        let (group, name) = object.group_and_kind();

        let defined = self.kinds.get(group).and_then(|kinds| kinds.get(name));
        let Some(kind) = defined.filter(|_| !self.is_exempt(group, name)) else {
            return self.without_crd(&object);
        };
        let Ok(validator) = kind.validator.get_or_init(|| self.install(&kind.crds)) else {
            return Outcome::Undecided;
        };
        let (old, title) = (self.earlier.earlier_state(&object), title(&object));
        let (value, site) = object.into_parts();
        let found = match (value, self.past) {
            (Ok(mut value), Past::Stored) => validator.validate_stored(&mut value),
            (Ok(mut value), Past::NothingToApplyTo) => validator.validate_applied(&mut value),
            (Ok(mut value), _) => validator.validate(&mut value, old.as_ref()),
            (Err(refusal), _) => vec![refusal],
        };
        if let Some(worst) = found.iter().map(Diagnostic::severity).max() {
            let bytes = found.iter().map(Diagnostic::footprint).sum();
            if self.findings_bytes.fetch_add(bytes, Ordering::Relaxed) >= MAX_FINDINGS_BYTES {
                return Outcome::Unreported { worst, is_update: old.is_some() };
            }
        }
        let findings = site.locate_all(found.into_iter().map(|found| found.about(&title)));
        Outcome::Judged { findings, is_update: old.is_some() }
    }

    fn is_exempt(&self, group: &str, kind: &str) -> bool {
        self.strictness.skipped.iter().any(|skipped| skipped.matches(group, kind))
    }

    fn without_crd(&self, object: &Object<'_>) -> Outcome {
        let (group, kind) = group_and_kind(object);
        let is_exempt = self.is_exempt(&group, &kind);
        let is_built_in =
            needs_no_crd(&group, &kind) && self.known.longer_group(&group, &kind).is_none();
        if self.strictness.requires_crds && !is_exempt && !is_built_in {
            let missing = object.site.locate(self.known.missing_crd(object).about(&title(object)));
            return Outcome::Judged { findings: vec![missing], is_update: false };
        }
        let warning = self.known.near_miss(object).filter(|_| !is_exempt);
        let warning = warning.map(|warning| object.site.locate(warning));
        Outcome::Skipped { group_and_kind: (group, kind), warning }
    }

    fn install(&self, candidates: &[usize]) -> Result<Validator<'a>, Vec<Diagnostic>> {
        let (crd, site) = (&self.crds.all[candidates[0]], &self.crds.sites[candidates[0]]);
        if let [first, second, ..] = *candidates {
            return Err(vec![self.crds.clash(first, second)]);
        }
        let mut errors =
            site.locate_all(findings_of(crd, self.target).into_iter().filter(Diagnostic::is_error));
        if errors.is_empty() {
            return Validator::new(crd, self.target).map_err(|error| Stop::from(error).0);
        }
        let message = format!(
            "Kubernetes {} refuses the CRD `{}`, so its objects cannot be validated",
            self.target,
            crd.name()
        );
        let help = "fix the CRD, or name your cluster's release with `--kubernetes`";
        errors.push(Diagnostic::error(Code::RefusedCrd, message).with_help(help));
        Err(errors)
    }
}

/// As kubectl names it: `Scaler/web`.
fn title(object: &Object<'_>) -> String {
    let (_, kind) = object.group_and_kind();
    object.name().map_or_else(
        || kind.to_owned(),
        |name| format!("{kind}/{}", shortened(name, MAX_NAME_CHARS)),
    )
}
