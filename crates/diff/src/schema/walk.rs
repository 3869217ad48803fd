//! Walks two schemas side by side, from the root down through what applies to the same values.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::sync::atomic::Ordering;

use mcprules_model::Value;

use super::assertions::{self, Constraint, Keyword};
use super::node::{Conjunction, Node, Schema, listed_values};
use super::unions::{self, Settled, Union};
use crate::comparison::Behavior::{self, Looser, Same, Stricter, Unknown};
use crate::line::{Line, text};
use crate::matching::take_alike;
use crate::sides::{Side, Sides};

type Subschemas<'a> = Sides<Vec<Node<'a>>>;

/// The subschemas that each side applies to the same values.
#[derive(Clone)]
pub(super) struct Visit<'a> {
    pub subschemas: Subschemas<'a>,
    /// Which way findings move when these subschemas accept less. Inside a `not`, it is `Looser`.
    polarity: Behavior,
    /// The outermost `if`, `not`, `contains`, `anyOf` or `oneOf` around them. What is inside such a
    /// keyword is only tested, and has no findings of its own.
    pub tested_by: Option<Keyword<'a>>,
    /// Where the sides began to apply different subschemas, as when a `$ref` leads elsewhere.
    pub fork: Option<String>,
    /// What a message calls the values.
    subject: Line,
    /// Their name, if they are one member of an object.
    member: Option<&'a str>,
}

impl<'a> Visit<'a> {
    /// Which way findings move when these subschemas move in a direction.
    pub fn effect(&self, direction: Behavior) -> Behavior {
        match self.polarity {
            Looser => direction.reversed(),
            Unknown if direction != Same => Unknown,
            _ => direction,
        }
    }

    /// The constraint of a `false` on either side. The other side's keywords then don't matter.
    fn rejection(&self, keyword: Keyword<'a>) -> Constraint<'a> {
        let direction = keyword.presence();
        let words = self.subject.clone().text(match direction {
            Stricter => " is no longer allowed",
            _ => " is now allowed",
        });
        Constraint::new(keyword, direction, words).about(self.member)
    }
}

/// Calls `note` with each constraint that either side has.
pub(super) fn walk<'a>(schemas: &Sides<Schema<'a>>, note: &mut Note<'_, 'a>) {
    let roots = Visit {
        subschemas: schemas.map(|schema| vec![schema.root.clone()]),
        polarity: Stricter,
        tested_by: None,
        fork: None,
        subject: text("any value"),
        member: None,
    };
    let mut walk = Walk {
        schemas,
        note,
        waiting: VecDeque::from([roots.clone()]),
        seen: HashSet::new(),
    };
    walk.finish();
    // What lies behind a reference that wasn't followed is still compared, by its name.
    if schemas
        .iter()
        .any(|it| it.has_unfollowed_reference.load(Ordering::Relaxed))
    {
        for (name, _) in schemas.new.root.members_of("$defs") {
            if let Some(both) = schemas.map(|it| it.root.get("$defs")?.get(name)).both() {
                walk.descend(&roots, both.map(|it| vec![it.clone()]), text("a value"));
            }
        }
        walk.finish();
    }
}

type Note<'s, 'a> = dyn FnMut(&Visit<'a>, Constraint<'a>) + 's;

/// What tells visits apart: the pointers of their subschemas, their polarity and what tests them.
type VisitKey = (Sides<Vec<String>>, Behavior, Option<String>);

struct Walk<'s, 'n, 'a> {
    schemas: &'s Sides<Schema<'a>>,
    note: &'s mut Note<'n, 'a>,
    waiting: VecDeque<Visit<'a>>,
    seen: HashSet<VisitKey>,
}

impl<'a> Walk<'_, '_, 'a> {
    fn finish(&mut self) {
        while let Some(mut visit) = self.waiting.pop_front() {
            let all = Sides::from_fn(|side| self.schemas[side].expand(&visit.subschemas[side]));
            let pointers = all.map(|all| Vec::from_iter(all.0.iter().map(|it| it.pointer.clone())));
            if pointers.old == pointers.new {
                visit.fork = None;
            } else if visit.fork.is_none() {
                let Sides { old, new } = &visit.subschemas;
                let is_own = |it: &&Node| !pointers.iter().all(|side| side.contains(&it.pointer));
                let first = new.iter().chain(old).find(is_own).or(new.first());
                visit.fork = first.map(|it| it.pointer.clone());
            }
            let tester = visit.tested_by.as_ref().and_then(Sides::latest);
            let tester = tester.map(|it| it.pointer.clone());
            if self.seen.insert((pointers, visit.polarity, tester)) {
                self.compare(&visit, &all, &Settled::default());
            }
        }
    }

