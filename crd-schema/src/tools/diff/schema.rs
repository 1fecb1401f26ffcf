//! Changes to the structure of a schema: its fields, types and defaults.

use std::collections::BTreeSet;

use super::sides::{Sides, is_in_status};
use super::{Log, PROSE, code, conditions, kinds, limits, merging, rules};
use crate::meaning::ValueSet;
use crate::meaning::value_set::Condition;
use crate::model::text::counted;
use crate::model::{Document, Json, RESOURCE_FIELDS, Step, Type, Types};
use crate::tools::proof::Demand;
use crate::tools::prose::type_names;

/// Which fields an object has without declaring them.
#[derive(Clone, Copy, PartialEq)]
enum Implicit {
    Nothing,
    /// `apiVersion`, `kind` and `metadata`.
    Resource,
    /// Those of every object's metadata.
    Metadata,
}

pub(super) fn compare_roots(sides: &Sides<'_>, log: &mut Log) {
    compare(&sides.old, &sides.new, Implicit::Resource, sides, log);
}

fn compare(old: &ValueSet, new: &ValueSet, implicit: Implicit, sides: &Sides<'_>, log: &mut Log) {
    documentation(old, new, log);
    if !comparable(old, new, sides, log) {
        return;
    }
    let [was_refused, is_refused] = [old, new].map(|set| set.limits.refuses_null);
    match (old.is_nullable(), new.is_nullable()) {
        _ if is_refused && !was_refused => {
            log.note_to(kinds::TIGHTENED, "`enum` has moved to where it refuses null", "not: null")
        }
        _ if was_refused && !is_refused && new.limits.allowed.is_some() => {
            log.note(kinds::LOOSENED, "`enum` no longer refuses null")
        }
        (true, false) => {
            let message = "no longer keeps null, and server-side apply refuses it";
            log.note_to(kinds::TIGHTENED, message, "not: null")
        }
        (false, true) => log.note(kinds::VALUES_ADDED, "may now be null"),
        _ => {}
    }
    let path = log.path.clone();
    let implied =
        |limits: &_| sides.had_logic(&path) && sides.always_met(&path, Demand::Limits(limits));
    limits::compare(&old.limits, &new.limits, old.types & new.types, &implied, log);
    if let Some(format) =
        old.limits.parsed_format().filter(|_| new.limits.parsed_format().is_none())
        && sides.is_read(&log.path)
    {
        let message = format!("without the format {}, the rules on it compare text", code(format));
        log.note_to(kinds::RULE_TIGHTENED, message, "format:");
    }
    merging::compare(old, new, sides, log);
    conditions::compare_declared(old, new, sides, log);
    rules::compare(old, new, sides, log);
    if (old.types & new.types).has(Type::Object) {
        let embedded = old.is_embedded && new.is_embedded;
        // The server keeps the fields of an ObjectMeta, and no others, whatever the schema says.
        if implicit != Implicit::Metadata || old.values.is_some() || new.values.is_some() {
            undeclared_fields(old, new, sides, log);
        }
        fields(old, new, if embedded { Implicit::Resource } else { implicit }, sides, log);
    }
    if let Some((before, after)) = old.items.as_deref().zip(new.items.as_deref()) {
        log.path.push(Step::Items);
        default(before, after, true, sides, log);
        compare(before, after, Implicit::Nothing, sides, log);
        log.path.pop();
    } else if old.items.is_none() && new.items.is_some() && old.types.has(Type::Array) {
        log.note_to(kinds::TIGHTENED, "the items of a list here now have a schema", "items:");
    }
    if old.types.non_null() == Types::of(Type::Array) {
        undeclared_fields(old, new, sides, log);
    }
}

fn documentation(old: &ValueSet, new: &ValueSet, log: &mut Log) {
    for (what, changed) in [
        ("description", old.docs.description != new.docs.description),
        ("title", old.docs.title != new.docs.title),
        ("example", old.docs.example != new.docs.example),
        ("link to external docs", old.docs.external_docs != new.docs.external_docs),
    ] {
        if changed {
            log.note(kinds::DOCUMENTATION, format!("the {what} changed"));
        }
    }
}

