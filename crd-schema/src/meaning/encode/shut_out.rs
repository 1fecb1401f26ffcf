//! Junctors that refuse a type or a key.

use super::junctors::{any_of, conjoin, is_trivial, not, of_values, requiring};
use super::{UNNAMEABLE, is_typeless};
use crate::meaning::ValueSet;
use crate::model::{Json, Schema, Types};

/// The types that the structure lets through.
pub(super) fn admitted(wide: &ValueSet) -> Types {
    if is_typeless(wide.types) { Types::ALL } else { wide.types }
}

/// Refuses the `admitted` types that are not `wanted`. A junctor cannot name a type, but a limit
/// that nothing meets refuses just the type that it is about.
///
/// The server would quote that limit. With a `hint`, it quotes the first arm of an `anyOf` instead,
/// which nothing meets either: "Unsupported value: 7: supported values: HINT".
pub(super) fn shut_out(
    schema: &mut Schema,
    wanted: Types,
    admitted: Types,
    hint: Option<&dyn Fn() -> String>,
) {
    if wanted == Types::NULL {
        return conjoin(schema, not(Schema::default()));
    }
    let unwanted = admitted.without(wanted).non_null();
    let Some(hint) = hint else { return refuse(schema, unwanted) };
    let mut guard = Schema::default();
    refuse(&mut guard, unwanted);
    if !is_trivial(&guard) {
        let hint = of_values(vec![Json::String(hint())]);
        conjoin(schema, any_of(vec![Schema { not: Some(Box::new(hint.clone())), ..hint }, guard]));
    }
}

fn refuse(schema: &mut Schema, unwanted: Types) {
    let impossible = (Some(1), Some(0));
    if unwanted.meets(Types::INTEGER) {
        (schema.minimum, schema.maximum) = (Some(1.0), Some(0.0));
    } else if unwanted.meets(Types::FRACTION) {
        schema.multiple_of.get_or_insert(1.0);
    }
    if unwanted.meets(Types::STRING) {
        (schema.min_length, schema.max_length) = impossible;
    }
    if unwanted.meets(Types::LIST) {
        (schema.min_items, schema.max_items) = impossible;
    }
    if unwanted.meets(Types::OBJECT) {
        (schema.min_properties, schema.max_properties) = impossible;
    }
    if unwanted.meets(Types::BOOLEAN) {
        conjoin(schema, not(of_values(vec![Json::Bool(true), Json::Bool(false)])));
    }
}

/// Refuses the fields of other variants. Null goes too: some of serde's readers fail on any key.
pub(super) fn forbid<'a>(
    schema: &mut Schema,
    names: impl Iterator<Item = &'a str>,
    wide: &ValueSet,
) {
    for name in names {
        let is_nameable = name != UNNAMEABLE;
        if is_nameable {
            schema.properties.insert(name.to_owned(), not(Schema::default()));
        }
        if !is_nameable || wide.members.get(name).is_none_or(|member| member.set.is_nullable()) {
            // A value that is no object meets `required`, so it needs an arm of its own.
            let no_object =
                Schema { min_properties: Some(1), max_properties: Some(0), ..Schema::default() };
            let absent = not(requiring(name));
            conjoin(
                schema,
                if is_typeless(wide.types) { any_of(vec![absent, no_object]) } else { absent },
            );
        }
    }
}
