//! Applies `#[crd(...)]` markers to sets.
//!
//! The checks in `shape` have seen most of them at compile time. The checks here are for what they cannot see:
//! bridged types, and generic types that have no concrete holder.

use super::immutable::make_immutable;
use super::{defaults, given_keywords, loose_limits};
use crate::meaning::ValueSet;
use crate::meaning::annotations::Docs;
use crate::meaning::limits::{Bound, Count, Limits, Side, add_new};
use crate::meaning::value_set::{Group, GroupCount, SetRule};
use crate::model::order::sorted_by;
use crate::model::text::nearest;
use crate::model::{Code, CollectVec, ExternalDocs, ListType, Number, Origin, Rule, Types};
use crate::shape::compile_errors::{PathStep, next_step};
use crate::shape::{Literal, Marker, RuleArgs, has};

/// Applies the markers that act on a value. Their order does not matter.
pub(crate) fn apply(set: &mut ValueSet, markers: &'static [Marker], origin: Option<Origin>) {
    if has!(markers, Marker::Schemaless) {
        let Docs { description, origin, .. } = std::mem::take(&mut set.docs);
        *set =
            ValueSet { docs: Docs { description, origin, ..Docs::default() }, ..ValueSet::any() };
    }
    if set.is_free_form() && has!(markers, Marker::IntOrString) {
        (set.types, set.keeps_unknown) = (Types::INT_OR_STRING, false);
    }
    if set.is_free_form() && has!(markers, Marker::EmbeddedResource) {
        set.types = Types::OBJECT;
    }
    for marker in markers {
        if let Marker::Keywords(text) = marker {
            given_keywords::add(set, text);
        }
    }
    if has!(markers, Marker::ListType(_) | Marker::ListMapKey(_)) {
        set.topology.list_keys.clear();
    }
    // A default is tidied by what the other markers say of the set.
    let given = markers.iter().collect_vec();
    for marker in sorted_by(&given, |marker| matches!(marker, Marker::Default(_))) {
        if set.types.meets(marker.acts_on()) {
            apply_one(set, marker, origin);
        } else {
            let (wanted, found) = (marker.acts_on().describe(), set.types.describe());
            idle(set, marker, &format!("applies to {wanted}, but this is {found}"), "remove it");
        }
    }
}

fn idle(set: &mut ValueSet, marker: &Marker, why: &str, help: &str) {
    set.fail(Code::MarkerWithoutEffect, format!("`{}` {why}", marker.key()), help);
}

pub(super) fn allow_floats(set: &mut ValueSet) {
    set.walk_mut(&mut |below| below.rust.unconsented_float = None);
}