/// Reports a change of type. After one that breaks, the other keywords have nothing to add.
fn comparable(old: &ValueSet, new: &ValueSet, sides: &Sides<'_>, log: &mut Log) -> bool {
    let (before, after) = (old.types.non_null(), new.types.non_null());
    let is_int_or_string =
        |set: &ValueSet| set.types.non_null() == Types::INT_OR_STRING && !set.keeps_unknown;
    // A rule divides doubles otherwise than integers.
    let widened = after.covers(before)
        && is_int_or_string(old) == is_int_or_string(new)
        && !(after.without(before).meets(Types::FRACTION) && sides.is_read(&log.path));
    if before != after {
        let kind = if widened { kinds::VALUES_ADDED } else { kinds::TYPE_CHANGED };
        let message = format!("the type went from {} to {}", type_names(before), type_names(after));
        let names = Vec::from_iter(after.types().into_iter().map(Type::as_str));
        log.note_to(
            kind,
            message,
            format!("type: {}; {}", names.join(", "), sides.fingerprint(&log.path)),
        );
    }
    before == after || widened
}

/// `always_set` says that every object of the old schema has a value of its own here.
fn default(old: &ValueSet, new: &ValueSet, always_set: bool, sides: &Sides<'_>, log: &mut Log) {
    let [old, new] = [old, new].map(|set| set.default.as_ref().map(|default| &default.value));
    // As the server writes them back, 1.0 and 1 are one default.
    if old.map(Document::from) == new.map(Document::from) {
        return;
    }
    let is_empty = |value: &Json| *value == "".into() || *value == Json::Array(vec![]);
    let kind = match (old, new) {
        (None, _) if always_set => kinds::HARMLESS,
        (None, Some(value))
            if is_empty(value)
                && !sides.is_read(&log.path)
                && !sides.is_in_a_junctor(&log.path)
                && !sides.is_in_unique_item(&log.path) =>
        {
            kinds::DEFAULT_ADDED
        }
        _ => kinds::DEFAULT_CHANGED,
    };
    let to = new.map_or("default:".to_owned(), |value| format!("default: {value}"));
    let [old, new] =
        [old, new].map(|default| default.map_or("none".to_owned(), |value| PROSE.value(value)));
    log.note_to(kind, format!("the default went from {old} to {new}"), to);
}

fn undeclared_fields(old: &ValueSet, new: &ValueSet, sides: &Sides<'_>, log: &mut Log) {
    if old.is_embedded != new.is_embedded {
        let state = if new.is_embedded { "now" } else { "no longer" };
        log.note(kinds::EMBEDDING_CHANGED, format!("is {state} an embedded resource"));
    }
    match (old.values.as_deref(), new.values.as_deref()) {
        (Some(before), Some(after)) => values(before, after, sides, log),
        (Some(_), None) if new.keeps_any_key() => {
            log.note(kinds::VALUES_ADDED, "the map's values may now be anything");
        }
        (Some(_), None) => log.note(kinds::PRUNED, "is no longer a map, and keeps only its fields"),
        (None, Some(after)) if old.keeps_any_key() => {
            let anything = Box::new(ValueSet { types: Types::NOT_NULL, ..ValueSet::any() });
            values(&anything, after, sides, log);
        }
        (None, Some(_)) => log.note(kinds::LOOSENED, "is now a map, and takes any key"),
        (None, None) => match (old.keeps_any_key(), new.keeps_any_key()) {
            (true, false) => log.note(kinds::PRUNED, "no longer keeps unknown fields"),
            (false, true) => log.note(kinds::LOOSENED, "now keeps unknown fields, typos included"),
            _ => {}
        },
    }
}

fn values(old: &ValueSet, new: &ValueSet, sides: &Sides<'_>, log: &mut Log) {
    log.path.push(Step::Values);
    default(old, new, true, sides, log);
    compare(old, new, Implicit::Nothing, sides, log);
    log.path.pop();
}

