//! The restricted YAML of section 15.3, read from saphyr's events.

use std::cell::Cell;

use saphyr_parser::{Event, Input, Parser, ScalarStyle, Tag};

use super::characters::{self, Offsets};
use super::error::{DecodeError, START_ONE, character_at};
use super::events::{Container, Counter, Sink, check_name};
use super::unfinished::closing_quote;
use super::yaml_faults::Stop;
use super::yaml_input::Unread;
use crate::limits::MAX_YAML_MARKS;
use crate::scan::Scan;
use crate::{Fix, MAX_DEPTH, Number, Replacement, Span, Value};

const STANDARD_TAGS: &str = "tag:yaml.org,2002:";
/// The characters that can start a token in brackets.
const MARKS: &[u8] = b",:[{&*!?";

pub(super) fn read(text: &str, counter: Counter, sink: &mut impl Sink) -> Result<(), DecodeError> {
    characters::check(text)?;
    let mut parsed = characters::join_surrogates(text);
    // The parser holds all tokens of a root in braces, which might be a key, unless it follows `---`.
    let opening = if text.starts_with('{') { "--- " } else { "" };
    if !opening.is_empty() {
        parsed = [opening, &parsed].concat().into();
    }
    let offsets = Offsets::new(text, opening.len());
    let reader = Reader {
        text: Scan(text),
        sink,
        counter,
        open: Vec::new(),
        expects_name: false,
        documents: 0,
        content_end: 0,
        brackets: None,
    };
    // The parser holds all tokens of a collection in brackets for as long as that might be a key. So
    // if the text could make very many, `held` counts its marks, and it is cut off at their limit.
    let held = Cell::new(0);
    let count = |&mark| bytecount::count(text.as_bytes(), mark);
    if text.len() <= MAX_YAML_MARKS || MARKS.iter().map(count).sum::<usize>() <= MAX_YAML_MARKS {
        return reader.read(Parser::new(Unread::new(&parsed)), offsets, &held);
    }
    let has_room = |&it: &char| {
        if u8::try_from(it).is_ok_and(|byte| MARKS.contains(&byte)) {
            held.set(held.get() + 1);
        }
        held.get() <= MAX_YAML_MARKS
    };
    let parser = Parser::new_from_iter(parsed.chars().take_while(has_room));
    reader.read(parser, offsets, &held)
}

fn explain(stop: &Stop) -> DecodeError {
    let span = character_at(stop.text.0, stop.at);
    match stop.cause {
        // The scanner looks ahead, so it can reach its own limit before we reach ours.
        cause if cause.contains("recursion limit") => DecodeError::too_deep(span),
        cause if cause.contains("unknown anchor") => alias(span),
        _ => stop.explain(),
    }
}

fn alias(span: Span) -> DecodeError {
    let help =
        "repeat the value, or share it through `components`; quote text that starts with `*`";
    DecodeError::new(span, "an MCP description can't use YAML aliases", help)
}

struct Reader<'a, S> {
    text: Scan<'a>,
    sink: &'a mut S,
    counter: Counter,
    open: Vec<Container>,
    expects_name: bool,
    documents: usize,
    /// A block collection ends with its last content, not where the parser notices.
    content_end: usize,
    /// The depth and the start of the outermost open brackets.
    brackets: Option<(usize, usize)>,
}

