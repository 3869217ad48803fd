//! Makes edits on a tree, which gives the data that the edited text must have.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use super::kinds::Edit;
use crate::{Object, Path, Step, Text, Value};

/// What happens to the members or items of one container.
#[derive(Default)]
struct Changes<'a> {
    removed: BTreeSet<&'a Step>,
    renamed: BTreeMap<&'a Step, &'a Text>,
    added: Vec<(&'a Step, Value)>,
}

/// The changes of each container, by its path.
#[derive(Default)]
struct Containers<'a>(BTreeMap<&'a [Step], Changes<'a>>);

impl<'a> Containers<'a> {
    /// The changes of the container that a path ends in, and the step into that.
    fn around(&mut self, path: &'a Path) -> Option<(&mut Changes<'a>, &'a Step)> {
        let (step, parent) = path.split_last()?;
        Some((self.0.entry(parent).or_default(), step))
    }

    fn remove(&mut self, path: &'a Path) -> Option<()> {
        let (changes, step) = self.around(path)?;
        changes.removed.insert(step);
        Some(())
    }

    fn add(&mut self, path: &'a Path, value: &Value) -> Option<()> {
        let (changes, step) = self.around(path)?;
        changes.added.push((step, value.clone()));
        Some(())
    }
}

impl Value {
    /// This tree after some edits, which are made as [`Source::edited`](crate::Source::edited) makes
    /// them. `None` if a path leads nowhere, or if two members would have one name.
    pub fn edited<'a>(&self, edits: impl IntoIterator<Item = &'a Edit>) -> Option<Self> {
        let (mut tree, mut containers) = (self.clone(), Containers::default());
        for edit in edits {
            match edit {
                Edit::Set(path, value) => *tree.at_mut(path)? = value.clone(),
                Edit::Wrap(path) => {
                    let place = tree.at_mut(path)?;
                    *place = Self::from_iter([take(place)]);
                }
                Edit::Nest(path, name) => {
                    let place = tree.at_mut(path)?;
                    *place = Object::from_iter([(name.clone(), take(place))]).into();
                }
                // The tree doesn't know how a scalar is written, so it gets its JSON spelling.
                Edit::Quote(path) => {
                    let place = tree.at_mut(path)?;
                    *place = place.unquoted().as_str().into();
                }
                Edit::Rename(path, name) => {
                    let (changes, step) = containers.around(path)?;
                    changes.renamed.insert(step, name);
                }
                Edit::Remove(path) => containers.remove(path)?,
                Edit::Insert(path, value, _) => containers.add(path, value)?,
                Edit::Move(from, to, _) => {
                    containers.remove(from)?;
                    containers.add(to, self.at(from)?)?;
                }
                Edit::Text(_) => {}
            }
        }
        // From the inside out, so that the paths of those that are left still hold.
        for (path, changes) in containers.0.into_iter().rev() {
            let container = tree.at_mut(&Path(path.to_vec()))?;
            *container = match take(container) {
                Self::Object(object) => changes.of_object(object)?.into(),
                Self::Array(items) => changes.of_array(items),
                _ => return None,
            };
        }
        Some(tree)
    }
}

impl Changes<'_> {
    /// `None` if two members would have one name.
    fn of_object(self, object: Object) -> Option<Object> {
        let mut members = Vec::with_capacity(object.len() + self.added.len());
        for (name, value) in object {
            let step = Step::Name(name.clone());
            if !self.removed.contains(&step) {
                members.push((
                    self.renamed.get(&step).map_or(name, |&new| new.clone()),
                    value,
                ));
            }
        }
        for (step, value) in self.added {
            members.push((step.name()?.into(), value));
        }
        let count = members.len();
        Some(Object::from_iter(members)).filter(|object| object.len() == count)
    }

    fn of_array(self, items: Box<[Value]>) -> Value {
        let end = Step::Index(items.len());
        let added = (self.added.into_iter()).map(|(step, value)| (step.min(&end).clone(), value));
        let kept = (0..).map(Step::Index).zip(items);
        let kept = kept.filter(|(step, _)| !self.removed.contains(step));
        // The sort is stable, so a new item comes before the one that had its index.
        let mut all: Vec<_> = added.chain(kept).collect();
        all.sort_by(|a, b| a.0.cmp(&b.0));
        all.into_iter().map(|(_, value)| value).collect()
    }
}
