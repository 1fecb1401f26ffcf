//! The one structure that has room for the values of several sets.

use std::borrow::Cow;

use crate::meaning::annotations::{Docs, Respelling, RustFacts};
use crate::meaning::limits::{Limits, add_new, common};
use crate::meaning::members::{Absence, Members};
use crate::meaning::value_set::Topology;
use crate::meaning::{Member, ValueSet};
use crate::model::order::grouped_by_name;
use crate::model::text::listed;
use crate::model::{CollectVec, Types};

/// A set that is one of several, with the name of its variant.
type Part<'a> = (&'a str, &'a ValueSet);

/// The set with the structure of its arms in the place of its choices.
pub(super) fn without_choices(set: &ValueSet) -> Cow<'_, ValueSet> {
    if set.choices.is_empty() {
        return Cow::Borrowed(set);
    }
    let mut wide = set.clone();
    for choice in std::mem::take(&mut wide.choices) {
        let arms = choice.arms.iter().map(|arm| (&*arm.name, &arm.set)).collect_vec();
        let mut joined = join_structures(&arms);
        // An `Option` around the enum is not in its arms.
        joined.types = joined.types.or(Types::NULL);
        if let (Some(own), Some(of_arms)) = (&mut wide.docs.description, &joined.docs.description) {
            own.push_str("\n\n");
            own.push_str(of_arms);
        }
        wide.rust.respelling = wide.rust.respelling.or(joined.rust.respelling);
        wide.rust.is_set |= joined.rust.is_set;
        wide.meet(joined);
    }
    Cow::Owned(wide)
}

