//! Turns a shape into a schema, in two steps.
//!
//! First the shape becomes a [`Node`], which says what serde reads and writes and knows nothing of
//! Kubernetes' restrictions, so that any forms compose. Then `encode` finds the structural schema
//! that means the same.

#[cfg(feature = "schemars")]
mod bridge;
mod cel;
mod defaults;
mod description;
mod encode;
mod flatten;
mod limits;
mod maps;
mod markers;
mod members;
mod node;
mod shapes;
mod variants;

pub(crate) use encode::{Options, encode};
pub(crate) use markers::apply as apply_markers;
pub(crate) use node::{Member, Node};
pub(crate) use shapes::lower;

use crate::diagnostic::codes;

codes! {
    enum Fault {
        Float = "float-without-consent",
        NoSchema = "no-schema",
        TooLarge = "type-too-large",
        IdleMarker = "marker-without-effect",
        NoValueFits = "no-value-fits",
        BadValue = "unwritable-value",
        UnstableDefault = "unstable-default",
        OverwrittenValue = "default-overwrites-value",
        Alias = "alias-is-pruned",
        Inexpressible = "inexpressible",
        RuleCannotRun = "rule-cannot-run",
    }
}
