//! The server's estimate of what one evaluation of a rule costs.

mod estimate;
mod price;
mod size;
mod trail;

pub(super) use estimate::{Estimate, estimate};
pub(super) use price::Price;
pub(super) use size::{LimitKind, Limits, takes_limit};
