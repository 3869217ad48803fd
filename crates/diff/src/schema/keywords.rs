//! Compares the keywords that judge a value by itself, such as bounds, `type` and `required`.

use std::collections::{BTreeSet, HashSet};

use mcprules_model::Value;

use super::node::{At, Node};
use crate::{Behavior, Line, word_diff};

/// The keywords that only describe.
const ANNOTATIONS: [&str; 6] = [
    "title",
    "description",
    "$comment",
    "default",
    "examples",
    "deprecated",
];

/// Keywords that bound one measure, with the sign that makes a greater number the tighter one, and
/// the number that holds without them.
const BOUNDS: [(&[&str], f64, f64); 10] = [
    (&["minimum", "exclusiveMinimum"], 1.0, f64::NEG_INFINITY),
    (&["maximum", "exclusiveMaximum"], -1.0, f64::INFINITY),
    (&["minLength"], 1.0, 0.0),
    (&["maxLength"], -1.0, f64::INFINITY),
    (&["minItems"], 1.0, 0.0),
    (&["maxItems"], -1.0, f64::INFINITY),
    (&["minProperties"], 1.0, 0.0),
    (&["maxProperties"], -1.0, f64::INFINITY),
    (&["minContains"], 1.0, 1.0),
    (&["maxContains"], -1.0, f64::INFINITY),
];

/// Keywords for which only their coming and going has a direction.
const OPAQUE: [&str; 5] = [
    "pattern",
    "format",
    "multipleOf",
    "uniqueItems",
    "$dynamicRef",
];

/// The sorts of value that `type` tells apart. `number` stands for those that aren't integers.
const TYPES: [&str; 7] = [
    "null", "boolean", "integer", "number", "string", "array", "object",
];

/// One constraint on both sides.
pub(super) struct Constraint<'a> {
    /// The keyword on the old and on the new side.
    pub at: [Option<At<'a>>; 2],
    /// The member that it requires or rejects.
    pub member: Option<&'a str>,
    /// Which way it moved, and how to say so. `None` as the direction means that it can't be told.
    pub change: Option<(Option<Behavior>, Line)>,
}

