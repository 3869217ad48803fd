//! The document schema as a graph of subschemas, and the constraints that can be dropped from it.

use std::collections::{BTreeSet, HashMap, HashSet};

use mcprules_model::{Path, Spec, Step, Value};

/// The keywords that are dropped whole. `required` is dropped name by name.
const ASSERTIONS: [&str; 22] = [
    "$ref",
    "type",
    "const",
    "enum",
    "format",
    "pattern",
    "minLength",
    "maxLength",
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "multipleOf",
    "minItems",
    "maxItems",
    "uniqueItems",
    "contains",
    "minProperties",
    "maxProperties",
    "not",
    "anyOf",
    "oneOf",
];
/// The keywords whose value is one subschema.
const SINGLE: [&str; 10] = [
    "if",
    "then",
    "else",
    "not",
    "items",
    "contains",
    "propertyNames",
    "additionalProperties",
    "unevaluatedProperties",
    "unevaluatedItems",
];
/// The keywords whose value is a list or a map of subschemas.
const SEVERAL: [&str; 9] = [
    "allOf",
    "anyOf",
    "oneOf",
    "prefixItems",
    "properties",
    "patternProperties",
    "dependentSchemas",
    "$defs",
    "definitions",
];
/// Dropping a constraint below these keywords can reject more documents, so it is no weakening.
const GUARDS: [&str; 4] = ["if", "not", "oneOf", "contains"];

/// A subschema.
pub(super) struct Node<'a> {
    pub value: &'a Value,
    pub path: Path,
    /// The subschema that holds it, and the keyword there.
    pub parent: Option<(usize, &'a str)>,
    /// The subschemas whose `$ref` leads here.
    pub referrers: Vec<usize>,
    is_guard: bool,
}

/// One way to weaken the schema.
pub(super) struct Constraint<'a> {
    /// The subschema that states it.
    pub node: usize,
    /// Its keyword, or `false` for a subschema that rejects everything.
    pub keyword: &'a str,
    /// The keyword's value or, for a list of required names, the one that is dropped.
    pub value: &'a Value,
    /// Where the keyword is.
    pub pointer: Path,
    /// Where the value is.
    pub path: Path,
}

pub(super) struct Graph<'a> {
    pub nodes: Vec<Node<'a>>,
    /// Whether every reference is a pointer into this schema, so that all uses are known.
    pub is_closed: bool,
    by_path: HashMap<Path, usize>,
    owners: HashMap<Path, &'a str>,
    root: &'a Value,
}

impl<'a> Graph<'a> {
    pub fn new(spec: &'a Spec) -> Self {
        let root = &spec.schema;
        let claims = spec
            .rules
            .iter()
            .filter(|rule| rule.is_active())
            .flat_map(|rule| {
                let paths = rule
                    .document_schema
                    .iter()
                    .filter_map(|at| resolve(at, root));
                paths.map(|path| (path, &*rule.id))
            });
        let mut graph = Self {
            nodes: Vec::new(),
            is_closed: true,
            by_path: HashMap::new(),
            owners: claims.collect(),
            root,
        };
        graph.add(root, Path::default(), None, false);
        for index in 0..graph.nodes.len() {
            let has = |keyword| graph.nodes[index].value.get(keyword).is_some();
            let is_opaque = has("$dynamicRef") || (index > 0 && has("$id"));
            let target = graph.target(index);
            graph.is_closed &= !is_opaque && has("$ref") == target.is_some();
            if let Some(target) = target {
                graph.nodes[target].referrers.push(index);
            }
        }
        graph
    }

    fn add(
        &mut self,
        value: &'a Value,
        path: Path,
        parent: Option<(usize, &'a str)>,
        is_guard: bool,
    ) {
        let index = self.nodes.len();
        self.by_path.insert(path.clone(), index);
        self.nodes.push(Node {
            value,
            path: path.clone(),
            parent,
            referrers: Vec::new(),
            is_guard,
        });
        for (keyword, below) in value.members() {
            let (parent, is_guard) = (
                Some((index, keyword)),
                is_guard || GUARDS.contains(&keyword),
            );
            if SINGLE.contains(&keyword) {
                self.add(below, path.join(keyword), parent, is_guard);
            } else if SEVERAL.contains(&keyword) {
                let items =
                    (below.items().iter().enumerate()).map(|(at, item)| (Step::from(at), item));
                let members = below
                    .members()
                    .map(|(name, member)| (Step::from(name), member));
                for (step, child) in items.chain(members) {
                    self.add(child, path.join(keyword).join(step), parent, is_guard);
                }
            }
        }
    }

    /// The subschema that another's `$ref` leads to.
    pub fn target(&self, node: usize) -> Option<usize> {
        let reference = self.nodes[node].value.get("$ref")?.as_str()?;
        self.by_path.get(&resolve(reference, self.root)?).copied()
    }

    /// The subschema some steps below another.
    pub fn below(&self, node: usize, steps: &[Step]) -> Option<usize> {
        let path = self.nodes[node].path.iter().chain(steps).cloned().collect();
        self.by_path.get::<Path>(&path).copied()
    }

    /// The rules whose schema findings a constraint gives rise to: its owner and, for a `$ref`, the
    /// owners of all that it leads to. `None` if any finding may depend on it.
    pub fn reporters(&self, constraint: &Constraint) -> Option<BTreeSet<&'a str>> {
        let owner = self.owner(&constraint.pointer);
        let mut rules = BTreeSet::from([owner.filter(|_| !self.is_asked(constraint.node))?]);
        let target = (self.target(constraint.node)).filter(|_| constraint.keyword == "$ref");
        let (mut waiting, mut seen) = (Vec::from_iter(target), HashSet::new());
        while let Some(top) = waiting.pop() {
            let path = &self.nodes[top].path;
            rules.insert(self.owner(path)?);
            let inside = self.owners.iter().filter(|(at, _)| at.starts_with(path));
            rules.extend(inside.map(|(_, rule)| rule));
            // The nodes below one follow it directly.
            let below =
                (top..self.nodes.len()).take_while(|&at| self.nodes[at].path.starts_with(path));
            waiting.extend(
                below
                    .filter_map(|at| self.target(at))
                    .filter(|&at| seen.insert(at)),
            );
        }
        Some(rules)
    }

