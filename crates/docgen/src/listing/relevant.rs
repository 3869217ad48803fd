//! Which lines a reader needs in order to understand the marked ones.

use super::highlight::indent;
use super::line::{Line, Mark};

/// How many lines are kept on each side of a mark.
const CONTEXT: usize = 3;

/// For each line, whether it is marked or near a mark. A long run of [`Mark::Within`] counts only
/// where it starts.
pub fn near_marks(lines: &[Line]) -> Vec<bool> {
    let is_within = |at: usize| lines[at].mark == Some(Mark::Within);
    let mut near = vec![false; lines.len()];
    for (at, line) in lines.iter().enumerate() {
        if line.mark.is_some() && !(at > 0 && is_within(at) && is_within(at - 1)) {
            near[at.saturating_sub(CONTEXT)..lines.len().min(at + CONTEXT + 1)].fill(true);
        }
    }
    near
}

/// Adds the parents of the wanted lines, without which those would seem to belong elsewhere. With
/// `closed`, it also adds the brackets that close them.
pub fn add_parents(lines: &[Line], wanted: &mut [bool], closed: bool) {
    // The depth and the index of each line that the current one may lie inside.
    let mut open: Vec<(usize, usize)> = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let Some(depth) = depth(&line.text) else {
            continue;
        };
        let ended = open.partition_point(|&(other, _)| other < depth);
        if let Some(&(_, opening)) = open.get(ended).filter(|_| line.closes()) {
            wanted[at] |= closed && wanted[opening];
            wanted[opening] |= wanted[at];
        }
        open.truncate(ended);
        for &(_, parent) in open.iter().rev() {
            if !wanted[at] || wanted[parent] {
                break;
            }
            wanted[parent] = true;
        }
        open.push((depth, at));
    }
}

/// Greater for a child than for its parent, although a YAML item may be indented like its list's name.
fn depth(line: &str) -> Option<usize> {
    let first = line.trim_start().chars().next().filter(|&it| it != '#')?;
    Some(2 * indent(line) + usize::from(first == '-'))
}

/// The wanted lines, with a gap in the place of each run of others.
pub fn abridged(lines: &[Line], wanted: &[bool]) -> Vec<Line> {
    let all = Vec::from_iter(lines.iter().zip(wanted));
    let runs = all.chunk_by(|(_, a), (_, b)| a == b);
    let shown = runs.flat_map(|run| match run {
        // A gap for one line would save nothing.
        [(first, false), _, ..] => vec![Line::gap(first)],
        _ => run.iter().map(|&(line, _)| line.clone()).collect(),
    });
    shown.collect()
}

/// For each line, whether it is hidden until the reader asks for it.
pub fn folded(lines: &[Line]) -> Vec<bool> {
    const UNMARKED_HEAD: usize = 20;
    const SHORTEST_FOLD: usize = 8;
    let mut wanted = near_marks(lines);
    let has_marks = wanted.contains(&true);
    let head = if has_marks { CONTEXT } else { UNMARKED_HEAD };
    wanted.iter_mut().take(head).for_each(|it| *it = true);
    add_parents(lines, &mut wanted, true);
    let is_folded = |run: &[bool]| vec![!run[0] && run.len() >= SHORTEST_FOLD; run.len()];
    wanted.chunk_by(bool::eq).flat_map(is_folded).collect()
}
