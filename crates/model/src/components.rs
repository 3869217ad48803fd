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
            role: Vec::new(),
            role_numbers: FxHashMap::default(),
            sites: Vec::new(),
        };
        search.visit(self.document(), document);
        search.sites
    }
}

struct Search<'a> {
    shape: &'a Shape,
    /// The subjects from the root down to the one being visited.
    way: Vec<Child<'a, 'a>>,
    /// The way to the last site, as its members and subjects. Kept to spare an allocation for each.
    role: Vec<(&'a str, usize)>,
    role_numbers: FxHashMap<Vec<(&'a str, usize)>, usize>,
    sites: Vec<UseSite<'a>>,
}

impl<'a> Search<'a> {
    fn visit(&mut self, of: &'a SubjectShape, value: &'a Value) {
        self.shape.each_child(of, value, |child| {
            let Child { subject, value, .. } = child;
            self.way.push(child);
            match &subject.namespace {
                Some(namespace) if value.get(REFERENCE).is_some() => self.add(value, namespace),
                None if subject.leads_to_reference() => self.visit(subject, value),
                _ => {}
            }
            self.way.pop();
        });
    }

    fn add(&mut self, reference: &'a Value, namespace: &'a str) {
        self.role.clear();
        self.role
            .extend(self.way.iter().map(|it| (it.member, it.subject.index())));
        let role = self
            .role_numbers
            .get(&self.role)
            .copied()
            .unwrap_or_else(|| {
                let fresh = self.role_numbers.len();
                self.role_numbers.insert(self.role.clone(), fresh);
                fresh
            });
        self.sites.push(UseSite {
            path: self.way.iter().flat_map(Child::steps).collect(),
            reference,
            namespace,
            role,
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

    /// The component that a reference points to, which may be a reference in turn.
    fn target(&self, namespace: &str, reference: &Value) -> Result<&'a Value, BrokenReference> {
        let target = reference_in(reference).and_then(target_of);
        let (named, name) = target.ok_or(BrokenReference::Malformed)?;
        if named != namespace {
            return Err(BrokenReference::OtherNamespace);
        }
        let target = self.namespace(namespace).get(name);
        target.ok_or(BrokenReference::Missing)
    }

    /// Notes where each link of a chain of references ends up.
    fn follow(&mut self, namespace: &str, start: &'a Value) {
        let (mut chain, mut at) = (Vec::new(), start);
        let end = loop {
            if at.get(REFERENCE).is_none() {
                break Ok(at);
            }
            if let Some(known) = self.ends.get(&NodeId::of(at)) {
                break known.map_err(BrokenReference::one_link_earlier);
            }
            let next = match self.target(namespace, at) {
                Ok(next) => next,
                Err(broken) => {
                    self.ends.insert(NodeId::of(at), Err(broken));
                    break Err(broken.one_link_earlier());
                }
            };
            // Until the chain ends, coming back to one of its links finds it marked as a cycle.
            self.ends
                .insert(NodeId::of(at), Err(BrokenReference::Cycle));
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
        let target = self.target(namespace, value)?;
        if self.aliases.is_empty() {
            return Ok(target);
        }
        match self.ends.get(&NodeId::of(target)) {
            Some(end) => end.map_err(BrokenReference::one_link_earlier),
            None => Ok(target),
        }
    }
}
