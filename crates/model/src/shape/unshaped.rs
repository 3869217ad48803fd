//! Finds where a document schema allows a scope or a reference that the shape knows nothing of.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Holds, REFERENCE, SCOPE, Shape, SubjectShape};
use crate::keywords::{Dialect, Role, Target, with_applied};
use crate::{Diagnostic, MAX_DEPTH, NodeId, Path, Places, Value};

const DIALECT: Dialect = Dialect::Draft202012;

/// The keywords that allow something in the value that they stand at. `if` and `not` only test it.
const ALLOWING: [&str; 6] = [
    "allOf",
    "anyOf",
    "oneOf",
    "then",
    "else",
    "dependentSchemas",
];
const FOR_ITEMS: [&str; 4] = ["items", "prefixItems", "contains", "unevaluatedItems"];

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
            let Some((step, rest)) = steps.split_first() else {
                return value.get(member).is_some();
            };
            let below = |child| leads_there(child, rest, member);
            match step.as_str() {
                "*" => value.children().any(below),
                name => value.get(name).is_some_and(below),
            }
        }
        leads_there(document, &self.place, &self.member)
    }

    /// This place as an error at its path in the schema. The caller gives it the schema's file.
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
    /// The [`Unshaped`] places of a document schema. Fails if it has too many places to go through.
    pub(crate) fn unshaped_in(&self, schema: &Value) -> Result<Vec<Unshaped>, String> {
        let mut search = Search {
            shape: self,
            root: schema,
            place: Vec::new(),
            settled: FxHashSet::default(),
            visits: 0,
            found: Vec::new(),
        };
        let mut root = Held::default();
        root.here.push(self.document());
        search.visit(&[schema], &root);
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
    items: Vec<&'s SubjectShape>,
    members: Vec<&'s SubjectShape>,
}

/// The children of a value that a subschema applies to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Children<'s> {
    Items,
    Members,
    Member(&'s str),
}

/// What the outcome of a visit depends on: its subschemas, and the indexes of what is [`Held`].
#[derive(Clone, PartialEq, Eq, Hash)]
struct Visit {
    schemas: Vec<NodeId>,
    subjects: [Vec<usize>; 3],
}

struct Search<'s> {
    shape: &'s Shape,
    root: &'s Value,
    place: Vec<String>,
    /// The visits under way, which end a circle, and those that found nothing and needn't be repeated.
    settled: FxHashSet<Visit>,
    visits: usize,
    /// Each with the subschema that allows it.
    found: Vec<(Unshaped, &'s Value)>,
}

impl<'s> Search<'s> {
    fn visit(&mut self, schemas: &[&'s Value], held: &Held<'s>) {
        let indexes = |all: &Vec<&SubjectShape>| all.iter().map(|it| it.index()).collect();
        let key = Visit {
            schemas: schemas.iter().map(|it| NodeId::of(it)).collect(),
            subjects: [&held.here, &held.items, &held.members].map(indexes),
        };
        self.visits += 1;
        if self.visits > MOST_PLACES
            || self.place.len() > MAX_DEPTH
            || !self.settled.insert(key.clone())
        {
            return;
        }
        let before = self.found.len();
        // A subject with a `when` doesn't count: a reference, and some other values, never meet that.
        let is_any = |test: fn(&SubjectShape) -> bool| {
            held.here.iter().any(|it| test(it) && it.when.is_empty())
        };
        for (children, inner) in self.subschemas_below(schemas) {
            let is_held = |name| held.here.iter().any(|it| it.holds(name).is_some());
            match children {
                Children::Member(SCOPE) if self.place.is_empty() || is_any(|it| it.scoped) => {}
                Children::Member(SCOPE) if !is_held(SCOPE) => self.add(SCOPE, inner[0]),
                Children::Member(REFERENCE) => {
                    if !is_any(|it| it.namespace.is_some())
                        && !schemas.iter().all(|it| self.requires_another_member(it))
                    {
                        self.add(REFERENCE, schemas[0]);
                    }
                }
                _ => {
                    self.place.push(match children {
                        Children::Member(name) => name.into(),
                        _ => "*".into(),
                    });
                    self.visit(&inner, &self.held_below(held, children));
                    self.place.pop();
                }
            }
        }
        if self.found.len() > before {
            self.settled.remove(&key);
        }
    }

    fn add(&mut self, member: &str, allowed_by: &'s Value) {
        let unshaped = Unshaped {
            place: self.place.clone(),
            member: member.into(),
            in_schema: Path::default(),
        };
        self.found.push((unshaped, allowed_by));
    }

    fn subschemas_below(&self, schemas: &[&'s Value]) -> IndexMap<Children<'s>, Vec<&'s Value>> {
        let mut below = IndexMap::<_, Vec<_>>::new();
        let mut add = |children, inner: &'s Value| {
            if *inner != Value::Bool(false) {
                below.entry(children).or_default().push(inner);
            }
        };
        let applied = with_applied(self.root, schemas, &ALLOWING);
        for (keyword, value) in applied.into_iter().flat_map(Value::members) {
            let inner = DIALECT.subschemas(keyword, value).map(|(_, inner)| inner);
            match DIALECT.role(keyword) {
                _ if FOR_ITEMS.contains(&keyword) => inner.for_each(|it| add(Children::Items, it)),
                Some(Role::SchemaMap(Target::OwnChild)) => {
                    (value.members()).for_each(|(name, it)| add(Children::Member(name), it));
                }
                Some(Role::Schemas(Target::AnyChild) | Role::SchemaMap(Target::AnyChild)) => {
                    inner.for_each(|it| add(Children::Members, it));
                }
                _ => {}
            }
        }
        below
    }

    fn held_below(&self, held: &Held<'s>, children: Children) -> Held<'s> {
        let mut below = Held::default();
        below.here.extend(match children {
            Children::Items => &held.items,
            _ => &held.members,
        });
        let Children::Member(name) = children else {
            return below;
        };
        for holds in held.here.iter().filter_map(|subject| subject.holds(name)) {
            let subjects = holds.names().iter().filter_map(|name| self.shape.get(name));
            match holds {
                Holds::One(_) => below.here.extend(subjects),
                Holds::Map { .. } => below.members.extend(subjects),
                Holds::List(_) => {
                    // One item can stand without its list, but only a list is narrowed and merged.
                    below.here.extend(subjects.clone().filter(|it| !it.scoped));
                    below.items.extend(subjects);
                }
            }
        }
        below
    }

    /// A reference has no other member, so none can stand where another is required.
    fn requires_another_member(&self, schema: &'s Value) -> bool {
        let always = with_applied(self.root, &[schema], &["allOf"]).into_iter();
        (always.flat_map(|it| it.strings_of("required"))).any(|name| name != REFERENCE)
    }
}
