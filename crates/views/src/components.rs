//! Pruning and resolving components (sections 17.4 and 17.5).

use std::collections::{BTreeMap, HashMap};
use std::sync::OnceLock;

use mcprules_model::{COMPONENTS, NodeId, Object, Shape, Text, Value, reference_in, target_of};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::members::{is_extension, set};

/// A component in its Components Object.
#[derive(Clone, Copy)]
pub(crate) struct Component<'a> {
    pub namespace: &'a str,
    pub name: &'a str,
    pub value: &'a Value,
}

impl<'a> Component<'a> {
    fn id(self) -> NodeId {
        NodeId::of(self.value)
    }

    /// The value that it stands for.
    fn end(self, stand_ins: &StandIns<'a>) -> &'a Value {
        stand_ins.get(&self.id()).copied().unwrap_or(self.value)
    }
}

/// A document's Components Object, or null if it has none.
pub(crate) fn components_of(document: &Value) -> &Value {
    document.get(COMPONENTS).unwrap_or(&Value::Null)
}

/// Every component, in the order written.
pub(crate) fn defined(components: &Value) -> impl Iterator<Item = Component<'_>> {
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
pub(crate) fn target<'a>(components: &'a Value, reference: &Value) -> Option<Component<'a>> {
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
pub(crate) fn used<'a>(
    shape: &'a Shape,
    document: &'a Value,
) -> impl Iterator<Item = Component<'a>> {
    let (components, sites) = (components_of(document), shape.use_sites(document));
    (sites.into_iter()).filter_map(|site| target(components, site.reference))
}

/// Some components and those that they point to, except the ones already `seen`. A target comes
/// before what points to it.
pub(crate) fn reached<'a>(
    components: &'a Value,
    starts: impl Iterator<Item = Component<'a>>,
    seen: &mut FxHashSet<NodeId>,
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
    /// Many operations follow no reference, and so never need these.
    stand_ins: OnceLock<StandIns<'a>>,
}

/// The components that are references or equal an earlier one, each with what it stands for.
type StandIns<'a> = FxHashMap<NodeId, &'a Value>;

impl<'a> Targets<'a> {
    pub fn new(components: &'a Value) -> Self {
        Self {
            components,
            stand_ins: OnceLock::new(),
        }
    }

    /// What a value ends at, if it is a reference.
    pub fn get(&self, reference: &Value) -> Option<&'a Value> {
        let component = target(self.components, reference)?;
        let stand_ins = self.stand_ins.get_or_init(|| stand_ins(self.components));
        Some(component.end(stand_ins))
    }
}

fn stand_ins(components: &Value) -> StandIns<'_> {
    let all = reached(components, defined(components), &mut FxHashSet::default());
    let (mut stand_ins, mut distinct) = (StandIns::default(), HashMap::with_capacity(all.len()));
    for Component { value, .. } in all {
        let end = match target(components, value) {
            Some(next) => next.end(&stand_ins),
            None => *distinct.entry(value).or_insert(value),
        };
        if NodeId::of(end) != NodeId::of(value) {
            stand_ins.insert(NodeId::of(value), end);
        }
    }
    stand_ins
}

/// Removes the components that no declaration reaches, and whatever that leaves empty.
pub fn prune(shape: &Shape, document: &mut Value) {
    let Some(components) = document.get(COMPONENTS) else {
        return;
    };
    let mut seen = FxHashSet::default();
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

/// A Components Object in the making.
#[derive(Default)]
pub(crate) struct Pool {
    namespaces: BTreeMap<Text, Vec<(Text, Value)>>,
    extensions: Vec<(Text, Value)>,
}

impl Pool {
    /// Takes a document's Components Object, and keeps its extensions. Gives the namespace, name and
    /// value of each component, in the order written.
    pub fn take_from(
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

    pub fn add(&mut self, namespace: Text, name: Text, value: Value) {
        self.namespaces
            .entry(namespace)
            .or_default()
            .push((name, value));
    }

    /// `None` if it is empty.
    pub fn finish(self) -> Option<Value> {
        let namespaces = (self.namespaces.into_iter())
            .map(|(namespace, named)| (namespace, Object::from_iter(named).into()));
        let components = Object::from_iter(namespaces.chain(self.extensions));
        (!components.is_empty()).then(|| components.into())
    }
}
