//! Turns edits into replacements of text, and checks what comes of those.

use std::collections::BTreeMap;

use super::entries::{Addition, Changes};
use super::intended::intended;
use super::kinds::{Edit, Order, Replacement};
use super::outline::{Container, Outline};
use super::style::Style;
use super::values::Writer;
use crate::decode::{self, DecodeError};
use crate::scan::Scan;
use crate::{Path, Source, Span, Step, Value};

/// Why edits can't be made, and the value that it concerns.
pub(super) struct Refusal {
    pub path: Option<Path>,
    pub cause: &'static str,
}

const NOT_THERE: &str = "the value to edit isn't there, or is written in an unusual way";
const WOULD_LOSE: &str = "a comment would be lost, or this is written in an unusual way";
const OVERLAP: &str = "two edits change the same text";
const NOT_INTENDED: &str = "the edited text wouldn't hold the intended data";

fn refusal(cause: &'static str) -> Refusal {
    Refusal { path: None, cause }
}

fn refusal_at(path: &[Step], cause: &'static str) -> Refusal {
    let path = Some(Path(path.to_vec()));
    Refusal { path, cause }
}

/// Some edits, as text.
#[derive(Default)]
pub(super) struct Plan {
    /// They are in order, and don't overlap.
    pub replacements: Vec<Replacement>,
    /// The text that must stay as it is for them to be right.
    pub reach: Vec<Span>,
    edits: Vec<Edit>,
}

/// Plans any of the edits that it was made for.
pub(super) struct Planner<'a> {
    source: &'a Source,
    tree: Result<Value, DecodeError>,
    writer: Writer<'a>,
}

fn tree_of(source: &Source) -> Result<Value, DecodeError> {
    let with_aliases =
        |error| decode::build_with_aliases(&source.text, source.syntax).or(Err(error));
    let document = match source.decode() {
        Err(error) if source.text.contains('*') => with_aliases(error),
        decoded => decoded,
    };
    document.map(|it| it.value)
}

