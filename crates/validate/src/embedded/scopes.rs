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
    anchors: HashMap<usize, Vec<(&'g str, usize)>>,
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
                walk.anchors
                    .entry(subschema.resource)
                    .or_default()
                    .push((name, node));
            }
        }
        if walk.enter(0, 0).is_none() {
            walk.found.size = LARGEST_COMPILATION + 1;
        }
        walk.found
    }
}

impl Walk<'_> {
    /// A circle ends at an entry of the path, unless anchors were bound after it: from `alike` on,
    /// none were.
    fn enter(&mut self, entry: usize, alike: usize) -> Option<()> {
        (self.path.len() < LONGEST_PATH && self.found.size <= LARGEST_COMPILATION).then_some(())?;
        let resource = self.subschemas[entry].resource;
        let mut fresh = self.anchors.get(&resource).cloned().unwrap_or_default();
        self.found.entries += 1;
        self.found.size += fresh.len();
        fresh.retain(|(name, _)| !self.bound.contains_key(name));
        self.bound.extend(fresh.iter().copied());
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
            if let Some(&next) = subschema
                .wanted
                .as_deref()
                .and_then(|name| self.bound.get(name))
                && !self.edges[node].contains(&(Target::Here, next))
            {
                self.found.dynamic_edges.insert((node, next));
                pending.push(next);
            }
        }
        self.path.push(entry);
        let alike = if fresh.is_empty() {
            alike
        } else {
            self.path.len() - 1
        };
        for exit in exits {
            if !self.path[alike..].contains(&exit) {
                self.enter(exit, alike)?;
            }
        }
        self.path.pop();
        for (name, _) in fresh {
            self.bound.remove(name);
        }
        Some(())
    }
}
