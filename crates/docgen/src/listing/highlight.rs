//! Colors JSON and YAML, a line at a time. It takes any text, since fixtures are broken on purpose.

use askama::filters::{Escaper, Html};
use mcprules_model::text::printable;

// The stylesheet's classes, short because every page has hundreds.
const KEY: &str = "k";
const STRING: &str = "s";
const VALUE: &str = "v";
const COMMENT: &str = "c";

pub fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

#[derive(Default)]
pub struct Highlighter {
    /// The indentation of the YAML line that opened a block scalar.
    block: Option<usize>,
}

impl Highlighter {
    /// Appends a line to `html`.
    pub fn line(&mut self, language: &str, line: &str, html: &mut String) {
        match language {
            "json" => flow(line, html),
            "yaml" | "yml" => self.yaml(line, html),
            _ => token("", line, html),
        }
    }

    fn yaml(&mut self, line: &str, html: &mut String) {
        let is_inside = |opened| indent(line) > opened || line.trim().is_empty();
        if self.block.is_some_and(is_inside) {
            return token(STRING, line, html);
        }
        let mut rest = line.trim_start_matches(' ');
        while let Some(item) = rest.strip_prefix("- ") {
            rest = item.trim_start_matches(' ');
        }
        let column = line.len() - rest.len();
        token("", &line[..column], html);

        let key_length = yaml_key(rest);
        if let Some(length) = key_length {
            token(KEY, &rest[..length], html);
            let value = rest[length + 1..].trim_start_matches(' ');
            token("", &rest[length..rest.len() - value.len()], html);
            rest = value;
        }
        let opens_block = rest.starts_with(['|', '>']);
        self.block = opens_block.then(|| key_length.map_or(indent(line), |_| column));
        if rest.starts_with(['[', '{', '"', '\'', '#']) {
            return flow(rest, html);
        }
        let (value, comment) = rest.split_at(rest.find(" #").unwrap_or(rest.len()));
        token(if opens_block { "" } else { class_of(value) }, value, html);
        token(COMMENT, comment, html);
    }
}

/// The length of the key that a YAML line opens with.
fn yaml_key(text: &str) -> Option<usize> {
    let length = match text.chars().next()? {
        '"' | '\'' => quoted_length(text),
        '[' | '{' | '#' => return None,
        _ => text
            .find(": ")
            .or_else(|| Some(text.strip_suffix(':')?.len()))?,
    };
    text[length..].starts_with(':').then_some(length)
}

/// JSON, or YAML that is written like it.
fn flow(mut rest: &str, html: &mut String) {
    let is_punctuation = |character: char| " \t{}[],:".contains(character);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '#' => return token(COMMENT, rest, html),
            '"' | '\'' => Some(quoted_length(rest)),
            _ => rest.find(|next| is_punctuation(next) != is_punctuation(first)),
        };
        let (text, after) = rest.split_at(length.unwrap_or(rest.len()));
        let class = match first {
            _ if is_punctuation(first) => "",
            _ if after.starts_with(':') => KEY,
            _ => class_of(text),
        };
        token(class, text, html);
        rest = after;
    }
}

/// The length of the string that a text opens with, or of the text if the string isn't closed.
fn quoted_length(text: &str) -> usize {
    let mut bytes = text.bytes().enumerate();
    let quote = bytes.next().map(|(_, quote)| quote);
    while let Some((at, byte)) = bytes.next() {
        if Some(byte) == quote {
            return at + 1;
        }
        if byte == b'\\' && quote == Some(b'"') {
            bytes.next();
        }
    }
    text.len()
}

fn class_of(scalar: &str) -> &'static str {
    let is_number = scalar.parse::<f64>().is_ok_and(f64::is_finite);
    if is_number || matches!(scalar, "true" | "false" | "null") {
        VALUE
    } else {
        STRING
    }
}

fn token(class: &str, text: &str, html: &mut String) {
    let is_colored = !class.is_empty() && !text.is_empty();
    if is_colored {
        html.extend(["<span class=\"", class, "\">"]);
    }
    escape(&printable(text), html);
    if is_colored {
        html.push_str("</span>");
    }
}

/// Appends text to the content of an element. Quotes need no escape there, and code is full of them.
pub fn escape(text: &str, html: &mut String) {
    for piece in text.split_inclusive('"') {
        let before = piece.strip_suffix('"');
        Html.write_escaped_str(&mut *html, before.unwrap_or(piece))
            .ok();
        html.extend(before.map(|_| '"'));
    }
}
