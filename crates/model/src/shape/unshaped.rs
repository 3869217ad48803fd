//! Finds where a document schema allows a scope or a reference that the shape knows nothing of.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Holds, REFERENCE, SCOPE, Shape, SubjectShape};
use crate::{Diagnostic, MAX_DEPTH, Named, NodeId, Path, Places, Value};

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

/// All such places. Fails if the schema has too many to go through.
pub(crate) fn find_unshaped(shape: &Shape, schema: &Value) -> Result<Vec<Unshaped>, String> {
    let mut search = Search {
        shape,
        root: schema,
        place: Vec::new(),
        settled: FxHashSet::default(),
        visits: 0,
        found: Vec::new(),
    };
    search.visit(&[schema], &Held::One(vec![shape.document()]));
    if search.visits > MOST_PLACES {
        return Err(format!(
            "it describes more than the limit of {MOST_PLACES} places"
        ));
    }
    let paths = Places::find(schema, search.found.iter().map(|(.., at)| NodeId::of(at)));
    let found = search
        .found
        .into_iter()
        .map(|(place, member, at)| Unshaped {
            place,
            member: member.into(),
            in_schema: paths.path(at),
        });
    Ok(found.collect())
}

/// The subjects that the shape has at a place, or in each of its entries.
enum Held<'s> {
    One(Vec<&'s SubjectShape>),
    List(Vec<&'s SubjectShape>),
    Map(Vec<&'s SubjectShape>),
}

struct Search<'s> {
    shape: &'s Shape,
    root: &'s Value,
    place: Vec<String>,
    /// The subschemas and subjects under way, and those that were found to hide nothing.
    settled: FxHashSet<(Vec<NodeId>, Vec<usize>, bool)>,
    visits: usize,
    found: Vec<(Vec<String>, &'static str, &'s Value)>,
}

impl<'s> Search<'s> {
    fn visit(&mut self, schemas: &[&'s Value], held: &Held<'s>) {
        let (Held::One(subjects) | Held::List(subjects) | Held::Map(subjects)) = held;
        let key = (
            schemas.iter().map(|schema| NodeId::of(schema)).collect(),
            subjects.iter().map(|subject| subject.index()).collect(),
            matches!(held, Held::One(_)),
        );
        self.visits += 1;
        if self.visits > MOST_PLACES
            || self.place.len() > MAX_DEPTH
            || !self.settled.insert(key.clone())
        {
            return;
        }
        let before = self.found.len();
        let applied = self.applied(schemas, &["allOf", "anyOf", "oneOf", "then", "else"]);
        // A list's one item can stand without the list.
        let here = if matches!(held, Held::Map(_)) {
            &[][..]
        } else {
            subjects
        };
        let mut members: Named<Vec<&Value>> = Named::default();
        for (name, schema) in keyword(&applied, "properties").flat_map(Value::members) {
            members.entry(name.into()).or_default().push(schema);
        }
        for (name, inner) in members {
            let Some(&allowing) = inner.iter().find(|it| ***it != Value::Bool(false)) else {
                continue;
            };
            let holds: Vec<_> = here.iter().filter_map(|it| it.holds(&name)).collect();
            let is_scoped = self.place.is_empty() || here.iter().any(|it| it.scoped);
            match &*name {
                SCOPE if is_scoped => {}
                SCOPE if holds.is_empty() => self.found.push((self.place.clone(), SCOPE, allowing)),
                REFERENCE if here.iter().any(|it| it.namespace.is_some()) => {}
                REFERENCE if self.requires_another_member(schemas) => {}
                REFERENCE => self.found.push((self.place.clone(), REFERENCE, schemas[0])),
                _ if matches!(held, Held::Map(_)) => {
                    self.enter(&name, &inner, &Held::One(subjects.clone()))
                }
                _ => self.enter(&name, &inner, &self.held_by(&holds)),
            }
        }
        let entries = |in_this: bool| {
            Held::One(if in_this {
                subjects.clone()
            } else {
                Vec::new()
            })
        };
        let items = ["items", "contains", "unevaluatedItems"].map(|it| keyword(&applied, it));
        let items = (items.into_iter().flatten())
            .chain(keyword(&applied, "prefixItems").flat_map(Value::items));
        self.enter(
            "*",
            &items.collect::<Vec<_>>(),
            &entries(matches!(held, Held::List(_))),
        );
        let others =
            ["additionalProperties", "unevaluatedProperties"].map(|it| keyword(&applied, it));
        let others = (others.into_iter().flatten())
            .chain(keyword(&applied, "patternProperties").flat_map(Value::children));
        self.enter(
            "*",
            &others.collect::<Vec<_>>(),
            &entries(matches!(held, Held::Map(_))),
        );
        if self.found.len() > before {
            self.settled.remove(&key);
        }
    }

    fn enter(&mut self, step: &str, schemas: &[&'s Value], held: &Held<'s>) {
        if schemas.iter().any(|schema| schema.as_object().is_some()) {
            self.place.push(step.into());
            self.visit(schemas, held);
            self.place.pop();
        }
    }

    fn held_by(&self, holds: &[&Holds]) -> Held<'s> {
        let names = holds.iter().flat_map(|holds| holds.names());
        let subjects = names.filter_map(|name| self.shape.get(name)).collect();
        match holds.first() {
            Some(Holds::List(_)) => Held::List(subjects),
            Some(Holds::Map { .. }) => Held::Map(subjects),
            _ => Held::One(subjects),
        }
    }

    /// A reference has no other member, so none can stand where another is required.
    fn requires_another_member(&self, schemas: &[&'s Value]) -> bool {
        schemas.iter().all(|schema| {
            let always = self.applied(&[schema], &["allOf"]);
            let mut required = keyword(&always, "required").flat_map(Value::items);
            required.any(|name| name.as_str() != Some(REFERENCE))
        })
    }

    /// Some schemas, and all that they apply in place through references and some keywords.
    fn applied(&self, schemas: &[&'s Value], through: &[&str]) -> Vec<&'s Value> {
        let (mut all, mut seen) = (Vec::new(), FxHashSet::default());
        let mut waiting = schemas.to_vec();
        while let Some(schema) = waiting.pop() {
            if !seen.insert(NodeId::of(schema)) {
                continue;
            }
            all.push(schema);
            for (name, value) in schema.members() {
                match name {
                    "$ref" | "$dynamicRef" => waiting.extend(self.target(value)),
                    "dependentSchemas" if through.len() > 1 => waiting.extend(value.children()),
                    _ if !through.contains(&name) => {}
                    _ if value.as_array().is_some() => waiting.extend(value.items()),
                    _ => waiting.push(value),
                }
            }
        }
        all
    }

    fn target(&self, reference: &Value) -> Option<&'s Value> {
        let reference =
            percent_encoding::percent_decode_str(reference.as_str()?).decode_utf8_lossy();
        let (base, fragment) = reference.split_once('#').unwrap_or((&reference, ""));
        let has = |schema: &Value, keyword, text: &str| {
            schema
                .get(keyword)
                .and_then(Value::as_str)
                .is_some_and(|own| own.ends_with(text))
        };
        let resource = match base {
            "" => self.root,
            _ => search(self.root, &|it| has(it, "$id", base)).unwrap_or(self.root),
        };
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

fn keyword<'a, 'v>(
    schemas: &'a [&'v Value],
    name: &'a str,
) -> impl Iterator<Item = &'v Value> + 'a {
    schemas.iter().filter_map(move |schema| schema.get(name))
}

fn search<'v>(value: &'v Value, is_wanted: &dyn Fn(&Value) -> bool) -> Option<&'v Value> {
    let below = || value.children().find_map(|child| search(child, is_wanted));
    Some(value).filter(|value| is_wanted(value)).or_else(below)
}
