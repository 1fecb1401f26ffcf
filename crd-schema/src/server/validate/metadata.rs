//! The rules for `metadata`, and for the resources that an object embeds.

use std::collections::BTreeMap;

use super::object_meta;
use super::report::{ValuePath, cut};
use crate::model::{Code, Diagnostic, Findings, Json, MAX_ANNOTATION_BYTES, Schema, Types, names};

const LABEL: &str = "use at most 63 lower-case letters, digits and `-`, with no `-` first or last";
const SUBDOMAIN: &str = "use at most 253 lower-case letters, digits, `-` and `.`, \
    with a letter or digit at each end and beside each dot";
const SEGMENT: &str = "use no `/` or `%`, and more than `.` or `..`";
const QUALIFIED: &str = "use an optional DNS name and `/`, then at most 63 letters, digits, \
    `-`, `_` and `.`, with a letter or digit at each end";
const LABEL_VALUE: &str =
    "use at most 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end";

/// The names that a resource may have.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Naming {
    Subdomain,
    /// For an embedded resource, and for an update, which cannot change the name.
    PathSegment,
}

fn invalid(place: &ValuePath, value: &str, noun: &str, help: &str) -> Diagnostic {
    place.error(
        Code::InvalidObjectMetadata,
        format!("`{}` is not a valid {noun}", cut(value)),
        help,
    )
}

/// Validates metadata that [`object_meta::read`] has read. It may lack a name.
pub(super) fn check(metadata: &Json, naming: Naming, place: &ValuePath, found: &mut Findings) {
    check_names(metadata, naming, place, found);
    if matches!(metadata.get("generation"), Some(Json::Integer(..0))) {
        let (message, help) = ("the generation is negative", "leave it out");
        found.error(|| place.key("generation").error(Code::InvalidObjectMetadata, message, help));
    }
    let labels = place.key("labels");
    for (key, value) in metadata.entries_at("labels") {
        let value = value.as_str().unwrap_or_default();
        if !names::is_qualified_name(key) {
            found.error(|| invalid(&labels.key(key), key, "label key", QUALIFIED));
        }
        if !names::is_label_value(value) {
            found.error(|| invalid(&labels.key(key), value, "label value", LABEL_VALUE));
        }
    }
    check_annotations(metadata, &place.key("annotations"), found);
    check_owners(metadata.items_at("ownerReferences"), &place.key("ownerReferences"), found);
    check_finalizers(metadata.items_at("finalizers"), &place.key("finalizers"), found);
    check_managers(metadata.items_at("managedFields"), &place.key("managedFields"), found);
}

/// The faults in a CRD's own `metadata`, each with its path from the top of the manifest.
pub(crate) fn check_crd_metadata(mut metadata: Json) -> Vec<Diagnostic> {
    let (place, mut found) = (ValuePath::Top.key("metadata"), Findings::default());
    object_meta::read(&mut metadata, &place, &mut found);
    check(&metadata, Naming::Subdomain, &place, &mut found);
    found.into_vec()
}

fn check_names(metadata: &Json, naming: Naming, place: &ValuePath, found: &mut Findings) {
    for (key, is_prefix) in [("generateName", true), ("name", false)] {
        let name = metadata.text_at(key);
        let (is_valid, help) = match naming {
            Naming::Subdomain if is_prefix => {
                (names::is_subdomain(&names::prefix_as_name(name)), SUBDOMAIN)
            }
            Naming::Subdomain => (names::is_subdomain(name), SUBDOMAIN),
            Naming::PathSegment => {
                (!name.contains(['/', '%']) && (is_prefix || !matches!(name, "." | "..")), SEGMENT)
            }
        };
        if !name.is_empty() && !is_valid {
            found.error(|| invalid(&place.key(key), name, "name", help));
        }
    }
    let namespace = metadata.text_at("namespace");
    if !namespace.is_empty() && !names::is_dns1123_label(namespace) {
        found.error(|| invalid(&place.key("namespace"), namespace, "namespace", LABEL));
    }
}

fn check_annotations(metadata: &Json, place: &ValuePath, found: &mut Findings) {
    let mut bytes = 0;
    for (key, value) in metadata.entries_at("annotations") {
        bytes += key.len() + value.as_str().map_or(0, str::len);
        if !names::is_qualified_name(&key.to_lowercase()) {
            found.error(|| invalid(&place.key(key), key, "annotation key", QUALIFIED));
        }
    }
    if bytes > MAX_ANNOTATION_BYTES {
        let message =
            format!("the annotations have {bytes} bytes, but may have {MAX_ANNOTATION_BYTES}");
        found.push(place.error(Code::TooLong, message, "move bulk data out of the annotations"));
    }
}

fn check_owners(owners: &[Json], place: &ValuePath, found: &mut Findings) {
    let mut has_controller = false;
    for (index, owner) in owners.iter().enumerate() {
        let place = place.index(index);
        for key in ["apiVersion", "kind", "name", "uid"] {
            if owner.text_at(key).is_empty() {
                found.error(|| place.missing_field(key));
            }
        }
        let api_version = owner.text_at("apiVersion");
        if api_version.ends_with('/') || api_version.matches('/').count() > 1 {
            found.error(|| invalid_api_version(&place, api_version));
        }
        if matches!((api_version, owner.text_at("kind")), ("v1" | "/v1", "Event")) {
            found.error(|| {
                place.error(Code::InvalidObjectMetadata, "an Event cannot be an owner", "remove it")
            });
        }
        let is_controller = owner.get("controller") == Some(&Json::Bool(true));
        if is_controller && std::mem::replace(&mut has_controller, true) {
            let (message, help) =
                ("only one owner can be the controller", "remove `controller` here");
            found.error(|| {
                place.key("controller").error(Code::InvalidObjectMetadata, message, help)
            });
        }
    }
}

