//! Turns a shape into the set of values that serde reads and writes for it.

#[cfg(feature = "schemars")]
mod bridge;
mod clock;
mod defaults;
mod description;
mod findings;
mod flatten;
mod formats;
mod given_keywords;
mod immutable;
#[cfg(test)]
mod library_tests;
mod loose_limits;
mod maps;
mod markers;
mod members;
mod shapes;
mod unit_enums;
mod variants;

#[cfg(feature = "tools")]
pub(crate) use description::from_docs as description_from_docs;
pub(crate) use findings::schema_with_findings;
pub(crate) use formats::limits_of_format;
pub(crate) use markers::apply as apply_markers;
pub(crate) use shapes::{lower, lower_by, origin};
