//! What a schema means.
//!
//! A [`ValueSet`] is a set of JSON values, said without Kubernetes' restrictions. [`encode`] finds
//! the structural schema of a set, and [`recover`] reads a schema back as a set. No other code
//! interprets a junctor or the text of a rule.

pub(crate) mod annotations;
mod contains;
mod encode;
pub(crate) mod limits;
mod loss;
pub(crate) mod members;
mod recover;
mod recovered;
pub(crate) mod value_set;
mod walk;

pub(crate) use contains::Membership;
pub(crate) use encode::{Options, encode};
#[cfg(feature = "tools")]
pub(crate) use loss::Loss;
pub(crate) use loss::losses;
pub(crate) use members::Member;
#[cfg(feature = "tools")]
pub(crate) use recover::{differ_in_type, forbids_change, tested_member};
pub(crate) use recover::{recover, recover_arm, shuts_out_lists, tag_of_pair};
pub(crate) use value_set::ValueSet;
