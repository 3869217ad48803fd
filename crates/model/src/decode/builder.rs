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

/// The children of all open containers share three stacks, so each container is allocated once.
#[derive(Default)]
pub(super) struct Builder {
    values: Vec<Value>,
    names: Vec<Text>,
    name_spans: Vec<Span>,
    open: Vec<Frame>,
    repeated_names: Vec<RepeatedName>,
    /// The bytes of the longest path of a repeated name.
    longest_repeat: usize,
    takes_aliases: bool,
}

struct Frame {
    container: Container,
    first_value: usize,
    first_name: usize,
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
            value: self.values.pop().unwrap_or_default(),
            repeated_names: self.repeated_names,
        }
    }

    /// The limit on findings, if the repeated names alone pass it.
    pub(super) fn too_many_repeats(&self) -> Option<usize> {
        Some(findings_at(self.longest_repeat)).filter(|&limit| self.repeated_names.len() > limit)
    }

    fn object(&mut self, frame: &Frame) -> Object {
        let names = self.names.drain(frame.first_name..);
        let members = names.zip(self.values.drain(frame.first_value..)).collect();
        let spans = &self.name_spans[frame.first_name..];
        let object = Object::build(members, |name, earlier, later| {
            if self.repeated_names.len() > findings_at(self.longest_repeat) {
                return;
            }
            let inner_frames = self.open.iter().skip(1).chain([frame]);
            let steps = self.open.iter().zip(inner_frames);
            let steps = steps.map(|(outer, inner)| match outer.container {
                Container::Array => Step::Index(inner.first_value - outer.first_value),
                Container::Object => Step::Name(self.names[inner.first_name - 1].clone()),
            });
            let path: Path = steps.chain([name.into()]).collect();
            let bytes = path
                .iter()
                .map(|step| step_bytes(step.name().unwrap_or("")));
            self.longest_repeat = self.longest_repeat.max(bytes.sum());
            self.repeated_names.push(RepeatedName {
                path,
                earlier: spans[earlier].clone(),
                later: spans[later].clone(),
            });
        });
        self.name_spans.truncate(frame.first_name);
        object
    }
}

impl Sink for Builder {
    fn takes_aliases(&self) -> bool {
        self.takes_aliases
    }

    fn scalar(&mut self, value: Value, _: Span) {
        self.values.push(value);
    }

    fn name(&mut self, name: Text, span: Span) {
        self.names.push(name);
        self.name_spans.push(span);
    }

    fn open(&mut self, container: Container, _: usize) {
        self.open.push(Frame {
            container,
            first_value: self.values.len(),
            first_name: self.names.len(),
        });
    }

    fn close(&mut self, _: usize) {
        let Some(frame) = self.open.pop() else { return };
        let value = match frame.container {
            Container::Array => self.values.drain(frame.first_value..).collect(),
            Container::Object => self.object(&frame).into(),
        };
        self.values.push(value);
    }
}