    /// Whether a guard or an `anyOf` may lead to a subschema. Weakening that one can change
    /// findings that its owner doesn't report.
    fn is_asked(&self, node: usize) -> bool {
        let (mut waiting, mut seen) = (vec![node], HashSet::new());
        while let Some(index) = waiting.pop() {
            let node = &self.nodes[index];
            if node.is_guard || matches!(node.parent, Some((_, "anyOf"))) {
                return true;
            }
            let parent = node.parent.map(|(parent, _)| parent);
            let users = node.referrers.iter().copied().chain(parent);
            waiting.extend(users.filter(|&user| seen.insert(user)));
        }
        !self.is_closed
    }

    /// The rule that reports the failures of a keyword.
    pub fn owner(&self, keyword: &Path) -> Option<&'a str> {
        let mut prefixes = std::iter::successors(Some(keyword.clone()), Path::parent);
        prefixes.find_map(|prefix| self.owners.get(&prefix).copied())
    }

    /// Every constraint that can be dropped, in the schema's order.
    pub fn constraints(&self) -> Vec<Constraint<'a>> {
        let mut constraints = Vec::new();
        for (index, node) in self
            .nodes
            .iter()
            .enumerate()
            .filter(|(_, node)| !node.is_guard)
        {
            let mut push = |keyword, value, pointer: &Path, path: Path| {
                constraints.push(Constraint {
                    node: index,
                    keyword,
                    value,
                    pointer: pointer.clone(),
                    path,
                });
            };
            if *node.value == Value::Bool(false) {
                push("false", node.value, &node.path, node.path.clone());
            }
            for (keyword, value) in node.value.members() {
                let pointer = node.path.join(keyword);
                let mut push_names = |names: &'a Value, list: Path| {
                    for (at, name) in names.items().iter().enumerate() {
                        push(keyword, name, &pointer, list.join(at));
                    }
                };
                match keyword {
                    "required" => push_names(value, pointer.clone()),
                    "dependentRequired" => {
                        (value.members())
                            .for_each(|(name, names)| push_names(names, pointer.join(name)));
                    }
                    _ if ASSERTIONS.contains(&keyword) => {
                        push(keyword, value, &pointer, pointer.clone())
                    }
                    _ => {}
                }
            }
        }
        constraints
    }
}

fn resolve(fragment: &str, root: &Value) -> Option<Path> {
    Path::resolve(fragment.strip_prefix('#')?, root)
}

impl Constraint<'_> {
    /// Takes it out of a copy of its schema.
    pub fn drop_from(&self, schema: &mut Value) -> Option<()> {
        if self.keyword == "false" {
            *schema.at_mut(&self.path)? = Value::Bool(true);
            return Some(());
        }
        let holder = schema.at_mut(&self.path.parent()?)?;
        match self.path.last()? {
            Step::Index(_) => {
                *holder = holder
                    .items()
                    .iter()
                    .filter(|name| *name != self.value)
                    .cloned()
                    .collect()
            }
            Step::Name(name) => drop(holder.as_object_mut()?.remove(name)),
        }
        Some(())
    }

    /// The name that it requires, if it is one of a list.
    pub fn required_name(&self) -> Option<&str> {
        self.value.as_str().filter(|_| self.path != self.pointer)
    }

    /// What dropping it does, in words.
    pub fn describe(&self) -> String {
        const LONGEST_VALUE: usize = 40;
        let holder = self.pointer.parent().unwrap_or_default();
        let value = self
            .value
            .as_str()
            .map_or_else(|| self.value.to_string(), str::to_owned);
        match (self.required_name(), self.pointer.name()) {
            (Some(name), _) => format!("`#{holder}` no longer requires `{name}`"),
            (_, Some("additionalProperties" | "unevaluatedProperties")) => {
                format!("`#{holder}` is no longer closed")
            }
            _ if self.keyword == "false" => format!("`#{}` accepts any value", self.pointer),
            _ if value.len() > LONGEST_VALUE => format!("`#{holder}` loses its `{}`", self.keyword),
            _ => format!("`#{holder}` loses `{}: {value}`", self.keyword),
        }
    }
}
