//! Mends the faults of a YAML text in one pass.
//!
//! The parser stops at the first fault, so reading the whole text again after each fix would take
//! quadratic time. Instead it is given a window that starts at the last entry before the fault.

use super::key_start;
use crate::decode::error::DecodeError;
use crate::decode::events::{Container, Counter, Sink};
use crate::decode::yaml;
use crate::scan::Scan;
use crate::{Edit, Fix, MAX_DEPTH, MAX_VALUES, Replacement, Source, Span, Syntax, Text, Value};

/// How many bytes a window has past the last fix, at first.
const LOOKAHEAD: usize = 1 << 10;
/// A window can't start between brackets or end inside a line, so it may be long for fault after
/// fault. The pass ends once the bytes by which windows exceed this add up to the text a few times.
const USUAL_WINDOW: usize = 16 << 10;

impl Source {
    /// This source after the fixes of its YAML syntax, and how many those are. `None` if there are
    /// none. It makes each [`DecodeError::fix`] in turn, as if no key were repeated, until a fault
    /// has none that `is_wanted`.
    ///
    /// To take linear time, it may stop early among many faults between one pair of brackets.
    pub fn with_yaml_fixed(&self, is_wanted: impl Fn(&Fix) -> bool) -> Option<(Self, usize)> {
        if self.syntax != Syntax::Yaml || self.check_encoding().is_err() {
            return None;
        }
        let (mut text, faults) = mend(&self.text, &is_wanted, usize::MAX);
        let mut count = faults.len();
        // A window takes any indentation, so it can pass a fault after which nothing is certain.
        if let (Some(error), _) = read(&text) {
            count = faults
                .iter()
                .take_while(|&&at| at < error.span.start)
                .count();
        }
        if count < faults.len() {
            (text, _) = mend(&self.text, &is_wanted, count);
        }
        (count > 0).then(|| (self.with_text(text), count))
    }
}

/// A text after at most so many fixes. For each, also the offset in it that a fault must lie beyond
/// for the fix to have helped.
fn mend(text: &str, is_wanted: impl Fn(&Fix) -> bool, most: usize) -> (String, Vec<usize>) {
    let mut pass = Pass {
        mended: String::new(),
        rest: text,
        start: 0,
    };
    let (mut faults, mut excess) = (Vec::new(), 0);
    while faults.len() < most
        && excess <= 4 * text.len()
        && let Some(window) = pass.next_fault()
        && is_wanted(&window.fix)
        && faults
            .last()
            .is_none_or(|&before| pass.offset_of(&window, window.fault) > before)
    {
        excess += window.text.len().saturating_sub(USUAL_WINDOW);
        faults.push(pass.fix(&window));
    }
    (pass.mended + pass.rest, faults)
}

/// A text that is being mended from its start to its end.
struct Pass<'a> {
    /// The text up to the end of the last fix.
    mended: String,
    /// All that follows.
    rest: &'a str,
    /// The line of `mended` that the next window starts at.
    start: usize,
}

/// A part of a text, behind its [`lead_in`], with a fault that has a fix. Offsets are the window's.
struct Window {
    text: String,
    lead_in_length: usize,
    /// How many bytes it has of the pass's `rest`.
    ahead: usize,
    /// The last line before the fault that opens with an entry.
    last_entry: usize,
    fault: usize,
    fix: Box<Fix>,
    /// The fix's replacements, and the text that they span together.
    replacements: Vec<Replacement>,
    changed: Span,
}

