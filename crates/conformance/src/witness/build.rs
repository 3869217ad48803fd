//! Makes a value fit some subschemas, by the fewest additions and changes.

use std::cell::Cell;

use mcprules_model::{Object, Path, Step, Value};

use super::samples;
use super::schema::{Node, applying, least, listed_names, of_child, possible};

/// How many values one builder may try. A schema can ask for the impossible, or for itself.
const BUDGET: usize = 3_000;
/// What it costs to change a member in the hope that the whole then fits.
const GUESS: usize = 40;
const DEEPEST: usize = 40;
/// How many values are tried for a member that is changed.
const MOST_GUESSES: usize = 12;
/// How often a value is filled again, as additions bring in more subschemas.
const MOST_ROUNDS: usize = 5;

/// What is asked of the value at one place.
#[derive(Clone, Default)]
pub(super) struct Demand<'a> {
    /// The subschemas that it must fit.
    pub meet: Vec<Node<'a>>,
    /// Those that it must not.
    pub miss: Vec<Node<'a>>,
    /// The place, whose names tell what is plausible there.
    pub path: Path,
}

/// Builds one value, within a budget.
struct Builder<'p> {
    budget: Cell<usize>,
    /// The path of a value that must stay as it is. If it is empty, anything can change.
    keep: &'p [Step],
}

impl<'a> Demand<'a> {
    /// A demand at the root to fit one subschema.
    pub fn of(node: Node<'a>) -> Self {
        Self::default().and([node])
    }

    pub fn is_met_by(&self, value: &Value) -> bool {
        self.meet.iter().all(|it| it.fits(value)) && !self.miss.iter().any(|it| it.fits(value))
    }

    /// This demand, with more subschemas to fit.
    pub fn and(&self, nodes: impl IntoIterator<Item = Node<'a>>) -> Self {
        let mut demand = self.clone();
        demand.meet.extend(nodes);
        demand
    }

    /// What it asks of a member or an item of a value.
    pub fn of_child(&self, value: &Value, step: &Step) -> Self {
        self.below(&applying(&self.meet, value, 0), step)
    }

    fn below(&self, nodes: &[Node<'a>], step: &Step) -> Self {
        Self {
            meet: of_child(nodes, step),
            miss: Vec::new(),
            path: self.path.join(step.clone()),
        }
    }

    /// The least value that meets it.
    pub fn build(&self) -> Option<Value> {
        Builder::new(&[]).mend(self, None)
    }

    /// The nearest value to another that meets it, and has the same at `keep`.
    pub fn mend(&self, value: &Value, keep: &[Step]) -> Option<Value> {
        Builder::new(keep).mend(self, Some(value))
    }

    /// A value with all that is asked for added, although that may be contradictory.
    pub fn force(&self, value: &Value) -> Value {
        let filled = Builder::new(&[]).fill(self, value.clone(), 0);
        filled.unwrap_or_else(|unfit| unfit)
    }

    /// An object or an array with more entries, or fewer.
    pub fn resized(&self, value: &Value, length: usize) -> Value {
        let nodes = applying(&self.meet, value, 0);
        let value = match value {
            Value::Object(all) => Value::Object(all.clone().into_iter().take(length).collect()),
            _ => value.items().iter().take(length).cloned().collect(),
        };
        Builder::new(&[]).grown(self, &nodes, value, length)
    }
}

impl<'p> Builder<'p> {
    fn new(keep: &'p [Step]) -> Self {
        let budget = BUDGET.into();
        Self { budget, keep }
    }

    fn is_kept(&self, path: &Path) -> bool {
        !self.keep.is_empty() && self.keep.starts_with(path)
    }

