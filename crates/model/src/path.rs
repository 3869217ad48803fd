//! Locations in a document tree.

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};

use crate::Text;

/// One step down a document.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Step {
    /// Into an array.
    Index(usize),
    /// Into an object.
    Name(Text),
}

impl Step {
    /// The member name, if this is a step into an object.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Name(name) => Some(name),
            Self::Index(_) => None,
        }
    }
}

impl From<&str> for Step {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// A step that borrows its name, since few of those that are walked end up in a path.
#[derive(Clone, Copy, Debug)]
pub(crate) enum BorrowedStep<'a> {
    Index(usize),
    Name(&'a str),
}

impl From<BorrowedStep<'_>> for Step {
    fn from(step: BorrowedStep) -> Self {
        match step {
            BorrowedStep::Index(index) => index.into(),
            BorrowedStep::Name(name) => name.into(),
        }
    }
}

/// The steps from a document's root to a value. `Display` writes its JSON Pointer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Path(pub Vec<Step>);

impl Path {
    /// This path, one step longer.
    pub fn join(&self, step: impl Into<Step>) -> Self {
        self.iter().cloned().chain([step.into()]).collect()
    }

    /// This path without its last step; `None` at the root.
    pub fn parent(&self) -> Option<Self> {
        Some(Self(self.split_last()?.1.to_vec()))
    }

    /// The member name that the path ends in, if it does.
    pub fn name(&self) -> Option<&str> {
        self.last()?.name()
    }
}

impl Deref for Path {
    type Target = [Step];

    fn deref(&self) -> &[Step] {
        &self.0
    }
}

impl<S: Into<Step>> FromIterator<S> for Path {
    fn from_iter<I: IntoIterator<Item = S>>(steps: I) -> Self {
        Self(steps.into_iter().map(Into::into).collect())
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|step| match step {
            Step::Index(index) => write!(f, "/{index}"),
            Step::Name(name) => write!(f, "/{}", escape_name(name)),
        })
    }
}

/// A member name as a JSON Pointer writes it.
pub fn escape_name(name: &str) -> String {
    name.replace('~', "~0").replace('/', "~1")
}

/// The member name that one segment of a JSON Pointer stands for.
pub fn unescape_name(segment: &str) -> String {
    segment.replace("~1", "/").replace("~0", "~")
}
