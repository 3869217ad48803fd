//! Walks two schemas side by side, from the root down through what applies to the same values.

use std::collections::{BTreeSet, HashSet, VecDeque};

use mcprules_model::Value;

use super::keywords::{self, Constraint};
use super::node::{At, Node, Schema};
use crate::{Behavior, Line};

/// The subschemas that each side applies to the same values, and what they are there for.
#[derive(Clone)]
pub(super) struct Visit<'a> {
    pub entries: [Vec<At<'a>>; 2],
    /// Which way findings move when these subschemas accept less. `None` if that can't be told.
    pub tightening: Option<Behavior>,
    /// The `if`, `not` or the like on each side that asks these subschemas, if they report nothing
    /// themselves.
    pub asked_by: Option<[At<'a>; 2]>,
    /// Where the sides began to apply different subschemas.
    pub fork: Option<String>,
    subject: Subject<'a>,
}

/// Which values a visit is about.
#[derive(Clone, Copy)]
enum Subject<'a> {
    Member(&'a str),
    MembersMatching(&'a str),
    Other(&'static str),
}

/// Calls `note` with each constraint that either side has.
pub(super) fn walk<'a>(schemas: &[Schema<'a>; 2], note: impl FnMut(&Visit<'a>, Constraint<'a>)) {
    let roots = Visit {
        entries: schemas.each_ref().map(|schema| vec![schema.root.clone()]),
        tightening: Some(Behavior::Stricter),
        asked_by: None,
        fork: None,
        subject: Subject::Other("a document"),
    };
    let mut walk = Walk {
        schemas,
        note,
        waiting: VecDeque::from([roots.clone()]),
        seen: HashSet::new(),
    };
    walk.finish();
    // What lies behind a reference that wasn't followed is still compared, by its name.
    if schemas.iter().any(|it| it.has_opaque_reference.get()) {
        let definitions = schemas.each_ref().map(|schema| schema.root.get("$defs"));
        for (name, _) in definitions[1].iter().flat_map(|all| all.value.members()) {
            let found = definitions.each_ref().map(|all| all.as_ref()?.get(name));
            if let [Some(old), Some(new)] = found {
                walk.descend(&roots, [vec![old], vec![new]], Subject::Other("a value"));
            }
        }
        walk.finish();
    }
}

/// The pointers of each side's subschemas, how they count, and what asks them.
type Seen = ([Vec<String>; 2], Option<Behavior>, Option<String>);

struct Walk<'s, 'a, F> {
    schemas: &'s [Schema<'a>; 2],
    note: F,
    waiting: VecDeque<Visit<'a>>,
    seen: HashSet<Seen>,
}

fn pointers(parts: &[At]) -> Vec<String> {
    parts.iter().map(|part| part.pointer.clone()).collect()
}

