//! How the members and items that edits concern are written.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::decode::{self, Locations, Place};
use crate::scan::Scan;
use crate::{Path, Source, Span, Step, Syntax};

/// How a value is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Scalar,
    /// A collection in brackets, as all are in JSON.
    Flow,
    BlockMapping,
    BlockSequence,
}

impl Form {
    pub fn is_block(self) -> bool {
        matches!(self, Self::BlockMapping | Self::BlockSequence)
    }
}

/// A member, an item or the root.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    /// Its name or its dash; otherwise its value.
    pub start: usize,
    pub name: Option<Span>,
    /// Just after its colon or its dash.
    pub lead: usize,
    pub value: Span,
    pub form: Form,
    pub in_flow: bool,
    pub is_root: bool,
    /// Where the comments above it start, which is `start` if there are none.
    pub top: usize,
}

/// An array or an object.
#[derive(Clone)]
pub(super) struct Container<'a> {
    pub entry: Entry,
    /// What tells it from all others.
    pub node: usize,
    children: &'a [Place],
    outline: &'a Outline<'a>,
}

pub(super) struct Outline<'a> {
    text: Scan<'a>,
    syntax: Syntax,
    locations: Locations,
    /// The entry of each node so far, since many edits can lie below one with long comments.
    entries: RefCell<FxHashMap<usize, Option<Entry>>>,
}

impl<'a> Outline<'a> {
    /// Finds some paths, and all that stands beside them and beside the way to them.
    pub fn new(source: &'a Source, paths: &[Path]) -> Self {
        Self {
            text: Scan(&source.text),
            syntax: source.syntax,
            locations: decode::locate(&source.text, source.syntax, paths, true),
            entries: RefCell::default(),
        }
    }

    /// The value at a path that was located, be it a scalar, which has no children.
    pub fn at(&'a self, path: &[Step]) -> Option<Container<'a>> {
        let place = self.locations.place(0)?;
        let root = Entry {
            start: place.value.start,
            name: None,
            lead: place.value.start,
            value: place.value.clone(),
            form: self.form(place, place.value.start, false),
            in_flow: self.syntax == Syntax::Json,
            is_root: true,
            top: place.value.start,
        };
        let container = |entry, node| Container {
            entry,
            node,
            children: self.locations.children(node),
            outline: self,
        };
        path.iter().try_fold(container(root, 0), |parent, step| {
            let (node, index) = self.locations.child(parent.node, step)?;
            let mut entries = self.entries.borrow_mut();
            let entry = entries.entry(node).or_insert_with(|| parent.child(index));
            Some(container(entry.clone()?, node))
        })
    }

    fn form(&self, place: &Place, start: usize, in_flow: bool) -> Form {
        match self.text.after(start).as_bytes() {
            _ if !place.is_container => Form::Scalar,
            _ if in_flow => Form::Flow,
            [b'[' | b'{', ..] => Form::Flow,
            [b'-'] | [b'-', b' ' | b'\t' | b'\r' | b'\n', ..] => Form::BlockSequence,
            _ => Form::BlockMapping,
        }
    }

    /// What comes before an entry's lines. In brackets, it has some only if it opens a line.
    pub fn indentation(&self, entry: &Entry) -> String {
        match self.text.indentation(entry.start) {
            Some(indentation) => indentation.into(),
            None if entry.in_flow => String::new(),
            None => self.column(entry.start),
        }
    }

    /// As many spaces as there are characters before an offset on its line.
    pub fn column(&self, at: usize) -> String {
        let before = self.text.between(self.text.line_start(at), at);
        " ".repeat(before.chars().count())
    }
}

impl Container<'_> {
    pub fn len(&self) -> usize {
        self.children.len()
    }

    /// The index of a member or an item that was located.
    pub fn index_of(&self, step: &Step) -> Option<usize> {
        Some(self.outline.locations.child(self.node, step)?.1)
    }

    pub fn child(&self, index: usize) -> Option<Entry> {
        let (text, place) = (self.outline.text, self.children.get(index)?);
        let in_flow = self.entry.form == Form::Flow;
        let previous = index.checked_sub(1).map(|it| self.children[it].value.end);
        let past = |mark: char, at: usize| text.after(at).starts_with(mark).then_some(at + 1);
        let (start, lead) = match &place.name {
            Some(name) => (name.start, past(':', text.past_comments(name.end))?),
            None if in_flow => (place.value.start, place.value.start),
            None => {
                let dash = text.past_comments(previous.unwrap_or(self.entry.value.start));
                (dash, past('-', dash)?)
            }
        };
        let end = place.value.end;
        let value = match !place.is_container && place.value.is_empty() {
            true => lead..lead,
            false => text.past_properties(lead).min(end)..end,
        };
        // What stands above a file's first member is about the file.
        let first_floor = if self.entry.is_root {
            start
        } else {
            self.entry.lead
        };
        Some(Entry {
            start,
            name: place.name.clone(),
            lead,
            form: self.outline.form(place, value.start, in_flow),
            value,
            in_flow,
            is_root: false,
            top: text.comments_above(start, previous.unwrap_or(first_floor)),
        })
    }
}