    /// Queues a visit to the subschemas below another's, and gives it.
    fn descend(&mut self, from: &Visit<'a>, to: Subschemas<'a>, subject: Line) -> &mut Visit<'a> {
        self.waiting.push_back_mut(Visit {
            subschemas: to,
            subject,
            member: None,
            ..from.clone()
        })
    }

    fn descend_to_member(&mut self, from: &Visit<'a>, to: Subschemas<'a>, name: &'a str) {
        let subject = text("the member ").code(name);
        self.descend(from, to, subject).member = Some(name);
    }

    /// Queues a visit to subschemas that a keyword only tests, if both sides have them. `effect` is
    /// what it does to that keyword when they accept less.
    fn test(&mut self, from: &Visit<'a>, by: &Keyword<'a>, tested: &Keyword<'a>, effect: Behavior) {
        let Some(tested) = tested.as_refs().both() else {
            return;
        };
        let visit = self.descend(from, tested.map(|&it| vec![it.clone()]), text("a value"));
        visit.polarity = from.effect(effect);
        visit.tested_by.get_or_insert_with(|| by.clone());
    }

    fn compare(&mut self, visit: &Visit<'a>, all: &Sides<Conjunction<'a>>, settled: &Settled) {
        if all.iter().all(|side| side.0.is_empty()) {
            return;
        }
        let is_false = |it: &&Node| *it.value == Value::Bool(false);
        let rejections = all.map(|all| all.0.iter().find(is_false).cloned());
        if rejections.latest().is_some() {
            return (self.note)(visit, visit.rejection(rejections));
        }
        if let Some(union) = unions::find(self.schemas, all, settled) {
            return self.variants(visit, union);
        }
        let uses = |name| {
            let mut uses = all.map(|all| all.keyword(name));
            for side in Side::BOTH {
                uses[side].retain(|it| !settled[side].contains(&it.pointer));
            }
            uses
        };
        let mut unfollowed = uses("$ref");
        for side in Side::BOTH {
            unfollowed[side].retain(|it| self.schemas[side].target(it).is_none());
        }
        let references = [uses("$dynamicRef"), unfollowed].map(assertions::unordered);
        for constraint in assertions::constraints(all).into_iter().chain(references) {
            (self.note)(visit, constraint);
        }
        self.members_and_items(visit, all);
        self.conditions(visit, all, settled);
        for name in ["not", "contains", "anyOf", "oneOf"] {
            for keyword in pair_up(uses(name), &[""]) {
                match name {
                    "not" => self.test(visit, &keyword, &keyword, Looser),
                    "contains" => self.test(visit, &keyword, &keyword, Stricter),
                    "anyOf" => self.alternatives(visit, &keyword, Stricter),
                    _ => self.alternatives(visit, &keyword, Unknown),
                }
                (self.note)(visit, Constraint::presence(keyword));
            }
        }
    }

    fn variants(&mut self, visit: &Visit<'a>, union: Union<'a>) {
        for (all, settled) in &union.variants {
            self.compare(visit, all, settled);
        }
        for guard in union.own_guards {
            let keyword = Sides::from_fn(|side| (side == union.guarded).then(|| guard.clone()));
            let (direction, words) = match union.guarded {
                Side::Old => (Stricter, text("an alternative was removed")),
                Side::New => (Looser, text("an alternative was added")),
            };
            (self.note)(visit, Constraint::new(keyword, direction, words));
        }
    }

    fn members_and_items(&mut self, visit: &Visit<'a>, all: &Sides<Conjunction<'a>>) {
        let uses = |keyword| all.iter().flat_map(move |all| all.keyword(keyword));
        let names_in = |keyword| -> BTreeSet<&'a str> {
            let members = uses(keyword).flat_map(|map| map.value.members());
            members.map(|(name, _)| name).collect()
        };
        for name in names_in("properties") {
            let member = Sides::from_fn(|side| self.schemas[side].member(&all[side], name));
            self.descend_to_member(visit, member, name);
        }
        for pattern in names_in("patternProperties") {
            let members = all.map(|all| all.other_members(Some(pattern)));
            self.descend(visit, members, text("a member that matches ").code(pattern));
        }
        let others = all.map(|all| all.other_members(None));
        self.descend(visit, others, text("any other member"));
        let names = all.map(|all| all.keyword("propertyNames"));
        self.descend(visit, names, text("any member"));
        for name in names_in("dependentSchemas") {
            let maps = all.map(|all| all.keyword("dependentSchemas"));
            let dependent = maps.map(|maps| maps.iter().filter_map(|it| it.get(name)).collect());
            self.descend_to_member(visit, dependent, name);
        }
        let longest = uses("prefixItems").map(|it| it.value.items().len()).max();
        for index in 0..=longest.unwrap_or(0) {
            self.descend(visit, all.map(|all| all.item(index)), text("an item"));
        }
    }

    fn alternatives(&mut self, visit: &Visit<'a>, keyword: &Keyword<'a>, effect: Behavior) {
        let Some(lists) = keyword.as_refs().both() else {
            return;
        };
        for branch in pair_up(lists.map(|list| list.items()), &[""]) {
            self.test(visit, keyword, &branch, effect);
            let (direction, words) = match (&branch.old, &branch.new) {
                (Some(_), Some(_)) => continue,
                (Some(_), None) => (effect, text("an alternative was removed")),
                (None, _) => (effect.reversed(), text("an alternative was added")),
            };
            (self.note)(visit, Constraint::new(keyword.clone(), direction, words));
        }
    }

    fn conditions(&mut self, visit: &Visit<'a>, all: &Sides<Conjunction<'a>>, settled: &Settled) {
        let has = |part: &Node, name| part.value.get(name).is_some();
        let is_conditional = |it: &&Node| has(it, "if") && (has(it, "then") || has(it, "else"));
        let conditionals = Sides::from_fn(|side| {
            let is_open = |it: &&Node| !settled[side].contains(&format!("{}/if", it.pointer));
            let parts = all[side].0.iter().filter(is_conditional);
            parts.filter(is_open).cloned().collect()
        });
        for pair in pair_up(conditionals, &["", "/if", "/then"]) {
            let [guard, then, otherwise] =
                ["if", "then", "else"].map(|name| pair.map(|part| part.as_ref()?.get(name)));
            let (has_then, has_else) = (then.latest().is_some(), otherwise.latest().is_some());
            let selected = guard.map(|guard| self.discriminator(guard.as_ref()?.value, all));
            if guard.as_refs().both().is_none() {
                // A variant that comes or goes with its discriminator's value changes nothing else.
                if has_else || !selected.latest().is_some_and(|it| it.values.is_empty()) {
                    (self.note)(visit, Constraint::presence(guard));
                }
                continue;
            }
            if selected.old.is_none() || selected.old != selected.new {
                // A narrower guard takes values from `then` and gives them to `else`.
                let effect = match Behavior::of(has_else, has_then) {
                    Behavior::Both => Unknown,
                    one_way => one_way,
                };
                self.test(visit, &guard, &guard, effect);
            }
            for branch in [then, otherwise] {
                let branch = branch.map(|it| Vec::from_iter(it.clone()));
                self.descend(visit, branch, text("this variant"));
            }
        }
    }

    /// What a guard selects, if it only requires one member to have certain values.
    fn discriminator(
        &self,
        guard: &'a Value,
        object: &Sides<Conjunction<'a>>,
    ) -> Option<Discriminator<'a>> {
        let [(name, schema)] = guard.get("properties")?.as_object()?.members() else {
            return None;
        };
        let is_required = (guard.get("required")?.items()).contains(&name.as_str().into());
        let mut values = HashSet::from_iter(listed_values(schema)?);
        let allowed = Sides::from_fn(|side| {
            let schema = &self.schemas[side];
            schema.expand(&schema.member(&object[side], name)).values()
        });
        let allows = |side, value| allowed[side].as_ref().is_none_or(|it| it.contains(&value));
        values.retain(|value| allows(Side::Old, *value) == allows(Side::New, *value));
        let rest = HashSet::from_iter(guard.members().filter(|(key, _)| *key != "properties"));
        (is_required && schema.members().len() == 1).then_some(Discriminator { name, values, rest })
    }
}

/// The member by whose value a guard selects a variant.
#[derive(PartialEq)]
struct Discriminator<'a> {
    name: &'a str,
    /// The selected values, without those that only one side lets the member have.
    values: HashSet<&'a Value>,
    /// The guard's other keywords.
    rest: HashSet<(&'a str, &'a Value)>,
}

/// Lines up two lists whose order means nothing: those with equal values at each of the pointers
/// `keys` in turn, and the rest as they come.
fn pair_up<'a>(mut lists: Sides<Vec<Node<'a>>>, keys: &[&str]) -> Vec<Keyword<'a>> {
    let mut pairs = Vec::new();
    for pointer in keys {
        let key = |node: &Node<'a>| node.value.pointer(pointer);
        pairs.extend(take_alike(&mut lists, |old, new| {
            key(old).is_some() && key(old) == key(new)
        }));
    }
    let longest = lists.old.len().max(lists.new.len());
    pairs.extend((0..longest).map(|at| lists.map(|list| list.get(at).cloned())));
    pairs
}
