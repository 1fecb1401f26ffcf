//! The one structure that has room for the values of several nodes.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::meaning::limits::{Limits, add_new, common};
use crate::meaning::value_set::{Notes, Topology};
use crate::meaning::{Member, ValueSet};
use crate::model::{Types, tree_of};

/// A node that is one of several, with the name of its variant.
type Part<'a> = (&'static str, &'a ValueSet);

/// The node with the structure of its arms in the place of its choices.
pub(super) fn without_choices(node: &ValueSet) -> Cow<'_, ValueSet> {
    if node.choices.is_empty() {
        return Cow::Borrowed(node);
    }
    let mut wide = node.clone();
    for choice in std::mem::take(&mut wide.choices) {
        let arms: Vec<_> = choice.arms.iter().map(|arm| (arm.name, &arm.node)).collect();
        let mut joined = join_structures(&arms);
        // An `Option` around the enum is not in its arms.
        joined.types = joined.types.or(Types::NULL);
        if let (Some(own), Some(of_arms)) = (&mut wide.notes.description, &joined.notes.description)
        {
            own.extend(["\n\n", of_arms]);
        }
        wide.meet(joined);
    }
    Cow::Owned(wide)
}

/// Keeps the choices of parts that are all the same.
fn join(parts: &[Part<'_>]) -> ValueSet {
    match parts {
        [(_, only)] => (*only).clone(),
        [(_, first), rest @ ..] if rest.iter().all(|(_, part)| part == first) => {
            ValueSet { notes: joined_notes(parts), ..(*first).clone() }
        }
        _ => join_structures(parts),
    }
}

fn join_structures(parts: &[Part<'_>]) -> ValueSet {
    let widened: Vec<_> = parts.iter().map(|(name, node)| (*name, without_choices(node))).collect();
    let parts: Vec<Part<'_>> = widened.iter().map(|(name, node)| (*name, &**node)).collect();
    let having = |types| parts.iter().copied().filter(move |(_, node)| node.types.meets(types));
    let valued = || having(Types::NOT_NULL).map(|(_, node)| node);
    let objects: Vec<_> = having(Types::OBJECT).collect();

    let items: Option<Vec<_>> =
        having(Types::LIST).map(|(name, it)| Some((name, it.items.as_deref()?))).collect();
    let maps: Vec<_> =
        objects.iter().filter_map(|(name, it)| Some((*name, it.values.as_deref()?))).collect();
    // `additionalProperties` cannot stand beside members, and would judge what is kept unchecked.
    let fits_one_map = objects
        .iter()
        .all(|(_, it)| it.values.is_some() || it.members.is_empty() && !it.keeps_unknown);
    let limits: Vec<_> = parts.iter().map(|(_, node)| (node.types, &node.limits)).collect();
    ValueSet {
        types: parts.iter().fold(Types::NONE, |types, (_, node)| types.or(node.types)),
        limits: Limits::hull(&limits),
        items: items.filter(|items| !items.is_empty()).map(|items| Box::new(join(&items))),
        values: (fits_one_map && !maps.is_empty()).then(|| Box::new(join(&maps))),
        members: joined_members(&objects),
        keeps_unknown: objects.iter().any(|(_, it)| it.keeps_unknown)
            || !fits_one_map && !maps.is_empty(),
        is_closed: false,
        shares_its_object: false,
        is_embedded: valued().map(|node| node.is_embedded).min().unwrap_or(false),
        choices: vec![],
        default: shared(parts.iter().map(|(_, node)| &node.default)).cloned().flatten(),
        topology: shared(valued().map(|node| &node.topology))
            .map_or_else(Topology::default, Clone::clone),
        rules: common(valued().map(|node| &*node.rules)),
        groups: common(valued().map(|node| &*node.groups)),
        notes: joined_notes(&parts),
    }
}

fn shared<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}

fn joined_members(objects: &[Part<'_>]) -> BTreeMap<String, Member> {
    let mut owners: BTreeMap<&str, Vec<(&'static str, &Member)>> = BTreeMap::new();
    for (variant, object) in objects {
        for (name, member) in &object.members {
            owners.entry(name).or_default().push((variant, member));
        }
    }
    let any = ValueSet::any();
    let open: Vec<_> =
        objects.iter().filter(|(_, it)| it.keeps_unknown || it.values.is_some()).collect();
    let members = owners.into_iter().map(|(name, owners)| {
        let mut parts: Vec<_> =
            owners.iter().map(|(variant, member)| (*variant, &member.node)).collect();
        // Another variant may hold anything under this key.
        if open.iter().any(|(_, object)| !object.members.contains_key(name)) {
            parts.push(("", &any));
        }
        let mut member = Member::optional(join(&parts));
        if owners.len() == objects.len() {
            member.is_demanded = owners.iter().all(|(_, member)| member.is_required());
        } else {
            // The server would fill it into the variants that do not have the field.
            member.node.default = None;
        }
        (name.to_owned(), member)
    });
    tree_of(members)
}

fn joined_notes(parts: &[Part<'_>]) -> Notes {
    let mut notes = Notes::default();
    let mut descriptions: Vec<(&str, Vec<&str>)> = vec![];
    for (variant, node) in parts {
        add_new(&mut notes.variants, node.notes.variants.iter().cloned());
        notes.fill_from(Notes { faults: vec![], ..node.notes.clone() });
        let Some(text) = node.notes.description.as_deref() else { continue };
        match descriptions.last_mut() {
            Some((last, variants)) if *last == text => variants.push(variant),
            _ => descriptions.push((text, vec![variant])),
        }
    }
    notes.type_name = shared(parts.iter().map(|(_, node)| node.notes.type_name)).flatten();
    if descriptions.len() > 1 {
        let labelled = descriptions.iter().map(|(text, variants)| match variants.as_slice() {
            ["", ..] => (*text).to_owned(),
            _ => format!("For `{}`: {text}", variants.join("`, `")),
        });
        notes.description = Some(labelled.collect::<Vec<_>>().join("\n\n"));
    }
    notes
}
