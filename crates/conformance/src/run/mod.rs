//! The one runner of a spec's fixtures, cases and examples. It judges nothing by expectations or
//! citations: the gate, coverage and the site read its [`Run`], and the diff uses its [`Engine`].

mod engine;
mod performed;

use std::collections::{HashMap, HashSet};

use mcprules_model::{Diagnostic, Finding, Report, ResultStatus, SkipReason, Spec};
use mcprules_validate::{Validator, implements};
use rayon::prelude::*;

pub use crate::document::{Answer, Document, NoReport, Status};
pub use crate::fixtures::Suite;
pub use engine::Engine;
pub use performed::Performed;

use crate::fixtures::{self, Inventory};

/// What a spec's fixtures, cases and examples gave.
pub struct Run<'a> {
    /// The spec.
    pub spec: &'a Spec,
    /// What validated the documents.
    pub engine: Engine,
    /// All that the fixture and case folders hold, whether it was selected or not.
    pub inventory: Inventory,
    /// The fixtures, the decoding cases and then the examples, each sorted by name.
    pub documents: Vec<Validated>,
    /// The view, merge and projection cases, sorted by name.
    pub operations: Vec<Performed>,
    /// The documents that couldn't be read, by name.
    pub unreadable: Vec<(String, Diagnostic)>,
    /// Ours, without tracing. Beside an external engine, it leaves out what it has no check for.
    validator: Validator,
    /// The rules that an external engine's reports show it to check.
    pub(crate) checked: HashSet<String>,
}

/// A fixture, a decoding case or an example, with the engine's answer.
#[derive(Debug)]
pub struct Validated {
    /// Its name, as a citation gives it. That of an example is its path.
    pub name: String,
    /// What sort it is.
    pub suite: Suite,
    /// Its content.
    pub document: Document,
    /// The report, or why there is none to use.
    pub answer: Answer,
}

impl Validated {
    /// The findings; none if there is no report.
    pub fn findings(&self) -> &[Finding] {
        self.answer.as_ref().map_or(&[], |report| &report.findings)
    }
}

impl<'a> Run<'a> {
    /// Runs what `select` picks by its suite and name.
    pub fn new(
        spec: &'a Spec,
        engine: Engine,
        select: impl Fn(Suite, &str) -> bool + Sync,
    ) -> Result<Self, Diagnostic> {
        let inventory = fixtures::list(spec)?;
        let (selected, unreadable) = read(spec, &inventory, &select);
        let (validator, answers, checked);
        if let Engine::BuiltIn(tracer) = &engine {
            validator = tracer.for_edited(spec)?;
            let citers = citers(spec);
            let answer = |it: &Selected| {
                let Some(rules) = citers.get(&*it.name) else {
                    return engine::answer(&validator, &it.document);
                };
                // Whole traces would grow with the number of rules times that of fixtures.
                let mut report = engine::answer(tracer, &it.document)?;
                report.examinations.retain(|it| rules.contains(&*it.rule));
                report.examinations.shrink_to_fit();
                Ok(report)
            };
            answers = selected.par_iter().map(answer).collect();
            checked = HashSet::new();
        } else {
            validator = Validator::new(&implemented_part(spec))?;
            answers = engine.validate(&Vec::from_iter(selected.iter().map(|it| &it.document)))?;
            checked = checked_rules(answers.iter().flatten());
        }
        let validated = |(it, answer): (Selected, Answer)| Validated {
            name: it.name,
            suite: it.suite,
            document: it.document,
            answer,
        };
        let operations = (inventory.operations.par_iter())
            .filter(|name| select(Suite::Operations, name))
            .map(|name| Performed::new(spec, name, &validator))
            .collect();
        Ok(Self {
            spec,
            engine,
            inventory,
            documents: selected.into_iter().zip(answers).map(validated).collect(),
            operations,
            unreadable,
            validator,
            checked,
        })
    }

    /// The built-in validator, which ran the operations.
    pub fn validator(&self) -> &Validator {
        &self.validator
    }

    /// Fails if the spec has no fixtures, since an empty run proves nothing, or if a selected
    /// document couldn't be read.
    pub fn require_fixtures(&self) -> Result<(), Diagnostic> {
        if self.inventory.fixtures.is_empty() {
            let cause = "nothing to check: there are no fixtures";
            return Err(self.spec.files.error(&self.spec.layout.fixtures, cause));
        }
        (self.unreadable.first()).map_or(Ok(()), |(_, error)| Err(error.clone()))
    }

