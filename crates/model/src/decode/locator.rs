//! Finds the spans of many paths in one pass over the events.

use rustc_hash::FxHashMap;

use super::events::{Container, Sink};
use crate::{Path, Span, Step, Text, Value};

/// Where a value is written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// The member's name, with its quotes; `None` for an array item and for the root.
    pub name: Option<Span>,
    /// The whole value.
    pub value: Span,
    /// Whether the value is an array or an object.
    pub is_container: bool,
}

impl Place {
    /// The name and the value together.
    pub fn whole(&self) -> Span {
        self.name.as_ref().unwrap_or(&self.value).start..self.value.end
    }

    /// What to underline: a scalar itself, but a container by its name, if it has one.
    pub fn mark(&self) -> Span {
        match &self.name {
            Some(name) if self.is_container || self.value.is_empty() => name.clone(),
            _ => self.value.clone(),
        }
    }
}

/// A node of the trie of wanted paths.
#[derive(Default)]
struct Node {
    parent: usize,
    place: Option<Place>,
}

struct Frame {
    node: Option<usize>,
    /// Counts an array's items.
    next_index: Option<usize>,
}

pub(super) struct Locator {
    nodes: Vec<Node>,
    /// The node that a step leads to from another.
    children: FxHashMap<(usize, Step), usize>,
    wanted: Vec<usize>,
    open: Vec<Frame>,
    /// The node that the last name leads to, and the span of that name.
    member: Option<(usize, Span)>,
}

impl Locator {
    pub(super) fn new<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Self {
        let (mut nodes, mut children) = (vec![Node::default()], FxHashMap::default());
        let mut insert = |parent: usize, step: &Step| {
            let fresh = nodes.len();
            let child = *children.entry((parent, step.clone())).or_insert(fresh);
            if child == fresh {
                let place = None;
                nodes.push(Node { parent, place });
            }
            child
        };
        let paths = paths.into_iter();
        let wanted = paths.map(|path| path.iter().fold(0, &mut insert)).collect();
        Self {
            nodes,
            children,
            wanted,
            open: Vec::new(),
            member: None,
        }
    }

    pub(super) fn has_work(&self) -> bool {
        !self.wanted.is_empty()
    }

    pub(super) fn finish(self) -> Vec<Place> {
        let nearest = |&(mut node): &usize| {
            while node != 0 && self.nodes[node].place.is_none() {
                node = self.nodes[node].parent;
            }
            self.nodes[node].place.clone().unwrap_or_default()
        };
        self.wanted.iter().map(nearest).collect()
    }

    /// Notes the place of the value that starts now, if it is on a wanted path.
    fn enter(&mut self, value: Span, is_container: bool) -> Option<usize> {
        let (node, name) = match self.open.last_mut() {
            None => (0, None),
            Some(frame) => match &mut frame.next_index {
                None => self.member.take().map(|(node, name)| (node, Some(name)))?,
                Some(next) => {
                    *next += 1;
                    let item = (frame.node?, Step::Index(*next - 1));
                    (*self.children.get(&item)?, None)
                }
            },
        };
        self.nodes[node].place = Some(Place {
            name,
            value,
            is_container,
        });
        Some(node)
    }
}

impl Sink for Locator {
    fn takes_aliases(&self) -> bool {
        true
    }

    fn skips_value(&self) -> bool {
        self.member.is_none()
    }

    fn scalar(&mut self, _: Value, span: Span) {
        self.enter(span, false);
    }

    fn name(&mut self, name: Text, span: Span) {
        let object = self.open.last().and_then(|frame| frame.node);
        let node = object.and_then(|object| self.children.get(&(object, Step::Name(name))));
        self.member = node.map(|&node| (node, span));
    }

    fn open(&mut self, container: Container, start: usize) {
        let node = self.enter(start..start, true);
        let next_index = (container == Container::Array).then_some(0);
        self.open.push(Frame { node, next_index });
    }

    fn close(&mut self, end: usize) {
        if let Some(node) = self.open.pop().and_then(|frame| frame.node)
            && let Some(place) = &mut self.nodes[node].place
        {
            place.value.end = end.max(place.value.start);
        }
    }
}