    fn mend(&self, demand: &Demand, value: Option<&Value>) -> Option<Value> {
        let is_final = self.is_kept(&demand.path) && self.keep.len() == demand.path.len();
        if value.is_some_and(|value| is_final || demand.is_met_by(value)) {
            return value.cloned();
        }
        self.budget.set(self.budget.get().checked_sub(1)?);
        let rejects_all = |node: &Node| *node.value == Value::Bool(false);
        if demand.path.len() > DEEPEST || demand.meet.iter().any(rejects_all) {
            return None;
        }
        let mut starts = Vec::from_iter(value.cloned());
        if !self.is_kept(&demand.path) {
            starts.extend(samples::values(&demand.meet, &demand.path));
        }
        let found = starts.iter().find_map(|start| match start {
            Value::Array(_) | Value::Object(_) => self.complete(demand, start),
            _ => demand.is_met_by(start).then(|| start.clone()),
        });
        if found.is_some() || self.is_kept(&demand.path) {
            return found;
        }
        // The samples ignore `not` and `miss`, so they may all be forbidden.
        let others = starts.iter().map(|start| samples::numbered(start, 2));
        let any = samples::values(&[], &demand.path);
        others.chain(any).find(|it| demand.is_met_by(it))
    }

    /// Fills an object or an array, under each alternative of an `anyOf` or a `oneOf` in turn.
    fn complete(&self, demand: &Demand, start: &Value) -> Option<Value> {
        let nodes = possible(&demand.meet);
        let counts = (nodes.iter()).map(|it| it.all("anyOf").chain(it.all("oneOf")).count());
        let mut last = start.clone();
        for choice in 0..counts.max().unwrap_or(0).max(1) {
            match self.fill(demand, start.clone(), choice) {
                Ok(value) => return Some(value),
                Err(unfit) if choice == 0 => last = unfit,
                Err(_) => {}
            }
        }
        self.guess(demand, nodes, last.as_object()?)
    }

    /// Leaves out or changes each member of an unfit object in turn, until it can be filled. That
    /// gets around an `if` or a `not` that it has run into.
    fn guess<'a>(
        &self,
        demand: &Demand<'a>,
        nodes: Vec<Node<'a>>,
        object: &Object,
    ) -> Option<Value> {
        let guards = nodes
            .iter()
            .flat_map(|it| it.all("not").chain(it.all("if")));
        let guards = Vec::from_iter(guards.chain(demand.miss.iter().copied()));
        let told = [possible(&guards), nodes].concat();
        let own = object.iter().map(|(name, _)| name);
        let mut names = Vec::from_iter(own.chain(listed_names(&told)));
        names.retain(|name| !self.is_kept(&demand.path.join(*name)));
        let without = names.iter().map(|&name| (name, None));
        let changed = names.iter().flat_map(|&name| {
            let values = samples::values(&of_child(&told, &name.into()), &demand.path.join(name));
            values
                .into_iter()
                .take(MOST_GUESSES)
                .map(move |it| (name, Some(it)))
        });
        let mut changes = without.chain(changed).take_while(|_| self.budget.get() > 0);
        changes.find_map(|(name, member)| {
            self.budget.set(self.budget.get().saturating_sub(GUESS));
            let mut object = object.clone();
            match member {
                Some(member) => object.insert(name, member),
                None => drop(object.remove(name)?),
            }
            self.fill(demand, object.into(), 0).ok()
        })
    }

    /// Fills a value again and again, since what is added can bring more subschemas to bear. The
    /// error is what it has come to, if that doesn't fit.
    fn fill(&self, demand: &Demand, mut value: Value, choice: usize) -> Result<Value, Value> {
        for _ in 0..MOST_ROUNDS {
            if demand.is_met_by(&value) {
                return Ok(value);
            }
            let nodes = applying(&demand.meet, &value, choice);
            let filled = match &value {
                Value::Object(_) => self.fill_object(demand, &nodes, &value),
                Value::Array(_) => self.fill_array(demand, &nodes, &value),
                _ => break,
            };
            if filled == value {
                break;
            }
            value = filled;
        }
        Err(value)
    }

