//! Compares two records of one rule, field by field.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::hash::Hash;

use mcprules_conformance::witness::Place;
use mcprules_model::{APPLIES, Citation, Enforcement, Outcome, Rule, Source, Value};

use crate::catalog::RulePair;
use crate::comparison::{Behavior, Cause, CauseKind, Change, RecordEdit, RuleChange};
use crate::edit::{Edit, Test};
use crate::line::{text, word_diff};
use crate::matching::{Renames, renamed};
use crate::sides::Sides;
use crate::version::VersionBump;

/// The fields that hold one value, in the order of reports.
const VALUES: &[&str] = &[
    "requirement",
    "status",
    "enforcement",
    "owner",
    "kind",
    "surface",
    "path",
];
/// The fields that are compared word by word.
const PROSE: &[&str] = &[
    "title",
    "summary",
    "description",
    "notes",
    "specification",
    "sources",
    "gaps",
    "arbitrations",
];

/// Changes that are reported once, and so not again in each record that they touch.
#[derive(Clone, Debug, Default)]
pub(crate) struct GlobalChanges {
    pub bump: VersionBump,
    /// The protocol versions that only one side has.
    pub protocol_versions: BTreeSet<String>,
    /// The fields that only one side's rule format has.
    pub fields: BTreeSet<String>,
    pub fixtures: Renames,
    /// The renamed requirement anchors, each with its section's path.
    pub requirements: Renames,
}

/// The fields that most records of a side have, and none of the other.
pub(crate) fn own_fields(rules: Sides<&[Rule]>) -> Sides<Vec<String>> {
    let counts = rules.map(|rules| {
        let mut counts = BTreeMap::<&str, usize>::new();
        for rule in *rules {
            let prose = [("title", &rule.title), ("description", &rule.description)];
            let prose = prose.into_iter().filter(|it| !it.1.is_empty());
            for field in (prose.map(|it| it.0)).chain(rule.unknown.keys().map(|it| &**it)) {
                *counts.entry(field).or_default() += 1;
            }
        }
        counts
    });
    Sides::from_fn(|side| {
        let is_own = |(field, count): &(&&str, &usize)| {
            **count > (rules[side].len() / 2).max(1) && !counts[side.other()].contains_key(*field)
        };
        let own = counts[side].iter().filter(is_own);
        own.map(|(field, _)| field.to_string()).collect()
    })
}

/// How a rule's record changed, which may be not at all.
pub(crate) fn compare(pair: &RulePair, global: &GlobalChanges) -> RuleChange {
    let (id, Sides { old, new }) = (&pair.latest.id, pair.records);
    let changed = old.zip(new).filter(|(old, new)| old != new);
    RuleChange {
        id: id.clone(),
        renamed_from: old.map(|old| old.id.clone()).filter(|old| old != id),
        title: match &*pair.latest.title {
            "" => pair.latest.summary.clone(),
            title => title.into(),
        },
        change: match (old.map(Rule::is_active), new.map(Rule::is_active)) {
            (None, _) => Change::Added,
            (_, None) => Change::Removed,
            (Some(true), Some(false)) => Change::Retired,
            (Some(false), Some(true)) => Change::Reinstated,
            _ => Change::Kept,
        },
        edits: changed.map_or(Vec::new(), |(old, new)| edits(old, new, global)),
        ..RuleChange::default()
    }
}

fn edits(old: &Rule, new: &Rule, global: &GlobalChanges) -> Vec<RecordEdit> {
    let mut edits = Vec::new();
    let rules = Sides { old, new };
    let records = rules.map(|it| as_written(it));
    let unknown = rules.map(|it| it.unknown_fields());
    let paths = BTreeSet::from_iter(unknown.iter().flat_map(|all| all.keys().map(|it| &**it)));
    let is_shared = |field: &&str| !global.fields.contains(*field);
    for field in VALUES.iter().copied().chain(paths).filter(is_shared) {
        let pointer = format!("/{field}");
        let Sides { old, new } =
            records.map(|it| it.get(field).or(it.pointer(&pointer)).map(Value::unquoted));
        let field = field.into();
        edits.extend((old != new).then_some(RecordEdit::Value { field, old, new }));
    }
    edits.extend(cells(old, new, global));
    for field in PROSE.iter().copied().filter(is_shared) {
        let Sides { old, new } = records.map(|it| it.get(field).map(prose).unwrap_or_default());
        if !global.bump.same_text(&old, &new) {
            let (field, words) = (field.into(), word_diff(&old, &new));
            edits.push(RecordEdit::Reworded { field, words });
        }
    }
    let old_lists = lists(old, &global.requirements);
    for ((field, old), (_, new)) in old_lists.into_iter().zip(lists(new, &Renames::new())) {
        let key = |entry: &String| global.bump.apply(entry);
        let (removed, added) = (only_in(&old, &new, key), only_in(&new, &old, key));
        edits.extend(removed.map(|entry| RecordEdit::EntryRemoved { field, entry }));
        edits.extend(added.map(|entry| RecordEdit::EntryAdded { field, entry }));
    }
    let mut cited = old.fixtures.clone();
    for citation in &mut cited {
        citation.path = renamed(&citation.path, &global.fixtures);
    }
    // The first drafts record no outcomes.
    let has_outcomes =
        (cited.iter().chain(&new.fixtures)).all(|it| it.outcome != Outcome::default());
    let key = |it: &Citation| {
        (
            it.path.clone(),
            it.pointer.clone(),
            has_outcomes.then_some(it.outcome),
        )
    };
    edits.extend(only_in(&cited, &new.fixtures, key).map(RecordEdit::CitationRemoved));
    edits.extend(only_in(&new.fixtures, &cited, key).map(RecordEdit::CitationAdded));
    edits
}

