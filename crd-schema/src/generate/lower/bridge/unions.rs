//! `oneOf` and `anyOf` as choices.
//!
//! JSON Schema has forgotten how serde picks a variant. Finding the tag or the key again lets the
//! server name the field at fault.

use std::collections::{BTreeMap, BTreeSet};

use super::{Bridge, combine, keep_undescribed};
use crate::meaning::limits::{Limits, add_new};
use crate::meaning::value_set::{Arm, Choice, Selector};
use crate::meaning::{Member, ValueSet};
use crate::model::{Code, Json, Types};

impl<'a> Bridge<'a> {
    pub(super) fn unions(&mut self, set: &mut ValueSet, schema: &'a Json) {
        for (keyword, is_exclusive) in [("oneOf", true), ("anyOf", false)] {
            if schema.get(keyword).is_some() {
                let arms = schema.items_at(keyword).iter().map(|arm| self.demands(arm)).collect();
                self.choose(set, arms, is_exclusive);
            }
        }
        self.hand_down_members(set);
    }

    #[expect(clippy::vec_box, reason = "unboxing here keeps the recursion's frames small")]
    fn choose(&self, set: &mut ValueSet, arms: Vec<Box<ValueSet>>, is_exclusive: bool) {
        let mut arms: Vec<_> = arms.into_iter().map(|arm| *arm).collect();
        for arm in &mut arms {
            arm.types = arm.types.and(set.types);
            if set.types == Types::ALL && set.members.is_empty() {
                keep_undescribed(arm);
            }
        }
        let types = arms.iter().fold(Types::NONE, |types, arm| types.or(arm.types));
        if types == Types::NONE {
            return set.fail(Code::NoValueFits, "this type has no values", &self.way_out());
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
        combine(set, Box::new(ValueSet { types, ..union }));
    }

    /// To a choice, a member that only some arms have is refused in the others. So where arms
    /// speak of the object's own member, each arm gets that member in full.
    fn hand_down_members(&mut self, set: &mut ValueSet) {
        let mut handed_down = BTreeSet::new();
        for choice in &mut set.choices {
            let mut names: BTreeSet<_> =
                choice.arms.iter().flat_map(|arm| arm.set.member_names()).collect();
            if let Selector::Tag(tag) = &choice.selector {
                names.remove(tag.as_str());
            }
            let shared: Vec<_> =
                names.iter().filter_map(|name| set.members.get_key_value(*name)).collect();
            for (name, member) in shared {
                let mut size = 0;
                member.set.walk(&mut |_, _| size += 1);
                self.lowering.nodes += size * choice.arms.len();
                if !self.lowering.enter() {
                    return;
                }
                self.lowering.leave();
                choice.arms.iter_mut().for_each(|arm| give(&mut arm.set, name, member.clone()));
                handed_down.insert(name.clone());
            }
        }
        set.members.retain(|name, _| !handed_down.contains(name));
    }
}

/// serde fails on a key beside an enum's variant, which schemars omits for `Result` and `Bound`.
pub(super) fn close_keyed(definition: &mut ValueSet) {
    definition.for_each_layer(&mut |layer| {
        let is_keyed = matches!(&*layer.choices, [Choice { selector: Selector::Key, .. }]);
        let is_bare = layer.members.is_empty() && !layer.keeps_unknown;
        layer.is_closed |=
            is_keyed && is_bare && layer.arms().all(|arm| arm.set.members.len() == 1);
    });
}

fn give(arm: &mut ValueSet, name: &str, mut member: Member) {
    for choice in &mut arm.choices {
        if choice.arms.iter().any(|inner| inner.set.member_names().contains(name)) {
            return choice
                .arms
                .iter_mut()
                .for_each(|inner| give(&mut inner.set, name, member.clone()));
        }
    }
    if let Some(own) = arm.members.remove(name) {
        member.reads_absent &= own.reads_absent;
        member.set.meet(ValueSet { keeps_unknown: false, ..own.set });
    }
    arm.members.insert(name.to_owned(), member);
}

/// Takes the arms for which `pick` has a name, unless two have the same.
fn take_named(
    arms: &mut Vec<ValueSet>,
    pick: impl Fn(&ValueSet) -> Option<&str>,
) -> Option<Vec<(String, ValueSet)>> {
    let names: Vec<_> = arms.iter().filter_map(&pick).collect();
    if names.is_empty() || BTreeSet::from_iter(&names).len() < names.len() {
        return None;
    }
    let mut taken = vec![];
    for arm in std::mem::take(arms) {
        match pick(&arm).map(str::to_owned) {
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
    let (mut set, mut allowed) = (ValueSet::of(Types::STRING), vec![]);
    for arm in arms.extract_if(.., is_names) {
        let values = arm.limits.allowed.unwrap_or_default();
        let docs = arm.docs.description.filter(|_| values.len() == 1);
        let named =
            values.iter().filter_map(Json::as_str).map(|name| (name.to_owned(), docs.clone()));
        match arm.docs.variants.as_slice() {
            [] => set.docs.variants.extend(named),
            known => set.docs.variants.extend_from_slice(known),
        }
        set.findings.extend(arm.findings);
        add_new(&mut allowed, values);
    }
    set.limits.allowed = Some(allowed);
    (!set.docs.variants.is_empty()).then_some(set)
}

/// The one string that an object must have under `key`.
fn constant<'n>(object: &'n ValueSet, key: &str) -> Option<&'n str> {
    let member = object.members.get(key).filter(|member| member.is_required())?;
    match member.set.limits.allowed.as_deref()? {
        [only] if object.types == Types::OBJECT && !member.set.is_nullable() => only.as_str(),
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
    let tag = &tag.to_owned();
    let mut names = ValueSet::of(Types::STRING);
    let arms = take_named(arms, |arm| constant(arm, tag))?.into_iter().map(|(name, mut set)| {
        names.limits.allowed.get_or_insert_default().push(name.as_str().into());
        names.docs.variants.push((name.clone(), set.docs.description.take()));
        set.docs.title = None;
        set.members.entry(tag.to_owned()).and_modify(|member| member.set.limits.allowed = None);
        Arm::new(&name, set)
    });
    let choices = vec![Choice { selector: Selector::Tag(tag.clone()), arms: arms.collect() }];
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
        let (title, text) = (arm.docs.title.take(), arm.docs.description.take());
        for docs in arm.members.values_mut().map(|member| &mut member.set.docs) {
            docs.title = title.clone().or(docs.title.take());
            docs.description = text.clone().or(docs.description.take());
        }
        Arm::new(&key, ValueSet { is_closed: false, ..arm })
    });
    let choices = vec![Choice { selector: Selector::Key, arms: arms.collect() }];
    Some(ValueSet { choices, is_closed, ..ValueSet::of(Types::OBJECT) })
}
