//! Reads a schema by what applies to a value, however references and `allOf` spread that out.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use mcprules_model::{NodeId, Path, Step, Value};
use regex::Regex;

/// A subschema or a keyword, with its JSON Pointer.
#[derive(Clone, Debug)]
pub(super) struct Node<'a> {
    pub pointer: String,
    pub value: &'a Value,
}

impl<'a> Node<'a> {
    pub fn get(&self, name: &str) -> Option<Self> {
        Some(self.below(name.into(), self.value.get(name)?))
    }

    pub fn items(&self) -> Vec<Self> {
        let items = self.value.items().iter().enumerate();
        (items.map(|(index, item)| self.below(index.into(), item))).collect()
    }

    /// The members of one of this subschema's keywords, such as `properties`.
    pub fn members_of(&self, keyword: &str) -> Vec<(&'a str, Self)> {
        let members = |map: Self| {
            let all = map.value.members();
            all.map(move |(name, value)| (name, map.below(name.into(), value)))
        };
        self.get(keyword).into_iter().flat_map(members).collect()
    }

    /// The pointer of the subschema that holds this keyword.
    pub fn holder(&self) -> &str {
        self.pointer.rsplit_once('/').unwrap_or_default().0
    }

    /// The keyword's name.
    pub fn name(&self) -> &str {
        self.pointer.rsplit_once('/').unwrap_or_default().1
    }

    /// Whether this is the subschema `false`, which rejects every value.
    pub fn is_false_schema(&self) -> bool {
        *self.value == Value::Bool(false) && self.name() != "const"
    }

    fn below(&self, step: Step, value: &'a Value) -> Self {
        let pointer = format!("{}{}", self.pointer, Path(vec![step]));
        Self { pointer, value }
    }
}

/// Subschemas that all apply to one value.
pub(super) struct Conjunction<'a>(pub Vec<Node<'a>>);

impl<'a> Conjunction<'a> {
    /// Every use of a keyword.
    pub fn keyword(&self, name: &str) -> Vec<Node<'a>> {
        self.0.iter().filter_map(|part| part.get(name)).collect()
    }

    /// The only values that `const` and `enum` allow, if there is either.
    pub fn values(&self) -> Option<Vec<&'a Value>> {
        let lists = self.0.iter().filter_map(|part| listed_values(part.value));
        lists.reduce(|mut kept, list| {
            let allowed: HashSet<_> = list.into_iter().collect();
            kept.retain(|value| allowed.contains(value));
            kept
        })
    }

    /// The subschemas of an array's item.
    pub fn item(&self, index: usize) -> Vec<Node<'a>> {
        let own = |part: &Node<'a>| part.get("prefixItems")?.items().into_iter().nth(index);
        self.children(own, "items", "unevaluatedItems")
    }

    /// The subschemas of the members that match a pattern or, without one, that nothing names.
    pub fn other_members(&self, pattern: Option<&str>) -> Vec<Node<'a>> {
        let own = |part: &Node<'a>| part.get("patternProperties")?.get(pattern?);
        self.children(own, "additionalProperties", "unevaluatedProperties")
    }

    /// The subschemas of a child: each part's `own` for it, or else that part's keyword `rest`.
    /// The keyword `unevaluated` applies only if no part has either.
    fn children<I: IntoIterator<Item = Node<'a>>>(
        &self,
        own: impl Fn(&Node<'a>) -> I,
        rest: &str,
        unevaluated: &str,
    ) -> Vec<Node<'a>> {
        let mut found = Vec::new();
        for part in &self.0 {
            let before = found.len();
            found.extend(own(part));
            if found.len() == before {
                found.extend(part.get(rest));
            }
        }
        if found.is_empty() {
            return self.keyword(unevaluated);
        }
        found
    }
}

/// The values that one subschema's `const` and `enum` allow, if it has either.
pub(super) fn listed_values(schema: &Value) -> Option<Vec<&Value>> {
    let listed = schema.get("enum").map(Value::items);
    match schema.get("const") {
        Some(only) if listed.is_some_and(|all| !all.contains(only)) => Some(Vec::new()),
        Some(only) => Some(vec![only]),
        None => listed.map(Vec::from_iter),
    }
}