impl<'a, F: FnMut(&Visit<'a>, Constraint<'a>)> Walk<'_, 'a, F> {
    fn finish(&mut self) {
        while let Some(mut visit) = self.waiting.pop_front() {
            let nodes = [0, 1].map(|side| self.schemas[side].node(&visit.entries[side]));
            let reached = nodes.each_ref().map(|node| pointers(&node.0));
            if reached[0] == reached[1] {
                visit.fork = None;
            } else if visit.fork.is_none() {
                let [old, new] = &visit.entries;
                let own = |at: &&At| !reached.iter().all(|side| side.contains(&at.pointer));
                let entry = new.iter().chain(old).find(own).or(new.first());
                visit.fork = entry.map(|at| at.pointer.clone());
            }
            let asker = visit.asked_by.as_ref().map(|[_, new]| new.pointer.clone());
            if self.seen.insert((reached, visit.tightening, asker)) {
                self.compare(&visit, nodes.each_ref());
            }
        }
    }

    fn descend(&mut self, from: &Visit<'a>, entries: [Vec<At<'a>>; 2], subject: Subject<'a>) {
        if entries.iter().any(|side| !side.is_empty()) {
            self.waiting.push_back(Visit {
                entries,
                tightening: from.tightening,
                asked_by: from.asked_by.clone(),
                fork: from.fork.clone(),
                subject,
            });
        }
    }

    /// Visits subschemas that report nothing themselves. `effect` is what it does to `askers` when
    /// they accept less.
    fn ask(
        &mut self,
        from: &Visit<'a>,
        askers: [&At<'a>; 2],
        asked: [&At<'a>; 2],
        effect: Option<Behavior>,
    ) {
        let from = Visit {
            tightening: from.effect(effect),
            asked_by: Some((from.asked_by.clone()).unwrap_or_else(|| askers.map(At::clone))),
            ..from.clone()
        };
        self.descend(
            &from,
            asked.map(|at| vec![at.clone()]),
            Subject::Other("a value"),
        );
    }

    fn compare(&mut self, visit: &Visit<'a>, nodes: [&Node<'a>; 2]) {
        let refusals = nodes.map(|node| node.refusal().cloned());
        if refusals.iter().any(Option::is_some) {
            return (self.note)(visit, refusal(visit, refusals));
        }
        let unfollowed = [0, 1].map(|side| {
            let mut references = nodes[side].keyword("$ref");
            references.retain(|at| self.schemas[side].target(at).is_none());
            references
        });
        for constraint in
            (keywords::constraints(nodes).into_iter()).chain(keywords::opaque(unfollowed))
        {
            (self.note)(visit, constraint);
        }
        self.members_and_items(visit, nodes);
        self.conditions(visit, nodes);
        for (name, effect) in [("not", Behavior::Looser), ("contains", Behavior::Stricter)] {
            for uses in pair_up(nodes.map(|node| node.keyword(name)), &[|at| Some(at.value)]) {
                if let [Some(old), Some(new)] = &uses {
                    self.ask(visit, [old, new], [old, new], Some(effect));
                }
                (self.note)(visit, presence(uses));
            }
        }
        for (name, effect) in [("anyOf", Some(Behavior::Stricter)), ("oneOf", None)] {
            for uses in pair_up(nodes.map(|node| node.keyword(name)), &[|at| Some(at.value)]) {
                if let [Some(old), Some(new)] = &uses {
                    self.alternatives(visit, [old, new], effect);
                }
                (self.note)(visit, presence(uses));
            }
        }
    }

    fn members_and_items(&mut self, visit: &Visit<'a>, nodes: [&Node<'a>; 2]) {
        let names_in = |keyword| -> BTreeSet<&'a str> {
            nodes
                .iter()
                .flat_map(|node| node.names_in(keyword))
                .collect()
        };
        for name in names_in("properties") {
            let entries = [0, 1].map(|side| self.schemas[side].member(nodes[side], name));
            self.descend(visit, entries, Subject::Member(name));
        }
        for pattern in names_in("patternProperties") {
            let entries = nodes.map(|node| node.other_members(Some(pattern)));
            self.descend(visit, entries, Subject::MembersMatching(pattern));
        }
        let others = nodes.map(|node| node.other_members(None));
        self.descend(visit, others, Subject::Other("any other member"));
        let names = nodes.map(|node| node.keyword("propertyNames"));
        self.descend(visit, names, Subject::Other("any member"));
        for name in names_in("dependentSchemas") {
            let of_name = |node: &Node<'a>| {
                let maps = node.keyword("dependentSchemas");
                maps.iter().filter_map(|map| map.get(name)).collect()
            };
            self.descend(visit, nodes.map(of_name), Subject::Member(name));
        }
        let prefixes = nodes.iter().flat_map(|node| node.keyword("prefixItems"));
        let longest = prefixes.map(|at| at.value.items().len()).max();
        for index in 0..=longest.unwrap_or(0) {
            self.descend(
                visit,
                nodes.map(|node| node.item(index)),
                Subject::Other("an item"),
            );
        }
    }

    fn alternatives(&mut self, visit: &Visit<'a>, lists: [&At<'a>; 2], effect: Option<Behavior>) {
        for branches in pair_up(lists.map(At::items), &[|at| Some(at.value)]) {
            let (direction, words) = match &branches {
                [Some(old), Some(new)] => {
                    self.ask(visit, lists, [old, new], effect);
                    continue;
                }
                [Some(_), None] => (effect, "an alternative was removed"),
                [None, _] => (effect.map(Behavior::reversed), "an alternative was added"),
            };
            let at = lists.map(|list| Some(list.clone()));
            (self.note)(visit, Constraint::changed(at, direction, Line::new(words)));
        }
    }

    fn conditions(&mut self, visit: &Visit<'a>, nodes: [&Node<'a>; 2]) {
        let has = |part: &At, name| part.value.get(name).is_some();
        let conditionals = nodes.map(|node| {
            let is_conditional = |it: &&At| has(it, "if") && (has(it, "then") || has(it, "else"));
            node.0.iter().filter(is_conditional).cloned().collect()
        });
        let keys: [Key; 3] = [
            |at| Some(at.value),
            |at| at.value.get("if"),
            |at| at.value.get("then"),
        ];
        for parts in pair_up(conditionals, &keys) {
            let [guards, thens, elses] = ["if", "then", "else"]
                .map(|name| parts.each_ref().map(|part| part.as_ref()?.get(name)));
            let [has_then, has_else] = [&thens, &elses].map(|it| it.iter().any(Option::is_some));
            let selections = guards
                .each_ref()
                .map(|guard| self.selection(guard.as_ref()?, nodes));
            let [Some(old), Some(new)] = &guards else {
                // A variant that comes or goes with its selector's value changes nothing else.
                let is_idle = selections.iter().flatten().any(|it| it.values.is_empty());
                if has_else || !is_idle {
                    (self.note)(visit, presence(guards));
                }
                continue;
            };
            if selections[0].is_none() || selections[0] != selections[1] {
                // A narrower guard takes values from `then` and gives them to `else`.
                let effect = (has_then != has_else).then(|| Behavior::of(has_else, has_then));
                self.ask(visit, [old, new], [old, new], effect);
            }
            for branches in [thens, elses] {
                self.descend(
                    visit,
                    branches.map(Vec::from_iter),
                    Subject::Other("this variant"),
                );
            }
        }
    }

    /// What a guard selects, if all it asks is that one member has certain values.
    fn selection(&self, guard: &At<'a>, nodes: [&Node<'a>; 2]) -> Option<Selection<'a>> {
        let [(name, selector)] = guard.value.get("properties")?.as_object()?.members() else {
            return None;
        };
        let is_required = (guard.value.get("required")?.items()).contains(&name.as_str().into());
        let selector = Node(vec![At {
            pointer: String::new(),
            value: selector,
        }]);
        let is_plain = selector.0.iter().all(|it| it.value.members().len() == 1);
        let mut values: HashSet<&Value> = selector.values()?.into_iter().collect();
        let allowed = [0, 1].map(|side| {
            let schema = &self.schemas[side];
            schema.node(&schema.member(nodes[side], name)).values()
        });
        let allows =
            |side: usize, value| allowed[side].as_ref().is_none_or(|it| it.contains(&value));
        values.retain(|value| allows(0, value) == allows(1, value));
        let rest = guard
            .value
            .members()
            .filter(|(key, _)| *key != "properties");
        (is_required && is_plain).then(|| Selection {
            name,
            values,
            rest: rest.collect(),
        })
    }
}

