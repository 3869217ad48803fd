//! Bounds how many keywords the library applies to a value, since it can't be stopped midway.

use mcprules_model::MAX_DEPTH;

use super::keywords::Target;
use super::references::Graph;
use super::scopes::applied;
use super::steps::Work;

/// The most subschemas that compiling may be inside at once, so that it fits the stack of a
/// JavaScript engine.
const DEEPEST_COMPILATION: usize = 300;
/// How many references the library follows while compiling before it puts the next one off. With
/// `unevaluated*` it can follow twice as many.
const FOLLOWED_AT_ONCE: usize = 8;

/// What a whole schema costs.
pub(super) struct Cost {
    /// The most keywords applied to one value at each depth. The last holds for all deeper ones.
    widths: Vec<usize>,
    /// The most for any value, where the library remembers what it found behind a reference.
    widest: usize,
    /// The keywords that are compiled once more for an `unevaluated*` beside them.
    pub copies: usize,
    pub is_too_deep: bool,
}

impl Cost {
    /// The graph must have no circle on one value.
    pub fn of(graph: &Graph, work: &Work) -> Self {
        let weights = || graph.order.iter().map(|&node| (node, graph.weights[node]));
        let own_widths = widths(graph, None);
        let copied = weights().filter(|(_, weight)| weight.repeats);
        let copies = (copied.map(|(node, _)| own_widths[node])).fold(0, usize::saturating_add);
        let (widest, most_references) = match copies {
            0 => {
                let all: usize = weights().map(|(_, it)| it.here + it.below).sum();
                let scopes = graph.scopes.entries.max(1);
                (all.saturating_mul(scopes), FOLLOWED_AT_ONCE)
            }
            _ => (usize::MAX, 2 * FOLLOWED_AT_ONCE),
        };
        Self {
            widths: root_widths(graph, own_widths, work),
            widest,
            copies,
            is_too_deep: is_too_deep(graph, most_references, work),
        }
    }

    /// The cost of telling whether a value fits. `levels` has its size at each depth.
    pub fn of_deciding(&self, levels: &[usize]) -> usize {
        self.sum(levels, self.widest)
    }

    /// The cost of listing its errors, for which the library remembers nothing.
    pub fn of_explaining(&self, levels: &[usize]) -> usize {
        self.sum(levels, usize::MAX)
    }

    fn sum(&self, levels: &[usize], widest: usize) -> usize {
        let width = |depth: usize| self.widths[depth.min(self.widths.len() - 1)].min(widest);
        let levels = levels.iter().enumerate();
        let products = levels.map(|(depth, size)| width(depth).saturating_mul(*size));
        products.fold(0, usize::saturating_add)
    }
}

/// The root's [`widths`] at each depth, until those of all subschemas stay the same. `level` are
/// those at depth 0.
fn root_widths(graph: &Graph, mut level: Vec<usize>, work: &Work) -> Vec<usize> {
    let edges: usize = graph.edges.iter().map(|edges| 1 + edges.len()).sum();
    let mut by_depth = vec![level[0]];
    loop {
        let next = widths(graph, Some(&level));
        if by_depth.len() > 1 && next == level {
            return by_depth;
        }
        if by_depth.len() > MAX_DEPTH || work.add(2 * edges).is_none() {
            by_depth.push(usize::MAX);
            return by_depth;
        }
        by_depth.push(next[0]);
        level = next;
    }
}

/// Whether a path through at most so many references is longer than [`DEEPEST_COMPILATION`].
fn is_too_deep(graph: &Graph, most_references: usize, work: &Work) -> bool {
    // The subschemas at one depth, each with the fewest references that lead there.
    let mut level = vec![(0, 0)];
    for _ in 0..DEEPEST_COMPILATION {
        let steps_from = |&(node, followed): &(usize, usize)| {
            let is_reference = move |next| graph.references.contains(&(node, next));
            applied(&graph.edges[node])
                .map(move |next| (next, followed + usize::from(is_reference(next))))
        };
        level = level.iter().flat_map(steps_from).collect();
        if level.is_empty() || work.add(10 * level.len()).is_none() {
            break;
        }
        level.retain(|&(_, followed)| followed <= most_references);
        level.sort_unstable();
        level.dedup_by_key(|(node, _)| *node);
    }
    !level.is_empty()
}

/// For each subschema, the most keywords that it applies to one value at some depth below its own.
/// `shallower` are the widths at one depth less; without them, the depth is 0.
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
