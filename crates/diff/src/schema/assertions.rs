//! Compares the keywords that judge a value by itself, such as bounds, `type` and `required`.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use mcprules_model::Value;
use mcprules_model::keywords::{self, Role};

use super::node::{Conjunction, Node};
use crate::comparison::Behavior;
use crate::line::{Line, became, code, reworded, text};
use crate::sides::{Side, Sides};

/// The sorts of value that `type` tells apart. `number` stands for those that aren't integers.
const TYPES: [&str; 7] = [
    "null", "boolean", "integer", "number", "string", "array", "object",
];

/// A keyword on each side that has it.
pub(super) type Keyword<'a> = Sides<Option<Node<'a>>>;

/// One constraint on both sides. An unchanged one matters too, as its owner may have changed.
pub(super) struct Constraint<'a> {
    pub keyword: Keyword<'a>,
    /// The member that it requires or rejects.
    pub member: Option<&'a str>,
    /// Which way it moved, and how to say so.
    pub change: Option<(Behavior, Line)>,
}

impl<'a> Constraint<'a> {
    /// It is unchanged if the direction is `Same`.
    pub fn new(keyword: Keyword<'a>, direction: Behavior, words: Line) -> Self {
        Self {
            keyword,
            member: None,
            change: (direction != Behavior::Same).then_some((direction, words)),
        }
    }

    pub fn about(self, member: Option<&'a str>) -> Self {
        Self { member, ..self }
    }

    /// A constraint that is described by its keyword's value on each side.
    fn quoted(keyword: Keyword<'a>, direction: Behavior) -> Self {
        let quote = |it: &Node| format!("{}: {}", it.name(), it.value);
        let quotes = keyword.map(|it| it.as_ref().map(quote));
        let words = became(&quotes);
        Self::new(keyword, direction, words)
    }

    /// A keyword that constrains by being there.
    pub fn presence(keyword: Keyword<'a>) -> Self {
        let names = keyword.map(|it| Some(it.as_ref()?.name().to_owned()));
        let direction = keyword.presence();
        let words = became(&names);
        Self::new(keyword, direction, words)
    }
}

/// The constraints that either side puts on a value itself.
pub(super) fn constraints<'a>(schemas: &Sides<Conjunction<'a>>) -> Vec<Constraint<'a>> {
    let uses = |names: &[&str]| -> Sides<Vec<Node<'a>>> {
        schemas.map(|schema| names.iter().flat_map(|it| schema.keyword(it)).collect())
    };
    let mut all = Vec::from_iter(types(&uses(&["type"])));
    all.extend(values(schemas, differing(&uses(&["enum", "const"]))));
    for (names, role, _) in keywords::TABLE {
        match *role {
            Role::Minimum(default) => all.push(bound(&uses(names), |it| it, default)),
            Role::Maximum => all.push(bound(&uses(names), |it| -it, f64::INFINITY)),
            _ => {}
        }
    }
    all.extend(required(&uses(&["required", "dependentRequired"])));
    for (names, role, _) in keywords::TABLE {
        let each = names.iter().map(|name| uses(&[name]));
        match role {
            Role::Assertion => all.extend(each.map(unordered)),
            Role::Annotation => all.extend(each.filter_map(wording)),
            _ => {}
        }
    }
    all
}

/// The first use of a keyword on each side whose value the other side lacks.
fn unshared<'a>(uses: &Sides<Vec<Node<'a>>>) -> Keyword<'a> {
    Sides::from_fn(|side| {
        let others = &uses[side.other()];
        let is_own = |it: &&Node| others.iter().all(|other| other.value != it.value);
        uses[side].iter().find(is_own).cloned()
    })
}

/// On each side, the [`unshared`] use of a keyword, or else its last use.
fn differing<'a>(uses: &Sides<Vec<Node<'a>>>) -> Keyword<'a> {
    let own = unshared(uses);
    Sides::from_fn(|side| own[side].as_ref().or(uses[side].last()).cloned())
}

fn types<'a>(uses: &Sides<Vec<Node<'a>>>) -> Option<Constraint<'a>> {
    let allows = |keyword: &Node, sort: &str| {
        let names = keyword.value.items().iter().chain([keyword.value]);
        let mut names = names.filter_map(Value::as_str);
        names.any(|name| name == sort || (name, sort) == ("number", "integer"))
    };
    let Sides { old, new } = uses.map(|uses| {
        let allowed = |sort: &&str| uses.iter().all(|keyword| allows(keyword, sort));
        TYPES.into_iter().filter(allowed).collect::<BTreeSet<_>>()
    });
    let direction = Behavior::of(!old.is_subset(&new), !new.is_subset(&old));
    let constrains = old.len().min(new.len()) < TYPES.len();
    constrains.then(|| Constraint::quoted(differing(uses), direction))
}

