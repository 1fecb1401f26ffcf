//! `oneOf` and `anyOf` as choices.
//!
//! JSON Schema has forgotten how serde picks a variant. Finding the tag or the key again lets the
//! server name the field at fault.

use std::collections::{BTreeMap, BTreeSet};

use super::{Bridge, combine, elements, interned, keep_undescribed};
use crate::meaning::limits::{Limits, add_new};
use crate::meaning::value_set::{Arm, Choice, Selector};
use crate::meaning::{Member, ValueSet};
use crate::model::{Code, Json, Path, Types};

impl<'a> Bridge<'a> {
    pub(super) fn unions(&mut self, node: &mut ValueSet, schema: &'a Json) {
        for (keyword, is_exclusive) in [("oneOf", true), ("anyOf", false)] {
            if schema.get(keyword).is_some() {
                let arms = elements(schema, keyword).iter().map(|arm| self.demands(arm)).collect();
                self.choose(node, arms, is_exclusive);
            }
        }
        self.hand_down_members(node);
    }

    #[expect(clippy::vec_box, reason = "unboxing here keeps the recursion's frames small")]
    fn choose(&self, node: &mut ValueSet, arms: Vec<Box<ValueSet>>, is_exclusive: bool) {
        let mut arms: Vec<_> = arms.into_iter().map(|arm| *arm).collect();
        for arm in &mut arms {
            arm.types = arm.types.and(node.types);
            if node.types == Types::ALL && node.members.is_empty() {
                keep_undescribed(arm);
            }
        }
        let types = arms.iter().fold(Types::NONE, |types, arm| types.or(arm.types));
        if types == Types::NONE {
            return node.fail(Code::NoValueFits, "this type has no values", &self.way_out());
        }
        arms.retain(|arm| arm.types.non_null() != Types::NONE);
        let union = match arms.len() {
            0 => ValueSet::default(),
            // An `Option`.
            1 if !is_exclusive => arms.remove(0),
            _ => {
                let found = [names(&mut arms), tagged(&mut arms), keyed(&mut arms, is_exclusive)];
                let parts = found.into_iter().flatten().chain(arms);
                ValueSet::union(
                    parts.map(|part| Arm::new("", ValueSet { default: None, ..part })).collect(),
                )
            }
        };
        combine(node, Box::new(ValueSet { types, ..union }));
    }

    /// To a choice, a member that only some arms have is refused in the others. So where arms
    /// speak of the object's own member, each arm gets that member in full.
    fn hand_down_members(&mut self, node: &mut ValueSet) {
        let mut handed_down = BTreeSet::new();
        for choice in &mut node.choices {
            let mut names: BTreeSet<_> =
                choice.arms.iter().flat_map(|it| it.node.member_names()).collect();
            if let Selector::Tag(tag) = choice.selector {
                names.remove(tag);
            }
            let shared: Vec<_> =
                names.iter().filter_map(|it| node.members.get_key_value(*it)).collect();
            for (name, member) in shared {
                let mut size = 0;
                member.node.walk(&mut Path::default(), &mut |_, _| size += 1);
                self.lowering.nodes += size * choice.arms.len();
                if !self.lowering.enter() {
                    return;
                }
                self.lowering.leave();
                choice.arms.iter_mut().for_each(|arm| give(&mut arm.node, name, member.clone()));
                handed_down.insert(name.clone());
            }
        }
        node.members.retain(|name, _| !handed_down.contains(name));
    }
}

/// serde fails on a key beside an enum's variant, which schemars omits for `Result` and `Bound`.
pub(super) fn close_keyed(definition: &mut ValueSet) {
    definition.for_each_layer(&mut |layer| {
        let is_keyed = matches!(&*layer.choices, [Choice { selector: Selector::Key, .. }]);
        let is_bare = layer.members.is_empty() && !layer.keeps_unknown;
        layer.is_closed |= is_keyed && is_bare && layer.arms().all(|it| it.node.members.len() == 1);
    });
}

fn give(arm: &mut ValueSet, name: &str, mut member: Member) {
    for choice in &mut arm.choices {
        if choice.arms.iter().any(|inner| inner.node.member_names().contains(name)) {
            return choice.arms.iter_mut().for_each(|it| give(&mut it.node, name, member.clone()));
        }
    }
    if let Some(own) = arm.members.remove(name) {
        member.reads_absent &= own.reads_absent;
        member.node.meet(ValueSet { keeps_unknown: false, ..own.node });
    }
    arm.members.insert(name.to_owned(), member);
}

