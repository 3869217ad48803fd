//! Finds a fixture that proves each cell of the rules' tables, and marks the lines that do.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use mcprules_conformance::cases::Case;
use mcprules_conformance::citations;
use mcprules_conformance::coverage::Hit;
use mcprules_conformance::run::{Run, Suite, Validated};
use mcprules_model::{
    APPLIES, Citation, Diagnostic, Finding, Outcome, Path, Report, ResultStatus, Rule, SCOPE, Spec,
    Value,
};
use mcprules_validate::Validator;
use rayon::prelude::*;

use super::example::Example;
use super::scope;
use crate::listing::{Excerpt, Listing};

/// A fixture that shows a cell to be true.
pub struct Proof {
    /// Named as a citation would.
    pub fixture: String,
    pub verdict: Verdict,
    /// The whole file, with marks on what the rule looks at, or would.
    pub listing: Listing,
    /// The numbers of the first marked lines.
    pub lines: Option<(usize, usize)>,
    /// What the rule reports there, or would if the cell said `applies`.
    pub findings: Vec<Finding>,
}

/// What a rule does in a proof.
#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Reports,
    Passes,
    Skipped,
}

impl Verdict {
    pub fn words(self) -> &'static str {
        match self {
            Self::Reports => "it reports",
            Self::Passes => "it passes",
            Self::Skipped => "it is skipped",
        }
    }
}

/// The best proof of each cell, by rule ID and protocol version.
pub type Proofs = HashMap<(String, String), Proof>;

/// A fixture that proves a rule's cell.
struct Candidate<'a> {
    rule: &'a Rule,
    version: &'a str,
    fixture: &'a str,
    /// Whether the rule reports there, or would.
    reports: bool,
}

pub(super) fn find(run: &Run, examples: &[Vec<Example>]) -> Result<Proofs, Diagnostic> {
    // Silence alone proves nothing: the document may hold nothing that the rule checks.
    // So a cell that switches a rule off is tried switched on.
    let mut spec = run.spec.clone();
    for cells in spec.rules.iter_mut().filter_map(Rule::table_mut) {
        cells.values_mut().for_each(|cell| *cell = APPLIES.into());
    }
    // A rule without a table has no cell to prove, so its entries needn't run again.
    let has_table = |id: &str| run.spec.rule(id).is_some_and(|it| it.table().is_some());
    Arc::make_mut(&mut spec.checks).retain(|id, _| has_table(id));
    let switched_on = run.validator().for_edited(&spec)?;

    let mut candidates = Vec::new();
    for (rule, examples) in run.spec.rules.iter().zip(examples) {
        let executed = examples.iter().filter(|example| example.is_executed);
        candidates.extend(executed.flat_map(|it| proven_by_citation(run, rule, it)));
    }
    let fixtures = (run.documents.par_iter()).filter(|it| it.suite == Suite::Fixtures);
    candidates.par_extend(fixtures.flat_map_iter(|it| proven_by(run.spec, it, &switched_on)));

    // A trace is large, so only the chosen fixtures get one, and it serves all their cells.
    let mut chosen = best_of(run, candidates);
    chosen.sort_by_key(|it| it.fixture);
    let tracing = switched_on.tracing();
    let groups = chosen.par_chunk_by(|a, b| a.fixture == b.fixture);
    Ok(groups
        .flat_map_iter(|it| prove(run, &tracing, it))
        .collect())
}

/// One candidate for each cell. A fixture that the rule cites is about that rule, so it comes
/// first, then one in which the rule reports, and then the smallest.
fn best_of<'a>(run: &Run, mut candidates: Vec<Candidate<'a>>) -> Vec<Candidate<'a>> {
    let mut cited = HashSet::new();
    for rule in &run.spec.rules {
        cited.extend(rule.fixtures.iter().map(|it| (&*rule.id, &*it.path)));
    }
    candidates.sort_by_cached_key(|it| {
        let is_cited = cited.contains(&(&*it.rule.id, it.fixture));
        let size = run
            .fixture(it.fixture)
            .map(|it| it.document.source.text.len());
        (it.cell(), Reverse((is_cited, it.reports)), size)
    });
    candidates.dedup_by_key(|it| it.cell());
    candidates
}

/// The proofs of some cells that share one fixture or case.
fn prove(run: &Run, switched_on: &Validator, cells: &[Candidate]) -> Proofs {
    let name = cells[0].fixture;
    let keyed = |it: &Candidate, proof| ((it.rule.id.clone(), it.version.to_owned()), proof);
    if let Some(fixture) = run.fixture(name) {
        let trace = (fixture.suite == Suite::Fixtures).then(|| fixture.document.value());
        let trace = trace.and_then(|it| switched_on.validate_value(it).ok());
        let proof = |it| keyed(it, it.in_fixture(run.spec, fixture, trace.as_ref()));
        return cells.iter().map(proof).collect();
    }
    match run.operation(name).and_then(|it| it.case.as_ref()) {
        Some(case) => cells.iter().map(|it| keyed(it, it.in_case(case))).collect(),
        None => Proofs::new(),
    }
}

impl<'a> Candidate<'a> {
    fn cell(&self) -> (&'a str, &'a str) {
        (&self.rule.id, self.version)
    }

    fn citation(&self) -> Option<&Citation> {
        self.rule.fixtures.iter().find(|it| it.path == self.fixture)
    }

    fn verdict(&self) -> Verdict {
        match self.reports {
            _ if !self.rule.applies_to(self.version) => Verdict::Skipped,
            true => Verdict::Reports,
            false => Verdict::Passes,
        }
    }

