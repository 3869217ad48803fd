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
    /// The entries in it. The `top` of each is where its removal starts.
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
                    let top = if is_moved { entry.top } else { entry.start };
                    Some(Entry { top, ..entry })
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
            let neighbor = gap.previous.as_ref().or(gap.next.as_ref());
            let replaced = gap.removed.first().filter(|_| !gap.added.is_empty());
            replacements.extend(match neighbor.or(replaced) {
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
                None if gap.removed.is_empty() => {
                    vec![self.fill(&container.entry, is_object, &gap)?]
                }
                None => self.empty(&container.entry, is_object, &gap),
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
        Some(match model.in_flow && !after.is_empty() {
            // A comma or a bracket may follow on its line.
            true => [&above, after.trim_ascii_start(), self.style.newline, &moved].concat(),
            false => above + &moved + &after,
        })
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
                let Range { start, end } = self.flow_comment(entry);
                self.text.between(start, end)
            }
            false => self.text.between(entry.value.end, self.end(entry)),
        };
        let depth = self.outline.indentation(entry).len();
        (above, reindent(after.trim_ascii_end(), depth, ""))
    }

    /// Writes an empty container anew, with entries.
    fn fill(&self, container: &Entry, is_object: bool, gap: &Gap) -> Option<Replacement> {
        let is_plain_item =
            |it: &&Addition| it.name.is_none() && it.origin.is_none() && is_leaf(it.value);
        let is_flat = gap.added.iter().all(is_plain_item);
        let in_flow = container.in_flow || is_flat;
        let has_room = self.model(container).has_room && !is_flat;
        let model = Model {
            in_flow,
            has_room,
            ..Model::default()
        };
        let added = gap.added.iter().map(|it| {
            let text = self.added(it, None, model)?;
            Some(if in_flow {
                self.inline(&text, container)
            } else {
                text
            })
        });
        let added = added.collect::<Option<_>>()?;
        let new = (self.style).collection(added, is_object, in_flow, has_room);
        (!self.written(container).contains('#')).then(|| self.put(container, &new))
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
                let brackets =
                    Replacement::new(container.lead..container.lead, format!(" {}", empty.text));
                self.cut_lines(gap).chain([brackets]).collect()
            }
        }
    }

    /// Removes entries, so that what follows each moves up to where it was: the first may share its
    /// line with a dash or a bracket. The last may leave a text in its place instead.
    fn cut(&self, removed: &[Entry], instead: Option<&str>) -> Vec<Replacement> {
        let end = |it: &Entry| match it.in_flow {
            true => self.flow_end(it),
            false => self.end(it),
        };
        let cut =
            |it: &Entry| Replacement::new(it.top..self.text.past_space(end(it)), self.padding(it));
        let mut cuts = Vec::from_iter(removed.iter().map(cut));
        cuts.dedup_by(|later, earlier| {
            let touches = earlier.span.end == later.span.start;
            if touches {
                earlier.span.end = later.span.end;
            }
            touches
        });
        if let (Some(text), Some(last), Some(cut)) = (instead, removed.last(), cuts.last_mut()) {
            cut.text += text;
            cut.span.end = if last.in_flow {
                last.value.end
            } else {
                end(last)
            };
            cuts.extend(
                last.in_flow
                    .then(|| Replacement::new(self.flow_comment(last), "")),
            );
        }
        cuts
    }

    /// The blanks by which the comments above an entry are indented less than it.
    fn padding(&self, entry: &Entry) -> &str {
        let [own, top] =
            [entry.start, entry.top].map(|at| self.text.indentation(at).unwrap_or_default());
        own.get(top.len()..).unwrap_or_default()
    }

    /// Removes entries that open their lines, with the line breaks before them.
    fn cut_lines(&self, gap: &Gap) -> impl Iterator<Item = Replacement> {
        let text = self.text;
        gap.removed.iter().map(move |entry| {
            let end = self.end(entry);
            // A blank line above it goes too, unless that is all that parts its neighbors.
            let is_parted =
                (text.end_of_line_above(text.past_space(end))).is_none_or(|above| above > end);
            let start = match is_parted || gap.next.is_none() {
                true => text.line_end(text.before_space(entry.top)),
                false => text.end_of_line_above(entry.top).unwrap_or(entry.top),
            };
            Replacement::new(start..end, "")
        })
    }

    fn change_block(&self, gap: &Gap, neighbor: &Entry, added: &[String]) -> Vec<Replacement> {
        let (newline, indentation) = (self.style.newline, self.outline.indentation(neighbor));
        let lines = |text: String| reindent(&text, 0, &indentation);
        let all = added.join(newline);
        match &gap.previous {
            Some(previous) => {
                let end = self.end(previous);
                let added = added.iter().map(|it| lines(format!("{newline}{it}")));
                let added = Replacement::new(end..end, added.collect::<String>());
                self.cut_lines(gap).chain([added]).collect()
            }
            None if gap.removed.is_empty() => {
                let text = [self.padding(neighbor), &lines(all), newline, &indentation].concat();
                vec![Replacement::new(neighbor.top..neighbor.top, text)]
            }
            None => self.cut(&gap.removed, (!added.is_empty()).then_some(&lines(all))),
        }
    }

    /// A new entry for the middle of a line in brackets. If comments open it, it goes on under `beside`.
    fn inline(&self, entry: &str, beside: &Entry) -> String {
        match entry.starts_with('#') {
            true => format!(
                " {}",
                reindent(entry, 0, &self.outline.column(beside.value.start))
            ),
            false => entry.into(),
        }
    }

    fn comma_after(&self, entry: &Entry) -> Option<usize> {
        let next = self.text.past_comments(entry.value.end);
        self.text.after(next).starts_with(',').then_some(next)
    }

    /// What follows the comma of an entry in brackets, if the entry opens its line and that is a comment.
    fn flow_comment(&self, entry: &Entry) -> Range<usize> {
        let end = self
            .comma_after(entry)
            .map_or(entry.value.end, |comma| comma + 1);
        let line_end = self
            .text
            .indentation(entry.start)
            .and_then(|_| self.text.bare_line_end(end));
        end..line_end.unwrap_or(end)
    }

    /// The end of an entry in brackets, with its comma and its comment.
    fn flow_end(&self, entry: &Entry) -> usize {
        self.flow_comment(entry).end
    }

    fn change_flow(&self, gap: &Gap, neighbor: &Entry, added: &[String]) -> Vec<Replacement> {
        let text = self.text;
        let indentation = text.indentation(gap.next.as_ref().unwrap_or(neighbor).start);
        let space = match indentation {
            Some(indentation) => [self.style.newline, indentation].concat(),
            None => self.style.space.into(),
        };
        let added = added.iter().map(|it| match indentation {
            Some(indentation) => reindent(it, 0, indentation),
            None => self.inline(it, neighbor),
        });
        let added = added.collect::<Vec<_>>().join(&format!(",{space}"));
        let insert = |at: usize, text: String| Replacement::new(at..at, text);
        match (gap.removed.last(), &gap.next) {
            (None, Some(next)) => {
                let padding = self.padding(next);
                vec![insert(next.top, format!("{padding}{added},{space}"))]
            }
            (None, None) => match self.comma_after(neighbor) {
                Some(_) => vec![insert(self.flow_end(neighbor), format!("{space}{added},"))],
                None => vec![
                    insert(neighbor.value.end, ",".into()),
                    insert(self.flow_end(neighbor), space + &added),
                ],
            },
            (Some(_), _) if !added.is_empty() => self.cut(&gap.removed, Some(&added)),
            (Some(_), Some(_)) => self.cut(&gap.removed, None),
            (Some(last), None) => {
                let comma = self
                    .comma_after(neighbor)
                    .filter(|_| self.comma_after(last).is_none());
                let comment = text.between(neighbor.value.end, last.top).find('#');
                let span = |entry: &Entry| {
                    let end = self.flow_end(entry);
                    // The closing bracket must not move up into a comment.
                    let is_safe = text.bare_line_end(end).is_some()
                        || comment.is_none_or(|at| neighbor.value.end + at > entry.top);
                    match is_safe {
                        true => text.before_space(entry.top)..end,
                        false => entry.top..end,
                    }
                };
                let spans = comma
                    .map(|at| at..at + 1)
                    .into_iter()
                    .chain(gap.removed.iter().map(span));
                spans.map(|span| Replacement::new(span, "")).collect()
            }
        }
    }
}
