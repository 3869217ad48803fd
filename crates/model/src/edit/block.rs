//! Adds and removes the entries of a YAML collection without brackets.

use super::entries::Gap;
use super::kinds::Replacement;
use super::outline::Entry;
use super::values::Writer;
use crate::scan::reindent;

impl Writer<'_> {
    /// The replacements for a gap, given the text of each new entry.
    pub fn change_block(&self, gap: &Gap, neighbor: &Entry, added: &[String]) -> Vec<Replacement> {
        let (newline, indentation) = (self.style.newline, self.outline.indentation(neighbor));
        let indented = |text: &str| reindent(text, 0, &indentation);
        if let Some(previous) = &gap.previous {
            let lines = added.iter().map(|it| indented(&format!("{newline}{it}")));
            let added = Replacement::insertion(self.end(previous), String::from_iter(lines));
            return self.cut_lines(gap).chain([added]).collect();
        }
        let all = indented(&added.join(newline));
        if gap.removed.is_empty() {
            let text = [self.padding(neighbor), &all, newline, &indentation].concat();
            return vec![Replacement::insertion(neighbor.top, text)];
        }
        self.cut(&gap.removed, (!added.is_empty()).then_some(&all))
    }

    /// Removes entries that open their lines, with the line breaks before them.
    pub fn cut_lines(&self, gap: &Gap) -> impl Iterator<Item = Replacement> {
        let text = self.text;
        gap.removed.iter().map(move |entry| {
            let end = self.end(entry);
            // A blank line above it goes too, unless that is all that parts its neighbors.
            let has_blank_below =
                (text.end_of_line_above(text.past_space(end))).is_none_or(|above| above > end);
            let start = match has_blank_below || gap.next.is_none() {
                true => text.line_end(text.before_space(entry.top)),
                false => text.end_of_line_above(entry.top).unwrap_or(entry.top),
            };
            Replacement::new(start..end, "")
        })
    }
}
