//! Walks a schema of several resources as the library compiles it: once for each path of resources
//! that leads to a subschema, since each path may bind the dynamic anchors in its own way.

use std::collections::{BTreeSet, HashMap};

use rustc_hash::FxHashSet;
use serde_json::Value as Json;

use super::keywords::{Target, role};
use super::steps::LARGEST_COMPILATION;
use super::weight::size;

/// The most resources on one path, so that the walk fits the stack.
const LONGEST_PATH: usize = 200;

/// What the walk needs to know of a subschema.
pub(super) struct Subschema {
    resource: usize,
    /// Its values, without those of its subschemas.
    size: usize,
    /// The name of its dynamic anchor.
    anchor: Option<String>,
    /// The anchor that its dynamic reference names.
    wanted: Option<String>,
}

impl Subschema {
    pub fn new(schema: &Json, draft: jsonschema::Draft, resource: usize) -> Self {
        let keywords = schema.as_object().into_iter().flatten();
        let own = keywords.map(|(keyword, value)| match (role(keyword, draft), value) {
            (Some((_, true)), Json::Object(map)) => map.len(),
            (Some(_), Json::Array(list)) => list.len(),
            (Some(_), _) => 1,
            (None, _) => size(value),
        });
        // In 2019-09 there is one such anchor, which has no name.
        let name = |dynamic, recursive| match schema.get(dynamic).and_then(Json::as_str) {
            Some(text) => text.rsplit('#').next().map(String::from),
            None => schema.get(recursive).map(|_| String::new()),
        };
        Self {
            resource,
            size: 1 + own.sum::<usize>(),
            anchor: name("$dynamicAnchor", "$recursiveAnchor"),
            wanted: name("$dynamicRef", "$recursiveRef"),
        }
    }
}

/// The subschemas that evaluation goes on to along some edges.
pub(super) fn applied(edges: &[(Target, usize)]) -> impl Iterator<Item = usize> {
    (edges.iter()).filter_map(|&(target, next)| (target != Target::Nothing).then_some(next))
}

/// What the walk found.
#[derive(Debug, Default)]
pub(super) struct DynamicScopes {
    /// How often a resource is entered.
    pub entries: usize,
    /// The values that are compiled, which is only counted until there are too many.
    pub size: usize,
    /// Each dynamic reference with each further subschema that it can lead to.
    pub dynamic_edges: BTreeSet<(usize, usize)>,
}

struct Walk<'g> {
    edges: &'g [Vec<(Target, usize)>],
    subschemas: &'g [Subschema],
    /// The dynamic anchors of each resource, each with its subschema.
    anchors: HashMap<usize, Vec<(&'g str, usize)>>,
    /// The subschema that each name stands for on this path: the outermost with that anchor.
    bound: HashMap<&'g str, usize>,
    /// The subschemas at which the resources around the current one were entered.
    path: Vec<usize>,
    found: DynamicScopes,
}

impl DynamicScopes {
    pub fn of(edges: &[Vec<(Target, usize)>], subschemas: &[Subschema]) -> Self {
        let mut walk = Walk {
            edges,
            subschemas,
            anchors: HashMap::new(),
            bound: HashMap::new(),
            path: Vec::new(),
            found: Self::default(),
        };
        for (node, subschema) in subschemas.iter().enumerate() {
            if let Some(name) = &subschema.anchor {
                let anchors = walk.anchors.entry(subschema.resource).or_default();
                anchors.push((name, node));
            }
        }
        if walk.enter(0, 0).is_none() {
            walk.found.size = LARGEST_COMPILATION + 1;
        }
        walk.found
    }
}

impl Walk<'_> {
    /// Walks the resource that is entered at a subschema, and those that it leads to. `None` past a
    /// limit.
    ///
    /// Coming back to an entry on the path ends a circle only if no anchor was bound in between.
    /// That holds for the entries from the index `unchanged_from` on.
    fn enter(&mut self, entry: usize, mut unchanged_from: usize) -> Option<()> {
        if self.path.len() >= LONGEST_PATH || self.found.size > LARGEST_COMPILATION {
            return None;
        }
        let resource = self.subschemas[entry].resource;
        let mut fresh = self.anchors.get(&resource).cloned().unwrap_or_default();
        self.found.entries += 1;
        self.found.size += fresh.len();
        fresh.retain(|(name, _)| !self.bound.contains_key(name));
        if !fresh.is_empty() {
            self.bound.extend(fresh.iter().copied());
            unchanged_from = self.path.len();
        }
        self.path.push(entry);
        for exit in self.exits_from(entry) {
            if !self.path[unchanged_from..].contains(&exit) {
                self.enter(exit, unchanged_from)?;
            }
        }
        self.path.pop();
        for (name, _) in fresh {
            self.bound.remove(name);
        }
        Some(())
    }

    /// Walks what a subschema applies in its own resource, and gives the subschemas of other
    /// resources that this leads to.
    fn exits_from(&mut self, entry: usize) -> Vec<usize> {
        let resource = self.subschemas[entry].resource;
        let (mut pending, mut seen, mut exits) = (vec![entry], FxHashSet::default(), Vec::new());
        while let Some(node) = pending.pop() {
            let subschema = &self.subschemas[node];
            if !seen.insert(node) {
                continue;
            } else if subschema.resource != resource {
                exits.push(node);
                continue;
            }
            self.found.size += subschema.size;
            pending.extend(applied(&self.edges[node]));
            if let Some(name) = subschema.wanted.as_deref()
                && let Some(&next) = self.bound.get(name)
                && !self.edges[node].contains(&(Target::Here, next))
            {
                self.found.dynamic_edges.insert((node, next));
                pending.push(next);
            }
        }
        exits
    }
}
