//! The list of all rules, with its filters and its matrix of protocol versions.

use std::collections::BTreeSet;

use mcprules_model::{APPLIES, Rule};

use super::edition::Edition;
use super::frame::{Files, Frame, render};
use crate::names::{owner_name, rule_path};

/// A filter. Each row has its values in the attribute `data-<name>`, between commas.
struct Filter {
    name: &'static str,
    label: &'static str,
    choices: BTreeSet<String>,
}

struct Row<'a> {
    rule: &'a Rule,
    path: String,
    /// The name of each filter, with the rule's values.
    values: Vec<(&'static str, String)>,
    /// The class and the word of each protocol version's cell. None if it doesn't depend on them.
    cells: Vec<(&'static str, &'a str)>,
}

struct Page<'a> {
    versions: &'a [String],
    filters: Vec<Filter>,
    /// Each owner's word and name, with its rules.
    groups: Vec<(String, &'static str, Vec<Row<'a>>)>,
}

const FILTERS: [(&str, &str); 5] = [
    ("owner", "Owner"),
    ("surface", "Surface"),
    ("kind", "Kind"),
    ("level", "Level"),
    ("version", "Protocol version"),
];

pub fn files(edition: &Edition) -> askama::Result<Files> {
    let spec = edition.spec;
    let versions = &spec.protocol_versions;
    let mut filters = FILTERS.map(|(name, label)| Filter {
        name,
        label,
        choices: BTreeSet::new(),
    });
    let mut row = |rule| {
        let mut joined = Vec::new();
        for (filter, values) in filters.iter_mut().zip(values(rule, versions)) {
            joined.push((filter.name, values.join(",")));
            filter.choices.extend(values);
        }
        Row {
            rule,
            path: rule_path(rule),
            values: joined,
            cells: cells(rule, versions),
        }
    };
    let groups = edition.owners.iter().filter_map(|&rules| {
        let owner = rules.first()?.owner;
        let rows = rules.iter().map(&mut row).collect();
        Some((owner.to_string(), owner_name(owner), rows))
    });
    let page = &Page {
        groups: groups.collect(),
        filters: filters.into(),
        versions,
    };
    let description = format!(
        "What MCP Description {} asks of a document, why, and how to put it right.",
        spec.version
    );
    let frame = &Frame::new(edition, "index.html", "Validation rules", &description);
    render!(frame, page, Page<'a>, "index.html", "index.md")
}

/// A rule's values for each of [`FILTERS`].
fn values(rule: &Rule, versions: &[String]) -> [Vec<String>; 5] {
    let surfaces = rule.surface.split(',').map(str::trim);
    let surfaces = surfaces.map(|it| it.trim_start_matches("and ").to_owned());
    let level = rule.requirement.map(|level| level.to_string());
    let applying = versions.iter().filter(|version| rule.applies_to(version));
    [
        vec![rule.owner.to_string()],
        surfaces.filter(|it| !it.is_empty()).collect(),
        vec![rule.kind.to_string()],
        vec![level.unwrap_or("unspecified".into())],
        applying.cloned().collect(),
    ]
}

fn cells<'a>(rule: &'a Rule, versions: &[String]) -> Vec<(&'static str, &'a str)> {
    let Some(table) = rule.table().filter(|_| rule.is_active()) else {
        return Vec::new();
    };
    let cell = |version| match table.get(version).map_or("not stated", String::as_str) {
        APPLIES => (APPLIES, APPLIES),
        "not-applicable" => ("not-applicable", "not-applicable"),
        other => ("other", other),
    };
    versions.iter().map(cell).collect()
}
