//! Pruning, renaming and resolving components (sections 17.5 and 17.6).

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashMap, HashSet};

use mcprules_model::{
    COMPONENTS, NodeId, Object, REFERENCE, Shape, Text, Value, reference_in, target_of,
};

use crate::members::{is_extension, set};

/// A component in its Components Object.
#[derive(Clone, Copy)]
struct Component<'a> {
    namespace: &'a str,
    name: &'a str,
    value: &'a Value,
}

impl Component<'_> {
    fn id(self) -> NodeId {
        NodeId::of(self.value)
    }
}

/// A document's Components Object, or null if it has none.
pub(crate) fn components_of(document: &Value) -> &Value {
    document.get(COMPONENTS).unwrap_or(&Value::Null)
}

/// Every component, in the order written.
fn defined(components: &Value) -> impl Iterator<Item = Component<'_>> {
    let namespaces = components.members().filter(|(name, _)| !is_extension(name));
    namespaces.flat_map(|(namespace, named)| {
        named.members().map(move |(name, value)| Component {
            namespace,
            name,
            value,
        })
    })
}

/// The component that a value points to, if it is a reference.
fn target<'a>(components: &'a Value, reference: &Value) -> Option<Component<'a>> {
    let (namespace, name) = target_of(reference_in(reference)?)?;
    let (namespace, named) = components.as_object()?.get_key_value(namespace)?;
    let (name, value) = named.as_object()?.get_key_value(name)?;
    Some(Component {
        namespace,
        name,
        value,
    })
}

/// The components that a document's declarations point to.
fn used<'a>(shape: &'a Shape, document: &'a Value) -> impl Iterator<Item = Component<'a>> {
    let (components, sites) = (components_of(document), shape.use_sites(document));
    (sites.into_iter()).filter_map(|site| target(components, site.reference))
}

/// Some components and those that they point to, except the ones already `seen`. A target comes
/// before what points to it.
fn reached<'a>(
    components: &'a Value,
    starts: impl Iterator<Item = Component<'a>>,
    seen: &mut HashSet<NodeId>,
) -> Vec<Component<'a>> {
    let mut found = Vec::new();
    for start in starts {
        let (chain_start, mut next) = (found.len(), Some(start));
        while let Some(component) = next
            && seen.insert(component.id())
        {
            found.push(component);
            next = target(components, component.value);
        }
        found[chain_start..].reverse();
    }
    found
}

/// The values that references end at. Equal values are one node here, so that two uses of a large
/// component compare at once, whatever its names.
pub(crate) struct Targets<'a> {
    components: &'a Value,
    /// The components that are references or equal an earlier one, each with what it stands for.
    stand_ins: HashMap<NodeId, &'a Value>,
}

impl<'a> Targets<'a> {
    pub fn new(components: &'a Value) -> Self {
        let mut targets = Self {
            components,
            stand_ins: HashMap::new(),
        };
        let all = reached(components, defined(components), &mut HashSet::new());
        let mut distinct = HashMap::with_capacity(all.len());
        for Component { value, .. } in all {
            let end = targets.get(value);
            let end = end.unwrap_or_else(|| *distinct.entry(value).or_insert(value));
            if NodeId::of(end) != NodeId::of(value) {
                targets.stand_ins.insert(NodeId::of(value), end);
            }
        }
        targets
    }

    /// What a value ends at, if it is a reference.
    pub fn get(&self, reference: &Value) -> Option<&'a Value> {
        let component = target(self.components, reference)?;
        let end = self.stand_ins.get(&component.id()).copied();
        Some(end.unwrap_or(component.value))
    }
}

/// Removes the components that no declaration reaches, and whatever that leaves empty.
pub fn prune(shape: &Shape, document: &mut Value) {
    let Some(components) = document.get(COMPONENTS) else {
        return;
    };
    let mut seen = HashSet::new();
    reached(components, used(shape, document), &mut seen);
    let is_used = Vec::from_iter(defined(components).map(|it| seen.contains(&it.id())));
    let mut kept = Pool::default();
    for ((namespace, name, value), is_used) in kept.take_from(document).zip(is_used) {
        if is_used {
            kept.add(namespace, name, value);
        }
    }
    set(document, COMPONENTS, kept.finish());
}

/// Takes the components out of all documents and gives one Components Object. Different values
/// get different names, and the documents' references are rewritten to match.
pub(crate) fn pool(shape: &Shape, documents: &mut [Value]) -> Option<Value> {
    if documents.iter().all(|one| one.get(COMPONENTS).is_none()) {
        return None;
    }
    let renames = choose_names(shape, documents);
    let (mut pool, mut added) = (Pool::default(), HashSet::new());
    for (document, renames) in documents.iter_mut().zip(renames) {
        renames.rewrite_uses(shape, document);
        for (namespace, name, mut value) in pool.take_from(document) {
            let name = Text::from(renames.name_of(&namespace, &name));
            if added.insert((namespace.clone(), name.clone())) {
                renames.rewrite(&mut value);
                pool.add(namespace, name, value);
            }
        }
    }
    pool.finish()
}

