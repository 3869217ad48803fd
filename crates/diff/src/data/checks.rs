//! The edits to one rule's check: to its entries, its alias and its level.

use std::collections::BTreeSet;
use std::sync::Arc;

use mcprules_conformance::witness::Place;
use mcprules_model::text::listed;
use mcprules_model::{CheckEntry, Path, Rule, Severity, Spec, Value, unescape_name};
use mcprules_validate::has_check;
use serde_json::Value as Json;

use crate::comparison::Behavior::{self, Same, Unknown};
use crate::comparison::{Cause, CauseKind};
use crate::edit::Edit;
use crate::line::{Line, became, reworded, text};
use crate::matching::take_alike;
use crate::schema;
use crate::sides::{Side, Sides};

/// The edits to the check of a rule that is active on both sides.
pub(crate) fn edits<'a>(
    specs: Sides<&'a Spec>,
    rules: Sides<&'a Rule>,
    shared_versions: &BTreeSet<String>,
) -> Vec<Edit<'a>> {
    let check = Check {
        specs,
        rules,
        exists: Sides::from_fn(|side| has_check(specs[side], &rules[side].id)),
        shared_versions,
    };
    let data = Sides::from_fn(|side| specs[side].checks.get(&rules[side].id));
    let has_both = check.exists.old && check.exists.new;
    let is_code = Sides::from_fn(|side| data[side].is_none());
    let mut edits = Vec::from_iter(check.level());
    edits.extend(check.alias());
    if check.is_replaced_by_alias() {
        return edits;
    }
    // A rule that leaves its check behind in a rename has had no edit: it is `unknown`.
    let is_left_behind = !check.exists.new && rules.old.id != rules.new.id;
    if has_both && is_code.old != is_code.new {
        let words = text(match is_code.old {
            true => "entries take the place of the built-in code",
            false => "the built-in code takes the place of its entries",
        });
        edits.push(check.whole(Cause::new(CauseKind::Check, words, Unknown)));
    } else if !is_left_behind {
        edits.extend(check.entries(data.map(|it| it.map_or(&[][..], |it| &it.entries))));
    }
    edits
}

/// One rule's check on both sides.
struct Check<'a, 'v> {
    specs: Sides<&'a Spec>,
    rules: Sides<&'a Rule>,
    /// Whether it has one at all, as entries or as code.
    exists: Sides<bool>,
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

