//! Tells whether any values expand a template to a given URI.
//!
//! This searches for the text that each variable stands for. Its outcome from each place is
//! remembered, except while the value of a repeated variable bears on it.

use std::collections::HashMap;

use rustc_hash::FxHashSet;

use super::variable::{Use, Variable};
use super::{Part, Template, starts_with_literal};

/// The search recurses once for each part.
const MOST_PARTS: usize = 500;
const BASE_STEPS: usize = 50_000;
const STEPS_PER_BYTE: usize = 100;
const MOST_STEPS: usize = 10_000_000;

impl<'a> Template<'a> {
    /// Whether the literal parts occur in a URI, in order. This rules out most URIs without a search.
    fn has_its_literals(&self, uri: &str) -> bool {
        let uri = uri.to_ascii_lowercase();
        let mut rest = &uri[..];
        for part in &self.parts {
            let Part::Literal(text) = part else { continue };
            if text.len() > rest.len() {
                return false;
            }
            match rest.split_once(&text.to_ascii_lowercase()) {
                Some((_, after)) => rest = after,
                None => return false,
            }
        }
        true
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
        let last_use = self.parts.iter().map(|it| last_uses[name(it)]).collect();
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
    /// The uses so far of variables that occur more than once.
    bound: Vec<Bound<'a>>,
    /// For each part, the places from which nothing matches, with whether its expression had started.
    failed: Vec<FxHashSet<(usize, bool)>>,
    /// The steps that are left. Each method gives `None` when they run out.
    steps: usize,
}

struct Bound<'a> {
    used: Use<'a>,
    /// The last part with its variable.
    last: usize,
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
        let is_free = self.bound.iter().all(|it| it.last < part);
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
                .take_while(|&it| variable.can_write(it))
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
        let used = Use { variable, text };
        let is_repeated = last > part || self.bound.iter().any(|it| it.last == last);
        if is_repeated {
            self.bound.push(Bound { used, last });
        }
        // What follows rules out most ends at once, so the costlier tests come after it.
        let follows = match self.parts.get(part + 1) {
            Some(Part::Variable(_)) => true,
            Some(Part::Literal(literal)) => starts_with_literal(&self.uri[end..], literal),
            None => end == self.uri.len(),
        };
        let mut steps = 1 + depth;
        if follows {
            let length = text.map_or(0, str::len);
            let comparisons = if is_repeated { depth } else { 0 };
            steps = (steps + length / 8).saturating_add(comparisons.saturating_mul(length));
        }
        self.spend(steps)?;
        let mut earlier = self.bound[..depth].iter().filter(|it| it.last == last);
        let fits = follows
            && text.is_none_or(|text| variable.can_expand_to(text))
            && earlier.all(|it| used.agrees_with(it.used));
        let found = fits && self.from(part + 1, end, started)?;
        self.bound.truncate(depth);
        Some(found)
    }
}
