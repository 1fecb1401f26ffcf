//! What to say of an object whose kind no CRD defines.

use std::collections::HashMap;

use crate::files::read::Object;
use crate::model::text::{nearest, neighbours};
use crate::model::{Code, Crd, Diagnostic, Path};

/// The kinds whose `apiVersion` is rightly a bare `v1`.
const CORE_KINDS: &str = "Binding ComponentStatus ConfigMap Endpoints Event LimitRange Namespace Node \
    PersistentVolume PersistentVolumeClaim Pod PodTemplate ReplicationController ResourceQuota \
    Secret Service ServiceAccount";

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

    /// Such an object is skipped, so a slip in its type would pass unseen.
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
            && !CORE_KINDS.split(' ').any(|core| core == kind)
        {
            let message = format!("the `apiVersion` names no group, so this `{kind}` is skipped");
            return warning("apiVersion", message, &format!("{first}/{version}"));
        }

        // No kind can have such a character, so any of the group's is a better guess.
        let is_garbled = kind.contains(|c: char| !c.is_ascii_alphanumeric() && c != '-');
        let guess = kinds.first().copied().filter(|_| is_garbled);
        let (key, right) = match nearest(kind, neighbours(kinds, kind)).or(guess) {
            Some(right) => ("kind", right),
            None => ("apiVersion", nearest(group, neighbours(groups, group))?),
        };
        let message = format!("no CRD defines `{kind}` in the group `{group}`, so it is skipped");
        warning(key, message, right)
    }
}
