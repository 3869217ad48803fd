//! Reads JSON and YAML as one stream of events, from which the tree is built and paths are located.

mod builder;
mod characters;
mod error;
mod events;
mod json;
mod locator;
mod pieces;
mod unfinished;
mod yaml;
mod yaml_faults;
mod yaml_input;

pub use builder::{Document, RepeatedName};
pub use error::DecodeError;
pub(crate) use error::SAVE_AS_UTF8;
pub(crate) use locator::Locations;
pub use locator::Place;
pub use yaml::resolves_to_string;

use crate::{MAX_VALUES, Path};
use events::{Counter, Sink};

/// How a document is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// RFC 8259.
    Json,
    /// The restricted YAML of section 15.3.
    Yaml,
}

impl Syntax {
    /// The syntax that a file name's extension stands for, in any letter case.
    pub fn of(name: &str) -> Option<Self> {
        match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "json" => Some(Self::Json),
            "yaml" | "yml" => Some(Self::Yaml),
            _ => None,
        }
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
    let decode_piece = |piece: &str, most_values| {
        let document = build_whole(piece, syntax, most_values).ok()?;
        // Their spans and paths would be those in the piece.
        document.repeated_names.is_empty().then_some(document.value)
    };
    if cfg!(feature = "threads")
        && let Some(value) = pieces::build(text, syntax, decode_piece)
    {
        return Ok(Document {
            value,
            repeated_names: Vec::new(),
        });
    }
    build_whole(text, syntax, MAX_VALUES)
}

fn build_whole(text: &str, syntax: Syntax, max_values: usize) -> Result<Document, DecodeError> {
    finish(text, syntax, max_values, builder::Builder::default())
}

fn finish(
    text: &str,
    syntax: Syntax,
    max_values: usize,
    mut builder: builder::Builder,
) -> Result<Document, DecodeError> {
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

/// The tree of a text that may have aliases, as rule records do. Each is read as null.
pub(crate) fn build_with_aliases(text: &str, syntax: Syntax) -> Result<Document, DecodeError> {
    finish(text, syntax, MAX_VALUES, builder::Builder::taking_aliases())
}

pub(crate) fn locate<'a>(
    text: &str,
    syntax: Syntax,
    paths: impl IntoIterator<Item = &'a Path>,
    lists_children: bool,
) -> Locations {
    let mut locator = locator::Locator::new(paths, lists_children);
    if locator.has_work() {
        // In a text that doesn't decode, what comes before the fault is still found.
        read(text, syntax, MAX_VALUES, &mut locator).ok();
    }
    locator.found
}