fn fields(old: &ValueSet, new: &ValueSet, implicit: Implicit, sides: &Sides<'_>, log: &mut Log) {
    let (was_open, is_open) = (old.keeps_any_key(), new.keeps_any_key());
    for name in old.members.keys().chain(new.members.keys()).collect::<BTreeSet<_>>() {
        let (always_there, inner) = match (implicit, name.as_str()) {
            (Implicit::Resource, "metadata") => (true, Implicit::Metadata),
            (Implicit::Resource, "apiVersion" | "kind") => (true, Implicit::Nothing),
            _ => (implicit == Implicit::Metadata, Implicit::Nothing),
        };
        let [before, after] = [old, new].map(|set| set.member(name));
        let bare = bare(before.or(after));
        let [before, after] = [before, after].map(|set| set.or(always_there.then_some(&*bare)));
        let required = match (requires(old, name), requires(new, name)) {
            (false, true) if sides.had_logic(&log.path) => {
                (sides.always_met(&log.path, Demand::Key(name)), true)
            }
            (true, false) => (true, sides.still_demands(&log.path, Demand::Key(name))),
            both => both,
        };
        let has_default = |set: Option<&ValueSet>| set.is_some_and(|set| set.default.is_some());
        // A new default meets a demand for the key, and does not show that objects had it.
        let was_always_set = requires(old, name) || required.0 && !has_default(after);
        if has_default(after) && !has_default(before) && !was_always_set {
            room_for_default(new, name, sides, log);
        }
        log.path.push(Step::Property(name.clone()));
        if let Some((before, after)) = before.zip(after) {
            default(before, after, was_always_set, sides, log);
            compare(before, after, inner, sides, log);
        }
        match (before, after) {
            (Some(_), None) if is_open => {
                log.note(kinds::VALUES_ADDED, "is no longer declared, and may be anything");
                requirement(required, false, log);
            }
            (Some(_), None) => log.note(kinds::FIELD_REMOVED, "the field is gone"),
            (None, Some(after)) => added(was_open, after, required.1, sides, log),
            _ if always_there && implicit == Implicit::Resource && log.path.steps().len() == 1 => {}
            _ => requirement(required, has_default(after), log),
        }
        log.path.pop();
    }
}

/// A default adds a key to objects that may have as many as they are allowed.
fn room_for_default(object: &ValueSet, name: &str, sides: &Sides<'_>, log: &mut Log) {
    if sides.is_listed_whole(&log.path) {
        let message = format!("{} now has a default, in a value that an `enum` lists", code(name));
        log.note_to(kinds::TIGHTENED, message, format!("default: {name}"));
    }
    let limits = object.layers().into_iter().filter_map(|layer| layer.limits.properties.max);
    let is_tight = |most: &i64| object.keeps_unknown || *most < object.members.len() as i64;
    if let Some(most) = limits.min().filter(is_tight) {
        let most = counted(most, "key");
        let message =
            format!("{} now has a default, and counts against the maximum of {most}", code(name));
        log.note_to(kinds::TIGHTENED, message, format!("default: {name}"));
    }
}

/// Whether the object must have the key, be that a member or not.
fn requires(object: &ValueSet, key: &str) -> bool {
    let demands =
        |condition: &Condition| matches!(condition, Condition::All(all) if all.requires(key));
    object.requires(key) || object.conditions.iter().any(demands)
}

/// A field that the server knows, where a schema does not declare it.
fn bare(declared: Option<&ValueSet>) -> Box<ValueSet> {
    Box::new(ValueSet::of(declared.map_or(Types::NOT_NULL, |set| set.types.non_null())))
}

/// `was_open` says that the object kept any key.
fn added(was_open: bool, field: &ValueSet, required: bool, sides: &Sides<'_>, log: &mut Log) {
    if was_open && !is_unconstrained(field) {
        // Only the resource's own controller writes there.
        let is_own = sides.is_in_status_subresource(&log.path);
        let kind = if is_own { kinds::STATUS_CLAIMED } else { kinds::FIELD_CLAIMED };
        log.note_to(
            kind,
            "is now declared, where any field was kept",
            sides.fingerprint(&log.path),
        );
    }
    match &field.default {
        Some(default) => {
            let message = format!("new field with the default {}", PROSE.value(&default.value));
            log.note(kinds::DEFAULT_ADDED, message);
        }
        None if required => log.note(kinds::FIELD_REQUIRED, "new required field"),
        None if was_open && !is_unconstrained(field) => {}
        None => log.note(
            kinds::ADDED,
            format!("new optional field ({})", type_names(field.types.non_null())),
        ),
    }
}

fn is_unconstrained(set: &ValueSet) -> bool {
    *set == ValueSet { types: set.types, ..ValueSet::any() } && set.types.covers(Types::NOT_NULL)
}

fn requirement(before_and_after: (bool, bool), has_default: bool, log: &mut Log) {
    let in_status = is_in_status(&log.path);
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
pub(super) fn is_new_and_absent(old: &ValueSet, new: &ValueSet, name: &str) -> bool {
    let was_absent = old.member(name).is_none() && !old.keeps_any_key();
    let has_no_default = new.members.get(name).is_some_and(|member| member.set.default.is_none());
    was_absent && !RESOURCE_FIELDS.contains(&name) && has_no_default
}
