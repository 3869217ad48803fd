//! What a comparison amounts to, in a few lines.

use mcprules_model::text::{counted, listed};

use crate::comparison::*;
use RecordEdit::{CitationAdded, CitationRemoved};

impl Comparison {
    /// The impact as a word, and what that means.
    pub fn headline(&self) -> (&'static str, &'static str) {
        let word = match self.impact {
            Impact::None => "no differences",
            Impact::Editorial => "editorial",
            Impact::Normative => "normative",
            Impact::Compatible => "compatible",
            Impact::Unknown => "unknown",
            Impact::Breaking => "breaking",
        };
        let meaning = match self.impact {
            Impact::None => "nothing that was compared has changed",
            Impact::Editorial if self.expectations.is_empty() => "no change of behavior",
            Impact::Editorial => {
                "the rules behave the same, but changed expectations point to changed check code"
            }
            Impact::Normative => "a MUST, SHOULD or MAY changed, and no rule reports otherwise",
            Impact::Compatible => {
                "more is accepted, and no document gets a finding that it didn't get before"
            }
            Impact::Unknown if self.compared == Extent::SchemaAndFixtures => {
                "a side has no catalog, so a breaking change beyond its schema may not show"
            }
            Impact::Unknown => {
                "a rule has no check on some side, so a breaking change wouldn't show"
            }
            Impact::Breaking if self.can_turn_invalid == Some(true) => {
                "a document that was accepted can now be invalid"
            }
            Impact::Breaking => "a document can get findings that it didn't get before",
        };
        (word, meaning)
    }

    /// What changed, as one label and one plain sentence per topic.
    pub fn summary(&self) -> Vec<(&'static str, String)> {
        let versions = self.old.version.as_ref().zip(self.new.version.as_ref());
        let version = versions.filter(|(old, new)| old != new);
        let version = version.map(|(old, new)| format!("{old} became {new}"));
        let came_or_went =
            |all: &[String], verb| (all.len(), format!("{} {verb}", listed(all, "and")));
        let protocols = [
            came_or_went(&self.added_protocol_versions, "added"),
            came_or_went(&self.removed_protocol_versions, "removed"),
        ];
        let fields = [
            came_or_went(&self.added_fields, "added"),
            came_or_went(&self.removed_fields, "removed"),
        ];
        let normative = count(&self.requirements, |it| it.normative);
        let key_words = format!(
            "the key words of {} changed",
            counted(normative, "requirement")
        );
        let behaving = |behavior| count(&self.rules, |it| it.behavior == behavior);
        let behaviors = [
            (behaving(Behavior::Stricter), "stricter"),
            (behaving(Behavior::Looser), "looser"),
            (behaving(Behavior::Both), "both stricter and looser"),
            (behaving(Behavior::Unknown), "unknown"),
        ];
        let causes = self.rules.iter().flat_map(|rule| &rule.causes);
        let unseen = count(causes.clone(), |it| it.is_unwitnessed());
        let unwitnessed = format!("{} that no document shows", counted(unseen, "edit"));
        let made = count(causes, |it| !it.generated.is_empty());
        let invalid = count(self.generated(), |it| it.turns_invalid());
        let generated = [
            (made, format!("documents for {}", counted(made, "edit"))),
            (invalid, format!("{invalid} of them now invalid")),
        ];
        let others = format!(
            "{} with no effect seen in any rule",
            counted(self.other_edits.len(), "edit")
        );
        let undecided = "invalid on one side and without a verdict on the other";
        let flips = |to| count(&self.flips, |it| it.verdict == NewVerdict::NowValid(to));
        let documents = [
            (flips(false), "no longer valid"),
            (flips(true), "now valid"),
            (self.undecided.len(), undecided),
        ];
        let added = count(self.edits(), |it| matches!(it, CitationAdded(_)));
        let removed = count(self.edits(), |it| matches!(it, CitationRemoved(_)));
        let (checked, unchecked) = (&self.requirements, &self.unchecked_requirements);
        let schema =
            (self.schema_rearranged).then(|| "rewritten, without changing any rule".into());
        let expectations = (self.expectations.len(), "changed for an unchanged fixture");

        let mut lines = vec![
            ("MCP Description", version.unwrap_or_default()),
            ("Protocol versions", join_present(protocols)),
            ("Behavior", tally(behaviors)),
            ("Unwitnessed", join_present([(unseen, unwitnessed)])),
            ("Documents", tally(documents)),
            ("Generated", join_present(generated)),
            ("Rules", self.tally_rules()),
            ("Rule format", join_present(fields)),
            ("Citations", tally([(added, "added"), (removed, "removed")])),
            ("Schema", schema.unwrap_or_default()),
            (
                "Types and shape",
                join_present([(self.other_edits.len(), others)]),
            ),
            ("Requirements", tally_entries(checked, "reworded")),
            ("Normative", join_present([(normative, key_words)])),
            ("Unchecked", tally_entries(unchecked, "reworded")),
            ("Fixtures", tally_entries(&self.fixtures, "edited")),
            ("Expectations", tally([expectations])),
        ];
        lines.retain(|(_, text)| !text.is_empty());
        lines
    }

