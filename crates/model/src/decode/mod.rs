//! Reads JSON and YAML as one stream of events, from which the tree is built and paths are located.

mod builder;
mod characters;
mod json;
mod locator;
mod pieces;
mod yaml;

pub use builder::{Document, RepeatedName};
pub use locator::Place;
pub use yaml::resolves_to_string;

use crate::{MAX_DEPTH, MAX_NAME_BYTES, MAX_VALUES, Path, Span, Syntax, Text, Value};

pub(crate) const SAVE_AS_UTF8: &str = "save the file as UTF-8";

/// Why a text has no tree.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct DecodeError {
    /// Where the fault is.
    pub span: Span,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// The text may well conform, but it is past a limit, such as [`MAX_DEPTH`].
    pub past_limit: bool,
}

impl DecodeError {
    pub(crate) fn new(span: Span, message: impl Into<String>, help: &str) -> Self {
        Self {
            span,
            message: message.into(),
            help: (!help.is_empty()).then(|| help.into()),
            past_limit: false,
        }
    }

    fn too_deep(span: Span) -> Self {
        let message = format!("nested deeper than the limit of {MAX_DEPTH} levels");
        Self::beyond_limit(span, message)
    }

    fn beyond_limit(span: Span, message: String) -> Self {
        Self {
            past_limit: true,
            ..Self::new(span, message, "")
        }
    }

    fn not_finite(span: Span) -> Self {
        let help = "use a finite number, or quote it if it is text";
        Self::new(span, "this number is not finite as a double", help)
    }
}

/// Counts a document's values as they are read, so that too many are refused before they are held.
struct Counter {
    values: usize,
    limit: usize,
}

impl Counter {
    fn new(limit: usize) -> Self {
        Self { values: 0, limit }
    }

    #[inline]
    fn count(&mut self, start: usize) -> Result<(), DecodeError> {
        self.values += 1;
        if self.values > self.limit {
            let message = format!("more than the limit of {MAX_VALUES} values");
            return Err(DecodeError::beyond_limit(start..start, message));
        }
        Ok(())
    }
}

#[inline]
fn check_name(name: &str, span: &Span) -> Result<(), DecodeError> {
    if name.len() > MAX_NAME_BYTES {
        let message = format!("a member name is longer than the limit of {MAX_NAME_BYTES} bytes");
        return Err(DecodeError::beyond_limit(span.clone(), message));
    }
    Ok(())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Container {
    Array,
    Object,
}

/// Takes a document's events. Each member is a `name` followed by a value.
trait Sink {
    fn scalar(&mut self, value: Value, span: Span);
    fn name(&mut self, name: Text, span: Span);
    fn open(&mut self, container: Container, start: usize);
    fn close(&mut self, end: usize);

    /// Whether a YAML alias is read as a scalar. Rule records and expectations may have them.
    fn takes_aliases(&self) -> bool {
        false
    }

    /// Whether the value of the member just named may be passed over.
    fn skips_value(&self) -> bool {
        false
    }
}

fn read(
    text: &str,
    syntax: Syntax,
    max_values: usize,
    sink: &mut impl Sink,
) -> Result<(), DecodeError> {
    let counter = Counter::new(max_values);
    match syntax {
        Syntax::Json => json::read(text, counter, sink),
        Syntax::Yaml => yaml::read(text, counter, sink),
    }
}

pub(crate) fn build(text: &str, syntax: Syntax) -> Result<Document, DecodeError> {
    match (syntax == Syntax::Yaml)
        .then(|| pieces::build(text))
        .flatten()
    {
        Some(value) => Ok(Document {
            value,
            repeated_names: Vec::new(),
        }),
        None => build_whole(text, syntax, MAX_VALUES),
    }
}

fn build_whole(text: &str, syntax: Syntax, max_values: usize) -> Result<Document, DecodeError> {
    let mut builder = builder::Builder::default();
    read(text, syntax, max_values, &mut builder)?;
    let too_many = builder.too_many_repeats();
    let document = builder.finish();
    match (document.repeated_names.first(), too_many) {
        (Some(repeat), _) if syntax == Syntax::Yaml => Err(DecodeError::new(
            repeat.later.clone(),
            format!(
                "this key repeats the one on line {}",
                crate::Lines::new(text).position(repeat.earlier.start).line
            ),
            "remove one of the two, or rename it",
        )),
        (Some(repeat), Some(limit)) => {
            let message = format!("repeated names give more than the limit of {limit} findings");
            Err(DecodeError::beyond_limit(repeat.later.clone(), message))
        }
        _ => Ok(document),
    }
}

pub(crate) fn locate<'a>(
    text: &str,
    syntax: Syntax,
    paths: impl IntoIterator<Item = &'a Path>,
) -> Vec<Place> {
    let mut locator = locator::Locator::new(paths);
    if locator.has_work() {
        // In a text that doesn't decode, what comes before the fault is still found.
        read(text, syntax, MAX_VALUES, &mut locator).ok();
    }
    locator.finish()
}

/// The span of the character at an offset; empty at the end of the text.
fn character_at(text: &str, offset: usize) -> Span {
    let start = text.floor_char_boundary(offset);
    start..text.ceil_char_boundary(start + 1)
}
