//! What to say of an object whose kind no CRD defines.

use std::collections::HashMap;

use crate::files::read::Object;
use crate::model::text::{nearest, neighbours};
use crate::model::{Code, Crd, Diagnostic, Path};

/// The kinds whose `apiVersion` is rightly a bare `v1`.
const CORE_KINDS: &str = "Binding ComponentStatus ConfigMap Endpoints Event LimitRange Namespace Node \
    PersistentVolume PersistentVolumeClaim Pod PodTemplate ReplicationController ResourceQuota \
    Secret Service ServiceAccount";

/// The other groups that the API server has by itself, and those that only kustomize reads. Many
/// groups in `k8s.io`, such as Gateway API's, need CRDs.
const OWN_GROUPS: &str = "admissionregistration.k8s.io apiextensions.k8s.io apiregistration.k8s.io apps \
    authentication.k8s.io authorization.k8s.io autoscaling batch builtin certificates.k8s.io \
    coordination.k8s.io discovery.k8s.io events.k8s.io flowcontrol.apiserver.k8s.io \
    internal.apiserver.k8s.io kustomize.config.k8s.io networking.k8s.io node.k8s.io policy \
    rbac.authorization.k8s.io resource.k8s.io scheduling.k8s.io storage.k8s.io storagemigration.k8s.io";

/// The group is empty for an `apiVersion` such as `v1`.
pub(super) fn group_and_kind(object: &Object<'_>) -> (String, String) {
    let (group, kind) = object.group_and_kind();
    let has_group = object.text("apiVersion").is_some_and(|name| name.contains(['/', '.']));
    (if has_group || group == "builtin" { group } else { "" }.to_owned(), kind.to_owned())
}

pub(super) fn needs_no_crd(group: &str, kind: &str) -> bool {
    let (names, name) = if group.is_empty() { (CORE_KINDS, kind) } else { (OWN_GROUPS, group) };
    names.split(' ').any(|own| own == name)
}

/// The groups and kinds of some CRDs. Each list is sorted.
pub(super) struct KnownKinds<'a> {
    kinds_of_group: HashMap<&'a str, Vec<&'a str>>,
    groups_of_kind: HashMap<&'a str, Vec<&'a str>>,
}

impl<'a> KnownKinds<'a> {
    pub(super) fn of(crds: &'a [Crd]) -> Self {
        let mut pairs: Vec<_> = crds.iter().map(|crd| (crd.group(), crd.kind())).collect();
        pairs.sort_unstable();
        let mut known = Self { kinds_of_group: HashMap::new(), groups_of_kind: HashMap::new() };
        for (group, kind) in pairs {
            known.kinds_of_group.entry(group).or_default().push(kind);
            known.groups_of_kind.entry(kind).or_default().push(group);
        }
        known
    }

    /// The group of a CRD for this kind, if `group` is only its end, as `networking.k8s.io` is of
    /// `gateway.networking.k8s.io`.
    pub(super) fn longer_group(&self, group: &str, kind: &str) -> Option<&'a str> {
        let mut groups = self.groups_of_kind.get(kind)?.iter().copied();
        groups.find(|own| own.strip_suffix(group).is_some_and(|start| start.ends_with('.')))
    }

    /// For `--require-crds`.
    pub(super) fn missing_crd(&self, object: &Object<'_>) -> Diagnostic {
        let (group, kind) = group_and_kind(object);
        let place = if group.is_empty() {
            "without a group".to_owned()
        } else {
            format!("in the group `{group}`")
        };
        let message = format!("no CRD defines `{kind}` {place}");
        match self.near_miss(object) {
            Some(slip) => Diagnostic::error(Code::MissingCrd, message)
                .with_help(slip.help().unwrap_or_default())
                .at(slip.0.path),
            None => Diagnostic::error(Code::MissingCrd, message)
                .with_help(format!(
                    "add its CRD with `--crds`, or exempt it with `--skip {group}/{kind}`"
                ))
                .at(Path::of_keys("kind")),
        }
    }

    /// Such an object is skipped, so a typo in its type would pass unseen.
    pub(super) fn near_miss(&self, object: &Object<'_>) -> Option<Diagnostic> {
        let (group, kind) = object.group_and_kind();
        let kinds = self.kinds_of_group.get(group).map_or(&[][..], Vec::as_slice);
        let groups = self.groups_of_kind.get(kind).map_or(&[][..], Vec::as_slice);
        let warning = |key: &str, message: String, right: &str| {
            let warning = Diagnostic::warning(Code::NearKind, message).at(Path::of_keys(key));
            Some(warning.with_help(format!("did you mean `{right}`?")))
        };

        let version = object.text("apiVersion")?;
        if let [first, ..] = groups
            && !version.contains(['/', '.'])
            && !needs_no_crd("", kind)
        {
            let message = format!("the `apiVersion` names no group, so this `{kind}` is skipped");
            return warning("apiVersion", message, &format!("{first}/{version}"));
        }

        // No kind can have such a character, so any of the group's is a better guess.
        let is_garbled = kind.contains(|c: char| !c.is_ascii_alphanumeric() && c != '-');
        let guess = kinds.first().copied().filter(|_| is_garbled);
        let (key, right) = match nearest(kind, neighbours(kinds, kind)).or(guess) {
            Some(right) => ("kind", right),
            None => (
                "apiVersion",
                nearest(group, neighbours(groups, group)).or(self.longer_group(group, kind))?,
            ),
        };
        let message = format!("no CRD defines `{kind}` in the group `{group}`, so it is skipped");
        warning(key, message, right)
    }
}
