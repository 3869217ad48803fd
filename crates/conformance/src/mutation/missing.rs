//! Looks for documents that catch survivors, and makes fixtures of them.

use mcprules_model::{Diagnostic, Spec};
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

pub(super) struct Search<'a> {
    run: &'a Run<'a>,
    graph: &'a Graph<'a>,
    generator: Generator<'a>,
    /// Without one, no fixture is made: the search only tells which survivors could be caught.
    namer: Option<Namer>,
    made: Vec<(NewFixture, Witness)>,
}

impl<'a> Search<'a> {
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
        open.sort_by_key(|(mutation, _)| mutation.breadth());
        for round in open.chunk_by_mut(|one, other| one.0.breadth() == other.0.breadth()) {
            self.settle(round, |search, mutation, mutant| {
                let found = search.among_made(mutation, mutant);
                let found = found.or_else(|| search.generate(mutation, mutant));
                progress();
                found
            })?;
        }
        // Where its own search has failed, that for another may have hit it.
        open.retain(|(_, mutant)| mutant.caught_by.is_none() && !self.made.is_empty());
        self.settle(&mut open, Self::among_made)?;
        Ok(self.made.into_iter().map(|(fixture, _)| fixture).collect())
    }

    /// Finds documents for some survivors side by side, and then takes them in order.
    fn settle(
        &mut self,
        round: &mut [&mut Tried],
        find: impl Fn(&Self, &Mutation, &Validator) -> Option<Witness> + Sync,
    ) -> Result<(), Diagnostic> {
        let find = |(mutation, _): &&mut Tried| {
            Ok(find(
                self,
                mutation,
                &mutation.validator(self.run.spec, &self.generator.validator)?,
            ))
        };
        let found = round.par_iter().with_max_len(4).map(find);
        let mut found: Vec<_> = found.collect::<Result<_, Diagnostic>>()?;
        self.drop_faulted(&mut found)?;
        for ((mutation, mutant), witness) in round.iter_mut().map(|it| &mut **it).zip(found) {
            let Some(witness) = witness else {
                // The types state much that only the gate reads, or that the schema demands first.
                match mutation.change {
                    Change::Type(_) | Change::MetaKey(..) => mutant.reason = Some(UNREAD),
                    _ => mutant.unwitnessed = true,
                }
                continue;
            };
            let fault = witness.only(0).chain(witness.only(1)).next();
            mutant.notice(fault.map_or("", |it| &it.rule));
            if let Some(namer) = &mut self.namer {
                let same = self
                    .made
                    .iter()
                    .position(|(_, it)| it.document == witness.document);
                let index = same.unwrap_or(self.made.len());
                if same.is_none() {
                    self.made
                        .push((namer.fixture(mutation, &witness)?, witness));
                }
                mutant.caught_by = Some(self.made[index].0.name.clone());
            }
        }
        Ok(())
    }

    /// A new document that catches a mutant, by a finding of a rule that the mutation bears on.
    fn generate(&self, mutation: &Mutation, mutant: &Validator) -> Option<Witness> {
        let rules = mutation.reporters(self.graph);
        let lost = match &mutation.change {
            Change::Entry { lost, .. } => Some(&**lost),
            _ => None,
        };
        self.generator
            .against(mutant, &mutation.place, lost, |witness| {
                let [original, weakened] = &witness.reports;
                (rules.as_ref())
                    .is_none_or(|rules| witness.only(0).any(|it| rules.contains(&*it.rule)))
                    && !Expectation::of(&original.findings).is_met_by(&weakened.findings)
            })
    }

    /// One of the fixtures made so far that catches a mutant.
    fn among_made(&self, mutation: &Mutation, mutant: &Validator) -> Option<Witness> {
        let rules = mutation.reporters(self.graph);
        let mut likely = self.made.iter().filter(|(_, made)| {
            let mut findings = made.reports[0].findings.iter();
            (rules.as_ref()).is_none_or(|rules| findings.any(|it| rules.contains(&*it.rule)))
        });
        likely.find_map(|(fixture, made)| {
            let mut report = mutant.validate_value(&made.document).ok()?;
            // The rule that stands for the whole schema reports even without its record.
            if let Change::Rule(rule) = mutation.change {
                report.findings.retain(|it| it.rule != rule.id);
            }
            (!fixture.expectation.is_met_by(&report.findings)).then(|| Witness {
                document: made.document.clone(),
                reports: [made.reports[0].clone(), report],
            })
        })
    }

    /// Drops the documents that an outside validator faults by a rule for which ours has no check.
    fn drop_faulted(&self, found: &mut [Option<Witness>]) -> Result<(), Diagnostic> {
        let engine = &self.run.engine;
        let found = Vec::from_iter(
            found
                .iter_mut()
                .filter(|it| it.is_some() && engine.is_external()),
        );
        let texts = found.iter().filter_map(|it| it.as_ref()).map(Witness::yaml);
        let documents = Vec::from_iter(texts.map(|it| Document::new("generated.yaml", it.into())));
        let answers = engine.validate(&Vec::from_iter(&documents))?;
        for (witness, answer) in found.into_iter().zip(answers) {
            let theirs = answer.map(|it| it.findings).unwrap_or_default();
            witness.take_if(|it| !foreign(&it.reports[0], &theirs).is_empty());
        }
        Ok(())
    }
}
