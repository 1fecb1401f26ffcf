//! What a schema means: a [`ValueSet`], which is a set of JSON values and knows nothing of
//! Kubernetes' restrictions. [`encode`] finds the structural schema of a set.

pub(crate) mod annotations;
mod encode;
mod idioms;
mod kinds;
pub(crate) mod limits;
mod plain;
pub(crate) mod value_set;

pub(crate) use encode::{Options, encode};
#[cfg(feature = "tools")]
pub(crate) use idioms::Variant;
pub(crate) use value_set::{Member, ValueSet};