impl<S: Sink> Reader<'_, S> {
    /// `held` is how many marks the parser has taken since its last event.
    fn read(
        mut self,
        parser: Parser<impl Input>,
        mut offsets: Offsets,
        held: &Cell<usize>,
    ) -> Result<(), DecodeError> {
        for event in parser {
            if held.replace(0) > MAX_YAML_MARKS {
                let message = format!(
                    "a value has more than the limit of {MAX_YAML_MARKS} brackets, commas and other YAML marks"
                );
                let at = self.content_end;
                return Err(DecodeError::beyond_limit(at..at, message));
            }
            let (event, span) = event.map_err(|error| {
                explain(&Stop {
                    text: self.text,
                    at: offsets.byte(error.marker().index()),
                    cause: error.info(),
                    read: self.brackets.map_or(self.content_end, |(_, start)| start),
                })
            })?;
            let start = offsets.byte(span.start.index());
            let end = offsets.byte(span.end.index());
            let written = self.text.between(start, end).trim_ascii_end();
            self.event(event, start..start + written.len(), written)?;
        }
        if self.documents == 0 {
            return Err(DecodeError::new(0..0, "the document is empty", START_ONE));
        }
        Ok(())
    }

    #[inline(always)]
    fn event(&mut self, event: Event, span: Span, written: &str) -> Result<(), DecodeError> {
        match event {
            Event::DocumentStart(_) if self.documents > 0 => {
                let message = "a second YAML document starts here";
                let help = "keep one document in each file";
                return Err(DecodeError::new(span, message, help));
            }
            Event::DocumentStart(_) => self.documents += 1,
            Event::Alias(_) if self.sink.takes_aliases() && !self.expects_name => {
                self.content_end = span.end;
                self.sink.scalar(Value::Null, span);
                self.expect_next();
            }
            Event::Alias(_) => return Err(alias(span)),
            Event::Scalar(text, style, _, tag) => {
                let span = match style {
                    ScalarStyle::Plain if text.is_empty() && tag.is_none() => self.blank(span),
                    _ => span.start..span.start + without_comment(written, style).len(),
                };
                self.content_end = self.content_end.max(span.end);
                match (
                    scalar(&text, style, tag.as_deref(), &span)?,
                    self.expects_name,
                ) {
                    (Value::String(name), true) => {
                        check_name(&name, &span)?;
                        self.sink.name(name, span);
                        self.expects_name = false;
                    }
                    (other, true) => {
                        let quoted = Replacement::new(span.clone(), format!("\"{text}\""));
                        let fix = Fix::of_text("put the key in quotes", true, [quoted]);
                        return Err(not_a_name(span, other.type_name()).with_fix(fix));
                    }
                    (value, false) => {
                        self.counter.count(span.start)?;
                        self.sink.scalar(value, span);
                        self.expect_next();
                    }
                }
            }
            Event::SequenceStart(_, tag) => self.start(Container::Array, tag.as_deref(), span)?,
            Event::MappingStart(_, tag) => self.start(Container::Object, tag.as_deref(), span)?,
            Event::SequenceEnd | Event::MappingEnd => {
                if self.brackets.is_some() {
                    self.pass_closing_bracket();
                }
                self.sink.close(self.content_end);
                self.open.pop();
                self.brackets
                    .take_if(|(depth, _)| *depth == self.open.len());
                self.expect_next();
            }
            _ => {}
        }
        Ok(())
    }

    /// Where a value that is left out would be. The parser gives the span of a token near it.
    fn blank(&self, near: Span) -> Span {
        let colon = self.text.past_comments(self.content_end);
        let at = match self.open.last() {
            Some(Container::Object) if self.expects_name => near.start,
            Some(Container::Object) if self.text.after(colon).starts_with(':') => colon + 1,
            Some(Container::Object) => self.content_end,
            _ => near.start,
        };
        at..at
    }

    /// The parser's span of a closing bracket can be that of a comma before it.
    fn pass_closing_bracket(&mut self) {
        let mut at = self.text.past_comments(self.content_end);
        if self.text.after(at).starts_with(',') {
            at = self.text.past_comments(at + 1);
        }
        // A list's item can be one member without braces.
        let is_list = self.open.last() == Some(&Container::Array);
        if self
            .text
            .after(at)
            .starts_with(if is_list { ']' } else { '}' })
        {
            self.content_end = at + 1;
        }
    }

    fn expect_next(&mut self) {
        self.expects_name = self.open.last() == Some(&Container::Object);
    }

    fn start(&mut self, kind: Container, tag: Option<&Tag>, span: Span) -> Result<(), DecodeError> {
        let own_tag = match kind {
            Container::Array => "seq",
            Container::Object => "map",
        };
        match tag {
            _ if self.expects_name => return Err(not_a_name(span, "collection")),
            _ if self.open.len() == MAX_DEPTH => return Err(DecodeError::too_deep(span)),
            Some(tag) if standard_name(tag, own_tag) != own_tag => return Err(bad_tag(tag, span)),
            _ => {}
        }
        self.counter.count(span.start)?;
        let start = self.text.past_properties(span.start);
        if self.text.after(start).starts_with(['[', '{']) {
            self.brackets.get_or_insert((self.open.len(), start));
            self.content_end = start + 1;
        }
        self.sink.open(kind, span.start);
        self.open.push(kind);
        self.expect_next();
        Ok(())
    }
}

