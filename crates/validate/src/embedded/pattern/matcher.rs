//! Matches a pattern by carrying all the states that it can be in through each of its parts.
//!
//! Equal states merge, so `(a+)+` doesn't take the exponential time that backtracking does. Only a
//! back-reference can tell in which order JavaScript tries things, so only then is that order kept.

use rustc_hash::{FxHashMap, FxHashSet};

use super::class::{CASES_STEPS, Set, cases};
use super::syntax::{Lookaround, Node, Pattern, Reference, Repeat, units};
use crate::embedded::steps::spend;

/// The steps for starting on anything, for each state that is moved, and for each that is looked up.
const START: usize = 12;
const MOVE: usize = 4;
const LOOK_UP: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct State {
    at: u32,
    /// An index into [`Matcher::captures`].
    captures: u32,
}

/// Where a group was entered, and where it was left.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Capture {
    group: usize,
    from: u32,
    to: Option<u32>,
}

struct Matcher<'p> {
    pattern: &'p Pattern,
    text: Vec<u32>,
    keeps_order: bool,
    /// Whether the text is being read from right to left, as it is for a lookbehind.
    backward: bool,
    /// Each distinct list of captures, and its index.
    captures: Vec<Vec<Capture>>,
    indexes: FxHashMap<Vec<Capture>, u32>,
}

/// Every method gives `None` when the steps run out.
pub(super) fn is_match(pattern: &Pattern, text: &str) -> Option<bool> {
    spend(4 * START + MOVE * text.len() + pattern.groups.len())?;
    let mut matcher = Matcher {
        pattern,
        text: units(text, pattern.is_unicode),
        keeps_order: pattern.groups.iter().any(|group| group.is_read),
        backward: false,
        captures: Vec::new(),
        indexes: FxHashMap::default(),
    };
    if matcher.keeps_order {
        matcher.index_of(Vec::new());
    }
    let ends = matcher.advance(&pattern.root, matcher.everywhere())?;
    Some(!ends.is_empty())
}