fn check_finalizers(finalizers: &[Json], place: &ValuePath, found: &mut Findings) {
    for (index, name) in finalizers.iter().filter_map(Json::as_str).enumerate() {
        if !names::is_qualified_name(name) {
            found.error(|| invalid(&place.index(index), name, "finalizer", QUALIFIED));
        }
    }
    let has = |name| finalizers.iter().any(|finalizer| finalizer.as_str() == Some(name));
    if has("orphan") && has("foregroundDeletion") {
        let message = "the finalizers `orphan` and `foregroundDeletion` contradict each other";
        found.error(|| place.error(Code::InvalidObjectMetadata, message, "remove one of them"));
    }
}

fn check_managers(managers: &[Json], place: &ValuePath, found: &mut Findings) {
    for (index, entry) in managers.iter().enumerate() {
        let manager = entry.text_at("manager");
        let rules = [
            ("operation", matches!(entry.text_at("operation"), "Apply" | "Update")),
            ("fieldsType", matches!(entry.text_at("fieldsType"), "" | "FieldsV1")),
            ("manager", manager.len() <= 128 && !manager.contains(char::is_control)),
            ("subresource", entry.text_at("subresource").len() <= 256),
        ];
        for (key, _) in rules.into_iter().filter(|(_, holds)| !holds) {
            let help = "remove `managedFields`, which only the server writes";
            found.error(|| invalid(&place.index(index).key(key), entry.text_at(key), key, help));
        }
    }
}

fn invalid_api_version(resource: &ValuePath, value: &str) -> Diagnostic {
    invalid(&resource.key("apiVersion"), value, "API version", "write it like `v1` or `apps/v1`")
}

/// Reads the metadata of each resource that is embedded below `object`.
pub(super) fn read_embedded(object: &mut Json, schema: &Schema, found: &mut Findings) {
    each_resource(object, schema, false, &ValuePath::Top, &mut |fields, place| {
        read_resource(fields, place, found);
    });
}

/// Validates each resource at or below `value`.
pub(super) fn check_embedded(
    value: &mut Json,
    schema: &Schema,
    is_resource: bool,
    found: &mut Findings,
) {
    each_resource(value, schema, is_resource, &ValuePath::Top, &mut |fields, place| {
        check_resource(fields, place, found);
    });
}

fn each_resource(
    value: &mut Json,
    schema: &Schema,
    is_resource: bool,
    place: &ValuePath,
    visit: &mut dyn FnMut(&mut BTreeMap<String, Json>, &ValuePath),
) {
    match (value, &schema.items) {
        (Json::Array(items), Some(schema)) => {
            for (index, item) in items.iter_mut().enumerate() {
                each_resource(item, schema, schema.embedded_resource, &place.index(index), visit);
            }
        }
        (Json::Object(fields), _) => {
            if is_resource {
                visit(fields, place);
            }
            for (key, value) in fields {
                if matches!(value, Json::Object(_) | Json::Array(_))
                    && let Some(member) = schema.member(key)
                {
                    each_resource(value, member, member.embedded_resource, &place.key(key), visit);
                }
            }
        }
        _ => {}
    }
}

fn read_resource(fields: &mut BTreeMap<String, Json>, place: &ValuePath, found: &mut Findings) {
    for key in ["apiVersion", "kind"] {
        let other = fields.get(key).filter(|value| value.as_str().is_none());
        if let Some(other) = other {
            found.error(|| place.key(key).wrong_type(other, Types::STRING));
        }
    }
    if let Some(metadata) = fields.get_mut("metadata") {
        object_meta::read(metadata, &place.key("metadata"), found);
    }
}

pub(super) fn check_resource(
    fields: &mut BTreeMap<String, Json>,
    place: &ValuePath,
    found: &mut Findings,
) {
    // A default may have brought metadata that nothing has read yet. It may hold unknown fields.
    let mut unread = Findings::default();
    read_resource(fields, place, &mut unread);
    found.extend(unread.iter().filter(|finding| !finding.is(Code::UnknownField)).cloned());
    match fields.get("apiVersion") {
        None => found.error(|| place.missing_field("apiVersion")),
        Some(Json::String(version)) if version.is_empty() || version.matches('/').count() > 1 => {
            found.error(|| invalid_api_version(place, version));
        }
        Some(_) => {}
    }
    match fields.get("kind") {
        None => found.error(|| place.missing_field("kind")),
        Some(Json::String(kind)) if !names::is_kind(kind) => {
            found.error(|| invalid(&place.key("kind"), kind, "kind", "write it like `ConfigMap`"));
        }
        Some(_) => {}
    }
    if let Some(metadata) = fields.get("metadata") {
        check(metadata, Naming::PathSegment, &place.key("metadata"), found);
    }
}
