//! A document under construction, with one place in it that is being worked on.

use mcprules_model::{Object, Path, Step, Value};

use super::build::Demand;
use super::routes::Hop;
use super::samples;
use super::schema::{Node, Schema, applying};

#[derive(Clone)]
pub(super) struct Site<'a> {
    pub document: Value,
    /// The place, and what is asked of its value.
    pub demand: Demand<'a>,
    /// The document schema.
    root: Node<'a>,
    /// If the route here goes through an `if` or a `not`, the value that the first of them tests.
    pub guard: Option<Path>,
}

impl<'a> Site<'a> {
    /// A place in a document.
    pub fn at(root: Node<'a>, document: Value, path: &[Step]) -> Self {
        let (mut demand, mut value) = (Demand::of(root), &document);
        for step in path {
            demand = demand.of_child(value, step);
            value = value.child(step).unwrap_or(&Value::Null);
        }
        Self {
            document,
            demand,
            root,
            guard: None,
        }
    }

    /// The root of the least document that fits a schema.
    pub fn least(root: Node<'a>) -> Option<Self> {
        let document = Demand::of(root).mend(&Object::default().into(), &[])?;
        Some(Self::at(root, document, &[]))
    }

    /// Another place in the same document.
    pub fn moved_to(&self, path: &[Step]) -> Self {
        Self::at(self.root, self.document.clone(), path)
    }

    pub fn path(&self) -> &Path {
        &self.demand.path
    }

    pub fn value(&self) -> &Value {
        self.document.at(self.path()).unwrap_or(&Value::Null)
    }

    /// The document, with another value at the place.
    pub fn with(&self, value: Value) -> Value {
        let mut document = self.document.clone();
        if let Some(place) = document.at_mut(self.path()) {
            *place = value;
        }
        document
    }

    /// The same place, with a value that also fits some subschemas and misses others. Where that
    /// can't be, the value is made for the new ones, and may break the schema.
    pub fn meeting(mut self, meet: &[Node<'a>], miss: Option<Node<'a>>) -> Self {
        self.demand.meet.extend(meet);
        self.demand.miss.extend(miss);
        let value = (self.demand.mend(self.value(), &[])).or_else(|| {
            let only_new = Demand {
                meet: meet.into(),
                ..self.demand.clone()
            };
            only_new.mend(&self.demand.force(self.value()), &[])
        });
        if let Some(value) = value {
            self.document = self.with(value);
        }
        self
    }

    /// A member or an item of the value, which is added if need be.
    pub fn enter(self, step: Step) -> Option<Self> {
        let mut value = match (&step, self.value()) {
            (Step::Name(_), value @ Value::Object(_)) => value.clone(),
            (Step::Name(_), _) => self.demand.force(&Object::default().into()),
            (Step::Index(index), value) if *index < value.items().len() => value.clone(),
            (Step::Index(index), value) => {
                let items = value.items().iter().cloned().collect();
                self.demand.resized(&items, index + 1)
            }
        };
        let mut demand = self.demand.of_child(&value, &step);
        if let (Step::Name(name), None) = (&step, value.child(&step)) {
            // Its mere presence can bring other subschemas to bear.
            value.as_object_mut()?.insert(name, Value::Null);
            demand = self.demand.of_child(&value, &step);
            let unbound = || samples::values(&[], &demand.path).into_iter().next();
            *value.get_mut(name)? = demand.build().or_else(unbound)?;
        }
        value.child(&step)?;
        let document = self.with(value);
        Some(Self {
            document,
            demand,
            ..self
        })
    }

    /// A member of the value that no subschema lists, which is added if need be.
    fn enter_any(self) -> Option<Self> {
        let nodes = applying(&self.demand.meet, self.value(), 0);
        let name = samples::entry_names(&nodes, self.path())
            .into_iter()
            .next()?;
        self.enter(name.as_str().into())
    }

    /// The place that a route through a schema leads to from here.
    pub fn follow(self, schema: &'a Schema<'a>, route: &[&Hop<'a>]) -> Option<Self> {
        (route.iter()).try_fold(self, |site, hop| site.take(schema, hop))
    }

    /// The place that one hop leads to, with a value that fits the subschema there.
    fn take(mut self, schema: &'a Schema<'a>, hop: &Hop<'a>) -> Option<Self> {
        let (from, to) = (schema.node(hop.from), schema.node(hop.to));
        let name = hop.entry.as_ref().and_then(Step::name).unwrap_or_default();
        if hop.is_guard() && self.guard.is_none() {
            self.guard = Some(self.path().clone());
        }
        let site = match hop.keyword {
            "then" => return Some(self.meeting(&[from.get("if")?, to], None)),
            "else" => return Some(self.meeting(&[to], Some(from.get("if")?))),
            "dependentSchemas" => {
                let (demand, site) = (self.demand.clone(), self.enter(name.into())?);
                Self { demand, ..site }
            }
            "properties" | "prefixItems" => self.enter(hop.entry.clone()?)?,
            "patternProperties" => {
                let names = samples::pattern_names(from, to, name);
                self.enter(names.first()?.as_str().into())?
            }
            "additionalProperties" | "unevaluatedProperties" => self.enter_any()?,
            "items" | "unevaluatedItems" | "contains" => {
                self.enter(from.all("prefixItems").count().into())?
            }
            "propertyNames" => return Some(self),
            _ => self,
        };
        Some(site.meeting(&[to], None))
    }

    /// The same place and value, with all around it made to fit the document schema, if it can be.
    pub fn settled(mut self) -> Self {
        let whole = Demand::of(self.root);
        if !self.path().is_empty()
            && let Some(document) = whole.mend(&self.document, self.path())
            && document.at(self.path()).is_some()
        {
            self.document = document;
        }
        self
    }
}
