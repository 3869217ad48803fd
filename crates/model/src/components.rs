//! A document's references to components, and what they lead to (section 17).

use rustc_hash::FxHashMap;

use crate::{COMPONENTS, Child, NodeId, Path, REFERENCE, Shape, SubjectShape, Value};

/// Where a value points, if it is a reference. It is one only where the shape has a namespace.
pub fn reference_in(value: &Value) -> Option<&str> {
    value.text(REFERENCE)
}

/// The namespace and the name in a pointer to a component.
pub fn target_of(pointer: &str) -> Option<(&str, &str)> {
    pointer.strip_prefix("#/components/")?.split_once('/')
}

/// A reference object in a declaration.
#[derive(Clone, Debug)]
pub struct UseSite<'a> {
    /// Where it is.
    pub path: Path,
    /// The reference object.
    pub reference: &'a Value,
    /// The namespace that it must point into.
    pub namespace: &'a str,
    /// The same for all sites whose paths differ only in indexes and in names that authors choose.
    pub role: usize,
}

impl Shape {
    /// All references in a document's declarations.
    #[doc(hidden)]
    pub fn use_sites<'a>(&'a self, document: &'a Value) -> Vec<UseSite<'a>> {
        let mut search = Search {
            shape: self,
            way: Vec::new(),
            roles: FxHashMap::default(),
            sites: Vec::new(),
        };
        search.visit(self.document(), document);
        search.sites
    }
}

struct Search<'a> {
    shape: &'a Shape,
    way: Vec<Child<'a, 'a>>,
    roles: FxHashMap<Vec<(&'a str, usize)>, usize>,
    sites: Vec<UseSite<'a>>,
}

impl<'a> Search<'a> {
    fn visit(&mut self, of: &'a SubjectShape, value: &'a Value) {
        self.shape.each_child(of, value, |child| {
            self.way.push(child);
            match &child.subject.namespace {
                Some(namespace) if child.value.get(REFERENCE).is_some() => {
                    self.add(child.value, namespace)
                }
                None if child.subject.leads_to_reference() => {
                    self.visit(child.subject, child.value)
                }
                _ => {}
            }
            self.way.pop();
        });
    }

    fn add(&mut self, reference: &'a Value, namespace: &'a str) {
        let members = self
            .way
            .iter()
            .map(|child| (child.member, child.subject.index()));
        let fresh = self.roles.len();
        self.sites.push(UseSite {
            path: self.way.iter().flat_map(Child::steps).collect(),
            reference,
            namespace,
            role: *self.roles.entry(members.collect()).or_insert(fresh),
        });
    }
}

/// Why a reference leads to no value.
#[derive(Clone, Copy, Debug)]
pub enum BrokenReference {
    /// It is no pointer to a component.
    Malformed,
    /// It points into another namespace than its place calls for.
    OtherNamespace,
    /// No component has its name.
    Missing,
    /// Its chain comes back to itself.
    Cycle,
    /// It points to a component that is itself a broken reference.
    Further,
}

impl BrokenReference {
    /// What is wrong with a reference that points to one with this fault.
    fn one_link_earlier(self) -> Self {
        match self {
            Self::Cycle => Self::Cycle,
            _ => Self::Further,
        }
    }
}

/// A document's components, with every chain of references followed once.
#[derive(Debug)]
pub struct Components<'a> {
    all: &'a Value,
    /// The components that are themselves references, each with its namespace.
    aliases: Vec<(&'a str, &'a Value)>,
    /// Where each of those ends up, and each remembered use site.
    ends: FxHashMap<NodeId, Result<&'a Value, BrokenReference>>,
}

impl<'a> Components<'a> {
    /// Follows the references among a document's components.
    pub fn new(shape: &'a Shape, document: &'a Value) -> Self {
        let mut components = Self {
            all: document.get(COMPONENTS).unwrap_or(&Value::Null),
            aliases: Vec::new(),
            ends: FxHashMap::default(),
        };
        for namespace in shape.namespaces() {
            let named = components.namespace(namespace).members();
            for (_, alias) in named.filter(|(_, value)| value.get(REFERENCE).is_some()) {
                components.aliases.push((namespace, alias));
                components.follow(namespace, alias);
            }
        }
        components
    }

    /// The components of a namespace, by name.
    pub fn namespace(&self, namespace: &str) -> &'a Value {
        (self.all.get(namespace)).unwrap_or(&Value::Null)
    }

    /// The components that are themselves references, each with its namespace.
    pub fn aliases(&self) -> &[(&'a str, &'a Value)] {
        &self.aliases
    }

    fn step(&self, namespace: &str, reference: &Value) -> Result<&'a Value, BrokenReference> {
        let target = reference_in(reference).and_then(target_of);
        let (named, name) = target.ok_or(BrokenReference::Malformed)?;
        if named != namespace {
            return Err(BrokenReference::OtherNamespace);
        }
        let target = self.namespace(namespace).get(name);
        target.ok_or(BrokenReference::Missing)
    }

    fn follow(&mut self, namespace: &str, start: &'a Value) {
        let (mut chain, mut at) = (Vec::new(), start);
        let end = loop {
            if at.get(REFERENCE).is_none() {
                break Ok(at);
            }
            if let Some(known) = self.ends.get(&NodeId::of(at)) {
                break known.map_err(BrokenReference::one_link_earlier);
            }
            // Coming back to a link of this chain finds it marked as a cycle.
            let next = self.step(namespace, at);
            self.ends
                .insert(NodeId::of(at), next.and(Err(BrokenReference::Cycle)));
            let Ok(next) = next else {
                break Err(BrokenReference::Further);
            };
            chain.push(NodeId::of(at));
            at = next;
        };
        self.ends.extend(chain.into_iter().map(|link| (link, end)));
    }

    /// Follows a use site's reference, and keeps the outcome so that [`Self::resolve`] is quick.
    pub fn remember(&mut self, site: &UseSite<'a>) -> Option<&'a Value> {
        let end = self.resolve(site.namespace, site.reference);
        self.ends.insert(NodeId::of(site.reference), end);
        end.ok()
    }

    /// What a [remembered](Self::remember) reference leads to. Any other value stands for itself.
    pub fn remembered(&self, value: &'a Value) -> Result<&'a Value, BrokenReference> {
        if self.ends.is_empty() {
            return Ok(value);
        }
        let end = (value.get(REFERENCE)).and_then(|_| self.ends.get(&NodeId::of(value)));
        end.copied().unwrap_or(Ok(value))
    }

    /// The value that stands at a use site: the site's own, or the one that its references end at.
    pub fn resolve(&self, namespace: &str, value: &'a Value) -> Result<&'a Value, BrokenReference> {
        if value.get(REFERENCE).is_none() {
            return Ok(value);
        }
        if let Some(known) = self.ends.get(&NodeId::of(value)) {
            return *known;
        }
        let target = self.step(namespace, value)?;
        let further = self.ends.get(&NodeId::of(target));
        further.map_or(Ok(target), |end| {
            end.map_err(BrokenReference::one_link_earlier)
        })
    }
}
