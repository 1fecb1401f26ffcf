//! Work on every core, with results in a fixed order.

use std::cmp::Reverse;
use std::sync::LazyLock;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Not rayon's global pool, which panics if the system grants no thread.
static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| ThreadPoolBuilder::new().build().ok());

/// `work` of each item, in the items' order. The heaviest start first, so that none is left to run alone.
pub(super) fn map<T: Send, R: Send>(
    weighed: Vec<(usize, T)>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let Some(pool) = (weighed.len() > 1).then(|| POOL.as_ref()).flatten() else {
        return weighed.into_iter().map(|(_, item)| work(item)).collect();
    };
    let mut results: Vec<_> = weighed.iter().map(|_| None).collect();
    let mut tasks: Vec<_> = weighed.into_iter().zip(&mut results).collect();
    tasks.sort_by_key(|((weight, _), _)| Reverse(*weight));
    let tasks = tasks.into_iter().par_bridge();
    pool.install(|| tasks.for_each(|((_, item), result)| *result = Some(work(item))));
    results.into_iter().flatten().collect()
}
