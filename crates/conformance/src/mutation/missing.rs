//! Looks for documents that catch survivors, and makes fixtures of them.

use std::collections::BTreeSet;

use mcprules_model::{Diagnostic, Finding, Report, SCOPE, Spec};
use mcprules_validate::Validator;
use rayon::prelude::*;

use super::change::{Change, Mutation, Tried};
use super::graph::Graph;
use super::naming::Namer;
use super::report::NewFixture;
use super::trial::foreign;
use crate::expectations::Expectation;
use crate::run::{Document, Run};
use crate::witness::{Generator, Witness};

const UNREAD: &str = "the generator finds no document whose findings it changes";

pub(super) struct FixtureSearch<'a> {
    run: &'a Run<'a>,
    graph: &'a Graph<'a>,
    generator: Generator<'a>,
    /// Without one, no fixture is made: the search only tells which survivors could be caught.
    namer: Option<Namer>,
    made: Vec<Made>,
}

/// A new fixture, with the witness that it was made of.
struct Made {
    fixture: NewFixture,
    witness: Witness,
}

impl<'a> FixtureSearch<'a> {
    pub fn new(
        run: &'a Run<'a>,
        graph: &'a Graph<'a>,
        seeds: &[&Spec],
        namer: Option<Namer>,
    ) -> Result<Self, Diagnostic> {
        Ok(Self {
            run,
            graph,
            generator: Generator::new(run.spec, seeds)?,
            namer,
            made: Vec::new(),
        })
    }

    /// Settles each survivor, the narrowest first, and gives the new fixtures.
    pub fn run(
        mut self,
        mut open: Vec<&mut Tried>,
        progress: &(impl Fn() + Sync),
    ) -> Result<Vec<NewFixture>, Diagnostic> {
        open.sort_by_key(|it| it.mutation.breadth());
        for round in open.chunk_by_mut(|a, b| a.mutation.breadth() == b.mutation.breadth()) {
            self.settle(round, |search, mutation, mutant| {
                let found = search.among_made(mutation, mutant);
                let found = found.or_else(|| search.generate(mutation, mutant));
                progress();
                found
            })?;
        }
        // A later fixture may catch a survivor whose own search has failed.
        if !self.made.is_empty() {
            open.retain(|it| it.mutant.caught_by.is_none());
            self.settle(&mut open, Self::among_made)?;
        }
        Ok(self.made.into_iter().map(|it| it.fixture).collect())
    }

    /// Finds documents for some survivors side by side, and then takes them in order.
    fn settle(
        &mut self,
        round: &mut [&mut Tried],
        find: impl Fn(&Self, &Mutation, &Validator) -> Option<Witness> + Sync,
    ) -> Result<(), Diagnostic> {
        let find = |tried: &&mut Tried| {
            let mutant = (tried.mutation).validator(self.run.spec, &self.generator.validator)?;
            Ok(find(self, tried.mutation, &mutant))
        };
        let found = round.par_iter().with_max_len(4).map(find);
        let mut found: Vec<_> = found.collect::<Result<_, Diagnostic>>()?;
        self.drop_faulted(&mut found)?;
        for (tried, witness) in round.iter_mut().zip(found) {
            match witness {
                Some(witness) => self.accept(tried, witness)?,
                // The types state much that only the gate reads, or that the schema demands first.
                None if tried.mutation.is_of_type() => tried.mutant.reason = Some(UNREAD),
                None => tried.mutant.unwitnessed = true,
            }
        }
        Ok(())
    }

    /// Notes that a document catches a survivor, and makes a fixture of it if those are wanted.
    fn accept(&mut self, tried: &mut Tried, witness: Witness) -> Result<(), Diagnostic> {
        let finding = witness.only(0).chain(witness.only(1)).next();
        tried.mutant.notice(finding.map_or("", |it| &it.rule));
        let Some(namer) = &mut self.namer else {
            return Ok(());
        };
        let same = (self.made.iter()).find(|it| it.witness.document == witness.document);
        if let Some(same) = same {
            tried.mutant.caught_by = Some(same.fixture.name.clone());
            return Ok(());
        }
        let fixture = namer.fixture(tried.mutation, &witness)?;
        tried.mutant.caught_by = Some(fixture.name.clone());
        self.made.push(Made { fixture, witness });
        Ok(())
    }

    /// A new document that catches a mutant, by a finding of a rule that the mutation bears on.
    fn generate(&self, mutation: &Mutation, mutant: &Validator) -> Option<Witness> {
        let rules = mutation.reporters(self.graph);
        let only_takes_away = mutation.is_of_type() && !mutation.can_add_findings;
        let is_promising = |original: &Report| {
            // An old protocol version has a warning at the scope, which no type takes away.
            let can_go = |it: &Finding| it.path.name() != Some(SCOPE);
            has_finding_of(&rules, &original.findings)
                && (!only_takes_away || original.findings.iter().any(can_go))
        };
        let is_wanted = |witness: &Witness| {
            let [original, weakened] = &witness.reports;
            has_finding_of(&rules, witness.only(0))
                && !Expectation::of(&original.findings).is_met_by(&weakened.findings)
        };
        let Mutation { place, lost, .. } = mutation;
        (self.generator).against(mutant, place, lost, is_promising, is_wanted)
    }

    /// One of the fixtures made so far that catches a mutant.
    fn among_made(&self, mutation: &Mutation, mutant: &Validator) -> Option<Witness> {
        let rules = mutation.reporters(self.graph);
        self.made.iter().find_map(|Made { fixture, witness }| {
            let original = &witness.reports[0];
            if !has_finding_of(&rules, &original.findings) {
                return None;
            }
            let mut report = mutant.validate_value(&witness.document).ok()?;
            // The rule that stands for the whole schema reports even without its record.
            if let Change::Rule(rule) = mutation.change {
                report.findings.retain(|it| it.rule != rule.id);
            }
            (!fixture.expectation.is_met_by(&report.findings)).then(|| Witness {
                document: witness.document.clone(),
                reports: [original.clone(), report],
            })
        })
    }

    /// Drops the documents that an outside validator faults by a rule for which ours has no check.
    fn drop_faulted(&self, found: &mut [Option<Witness>]) -> Result<(), Diagnostic> {
        if !self.run.engine.is_external() {
            return Ok(());
        }
        let document = |it: &Witness| Document::new("generated.yaml", it.yaml().into());
        let documents = Vec::from_iter(found.iter().flatten().map(document));
        let answers = self.run.engine.validate(&Vec::from_iter(&documents))?;
        for (witness, answer) in found.iter_mut().filter(|it| it.is_some()).zip(answers) {
            let theirs = answer.map(|it| it.findings).unwrap_or_default();
            witness.take_if(|it| !foreign(&it.reports[0], &theirs).is_empty());
        }
        Ok(())
    }
}

/// Whether a finding is of one of some rules. Always true if those aren't known.
fn has_finding_of<'a>(
    rules: &Option<BTreeSet<&str>>,
    findings: impl IntoIterator<Item = &'a Finding>,
) -> bool {
    let mut findings = findings.into_iter();
    (rules.as_ref()).is_none_or(|rules| findings.any(|it| rules.contains(&*it.rule)))
}
