//! What a schema means.
//!
//! A [`ValueSet`] is a set of JSON values, said without Kubernetes' restrictions. [`encode`] finds
//! the structural schema of a set, and [`recover`] reads a schema back as a set. No other code
//! interprets a junctor or the text of a rule.

pub(crate) mod annotations;
mod contains;
mod difference;
mod encode;
pub(crate) mod hazard;
pub(crate) mod limits;
mod loss;
pub(crate) mod members;
mod metadata;
mod recover;
mod recovered;
mod rewriting;
pub(crate) mod sample;
pub(crate) mod value_set;
mod walk;

pub(crate) use contains::Membership;
pub(crate) use difference::differences;
pub(crate) use encode::{Conventions, Options, Subject, encode, let_null_past_enum};
#[cfg(feature = "tools")]
pub(crate) use loss::Loss;
pub(crate) use loss::losses;
pub(crate) use members::Member;
#[cfg(any(feature = "cel", feature = "tools"))]
pub(crate) use recover::property;
pub(crate) use recover::{behind_hint, recover, recover_arm, shuts_out_lists, tag_of_pair};
#[cfg(feature = "tools")]
pub(crate) use recover::{differ_in_type, forbids_change};
pub(crate) use rewriting::first_change;
pub(crate) use value_set::ValueSet;
