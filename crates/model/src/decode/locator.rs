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
    /// Where all its members or items are, if that is asked for.
    children: Vec<Place>,
    /// Which of its parent's children it is.
    index: usize,
}

/// Where some paths, and the values on the way to them, are written. The root is node 0.
pub(crate) struct Locations {
    nodes: Vec<Node>,
    /// The node that a step leads to from another.
    steps: FxHashMap<(usize, Step), usize>,
    /// The node of each path.
    wanted: Vec<usize>,
}

impl Locations {
    /// The place of each path, or of its longest part that exists.
    pub fn places(&self) -> Vec<Place> {
        let nearest = |mut node: usize| {
            while node != 0 && self.nodes[node].place.is_none() {
                node = self.nodes[node].parent;
            }
            self.nodes[node].place.clone().unwrap_or_default()
        };
        self.wanted.iter().copied().map(nearest).collect()
    }

    pub fn place(&self, node: usize) -> Option<&Place> {
        self.nodes[node].place.as_ref()
    }

    pub fn children(&self, node: usize) -> &[Place] {
        &self.nodes[node].children
    }

    /// The node that a step leads to, and its index among the children.
    pub fn child(&self, node: usize, step: &Step) -> Option<(usize, usize)> {
        let child = *self.steps.get(&(node, step.clone()))?;
        self.place(child).map(|_| (child, self.nodes[child].index))
    }
}

/// An array or an object that is open.
struct Frame {
    /// `None` if it is on no wanted path.
    node: Option<usize>,
    /// For an array, the index of its next item.
    next_index: Option<usize>,
}

pub(super) struct Locator {
    pub found: Locations,
    lists_children: bool,
    open: Vec<Frame>,
    /// The last member name, and the node that it leads to.
    name_span: Span,
    member: Option<usize>,
}

impl Locator {
    pub(super) fn new<'a>(paths: impl IntoIterator<Item = &'a Path>, lists_children: bool) -> Self {
        let (mut nodes, mut steps) = (vec![Node::default()], FxHashMap::default());
        let mut insert = |parent: usize, step: &Step| {
            let fresh = nodes.len();
            let child = *steps.entry((parent, step.clone())).or_insert(fresh);
            if child == fresh {
                nodes.push(Node {
                    parent,
                    ..Node::default()
                });
            }
            child
        };
        let paths = paths.into_iter();
        let wanted = paths.map(|path| path.iter().fold(0, &mut insert)).collect();
        Self {
            found: Locations {
                nodes,
                steps,
                wanted,
            },
            lists_children,
            open: Vec::new(),
            name_span: 0..0,
            member: None,
        }
    }

    pub(super) fn has_work(&self) -> bool {
        !self.found.wanted.is_empty()
    }

    /// The children of the open container, if they are listed.
    fn siblings(&mut self) -> Option<&mut Vec<Place>> {
        let parent = self.open.last()?.node.filter(|_| self.lists_children)?;
        Some(&mut self.found.nodes[parent].children)
    }

    /// Notes the place of the value that starts now, if it is on a wanted path or beside one.
    fn enter(&mut self, value: Span, is_container: bool) -> Option<usize> {
        let (node, name) = match self.open.last_mut() {
            None => (Some(0), None),
            Some(frame) => match (frame.node?, &mut frame.next_index) {
                (_, None) => (self.member, Some(self.name_span.clone())),
                (array, Some(next)) => {
                    let item = (array, Step::Index(*next));
                    *next += 1;
                    (self.found.steps.get(&item).copied(), None)
                }
            },
        };
        let place = Place {
            name,
            value,
            is_container,
        };
        let index = self.siblings().map_or(0, |siblings| {
            siblings.push(place.clone());
            siblings.len() - 1
        });
        let found = &mut self.found.nodes[node?];
        found.place = Some(place);
        found.index = index;
        // Of two members with one name, the later one counts.
        found.children.clear();
        node
    }
}

impl Sink for Locator {
    fn takes_aliases(&self) -> bool {
        true
    }

    fn skips_value(&self) -> bool {
        let is_listed = self.lists_children && self.open.last().is_some_and(|it| it.node.is_some());
        self.member.is_none() && !is_listed
    }

    fn scalar(&mut self, _: Value, span: Span) {
        self.enter(span, false);
    }

    fn name(&mut self, name: Text, span: Span) {
        let object = self.open.last().and_then(|frame| frame.node);
        let node = object.and_then(|object| self.found.steps.get(&(object, Step::Name(name))));
        self.member = node.copied();
        self.name_span = span;
    }

    fn open(&mut self, container: Container, start: usize) {
        let node = self.enter(start..start, true);
        let next_index = (container == Container::Array).then_some(0);
        self.open.push(Frame { node, next_index });
    }

    fn close(&mut self, end: usize) {
        let close = |place: &mut Place| place.value.end = end.max(place.value.start);
        if let Some(node) = self.open.pop().and_then(|frame| frame.node) {
            self.found.nodes[node].place.iter_mut().for_each(close);
        }
        if let Some([.., last]) = self.siblings().map(Vec::as_mut_slice) {
            close(last);
        }
    }
}