impl Pass<'_> {
    /// Reads ever further ahead, until it finds a fault. `None` if there is none, or it has no fix.
    fn next_fault(&self) -> Option<Window> {
        let mut lookahead = LOOKAHEAD;
        loop {
            let ahead = Scan(self.rest).line_end(self.rest.ceil_char_boundary(lookahead));
            let window = self.window(ahead);
            if ahead == self.rest.len() || window.as_ref().is_some_and(Window::has_line_after_fix) {
                return window;
            }
            lookahead = 2 * ahead;
        }
    }

    fn window(&self, ahead: usize) -> Option<Window> {
        let behind = &self.mended[self.start..];
        let own = [behind, &self.rest[..ahead]].concat();
        let lead_in = if self.start == 0 {
            String::new()
        } else {
            lead_in(&own)?
        };
        let (lead_in_length, text) = (lead_in.len(), lead_in + &own);
        let (error, last_entry) = read(&text);
        let DecodeError { span, fix, .. } = error?;
        let (fix, last_entry) = (fix?, last_entry.max(lead_in_length));
        let replacements = Vec::from_iter(fix.edits.iter().filter_map(text_edit));
        let changed = replacements.first()?.span.start..replacements.last()?.span.end;
        (last_entry <= changed.start.min(span.start)).then_some(Window {
            text,
            lead_in_length,
            ahead,
            last_entry,
            fault: span.start,
            fix,
            replacements,
            changed,
        })
    }

    /// An offset of a window as one of the whole text.
    fn offset_of(&self, window: &Window, offset: usize) -> usize {
        self.start + offset - window.lead_in_length
    }

    /// Makes a window's fix, and gives the offset of its fault, moved by what the fix has added.
    fn fix(&mut self, window: &Window) -> usize {
        let fixed = Replacement::apply_all(&window.replacements, &window.text);
        let fault = self.offset_of(window, window.fault);
        let untouched = window.ahead.min(window.text.len() - window.changed.end);
        self.rest = &self.rest[window.ahead - untouched..];
        self.mended.truncate(self.start);
        self.mended += &fixed[window.lead_in_length..fixed.len() - untouched];
        self.start = self.offset_of(window, window.last_entry);
        (fault + fixed.len()).saturating_sub(window.text.len())
    }
}

impl Window {
    /// Only a further line shows that the fault and its fix owe nothing to where the window ends.
    fn has_line_after_fix(&self) -> bool {
        let text = Scan(&self.text);
        text.past_space(text.line_end(self.changed.end)) < self.text.len()
    }
}

fn text_edit(edit: &Edit) -> Option<Replacement> {
    match edit {
        Edit::Text(replacement) => Some(replacement.clone()),
        _ => None,
    }
}

/// Lines that stand for all that comes before a window. They leave a mapping and a list open in
/// each column up to that of its first line, so that later lines can return to any of them. `None`
/// if those would nest too deeply.
fn lead_in(window: &str) -> Option<String> {
    let column = Some(Scan(window).past_blanks(0)).filter(|&column| column < MAX_DEPTH / 2)?;
    let outer = (0..column).map(|depth| format!("{0:depth$}k:\n{0:depth$}-\n", ""));
    Some(String::from_iter(outer) + &format!("{:column$}k:\n", ""))
}

/// A text's first fault, and the start of the last line before it that opens with an entry.
fn read(text: &str) -> (Option<DecodeError>, usize) {
    let mut entries = EntryLines {
        text: Scan(text),
        brackets: 0,
        last_bracket: None,
        last: 0,
    };
    let error = yaml::read(text, Counter::new(MAX_VALUES), &mut entries).err();
    (error, entries.last)
}

/// Follows the lines that a window can start at: those that open with a key or a dash.
struct EntryLines<'a> {
    text: Scan<'a>,
    /// How many collections are open from the outermost one in brackets on.
    brackets: usize,
    /// Where that one opens.
    last_bracket: Option<usize>,
    last: usize,
}

impl EntryLines<'_> {
    /// Notes the line of a value if that is an item, right after its dash.
    fn note_item(&mut self, start: usize) {
        if key_start(self.text, start) == start && self.text.indentation(start).is_none() {
            self.last = self.text.line_start(start);
        }
    }
}

impl Sink for EntryLines<'_> {
    fn scalar(&mut self, _: Value, span: Span) {
        if self.brackets == 0 && !span.is_empty() {
            self.note_item(span.start);
        }
    }

    fn name(&mut self, _: Text, span: Span) {
        if self.brackets == 0 && key_start(self.text, span.start) == span.start {
            self.last = self.text.line_start(span.start);
        }
    }

    fn open(&mut self, _: Container, start: usize) {
        let opening = self.text.after(self.text.past_properties(start));
        if self.brackets > 0 {
            // The parser has a list that isn't indented start where its first item does.
            self.brackets += usize::from(self.last_bracket != Some(start));
        } else if opening.starts_with(['[', '{']) {
            (self.brackets, self.last_bracket) = (1, Some(start));
            self.note_item(start);
        }
    }

    fn close(&mut self, _: usize) {
        self.brackets = self.brackets.saturating_sub(1);
    }
}