/// Takes the arms for which `pick` has a name, unless two have the same.
fn take_named(
    arms: &mut Vec<ValueSet>,
    pick: impl Fn(&ValueSet) -> Option<&str>,
) -> Option<Vec<(&'static str, ValueSet)>> {
    let names: Vec<_> = arms.iter().filter_map(&pick).collect();
    if names.is_empty() || BTreeSet::from_iter(&names).len() < names.len() {
        return None;
    }
    let mut taken = vec![];
    for arm in std::mem::take(arms) {
        match pick(&arm).map(interned) {
            Some(name) => taken.push((name, arm)),
            None => arms.push(arm),
        }
    }
    Some(taken)
}

/// The unit variants, which schemars lists one by one if they have docs, as one string.
fn names(arms: &mut Vec<ValueSet>) -> Option<ValueSet> {
    let is_names = |arm: &mut ValueSet| {
        let limits = Limits { allowed: arm.limits.allowed.clone(), ..Limits::default() };
        limits.allowed.is_some() && *arm == ValueSet { limits, ..ValueSet::of(Types::STRING) }
    };
    let (mut node, mut allowed) = (ValueSet::of(Types::STRING), vec![]);
    for arm in arms.extract_if(.., is_names) {
        let values = arm.limits.allowed.unwrap_or_default();
        let docs = arm.notes.description.filter(|_| values.len() == 1);
        let named = values.iter().filter_map(Json::as_str).map(|it| (interned(it), docs.clone()));
        match arm.notes.variants.as_slice() {
            [] => node.notes.variants.extend(named),
            known => node.notes.variants.extend_from_slice(known),
        }
        node.notes.faults.extend(arm.notes.faults);
        add_new(&mut allowed, values);
    }
    node.limits.allowed = Some(allowed);
    (!node.notes.variants.is_empty()).then_some(node)
}

/// The one string that an object must have under `key`.
fn constant<'n>(object: &'n ValueSet, key: &str) -> Option<&'n str> {
    let member = object.members.get(key).filter(|it| it.is_required())?;
    match member.node.limits.allowed.as_deref()? {
        [only] if object.types == Types::OBJECT && !member.node.is_nullable() => only.as_str(),
        _ => None,
    }
}

/// The variants of an internally or adjacently tagged enum.
fn tagged(arms: &mut Vec<ValueSet>) -> Option<ValueSet> {
    let mut values: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for arm in arms.iter() {
        for key in arm.members.keys() {
            values.entry(key).or_default().extend(constant(arm, key));
        }
    }
    let (tag, values) = values.into_iter().max_by_key(|(_, values)| values.len())?;
    // One arm with a constant is more likely a variant that holds an enum of one value.
    if values.len() < 2 {
        return None;
    }
    let tag = interned(tag);
    let mut names = ValueSet::of(Types::STRING);
    let arms = take_named(arms, |arm| constant(arm, tag))?.into_iter().map(|(name, mut node)| {
        names.limits.allowed.get_or_insert_default().push(name.into());
        names.notes.variants.push((name, node.notes.description.take()));
        node.notes.title = None;
        node.members.entry(tag.to_owned()).and_modify(|it| it.node.limits.allowed = None);
        Arm::new(name, node)
    });
    let choices = vec![Choice { selector: Selector::Tag(tag), arms: arms.collect() }];
    let mut object = ValueSet { choices, ..ValueSet::of(Types::OBJECT) };
    object.add_member(tag, Member::required(names));
    Some(object)
}

/// The variants with data of an externally tagged enum. Once flattened, they are no longer closed.
fn keyed(arms: &mut Vec<ValueSet>, is_exclusive: bool) -> Option<ValueSet> {
    fn only_key(arm: &ValueSet) -> Option<&str> {
        let (key, member) = arm.members.first_key_value()?;
        let is_plain = arm.choices.is_empty() && arm.rules.is_empty() && !arm.keeps_unknown;
        (arm.types == Types::OBJECT && arm.members.len() == 1 && member.is_required() && is_plain)
            .then_some(key)
    }
    let taken = take_named(arms, |arm| only_key(arm).filter(|_| arm.is_closed || is_exclusive))?;
    let is_closed = taken.iter().all(|(_, arm)| arm.is_closed);
    let arms = taken.into_iter().map(|(key, mut arm)| {
        // A variant's docs belong on its key.
        let (title, docs) = (arm.notes.title.take(), arm.notes.description.take());
        for notes in arm.members.values_mut().map(|member| &mut member.node.notes) {
            notes.title = title.clone().or(notes.title.take());
            notes.description = docs.clone().or(notes.description.take());
        }
        Arm::new(key, ValueSet { is_closed: false, ..arm })
    });
    let choices = vec![Choice { selector: Selector::Key, arms: arms.collect() }];
    Some(ValueSet { choices, is_closed, ..ValueSet::of(Types::OBJECT) })
}
