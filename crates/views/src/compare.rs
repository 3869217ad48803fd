//! Semantic equivalence (section 4.13), and the first place where it fails.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use mcprules_model::{Compare, Holds, NodeId, SCOPE, Shape, SubjectShape, Value, reference_in};

use crate::components::Targets;
use crate::difference::{Difference, Side, exact_difference};
use crate::members::{applies, is_extension};

/// Finds the first place where two valid descriptions don't mean the same, for any of their
/// protocol versions. References and components are compared as they are written.
pub fn difference(shape: &Shape, left: &Value, right: &Value) -> Option<Difference> {
    let versions = |document| BTreeSet::from_iter(Value::strings_of(document, SCOPE));
    if versions(left) != versions(right) {
        return Some(Difference::default().inside(SCOPE, SCOPE));
    }
    left.strings_of(SCOPE).find_map(|version| {
        Comparison::new(shape, version, version).subjects(shape.document(), left, right)
    })
}

/// A Security Requirement Array without its three orders. `[]` and `[{}]` stay apart.
type Requirements<'a> = BTreeSet<BTreeMap<&'a str, BTreeSet<&'a str>>>;

fn names(array: &Value) -> BTreeSet<&str> {
    array.items().iter().filter_map(Value::as_str).collect()
}

fn requirements(security: &Value) -> Requirements<'_> {
    let mut all = Requirements::new();
    for alternative in security.items() {
        let schemes = alternative.members();
        all.insert(
            schemes
                .map(|(name, scopes)| (name, names(scopes)))
                .collect(),
        );
    }
    all
}

/// What corresponding declarations have in common: an identifier, or else all their members.
#[derive(Default, PartialEq, Eq, Hash)]
pub(crate) struct Identity<'a> {
    values: BTreeMap<&'a str, &'a Value>,
    requirements: BTreeMap<&'a str, Requirements<'a>>,
}

/// A declaration on one side, with its index in its list.
struct Declaration<'a> {
    identity: Identity<'a>,
    index: usize,
    value: &'a Value,
}

/// How to compare two values.
#[derive(Clone, Copy)]
pub(crate) struct Comparison<'a> {
    shape: &'a Shape,
    /// The protocol version that each side is seen for.
    left_version: &'a str,
    right_version: &'a str,
    targets: Option<&'a Targets<'a>>,
    /// Whether specification extensions count.
    with_extensions: bool,
}

impl<'a> Comparison<'a> {
    pub fn new(shape: &'a Shape, left_version: &'a str, right_version: &'a str) -> Self {
        Self {
            shape,
            left_version,
            right_version,
            targets: None,
            with_extensions: true,
        }
    }

    /// For values that no protocol version scopes.
    pub fn unscoped(shape: &'a Shape) -> Self {
        Self::new(shape, "", "")
    }

    /// With these, a reference equals whatever has its target's value.
    pub fn resolving(mut self, targets: &'a Targets<'a>) -> Self {
        self.targets = Some(targets);
        self
    }

    pub fn without_extensions(mut self) -> Self {
        self.with_extensions = false;
        self
    }

    fn counts(self, member: &str) -> bool {
        member != SCOPE && (self.with_extensions || !is_extension(member))
    }

    fn way_to_compare(self, of: &SubjectShape, member: &str, value: &Value) -> Option<Compare> {
        Some(self.shape.subject_of(of.holds(member)?, value)?.compare)
    }

