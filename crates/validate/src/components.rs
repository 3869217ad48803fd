//! Where a document may refer to a component, and what its references lead to (section 17).

use mcprules_model::{Path, Step, Value};
use rustc_hash::FxHashMap;

use crate::cursor::{Cursor, address};

/// The member that makes an object a reference.
pub const REFERENCE: &str = "$componentRef";

/// Each root array of primitives, with the namespace of its examples.
pub const PRIMITIVES: [(&str, &str); 4] = [
    ("tools", "toolExamples"),
    ("resources", "resourceExamples"),
    ("resourceTemplates", "resourceTemplateExamples"),
    ("prompts", "promptExamples"),
];

/// The namespace of schemas.
pub const SCHEMAS: &str = "schemas";

/// The namespaces of `components`.
pub fn namespaces() -> impl Iterator<Item = &'static str> {
    let examples = PRIMITIVES.map(|(_, namespace)| namespace);
    [SCHEMAS].into_iter().chain(examples)
}

/// The namespace and the name that a reference object points to.
pub fn target_of(reference: &Value) -> Option<(&str, &str)> {
    let pointer = reference.get(REFERENCE)?.as_str()?;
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
    pub namespace: &'static str,
}

/// All references in a document's declarations.
pub fn use_sites<'a>(document: &'a Value) -> Vec<UseSite<'a>> {
    let (root, mut sites) = (Cursor::new(document), Vec::new());
    for (list, examples) in PRIMITIVES {
        for (index, primitive) in root.items_of(list).enumerate() {
            let start = [list.into(), index.into()];
            let mut add = |at: Option<Cursor<'a>>, namespace, steps: &[Step]| {
                if let Some(reference) = at.filter(|at| at.has(REFERENCE)).map(|at| at.value) {
                    let path = start.iter().chain(steps).cloned().collect();
                    sites.push(UseSite {
                        path,
                        reference,
                        namespace,
                    });
                }
            };
            for name in ["inputSchema", "outputSchema"] {
                add(
                    primitive.get(name).filter(|_| list == "tools"),
                    SCHEMAS,
                    &[name.into()],
                );
            }
            for (at, elicitation) in primitive.items_of("elicitations").enumerate() {
                let steps = ["elicitations".into(), at.into(), "requestedSchema".into()];
                add(elicitation.get("requestedSchema"), SCHEMAS, &steps);
            }
            for (name, example) in primitive.members_of("examples") {
                add(Some(example), examples, &["examples".into(), name.into()]);
            }
        }
    }
    sites
}

/// Why a reference leads to no value.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Broken {
    Malformed,
    OtherNamespace,
    Missing,
    Cycle,
    /// It points to a component that is itself a broken reference.
    Further,
}

/// A document's components, with every chain of references followed once.
#[derive(Debug)]
pub struct Components<'a> {
    document: &'a Value,
    /// Where each component that is a reference ends up, and each remembered use site.
    ends: FxHashMap<usize, Result<&'a Value, Broken>>,
}

impl<'a> Components<'a> {
    /// Follows the references among a document's components.
    pub fn new(document: &'a Value) -> Self {
        let ends = FxHashMap::default();
        let mut components = Self { document, ends };
        for (namespace, alias) in components.aliases() {
            components.follow(namespace, alias);
        }
        components
    }

    pub(crate) fn namespace(&self, namespace: &str) -> Option<&'a Value> {
        self.document.get("components")?.get(namespace)
    }

    /// The components that are themselves references, each with its namespace.
    pub(crate) fn aliases(&self) -> Vec<(&'static str, &'a Value)> {
        let all = namespaces().flat_map(|namespace| {
            let members = self
                .namespace(namespace)
                .into_iter()
                .flat_map(Value::members);
            members.map(move |(_, value)| (namespace, value))
        });
        all.filter(|(_, v)| v.get(REFERENCE).is_some()).collect()
    }

    fn step(&self, namespace: &str, reference: &Value) -> Result<&'a Value, Broken> {
        let (named, name) = target_of(reference).ok_or(Broken::Malformed)?;
        if named != namespace {
            return Err(Broken::OtherNamespace);
        }
        let target = self.namespace(namespace).and_then(|map| map.get(name));
        target.ok_or(Broken::Missing)
    }

    fn follow(&mut self, namespace: &str, start: &'a Value) {
        let (mut chain, mut at) = (Vec::new(), start);
        let end = loop {
            if at.get(REFERENCE).is_none() {
                break Ok(at);
            }
            if let Some(known) = self.ends.get(&address(at)) {
                break known.map_err(seen_from_before);
            }
            // Coming back to a link of this chain finds it marked as a cycle.
            let next = self.step(namespace, at);
            self.ends.insert(address(at), next.and(Err(Broken::Cycle)));
            let Ok(next) = next else {
                break Err(Broken::Further);
            };
            chain.push(address(at));
            at = next;
        };
        self.ends.extend(chain.into_iter().map(|link| (link, end)));
    }

    /// Follows a use site's reference, and keeps the outcome for the later stages.
    pub(crate) fn remember(&mut self, site: &UseSite<'a>) -> Option<&'a Value> {
        let end = self.end_of(site.namespace, site.reference);
        self.ends.insert(address(site.reference), end);
        end.ok()
    }

    pub(crate) fn end_of(&self, namespace: &str, value: &'a Value) -> Result<&'a Value, Broken> {
        if value.get(REFERENCE).is_none() {
            return Ok(value);
        }
        if let Some(known) = self.ends.get(&address(value)) {
            return *known;
        }
        let target = self.step(namespace, value)?;
        let further = self.ends.get(&address(target));
        further.map_or(Ok(target), |end| end.map_err(seen_from_before))
    }

    /// The value that stands at a use site: the site's own, or the one that its references end at.
    /// `None` if they lead nowhere in `namespace`.
    pub fn resolve(&self, namespace: &str, value: &'a Value) -> Option<&'a Value> {
        self.end_of(namespace, value).ok()
    }

    /// A cursor on the value that stands at a use site.
    pub(crate) fn enter(&self, namespace: &str, site: Cursor<'a>) -> Option<Cursor<'a>> {
        let value = self.resolve(namespace, site.value)?;
        let via = (address(value) != address(site.value)).then_some(site.value);
        Some(Cursor { value, via })
    }
}

fn seen_from_before(fault: Broken) -> Broken {
    match fault {
        Broken::Cycle => Broken::Cycle,
        _ => Broken::Further,
    }
}
