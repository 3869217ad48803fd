//! The list of all rules, with its filters and its matrix of protocol versions.

use std::collections::BTreeSet;

use askama::Template;
use mcprules_model::{APPLIES, Rule};

use super::frame::Frame;
use super::{Edition, Files, owner_name, rule_path};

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

#[derive(Template)]
#[template(path = "index.html")]
struct Html<'a> {
    frame: &'a Frame<'a>,
    page: &'a Page<'a>,
}

#[derive(Template)]
#[template(path = "index.md")]
struct Markdown<'a> {
    frame: &'a Frame<'a>,
    page: &'a Page<'a>,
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
        let values = filters
            .iter_mut()
            .zip(values(rule, versions))
            .map(|(filter, values)| {
                let joined = values.join(",");
                filter.choices.extend(values);
                (filter.name, joined)
            });
        Row {
            rule,
            path: rule_path(rule),
            values: values.collect(),
            cells: cells(rule, versions),
        }
    };
    let groups = edition.owners.iter().filter_map(|&rules| {
        let owner = rules.first()?.owner;
        Some((
            owner.to_string(),
            owner_name(owner),
            rules.iter().map(&mut row).collect(),
        ))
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
    edition.render(
        &frame.path,
        Html { frame, page },
        "index",
        Markdown { frame, page },
    )
}

/// A rule's values for each of [`FILTERS`].
fn values(rule: &Rule, versions: &[String]) -> [Vec<String>; 5] {
    let surfaces = rule
        .surface
        .split(',')
        .map(|it| it.trim().trim_start_matches("and "));
    [
        vec![rule.owner.to_string()],
        surfaces
            .filter(|it| !it.is_empty())
            .map(str::to_owned)
            .collect(),
        vec![rule.kind.to_string()],
        vec![
            rule.requirement
                .map_or("unspecified".into(), |level| level.to_string()),
        ],
        versions
            .iter()
            .filter(|version| rule.applies_to(version))
            .cloned()
            .collect(),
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