    /// An edit that is taken back by giving the rule `entries`.
    fn of_entries(&self, cause: Cause, entries: Vec<CheckEntry>) -> Edit<'a> {
        self.edit(cause, move |spec, id| {
            let check = Arc::make_mut(&mut spec.checks)
                .entry(id.into())
                .or_default();
            check.entries.clone_from(&entries);
        })
    }

    /// The ID under which each side looks for a built-in check.
    fn check_ids(&self) -> Sides<&'a str> {
        Sides::from_fn(|side| self.specs[side].check_id(&self.rules[side].id))
    }

    /// The ID under which a side's entries are written, if it has any.
    fn key(&self, side: Side) -> Option<&'a str> {
        Some(&self.specs[side].checks.get(&self.rules[side].id)?.key)
    }

    /// Each side's alias, if it is in use. Entries under the rule's own ID go before it.
    fn aliases(&self) -> Sides<Option<&'a str>> {
        Sides::from_fn(|side| {
            let (id, alias) = (&*self.rules[side].id, self.check_ids()[side]);
            (alias != id && self.key(side) != Some(id)).then_some(alias)
        })
    }

    /// Whether an alias gives the rule another built-in check, or gives or takes its only one.
    fn is_replaced_by_alias(&self) -> bool {
        let ids = self.check_ids();
        let is_inherited = |side: Side| self.key(side).is_none_or(|key| key == ids[side]);
        ids.old != ids.new
            && self.aliases().latest().is_some()
            && Side::BOTH.into_iter().all(is_inherited)
    }

    fn alias(&self) -> Option<Edit<'a>> {
        let (ids, aliases) = (self.check_ids(), self.aliases());
        let is_renamed = self.rules.old.id != self.rules.new.id;
        let follows_rename = is_renamed && aliases.old.is_none() && aliases.new.is_some();
        let leads_elsewhere = ids.old != ids.new && aliases.latest().is_some();
        if !follows_rename && !leads_elsewhere {
            return None;
        }
        let direction = match self.exists.old && self.exists.new {
            _ if !self.is_replaced_by_alias() => Same,
            true => Unknown,
            false => Behavior::of_presence(self.exists),
        };
        let words = text("alias: ").append(became(&aliases));
        Some(self.whole(Cause::new(CauseKind::Alias, words, direction)))
    }

    fn level(&self) -> Option<Edit<'a>> {
        let entries = self.specs.new.checks.get(&self.rules.new.id);
        let follows_level = self.exists.new
            && entries.is_none_or(|it| it.entries.iter().any(|it| it.severity.is_none()));
        let owns_schema = self.rules.iter().all(|it| !it.document_schema.is_empty());
        let severities = self.rules.map(|it| it.severity());
        let direction = Behavior::of_presence(severities.map(|it| *it == Severity::Error));
        if direction == Same || !(follows_level || owns_schema) {
            return None;
        }
        let levels = self.rules.map(|it| it.requirement);
        let consequence = format!(", so violations are {}s", severities.new);
        let words = text("level: ").append(became(&levels)).text(consequence);
        let cause = Cause::new(CauseKind::Level, words, direction);
        Some(self.edit(cause, move |spec, id| {
            for rule in spec.rules.iter_mut().filter(|it| it.id == id) {
                rule.requirement = levels.old;
            }
        }))
    }

    fn entries(&self, all: Sides<&[CheckEntry]>) -> Vec<Edit<'a>> {
        let mut edits = Vec::new();
        if all.old == all.new {
            return edits;
        }
        for indexes in pair_up(all) {
            let entries = Sides::from_fn(|side| Some(&all[side][indexes[side]?]));
            let mut add = |cause: Cause, pointer: &str, undone: Option<CheckEntry>| {
                let mut without_edit = all.new.to_vec();
                if let Some(index) = indexes.new {
                    without_edit.remove(index);
                }
                without_edit.extend(undone);
                let location = format!("#/{}{pointer}", indexes.latest().unwrap_or(&0));
                edits.push(self.of_entries(cause.at(location), without_edit));
            };
            if let Some(both) = entries.both() {
                let written = both.map(|it| serde_json::to_value(it).unwrap_or_default());
                for cause in self.fields(both, &written) {
                    let pointer = cause.location.clone().unwrap_or_default();
                    let undone = undone(&written, &pointer).unwrap_or(both.old.clone());
                    add(cause, &pointer, Some(undone));
                }
            } else if let Some(entry) = entries.latest() {
                let words = outline(entry).came_or_went(entries.presence());
                let cause = Cause::new(CauseKind::Check, words, entries.presence());
                add(cause, "", entries.old.cloned());
            }
        }
        edits
    }

    /// The edits between two entries, each at its pointer from the entry.
    fn fields(&self, entries: Sides<&CheckEntry>, written: &Sides<Json>) -> Vec<Cause> {
        let mut causes = Vec::new();
        for pointer in differing(written.as_ref(), &Path::default()) {
            let values = written.map(|it| it.pointer(&pointer).filter(|it| is_set(&pointer, it)));
            let field = pointer.trim_start_matches('/');
            if CheckEntry::SCHEMAS.contains(&field) {
                causes.extend(in_schema(field, values));
                continue;
            }
            let shown = values.map(|it| it.map(show));
            let words = match (field, shown.as_refs().both()) {
                ("message" | "help", Some(it)) => reworded(it.old, it.new),
                _ => became(&shown),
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
        let presence = values.presence().or_unknown();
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
            // An absent list means the subject itself, and one pointer may lie inside another. So
            // only a list that just grows or shrinks has a direction.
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

/// The edits to a field of an entry that holds a schema.
fn in_schema(field: &str, values: Sides<Option<&Json>>) -> Vec<Cause> {
    let schemas = values.map(|it| it.map_or(Value::Bool(true), Value::from));
    let in_entry = |cause: Cause| {
        // The other fields select what is checked, so the check is stricter when they accept more.
        let direction = match field {
            "schema" => cause.direction,
            _ => cause.direction.reversed(),
        };
        let inside = cause.location.unwrap_or_default();
        let location = format!("/{field}{}", inside.trim_start_matches('#'));
        Cause::new(CauseKind::Check, cause.description, direction).at(location)
    };
    schema::between(&schemas)
        .into_iter()
        .map(in_entry)
        .collect()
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
    for are_alike in likenesses {
        pairs.extend(take_alike(&mut left, |&old, &new| {
            are_alike(&all.old[old], &all.new[new])
        }));
    }
    let alone = |side, index| Sides::from_fn(|it| (it == side).then_some(index));
    pairs.extend(left.new.iter().map(|&it| alone(Side::New, it)));
    pairs.sort_by_key(|it| it.new);
    pairs.extend(left.old.iter().map(|&it| alone(Side::Old, it)));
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

/// Whether a field of an entry has more than its default.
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
        let name = unescape_name(name);
        let old = written.old.pointer(parent).and_then(Json::as_object);
        // A keyword that took another's place is taken back together with it, one level up.
        if let (Some(old), Some(Json::Object(new))) = (old, entry.pointer_mut(parent))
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
