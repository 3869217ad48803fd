//! Bounds what the patterns and the failing examples of one document can cost, all together.
//!
//! The bounds are shared out before anything runs, so a verdict never depends on timing.

use std::collections::HashSet;
use std::sync::OnceLock;

use jsonschema::PatternCache;
use mcprules_model::Value;
use rustc_hash::FxHashMap;

use super::patterns::is_costly;
use crate::components::{Components, SCHEMAS};
use crate::cursor::{Cursor, address};

/// Backtracking steps times bytes of examples, for a whole document, and the steps for one match.
const ALL_STEPS: usize = 1 << 30;
const STEPS: (usize, usize) = (100, 100_000);
/// The compiled size of all costly patterns of a document, and of one.
const ALL_BYTES: usize = 128 << 20;
const BYTES: (usize, usize) = (16 << 10, 10 << 20);
/// The work, in subschemas times values, of saying why examples don't fit: for all, and for one.
const ALL_EXPLANATIONS: usize = 4_000_000;
const EXPLANATION: (usize, usize) = (1_000, 1_000_000);

/// One user's part of something, within bounds.
fn share(all: usize, users: usize, (least, most): (usize, usize)) -> usize {
    (all / users.max(1)).clamp(least, most)
}

fn examples_of(tool: Cursor<'_>) -> impl Iterator<Item = Cursor<'_>> {
    let examples = tool.members_of("examples");
    (examples.chain(tool.members_of("interactionExamples"))).map(|(_, example)| example)
}

/// What the tool schemas of one document may spend.
pub(crate) struct Budget<'a> {
    root: Cursor<'a>,
    pub(super) compiled_patterns: PatternCache,
    patterns: OnceLock<(usize, usize)>,
    explanation: OnceLock<usize>,
}

impl<'a> Budget<'a> {
    pub fn new(document: &'a Value) -> Self {
        Self {
            root: Cursor::new(document),
            compiled_patterns: PatternCache::new(),
            patterns: OnceLock::new(),
            explanation: OnceLock::new(),
        }
    }

    /// The backtracking steps and the compiled bytes that a costly pattern may take.
    pub(super) fn for_pattern(&self) -> (usize, usize) {
        *self.patterns.get_or_init(|| {
            let (patterns, example_bytes) = self.survey();
            (
                share(ALL_STEPS, example_bytes, STEPS),
                share(ALL_BYTES, patterns, BYTES),
            )
        })
    }

    /// The work that may go into saying why an example of `size` values doesn't fit.
    pub(super) fn for_explanation(&self, size: u64) -> u64 {
        let base = *self.explanation.get_or_init(|| {
            let examples = self.root.items_of("tools").flat_map(examples_of);
            share(ALL_EXPLANATIONS, examples.count(), EXPLANATION)
        });
        base as u64 + (100 * size).min(EXPLANATION.1 as u64)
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
            for example in examples_of(tool)
                .filter_map(|e| components.resolve("toolExamples", e.value))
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
    value
        .children()
        .fold(found, |found, child| collect(child, patterns) | found)
}