fn apply_one(set: &mut ValueSet, marker: &'static Marker, origin: Option<Origin>) {
    let whole = |count: Number| count.whole().and_then(|count| i64::try_from(count).ok());
    let at_least = |count| Count { min: whole(count), max: None };
    let at_most = |count| Count { min: None, max: whole(count) };
    let limits = &mut set.limits;
    match *marker {
        Marker::Minimum(bound) => limits.add_bound(Side::Lower, Bound::inclusive(bound)),
        Marker::Maximum(bound) => limits.add_bound(Side::Upper, Bound::inclusive(bound)),
        Marker::ExclusiveMinimum(bound) => limits.add_bound(Side::Lower, Bound::exclusive(bound)),
        Marker::ExclusiveMaximum(bound) => limits.add_bound(Side::Upper, Bound::exclusive(bound)),
        Marker::MultipleOf(factor) => add_new(&mut limits.multiples, [factor.as_written()]),
        Marker::MinLength(count) => limits.length.tighten(at_least(count)),
        Marker::MaxLength(count) => limits.length.tighten(at_most(count)),
        Marker::MinItems(count) => limits.items.tighten(at_least(count)),
        Marker::MaxItems(count) => limits.items.tighten(at_most(count)),
        Marker::MinProperties(count) => limits.properties.tighten(at_least(count)),
        Marker::MaxProperties(count) => limits.properties.tighten(at_most(count)),
        Marker::Pattern(pattern) => add_new(&mut limits.patterns, [pattern.to_owned()]),
        Marker::Format(format) => format_strings(set, marker, format),
        Marker::EnumValues(values) => allow_only(set, marker, values),
        Marker::Default(ref value) => defaults::set(set, &|| value.written(), true),
        Marker::Example(ref value) => {
            set.docs.example = defaults::evaluate(set, "example", &|| value.written());
        }
        Marker::Title(title) => set.docs.title = Some(title.to_owned()),
        Marker::Description(text) => set.docs.description = Some(text.to_owned()),
        Marker::ExternalDocs(docs) => {
            let description = docs.description.map(str::to_owned);
            set.docs.external_docs = Some(ExternalDocs { url: docs.url.to_owned(), description });
        }
        Marker::MaxDescLen(length) => {
            let length = length.whole().and_then(|length| usize::try_from(length).ok());
            set.docs.max_desc_len = length.into_iter().chain(set.docs.max_desc_len).min();
        }
        Marker::ListType(list_type) => {
            (set.topology.list_type, set.topology.is_marked) = (Some(list_type), true);
        }
        Marker::ListMapKey(key) => {
            (set.topology.list_type, set.topology.is_marked) = (Some(ListType::Map), true);
            set.topology.list_keys.push(key.to_owned());
        }
        Marker::MapType(map_type) => {
            (set.topology.map_type, set.topology.is_marked) = (Some(map_type), true);
        }
        Marker::PreserveUnknownFields
            if set.values.as_ref().is_some_and(|values| !values.is_free_form()) =>
        {
            idle(set, marker, "has no effect on a map, which keeps every key", "remove it");
        }
        Marker::PreserveUnknownFields => set.keeps_unknown = true,
        Marker::EmbeddedResource => set.is_embedded = true,
        Marker::IntOrString if set.types.non_null() != Types::INT_OR_STRING => {
            let why = format!("does not fit {}", set.types.describe());
            idle(set, marker, &why, "add `schemaless` if the type reads both by itself");
        }
        Marker::AllowDangerousTypes => allow_floats(set),
        Marker::Rule(rule) => set.rules.push(SetRule::from(marked_rule(rule, origin))),
        Marker::Items(nested) => {
            if !descend(set, |layer| layer.items.as_deref_mut(), &mut |items| {
                apply(items, nested, origin)
            }) {
                idle(set, marker, "needs a list whose items have a schema", "remove it");
            }
        }
        Marker::Values(nested) => apply_to_values(set, marker, nested, origin),
        Marker::At(path, nested) => {
            loose_limits::warn(set, path, nested, origin);
            apply_at(set, path, nested, origin);
        }
        Marker::ExactlyOneOf(members) => set.groups.push(group(GroupCount::Exactly, members)),
        Marker::AtMostOneOf(members) => set.groups.push(group(GroupCount::AtMost, members)),
        Marker::AtLeastOneOf(members) => set.groups.push(group(GroupCount::AtLeast, members)),
        Marker::PrintColumn(column) => set.rust.columns.push(column),
        Marker::SelectableField => set.rust.is_selectable = true,
        Marker::Respelt(how) => set.rust.respelling = Some(how),
        // `apply` and `apply_to_member` see to these.
        Marker::IntOrString
        | Marker::Keywords(_)
        | Marker::Conventional
        | Marker::Schemaless
        | Marker::Required
        | Marker::Optional
        | Marker::Nullable
        | Marker::NoDefault
        | Marker::Immutable => {}
    }
}

fn group(count: GroupCount, members: &[&str]) -> Group {
    Group {
        count,
        members: members.iter().map(|&name| name.to_owned()).collect_vec(),
        counts_null: false,
    }
}

fn marked_rule(rule: &RuleArgs, origin: Option<Origin>) -> Rule {
    Rule {
        expression: rule.expr.to_owned(),
        message: rule.message.map(str::to_owned),
        message_expression: rule.message_expression.map(str::to_owned),
        reason: rule.reason,
        field_path: rule.field_path.map(str::to_owned),
        optional_old_self: rule.optional_old_self.then_some(true),
        only_explains: false,
        origin,
    }
}

fn format_strings(set: &mut ValueSet, marker: &Marker, format: &str) {
    let mut has_string = false;
    set.for_each_layer(&mut |layer| {
        if layer.types.is_only(Types::STRING)
            || layer.types.non_null() == Types::INT_OR_STRING && layer.choices.is_empty()
        {
            add_new(&mut layer.limits.formats, [format.to_owned()]);
            has_string = true;
        }
    });
    if !has_string {
        idle(set, marker, "needs a string, but this value has no schema", "write `with = String`");
    }
}

