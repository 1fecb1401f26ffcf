//! One-of groups, compared by their meaning: a rule and a junctor may spell the same one.

use std::collections::BTreeSet;

use super::conditions::Declared;
use super::schema::is_new_and_absent;
use super::{Log, PROSE, kinds};
use crate::meaning::ValueSet;
use crate::meaning::value_set::{Choice, Group, GroupCount};

/// The group with its members in order, so that equal groups compare equal.
pub(super) fn sorted(mut group: Group) -> Group {
    group.members.sort();
    group
}

/// Every group of the set, however it is spelled.
pub(super) fn all(set: &ValueSet) -> BTreeSet<Group> {
    set.groups
        .iter()
        .cloned()
        .chain(set.choices.iter().filter_map(Choice::as_group))
        .map(sorted)
        .collect()
}

/// The groups that junctors spell in `set`, and that `other` has in no spelling.
fn changed_junctor_groups(set: &ValueSet, other: &ValueSet) -> Vec<Group> {
    let (mut groups, known) = (set.junctor_groups(), all(other));
    groups.retain(|group| !known.contains(&sorted(group.clone())));
    groups
}

/// Whether every object that meets the `old` groups, and has none of the new fields, meets `group`.
pub(super) fn follows(group: &Group, old: &BTreeSet<Group>, declared: Declared<'_>) -> bool {
    let is_new =
        |name: &&String| declared.is_some_and(|(old, new)| is_new_and_absent(old, new, name));
    let members: BTreeSet<_> = group.members.iter().filter(|name| !is_new(name)).collect();
    let premises = || old.iter().filter(|premise| premise.counts_null == group.counts_null);
    let is_always_set = |name: &&String| {
        let member = declared.and_then(|(old, _)| old.members.get(*name));
        member.is_some_and(|member| {
            (member.is_required() || member.set.default.is_some())
                && (group.counts_null || !member.set.is_nullable())
        })
    };
    let has_some = members.iter().any(is_always_set)
        || premises().any(|premise| {
            premise.count != GroupCount::AtMost
                && premise.members.iter().all(|name| members.contains(name))
        });
    let has_one_at_most = members.len() <= 1
        || premises().any(|premise| {
            premise.count != GroupCount::AtLeast
                && members.iter().all(|name| premise.members.binary_search(name).is_ok())
        });
    match group.count {
        GroupCount::Exactly => has_some && has_one_at_most,
        GroupCount::AtMost => has_one_at_most,
        GroupCount::AtLeast => has_some,
    }
}

/// A group that a rule spells is reported with the rules.
pub(super) fn compare(old: &ValueSet, new: &ValueSet, declared: Declared<'_>, log: &mut Log) {
    let (premises, mut gone) = (all(old), changed_junctor_groups(old, new));
    for group in changed_junctor_groups(new, old) {
        let overlaps =
            |other: &Group| other.members.iter().any(|name| group.members.contains(name));
        let before = gone.iter().position(overlaps).map(|position| gone.remove(position));
        let words = PROSE.group(&group, "");
        let message = match &before {
            Some(before) => {
                format!("demanded that {}, and now that {words}", PROSE.group(before, ""))
            }
            None => format!("now demands that {words}"),
        };
        let kind = match before {
            _ if !follows(&group, &premises, declared) => kinds::TIGHTENED,
            None => kinds::HARMLESS,
            // An object may now have none of the fields that a typed client knows.
            Some(before)
                if group.count != GroupCount::AtMost
                    && group.members.len() > before.members.len() =>
            {
                kinds::VALUES_ADDED
            }
            Some(_) => kinds::LOOSENED,
        };
        log.note(kind, message);
    }
    for group in gone {
        log.note(kinds::LOOSENED, format!("no longer demands that {}", PROSE.group(&group, "")));
    }
}
