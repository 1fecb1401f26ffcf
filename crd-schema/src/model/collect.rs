//! Collecting, for the code that every user builds.
//!
//! The standard library's `collect` and `extend` compile a dozen functions for each chain of
//! iterators, and `collect` into a B-tree a whole sort. These plain loops compile a few.

pub(crate) trait CollectVec: Iterator + Sized {
    fn collect_vec(self) -> Vec<Self::Item> {
        let mut all = Vec::new();
        for item in self {
            all.push(item);
        }
        all
    }

    /// The values, or the first error.
    fn try_collect_vec<T, E>(self) -> Result<Vec<T>, E>
    where
        Self: Iterator<Item = Result<T, E>>,
    {
        let mut all = Vec::new();
        for item in self {
            all.push(item?);
        }
        Ok(all)
    }
}

impl<I: Iterator> CollectVec for I {}

/// `collect` for a B-tree.
pub(crate) fn tree_of<C: Default + Extend<T>, T>(items: impl IntoIterator<Item = T>) -> C {
    let mut tree = C::default();
    tree.extend(items);
    tree
}
