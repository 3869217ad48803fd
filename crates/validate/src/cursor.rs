//! A place in the document under validation.

use mcprules_model::{Path, Step, Value};
use rustc_hash::FxHashMap;

/// A value, and the component reference that led to it.
///
/// A cursor carries no path. Each value of a tree has its own address, so [`Places`] recovers the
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

    /// A cursor on a value below this one.
    pub fn to(self, value: &'a Value) -> Self {
        Self { value, ..self }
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
        self.value.get(name)?.as_str()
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

    /// The string items of a member, each with its text.
    pub fn strings_of(self, name: &str) -> impl Iterator<Item = (Self, &'a str)> + Clone + use<'a> {
        (self.items_of(name)).filter_map(|item| Some((item, item.str()?)))
    }

    /// The value that a finding here is located at: the reference, if there is one.
    pub fn written(self) -> &'a Value {
        self.via.unwrap_or(self.value)
    }
}

/// What tells one value of a tree from all others.
pub(crate) fn address(value: &Value) -> usize {
    std::ptr::from_ref(value).addr()
}

/// The paths of some values, with their ranks in document order.
pub(crate) struct Places {
    found: FxHashMap<usize, (usize, Path)>,
    missing: usize,
}

impl Places {
    /// Finds the values with some addresses, in one walk.
    pub fn find(root: &Value, addresses: impl IntoIterator<Item = usize>) -> Self {
        let found: FxHashMap<_, _> = (addresses.into_iter())
            .map(|address| (address, Default::default()))
            .collect();
        let missing = found.len();
        let mut places = Self { found, missing };
        places.walk(root, &mut Vec::new());
        places
    }

    fn walk<'a>(&mut self, value: &'a Value, steps: &mut Vec<Result<&'a str, usize>>) {
        if self.missing == 0 {
            return;
        }
        let rank = self.found.len() - self.missing;
        if let Some(place) = self.found.get_mut(&address(value)) {
            let path = steps
                .iter()
                .map(|step| step.map_or_else(Step::Index, Step::from));
            *place = (rank, path.collect());
            self.missing -= 1;
        }
        let mut descend = |step, child| {
            steps.push(step);
            self.walk(child, steps);
            steps.pop();
        };
        match value {
            Value::Array(items) => (0..)
                .zip(items)
                .for_each(|(at, item)| descend(Err(at), item)),
            Value::Object(object) => object.iter().for_each(|(name, v)| descend(Ok(name), v)),
            _ => {}
        }
    }

    pub fn rank(&self, value: &Value) -> usize {
        self.found.get(&address(value)).map_or(0, |(rank, _)| *rank)
    }

    pub fn path(&self, address: usize) -> Path {
        let place = self.found.get(&address);
        place.map(|(_, path)| path.clone()).unwrap_or_default()
    }
}