    pub fn identity<'v>(self, of: &SubjectShape, declaration: &'v Value) -> Identity<'v> {
        let mut identity = Identity::default();
        let identifies = |name: &str| match &of.id {
            Some(id) => name == id,
            None => !of.single && self.counts(name),
        };
        for (name, value) in declaration.members().filter(|(name, _)| identifies(name)) {
            if self.way_to_compare(of, name, value) == Some(Compare::Requirements) {
                identity.requirements.insert(name, requirements(value));
            } else {
                identity.values.insert(name, value);
            }
        }
        identity
    }

    /// Compares two values of a subject, either of which can be a reference.
    pub fn subjects(self, of: &SubjectShape, left: &Value, right: &Value) -> Option<Difference> {
        let (left_pointer, right_pointer) = (reference_in(left), reference_in(right));
        if of.namespace.is_none() || left_pointer.or(right_pointer).is_none() {
            return self.inline(of, left, right);
        }
        if left_pointer == right_pointer {
            return None;
        }
        let [left, right] =
            [left, right].map(|it| self.targets.and_then(|all| all.get(it)).unwrap_or(it));
        let is_same =
            NodeId::of(left) == NodeId::of(right) || self.inline(of, left, right).is_none();
        // Nothing is written below a reference, so the use sites are the places to show.
        Difference::unless(is_same)
    }

    fn inline(self, of: &SubjectShape, left: &Value, right: &Value) -> Option<Difference> {
        // A declaration's own scope must be left out, which only this way of comparing does.
        let way = if of.scoped {
            Compare::Members
        } else {
            of.compare
        };
        match (way, left, right) {
            (Compare::Set, ..) => Difference::unless(names(left) == names(right)),
            (Compare::Requirements, ..) => {
                Difference::unless(requirements(left) == requirements(right))
            }
            (Compare::Members, Value::Object(_), Value::Object(_)) => {
                self.members(of, left, right, |_| true)
            }
            _ => exact_difference(left, right),
        }
    }

    /// Compares the members of two objects that `wanted` accepts.
    pub fn members(
        self,
        of: &SubjectShape,
        left: &Value,
        right: &Value,
        wanted: impl Fn(&str) -> bool,
    ) -> Option<Difference> {
        let counts = |name: &str| wanted(name) && self.counts(name);
        Difference::of_members(
            left,
            right,
            |side, name, value| counts(name) && self.says_something(side, of, name, value),
            |name, left, right| match of.holds(name) {
                _ if !counts(name) => None,
                Some(holds) => self.held(holds, left, right),
                None => exact_difference(left, right),
            },
        )
    }

    /// Whether a member makes a difference by being on one side only.
    fn says_something(self, side: Side, of: &SubjectShape, name: &str, value: &Value) -> bool {
        if let Some(holds) = of.holds(name)
            && self.shape.scoped_item(holds).is_some()
        {
            return self.applicable(side, value).next().is_some();
        }
        self.way_to_compare(of, name, value) != Some(Compare::EmptyAsOmitted)
            || value.children().next().is_some()
    }

    /// Compares the values of a member that holds subjects.
    fn held(self, holds: &Holds, left: &Value, right: &Value) -> Option<Difference> {
        let one = |left: &Value, right: &Value| match self.shape.subject_of(holds, left) {
            Some(of) => self.subjects(of, left, right),
            None => exact_difference(left, right),
        };
        match (self.shape.scoped_item(holds), holds, left, right) {
            (Some(item), ..) => self.declarations(item, left, right),
            (_, Holds::List(_), Value::Array(left), Value::Array(right)) => {
                Difference::of_items(left, right, one)
            }
            (_, Holds::Map { .. }, Value::Object(_), Value::Object(_)) => Difference::of_members(
                left,
                right,
                |_, _, _| true,
                |_, left, right| one(left, right),
            ),
            _ => one(left, right),
        }
    }

    /// The declarations of a list that apply to a side's version, with their indexes.
    fn applicable(self, side: Side, array: &Value) -> impl Iterator<Item = (usize, &Value)> {
        let version = side.pick(self.left_version, self.right_version);
        let declarations = array.items().iter().enumerate();
        declarations.filter(move |(_, declaration)| applies(declaration, version))
    }

    /// Compares two lists of declarations, whose order doesn't count.
    fn declarations(self, of: &SubjectShape, left: &Value, right: &Value) -> Option<Difference> {
        let [left, right] = [(Side::Left, left), (Side::Right, right)].map(|(side, list)| {
            Vec::from_iter(
                self.applicable(side, list)
                    .map(|(index, value)| Declaration {
                        identity: self.identity(of, value),
                        index,
                        value,
                    }),
            )
        });
        let [in_left, in_right]: [HashMap<_, _>; 2] =
            [&left, &right].map(|side| side.iter().map(|it| (&it.identity, it)).collect());
        let compare = |left: &Declaration, right: &Declaration| {
            let difference = self.subjects(of, left.value, right.value)?;
            Some(difference.inside(left.index, right.index))
        };
        let unequal = left
            .iter()
            .find_map(|it| compare(it, in_right.get(&it.identity)?));
        if unequal.is_some() {
            return unequal;
        }
        let mut only_left = left
            .iter()
            .filter(|it| !in_right.contains_key(&it.identity));
        let mut only_right = right
            .iter()
            .filter(|it| !in_left.contains_key(&it.identity));
        loop {
            match (only_left.next(), only_right.next()) {
                // Without identifiers, those that are left over are the likeliest pairs.
                (Some(left), Some(right)) if of.id.is_none() => {
                    if let Some(unequal) = compare(left, right) {
                        return Some(unequal);
                    }
                }
                (Some(left), _) => return Some(Difference::only_in(Side::Left, left.index)),
                (None, Some(right)) => return Some(Difference::only_in(Side::Right, right.index)),
                (None, None) => return None,
            }
        }
    }
}
