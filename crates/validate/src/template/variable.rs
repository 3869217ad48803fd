//! What one variable of a template can expand to (RFC 6570, section 3.2).

use percent_encoding::percent_decode;

use super::{has_whole_triplets, starts_with_literal};

/// One variable of an expression.
#[derive(Clone, Copy, Debug)]
pub(super) struct Variable<'a> {
    pub name: &'a str,
    pub operator: Option<char>,
    pub modifier: Modifier,
    pub opens_expression: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Modifier {
    None,
    Prefix(usize),
    Explode,
}

fn decode(text: &[u8]) -> Vec<u8> {
    percent_decode(text).collect()
}

/// A reserved expansion keeps a value's own triplets, which any other encodes again.
fn decode_twice(text: &str) -> Vec<u8> {
    decode(&decode(text.as_bytes()))
}

/// The characters in a text once it is decoded.
fn characters(text: &str) -> usize {
    String::from_utf8_lossy(&decode(text.as_bytes()))
        .chars()
        .count()
}

impl Variable<'_> {
    /// What comes before the first value of its expression.
    pub fn opening(self) -> &'static str {
        match self.operator {
            Some('#') => "#",
            Some('?') => "?",
            Some('+') | None => "",
            Some(_) => self.separator(),
        }
    }

    pub fn separator(self) -> &'static str {
        match self.operator {
            Some('.') => ".",
            Some('/') => "/",
            Some(';') => ";",
            Some('?' | '&') => "&",
            _ => ",",
        }
    }

    /// Whether it writes its name before its value.
    pub fn is_named(self) -> bool {
        matches!(self.operator, Some(';' | '?' | '&'))
    }

    pub fn allows_reserved(self) -> bool {
        matches!(self.operator, Some('+' | '#'))
    }

    pub fn can_write(self, byte: u8) -> bool {
        let exploded = self.modifier == Modifier::Explode;
        match byte {
            b'-' | b'.' | b'_' | b'~' | b'%' => true,
            _ if byte.is_ascii_alphanumeric() => true,
            _ if self.allows_reserved() => b":/?#[]@!$&'()*+,;=".contains(&byte),
            b'=' => exploded || self.is_named(),
            _ if exploded => self.separator().as_bytes() == [byte],
            b',' => self.modifier == Modifier::None,
            _ => false,
        }
    }

    /// The part of an unexploded expansion that comes after the variable's name.
    fn value_in(self, text: &str) -> Option<&str> {
        if !self.is_named() {
            return Some(text);
        }
        // An empty value keeps its `=` in a query, and loses it in a path parameter.
        match (text.strip_prefix(self.name)?, self.operator) {
            ("", Some(';')) => Some(""),
            ("=", Some(';')) => None,
            (rest, _) => rest.strip_prefix('=').filter(|value| !value.contains('=')),
        }
    }

    /// Whether some value gives `text`, all of whose characters this variable can write.
    pub fn can_expand_to(self, text: &str) -> bool {
        // A value is Unicode text. Only a reserved expansion can copy other triplets from it.
        let is_text = || percent_decode(text.as_bytes()).decode_utf8().is_ok();
        if !has_whole_triplets(text) || !(self.allows_reserved() || is_text()) {
            return false;
        }
        match self.modifier {
            Modifier::None => self.value_in(text).is_some(),
            Modifier::Prefix(limit) => self
                .value_in(text)
                .is_some_and(|it| characters(it) <= limit),
            Modifier::Explode => self.can_explode_to(text),
        }
    }

    /// Whether a text is the items of a list, or the `name=value` pairs of a map.
    fn can_explode_to(self, text: &str) -> bool {
        let items = || text.split(self.separator());
        let signs = |item: &str| item.matches('=').count();
        match self.operator {
            Some('+' | '#') => true,
            Some('?' | '&') => items().all(|it| signs(it) == 1),
            // A path parameter with an empty value has no `=`.
            Some(';') => items().all(|it| signs(it) <= 1 && !it.ends_with('=')),
            // Names and values can hold dots, so not every dot parts two pairs.
            Some('.') => items().all(|it| signs(it) <= 1),
            _ => !text.contains('=') || items().all(|it| signs(it) == 1),
        }
    }

    /// The value behind an expansion, without names, separators and encoding.
    fn essence(self, text: &str) -> Vec<u8> {
        let unnamed = |item| self.value_in(item).unwrap_or(item);
        let values: String = text.split(self.separator()).map(unnamed).collect();
        let mut essence = decode_twice(&values);
        essence.retain(|byte| !b",=./;&".contains(byte));
        essence
    }

    /// Whether the variable's prefix length may have cut its value short.
    fn may_be_cut(self, text: &str) -> bool {
        let length = self.value_in(text).map_or(0, characters);
        matches!(self.modifier, Modifier::Prefix(limit) if length >= limit)
    }
}

/// One use of a variable, with the text that it expands to there; `None` if it is undefined.
#[derive(Clone, Copy)]
pub(super) struct Use<'a> {
    pub variable: Variable<'a>,
    pub text: Option<&'a str>,
}

impl Use<'_> {
    /// Whether this use and another of the same variable can come from one value.
    pub fn agrees_with(self, other: Self) -> bool {
        let (Some(a_text), Some(b_text)) = (self.text, other.text) else {
            return self.text == other.text;
        };
        let (a, b) = (self.variable, other.variable);
        if (a.operator, a.modifier) == (b.operator, b.modifier) {
            return a_text.len() == b_text.len() && starts_with_literal(a_text, b_text);
        }
        let essence = |variable: Variable, text| {
            let value = variable.value_in(text).unwrap_or(text);
            if a.modifier == Modifier::Explode || b.modifier == Modifier::Explode {
                variable.essence(text)
            } else if a.allows_reserved() || b.allows_reserved() {
                decode_twice(value)
            } else {
                decode(value.as_bytes())
            }
        };
        let (a_essence, b_essence) = (essence(a, a_text), essence(b, b_text));
        a_essence == b_essence
            || (a.may_be_cut(a_text) && b_essence.starts_with(&a_essence))
            || (b.may_be_cut(b_text) && a_essence.starts_with(&b_essence))
    }
}
