//! Adds members and items to the text of a container, and removes them. What holds only between
//! brackets is in `flow.rs`, and what holds only outside them in `block.rs`.

use std::collections::BTreeMap;
use std::ops::Range;

use super::kinds::Replacement;
use super::outline::{Entry, Form, Node};
use super::style::{Fragment, Precedent, is_leaf};
use super::values::Writer;
use crate::scan::reindent;
use crate::{Span, Value};

/// A member or an item to add.
pub(super) struct Addition<'a> {
    pub name: Option<&'a str>,
    pub value: &'a Value,
    /// Where it is written now, if it moves.
    pub origin: Option<Entry>,
}

/// What goes with an entry that leaves its container.
#[derive(Clone, Copy)]
pub(super) enum Removal {
    Alone,
    WithCommentsAbove,
}

/// What happens to the entries of one container.
#[derive(Default)]
pub(super) struct Changes<'a> {
    /// Those that go, by their indexes.
    pub removed: BTreeMap<usize, Removal>,
    /// What to add before each index.
    pub added: BTreeMap<usize, Vec<Addition<'a>>>,
}

/// The place between two entries that stay, or between one and an end of its container.
pub(super) struct Gap<'a> {
    pub previous: Option<Entry>,
    pub next: Option<Entry>,
    /// The entries in it. The `top` of each is where its removal starts.
    pub removed: Vec<Entry>,
    added: Vec<&'a Addition<'a>>,
}

impl Gap<'_> {
    /// Its text, in a container.
    pub fn span(&self, container: &Entry) -> Span {
        let start = self
            .previous
            .as_ref()
            .map_or(container.value.start, |it| it.value.end);
        start
            ..self
                .next
                .as_ref()
                .map_or(container.value.end, |it| it.start)
    }
}

impl Changes<'_> {
    /// The gaps that change. `None` if an entry in or beside one is written in an unusual way.
    pub fn gaps(&self, container: &Node) -> Option<Vec<Gap<'_>>> {
        let removed = self.removed.keys().map(|&index| index..index + 1);
        let mut runs: Vec<_> = removed.chain(self.added.keys().map(|&at| at..at)).collect();
        runs.sort_by_key(|range| (range.start, range.end));
        runs.dedup_by(|later, earlier| {
            let touches = later.start <= earlier.end;
            if touches {
                earlier.end = earlier.end.max(later.end);
            }
            touches
        });
        runs.into_iter()
            .map(|run| self.gap(container, run))
            .collect()
    }

    /// The gap that has the entries with some indexes.
    fn gap(&self, container: &Node, indexes: Range<usize>) -> Option<Gap<'_>> {
        let added = self.added.range(indexes.start..=indexes.end);
        let mut gap = Gap {
            previous: None,
            next: None,
            removed: Vec::new(),
            added: added.flat_map(|(_, additions)| additions).collect(),
        };
        if indexes.start > 0 {
            gap.previous = Some(container.child(indexes.start - 1)?);
        }
        if indexes.end < container.len() {
            gap.next = Some(container.child(indexes.end)?);
        }
        for (&index, removal) in self.removed.range(indexes) {
            let mut entry = container.child(index)?;
            if let Removal::Alone = removal {
                entry.top = entry.start;
            }
            gap.removed.push(entry);
        }
        Some(gap)
    }
}

