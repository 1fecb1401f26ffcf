//! Reads a schema back as the set of values that it admits: the inverse of `encode`.
//!
//! It knows how `encode`, controller-gen and kube spell unions, one-of groups, nullable enums,
//! values of several types and exact bounds. Any other junctor becomes a [`Condition`], and any
//! other rule stays a rule, so nothing is lost.
//!
//! The set is that of the values which the server stores, after it has pruned and filled in
//! defaults. A bound means what it says, and `Limits::miscast` has the whole numbers that the server
//! refuses beyond that.

mod implied;
mod junctors;
mod keywords;
mod presence;
mod rules;
mod tags;
#[cfg(test)]
mod tests;

#[cfg(feature = "tools")]
pub(crate) use junctors::differ_in_type;
pub(crate) use keywords::{behind_hint, shuts_out_lists};
#[cfg(feature = "tools")]
pub(crate) use rules::forbids_change;
#[cfg(any(feature = "cel", feature = "tools"))]
pub(crate) use rules::property;
pub(super) use rules::{compared_with_old, is_about_each_entry};
pub(crate) use tags::tag_of_pair;

use junctors::{Context, Sole};

use super::annotations::Docs;
use super::encode::NULL_ITEM;
use super::value_set::{Condition, DefaultValue, Topology};
use super::{Member, ValueSet};
use crate::model::{Additional, CollectVec, Json, Schema, Types};

pub(crate) fn recover(schema: &Schema) -> ValueSet {
    *declared(schema)
}

/// What one arm of a junctor demands, read without the schema that holds it.
pub(crate) fn recover_arm(arm: &Schema) -> ValueSet {
    *junctors::narrowing(arm, Context::of(None))
}

impl ValueSet {
    /// The allowed values, if they are all that a narrowing set demands.
    pub(crate) fn only_values(&self) -> Option<&[Json]> {
        match Sole::of(self) {
            Sole::Values(values) => Some(values),
            _ => None,
        }
    }
}

/// Sets are large, so boxes and edits in place keep the frames of these recursions small.
fn declared(schema: &Schema) -> Box<ValueSet> {
    let mut set = without_children(schema);
    for (name, property) in &schema.properties {
        add_member(&mut set, name, declared(property));
    }
    match &schema.additional_properties {
        Some(Additional::Schema(values)) => set.values = Some(declared(values)),
        Some(Additional::Allowed(true)) if !set.keeps_unknown => set.values = Some(any_pruned()),
        Some(Additional::Allowed(allowed)) => set.is_closed = !allowed,
        None => {}
    }
    if let Some(schema) = &schema.items {
        let mut items = declared(schema);
        // Only `type` and `enum` check a null item, unless a default takes its place.
        if is_typeless(schema) && schema.enum_values.is_empty() && schema.default.is_none() {
            items.types = items.types | Types::NULL;
        }
        set.items = Some(items);
    }
    if let Some(demands) = junctors::of_declared(schema, &mut set) {
        absorb(&mut set, demands);
    }
    rules::read(&mut set, &schema.rules);
    set
}

fn is_typeless(schema: &Schema) -> bool {
    schema.ty.is_none() && !schema.int_or_string
}

/// `additionalProperties: true` keeps every key, but prunes the objects under them.
fn any_pruned() -> Box<ValueSet> {
    Box::new(ValueSet::of(Types::ALL))
}

fn add_member(object: &mut ValueSet, name: &str, set: Box<ValueSet>) {
    object.add_member(name, Member::optional(*set));
}

fn without_children(schema: &Schema) -> Box<ValueSet> {
    let types = match schema.ty {
        _ if schema.int_or_string => Types::INT_OR_STRING,
        Some(ty) => Types::of(ty),
        None => keywords::admitted_types(schema).non_null(),
    };
    let mut limits = keywords::limits(schema, types);
    limits.miscast = keywords::miscast(schema, types);
    limits.refuses_null = schema.nullable && !schema.enum_values.is_empty();
    Box::new(ValueSet {
        types: if schema.nullable { types | Types::NULL } else { types },
        limits,
        keeps_unknown: schema.preserve_unknown_fields,
        is_embedded: schema.embedded_resource,
        default: schema.default.clone().map(|value| DefaultValue { value, is_marked: false }),
        topology: Topology {
            list_type: schema.list_type,
            list_keys: schema.list_map_keys.clone(),
            map_type: schema.map_type,
            is_marked: false,
        },
        docs: Docs {
            title: schema.title.clone(),
            description: schema.description.clone(),
            notes: schema.notes.iter().cloned().collect_vec(),
            example: schema.example.clone(),
            external_docs: schema.external_docs.clone(),
            origin: schema.origin,
            type_name: schema.type_name.clone(),
            ..Docs::default()
        },
        ..ValueSet::default()
    })
}

/// Moves what `demands` says to the places where the values are declared, as far as it can go
/// there. That a key is never set, or never null, has no such place.
fn absorb(set: &mut ValueSet, mut demands: Box<ValueSet>) {
    let can_move = |demands: &ValueSet| demands.is_nullable() && !demands.is_unset();
    let mut rest = junctors::blank();
    while let Some((name, member)) = demands.members.pop_first() {
        match set.members.get_mut(&name) {
            Some(own) if can_move(&member.set) => {
                own.is_demanded |= member.is_demanded;
                absorb(&mut own.set, Box::new(member.set));
            }
            _ => _ = rest.members.insert(name, member),
        }
    }
    match (set.items.as_deref_mut(), demands.items.take()) {
        (Some(own), Some(items)) if can_move(&items) => {
            absorb(own, items);
            remove_null_guard(own);
        }
        (_, items) => rest.items = items,
    }
    merge(set, demands, rest);
}

fn merge(set: &mut ValueSet, demands: Box<ValueSet>, rest: Box<ValueSet>) {
    set.meet(*demands);
    if rest.demands_nothing() {
        return;
    }
    match set.conditions.first_mut() {
        Some(Condition::All(known)) => known.meet(*rest),
        _ => set.conditions.insert(0, Condition::All(*rest)),
    }
}

/// The server puts the default in the place of a null item. So a list that refuses `encode`'s
/// stand-in for null only refuses null.
fn remove_null_guard(items: &mut ValueSet) {
    let is_stand_in = |default: &&DefaultValue| default.value.as_str() == Some(NULL_ITEM);
    let Some(default) = items.default.as_ref().filter(is_stand_in) else { return };
    let is_guard = |condition: &Condition| {
        matches!(condition, Condition::Not(refused)
            if refused.only_values() == Some(std::slice::from_ref(&default.value)))
    };
    if let Some(position) = items.conditions.iter().position(is_guard) {
        items.conditions.remove(position);
        items.default = None;
    }
}
