//! CEL validation rules: their syntax, the server's verdict on them, and their evaluation.
//!
//! Every build reads and writes rules. The feature `cel` adds the stages that follow parsing:
//! `expand`, and after it `types` and `cost` for a CRD, or `eval` for an object.

pub(crate) mod charges;
mod check;
pub(crate) mod compose;
#[cfg(feature = "cel")]
mod cost;
#[cfg(feature = "cel")]
pub(crate) mod eval;
#[cfg(feature = "cel")]
pub(crate) mod expand;
pub(crate) mod field_path;
mod names;

pub(crate) mod syntax;
#[cfg(feature = "cel")]
pub(crate) mod types;

pub(crate) use check::check;
#[cfg(all(feature = "cel", feature = "cli"))]
pub(crate) use check::compile::costs::{RuleCost, costs};
#[cfg(feature = "cli")]
pub(crate) use check::oversize_rules;
pub(crate) use names::{escape, unescape};
