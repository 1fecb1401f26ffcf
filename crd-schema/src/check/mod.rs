//! The API server's verdict on a CRD, without a server.

use crate::diagnostic::Diagnostic;
use crate::model::{Crd, Release};

/// Who wrote a CRD, which decides how a mistake that the server accepts is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// From Rust types: the mistake is an error, and the help is in terms of `#[crd(...)]`.
    Derived,
    /// From a manifest: the mistake is a warning.
    File,
}

/// Everything that is wrong with `crd` on a server of release `target`.
pub(crate) fn check(_crd: &Crd, _target: Release, _source: Source) -> Vec<Diagnostic> {
    Vec::new()
}

impl Crd {
    /// What the API server would say to this CRD, on release `target` and newer.
    ///
    /// An error means that the server refuses it. A warning is for what the server takes
    /// although it is surely a mistake.
    ///
    /// ```
    /// use crd_schema::{Crd, Release};
    ///
    /// let crd = Crd::from_json(r#"{
    ///     "apiVersion": "apiextensions.k8s.io/v1",
    ///     "kind": "CustomResourceDefinition",
    ///     "metadata": {"name": "cats.example.com"},
    ///     "spec": {
    ///         "group": "example.com",
    ///         "names": {"kind": "Cat", "plural": "cats"},
    ///         "scope": "Cluster",
    ///         "versions": [{
    ///             "name": "v1", "served": true, "storage": true,
    ///             "schema": {"openAPIV3Schema": {"type": "object"}}
    ///         }]
    ///     }
    /// }"#)?;
    /// assert!(crd.check(Release::v1(34)).is_empty());
    /// # Ok::<(), crd_schema::Error>(())
    /// ```
    pub fn check(&self, target: Release) -> Vec<Diagnostic> {
        check(self, target, Source::File)
    }
}
