//! Tells whether any values expand a template to a given URI.
//!
//! This searches for the text that each variable stands for. Its outcome from each place is
//! remembered, except while the value of a repeated variable bears on it.

use std::collections::HashMap;

use percent_encoding::percent_decode;

use rustc_hash::FxHashSet;

use super::{Modifier, Part, Template, Variable, has_whole_triplets};

/// The search recurses once for each part.
const MOST_PARTS: usize = 500;
const BASE_STEPS: usize = 50_000;
const STEPS_PER_BYTE: usize = 100;
const MOST_STEPS: usize = 10_000_000;

impl<'a> Template<'a> {
    /// A quick test that most URIs of another form fail: the literal parts occur, in order.
    fn has_its_literals(&self, uri: &str) -> bool {
        let uri = uri.to_ascii_lowercase();
        let after = self
            .parts
            .iter()
            .try_fold(&uri[..], |rest, part| match part {
                Part::Literal(text) if text.len() > rest.len() => None,
                Part::Literal(text) => Some(rest.split_once(&text.to_ascii_lowercase())?.1),
                Part::Variable(_) => Some(rest),
            });
        after.is_some()
    }

    /// Whether `uri` is an expansion of this template, or `None` if the search gave up, and how many
    /// steps that took.
    pub fn expands_to(&self, uri: &str) -> (Option<bool>, usize) {
        let least = self.parts.len() + uri.len() / 32;
        if !self.has_its_literals(uri) {
            return (Some(false), least);
        }
        if self.parts.len() > MOST_PARTS {
            return (None, least);
        }
        let allowed = (BASE_STEPS + STEPS_PER_BYTE * uri.len().min(MOST_STEPS)).min(MOST_STEPS);
        let name = |part: &Part<'a>| match part {
            Part::Variable(variable) => variable.name,
            Part::Literal(_) => "",
        };
        let last_uses: HashMap<&str, usize> = self.parts.iter().map(name).zip(0..).collect();
        let last_use = self
            .parts
            .iter()
            .map(|part| last_uses[name(part)])
            .collect();
        let mut search = Search {
            parts: &self.parts,
            uri,
            last_use,
            bound: Vec::new(),
            failed: vec![Default::default(); self.parts.len()],
            steps: allowed,
        };
        (search.from(0, 0, false), least + allowed - search.steps)
    }
}

struct Search<'a> {
    parts: &'a [Part<'a>],
    uri: &'a str,
    /// For each part, the last one with the same variable. It also tells variables apart.
    last_use: Vec<usize>,
    /// The uses so far of variables that come again: each with its last part and its text.
    bound: Vec<(Variable<'a>, usize, Option<&'a str>)>,
    /// For each part, the places from which nothing matches, with whether its expression had started.
    failed: Vec<FxHashSet<(usize, bool)>>,
    steps: usize,
}

impl<'a> Search<'a> {
    fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps = self.steps.checked_sub(steps)?;
        Some(())
    }

    /// Whether the parts from `part` expand to the URI from `at`. `started` tells that the
    /// current expression has written a variable already.
    fn from(&mut self, part: usize, at: usize, started: bool) -> Option<bool> {
        self.spend(1)?;
        let rest = &self.uri[at..];
        let variable = match self.parts.get(part) {
            None => return Some(rest.is_empty()),
            Some(Part::Literal(text)) if !starts_with_literal(rest, text) => return Some(false),
            Some(Part::Literal(text)) => return self.from(part + 1, at + text.len(), false),
            Some(Part::Variable(variable)) => *variable,
        };
        let started = started && !variable.opens_expression;
        let is_free = self.bound.iter().all(|&(_, last, _)| last < part);
        if is_free && self.failed[part].contains(&(at, started)) {
            return Some(false);
        }
        let found = self.variable(variable, part, at, started)?;
        if is_free && !found {
            self.failed[part].insert((at, started));
        }
        Some(found)
    }

    fn variable(
        &mut self,
        variable: Variable<'a>,
        part: usize,
        at: usize,
        started: bool,
    ) -> Option<bool> {
        let lead = if started {
            variable.separator()
        } else {
            variable.opening()
        };
        if let Some(rest) = self.uri[at..].strip_prefix(lead) {
            let start = at + lead.len();
            let longest = rest
                .bytes()
                .take_while(|&byte| variable.can_write(byte))
                .count();
            self.spend(longest / 16)?;
            for length in (0..=longest).rev() {
                if self.with(variable, part, Some(&rest[..length]), start + length, true)? {
                    return Some(true);
                }
            }
        }
        self.with(variable, part, None, at, started)
    }

    /// Goes on with the variable standing for `text`, or undefined.
    fn with(
        &mut self,
        variable: Variable<'a>,
        part: usize,
        text: Option<&'a str>,
        end: usize,
        started: bool,
    ) -> Option<bool> {
        let (last, depth) = (self.last_use[part], self.bound.len());
        let is_repeated = last > part || self.bound.iter().any(|&(_, its, _)| its == last);
        self.bound
            .extend(is_repeated.then_some((variable, last, text)));
        // What follows rules out most ends at once, so the costlier tests come after it.
        let follows = match self.parts.get(part + 1) {
            Some(Part::Variable(_)) => true,
            Some(Part::Literal(literal)) => starts_with_literal(&self.uri[end..], literal),
            None => end == self.uri.len(),
        };
        let length = text.map_or(0, str::len);
        let tests = (usize::from(is_repeated) * depth).saturating_mul(length);
        let tests = tests.saturating_add(length / 8);
        self.spend((1 + depth).saturating_add(if follows { tests } else { 0 }))?;
        let mut earlier = self.bound[..depth]
            .iter()
            .filter(|&&(_, its, _)| its == last);
        let fits = follows
            && text.is_none_or(|text| variable.can_expand_to(text))
            && earlier.all(|&(other, _, its)| agree((variable, text), (other, its)));
        let found = fits && self.from(part + 1, end, started)?;
        self.bound.truncate(depth);
        Some(found)
    }
}

