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
        let unions = ["oneOf", "anyOf"]
            .into_iter()
            .flat_map(|it| all[side].keyword(it));
        Vec::from_iter(unions.filter(|it| !settled[side].contains(&it.pointer)))
    });
    let listing = Side::BOTH
        .into_iter()
        .find(|&it| unions[it].len() > unions[it.other()].len())?;
    let guarded = listing.other();
    unions[listing].iter().find_map(|union| {
        let with = |alternative| {
            schemas[listing].expand(&[all[listing].0.clone(), vec![alternative]].concat())
        };
        let alternatives = Vec::from_iter(union.items().into_iter().map(with));
        let meets = |alternative: &Conjunction<'a>, guard: &Node| {
            meets(&schemas[listing], alternative, guard.value)
        };
        let is_met = |guard: &Node| alternatives.iter().any(|it| meets(it, guard));
        let is_open = |guard: &Node, alternative: &Conjunction, settled: &[String]| {
            !settled.contains(&guard.pointer)
                && alternative
                    .keyword("if")
                    .iter()
                    .all(|it| it.value != guard.value)
        };
        let mut guards = all[guarded].keyword("if");
        guards.retain(|it| is_open(it, &all[listing], &settled[guarded]));
        let (met, mut own_guards): (Vec<_>, Vec<_>) = guards.into_iter().partition(is_met);
        let selector = |it: &Node<'a>| it.value.members_of("properties").next().map(|it| it.0);
        own_guards.retain(|own| {
            selector(own).is_some() && met.iter().any(|it| selector(it) == selector(own))
        });

        let variant = |alternative: &Conjunction<'a>| {
            let (mut settled, mut parts) = (settled.clone(), all[guarded].0.clone());
            settled[listing].push(union.pointer.clone());
            settled[guarded].extend(own_guards.iter().map(|it| it.pointer.clone()));
            // A branch can hold further guards.
            while let Some((holder, guard)) = (parts.iter())
                .filter_map(|part| Some((part.clone(), part.get("if")?)))
                .find(|(_, it)| is_open(it, alternative, &settled[guarded]) && is_met(it))
            {
                settled[guarded].push(guard.pointer.clone());
                match meets(alternative, &guard) {
                    true => parts.extend([guard].into_iter().chain(holder.get("then"))),
                    false => parts.extend(holder.get("else")),
                }
                parts = schemas[guarded].expand(&parts).0;
            }
            let of = |side| {
                Conjunction(if side == guarded {
                    parts.clone()
                } else {
                    alternative.0.clone()
                })
            };
            (Sides::from_fn(of), settled)
        };
        let variants = (!met.is_empty()).then(|| alternatives.iter().map(variant).collect())?;
        Some(Union {
            variants,
            guarded,
            own_guards,
        })
    })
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
