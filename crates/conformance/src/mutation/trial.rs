//! Which fixture or case notices a mutation.

use std::collections::HashSet;

use mcprules_model::{Diagnostic, Finding, Kind, Report, Rule, Stage, Value};
use mcprules_validate::Validator;

use super::change::{Change, Mutation};
use super::graph::{Constraint, Graph};
use crate::cases::Case;
use crate::coverage::Hits;
use crate::expectations::{Expectation, Expectations};
use crate::fixtures::Folder;
use crate::run::{Run, Status, Suite, Validated};

/// The fixtures and cases of a spec, ready to be run under its mutants.
pub(super) struct Trial<'a> {
    run: &'a Run<'a>,
    /// mcprules' own, even if the run has used another.
    validator: Validator,
    hits: Hits<'a>,
    /// The fixtures that meet their expectations.
    fixtures: Vec<Fixture<'a>>,
    /// The names of the others.
    pub left_out: Vec<String>,
}

struct Fixture<'a> {
    validated: &'a Validated,
    expectation: &'a Expectation,
    /// The findings that only an outside validator has a check for.
    foreign: Vec<Finding>,
    /// Whether those and mcprules' own meet the expectation. If not, it can't be run under a mutant.
    is_reproduced: bool,
    /// Whether mcprules stops at the document schema.
    fails_schema: bool,
}

/// A fixture or case that notices a mutation.
pub(super) struct Catch {
    pub name: String,
    /// The rule by which it does; empty if that isn't known.
    pub rule: String,
}

/// The findings of an outside validator for which a report of ours says that it has no check.
pub(super) fn foreign(ours: &Report, theirs: &[Finding]) -> Vec<Finding> {
    let lacking = ours.not_checked();
    let is_foreign = |finding: &&Finding| lacking.iter().any(|it| it.rule == finding.rule);
    theirs.iter().filter(is_foreign).cloned().collect()
}

impl<'a> Trial<'a> {
    pub fn new(run: &'a Run<'a>, expectations: &'a Expectations) -> Result<Self, Diagnostic> {
        let (mut fixtures, mut left_out) = (Vec::new(), Vec::new());
        let validator = Validator::new(run.spec)?;
        for validated in run.suite(Suite::Fixtures) {
            match (expectations.entries.get(&validated.name), &validated.answer) {
                (Some(expectation), Ok(report)) if expectation.is_met_by(&report.findings) => {
                    let document = &validated.document;
                    fixtures.push(if run.engine.is_external() {
                        let ours =
                            validator.validate_decoded(&document.source, &document.decoded)?;
                        let foreign = foreign(&ours, &report.findings);
                        Fixture::new(validated, expectation, &ours, foreign)
                    } else {
                        Fixture::new(validated, expectation, report, Vec::new())
                    });
                }
                _ => left_out.push(validated.name.clone()),
            }
        }
        let hits = Hits::new(run);
        Ok(Self {
            run,
            validator,
            hits,
            fixtures,
            left_out,
        })
    }

