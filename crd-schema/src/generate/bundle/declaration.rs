//! What one type declares: one version of one resource.

use super::plural::plural;
use crate::model::{Code, ColumnType, Diagnostic, Names, Origin, PrintColumnArgs, Scale, Scope};
use crate::shape::{Kind, Marker, Setting, Shape};

#[derive(Clone)]
pub(crate) struct Declaration {
    pub(crate) group: String,
    pub(crate) version: String,
    pub(crate) names: Names,
    pub(crate) scope: Scope,
    pub(crate) labels: Vec<(String, String)>,
    pub(crate) annotations: Vec<(String, String)>,
    pub(crate) is_storage: bool,
    pub(crate) is_served: bool,
    pub(crate) is_deprecated: bool,
    pub(crate) deprecation_warning: Option<String>,
    pub(crate) spec: &'static Shape,
    pub(crate) status: Option<&'static Shape>,
    /// The spec's fields stand at the top level.
    pub(crate) spec_is_root: bool,
    /// From each `resource(...)`.
    pub(crate) markers: Vec<&'static [Marker]>,
    pub(crate) scale: Option<Scale>,
    pub(crate) columns: Vec<ColumnRequest>,
    pub(crate) selectable_fields: Vec<String>,
    /// The type that kube generates, if the rest of the declaration is kube's.
    pub(crate) kube_type: Option<&'static str>,
    pub(crate) faults: Vec<Diagnostic>,
}

/// A column whose type may still have to be taken from its field.
#[derive(Clone)]
pub(crate) struct ColumnRequest {
    pub(crate) name: String,
    pub(crate) json_path: String,
    pub(crate) ty: Option<ColumnType>,
    pub(crate) format: Option<String>,
    pub(crate) priority: i32,
    pub(crate) description: Option<String>,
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
    pub(crate) fn new(spec: &'static Shape, settings: &'static [Setting]) -> Self {
        let mut declaration = Self {
            group: String::new(),
            version: String::new(),
            names: Names::default(),
            scope: Scope::Namespaced,
            labels: vec![],
            annotations: vec![],
            is_storage: false,
            is_served: true,
            is_deprecated: false,
            deprecation_warning: None,
            spec,
            status: None,
            spec_is_root: false,
            markers: vec![],
            scale: None,
            columns: vec![],
            selectable_fields: vec![],
            kube_type: None,
            faults: vec![],
        };
        settings.iter().for_each(|setting| declaration.set(setting));
        if declaration.kube_type.is_none() {
            declaration.complete_names();
        }
        declaration
    }

    /// Takes the names that were not given from the kind.
    pub(super) fn complete_names(&mut self) {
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

    fn set(&mut self, setting: &'static Setting) {
        match *setting {
            Setting::Group(group) => self.group = group.to_owned(),
            Setting::Version(version) => self.version = version.to_owned(),
            Setting::Kind(kind) => self.names.kind = kind.to_owned(),
            Setting::Plural(plural) => self.names.plural = plural.to_owned(),
            Setting::Singular(singular) => self.names.singular = singular.to_owned(),
            Setting::ListKind(kind) => self.names.list_kind = kind.to_owned(),
            Setting::Scope(scope) => self.scope = scope,
            Setting::ShortName(name) => self.names.short_names.push(name.to_owned()),
            Setting::Category(name) => self.names.categories.push(name.to_owned()),
            Setting::Status(status) => self.status = Some(status),
            Setting::Scale(scale) => {
                self.scale = Some(Scale {
                    spec_path: scale.spec_path.to_owned(),
                    status_path: scale.status_path.to_owned(),
                    selector_path: scale.selector_path.map(str::to_owned),
                });
            }
            Setting::PrintColumn(column) => self.columns.push(column.into()),
            Setting::SelectableField(path) => self.selectable_fields.push(path.to_owned()),
            Setting::Storage => self.is_storage = true,
            Setting::Unserved => self.is_served = false,
            Setting::Deprecated(warning) => {
                (self.is_deprecated, self.deprecation_warning) = (true, warning.map(str::to_owned));
            }
            Setting::Label(key, value) => {
                let pair = self.pair("label", key, value);
                self.labels.extend(pair);
            }
            Setting::Annotation(key, value) => {
                let pair = self.pair("annotation", key, value);
                self.annotations.extend(pair);
            }
            Setting::Root => self.spec_is_root = true,
            Setting::Resource(markers) => self.markers.push(markers),
            Setting::Kube(name) => self.kube_type = Some(name),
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

    pub(crate) fn origin(&self) -> Option<Origin> {
        match &self.spec.kind {
            Kind::Named(named) => {
                Some(Origin { holder: named.name, file: named.file, line: named.line })
            }
            _ => None,
        }
    }
}
