//! Weakens a spec one step at a time, to find what its fixtures fail to test.

mod cells;
mod redundancy;
mod report;
mod schema;

use std::collections::BTreeMap;

use mcprules_model::{APPLIES, Diagnostic, Finding, Kind, Path, Spec, Stage};
use mcprules_validate::Validator;
use rayon::prelude::*;

pub use report::{Mutant, MutationReport, Score};

use crate::coverage::Hits;
use crate::expectations::{Expectation, Expectations};
use crate::fixtures::Folder;
use crate::records::Record;
use crate::run::{Run, Suite, Validated};
use schema::{Constraint, Graph};

/// The mutations of a spec, with the fixtures to try them on.
pub struct Mutator<'a> {
    run: &'a Run<'a>,
    graph: Graph<'a>,
    mutations: Vec<Mutation<'a>>,
    hits: Hits<'a>,
    /// The fixtures that meet their expectations.
    fixtures: Vec<Fixture<'a>>,
    left_out: Vec<String>,
}

enum Mutation<'a> {
    Rule(Record<'a>),
    Cell(Record<'a>, &'a str),
    Schema(Constraint<'a>),
}

type Fixture<'a> = (&'a Validated, &'a Expectation);

impl<'a> Mutator<'a> {
    /// Finds every mutation of a spec.
    pub fn new(run: &'a Run<'a>, expectations: &'a Expectations) -> Self {
        let (mut fixtures, mut left_out) = (Vec::new(), Vec::new());
        for fixture in run.suite(Suite::Fixtures) {
            match expectations.entries.get(&fixture.name) {
                Some(it) if it.is_met_by(fixture.findings()) => fixtures.push((fixture, it)),
                _ => left_out.push(fixture.name.clone()),
            }
        }
        let mut records = Record::all(run.spec);
        records.retain(|record| record.rule.is_active());
        let mut mutations = Vec::from_iter(records.iter().copied().map(Mutation::Rule));
        for record in records {
            let cells = record.rule.table().into_iter().flatten();
            let applying = cells.filter(|(_, cell)| *cell == APPLIES);
            mutations.extend(applying.map(|(version, _)| Mutation::Cell(record, version)));
        }
        let graph = Graph::new(run.spec);
        mutations.extend(graph.constraints().into_iter().map(Mutation::Schema));
        Self {
            run,
            graph,
            mutations,
            hits: Hits::new(run),
            fixtures,
            left_out,
        }
    }

    /// How many mutations there are.
    pub fn count(&self) -> usize {
        self.mutations.len()
    }

    /// Tries every mutation, and calls `progress` after each.
    pub fn run(self, progress: impl Fn() + Sync) -> Result<MutationReport, Diagnostic> {
        let mutations = self.mutations.par_iter().with_max_len(8);
        let mutants = mutations.map(|it| self.try_one(it).inspect(|_| progress()));
        let mut mutants: Vec<Mutant> = mutants.collect::<Result<_, _>>()?;
        let mut by_file = BTreeMap::<&str, (Vec<&mut Mutant>, Vec<Path>)>::new();
        for (mutation, mutant) in self.mutations.iter().zip(&mut mutants) {
            let (file, path) = mutation.place(self.run.spec);
            by_file.entry(file).or_default().extend([(mutant, path)]);
        }
        for (file, (mutants, paths)) in by_file {
            let source = self.run.spec.files.source(file)?;
            for (mutant, label) in mutants.into_iter().zip(source.labels(&paths)) {
                (mutant.file, mutant.line) = (label.file, label.position.line);
            }
        }
        Ok(MutationReport::new(mutants, self.left_out))
    }

    /// A mutant without its file and line. The reasons why it can't be caught are only asked for
    /// once it has survived, so that a flaw in them hides no catch.
    fn try_one(&self, mutation: &Mutation) -> Result<Mutant, Diagnostic> {
        let caught_by = self.catcher(mutation)?.map(String::from);
        let survived = caught_by.is_none();
        let mutant = |kind, rule: &str, description| Mutant {
            kind,
            rule: rule.into(),
            description,
            caught_by,
            ..Mutant::default()
        };
        Ok(match mutation {
            Mutation::Rule(Record { rule, .. }) => {
                mutant("rule", &rule.id, format!("`{}` is switched off", rule.id))
            }
            Mutation::Cell(Record { rule, .. }, version) => {
                let fires = self.in_cell(&rule.id, version).next().is_some();
                let reason = || cells::explain(self.run, rule, version, fires);
                let description = format!("`{}` is switched off for {version}", rule.id);
                Mutant {
                    protocol_version: Some((*version).into()),
                    reason: survived.then(reason).flatten(),
                    ..mutant("cell", &rule.id, description)
                }
            }
            Mutation::Schema(it) => Mutant {
                pointer: Some(format!("#{}", it.pointer)),
                name: it.required_name().map(Into::into),
                redundant: (survived.then(|| redundancy::explain(&self.graph, it))).flatten(),
                ..mutant("schema", self.graph.owner(&it.pointer), it.describe())
            },
        })
    }

    /// The fixtures that have a certain finding.
    fn having(&self, is: impl Fn(&Finding) -> bool) -> impl Iterator<Item = &Fixture<'a>> {
        (self.fixtures.iter()).filter(move |(fixture, _)| fixture.findings().iter().any(&is))
    }

    /// The fixtures with a finding that depends on one cell. Those of the schema depend on none.
    fn in_cell(&self, rule: &str, version: &str) -> impl Iterator<Item = &Fixture<'a>> {
        self.having(move |it| {
            let is_for_version = it.protocol_versions.iter().any(|it| it == version);
            it.rule == rule && it.detail.is_none() && is_for_version
        })
    }

    /// The first fixture or case that notices a mutation. Only those that might are run.
    fn catcher(&self, mutation: &Mutation) -> Result<Option<&str>, Diagnostic> {
        let candidates: Vec<&Fixture> = match mutation {
            // Expectations are exact, so a rule that is off is noticed by just those that expect
            // it, and by the cases that end in its failure or show what it preserves.
            Mutation::Rule(Record { rule, .. }) => {
                let mut fixtures = self.having(|it| it.rule == rule.id).map(|it| &*it.0.name);
                let hits = self.hits.of(rule, None);
                let mut cases = hits.filter(|(name, _)| Folder::of(name).is_none());
                let case = cases.find(|(_, it)| it.fires || rule.kind == Kind::Preservation);
                return Ok(fixtures.next().or(case.map(|&(name, _)| name)));
            }
            Mutation::Cell(it, version) => self.in_cell(&it.rule.id, version).collect(),
            Mutation::Schema(constraint) => self.schema_candidates(constraint),
        };
        if candidates.is_empty() {
            return Ok(None);
        }
        let mut spec = self.run.spec.clone();
        let applied = mutation.apply(&mut spec);
        applied.ok_or_else(|| Diagnostic::new(&spec.origin, "a mutant can't be made"))?;
        let validator = Validator::new(&spec)?;
        for (Validated { name, document, .. }, expectation) in candidates {
            let report = validator.validate_decoded(&document.source, &document.decoded)?;
            if !expectation.is_met_by(&report.findings) {
                return Ok(Some(name));
            }
        }
        Ok(None)
    }

    /// The fixtures that fail the schema by a rule that the constraint bears on. If any finding may
    /// depend on it, all the others follow.
    fn schema_candidates(&self, constraint: &Constraint) -> Vec<&Fixture<'a>> {
        let reporters = self.graph.reporters(constraint);
        let others = self.fixtures.iter().filter(|_| reporters.is_none());
        let owner = self.graph.owner(&constraint.pointer);
        let rules = reporters.clone().unwrap_or([owner].into()).into_iter();
        let fails_schema = |(fixture, _): &&Fixture| {
            let stage = fixture.answer.as_ref().map(|report| report.stopped_at);
            matches!(stage, Ok(Some(Stage::Schema | Stage::ResolvedSchema)))
        };
        let likely = rules.flat_map(|rule| self.having(move |it| it.rule == rule));
        likely.filter(fails_schema).chain(others).collect()
    }
}

impl<'a> Mutation<'a> {
    /// The file that it would edit, and the path there.
    fn place(&self, spec: &'a Spec) -> (&'a str, Path) {
        match self {
            Self::Rule(record) => (record.file, record.path("id")),
            Self::Cell(record, version) => {
                let table = record.path("applicability/protocolVersions");
                (record.file, table.join(*version))
            }
            Self::Schema(constraint) => (&spec.layout.schema, constraint.path.clone()),
        }
    }

    /// Weakens a copy of the spec.
    fn apply(&self, spec: &mut Spec) -> Option<()> {
        match self {
            Self::Rule(record) => spec.rules.retain(|it| it.id != record.rule.id),
            Self::Cell(record, version) => {
                let rule = spec.rules.iter_mut().find(|it| it.id == record.rule.id)?;
                (rule.table_mut()?).insert((*version).into(), "not-applicable".into());
            }
            Self::Schema(constraint) => constraint.drop_from(&mut spec.schema)?,
        }
        Some(())
    }
}