fn only_in<T: Clone, K: Eq + Hash>(
    list: &[T],
    other: &[T],
    key: impl Fn(&T) -> K,
) -> impl Iterator<Item = T> {
    let mut seen: HashSet<K> = other.iter().map(&key).collect();
    list.iter().filter(move |it| seen.insert(key(it))).cloned()
}

fn cells(old: &Rule, new: &Rule, global: &GlobalChanges) -> Vec<RecordEdit> {
    // A retired record may drop its table, which says nothing more than the retirement.
    if old.applicability.is_none() || new.applicability.is_none() {
        return Vec::new();
    }
    let tables = Sides { old, new }.map(|rule| rule.table());
    let versions: BTreeSet<&String> = tables.iter().flatten().flat_map(|it| it.keys()).collect();
    let changed = |version: &String| {
        let Sides { old, new } = tables.map(|table| match table {
            Some(cells) => cells.get(version).cloned(),
            None => Some("independent".into()),
        });
        let is_news = old != new && !global.protocol_versions.contains(version);
        is_news.then(|| RecordEdit::Cell {
            protocol_version: version.clone(),
            old,
            new,
        })
    };
    versions.into_iter().filter_map(changed).collect()
}

/// A record as a tree, with its fields in the format's order.
fn as_written(rule: &Rule) -> Value {
    let source = Source::new("rule.json", serde_json::to_string(rule).unwrap_or_default());
    source.decode().map(|it| it.value).unwrap_or_default()
}

/// The words of a field. Locations are left to [`lists`].
fn prose(value: &Value) -> String {
    let parts = Vec::from_iter(value.children().map(prose));
    let label = value.get("locations").and(value.get("reference"));
    match (value, label.map(Value::unquoted), value.get("tier")) {
        (_, Some(label), Some(tier)) => format!("{label} (tier {tier})"),
        (_, Some(label), None) => label,
        (Value::Array(all), ..) if all.iter().any(|it| it.as_object().is_some()) => {
            parts.join(" | ")
        }
        (Value::Array(_) | Value::Object(_), ..) => parts.join(" "),
        _ => value.unquoted(),
    }
}

fn lists(rule: &Rule, requirements: &Renames) -> [(&'static str, Vec<String>); 4] {
    let anchors = rule.specification.iter().flat_map(|it| &it.locations);
    let anchors = anchors.map(|anchor| renamed(anchor, requirements));
    let sources = rule.sources.iter().flat_map(|it| &it.locations);
    let dialects = rule.applicability.iter().flat_map(|it| &it.schema_dialects);
    [
        ("documentSchema", rule.document_schema.clone()),
        ("schemaDialects", dialects.cloned().collect()),
        ("specification", anchors.collect()),
        ("sources", sources.cloned().collect()),
    ]
}

/// The edits of a record that bear on behavior.
pub(crate) fn behavior_edits<'a>(pair: &RulePair, record: &RuleChange) -> Vec<Edit<'a>> {
    let edit = |cause: Cause| Edit {
        places: vec![Place::Rule {
            id: record.id.clone(),
            version: cause.location.clone(),
        }],
        ..Edit::new(cause, vec![record.id.clone()], Test::Record)
    };
    causes(pair, record).into_iter().map(edit).collect()
}

fn causes(pair: &RulePair, record: &RuleChange) -> Vec<Cause> {
    use Behavior::{Looser, Stricter};
    use CauseKind::{Catalog, Retirement};
    let active = pair.active();
    let is_ours = active.map(|it| it.is_some_and(|it| it.enforcement != Enforcement::External));
    let (kind, words, direction) = match (record.change, Behavior::of_presence(is_ours)) {
        _ if active.latest().is_none() => return Vec::new(),
        (Change::Added, _) => (Catalog, "the rule is new", Stricter),
        (Change::Removed, _) => (Catalog, "the rule was removed", Looser),
        (Change::Retired, _) => (Retirement, "the rule was retired", Looser),
        (Change::Reinstated, _) => (Catalog, "the rule is no longer retired", Stricter),
        (_, Looser) => (Catalog, "the check is left to another operation", Looser),
        (_, Stricter) => (Catalog, "the check is now the validator's", Stricter),
        _ => return record.edits.iter().filter_map(switched_cell).collect(),
    };
    vec![Cause::new(kind, text(words), direction)]
}

fn switched_cell(edit: &RecordEdit) -> Option<Cause> {
    let RecordEdit::Cell {
        protocol_version,
        old,
        new,
    } = edit
    else {
        return None;
    };
    let is_on = |cell: &Option<String>| matches!(cell.as_deref(), Some(APPLIES | "independent"));
    let direction = Behavior::of(is_on(new), is_on(old));
    let cause = Cause::new(CauseKind::Table, edit.line(), direction);
    (is_on(old) != is_on(new)).then(|| cause.at(protocol_version))
}