impl<'a> Planner<'a> {
    pub fn new<'e>(source: &'a Source, edits: impl IntoIterator<Item = &'e Edit>) -> Self {
        let paths: Vec<Path> = edits.into_iter().flat_map(Edit::paths).collect();
        Self {
            source,
            tree: tree_of(source),
            writer: Writer {
                text: Scan(&source.text),
                outline: Outline::new(source, &paths),
                style: Style::of(&source.text, source.syntax),
            },
        }
    }

    /// The value at a path, and how it is written.
    fn find(&self, path: &[Step]) -> Result<(Container<'_>, &Value), Refusal> {
        let root = self
            .tree
            .as_ref()
            .map_err(|_| refusal("the text doesn't decode"))?;
        let found = self
            .writer
            .outline
            .at(path)
            .zip(path.iter().try_fold(root, Value::child));
        found.ok_or_else(|| refusal_at(path, NOT_THERE))
    }

    pub fn plan(&self, edits: &[Edit]) -> Result<Plan, Refusal> {
        let mut plan = Plan::default();
        let mut containers = BTreeMap::new();
        for edit in edits {
            let edit = match edit {
                Edit::Quote(path) => match self.find(path)? {
                    (_, Value::String(_)) => continue,
                    (_, Value::Array(_) | Value::Object(_)) => {
                        return Err(refusal_at(path, NOT_THERE));
                    }
                    (found, _) => {
                        &Edit::Set(path.clone(), self.writer.written(&found.entry).into())
                    }
                },
                _ => edit,
            };
            plan.replacements.extend(self.in_place(edit)?);
            plan.edits.push(edit.clone());
        }
        for edit in edits {
            self.gather(edit, &mut containers)?;
        }
        // Where two containers end together, what is added to the inner one comes first.
        for (path, changes) in containers.into_iter().rev() {
            let (container, value) = self.find(path)?;
            let changed = self
                .writer
                .change(&container, value.as_object().is_some(), &changes);
            let (replacements, reach) = changed.ok_or_else(|| refusal_at(path, WOULD_LOSE))?;
            plan.replacements.extend(replacements);
            plan.reach.extend(reach);
        }
        plan.replacements
            .retain(|it| !(it.span.is_empty() && it.text.is_empty()));
        plan.reach
            .extend(plan.replacements.iter().map(|it| it.span.clone()));
        in_order(&mut plan.replacements)?;
        plan.replacements = joined(plan.replacements);
        for replacement in &mut plan.replacements {
            narrow(replacement, &self.source.text).ok_or(refusal(NOT_THERE))?;
        }
        Ok(plan)
    }

    /// The replacement for an edit that leaves the entries of every container where they are.
    fn in_place(&self, edit: &Edit) -> Result<Option<Replacement>, Refusal> {
        let writer = &self.writer;
        let enclose = |path: &Path, name| {
            let (Container { entry, .. }, value) = self.find(path)?;
            let new = writer.enclose(&entry, value, name);
            Ok(writer.put(&entry, &new.ok_or_else(|| refusal_at(path, WOULD_LOSE))?))
        };
        Ok(Some(match edit {
            Edit::Set(path, value) => {
                let entry = self.find(path)?.0.entry;
                writer.put(&entry, &writer.style.value(value, writer.model(&entry)))
            }
            Edit::Rename(path, name) => {
                let entry = self.find(path)?.0.entry;
                let new = writer.style.string(name, writer.written_name(&entry));
                Replacement::new(entry.name.ok_or_else(|| refusal_at(path, NOT_THERE))?, new)
            }
            Edit::Wrap(path) => enclose(path, None)?,
            Edit::Nest(path, name) => enclose(path, Some(name))?,
            Edit::Text(replacement) => replacement.clone(),
            Edit::Quote(_) | Edit::Insert(..) | Edit::Remove(_) | Edit::Move(..) => {
                return Ok(None);
            }
        }))
    }

    /// Notes what an edit takes from a container, and what it adds to one.
    fn gather<'e>(
        &'e self,
        edit: &'e Edit,
        containers: &mut BTreeMap<&'e [Step], Changes<'e>>,
    ) -> Result<(), Refusal> {
        let split = |path: &'e Path| path.split_last().ok_or_else(|| refusal_at(path, NOT_THERE));
        if let Edit::Remove(path) | Edit::Move(path, ..) = edit {
            let (step, parent) = split(path)?;
            let index = self.find(parent)?.0.index_of(step);
            let index = index.ok_or_else(|| refusal_at(path, NOT_THERE))?;
            let removed = &mut containers.entry(parent).or_default().removed;
            removed.insert(index, matches!(edit, Edit::Move(..)));
        }
        let (path, order, value, origin) = match edit {
            Edit::Insert(path, value, order) => (path, order, value, None),
            Edit::Move(from, to, order) => {
                let (found, value) = self.find(from)?;
                (to, order, value, Some(found.entry))
            }
            _ => return Ok(()),
        };
        let (step, parent) = split(path)?;
        let (container, held) = self.find(parent)?;
        let index = match (step, held, order) {
            (Step::Index(index), Value::Array(_), _) => container.len().min(*index),
            (Step::Name(_), Value::Object(_), Order::First) => 0,
            (Step::Name(_), Value::Object(_), Order::Last) => container.len(),
            (Step::Name(_), Value::Object(_), Order::After(name)) => {
                (container.index_of(&name.as_str().into())).map_or(container.len(), |it| it + 1)
            }
            _ => return Err(refusal_at(parent, NOT_THERE)),
        };
        let (name, added) = (
            step.name(),
            &mut containers.entry(parent).or_default().added,
        );
        added.entry(index).or_default().push(Addition {
            name,
            value,
            origin,
        });
        Ok(())
    }

    /// The source after some plans, if it has the data that they intend. One that didn't decode must
    /// at least have lost its fault.
    pub fn apply(&self, plans: &[&Plan]) -> Result<Source, Refusal> {
        let all = plans
            .iter()
            .flat_map(|plan| plan.replacements.iter().cloned());
        let mut replacements: Vec<Replacement> = all.collect();
        in_order(&mut replacements)?;
        let old = &self.source.text;
        let (mut text, mut copied) = (String::with_capacity(old.len()), 0);
        for Replacement { span, text: new } in &replacements {
            text.extend([&old[copied..span.start], new]);
            copied = span.end;
        }
        let edited = self.source.with_text(text + &old[copied..]);
        let is_intended = match (&self.tree, tree_of(&edited)) {
            _ if self.source.check_encoding().is_err() => false,
            (Ok(before), Ok(after)) => {
                intended(before, plans.iter().flat_map(|plan| &plan.edits)) == Some(after)
            }
            (Ok(_), Err(_)) => false,
            (Err(_), Ok(_)) => true,
            (Err(before), Err(after)) => {
                edited.text.len() - after.span.start < old.len() - before.span.start
            }
        };
        is_intended.then_some(edited).ok_or(refusal(NOT_INTENDED))
    }
}

fn in_order(replacements: &mut [Replacement]) -> Result<(), Refusal> {
    replacements.sort_by_key(|it| (it.span.start, it.span.end));
    let is_apart = |[a, b]: &[Replacement; 2]| a.span.end <= b.span.start;
    (replacements.array_windows().all(is_apart))
        .then_some(())
        .ok_or(refusal(OVERLAP))
}

/// Joins the replacements that touch, whose order an editor might not keep.
fn joined(mut replacements: Vec<Replacement>) -> Vec<Replacement> {
    replacements.dedup_by(|later, earlier| {
        let touches = earlier.span.end == later.span.start;
        if touches {
            earlier.span.end = later.span.end;
            earlier.text += &later.text;
        }
        touches
    });
    replacements
}

/// Leaves out the whole lines at its start that a replacement doesn't change, so that it starts
/// where the change does. `None` if its span isn't in the text.
fn narrow(replacement: &mut Replacement, text: &str) -> Option<()> {
    let old = text.get(replacement.span.clone())?;
    let lines = old
        .split_inclusive('\n')
        .zip(replacement.text.split_inclusive('\n'));
    let same = lines.take_while(|(old, new)| old == new && old.ends_with('\n'));
    let length: usize = same.map(|(line, _)| line.len()).sum();
    replacement.span.start += length;
    replacement.text.drain(..length);
    Some(())
}