impl<'a> Constraint<'a> {
    pub fn kept(at: [Option<At<'a>>; 2]) -> Self {
        Self {
            at,
            member: None,
            change: None,
        }
    }

    pub fn changed(at: [Option<At<'a>>; 2], direction: Option<Behavior>, words: Line) -> Self {
        Self {
            change: Some((direction, words)),
            ..Self::kept(at)
        }
    }

    /// A constraint that is described by its keyword's value on each side.
    fn quoted(at: [Option<At<'a>>; 2], direction: Option<Behavior>) -> Self {
        let quote = |at: &At| format!("{}: {}", at.name(), at.value);
        let words = match at.each_ref().map(|at| at.as_ref().map(quote)) {
            _ if direction == Some(Behavior::Same) => return Self::kept(at),
            [Some(old), Some(new)] => Line::default().code(old).text(" became ").code(new),
            [None, Some(new)] => Line::default().code(new).text(" was added"),
            [old, None] => (Line::default().code(old.unwrap_or_default())).text(" was removed"),
        };
        Self::changed(at, direction, words)
    }
}

type Nodes<'n, 'a> = [&'n Node<'a>; 2];

/// The constraints that either side puts on a value itself.
pub(super) fn constraints<'a>(nodes: Nodes<'_, 'a>) -> Vec<Constraint<'a>> {
    let mut all: Vec<_> = types(nodes).into_iter().collect();
    all.extend(values(nodes));
    all.extend(BOUNDS.map(|(names, sign, default)| bound(nodes, names, sign, default)));
    all.extend(required(nodes));
    for name in OPAQUE {
        all.extend(opaque(nodes.map(|node| node.keyword(name))));
    }
    all.extend(ANNOTATIONS.iter().filter_map(|name| wording(nodes, name)));
    all
}

/// The use of a keyword on each side that the other lacks, or else the last.
fn differing<'a>(uses: [Vec<At<'a>>; 2]) -> [Option<At<'a>>; 2] {
    [0, 1].map(|side| {
        let is_own = |at: &&At| uses[1 - side].iter().all(|other| other.value != at.value);
        uses[side]
            .iter()
            .find(is_own)
            .or(uses[side].last())
            .cloned()
    })
}

fn types<'a>(nodes: Nodes<'_, 'a>) -> Option<Constraint<'a>> {
    let uses = nodes.map(|node| node.keyword("type"));
    let allows = |at: &At, sort: &str| {
        let mut names = at
            .value
            .items()
            .iter()
            .chain([at.value])
            .filter_map(Value::as_str);
        names.any(|name| name == sort || (name, sort) == ("number", "integer"))
    };
    let [old, new] = uses.each_ref().map(|uses| {
        let allowed = |sort: &&str| uses.iter().all(|at| allows(at, sort));
        TYPES.into_iter().filter(allowed).collect::<BTreeSet<_>>()
    });
    let direction = Behavior::of(!old.is_subset(&new), !new.is_subset(&old));
    let constrains = old.len().min(new.len()) < TYPES.len();
    constrains.then(|| Constraint::quoted(differing(uses), Some(direction)))
}

fn values<'a>(nodes: Nodes<'_, 'a>) -> Vec<Constraint<'a>> {
    let at = differing(nodes.map(|node| [node.keyword("enum"), node.keyword("const")].concat()));
    let (old, new) = match nodes.map(Node::values) {
        [Some(old), Some(new)] => (old, new),
        [old, new] => {
            let direction = Behavior::of(new.is_some(), old.is_some());
            return vec![Constraint::quoted(at, Some(direction))];
        }
    };
    let only_in = |ours: &[&Value], theirs: &[&Value], direction, verdict| {
        let mut seen: HashSet<&Value> = theirs.iter().copied().collect();
        let own = ours.iter().filter(|value| seen.insert(value));
        let own: Vec<String> = own.map(ToString::to_string).collect();
        let words = Line::default().code(own.join(", ")).text(verdict);
        (!own.is_empty()).then(|| Constraint::changed(at.clone(), Some(direction), words))
    };
    let removed = only_in(
        &old,
        &new,
        Behavior::Stricter,
        " is no longer a valid value",
    );
    let added = only_in(&new, &old, Behavior::Looser, " is now a valid value");
    [removed, added, Some(Constraint::kept(at))]
        .into_iter()
        .flatten()
        .collect()
}

fn bound<'a>(nodes: Nodes<'_, 'a>, names: &[&str], sign: f64, default: f64) -> Constraint<'a> {
    let tightness = |at: Option<&At>| {
        let number = at.and_then(|at| at.value.as_number());
        let is_exclusive = at.is_some_and(|at| at.name().starts_with("exclusive"));
        (
            sign * number.map_or(default, |it| it.as_f64()),
            is_exclusive,
        )
    };
    let at = nodes.map(|node| {
        let uses = names.iter().flat_map(|name| node.keyword(name));
        uses.reduce(|a, b| {
            if tightness(Some(&b)) > tightness(Some(&a)) {
                b
            } else {
                a
            }
        })
    });
    let [old, new] = at.each_ref().map(|at| tightness(at.as_ref()));
    Constraint::quoted(at, Some(Behavior::of(new > old, new < old)))
}

/// The members that are required always, or beside another.
fn required<'a>(nodes: Nodes<'_, 'a>) -> Vec<Constraint<'a>> {
    let mut members = std::collections::BTreeMap::<_, [Option<At>; 2]>::new();
    for (side, node) in nodes.into_iter().enumerate() {
        let mut note = |beside: Option<&'a str>, list: &'a Value, at: &At<'a>| {
            for name in list.items().iter().filter_map(Value::as_str) {
                members.entry((beside, name)).or_default()[side].get_or_insert(at.clone());
            }
        };
        for at in node.keyword("required") {
            note(None, at.value, &at);
        }
        for at in node.keyword("dependentRequired") {
            (at.value.members()).for_each(|(beside, list)| note(Some(beside), list, &at));
        }
    }
    let compare = |((beside, name), at): ((Option<&str>, &'a str), [Option<At<'a>>; 2])| {
        let direction = Behavior::of(at[0].is_none(), at[1].is_none());
        let when = if direction.gains() {
            "now"
        } else {
            "no longer"
        };
        let mut words = (Line::default().code(name)).text(format!(" is {when} required"));
        if let Some(other) = beside {
            words = words.text(" beside ").code(other);
        }
        Constraint {
            at,
            member: Some(name),
            change: (direction != Behavior::Same).then_some((Some(direction), words)),
        }
    };
    members.into_iter().map(compare).collect()
}

/// Compares the uses of a keyword whose values have no order.
pub(super) fn opaque(mut uses: [Vec<At>; 2]) -> Option<Constraint> {
    for uses in &mut uses {
        uses.retain(|at| *at.value != Value::Bool(false));
    }
    let [lost, gained] = [0, 1].map(|side| {
        let is_own = |at: &At| uses[1 - side].iter().all(|other| other.value != at.value);
        uses[side].iter().any(is_own)
    });
    let [old, new] = differing(uses);
    Some(match (lost, gained) {
        (true, true) => Constraint::quoted([old, new], None),
        (true, false) => Constraint::quoted([old, None], Some(Behavior::Looser)),
        (false, true) => Constraint::quoted([None, new], Some(Behavior::Stricter)),
        (false, false) => Constraint::kept([Some(old?), new]),
    })
}

fn wording<'a>(nodes: Nodes<'_, 'a>, name: &str) -> Option<Constraint<'a>> {
    let at = differing(nodes.map(|node| node.keyword(name)));
    let [old, new] = at.each_ref().map(|at| match at {
        Some(At { value, .. }) => value.as_str().map_or_else(|| value.to_string(), Into::into),
        None => String::new(),
    });
    let is_reworded = !old.split_whitespace().eq(new.split_whitespace());
    let words = || Line::new("reworded: ").then(word_diff(&old, &new).abridged());
    is_reworded.then(|| Constraint::changed(at, Some(Behavior::Same), words()))
}
