//! One version of a CRD: the whole object around a spec and a status.

use super::columns;
use super::declaration::Declaration;
use crate::generate::lower::schema_with_findings;
use crate::generate::lower::{apply_markers, lower};
use crate::meaning::{Member, Options, ValueSet};
use crate::model::{Diagnostic, Types, Version};
use crate::shape::Marker;

pub(super) fn version(declared: &Declaration, options: Options) -> (Version, Vec<Diagnostic>) {
    let object = object(declared);
    let (schema, mut diagnostics) = schema_with_findings(&object, options);
    let on_fields = columns::on_fields(&object, &mut diagnostics);
    let requests = on_fields.columns.into_iter().chain(declared.columns.iter().cloned());
    let version = Version {
        name: declared.version.clone(),
        served: declared.is_served,
        storage: declared.is_storage,
        deprecated: declared.is_deprecated,
        deprecation_warning: declared.deprecation_warning.clone(),
        status_subresource: declared.status.is_some(),
        scale: declared.scale.clone(),
        columns: columns::completed(requests, &schema, &mut diagnostics),
        selectable_fields: [on_fields.selectable, declared.selectable_fields.clone()].concat(),
        schema,
        origin: declared.origin(),
    };
    (version, diagnostics)
}

fn object(declared: &Declaration) -> ValueSet {
    let spec = lower(declared.spec);
    let mut object = if declared.spec_is_root {
        ValueSet { is_closed: false, default: None, ..spec }
    } else {
        let mut object = ValueSet::of(Types::OBJECT);
        object.docs.description.clone_from(&spec.docs.description);
        object.docs.origin = declared.origin();
        let reads_absent = declared.spec.is_option();
        object.add_member("spec", Member { reads_absent, ..Member::required(spec) });
        object
    };
    if let Some(status) = declared.status.filter(|_| !object.members.contains_key("status")) {
        object.add_member("status", Member::optional(lower(status)));
    }

    let text = |description: &str| {
        let mut set = ValueSet::of(Types::STRING);
        set.docs.description = Some(description.to_owned());
        Member::optional(set)
    };
    object.add_member("apiVersion", text("The API group and version of this object."));
    object.add_member("kind", text("The kind of this object."));
    // The server owns `metadata`, and lets a schema say nothing of it but limits on the name.
    let mut metadata = ValueSet::of(Types::OBJECT);
    for name in ["name", "generateName"] {
        let limits_it = |marker: &Marker| matches!(marker, Marker::At(path, _) if path.strip_prefix("metadata.") == Some(name));
        if declared.markers.iter().copied().flatten().any(limits_it) {
            metadata.add_member(name, Member::optional(ValueSet::of(Types::STRING)));
        }
    }
    object.add_member("metadata", Member::optional(metadata));
    for markers in &declared.markers {
        apply_markers(&mut object, markers, declared.origin());
    }
    object
}
