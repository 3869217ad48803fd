//! Bounds what the regular expressions of one document can cost, all together.
//!
//! The bounds are shared out before any pattern runs, so a verdict never depends on timing.

use std::collections::HashSet;
use std::sync::OnceLock;

use jsonschema::{FancyRegex, PatternCache, PatternOptions};
use mcprules_model::Value;
use rustc_hash::FxHashMap;

use crate::components::{Components, SCHEMAS};
use crate::cursor::{Cursor, address};

/// Backtracking steps times bytes of examples, for a whole document, and the steps for one match.
const ALL_STEPS: usize = 1 << 30;
const STEPS: (usize, usize) = (100, 100_000);
/// The compiled size of all costly patterns of a document, and of one.
const ALL_BYTES: usize = 128 << 20;
const BYTES: (usize, usize) = (16 << 10, 10 << 20);

/// Whether a pattern needs a backtracking engine.
pub(super) fn backtracks(pattern: &str) -> bool {
    let looks_around = ["(?=", "(?!", "(?<=", "(?<!"]
        .iter()
        .any(|opening| pattern.contains(opening));
    let mut escapes = pattern.split('\\').skip(1);
    looks_around
        || escapes.any(|rest| rest.starts_with(|c| matches!(c, '1'..='9' | 'k' | 'b' | 'B')))
}

/// Whether a pattern can take far more time or memory than its length suggests.
pub(super) fn is_costly(pattern: &str) -> bool {
    let has_long_count = pattern
        .as_bytes()
        .array_windows()
        .any(|digits: &[u8; 3]| digits.iter().all(u8::is_ascii_digit));
    has_long_count
        || ["\\p", "\\P", "){"]
            .iter()
            .any(|part| pattern.contains(part))
        || backtracks(pattern)
}

/// The patterns of one document.
pub(crate) struct Patterns<'a> {
    root: Cursor<'a>,
    pub(super) cache: PatternCache,
    limits: OnceLock<(usize, usize)>,
}

impl<'a> Patterns<'a> {
    pub fn new(document: &'a Value) -> Self {
        Self {
            root: Cursor::new(document),
            cache: PatternCache::new(),
            limits: OnceLock::new(),
        }
    }

    /// The limits for a schema that has a costly pattern.
    pub(super) fn limits(&self) -> PatternOptions<FancyRegex> {
        let &(steps, bytes) = self.limits.get_or_init(|| {
            let (patterns, example_bytes) = self.survey();
            let share =
                |all: usize, users: usize, (least, most)| (all / users.max(1)).clamp(least, most);
            (
                share(ALL_STEPS, example_bytes, STEPS),
                share(ALL_BYTES, patterns, BYTES),
            )
        });
        PatternOptions::fancy_regex()
            .backtrack_limit(steps)
            .size_limit(bytes)
    }

    /// How many costly patterns the tools have, and how much text they may be matched against.
    fn survey(&self) -> (usize, usize) {
        let components = Components::new(self.root.value);
        let (mut patterns, mut example_bytes) = (HashSet::new(), 0);
        // A component is looked through once, however often it is used.
        let (mut has_costly, mut sizes) = (FxHashMap::default(), FxHashMap::default());
        for tool in self.root.items_of("tools") {
            let schemas = ["inputSchema", "outputSchema"]
                .map(|name| components.resolve(SCHEMAS, tool.get(name)?.value));
            let mut is_affected = false;
            for schema in schemas.into_iter().flatten() {
                is_affected |= *has_costly
                    .entry(address(schema))
                    .or_insert_with(|| collect(schema, &mut patterns));
            }
            let examples = tool
                .members_of("examples")
                .chain(tool.members_of("interactionExamples"));
            for example in examples
                .filter_map(|(_, e)| components.resolve("toolExamples", e.value))
                .filter(|_| is_affected)
            {
                example_bytes += *sizes
                    .entry(address(example))
                    .or_insert_with(|| example.to_string().len());
            }
        }
        (patterns.len(), example_bytes)
    }
}

/// Adds all that may be a costly pattern in a schema, and tells whether there is any.
fn collect<'a>(value: &'a Value, patterns: &mut HashSet<&'a str>) -> bool {
    let names = value
        .get("patternProperties")
        .into_iter()
        .flat_map(Value::members)
        .map(|(name, _)| name);
    let mut found = false;
    for pattern in names
        .chain(value.get("pattern").and_then(Value::as_str))
        .filter(|p| is_costly(p))
    {
        patterns.insert(pattern);
        found = true;
    }
    let children = value
        .members()
        .map(|(_, member)| member)
        .chain(value.items());
    children.fold(found, |found, child| collect(child, patterns) | found)
}
