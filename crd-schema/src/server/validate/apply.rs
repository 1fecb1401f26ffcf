//! How server-side apply reads an object, where that differs from a create.

use super::normalise::{fill_defaults, prune};
use super::request::METADATA;
use super::{metadata, object_meta};
use crate::model::{Code, Diagnostic, Json, Schema};

/// Unlike a create, it drops no null, and makes up no name.
pub(super) fn decode(object: &mut Json, schema: &Schema, found: &mut Vec<Diagnostic>) {
    if let Json::Object(fields) = object
        && let Some(metadata) = fields.get_mut("metadata")
    {
        if metadata.get("managedFields").is_some_and(|entries| *entries != Json::Null) {
            let message = "server-side apply works out `managedFields` by itself";
            found.push(METADATA.key("managedFields").error(
                Code::NotApplicable,
                message,
                "remove it",
            ));
        }
        object_meta::read(metadata, &METADATA, found);
        if metadata.get("name").is_none() {
            found.push(METADATA.missing_field("name"));
        }
    }
    prune(object, schema, true, found);
    metadata::read_embedded(object, schema, found);
    fill_defaults(object, schema);
}