/// Keeps the choices of parts that are all the same.
fn join(parts: &[Part<'_>]) -> ValueSet {
    match parts {
        [(_, only)] => (*only).clone(),
        [(_, first), rest @ ..] if rest.iter().all(|(_, part)| part == first) => {
            ValueSet { docs: joined_docs(parts), ..(*first).clone() }
        }
        _ => join_structures(parts),
    }
}

fn join_structures(parts: &[Part<'_>]) -> ValueSet {
    let widened = parts.iter().map(|(name, set)| (*name, without_choices(set))).collect_vec();
    let parts: Vec<Part<'_>> = widened.iter().map(|(name, set)| (*name, &**set)).collect_vec();
    let (mut types, mut limits, mut valued) = (Types::NONE, vec![], vec![]);
    let (mut objects, mut maps, mut items) = (vec![], vec![], Some(vec![]));
    for &(name, set) in &parts {
        types = types.or(set.types);
        limits.push((set.types, &set.limits));
        if set.types.meets(Types::NOT_NULL) {
            valued.push(set);
        }
        if set.types.meets(Types::OBJECT) {
            objects.push((name, set));
            if let Some(values) = &set.values {
                maps.push((name, &**values));
            }
        }
        if set.types.meets(Types::LIST) {
            match (&mut items, &set.items) {
                (Some(items), Some(own)) => items.push((name, &**own)),
                _ => items = None,
            }
        }
    }
    // `additionalProperties` cannot be combined with members, and would judge what is kept
    // unchecked.
    let fits_one_map = objects.iter().all(|(_, object)| {
        object.values.is_some() || object.members.is_empty() && !object.keeps_unknown
    });

    ValueSet {
        types,
        limits: Limits::hull(&limits),
        items: items.filter(|items| !items.is_empty()).map(|items| Box::new(join(&items))),
        values: (fits_one_map && !maps.is_empty()).then(|| Box::new(join(&maps))),
        members: joined_members(&objects),
        keeps_unknown: objects.iter().any(|(_, object)| object.keeps_unknown)
            || !fits_one_map && !maps.is_empty(),

        is_embedded: !valued.is_empty() && valued.iter().all(|set| set.is_embedded),

        default: shared(parts.iter().map(|(_, set)| &set.default)).cloned().flatten(),
        topology: shared(valued.iter().map(|set| &set.topology))
            .map_or_else(Topology::default, Clone::clone),
        rules: common(&valued, |set| &set.rules),
        groups: common(&valued, |set| &set.groups),
        docs: joined_docs(&parts),
        rust: joined_facts(&valued),
        ..ValueSet::default()
    }
}

fn joined_facts(parts: &[&ValueSet]) -> RustFacts {
    let respelling = shared(parts.iter().map(|set| set.rust.respelling));
    let is_set = shared(parts.iter().map(|set| set.rust.is_set));
    RustFacts {
        respelling: respelling.filter(|_| is_set.is_some()).unwrap_or(Some(Respelling::ByVariant)),
        is_set: is_set == Some(true),
        is_scaled: parts.iter().any(|set| set.rust.is_scaled),
        is_kubernetes: parts.iter().any(|set| set.rust.is_kubernetes),
        ..RustFacts::default()
    }
}

fn shared<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}

fn joined_members(objects: &[Part<'_>]) -> Members {
    let mut owners = vec![];
    for (variant, object) in objects {
        for (name, member) in &object.members {
            owners.push((name.as_str(), (*variant, member)));
        }
    }
    let any = ValueSet::any();
    let open = objects
        .iter()
        .filter(|(_, object)| object.keeps_unknown || object.values.is_some())
        .collect_vec();
    let mut members = Members::default();
    for (name, owners) in grouped_by_name(&owners) {
        let mut parts =
            owners.iter().map(|(variant, member)| (*variant, &member.set)).collect_vec();
        // Another variant may hold anything under this key.
        if open.iter().any(|(_, object)| !object.members.contains_key(name)) {
            parts.push(("", &any));
        }
        let mut member = Member::optional(join(&parts));
        let omitting = owners
            .iter()
            .filter(|(_, member)| member.reads_absent || member.absence == Absence::NoEntry);
        let absences = omitting.map(|(_, member)| &member.absence).collect_vec();
        if !absences.is_empty() {
            member.absence = shared(absences.into_iter()).cloned().unwrap_or(Absence::Unknown);
        }
        if owners.len() == objects.len() {
            member.is_demanded = owners.iter().all(|(_, member)| member.is_required());
        } else {
            // The server would fill it into the variants that do not have the field.
            member.set.default = None;
            member.set.docs.notes.extend(ownership(name, &owners));
        }
        members.insert(name.to_owned(), member);
    }
    members
}

/// Says which variants have a field. The key of an externally tagged variant speaks for itself.
fn ownership(name: &str, owners: &[(&str, &Member)]) -> Option<String> {
    let variants = || owners.iter().map(|(variant, _)| *variant);
    let demand = match owners {
        _ if variants().any(|variant| variant.is_empty() || variant == name) => return None,
        _ if !owners.iter().all(|(_, member)| member.is_required()) => "",
        [_] => ", which requires it",
        _ => ", which require it",
    };
    Some(format!("Only for {}{demand}.", listed(variants(), "and")))
}

fn joined_docs(parts: &[Part<'_>]) -> Docs {
    let mut docs = Docs::default();
    let mut descriptions: Vec<(&str, Vec<&str>)> = vec![];
    for (variant, set) in parts {
        add_new(&mut docs.variants, set.docs.variants.iter().cloned());
        docs.fill_from(set.docs.clone());
        let Some(text) = set.docs.description.as_deref() else { continue };
        match descriptions.last_mut() {
            Some((last, variants)) if *last == text => variants.push(variant),
            _ => descriptions.push((text, vec![variant])),
        }
    }
    docs.type_name = shared(parts.iter().map(|(_, set)| &set.docs.type_name)).cloned().flatten();
    if descriptions.len() > 1 {
        let labelled = descriptions.iter().map(|(text, variants)| match variants.as_slice() {
            ["", ..] => (*text).to_owned(),
            _ => format!("For `{}`: {text}", variants.join("`, `")),
        });
        docs.description = Some(labelled.collect_vec().join("\n\n"));
    }
    docs
}
