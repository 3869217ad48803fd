//! The difference between a failing text and a passing one that is nearly the same.

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices, group_diff_ops};

use super::{Line, Listing, Mark, indent};

/// Longer texts aren't compared: the time grows with the square of the difference.
const LONGEST: usize = 400;
/// A fix of more lines than this teaches nothing.
const MOST_CHANGED: usize = 14;
/// So few changed lines make a twin of any text, however short.
const FEW: usize = 4;
const CONTEXT: usize = 3;

/// Two listings that differ in a few lines.
pub struct Twin<'a> {
    failing: &'a Listing,
    passing: &'a Listing,
    operations: Vec<DiffOp>,
    /// How many lines were added or removed.
    pub changed: usize,
}

impl<'a> Twin<'a> {
    /// Compares two listings. `None` unless they differ, and share more lines than they don't.
    pub fn new(failing: &'a Listing, passing: &'a Listing) -> Option<Self> {
        let is_comparable = failing.language == passing.language
            && failing.len() <= LONGEST
            && failing.len().abs_diff(passing.len()) <= MOST_CHANGED;
        if !is_comparable {
            return None;
        }
        // A comma that comes or goes with the next line is no change of its own.
        let [old, new] = [failing, passing].map(|listing| {
            let lines = listing.lines.iter();
            lines
                .map(|line| line.text.trim_end_matches(','))
                .collect::<Vec<_>>()
        });
        let operations = capture_diff_slices(Algorithm::Myers, &old, &new);
        let same = operations.iter().filter(|it| it.tag() == DiffTag::Equal);
        let same: usize = same.map(|it| it.old_range().len()).sum();
        let changed = old.len() + new.len() - 2 * same;
        (1..=same.clamp(FEW, MOST_CHANGED))
            .contains(&changed)
            .then_some(Self {
                failing,
                passing,
                operations,
                changed,
            })
    }

    /// The changed lines, with a few around them.
    pub fn listing(&self) -> Listing {
        let mut lines: Vec<Line> = Vec::new();
        for hunk in group_diff_ops(self.operations.clone(), CONTEXT) {
            let mut shown = Vec::new();
            for (tag, old, new) in hunk.iter().map(DiffOp::as_tag_tuple) {
                let added = (tag != DiffTag::Equal).then_some(Mark::Added);
                let removed = added.map_or(&[][..], |_| &self.failing.lines[old]);
                shown.extend(
                    removed
                        .iter()
                        .map(|it| Line::new(&it.text, Some(Mark::Removed))),
                );
                shown.extend(
                    self.passing.lines[new]
                        .iter()
                        .map(|it| Line::new(&it.text, added)),
                );
            }
            let next = shown.first().filter(|_| !lines.is_empty());
            lines.extend(next.map(|next| Line::gap_before(&next.text)));
            lines.extend(shown);
        }
        let margin = lines
            .iter()
            .map(|line| indent(&line.text))
            .min()
            .unwrap_or(0);
        lines
            .iter_mut()
            .for_each(|line| drop(line.text.drain(..margin)));
        let language = self.failing.language.clone();
        Listing { language, lines }
    }
}
