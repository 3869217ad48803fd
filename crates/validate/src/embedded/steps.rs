//! The limits on work that can grow faster than a document, most of which embedded schemas cause.
//!
//! Work is counted in steps, each of a few nanoseconds, so no verdict depends on timing.
//! As WebAssembly a `usize` has 32 bits, so whatever can pass four billion must saturate.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use mcprules_model::Value;

/// The largest [`size`] of a schema.
pub(super) const LARGEST_SCHEMA: usize = 250_000;
/// The most values to compile for one schema, where some are compiled several times.
pub(super) const LARGEST_COMPILATION: usize = 2 * LARGEST_SCHEMA;
/// The most steps for evaluating one value.
const MOST_STEPS: usize = 100_000_000;
/// The most steps for a whole document.
const ALL_STEPS: u64 = 1_000_000_000;
/// So many bytes cost as much as one more value.
pub(super) const BYTES_PER_VALUE: usize = 64;

thread_local! {
    /// The steps left for the value that this thread is deciding, and whether they were too few.
    /// The library calls our keywords without a context that could hold them.
    static LEFT: Cell<(usize, bool)> = const { Cell::new((0, true)) };
}

/// Takes steps for the value being evaluated. Once this has failed, it always does.
pub(super) fn spend(steps: usize) -> Option<()> {
    let (left, ran_out) = LEFT.get();
    let rest = left.checked_sub(steps).filter(|_| !ran_out);
    LEFT.set((rest.unwrap_or(left), rest.is_none()));
    rest.map(drop)
}

/// Takes steps for something that can be done without, if there are that many.
pub(super) fn spend_if_left(steps: usize) -> bool {
    steps <= LEFT.get().0 && spend(steps).is_some()
}

/// The steps for suggesting which of some words another one misspells.
pub(super) fn of_suggestion(written: &str, candidates: usize) -> usize {
    written.len().min(100).pow(2) * candidates.min(200)
}

/// The work done for one document. It can deny the document a verdict, but never changes one.
#[derive(Default)]
pub(crate) struct Work {
    steps: AtomicU64,
    too_large: Mutex<Option<String>>,
}

impl Work {
    /// Counts steps, and fails if the document has taken too many.
    pub fn add(&self, steps: usize) -> Option<()> {
        let before = match steps {
            0 => self.steps.load(Relaxed),
            _ => self.steps.fetch_add(steps as u64, Relaxed),
        };
        (before + steps as u64 <= ALL_STEPS).then_some(())
    }

    /// Evaluates one value, which fails if it spends more than its steps.
    pub(super) fn meter<T>(&self, evaluate: impl FnOnce() -> Option<T>) -> Option<T> {
        self.add(0)?;
        LEFT.set((MOST_STEPS, false));
        let outcome = evaluate();
        let (left, ran_out) = LEFT.get();
        self.add(MOST_STEPS - left)?;
        outcome.filter(|_| !ran_out)
    }

    /// Does a job with all steps at hand, and then counts those that it took.
    pub(super) fn apart<T>(&self, job: impl FnOnce(&Self) -> T) -> Option<T> {
        self.add(0)?;
        let own = Self::default();
        let outcome = job(&own);
        self.add(own.steps.into_inner() as usize)?;
        Some(outcome)
    }

    fn too_large(&self) -> MutexGuard<'_, Option<String>> {
        (self.too_large.lock()).unwrap_or_else(PoisonError::into_inner)
    }

    /// Notes that a schema is past [`LARGEST_SCHEMA`].
    pub(super) fn refuse(&self, schema: &str) {
        let mut noted = self.too_large();
        // Threads come in any order, and the message must not.
        *noted = noted.take().into_iter().chain([schema.into()]).min();
    }

    /// The limit that the document is past, if any.
    pub fn refusal(&self) -> Option<String> {
        if self.add(0).is_none() {
            return Some(format!(
                "checking it takes more than the limit of {ALL_STEPS} steps"
            ));
        }
        let schema = self.too_large().clone()?;
        Some(format!(
            "{schema} is larger than the limit of {LARGEST_SCHEMA} values, where long names and texts count as several"
        ))
    }
}

/// The size of a value. Every value in it counts once, and more if its text or its path is long,
/// since the library keeps a path for each subschema and each error.
pub(crate) fn size(value: &Value) -> usize {
    let mut sum = 0_usize;
    measure(value, 0, 0, &mut |_, size| sum = sum.saturating_add(size));
    sum
}

/// How much of that size lies at each depth.
pub(super) fn levels(value: &Value) -> Vec<usize> {
    let mut levels = Vec::new();
    let mut add = |depth: usize, size| match levels.get_mut(depth) {
        Some(level) => *level += size,
        None => levels.push(size),
    };
    measure(value, 0, 0, &mut add);
    levels
}

#[inline(always)]
fn measure(value: &Value, path: usize, depth: usize, add: &mut impl FnMut(usize, usize)) {
    let text = value.as_str().map_or(0, str::len);
    add(depth, 1 + (path + text) / BYTES_PER_VALUE);
    if matches!(value, Value::Object(_) | Value::Array(_)) {
        measure_inside(value, path, depth + 1, add);
    }
}

fn measure_inside(value: &Value, path: usize, depth: usize, add: &mut impl FnMut(usize, usize)) {
    for (name, member) in value.members() {
        measure(member, path + 1 + name.len(), depth, add);
    }
    for item in value.items() {
        measure(item, path + 2, depth, add);
    }
}