/// The new names of those of one document's components that get one, by namespace and old name.
#[derive(Clone, Default)]
struct Renames(HashMap<Text, HashMap<Text, Text>>);

impl Renames {
    fn get(&self, namespace: &str, name: &str) -> Option<&Text> {
        self.0.get(namespace)?.get(name)
    }

    fn name_of<'a>(&'a self, namespace: &str, name: &'a str) -> &'a str {
        self.get(namespace, name).map_or(name, Text::as_str)
    }

    /// Points a value at its target's new name, if it is a reference.
    fn rewrite(&self, value: &mut Value) {
        if let Some(Value::String(pointer)) = value.get_mut(REFERENCE)
            && let Some((namespace, name)) = target_of(pointer)
            && let Some(name) = self.get(namespace, name)
        {
            *pointer = format!("#/{COMPONENTS}/{namespace}/{name}").into();
        }
    }

    /// Does so for every reference in a document's declarations.
    fn rewrite_uses(&self, shape: &Shape, document: &mut Value) {
        if self.0.is_empty() {
            return;
        }
        let paths = Vec::from_iter(shape.use_sites(document).into_iter().map(|site| site.path));
        for path in paths {
            if let Some(reference) = document.at_mut(&path) {
                self.rewrite(reference);
            }
        }
    }
}

/// What decides whether two components of one name are the same.
#[derive(PartialEq, Eq, Hash)]
enum Content<'a> {
    Value(&'a Value),
    /// A reference, by the new name of its target.
    Alias(Text),
}

/// The first value of a name keeps it, and the others become `Name-2`, `Name-3` and so on.
fn choose_names(shape: &Shape, documents: &[Value]) -> Vec<Renames> {
    // Components in use go first, so that an unused one never costs them their name.
    let (mut in_use, mut unused) = (Vec::new(), Vec::new());
    for (input, document) in documents.iter().enumerate() {
        let (all, seen) = (components_of(document), &mut HashSet::new());
        let of_input = |component| (input, component);
        in_use.extend(
            reached(all, used(shape, document), seen)
                .into_iter()
                .map(of_input),
        );
        unused.extend(reached(all, defined(all), seen).into_iter().map(of_input));
    }
    let taken = LazyCell::new(|| {
        let all = documents.iter().map(components_of).flat_map(defined);
        HashSet::<_>::from_iter(all.map(|it| (it.namespace, it.name)))
    });
    let count = in_use.len() + unused.len();
    let mut last_suffixes = HashMap::with_capacity(count);
    let mut fresh_name = |Component {
                              namespace, name, ..
                          }| {
        let suffix = last_suffixes.entry((namespace, name)).or_insert(0_usize);
        *suffix += 1;
        if *suffix == 1 {
            return Text::from(name);
        }
        while taken.contains(&(namespace, &format!("{name}-{suffix}"))) {
            *suffix += 1;
        }
        format!("{name}-{suffix}").into()
    };
    let mut chosen = HashMap::with_capacity(count);
    let mut renames = vec![Renames::default(); documents.len()];
    for (input, component) in in_use.into_iter().chain(unused) {
        let Component {
            namespace,
            name,
            value,
        } = component;
        let content = match target(components_of(&documents[input]), value) {
            Some(it) => Content::Alias(renames[input].name_of(it.namespace, it.name).into()),
            None => Content::Value(value),
        };
        let new = chosen.entry((namespace, name, content));
        let new = new.or_insert_with(|| fresh_name(component));
        if *new != name {
            let names = renames[input].0.entry(namespace.into()).or_default();
            names.insert(name.into(), new.clone());
        }
    }
    renames
}

/// A Components Object in the making.
#[derive(Default)]
struct Pool {
    namespaces: BTreeMap<Text, Vec<(Text, Value)>>,
    extensions: Vec<(Text, Value)>,
}

impl Pool {
    /// Takes a document's Components Object, and keeps its extensions. Gives the namespace, name and
    /// value of each component, in the order written.
    fn take_from(
        &mut self,
        document: &mut Value,
    ) -> impl Iterator<Item = (Text, Text, Value)> + use<> {
        let mut namespaces = Vec::new();
        if let Some(root) = document.as_object_mut()
            && let Some(Value::Object(components)) = root.remove(COMPONENTS)
        {
            for (name, value) in components {
                match value {
                    Value::Object(named) if !is_extension(&name) => namespaces.push((name, named)),
                    extension => self.extensions.push((name, extension)),
                }
            }
        }
        namespaces.into_iter().flat_map(|(namespace, named)| {
            (named.into_iter()).map(move |(name, value)| (namespace.clone(), name, value))
        })
    }

    fn add(&mut self, namespace: Text, name: Text, value: Value) {
        self.namespaces
            .entry(namespace)
            .or_default()
            .push((name, value));
    }

    /// `None` if it is empty.
    fn finish(self) -> Option<Value> {
        let namespaces = (self.namespaces.into_iter())
            .map(|(namespace, named)| (namespace, Object::from_iter(named).into()));
        let components = Object::from_iter(namespaces.chain(self.extensions));
        (!components.is_empty()).then(|| components.into())
    }
}
