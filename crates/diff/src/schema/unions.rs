//! Lines up a union that one side writes with `oneOf` or `anyOf`, and the other with `if`.

use mcprules_model::Value;

use super::node::{Conjunction, Node, Schema, listed_values};
use crate::sides::{Side, Sides};

/// The pointers of each side's unions and guards that are accounted for.
pub(super) type Settled = Sides<Vec<String>>;

pub(super) struct Union<'a> {
    /// For each alternative, all that applies to its values on each side.
    pub variants: Vec<(Sides<Conjunction<'a>>, Settled)>,
    /// The side with the guards.
    pub guarded: Side,
    /// The guards that select a variant which is no alternative.
    pub own_guards: Vec<Node<'a>>,
}

/// The first such union, if there is one.
pub(super) fn find<'a>(
    schemas: &Sides<Schema<'a>>,
    all: &Sides<Conjunction<'a>>,
    settled: &Settled,
) -> Option<Union<'a>> {
    let unions = Sides::from_fn(|side| {
        let mut unions = [all[side].keyword("oneOf"), all[side].keyword("anyOf")].concat();
        unions.retain(|it| !settled[side].contains(&it.pointer));
        unions
    });
    let has_more = |side: &Side| unions[*side].len() > unions[side.other()].len();
    let listing = Side::BOTH.into_iter().find(has_more)?;
    unions[listing].iter().find_map(|union| {
        let with_rest = |alternative| {
            schemas[listing].expand(&[all[listing].0.clone(), vec![alternative]].concat())
        };
        let alternatives = Alternatives {
            schemas,
            listing,
            each: union.items().into_iter().map(with_rest).collect(),
        };
        let mut settled = settled.clone();
        settled[listing].push(union.pointer.clone());
        alternatives.line_up(all, settled)
    })
}

/// The alternatives of one `oneOf` or `anyOf`.
struct Alternatives<'s, 'a> {
    schemas: &'s Sides<Schema<'a>>,
    /// The side that lists them.
    listing: Side,
    /// Each, with all else that applies to the same value.
    each: Vec<Conjunction<'a>>,
}

impl<'a> Alternatives<'_, 'a> {
    /// `None` if no guard of the other side selects an alternative.
    fn line_up(&self, all: &Sides<Conjunction<'a>>, mut settled: Settled) -> Option<Union<'a>> {
        let guarded = self.listing.other();
        let mut guards = all[guarded].keyword("if");
        guards.retain(|it| is_open(it, &all[self.listing], &settled[guarded]));
        let (met, mut own_guards): (Vec<_>, Vec<_>) =
            guards.into_iter().partition(|it| self.is_met(it));
        if met.is_empty() {
            return None;
        }
        // A guard that tests another member is no part of this union.
        let tested = Vec::from_iter(met.iter().filter_map(tested_member));
        own_guards.retain(|it| tested_member(it).is_some_and(|name| tested.contains(&name)));
        settled[guarded].extend(own_guards.iter().map(|it| it.pointer.clone()));
        let variant = |it| self.variant(it, &all[guarded], settled.clone());
        Some(Union {
            variants: self.each.iter().map(variant).collect(),
            guarded,
            own_guards,
        })
    }

    /// One alternative, beside the branches that the other side takes for its values.
    fn variant(
        &self,
        alternative: &Conjunction<'a>,
        other: &Conjunction<'a>,
        mut settled: Settled,
    ) -> (Sides<Conjunction<'a>>, Settled) {
        let guarded = self.listing.other();
        let mut parts = other.0.clone();
        // A branch can hold further guards.
        while let Some((holder, guard)) = (parts.iter())
            .filter_map(|part| Some((part.clone(), part.get("if")?)))
            .find(|(_, it)| is_open(it, alternative, &settled[guarded]) && self.is_met(it))
        {
            settled[guarded].push(guard.pointer.clone());
            match meets(&self.schemas[self.listing], alternative, guard.value) {
                true => parts.extend([guard].into_iter().chain(holder.get("then"))),
                false => parts.extend(holder.get("else")),
            }
            parts = self.schemas[guarded].expand(&parts).0;
        }
        let mut both = Sides::from_fn(|_| Conjunction(alternative.0.clone()));
        both[guarded] = Conjunction(parts);
        (both, settled)
    }

    fn is_met(&self, guard: &Node) -> bool {
        let schema = &self.schemas[self.listing];
        self.each.iter().any(|it| meets(schema, it, guard.value))
    }
}

/// Whether a guard is still to be accounted for. One that the other side has too needn't be.
fn is_open(guard: &Node, other: &Conjunction, settled: &[String]) -> bool {
    let is_shared = || other.keyword("if").iter().any(|it| it.value == guard.value);
    !settled.contains(&guard.pointer) && !is_shared()
}

fn tested_member<'a>(guard: &Node<'a>) -> Option<&'a str> {
    let (name, _) = guard.value.members_of("properties").next()?;
    Some(name)
}

/// Whether every object of an alternative passes a guard that asks only for members and their values.
fn meets<'a>(schema: &Schema<'a>, alternative: &Conjunction<'a>, guard: &Value) -> bool {
    let required = alternative.keyword("required");
    let is_required = |name: &Value| required.iter().any(|it| it.value.items().contains(name));
    let has_value = |(name, wanted): (&str, &Value)| {
        let values = schema.expand(&schema.member(alternative, name)).values();
        (values.zip(listed_values(wanted)))
            .is_some_and(|(values, wanted)| values.iter().all(|it| wanted.contains(it)))
    };
    let holds = |(keyword, value): (&str, &Value)| match keyword {
        "type" => value.as_str() == Some("object"),
        "required" => value.items().iter().all(is_required),
        "properties" => value.members().all(has_value),
        _ => false,
    };
    guard.get("required").is_some() && guard.members().all(holds)
}
