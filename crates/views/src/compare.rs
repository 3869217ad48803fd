//! Semantic equivalence (section 4.13), and the first place where it fails.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ptr;

use mcprules_model::{Path, Step, Value};

use crate::components::Targets;
use crate::layout::ROOT;
use crate::shape::{Key, SCOPE, Shape, applies, is_extension, reference_in, strings};

/// Where two descriptions differ.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Difference {
    /// The place in each of the two.
    pub paths: [Path; 2],
    /// Which of the two has nothing to match the other. Its path leads to the enclosing value.
    pub missing_in: Option<usize>,
}

/// Finds the first place where two valid descriptions don't mean the same, for any of their
/// protocol versions. References and components are compared as they are written.
pub fn difference(left: &Value, right: &Value) -> Option<Difference> {
    let versions = |document| strings(document, SCOPE).collect::<BTreeSet<_>>();
    if versions(left) != versions(right) {
        return Some(Difference::default().inside([SCOPE; 2]));
    }
    strings(left, SCOPE).find_map(|version| Comparison::of([version; 2]).values(&ROOT, left, right))
}

/// Finds the first place where two values aren't the same JSON. Only member order doesn't count.
pub fn exact_difference(left: &Value, right: &Value) -> Option<Difference> {
    Comparison::of([""; 2]).values(&Shape::Opaque, left, right)
}

impl Difference {
    /// The first of the two that has the differing value.
    pub fn present_in(&self) -> usize {
        usize::from(self.missing_in == Some(0))
    }

    /// The path of the differing value there.
    pub fn path(&self) -> &Path {
        &self.paths[self.present_in()]
    }

    /// The same difference, seen from one level up.
    fn inside(mut self, steps: [impl Into<Step>; 2]) -> Self {
        for (path, step) in self.paths.iter_mut().zip(steps) {
            path.0.insert(0, step.into());
        }
        self
    }

    /// Something that only one side has.
    pub(crate) fn only_in(side: usize, step: impl Into<Step>) -> Self {
        let mut paths = [Path::default(), Path::default()];
        paths[side].0.push(step.into());
        let missing_in = Some(1 - side);
        Self { paths, missing_in }
    }
}

/// A Security Requirement Array without its three orders. `[]` and `[{}]` stay apart.
type Requirements<'a> = BTreeSet<BTreeMap<&'a str, BTreeSet<&'a str>>>;

fn names(array: &Value) -> BTreeSet<&str> {
    array.items().iter().filter_map(Value::as_str).collect()
}

fn requirements(security: &Value) -> Requirements<'_> {
    let alternatives = security.items().iter().map(Value::members);
    alternatives
        .map(|schemes| {
            schemes
                .map(|(name, scopes)| (name, names(scopes)))
                .collect()
        })
        .collect()
}

