//! Finds where a document schema allows a scope or a reference that the shape knows nothing of.

use percent_encoding::percent_decode_str;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Holds, REFERENCE, SCOPE, Shape, SubjectShape};
use crate::keywords::{Dialect, Role, Target};
use crate::{Diagnostic, MAX_DEPTH, Named, NodeId, Path, Places, Step, Value};

const DIALECT: Dialect = Dialect::Draft202012;

/// Far more places than a schema has, unless its definitions multiply.
const MOST_PLACES: usize = 50_000;

/// A scope or a reference that the schema allows, where the shape has none. Nothing checks one there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unshaped {
    /// The members that lead to the object in a document, with `*` for every item or member.
    pub place: Vec<String>,
    /// [`SCOPE`] or [`REFERENCE`].
    pub member: String,
    /// Where the schema allows it.
    pub in_schema: Path,
}

impl Unshaped {
    /// Whether a document has such a scope or reference.
    pub fn is_in(&self, document: &Value) -> bool {
        fn leads_there(value: &Value, steps: &[String], member: &str) -> bool {
            match steps.split_first() {
                None => value.get(member).is_some(),
                Some((step, rest)) if step == "*" => value
                    .children()
                    .any(|child| leads_there(child, rest, member)),
                Some((step, rest)) => value
                    .get(step)
                    .is_some_and(|it| leads_there(it, rest, member)),
            }
        }
        leads_there(document, &self.place, &self.member)
    }

    /// This place as an error, at its path in a schema that has yet to be named.
    pub fn error(&self) -> Diagnostic {
        let (member, place) = (&self.member, self.place.join("/"));
        let lacking = if member == SCOPE {
            "scoped subject"
        } else {
            "subject with a namespace"
        };
        let message =
            format!("the schema allows `{member}` at `/{place}`, where the shape has no {lacking}");
        Diagnostic::new("", message).at(self.in_schema.clone())
    }
}

impl Shape {
    /// All such places in a document schema. Fails if it has too many places to go through.
    pub(crate) fn unshaped_in(&self, schema: &Value) -> Result<Vec<Unshaped>, String> {
        let mut search = Search {
            shape: self,
            root: schema,
            place: Vec::new(),
            settled: FxHashSet::default(),
            visits: 0,
            found: Vec::new(),
        };
        search.visit(
            &[schema],
            &Held {
                here: vec![self.document()],
                ..Held::default()
            },
        );
        if search.visits > MOST_PLACES {
            return Err(format!(
                "it describes more than the limit of {MOST_PLACES} places"
            ));
        }
        let paths = Places::find(schema, search.found.iter().map(|(_, at)| NodeId::of(at)));
        let located = |(place, at)| Unshaped {
            in_schema: paths.path(at),
            ..place
        };
        Ok(search.found.into_iter().map(located).collect())
    }
}

/// The subjects that the shape has at a place, and those in each of its items or members.
#[derive(Default)]
struct Held<'s> {
    here: Vec<&'s SubjectShape>,
    entries: Vec<&'s SubjectShape>,
}

struct Search<'s> {
    shape: &'s Shape,
    root: &'s Value,
    place: Vec<String>,
    /// The subschemas and subjects under way, and those that were found to hide nothing.
    settled: FxHashSet<(Vec<NodeId>, [Vec<usize>; 2])>,
    visits: usize,
    /// Each with the subschema that allows it.
    found: Vec<(Unshaped, &'s Value)>,
}

