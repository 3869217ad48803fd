//! The first place where two values differ.

use std::cmp::Ordering;

use mcprules_model::{NodeId, Path, Step, Value};

/// One of two values that are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The first.
    Left,
    /// The second.
    Right,
}

impl Side {
    /// The one of two things that is on this side.
    pub fn pick<T>(self, left: T, right: T) -> T {
        match self {
            Self::Left => left,
            Self::Right => right,
        }
    }
}

/// Where two values differ.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Difference {
    /// The place in the first.
    pub left: Path,
    /// The place in the second.
    pub right: Path,
    /// The side that has something which the other lacks. The other's path ends where it would be.
    pub only_in: Option<Side>,
}

/// Finds the first place where two values aren't the same JSON. Only member order doesn't count.
pub fn exact_difference(left: &Value, right: &Value) -> Option<Difference> {
    match (left, right) {
        _ if NodeId::of(left) == NodeId::of(right) => None,
        (Value::Array(left), Value::Array(right)) => {
            Difference::of_items(left, right, exact_difference)
        }
        (Value::Object(_), Value::Object(_)) => Difference::of_members(
            left,
            right,
            |_, _, _| true,
            |_, a, b| exact_difference(a, b),
        ),
        _ => Difference::unless(left == right),
    }
}

impl Difference {
    /// The first side that has the differing value.
    pub fn side(&self) -> Side {
        self.only_in.unwrap_or(Side::Left)
    }

    /// The path of the differing value there.
    pub fn path(&self) -> &Path {
        self.side().pick(&self.left, &self.right)
    }

    /// A difference right here, unless two values are the same.
    pub(crate) fn unless(is_same: bool) -> Option<Self> {
        (!is_same).then(Self::default)
    }

    /// The same difference, seen from one level up.
    pub(crate) fn inside<S: Into<Step>>(mut self, left: S, right: S) -> Self {
        self.left.0.insert(0, left.into());
        self.right.0.insert(0, right.into());
        self
    }

    /// Something that only one side has.
    pub(crate) fn only_in(side: Side, step: impl Into<Step>) -> Self {
        let (there, lacking) = (Path(vec![step.into()]), Path::default());
        let (left, right) = match side {
            Side::Left => (there, lacking),
            Side::Right => (lacking, there),
        };
        Self {
            left,
            right,
            only_in: Some(side),
        }
    }

    /// Compares two arrays item by item.
    pub(crate) fn of_items(
        left: &[Value],
        right: &[Value],
        compare: impl Fn(&Value, &Value) -> Option<Self>,
    ) -> Option<Self> {
        let mut pairs = left.iter().zip(right).enumerate();
        let unequal = pairs.find_map(|(at, (a, b))| Some(compare(a, b)?.inside(at, at)));
        unequal.or_else(|| match left.len().cmp(&right.len()) {
            Ordering::Less => Some(Self::only_in(Side::Right, left.len())),
            Ordering::Greater => Some(Self::only_in(Side::Left, right.len())),
            Ordering::Equal => None,
        })
    }

    /// Compares two objects member by member. One that only a side has is a difference if it `counts`.
    pub(crate) fn of_members(
        left: &Value,
        right: &Value,
        counts: impl Fn(Side, &str, &Value) -> bool,
        compare: impl Fn(&str, &Value, &Value) -> Option<Self>,
    ) -> Option<Self> {
        let lone = |side, name, value| counts(side, name, value).then(|| Self::only_in(side, name));
        let in_left = left
            .members()
            .find_map(|(name, value)| match right.get(name) {
                Some(other) => Some(compare(name, value, other)?.inside(name, name)),
                None => lone(Side::Left, name, value),
            });
        in_left.or_else(|| {
            let mut others = right.members().filter(|(name, _)| left.get(name).is_none());
            others.find_map(|(name, value)| lone(Side::Right, name, value))
        })
    }
}
