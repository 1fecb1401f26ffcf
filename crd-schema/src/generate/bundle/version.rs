//! One version of a CRD: the whole object around a spec and a status.

use super::declaration::{Declaration, RustTypes};
use super::{columns, mending, scale};
use crate::generate::lower::{apply_markers, lower_by, schema_with_findings};
use crate::meaning::{Conventions, Member, Membership, Options, ValueSet};
use crate::model::{Authorship, Code, CollectVec, Diagnostic, Types, Version};
use crate::shape::Marker;

pub(super) fn version(declared: &Declaration, mut options: Options) -> (Version, Vec<Diagnostic>) {
    let mut version = declared.version.clone();
    let Some(types) = &declared.types else {
        let warnings = mending::mend(&mut version.schema, options);
        return (version, warnings);
    };
    let is_verbatim = version.authorship == Authorship::Verbatim;
    if is_verbatim {
        options.conventions = Conventions::Verbatim;
    }
    let mut object = object(declared, types, options.conventions);
    let mut of_scale = vec![];
    if let (Some(paths), false) = (&version.scale, is_verbatim) {
        scale::prepare(&mut object, paths, &mut of_scale);
    }
    let (schema, mut diagnostics) = schema_with_findings(&object, options);
    diagnostics.append(&mut of_scale);
    let on_fields = columns::on_fields(&object, &mut diagnostics);
    let requests = on_fields.columns.into_iter().chain(types.columns.iter().cloned());
    version.columns = columns::typed(requests, &schema);
    if !is_verbatim {
        columns::report_namesakes(&version.columns, &mut diagnostics);
    }
    if options.conventions == Conventions::Kubernetes {
        columns::add_age(&mut version.columns);
    }
    version.selectable_fields =
        on_fields.selectable.into_iter().chain(version.selectable_fields).collect_vec();
    (Version { schema, ..version }, diagnostics)
}

fn object(declared: &Declaration, types: &RustTypes, conventions: Conventions) -> ValueSet {
    // A client reads null for either as it reads none, so `nullable` may let it in.
    let section = |shape| {
        let mut set = lower_by(shape, conventions);
        if conventions == Conventions::Verbatim {
            set.types = set.types.non_null();
        }
        Member { reads_null: true, ..Member::optional(set) }
    };
    let spec = section(types.spec);
    let mut object = if types.spec_is_root {
        ValueSet { is_closed: false, default: None, ..spec.set }
    } else {
        let mut object = ValueSet::of(Types::OBJECT);
        object.docs.description.clone_from(&spec.set.docs.description);
        object.docs.origin = declared.origin();
        let reads_absent = types.spec.is_option() || types.spec_is_optional;
        object.add_member("spec", Member { reads_absent, ..spec });
        object
    };
    let clashes = clashes(&object, declared);
    object.findings.extend(clashes);
    if let Some(status) = types.status.filter(|_| !object.members.contains_key("status")) {
        let mut status = section(status);
        if conventions == Conventions::KubeDerive {
            status.set.types = status.set.types.or(Types::NULL);
        }
        object.add_member("status", status);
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
        if types.markers.iter().any(|markers| markers.iter().any(limits_it)) {
            metadata.add_member(name, Member::optional(ValueSet::of(Types::STRING)));
        }
    }
    object.add_member("metadata", Member::optional(metadata));
    for markers in &types.markers {
        apply_markers(&mut object, markers, declared.origin());
    }
    object
}

/// With `root`, the type's own `apiVersion`, `kind` and `metadata` are the resource's.
fn clashes(object: &ValueSet, declared: &Declaration) -> Vec<Diagnostic> {
    let api_version = format!("{}/{}", declared.group, declared.version.name);
    let mut found = vec![];
    for layer in object.layers() {
        for (name, value) in [("apiVersion", &api_version), ("kind", &declared.names.kind)] {
            let Some(Member { set, .. }) = layer.members.get(name) else { continue };
            let has_others = set.limits.allowed.as_ref().is_some_and(|allowed| allowed.len() > 1);
            if has_others || !Membership::default().contains(set, &value.as_str().into()) {
                let what = format!(
                    "the `{name}` of this resource is always `{value}`, whatever the type writes"
                );
                let help = "rename the field, or drop `root`, so that it is under `spec`";
                let clash = Diagnostic::error(Code::ResourceFieldClash, what).with_help(help);
                found.push(clash.written_at(set.docs.origin));
            }
        }
        found.extend(layer.members.get("metadata").and_then(|member| member.set.metadata_clash()));
    }
    found
}