/// What corresponding declarations have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Identity<'a> {
    Named(Option<&'a Value>),
    Content(BTreeMap<&'a str, &'a Value>, Option<Requirements<'a>>),
}

/// How to compare two values.
#[derive(Clone, Copy)]
pub(crate) struct Comparison<'a> {
    /// The protocol version that each side is seen for.
    pub versions: [&'a str; 2],
    /// With these, a reference equals whatever has its target's value.
    pub targets: Option<&'a Targets<'a>>,
    /// Whether specification extensions count.
    pub with_extensions: bool,
}

impl<'a> Comparison<'a> {
    pub(crate) fn of(versions: [&'a str; 2]) -> Self {
        Self {
            versions,
            targets: None,
            with_extensions: true,
        }
    }

    fn counts(self, field: &str) -> bool {
        field != SCOPE && (self.with_extensions || !is_extension(field))
    }

    pub(crate) fn identity(self, key: Key, declaration: &Value) -> Identity<'_> {
        match key {
            Key::Single => Identity::Named(None),
            Key::Member(name) => Identity::Named(declaration.get(name)),
            Key::Content => Identity::Content(
                (declaration.members())
                    .filter(|(name, _)| *name != "security" && self.counts(name))
                    .collect(),
                declaration.get("security").map(requirements),
            ),
        }
    }

    pub(crate) fn values(self, shape: &Shape, left: &Value, right: &Value) -> Option<Difference> {
        let unless = |same: bool| (!same).then(Difference::default);
        match shape {
            Shape::Names => unless(names(left) == names(right)),
            Shape::Security => unless(requirements(left) == requirements(right)),
            Shape::Declarations(key, item) => self.declarations(*key, item, left, right),
            Shape::Reusable(inner) => self.reusable(inner, left, right),
            Shape::Carried(_) => self.values(&Shape::Opaque, left, right),
            Shape::Opaque if ptr::eq(left, right) || left == right => None,
            _ => match (shape.of(left), left, right) {
                (shape, Value::Object(_), Value::Object(_)) => {
                    self.members(shape, left, right, |_| true)
                }
                (Shape::List(item), Value::Array(left), Value::Array(right)) => {
                    self.items(item, left, right)
                }
                (_, Value::Array(left), Value::Array(right)) => {
                    self.items(&Shape::Opaque, left, right)
                }
                _ => unless(left == right),
            },
        }
    }

    /// Compares the members of two objects that `wanted` accepts.
    pub(crate) fn members(
        self,
        shape: &Shape,
        left: &Value,
        right: &Value,
        wanted: impl Fn(&str) -> bool,
    ) -> Option<Difference> {
        let has_fields = matches!(shape, Shape::Fields(_));
        let wanted = |(name, _): &(&str, _)| wanted(name) && (!has_fields || self.counts(name));
        let in_left = left.members().filter(wanted).find_map(|(name, value)| {
            let Some(other) = right.get(name) else {
                return self.unmatched(0, shape, name, value);
            };
            let difference = self.values(shape.member(name), value, other)?;
            Some(difference.inside([name; 2]))
        });
        in_left.or_else(|| {
            (right.members().filter(wanted))
                .filter(|(name, _)| left.get(name).is_none())
                .find_map(|(name, value)| self.unmatched(1, shape, name, value))
        })
    }

    /// A member that only one side has is a difference, unless it says nothing.
    fn unmatched(self, side: usize, of: &Shape, name: &str, value: &Value) -> Option<Difference> {
        let says_something = match of.member(name) {
            Shape::Arguments => value.members().len() > 0,
            Shape::Declarations(..) => self.applicable(side, value).next().is_some(),
            _ => true,
        };
        says_something.then(|| Difference::only_in(side, name))
    }

    fn items(self, item: &Shape, left: &[Value], right: &[Value]) -> Option<Difference> {
        let mut pairs = left.iter().zip(right).enumerate();
        let unequal = pairs.find_map(|(at, (a, b))| Some(self.values(item, a, b)?.inside([at; 2])));
        unequal.or_else(|| {
            let longer = usize::from(left.len() < right.len());
            let shared = left.len().min(right.len());
            (left.len() != right.len()).then(|| Difference::only_in(longer, shared))
        })
    }

    fn reusable(self, inner: &Shape, left: &Value, right: &Value) -> Option<Difference> {
        let references = [left, right].map(reference_in);
        if references[0] == references[1] && references[0].is_some() {
            return None;
        }
        let [left_target, right_target] = references.map(|to| self.targets?.get(to?).copied());
        let (left, right) = (left_target.unwrap_or(left), right_target.unwrap_or(right));
        if ptr::eq(left, right) {
            return None;
        }
        let difference = self.values(inner, left, right)?;
        // Nothing is written below a reference, so the use sites are the places to show.
        Some(match references {
            [None, None] => difference,
            _ => Difference::default(),
        })
    }

    fn applicable(self, side: usize, array: &Value) -> impl Iterator<Item = (usize, &Value)> {
        let declarations = array.items().iter().enumerate();
        declarations.filter(move |(_, declaration)| applies(declaration, self.versions[side]))
    }

    fn declarations(
        self,
        key: Key,
        item: &Shape,
        left: &Value,
        right: &Value,
    ) -> Option<Difference> {
        let keyed = |side, array| -> Vec<_> {
            let declarations = self.applicable(side, array);
            (declarations.map(|(at, value)| (self.identity(key, value), (at, value)))).collect()
        };
        let sides = [keyed(0, left), keyed(1, right)];
        let indexes: [HashMap<_, _>; 2] =
            (sides.each_ref()).map(|side| side.iter().map(|(id, found)| (id, *found)).collect());
        let compare = |(left_at, left), (right_at, right)| {
            Some(self.values(item, left, right)?.inside([left_at, right_at]))
        };
        let unequal = (sides[0].iter()).find_map(|(id, own)| compare(*own, *indexes[1].get(id)?));
        let unmatched = |side: usize| {
            let lone = sides[side]
                .iter()
                .find(|(id, _)| !indexes[1 - side].contains_key(id));
            lone.map(|(_, found)| *found)
        };
        unequal.or_else(|| match (unmatched(0), unmatched(1), key) {
            // Without names, the two that are left over are the likeliest pair.
            (Some(left), Some(right), Key::Content) => compare(left, right),
            (Some((at, _)), ..) => Some(Difference::only_in(0, at)),
            (None, Some((at, _)), _) => Some(Difference::only_in(1, at)),
            (None, None, _) => None,
        })
    }
}
