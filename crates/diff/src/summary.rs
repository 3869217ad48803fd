//! What a comparison amounts to, in a few lines.

use mcprules_model::text::{counted, listed};

use super::{
    Behavior, Comparison, EntryChange, EntryFate, Fate, Impact, RecordEdit, RuleChange, Scope,
};

impl Comparison {
    /// Works out [`Comparison::known_impact`] from the rest.
    pub(super) fn weigh(&self) -> Impact {
        let behaviors = self.rules.iter().map(|rule| rule.behavior);
        let behavior = behaviors.fold(Behavior::Same, Behavior::and);
        if behavior.gains() || !self.removed_protocol_versions.is_empty() {
            Impact::Breaking
        } else if behavior.loses() || !self.added_protocol_versions.is_empty() {
            Impact::Compatible
        } else if self.rules.is_empty() && self.summary().is_empty() {
            Impact::None
        } else {
            Impact::Editorial
        }
    }

    /// The impact as a word, and what that means.
    pub fn headline(&self) -> (&'static str, &'static str) {
        match self.impact {
            Impact::None => ("no differences", "nothing that was compared has changed"),
            Impact::Editorial if !self.expectations.is_empty() => (
                "editorial",
                "the rules behave the same, but changed expectations point to changed check code",
            ),
            Impact::Editorial => ("editorial", "no change of behavior"),
            Impact::Compatible => (
                "compatible",
                "behavior changes, and nothing new is reported",
            ),
            Impact::Unknown => (
                "unknown",
                "a rule has no check on some side, so a breaking change wouldn't show",
            ),
            Impact::Breaking => (
                "breaking",
                "a document can get findings that it didn't get before",
            ),
        }
    }

    /// What changed, as one label and one plain sentence per topic.
    pub fn summary(&self) -> Vec<(&'static str, String)> {
        let rules =
            |is: &dyn Fn(&RuleChange) -> bool| self.rules.iter().filter(|it| is(it)).count();
        let behaving = |behavior| rules(&|rule| rule.behavior == behavior);
        let fated = |fate| rules(&|rule| rule.record.fate == fate);
        let edits = |is: fn(&RecordEdit) -> bool| {
            let all = self.rules.iter().flat_map(|rule| &rule.record.edits);
            all.filter(|edit| is(edit)).count()
        };
        let is_reworded = |rule: &RuleChange| {
            let in_schema = rule.causes.iter().any(|it| it.direction == Behavior::Same);
            in_schema
                || (rule.record.edits.iter()).any(|it| matches!(it, RecordEdit::Reworded { .. }))
        };
        let causes = self.rules.iter().flat_map(|rule| &rule.causes);
        let unwitnessed = causes
            .filter(|it| !it.witnessed && it.direction != Behavior::Same)
            .count();
        let flips = |now_valid| {
            self.flips
                .iter()
                .filter(|it| it.now_valid == now_valid)
                .count()
        };
        let version = match (&self.old.version, &self.new.version) {
            (Some(old), Some(new)) if old != new => format!("{old} became {new}"),
            _ => String::new(),
        };
        let protocol = [
            (&self.added_protocol_versions, "added"),
            (&self.removed_protocol_versions, "removed"),
        ];
        let protocol = protocol.iter().filter(|(versions, _)| !versions.is_empty());
        let protocol: Vec<_> = protocol
            .map(|(all, verb)| format!("{} {verb}", listed(*all, "and")))
            .collect();
        let if_so = |is_so: bool, text: String| if is_so { text } else { String::new() };

        let mut lines = vec![
            ("MCP Description", version),
            ("Protocol versions", protocol.join(", ")),
            (
                "Behavior",
                tally(&[
                    (behaving(Behavior::Stricter), "stricter"),
                    (behaving(Behavior::Looser), "looser"),
                    (behaving(Behavior::Both), "both stricter and looser"),
                    (behaving(Behavior::Unknown), "unknown"),
                ]),
            ),
            (
                "Unwitnessed",
                if_so(
                    unwitnessed > 0,
                    format!("{} that no document shows", counted(unwitnessed, "edit")),
                ),
            ),
            (
                "Documents",
                tally(&[
                    (flips(false), "no longer valid"),
                    (flips(true), "now valid"),
                    (
                        self.undecided.len(),
                        "invalid on one side and without a verdict on the other",
                    ),
                ]),
            ),
            (
                "Rules",
                tally(&[
                    (fated(Fate::Added), "added"),
                    (fated(Fate::Removed), "removed"),
                    (fated(Fate::Retired), "retired"),
                    (fated(Fate::Reinstated), "reinstated"),
                    (rules(&|rule| rule.record.renamed_from.is_some()), "renamed"),
                    (rules(&is_reworded), "reworded"),
                    (
                        edits(|it| {
                            matches!(
                                it,
                                RecordEdit::Value {
                                    field: "requirement",
                                    ..
                                }
                            )
                        }),
                        "at another level",
                    ),
                ]),
            ),
            (
                "Citations",
                tally(&[
                    (
                        edits(|it| matches!(it, RecordEdit::CitationAdded(_))),
                        "added",
                    ),
                    (
                        edits(|it| matches!(it, RecordEdit::CitationRemoved(_))),
                        "removed",
                    ),
                ]),
            ),
            (
                "Schema",
                if_so(
                    self.schema_rearranged,
                    "rewritten, without changing any rule".into(),
                ),
            ),
            (
                "Requirements",
                tally_entries(&self.requirements, "reworded"),
            ),
            (
                "Unchecked",
                tally_entries(&self.unchecked_requirements, "reworded"),
            ),
            ("Fixtures", tally_entries(&self.fixtures, "edited")),
            (
                "Expectations",
                tally(&[(self.expectations.len(), "changed for an unchanged fixture")]),
            ),
        ];
        lines.retain(|(_, text)| !text.is_empty());
        lines
    }

    /// What was compared and what wasn't, in plain sentences.
    pub fn remarks(&self) -> Vec<String> {
        let documents = counted(self.documents, "document");
        let scope = match self.compared {
            Scope::Catalogs => {
                "Compared the catalogs alone: no schema was read, and no document was run.".into()
            }
            Scope::RulesAndSchema => format!(
                "Compared rules and schema on {documents}. Both sides ran the same check code, so a change of code doesn't show."
            ),
            Scope::OneValidator => format!(
                "Compared rules, schema and check code on {documents}: one side's own validator against mcprules."
            ),
            Scope::Validators => format!(
                "Compared rules, schema and check code on {documents}, each side with its own validator."
            ),
        };
        [scope].into_iter().chain(self.notes.clone()).collect()
    }
}

/// Such as `1 added, 2 removed`, without the counts that are zero.
fn tally(counts: &[(usize, &str)]) -> String {
    let counts = counts.iter().filter(|(count, _)| *count > 0);
    let counts: Vec<_> = counts
        .map(|(count, word)| format!("{count} {word}"))
        .collect();
    counts.join(", ")
}

fn tally_entries(changes: &[EntryChange], edited: &str) -> String {
    let count = |fate| changes.iter().filter(|it| it.change == fate).count();
    let renamed = changes.iter().filter(|it| it.renamed_from.is_some());
    tally(&[
        (count(EntryFate::Added), "added"),
        (count(EntryFate::Removed), "removed"),
        (renamed.count(), "renamed"),
        (count(EntryFate::Edited), edited),
    ])
}