fn values<'a>(schemas: &Sides<Conjunction<'a>>, keyword: Keyword<'a>) -> Vec<Constraint<'a>> {
    let lists = schemas.map(Conjunction::values);
    let Some(lists) = lists.as_refs().both() else {
        let direction = lists.presence();
        return vec![Constraint::quoted(keyword, direction)];
    };
    let only_on = |side: Side, verdict| {
        let mut seen: HashSet<&Value> = lists[side.other()].iter().copied().collect();
        let own = lists[side].iter().filter(|value| seen.insert(value));
        let own = Vec::from_iter(own.map(ToString::to_string)).join(", ");
        // Only the other side reports such a value.
        let direction = (!own.is_empty()).then(|| Behavior::of_finding(side.other()));
        let words = code(own).text(verdict);
        Constraint::new(keyword.clone(), direction.unwrap_or_default(), words)
    };
    let removed = only_on(Side::Old, " is no longer a valid value");
    vec![removed, only_on(Side::New, " is now a valid value")]
}

/// Compares the tightest bound of each side. `rank` is greater for a tighter number.
fn bound<'a>(uses: &Sides<Vec<Node<'a>>>, rank: fn(f64) -> f64, default: f64) -> Constraint<'a> {
    let tightness = |bound: Option<&Node>| {
        let number = bound.and_then(|it| it.value.as_number());
        let is_exclusive = bound.is_some_and(|it| it.name().starts_with("exclusive"));
        (rank(number.map_or(default, |it| it.as_f64())), is_exclusive)
    };
    let is_tighter = |a: &Node, b: &Node| tightness(Some(a)) > tightness(Some(b));
    let tighter = |a, b| if is_tighter(&b, &a) { b } else { a };
    let keyword = uses.map(|uses| uses.iter().cloned().reduce(tighter));
    let Sides { old, new } = keyword.map(|it| tightness(it.as_ref()));
    Constraint::quoted(keyword, Behavior::of(new > old, new < old))
}

/// The members that are required always, or beside another.
fn required<'a>(uses: &Sides<Vec<Node<'a>>>) -> Vec<Constraint<'a>> {
    let mut members = BTreeMap::<_, Keyword>::new();
    for side in Side::BOTH {
        for keyword in &uses[side] {
            let dependent = keyword.value.members().map(|(it, list)| (Some(it), list));
            for (beside, list) in dependent.chain([(None, keyword.value)]) {
                for name in list.items().iter().filter_map(Value::as_str) {
                    members.entry((beside, name)).or_default()[side].get_or_insert(keyword.clone());
                }
            }
        }
    }
    let compare = |((beside, name), keyword): ((Option<&str>, &'a str), Keyword<'a>)| {
        let direction = keyword.presence();
        let words = code(name).text(match direction {
            Behavior::Stricter => " is now required",
            _ => " is no longer required",
        });
        let condition = beside.map(|other| text(" beside ").code(other));
        let words = words.append(condition.unwrap_or_default());
        Constraint::new(keyword, direction, words).about(Some(name))
    };
    members.into_iter().map(compare).collect()
}

/// Compares the uses of a keyword whose values have no order, such as `pattern`. Only its coming
/// and going has a direction.
pub(super) fn unordered(mut uses: Sides<Vec<Node>>) -> Constraint {
    for side in Side::BOTH {
        // `uniqueItems: false` asserts nothing.
        uses[side].retain(|it| *it.value != Value::Bool(false));
    }
    let own = unshared(&uses);
    let direction = match own.presence() {
        _ if own.as_refs().both().is_some() => Behavior::Unknown,
        Behavior::Same => return Constraint::quoted(differing(&uses), Behavior::Same),
        one_way => one_way,
    };
    Constraint::quoted(own, direction)
}

/// A reworded annotation, which is the only change with the direction `Same`.
fn wording(uses: Sides<Vec<Node>>) -> Option<Constraint> {
    let keyword = differing(&uses);
    let texts = keyword.map(|it| Some(it.as_ref()?.value.unquoted()));
    let Sides { old, new } = texts.map(|it| it.as_deref().unwrap_or_default());
    (!old.split_whitespace().eq(new.split_whitespace())).then(|| Constraint {
        keyword,
        member: None,
        change: Some((Behavior::Same, reworded(old, new))),
    })
}