impl Writer<'_> {
    /// The replacements for one gap of a container. `None` if they would lose a comment.
    pub fn change(
        &self,
        container: &Entry,
        is_object: bool,
        gap: &Gap,
    ) -> Option<Vec<Replacement>> {
        let replaced = gap.removed.first().filter(|_| !gap.added.is_empty());
        let Some(neighbor) = gap.previous.as_ref().or(gap.next.as_ref()).or(replaced) else {
            return Some(match gap.removed.is_empty() {
                true => vec![self.fill(container, is_object, gap)?],
                false => self.empty(container, is_object, gap),
            });
        };
        let write = |it: &&Addition| self.added(it, Some(neighbor), self.precedent(neighbor));
        let added: Vec<String> = gap.added.iter().map(write).collect::<Option<_>>()?;
        Some(match neighbor.in_flow {
            true => self.change_flow(gap, neighbor, &added),
            false => self.change_block(gap, neighbor, &added),
        })
    }

    /// The text of a new entry. `None` if it would lose a comment.
    fn added(
        &self,
        new: &Addition,
        neighbor: Option<&Entry>,
        precedent: Precedent,
    ) -> Option<String> {
        let name = new.name.map(|name| self.name(name, neighbor));
        let entry = |value: &Fragment| self.style.entry(name.as_deref(), value, precedent.in_flow);
        let Some(origin) = &new.origin else {
            let text = if name.is_some() { "" } else { precedent.text };
            return Some(entry(
                &self.style.value(new.value, Precedent { text, ..precedent }),
            ));
        };
        let moved = entry(&self.take(origin, new.value, precedent.in_flow)?);
        let (above, after) = self.comments(origin);
        Some(match precedent.in_flow && !after.is_empty() {
            // A comma or a bracket may follow on its line.
            true => [&above, after.trim_ascii_start(), self.style.newline, &moved].concat(),
            false => above + &moved + &after,
        })
    }

    /// The comments of an entry that aren't in its value: the lines for above it, and for its end.
    fn comments(&self, entry: &Entry) -> (String, String) {
        let mut above = String::new();
        for (from, to) in [(entry.top, entry.start), (entry.lead, entry.value.start)] {
            for line in self.text.between(from, to).split(['\r', '\n']) {
                if let Some(at) = line.find('#') {
                    above.extend([&line[at..], self.style.newline]);
                }
            }
        }
        let after = match entry.form.is_block() {
            true => "",
            false if entry.in_flow => {
                let Range { start, end } = self.flow_comment(entry);
                self.text.between(start, end)
            }
            false => self.text.between(entry.value.end, self.end(entry)),
        };
        let depth = self.outline.indentation(entry).len();
        (above, reindent(after.trim_ascii_end(), depth, ""))
    }

    /// Writes an empty container anew, with entries. `None` if it has a comment inside.
    fn fill(&self, container: &Entry, is_object: bool, gap: &Gap) -> Option<Replacement> {
        if self.written(container).contains('#') {
            return None;
        }
        let is_plain_item =
            |it: &&Addition| it.name.is_none() && it.origin.is_none() && is_leaf(it.value);
        let is_flat = gap.added.iter().all(is_plain_item);
        let in_flow = container.in_flow || is_flat;
        let has_room = self.precedent(container).has_room && !is_flat;
        let precedent = Precedent {
            in_flow,
            has_room,
            ..Precedent::default()
        };
        let added = gap.added.iter().map(|it| {
            let text = self.added(it, None, precedent)?;
            Some(if in_flow {
                self.inline(&text, container)
            } else {
                text
            })
        });
        let added = added.collect::<Option<_>>()?;
        let new = (self.style).collection(added, is_object, in_flow, has_room);
        Some(self.put(container, &new))
    }

    /// Takes all entries from a container. The comments that belong to none of them stay.
    fn empty(&self, container: &Entry, is_object: bool, gap: &Gap) -> Vec<Replacement> {
        let empty = (self.style).collection(Vec::new(), is_object, true, false);
        match container.form {
            Form::Flow if !self.written(container).contains('#') => {
                vec![self.put(container, &empty)]
            }
            Form::Flow => self.cut(&gap.removed, None),
            _ if container.name.is_none() => self.cut(&gap.removed, Some(&empty.text)),
            _ => {
                let brackets = Replacement::insertion(container.lead, format!(" {}", empty.text));
                self.cut_lines(gap).chain([brackets]).collect()
            }
        }
    }

    /// Removes entries, so that what follows each moves up to where it was: the first may share its
    /// line with a dash or a bracket. The last may leave a text in its place instead.
    pub fn cut(&self, removed: &[Entry], instead: Option<&str>) -> Vec<Replacement> {
        let end_of = |it: &Entry| match it.in_flow {
            true => self.flow_end(it),
            false => self.end(it),
        };
        let mut cuts: Vec<Replacement> = Vec::new();
        for entry in removed {
            let end = self.text.past_space(end_of(entry));
            match cuts.last_mut() {
                Some(before) if before.span.end == entry.top => before.span.end = end,
                _ => cuts.push(Replacement::new(entry.top..end, self.padding(entry))),
            }
        }
        if let (Some(text), Some(last), Some(cut)) = (instead, removed.last(), cuts.last_mut()) {
            cut.text += text;
            if last.in_flow {
                // Its comma stays for the new text.
                cut.span.end = last.value.end;
                cuts.push(Replacement::new(self.flow_comment(last), ""));
            } else {
                cut.span.end = self.end(last);
            }
        }
        cuts
    }

    /// The blanks by which the comments above an entry are indented less than it.
    pub fn padding(&self, entry: &Entry) -> &str {
        let [own, top] =
            [entry.start, entry.top].map(|at| self.text.indentation(at).unwrap_or_default());
        own.get(top.len()..).unwrap_or_default()
    }
}
