//! Small schemas that say one thing about a value.

use crate::model::{Json, Schema, tree_of};

pub(super) fn not(schema: Schema) -> Schema {
    Schema { not: Some(Box::new(schema)), ..Schema::default() }
}

pub(super) fn any_of(any_of: Vec<Schema>) -> Schema {
    Schema { any_of, ..Schema::default() }
}

pub(super) fn one_of(one_of: Vec<Schema>) -> Schema {
    Schema { one_of, ..Schema::default() }
}

pub(super) fn of_values(enum_values: Vec<Json>) -> Schema {
    Schema { enum_values, ..Schema::default() }
}

pub(super) fn requiring(name: &str) -> Schema {
    Schema { required: vec![name.to_owned()], ..Schema::default() }
}

pub(super) fn with_property(name: &str, property: Schema) -> Schema {
    Schema { properties: tree_of([(name.to_owned(), property)]), ..Schema::default() }
}

/// Null skips every junctor, so it is the one value that meets `not: {}`.
pub(super) fn absent_or_null(name: &str) -> Schema {
    with_property(name, not(Schema::default()))
}

pub(super) fn not_null(name: &str) -> Schema {
    not(Schema { required: vec![name.to_owned()], ..absent_or_null(name) })
}

pub(super) fn is_trivial(schema: &Schema) -> bool {
    schema.keywords().is_empty()
}

/// Adds a demand to a schema, outside `allOf` where there is room.
pub(super) fn conjoin(schema: &mut Schema, mut demand: Schema) {
    match demand.keywords().len() {
        0 => {}
        1 if demand.not.is_some() && schema.not.is_none() => schema.not = demand.not,
        1 if !demand.any_of.is_empty() && schema.any_of.is_empty() => schema.any_of = demand.any_of,
        1 if !demand.one_of.is_empty() && schema.one_of.is_empty() => schema.one_of = demand.one_of,
        1 if !demand.all_of.is_empty() => schema.all_of.append(&mut demand.all_of),
        _ => schema.all_of.push(demand),
    }
}
