//! Puts the details of a comparison into words, once for every format.

use mcprules_conformance::expectations::Mismatch;
use mcprules_conformance::text::shortened;
use mcprules_model::text::{counted, listed};
use mcprules_model::{Citation, Finding, Severity};

use crate::comparison::*;
use crate::line::{Line, became, code, text};
use crate::sides::Sides;
use NewVerdict::{NowInvalid, NowValid};

/// How many characters of a requirement are shown.
const MOST_QUOTED: usize = 300;

/// The heading of the documents with each new verdict, in the order of reports.
const VERDICTS: [(NewVerdict, &str); 4] = [
    (NowValid(false), "Documents that are no longer valid"),
    (NowValid(true), "Documents that are now valid"),
    (
        NowInvalid(true),
        "Documents that had no verdict, and are now invalid",
    ),
    (
        NowInvalid(false),
        "Documents that were invalid, and now have no verdict",
    ),
];

/// An entry of a list.
#[derive(Clone, Debug, Default)]
pub struct Item {
    /// How its rule's behavior changed, to show before the line. Other entries have `Same`.
    pub behavior: Behavior,
    /// What it says. A rule's entry opens with the rule's ID.
    pub line: Line,
    /// A listing to show below the line, after the name of its language.
    pub example: Option<(&'static str, String)>,
    /// The list below it.
    pub children: Vec<Item>,
}

fn item(line: Line) -> Item {
    Item {
        line,
        ..Item::default()
    }
}

/// A line above a list, unless the list is empty.
fn group(line: Line, children: impl Iterator<Item = Line>) -> Option<Item> {
    let mut group = item(line);
    group.children.extend(children.map(item));
    Some(group).filter(|it| !it.children.is_empty())
}

impl Comparison {
    /// The headings that follow the [summary](Self::summary), each with a list that isn't empty.
    /// Each rule lists at most `most_findings` gained findings, and as many lost ones.
    pub fn sections(&self, most_findings: usize) -> Vec<(&'static str, Vec<Item>)> {
        use Change::*;
        let with = |changes: &[Change]| {
            let change = |it: &RuleChange| match it.change {
                Kept if it.renamed_from.is_some() => Renamed,
                other => other,
            };
            let mut rules = Vec::from_iter(&self.rules);
            rules.retain(|rule| changes.contains(&change(rule)) && rule.is_changed());
            rules.sort_by_key(|rule| rule.behavior);
            let mut items = Vec::from_iter(rules.iter().map(|rule| rule.item(most_findings)));
            for (name, entries) in [
                ("Requirements", &self.requirements),
                ("Unchecked requirements", &self.unchecked_requirements),
                ("Fixtures", &self.fixtures),
            ] {
                let entries = entries.iter().filter(|it| changes.contains(&it.change));
                items.extend(group(text(name), entries.map(EntryChange::line)));
            }
            items
        };
        let versions = self.new_versions.iter().map(NewVersion::item);
        let mut changed = with(&[Kept, Edited]);
        let heading = text("Types and shape, with no effect seen in any rule");
        changed.extend(group(
            heading,
            self.other_edits.iter().map(SharedEdit::line),
        ));
        let mut sections = vec![
            (
                "Added",
                versions.chain(with(&[Added, Reinstated])).collect(),
            ),
            ("Renamed", with(&[Renamed])),
            ("Changed", changed),
            ("Removed", with(&[Removed, Retired])),
        ];
        for (verdict, heading) in VERDICTS {
            let flips = self.flips.iter().chain(&self.undecided);
            let flips = flips.filter(|it| it.verdict == verdict);
            sections.push((heading, flips.map(Flip::item).collect()));
        }
        let changed = self.expectations.iter().filter_map(ExpectationChange::item);
        let heading = "Changed expectations of unchanged fixtures";
        sections.push((heading, changed.collect()));
        let unknown = self.rules.iter().filter(|it| !it.is_changed());
        let heading = "Not compared, for want of a check";
        sections.push((heading, unknown.map(|it| it.item(0)).collect()));
        sections.retain(|(_, items)| !items.is_empty());
        sections
    }
}

impl RuleChange {
    /// The rule's ID and title, above everything that changed in it.
    pub fn item(&self, most_findings: usize) -> Item {
        let is_a_cause = |edit: &RecordEdit| {
            (edit.is_value_of("status") && self.change != Change::Kept)
                || (edit.is_value_of("requirement")
                    && self.causes.iter().any(|it| it.kind == CauseKind::Level))
                || self.causes.iter().any(|it| it.description == edit.line())
        };
        let edits = self.edits.iter().filter(|it| !is_a_cause(it));
        let rename = (self.renamed_from.iter()).map(|id| text("renamed from ").code(id));
        let mut children =
            Vec::from_iter(rename.map(item).chain(self.causes.iter().map(Cause::item)));
        children.extend(edits.map(RecordEdit::line).map(item));
        if let Some(example) = &self.example {
            let when = if example.gained { "now" } else { "no longer" };
            let line = text(format!("smallest example, {when} reported: "));
            children.push(Item {
                example: Some(("json", format!("{:#}", example.value))),
                ..item(line.append(place(&example.document, &example.path)))
            });
        }
        for (verb, kept, count) in [
            ("gained", &self.gained, self.gained_count),
            ("lost", &self.lost, self.lost_count),
        ] {
            let shown = kept.iter().take(most_findings).map(ChangedFinding::line);
            let rest = count.saturating_sub(shown.len());
            let rest = (rest > 0).then(|| text(format!("and {rest} more")));
            let heading = text(format!("{} {verb}", counted(count, "finding")));
            children.extend(group(heading, shown.chain(rest)));
        }
        Item {
            behavior: self.behavior,
            line: code(&self.id).text(format!(": {}", self.title)),
            example: None,
            children,
        }
    }
}

impl Cause {
    /// The edit, with its location and whether a document shows it.
    pub fn line(&self) -> Line {
        let line = self.located();
        match self.direction {
            Behavior::Same => line,
            direction if self.witnessed => line.text(format!(" ({direction})")),
            direction if self.is_unwitnessed() => line.text(format!(" ({direction}, unwitnessed)")),
            direction => line.text(format!(" ({direction}, generated witness)")),
        }
    }

