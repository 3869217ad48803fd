//! One value for each of the two specs that are compared.

use std::ops::{Index, IndexMut};

use crate::comparison::Behavior;

/// One of the two specs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// The spec that is compared from.
    Old,
    /// The spec that is compared to.
    New,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Old, Self::New];

    pub(crate) fn other(self) -> Self {
        match self {
            Self::Old => Self::New,
            Self::New => Self::Old,
        }
    }
}

/// A value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sides<T> {
    /// The old side's.
    pub old: T,
    /// The new side's.
    pub new: T,
}

impl<T> Sides<T> {
    pub(crate) fn from_fn(mut make: impl FnMut(Side) -> T) -> Self {
        let (old, new) = (make(Side::Old), make(Side::New));
        Self { old, new }
    }

    /// Makes both values at once, on two threads.
    pub(crate) fn try_in_parallel<E: Send>(
        make: impl Fn(Side) -> Result<T, E> + Sync,
    ) -> Result<Self, E>
    where
        T: Send,
    {
        let (old, new) = rayon::join(|| make(Side::Old), || make(Side::New));
        let (old, new) = (old?, new?);
        Ok(Self { old, new })
    }

    pub(crate) fn map<'s, U>(&'s self, mut change: impl FnMut(&'s T) -> U) -> Sides<U> {
        Sides::from_fn(|side| change(&self[side]))
    }

    pub(crate) fn as_ref(&self) -> Sides<&T> {
        self.map(|it| it)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        [&self.old, &self.new].into_iter()
    }
}

impl<T> Sides<Option<T>> {
    /// Both values, if both sides have one.
    pub(crate) fn both(self) -> Option<Sides<T>> {
        let (old, new) = (self.old?, self.new?);
        Some(Sides { old, new })
    }

    /// The direction of a check or constraint, from which sides have it.
    pub(crate) fn presence(&self) -> Behavior {
        Behavior::of_presence(self.map(Option::is_some))
    }

    pub(crate) fn as_refs(&self) -> Sides<Option<&T>> {
        self.map(Option::as_ref)
    }

    /// The new side's value, or else the old side's.
    pub(crate) fn latest(&self) -> Option<&T> {
        self.new.as_ref().or(self.old.as_ref())
    }
}

impl<T> Index<Side> for Sides<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Old => &self.old,
            Side::New => &self.new,
        }
    }
}

impl<T> IndexMut<Side> for Sides<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Old => &mut self.old,
            Side::New => &mut self.new,
        }
    }
}
