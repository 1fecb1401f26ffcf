//! One-of groups, as rules or as junctors.

use super::explain::{MAX_TERMS_IN_A_SUM, presence};
use super::junctors::{absent_or_null, any_of, conjoin, not, one_of, requiring};
use super::{Encoder, Surroundings};
use crate::cel::compose;
use crate::meaning::ValueSet;
use crate::meaning::value_set::{Group, GroupCount};
use crate::model::{Code, CollectVec, Rule, Schema};

impl Encoder {
    /// Returns a rule for each group where the budget allows, and adds junctors for the others.
    pub(super) fn groups(
        &mut self,
        schema: &mut Schema,
        set: &ValueSet,
        place: Surroundings,
    ) -> Vec<Rule> {
        let mut rules = vec![];
        for group in &set.groups {
            let cost =
                group.members.len() as u64 * if group.count == GroupCount::AtLeast { 1 } else { 2 };
            match rule(group, schema).filter(|_| self.affords(cost, schema, place)) {
                Some(rule) => {
                    self.refuse_always_set(group, set, place);
                    rules.push(rule);
                }
                None => conjoin(schema, self.group_junctor(group, set, place)),
            }
        }
        rules
    }

    fn refuse_always_set(&mut self, group: &Group, set: &ValueSet, place: Surroundings) {
        for name in &group.members {
            let member = set.members.get(name);
            if member.is_some_and(|member| member.is_required() || member.set.default.is_some()) {
                let what = format!(
                    "`{name}` is required or has a default, so a one-of group cannot leave it out"
                );
                let help =
                    "make the field an `Option` without a default, or add `#[crd(no_default)]`";
                self.fail(place.origin, Code::MarkerWithoutEffect, what, help);
            }
        }
    }

    pub(super) fn group_junctor(
        &mut self,
        group: &Group,
        set: &ValueSet,
        place: Surroundings,
    ) -> Schema {
        self.refuse_always_set(group, set, place);
        let is_set = |name: &String| match set.members.get(name) {
            Some(member) if member.set.is_nullable() => {
                Schema { not: Some(Box::new(absent_or_null(name))), ..requiring(name) }
            }
            _ => requiring(name),
        };
        let mut each = group.members.iter().map(is_set).collect_vec();
        match group.count {
            GroupCount::AtLeast => any_of(each),
            GroupCount::Exactly => one_of(each),
            GroupCount::AtMost => {
                each.push(not(any_of(each.clone())));
                one_of(each)
            }
        }
    }
}

/// `None` if CEL cannot see or spell every member.
fn rule(group: &Group, object: &Schema) -> Option<Rule> {
    if group.members.len() > MAX_TERMS_IN_A_SUM {
        return None;
    }
    let mut tests = vec![];
    for name in &group.members {
        tests.push(presence(name, object)?);
    }
    let sum = || tests.iter().map(|test| format!("({test} ? 1 : 0)")).collect_vec().join(" + ");
    let names = group.members.join(", ");
    Some(match group.count {
        GroupCount::Exactly => {
            compose::rule(format!("{} == 1", sum()), format!("exactly one of {names} must be set"))
        }
        GroupCount::AtMost => {
            compose::rule(format!("{} <= 1", sum()), format!("at most one of {names} may be set"))
        }
        GroupCount::AtLeast => {
            compose::rule(tests.join(" || "), format!("at least one of {names} must be set"))
        }
    })
}
