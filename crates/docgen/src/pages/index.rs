//! The list of all rules, with its filters and its matrix of protocol versions.

use std::collections::BTreeSet;

use mcprules_model::{Level, Outcome, Rule};

use super::cells::{Cell, Reach, cells};
use super::edition::Edition;
use super::frame::{Files, Frame, render};
use super::surfaces;

/// The name and the label of each filter. A row has its values in the attribute `data-<name>`.
const FILTERS: [(&str, &str); 5] = [
    ("owner", "Owner"),
    ("surface", "Surface"),
    ("kind", "Kind"),
    ("level", "Level"),
    ("version", "Protocol version"),
];

struct Page<'a> {
    edition: &'a Edition<'a>,
    versions: &'a [String],
}

/// One option of a filter.
struct Choice {
    value: String,
    label: String,
    /// What else a URL may call it, with commas between.
    also: String,
}

pub fn files(edition: &Edition) -> askama::Result<Files> {
    let versions = &edition.spec.protocol_versions;
    let description = format!(
        "What MCP Description {} asks of a document, why, and how to put it right.",
        edition.spec.version
    );
    let frame = &Frame::new(edition, "index.html", "Validation rules", &description);
    let page = &Page { edition, versions };
    render!(frame, page, Page<'a>, "index.html", "index.md")
}

impl<'a> Page<'a> {
    /// A rule's values for a filter.
    fn values(&self, filter: &str, rule: &Rule) -> Vec<String> {
        let level = self.level(rule).map(|level| level.to_string());
        let applying = self.versions.iter().filter(|it| rule.applies_to(it));
        match filter {
            "owner" => vec![rule.owner.to_string()],
            "surface" => Vec::from_iter(surfaces::of_rule(rule).into_iter().map(Into::into)),
            "kind" => vec![rule.kind.to_string()],
            "level" => vec![level.unwrap_or("unspecified".into())],
            _ => applying.cloned().collect(),
        }
    }

    fn choices(&self, filter: &str) -> Vec<Choice> {
        let rules = &self.edition.spec.rules;
        let used = BTreeSet::from_iter(rules.iter().flat_map(|it| self.values(filter, it)));
        if filter != "surface" {
            let choice = |value: String| Choice {
                label: value.clone(),
                also: String::new(),
                value,
            };
            return used.into_iter().map(choice).collect();
        }
        let written = rules.iter().flat_map(|rule| rule.surface.split(','));
        let written = BTreeSet::from_iter(written.map(|it| it.trim().trim_start_matches("and ")));
        let choice = |(value, label): (&str, &str)| {
            let also = written
                .iter()
                .filter(|it| surfaces::of_text(it)[0] == value);
            Choice {
                also: Vec::from_iter(also.copied()).join(","),
                value: value.into(),
                label: label.into(),
            }
        };
        let groups = surfaces::all().filter(|(value, _)| used.contains(*value));
        groups.map(choice).collect()
    }

    /// The record's level or, where it states none, the one that the rule's findings amount to.
    fn level(&self, rule: &Rule) -> Option<Level> {
        let cites = |outcome| rule.fixtures.iter().any(|it| it.outcome == outcome);
        let only_warns = cites(Outcome::Warning) && !cites(Outcome::Error);
        let implied = if only_warns {
            Level::Should
        } else {
            Level::Must
        };
        rule.requirement
            .or((self.reach(rule) == Reach::Reports).then_some(implied))
    }

    fn reach(&self, rule: &Rule) -> Reach {
        Reach::of(self.edition, rule, None)
    }

    fn cells(&self, rule: &'a Rule) -> Vec<Cell<'a>> {
        let versions = self.versions.iter().filter(|_| rule.is_active());
        cells(self.edition, rule, versions)
    }
}
