//! Changes to the way in which server-side apply merges a value.

use std::collections::BTreeSet;

use super::sides::Sides;
use super::{Log, PROSE, kinds};
use crate::meaning::ValueSet;
use crate::model::{ListType, MapType};

const IDLE: &str = "that does nothing inside an atomic list or object";

pub(super) fn compare(old: &ValueSet, new: &ValueSet, sides: &Sides<'_>, log: &mut Log) {
    if old.topology != new.topology {
        list(old, new, sides, log);
        object(old, new, sides, log);
    }
}

fn list(old: &ValueSet, new: &ValueSet, sides: &Sides<'_>, log: &mut Log) {
    let [before, after] = [old, new].map(|set| set.topology.list_type.unwrap_or(ListType::Atomic));
    let [old_keys, new_keys] = [old, new]
        .map(|set| BTreeSet::from_iter(set.topology.list_keys.iter().map(String::as_str)));
    let [old_names, new_names] = [old, new].map(|set| PROSE.names(&set.topology.list_keys, "and"));
    let message = if before != after {
        let keys =
            if new_keys.is_empty() { String::new() } else { format!(", keyed by {new_names}") };
        format!("the list type went from `{before}` to `{after}`{keys}")
    } else if old_keys != new_keys {
        format!("the list's keys went from {old_names} to {new_names}")
    } else {
        if old.topology.list_type != new.topology.list_type {
            log.note(kinds::HARMLESS, "the list is `atomic`, whether or not it says so");
        }
        return;
    };
    let to = format!("listType: {after} {}", Vec::from_iter(new_keys.clone()).join(", "));
    let refuses_no_more = after == ListType::Atomic
        || before == ListType::Map && (after == ListType::Set || new_keys.is_superset(&old_keys));
    // To a rule, two sets or keyed lists are equal in any order.
    let is_seen = || sides.is_read(&log.path) || sides.is_compared(&log.path);
    let (kind, message) = match (before, after) {
        _ if sides.is_inside_atomic(&log.path) && !refuses_no_more => {
            (kinds::TIGHTENED, format!("{message}, which refuses duplicates"))
        }
        _ if sides.is_inside_atomic(&log.path) && !is_seen() => {
            (kinds::LOOSENED, format!("{message}; to merging, {IDLE}"))
        }
        (ListType::Atomic, _) => (kinds::LIST_MERGED, message),
        (_, ListType::Atomic) => (kinds::MADE_ATOMIC, message),
        _ => (kinds::MERGE_CHANGED, message),
    };
    log.note_to(kind, message, to.trim_end());
}

fn object(old: &ValueSet, new: &ValueSet, sides: &Sides<'_>, log: &mut Log) {
    let [before, after] = [old, new].map(|set| set.topology.map_type.unwrap_or(MapType::Granular));
    let message = format!("the map type went from `{before}` to `{after}`");
    match after {
        _ if old.topology.map_type == new.topology.map_type => {}
        _ if before == after => {
            log.note(kinds::HARMLESS, "the object is `granular`, whether or not it says so");
        }
        _ if sides.is_inside_atomic(&log.path) => {
            log.note(kinds::HARMLESS, format!("{message}; {IDLE}"));
        }
        MapType::Atomic => log.note_to(kinds::MADE_ATOMIC, message, "mapType: atomic"),
        MapType::Granular => log.note(kinds::GRANULAR, message),
    }
}
