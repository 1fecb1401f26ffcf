//! One version of a CRD: the whole object around a spec and a status.

use super::declaration::Declaration;
use super::{columns, scale};
use crate::generate::lower::schema_with_findings;
use crate::generate::lower::{apply_markers, lower};
use crate::meaning::{Member, Membership, Options, ValueSet};
use crate::model::{Code, Diagnostic, Types, Version};
use crate::shape::Marker;

pub(super) fn version(declared: &Declaration, options: Options) -> (Version, Vec<Diagnostic>) {
    let mut object = object(declared);
    let mut of_scale = vec![];
    declared.scale.iter().for_each(|paths| scale::prepare(&mut object, paths, &mut of_scale));
    let (schema, mut diagnostics) = schema_with_findings(&object, options);
    diagnostics.append(&mut of_scale);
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
    let clashes = clashes(&object, declared);
    object.findings.extend(clashes);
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

/// With `root`, the type's own `apiVersion`, `kind` and `metadata` are the resource's.
fn clashes(object: &ValueSet, declared: &Declaration) -> Vec<Diagnostic> {
    let api_version = format!("{}/{}", declared.group, declared.version);
    let mut found = vec![];
    for layer in object.layers() {
        for (name, value) in [("apiVersion", &api_version), ("kind", &declared.names.kind)] {
            let Some(Member { set, .. }) = layer.members.get(name) else { continue };
            let has_others = set.limits.allowed.as_ref().is_some_and(|allowed| allowed.len() > 1);
            if has_others || !Membership::default().contains(set, &value.as_str().into()) {
                let what = format!(
                    "the `{name}` of this resource is always `{value}`, whatever the type writes"
                );
                let help = "rename the field, or drop `root`, so that it stands under `spec`";
                let clash = Diagnostic::error(Code::ResourceFieldClash, what).with_help(help);
                found.push(clash.written_at(set.docs.origin));
            }
        }
        found.extend(layer.members.get("metadata").and_then(|member| member.set.metadata_clash()));
    }
    found
}