impl Matcher<'_> {
    fn everywhere(&self) -> Vec<State> {
        let positions = 0..=self.text.len() as u32;
        positions.map(|at| State { at, captures: 0 }).collect()
    }

    /// The character after a state or, going backward, before it.
    fn next(&self, state: State, backward: bool) -> Option<u32> {
        let index = state.at.checked_sub(backward.into())?;
        self.text.get(index as usize).copied()
    }

    /// The states in which a match of `node` can end, if it starts in one of `states`.
    fn advance(&mut self, node: &Node, mut states: Vec<State>) -> Option<Vec<State>> {
        spend(MOVE * (1 + states.len()))?;
        let is_unicode = self.pattern.is_unicode;
        match node {
            _ if states.is_empty() => {}
            Node::Unit(unit) => self.consume(&mut states, |next| next == *unit),
            Node::Class(class) => {
                spend(class.steps().saturating_mul(states.len()))?;
                self.consume(&mut states, |next| class.contains(next, is_unicode));
            }
            Node::Start { multiline } | Node::End { multiline } => states.retain(|&state| {
                let beyond = self.next(state, matches!(node, Node::Start { .. }));
                beyond.is_none_or(|unit| *multiline && Set::LineEnd.contains(unit))
            }),
            Node::Boundary { word, negated } => states.retain(|&state| {
                let is_word = |side| {
                    self.next(state, side)
                        .is_some_and(|unit| word.contains(unit))
                };
                (is_word(true) != is_word(false)) != *negated
            }),
            Node::Sequence(parts) => {
                let backward = self.backward;
                let mut advance = |states, part| self.advance(part, states);
                return match backward {
                    false => parts.iter().try_fold(states, &mut advance),
                    true => parts.iter().try_rfold(states, &mut advance),
                };
            }
            Node::Alternatives(all) => return self.alternatives(all, &states),
            Node::Group(group, body) => return self.group(*group, body, states),
            Node::Lookaround(look) => return self.lookaround(look, states),
            Node::Repeat(repeat) => return self.repeat(repeat, states),
            Node::BackReference { to, ignore_case } => {
                return self.back_reference(to, *ignore_case, states);
            }
        }
        Some(states)
    }

    /// [Advances](Self::advance) in a direction of its own.
    fn advance_in(&mut self, backward: bool, node: &Node, from: Vec<State>) -> Option<Vec<State>> {
        let outer = std::mem::replace(&mut self.backward, backward);
        let ends = self.advance(node, from);
        self.backward = outer;
        ends
    }

    fn consume(&self, states: &mut Vec<State>, accepts: impl Fn(u32) -> bool) {
        states.retain(|&state| self.next(state, self.backward).is_some_and(&accepts));
        for state in states {
            match self.backward {
                true => state.at -= 1,
                false => state.at += 1,
            }
        }
    }

    fn alternatives(&mut self, all: &[Node], states: &[State]) -> Option<Vec<State>> {
        let (mut ends, mut seen) = (Vec::new(), FxHashSet::default());
        // In order, one state tries every alternative before the next state tries any.
        for starts in states.chunks(if self.keeps_order { 1 } else { states.len() }) {
            for alternative in all {
                let found = self.advance(alternative, starts.to_vec())?;
                spend(START + LOOK_UP * found.len())?;
                ends.extend(found.into_iter().filter(|&end| seen.insert(end)));
            }
        }
        Some(ends)
    }

    fn lookaround(&mut self, look: &Lookaround, mut states: Vec<State>) -> Option<Vec<State>> {
        let (body, behind, negated) = (&look.body, look.behind, look.negated);
        // One pass in the other direction finds all the places at which the body matches.
        if !self.keeps_order && states.len() > self.text.len() / 4 {
            let found = self.advance_in(!behind, body, self.everywhere())?;
            spend(START + LOOK_UP * (found.len() + states.len()))?;
            let found: FxHashSet<_> = found.into_iter().collect();
            states.retain(|state| found.contains(state) != negated);
            return Some(states);
        }
        let mut kept = Vec::new();
        for state in states {
            spend(START)?;
            match (self.advance_in(behind, body, vec![state])?.first(), negated) {
                (Some(&first), false) => kept.push(State {
                    at: state.at,
                    ..first
                }),
                (None, true) => kept.push(state),
                _ => {}
            }
        }
        Some(kept)
    }

    /// One round of a repetition, which forgets what its groups captured in the last.
    fn round(&mut self, repeat: &Repeat, mut states: Vec<State>) -> Option<Vec<State>> {
        spend(START)?;
        if self.keeps_order && !repeat.groups.is_empty() {
            self.edit_captures(&mut states, |captures, _| {
                captures.retain(|capture| !repeat.groups.contains(&capture.group));
            })?;
        }
        self.advance(&repeat.body, states)
    }

    fn repeat(&mut self, repeat: &Repeat, mut states: Vec<State>) -> Option<Vec<State>> {
        for _ in 0..repeat.min {
            let next = self.round(repeat, states.clone())?;
            if next == states {
                break;
            }
            states = next;
        }
        let rounds = repeat.max - repeat.min;
        if self.keeps_order {
            return self.repeat_in_order(repeat, rounds, states);
        }
        let (mut ends, mut seen) = (Vec::new(), FxHashSet::default());
        for round in 0..=rounds {
            spend(LOOK_UP * states.len())?;
            states.retain(|&state| seen.insert(state));
            ends.extend_from_slice(&states);
            if states.is_empty() || round == rounds {
                break;
            }
            states = self.round(repeat, states)?;
        }
        Some(ends)
    }

    /// The optional rounds of a repetition, depth first.
    fn repeat_in_order(
        &mut self,
        repeat: &Repeat,
        rounds: usize,
        states: Vec<State>,
    ) -> Option<Vec<State>> {
        // More rounds than characters never run out. Not counting them lets equal states merge.
        let used = usize::from(rounds <= self.text.len());
        // A stack of states, each with the rounds that it has left. One with none is an end.
        let mut pending = Vec::from_iter(states.into_iter().rev().map(|state| (state, rounds)));
        let (mut ends, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some((state, left)) = pending.pop() {
            spend(2 * LOOK_UP)?;
            if !seen.insert((state, left)) {
                continue;
            } else if left == 0 {
                ends.push(state);
                continue;
            }
            let further = self.round(repeat, vec![state])?.into_iter().rev();
            // A round that matches nothing doesn't count.
            let further = further.filter(|next| next.at != state.at);
            let further = further.map(|next| (next, left - used));
            let stop = [(state, 0)];
            match repeat.greedy {
                true => pending.extend(stop.into_iter().chain(further)),
                false => pending.extend(further.chain(stop)),
            }
        }
        Some(ends)
    }

    fn index_of(&mut self, captures: Vec<Capture>) -> u32 {
        *self.indexes.entry(captures).or_insert_with_key(|captures| {
            self.captures.push(captures.clone());
            self.captures.len() as u32 - 1
        })
    }

    fn edit_captures(
        &mut self,
        states: &mut [State],
        edit: impl Fn(&mut Vec<Capture>, u32),
    ) -> Option<()> {
        for state in states {
            let mut captures = self.captures[state.captures as usize].clone();
            spend(10 * LOOK_UP * (1 + captures.len()))?;
            edit(&mut captures, state.at);
            state.captures = self.index_of(captures);
        }
        Some(())
    }

    fn group(&mut self, group: usize, body: &Node, mut states: Vec<State>) -> Option<Vec<State>> {
        if !self.pattern.groups[group].is_read {
            return self.advance(body, states);
        }
        self.edit_captures(&mut states, |captures, from| {
            captures.push(Capture {
                group,
                from,
                to: None,
            })
        })?;
        let mut ends = self.advance(body, states)?;
        self.edit_captures(&mut ends, |captures, at| {
            let own = captures.iter_mut().filter(|capture| capture.group == group);
            own.for_each(|capture| capture.to = Some(at));
        })?;
        Some(ends)
    }

    fn back_reference(
        &self,
        to: &Reference,
        ignore_case: bool,
        states: Vec<State>,
    ) -> Option<Vec<State>> {
        let is_meant = |capture: &&Capture| match to {
            Reference::Index(group) => capture.group == *group,
            Reference::Name(name) => self.pattern.groups[capture.group].name.as_ref() == Some(name),
        };
        let is_same = |(a, b): (&u32, &u32)| {
            a == b || (ignore_case && cases(*a, self.pattern.is_unicode).contains(b))
        };
        let mut ends = Vec::new();
        for state in states {
            let captures = &self.captures[state.captures as usize];
            let wanted = match captures.iter().find(is_meant) {
                Some(&Capture {
                    from, to: Some(to), ..
                }) => &self.text[from.min(to) as usize..from.max(to) as usize],
                // A group that hasn't matched stands for the empty string.
                _ => &[],
            };
            spend(MOVE * captures.len())?;
            let each = if ignore_case { CASES_STEPS } else { 1 };
            spend(wanted.len().saturating_mul(each))?;
            let here = state.at as usize;
            let end = match self.backward {
                true => here.checked_sub(wanted.len()),
                false => Some(here + wanted.len()),
            };
            if let Some(end) = end
                && let Some(found) = self.text.get(here.min(end)..here.max(end))
                && found.iter().zip(wanted).all(is_same)
            {
                let at = end as u32;
                ends.push(State { at, ..state });
            }
        }
        Some(ends)
    }
}
