//! Resources that kube's `#[derive(CustomResource)]` declares.

use std::any::type_name;
use std::panic::catch_unwind;

use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1 as definition;
use kube_core::CustomResourceExt;
use kube_core::object::HasSpec;

use super::Bundle;
use super::declaration::{ColumnRequest, Declaration};
use crate::model::text::listed;
use crate::model::{Code, ColumnType, Diagnostic, Names, Scale, Scope};
use crate::shape::CustomResourceSchema;

/// A type that kube's derive generated from a spec with our derive. It is a trait only so that
/// the compiler's error can say what to write.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a kube resource whose spec derives `CustomResourceSchema`",
    note = "name the type that kube generates, such as `Foo`, and not `FooSpec`",
    note = "the spec type needs `#[derive(CustomResource, CustomResourceSchema)]`"
)]
pub trait KubeResource: CustomResourceExt + HasSpec<Spec: CustomResourceSchema> {}

#[diagnostic::do_not_recommend]
impl<K: CustomResourceExt + HasSpec<Spec: CustomResourceSchema>> KubeResource for K {}

impl Bundle {
    /// Adds a resource that `#[kube(...)]` declares. `K` is the type that kube generates: `Foo`,
    /// not `FooSpec`. In generic code, its bound is
    /// `CustomResourceExt + HasSpec<Spec: CustomResourceSchema>`.
    ///
    /// Needs the `kube` feature, and Rust 1.95 as kube 5.3 does.
    ///
    // The workspace compiles this example in `tests/kube`, where kube's derive is at hand.
    #[cfg_attr(not(doctest), doc = include_str!("kube_example.md"))]
    pub fn kube_resource<K: KubeResource>(self) -> Self {
        let mut declaration = Declaration::new(K::Spec::SHAPE, K::Spec::RESOURCE);
        // kube panics on several forms of enum, when it derives a schema of its own.
        let Ok(definition) = catch_unwind(K::crd) else {
            let what =
                format!("kube panicked while it made its own CRD for `{}`", type_name::<K>());
            let help = "write `schema = \"disabled\"` in `#[kube(..)]`: kube's schema is not used";
            let fault = Diagnostic::error(Code::NotAResource, what).with_help(help);
            return self.refused(fault.written_at(declaration.origin()));
        };
        match (declaration.kube_type, definition.spec.versions.as_slice()) {
            (Some(_), [version]) => {
                declaration.take_resource(&definition);
                declaration.take_version(version);
                self.declared(declaration)
            }
            _ => {
                let what = format!(
                    "`{}` does not come from `#[derive(CustomResource, CustomResourceSchema)]`",
                    type_name::<K>()
                );
                let help = "derive both on the spec type, or declare the resource there with \
                            `#[crd(group = .., version = ..)]` and add it with `Bundle::resource`";
                let fault = Diagnostic::error(Code::NotAResource, what).with_help(help);
                self.refused(fault.written_at(declaration.origin()))
            }
        }
    }
}

impl Declaration {
    fn take_resource(&mut self, definition: &definition::CustomResourceDefinition) {
        let (metadata, spec) = (definition.metadata.clone(), &definition.spec);
        let names = spec.names.clone();
        self.group.clone_from(&spec.group);
        self.scope = Scope::parse(&spec.scope).unwrap_or(self.scope);
        self.names = Names {
            kind: names.kind,
            list_kind: std::mem::take(&mut self.names.list_kind),
            plural: names.plural,
            singular: names.singular.unwrap_or_default(),
            short_names: names.short_names.unwrap_or_default(),
            categories: names.categories.unwrap_or_default(),
        };
        self.complete_names();
        self.labels.extend(metadata.labels.into_iter().flatten());
        self.annotations.extend(metadata.annotations.into_iter().flatten());
    }

    fn take_version(&mut self, version: &definition::CustomResourceDefinitionVersion) {
        let version = version.clone();
        self.version = version.name;
        self.is_served = version.served;
        self.is_storage = version.storage;
        self.is_deprecated = version.deprecated.unwrap_or(false);
        self.deprecation_warning = version.deprecation_warning;
        self.scale =
            version.subresources.and_then(|subresources| subresources.scale).map(|scale| Scale {
                spec_path: scale.spec_replicas_path,
                status_path: scale.status_replicas_path,
                selector_path: scale.label_selector_path,
            });
        let selectable = version.selectable_fields.into_iter().flatten();
        self.selectable_fields.splice(..0, selectable.map(|field| field.json_path));
        let columns = version.additional_printer_columns.into_iter().flatten();
        let columns: Vec<_> = columns.map(|column| self.column(column)).collect();
        self.columns.splice(..0, columns);
    }

    fn column(&mut self, column: definition::CustomResourceColumnDefinition) -> ColumnRequest {
        let ty = ColumnType::parse(&column.type_);
        if ty.is_none() {
            let what =
                format!("the column `{}` has the unknown type {:?}", column.name, column.type_);
            let types = listed(ColumnType::ALL.iter().map(|ty| ty.as_str()), "or");
            self.faults.push(
                Diagnostic::error(Code::BadFieldColumn, what).with_help(format!("write {types}")),
            );
        }
        ColumnRequest {
            name: column.name,
            json_path: column.json_path,
            ty,
            format: column.format,
            priority: column.priority.unwrap_or(0),
            description: column.description,
        }
    }
}
