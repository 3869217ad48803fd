//! Reads a schema by what applies to a value, however references and `allOf` spread that out.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use mcprules_model::{Path, Step, Value};
use regex::Regex;

/// A subschema or a keyword, with its `#/...` pointer.
#[derive(Clone, Debug)]
pub struct At<'a> {
    pub pointer: String,
    pub value: &'a Value,
}

impl<'a> At<'a> {
    pub fn get(&self, name: &str) -> Option<Self> {
        Some(self.below(name.into(), self.value.get(name)?))
    }

    pub fn items(&self) -> Vec<Self> {
        let items = self.value.items().iter().enumerate();
        (items.map(|(index, item)| self.below(index.into(), item))).collect()
    }

    /// The pointer of the subschema that holds this keyword.
    pub fn holder(&self) -> &str {
        self.pointer.rsplit_once('/').unwrap_or_default().0
    }

    /// The keyword's name.
    pub fn name(&self) -> &str {
        self.pointer.rsplit_once('/').unwrap_or_default().1
    }

    fn below(&self, step: Step, value: &'a Value) -> Self {
        let pointer = format!("{}{}", self.pointer, Path(vec![step]));
        Self { pointer, value }
    }
}

/// Subschemas that all apply to one value.
#[derive(Debug)]
pub struct Node<'a>(pub Vec<At<'a>>);

impl<'a> Node<'a> {
    /// Every use of a keyword.
    pub fn keyword(&self, name: &str) -> Vec<At<'a>> {
        self.0.iter().filter_map(|part| part.get(name)).collect()
    }

    /// The names that a keyword such as `properties` has.
    pub fn names_in(&self, keyword: &str) -> BTreeSet<&'a str> {
        let maps = self.0.iter().filter_map(|part| part.value.get(keyword));
        (maps.flat_map(Value::members).map(|(name, _)| name)).collect()
    }

    /// The `false` that rejects every value here.
    pub fn refusal(&self) -> Option<&At<'a>> {
        self.0.iter().find(|it| *it.value == Value::Bool(false))
    }

    /// The only values that `const` and `enum` allow, if there is either.
    pub fn values(&self) -> Option<Vec<&'a Value>> {
        let lists = self.0.iter().flat_map(|part| {
            let only = part.value.get("const").map(std::slice::from_ref);
            only.into_iter()
                .chain(part.value.get("enum").map(Value::items))
        });
        let lists = lists.map(|list| list.iter().collect::<Vec<_>>());
        lists.reduce(|mut kept, list| {
            let allowed: HashSet<_> = list.into_iter().collect();
            kept.retain(|value| allowed.contains(value));
            kept
        })
    }

    /// The subschemas of an array's item.
    pub fn item(&self, index: usize) -> Vec<At<'a>> {
        let of_part = |part: &At<'a>| {
            let prefix = part.get("prefixItems");
            let own = prefix.and_then(|prefix| prefix.items().into_iter().nth(index));
            own.or_else(|| part.get("items"))
        };
        self.or_unevaluated(self.0.iter().filter_map(of_part), "unevaluatedItems")
    }

    /// The subschemas of the members that match a pattern or, without one, that nothing names.
    pub fn other_members(&self, pattern: Option<&str>) -> Vec<At<'a>> {
        let of_part = |part: &At<'a>| {
            let own = pattern.and_then(|pattern| part.get("patternProperties")?.get(pattern));
            own.or_else(|| part.get("additionalProperties"))
        };
        self.or_unevaluated(self.0.iter().filter_map(of_part), "unevaluatedProperties")
    }

    fn or_unevaluated(&self, found: impl Iterator<Item = At<'a>>, keyword: &str) -> Vec<At<'a>> {
        let found: Vec<_> = found.collect();
        if found.is_empty() {
            return self.keyword(keyword);
        }
        found
    }
}

/// One side's document schema.
pub struct Schema<'a> {
    pub root: At<'a>,
    /// The ID of the rule that lists each pointer.
    owners: BTreeMap<String, String>,
    patterns: RefCell<HashMap<&'a str, Option<Regex>>>,
    /// Whether a reference was met that isn't a plain pointer into this schema.
    pub has_opaque_reference: Cell<bool>,
}

