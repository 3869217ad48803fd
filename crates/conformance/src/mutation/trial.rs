//! Which fixture or case notices a mutation.

use std::collections::HashSet;

use mcprules_model::{Diagnostic, Finding, Kind, Report, Stage, Value};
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
    /// What mcprules reports, with the findings that only an outside validator has a check for. It is
    /// `None` if that doesn't meet the expectation.
    ours: Option<(Report, Vec<Finding>)>,
}

/// The findings of an outside validator for which a report of ours says that it has no check.
pub(super) fn foreign(ours: &Report, theirs: &[Finding]) -> Vec<Finding> {
    let lacking = HashSet::<_>::from_iter(ours.not_checked().into_iter().map(|it| it.rule));
    let is_foreign = |it: &&Finding| lacking.contains(&it.rule);
    theirs.iter().filter(is_foreign).cloned().collect()
}

impl<'a> Trial<'a> {
    pub fn new(run: &'a Run<'a>, expectations: &'a Expectations) -> Result<Self, Diagnostic> {
        let (mut fixtures, mut left_out) = (Vec::new(), Vec::new());
        let validator = Validator::new(run.spec)?;
        for validated in run.suite(Suite::Fixtures) {
            let (document, expectation) = (
                &validated.document,
                expectations.entries.get(&validated.name),
            );
            let (Some(expectation), Ok(report)) = (
                expectation.filter(|it| it.is_met_by(validated.findings())),
                &validated.answer,
            ) else {
                left_out.push(validated.name.clone());
                continue;
            };
            let (report, foreign) = match run.engine.is_external() {
                false => (report.clone(), Vec::new()),
                true => {
                    let ours = validator.validate_decoded(&document.source, &document.decoded)?;
                    let foreign = foreign(&ours, &report.findings);
                    (ours, foreign)
                }
            };
            let agrees = expectation.is_met_by(&[&*report.findings, &foreign].concat());
            fixtures.push(Fixture {
                validated,
                expectation,
                ours: agrees.then_some((report, foreign)),
            });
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
            // Expectations are exact, so a rule that is off is noticed by just those that expect
            // it, and by the cases that end in its failure or show what it preserves.
            Change::Rule(rule) => {
                let mut fixtures = self
                    .having(|it| it.rule == rule.id)
                    .map(|it| &*it.validated.name);
                let hits = self.hits.of(rule, None);
                let mut cases = hits.filter(|(name, _)| Folder::of(name).is_none());
                let case = cases.find(|(_, it)| it.fires || rule.kind == Kind::Preservation);
                return Ok(fixtures.next().or(case.map(|&(name, _)| name)).map(by));
            }
            // Another validator can't be weakened, but its findings tell what it would lose.
            Change::Cell(_, version) if self.run.engine.is_external() => {
                let is_lost =
                    |it: &Finding| is_in_cell(it, rule, version) && it.protocol_versions.len() == 1;
                let notices = |fixture: &&Fixture| {
                    let left = fixture
                        .validated
                        .findings()
                        .iter()
                        .filter(|it| !is_lost(it));
                    !fixture
                        .expectation
                        .is_met_by(&Vec::from_iter(left.cloned()))
                };
                return Ok(self
                    .having(is_lost)
                    .find(notices)
                    .map(|it| by(&it.validated.name)));
            }
            Change::Cell(_, version) => self.having(|it| is_in_cell(it, rule, version)).collect(),
            Change::Schema(constraint) => self.schema_candidates(graph, constraint),
            Change::Entry { .. } => self.having(|it| it.rule == *rule).collect(),
            _ => self.type_candidates(mutation),
        };
        if candidates.is_empty() && !rule.is_empty() {
            return Ok(None);
        }
        let validator = mutation.validator(self.run.spec, &self.validator)?;
        for Fixture {
            validated,
            expectation,
            ours,
        } in candidates
        {
            let (Some((_, foreign)), document) = (ours, &validated.document) else {
                continue;
            };
            let report = validator.validate_decoded(&document.source, &document.decoded)?;
            let actual = Expectation::of(report.findings.iter().chain(foreign));
            let mismatches = [expectation.without(&actual), actual.without(expectation)].concat();
            if let Some(first) = mismatches.into_iter().next() {
                return Ok(Some(Catch {
                    rule: first.rule,
                    ..by(&validated.name)
                }));
            }
        }
        // A projection is held to the types as well.
        let cases = self.run.operations.iter();
        let mut cases = cases.filter(|it| rule.is_empty() && it.status == Status::Passed);
        let notices = |case: &Case| {
            (mutation.can_add_findings || !case.succeeds())
                && !case.run(&validator).is_ok_and(|it| it.mismatch.is_none())
        };
        Ok(cases
            .find(|it| it.case.as_ref().is_some_and(notices))
            .map(|it| by(&it.name)))
    }

    /// The fixtures that fail the schema by a rule that the constraint bears on. If any finding may
    /// depend on it, all the others follow.
    fn schema_candidates(&self, graph: &Graph, constraint: &Constraint) -> Vec<&Fixture<'a>> {
        let reporters = graph.reporters(constraint);
        let others = self.fixtures.iter().filter(|_| reporters.is_none());
        let owner = graph.owner(&constraint.pointer);
        let rules = reporters.clone().unwrap_or([owner].into()).into_iter();
        let likely = rules.flat_map(|rule| self.having(move |it| it.rule == rule));
        likely
            .filter(|it| it.fails_schema())
            .chain(others)
            .collect()
    }

    /// The fixtures that reach the checks, and whose findings a mutation of the types can change.
    fn type_candidates(&self, mutation: &Mutation) -> Vec<&Fixture<'a>> {
        let member = mutation.place.member();
        let all = self.fixtures.iter().filter(|it| !it.fails_schema());
        let (mut likely, others): (Vec<_>, Vec<_>) = all.partition(|fixture| {
            let mut findings = fixture.validated.findings().iter();
            let has_member =
                member.is_some_and(|it| mentions(fixture.validated.document.value(), it));
            findings.any(|it| has_member || mutation.place.may_concern(it))
        });
        likely.extend(others.into_iter().filter(|_| mutation.can_add_findings));
        likely
    }
}

/// A fixture or case that notices a mutation, and the rule by which it does, if that is known.
pub(super) struct Catch {
    pub name: String,
    pub rule: String,
}

impl Fixture<'_> {
    fn fails_schema(&self) -> bool {
        let stage = self.ours.as_ref().and_then(|(report, _)| report.stopped_at);
        matches!(stage, Some(Stage::Schema | Stage::ResolvedSchema))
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
