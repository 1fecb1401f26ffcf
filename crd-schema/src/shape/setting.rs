//! The keys of `#[crd(...)]` that declare a resource.

use super::{Marker, Shape, Written};
use crate::model::{PrintColumnArgs, Scope};

/// One key. Its variant has the same name as in the derive's `Key`.
pub enum Setting {
    Group(&'static str),
    Version(&'static str),
    Kind(&'static str),
    Plural(&'static str),
    Singular(&'static str),
    ListKind(&'static str),
    Scope(Scope),
    ShortName(&'static str),
    Category(&'static str),
    Status(&'static Shape),
    Scale(&'static ScaleArgs),
    PrintColumn(&'static PrintColumnArgs),
    SelectableField(&'static str),
    Storage,
    Unserved,
    Deprecated(Option<&'static str>),
    Label(&'static str, Option<&'static str>),
    Annotation(&'static str, Option<&'static str>),
    Root,
    OptionalSpec,
    StatusSubresource,
    Verbatim,
    Resource(&'static [Marker]),
    /// No key: `#[kube(..)]` declares the resource, and this writes kube's own CRD.
    Kube(fn() -> Written),
}

pub struct ScaleArgs {
    pub spec_path: &'static str,
    pub status_path: &'static str,
    pub selector_path: Option<&'static str>,
}
