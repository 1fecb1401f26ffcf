//! The limits on evaluation.
//!
//! Cost is the server's measure, and decides the verdict as it does there. It takes no notice of
//! some real effort, such as copying a list or comparing nested ones, so work is counted as well.

use super::Stop;
use crate::model::RULE_LIMIT;

pub(crate) const OBJECT_LIMIT: u64 = 10_000_000;

/// In bytes built. Reading is cheaper, and a member of a collection counts as [`MEMBER_BYTES`].
const WORK_LIMIT: usize = 1 << 30;
const MEMBER_BYTES: usize = 48;
const BYTES_READ_PER_BYTE_BUILT: usize = 8;

/// What the rules of one object may still spend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Budget {
    cost: u64,
    work: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self { cost: OBJECT_LIMIT, work: WORK_LIMIT }
    }
}

/// What one evaluation has spent.
pub(super) struct Meter {
    pub(super) cost: u64,
    work_left: usize,
}

impl Meter {
    pub(super) fn new(budget: &Budget) -> Self {
        Self { cost: 0, work_left: budget.work }
    }

    pub(super) fn settle(&self, budget: &mut Budget) -> Result<(), Stop> {
        budget.work = self.work_left;
        budget.cost =
            budget.cost.checked_sub(self.cost.min(RULE_LIMIT)).ok_or(Stop::ObjectLimit)?;
        Ok(())
    }

    pub(super) fn charge(&mut self, cost: u64) -> Result<(), Stop> {
        self.cost = self.cost.saturating_add(cost);
        if self.cost > RULE_LIMIT { Err(Stop::RuleLimit) } else { Ok(()) }
    }

    pub(super) fn build_bytes(&mut self, count: usize) -> Result<(), Stop> {
        self.work_left = self.work_left.checked_sub(count).ok_or(Stop::WorkLimit)?;
        Ok(())
    }

    pub(super) fn read_bytes(&mut self, count: usize) -> Result<(), Stop> {
        self.build_bytes(count / BYTES_READ_PER_BYTE_BUILT)
    }

    pub(super) fn visit_members(&mut self, count: usize) -> Result<(), Stop> {
        self.build_bytes(count.saturating_mul(MEMBER_BYTES))
    }
}

/// The cost of passing over text of this size, with the server's floating-point rounding.
pub(super) fn traversal(size: usize) -> u64 {
    (size as f64 * 0.1).ceil() as u64
}

pub(super) fn regex_cost(text_size: usize, pattern_size: usize) -> u64 {
    traversal(text_size + 1).saturating_mul(pattern_size.div_ceil(4) as u64)
}