impl<'s> Search<'s> {
    fn visit(&mut self, schemas: &[&'s Value], held: &Held<'s>) {
        let subjects =
            [&held.here, &held.entries].map(|all| all.iter().map(|it| it.index()).collect());
        let key = (schemas.iter().map(|it| NodeId::of(it)).collect(), subjects);
        self.visits += 1;
        if self.visits > MOST_PLACES
            || self.place.len() > MAX_DEPTH
            || !self.settled.insert(key.clone())
        {
            return;
        }
        let (before, mut below) = (self.found.len(), Named::<Vec<&Value>>::default());
        for (keyword, value) in self
            .applied(schemas, true)
            .into_iter()
            .flat_map(Value::members)
        {
            let (Role::Schemas(target) | Role::SchemaMap(target)) =
                DIALECT.role(keyword).unwrap_or(Role::Annotation)
            else {
                continue;
            };
            for (step, inner) in DIALECT.subschemas(keyword, value) {
                let name = match (target, &step) {
                    _ if *inner == Value::Bool(false) => continue,
                    (Target::OwnChild, Some(Step::Name(name))) => name,
                    (Target::OwnChild | Target::AnyChild, _) => "*",
                    _ => continue,
                };
                below.entry(name.into()).or_default().push(inner);
            }
        }
        for (name, inner) in below {
            let is_held = held.here.iter().any(|it| it.holds(&name).is_some());
            match &*name {
                SCOPE if self.place.is_empty() || held.here.iter().any(|it| it.scoped) => {}
                SCOPE if !is_held => self.add(name, inner[0]),
                REFERENCE if held.here.iter().any(|it| it.namespace.is_some()) => {}
                REFERENCE if schemas.iter().all(|it| self.requires_another_member(it)) => {}
                REFERENCE => self.add(name, schemas[0]),
                _ => {
                    let held = self.below(held, &name);
                    self.place.push(name);
                    self.visit(&inner, &held);
                    self.place.pop();
                }
            }
        }
        if self.found.len() > before {
            self.settled.remove(&key);
        }
    }

    fn add(&mut self, member: String, allowed_by: &'s Value) {
        let (place, in_schema) = (self.place.clone(), Path::default());
        self.found.push((
            Unshaped {
                place,
                member,
                in_schema,
            },
            allowed_by,
        ));
    }

    fn below(&self, held: &Held<'s>, name: &str) -> Held<'s> {
        let mut below = Held::default();
        // The members of a map are entries whatever their names. Those of a list's lone item aren't.
        if name == "*" || held.here.is_empty() {
            below.here.extend(&held.entries);
        }
        for holds in held.here.iter().filter_map(|subject| subject.holds(name)) {
            let subjects = || holds.names().iter().filter_map(|name| self.shape.get(name));
            below
                .here
                .extend(subjects().filter(|_| !matches!(holds, Holds::Map { .. })));
            below
                .entries
                .extend(subjects().filter(|_| !matches!(holds, Holds::One(_))));
        }
        below
    }

    /// A reference has no other member, so none can stand where another is required.
    fn requires_another_member(&self, schema: &'s Value) -> bool {
        let always = self.applied(&[schema], false).into_iter();
        let mut required = always
            .filter_map(|it| it.get("required"))
            .flat_map(Value::items);
        required.any(|name| name.as_str() != Some(REFERENCE))
    }

    /// Some schemas, and those that they apply to the same value: always, or also under a condition.
    fn applied(&self, schemas: &[&'s Value], with_conditional: bool) -> Vec<&'s Value> {
        let (mut all, mut waiting, mut seen) = (Vec::new(), schemas.to_vec(), FxHashSet::default());
        while let Some(schema) = waiting.pop() {
            if !seen.insert(NodeId::of(schema)) {
                continue;
            }
            all.push(schema);
            for (keyword, value) in schema.members() {
                match (keyword, DIALECT.role(keyword)) {
                    (_, Some(Role::Reference)) => waiting.extend(self.target(value)),
                    // These only test a value, and allow nothing.
                    ("if" | "not", _) => {}
                    (_, Some(Role::Schemas(Target::Here) | Role::SchemaMap(Target::Here)))
                        if with_conditional || keyword == "allOf" =>
                    {
                        waiting.extend(DIALECT.subschemas(keyword, value).map(|(_, inner)| inner));
                    }
                    _ => {}
                }
            }
        }
        all
    }

    fn target(&self, reference: &Value) -> Option<&'s Value> {
        let reference = percent_decode_str(reference.as_str()?).decode_utf8_lossy();
        let (base, fragment) = reference.split_once('#').unwrap_or((&reference, ""));
        let is_resource = |it: &Value| {
            it.get("$id")
                .and_then(Value::as_str)
                .is_some_and(|id| id.ends_with(base))
        };
        let resource = (!base.is_empty())
            .then(|| search(self.root, &is_resource))
            .flatten()
            .unwrap_or(self.root);
        let is_anchor = |it: &Value| {
            ["$anchor", "$dynamicAnchor"]
                .iter()
                .any(|key| it.get(key) == Some(&fragment.into()))
        };
        resource
            .pointer(fragment)
            .or_else(|| search(resource, &is_anchor))
    }
}

fn search<'v>(value: &'v Value, is_wanted: &dyn Fn(&Value) -> bool) -> Option<&'v Value> {
    let below = || value.children().find_map(|child| search(child, is_wanted));
    Some(value).filter(|value| is_wanted(value)).or_else(below)
}