    /// The fixtures that have a certain finding.
    fn having(&self, is: impl Fn(&Finding) -> bool) -> impl Iterator<Item = &Fixture<'a>> {
        (self.fixtures.iter()).filter(move |it| it.validated.findings().iter().any(&is))
    }

    /// Whether a fixture has a finding that depends on one cell.
    pub fn fires(&self, rule: &str, version: &str) -> bool {
        self.having(|it| is_in_cell(it, rule, version))
            .next()
            .is_some()
    }

    /// The first fixture or case that notices a mutation. Only those that might are run.
    pub fn catcher(&self, graph: &Graph, mutation: &Mutation) -> Result<Option<Catch>, Diagnostic> {
        let rule = &mutation.mutant.rule;
        let by = |name: &str| Catch {
            name: name.into(),
            rule: rule.clone(),
        };
        let candidates: Vec<&Fixture> = match &mutation.change {
            Change::Rule(rule) => return Ok(self.showing(rule).map(by)),
            Change::Cell(_, version) if self.run.engine.is_external() => {
                return Ok(self.depending_on_cell(rule, version).map(by));
            }
            Change::Cell(_, version) => self.having(|it| is_in_cell(it, rule, version)).collect(),
            Change::Schema(constraint) => self.schema_candidates(graph, constraint),
            Change::Entry { .. } => self.having(|it| it.rule == *rule).collect(),
            Change::Type(_) | Change::MetaKey(..) | Change::Feature(..) => {
                self.type_candidates(mutation)
            }
        };
        // A projection is held to the types as well.
        let tries_cases = mutation.is_of_type() || matches!(mutation.change, Change::Feature(..));
        if candidates.is_empty() && !tries_cases {
            return Ok(None);
        }
        let mutant = mutation.validator(self.run.spec, &self.validator)?;
        for fixture in candidates.into_iter().filter(|it| it.is_reproduced) {
            if let Some(catch) = fixture.run(&mutant)? {
                return Ok(Some(catch));
            }
        }
        Ok(match tries_cases {
            true => self.failing_case(mutation, &mutant).map(by),
            false => None,
        })
    }

    /// What notices that a rule is off. Expectations are exact, so that is any fixture that expects
    /// it, and any case that ends in its failure or shows what it preserves.
    fn showing(&self, rule: &Rule) -> Option<&str> {
        if let Some(fixture) = self.having(|it| it.rule == rule.id).next() {
            return Some(&fixture.validated.name);
        }
        let hits = self.hits.of(rule, None);
        let mut cases = hits.filter(|(name, _)| Folder::of(name).is_none());
        let (name, _) = cases.find(|(_, it)| it.fires || rule.kind == Kind::Preservation)?;
        Some(name)
    }

    /// A fixture whose expectation needs one cell. An outside validator can't be weakened, but its
    /// findings tell what it would lose.
    fn depending_on_cell(&self, rule: &str, version: &str) -> Option<&str> {
        let is_lost =
            |it: &Finding| is_in_cell(it, rule, version) && it.protocol_versions.len() == 1;
        let fixture = self.having(is_lost).find(|fixture| {
            let findings = fixture.validated.findings().iter();
            let left = findings.filter(|it| !is_lost(it));
            fixture.expectation.first_mismatch(left).is_some()
        })?;
        Some(&fixture.validated.name)
    }

    /// A case that passes, and doesn't under a mutant.
    fn failing_case(&self, mutation: &Mutation, mutant: &Validator) -> Option<&str> {
        let fails = |case: &Case| {
            (mutation.can_add_findings || !case.succeeds())
                && !case.run(mutant).is_ok_and(|it| it.mismatch.is_none())
        };
        let mut passing = (self.run.operations.iter()).filter(|it| it.status == Status::Passed);
        let failing = passing.find(|it| it.case.as_ref().is_some_and(fails))?;
        Some(&failing.name)
    }

    /// The fixtures that fail the schema by a rule that the constraint bears on. If any finding may
    /// depend on it, all the others follow.
    fn schema_candidates(&self, graph: &Graph, constraint: &Constraint) -> Vec<&Fixture<'a>> {
        let reporters = graph.reporters(constraint);
        let bears_on_all = reporters.is_none();
        let mut candidates = Vec::new();
        for rule in reporters.unwrap_or_else(|| [graph.owner(&constraint.pointer)].into()) {
            let reporting = self.having(|it| it.rule == rule);
            candidates.extend(reporting.filter(|it| it.fails_schema));
        }
        if bears_on_all {
            candidates.extend(&self.fixtures);
        }
        let mut seen = HashSet::new();
        candidates.retain(|it| seen.insert(&it.validated.name));
        candidates
    }

    /// The fixtures that reach the checks, and whose findings a mutation of the types can change.
    fn type_candidates(&self, mutation: &Mutation) -> Vec<&Fixture<'a>> {
        let place = &mutation.place;
        let is_likely = |fixture: &&Fixture| {
            let (findings, document) = (fixture.validated.findings(), &fixture.validated.document);
            let has_member = || {
                place
                    .member()
                    .is_some_and(|it| mentions(document.value(), it))
            };
            findings.iter().any(|it| place.may_concern(it))
                || (!findings.is_empty() && has_member())
        };
        let reaching = self.fixtures.iter().filter(|it| !it.fails_schema);
        let (mut likely, others): (Vec<_>, Vec<_>) = reaching.partition(is_likely);
        if mutation.can_add_findings {
            likely.extend(others);
        }
        likely
    }
}

impl<'a> Fixture<'a> {
    /// `ours` is mcprules' report, whichever validator the run has used.
    fn new(
        validated: &'a Validated,
        expectation: &'a Expectation,
        ours: &Report,
        foreign: Vec<Finding>,
    ) -> Self {
        let mismatch = expectation.first_mismatch(ours.findings.iter().chain(&foreign));
        Self {
            validated,
            expectation,
            foreign,
            is_reproduced: mismatch.is_none(),
            fails_schema: matches!(ours.stopped_at, Some(Stage::Schema | Stage::ResolvedSchema)),
        }
    }

    /// Runs it under a mutant.
    fn run(&self, mutant: &Validator) -> Result<Option<Catch>, Diagnostic> {
        let document = &self.validated.document;
        let report = mutant.validate_decoded(&document.source, &document.decoded)?;
        let findings = report.findings.iter().chain(&self.foreign);
        Ok(self.expectation.first_mismatch(findings).map(|it| Catch {
            name: self.validated.name.clone(),
            rule: it.rule,
        }))
    }
}

/// Whether a finding depends on one cell. Those of the schema depend on none.
fn is_in_cell(finding: &Finding, rule: &str, version: &str) -> bool {
    let is_for_version = finding.protocol_versions.iter().any(|it| it == version);
    finding.rule == rule && finding.detail.is_none() && is_for_version
}

/// Whether a word is a name or a string somewhere in a value.
fn mentions(value: &Value, word: &str) -> bool {
    let is_here = value.as_str() == Some(word) || value.get(word).is_some();
    is_here || value.children().any(|child| mentions(child, word))
}
