//! Bounds how many keywords the library applies to a value, since it can't be stopped midway.

use mcprules_model::MAX_DEPTH;
use serde_json::Value as Json;

use super::keywords::Target;
use super::references::Graph;
use super::steps::{BYTES_PER_VALUE, Work};

/// What one subschema costs by itself, in simple keywords.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Weight {
    /// For the value that it is applied to.
    here: usize,
    /// For each value below that one.
    below: usize,
    /// Whether it has `unevaluated*`, which goes through the subschemas beside it again.
    repeats: bool,
    /// Whether `contains` is one of those.
    has_contains: bool,
}

/// The values in a part of a schema, with long texts as several.
pub(super) fn size(json: &Json) -> usize {
    1 + match json {
        Json::String(text) => text.len() / BYTES_PER_VALUE,
        Json::Array(items) => items.iter().map(size).sum(),
        Json::Object(members) => (members.iter())
            .map(|(name, member)| name.len() / BYTES_PER_VALUE + size(member))
            .sum(),
        _ => 0,
    }
}

impl Weight {
    pub fn of(schema: &Json) -> Self {
        let mut weight = Self {
            here: 1,
            has_contains: schema.get("contains").is_some(),
            ..Self::default()
        };
        for (keyword, value) in schema.as_object().into_iter().flatten() {
            let items = value.as_array().map_or(&[][..], Vec::as_slice);
            let members = value.as_object().map_or(0, |members| members.len());
            let (here, below) = match keyword.as_str() {
                // Strings are looked up in a set.
                "enum" if items.iter().all(Json::is_string) => (2, 0),
                // These are gone through, or copied into an error.
                "enum" | "const" | "required" | "dependentRequired" | "dependencies" | "not" => {
                    (size(value), 0)
                }
                "allOf" | "anyOf" | "oneOf" | "dependentSchemas" => (items.len() + members, 0),
                "multipleOf" => (50, 0),
                "uniqueItems" => (1, 10),
                "patternProperties" => (1, 5 * members),
                "unevaluatedItems" | "unevaluatedProperties" => {
                    weight.repeats = true;
                    (1, 5)
                }
                "properties"
                | "additionalProperties"
                | "propertyNames"
                | "items"
                | "prefixItems"
                | "additionalItems"
                | "contains" => (1, 1),
                _ => (1, 0),
            };
            weight.here += here;
            weight.below += below;
        }
        weight
    }
}

/// What a whole schema costs.
pub(super) struct Cost {
    /// The most keywords applied to one value at each depth. The last holds for all deeper ones.
    widths: Vec<usize>,
    /// The most for any value, where the library remembers what it found behind a reference.
    widest: usize,
    /// The keywords that are compiled once more for an `unevaluated*` beside them.
    pub copies: usize,
}

impl Cost {
    /// The graph must have no circle on one value.
    pub fn of(graph: &Graph, work: &Work) -> Self {
        let weights = || graph.order.iter().map(|&node| (node, graph.weights[node]));
        let all: usize = weights()
            .map(|(_, weight)| weight.here + weight.below)
            .sum();
        let edges: usize = graph.edges.iter().map(|edges| 1 + edges.len()).sum();
        let mut level = widths(graph, None);
        let copied = weights().filter(|(_, weight)| weight.repeats);
        let copies = copied.fold(0_usize, |sum, (node, _)| sum.saturating_add(level[node]));
        let mut by_depth = vec![level[0]];
        loop {
            let next = widths(graph, Some(&level));
            if by_depth.len() > 1 && next == level {
                break;
            } else if by_depth.len() > MAX_DEPTH || work.add(2 * edges).is_none() {
                by_depth.push(usize::MAX);
                break;
            }
            by_depth.push(next[0]);
            level = next;
        }
        Self {
            widths: by_depth,
            widest: if copies == 0 {
                all.saturating_mul(graph.scopes.entries.max(1))
            } else {
                usize::MAX
            },
            copies,
        }
    }

    /// For telling whether a value with these levels fits.
    pub fn of_judging(&self, levels: &[usize]) -> usize {
        self.sum(levels, self.widest)
    }

    /// For listing its errors, where nothing is remembered.
    pub fn of_explaining(&self, levels: &[usize]) -> usize {
        self.sum(levels, usize::MAX)
    }

    fn sum(&self, levels: &[usize], widest: usize) -> usize {
        let width = |depth: usize| self.widths[depth.min(self.widths.len() - 1)].min(widest);
        let products = (0..)
            .zip(levels)
            .map(|(depth, size)| width(depth).saturating_mul(*size));
        products.fold(0, usize::saturating_add)
    }
}

/// For each subschema, the most keywords that it applies to one value at some depth below its
/// own: at none, or at one more than that of `shallower`.
fn widths(graph: &Graph, shallower: Option<&[usize]>) -> Vec<usize> {
    let mut widths = vec![0_usize; graph.edges.len()];
    for &node in &graph.order {
        let weight = graph.weights[node];
        let (mut sum, mut widest) = (shallower.map_or(weight.here, |_| weight.below), 0);
        for &(target, next) in &graph.edges[node] {
            let below = shallower.map_or(0, |shallower| shallower[next]);
            match target {
                Target::Here => {
                    let times = if weight.repeats { 3 } else { 1 };
                    sum = sum.saturating_add(widths[next].saturating_mul(times));
                }
                Target::AnyChild if weight.repeats && weight.has_contains => {
                    sum = sum.saturating_add(below.saturating_mul(2));
                }
                Target::AnyChild => sum = sum.saturating_add(below),
                Target::OwnChild => widest = widest.max(below),
                Target::Nothing => {}
            }
        }
        widths[node] = sum.saturating_add(widest);
    }
    widths
}
