//! One-of groups, compared by their meaning: a rule and a junctor may spell the same one.

use std::collections::BTreeSet;

use super::conditions::{Declared, reworded};
use super::schema::is_new_and_absent;
use super::{Log, PROSE, kinds};
use crate::meaning::ValueSet;
use crate::meaning::value_set::{Choice, Group, GroupCount};

/// The group with its members in order, so that equal groups compare equal.
pub(super) fn sorted(mut group: Group) -> Group {
    group.members.sort();
    group
}

/// Every group of the set, however it is spelt.
pub(super) fn all(set: &ValueSet) -> BTreeSet<Group> {
    set.groups
        .iter()
        .cloned()
        .chain(set.choices.iter().filter_map(Choice::as_group))
        .map(sorted)
        .collect()
}

/// The groups that junctors spell in `set`, and that `other` has in no spelling.
pub(super) fn changed_junctor_groups(
    set: &ValueSet,
    other: &ValueSet,
    count: GroupCount,
) -> Vec<Group> {
    let (mut groups, known) = (set.junctor_groups(), all(other));
    groups.retain(|group| group.count == count && !known.contains(&sorted(group.clone())));
    groups
}

/// Whether every object that meets the `old` groups, and has none of the new fields, meets `group`.
pub(super) fn follows(group: &Group, old: &BTreeSet<Group>, declared: Declared<'_>) -> bool {
    let is_new =
        |name: &&String| declared.is_some_and(|(old, new)| is_new_and_absent(old, new, name));
    let members: BTreeSet<_> = group.members.iter().filter(|name| !is_new(name)).collect();
    let premises = || old.iter().filter(|premise| premise.counts_null == group.counts_null);
    let has_some = premises().any(|premise| {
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

/// The other groups that junctors spell are compared as lists of alternatives.
pub(super) fn compare_at_most(
    old: &ValueSet,
    new: &ValueSet,
    declared: Declared<'_>,
    log: &mut Log,
) {
    let premises = all(old);
    for group in changed_junctor_groups(new, old, GroupCount::AtMost) {
        let words = PROSE.group(&group, "");
        match follows(&group, &premises, declared) {
            true => log.note(
                kinds::HARMLESS,
                format!("now demands that {words}; it allows all that was allowed"),
            ),
            false => reworded(None, Some(words), log),
        }
    }
    for group in changed_junctor_groups(old, new, GroupCount::AtMost) {
        reworded(Some(PROSE.group(&group, "")), None, log);
    }
}
