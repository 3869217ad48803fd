//! Holds the types to MCP's own `schema.json`, which states fields, `required` and kinds.

use rustc_hash::FxHashMap;

use super::{McpType, McpTypes};
use crate::keywords::{applied_by, with_applied};
use crate::named::error_at;
use crate::{Diagnostic, MAX_DEPTH, Named, NodeId, Value};

/// The `schema.json` of one MCP version.
#[derive(Clone, Copy, Debug)]
pub struct PinnedSchema<'a> {
    pub(super) root: &'a Value,
    pub(super) definitions: &'a Value,
}

/// A field or a kind, as a pinned schema states it.
#[derive(Default)]
pub(super) struct Member<'a> {
    pub schemas: Vec<&'a Value>,
    pub is_required: bool,
}

/// The keywords that lead to the parts of a type. A list stands for its items.
const PARTS: [&str; 4] = ["items", "allOf", "anyOf", "oneOf"];

impl<'a> PinnedSchema<'a> {
    /// `None` for a schema that defines no types.
    pub fn new(root: &'a Value) -> Option<Self> {
        let definitions = root.get("$defs").or(root.get("definitions"))?;
        Some(Self { root, definitions })
    }

    /// Whether it has a type at any of its places.
    pub fn has(self, of: &McpType) -> bool {
        !self.schemas_of(of).is_empty()
    }

    /// The schemas at a type's places; none if this version doesn't have it.
    pub(super) fn schemas_of(self, of: &McpType) -> Vec<&'a Value> {
        places(of).iter().flat_map(|it| self.at(it)).collect()
    }

    /// The schemas at a place such as `Tool/inputSchema`.
    pub(super) fn at(self, place: &str) -> Vec<&'a Value> {
        let mut steps = place.split('/');
        let definition = steps.next().and_then(|name| self.definitions.get(name));
        steps.fold(Vec::from_iter(definition), |schemas, field| {
            let objects = self.objects(&schemas).into_iter();
            objects
                .filter_map(|it| it.get("properties")?.get(field))
                .collect()
        })
    }

    /// The parts of some schemas that list fields.
    pub(super) fn objects(self, schemas: &[&'a Value]) -> Vec<&'a Value> {
        let mut parts = with_applied(self.root, schemas, &PARTS);
        parts.retain(|it| it.members_of("properties").next().is_some());
        parts
    }

    /// The fields of some schemas or, if they are a union, its kinds.
    pub(super) fn members(self, schemas: &[&'a Value], is_union: bool) -> Named<Member<'a>> {
        let mut members = Named::<Member>::default();
        let mut add = |name: &str, it| members.entry(name.into()).or_default().schemas.push(it);
        for object in self.objects(schemas) {
            if !is_union {
                (object.members_of("properties")).for_each(|(name, schema)| add(name, schema));
            } else if let Some(word) = kind_of(object) {
                add(word, object);
            }
        }
        if !is_union {
            for (name, member) in &mut members {
                let requires = |schema| self.requires(schema, name, 0, &mut FxHashMap::default());
                member.is_required = schemas.iter().copied().all(requires);
            }
        }
        members.sort_keys();
        members
    }

    /// Whether every value that fits a schema has a field. `known` has the answers so far.
    fn requires(
        self,
        schema: &'a Value,
        field: &str,
        depth: usize,
        known: &mut FxHashMap<NodeId, bool>,
    ) -> bool {
        if let Some(&answer) = known.get(&NodeId::of(schema)) {
            return answer;
        }
        // This ends a circle of references.
        known.insert(NodeId::of(schema), false);
        let always = applied_by(self.root, schema, &["items", "allOf"]);
        let alternatives = ["anyOf", "oneOf"].map(|keyword| schema.items_of(keyword));
        let alternatives = Vec::from_iter(alternatives.into_iter().flatten());
        let mut in_part = |part| depth < MAX_DEPTH && self.requires(part, field, depth + 1, known);
        let answer = schema.strings_of("required").any(|name| name == field)
            || always.into_iter().any(&mut in_part)
            || (!alternatives.is_empty() && alternatives.into_iter().all(in_part));
        known.insert(NodeId::of(schema), answer);
        answer
    }
}

/// Where a type is in MCP's schemas.
pub(super) fn places(of: &McpType) -> &[String] {
    (of.pinned.as_deref()).unwrap_or(std::slice::from_ref(&of.name))
}

/// The word that selects an alternative of a union.
pub(super) fn kind_of(object: &Value) -> Option<&str> {
    object.get("properties")?.get("type")?.text("const")
}

impl McpTypes {
    /// Each way in which these types and a version's own schema disagree.
    pub fn disagreements(&self, version: &str, pinned: PinnedSchema) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        for (name, of) in &self.types {
            let schemas = pinned.schemas_of(of);
            let mut disagree = |cause: String| found.push(error_at(["types", name], cause));
            if schemas.is_empty() {
                if self.needs(of, version, pinned) {
                    disagree(format!("MCP {version} has no `{name}`"));
                }
            } else if of.defined.contains(version) {
                compare(of, version, pinned, &schemas, &mut found);
            } else {
                disagree(format!(
                    "MCP {version} has `{name}`, and the types say that it doesn't"
                ));
            }
        }
        found
    }

    /// Whether a version's schema must have a type. One that fields hold is needed only where one
    /// of those fields is.
    pub(super) fn needs(&self, of: &McpType, version: &str, pinned: PinnedSchema) -> bool {
        // Each field that holds it, with the type that has the field. A reserved key has none.
        let mut uses = Vec::from_iter(self.meta.values().map(|key| (None, key)));
        for holder in self.types.values() {
            let fields = holder.fields.values().chain(holder.kinds.values());
            uses.extend(fields.map(|field| (Some(holder), field)));
        }
        uses.retain(|(_, field)| field.type_name() == Some(&of.name));
        let is_used = uses.iter().any(|(holder, field)| {
            field.defined.contains(version) && holder.is_none_or(|it| pinned.has(it))
        });
        !places(of).is_empty() && of.defined.contains(version) && (uses.is_empty() || is_used)
    }
}

fn compare<'a>(
    of: &McpType,
    version: &str,
    pinned: PinnedSchema<'a>,
    schemas: &[&'a Value],
    found: &mut Vec<Diagnostic>,
) {
    let (noun, ours) = match of.kinds.is_empty() {
        true => ("field", &of.fields),
        false => ("kind", &of.kinds),
    };
    let theirs = pinned.members(schemas, !of.kinds.is_empty());
    let only_ours = ours.keys().filter(|name| !theirs.contains_key(*name));
    for name in theirs.keys().chain(only_ours) {
        let field = ours.get(name).filter(|it| it.defined.contains(version));
        let fact = match (field, theirs.get(name).map(|it| it.is_required)) {
            (None, Some(_)) => "defines",
            (Some(_), None) => "doesn't define",
            (Some(field), Some(true)) if !field.required.contains(version) => "requires",
            (Some(field), Some(false)) if field.required.contains(version) => "doesn't require",
            _ => continue,
        };
        let cause = format!(
            "MCP {version} {fact} the {noun} `{name}` of `{}`, and the types say otherwise",
            of.name
        );
        let part = format!("{noun}s");
        found.push(error_at(["types", &of.name, &part, name], cause));
    }
}
