//! Finds out why no values expand a template to a URI.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rustc_hash::FxHashMap;

use super::variable::{Modifier, Variable};
use super::{Part, Template};
use crate::wording::{names, quote, suggest};

/// What a simple expression encodes, but for what is encoded already.
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~')
    .remove(b'%');
const IN_QUERY: &AsciiSet = &ENCODED.remove(b'?').remove(b'&').remove(b'=');

/// A cause, as a clause, and what to do about it.
pub(crate) struct Misfit {
    pub cause: Option<String>,
    pub help: String,
    /// A URI with the same values that the template does expand to.
    pub meant: Option<String>,
}

impl Misfit {
    fn new(cause: impl Into<String>, help: impl Into<String>, meant: Option<String>) -> Self {
        Self {
            cause: Some(cause.into()),
            help: help.into(),
            meant,
        }
    }
}

impl<'a> Template<'a> {
    /// Why `uri` is no expansion, and how many steps it took to tell.
    pub fn misfit(&self, uri: &str) -> (Misfit, usize) {
        let mut steps = self.parts.len() + uri.len();
        let mut fits = |other: &String| {
            let (expands, taken) = self.expands_to(other);
            steps += taken;
            expands == Some(true)
        };
        let parameters = || self.parameters().map(|it| it.name);
        let misfit = if let Some(meant) = self.reordered(uri).filter(&mut fits) {
            let cause = "its parameters are in another order than the template's";
            let help = format!("write them in the order {}", names(parameters(), "and"));
            Misfit::new(cause, help, Some(meant))
        } else if let Some(name) = self.stray_parameter(uri) {
            let cause = format!("the template has no parameter {}", quote(name));
            let help = suggest(name, parameters(), "remove it, or add it to the template");
            Misfit::new(cause, help, None)
        } else if let Some(text) = self.missing_literal(uri) {
            let help = "keep the template's own text, and replace only its expressions";
            Misfit::new(
                format!("it lacks {} at that place", quote(text)),
                help,
                None,
            )
        } else if let Some(meant) = self.encoded(uri).filter(&mut fits) {
            let cause = "a value has characters that would be encoded";
            let help =
                "`{name}` percent-encodes characters such as `/` and `@`, and `{+name}` keeps them";
            Misfit::new(cause, help, Some(meant))
        } else {
            let help = "compare it with the template: `{name}` percent-encodes characters such as `/`, and `{+name}` keeps them";
            Misfit {
                cause: None,
                help: help.into(),
                meant: None,
            }
        };
        (misfit, steps)
    }

    /// The variables that are written with their names.
    fn parameters(&self) -> impl Iterator<Item = &Variable<'a>> {
        self.parts.iter().filter_map(|part| match part {
            Part::Variable(it) if it.is_named() => Some(it),
            _ => None,
        })
    }

    /// The URI with its parameters in the template's order, after those that are its own text.
    fn reordered(&self, uri: &str) -> Option<String> {
        let ranks: FxHashMap<&str, usize> = self.parameters().map(|it| it.name).zip(1..).collect();
        let sorted = |text: &str, first: char, between: &str| {
            let Some((before, parameters)) = text.split_once(first) else {
                return text.to_owned();
            };
            let mut parameters = Vec::from_iter(parameters.split(between));
            parameters.sort_by_key(|it| ranks.get(name_of(it)).copied());
            format!("{before}{first}{}", parameters.join(between))
        };
        let (rest, fragment) = uri.split_at(uri.find('#').unwrap_or(uri.len()));
        let (path, query) = rest.split_at(rest.find('?').unwrap_or(rest.len()));
        let path = Vec::from_iter(path.split('/').map(|it| sorted(it, ';', ";"))).join("/");
        Some(path + &sorted(query, '?', "&") + fragment).filter(|it| it != uri)
    }

    /// The first name in the URI's query that the template can't write.
    fn stray_parameter<'u>(&self, uri: &'u str) -> Option<&'u str> {
        // Each of these can put any name in the query.
        let is_open = |part: &Part| match part {
            Part::Literal(text) => text.contains(['?', '&']),
            Part::Variable(it) => {
                it.allows_reserved() || (it.is_named() && it.modifier == Modifier::Explode)
            }
        };
        if self.parts.iter().any(is_open) {
            return None;
        }
        let query = uri.split('#').next()?.split_once('?')?.1;
        (query.split('&').map(name_of)).find(|name| !self.has_variable(name))
    }

    /// The first of the template's own texts that the URI doesn't have in its turn.
    fn missing_literal(&self, mut uri: &str) -> Option<&str> {
        for (index, part) in self.parts.iter().enumerate() {
            let Part::Literal(text) = part else { continue };
            let rest = match index {
                0 => uri.strip_prefix(text.as_str()),
                _ if index + 1 == self.parts.len() => uri.strip_suffix(text.as_str()),
                _ => uri.split_once(text.as_str()).map(|(_, rest)| rest),
            };
            let Some(rest) = rest else { return Some(text) };
            uri = rest;
        }
        None
    }

    /// The URI with what stands between the template's own texts encoded.
    fn encoded(&self, mut uri: &str) -> Option<String> {
        let mut encoded = String::new();
        for part in &self.parts {
            if let Part::Literal(text) = part {
                let (value, rest) = uri.split_once(text.as_str())?;
                encoded.extend(utf8_percent_encode(value, ENCODED).chain([text.as_str()]));
                uri = rest;
            }
        }
        let (value, query) = uri.split_at(uri.find('?').unwrap_or(uri.len()));
        encoded.extend(utf8_percent_encode(value, ENCODED));
        encoded.extend(utf8_percent_encode(query, IN_QUERY));
        Some(encoded)
    }
}

fn name_of(parameter: &str) -> &str {
    parameter.split('=').next().unwrap_or_default()
}
