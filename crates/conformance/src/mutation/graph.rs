//! A schema as a graph of subschemas, and the constraints that can be dropped from it.

use std::collections::{BTreeSet, HashMap, HashSet};

use mcprules_model::keywords::Role;
use mcprules_model::{NodeId, Owners, Path, Rule, Step, Value};
use mcprules_validate::DOCUMENT_SCHEMA;

use crate::tree::{DIALECT, inner_schemas};

/// Dropping a constraint below these keywords can reject more documents, so it is no weakening.
const GUARDS: [&str; 4] = ["if", "not", "oneOf", "contains"];

pub(super) struct Subschema<'a> {
    pub value: &'a Value,
    pub path: Path,
    /// The index of the subschema that holds it, and the keyword there.
    pub parent: Option<(usize, &'a str)>,
    /// The indexes of the subschemas whose `$ref` leads here.
    pub referrers: Vec<usize>,
    /// The index of the subschema that its own `$ref` leads to.
    pub target: Option<usize>,
    is_in_guard: bool,
}

/// One way to weaken the schema.
pub(super) struct Constraint<'a> {
    /// The index of the subschema that states it.
    pub subschema: usize,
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
    /// In the schema's order, so that those inside one follow it directly.
    pub subschemas: Vec<Subschema<'a>>,
    /// Whether every reference is a pointer into this schema, so that all uses are known.
    pub is_closed: bool,
    owners: Owners<&'a str>,
}

impl<'a> Graph<'a> {
    pub fn new(schema: &'a Value, rules: &'a [Rule]) -> Self {
        let mut subschemas = Vec::new();
        collect(schema, Path::default(), None, &mut subschemas);
        let ids = subschemas.iter().map(|it| NodeId::of(it.value));
        let indexes: HashMap<NodeId, usize> = ids.zip(0..).collect();
        let mut is_closed = true;
        for index in 0..subschemas.len() {
            let get = |keyword| subschemas[index].value.get(keyword);
            let pointer = get("$ref").and_then(|it| it.as_str()?.strip_prefix('#'));
            let target = pointer.and_then(|pointer| schema.pointer(pointer));
            let target = target.and_then(|it| indexes.get(&NodeId::of(it)).copied());
            is_closed &= get("$ref").is_some() == target.is_some()
                && get("$dynamicRef").is_none()
                && (index == 0 || get("$id").is_none());
            subschemas[index].target = target;
            if let Some(target) = target {
                subschemas[target].referrers.push(index);
            }
        }
        let rules = rules.iter().map(|rule| (rule, &*rule.id));
        Self {
            subschemas,
            is_closed,
            owners: Owners::new(rules, DOCUMENT_SCHEMA),
        }
    }

    /// The rule that reports the failures of a keyword.
    pub fn owner(&self, keyword: &Path) -> &'a str {
        self.owners.of(&keyword.to_string())
    }

    /// The rules whose schema findings a constraint gives rise to: its owner and, for a `$ref`, the
    /// owners of all that it leads to. `None` if any finding may depend on it.
    pub fn reporters(&self, constraint: &Constraint) -> Option<BTreeSet<&'a str>> {
        if !self.is_closed || self.is_tested(constraint.subschema) {
            return None;
        }
        let mut rules = BTreeSet::from([self.owner(&constraint.pointer)]);
        let target = self.subschemas[constraint.subschema].target;
        let mut waiting = Vec::from_iter(target.filter(|_| constraint.keyword == "$ref"));
        let mut seen = HashSet::new();
        while let Some(index) = waiting.pop() {
            let top = &self.subschemas[index].path;
            let (pointer, rest) = (top.to_string(), self.subschemas[index..].iter());
            let listed = (self.owners.iter()).filter(|(at, _)| at.starts_with(&pointer));
            rules.extend(listed.map(|(_, rule)| rule).chain([self.owner(top)]));
            let inside = rest.take_while(|it| it.path.starts_with(top));
            let targets = inside.filter_map(|it| it.target);
            waiting.extend(targets.filter(|&it| seen.insert(it)));
        }
        Some(rules)
    }

    /// Whether a guard or an `anyOf` may lead to a subschema. Weakening that one can change
    /// findings that its owner doesn't report.
    fn is_tested(&self, index: usize) -> bool {
        let (mut waiting, mut seen) = (vec![index], HashSet::new());
        while let Some(index) = waiting.pop() {
            let subschema = &self.subschemas[index];
            if subschema.is_in_guard || matches!(subschema.parent, Some((_, "anyOf"))) {
                return true;
            }
            let parent = subschema.parent.map(|(parent, _)| parent);
            let users = subschema.referrers.iter().copied().chain(parent);
            waiting.extend(users.filter(|&user| seen.insert(user)));
        }
        false
    }

    /// Every constraint that can be dropped, in the schema's order.
    pub fn constraints(&self) -> Vec<Constraint<'a>> {
        let mut constraints = Vec::new();
        let all = self.subschemas.iter().enumerate();
        for (subschema, Subschema { value, path, .. }) in all.filter(|(_, it)| !it.is_in_guard) {
            let mut push = |keyword, value, pointer: &Path, path: Path| {
                constraints.push(Constraint {
                    subschema,
                    keyword,
                    value,
                    pointer: pointer.clone(),
                    path,
                });
            };
            if **value == Value::Bool(false) {
                push("false", *value, path, path.clone());
            }
            for (keyword, value) in value.members() {
                let pointer = path.join(keyword);
                if is_dropped_whole(keyword) {
                    push(keyword, value, &pointer, pointer.clone());
                } else if DIALECT.role(keyword) == Some(Role::Required) {
                    // `required` is one list of names, and `dependentRequired` a map of them.
                    let dependent = value.members().map(|(it, names)| (pointer.join(it), names));
                    for (list, names) in dependent.chain([(pointer.clone(), value)]) {
                        for (index, name) in names.items().iter().enumerate() {
                            push(keyword, name, &pointer, list.join(index));
                        }
                    }
                }
            }
        }
        constraints
    }
}

