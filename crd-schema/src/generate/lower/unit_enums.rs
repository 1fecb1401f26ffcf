//! The values that name variants.

use super::description::from_docs;
use super::shapes::{integer, origin};
use crate::meaning::ValueSet;
use crate::meaning::annotations::Respelling;
use crate::meaning::limits::add_new;
use crate::model::{Code, CollectVec, Diagnostic, Json, Types};
use crate::shape::{Body, Fact, Integer, Marker, Probed, Role, Variant};

const SAY_WIRE_TYPE: &str = "say what is on the wire with `#[crd(with = Type)]` on the enum, and \
                             list its values with `enum_values = [..]`";

/// The string that names one of the variants.
pub(super) fn names(variants: &[&'static Variant]) -> ValueSet {
    let mut set = ValueSet::of(Types::STRING);
    let fallback = variants.iter().find(|variant| variant.role == Role::Other);
    set.rust.respelling = fallback.map(|variant| Respelling::Fallback(variant.name));
    if fallback.is_none() {
        set.limits.allowed = Some(variants.iter().map(|variant| variant.name.into()).collect_vec());
    }
    for variant in variants {
        set.docs.variants.push((variant.name.to_owned(), description(variant)));
        // Beside a fallback, the other name of a unit variant gets through, and serde reads it.
        if fallback.is_none() || !matches!(variant.content.body, Body::Unit) {
            warn_of_aliases(&mut set, variant, "refuses");
        }
    }
    set
}

fn description(variant: &Variant) -> Option<String> {
    let marked = variant.content.markers.iter().find_map(|marker| match marker {
        Marker::Description(text) => Some((*text).to_owned()),
        _ => None,
    });
    marked.or_else(|| from_docs(variant.content.docs))
}

pub(super) fn aliases(variant: &Variant) -> impl Iterator<Item = &'static str> + use<> {
    variant.content.facts.iter().filter_map(|fact| match fact {
        Fact::Alias(alias) => Some(*alias),
        _ => None,
    })
}

/// `fate` is what the server does to the alias.
pub(super) fn warn_of_aliases(set: &mut ValueSet, variant: &Variant, fate: &str) {
    let origin = origin(&variant.content, variant.content.line);
    for alias in aliases(variant) {
        set.findings.push(Diagnostic::lost_alias(alias, variant.name, fate).written_at(origin));
    }
}

/// The set of an enum of unit variants that does not write or read their names.
pub(super) fn as_probed(facts: &[Fact], variants: &[Variant]) -> Option<ValueSet> {
    let Probed { written, reads } = facts.iter().find_map(|fact| match fact {
        Fact::Probed(probe) => Some(probe()),
        _ => None,
    })?;
    let mut values: Vec<Json> = variants.iter().map(|variant| variant.name.into()).collect_vec();
    let mut is_named = true;
    // A variant that serde refuses to write keeps its name.
    for (value, written) in values.iter_mut().zip(written) {
        if let Ok(Some(written)) = written.json {
            is_named &= *value == written;
            *value = written;
        }
    }
    let is_read = |value: &Json| reads.is_none_or(|reads| reads(&value.to_string()));
    if let Some((variant, value)) = variants.iter().zip(&values).find(|(_, value)| !is_read(value))
    {
        let what = format!(
            "the enum's `Deserialize` does not read {value}, which stands for `{}`",
            variant.content.name
        );
        return Some(ValueSet::failed(Code::NoSchema, what, SAY_WIRE_TYPE));
    }
    (!is_named).then(|| written_otherwise(variants, values))
}

fn written_otherwise(variants: &[Variant], values: Vec<Json>) -> ValueSet {
    let types = values.iter().fold(Types::NONE, |types, value| types | Types::of_value(value));
    let whole = |value: &Json| match value {
        Json::Integer(whole) => Some(i128::from(*whole)),
        _ => None,
    };
    let range = values.iter().filter_map(whole).min().zip(values.iter().filter_map(whole).max());
    let mut set = match range {
        _ if values.contains(&Json::Null) || !matches!(types, Types::STRING | Types::INTEGER) => {
            let what = "the enum's `Serialize` writes neither strings alone nor integers alone";
            return ValueSet::failed(Code::NoSchema, what, SAY_WIRE_TYPE);
        }
        Some((min, max)) => integer(Integer { name: "", min, max, non_zero: false }),
        None => ValueSet::of(Types::STRING),
    };
    for (variant, value) in variants.iter().zip(&values) {
        set.docs.variants.push(match value.as_str() {
            Some(text) => (text.to_owned(), description(variant)),
            // A number alone says nothing.
            None => (value.to_string(), description(variant).or(Some(variant.name.to_owned()))),
        });
    }
    add_new(set.limits.allowed.insert(vec![]), values);
    set
}
