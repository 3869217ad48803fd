//! The edits to one rule's check: to its entries, its alias and its level.

use std::collections::BTreeSet;
use std::sync::Arc;

use mcprules_conformance::witness::Place;
use mcprules_model::text::listed;
use mcprules_model::{CheckEntry, Path, Rule, Severity, Spec, Value};
use mcprules_validate::has_check;
use serde_json::Value as Json;

use crate::comparison::Behavior::{self, Same, Stricter, Unknown};
use crate::comparison::{Cause, CauseKind};
use crate::edit::Edit;
use crate::line::{Line, became, text, word_diff};
use crate::schema;
use crate::sides::{Side, Sides};

/// The fields that hold a JSON Schema. All but `schema` select what is checked, so they make the
/// check stricter when they accept more.
const SCHEMAS: [&str; 4] = ["schema", "when", "where", "where-name"];

/// The edits to the check of a rule that is active on both sides.
pub(crate) fn edits<'a>(
    specs: Sides<&'a Spec>,
    rules: Sides<&'a Rule>,
    shared_versions: &BTreeSet<String>,
) -> Vec<Edit<'a>> {
    let check = Check {
        specs,
        rules,
        shared_versions,
    };
    let aliases = Sides::from_fn(|side| specs[side].check_id(&rules[side].id));
    let data = Sides::from_fn(|side| specs[side].checks.get(&rules[side].id));
    let has = Sides::from_fn(|side| has_check(specs[side], &rules[side].id));
    // Entries under the rule's own ID go before its alias.
    let is_aliased = Sides::from_fn(|side| {
        let id = &rules[side].id;
        aliases[side] != id && data[side].is_none_or(|it| it.key != *id)
    });
    let mut edits = Vec::from_iter(check.level(has));
    let is_same_check = aliases.old == aliases.new;
    let keeps_check = is_aliased.new && !is_aliased.old && rules.old.id != rules.new.id;
    if keeps_check || (!is_same_check && is_aliased.iter().any(|it| *it)) {
        let shown = Sides::from_fn(|side| is_aliased[side].then(|| aliases[side].to_owned()));
        let words = text("alias: ").then(became(shown.old.as_ref(), shown.new.as_ref()));
        let is_inherited = |side: Side| data[side].is_none_or(|it| it.key == aliases[side]);
        let is_replaced = !is_same_check && Side::BOTH.into_iter().all(is_inherited);
        let direction = match has.old && has.new {
            _ if !is_replaced => Same,
            true => Unknown,
            false => Behavior::of_presence(has),
        };
        edits.push(check.whole(Cause::new(CauseKind::Alias, words, direction)));
        if is_replaced {
            return edits;
        }
    }
    let is_code = Sides::from_fn(|side| has[side] && data[side].is_none());
    if is_code.old != is_code.new && has.old && has.new {
        let words = text(match is_code.old {
            true => "entries take the place of the built-in code",
            false => "the built-in code takes the place of its entries",
        });
        edits.push(check.whole(Cause::new(CauseKind::Check, words, Unknown)));
    // A rule that leaves its check behind in a rename has had no edit: it is `unknown`.
    } else if has.new || rules.old.id == rules.new.id {
        edits.extend(check.entries(data.map(|it| it.map_or(&[][..], |it| &it.entries))));
    }
    edits
}

struct Check<'a, 'v> {
    specs: Sides<&'a Spec>,
    rules: Sides<&'a Rule>,
    shared_versions: &'v BTreeSet<String>,
}

