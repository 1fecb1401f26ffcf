//! Changes to the structure of a schema: its fields, types, defaults and ways of merging.

use std::collections::BTreeSet;

use super::{Log, PROSE, conditions, kinds, limits, missing, rules};
use crate::model::{Additional, Document, Json, ListType, MapType, Schema, Step, Type, Types};
use crate::tools::prose::kind_names;

/// Which fields an object has without declaring them.
#[derive(Clone, Copy, PartialEq)]
enum Implicit {
    Nothing,
    /// `apiVersion`, `kind` and `metadata`.
    Resource,
    /// Those of every object's metadata.
    Metadata,
}

pub(super) fn compare_roots(old: &Schema, new: &Schema, log: &mut Log) {
    compare(old, new, Implicit::Resource, log);
}

fn compare(old: &Schema, new: &Schema, implicit: Implicit, log: &mut Log) {
    documentation(old, new, log);
    if !comparable(old, new, log) {
        return;
    }
    match (old.nullable, new.nullable) {
        (true, false) => log.note(kinds::TIGHTENED, "no longer keeps null"),
        (false, true) => log.note(kinds::VALUES_ADDED, "may now be null"),
        _ => {}
    }
    limits::compare(old, new, log);
    merging(old, new, log);
    conditions::compare(old, new, log);
    rules::compare(old, new, log);
    if (old.kinds() & new.kinds()).has(Type::Object) {
        let embedded = old.embedded_resource && new.embedded_resource;
        undeclared_fields(old, new, log);
        fields(old, new, if embedded { Implicit::Resource } else { implicit }, log);
    }
    if let Some((before, after)) = old.items.as_deref().zip(new.items.as_deref()) {
        log.path.push(Step::Items);
        let [was, now] = [(old, before), (new, after)]
            .map(|(list, items)| items.default.as_ref().filter(|_| !list.guards_against_null()));
        default(was, now, true, log);
        compare(before, after, Implicit::Nothing, log);
        log.path.pop();
    } else if old.items.is_none() && new.items.is_some() && old.kinds().has(Type::Array) {
        log.note(kinds::TIGHTENED, "the items of a list here now have a schema");
    }
    if old.kinds() == Types::of(Type::Array) {
        undeclared_fields(old, new, log);
    }
}

fn documentation(old: &Schema, new: &Schema, log: &mut Log) {
    for (what, changed) in [
        ("description", old.description != new.description),
        ("title", old.title != new.title),
        ("example", old.example != new.example),
        ("link to external docs", old.external_docs != new.external_docs),
    ] {
        if changed {
            log.note(kinds::DOCUMENTATION, format!("the {what} changed"));
        }
    }
}

/// Reports a change of type. After one that breaks, the other keywords have nothing to add.
fn comparable(old: &Schema, new: &Schema, log: &mut Log) -> bool {
    let (before, after) = (old.kinds(), new.kinds());
    let widened = after.covers(before) && old.int_or_string == new.int_or_string;
    if before != after {
        let kind = if widened { kinds::VALUES_ADDED } else { kinds::TYPE_CHANGED };
        log.note(
            kind,
            format!("the type went from {} to {}", kind_names(before), kind_names(after)),
        );
    }
    before == after || widened
}

/// `always_set` says that every object of the old schema has a value of its own here.
fn default(old: Option<&Json>, new: Option<&Json>, always_set: bool, log: &mut Log) {
    // As the server writes them back, 1.0 and 1 are one default.
    if old.map(Document::from) == new.map(Document::from) {
        return;
    }
    let kind = match (old, new) {
        (None, _) if always_set => kinds::HARMLESS,
        (None, Some(Json::String(text))) if text.is_empty() => kinds::DEFAULT_ADDED,
        (None, Some(Json::Array(items))) if items.is_empty() => kinds::DEFAULT_ADDED,
        _ => kinds::DEFAULT_CHANGED,
    };
    let [old, new] = [old, new].map(|it| it.map_or("none".to_owned(), |it| PROSE.value(it)));
    log.note(kind, format!("the default went from {old} to {new}"));
}

