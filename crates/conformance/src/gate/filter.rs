//! Narrows a run to some fixtures or rules.

use std::collections::HashSet;

use mcprules_model::{Diagnostic, Spec};

use super::fault::FixtureFault;
use super::verdict::Verdict;
use crate::expectations::Expectations;
use crate::run::Run;

/// What a FILTER selects: the fixtures whose names contain it, and the rules whose IDs do.
pub(super) struct Filter<'a> {
    text: String,
    rules: HashSet<&'a str>,
    /// A rule's exact ID selects nothing else.
    is_exact: bool,
}

impl<'a> Filter<'a> {
    pub fn new(spec: &'a Spec, text: &str) -> Self {
        let is_exact = spec.rule(text).is_some();
        let ids = spec.rules.iter().map(|rule| &*rule.id);
        let is_selected = |id: &&str| *id == text || (!is_exact && id.contains(text));
        Self {
            rules: ids.filter(is_selected).collect(),
            text: text.replace('\\', "/"),
            is_exact,
        }
    }

    /// The path of a fixture or of its folder, as a shell completes it, selects it too.
    fn selects_name(&self, name: &str) -> bool {
        let (folder, _) = name.rsplit_once('/').unwrap_or_default();
        let is_path_of = |name| {
            let before = self.text.trim_end_matches('/').strip_suffix(name);
            before.is_some_and(|before| before.ends_with('/'))
        };
        !self.is_exact && (name.contains(&self.text) || is_path_of(name) || is_path_of(folder))
    }

    fn selects_rule(&self, id: &str) -> bool {
        self.rules.contains(id)
    }

    /// A rule can start to report in any document, so one that is selected needs them all run.
    pub fn needs(&self, name: &str) -> bool {
        !self.rules.is_empty() || self.selects_name(name)
    }

    /// Drops all that concerns neither a selected rule nor a selected fixture.
    pub fn narrow(
        &self,
        run: &Run,
        expectations: &Expectations,
        verdict: &mut Verdict,
        fixture_faults: &mut Vec<FixtureFault>,
    ) {
        let involved = self.involved(run, expectations);
        let is_selected = |name: &str| self.selects_name(name) || involved.contains(name);
        let concerns = |fault: &Diagnostic| fault.rule.iter().any(|id| self.selects_rule(id));
        verdict.cases.retain(|case| is_selected(&case.name));
        verdict.citations.retain(|cited| is_selected(&cited.path));
        verdict.faults.retain(concerns);
        // A citation that keeps a selected fixture from being recorded must be seen, whoever makes it.
        fixture_faults.retain(|it| is_selected(&it.fixture) || concerns(&it.fault));
    }

    /// The fixtures and cases in which the selected rules are cited, expected or reported.
    fn involved<'b>(&self, run: &'b Run, expectations: &'b Expectations) -> HashSet<&'b str> {
        let rules = (run.spec.rules.iter()).filter(|rule| self.selects_rule(&rule.id));
        let cited = rules.flat_map(|rule| &rule.fixtures).map(|it| &it.path);
        let expected = expectations.entries.iter().filter(|(_, entry)| {
            (entry.errors.0.keys().chain(entry.warnings.0.keys())).any(|id| self.selects_rule(id))
        });
        let reported = run.documents.iter().filter(|document| {
            // Without a report, nothing shows that the rules are quiet there.
            (document.answer.is_err() && !self.rules.is_empty())
                || (document.findings().iter()).any(|finding| self.selects_rule(&finding.rule))
        });
        let names = cited
            .chain(expected.map(|(name, _)| name))
            .chain(reported.map(|document| &document.name));
        names.map(String::as_str).collect()
    }
}
