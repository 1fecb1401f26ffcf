//! Puts entries back into a value, wherever it is still as they found it.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use super::annotation::{Change, Entry};
use super::canonical;
use super::matching::item_names;
use super::places::{set_of_field, set_of_items};
use super::section::Fields;
use crate::meaning::value_set::{Choice, GroupCount};
use crate::meaning::{Membership, ValueSet};
use crate::model::{Json, Types};

#[derive(Default)]
pub(super) struct Restorer<'a> {
    membership: Membership<'a>,
    applied: Vec<&'a Entry>,
}

impl<'a> Restorer<'a> {
    /// The restored value, and the entries that took effect, in the order of their places.
    pub(super) fn restored(
        &mut self,
        mut value: Option<Json>,
        set: &'a ValueSet,
        mut entries: Vec<&'a Entry>,
    ) -> (Option<Json>, Vec<&'a Entry>) {
        entries.sort_by_key(|entry| &entry.at);
        self.restore(&mut value, set, &entries, 0);
        (value, std::mem::take(&mut self.applied))
    }

    /// The places of all `entries` start with the same `depth` steps, which lead to `slot`.
    fn restore(
        &mut self,
        slot: &mut Option<Json>,
        set: &'a ValueSet,
        entries: &[&'a Entry],
        depth: usize,
    ) {
        let (own, below) =
            entries.split_at(entries.partition_point(|entry| entry.at.len() == depth));
        let hash = LazyCell::new(|| slot.as_ref().map(canonical::hash));
        let replacement = own.iter().find_map(|entry| match &entry.change {
            Change::Value { found, was } if *found == *hash => Some((*entry, was)),
            _ => None,
        });
        if let Some((entry, was)) = replacement {
            if was.as_ref().is_none_or(|was| self.fits(was, set)) {
                slot.clone_from(was);
                self.applied.push(entry);
            }
            return;
        }
        let groups = below.chunk_by(|one, other| one.at[depth] == other.at[depth]);
        match slot {
            Some(Json::Object(fields)) => {
                let mut added = HashSet::new();
                for group in groups.filter(|group| has_room_for(set, &group[0].at[depth])) {
                    let key = &group[0].at[depth];
                    let mut field = fields.remove(key);
                    added.extend(field.is_none().then_some(key));
                    self.restore(&mut field, set_of_field(set, key), group, depth + 1);
                    fields.extend(field.map(|field| (key.clone(), field)));
                }
                for key in misplaced(fields, set).into_iter().filter(|key| added.contains(key)) {
                    fields.remove(&key);
                }
            }
            Some(Json::Array(items)) => {
                let names = item_names(items, set);
                let order = own.iter().find_map(|entry| match &entry.change {
                    Change::Order { from, order } => Some((*entry, from, order)),
                    _ => None,
                });
                let order = order.filter(|(_, from, _)| keeps_order(from, &names));
                self.applied.extend(order.map(|(entry, ..)| entry));
                let positions = HashMap::<_, _>::from_iter(names.iter().zip(0..));
                let mut slots = Vec::from_iter(names.iter().zip(items.drain(..).map(Some)));
                for group in groups {
                    let name = &group[0].at[depth];
                    let position = positions.get(name).copied().unwrap_or_else(|| {
                        slots.push((name, None));
                        slots.len() - 1
                    });
                    self.restore(&mut slots[position].1, set_of_items(set), group, depth + 1);
                }
                *items = in_order(slots, order.map_or(&[], |(.., order)| order));
            }
            _ => {}
        }
    }

    /// Whether the value meets the schema's keywords. It may lack fields, as its object may.
    fn fits(&mut self, value: &Json, set: &'a ValueSet) -> bool {
        let has_parts = matches!(value, Json::Object(_) | Json::Array(_));
        if !has_parts {
            return self.membership.contains(set, value);
        }
        set.types.meets(Types::of_value(value))
            && self.membership.meets_limits(&set.limits, value)
            && match value {
                Json::Array(items) => items.iter().all(|item| self.fits(item, set_of_items(set))),
                Json::Object(fields) => fields.iter().all(|(key, value)| {
                    has_room_for(set, key) && self.fits(value, set_of_field(set, key))
                }),
                _ => true,
            }
    }
}

fn has_room_for(set: &ValueSet, key: &str) -> bool {
    set.member(key).is_some() || set.keeps_unknown || set.is_embedded
}

/// The fields that are another variant's, or that are beside another of their one-of group.
/// serde overlooks them, so converting back does not show them.
fn misplaced(fields: &Fields, set: &ValueSet) -> Vec<String> {
    let mut found = vec![];
    let groups = set.groups.iter().cloned().chain(set.choices.iter().filter_map(Choice::as_group));
    for group in groups.filter(|group| group.count != GroupCount::AtLeast) {
        let present =
            Vec::from_iter(group.members.into_iter().filter(|key| fields.contains_key(key)));
        found.extend(present.iter().filter(|_| present.len() > 1).cloned());
    }
    for choice in &set.choices {
        let name = choice.tag().and_then(|tag| fields.get(tag)?.as_str());
        let Some(own) = choice.arm_tagged(name).filter(|_| name.is_some()) else { continue };
        let owned = choice.arms.iter().flat_map(|arm| &arm.owns);
        found.extend(owned.filter(|key| !own.owns.contains(key)).cloned());
        found.extend(misplaced(fields, &own.set));
    }
    found
}

/// Whether the names that both lists have are in the same order.
fn keeps_order(before: &[String], now: &[String]) -> bool {
    let [was_there, is_there] = [before, now].map(HashSet::<&String>::from_iter);
    before
        .iter()
        .filter(|name| is_there.contains(name))
        .eq(now.iter().filter(|name| was_there.contains(name)))
}

/// An item that `order` does not name stays after the one before it.
fn in_order(slots: Vec<(&String, Option<Json>)>, order: &[String]) -> Vec<Json> {
    let (ranks, mut rank) = (HashMap::<_, _>::from_iter(order.iter().zip(1_usize..)), 0);
    let mut ranked = Vec::from_iter(slots.into_iter().filter_map(|(name, item)| {
        rank = ranks.get(name).copied().unwrap_or(rank);
        Some((rank, item?))
    }));
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, item)| item).collect()
}
