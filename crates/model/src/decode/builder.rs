//! Builds the tree from events.

use super::events::{Container, Sink};
use crate::limits::{findings_at, step_bytes};
use crate::{Object, Path, Span, Step, Text, Value};

/// A decoded document.
#[derive(Clone, Debug)]
pub struct Document {
    /// The tree.
    pub value: Value,
    /// The names that a JSON object has more than once, in source order. The last value is kept.
    pub repeated_names: Vec<RepeatedName>,
}

/// Two uses of one name in an object.
#[derive(Clone, Debug)]
pub struct RepeatedName {
    /// The member. It isn't in the tree if an object around it was itself replaced.
    pub path: Path,
    /// The name whose value is lost.
    pub earlier: Span,
    /// The name that replaces it.
    pub later: Span,
}

/// The children of all open containers share two stacks, so each container is allocated once.
#[derive(Default)]
pub(super) struct Builder {
    /// The items of the open arrays and, in the end, the root.
    items: Vec<Value>,
    /// The members of the open objects.
    members: Vec<(Text, Value)>,
    /// The name of the member whose value comes next, unless an item does.
    name: Option<Text>,
    name_spans: Vec<Span>,
    open: Vec<Frame>,
    repeated_names: Vec<RepeatedName>,
    /// The bytes of the longest path of a repeated name.
    longest_repeat: usize,
    takes_aliases: bool,
}

/// An open container, with the heights of the stacks when it opened.
struct Frame {
    container: Container,
    /// The name of its own member.
    name: Option<Text>,
    first_item: usize,
    first_member: usize,
    first_span: usize,
}

impl Builder {
    pub(super) fn taking_aliases() -> Self {
        Self {
            takes_aliases: true,
            ..Self::default()
        }
    }

    pub(super) fn finish(mut self) -> Document {
        self.repeated_names.sort_by_key(|repeat| repeat.later.start);
        Document {
            value: self.items.pop().unwrap_or_default(),
            repeated_names: self.repeated_names,
        }
    }

    /// The limit on findings, if the repeated names alone pass it.
    pub(super) fn too_many_repeats(&self) -> Option<usize> {
        Some(findings_at(self.longest_repeat)).filter(|&limit| self.repeated_names.len() > limit)
    }

    #[inline]
    fn add(&mut self, name: Option<Text>, value: Value) {
        match name {
            Some(name) => self.members.push((name, value)),
            None => self.items.push(value),
        }
    }

    fn object(&mut self, frame: &Frame) -> Object {
        let members = self.members.split_off(frame.first_member);
        let object = Object::build(members, |name, earlier, later| {
            self.note_repeat(frame, name, earlier, later);
        });
        self.name_spans.truncate(frame.first_span);
        object
    }

    /// Notes that the object which has just closed has a name at two positions.
    #[cold]
    fn note_repeat(&mut self, object: &Frame, name: &str, earlier: usize, later: usize) {
        if self.too_many_repeats().is_some() {
            return;
        }
        let inner_frames = self.open.iter().skip(1).chain([object]);
        let steps = self.open.iter().zip(inner_frames);
        let steps = steps.map(|(outer, inner)| match &inner.name {
            Some(name) => Step::Name(name.clone()),
            None => Step::Index(inner.first_item - outer.first_item),
        });
        let path: Path = steps.chain([name.into()]).collect();
        let bytes = path.iter().map(|it| step_bytes(it.name().unwrap_or("")));
        self.longest_repeat = self.longest_repeat.max(bytes.sum());
        let spans = &self.name_spans[object.first_span..];
        self.repeated_names.push(RepeatedName {
            path,
            earlier: spans[earlier].clone(),
            later: spans[later].clone(),
        });
    }
}

impl Sink for Builder {
    fn takes_aliases(&self) -> bool {
        self.takes_aliases
    }

    #[inline]
    fn scalar(&mut self, value: Value, _: Span) {
        let name = self.name.take();
        self.add(name, value);
    }

    #[inline]
    fn name(&mut self, name: Text, span: Span) {
        self.name = Some(name);
        self.name_spans.push(span);
    }

    #[inline]
    fn open(&mut self, container: Container, _: usize) {
        self.open.push(Frame {
            container,
            name: self.name.take(),
            first_item: self.items.len(),
            first_member: self.members.len(),
            first_span: self.name_spans.len(),
        });
    }

    fn close(&mut self, _: usize) {
        let Some(frame) = self.open.pop() else { return };
        let value = match frame.container {
            Container::Array => Value::Array(self.items.split_off(frame.first_item).into()),
            Container::Object => self.object(&frame).into(),
        };
        self.add(frame.name, value);
    }
}
