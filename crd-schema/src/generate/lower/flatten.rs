//! Values whose keys stand in another object: flattened fields, and internally tagged contents.

use crate::meaning::limits::Count;
use crate::meaning::value_set::{Arm, Choice, Notes, Selector, Topology};
use crate::meaning::{Member, ValueSet};
use crate::model::{Code, Path, Types};

/// Adds the keys of a flattened field to `object`.
pub(super) fn flatten(object: &mut ValueSet, part: ValueSet) {
    let is_optional = part.is_nullable();
    let picks_its_keys = !part.notes.reads_every_key;
    let is_externally_tagged =
        part.choices.iter().all(|it| it.arms.iter().all(|arm| arm.name.is_empty()));
    let mut part = buffered_keys(part);
    // A flattened `Option` reads whatever its content fails on as `None`.
    if is_optional || picks_its_keys && is_externally_tagged {
        part.for_each_layer(&mut |layer| layer.is_closed = false);
    } else if picks_its_keys {
        part.is_closed = false;
    }
    object.notes.reads_every_key = true;
    add_keys(object, part);
}

/// Adds the keys of an internally tagged variant's content to the `object` that has the tag.
pub(super) fn merge(object: &mut ValueSet, content: ValueSet) {
    add_keys(object, buffered_keys(content));
}

fn buffered_keys(mut part: ValueSet) -> ValueSet {
    refuse_parsed_keys(&mut part);
    as_keys(part)
}

fn add_keys(object: &mut ValueSet, mut part: ValueSet) {
    part.for_each_layer(&mut |layer| layer.shares_its_object = true);
    object.is_closed |= part.is_closed;
    let own_names = object.member_names();
    let shared =
        part.member_names().into_iter().find(|name| own_names.contains(name)).map(str::to_owned);
    if let Some(name) = shared {
        let what =
            format!("two parts of this object have the key `{name}`, so serde writes it twice");
        object.fail(Code::Inexpressible, what, "rename one of them");
    }
    // The part's docs, default and topology are about it as a value of its own.
    part.notes = Notes { faults: part.notes.faults, ..Notes::default() };
    object.meet(ValueSet { default: None, topology: Topology::default(), ..part });
}

/// The keys that serde writes for the value when it is flattened.
fn as_keys(mut node: ValueSet) -> ValueSet {
    let may_be_absent = node.is_nullable();
    let is_union = !node.types.is_only(Types::OBJECT);
    if node.is_free_form() || node.values.as_ref().is_some_and(|values| **values == ValueSet::any())
    {
        return ValueSet { keeps_unknown: true, notes: node.notes, ..ValueSet::of(Types::OBJECT) };
    } else if node.types == Types::NULL {
        return ValueSet::of(Types::OBJECT);
    } else if node.types.is_only(Types::STRING) && !node.notes.variants.is_empty() {
        let unit = |(name, _): &(&'static str, _)| (*name, ValueSet::of(Types::NULL));
        node = keyed(node.notes.variants.iter().map(unit).collect());
    } else if node.values.is_some() || is_union && node.choices.is_empty() {
        let what = "only the keys of a struct, an enum or a map of `serde_json::Value` can stand in another object";
        node = ValueSet { notes: node.notes, ..ValueSet::of(Types::OBJECT) };
        node.fail(Code::Inexpressible, what, "make it a named field");
    } else if node.arms().any(|arm| arm.node.is_nullable()) {
        let what = "an untagged variant here writes no key, and serde cannot read that back from \
                    another object";
        node.fail(
            Code::Inexpressible,
            what,
            "remove the variant, and flatten an `Option` of the enum",
        );
    } else if node.limits.properties != Count::default() {
        let what = "`min_properties` and `max_properties` of a flattened value would count its neighbours too";
        node.fail(Code::MarkerWithoutEffect, what, "move the limit onto the type that holds it");
    }

    let trials = node.choices.iter_mut().filter(|choice| choice.selector == Selector::Trial);
    for arm in trials.flat_map(|choice| &mut choice.arms) {
        arm.node = as_keys(std::mem::take(&mut arm.node));
    }
    node.types = Types::OBJECT;
    if may_be_absent {
        return ValueSet::union(vec![
            Arm::new("", node),
            Arm::new("", ValueSet::of(Types::OBJECT)),
        ]);
    }
    node
}

/// An object that has exactly one of these keys.
pub(super) fn keyed(contents: Vec<(&'static str, ValueSet)>) -> ValueSet {
    let arms = contents.into_iter().map(|(key, content)| {
        let mut object = ValueSet::of(Types::OBJECT);
        object.add_member(key, Member::required(content));
        Arm::new(key, object)
    });
    let choices = vec![Choice { selector: Selector::Key, arms: arms.collect() }];
    ValueSet { choices, is_closed: true, ..ValueSet::of(Types::OBJECT) }
}

/// serde holds such a value in a buffer before it decodes it, and there a key is only ever text.
pub(super) fn refuse_parsed_keys(buffered: &mut ValueSet) {
    let mut has_any = false;
    buffered.walk(&mut Path::default(), &mut |node, _| has_any |= node.notes.has_parsed_keys);
    if !has_any {
        return;
    }
    buffered.walk_mut(&mut |node| {
        if std::mem::take(&mut node.notes.has_parsed_keys) {
            let what = "serde cannot read a map with integer or boolean keys inside a flattened field, \
                        or inside an enum that is not externally tagged";
            node.fail(Code::Inexpressible, what, "use string keys, or a list of structs");
        }
    });
}
