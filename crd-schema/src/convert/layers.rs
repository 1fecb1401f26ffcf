//! Walks a value, which may be partial, beside its Rust type.

use crate::meaning::value_set::{Arm, Choice, Selector};
use crate::meaning::{Member, ValueSet};
use crate::model::{Json, Types};

/// Calls `edit` from the top down, for each value with its set and then with its arms.
pub(super) fn visit<'a>(
    value: &mut Json,
    set: &'a ValueSet,
    round: usize,
    edit: &mut dyn FnMut(&mut Json, &'a ValueSet),
) {
    if !matches!(value, Json::Array(_) | Json::Object(_)) {
        return;
    }
    edit(value, set);
    for choice in &set.choices {
        if let Some(arm) = arm_of(value, choice, round) {
            visit(value, &arm.set, round, edit);
        }
    }
    match (value, &set.items) {
        (Json::Array(items), Some(set)) => {
            items.iter_mut().for_each(|item| visit(item, set, round, edit));
        }
        (Json::Object(fields), _) => {
            for (key, value) in fields {
                set.member(key).into_iter().for_each(|set| visit(value, set, round, edit));
            }
        }
        _ => {}
    }
}

/// The arm that the value is of. Of several that it could become, `round` picks one.
pub(super) fn arm_of<'a>(value: &Json, choice: &'a Choice, round: usize) -> Option<&'a Arm> {
    let named = match &choice.selector {
        Selector::Tag(tag) => {
            value.get(tag).and_then(Json::as_str).map(|name| choice.arm_tagged(Some(name)))
        }
        Selector::Key => choice.arms.iter().find(|arm| value.get(&arm.name).is_some()).map(Some),
        Selector::Trial => None,
    };
    named.unwrap_or_else(|| {
        let fitting = |arm: &&Arm| arm.set.types.meets(Types::of_value(value)) && !arm.is_fallback;
        let arms = Vec::from_iter(choice.arms.iter().filter(fitting));
        if arms.len() < 2 {
            return arms.first().copied();
        }
        let likeness = |arm: &Arm| {
            let layers = arm.set.layers();
            let known = arm.set.member_names().into_iter().filter(|key| value.get(key).is_some());
            let mut members = layers.iter().flat_map(|layer| &layer.members);
            let is_whole = members.all(|(key, it)| it.reads_absent || value.get(key).is_some());
            (known.count(), is_whole && choice.selector == Selector::Trial)
        };
        let best = arms.iter().map(|arm| likeness(arm)).max()?;
        let arms = Vec::from_iter(arms.into_iter().filter(|arm| likeness(arm) == best));
        let is_whole = best.1;
        Some(arms[if is_whole { 0 } else { round % arms.len() }])
    })
}

/// Whether every stored object has the member.
pub(super) fn is_needed(member: &Member) -> bool {
    !member.reads_absent || member.is_demanded || member.set.default.is_some()
}
