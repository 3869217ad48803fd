//! A place in the document under validation.

use mcprules_model::{NodeId, Value};

/// A value, and the component reference that led to it.
///
/// A cursor carries no path. Each value of a tree has its own [`NodeId`], so `Places` recovers the
/// paths of the few that end up in a report. Accessors give nothing for a value of another shape,
/// because an edited schema may let any shape through.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor<'a> {
    pub value: &'a Value,
    pub via: Option<&'a Value>,
}

impl<'a> Cursor<'a> {
    pub fn new(value: &'a Value) -> Self {
        Self { value, via: None }
    }

    /// A cursor on a value in the component that a reference leads to.
    pub fn through(reference: &'a Value, value: &'a Value) -> Self {
        let via = Some(reference);
        Self { value, via }
    }

    /// A cursor on a value below this one.
    pub fn to(self, value: &'a Value) -> Self {
        Self { value, ..self }
    }

    pub fn id(self) -> NodeId {
        NodeId::of(self.value)
    }

    pub fn get(self, name: &str) -> Option<Self> {
        Some(self.to(self.value.get(name)?))
    }

    pub fn has(self, name: &str) -> bool {
        self.value.get(name).is_some()
    }

    pub fn str(self) -> Option<&'a str> {
        self.value.as_str()
    }

    /// A member that is a string, with its text.
    pub fn string(self, name: &str) -> Option<(Self, &'a str)> {
        let member = self.get(name)?;
        Some((member, member.str()?))
    }

    /// The text of a member that is a string.
    pub fn text(self, name: &str) -> Option<&'a str> {
        self.value.text(name)
    }

    pub fn is_object(self) -> bool {
        self.value.as_object().is_some()
    }

    pub fn items(self) -> impl Iterator<Item = Self> + Clone {
        self.value.items().iter().map(move |item| self.to(item))
    }

    pub fn members(self) -> impl Iterator<Item = (&'a str, Self)> + Clone {
        (self.value.members()).map(move |(name, value)| (name, self.to(value)))
    }

    /// The items of a member.
    pub fn items_of(self, name: &str) -> impl Iterator<Item = Self> + Clone + use<'a> {
        self.get(name).into_iter().flat_map(Self::items)
    }

    /// The members of a member.
    pub fn members_of(self, name: &str) -> impl Iterator<Item = (&'a str, Self)> + Clone + use<'a> {
        self.get(name).into_iter().flat_map(Self::members)
    }

    /// The items that are strings, each with its text.
    pub fn strings(self) -> impl Iterator<Item = (Self, &'a str)> {
        self.items().filter_map(|item| Some((item, item.str()?)))
    }

    /// The value that a finding here is located at: the reference, if there is one.
    pub fn written(self) -> &'a Value {
        self.via.unwrap_or(self.value)
    }
}
