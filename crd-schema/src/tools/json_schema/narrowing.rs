//! Translates unions, groups and conditions, whose sets narrow a declared value.
//!
//! `declared` is always the set that declares the value in question, if one does. It says which
//! nulls the server drops and which defaults it fills in.

use super::Object;
use super::declared::Reader;
use super::limits::{limits, type_names};
use crate::meaning::value_set::{Choice, Condition, Group, GroupCount, Selector};
use crate::meaning::{Membership, ValueSet};
use crate::model::{CollectVec, Json, Types};

impl Reader {
    /// What the unions, groups and conditions of `set` demand.
    #[inline]
    pub(super) fn conditions(self, set: &ValueSet, declared: Option<&ValueSet>) -> Object {
        let demands = |set: &ValueSet| Json::from(self.demands(set, declared));
        let mut out = Object::default();
        for choice in &set.choices {
            match &choice.selector {
                Selector::Tag(tag) => out.append("allOf", self.variants(tag, choice, declared)),
                Selector::Key => out.and(
                    choice.as_group().map(|group| self.group(&group, declared)).unwrap_or_default(),
                ),
                Selector::Trial => {
                    let arms = choice.arms.iter().map(|arm| demands(&arm.set));
                    out.and(Object::of("anyOf", Json::Array(arms.collect_vec())));
                }
            }
        }
        for group in &set.groups {
            out.and(self.group(group, declared));
        }
        for condition in &set.conditions {
            match condition {
                Condition::All(all) => out.append("allOf", vec![demands(all)]),
                Condition::ExactlyOne(arms) => out
                    .and(Object::of("oneOf", Json::Array(arms.iter().map(demands).collect_vec()))),
                Condition::Not(refused) => out.and(Object::of("not", demands(refused))),
            }
        }
        out
    }

    #[inline]
    fn variants(self, tag: &str, choice: &Choice, declared: Option<&ValueSet>) -> Vec<Json> {
        let if_tag_is = |names: &[&str], branch: &str, demands: &ValueSet| {
            let mut values = ValueSet::narrowing();
            values.limits.allowed = Some(names.iter().map(|&name| name.into()).collect_vec());
            let selector = self.demands(&ValueSet::narrowing_member(tag, true, values), declared);
            Json::from(Object::of("if", selector).with(branch, self.demands(demands, declared)))
        };
        let mut entries = vec![];
        for arm in choice.arms.iter().filter(|arm| !arm.set.demands_nothing()) {
            entries.push(match arm.is_fallback {
                true => if_tag_is(&choice.tags(), "else", &arm.set),
                false => if_tag_is(&[&arm.name], "then", &arm.set),
            });
        }
        for (key, owners) in choice.owners() {
            let absent = ValueSet::narrowing_member(key, false, ValueSet::of(Types::NONE));
            entries.push(if_tag_is(&owners, "else", &absent));
        }
        entries
    }

    #[inline]
    fn group(self, group: &Group, declared: Option<&ValueSet>) -> Object {
        let mut each: Vec<Json> =
            group.each_set().iter().map(|set| self.demands(set, declared).into()).collect_vec();
        if group.count == GroupCount::AtMost {
            each.push(Object::of("not", Object::of("anyOf", Json::Array(each.clone()))).into());
        }
        Object::of(
            if group.count == GroupCount::AtLeast { "anyOf" } else { "oneOf" },
            Json::Array(each),
        )
    }

    /// All that `set` demands of a value that is not null.
    #[inline]
    pub(super) fn demands(self, set: &ValueSet, declared: Option<&ValueSet>) -> Object {
        let mut out = limits(set, false);
        if !set.types.covers(declared.map_or(Types::NOT_NULL, |declared| declared.types.non_null()))
        {
            out.set_some("type", type_names(set.types, false));
        }
        let (mut properties, mut required) = (Object::default(), vec![]);
        for (name, member) in &set.members {
            let own = declared.and_then(|object| object.members.get(name)).map(|own| &own.set);
            let is_required = match own.and_then(|own| Some((own, own.default.as_ref()?))) {
                // Left out, the member would get a default that is refused here.
                Some((_, default))
                    if !Membership::default().contains(&member.set, &default.value) =>
                {
                    true
                }
                Some((own, _)) if self.fills_in(own) => false,
                _ => member.is_required(),
            };
            let declared = declared.and_then(|object| object.member(name));
            let drops_null = declared.is_some_and(|declared| !declared.is_nullable());
            let null_passes = if drops_null { !is_required } else { member.set.is_nullable() };
            let demands = self.child(&member.set, declared, null_passes);
            if !demands.0.is_empty() {
                properties.set(name, demands);
            }
            required.extend(is_required.then(|| Json::from(name.as_str())));
        }
        out.append("required", required);
        if !properties.0.is_empty() {
            out.set("properties", properties);
        }
        if let Some(items) = &set.items {
            let declared = declared.and_then(|list| list.items.as_deref());
            out.set("items", self.child(items, declared, items.is_nullable()));
        }
        out.and(self.conditions(set, declared));
        out
    }

    /// A member or the items: unlike an arm, these can meet a null.
    #[inline]
    fn child(self, set: &ValueSet, declared: Option<&ValueSet>, null_passes: bool) -> Object {
        if set.is_unset() {
            return if null_passes {
                Object::of("type", "null")
            } else {
                Object::of("not", Object::default())
            };
        }
        let mut out = self.demands(set, declared);
        let has = |keywords: &[&str]| keywords.iter().any(|keyword| out.0.contains_key(*keyword));
        if null_passes && has(&["type", "enum", "allOf", "anyOf", "oneOf", "not"]) {
            return unless_null(out);
        }
        if !null_passes && !has(&["type", "enum"]) {
            out.and(not_null());
        }
        out
    }
}

#[inline]
fn not_null() -> Object {
    Object::of("not", Object::of("type", "null"))
}

#[inline]
pub(super) fn unless_null(demands: Object) -> Object {
    if demands.0.is_empty() { demands } else { Object::of("if", not_null()).with("then", demands) }
}
