//! Things by name, as the files of the shape, the types and the checks hold them.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::Diagnostic;
use crate::text::nearest;

/// Things by name, in the order in which they were written.
pub type Named<T> = IndexMap<String, T, FxBuildHasher>;

/// An error at a path of member names. The caller gives it its file.
pub(crate) fn error_at<const N: usize>(steps: [&str; N], message: impl ToString) -> Diagnostic {
    Diagnostic::new("", message).at(steps.into_iter().collect())
}

/// Fails at `steps` unless `all` has `name`. `noun` is what the message calls one of them.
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
    Err(error_at(steps, cause))
}
