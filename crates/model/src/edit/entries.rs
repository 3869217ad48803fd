//! Adds members and items to the text of a container, and removes them.

use std::collections::BTreeMap;
use std::ops::Range;

use super::kinds::Replacement;
use super::outline::{Container, Entry, Form};
use super::style::{Fragment, Model, is_leaf};
use super::values::Writer;
use crate::Value;
use crate::scan::reindent;

/// A member or an item to add.
pub(super) struct Addition<'a> {
    pub name: Option<&'a str>,
    pub value: &'a Value,
    /// Where it is written now, if it moves.
    pub origin: Option<Entry>,
}

/// What happens to the entries of one container.
#[derive(Default)]
pub(super) struct Changes<'a> {
    /// The indexes of those that go, and whether the comments above them go too.
    pub removed: BTreeMap<usize, bool>,
    /// What to add before each index.
    pub added: BTreeMap<usize, Vec<Addition<'a>>>,
}

/// The place between two entries that stay.
struct Gap<'a> {
    previous: Option<Entry>,
    next: Option<Entry>,
    /// The entries in it, each of which starts where its removal does.
    removed: Vec<Entry>,
    added: Vec<&'a Addition<'a>>,
}

impl Changes<'_> {
    /// The indexes of the entries in each gap that changes.
    fn gaps(&self) -> Vec<Range<usize>> {
        let removed = self.removed.keys().map(|&index| index..index + 1);
        let mut all: Vec<_> = removed.chain(self.added.keys().map(|&at| at..at)).collect();
        all.sort_by_key(|range| (range.start, range.end));
        all.dedup_by(|later, earlier| {
            let touches = later.start <= earlier.end;
            if touches {
                earlier.end = earlier.end.max(later.end);
            }
            touches
        });
        all
    }
}