/// The hex digits of a triplet match in either case.
fn starts_with_literal(text: &str, literal: &str) -> bool {
    let (text, literal) = (text.as_bytes(), literal.as_bytes());
    let in_triplet = |at: usize| literal[at.saturating_sub(2)..at].contains(&b'%');
    let same =
        |(at, (a, b)): (usize, (&u8, &u8))| a == b || (a.eq_ignore_ascii_case(b) && in_triplet(at));
    text.len() >= literal.len() && text.iter().zip(literal).enumerate().all(same)
}

fn decode(text: &[u8]) -> Vec<u8> {
    percent_decode(text).collect()
}

/// A reserved expansion keeps a value's own triplets, which any other encodes again.
fn decode_twice(text: &str) -> Vec<u8> {
    decode(&decode(text.as_bytes()))
}

fn characters(text: &str) -> usize {
    String::from_utf8_lossy(&decode(text.as_bytes()))
        .chars()
        .count()
}

impl Variable<'_> {
    fn opening(self) -> &'static str {
        match self.operator {
            Some('#') => "#",
            Some('?') => "?",
            Some('+') | None => "",
            Some(_) => self.separator(),
        }
    }

    fn separator(self) -> &'static str {
        match self.operator {
            Some('.') => ".",
            Some('/') => "/",
            Some(';') => ";",
            Some('?' | '&') => "&",
            _ => ",",
        }
    }

    fn is_named(self) -> bool {
        matches!(self.operator, Some(';' | '?' | '&'))
    }

    fn allows_reserved(self) -> bool {
        matches!(self.operator, Some('+' | '#'))
    }

    fn can_write(self, byte: u8) -> bool {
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
    fn can_expand_to(self, text: &str) -> bool {
        let mut pairs = text
            .split(self.separator())
            .map(|item| item.matches('=').count());
        // A value is Unicode text. Only a reserved expansion can copy other triplets from it.
        let is_text = || percent_decode(text.as_bytes()).decode_utf8().is_ok();
        has_whole_triplets(text)
            && (self.allows_reserved() || is_text())
            && match (self.modifier, self.operator) {
                (Modifier::None, _) => self.value_in(text).is_some(),
                (Modifier::Prefix(limit), _) => {
                    self.value_in(text).is_some_and(|v| characters(v) <= limit)
                }
                (Modifier::Explode, Some('+' | '#')) => true,
                (Modifier::Explode, Some('?' | '&')) => pairs.all(|signs| signs == 1),
                (Modifier::Explode, Some(';'))
                    if text.split(';').any(|item| item.ends_with('=')) =>
                {
                    false
                }
                // Names and values can hold dots, so not every dot parts two pairs.
                (Modifier::Explode, Some(';' | '.')) => pairs.all(|signs| signs <= 1),
                (Modifier::Explode, _) => !text.contains('=') || pairs.all(|signs| signs == 1),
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

/// Whether two uses of one variable can come from the same value.
fn agree((a, a_text): (Variable, Option<&str>), (b, b_text): (Variable, Option<&str>)) -> bool {
    let (Some(a_text), Some(b_text)) = (a_text, b_text) else {
        return a_text == b_text;
    };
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
