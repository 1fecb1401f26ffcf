//! A hash of a recovered set, to find its like among many without comparing each pair.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::meaning::ValueSet;
use crate::meaning::value_set::Selector;

/// Of all that the set says and that its docs show, but not of where it was written.
pub(super) fn digest(set: &ValueSet) -> u64 {
    let mut hasher = DefaultHasher::new();
    let (docs, topology) = (&set.docs, &set.topology);
    let default = set.default.as_ref().map(|default| &default.value);
    let own = (set.types, &set.limits, default, &docs.example, &docs.external_docs);
    format!("{own:?}").hash(&mut hasher);
    (&docs.title, &docs.description, &docs.type_name, set.is_embedded).hash(&mut hasher);
    (topology.list_type, &topology.list_keys, topology.map_type).hash(&mut hasher);
    for rule in &set.rules {
        (&rule.rule.expression, &rule.rule.message).hash(&mut hasher);
    }
    (set.keeps_unknown, set.is_closed, digest_of_parts(set)).hash(&mut hasher);
    hasher.finish()
}

/// Of the members, items and values, and of what the set demands of them together.
pub(super) fn digest_of_parts(set: &ValueSet) -> u64 {
    let mut hasher = DefaultHasher::new();
    for (name, member) in &set.members {
        (name, member.is_required(), digest(&member.set)).hash(&mut hasher);
    }
    (set.items.as_deref().map(digest), set.values.as_deref().map(digest)).hash(&mut hasher);
    for choice in &set.choices {
        std::mem::discriminant(&choice.selector).hash(&mut hasher);
        if let Selector::Tag(tag) = &choice.selector {
            tag.hash(&mut hasher);
        }
        for arm in &choice.arms {
            (&arm.name, &arm.owns, digest(&arm.set)).hash(&mut hasher);
        }
    }
    set.junctor_groups().hash(&mut hasher);
    for condition in &set.conditions {
        std::mem::discriminant(condition).hash(&mut hasher);
        condition.sets().iter().for_each(|inner| digest(inner).hash(&mut hasher));
    }
    hasher.finish()
}
