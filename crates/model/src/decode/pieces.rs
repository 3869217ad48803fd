//! Decodes a large document in pieces, on all cores.
//!
//! The text is cut before items of a list at the root, such as `tools`. A cut is only a guess, so
//! each piece ends in a marker item and a marker member. The cut was between two such items if the
//! markers come out as the list's last item and the root's last member. Anything unusual is left to
//! decoding in one piece.

use std::mem::take;

use memchr::memmem;

use super::Syntax;
use crate::{MAX_VALUES, Object, Text, Value, parallel};

/// About the length of a piece. Its copy stays in the processor's cache.
const PIECE_BYTES: usize = 128 << 10;
const MARKER: &str = "cut";

type Members = Vec<(Text, Value)>;

/// How to cut a text, and to make documents of the pieces.
struct Cutting {
    /// A line break, and the start of an item of a root list.
    item: &'static str,
    /// What goes before each piece but the first.
    opening: &'static str,
    /// The markers, which go after each piece but the last.
    closing: String,
}

impl Cutting {
    /// By the least indented item in the second half of the text.
    fn of(text: &str, syntax: Syntax) -> Option<Self> {
        let items: &[&str] = match syntax {
            Syntax::Json => &["\n    {", "\n\t\t{", "\n        {"],
            // A tag directive would hold for the first piece alone.
            Syntax::Yaml if find(text, 0, "%TAG").is_some() => return None,
            Syntax::Yaml => &["\n- ", "\n  - "],
        };
        let is_used = |item: &&str| find(text, text.len() / 2, item).is_some();
        let item = items.iter().copied().find(is_used)?;
        let (opening, closing) = match syntax {
            Syntax::Json => (r#"{"rest":["#, format!(r#""{MARKER}"],"{MARKER}":0}}"#)),
            Syntax::Yaml => ("rest:\n", format!("{}{MARKER}\n{MARKER}: 0", &item[1..])),
        };
        Some(Self {
            item,
            opening,
            closing,
        })
    }

    /// The start and the end of each piece.
    fn bounds(&self, text: &str) -> Vec<[usize; 2]> {
        let (mut bounds, mut start) = (Vec::new(), 0);
        while let Some(line_break) = find(text, start + PIECE_BYTES, self.item) {
            bounds.push([start, line_break + 1]);
            start = line_break + 1;
        }
        bounds.push([start, text.len()]);
        bounds
    }
}

fn find(text: &str, from: usize, wanted: &str) -> Option<usize> {
    Some(from + memmem::find(text.as_bytes().get(from..)?, wanted.as_bytes())?)
}

/// The document's tree; `None` if it is small, can't be cut, or has a fault. `decode_one` takes a
/// piece and the most values that it may have.
pub(super) fn build(
    text: &str,
    syntax: Syntax,
    decode_one: impl Fn(&str, usize) -> Option<Value> + Sync,
) -> Option<Value> {
    if text.len() < 4 * PIECE_BYTES {
        return None;
    }
    let cutting = Cutting::of(text, syntax)?;
    let decode = |&[start, end]: &[usize; 2]| {
        let opening = if start == 0 { "" } else { cutting.opening };
        let is_last = end == text.len();
        let closing = if is_last { "" } else { &cutting.closing };
        let piece = [opening, &text[start..end], closing].concat();
        let share = MAX_VALUES as u64 * (end - start) as u64 / text.len() as u64;
        let Value::Object(root) = decode_one(&piece, share as usize)? else {
            return None;
        };
        let mut members = Members::from_iter(root);
        if !is_last {
            take_markers(&mut members)?;
        }
        Some(members)
    };
    join(parallel::try_map(&cutting.bounds(text), decode)?)
}

/// `None` unless both markers are in their places.
fn take_markers(piece: &mut Members) -> Option<()> {
    piece.pop().filter(|(name, _)| name == MARKER)?;
    let (_, Value::Array(list)) = piece.last_mut()? else {
        return None;
    };
    let mut items = take(list).into_vec();
    items.pop().filter(|last| last.as_str() == Some(MARKER))?;
    *list = items.into();
    Some(())
}

/// Each piece but the first opens with more items of the list that the one before it ends in.
fn join(pieces: Vec<Members>) -> Option<Value> {
    let mut pieces = pieces.into_iter();
    let (mut members, mut more_items) = (pieces.next()?, Vec::new());
    for piece in pieces {
        let mut piece = piece.into_iter();
        let (_, Value::Array(items)) = piece.next()? else {
            return None;
        };
        more_items.extend(items);
        if piece.len() > 0 {
            extend_last_list(&mut members, take(&mut more_items));
            members.extend(piece);
        }
    }
    extend_last_list(&mut members, more_items);
    let count = members.len();
    let root: Object = members.into_iter().collect();
    (root.len() == count).then_some(root.into())
}

fn extend_last_list(members: &mut Members, more_items: Vec<Value>) {
    if let Some((_, Value::Array(list))) = members.last_mut() {
        *list = take(list).into_iter().chain(more_items).collect();
    }
}