fn merging(old: &Schema, new: &Schema, log: &mut Log) {
    let [before, after] = [old, new].map(|node| node.list_type.unwrap_or(ListType::Atomic));
    let (old_keys, new_keys) = (&old.list_map_keys, &new.list_map_keys);
    if before != after {
        let keys = match new_keys.as_slice() {
            [] => String::new(),
            keys => format!(", keyed by {}", PROSE.names(keys, "and")),
        };
        let message = format!("the list type went from `{before}` to `{after}`{keys}");
        log.note(kinds::MERGE_CHANGED, message);
    } else if !missing(old_keys, new_keys).is_empty() || !missing(new_keys, old_keys).is_empty() {
        let [before, after] = [old_keys, new_keys].map(|keys| PROSE.names(keys, "and"));
        log.note(kinds::MERGE_CHANGED, format!("the list's keys went from {before} to {after}"));
    } else if old.list_type != new.list_type {
        log.note(kinds::HARMLESS, "the list is `atomic`, whether or not it says so");
    }
    let [before, after] = [old, new].map(|node| node.map_type.unwrap_or(MapType::Granular));
    if before != after {
        let kind = if after == MapType::Atomic { kinds::MERGE_CHANGED } else { kinds::GRANULAR };
        log.note(kind, format!("the map type went from `{before}` to `{after}`"));
    } else if old.map_type != new.map_type {
        log.note(kinds::HARMLESS, "the object is `granular`, whether or not it says so");
    }
}

fn keeps_any_key(node: &Schema) -> bool {
    match node.additional_properties {
        Some(Additional::Allowed(allowed)) => allowed,
        Some(Additional::Schema(_)) => false,
        None => node.preserve_unknown_fields && !is_keyed_union(node),
    }
}

/// Whether each object that the node admits has one key, and that a declared one.
fn is_keyed_union(node: &Schema) -> bool {
    let names_a_field =
        |arm: &Schema| arm.required.iter().any(|it| node.properties.contains_key(it));
    let is_keyed = |arm: &Schema| {
        let needs_a_field =
            names_a_field(arm) || (!arm.one_of.is_empty() && arm.one_of.iter().all(names_a_field));
        arm.max_properties == Some(1) && needs_a_field
    };
    !node.any_of.is_empty()
        && node.any_of.iter().all(|arm| is_keyed(arm) || !arm.kinds().has(Type::Object))
}

fn undeclared_fields(old: &Schema, new: &Schema, log: &mut Log) {
    if old.embedded_resource != new.embedded_resource {
        let state = if new.embedded_resource { "now" } else { "no longer" };
        log.note(kinds::EMBEDDING_CHANGED, format!("is {state} an embedded resource"));
    }
    match (old.values(), new.values()) {
        (Some(before), Some(after)) => values(before, after, log),
        (Some(_), None) if keeps_any_key(new) => {
            log.note(kinds::VALUES_ADDED, "the map's values may now be anything");
        }
        (Some(_), None) => log.note(kinds::PRUNED, "is no longer a map, and keeps only its fields"),
        (None, Some(after)) if keeps_any_key(old) => {
            let anything = Schema { preserve_unknown_fields: true, ..Schema::default() };
            values(&anything, after, log);
        }
        (None, Some(_)) => log.note(kinds::LOOSENED, "is now a map, and takes any key"),
        (None, None) => match (keeps_any_key(old), keeps_any_key(new)) {
            (true, false) => log.note(kinds::PRUNED, "no longer keeps unknown fields"),
            (false, true) => log.note(kinds::LOOSENED, "now keeps unknown fields, typos included"),
            (true, true) if old.preserve_unknown_fields && !new.preserve_unknown_fields => {
                log.note(kinds::PRUNED, "no longer keeps what is inside unknown fields");
            }
            _ => {}
        },
    }
}

fn values(old: &Schema, new: &Schema, log: &mut Log) {
    log.path.push(Step::Values);
    default(old.default.as_ref(), new.default.as_ref(), true, log);
    compare(old, new, Implicit::Nothing, log);
    log.path.pop();
}

