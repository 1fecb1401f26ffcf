//! Narrowing sets, and the questions that are asked of what `recover` finds.

use super::value_set::{Arm, Choice, Group, GroupCount, Selector};
use super::{Member, ValueSet};
use crate::model::order::grouped_by_name;
use crate::model::{CollectVec, Rule, Types};

impl ValueSet {
    /// Narrows a value that is declared elsewhere, so far by nothing. What such a set does not
    /// mention stays as it is declared, and its members demand things of keys without declaring them.
    pub(crate) fn narrowing() -> Self {
        Self::of(Types::ALL)
    }

    /// Narrows an object by what it demands of one key.
    pub(crate) fn narrowing_member(name: &str, is_required: bool, set: Self) -> Self {
        let mut object = Self::narrowing();
        object.add_member(name, Member { is_demanded: is_required, ..Member::optional(set) });
        object
    }

    /// Whether a narrowing set demands nothing, or nothing but a type.
    pub(crate) fn has_only_types(&self) -> bool {
        *self == Self::of(self.types)
    }

    pub(crate) fn demands_nothing(&self) -> bool {
        self.types == Types::ALL && self.has_only_types()
    }

    /// Whether a member with these values can only be absent or null.
    pub(crate) fn is_unset(&self) -> bool {
        self.types.non_null() == Types::NONE
    }

    /// The set of an object's key, whether that is a member or a map's entry.
    pub(crate) fn member(&self, key: &str) -> Option<&Self> {
        self.members.get(key).map(|member| &member.set).or(self.values.as_deref())
    }

    /// The set that one step of a schema leads to.
    #[cfg(feature = "tools")]
    pub(crate) fn child(&self, step: &crate::model::Step) -> Option<&Self> {
        match step {
            crate::model::Step::Property(name) => self.member(name),
            crate::model::Step::Items => self.items.as_deref(),
            _ => self.values.as_deref(),
        }
    }

    #[cfg(feature = "tools")]
    pub(crate) fn has_junctors(&self) -> bool {
        !(self.choices.is_empty() && self.groups.is_empty() && self.conditions.is_empty())
    }

    pub(crate) fn requires(&self, key: &str) -> bool {
        self.members.get(key).is_some_and(Member::is_required)
    }

    /// Whether a recovered set keeps keys that it does not declare. A value of several types is
    /// never pruned, but may still refuse such keys, by counting its own.
    pub(crate) fn keeps_any_key(&self) -> bool {
        let has_one_declared_key = |arm: &Arm| {
            let is_keyed = arm.set.choices.iter().any(|choice| choice.selector == Selector::Key);
            let mut members = arm.set.members.iter();
            let needs_a_member = is_keyed
                || members
                    .any(|(key, member)| member.is_required() && self.members.contains_key(key));
            arm.set.limits.properties.max == Some(1) && needs_a_member
        };
        let refuses_other_keys = self.choices.iter().any(|choice| {
            choice
                .arms
                .iter()
                .all(|arm| !arm.set.types.meets(Types::OBJECT) || has_one_declared_key(arm))
        });
        self.keeps_unknown
            && !self.is_closed
            && self.values.is_none()
            && !(refuses_other_keys && self.types.meets(Types::OBJECT))
    }

    /// The rules that say more than the rest of the set does.
    pub(crate) fn unread_rules(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(|rule| rule.read_as.is_none()).map(|rule| &rule.rule)
    }

    /// The groups that junctors spell, unions by key among them.
    #[cfg(feature = "tools")]
    pub(crate) fn junctor_groups(&self) -> Vec<Group> {
        let mut groups = self.groups.clone();
        for rule in &self.rules {
            if let Some(super::value_set::Reading::Group(group)) = &rule.read_as
                && let Some(position) = groups.iter().position(|known| known == group)
            {
                groups.remove(position);
            }
        }
        groups.extend(self.choices.iter().filter_map(Choice::as_group));
        groups
    }
}

impl Group {
    /// For each member, the objects in which it is set.
    pub(crate) fn each_set(&self) -> Vec<ValueSet> {
        let types = if self.counts_null { Types::ALL } else { Types::NOT_NULL };
        let is_set = |name: &String| ValueSet::narrowing_member(name, true, ValueSet::of(types));
        self.members.iter().map(is_set).collect_vec()
    }
}

impl Choice {
    /// The member that picks the arm, if one does.
    pub(crate) fn tag(&self) -> Option<&String> {
        if let Selector::Tag(tag) = &self.selector { Some(tag) } else { None }
    }

    /// The arm that a value of the tag picks. The fallback comes last.
    pub(crate) fn arm_tagged(&self, name: Option<&str>) -> Option<&Arm> {
        self.arms.iter().find(|arm| arm.is_fallback || Some(&*arm.name) == name)
    }

    /// A choice by key as a group, which says all of it that `recover` finds.
    pub(crate) fn as_group(&self) -> Option<Group> {
        let members = self.arms.iter().map(|arm| arm.name.clone());
        let counts_null = self.arms.iter().any(|arm| {
            arm.set.members.get(&arm.name).is_some_and(|member| member.set.is_nullable())
        });
        (self.selector == Selector::Key).then(|| Group {
            count: GroupCount::Exactly,
            members: members.collect_vec(),
            counts_null,
        })
    }

    /// Each key that only some arms may have, in order, with the names of those arms.
    pub(crate) fn owners(&self) -> Vec<(&str, Vec<&str>)> {
        let mut owners = vec![];
        for arm in &self.arms {
            for key in &arm.owns {
                owners.push((key.as_str(), arm.name.as_str()));
            }
        }
        grouped_by_name(&owners)
    }

    /// The tags that the arms name, which leaves out the fallback.
    pub(crate) fn tags(&self) -> Vec<&str> {
        self.arms.iter().filter(|arm| !arm.is_fallback).map(|arm| arm.name.as_str()).collect_vec()
    }
}
