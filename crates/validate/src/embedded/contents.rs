//! One walk over a schema, for its patterns, its references and what it may cost to evaluate.

use std::collections::HashMap;

use jsonschema::Draft;
use mcprules_model::Value;
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashSet;

use super::keywords::{self, dialect_of, subschemas};
use super::references::is_reference;
use super::{Fault, patterns};
use crate::cursor::address;
use crate::wording::quote;

/// What there is in a schema.
#[derive(Default)]
pub(super) struct Contents<'a> {
    /// The patterns that don't parse, and the dialects that aren't allowed.
    pub faults: Vec<Fault<'a>>,
    pub references: Vec<&'a Value>,
    /// The subschemas that only a reference makes such, as under an unknown keyword.
    pub outliers: Vec<&'a Value>,
    pub has_identifiers: bool,
    pub has_formats: bool,
    pub has_content_keywords: bool,
    /// Whether `dependencies` stands in draft-07, where it is a keyword.
    pub has_dependencies: bool,
    /// Whether it stands in 2020-12, where it is none.
    pub has_stray_dependencies: bool,
    /// Whether some pattern needs a backtracking engine.
    pub backtracks: bool,
    pub has_word_boundaries: bool,
    pub has_costly_patterns: bool,
    pub has_unwieldy_patterns: bool,
    /// How deeply `unevaluatedProperties` and `unevaluatedItems` nest. Each level doubles the work.
    pub unevaluated_depth: usize,
    /// How often each name is a `$dynamicAnchor`.
    pub dynamic_anchors: HashMap<&'a str, usize>,
}

impl<'a> Contents<'a> {
    pub fn of(root: &'a Value, draft: Draft) -> Self {
        let mut contents = Self::default();
        contents.scan(root, draft, 0);
        if !contents.references.is_empty() {
            contents.scan_outliers(root, draft);
        }
        contents
    }

    fn scan_outliers(&mut self, root: &'a Value, draft: Draft) {
        let (mut scanned, mut next) = (FxHashSet::default(), 0);
        mark(root, draft, &mut scanned);
        while let Some(reference) = self.references.get(next) {
            next += 1;
            if let Some(target @ Value::Object(_)) = local_target(root, reference)
                && !scanned.contains(&address(target))
            {
                mark(target, draft, &mut scanned);
                self.outliers.push(target);
                self.scan(target, draft, 0);
            }
        }
    }

    fn scan(&mut self, schema: &'a Value, outer: Draft, outer_unevaluated: usize) {
        let draft = dialect_of(schema, outer);
        let is_unevaluated = schema
            .members()
            .any(|(keyword, _)| keyword.starts_with("unevaluated"));
        let unevaluated =
            outer_unevaluated + usize::from(is_unevaluated && keywords::has_alternatives(schema));
        self.unevaluated_depth = self.unevaluated_depth.max(unevaluated);
        for (keyword, value) in schema.members() {
            match (keyword, value.as_str()) {
                ("$schema", Some(uri)) if keywords::dialect(uri).is_none() => {
                    self.faults.push(unknown_dialect(value, uri))
                }
                ("pattern", Some(pattern)) => self.scan_pattern(value, pattern),
                ("format", Some(_)) => self.has_formats = true,
                ("$dynamicAnchor", Some(name)) => {
                    *self.dynamic_anchors.entry(name).or_default() += 1
                }
                ("$id", Some(_)) => self.has_identifiers = true,
                ("contentEncoding" | "contentMediaType", _) => self.has_content_keywords = true,
                (_, Some(_)) if is_reference(keyword, draft) => self.references.push(value),
                (_, Some(_)) => {}
                ("dependencies", _) if draft == Draft::Draft7 => self.has_dependencies = true,
                ("dependencies", _) => self.has_stray_dependencies = true,
                ("patternProperties", _) => {
                    value
                        .members()
                        .for_each(|(pattern, at)| self.scan_pattern(at, pattern));
                }
                _ => {}
            }
            if value.as_str().is_none() {
                subschemas(keyword, value, draft)
                    .for_each(|inner| self.scan(inner, draft, unevaluated));
            }
        }
    }

    fn scan_pattern(&mut self, at: &'a Value, pattern: &str) {
        if !patterns::is_valid(pattern) {
            let message = format!("{} is not a regular expression of ECMA-262", quote(pattern));
            let help = "use the syntax of JavaScript with the `u` flag";
            self.faults.push(Fault::new(at, message, help));
        }
        self.has_costly_patterns |= patterns::is_costly(pattern);
        self.has_unwieldy_patterns |= patterns::is_unwieldy(pattern);
        self.has_word_boundaries |= patterns::has_word_boundary(pattern);
        self.backtracks |= patterns::backtracks(pattern);
    }
}

fn unknown_dialect<'a>(at: &'a Value, uri: &str) -> Fault<'a> {
    let message = format!(
        "the dialect {} is neither JSON Schema 2020-12 nor draft-07",
        quote(uri)
    );
    let help = "remove `$schema` to use 2020-12, and adapt the keywords that differ";
    Fault {
        is_dialect: true,
        ..Fault::new(at, message, help)
    }
}

/// What a reference leads to, if it is a pointer from the root.
fn local_target<'a>(root: &'a Value, reference: &Value) -> Option<&'a Value> {
    let fragment = reference.as_str()?.strip_prefix('#')?;
    root.pointer(&percent_decode_str(fragment).decode_utf8().ok()?)
}

/// Adds the addresses of a schema and its subschemas.
fn mark(schema: &Value, outer: Draft, marked: &mut FxHashSet<usize>) {
    let draft = dialect_of(schema, outer);
    marked.insert(address(schema));
    for (keyword, value) in schema.members() {
        subschemas(keyword, value, draft).for_each(|inner| mark(inner, draft, marked));
    }
}
