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
    /// The start of its name or its dash; without either, that of its value.
    pub start: usize,
    pub name: Option<Span>,
    /// Just after its colon or its dash; without either, the start of its value.
    pub lead: usize,
    pub value: Span,
    pub form: Form,
    /// Whether it stands between brackets.
    pub in_flow: bool,
    pub is_root: bool,
    /// Where the comments above it start, which is `start` if there are none.
    pub top: usize,
}

/// A value that has been located, with its members or items if it has any.
pub(super) struct Node<'a> {
    pub entry: Entry,
    /// Its number in the outline's locations.
    id: usize,
    children: &'a [Place],
    outline: &'a Outline<'a>,
}

/// Where some values are written, with all that stands beside them.
pub(super) struct Outline<'a> {
    text: Scan<'a>,
    syntax: Syntax,
    locations: Locations,
    /// The entry of each node so far, since many edits can lie below one with long comments.
    entries: RefCell<FxHashMap<usize, Option<Entry>>>,
}

impl<'a> Outline<'a> {
    /// Locates some paths, the values on the way to them, and the children of all those.
    pub fn new(source: &'a Source, paths: &[Path]) -> Self {
        Self {
            text: Scan(&source.text),
            syntax: source.syntax,
            locations: decode::locate(&source.text, source.syntax, paths, true),
            entries: RefCell::default(),
        }
    }

    /// The value at a path, if that was located.
    pub fn at(&'a self, path: &[Step]) -> Option<Node<'a>> {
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
        let node = |entry, id| Node {
            entry,
            id,
            children: self.locations.children(id),
            outline: self,
        };
        path.iter().try_fold(node(root, 0), |parent, step| {
            let (id, index) = self.locations.child(parent.id, step)?;
            let mut entries = self.entries.borrow_mut();
            let entry = entries.entry(id).or_insert_with(|| parent.child(index));
            Some(node(entry.clone()?, id))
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

impl Node<'_> {
    pub fn len(&self) -> usize {
        self.children.len()
    }

    /// The index of a member or an item that was located.
    pub fn index_of(&self, step: &Step) -> Option<usize> {
        Some(self.outline.locations.child(self.id, step)?.1)
    }

    /// A member or an item. `None` if it is written in an unusual way, as after `?`.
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
        let floor_of_first = if self.entry.is_root {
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
            top: text.comments_above(start, previous.unwrap_or(floor_of_first)),
        })
    }
}
