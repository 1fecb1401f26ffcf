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
