//! One version of one resource, as a type or a finished CRD declares it.

use std::collections::BTreeMap;

use super::plural::plural;
use crate::generate::lower::origin;
use crate::model::{
    Authorship, Code, CollectVec, ColumnType, Conversion, Crd, Diagnostic, Names, Origin,
    PrintColumnArgs, Scale, Scope, Version,
};
use crate::shape::{Kind, Marker, Setting, Shape};

#[derive(Clone)]
pub(super) struct Declaration {
    /// Only a finished CRD has a name of its own, which may be the wrong one.
    pub(super) crd_name: Option<String>,
    pub(super) group: String,
    pub(super) names: Names,
    pub(super) scope: Scope,
    pub(super) labels: Vec<(String, String)>,
    pub(super) annotations: Vec<(String, String)>,
    pub(super) conversion: Conversion,
    /// If there are `types`, it has no schema and no columns yet.
    pub(super) version: Version,
    pub(super) types: Option<RustTypes>,
    /// Of the spec, with its modules.
    #[cfg_attr(not(feature = "convert"), allow(dead_code))]
    pub(super) type_name: &'static str,
    /// The version is stored unless it says otherwise, as with kube.
    pub(super) states_storage: bool,
    pub(super) faults: Vec<Diagnostic>,
}

/// What a derived version's schema and columns are made from.
#[derive(Clone)]
pub(super) struct RustTypes {
    pub(super) spec: &'static Shape,
    pub(super) status: Option<&'static Shape>,
    /// The spec's fields are at the top level.
    pub(super) spec_is_root: bool,
    pub(super) spec_is_optional: bool,
    /// From each `resource(...)`.
    pub(super) markers: Vec<&'static [Marker]>,
    pub(super) columns: Vec<ColumnRequest>,
}

/// A column whose type may still have to be taken from its field.
#[derive(Clone)]
pub(super) struct ColumnRequest {
    pub(super) name: String,
    pub(super) json_path: String,
    pub(super) ty: Option<ColumnType>,
    pub(super) format: Option<String>,
    pub(super) priority: i32,
    pub(super) description: Option<String>,
}

impl From<&PrintColumnArgs> for ColumnRequest {
    fn from(column: &PrintColumnArgs) -> Self {
        Self {
            name: column.name.to_owned(),
            json_path: column.json_path.unwrap_or_default().to_owned(),
            ty: column.r#type,
            format: column.format.map(str::to_owned),
            priority: column.priority.unwrap_or(0),
            description: column.description.map(str::to_owned),
        }
    }
}

impl Declaration {
    /// `base` is what `#[kube(..)]` declares, if anything.
    pub(super) fn of_type(
        spec: &'static Shape,
        settings: &'static [Setting],
        base: Option<(Self, Vec<ColumnRequest>)>,
    ) -> Self {
        let (mut declaration, columns) = base.unwrap_or_else(|| (Self::blank(), vec![]));
        let mut types = RustTypes {
            spec,
            status: None,
            spec_is_root: false,
            spec_is_optional: false,
            markers: vec![],
            columns,
        };
        for setting in settings.iter() {
            declaration.set(setting, &mut types);
        }
        declaration.complete_names();
        declaration.version.origin = origin_of(spec);
        declaration.version.status_subresource |= types.status.is_some();
        Self { types: Some(types), ..declaration }
    }

    /// One of the versions of `crd`.
    pub(super) fn of_version(crd: &Crd, version: Version) -> Self {
        let pairs = |map: &BTreeMap<String, String>| {
            map.iter().map(|(key, value)| (key.clone(), value.clone())).collect_vec()
        };
        Self {
            crd_name: Some(crd.metadata.name.clone()),
            group: crd.group.clone(),
            names: crd.names.clone(),
            scope: crd.scope,
            labels: pairs(&crd.metadata.labels),
            annotations: pairs(&crd.metadata.annotations),
            conversion: crd.conversion.clone(),
            version,
            states_storage: true,
            ..Self::blank()
        }
    }

    fn blank() -> Self {
        Self {
            crd_name: None,
            group: String::new(),
            names: Names::default(),
            scope: Scope::Namespaced,
            labels: vec![],
            annotations: vec![],
            conversion: Conversion::None,
            version: Version { served: true, ..Version::default() },
            types: None,
            type_name: "",
            states_storage: false,
            faults: vec![],
        }
    }

    /// Takes the names that were not given from the kind.
    fn complete_names(&mut self) {
        let Names { kind, list_kind, plural: plural_name, singular, .. } = &mut self.names;
        let defaults = [
            (list_kind, format!("{kind}List")),
            (plural_name, plural(kind)),
            (singular, kind.to_lowercase()),
        ];
        for (name, default) in defaults.into_iter().filter(|(name, _)| name.is_empty()) {
            *name = default;
        }
    }

    fn set(&mut self, setting: &'static Setting, types: &mut RustTypes) {
        let version = &mut self.version;
        match *setting {
            Setting::Group(group) => self.group = group.to_owned(),
            Setting::Version(name) => version.name = name.to_owned(),
            Setting::Kind(kind) => self.names.kind = kind.to_owned(),
            Setting::Plural(plural) => self.names.plural = plural.to_owned(),
            Setting::Singular(singular) => self.names.singular = singular.to_owned(),
            Setting::ListKind(kind) => self.names.list_kind = kind.to_owned(),
            Setting::Scope(scope) => self.scope = scope,
            Setting::ShortName(name) => self.names.short_names.push(name.to_owned()),
            Setting::Category(name) => self.names.categories.push(name.to_owned()),
            Setting::Status(status) => types.status = Some(status),
            Setting::Scale(scale) => {
                version.scale = Some(Scale {
                    spec_path: scale.spec_path.to_owned(),
                    status_path: scale.status_path.to_owned(),
                    selector_path: scale.selector_path.map(str::to_owned),
                });
            }
            Setting::PrintColumn(column) => types.columns.push(column.into()),
            Setting::SelectableField(path) => version.selectable_fields.push(path.to_owned()),
            Setting::Storage => version.storage = true,
            Setting::Unserved => version.served = false,
            Setting::Deprecated(warning) => {
                (version.deprecated, version.deprecation_warning) =
                    (true, warning.map(str::to_owned));
            }
            Setting::Label(key, value) => {
                let pair = self.pair("label", key, value);
                self.labels.extend(pair);
            }
            Setting::Annotation(key, value) => {
                let pair = self.pair("annotation", key, value);
                self.annotations.extend(pair);
            }
            Setting::Root => types.spec_is_root = true,
            Setting::OptionalSpec => types.spec_is_optional = true,
            Setting::StatusSubresource => version.status_subresource = true,
            Setting::Verbatim => version.authorship = Authorship::Verbatim,
            Setting::Resource(markers) => types.markers.push(markers),
            Setting::Kube(_) => {}
        }
    }

    fn pair(&mut self, what: &str, key: &str, value: Option<&str>) -> Option<(String, String)> {
        let pair = value.map(|value| (key, value)).or_else(|| key.split_once('='));
        if pair.is_none() {
            let fault = Diagnostic::error(
                Code::BadLabelOrAnnotation,
                format!("the {what} `{key}` has no value"),
            );
            self.faults.push(fault.with_help(format!("write `{what}({key:?}, \"value\")`")));
        }
        pair.map(|(key, value)| (key.to_owned(), value.to_owned()))
    }

    pub(super) fn origin(&self) -> Option<Origin> {
        self.version.origin
    }
}

pub(super) fn origin_of(shape: &Shape) -> Option<Origin> {
    match &shape.kind {
        Kind::Named(named) => origin(named, named.line),
        _ => None,
    }
}
