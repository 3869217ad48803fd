//! Puts a comparison into words, once for every format.

use mcprules_model::text::{counted, listed};

use super::{Behavior, Cause, CauseKind, Comparison, EntryChange, EntryFate, ExpectationChange};
use super::{Fate, Line, RecordEdit, RuleChange, Witness};
use mcprules_conformance::expectations::Mismatch;

/// A heading with its list.
#[derive(Clone, Debug)]
pub struct Section {
    /// The heading.
    pub heading: &'static str,
    /// The list, which isn't empty.
    pub items: Vec<Item>,
}

/// An entry of a list.
#[derive(Clone, Debug, Default)]
pub struct Item {
    /// How its rule's behavior changed, to show before the line. Other entries have `Same`.
    pub behavior: Behavior,
    /// What it says. A rule's entry opens with the rule's ID.
    pub line: Line,
    /// JSON to show below the line.
    pub example: Option<String>,
    /// The list below it.
    pub children: Vec<Item>,
}

impl From<Line> for Item {
    fn from(line: Line) -> Self {
        Self {
            line,
            ..Self::default()
        }
    }
}

fn group(line: Line, children: impl IntoIterator<Item = impl Into<Item>>) -> Option<Item> {
    let children: Vec<Item> = children.into_iter().map(Into::into).collect();
    (!children.is_empty()).then(|| Item {
        children,
        ..line.into()
    })
}

impl Comparison {
    /// The detail that follows the [summary](Self::summary): Added, Changed and Removed, then the
    /// verdicts and expectations. Each rule lists at most `most_findings` gained and as many lost.
    pub fn sections(&self, most_findings: usize) -> Vec<Section> {
        use EntryFate::{Added, Edited, Removed, Renamed};
        let part = |fates: &[Fate], entry_fates: &[EntryFate]| {
            let mut rules: Vec<_> = self.rules.iter().collect();
            rules.retain(|rule| fates.contains(&rule.record.fate));
            rules.sort_by_key(|rule| rule.behavior);
            let lists = [
                ("Requirements", &self.requirements),
                ("Unchecked requirements", &self.unchecked_requirements),
                ("Fixtures", &self.fixtures),
            ];
            let lists = lists.into_iter().filter_map(|(name, changes)| {
                let changes = changes.iter().filter(|it| entry_fates.contains(&it.change));
                group(Line::new(name), changes.map(EntryChange::line))
            });
            let rules = rules.into_iter().map(|rule| rule.item(most_findings));
            rules.chain(lists).collect()
        };
        let flips = |now_valid| {
            let flips = self.flips.iter().filter(|it| it.now_valid == now_valid);
            flips.map(|it| rejection(&it.document, &it.rules)).collect()
        };
        let undecided = |now_invalid| {
            let all = self
                .undecided
                .iter()
                .filter(|it| it.now_invalid == now_invalid);
            all.map(|it| rejection(&it.document, &it.rules)).collect()
        };
        let expectations = self.expectations.iter().filter_map(ExpectationChange::item);
        let sections: [(_, Vec<Item>); 8] = [
            ("Added", part(&[Fate::Added, Fate::Reinstated], &[Added])),
            ("Changed", part(&[Fate::Kept], &[Edited, Renamed])),
            ("Removed", part(&[Fate::Removed, Fate::Retired], &[Removed])),
            ("Documents that are no longer valid", flips(false)),
            ("Documents that are now valid", flips(true)),
            (
                "Documents that had no verdict, and are now invalid",
                undecided(true),
            ),
            (
                "Documents that were invalid, and now have no verdict",
                undecided(false),
            ),
            (
                "Changed expectations of unchanged fixtures",
                expectations.collect(),
            ),
        ];
        let filled = sections.into_iter().filter(|(_, items)| !items.is_empty());
        filled
            .map(|(heading, items)| Section { heading, items })
            .collect()
    }
}

impl RuleChange {
    /// The rule's ID and title, above everything that changed in it.
    pub fn item(&self, most_findings: usize) -> Item {
        let record = &self.record;
        let mut lines: Vec<Line> = self.causes.iter().map(Cause::line).collect();
        lines.extend((record.renamed_from.iter()).map(|id| Line::new("renamed from ").code(id)));
        let is_a_cause = |edit: &&RecordEdit| match edit {
            RecordEdit::Value {
                field: "status", ..
            } => record.fate != Fate::Kept,
            _ => self.causes.iter().any(|it| it.description == edit.line()),
        };
        lines.extend(
            record
                .edits
                .iter()
                .filter(|it| !is_a_cause(it))
                .map(RecordEdit::line),
        );
        let mut children: Vec<Item> = lines.into_iter().map(Item::from).collect();
        children.extend(self.example.iter().map(|example| {
            let state = if example.gained { "now" } else { "no longer" };
            let line = Line::new(format!("smallest example, {state} reported: "));
            Item {
                example: Some(format!("{:#}", example.value)),
                ..line.then(place(&example.document, &example.path)).into()
            }
        }));
        for (verb, kept, count) in [
            ("gained", &self.gained, self.gained_count),
            ("lost", &self.lost, self.lost_count),
        ] {
            let shown = kept.iter().take(most_findings).map(Witness::line);
            let rest = count.saturating_sub(shown.len());
            let rest = (rest > 0).then(|| Line::new(format!("and {rest} more")));
            let heading = Line::new(format!("{} {verb}", counted(count, "finding")));
            children.extend(group(heading, shown.chain(rest)));
        }
        Item {
            behavior: self.behavior,
            line: (Line::default().code(&record.id)).text(format!(": {}", record.title)),
            example: None,
            children,
        }
    }
}