#[derive(PartialEq)]
struct Selection<'a> {
    name: &'a str,
    /// The selected values, without those that only one side lets the member have.
    values: HashSet<&'a Value>,
    /// The guard's other keywords.
    rest: HashSet<(&'a str, &'a Value)>,
}

impl Visit<'_> {
    /// Which way findings move when these subschemas move in a direction.
    pub fn effect(&self, direction: Option<Behavior>) -> Option<Behavior> {
        match (direction?, self.tightening) {
            (Behavior::Same, _) => direction,
            (_, None) => None,
            (direction, Some(Behavior::Looser)) => Some(direction.reversed()),
            (direction, Some(_)) => Some(direction),
        }
    }
}

/// Values that at least one side rejects outright. The other side's keywords then don't matter.
fn refusal<'a>(visit: &Visit<'a>, [old, new]: [Option<At<'a>>; 2]) -> Constraint<'a> {
    let (direction, verdict) = match (&old, &new) {
        (Some(_), Some(_)) => return Constraint::kept([old, new]),
        (None, _) => (Behavior::Stricter, " is no longer allowed"),
        (_, None) => (Behavior::Looser, " is now allowed"),
    };
    let (member, subject) = match visit.subject {
        Subject::Member(name) => (Some(name), Line::new("the member ").code(name)),
        Subject::MembersMatching(it) => (None, Line::new("a member that matches ").code(it)),
        Subject::Other(words) => (None, Line::new(words)),
    };
    Constraint {
        member,
        ..Constraint::changed([old, new], Some(direction), subject.text(verdict))
    }
}

/// A keyword that constrains by being there.
fn presence(at: [Option<At>; 2]) -> Constraint {
    let (keyword, direction, verb) = match &at {
        [None, Some(new)] => (new, Behavior::Stricter, " was added"),
        [Some(old), None] => (old, Behavior::Looser, " was removed"),
        _ => return Constraint::kept(at),
    };
    let words = Line::default().code(keyword.name()).text(verb);
    Constraint::changed(at, Some(direction), words)
}

type Key = for<'a> fn(&At<'a>) -> Option<&'a Value>;

/// Lines up two lists whose order means nothing: by each key in turn, and the rest as they come.
fn pair_up<'a>([mut old, mut new]: [Vec<At<'a>>; 2], keys: &[Key]) -> Vec<[Option<At<'a>>; 2]> {
    let mut pairs = Vec::new();
    for key in keys {
        old.retain(|ours| {
            let twin = (new.iter()).position(|it| key(it).is_some() && key(it) == key(ours));
            pairs.extend(twin.map(|at| [Some(ours.clone()), Some(new.remove(at))]));
            twin.is_none()
        });
    }
    let longest = old.len().max(new.len());
    pairs.extend((0..longest).map(|at| [old.get(at).cloned(), new.get(at).cloned()]));
    pairs
}
