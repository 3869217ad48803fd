//! RFC 8259 JSON, read with jiter.

use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType, Peek};

use super::error::{DecodeError, SAVE_AS_UTF8, START_ONE, character_at};
use super::events::{Container, Counter, Sink, check_name};
use super::unfinished::closing_quote;
use crate::{Fix, MAX_DEPTH, Number, Replacement, Span, Text, Value};

/// Why reading ends early. Both are boxed, as every step of it returns one.
enum Stop {
    Syntax(Box<JiterError>),
    Content(Box<DecodeError>),
}

impl From<JiterError> for Stop {
    fn from(error: JiterError) -> Self {
        Self::Syntax(error.into())
    }
}

impl From<DecodeError> for Stop {
    fn from(error: DecodeError) -> Self {
        Self::Content(error.into())
    }
}

pub(super) fn read(text: &str, counter: Counter, sink: &mut impl Sink) -> Result<(), DecodeError> {
    let parser = Jiter::new(text.as_bytes());
    let mut reader = Reader {
        text,
        parser,
        counter,
        sink,
    };
    reader.document().map_err(|fault| match fault {
        Stop::Syntax(error) => explain(text, &error),
        Stop::Content(error) => *error,
    })
}

struct Reader<'a, S> {
    text: &'a str,
    parser: Jiter<'a>,
    counter: Counter,
    sink: &'a mut S,
}

impl<S: Sink> Reader<'_, S> {
    fn document(&mut self) -> Result<(), Stop> {
        let first = self.parser.peek()?;
        self.value(first, 0)?;
        Ok(self.parser.finish()?)
    }

    #[inline(always)]
    fn value(&mut self, first: Peek, depth: usize) -> Result<(), Stop> {
        let start = self.parser.current_index();
        self.counter.count(start)?;
        let scalar = match first {
            Peek::Array | Peek::Object if depth == MAX_DEPTH => {
                return Err(DecodeError::too_deep(start..start + 1).into());
            }
            Peek::Array => return self.array(start, depth + 1),
            Peek::Object => return self.object(start, depth + 1),
            Peek::String => self.parser.known_str()?.into(),
            Peek::True | Peek::False => Value::Bool(self.parser.known_bool(first)?),
            Peek::Null => self.parser.known_null().map(|()| Value::Null)?,
            _ => {
                self.parser.known_number_bytes(first)?;
                let span = start..self.parser.current_index();
                let number = self.text.get(span.clone()).and_then(Number::parse);
                Value::Number(number.ok_or_else(|| DecodeError::not_finite(span))?)
            }
        };
        self.sink.scalar(scalar, start..self.parser.current_index());
        Ok(())
    }

    fn array(&mut self, start: usize, depth: usize) -> Result<(), Stop> {
        self.sink.open(Container::Array, start);
        let mut next = self.parser.known_array()?;
        while let Some(first) = next {
            self.value(first, depth)?;
            next = self.parser.array_step()?;
        }
        self.sink.close(self.parser.current_index());
        Ok(())
    }

    fn object(&mut self, start: usize, depth: usize) -> Result<(), Stop> {
        self.sink.open(Container::Object, start);
        let mut before = start;
        let mut next = self.parser.known_object()?.map(Text::new);
        while let Some(name) = next {
            let span = self.name_span(&name, before);
            check_name(&name, &span)?;
            self.sink.name(name, span);
            let first = self.parser.peek()?;
            if self.sink.skips_value() {
                self.parser.known_skip(first)?;
            } else {
                self.value(first, depth)?;
            }
            before = self.parser.current_index();
            next = self.parser.next_key()?.map(Text::new);
        }
        self.sink.close(self.parser.current_index());
        Ok(())
    }

    /// Where a name is. Since `before`, the parser has passed a separator, that name and a colon.
    #[inline(always)]
    fn name_span(&self, name: &str, before: usize) -> Span {
        let passed = self.parser.slice_to_current(before);
        let (open, close) = match passed.split_at(passed.len().saturating_sub(name.len() + 2)) {
            // A name without escapes is as long as it is written.
            ([space @ .., b'"'], [.., b'"', b':']) if space.last() != Some(&b'\\') => {
                (space.len(), passed.len() - 2)
            }
            _ => (
                memchr::memchr(b'"', passed).unwrap_or(0),
                memchr::memrchr(b'"', passed).unwrap_or(0),
            ),
        };
        before + open..before + close + 1
    }
}

