//! Work on every core, with results in a fixed order.

use std::cmp::Reverse;
use std::sync::LazyLock;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Not rayon's global pool, which panics if the system grants no thread.
static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| ThreadPoolBuilder::new().build().ok());

/// `work` of each item, in the items' order. The heaviest start first, so that none is left to run alone.
pub(super) fn map<'a, T: Sync, R: Send>(
    items: &'a [T],
    weight: impl Fn(&T) -> usize,
    work: impl Fn(&'a T) -> R + Sync,
) -> Vec<R> {
    let Some(pool) = (items.len() > 1).then(|| POOL.as_ref()).flatten() else {
        return items.iter().map(work).collect();
    };
    let mut results: Vec<_> = items.iter().map(|_| None).collect();
    let mut tasks: Vec<_> = items.iter().zip(&mut results).collect();
    tasks.sort_by_key(|(item, _)| Reverse(weight(item)));
    let tasks = tasks.into_iter().par_bridge();
    pool.install(|| tasks.for_each(|(item, result)| *result = Some(work(item))));
    results.into_iter().flatten().collect()
}
