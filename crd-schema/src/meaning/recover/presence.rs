//! Junctors that only ask which keys are set: one-of groups, unions by key, and keys that must be
//! absent or not null.

use std::collections::BTreeSet;

use super::junctors::{Context, Sole, demand_member};
use crate::meaning::value_set::{Arm, Choice, Group, GroupCount, Selector};
use crate::meaning::{Member, ValueSet};
use crate::model::{CollectVec, Types, tree_of};

/// The group of arms that each demand one key and nothing else.
fn group(arms: &[ValueSet], count: GroupCount, context: Context) -> Option<Group> {
    // A value that is no object meets every `required`.
    if context.types != Types::OBJECT {
        return None;
    }
    let (mut members, mut counts_null) = (vec![], None);
    for arm in arms {
        let Sole::Members(demanded) = Sole::of(arm) else { return None };
        let (name, member) = demanded.first_key_value().filter(|_| demanded.len() == 1)?;
        let takes_any = member.set.has_only_types() && member.set.types.covers(Types::NOT_NULL);
        if arm.types != Types::ALL || !member.is_required() || !takes_any {
            return None;
        }
        let takes_null = member.set.is_nullable();
        if context.member(name).may_be_null()
            && *counts_null.get_or_insert(takes_null) != takes_null
        {
            return None;
        }
        members.push(name.clone());
    }
    let distinct: BTreeSet<_> = tree_of(members.iter().map(String::as_str));
    (distinct.len() == members.len()).then(|| Group {
        count,
        members: members.clone(),
        counts_null: counts_null == Some(true),
    })
}

pub(super) fn at_least_one(arms: &[ValueSet], context: Context) -> Option<Group> {
    group(arms, GroupCount::AtLeast, context).filter(|group| group.members.len() > 1)
}

/// Adds the meaning of a `oneOf` to `set`, if it is a group or a union by key.
pub(super) fn read_one_of(set: &mut ValueSet, arms: &[ValueSet], context: Context) -> bool {
    if is_unset_or_set(arms, context) {
        return true;
    }
    if let Some(group) = at_most_one(arms, context) {
        set.groups.push(group);
        return true;
    }
    let Some(group) = group(arms, GroupCount::Exactly, context) else { return false };
    let may_be_null = group.members.iter().any(|name| context.member(name).may_be_null());
    if may_be_null && !group.counts_null {
        set.groups.push(group);
        return true;
    }
    let mut arms = vec![];
    for (name, object) in group.members.iter().zip(group.each_set()) {
        arms.push(Arm { owns: vec![name.clone()], ..Arm::new(name, object) });
    }
    set.choices.push(Choice { selector: Selector::Key, arms });
    true
}

/// "Exactly one of: none, or `a`", which always holds. It stands for a union of one in protobuf.
fn is_unset_or_set(arms: &[ValueSet], context: Context) -> bool {
    let [none, some] = arms else { return false };
    let group = group(std::slice::from_ref(some), GroupCount::Exactly, context);
    group.is_some_and(|group| {
        let absent =
            ValueSet::narrowing_member(&group.members[0], false, ValueSet::of(Types::NONE));
        *none == absent && some.members.values().all(|member| member.set.is_nullable())
    })
}

/// "Exactly one of: `a`, `b`, or none of them". Schemas made from protobuf start with the "none".
fn at_most_one(arms: &[ValueSet], context: Context) -> Option<Group> {
    let is_negation = |arm: &&ValueSet| matches!(Sole::of(arm), Sole::Not(_));
    let ends = [arms.split_last()?, arms.split_first()?];
    let (none, others) = ends.into_iter().find(|(end, _)| is_negation(end))?;
    let Sole::Not(refused) = Sole::of(none) else { return None };
    let some = at_least_one(others, context)?;
    let is_none_of_them = matches!(Sole::of(refused), Sole::Group(group) if *group == some);
    is_none_of_them.then_some(Group { count: GroupCount::AtMost, ..some })
}

/// Adds the meaning of a `not` to `set`, if it only asks whether keys are set.
pub(super) fn read_not(set: &mut ValueSet, refused: &ValueSet, context: Context) -> bool {
    let Sole::Members(members) = Sole::of(refused) else { return false };
    if refused.types != Types::ALL {
        return false;
    }
    let alone = |(name, member): (&String, &Member)| {
        ValueSet::narrowing_member(name, member.is_required(), member.set.clone())
    };
    if !members.values().all(|member| member.set.has_only_types()) {
        return false;
    }
    if members.len() == 2 {
        let both = members.iter().map(alone).collect_vec();
        let group = group(&both, GroupCount::AtMost, context);
        let is_group = group.is_some();
        set.groups.extend(group);
        return is_group;
    }
    let Some((name, member)) = members.first_key_value().filter(|_| members.len() == 1) else {
        return false;
    };
    let types = match member.set.types {
        Types::ALL => Types::NONE,
        Types::NONE => Types::ALL,
        Types::NULL => Types::NOT_NULL,
        Types::NOT_NULL => Types::NULL,
        _ => return false,
    };
    // A value that is no object meets whatever is said of keys, and so `not` refuses it.
    set.types = set.types & (Types::OBJECT | Types::NULL);
    demand_member(set, name, !member.is_required(), Box::new(ValueSet::of(types)));
    true
}