fn collect<'a>(
    value: &'a Value,
    path: Path,
    parent: Option<(usize, &'a str)>,
    all: &mut Vec<Subschema<'a>>,
) {
    let index = all.len();
    all.push(Subschema {
        value,
        path: path.clone(),
        parent,
        referrers: Vec::new(),
        target: None,
        is_in_guard: parent.is_some_and(|(at, it)| all[at].is_in_guard || GUARDS.contains(&it)),
    });
    for (keyword, path, inner) in inner_schemas(value, &path) {
        collect(inner, path, Some((index, keyword)), all);
    }
}

/// Whether a keyword fails by itself, and not through a subschema that has mutants of its own.
fn is_dropped_whole(keyword: &str) -> bool {
    match DIALECT.role(keyword) {
        // Without `minContains: 0`, more is rejected.
        Some(Role::Minimum(_)) => keyword != "minContains",
        Some(Role::Allowed | Role::Maximum | Role::Assertion) => true,
        _ => matches!(keyword, "$ref" | "not" | "contains" | "anyOf" | "oneOf"),
    }
}

impl Constraint<'_> {
    /// Takes it out of a copy of its schema.
    pub fn drop_from(&self, schema: &mut Value) -> Option<()> {
        if self.keyword == "false" {
            *schema.at_mut(&self.path)? = Value::Bool(true);
            return Some(());
        }
        let holder = schema.at_mut(&self.path.parent()?)?;
        if let Step::Name(name) = self.path.last()? {
            return holder.as_object_mut()?.remove(name).map(drop);
        }
        let others = holder.items().iter().filter(|name| *name != self.value);
        *holder = others.cloned().collect();
        Some(())
    }

    /// The name that it requires, if it is one of a list.
    pub fn required_name(&self) -> Option<&str> {
        self.value.as_str().filter(|_| self.path != self.pointer)
    }

    /// What dropping it does, in words. Its pointer is written after `root`.
    pub fn describe(&self, root: &str) -> String {
        const LONGEST_VALUE: usize = 40;
        let holder = self.pointer.parent().unwrap_or_default();
        let value = self.value.unquoted();
        match (self.required_name(), self.pointer.name()) {
            (Some(name), _) => format!("`{root}{holder}` no longer requires `{name}`"),
            (_, Some("additionalProperties" | "unevaluatedProperties")) => {
                format!("`{root}{holder}` is no longer closed")
            }
            _ if self.keyword == "false" => format!("`{root}{}` accepts any value", self.pointer),
            _ if value.len() > LONGEST_VALUE => {
                format!("`{root}{holder}` loses its `{}`", self.keyword)
            }
            _ => format!("`{root}{holder}` loses `{}: {value}`", self.keyword),
        }
    }
}
