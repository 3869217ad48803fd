//! The identity of a value in a tree, and the way from it to its path.

use rustc_hash::FxHashMap;

use crate::path::BorrowedStep;
use crate::{Path, Value};

/// What tells one value of a tree from all others, even equal ones. No two places in a tree share a
/// container, so it is the value's address, and it holds for as long as the tree is borrowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(usize);

impl NodeId {
    /// The identity of a value.
    #[inline]
    pub fn of(value: &Value) -> Self {
        Self(std::ptr::from_ref(value).addr())
    }
}

impl From<NodeId> for usize {
    fn from(id: NodeId) -> Self {
        id.0
    }
}

/// The paths of some values of one tree, with their ranks in document order.
#[derive(Debug)]
pub struct Places {
    found: FxHashMap<NodeId, Found>,
    missing: usize,
}

#[derive(Debug, Default)]
struct Found {
    rank: usize,
    path: Path,
}

impl Places {
    /// Finds some values, in one walk. All must be in the tree: a copy of one isn't.
    pub fn find(root: &Value, wanted: impl IntoIterator<Item = NodeId>) -> Self {
        let found = FxHashMap::from_iter(wanted.into_iter().map(|id| (id, Found::default())));
        let missing = found.len();
        let mut places = Self { found, missing };
        places.walk(root, &mut Vec::new());
        debug_assert_eq!(
            places.missing, 0,
            "a value that is not in the tree was reported"
        );
        places
    }

    #[inline]
    fn walk<'a>(&mut self, value: &'a Value, steps: &mut Vec<BorrowedStep<'a>>) {
        let rank = self.found.len() - self.missing;
        if let Some(place) = self.found.get_mut(&NodeId::of(value)) {
            place.rank = rank;
            place.path = steps.iter().copied().collect();
            self.missing -= 1;
        }
        if self.missing > 0 && matches!(value, Value::Array(_) | Value::Object(_)) {
            self.walk_inside(value, steps);
        }
    }

    fn walk_inside<'a>(&mut self, value: &'a Value, steps: &mut Vec<BorrowedStep<'a>>) {
        let items = value.items().iter().enumerate();
        let items = items.map(|(index, item)| (BorrowedStep::Index(index), item));
        let members = value.members();
        let members = members.map(|(name, member)| (BorrowedStep::Name(name), member));
        items.chain(members).for_each(|(step, child)| {
            steps.push(step);
            self.walk(child, steps);
            steps.pop();
        });
    }

    fn get(&self, value: &Value) -> Option<&Found> {
        let place = self.found.get(&NodeId::of(value));
        debug_assert!(place.is_some(), "the place of this value wasn't asked for");
        place
    }

    /// How many of the values that were found come before this one.
    pub fn rank(&self, value: &Value) -> usize {
        self.get(value).map_or(0, |it| it.rank)
    }

    /// The path of a value that was found.
    pub fn path(&self, value: &Value) -> Path {
        self.get(value)
            .map(|it| it.path.clone())
            .unwrap_or_default()
    }
}
