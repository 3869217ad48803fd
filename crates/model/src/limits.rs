//! The limits that bound what one document can cost. Past one, a document has no verdict.

use crate::Value;

/// The largest input that is read, in bytes.
pub const MAX_BYTES: u64 = 256 << 20;

/// An input of more bytes is decoded alone, since two might not fit in memory.
pub const LARGE_BYTES: u64 = 16 << 20;

/// The most scalars, arrays and objects in a document.
pub const MAX_VALUES: usize = 5_000_000;

/// The deepest nesting of arrays and objects.
pub const MAX_DEPTH: usize = 200;

/// The longest member name, in bytes.
pub const MAX_NAME_BYTES: usize = 4096;

/// The most values in a spec's document schema. A longer chain of references would overflow the stack.
pub(crate) const MAX_SCHEMA_VALUES: usize = 50_000;

/// The most marks, such as commas, that the YAML parser may have to hold for one value.
pub(crate) const MAX_YAML_MARKS: usize = 1_000_000;

/// The most findings on a document. A component's findings recur at each of its uses, so a small
/// document can have very many.
pub const MAX_FINDINGS: usize = 100_000;

/// Any document can have this many findings, however long their locations.
pub const FEW_FINDINGS: usize = 64;

/// What the locations of a document's findings may take together, in bytes.
const LOCATION_BYTES: usize = 64 << 20;

/// The size of a [`Step`](crate::Step) with 64 bits. It is fixed, so that the limit is the same with 32.
const STEP_BYTES: usize = 24;

/// The most findings on this document: [`MAX_FINDINGS`], or fewer if it has very long locations.
pub fn max_findings(document: &Value) -> usize {
    findings_at(longest_location(document))
}

/// Whether a document is small enough for fixes, each trial of which holds it several times over.
pub fn takes_fixes(text: &str, document: &Value) -> bool {
    text.len() as u64 <= MAX_BYTES / 4 && document.value_count() <= MAX_VALUES / 4
}

/// How many findings fit if each has a location of so many bytes.
pub(crate) fn findings_at(location_bytes: usize) -> usize {
    (LOCATION_BYTES / location_bytes.max(1)).clamp(FEW_FINDINGS, MAX_FINDINGS)
}

/// The bytes that a path takes for one step, into a member or, without a name, into an item.
pub(crate) fn step_bytes(name: &str) -> usize {
    STEP_BYTES + name.len()
}

fn longest_location(value: &Value) -> usize {
    let through = |name, child| step_bytes(name) + longest_location(child);
    let longest = match value {
        Value::Array(items) => items.iter().map(|item| through("", item)).max(),
        Value::Object(object) => object.iter().map(|(name, it)| through(name, it)).max(),
        _ => None,
    };
    longest.unwrap_or(0)
}
