//! Holds the types to MCP's own `schema.json`, which states fields, `required` and kinds.

use rustc_hash::FxHashMap;

use super::{McpType, McpTypes};
use crate::entries::entry_error;
use crate::keywords::{applied_by, with_applied};
use crate::{Diagnostic, MAX_DEPTH, NodeId, Value};

/// The `schema.json` of one MCP version.
#[derive(Clone, Copy, Debug)]
pub struct PinnedSchema<'a> {
    root: &'a Value,
    definitions: &'a Value,
}

impl<'a> PinnedSchema<'a> {
    /// `None` for a schema that defines no types.
    pub fn new(root: &'a Value) -> Option<Self> {
        let definitions = root.get("$defs").or(root.get("definitions"))?;
        Some(Self { root, definitions })
    }

    /// The schemas at a type's places; none if this version doesn't have it.
    fn schemas_of(self, of: &McpType) -> Vec<&'a Value> {
        let own_name = std::slice::from_ref(&of.name);
        let places = of.pinned.as_deref().unwrap_or(own_name);
        let at = |place: &String| {
            let mut steps = place.split('/');
            let definition = steps.next().and_then(|name| self.definitions.get(name));
            steps.fold(Vec::from_iter(definition), |schemas, field| {
                let fields = self.fields(&schemas).into_iter();
                fields
                    .filter_map(|(name, schema)| (name == field).then_some(schema))
                    .collect()
            })
        };
        places.iter().flat_map(at).collect()
    }

    /// The fields of some schemas and of all their parts. A list stands for its items.
    fn fields(self, schemas: &[&'a Value]) -> Vec<(&'a str, &'a Value)> {
        let parts = with_applied(self.root, schemas, &["items", "allOf", "anyOf", "oneOf"]);
        (parts.into_iter().flat_map(|it| it.members_of("properties"))).collect()
    }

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
        known.insert(NodeId::of(schema), false);
        let always = applied_by(self.root, schema, &["items", "allOf"]);
        let alternatives = Vec::from_iter(
            schema
                .items_of("anyOf")
                .iter()
                .chain(schema.items_of("oneOf")),
        );
        let mut in_part = |part| depth < MAX_DEPTH && self.requires(part, field, depth + 1, known);
        let answer = schema.strings_of("required").any(|name| name == field)
            || always.into_iter().any(&mut in_part)
            || (!alternatives.is_empty() && alternatives.into_iter().all(in_part));
        known.insert(NodeId::of(schema), answer);
        answer
    }
}

impl McpTypes {
    /// Each way in which these types and a version's own schema disagree.
    pub fn disagreements(&self, version: &str, pinned: PinnedSchema) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        for (name, of) in &self.types {
            let schemas = pinned.schemas_of(of);
            let mut disagree = |cause: String| found.push(entry_error(["types", name], cause));
            let is_stated = of.pinned.as_ref().is_none_or(|places| !places.is_empty());
            if schemas.is_empty() && is_stated && self.needs(of, version, pinned) {
                disagree(format!("MCP {version} has no `{name}`"));
            } else if !schemas.is_empty() && !of.defined.contains(version) {
                disagree(format!(
                    "MCP {version} has `{name}`, and the types say that it doesn't"
                ));
            } else if !schemas.is_empty() {
                compare(of, version, pinned, &schemas, &mut found);
            }
        }
        found
    }

    /// Whether a version must have a type: it is defined, and stands alone or in a field that is.
    fn needs(&self, of: &McpType, version: &str, pinned: PinnedSchema) -> bool {
        let of_types = self.types.values().flat_map(|holder| {
            let fields = holder.fields.values().chain(holder.kinds.values());
            fields.map(move |field| (Some(holder), field))
        });
        let all = of_types.chain(self.meta.values().map(|key| (None, key)));
        let mut uses = all
            .filter(|(_, field)| field.type_name() == Some(&of.name))
            .peekable();
        let stands_alone = uses.peek().is_none();
        let is_used = uses.any(|(holder, field)| {
            field.defined.contains(version)
                && holder.is_none_or(|it| !pinned.schemas_of(it).is_empty())
        });
        of.defined.contains(version) && (stands_alone || is_used)
    }
}

fn compare<'a>(
    of: &McpType,
    version: &str,
    pinned: PinnedSchema<'a>,
    schemas: &[&'a Value],
    found: &mut Vec<Diagnostic>,
) {
    let fields = pinned.fields(schemas).into_iter();
    let (noun, ours, mut theirs): (_, _, Vec<&str>) = if of.kinds.is_empty() {
        ("field", &of.fields, fields.map(|(name, _)| name).collect())
    } else {
        let selectors = fields.filter(|(name, _)| *name == "type");
        let words = selectors.filter_map(|(_, schema)| schema.text("const"));
        ("kind", &of.kinds, words.collect())
    };
    theirs.sort_unstable();
    theirs.dedup();
    let only_ours = ours
        .keys()
        .map(String::as_str)
        .filter(|name| theirs.binary_search(name).is_err());
    for name in theirs.iter().copied().chain(only_ours) {
        let field = ours
            .get(name)
            .filter(|field| field.defined.contains(version));
        let is_required = || {
            let requires = |schema| pinned.requires(schema, name, 0, &mut FxHashMap::default());
            of.kinds.is_empty() && schemas.iter().copied().all(requires)
        };
        let fact = match (field, theirs.binary_search(&name).is_ok()) {
            (None, true) => "defines",
            (Some(_), false) => "doesn't define",
            (Some(field), true) if field.required.contains(version) == is_required() => continue,
            (Some(_), true) if is_required() => "requires",
            (Some(_), true) => "doesn't require",
            (None, false) => continue,
        };
        let cause = format!(
            "MCP {version} {fact} the {noun} `{name}` of `{}`, and the types say otherwise",
            of.name
        );
        found.push(entry_error(
            ["types", &of.name, &format!("{noun}s"), name],
            cause,
        ));
    }
}