    /// Marks what the rule reports or looks at, and the scopes that put it in the version.
    fn in_fixture(&self, spec: &Spec, fixture: &Validated, switched_on: Option<&Report>) -> Proof {
        let (verdict, document) = (self.verdict(), fixture.document.value());
        let own = fixture.answer.as_ref().ok();
        let report = own.filter(|_| verdict != Verdict::Skipped).or(switched_on);
        let mut findings = Vec::from_iter(report.iter().flat_map(|it| &it.findings));
        findings.retain(|it| self.concerns(&it.rule, &it.protocol_versions));
        let mut places = self.places(document, &findings, switched_on);
        let scope_of = |place| scope::at(&spec.shape, document, place);
        let scopes = Vec::from_iter(places.iter().filter_map(scope_of));

        let mut excerpt = Excerpt::whole(&fixture.document.source);
        if verdict == Verdict::Reports {
            excerpt.blame(&findings);
        } else {
            places.retain(|place| !place.is_empty());
            excerpt.select(&places);
        }
        let lines = excerpt.marked_lines();
        excerpt.select(&scopes);
        Proof {
            fixture: self.fixture.into(),
            verdict,
            listing: excerpt.listing(),
            lines,
            findings: findings.into_iter().cloned().collect(),
        }
    }

    /// Marks a case's version, and what it ends in.
    fn in_case(&self, case: &Case) -> Proof {
        let names = case.content.members().map(|(name, _)| name);
        let marked = names.filter(|it| *it == "protocolVersion" || it.starts_with("expected"));
        let mut excerpt = Excerpt::whole(&case.source);
        excerpt.select(&Vec::from_iter(marked.map(|it| Path::from_iter([it]))));
        Proof {
            fixture: self.fixture.into(),
            verdict: self.verdict(),
            listing: excerpt.listing(),
            lines: None,
            findings: Vec::new(),
        }
    }

    fn concerns(&self, rule: &str, versions: &[String]) -> bool {
        rule == self.rule.id
            && (versions.is_empty() || versions.iter().any(|it| it == self.version))
    }

    /// What the rule reports, or else what it examines, or else the fragment that it cites.
    fn places(
        &self,
        document: &Value,
        findings: &[&Finding],
        traced: Option<&Report>,
    ) -> Vec<Path> {
        let mut places = Vec::from_iter(findings.iter().map(|it| it.path.clone()));
        if places.is_empty() {
            let examined = traced.iter().flat_map(|report| &report.examinations);
            let examined = examined.filter(|it| self.concerns(&it.rule, &it.protocol_versions));
            places.extend(examined.map(|it| it.path.clone()));
        }
        if places.is_empty() {
            let cited = (self.citation()).and_then(|it| citations::fragment(it, document).ok());
            places.push(cited.unwrap_or_default());
        }
        places
    }
}

/// The cells that an operation's case proves, or a fixture that is cited as `not-applicable`.
fn proven_by_citation<'a>(run: &Run, rule: &'a Rule, example: &'a Example) -> Vec<Candidate<'a>> {
    let (versions, fixture) = (&example.protocol_versions, &example.citation.path);
    // With several versions, a part of the fragment may be scoped to only some.
    let is_unscoped = |it: &Validated| !it.document.value().children().any(holds_scope);
    if versions.len() > 1 && !run.fixture(fixture).is_some_and(is_unscoped) {
        return Vec::new();
    }
    let is_proven = |version: &&String| match rule.table().and_then(|table| table.get(*version)) {
        None => false,
        Some(cell) if example.operation.is_some() => cell == APPLIES,
        Some(cell) => cell != APPLIES && example.citation.outcome == Outcome::NotApplicable,
    };
    let candidate = |version: &'a String| Candidate {
        rule,
        version,
        fixture,
        reports: example.fails(),
    };
    versions.iter().filter(is_proven).map(candidate).collect()
}

fn holds_scope(value: &Value) -> bool {
    value.get(SCOPE).is_some() || value.children().any(holds_scope)
}

/// The cells that one fixture proves: those of the rules that run on it, and those of the rules
/// that would run, were they `switched_on`.
fn proven_by<'a>(
    spec: &'a Spec,
    fixture: &'a Validated,
    switched_on: &Validator,
) -> Vec<Candidate<'a>> {
    let Ok(report) = &fixture.answer else {
        return Vec::new();
    };
    let candidate = |rule, version: Option<&'a str>, reports| {
        Some(Candidate {
            version: version?,
            rule: spec.rule(rule)?,
            fixture: &fixture.name,
            reports,
        })
    };
    let ran = Hit::all(report).filter_map(|it| candidate(it.rule, it.version, it.fires));
    let mut proven = Vec::from_iter(ran.filter(|it| it.rule.applies_to(it.version)));
    if report.stopped_at.is_some() {
        return proven;
    }
    let results = report.results.iter();
    let skipped = (results.filter(|it| it.status == ResultStatus::NotApplicable))
        .filter_map(|it| candidate(&it.rule, it.protocol_version.as_deref(), false))
        .filter(|it| it.rule.is_active() && !it.rule.applies_to(it.version));
    let skipped = Vec::from_iter(skipped);
    if !skipped.is_empty()
        && let Ok(tried) = switched_on.validate_value(fixture.document.value())
    {
        let hits = Hit::all(&tried).filter_map(|it| Some(((it.rule, it.version?), it.fires)));
        let fires: HashMap<_, _> = hits.collect();
        proven.extend(skipped.into_iter().filter_map(|it| {
            let reports = *fires.get(&it.cell())?;
            Some(Candidate { reports, ..it })
        }));
    }
    proven
}
