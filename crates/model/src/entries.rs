//! What the files of named entries have in common: the shape and the types.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::Diagnostic;
use crate::text::nearest;

/// Things by name, in the order in which they were written.
pub type Named<T> = IndexMap<String, T, FxBuildHasher>;

/// An error at some steps into a file that has yet to be named.
pub(crate) fn entry_error<const N: usize>(steps: [&str; N], message: impl ToString) -> Diagnostic {
    Diagnostic::new("", message).at(steps.into_iter().collect())
}

/// Fails at `steps` unless a name, which is that of a `noun`, is among some.
pub(crate) fn require_among<T, const N: usize>(
    name: &str,
    noun: &str,
    all: &Named<T>,
    steps: [&str; N],
) -> Result<(), Diagnostic> {
    if all.contains_key(name) {
        return Ok(());
    }
    let meant = nearest(name, all.keys().map(String::as_str));
    let hint = meant.map_or(String::new(), |meant| format!("; did you mean `{meant}`?"));
    let cause = format!("there is no {noun} `{name}`{hint}");
    Err(entry_error(steps, cause))
}