    fn fill_object(&self, demand: &Demand, nodes: &[Node], value: &Value) -> Value {
        let mut names = Vec::from_iter(value.members().map(|(name, _)| name));
        for node in nodes {
            let dependent = node.value.members_of("dependentRequired");
            let dependent = dependent.filter(|(name, _)| value.get(name).is_some());
            let lists = dependent
                .map(|(_, list)| list)
                .chain(node.value.get("required"));
            names.extend(lists.flat_map(Value::items).filter_map(Value::as_str));
        }
        let member = |name: &str| self.mend(&demand.below(nodes, &name.into()), value.get(name));
        let mut members = Vec::<(&str, Value)>::new();
        for name in names {
            if members.iter().all(|(done, _)| *done != name) {
                members.extend(member(name).map(|member| (name, member)));
            }
        }
        let value = Value::Object(members.into_iter().collect());
        self.grown(demand, nodes, value, least(nodes, "minProperties"))
    }

    fn fill_array(&self, demand: &Demand, nodes: &[Node], value: &Value) -> Value {
        let item = |(index, item): (usize, _)| self.mend(&demand.below(nodes, &index.into()), item);
        let items = value.items().iter().map(Some).enumerate();
        let mut items = Vec::from_iter(items.filter_map(item));
        for &node in nodes {
            let Some(contained) = node.get("contains") else {
                continue;
            };
            let count = items.iter().filter(|item| contained.fits(item)).count();
            for _ in count..least(&[node], "minContains").max(1) {
                let demand = demand.below(nodes, &items.len().into()).and([contained]);
                items.extend(self.another(&demand, &items));
            }
        }
        let items = items.into_iter().collect();
        self.grown(demand, nodes, items, least(nodes, "minItems"))
    }

    /// An object or an array with entries added until it has so many, as far as that can be done.
    fn grown(&self, demand: &Demand, nodes: &[Node], value: Value, length: usize) -> Value {
        let count = value.children().count();
        if count >= length {
            return value;
        }
        let Value::Object(object) = value else {
            let mut items = value.items().to_vec();
            for index in count..length {
                items.extend(self.another(&demand.below(nodes, &index.into()), &items));
            }
            return items.into_iter().collect();
        };
        let free = samples::entry_names(nodes, &demand.path);
        let patterned = nodes.iter().flat_map(|&it| samples::names_by_pattern(it));
        let patterned = patterned.filter_map(|names| names.into_iter().next());
        let stems = Vec::from_iter(free.into_iter().take(3).chain(patterned));
        let numbered =
            (2..=length).flat_map(|it| stems.iter().map(move |stem| format!("{stem}{it}")));
        let names = listed_names(nodes)
            .map(String::from)
            .chain(stems.clone())
            .chain(numbered);
        let member = |name: String| {
            let member = self.mend(&demand.below(nodes, &name.as_str().into()), None)?;
            Some((name.into(), member))
        };
        let added = names
            .filter(|name| object.get(name).is_none())
            .filter_map(member);
        let added = Vec::from_iter(added.take(length - count));
        Value::Object(object.into_iter().chain(added).collect())
    }

    /// An item for a list that differs from those in it, if one can be found.
    fn another(&self, demand: &Demand, items: &[Value]) -> Option<Value> {
        let first = self.mend(demand, None)?;
        let numbered = samples::numbered(&first, items.len() + 1);
        let others = std::iter::once_with(|| samples::values(&demand.meet, &demand.path));
        let changed = first.members().flat_map(|(name, _)| {
            let (first, member) = (&first, demand.of_child(&first, &name.into()));
            let values = samples::values(&member.meet, &member.path).into_iter();
            values.filter_map(move |value| {
                let mut item = first.clone();
                *item.get_mut(name)? = value;
                Some(item)
            })
        });
        let mut all = [first.clone(), numbered]
            .into_iter()
            .chain(others.flatten())
            .chain(changed);
        let fresh = all.find(|item| !items.contains(item) && demand.is_met_by(item));
        fresh.or_else(|| Some(first.clone()))
    }
}
