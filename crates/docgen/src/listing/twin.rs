//! The difference between a failing text and a passing one that is nearly the same.

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices, group_diff_ops};

use super::highlight::indent;
use super::lines::{Line, Listing, Mark};

/// Longer texts aren't compared: the time grows with the square of the difference.
const LONGEST: usize = 400;
/// A fix of more lines than this teaches nothing.
const MOST_CHANGED: usize = 14;
/// So few changed lines make a twin of any text, however short.
const FEW: usize = 4;
const CONTEXT: usize = 3;

/// How many lines were added or removed between two listings, and their diff. `None` unless they
/// differ, and share more lines than they don't.
pub fn twin_diff(failing: &Listing, passing: &Listing) -> Option<(usize, Listing)> {
    let is_comparable = failing.language == passing.language
        && failing.len() <= LONGEST
        && failing.len().abs_diff(passing.len()) <= MOST_CHANGED;
    if !is_comparable {
        return None;
    }
    let (old, new) = (without_commas(failing), without_commas(passing));
    let operations = capture_diff_slices(Algorithm::Myers, &old, &new);
    let same = operations.iter().filter(|it| it.tag() == DiffTag::Equal);
    let same: usize = same.map(|it| it.old_range().len()).sum();
    let changed = old.len() + new.len() - 2 * same;
    let is_twin = (1..=same.clamp(FEW, MOST_CHANGED)).contains(&changed);
    is_twin.then(|| (changed, hunks(failing, passing, operations)))
}

/// The changed lines, with a few around them.
fn hunks(failing: &Listing, passing: &Listing, operations: Vec<DiffOp>) -> Listing {
    let mut lines: Vec<Line> = Vec::new();
    for hunk in group_diff_ops(operations, CONTEXT) {
        let mut shown = Vec::new();
        for (tag, old, new) in hunk.iter().map(DiffOp::as_tag_tuple) {
            let mut show = |lines: &[Line], mark| {
                shown.extend(lines.iter().map(|line| Line::new(&line.text, mark)));
            };
            let is_changed = tag != DiffTag::Equal;
            if is_changed {
                show(&failing.lines[old], Some(Mark::Removed));
            }
            show(&passing.lines[new], is_changed.then_some(Mark::Added));
        }
        let next = shown.first().filter(|_| !lines.is_empty());
        lines.extend(next.map(|next| Line::gap_before(&next.text)));
        lines.extend(shown);
    }
    let margin = lines.iter().map(|line| indent(&line.text)).min();
    for line in &mut lines {
        line.text.drain(..margin.unwrap_or(0));
    }
    let language = failing.language.clone();
    Listing { language, lines }
}

/// A comma that comes or goes with the next line is no change of its own.
fn without_commas(listing: &Listing) -> Vec<&str> {
    Vec::from_iter(listing.lines.iter().map(|it| it.text.trim_end_matches(',')))
}