    /// The documents of one sort.
    pub fn suite(&self, suite: Suite) -> impl Iterator<Item = &Validated> {
        self.documents.iter().filter(move |it| it.suite == suite)
    }

    /// The fixture or decoding case with a name.
    pub fn fixture(&self, name: &str) -> Option<&Validated> {
        let citable = (self.documents).partition_point(|it| it.suite != Suite::Examples);
        let at = self.documents[..citable].binary_search_by_key(&name, |it| &it.name);
        self.documents.get(at.ok()?)
    }

    /// The view, merge or projection case with a name.
    pub fn operation(&self, name: &str) -> Option<&Performed> {
        let at = self.operations.binary_search_by_key(&name, |it| &it.name);
        self.operations.get(at.ok()?)
    }
}

/// The rules that cite each fixture.
fn citers(spec: &Spec) -> HashMap<&str, HashSet<&str>> {
    let mut citers = HashMap::<_, HashSet<_>>::new();
    for rule in &spec.rules {
        for citation in &rule.fixtures {
            citers.entry(&*citation.path).or_default().insert(&*rule.id);
        }
    }
    citers
}

/// A document that has yet to be validated.
struct Selected {
    name: String,
    suite: Suite,
    document: Document,
}

/// The selected documents, and the errors of those that can't be read.
fn read(
    spec: &Spec,
    inventory: &Inventory,
    select: &(impl Fn(Suite, &str) -> bool + Sync),
) -> (Vec<Selected>, Vec<(String, Diagnostic)>) {
    let (mut selected, mut unreadable) = (Vec::new(), Vec::new());
    let examples = fixtures::examples(spec).unwrap_or_else(|error| {
        if select(Suite::Examples, &spec.layout.examples) {
            unreadable.push((spec.layout.examples.clone(), error));
        }
        Vec::new()
    });
    for (suite, names) in [
        (Suite::Fixtures, &inventory.fixtures),
        (Suite::Serialization, &inventory.serialization),
        (Suite::Examples, &examples),
    ] {
        let read = |name: &String| match suite {
            Suite::Examples => Document::read(&spec.files, name),
            _ => Document::read(&spec.files, &spec.fixture_path(name)),
        };
        let names = names.par_iter().filter(|name| select(suite, name));
        for (name, document) in names.map(|it| (it.clone(), read(it))).collect::<Vec<_>>() {
            match document {
                Ok(document) => selected.push(Selected {
                    name,
                    suite,
                    document,
                }),
                Err(error) => unreadable.push((name, error)),
            }
        }
    }
    (selected, unreadable)
}

/// A spec with the rules and the versions that mcprules lacks switched off.
fn implemented_part(spec: &Spec) -> Spec {
    let mut part = spec.clone();
    let unknown = (spec.protocol_versions.iter()).filter(|version| !spec.types.knows(version));
    let opaque = unknown.map(|version| (version.clone(), "opaque".to_owned()));
    for rule in &mut part.rules {
        if !implements(spec, rule) {
            rule.status = mcprules_model::Status::Retired;
        }
        if let Some(cells) = rule.table_mut() {
            cells.extend(opaque.clone());
        }
    }
    part
}

/// The rules that some reports show their validator to check.
fn checked_rules<'a>(reports: impl Iterator<Item = &'a Report>) -> HashSet<String> {
    let (mut ran, mut skipped, mut lacking) = (HashSet::new(), HashSet::new(), HashSet::new());
    for report in reports {
        ran.extend(report.findings.iter().map(|finding| &finding.rule));
        for result in &report.results {
            let rules = match (result.status, result.reason) {
                (ResultStatus::Delegated, _) => &mut lacking,
                (_, Some(SkipReason::NotImplemented)) => &mut lacking,
                (ResultStatus::NotApplicable | ResultStatus::NotEvaluated, _) => &mut skipped,
                _ => &mut ran,
            };
            rules.insert(&result.rule);
        }
    }
    // A table alone can skip a rule, so being skipped is no sign of a check.
    let checked = skipped.difference(&lacking).chain(&ran);
    checked.copied().cloned().collect()
}
