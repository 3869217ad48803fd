//! Turns edits into replacements of text, and checks what comes of those.

use std::collections::BTreeMap;

use super::entries::{Addition, Changes, Removal};
use super::kinds::{Edit, Order, Replacement, join_touching};
use super::outline::{Node, Outline};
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
    /// The text that they change or rely on, by its start. No other plan may touch it.
    pub footprint: Vec<Span>,
    /// The edits, as [`Value::edited`] must make them to give the intended data.
    edits: Vec<Edit>,
}

/// Plans any of the edits that it was made for.
pub(super) struct Planner<'a> {
    source: &'a Source,
    tree: Result<Value, DecodeError>,
    writer: Writer<'a>,
}

/// A source's data. Rule records may have aliases, which are read as null.
fn tree_of(source: &Source) -> Result<Value, DecodeError> {
    let document = match source.decode() {
        Err(error) if source.text.contains('*') => {
            decode::build_with_aliases(&source.text, source.syntax).or(Err(error))
        }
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
    fn find(&self, path: &[Step]) -> Result<(Node<'_>, &Value), Refusal> {
        let Ok(root) = &self.tree else {
            return Err(refusal("the text doesn't decode"));
        };
        let value = path.iter().try_fold(root, Value::child);
        let found = self.writer.outline.at(path).zip(value);
        found.ok_or_else(|| refusal_at(path, NOT_THERE))
    }

    pub fn plan(&self, edits: &[Edit]) -> Result<Plan, Refusal> {
        let (mut plan, mut containers) = (Plan::default(), BTreeMap::new());
        for edit in edits {
            self.gather(edit, &mut containers)?;
            let edit = match edit {
                Edit::Quote(path) => self.quoting(path)?,
                _ => Some(edit.clone()),
            };
            if let Some(edit) = edit {
                plan.replacements.extend(self.in_place(&edit)?);
                plan.edits.push(edit);
            }
        }
        // Where two containers end together, what is added to the inner one comes first.
        for (path, changes) in containers.into_iter().rev() {
            let (container, value) = self.find(path)?;
            let is_object = value.as_object().is_some();
            for gap in changes
                .gaps(&container)
                .ok_or_else(|| refusal_at(path, WOULD_LOSE))?
            {
                let replacements = self.writer.change(&container.entry, is_object, &gap);
                plan.replacements
                    .extend(replacements.ok_or_else(|| refusal_at(path, WOULD_LOSE))?);
                plan.footprint.push(gap.span(&container.entry));
            }
        }
        let replacements = &mut plan.replacements;
        replacements.retain(|it| !(it.span.is_empty() && it.text.is_empty()));
        plan.footprint
            .extend(replacements.iter().map(|it| it.span.clone()));
        plan.footprint.sort_by_key(|span| span.start);
        put_in_order(replacements)?;
        join_touching(replacements);
        for replacement in replacements {
            let old = self.source.text.get(replacement.span.clone());
            skip_same_lines(replacement, old.ok_or(refusal(NOT_THERE))?);
        }
        Ok(plan)
    }

    /// The edit that sets a scalar to its own text. `None` if it is a string already.
    fn quoting(&self, path: &Path) -> Result<Option<Edit>, Refusal> {
        match self.find(path)? {
            (_, Value::String(_)) => Ok(None),
            (_, Value::Array(_) | Value::Object(_)) => Err(refusal_at(path, NOT_THERE)),
            (node, _) => {
                let written = self.writer.written(&node.entry);
                Ok(Some(Edit::Set(path.clone(), written.into())))
            }
        }
    }

    /// The replacement for an edit that leaves the entries of every container where they are.
    fn in_place(&self, edit: &Edit) -> Result<Option<Replacement>, Refusal> {
        let writer = &self.writer;
        let enclose = |path: &Path, name| {
            let (Node { entry, .. }, value) = self.find(path)?;
            let new = writer.enclose(&entry, value, name);
            Ok(writer.put(&entry, &new.ok_or_else(|| refusal_at(path, WOULD_LOSE))?))
        };
        Ok(Some(match edit {
            Edit::Set(path, value) => {
                let entry = self.find(path)?.0.entry;
                writer.put(&entry, &writer.style.value(value, writer.precedent(&entry)))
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
            let removal = match edit {
                Edit::Move(..) => Removal::WithCommentsAbove,
                _ => Removal::Alone,
            };
            containers
                .entry(parent)
                .or_default()
                .removed
                .insert(index, removal);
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
        let addition = Addition {
            name: step.name(),
            value,
            origin,
        };
        let added = &mut containers.entry(parent).or_default().added;
        added.entry(index).or_default().push(addition);
        Ok(())
    }

    /// The source after some plans, if it has the data that they intend. One that didn't decode must
    /// at least have lost its first fault.
    pub fn apply(&self, plans: &[&Plan]) -> Result<Source, Refusal> {
        let all = plans.iter().flat_map(|plan| &plan.replacements);
        let mut replacements: Vec<Replacement> = all.cloned().collect();
        put_in_order(&mut replacements)?;
        let old = &self.source.text;
        let edited = self
            .source
            .with_text(Replacement::apply_all(&replacements, old));
        let is_intended = match (&self.tree, tree_of(&edited)) {
            // Bytes that aren't text would be lost.
            _ if self.source.check_encoding().is_err() => false,
            (Ok(before), Ok(after)) => {
                before.edited(plans.iter().flat_map(|plan| &plan.edits)) == Some(after)
            }
            (Ok(_), Err(_)) => false,
            (Err(_), Ok(_)) => true,
            // The first fault must be nearer to the end than it was.
            (Err(before), Err(after)) => {
                edited.text.len() - after.span.start < old.len() - before.span.start
            }
        };
        is_intended.then_some(edited).ok_or(refusal(NOT_INTENDED))
    }
}

/// Sorts replacements, and fails if two overlap.
fn put_in_order(replacements: &mut [Replacement]) -> Result<(), Refusal> {
    replacements.sort_by_key(|it| (it.span.start, it.span.end));
    match replacements
        .array_windows()
        .all(|[a, b]| a.span.end <= b.span.start)
    {
        true => Ok(()),
        false => Err(refusal(OVERLAP)),
    }
}

/// Leaves out the whole lines at its start that a replacement of `old` doesn't change, so that it
/// starts where the change does.
fn skip_same_lines(replacement: &mut Replacement, old: &str) {
    let lines = old
        .split_inclusive('\n')
        .zip(replacement.text.split_inclusive('\n'));
    let same = lines.take_while(|(old, new)| old == new && old.ends_with('\n'));
    let length: usize = same.map(|(line, _)| line.len()).sum();
    replacement.span.start += length;
    replacement.text.drain(..length);
}
