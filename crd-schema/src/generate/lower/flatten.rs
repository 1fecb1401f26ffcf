//! Values whose keys are in another object: flattened fields, and internally tagged contents.

use crate::meaning::annotations::Docs;
use crate::meaning::limits::Count;
use crate::meaning::members::Absence;
use crate::meaning::value_set::{Arm, Choice, Selector, Topology};
use crate::meaning::{Member, ValueSet};
use crate::model::{Code, CollectVec, Types};

/// Adds the keys of a flattened field to `object`.
pub(super) fn flatten(object: &mut ValueSet, part: ValueSet) {
    let is_optional = part.is_nullable();
    let picks_its_keys = !part.rust.reads_every_key;
    let is_externally_tagged =
        part.choices.iter().all(|choice| choice.arms.iter().all(|arm| arm.name.is_empty()));
    let mut part = buffered_keys(part);
    // A flattened `Option` reads whatever its content fails on as `None`.
    if is_optional || picks_its_keys && is_externally_tagged {
        part.for_each_layer(&mut |layer| layer.is_closed = false);
    } else if picks_its_keys {
        part.is_closed = false;
    }
    object.rust.reads_every_key = true;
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
    part.docs = Docs::default();
    object.meet(ValueSet { default: None, topology: Topology::default(), ..part });
}

/// The keys that serde writes for the value when it is flattened.
fn as_keys(mut set: ValueSet) -> ValueSet {
    let may_be_absent = set.is_nullable();
    let is_union = !set.types.is_only(Types::OBJECT);
    if set.is_free_form() || set.values.as_ref().is_some_and(|values| **values == ValueSet::any()) {
        return ValueSet {
            keeps_unknown: true,
            docs: set.docs,
            rust: set.rust,
            findings: set.findings,
            ..ValueSet::of(Types::OBJECT)
        };
    } else if set.types == Types::NULL {
        return ValueSet::of(Types::OBJECT);
    } else if set.types.is_only(Types::STRING) && !set.docs.variants.is_empty() {
        let unit = |(name, _): (String, _)| (name, ValueSet::of(Types::NULL));
        set = keyed(set.docs.variants.into_iter().map(unit).collect_vec());
    } else if set.values.is_some() || is_union && set.choices.is_empty() {
        let what = "only the keys of a struct, an enum or a map of `serde_json::Value` can be flattened into another object";
        set = ValueSet {
            docs: set.docs,
            rust: set.rust,
            findings: set.findings,
            ..ValueSet::of(Types::OBJECT)
        };
        set.fail(Code::Inexpressible, what, "make it a named field");
    } else if set.arms().any(|arm| arm.set.is_nullable()) {
        let what = "an untagged variant here writes no key, and serde cannot read that back from \
                    another object";
        set.fail(
            Code::Inexpressible,
            what,
            "remove the variant, and flatten an `Option` of the enum",
        );
    } else if set.limits.properties != Count::default() {
        let what = "`min_properties` and `max_properties` of a flattened value would count its neighbours too";
        set.fail(Code::MarkerWithoutEffect, what, "move the limit onto the type that holds it");
        set.limits.properties = Count::default();
    }

    for choice in &mut set.choices {
        for arm in &mut choice.arms {
            match choice.selector {
                Selector::Trial => arm.set = as_keys(std::mem::take(&mut arm.set)),
                // With no key at all it is `None`, so a key that is null says something.
                Selector::Key if may_be_absent => {
                    for member in arm.set.members.values_mut() {
                        member.absence = Absence::NoEntry;
                    }
                }
                _ => {}
            }
        }
    }
    set.types = Types::OBJECT;
    if may_be_absent {
        return ValueSet::union(vec![Arm::new("", set), Arm::new("", ValueSet::of(Types::OBJECT))]);
    }
    set
}

/// An object that has exactly one of these keys.
pub(super) fn keyed(contents: Vec<(String, ValueSet)>) -> ValueSet {
    // Null under a key picks that variant. Only a second such key makes that hard to see.
    let nullable = contents.iter().filter(|(_, content)| content.is_nullable()).count();
    let absence = if nullable > 1 { Absence::NoEntry } else { Absence::Nothing };
    let arms = contents.into_iter().map(|(key, content)| {
        let mut object = ValueSet::of(Types::OBJECT);
        object.add_member(&key, Member { absence: absence.clone(), ..Member::required(content) });
        Arm::new(&key, object)
    });
    let choices = vec![Choice { selector: Selector::Key, arms: arms.collect_vec() }];
    ValueSet { choices, is_closed: true, ..ValueSet::of(Types::OBJECT) }
}

/// serde holds such a value in a buffer before it decodes it, and there a key is only ever text.
pub(super) fn refuse_parsed_keys(buffered: &mut ValueSet) {
    let mut has_any = false;
    buffered.walk(&mut |set, _| has_any |= set.rust.has_parsed_keys);
    if !has_any {
        return;
    }
    buffered.walk_mut(&mut |set| {
        if std::mem::take(&mut set.rust.has_parsed_keys) {
            let what = "serde cannot read a map with integer or boolean keys inside a flattened field, \
                        or inside an enum that is not externally tagged";
            set.fail(Code::Inexpressible, what, "use string keys, or a list of structs");
        }
    });
}
