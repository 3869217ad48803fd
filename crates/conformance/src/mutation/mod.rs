//! Weakens a spec one step at a time, to find what its fixtures fail to test, and makes the
//! fixtures that would.

mod change;
mod checks;
mod graph;
mod missing;
mod naming;
mod redundancy;
mod report;
mod rules;
mod save;
mod schema;
mod trial;
mod types;

use std::collections::{BTreeMap, HashMap};

use mcprules_model::{Diagnostic, Path, Spec};
use rayon::prelude::*;

pub use report::{Mutant, MutationReport, NewFixture, Score};
pub use save::save;

use crate::expectations::Expectations;
use crate::records::Record;
use crate::run::Run;
use change::{Change, Mutation, Tried};
use graph::Graph;
use missing::FixtureSearch;
use naming::Namer;
use trial::Trial;

/// The mutations of a spec, with the fixtures to try them on.
pub struct Mutator<'a> {
    run: &'a Run<'a>,
    expectations: &'a Expectations,
    graph: Graph<'a>,
    mutations: Vec<Mutation<'a>>,
    trial: Trial<'a>,
}

/// What a [`Mutator`] is to do beside trying each mutation.
#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// An earlier revision of the spec. The mutants that it has too are left out, unless it caught
    /// them and they now survive.
    pub since: Option<&'a Mutator<'a>>,
    /// Whether to make fixtures for the survivors. [`save()`] writes them.
    pub makes_fixtures: bool,
    /// Other specs whose fixtures the generator can start from, such as the built-in one.
    pub seeds: &'a [&'a Spec],
}

impl<'a> Mutator<'a> {
    /// Finds every mutation of a spec.
    pub fn new(run: &'a Run<'a>, expectations: &'a Expectations) -> Result<Self, Diagnostic> {
        let spec = run.spec;
        let mut records = Record::all(spec);
        records.retain(|record| record.rule.is_active());
        let graph = Graph::new(&spec.schema, &spec.rules);
        let mut mutations = rules::mutations(spec, &records);
        mutations.extend(schema::mutations(spec, &graph));
        mutations.extend(checks::mutations(spec, &records));
        mutations.extend(types::mutations(spec)?);
        let trial = Trial::new(run, expectations)?;
        Ok(Self {
            run,
            expectations,
            graph,
            mutations,
            trial,
        })
    }

    /// How many mutations there are.
    pub fn count(&self) -> usize {
        self.mutations.len()
    }

    /// Tries every mutation, and calls `progress` as each is settled.
    pub fn run(
        &self,
        options: Options,
        progress: impl Fn() + Sync,
    ) -> Result<MutationReport, Diagnostic> {
        let earlier = options.since.iter().flat_map(|since| &since.mutations);
        let earlier = HashMap::<_, _>::from_iter(earlier.map(|it| (&it.identity, it)));
        // Only a search tells whether a surviving entry or type could be caught at all.
        let needs_search = |mutant: &Mutant| {
            mutant.is_open() && (options.makes_fixtures || matches!(mutant.kind, "check" | "type"))
        };
        let try_one = |mutation| {
            let mutant = self.try_one(mutation)?;
            let is_news = match options.since.zip(earlier.get(&mutation.identity)) {
                Some((since, same)) => {
                    mutant.caught_by.is_none() && since.trial.catcher(&since.graph, same)?.is_some()
                }
                None => true,
            };
            if !is_news || !needs_search(&mutant) {
                progress();
            }
            Ok(is_news.then_some(Tried { mutation, mutant }))
        };
        let tried = self.mutations.par_iter().with_max_len(8).map(try_one);
        let tried: Vec<_> = tried.collect::<Result<_, Diagnostic>>()?;
        let mut tried = Vec::from_iter(tried.into_iter().flatten());
        self.locate(&mut tried)?;
        let open = Vec::from_iter(tried.iter_mut().filter(|it| needs_search(&it.mutant)));
        let mut written = Vec::new();
        if !open.is_empty() {
            let namer = Namer::new(self.run.spec, &self.run.inventory, self.expectations);
            let namer = options.makes_fixtures.then_some(namer);
            let search = FixtureSearch::new(self.run, &self.graph, options.seeds, namer)?;
            written = search.run(open, &progress)?;
        }
        let mutants = tried.into_iter().map(|it| it.mutant).collect();
        Ok(MutationReport::new(
            mutants,
            self.trial.left_out.clone(),
            written,
        ))
    }

    /// Runs the fixtures under one mutation. Only for a survivor is it asked why it can't be caught,
    /// so that a flaw in that reasoning hides no catch.
    fn try_one(&self, mutation: &Mutation) -> Result<Mutant, Diagnostic> {
        let mut mutant = mutation.mutant.clone();
        match (self.trial.catcher(&self.graph, mutation)?, &mutation.change) {
            (Some(catch), _) => {
                mutant.notice(&catch.rule);
                mutant.caught_by = Some(catch.name);
            }
            (None, Change::Cell(rule, version)) => {
                let fires = self.trial.fires(&rule.id, version);
                mutant.reason = rules::why_inert(self.run, rule, version, fires);
            }
            (None, Change::Schema(it)) => mutant.redundant = redundancy::explain(&self.graph, it),
            _ => {}
        }
        Ok(mutant)
    }

    /// Gives each mutant its file and line.
    fn locate(&self, tried: &mut [Tried]) -> Result<(), Diagnostic> {
        let mut by_file = BTreeMap::<&str, (Vec<&mut Mutant>, Vec<&Path>)>::new();
        for Tried { mutation, mutant } in tried {
            let (file, path) = &mutation.written_at;
            by_file.entry(file).or_default().extend([(mutant, path)]);
        }
        for (file, (mutants, paths)) in by_file {
            let source = self.run.spec.files.source(file)?;
            for (mutant, label) in mutants.into_iter().zip(source.labels(paths)) {
                (mutant.file, mutant.line) = (label.file, label.position.line);
            }
        }
        Ok(())
    }
}
