//! Looks things up in a new version's pinned schema, and in those before it.

use std::collections::BTreeSet;

use super::form::Form;
use crate::mcp_types::pinned::{Member, places};
use crate::text::last_segment;
use crate::{McpType, NodeId, PinnedSchema, Value};

/// How far below an untyped object two versions are compared.
const INNER_DEPTH: usize = 4;

/// The parts of a value that list fields. They tell one type from another.
pub(super) type Objects = BTreeSet<NodeId>;

fn objects_in<'a>(pinned: PinnedSchema<'a>, schemas: &[&'a Value]) -> Objects {
    let objects = pinned.objects(schemas).into_iter();
    objects.map(NodeId::of).collect()
}

pub(super) struct Pins<'a> {
    pub new: PinnedSchema<'a>,
    /// The schema of the version just before, if it is pinned.
    pub last: Option<PinnedSchema<'a>>,
    pub earlier: Vec<PinnedSchema<'a>>,
}

impl<'a> Pins<'a> {
    pub fn objects(&self, schemas: &[&'a Value]) -> Objects {
        objects_in(self.new, schemas)
    }

    /// Whether a field's value has the members of a type. MCP may spell one out in several places.
    pub fn is_of(&self, of: &McpType, member: &Member<'a>) -> bool {
        let is_union = !of.kinds.is_empty();
        let [ours, theirs] = [&self.new.schemas_of(of), &member.schemas]
            .map(|schemas| self.new.members(schemas, is_union));
        match is_union {
            _ if places(of).is_empty() => true,
            true => !theirs.is_empty() && theirs.keys().all(|kind| ours.contains_key(kind)),
            false => ours.keys().eq(theirs.keys()),
        }
    }

    /// The definition that a member is, or that it or its items refer to.
    pub fn definition_of(&self, member: &Member<'a>) -> Option<&'a str> {
        let schema = *member.schemas.first()?;
        let reference = schema.get("items").unwrap_or(schema).text("$ref");
        let wanted = reference.map(last_segment);
        let mut all = self.new.definitions.members();
        let found = all.find(|&(name, it)| wanted == Some(name) || std::ptr::eq(it, schema));
        found.map(|(name, _)| name)
    }

    /// A place to list under `pinned` for the type of a member's value. The gate looks at that place
    /// in every version, so no earlier schema may have more there than at the type's `known` places.
    pub fn place_of(
        &self,
        holder: &McpType,
        name: &str,
        member: &Member<'a>,
        known: &[String],
    ) -> Option<String> {
        let adds_nothing = |earlier: PinnedSchema, place: &str| {
            let known = Vec::from_iter(known.iter().flat_map(|it| earlier.at(it)));
            let (there, known) = (earlier.at(place), objects_in(earlier, &known));
            let objects = objects_in(earlier, &there);
            there.is_empty() || (!objects.is_empty() && objects.is_subset(&known))
        };
        let below = places(holder).iter().map(|place| format!("{place}/{name}"));
        let own = self.definition_of(member).map(String::from);
        own.into_iter().chain(below).find(|place| {
            self.objects(&self.new.at(place)) == self.objects(&member.schemas)
                && self.earlier.iter().all(|&it| adds_nothing(it, place))
        })
    }

    /// The schemas of a field in the last version, if that is pinned and has it.
    pub fn before(&self, holder: &McpType, name: &str) -> Option<Vec<&'a Value>> {
        let mut members = self.last?.members(&self.last?.schemas_of(holder), false);
        Some(members.swap_remove(name)?.schemas)
    }

    /// The places of a union that had a kind in the last version, if that is pinned, and now lack it.
    pub fn places_left(&self, union: &McpType, kind: &str) -> Vec<String> {
        let Some(last) = self.last else {
            return Vec::new();
        };
        let is_left = |place: &&String| {
            let [before, now] = [last, self.new].map(|it| it.members(&it.at(place), true));
            before.contains_key(kind) && !now.is_empty() && !now.contains_key(kind)
        };
        places(union).iter().filter(is_left).cloned().collect()
    }

    /// The paths at which a value differs from what it was in the last version, down to the
    /// objects that have a type.
    pub fn differences(
        &self,
        [before, now]: [&[&'a Value]; 2],
        above: &[&str],
        has_type: &impl Fn(&Objects) -> bool,
    ) -> Vec<String> {
        let goes_deeper = above.len() < INNER_DEPTH && !has_type(&self.objects(now));
        let (Some(last), true) = (self.last, goes_deeper) else {
            return Vec::new();
        };
        let (before, now) = (last.members(before, false), self.new.members(now, false));
        let is_alike = |old: &Member, new: &Member| {
            old.is_required == new.is_required
                && Form::of(last, &old.schemas) == Form::of(self.new, &new.schemas)
        };
        let names = BTreeSet::from_iter(before.keys().chain(now.keys())).into_iter();
        let paths = names.flat_map(|name| {
            let path = [above, &[name]].concat();
            match before.get(name).zip(now.get(name)) {
                Some((old, new)) if is_alike(old, new) => {
                    self.differences([&old.schemas, &new.schemas], &path, has_type)
                }
                _ => vec![path.join(".")],
            }
        });
        paths.collect()
    }
}
