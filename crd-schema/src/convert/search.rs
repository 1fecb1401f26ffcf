//! Finds as many items as pass a costly test together, in time that grows with the object.

use std::cell::Cell;

use crate::go::go_value_size;
use crate::model::Json;

/// All searches for one section together convert this many bytes of it, or...
const EFFORT_BYTES: usize = 4 << 20;

/// ...make this many trials, if that is more.
const MIN_TRIALS: usize = 48;

/// The trials that are left, once the first is needed.
pub(super) struct Effort<'a> {
    section: &'a Json,
    left: Cell<Option<usize>>,
}

impl<'a> Effort<'a> {
    pub(super) fn for_section(section: &'a Json) -> Self {
        Self { section, left: Cell::new(None) }
    }

    /// Counts a trial, and tells whether there was one left.
    pub(super) fn spend(&self) -> bool {
        let all = || MIN_TRIALS.max(EFFORT_BYTES / go_value_size(self.section).max(1024));
        let left = self.left.get().unwrap_or_else(all);
        self.left.set(Some(left.saturating_sub(1)));
        left > 0
    }

    /// Tries all items, and halves what fails. The last call of `passes` that succeeds has the most
    /// items. What is undecided in the end is left out.
    pub(super) fn most<T: Copy>(&self, items: &[T], passes: &mut dyn FnMut(&[T]) -> bool) {
        let (mut kept, mut pending) = (vec![], vec![items]);
        while let Some(part) =
            pending.pop().filter(|part| part.len() == items.len() || self.spend())
        {
            kept.extend(part);
            if !part.is_empty() && !passes(&kept) {
                kept.truncate(kept.len() - part.len());
                let (first, second) = part.split_at(part.len() / 2);
                pending.extend([second, first].into_iter().filter(|_| part.len() > 1));
            }
        }
    }
}
