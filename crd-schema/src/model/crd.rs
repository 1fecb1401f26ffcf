//! A whole `CustomResourceDefinition`.

use std::collections::BTreeMap;

use super::{Origin, Schema, Type, Types, words};
use crate::model::Diagnostic;

words! {
    /// Whether a resource's objects live in a namespace.
    pub enum Scope { Namespaced = "Namespaced", Cluster = "Cluster" }
}

words! {
    /// How `kubectl get` prints a column.
    pub enum ColumnType {
        String = "string",
        Integer = "integer",
        Number = "number",
        Boolean = "boolean",
        Date = "date",
    }
}

impl ColumnType {
    /// The values that a column of this type shows. For any other its cell is empty.
    pub(crate) const fn shows(self) -> Types {
        match self {
            Self::String => Types::ALL,
            // An integer column drops the fraction.
            Self::Integer | Self::Number => Types::NUMBER,
            Self::Boolean => Types::BOOLEAN,
            Self::Date => Types::STRING,
        }
    }

    /// The column that shows the values of `node` best.
    pub(crate) fn best_for(node: &Schema) -> Self {
        match node.ty {
            Some(Type::String) if node.format.as_deref() == Some("date-time") => Self::Date,
            Some(Type::Integer) => Self::Integer,
            Some(Type::Number) => Self::Number,
            Some(Type::Boolean) => Self::Boolean,
            _ => Self::String,
        }
    }
}

/// An `apiextensions.k8s.io/v1` `CustomResourceDefinition`.
#[derive(Clone, Debug)]
pub struct Crd {
    pub(crate) metadata: Metadata,
    pub(crate) group: String,
    pub(crate) names: Names,
    pub(crate) scope: Scope,
    pub(crate) versions: Vec<Version>,
    pub(crate) conversion: Conversion,
    /// `status.storedVersions`, known only of a CRD that came from a cluster. Never written.
    pub(crate) stored_versions: Vec<String>,
    pub(crate) warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Metadata {
    pub(crate) name: String,
    pub(crate) labels: BTreeMap<String, String>,
    pub(crate) annotations: BTreeMap<String, String>,
}

/// With the server's defaults for `singular` and `list_kind` filled in.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Names {
    pub(crate) kind: String,
    pub(crate) list_kind: String,
    pub(crate) plural: String,
    pub(crate) singular: String,
    pub(crate) short_names: Vec<String>,
    pub(crate) categories: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Version {
    pub(crate) name: String,
    pub(crate) served: bool,
    pub(crate) storage: bool,
    pub(crate) deprecated: bool,
    pub(crate) deprecation_warning: Option<String>,
    pub(crate) schema: Schema,
    pub(crate) status_subresource: bool,
    pub(crate) scale: Option<Scale>,
    pub(crate) columns: Vec<Column>,
    pub(crate) selectable_fields: Vec<String>,
    /// The type that declares this version, or the call that adds it to a bundle.
    pub(crate) origin: Option<Origin>,
    pub(crate) authorship: Authorship,
}

/// How a version came into a bundle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Authorship {
    #[default]
    Derived,
    /// Its types repeat a manifest, with whatever mistakes the server takes.
    Verbatim,
    /// From `Bundle::existing`: its author wrote keywords, and no markers.
    Existing,
}

impl Version {
    /// The storage version. A CRD needs exactly one, so the error names all that claim to be it.
    pub(crate) fn storage_among(versions: &[Self]) -> Result<&Self, Vec<&str>> {
        let (mut stored, mut names) = (None, Vec::new());
        for version in versions {
            if version.storage {
                stored = Some(version);
                names.push(version.name.as_str());
            }
        }
        match stored {
            Some(only) if names.len() == 1 => Ok(only),
            _ => Err(names),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Scale {
    pub(crate) spec_path: String,
    pub(crate) status_path: String,
    pub(crate) selector_path: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Column {
    pub(crate) name: String,
    pub(crate) ty: ColumnType,
    pub(crate) json_path: String,
    pub(crate) format: Option<String>,
    pub(crate) priority: i32,
    pub(crate) description: Option<String>,
}

/// A column as a marker asks for it. What it leaves out is inferred.
#[allow(missing_docs)]
#[derive(Debug)]
pub struct PrintColumnArgs {
    pub name: &'static str,
    pub json_path: Option<&'static str>,
    pub r#type: Option<ColumnType>,
    pub format: Option<&'static str>,
    pub priority: Option<i32>,
    pub description: Option<&'static str>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Conversion {
    #[default]
    None,
    Webhook(Webhook),
}

/// A valid webhook has exactly one of `url` and `service`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Webhook {
    pub(crate) url: Option<String>,
    pub(crate) service: Option<Service>,
    /// In base64, as the manifest has it.
    pub(crate) ca_bundle: Option<String>,
    pub(crate) review_versions: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Service {
    pub(crate) namespace: String,
    pub(crate) name: String,
    pub(crate) path: Option<String>,
    pub(crate) port: Option<i32>,
}

impl Crd {
    /// If so, the server keeps the schema once.
    pub(crate) fn versions_share_a_schema(&self) -> bool {
        let mut schemas = self.versions.iter().map(|version| version.schema.document());
        schemas.next().is_some_and(|first| schemas.all(|other| other == first))
    }

    /// The CRD's own name: the plural, a dot, and the group.
    pub fn name(&self) -> &str {
        &self.metadata.name
    }

    /// The API group of its objects.
    ///
    /// ```
    /// #[derive(crd_schema::CustomResourceSchema)]
    /// #[crd(group = "example.com", version = "v1")]
    /// struct LampSpec {
    ///     watts: u8,
    /// }
    ///
    /// let crd = crd_schema::crd_for::<LampSpec>()?;
    /// assert_eq!(crd.group(), "example.com");
    /// assert_eq!(crd.kind(), "Lamp");
    /// assert_eq!(Vec::from_iter(crd.versions()), ["v1"]);
    /// # Ok::<(), crd_schema::Error>(())
    /// ```
    pub fn group(&self) -> &str {
        &self.group
    }

    /// The kind of its objects. [`group`](Self::group) has an example.
    pub fn kind(&self) -> &str {
        &self.names.kind
    }

    /// The names of all its versions, served or not, in the order of the manifest.
    /// [`group`](Self::group) has an example.
    pub fn versions(&self) -> impl ExactSizeIterator<Item = &str> {
        self.versions.iter().map(|version| version.name.as_str())
    }

    /// Frees the schemas, for a caller that holds many CRDs only to compare their names.
    #[cfg(feature = "cli")]
    pub(crate) fn without_versions(self) -> Self {
        Self { versions: Vec::new(), ..self }
    }

    /// What the checks found that does not stop the CRD from installing.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}