    fn edits(&self) -> impl Iterator<Item = &RecordEdit> {
        self.rules.iter().flat_map(|rule| &rule.edits)
    }

    fn tally_rules(&self) -> String {
        let with = |change| count(&self.rules, |it| it.change == change);
        let renamed = count(&self.rules, |it| it.renamed_from.is_some());
        let reworded = count(&self.rules, |rule| {
            let is_rewording = |it: &RecordEdit| matches!(it, RecordEdit::Reworded { .. });
            let is_wording =
                |it: &Cause| it.direction == Behavior::Same && it.kind != CauseKind::Alias;
            rule.causes.iter().any(is_wording) || rule.edits.iter().any(is_rewording)
        });
        let levels = count(self.edits(), |it| it.is_value_of("requirement"));
        tally([
            (with(Change::Added), "added"),
            (with(Change::Removed), "removed"),
            (with(Change::Retired), "retired"),
            (with(Change::Reinstated), "reinstated"),
            (renamed, "renamed"),
            (reworded, "reworded"),
            (levels, "at another level"),
        ])
    }

    /// What was compared and what wasn't, in plain sentences.
    pub fn remarks(&self) -> Vec<String> {
        let documents = counted(self.documents, "document");
        let extent = match self.compared {
            Extent::Catalogs => {
                "Compared the catalogs alone: no schema was read, and no document was run.".into()
            }
            Extent::SchemaAndFixtures => format!(
                "Compared the schemas on {documents}. Beyond its schema, a side without a catalog is known only by the folders of its fixtures: name its own validator to compare more."
            ),
            Extent::RulesAndSchema => format!(
                "Compared rules, schema, checks, types and shape on {documents}. Both sides ran the same built-in code, so a change of code doesn't show."
            ),
            Extent::OneValidator => format!(
                "Compared rules, schema and check code on {documents}: one side's own validator against mcprules."
            ),
            Extent::Validators => format!(
                "Compared rules, schema and check code on {documents}, each side with its own validator."
            ),
        };
        let sides = [&self.old, &self.new]
            .into_iter()
            .filter(|it| !it.has_catalog);
        let sides = Vec::from_iter(sides.map(|it| &it.spec));
        let uncataloged = match sides[..] {
            [] => None,
            [side] => Some(format!(
                "{side} has no catalog, so records, levels and tables weren't compared, and its changes are listed under the other side's rules."
            )),
            _ => Some(
                "Neither side has a catalog, so no change is listed under a rule of its own."
                    .into(),
            ),
        };
        [extent]
            .into_iter()
            .chain(uncataloged)
            .chain(self.notes.clone())
            .collect()
    }
}

fn count<T>(items: impl IntoIterator<Item = T>, is: impl Fn(&T) -> bool) -> usize {
    items.into_iter().filter(is).count()
}

/// Joins the phrases whose count isn't zero.
fn join_present<const N: usize>(phrases: [(usize, String); N]) -> String {
    let present = phrases.into_iter().filter(|(count, _)| *count > 0);
    Vec::from_iter(present.map(|(_, phrase)| phrase)).join(", ")
}

/// Such as `1 added, 2 removed`.
fn tally<const N: usize>(counts: [(usize, &str); N]) -> String {
    join_present(counts.map(|(count, word)| (count, format!("{count} {word}"))))
}

fn tally_entries(changes: &[EntryChange], edited: &str) -> String {
    let with = |change| count(changes, |it| it.change == change);
    tally([
        (with(Change::Added), "added"),
        (with(Change::Removed), "removed"),
        (count(changes, |it| it.renamed_from.is_some()), "renamed"),
        (with(Change::Edited), edited),
    ])
}