impl Cause {
    /// The edit, with its location and whether a document shows it.
    pub fn line(&self) -> Line {
        let line = match (self.kind, &self.location) {
            (CauseKind::Schema | CauseKind::Ownership, Some(pointer)) => {
                Line::new("schema ").code(pointer).text(": ")
            }
            _ => Line::default(),
        };
        let line = line.then(self.description.clone());
        match (self.direction, self.witnessed) {
            (Behavior::Same, _) => line,
            (direction, true) => line.text(format!(" ({direction})")),
            (direction, false) => line.text(format!(" ({direction}, unwitnessed)")),
        }
    }
}

impl RecordEdit {
    /// The edit in words.
    pub fn line(&self) -> Line {
        let changed = |line: Line, old: &Option<String>, new: &Option<String>| match (old, new) {
            (Some(old), Some(new)) => line.code(old).text(" became ").code(new),
            (None, Some(new)) => line.code(new).text(" was added"),
            (old, None) => line
                .code(old.as_deref().unwrap_or_default())
                .text(" was removed"),
        };
        let label = |field: &str| match field {
            "requirement" => Line::new("level: "),
            _ => Line::new(format!("{field}: ")),
        };
        match self {
            Self::Reworded { field, words } => {
                Line::new(format!("{field} reworded: ")).then(words.abridged())
            }
            Self::Value { field, old, new } => changed(label(field), old, new),
            Self::Cell {
                protocol_version,
                old,
                new,
            } => changed(
                Line::new(format!("table cell {protocol_version}: ")),
                old,
                new,
            ),
            Self::EntryAdded { field, entry } => changed(label(field), &None, &Some(entry.clone())),
            Self::EntryRemoved { field, entry } => {
                changed(label(field), &Some(entry.clone()), &None)
            }
            Self::CitationAdded(it) | Self::CitationRemoved(it) => {
                let verb = if matches!(self, Self::CitationAdded(_)) {
                    "added"
                } else {
                    "removed"
                };
                let line =
                    Line::new(format!("citation {verb}: ")).then(place(&it.path, &it.pointer));
                line.text(format!(" ({})", it.outcome))
            }
        }
    }
}

fn place(document: &str, pointer: &impl ToString) -> Line {
    let line = Line::default().code(document).text(" at ");
    match pointer.to_string() {
        pointer if pointer.is_empty() => line.text("the root"),
        pointer => line.code(pointer),
    }
}

impl Witness {
    fn line(&self) -> Line {
        let finding = &self.finding;
        let mut line = place(&self.document, &finding.path);
        if let Some(definition) = finding.definition() {
            line = line.text(", through ").code(definition);
        }
        if !finding.protocol_versions.is_empty() {
            line = line.text(format!(
                ", MCP {}",
                listed(&finding.protocol_versions, "and")
            ));
        }
        line = line.text(format!(", {}", finding.severity));
        if finding.message.is_empty() {
            return line;
        }
        // Our messages mark code with backticks.
        let parts = finding.message.split('`').enumerate();
        parts.fold(line.text(": "), |line, (at, part)| {
            if at % 2 == 1 {
                line.code(part)
            } else {
                line.text(part)
            }
        })
    }
}

/// A document, with the rules that one side rejects it by.
fn rejection(document: &str, rules: &[String]) -> Item {
    let add = |line: Line, (at, id)| line.text(if at == 0 { ": " } else { ", " }).code(id);
    let rules = rules.iter().enumerate();
    rules.fold(Line::default().code(document), add).into()
}

impl EntryChange {
    fn line(&self) -> Line {
        let mut line = Line::default().code(&self.name);
        if let Some(former) = &self.renamed_from {
            line = line.text(", renamed from ").code(former);
        }
        match &self.words {
            Some(words) => line.text(", reworded: ").then(words.abridged()),
            None if self.change == EntryFate::Edited => line.text(", edited"),
            None => line,
        }
    }
}

impl ExpectationChange {
    fn item(&self) -> Option<Item> {
        let line = |when: &str, it: &Mismatch| {
            let line = Line::new(format!("{when} expects {}s of ", it.severity)).code(&it.rule);
            match it.location.as_deref() {
                None => line,
                Some("") => line.text(" at the root"),
                Some(location) => line.text(" at ").code(location),
            }
        };
        let added = self.added.iter().map(|it| line("now", it));
        let removed = self.removed.iter().map(|it| line("no longer", it));
        group(Line::default().code(&self.fixture), added.chain(removed))
    }
}
