//! Tagged unions.
//!
//! A schema has no "if", so it says "these demands hold, or the tag is another" once for each
//! variant, and "these keys are absent, or the tag is one of their owners" for the keys.

use std::collections::{HashMap, HashSet};

use super::junctors::{Context, Sole};
use crate::meaning::ValueSet;
use crate::meaning::value_set::{Arm, Choice, Selector};
use crate::model::order::sorted_by;
use crate::model::{CollectVec, Json, Types};

/// When the demands of one such pair of alternatives hold.
struct Selection {
    tag: String,
    names: Vec<String>,
    /// Whether they hold where the tag is one of the `names`, or where it is none of them.
    is_among: bool,
}

/// Replaces the pairs of alternatives in `set` that spell a tagged union by that union.
pub(super) fn gather(set: &mut ValueSet, context: Context) {
    if set.choices.is_empty() || set.types & context.types != Types::OBJECT {
        return;
    }
    let mut unions: Vec<(String, Vec<(Selection, Choice)>)> = vec![];
    let mut others = vec![];
    for choice in std::mem::take(&mut set.choices) {
        if choice.tag().is_some() { set.choices.push(choice) } else { others.push(choice) }
    }
    for choice in others {
        let Some(selection) = selection(&choice)
            .filter(|found| is_always_set(&found.tag, set, context) && !has_union(set, &found.tag))
        else {
            set.choices.push(choice);
            continue;
        };
        match unions.iter_mut().find(|(tag, _)| *tag == selection.tag) {
            Some((_, pairs)) => pairs.push((selection, choice)),
            None => unions.push((selection.tag.clone(), vec![(selection, choice)])),
        }
    }
    for (tag, pairs) in unions {
        let mut union = Union::new(&tag, &pairs, set, context);
        let count = pairs.len();
        let mut unread = vec![];
        for (selection, choice) in pairs {
            if let Some(choice) = union.add(&selection, choice) {
                unread.push(choice);
            }
        }
        if unread.len() < count {
            set.choices.push(Choice { selector: Selector::Tag(tag), arms: union.arms });
        }
        set.choices.append(&mut unread);
    }
}

fn has_union(set: &ValueSet, tag: &str) -> bool {
    set.choices.iter().any(|choice| choice.tag().is_some_and(|own| own == tag))
}

/// Adds alternatives to `set` as a tagged union, if each pins one key to a value of its own.
pub(super) fn read_pinned(set: &mut ValueSet, arms: &mut Vec<ValueSet>, context: Context) -> bool {
    let pins_of = |tag: &str| {
        let (mut pins, mut seen) = (vec![], HashSet::new());
        for arm in &*arms {
            let [Json::String(name)] = arm.members.get(tag)?.set.only_values()? else {
                return None;
            };
            let is_set = arm.requires(tag) || is_always_set(tag, set, context);
            if !is_set || !arm.types.meets(Types::OBJECT) || !seen.insert(name.as_str()) {
                return None;
            }
            pins.push(name.clone());
        }
        Some(pins)
    };
    let [first, _, ..] = arms.as_slice() else { return false };
    let found = first.members.keys().find_map(|tag| Some((tag.clone(), pins_of(tag)?)));
    let is_usable = |(tag, _): &(String, _)| context.types == Types::OBJECT && !has_union(set, tag);
    let Some((tag, pins)) = found.filter(is_usable) else { return false };

    let (mut values, mut named) = (ValueSet::narrowing(), vec![]);
    for (name, mut arm) in pins.iter().zip(std::mem::take(arms)) {
        values.limits.allowed.get_or_insert_default().push(name.as_str().into());
        values.types = arm.members.remove(&tag).map_or(values.types, |pin| pin.set.types);
        named.push(Arm::new(name, arm));
    }
    set.meet(ValueSet::narrowing_member(&tag, true, values));
    set.choices.push(Choice { selector: Selector::Tag(tag), arms: named });
    true
}

fn is_always_set(tag: &str, set: &ValueSet, context: Context) -> bool {
    let declared = context.member(tag);
    let is_present = set.requires(tag)
        || context.declared.is_some_and(|object| object.requires(tag))
        || declared.declared.is_some_and(|tag| tag.default.is_some());
    is_present && (!declared.may_be_null() || set.member(tag).is_some_and(|tag| !tag.is_nullable()))
}

