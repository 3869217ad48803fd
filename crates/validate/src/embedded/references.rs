//! Follows a schema's references, to find the broken ones and to bound the cost of evaluating it.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use jsonschema::{Draft, Registry, Retrieve, Uri};
use referencing::Resolver;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value as Json;

use super::keywords::{Target, is_reference, role};
use super::scopes::{DynamicScopes, Subschema, applied};
use super::uris::BASE;
use super::weight::Weight;
use crate::wording::quote;

/// Stands in for the documents that a schema refers to, and remembers them. Nothing is fetched.
#[derive(Clone, Default)]
pub(super) struct Elsewhere(Arc<Mutex<HashSet<String>>>);

impl Retrieve for Elsewhere {
    fn retrieve(
        &self,
        uri: &Uri<String>,
    ) -> Result<Json, Box<dyn std::error::Error + Send + Sync>> {
        self.asked().insert(uri.as_str().into());
        Ok(Json::Bool(true))
    }
}

impl Elsewhere {
    fn asked(&self) -> MutexGuard<'_, HashSet<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether a reference leads into one of those documents.
    fn holds(&self, resolver: &Resolver, reference: &str) -> bool {
        let (document, _) = reference.split_once('#').unwrap_or((reference, ""));
        let full = || resolver.resolve_uri(&resolver.base_uri().borrow(), document);
        !document.is_empty() && full().is_ok_and(|full| self.asked().contains(full.as_str()))
    }
}

/// A schema's subschemas, with an edge from each to those that it applies. The root is first.
#[derive(Debug, Default)]
pub(super) struct Graph {
    pub edges: Vec<Vec<(Target, usize)>>,
    /// The edges that are references, each as its two ends.
    pub references: FxHashSet<(usize, usize)>,
    pub weights: Vec<Weight>,
    /// Empty for a schema of one resource.
    pub scopes: DynamicScopes,
    /// The references that lead nowhere.
    pub dangling: HashSet<String>,
    /// The references to other documents.
    pub external: HashSet<String>,
    /// Whether evaluation can come to one of those.
    pub leads_elsewhere: bool,
    /// The subschemas that have such a reference.
    exits: HashSet<usize>,
    /// The subschemas that the root applies, each after those that it applies to the same value.
    pub order: Vec<usize>,
    /// The longest run of subschemas applied to one value; `None` if one never ends.
    pub longest_chain: Option<usize>,
}

/// The subschemas in a keyword's value, apart from `true` and `false`.
fn children(value: &Json, is_map: bool) -> Vec<&Json> {
    let mut all = match value {
        Json::Object(map) if is_map => map.values().collect(),
        Json::Array(list) => list.iter().collect(),
        one => vec![one],
    };
    all.retain(|it| it.is_object());
    all
}

impl Graph {
    /// Fails if the schema's identifiers or references aren't usable URIs.
    pub fn new(schema: &Json, draft: Draft) -> Result<Self, String> {
        let mut graph = Self::default();
        graph.explore(schema, draft).map_err(|error| match error {
            referencing::Error::DuplicateUri { uri } => {
                format!("two schemas have the `$id` {}", quote(&uri))
            }
            other => format!(
                "an `$id` or `$ref` is unusable: {}",
                quote(&other.to_string())
            ),
        })?;
        graph.sort();
        Ok(graph)
    }

