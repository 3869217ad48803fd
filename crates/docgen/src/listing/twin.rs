//! The difference between a failing text and a passing one that is nearly the same.

use mcprules_model::Source;
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};

use super::code::{Listing, language};
use super::line::{Line, Mark};
use super::relevant::{abridged, add_parents, near_marks};

/// Longer texts have no twins: the time grows with the square of the difference.
const LONGEST: usize = 400;
/// A fix of more lines than this teaches nothing.
const MOST_CHANGED: usize = 14;
/// So few changed lines make a twin of any text, however short.
const FEW: usize = 4;

/// How many lines were added or removed between two texts. `None` unless they differ, and share
/// more lines than they don't.
pub fn twin_distance(failing: &str, passing: &str) -> Option<usize> {
    let [old, new] = [failing, passing].map(|it| it.lines().count());
    if old > LONGEST || old.abs_diff(new) > MOST_CHANGED {
        return None;
    }
    let operations = compare(failing, passing).into_iter();
    let same = operations.filter(|it| it.tag() == DiffTag::Equal);
    let same: usize = same.map(|it| it.old_range().len()).sum();
    Some(old + new - 2 * same).filter(|it| (1..=same.clamp(FEW, MOST_CHANGED)).contains(it))
}

/// The changed lines, with a few around them and with their parents.
pub fn diff(failing: &Source, fixed: &Source) -> Listing {
    let [old, new] = [failing, fixed].map(|it| Vec::from_iter(it.text.lines()));
    let mut lines = Vec::new();
    for operation in compare(&failing.text, &fixed.text) {
        let (tag, removed, kept) = operation.as_tag_tuple();
        let mut show = |texts: &[&str], mark| {
            lines.extend(texts.iter().map(|text| Line::new(text, mark)));
        };
        let is_changed = tag != DiffTag::Equal;
        if is_changed {
            show(&old[removed], Some(Mark::Removed));
        }
        show(&new[kept], is_changed.then_some(Mark::Added));
    }
    let mut wanted = near_marks(&lines);
    add_parents(&lines, &mut wanted, false);
    let listing = Listing {
        language: language(fixed.syntax).into(),
        lines: abridged(&lines, &wanted),
        copy: None,
    };
    listing.copying("the fixed document", fixed)
}

/// A comma that comes or goes with the next line is no change of its own.
fn compare(old: &str, new: &str) -> Vec<DiffOp> {
    let [old, new] = [old, new].map(|it| it.lines().map(|line| line.trim_end_matches(',')));
    capture_diff_slices(Algorithm::Myers, &Vec::from_iter(old), &Vec::from_iter(new))
}