    fn item(&self) -> Item {
        Item {
            children: self.generated.iter().map(Generated::item).collect(),
            ..item(self.line())
        }
    }

    /// Its words, after the file and the pointer that they are about.
    fn located(&self) -> Line {
        let (location, description) = (self.location.as_ref(), &self.description);
        let file = match self.kind {
            CauseKind::Schema | CauseKind::Ownership => Some("schema "),
            CauseKind::Check => Some("check "),
            CauseKind::Shape => Some("shape "),
            // Its words name the place.
            CauseKind::Types => return text("types: ").append(description.clone()),
            _ => None,
        };
        let line = file
            .zip(location)
            .map(|(file, it)| text(file).code(it).text(": "));
        line.unwrap_or_default().append(description.clone())
    }
}

impl Generated {
    fn item(&self) -> Item {
        let has_error =
            (self.gained.iter().chain(&self.lost)).any(|it| it.severity == Severity::Error);
        let verdict = match self.verdict {
            Some(_) if !has_error => "whose verdict another edit changes",
            Some(NowValid(false)) => "that is no longer valid",
            Some(NowValid(true)) => "that is now valid",
            Some(NowInvalid(true)) => "that had no verdict, and is now invalid",
            Some(NowInvalid(false)) => "that was invalid, and now has no verdict",
            None => "that keeps its verdict",
        };
        let gained = self.gained.iter().map(|it| ("gained", it));
        let findings = gained.chain(self.lost.iter().map(|it| ("lost", it)));
        Item {
            example: Some(("yaml", self.yaml.trim_end().into())),
            children: findings
                .map(|(verb, it)| item(finding(text(verb), it)))
                .collect(),
            ..item(text(format!("a generated document {verdict}")))
        }
    }
}

impl NewVersion {
    fn item(&self) -> Item {
        let (version, follows) = (&self.protocol_version, &self.follows);
        let line = text(match self.differences.is_empty() {
            true => format!("MCP {version}, with the types and tables of {follows}"),
            false => format!("MCP {version}, which differs from {follows}"),
        });
        Item {
            children: self.differences.iter().map(|it| item(it.line())).collect(),
            ..item(line)
        }
    }
}

impl SharedEdit {
    fn line(&self) -> Line {
        let mut line = self.cause.located();
        if self.cause.direction != Behavior::Same {
            line = line.text(format!(" ({})", self.cause.direction));
        }
        line.codes(", in ", &self.rules)
    }
}

impl RecordEdit {
    pub(crate) fn is_value_of(&self, name: &str) -> bool {
        matches!(self, Self::Value { field, .. } if field == name)
    }

