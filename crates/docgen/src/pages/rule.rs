//! A rule's page.

use askama::filters::Safe;
use mcprules_conformance::markdown;
use mcprules_model::{Arbitration, Rule};

use super::cells::{Cell, Reach, cells};
use super::edition::{Edition, Place};
use super::frame::{Files, Frame, render};
use super::history::{Event, history};
use super::proofs;
use crate::checks::check_entries;
use crate::evidence::{Example, FixOrigin};
use crate::links;
use crate::listing::Listing;
use crate::names::{PROOFS, RULES, folder_and_name, rule_path, source_page};
use crate::prose::Prose;

struct Page<'a> {
    rule: &'a Rule,
    description: Prose,
    cells: Vec<Cell<'a>>,
    required_by: Vec<Group<'a>>,
    based_on: Vec<Group<'a>>,
    examples: &'a [Example<'a>],
    /// The file that holds the record.
    file: &'a str,
    /// The entries of its check, where that is data.
    entries: Option<Listing>,
    history: Vec<Event<'a>>,
    previous: Option<&'a Rule>,
    next: Option<&'a Rule>,
}

/// Places that are cited under one label.
struct Group<'a> {
    tier: Option<String>,
    label: &'a str,
    places: Vec<Place>,
}

pub fn files(edition: &Edition, index: usize) -> askama::Result<Files> {
    let page = &Page::new(edition, index);
    let (rule, opening) = (page.rule, page.description.opening());
    let path = format!("{}/index.html", rule_path(rule));
    let mut frame = Frame::new(edition, &path, &rule.title, &opening);
    (frame.rule, frame.contents) = (Some(rule), page.contents());
    let mut files = render!(&frame, page, Page<'a>, "rule.html", "rule.md")?;
    files.extend(proofs::files(edition, rule, &page.cells)?);
    Ok(files)
}

impl<'a> Page<'a> {
    fn new(edition: &'a Edition, index: usize) -> Self {
        let rules = &edition.spec.rules;
        let rule = &rules[index];
        let group = |tier: Option<u8>, label: &'a str, locations: &[String]| Group {
            tier: tier.map(|tier| format!("Tier {tier} — {}", tier_name(tier))),
            label,
            places: locations.iter().map(|it| edition.place(it)).collect(),
        };
        let versions = rule.table().into_iter().flat_map(|it| it.keys());
        Self {
            rule,
            description: Prose::description(rule, &edition.links),
            cells: cells(edition, rule, versions),
            required_by: (rule.specification.iter())
                .map(|it| group(None, &it.reference, &it.locations))
                .collect(),
            based_on: (rule.sources.iter())
                .map(|it| group(Some(it.tier), &it.reference, &it.locations))
                .collect(),
            examples: &edition.evidence.examples[index],
            file: edition.spec.rule_file(&rule.id).unwrap_or_default().0,
            entries: check_entries(edition.spec, &rule.id).map(|it| Listing::new("yaml", &it)),
            history: history(edition, rule),
            previous: index.checked_sub(1).and_then(|before| rules.get(before)),
            next: rules.get(index + 1),
        }
    }

    /// The sections that have something to say.
    fn contents(&self) -> Vec<(String, String)> {
        let rule = self.rule;
        let has_table = rule.applicability.is_some();
        let has_decisions = !rule.gaps.is_empty() || !rule.arbitrations.is_empty();
        let sections = [
            ("Requirement", true),
            ("Details", true),
            ("Protocol version applicability", has_table),
            ("Required by", !self.required_by.is_empty()),
            ("Based on", !self.based_on.is_empty()),
            ("Gaps and arbitrations", has_decisions),
            ("Notes", !self.notes().is_empty()),
            ("Examples", !self.examples.is_empty()),
            ("Rule Source Code", true),
            ("History", !self.history.is_empty()),
        ];
        let shown = sections.into_iter().filter(|(_, is_shown)| *is_shown);
        shown
            .map(|(heading, _)| (heading.to_lowercase().replace(' ', "-"), heading.into()))
            .collect()
    }

    /// Why the rule can report in a version whose cell says that it doesn't apply.
    fn overreach(&self) -> Option<&'static str> {
        let is_odd = |it: &Cell| it.reach == Reach::Reports && !self.rule.applies_to(it.version);
        self.cells.iter().any(is_odd).then_some(
            "The document schema is the same for all versions, \
             so its part of this rule can report even where the rule is skipped.",
        )
    }

    fn dialects(&self) -> &[String] {
        let applicability = self.rule.applicability.as_ref();
        applicability.map_or(&[], |it| &it.schema_dialects)
    }

    /// The paragraphs of the notes.
    fn notes(&self) -> Vec<&str> {
        let paragraphs = self.rule.notes.iter().flat_map(|notes| notes.split("\n\n"));
        paragraphs.filter(|it| !it.trim().is_empty()).collect()
    }

    fn arbitration_facts(&self, it: &'a Arbitration) -> [(&'static str, &'a str); 5] {
        [
            ("Conflict", &it.conflict),
            ("Authority", &it.authority),
            ("Behavior", &it.behavior),
            ("Rationale", &it.rationale),
            ("Review trigger", &it.review_trigger),
        ]
    }

    /// The URL that a text is, if it is one.
    fn url(&self, text: &str) -> Option<String> {
        links::safe(text).filter(|_| text.contains("://") && !text.contains(' '))
    }

    fn is_executed(&self) -> bool {
        self.examples.iter().all(|example| example.is_executed)
    }

    fn why_not_executed(&self) -> &'static str {
        if !self.rule.is_active() {
            return "A retired rule has no check, so these outcomes are the record's word alone.";
        }
        "The validator that built this page lacks a check that the marked examples need, \
         so their outcomes are the record's word alone."
    }

    fn file_name(&self) -> &str {
        folder_and_name(self.file).1
    }

    fn file_href(&self, frame: &Frame) -> String {
        let local = || format!("{}{}#{}", frame.root, source_page(RULES), self.rule.id);
        frame.edition.links.source(self.file).unwrap_or_else(local)
    }

    /// The spec's tag with its URL, where the spec has both.
    fn tag(&self, edition: &'a Edition) -> Option<(&'a str, String)> {
        let url = edition.links.source("")?;
        Some((edition.spec.tag.as_ref()?, url.trim_end_matches('/').into()))
    }

    /// The newest version that has the rule under another ID, if that is later than this one.
    fn renamed(&self, edition: &Edition) -> Option<(&Event<'a>, &'a Rule)> {
        let is_later = |it: &&Event| it.version.name != edition.version().name;
        let mut later = self.history.iter().take_while(is_later);
        let (event, rule) = later.find_map(|event| Some((event, event.rule?)))?;
        (rule.id != self.rule.id).then_some((event, rule))
    }

    fn href_in(&self, frame: &Frame, event: &Event, rule: &Rule) -> String {
        let (top, folder) = (&frame.top, &event.version.folder);
        format!("{top}{folder}{}/", rule_path(rule))
    }

    fn proof_markdown(&self, frame: &Frame<'a>, cell: &Cell) -> Safe<String> {
        let Some(proof) = cell.proof else {
            return Safe("unproven".into());
        };
        let verdict = proof.verdict.words();
        Safe(match frame.edition.proof_url(proof) {
            Some(url) => format!("[proof that {verdict}]({url})"),
            None => format!("{verdict} in {}", markdown::code_cell(&proof.fixture)),
        })
    }
}

fn tier_name(tier: u8) -> &'static str {
    match tier {
        1 => "MCP schema.ts and normative specification text",
        2 => "Normative referenced standards",
        3 => "Generated MCP schema.json",
        4 => "MCP clarifications and final SEPs",
        5 => "Official SDKs",
        6 => "MCP Inspector and conformance framework",
        _ => "Other tooling",
    }
}