fn selection(choice: &Choice) -> Option<Selection> {
    let (Selector::Trial, [_, other]) = (&choice.selector, &*choice.arms) else { return None };
    unselected(&other.set)
}

/// The tag, if these arms of an `anyOf` say "these demands hold, or the tag is another".
pub(crate) fn tag_of_pair(arms: &[ValueSet]) -> Option<String> {
    let [_, other] = arms else { return None };
    unselected(other).map(|selection| selection.tag)
}

/// Reads the arm "the tag is another".
fn unselected(other: &ValueSet) -> Option<Selection> {
    let Sole::Not(selector) = Sole::of(other) else { return None };
    let Sole::Members(members) = Sole::of(selector) else { return None };
    let is_about_objects = (other.types & selector.types).meets(Types::OBJECT);
    let (tag, member) =
        members.first_key_value().filter(|_| members.len() == 1 && is_about_objects)?;
    let (values, is_among) = match Sole::of(&member.set) {
        Sole::Values(values) => (values, true),
        Sole::Not(refused) if member.set.types.covers(Types::NOT_NULL) => match Sole::of(refused) {
            Sole::Values(values) => (values, false),
            _ => return None,
        },
        _ => return None,
    };
    Some(Selection { tag: tag.clone(), names: names(values)?, is_among })
}

fn names(values: &[Json]) -> Option<Vec<String>> {
    let mut names = vec![];
    for value in values {
        names.push(value.as_str()?.to_owned());
    }
    Some(names)
}

/// A union under construction.
struct Union {
    arms: Vec<Arm>,
    positions: HashMap<String, usize>,
    owned: HashSet<String>,
}

impl Union {
    /// An arm that demands nothing for each tag, and a fallback unless the tags are listed.
    fn new(tag: &str, pairs: &[(Selection, Choice)], set: &ValueSet, context: Context) -> Self {
        let mut tags = [set.member(tag), context.member(tag).declared].into_iter().flatten();
        let listed = tags.find_map(|tag| names(tag.limits.allowed.as_deref()?));
        let mut union = Self { arms: vec![], positions: HashMap::new(), owned: HashSet::new() };
        let mut add_arms = |names: &[String]| {
            for name in names {
                if !union.positions.contains_key(name) {
                    union.positions.insert(name.clone(), union.arms.len());
                    union.arms.push(Arm::new(name, ValueSet::narrowing()));
                }
            }
        };
        add_arms(listed.as_deref().unwrap_or_default());
        for (selection, _) in pairs {
            add_arms(&selection.names);
        }
        if listed.is_none() {
            union.arms.push(Arm { is_fallback: true, ..Arm::new("", ValueSet::narrowing()) });
        }
        union
    }

    /// Gives the pair back if its demands hold for several arms, each of which would need a copy.
    fn add(&mut self, selection: &Selection, mut pair: Choice) -> Option<Choice> {
        let positions = selection.names.iter().map(|name| self.positions[name]).collect_vec();
        let mut named = sorted_by(&positions, Clone::clone);
        named.dedup();
        if let Some(keys) = self.absent_keys(&pair.arms[0].set).filter(|_| !selection.is_among) {
            for position in named {
                self.arms[position].owns.extend_from_slice(&keys);
            }
            for key in keys {
                self.owned.insert(key);
            }
            return None;
        }
        let position = match selection.is_among {
            true if named.len() == 1 => Some(named[0]),
            false if named.len() + 1 == self.arms.len() => {
                (0..self.arms.len()).find(|position| named.binary_search(position).is_err())
            }
            _ => None,
        };
        let Some(position) = position else { return Some(pair) };
        self.arms[position].set.meet(pair.arms.swap_remove(0).set);
        None
    }

    /// The keys that `demands` forbids, if that is all it does and none of them has owners yet.
    fn absent_keys(&self, demands: &ValueSet) -> Option<Vec<String>> {
        let Sole::Members(members) = Sole::of(demands) else { return None };
        if !demands.types.meets(Types::OBJECT) {
            return None;
        }
        let mut keys = vec![];
        for (key, member) in members {
            if member.is_required() || member.set.types != Types::NONE || self.owned.contains(key) {
                return None;
            }
            keys.push(key.clone());
        }
        Some(keys)
    }
}