/// The parser's span of a quoted scalar takes in the comment after it.
fn without_comment(written: &str, style: ScalarStyle) -> &str {
    let is_quoted = matches!(style, ScalarStyle::DoubleQuoted | ScalarStyle::SingleQuoted);
    if !is_quoted || !written.contains('#') {
        return written;
    }
    let end = closing_quote(written, Scan(written).past_properties(0));
    end.and_then(|end| written.get(..end)).unwrap_or(written)
}

fn not_a_name(span: Span, found: &str) -> DecodeError {
    let message = format!("a key must be a string, but YAML reads this one as a {found}");
    DecodeError::new(span, message, "put the key in quotes")
}

fn bad_tag(tag: &Tag, span: Span) -> DecodeError {
    let written = format!("{}{}", tag.handle, tag.suffix).replace(STANDARD_TAGS, "!!");
    let message = format!("the YAML tag `{written}` isn't allowed on this value");
    let help = "remove the tag, or quote text that starts with `!`";
    DecodeError::new(span, message, help)
}

/// `str` for `!!str`, and so on; `default` for a lone `!`; empty for any other tag.
fn standard_name(tag: &Tag, default: &str) -> String {
    match format!("{}{}", tag.handle, tag.suffix).as_str() {
        "!" => default.into(),
        full => full.strip_prefix(STANDARD_TAGS).unwrap_or_default().into(),
    }
}

#[inline(always)]
fn scalar(
    text: &str,
    style: ScalarStyle,
    tag: Option<&Tag>,
    span: &Span,
) -> Result<Value, DecodeError> {
    match (tag, style) {
        (Some(tag), _) => tagged(text, tag, span),
        (None, ScalarStyle::Plain) => plain(text, span),
        (None, _) => Ok(text.into()),
    }
}

#[inline(always)]
fn plain(text: &str, span: &Span) -> Result<Value, DecodeError> {
    resolve(text).ok_or_else(|| DecodeError::not_finite(span.clone()))
}

#[cold]
fn tagged(text: &str, tag: &Tag, span: &Span) -> Result<Value, DecodeError> {
    let name = standard_name(tag, "str");
    if name == "str" {
        return Ok(text.into());
    }
    match (name.as_str(), plain(text, span)?) {
        ("null", value @ Value::Null)
        | ("bool", value @ Value::Bool(_))
        | ("float", value @ Value::Number(_)) => Ok(value),
        ("int", value @ Value::Number(_)) if !text.contains(['.', 'e', 'E']) => Ok(value),
        _ => Err(bad_tag(tag, span.clone())),
    }
}

/// What a plain scalar stands for; `None` for a number that isn't finite.
#[inline(always)]
fn resolve(text: &str) -> Option<Value> {
    match text {
        "null" => Some(Value::Null),
        "true" => Some(Value::Bool(true)),
        "false" => Some(Value::Bool(false)),
        // Most scalars are words, and no number starts with a letter.
        _ if text.as_bytes().first().is_some_and(u8::is_ascii_alphabetic) => Some(text.into()),
        _ => number_or_string(text),
    }
}

fn number_or_string(text: &str) -> Option<Value> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    Some(match text {
        _ if unsigned.eq_ignore_ascii_case(".inf") || unsigned.eq_ignore_ascii_case(".nan") => {
            return None;
        }
        _ if is_number(text) && !text.contains('.') => Value::Number(Number::parse(text)?),
        _ if is_number(text) => {
            // YAML lets a point stand without digits after it, and JSON doesn't.
            let literal = text
                .trim_end_matches('.')
                .replace(".e", "e")
                .replace(".E", "E");
            Value::Number(Number::parse(&literal)?)
        }
        _ => text.into(),
    })
}

/// Rust's float grammar, less the sign `+`, leading zeros, a leading point and the words.
fn is_number(text: &str) -> bool {
    match text.strip_prefix('-').unwrap_or(text).as_bytes() {
        [b'0', b'0'..=b'9', ..] => false,
        [b'0'..=b'9', ..] => text.parse::<f64>().is_ok(),
        _ => false,
    }
}

/// Whether section 15.3.3 resolves a plain YAML scalar with this text to a string.
pub fn resolves_to_string(text: &str) -> bool {
    matches!(resolve(text), Some(Value::String(_)))
}
