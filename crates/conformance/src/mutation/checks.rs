//! The mutations that weaken one entry of a check.

use mcprules_model::{CheckEntry, Path, Spec, Value};

use super::change::{Change, Mutation};
use super::graph::{Constraint, Graph};
use super::report::Mutant;
use super::{redundancy, rules, schema};
use crate::records::Record;
use crate::witness::{Lost, Place};

type Edit<'a> = &'a dyn Fn(&mut CheckEntry);

/// One way to weaken an entry.
#[derive(Default)]
struct Weakening {
    /// What is left, if anything.
    entry: Option<CheckEntry>,
    /// Where it is in the entry.
    path: Path,
    /// What happens to the entry, as the end of a sentence.
    description: String,
    title: String,
    redundant: Option<String>,
}

pub(super) fn mutations<'a>(spec: &'a Spec, records: &[Record<'a>]) -> Vec<Mutation<'a>> {
    let mut all = Vec::new();
    for record in records {
        let id = &record.rule.id;
        let Some(check) = spec.checks.get(id) else {
            continue;
        };
        for (index, entry) in check.entries.iter().enumerate() {
            let name = match check.entries.len() {
                1 => format!("the entry of `{id}`"),
                _ => format!("entry {} of `{id}`", index + 1),
            };
            // A reworded entry is still the same one.
            let demands = CheckEntry {
                message: None,
                help: None,
                fix: None,
                ..entry.clone()
            };
            let demands = serde_json::to_string(&demands).unwrap_or_default();
            let versions = spec.protocol_versions.iter().map(String::as_str);
            let versions = Vec::from_iter(versions.filter(|it| record.rule.applies_to(it)));
            for it in weakenings(entry, &versions) {
                let within = Path::from_iter([&*check.key]).join(index).0.into_iter();
                all.push(Mutation {
                    mutant: Mutant {
                        entry: Some(index),
                        redundant: it.redundant,
                        ..Mutant::new("check", id, format!("{name} {}", it.description))
                    },
                    lost: Lost::Entry(lost(entry, it.entry.as_ref()).into()),
                    change: Change::Entry {
                        index,
                        weaker: it.entry.map(Box::new),
                    },
                    // An inherited entry has no line in the spec, but its rule has.
                    written_at: match &check.file {
                        Some(file) => (file, within.chain(it.path.0).collect()),
                        None => (record.file, record.path("id")),
                    },
                    place: Place::Entry {
                        rule: id.clone(),
                        index,
                    },
                    can_add_findings: false,
                    title: format!("{} {}", rules::without_owner(id), it.title),
                    identity: format!("{} {demands} {}", spec.check_id(id), it.description),
                });
            }
        }
    }
    all
}

/// An entry with only the subjects and the pointers that a weaker one has lost, if it has lost any.
fn lost(entry: &CheckEntry, weaker: Option<&CheckEntry>) -> CheckEntry {
    let mut lost = entry.clone();
    if let Some(weaker) = weaker {
        if weaker.subject != entry.subject {
            lost.subject.0.retain(|it| !weaker.subject.contains(it));
        }
        if weaker.select != entry.select {
            lost.select.0.retain(|it| !weaker.select.contains(it));
        }
    }
    lost
}

/// `versions` are those for which the entry's rule applies.
fn weakenings(entry: &CheckEntry, versions: &[&str]) -> Vec<Weakening> {
    let mut all = vec![Weakening {
        description: "is dropped".into(),
        ..Weakening::default()
    }];
    let mut add = |field: &str, description: String, title: &str, edit: Edit| {
        let mut weaker = entry.clone();
        edit(&mut weaker);
        all.push(Weakening {
            entry: Some(weaker),
            path: Path::from_iter([field]),
            description,
            title: title.into(),
            redundant: None,
        });
    };
    // To lose the only subject, pointer or demand is to be dropped.
    if entry.subject.len() > 1 {
        for name in entry.subject.iter() {
            let edit = |it: &mut CheckEntry| it.subject.0.retain(|other| other != name);
            add("subject", format!("skips `{name}`"), name, &edit);
        }
    }
    if entry.select.len() > 1 {
        for select in entry.select.iter() {
            let edit = |it: &mut CheckEntry| it.select.0.retain(|other| other != select);
            let pointer = select.text();
            add("select", format!("skips `{pointer}`"), pointer, &edit);
        }
    }
    let demands: [(&str, bool, Edit); 5] = [
        ("schema", entry.schema.is_some(), &|it| it.schema = None),
        ("among", entry.among.is_some(), &|it| it.among = None),
        ("unique", entry.unique, &|it| it.unique = false),
        ("needs", entry.needs.is_some(), &|it| it.needs = None),
        ("mcp", entry.mcp.is_some(), &|it| it.mcp = None),
    ];
    let demands = Vec::from_iter(demands.into_iter().filter(|(_, is_made, _)| *is_made));
    if demands.len() > 1 {
        for (field, _, edit) in demands {
            add(field, format!("loses its `{field}`"), field, edit);
        }
    }
    let from = entry.versions.from.as_deref();
    let until = entry.versions.until.as_deref();
    let is_inside =
        |it: &&str| from.is_none_or(|from| from <= *it) && until.is_none_or(|until| *it <= until);
    let inside = Vec::from_iter(versions.iter().copied().filter(is_inside));
    if let (Some(_), [first, second, ..]) = (from, &*inside) {
        let edit = |it: &mut CheckEntry| it.versions.from = Some((*second).into());
        add("versions", format!("skips {first}"), first, &edit);
    }
    if let (Some(_), [.., before, last]) = (until, &*inside) {
        let edit = |it: &mut CheckEntry| it.versions.until = Some((*before).into());
        add("versions", format!("skips {last}"), last, &edit);
    }
    all.extend(entry.schema.iter().flat_map(|it| of_schema(entry, it)));
    all
}

fn of_schema(entry: &CheckEntry, schema: &Value) -> Vec<Weakening> {
    let graph = Graph::new(schema, &[]);
    let constraints = graph.constraints();
    // To lose the only constraint is to be dropped.
    if constraints.len() < 2 {
        return Vec::new();
    }
    let weakening = |constraint: Constraint| {
        let mut weaker = entry.clone();
        constraint.drop_from(weaker.schema.as_mut()?)?;
        Some(Weakening {
            entry: Some(weaker),
            path: Path([&["schema".into()], &constraint.path[..]].concat()),
            description: format!("is weaker: {}", constraint.describe("schema")),
            title: schema::title(&graph, &constraint, ""),
            redundant: redundancy::explain(&graph, &constraint),
        })
    };
    constraints.into_iter().filter_map(weakening).collect()
}