/// Names the habit behind a syntax error, where the text shows one.
fn explain(text: &str, error: &JiterError) -> DecodeError {
    let span = character_at(text, error.index);
    let (before, rest) = text.split_at(span.start);
    let cause = match &error.error_type {
        JiterErrorType::JsonError(cause) => cause,
        JiterErrorType::WrongType { .. } => &JsonErrorType::ExpectedSomeValue,
    };
    let (message, help) = match cause {
        _ if text.trim().is_empty() => ("the document is empty", START_ONE),
        _ if rest.starts_with('\0') => ("JSON must be UTF-8 without NUL bytes", SAVE_AS_UTF8),
        _ if rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#') => (
            "JSON doesn't allow comments",
            "remove the comment, or write the document in YAML",
        ),
        _ if rest.starts_with(['\'', '“', '”', '‘', '’']) => (
            "JSON strings take straight double quotes",
            "replace the quotes with `\"`",
        ),
        JsonErrorType::TrailingComma => {
            let comma = before.rfind(',').map_or(span, |at| at..at + 1);
            let message = "JSON doesn't allow a trailing comma";
            let is_trailing = |&at: &usize| {
                text[at..].starts_with(',')
                    && text[at + 1..].trim_ascii_start().starts_with([']', '}'])
            };
            let commas = outside_strings(text, comma.start).filter(is_trailing);
            let commas = commas.map(|at| Replacement::new(at..at + 1, ""));
            let fix = Fix::of_text("remove the trailing commas", true, commas);
            return DecodeError::new(comma, message, "remove the comma").with_fix(fix);
        }
        JsonErrorType::ExpectedSomeValue if let Some((word, meant)) = foreign_word(rest) => {
            let span = span.start..span.start + word.len();
            let respelled = outside_strings(text, span.start).filter_map(|at| {
                let opens_value = text[..at].ends_with([':', ',', '[', ' ', '\t', '\r', '\n']);
                let (word, meant) =
                    (opens_value || at == 0).then(|| foreign_word(&text[at..]))??;
                Some(Replacement::new(at..at + word.len(), meant))
            });
            let fix = Fix::of_text("write such words as JSON does", true, respelled);
            let (message, help) = (format!("JSON has no `{word}`"), format!("write `{meant}`"));
            return DecodeError::new(span, message, &help).with_fix(fix);
        }
        JsonErrorType::ExpectedObjectCommaOrEnd | JsonErrorType::ExpectedListCommaOrEnd
            if rest.starts_with(['"', '{', '['])
                && before.trim_end_matches([' ', '\t']).ends_with('\n') =>
        {
            let end = before.trim_ascii_end().len();
            let later = outside_strings(text, span.start).filter_map(|at| lacks_comma(text, at));
            let commas = [end].into_iter().chain(later);
            let commas = commas.map(|end| Replacement::insertion(end, ","));
            let fix = Fix::of_text("add the missing commas", false, commas);
            let (last, message) = (
                character_at(text, end.saturating_sub(1)),
                "no comma follows this value",
            );
            return DecodeError::new(last, message, "add a comma, or a missing closing bracket")
                .with_fix(fix);
        }
        JsonErrorType::TrailingCharacters => (
            "more text follows the JSON document",
            "keep one document in each file",
        ),
        JsonErrorType::ControlCharacterWhileParsingString => (
            "a JSON string can't hold a raw line break, tab or control character",
            "close the string, or write an escape such as `\\n`",
        ),
        JsonErrorType::InvalidEscape => (
            "JSON has no such escape",
            "write a backslash itself as `\\\\`",
        ),
        JsonErrorType::LoneLeadingSurrogateInHexEscape
        | JsonErrorType::UnexpectedEndOfHexEscape => (
            "this escape is half of a surrogate pair, and so no character",
            "write both halves, or the character itself",
        ),
        JsonErrorType::KeyMustBeAString => (
            "a JSON member name must be a string",
            "put the name in double quotes",
        ),
        _ => {
            let message = format!("invalid JSON: {cause}").replace("EOF", "the text ends");
            let help = "check the commas, brackets and quotes, here and just before";
            return DecodeError::new(span, message, help);
        }
    };
    DecodeError::new(span, message, help)
}

/// The offsets of the characters outside strings, from one that is. With them, a habit is mended at
/// once, and not in a round of its own for each time that it shows.
fn outside_strings(text: &str, from: usize) -> impl Iterator<Item = usize> {
    let next = |&at: &usize| match text[at..].chars().next()? {
        '"' => closing_quote(text, at),
        // What follows a comment or another sort of quote can't be told apart.
        '/' | '#' | '\'' => None,
        other => Some(at + other.len_utf8()),
    };
    std::iter::successors(Some(from), next)
}

/// The end of the value before a line break, if the next line opens with another and no comma parts them.
fn lacks_comma(text: &str, at: usize) -> Option<usize> {
    let next_line = text[at..]
        .strip_prefix('\n')?
        .trim_start_matches([' ', '\t']);
    next_line.starts_with(['"', '{', '[']).then_some(())?;
    let before = text[..at].trim_ascii_end();
    let ends_value = |last: char| last.is_ascii_alphanumeric() || "\"]}".contains(last);
    before.ends_with(ends_value).then_some(before.len())
}

/// The constant of another language that a text starts with, and JSON's word for it.
fn foreign_word(text: &str) -> Option<(&str, &'static str)> {
    let word = text.split(|it: char| !it.is_alphanumeric()).next()?;
    let meant = match word {
        "True" | "TRUE" => "true",
        "False" | "FALSE" => "false",
        "None" | "Null" | "NULL" => "null",
        _ => return None,
    };
    Some((word, meant))
}
