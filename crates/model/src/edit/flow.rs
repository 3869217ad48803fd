//! Adds and removes entries between brackets, with their commas.

use super::entries::Gap;
use super::kinds::Replacement;
use super::outline::Entry;
use super::values::Writer;
use crate::Span;
use crate::scan::reindent;

impl Writer<'_> {
    /// The replacements for a gap, given the text of each new entry.
    pub fn change_flow(&self, gap: &Gap, neighbor: &Entry, added: &[String]) -> Vec<Replacement> {
        let indentation = self
            .text
            .indentation(gap.next.as_ref().unwrap_or(neighbor).start);
        let space = match indentation {
            Some(indentation) => [self.style.newline, indentation].concat(),
            None => self.style.space.into(),
        };
        let added = added.iter().map(|it| match indentation {
            Some(indentation) => reindent(it, 0, indentation),
            None => self.inline(it, neighbor),
        });
        let added = added.collect::<Vec<_>>().join(&format!(",{space}"));
        let insert = Replacement::insertion;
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
            (Some(last), None) => self.cut_last(neighbor, &gap.removed, last),
        }
    }

    /// Removes the entries after one that stays, up to the container's last.
    fn cut_last(&self, kept: &Entry, removed: &[Entry], last: &Entry) -> Vec<Replacement> {
        let (text, mut cuts) = (self.text, Vec::new());
        // A container ends in a comma only if it did before.
        if let (Some(comma), None) = (self.comma_after(kept), self.comma_after(last)) {
            cuts.push(Replacement::new(comma..comma + 1, ""));
        }
        let first_comment = text.between(kept.value.end, last.top).find('#');
        for entry in removed {
            let end = self.flow_end(entry);
            let follows_comment = first_comment.is_some_and(|at| kept.value.end + at <= entry.top);
            // The closing bracket must not move up into a comment.
            let start = match follows_comment && text.bare_line_end(end).is_none() {
                true => entry.top,
                false => text.before_space(entry.top),
            };
            cuts.push(Replacement::new(start..end, ""));
        }
        cuts
    }

    /// A new entry for the middle of a line. If comments open it, it goes on under `beside`.
    pub fn inline(&self, entry: &str, beside: &Entry) -> String {
        if !entry.starts_with('#') {
            return entry.into();
        }
        let column = self.outline.column(beside.value.start);
        format!(" {}", reindent(entry, 0, &column))
    }

    fn comma_after(&self, entry: &Entry) -> Option<usize> {
        let next = self.text.past_comments(entry.value.end);
        self.text.after(next).starts_with(',').then_some(next)
    }

    /// The comment after an entry and its comma. It is empty unless the entry has its line to itself.
    pub fn flow_comment(&self, entry: &Entry) -> Span {
        let end = self
            .comma_after(entry)
            .map_or(entry.value.end, |comma| comma + 1);
        match self.text.indentation(entry.start) {
            Some(_) => end..self.text.bare_line_end(end).unwrap_or(end),
            None => end..end,
        }
    }

    /// The end of an entry, with its comma and its comment.
    pub fn flow_end(&self, entry: &Entry) -> usize {
        self.flow_comment(entry).end
    }
}