impl<'a> Check<'a, '_> {
    fn edit(&self, cause: Cause, undo: impl Fn(&mut Spec, &str) + Send + Sync + 'a) -> Edit<'a> {
        let id = &self.rules.new.id;
        let place = Place::Rule {
            id: id.clone(),
            version: None,
        };
        Edit::with_undo(cause, vec![id.clone()], place, move |spec| undo(spec, id))
    }

    /// An edit that replaces the whole check.
    fn whole(&self, cause: Cause) -> Edit<'a> {
        let (old, former) = (self.specs.old, &self.rules.old.id);
        self.edit(cause, move |spec, id| {
            spec.aliases.insert(id.into(), old.check_id(former).into());
            let checks = Arc::make_mut(&mut spec.checks);
            checks.remove(id);
            checks.extend(old.checks.get(former).map(|it| (id.into(), it.clone())));
        })
    }

    /// An edit without which the rule has some entries.
    fn of_entries(&self, cause: Cause, entries: Vec<CheckEntry>) -> Edit<'a> {
        self.edit(cause, move |spec, id| {
            let check = Arc::make_mut(&mut spec.checks)
                .entry(id.into())
                .or_default();
            check.entries.clone_from(&entries);
        })
    }

    fn level(&self, has_check: Sides<bool>) -> Option<Edit<'a>> {
        let entries = self.specs.new.checks.get(&self.rules.new.id);
        let follows_level = has_check.new
            && entries.is_none_or(|it| it.entries.iter().any(|it| it.severity.is_none()));
        let owns_schema = self.rules.iter().all(|it| !it.document_schema.is_empty());
        let direction =
            Behavior::of_presence(self.rules.map(|it| it.severity() == Severity::Error));
        if direction == Same || !(follows_level || owns_schema) {
            return None;
        }
        let levels = self.rules.map(|it| it.requirement.map(|it| it.to_string()));
        let words = text("level: ").then(became(levels.old.as_ref(), levels.new.as_ref()));
        let words = words.text(format!(
            ", so violations are {}s",
            self.rules.new.severity()
        ));
        let level = self.rules.old.requirement;
        Some(self.edit(
            Cause::new(CauseKind::Level, words, direction),
            move |spec, id| {
                (spec.rules.iter_mut().filter(|it| it.id == id))
                    .for_each(|it| it.requirement = level);
            },
        ))
    }

    fn entries(&self, all: Sides<&[CheckEntry]>) -> Vec<Edit<'a>> {
        let mut edits = Vec::new();
        for pair in pair_up(all) {
            let (entries, index) = (
                Sides::from_fn(|side| Some(&all[side][pair[side]?])),
                pair.latest(),
            );
            let location = |pointer: &str| format!("#/{}{pointer}", index.unwrap_or(&0));
            let with = |entry: Option<CheckEntry>| {
                let others = all
                    .new
                    .iter()
                    .enumerate()
                    .filter(|it| Some(it.0) != pair.new);
                Vec::from_iter(others.map(|it| it.1.clone()).chain(entry))
            };
            if let Some(both) = entries.both() {
                let both = both.map(|it| **it);
                let written = both.map(|it| serde_json::to_value(it).unwrap_or_default());
                for cause in self.fields(both, &written) {
                    let pointer = cause.location.clone().unwrap_or_default();
                    let undone = with(Some(undone(&written, &pointer).unwrap_or(both.old.clone())));
                    edits.push(self.of_entries(cause.at(location(&pointer)), undone));
                }
            } else if let Some(entry) = entries.latest() {
                let direction = Behavior::of_presence(entries.map(Option::is_some));
                let verb = if direction == Stricter {
                    " was added"
                } else {
                    " was removed"
                };
                let cause = Cause::new(CauseKind::Check, outline(entry).text(verb), direction);
                edits.push(self.of_entries(cause.at(location("")), with(entries.old.cloned())));
            }
        }
        edits
    }

    /// The edits between two entries, each at its pointer from the entry.
    fn fields(&self, entries: Sides<&CheckEntry>, written: &Sides<Json>) -> Vec<Cause> {
        let mut causes = Vec::new();
        for pointer in differing(written.map(|it| it), &Path::default()) {
            let values = written.map(|it| it.pointer(&pointer).filter(|it| is_set(&pointer, it)));
            let field = pointer.trim_start_matches('/');
            if SCHEMAS.contains(&field) {
                let schemas = values.map(|it| it.map_or(Value::Bool(true), Value::from));
                for cause in schema::between(&schemas) {
                    let inside = cause
                        .location
                        .as_deref()
                        .unwrap_or_default()
                        .trim_start_matches('#');
                    let direction = if field == "schema" {
                        cause.direction
                    } else {
                        cause.direction.reversed()
                    };
                    let cause = Cause::new(CauseKind::Check, cause.description.clone(), direction);
                    causes.push(cause.at(format!("{pointer}{inside}")));
                }
                continue;
            }
            let shown = values.map(|it| it.map(show));
            let words = match (field, shown.both()) {
                ("message" | "help", Some(it)) => {
                    text("reworded: ").then(word_diff(it.old, it.new).abridged())
                }
                _ => became(shown.old.as_ref(), shown.new.as_ref()),
            };
            let direction = self.direction(field, entries, values);
            causes.push(Cause::new(CauseKind::Check, words, direction).at(&pointer));
        }
        causes
    }

    fn direction(
        &self,
        field: &str,
        entries: Sides<&CheckEntry>,
        values: Sides<Option<&Json>>,
    ) -> Behavior {
        let presence = match Behavior::of_presence(values.map(Option::is_some)) {
            Same => Unknown,
            one_way => one_way,
        };
        let items = values.map(|it| {
            BTreeSet::from_iter(it.and_then(Json::as_array).into_iter().flatten().map(show))
        });
        let is_error =
            |it: &CheckEntry| it.severity.unwrap_or(self.rules.new.severity()) == Severity::Error;
        match field {
            "message" | "help" | "examines" | "fix" => Same,
            "severity" => Behavior::of_presence(entries.map(|it| is_error(it))),
            "subject" => Behavior::of_sets(&entries.map(|it| self.subjects(it))),
            "versions/from" | "versions/until" => {
                let is_inside = |bound: &str, version: &str| match field {
                    "versions/from" => bound <= version,
                    _ => version <= bound,
                };
                Behavior::of_sets(&values.map(|bound| {
                    let bound = bound.and_then(Json::as_str);
                    let all = self.shared_versions.iter();
                    all.filter(|it| bound.is_none_or(|bound| is_inside(bound, it)))
                        .collect()
                }))
            }
            "among" | "unique" | "needs" | "mcp" => presence,
            "among/optional" | "versions/with" | "versions/without" | "versions/open" => {
                presence.reversed()
            }
            _ if field.starts_with("except/") => Behavior::of_sets(&items).reversed(),
            // Without a list, these stand for the subject itself. And one pointer can hold another.
            "select" | "among/subject" | "among/select" if values.both().is_some() => {
                match Behavior::of_sets(&items) {
                    Behavior::Both => Unknown,
                    direction if field == "select" => direction,
                    direction => direction.reversed(),
                }
            }
            _ => Unknown,
        }
    }

    /// All the subjects that an entry runs on.
    fn subjects(&self, entry: &CheckEntry) -> BTreeSet<&'a str> {
        let all = self.specs.iter().flat_map(|spec| spec.shape.subjects());
        let reached = all.filter(|it| entry.subject.iter().any(|name| it.counts_as(name)));
        reached.map(|it| it.name()).collect()
    }
}

