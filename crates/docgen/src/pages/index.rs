//! The list of all rules, with its filters and its matrix of protocol versions.

use std::collections::BTreeSet;

use mcprules_model::{APPLIES, Rule};

use super::edition::Edition;
use super::frame::{Files, Frame, render};

/// The name and the label of each filter. A row has its values in the attribute `data-<name>`.
const FILTERS: [(&str, &str); 5] = [
    ("owner", "Owner"),
    ("surface", "Surface"),
    ("kind", "Kind"),
    ("level", "Level"),
    ("version", "Protocol version"),
];

struct Page<'a> {
    rules: &'a [Rule],
    versions: &'a [String],
}

pub fn files(edition: &Edition) -> askama::Result<Files> {
    let (rules, versions) = (&edition.spec.rules, &edition.spec.protocol_versions);
    let description = format!(
        "What MCP Description {} asks of a document, why, and how to put it right.",
        edition.spec.version
    );
    let frame = &Frame::new(edition, "index.html", "Validation rules", &description);
    let page = &Page { rules, versions };
    render!(frame, page, Page<'a>, "index.html", "index.md")
}

impl<'a> Page<'a> {
    /// A rule's values for a filter.
    fn values(&self, filter: &str, rule: &Rule) -> Vec<String> {
        let surface = |it: &str| it.trim().trim_start_matches("and ").to_owned();
        let surfaces = rule.surface.split(',').map(surface);
        let level = rule.requirement.map(|level| level.to_string());
        let applying = self.versions.iter().filter(|it| rule.applies_to(it));
        match filter {
            "owner" => vec![rule.owner.to_string()],
            "surface" => surfaces.filter(|it| !it.is_empty()).collect(),
            "kind" => vec![rule.kind.to_string()],
            "level" => vec![level.unwrap_or("unspecified".into())],
            _ => applying.cloned().collect(),
        }
    }

    fn choices(&self, filter: &str) -> BTreeSet<String> {
        (self.rules.iter().flat_map(|it| self.values(filter, it))).collect()
    }

    /// The class and the word of each protocol version's cell, if a rule depends on the version.
    fn cells(&self, rule: &'a Rule) -> Vec<(&'a str, &'a str)> {
        let Some(table) = rule.table().filter(|_| rule.is_active()) else {
            return Vec::new();
        };
        let cell = |version| match table.get(version).map_or("not stated", String::as_str) {
            word @ (APPLIES | "not-applicable") => (word, word),
            word => ("other", word),
        };
        self.versions.iter().map(cell).collect()
    }
}