fn fields(old: &Schema, new: &Schema, implicit: Implicit, log: &mut Log) {
    let [was_required, is_required] =
        [old, new].map(|node| node.required.iter().collect::<BTreeSet<_>>());
    let declared = old.properties.keys().chain(new.properties.keys());
    let names: BTreeSet<_> = declared.chain(&old.required).chain(&new.required).collect();
    for name in names {
        let (always_there, inner) = match (implicit, name.as_str()) {
            (Implicit::Resource, "metadata") => (true, Implicit::Metadata),
            (Implicit::Resource, "apiVersion" | "kind") => (true, Implicit::Nothing),
            _ => (implicit == Implicit::Metadata, Implicit::Nothing),
        };
        let [before, after] = [old, new].map(|node| node.properties.get(name).or(node.values()));
        let bare = Schema { ty: before.or(after).and_then(|node| node.ty), ..Schema::default() };
        let [before, after] = [before, after].map(|node| node.or(always_there.then_some(&bare)));
        let required = (was_required.contains(name), is_required.contains(name));
        log.path.push(Step::Property(name.clone()));
        if let Some((before, after)) = before.zip(after) {
            default(before.default.as_ref(), after.default.as_ref(), required.0, log);
            compare(before, after, inner, log);
        }
        match (before, after) {
            (Some(_), None) if keeps_any_key(new) => {
                log.note(kinds::VALUES_ADDED, "is no longer declared, and may be anything");
                requirement(required, false, log);
            }
            (Some(_), None) => log.note(kinds::FIELD_REMOVED, "the field is gone"),
            (None, Some(after)) => added(old, after, required.1, log),
            _ if always_there && implicit == Implicit::Resource && log.path.steps().len() == 1 => {}
            _ => requirement(required, after.is_some_and(|node| node.default.is_some()), log),
        }
        log.path.pop();
    }
}

fn added(holder: &Schema, field: &Schema, required: bool, log: &mut Log) {
    if keeps_any_key(holder) && !is_unconstrained(field) {
        log.note(kinds::FIELD_CLAIMED, "is now declared, where any field was kept");
    }
    match &field.default {
        Some(value) => {
            let message = format!("new field with the default {}", PROSE.value(value));
            log.note(kinds::DEFAULT_ADDED, message);
        }
        None if required => log.note(kinds::FIELD_REQUIRED, "new required field"),
        None if keeps_any_key(holder) && !is_unconstrained(field) => {}
        None => {
            log.note(kinds::ADDED, format!("new optional field ({})", kind_names(field.kinds())))
        }
    }
}

fn is_unconstrained(node: &Schema) -> bool {
    let bare = Schema { description: None, nullable: false, ..node.clone() };
    bare.has_only(&["x-kubernetes-preserve-unknown-fields"])
}

fn requirement(before_and_after: (bool, bool), has_default: bool, log: &mut Log) {
    let in_status = log.path.steps().first() == Some(&Step::Property("status".to_owned()));
    match before_and_after {
        (false, true) if has_default => {
            log.note(kinds::HARMLESS, "is now required, and its default fills it in");
        }
        (true, false) if has_default => {
            log.note(kinds::LOOSENED, "is no longer required, and its default fills it in");
        }
        (false, true) => log.note(kinds::FIELD_REQUIRED, "is now required"),
        (true, false) if in_status => log.note(kinds::STATUS_OPTIONAL, "is no longer required"),
        (true, false) => log.note(kinds::FIELD_OPTIONAL, "is no longer required"),
        _ => {}
    }
}

/// Whether no object of the old schema has this field, and none gains it by a default.
pub(super) fn is_new_and_absent(old: &Schema, new: &Schema, name: &str) -> bool {
    let was_pruned = !old.properties.contains_key(name)
        && old.additional_properties.is_none()
        && !old.preserve_unknown_fields;
    let always_there = ["apiVersion", "kind", "metadata"].contains(&name);
    was_pruned && !always_there && new.properties.get(name).is_some_and(|it| it.default.is_none())
}