    fn explore(&mut self, root: &Json, draft: Draft) -> Result<(), referencing::Error> {
        let elsewhere = Elsewhere::default();
        let resource = draft.create_resource_ref(root);
        let registry = Registry::new().draft(draft).retriever(elsewhere.clone());
        let registry = registry.add(BASE, resource)?.prepare()?;
        let resolver = registry.resolver(jsonschema::uri::from_str(BASE)?);
        // The subschemas so far, in the order of their indexes. Those without edges are still to do.
        let mut found = vec![(root, resolver.in_subresource(resource)?, draft)];
        let mut indexes = FxHashMap::from_iter([(std::ptr::from_ref(root), 0)]);
        // The index of each resource by its URI, and that of the resource around each subschema.
        let (mut resources, mut homes) = (FxHashMap::default(), Vec::new());
        while let Some((schema, resolver, draft)) = found.get(self.edges.len()).cloned() {
            let (node, mut edges) = (self.edges.len(), Vec::new());
            let mut link = |target, next @ (subschema, _, _)| {
                let address = std::ptr::from_ref(subschema);
                let index = *indexes.entry(address).or_insert(found.len());
                if index == found.len() {
                    found.push(next);
                }
                edges.push((target, index));
                index
            };
            // Up to draft-07, `$ref` hides the keywords beside it.
            let hidden = draft <= Draft::Draft7 && schema.get("$ref").is_some();
            for (keyword, value) in schema.as_object().into_iter().flatten() {
                if let Some(reference) = value.as_str().filter(|_| is_reference(keyword, draft)) {
                    if elsewhere.holds(&resolver, reference) {
                        self.external.insert(reference.into());
                        self.exits.insert(node);
                    } else if let Ok(resolved) = resolver.lookup(reference)
                        && matches!(resolved.contents(), Json::Object(_) | Json::Bool(_))
                    {
                        let next = link(Target::Here, resolved.into_inner());
                        self.references.insert((node, next));
                    } else {
                        self.dangling.insert(reference.into());
                    }
                } else if let Some((target, is_map)) = role(keyword, draft)
                    && (!hidden || target == Target::Nothing)
                {
                    for child in children(value, is_map) {
                        let draft = draft.detect(child);
                        let inner = resolver.in_subresource(draft.create_resource_ref(child))?;
                        link(target, (child, inner, draft));
                    }
                }
            }
            self.edges.push(edges);
            self.weights.push(Weight::of(schema));
            let next = resources.len();
            homes.push(*resources.entry(resolver.base_uri()).or_insert(next));
        }
        if resources.len() > 1 {
            let subschemas = (found.iter().zip(homes))
                .map(|((schema, _, draft), home)| Subschema::new(schema, *draft, home));
            self.scopes = DynamicScopes::of(&self.edges, &subschemas.collect::<Vec<_>>());
            for &(from, to) in &self.scopes.dynamic_edges {
                self.edges[from].push((Target::Here, to));
                self.references.insert((from, to));
            }
        }
        Ok(())
    }

    /// The subschemas that one applies to its own value.
    fn in_place(&self, node: usize) -> impl Iterator<Item = usize> {
        let edges = self.edges[node].iter();
        edges.filter_map(|&(target, next)| (target == Target::Here).then_some(next))
    }

    /// The subschemas that evaluation can come to.
    fn reachable(&self) -> Vec<usize> {
        let (mut seen, mut pending) = (vec![false; self.edges.len()], vec![0]);
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut seen[node], true) {
                pending.extend(applied(&self.edges[node]));
            }
        }
        (0..seen.len()).filter(|&node| seen[node]).collect()
    }

    /// Fills in `order` and `longest_chain`: Kahn's algorithm, over the edges that stay on one value.
    fn sort(&mut self) {
        let nodes = self.reachable();
        self.leads_elsewhere = nodes.iter().any(|node| self.exits.contains(node));
        let mut incoming = vec![0_usize; self.edges.len()];
        for next in nodes.iter().flat_map(|&node| self.in_place(node)) {
            incoming[next] += 1;
        }
        let mut ready = nodes.clone();
        ready.retain(|&node| incoming[node] == 0);
        let (mut order, mut chain) = (Vec::new(), vec![1; self.edges.len()]);
        while let Some(node) = ready.pop() {
            order.push(node);
            for next in self.in_place(node) {
                chain[next] = chain[next].max(chain[node] + 1);
                incoming[next] -= 1;
                if incoming[next] == 0 {
                    ready.push(next);
                }
            }
        }
        // What is on a circle never becomes ready.
        if order.len() == nodes.len() {
            self.longest_chain = chain.into_iter().max();
        }
        order.reverse();
        self.order = order;
    }
}