impl Writer<'_> {
    /// The replacements for the changes to a container, and for each gap the text that they rely on.
    pub fn change(
        &self,
        container: &Container,
        is_object: bool,
        changes: &Changes,
    ) -> Option<(Vec<Replacement>, Vec<Range<usize>>)> {
        let (mut replacements, mut reach) = (Vec::new(), Vec::new());
        for indexes in changes.gaps() {
            let child = |index: Option<usize>| match index.filter(|&it| it < container.len()) {
                Some(index) => container.child(index).map(Some),
                None => Some(None),
            };
            let removed = changes
                .removed
                .range(indexes.clone())
                .map(|(&index, &is_moved)| {
                    let entry = container.child(index)?;
                    let start = if is_moved { entry.top } else { entry.start };
                    Some(Entry { start, ..entry })
                });
            let added = changes.added.range(indexes.start..=indexes.end);
            let gap = Gap {
                previous: child(indexes.start.checked_sub(1))?,
                next: child(Some(indexes.end))?,
                removed: removed.collect::<Option<_>>()?,
                added: added.flat_map(|(_, additions)| additions).collect(),
            };
            let whole = &container.entry.value;
            let from = gap.previous.as_ref().map_or(whole.start, |it| it.value.end);
            reach.push(from..gap.next.as_ref().map_or(whole.end, |it| it.start));
            replacements.extend(match gap.previous.as_ref().or(gap.next.as_ref()) {
                None => vec![self.refill(&container.entry, is_object, &gap)?],
                Some(neighbor) => {
                    let added = gap
                        .added
                        .iter()
                        .map(|it| self.added(it, Some(neighbor), self.model(neighbor)));
                    let added = added.collect::<Option<Vec<_>>>()?;
                    match neighbor.in_flow {
                        true => self.change_flow(&gap, neighbor, &added),
                        false => self.change_block(&gap, neighbor, &added),
                    }
                }
            });
        }
        Some((replacements, reach))
    }

    /// The text of a new entry. `None` if it would lose a comment.
    fn added(&self, new: &Addition, neighbor: Option<&Entry>, model: Model) -> Option<String> {
        let name = new.name.map(|name| self.name(name, neighbor));
        let entry = |value: &Fragment| self.style.entry(name.as_deref(), value, model.in_flow);
        let Some(origin) = &new.origin else {
            let text = if name.is_some() { "" } else { model.text };
            return Some(entry(&self.style.value(new.value, Model { text, ..model })));
        };
        let moved = entry(&self.take(origin, new.value, model.in_flow)?);
        let (above, after) = self.comments(origin);
        match model.in_flow {
            true => (above.is_empty() && after.is_empty()).then_some(moved),
            false => Some(above + &moved + &after),
        }
    }

    /// The comments of an entry that aren't in its value: the lines for above it, and for its end.
    fn comments(&self, entry: &Entry) -> (String, String) {
        let before = [(entry.top, entry.start), (entry.lead, entry.value.start)];
        let lines =
            (before.iter()).flat_map(|&(from, to)| self.text.between(from, to).split(['\r', '\n']));
        let comments = lines.filter_map(|line| Some(&line[line.find('#')?..]));
        let above = comments.flat_map(|it| [it, self.style.newline]).collect();
        let after = match entry.form.is_block() {
            true => "",
            false if entry.in_flow => {
                let end = self
                    .comma_after(entry)
                    .map_or(entry.value.end, |comma| comma + 1);
                self.text
                    .between(end, self.text.bare_line_end(end).unwrap_or(end))
            }
            false => self.text.between(entry.value.end, self.end(entry)),
        };
        let depth = self.outline.indentation(entry).len();
        (above, reindent(after.trim_ascii_end(), depth, ""))
    }

    /// Writes a container anew, as none of its entries stays.
    fn refill(&self, container: &Entry, is_object: bool, gap: &Gap) -> Option<Replacement> {
        let is_plain_item =
            |it: &&Addition| it.name.is_none() && it.origin.is_none() && is_leaf(it.value);
        let is_flat = gap.added.iter().all(is_plain_item);
        let was_flow = container.form == Form::Flow;
        let in_flow = container.in_flow || (was_flow && (is_flat || !gap.removed.is_empty()));
        let has_room = self.model(container).has_room && !is_flat;
        let model = Model {
            in_flow,
            has_room,
            ..Model::default()
        };
        let added = gap
            .added
            .iter()
            .map(|it| self.added(it, gap.removed.first(), model));
        let new =
            (self.style).collection(added.collect::<Option<_>>()?, is_object, in_flow, has_room);
        let is_only_comment = gap.removed.is_empty() && self.written(container).contains('#');
        let mut container = container.clone();
        if let (Some(first), false) = (gap.removed.first(), was_flow) {
            // The comments that move with the first entry aren't left behind as well.
            container.value.start = first.start;
        }
        (!is_only_comment).then(|| self.put(&container, &new))
    }

    fn change_block(&self, gap: &Gap, neighbor: &Entry, added: &[String]) -> Vec<Replacement> {
        let (text, newline) = (self.text, self.style.newline);
        let indentation = self.outline.indentation(neighbor);
        let lines = |it: &String| reindent(&format!("{newline}{it}"), 0, &indentation);
        let mut replacements = Vec::new();
        if let Some(previous) = &gap.previous {
            let end = self.end(previous);
            replacements.push(Replacement::new(
                end..end,
                added.iter().map(lines).collect::<String>(),
            ));
            for entry in &gap.removed {
                let end = self.end(entry);
                // A blank line above it goes too, unless that is all that parts its neighbors.
                let is_parted =
                    (text.end_of_line_above(text.past_space(end))).is_none_or(|above| above > end);
                let start = match is_parted || gap.next.is_none() {
                    true => text.line_end(text.before_space(entry.start)),
                    false => text.end_of_line_above(entry.start).unwrap_or(entry.start),
                };
                replacements.push(Replacement::new(start..end, ""));
            }
            return replacements;
        }
        // The first entry may share its line with a dash, so the next one moves up to where it was.
        let first = gap.removed.first().map_or(neighbor.top, |it| it.start);
        let line = |it: &String| reindent(it, 0, &indentation) + newline + &indentation;
        replacements.push(Replacement::new(
            first..first,
            added.iter().map(line).collect::<String>(),
        ));
        for entry in &gap.removed {
            let span = entry.start..text.past_space(self.end(entry));
            replacements.push(Replacement::new(span, ""));
        }
        replacements
    }

    fn comma_after(&self, entry: &Entry) -> Option<usize> {
        let next = self.text.past_comments(entry.value.end);
        self.text.after(next).starts_with(',').then_some(next)
    }

    /// The end of an entry in brackets with its comma and, if it opens its line, with its comment.
    fn flow_end(&self, entry: &Entry) -> usize {
        let end = self
            .comma_after(entry)
            .map_or(entry.value.end, |comma| comma + 1);
        let line_end = self
            .text
            .indentation(entry.start)
            .and_then(|_| self.text.bare_line_end(end));
        line_end.unwrap_or(end)
    }

    fn change_flow(&self, gap: &Gap, neighbor: &Entry, added: &[String]) -> Vec<Replacement> {
        let text = self.text;
        let indentation = text.indentation(gap.next.as_ref().unwrap_or(neighbor).start);
        let space = match indentation {
            Some(indentation) => [self.style.newline, indentation].concat(),
            None => self.style.space.into(),
        };
        let added = added
            .iter()
            .map(|it| reindent(it, 0, indentation.unwrap_or_default()));
        let added = added.collect::<Vec<_>>().join(&format!(",{space}"));
        let insert = |at: usize, text: String| Replacement::new(at..at, text);
        match (gap.removed.first().zip(gap.removed.last()), &gap.next) {
            (None, Some(next)) => vec![insert(next.top, format!("{added},{space}"))],
            (None, None) => match self.comma_after(neighbor) {
                Some(_) => vec![insert(self.flow_end(neighbor), format!("{space}{added},"))],
                None => vec![
                    insert(neighbor.value.end, ",".into()),
                    insert(self.flow_end(neighbor), space + &added),
                ],
            },
            (Some((first, last)), _) if !added.is_empty() => {
                vec![Replacement::new(first.start..last.value.end, added)]
            }
            (Some(_), Some(_)) => {
                let span = |it: &Entry| it.start..text.past_space(self.flow_end(it));
                gap.removed
                    .iter()
                    .map(|it| Replacement::new(span(it), ""))
                    .collect()
            }
            (Some((first, last)), None) => {
                let end = self.flow_end(last);
                let comma = self
                    .comma_after(neighbor)
                    .filter(|_| self.comma_after(last).is_none());
                // The closing bracket must not move up into a comment.
                let is_safe = text.bare_line_end(end).is_some()
                    || !text.between(neighbor.value.end, first.start).contains('#');
                let start = if is_safe {
                    text.before_space(first.start)
                } else {
                    first.start
                };
                let spans = [comma.map(|at| at..at + 1), Some(start..end)]
                    .into_iter()
                    .flatten();
                spans.map(|span| Replacement::new(span, "")).collect()
            }
        }
    }
}
