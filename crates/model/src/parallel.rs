//! Work that uses every core with the feature `threads`, and gives the same result without it.

pub use chosen::*;

#[cfg(feature = "threads")]
mod chosen {
    pub use rayon::join;
    use rayon::prelude::*;

    /// The result for each item, in order.
    pub fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Send + Sync) -> Vec<R> {
        items.par_iter().map(work).collect()
    }

    /// The same, unless an item has none.
    pub fn try_map<T: Sync, R: Send>(
        items: &[T],
        work: impl Fn(&T) -> Option<R> + Send + Sync,
    ) -> Option<Vec<R>> {
        items.par_iter().map(work).collect()
    }

    /// Folds runs of items, and gives their results in order.
    pub fn fold<T: Sync, R: Send>(
        items: &[T],
        start: impl Fn() -> R + Send + Sync,
        add: impl Fn(R, &T) -> R + Send + Sync,
    ) -> Vec<R> {
        items.par_iter().fold(start, add).collect()
    }
}

#[cfg(not(feature = "threads"))]
mod chosen {
    /// The results of two jobs.
    pub fn join<A, B>(first: impl FnOnce() -> A, second: impl FnOnce() -> B) -> (A, B) {
        (first(), second())
    }

    /// The result for each item, in order.
    pub fn map<T, R>(items: &[T], work: impl Fn(&T) -> R) -> Vec<R> {
        items.iter().map(work).collect()
    }

    /// The same, unless an item has none.
    pub fn try_map<T, R>(items: &[T], work: impl Fn(&T) -> Option<R>) -> Option<Vec<R>> {
        items.iter().map(work).collect()
    }

    /// Folds the items as one run.
    pub fn fold<T, R>(items: &[T], start: impl Fn() -> R, add: impl Fn(R, &T) -> R) -> Vec<R> {
        vec![items.iter().fold(start(), add)]
    }
}
