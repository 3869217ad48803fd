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

    /// Folds batches of at least `smallest` items, and gives their results in order.
    pub fn fold<T: Sync, R: Send>(
        items: &[T],
        smallest: usize,
        start: impl Fn() -> R + Send + Sync,
        add: impl Fn(R, &T) -> R + Send + Sync,
    ) -> Vec<R> {
        let batches = items.par_iter().with_min_len(smallest);
        batches.fold(start, add).collect()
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

    /// Folds the items as one batch.
    pub fn fold<T, R>(
        items: &[T],
        _smallest: usize,
        start: impl Fn() -> R,
        add: impl Fn(R, &T) -> R,
    ) -> Vec<R> {
        vec![items.iter().fold(start(), add)]
    }
}
