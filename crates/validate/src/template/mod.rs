//! URI templates, in the full syntax of RFC 6570.

mod expansion;
mod misfit;
mod variable;

use std::collections::HashSet;

use percent_encoding::{CONTROLS, utf8_percent_encode};

pub(crate) use misfit::Misfit;

use crate::wording::quote;
use variable::{Modifier, Variable};

/// A parsed template.
#[derive(Debug)]
pub(crate) struct Template<'a> {
    parts: Vec<Part<'a>>,
    names: HashSet<&'a str>,
}

#[derive(Debug)]
enum Part<'a> {
    /// Text as an expansion writes it.
    Literal(String),
    Variable(Variable<'a>),
}

/// What is wrong with a template, and what to do about it.
#[derive(Debug)]
pub(crate) struct SyntaxError {
    pub cause: String,
    pub help: &'static str,
}

fn error<T>(cause: impl Into<String>, help: &'static str) -> Result<T, SyntaxError> {
    Err(SyntaxError {
        cause: cause.into(),
        help,
    })
}

impl<'a> Template<'a> {
    pub fn parse(text: &'a str) -> Result<Self, SyntaxError> {
        let (mut parts, mut rest) = (Vec::new(), text);
        while let Some((before, after)) = rest.split_once('{') {
            let Some((expression, after)) = after.split_once('}') else {
                return error("a `{` is never closed", "close the expression with `}`");
            };
            parts.extend(literal(before)?);
            let operator = expression.chars().next().filter(|c| "+#./;?&".contains(*c));
            let variables = expression[usize::from(operator.is_some())..].split(',');
            for (index, written) in variables.enumerate() {
                let (name, modifier) = name_and_modifier(written)?;
                let opens_expression = index == 0;
                parts.push(Part::Variable(Variable {
                    name,
                    operator,
                    modifier,
                    opens_expression,
                }));
            }
            rest = after;
        }
        parts.extend(literal(rest)?);
        let mut template = Self {
            parts,
            names: HashSet::new(),
        };
        template.names = template.variables().collect();
        Ok(template)
    }

    /// The name of each variable, in order, as often as it is used.
    pub fn variables(&self) -> impl Iterator<Item = &'a str> {
        self.parts.iter().filter_map(|part| match part {
            Part::Variable(variable) => Some(variable.name),
            Part::Literal(_) => None,
        })
    }

    pub fn has_variable(&self, name: &str) -> bool {
        self.names.contains(name)
    }
}

/// Whether each `%` opens a triplet such as `%20`.
fn has_whole_triplets(text: &str) -> bool {
    let mut rests = text.split('%').skip(1);
    rests.all(|rest| match rest.as_bytes() {
        [a, b, ..] => a.is_ascii_hexdigit() && b.is_ascii_hexdigit(),
        _ => false,
    })
}

/// Like `starts_with`, but the hex digits of a triplet match in either case.
fn starts_with_literal(text: &str, literal: &str) -> bool {
    let (text, literal) = (text.as_bytes(), literal.as_bytes());
    let in_triplet = |at: usize| literal[at.saturating_sub(2)..at].contains(&b'%');
    let same =
        |(at, (a, b)): (usize, (&u8, &u8))| a == b || (a.eq_ignore_ascii_case(b) && in_triplet(at));
    text.len() >= literal.len() && text.iter().zip(literal).enumerate().all(same)
}

/// Whether a character can stand outside an expression (section 2.1).
fn is_literal(character: char) -> bool {
    match u32::from(character) {
        0x21..=0x7E => !"\"<>\\^`{|}".contains(character),
        0xA0..=0xFDCF | 0xFDF0..=0xFFEF => true,
        0xE0000..=0xE0FFF => false,
        astral @ 0x10000.. => astral & 0xFFFF <= 0xFFFD,
        _ => false,
    }
}

fn literal<'a>(text: &str) -> Result<Option<Part<'a>>, SyntaxError> {
    match text.chars().find(|&character| !is_literal(character)) {
        Some('}') => error(
            "a `}` closes no expression",
            "remove it, or write it as `%7D`",
        ),
        Some(other) => error(
            format!("{} can't stand in it", quote(&other.to_string())),
            "percent-encode it",
        ),
        None if !has_whole_triplets(text) => error(
            "a `%` lacks its two hex digits",
            "write a percent sign as `%25`",
        ),
        None if text.is_empty() => Ok(None),
        None => {
            let encoded = utf8_percent_encode(text, CONTROLS);
            Ok(Some(Part::Literal(encoded.collect())))
        }
    }
}

fn name_and_modifier(written: &str) -> Result<(&str, Modifier), SyntaxError> {
    let (name, modifier) = match (written.split_once(':'), written.strip_suffix('*')) {
        (Some((name, length)), _) => match length.parse() {
            Ok(limit @ 1..=9999) if !length.starts_with(['0', '+']) => {
                (name, Modifier::Prefix(limit))
            }
            _ => {
                let help = "write a length from 1 to 9999 after the colon, and no `*`";
                let cause = format!("{} has no valid prefix length", quote(written));
                return error(cause, help);
            }
        },
        (None, Some(name)) => (name, Modifier::Explode),
        (None, None) => (written, Modifier::None),
    };
    let is_word = |word: &str| {
        !word.is_empty() && (word.bytes()).all(|b| b.is_ascii_alphanumeric() || b"_%".contains(&b))
    };
    if name.is_empty() {
        let help = "name one after the operator and after each comma";
        return error("an expression lacks a variable", help);
    }
    if !name.split('.').all(is_word) || !has_whole_triplets(name) {
        let help = "use ASCII letters, digits, `_` and inner dots";
        return error(format!("{} isn't a variable name", quote(name)), help);
    }
    Ok((name, modifier))
}