/// The indexes of the entries that became each other, the most alike first, and of those left over.
fn pair_up(all: Sides<&[CheckEntry]>) -> Vec<Sides<Option<usize>>> {
    let likenesses: [fn(&CheckEntry, &CheckEntry) -> bool; 5] = [
        |a, b| a == b,
        |a, b| a.subject == b.subject && a.select == b.select && a.message == b.message,
        |a, b| a.subject == b.subject && a.select == b.select,
        |a, b| a.message.is_some() && a.message == b.message,
        |a, b| (a.subject == b.subject || a.select == b.select) && tests(a) == tests(b),
    ];
    let (mut left, mut pairs) = (all.map(|it| Vec::from_iter(0..it.len())), Vec::new());
    for is_like in likenesses {
        left.old.retain(|&old| {
            let twin = left
                .new
                .iter()
                .position(|&new| is_like(&all.old[old], &all.new[new]));
            let new = twin.map(|at| left.new.remove(at));
            pairs.extend(new.and(Some(Sides {
                old: Some(old),
                new,
            })));
            new.is_none()
        });
    }
    pairs.extend(left.new.into_iter().map(|new| Sides {
        old: None,
        new: Some(new),
    }));
    pairs.sort_by_key(|it| it.new);
    pairs.extend(left.old.into_iter().map(|old| Sides {
        old: Some(old),
        new: None,
    }));
    pairs
}

fn tests(it: &CheckEntry) -> impl PartialEq {
    (&it.schema, &it.among, it.unique, &it.needs, it.mcp)
}

/// The pointers of the fields that differ. Those of `among`, `except` and `versions` count singly.
fn differing(written: Sides<&Json>, at: &Path) -> Vec<String> {
    let is_group = at.is_empty() || matches!(&*at.to_string(), "/among" | "/except" | "/versions");
    let objects = written.map(|it| it.as_object().filter(|_| is_group));
    let Some(objects) = objects.both() else {
        return Vec::from_iter((written.old != written.new).then(|| at.to_string()));
    };
    let names = BTreeSet::from_iter(objects.iter().flat_map(|it| it.keys()));
    let inside = |name: &String| differing(written.map(|it| &it[name]), &at.join(name.as_str()));
    names.into_iter().flat_map(inside).collect()
}

fn is_set(pointer: &str, value: &Json) -> bool {
    match value {
        Json::Null => false,
        Json::Bool(false) => !matches!(pointer, "/unique" | "/among/optional"),
        Json::Array(items) => !items.is_empty(),
        _ => true,
    }
}

fn show(value: &Json) -> String {
    match value {
        Json::String(text) => text.clone(),
        Json::Array(items) if items.len() == 1 => show(&items[0]),
        Json::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(show)).join(", ")),
        Json::Object(members) => {
            let set = members
                .iter()
                .filter(|it| *it.1 != false && is_set("", it.1));
            let set = set.map(|(name, it)| format!("{name}: {}", show(it)));
            format!("{{{}}}", Vec::from_iter(set).join(", "))
        }
        other => other.to_string(),
    }
}

/// The new entry with the old one's value at a pointer, or at the nearest place that both have.
fn undone(written: &Sides<Json>, mut pointer: &str) -> Option<CheckEntry> {
    let mut entry = written.new.clone();
    loop {
        let (parent, name) = pointer.rsplit_once('/')?;
        let name = name.replace("~1", "/").replace("~0", "~");
        let old = written.old.pointer(parent).and_then(Json::as_object);
        if let (Some(old), Some(Json::Object(new))) = (old, entry.pointer_mut(parent))
            // A keyword that took another's place is taken back with it.
            && (old.contains_key(&name) || old.keys().all(|it| new.contains_key(it)))
        {
            new.remove(&name);
            new.extend(old.get(&name).map(|it| (name, it.clone())));
            return serde_json::from_value(entry).ok();
        }
        pointer = parent;
    }
}

/// What tells an entry from the others: its subjects, and what it selects.
fn outline(entry: &CheckEntry) -> Line {
    let line = text("the entry on ").text(listed(entry.subject.iter(), "and"));
    line.codes(" at ", entry.select.iter().map(|it| it.text()))
}