/// One side's document schema.
pub(super) struct Schema<'a> {
    pub root: Node<'a>,
    patterns: Mutex<HashMap<&'a str, Option<Regex>>>,
    /// Whether a reference was met that isn't a plain pointer into this schema.
    pub has_unfollowed_reference: AtomicBool,
}

impl<'a> Schema<'a> {
    pub fn new(value: &'a Value) -> Self {
        let pointer = String::new();
        Self {
            root: Node { pointer, value },
            patterns: Mutex::default(),
            has_unfollowed_reference: AtomicBool::new(false),
        }
    }

    /// What a `$ref` leads to.
    pub fn target(&self, reference: &Node) -> Option<Node<'a>> {
        let (base, pointer) = reference.value.as_str()?.split_once('#')?;
        let id = self.root.value.text("$id");
        let (value, pointer) = (self.root.value.pointer(pointer)?, pointer.into());
        (base.is_empty() || Some(base) == id).then_some(Node { pointer, value })
    }

    /// Some subschemas, with all that `$ref` and `allOf` add to them.
    pub fn expand(&self, subschemas: &[Node<'a>]) -> Conjunction<'a> {
        self.expand_with(subschemas, |_| Vec::new())
    }

    fn expand_with(&self, subschemas: &[Node<'a>], more: More<'a>) -> Conjunction<'a> {
        let (mut parts, mut seen) = (Vec::new(), HashSet::new());
        let mut waiting: Vec<Node> = subschemas.iter().rev().cloned().collect();
        while let Some(part) = waiting.pop() {
            if !seen.insert(NodeId::of(part.value)) {
                continue;
            }
            waiting.extend(more(&part));
            waiting.extend(part.get("allOf").iter().flat_map(Node::items).rev());
            let target = part.get("$ref").map(|reference| self.target(&reference));
            if matches!(target, Some(None)) || part.value.get("$dynamicRef").is_some() {
                self.has_unfollowed_reference.store(true, Ordering::Relaxed);
            }
            waiting.extend(target.flatten());
            parts.push(part);
        }
        Conjunction(parts)
    }

    /// The subschemas of an object's member.
    pub fn member(&self, object: &Conjunction<'a>, name: &str) -> Vec<Node<'a>> {
        let own = |part: &Node<'a>| {
            let named = part.get("properties").and_then(|all| all.get(name));
            let patterns = part.members_of("patternProperties").into_iter();
            let matching = patterns.filter(|(pattern, _)| self.is_match(pattern, name));
            named.into_iter().chain(matching.map(|(_, schema)| schema))
        };
        object.children(own, "additionalProperties", "unevaluatedProperties")
    }

    fn is_match(&self, pattern: &'a str, name: &str) -> bool {
        let mut patterns = self.patterns.lock().unwrap_or_else(PoisonError::into_inner);
        let regex = (patterns.entry(pattern)).or_insert_with(|| Regex::new(pattern).ok());
        regex.as_ref().is_some_and(|regex| regex.is_match(name))
    }

    /// The subschemas that may apply at each step from a document's root to the end of a path,
    /// whichever way the conditions go.
    pub fn along(&self, path: &[Step]) -> Vec<Conjunction<'a>> {
        let branches: More<'a> = |part| {
            let dependent = part.members_of("dependentSchemas").into_iter();
            let branches = ["then", "else"].into_iter().filter_map(|it| part.get(it));
            let unions = ["oneOf", "anyOf"].into_iter().filter_map(|it| part.get(it));
            let branches = branches.chain(unions.flat_map(|it| it.items()));
            branches.chain(dependent.map(|(_, it)| it)).collect()
        };
        let mut all = vec![self.expand_with(std::slice::from_ref(&self.root), branches)];
        for (depth, step) in path.iter().enumerate() {
            let here = &all[depth];
            let next = match step {
                Step::Index(index) => here.item(*index),
                Step::Name(it) => [self.member(here, it), here.keyword("propertyNames")].concat(),
            };
            all.push(self.expand_with(&next, branches));
        }
        all
    }
}

/// Gives further subschemas that apply wherever one does.
type More<'a> = fn(&Node<'a>) -> Vec<Node<'a>>;
