//! Whether a value is in a recovered set.

use std::collections::BTreeMap;

use super::ValueSet;
use super::limits::{Limits, Miscast, Side};
use super::value_set::{Choice, Condition, Group, GroupCount, Selector};
use crate::go::formats::Format;
use crate::go::regex::Pattern;
use crate::model::{Json, Number, Release, Types};

/// Tests values as the server stores them: pruned, and with their defaults. It goes by what a set
/// means, and runs no rule; the server's verdict, with its quirks, is `Validator`'s.
#[derive(Default)]
pub(crate) struct Membership<'a> {
    /// `None` for a pattern that Go refuses.
    compiled: Vec<(&'a str, Option<Pattern>)>,
}

impl<'a> Membership<'a> {
    pub(crate) fn contains(&mut self, set: &'a ValueSet, value: &Json) -> bool {
        if *value == Json::Null {
            return set.admits_null();
        }
        let is_listed = |allowed: &Vec<Json>| allowed.iter().any(|listed| is_same(listed, value));
        set.types.meets(Types::of_stored(value))
            && set.limits.allowed.as_ref().is_none_or(is_listed)
            && self.meets_limits(&set.limits, value)
            && self.contains_parts(set, value)
            && set.choices.iter().all(|choice| self.has_an_arm(choice, value))
            && set.groups.iter().all(|group| counts(group, value))
            && set.conditions.iter().all(|condition| self.meets(condition, value))
    }

    /// Whether the value meets every limit but the list of allowed values.
    pub(crate) fn meets_limits(&mut self, limits: &'a Limits, value: &Json) -> bool {
        match value {
            Json::Null | Json::Bool(_) => true,
            Json::Integer(_) | Json::Float(_) => {
                value.as_number().is_some_and(|number| number_fits(limits, number))
            }
            Json::String(text) => {
                let has_format = |name: &String| {
                    Format::named(name, Release::default())
                        .is_none_or(|format| (format.accepts)(text))
                };
                limits.length.admits(text.chars().count())
                    && !limits.refused.contains(value)
                    && limits.formats.iter().all(has_format)
                    && limits.patterns.iter().all(|pattern| {
                        self.compiled(pattern).is_some_and(|pattern| pattern.is_match(text))
                    })
            }
            Json::Array(items) => limits.items.admits(items.len()),
            Json::Object(entries) => limits.properties.admits(entries.len()),
        }
    }

    pub(super) fn compiled(&mut self, source: &'a str) -> Option<&Pattern> {
        let known = self.compiled.iter().position(|(known, _)| *known == source);
        let position = known.unwrap_or_else(|| {
            self.compiled.push((source, Pattern::compile(source).ok()));
            self.compiled.len() - 1
        });
        self.compiled[position].1.as_ref()
    }

    fn contains_parts(&mut self, set: &'a ValueSet, value: &Json) -> bool {
        match (value, set.items.as_deref()) {
            (Json::Array(items), Some(each)) => items.iter().all(|item| self.contains(each, item)),
            (Json::Object(entries), _) => self.contains_entries(set, entries),
            _ => true,
        }
    }

    fn contains_entries(&mut self, set: &'a ValueSet, entries: &BTreeMap<String, Json>) -> bool {
        set.members.iter().all(|(name, member)| !member.is_required() || entries.contains_key(name))
            && entries.iter().all(|(key, value)| match set.member(key) {
                Some(member) => self.contains(member, value),
                None => !set.is_closed,
            })
    }

    fn has_an_arm(&mut self, choice: &'a Choice, value: &Json) -> bool {
        let tag = match &choice.selector {
            Selector::Trial => return choice.arms.iter().any(|arm| self.contains(&arm.set, value)),
            Selector::Key => return choice.as_group().is_none_or(|group| counts(&group, value)),
            Selector::Tag(tag) => value.get(tag).and_then(Json::as_str),
        };
        choice.arm_tagged(tag).is_some_and(|arm| {
            let may_be_set = |key: &String| value.get(key).is_none() || arm.owns.contains(key);
            choice.arms.iter().all(|other| other.owns.iter().all(may_be_set))
                && self.contains(&arm.set, value)
        })
    }

    fn meets(&mut self, condition: &'a Condition, value: &Json) -> bool {
        match condition {
            Condition::All(set) => self.contains(set, value),
            Condition::ExactlyOne(sets) => {
                sets.iter().filter(|set| self.contains(set, value)).count() == 1
            }
            Condition::Not(set) => !self.contains(set, value),
        }
    }
}

fn is_same(left: &Json, right: &Json) -> bool {
    match (left, right) {
        (Json::Float(float), other) | (other, Json::Float(float)) => {
            left == right || Json::number(*float) == *other
        }
        _ => left == right,
    }
}

fn number_fits(limits: &Limits, number: Number) -> bool {
    let is_multiple = |factor: &Number| match number.whole().zip(factor.whole()) {
        Some((whole, factor)) => whole.checked_rem(factor) == Some(0),
        None => (number.approximate() / factor.approximate()).fract() == 0.0,
    };
    let is_within = |side| limits.bound(side).is_none_or(|bound| bound.admits(number, side));
    let is_miscast = |refused: &Miscast| {
        number.whole().is_some_and(|whole| match *refused {
            Miscast::Every => true,
            Miscast::NotMultipleOf(factor) => whole % i128::from(factor) != 0,
            Miscast::Only(only) => whole == i128::from(only),
        })
    };
    !limits.miscast.iter().any(is_miscast)
        && is_within(Side::Lower)
        && is_within(Side::Upper)
        && limits.multiples.iter().all(is_multiple)
        && !(limits.is_non_zero && number.whole() == Some(0))
}

fn counts(group: &Group, value: &Json) -> bool {
    let is_set = |name: &&String| {
        value.get(name).is_some_and(|member| group.counts_null || *member != Json::Null)
    };
    let count = group.members.iter().filter(is_set).count();
    match group.count {
        GroupCount::Exactly => count == 1,
        GroupCount::AtMost => count <= 1,
        GroupCount::AtLeast => count >= 1,
    }
}
