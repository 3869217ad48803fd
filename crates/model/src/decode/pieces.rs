//! Decodes a large YAML document in pieces, one on each core. Parsing is most of its validation.
//!
//! The text is cut before items of a list at the root, such as `tools`. A cut is only a guess, so
//! each piece ends in a marker item and a marker member. The cut was between two items of a root
//! that isn't indented if they come out as the list's last item and the root's last member.
//! Anything unusual is left to decoding in one piece.

use std::thread;

use crate::{MAX_VALUES, Text, Value};

/// A smaller piece isn't worth a thread.
const SMALLEST_PIECE: usize = 256 << 10;
const MARKER: &str = "cut";

/// The document's tree; `None` if it is small, can't be cut, or has a fault. `decode_one` takes a
/// piece and the most values that it may have.
pub(super) fn build(
    text: &str,
    decode_one: impl Fn(&str, usize) -> Option<Value> + Sync,
) -> Option<Value> {
    let wanted = text.len() / SMALLEST_PIECE;
    // A tag directive would hold for the first piece alone.
    if wanted < 2 || text.contains("%TAG") {
        return None;
    }
    let count = wanted.min(thread::available_parallelism().ok()?.get());
    let item = ["\n- ", "\n  - "]
        .into_iter()
        .find(|item| text[text.floor_char_boundary(text.len() / 2)..].contains(item))?;
    let cut_after = |from: usize| {
        Some(from + memchr::memmem::find(&text.as_bytes()[from..], item.as_bytes())? + 1)
    };
    let cuts = (1..count).filter_map(|index| cut_after(text.len() / count * index));
    let bounds: Vec<usize> = [0].into_iter().chain(cuts).chain([text.len()]).collect();

    let markers = format!("{}{MARKER}\n{MARKER}: 0", &item[1..]);
    let decode = |&[start, end]: &[usize; 2]| {
        let opening = if start == 0 { "" } else { "rest:\n" };
        let closing = if end == text.len() { "" } else { &markers };
        let piece = [opening, &text[start..end], closing].concat();
        match decode_one(&piece, MAX_VALUES / count)? {
            Value::Object(members) => Some(members.into_iter().collect()),
            _ => None,
        }
    };
    let pieces: Option<Vec<Members>> = thread::scope(|scope| {
        let start = |bounds| thread::Builder::new().spawn_scoped(scope, move || decode(bounds));
        let threads: Vec<_> = bounds.array_windows().map(start).collect();
        threads
            .into_iter()
            .map(|thread| thread.ok()?.join().ok()?)
            .collect()
    });
    join(pieces?)
}

type Members = Vec<(Text, Value)>;

fn join(pieces: Vec<Members>) -> Option<Value> {
    let mut pieces = pieces.into_iter();
    let mut members = pieces.next()?;
    for piece in pieces {
        let mut piece = piece.into_iter();
        members.pop().filter(|(name, _)| name == MARKER)?;
        let (name, Value::Array(before)) = members.pop()? else {
            return None;
        };
        let (_, Value::Array(after)) = piece.next()? else {
            return None;
        };
        let mut items = before.into_vec();
        items.pop().filter(|last| last.as_str() == Some(MARKER))?;
        items.extend(after);
        members.push((name, Value::Array(items.into())));
        members.extend(piece);
    }
    let count = members.len();
    let root: crate::Object = members.into_iter().collect();
    (root.len() == count).then_some(root.into())
}