    pub(crate) fn line(&self) -> Line {
        let changed = |label: &str, old: Option<&String>, new| {
            text(label).text(": ").append(became(&Sides { old, new }))
        };
        let citation = |label, it: &Citation| {
            let line = text(label).append(place(&it.path, &it.pointer));
            match it.outcome.to_string() {
                outcome if outcome.is_empty() => line,
                outcome => line.text(format!(" ({outcome})")),
            }
        };
        match self {
            Self::Reworded { field, words } => {
                text(field).text(" reworded: ").append(words.abridged())
            }
            Self::Value { field, old, new } => match &**field {
                "requirement" => changed("level", old.as_ref(), new.as_ref()),
                _ => changed(field, old.as_ref(), new.as_ref()),
            },
            Self::Cell {
                protocol_version: version,
                old,
                new,
            } => changed(&format!("table cell {version}"), old.as_ref(), new.as_ref()),
            Self::EntryAdded { field, entry } => changed(field, None, Some(entry)),
            Self::EntryRemoved { field, entry } => changed(field, Some(entry), None),
            Self::CitationAdded(it) => citation("citation added: ", it),
            Self::CitationRemoved(it) => citation("citation removed: ", it),
        }
    }
}

fn place(document: &str, pointer: &impl ToString) -> Line {
    code(document).append(at(&pointer.to_string()))
}

fn at(pointer: &str) -> Line {
    match pointer {
        "" => text(" at the root"),
        _ => text(" at ").code(pointer),
    }
}

impl ChangedFinding {
    fn line(&self) -> Line {
        finding(code(&self.document), &self.finding)
    }
}

/// A line that goes on with where a finding is, and what it says.
fn finding(start: Line, finding: &Finding) -> Line {
    let mut line = start.append(at(&finding.path.to_string()));
    if let Some(definition) = finding.definition() {
        line = line.text(", through ").code(definition);
    }
    if !finding.protocol_versions.is_empty() {
        line = line
            .text(", MCP ")
            .text(listed(&finding.protocol_versions, "and"));
    }
    line = line.text(", ").text(finding.severity);
    line = line.text(if finding.message.is_empty() { "" } else { ": " });
    line.quoting(&finding.message)
}

impl Flip {
    fn item(&self) -> Item {
        item(code(&self.document).codes(": ", &self.rules))
    }
}

impl EntryChange {
    fn line(&self) -> Line {
        let mut line = code(&self.name);
        if self.normative {
            line = line.text(" (normative)");
        }
        if let Some(former) = &self.renamed_from {
            line = line.text(", renamed from ").code(former);
        }
        match &self.words {
            Some(words) => line.text(", reworded: ").append(words.abridged()),
            None if self.change == Change::Edited => line.text(", edited"),
            None => match &self.text {
                Some(words) => line.text(": ").quoting(&shortened(words, MOST_QUOTED)),
                None => line,
            },
        }
    }
}

impl ExpectationChange {
    fn item(&self) -> Option<Item> {
        let line = |when: &str, it: &Mismatch| {
            let line = text(format!("{when} expects {}s of ", it.severity)).code(&it.rule);
            line.append(it.location.as_deref().map(at).unwrap_or_default())
        };
        let added = self.added.iter().map(|it| line("now", it));
        let removed = self.removed.iter().map(|it| line("no longer", it));
        group(code(&self.fixture), added.chain(removed))
    }
}