fn allow_only(set: &mut ValueSet, marker: &Marker, values: &[Literal]) {
    let mut allowed = vec![];
    for value in values {
        match defaults::evaluate(set, "enum value", &|| value.written()) {
            Some(value) if set.limits.allowed.as_ref().is_some_and(|own| !own.contains(&value)) => {
                idle(
                    set,
                    marker,
                    &format!("has {value}, which the type does not allow"),
                    "remove that value",
                );
            }
            value => add_new(&mut allowed, value),
        }
    }
    set.limits.tighten(Limits { allowed: Some(allowed), ..Limits::default() });
}

/// Edits the child that `pick` finds in each layer, and tells whether there was one.
fn descend(
    set: &mut ValueSet,
    pick: fn(&mut ValueSet) -> Option<&mut ValueSet>,
    edit: &mut dyn FnMut(&mut ValueSet),
) -> bool {
    let mut is_found = false;
    set.for_each_layer(&mut |layer| is_found |= pick(layer).map(&mut *edit).is_some());
    is_found
}

fn apply_to_values(
    set: &mut ValueSet,
    marker: &Marker,
    nested: &'static [Marker],
    origin: Option<Origin>,
) {
    if descend(set, |layer| layer.values.as_deref_mut(), &mut |values| {
        apply(values, nested, origin)
    }) {
        return;
    }
    // A map whose keys can be listed has a member for each.
    if set.is_closed && set.choices.is_empty() {
        for member in set.members.values_mut() {
            apply(&mut member.set, nested, origin);
        }
    } else {
        idle(set, marker, "needs a map whose values have a schema", "remove it");
    }
}

fn apply_at(set: &mut ValueSet, path: &str, markers: &'static [Marker], origin: Option<Origin>) {
    let mut is_found = false;
    let step = next_step(path);
    match step {
        None => return apply(set, markers, origin),
        Some((PathStep::Item(None), rest)) => {
            let edit = &mut |items: &mut ValueSet| apply_at(items, rest, markers, origin);
            is_found = descend(set, |layer| layer.items.as_deref_mut(), edit);
        }
        Some((PathStep::Key(name), rest)) => set.for_each_layer(&mut |layer| {
            let Some(member) = layer.members.get_mut(name) else { return };
            is_found = true;
            if rest.is_empty() {
                member.set.docs.origin = origin.or(member.set.docs.origin);
            }
            apply_at(&mut member.set, rest, markers, origin);
            if rest.is_empty() {
                apply_to_member(layer, name, markers, origin);
            }
        }),
        Some(_) => {}
    }
    if is_found {
        return;
    }
    let names = set.member_names();
    let help = match step {
        Some((PathStep::Key(_), _)) if set.items.is_some() => {
            "this is a list: write `[*]` after it".to_owned()
        }
        Some((PathStep::Key(name), _)) if !names.is_empty() => {
            match nearest(name, names.iter().copied()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!(
                    "the fields here are `{}`",
                    names.iter().copied().collect_vec().join("`, `")
                ),
            }
        }
        _ => "a path has field names and `[*]`; reach a map's values with `values(..)`".to_owned(),
    };
    let fault = crate::model::Diagnostic::error(
        Code::MarkerWithoutEffect,
        format!("`at` finds no `{}` here", path.trim_start_matches('.')),
    );
    set.findings.push(fault.with_help(help).written_at(origin));
}

/// Applies the markers that act on a field's place in its object.
pub(super) fn apply_to_member(
    object: &mut ValueSet,
    name: &str,
    markers: &[Marker],
    origin: Option<Origin>,
) {
    let Some(member) = object.members.get_mut(name) else { return };
    let set = &mut member.set;
    for marker in markers {
        match marker {
            Marker::NoDefault if set.default.take().is_none() && !member.reads_absent => {
                idle(set, marker, "finds no default to leave out", "remove it");
            }
            Marker::Required => {
                member.is_demanded = true;
                set.default.take_if(|default| !default.is_marked);
                if !has!(markers, Marker::Nullable) && set.types != Types::NULL {
                    set.types = set.types.non_null();
                }
            }
            Marker::Optional if member.reads_absent || set.default.is_some() => {
                member.is_demanded = false
            }
            Marker::Nullable if member.reads_null => set.types = set.types.or(Types::NULL),
            Marker::Optional | Marker::Nullable => {
                idle(
                    set,
                    marker,
                    "lets in objects that serde cannot read",
                    "remove it, or make the field an `Option`",
                );
            }
            _ => {}
        }
    }
    if has!(markers, Marker::Immutable) {
        make_immutable(object, name, origin);
    }
}
