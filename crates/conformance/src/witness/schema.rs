//! A JSON Schema as the generator reads it: which subschemas apply to a value, and whether it fits.

use std::borrow::Cow;
use std::collections::HashSet;

use mcprules_model::keywords;
use mcprules_model::{NodeId, Path, Step, Value};

use super::compiled::Compiled;
use crate::tree::DIALECT;

/// The most characters, items or members that a generated value has.
pub(super) const LONGEST: usize = 5_000;

/// A whole schema.
pub(super) struct Schema<'a> {
    root: Cow<'a, Value>,
    compiled: Compiled,
}

/// One subschema.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    schema: &'a Schema<'a>,
    pub value: &'a Value,
}

impl<'a> Schema<'a> {
    pub fn new(root: Cow<'a, Value>) -> Self {
        let compiled = Compiled::default();
        Self { root, compiled }
    }

    pub fn root(&self) -> Node<'_> {
        self.node(&self.root)
    }

    /// One of its own values, as a subschema.
    pub fn node<'s>(&'s self, value: &'s Value) -> Node<'s> {
        let schema = self;
        Node { schema, value }
    }
}

impl<'a> Node<'a> {
    pub fn id(self) -> NodeId {
        NodeId::of(self.value)
    }

    /// The subschemas under a keyword, each with the step to it if there are several.
    pub fn under(self, keyword: &str) -> impl Iterator<Item = (Option<Step>, Self)> + use<'a> {
        let held = self.value.get(keyword);
        let held = held.map(|held| DIALECT.subschemas(keyword, held));
        (held.into_iter().flatten()).map(move |(step, it)| (step, self.schema.node(it)))
    }

    /// The subschemas under a keyword.
    pub fn all(self, keyword: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.under(keyword).map(|(_, node)| node)
    }

    pub fn get(self, keyword: &str) -> Option<Self> {
        self.all(keyword).next()
    }

    pub fn number(self, keyword: &str) -> Option<f64> {
        Some(self.value.get(keyword)?.as_number()?.as_f64())
    }

    /// Where its reference leads.
    pub fn target(self) -> Option<Self> {
        let reference = (self.value.get("$ref")).or(self.value.get("$dynamicRef"))?;
        let target = keywords::target(&self.schema.root, reference)?;
        Some(self.schema.node(target))
    }

    /// The innermost subschema that holds what a JSON Pointer leads to, or would lead to, and the
    /// keyword by which the pointer goes on from there.
    pub fn holder_of(self, pointer: &str) -> (Self, Option<&str>) {
        let mut segments = pointer.split('/').skip(1);
        let mut node = self;
        while let Some(keyword) = segments.next() {
            let mut held = node.under(keyword).peekable();
            let is_listed = held.peek().is_some_and(|(step, _)| step.is_some());
            let entry = is_listed.then(|| format!("/{}", segments.next().unwrap_or_default()));
            let inner =
                held.find(|(step, _)| step.clone().map(|it| Path(vec![it]).to_string()) == entry);
            match inner {
                // `false` and `propertyNames` are broken by changing the value that holds the member.
                Some((_, it)) if *it.value != Value::Bool(false) && keyword != "propertyNames" => {
                    node = it;
                }
                _ => return (node, Some(keyword)),
            }
        }
        (node, None)
    }

    pub fn fits(self, value: &Value) -> bool {
        (self.schema.compiled).fits(&self.schema.root, self.value, value)
    }

    /// Its subschemas for one member or item.
    fn of_child(self, step: &Step) -> Vec<Self> {
        let (listing, rest) = match step {
            Step::Index(_) => ("prefixItems", "items"),
            Step::Name(_) => ("properties", "additionalProperties"),
        };
        let own = self.value.get(listing).and_then(|it| it.child(step));
        let mut nodes = Vec::from_iter(own.map(|it| self.schema.node(it)));
        for (pattern, value) in self.value.members_of("patternProperties") {
            if (step.name()).is_some_and(|name| self.schema.compiled.matches(pattern, value, name))
            {
                nodes.push(self.schema.node(value));
            }
        }
        if nodes.is_empty() {
            nodes.extend(self.get(rest));
        }
        nodes
    }
}

/// Some subschemas, and all that they lead to by references, `allOf` and `more`.
fn with_parts<'a>(nodes: &[Node<'a>], more: impl Fn(Node<'a>) -> Vec<Node<'a>>) -> Vec<Node<'a>> {
    let (mut all, mut seen) = (Vec::new(), HashSet::new());
    let mut waiting = Vec::from_iter(nodes.iter().rev().copied());
    while let Some(node) = waiting.pop() {
        if seen.insert(node.id()) {
            all.push(node);
            let parts = node.target().into_iter().chain(node.all("allOf"));
            waiting.extend(Vec::from_iter(parts.chain(more(node))).into_iter().rev());
        }
    }
    all
}

/// The given subschemas, and all that these could apply to the same value.
pub(super) fn possible<'a>(nodes: &[Node<'a>]) -> Vec<Node<'a>> {
    let keywords = ["anyOf", "oneOf", "then", "else", "dependentSchemas"];
    with_parts(nodes, |node| {
        keywords.iter().flat_map(|it| node.all(it)).collect()
    })
}

/// The given subschemas of a value, and all that these apply to it. If it fits no alternative of an
/// `anyOf` or a `oneOf`, the one at the index `choice` is taken.
pub(super) fn applying<'a>(nodes: &[Node<'a>], value: &Value, choice: usize) -> Vec<Node<'a>> {
    with_parts(nodes, |node| {
        let branch = |test: Node| node.get(if test.fits(value) { "then" } else { "else" });
        let alternative = |keyword| {
            let fitting = node.all(keyword).find(|it| it.fits(value));
            fitting.or_else(|| node.all(keyword).take(choice + 1).last())
        };
        let dependent = node.under("dependentSchemas");
        let dependent = dependent.filter_map(|(name, it)| value.child(&name?).and(Some(it)));
        let branch = node.get("if").and_then(branch);
        let chosen = [branch, alternative("anyOf"), alternative("oneOf")];
        chosen.into_iter().flatten().chain(dependent).collect()
    })
}

/// What some subschemas of a value state for one of its members or items.
pub(super) fn of_child<'a>(nodes: &[Node<'a>], step: &Step) -> Vec<Node<'a>> {
    nodes.iter().flat_map(|node| node.of_child(step)).collect()
}

/// The names that some subschemas list under `properties`, with any repeats.
pub(super) fn listed_names<'a>(nodes: &[Node<'a>]) -> impl Iterator<Item = &'a str> {
    let members = nodes
        .iter()
        .flat_map(|it| it.value.members_of("properties"));
    members.map(|(name, _)| name)
}

/// The least count that meets a keyword such as `minItems` in all of some subschemas, up to
/// [`LONGEST`].
pub(super) fn least(nodes: &[Node], keyword: &str) -> usize {
    let counts = nodes.iter().filter_map(|node| node.number(keyword));
    (counts.fold(0.0, f64::max) as usize).min(LONGEST)
}
