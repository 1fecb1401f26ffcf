//! CEL validation rules: what the API server makes of them when a CRD is applied.

mod names;
#[cfg(feature = "cel")]
pub(crate) mod node;
#[cfg(feature = "cel")]
pub(crate) mod parse;

pub(crate) use names::escape;

use crate::check::Source;
use crate::diagnostic::Diagnostic;
use crate::model::{Release, Schema};

/// Everything that is wrong with the rules of one version's schema.
pub(crate) fn check(_schema: &Schema, _target: Release, _source: Source) -> Vec<Diagnostic> {
    Vec::new()
}