impl<'a> Schema<'a> {
    pub fn new(value: &'a Value, owners: BTreeMap<String, String>) -> Self {
        let pointer = "#".into();
        Self {
            root: At { pointer, value },
            owners,
            patterns: RefCell::default(),
            has_opaque_reference: Cell::new(false),
        }
    }

    /// Whether two sides have the same keywords under the same rules.
    pub fn is_same(&self, other: &Self) -> bool {
        self.root.value == other.root.value && self.owners == other.owners
    }

    /// The longest listed prefix of a pointer, and the rule that lists it.
    pub fn owner(&self, pointer: &str) -> Option<(&String, &String)> {
        let mut prefixes = std::iter::successors(Some(pointer), |it| Some(it.rsplit_once('/')?.0));
        prefixes.find_map(|prefix| self.owners.get_key_value(prefix))
    }

    /// What a `$ref` leads to.
    pub fn target(&self, reference: &At) -> Option<At<'a>> {
        let (base, pointer) = reference.value.as_str()?.split_once('#')?;
        let id = self.root.value.get("$id").and_then(Value::as_str);
        let value = self.root.value.pointer(pointer)?;
        let pointer = format!("#{pointer}");
        (base.is_empty() || Some(base) == id).then_some(At { pointer, value })
    }

    /// Some subschemas, with all that `$ref` and `allOf` add to them.
    pub fn node(&self, entries: &[At<'a>]) -> Node<'a> {
        self.expand(entries, |_| Vec::new())
    }

    fn expand(&self, entries: &[At<'a>], more: impl Fn(&At<'a>) -> Vec<At<'a>>) -> Node<'a> {
        let (mut parts, mut seen) = (Vec::new(), HashSet::new());
        let mut waiting: Vec<At> = entries.iter().rev().cloned().collect();
        while let Some(part) = waiting.pop() {
            if !seen.insert(std::ptr::from_ref(part.value)) {
                continue;
            }
            waiting.extend(more(&part));
            waiting.extend(part.get("allOf").iter().flat_map(At::items).rev());
            let target = part.get("$ref").map(|reference| self.target(&reference));
            if matches!(target, Some(None)) || part.value.get("$dynamicRef").is_some() {
                self.has_opaque_reference.set(true);
            }
            waiting.extend(target.flatten());
            parts.push(part);
        }
        Node(parts)
    }

    /// The subschemas of an object's member.
    pub fn member(&self, node: &Node<'a>, name: &str) -> Vec<At<'a>> {
        let of_part = |part: &At<'a>| {
            let named = part.get("properties").and_then(|all| all.get(name));
            let mut found: Vec<At> = named.into_iter().collect();
            if let Some(patterns) = part.get("patternProperties") {
                let all = patterns.value.members().map(|(pattern, _)| pattern);
                let matching = all.filter(|pattern| self.is_match(pattern, name));
                found.extend(matching.filter_map(|pattern| patterns.get(pattern)));
            }
            if found.is_empty() {
                found.extend(part.get("additionalProperties"));
            }
            found
        };
        node.or_unevaluated(node.0.iter().flat_map(of_part), "unevaluatedProperties")
    }

    fn is_match(&self, pattern: &'a str, name: &str) -> bool {
        let mut patterns = self.patterns.borrow_mut();
        let regex = (patterns.entry(pattern)).or_insert_with(|| Regex::new(pattern).ok());
        regex.as_ref().is_some_and(|regex| regex.is_match(name))
    }

    /// The subschemas that may apply at each step from a document's root to the end of a path,
    /// whichever way the conditions go.
    pub fn along(&self, path: &Path) -> Vec<Node<'a>> {
        let branches = |part: &At<'a>| {
            let dependent = part.get("dependentSchemas");
            let names = dependent.iter().flat_map(|all| all.value.members());
            let dependent = names.filter_map(|(name, _)| dependent.as_ref()?.get(name));
            let branches = ["then", "else"].into_iter().filter_map(|it| part.get(it));
            branches.chain(dependent).collect()
        };
        let mut nodes = Vec::new();
        let mut node = self.expand(std::slice::from_ref(&self.root), branches);
        for step in path.iter() {
            let entries = match step {
                Step::Index(index) => node.item(*index),
                Step::Name(name) => {
                    [self.member(&node, name), node.keyword("propertyNames")].concat()
                }
            };
            nodes.push(std::mem::replace(
                &mut node,
                self.expand(&entries, branches),
            ));
        }
        nodes.push(node);
        nodes
    }
}
