//! Weakens a spec one step at a time, to find what its fixtures fail to test.

mod cells;
mod mutant;
mod redundancy;
mod schema;

use std::collections::{BTreeMap, HashMap};

use mcprules_model::{APPLIES, FileError, Kind as RuleKind, Path, Report, Spec, Stage, Table};
use mcprules_validate::Validator;
use rayon::prelude::*;

pub(crate) use cells::can_report;
pub use mutant::{Fate, Kind, Mutant, Score};

use crate::coverage::{Baseline, Sighting};
use crate::expectations::{Expectation, Expectations};
use crate::gate::Suite;
use crate::gate::documents::Document;
use crate::records::Record;
use schema::{Constraint, Graph};

/// The mutants of a spec, ready to be tried.
pub struct Mutation<'a> {
    /// The fixtures that have no expectation or don't meet it. They can catch nothing.
    pub left_out: Vec<&'a str>,
    spec: &'a Spec,
    validator: &'a Validator,
    graph: Graph<'a>,
    changes: Vec<Change<'a>>,
    sightings: HashMap<&'a str, Vec<Sighting<'a>>>,
    witnesses: Vec<Witness<'a>>,
    /// For each rule, the witnesses in which it reports.
    reporting: HashMap<&'a str, Vec<usize>>,
}

enum Change<'a> {
    Rule(Record<'a>),
    Cell(Record<'a>, &'a str),
    Schema(Constraint<'a>),
}

/// A fixture that meets its expectation.
struct Witness<'a> {
    document: &'a Document,
    report: &'a Report,
    expectation: &'a Expectation,
}

impl<'a> Mutation<'a> {
    /// Finds every mutant of a spec.
    pub fn new(baseline: &'a Baseline<'a>, expectations: &'a Expectations) -> Self {
        let spec = baseline.spec;
        let (mut witnesses, mut left_out) = (Vec::new(), Vec::new());
        let mut reporting: HashMap<&str, Vec<usize>> = HashMap::new();
        for document in baseline
            .documents
            .iter()
            .filter(|d| d.suite == Suite::Fixtures)
        {
            match (&document.answer, expectations.entries.get(&document.name)) {
                (Ok(report), Some(expectation)) if expectation.is_met_by(&report.findings) => {
                    for finding in &report.findings {
                        let list = reporting.entry(&finding.rule).or_default();
                        list.push(witnesses.len());
                        list.dedup();
                    }
                    witnesses.push(Witness {
                        document,
                        report,
                        expectation,
                    });
                }
                _ => left_out.push(&*document.name),
            }
        }
        let mut records = Record::all(spec);
        records.retain(|record| record.rule.is_active());
        let cells = records.iter().flat_map(|&record| {
            let cells = record.rule.table().into_iter().flatten();
            cells
                .filter(|(_, cell)| *cell == APPLIES)
                .map(move |(version, _)| Change::Cell(record, version))
        });
        let graph = Graph::new(spec);
        let constraints = graph.constraints().into_iter().map(Change::Schema);
        Self {
            left_out,
            changes: (records
                .iter()
                .copied()
                .map(Change::Rule)
                .chain(cells)
                .chain(constraints))
            .collect(),
            sightings: baseline.sightings(),
            spec,
            validator: &baseline.validator,
            graph,
            witnesses,
            reporting,
        }
    }

    /// How many mutants there are.
    pub fn count(&self) -> usize {
        self.changes.len()
    }

    /// Tries every mutant, and calls `progress` after each.
    pub fn run(&self, progress: impl Fn() + Sync) -> Result<Vec<Mutant>, FileError> {
        let try_one = |change| self.fate(change).inspect(|_| progress());
        let fates: Vec<Fate> = self
            .changes
            .par_iter()
            .with_max_len(8)
            .map(try_one)
            .collect::<Result<_, _>>()?;
        let mut mutants = Vec::new();
        let mut by_file: BTreeMap<&str, Vec<(usize, Path)>> = BTreeMap::new();
        for (index, (change, fate)) in self.changes.iter().zip(fates).enumerate() {
            let (mutant, file, path) = self.describe(change, fate);
            by_file.entry(file).or_default().push((index, path));
            mutants.push(mutant);
        }
        for (file, paths) in by_file {
            let source = self.spec.files.source(file)?;
            let (lines, places) = (
                source.lines(),
                source.locate(paths.iter().map(|(_, path)| path)),
            );
            for (&(index, _), place) in paths.iter().zip(places) {
                mutants[index].file.clone_from(&source.name);
                mutants[index].line = lines.position(place.whole().start).line;
            }
        }
        Ok(mutants)
    }

    /// A mutant without its file and line, and where to find those.
    fn describe(&self, change: &Change<'a>, fate: Fate) -> (Mutant, &'a str, Path) {
        let new = |kind, rule: Option<&str>, description| Mutant {
            kind,
            rule: rule.map(Into::into),
            protocol_version: None,
            pointer: None,
            name: None,
            description,
            file: String::new(),
            line: 0,
            fate,
        };
        match change {
            Change::Rule(record) => {
                let id = &record.rule.id;
                (
                    new(Kind::Rule, Some(id), format!("`{id}` is switched off")),
                    record.file,
                    record.path("id"),
                )
            }
            Change::Cell(record, version) => {
                let id = &record.rule.id;
                let mut mutant = new(
                    Kind::Cell,
                    Some(id),
                    format!("`{id}` is switched off for {version}"),
                );
                mutant.protocol_version = Some((*version).into());
                (
                    mutant,
                    record.file,
                    record.path(&format!("applicability/protocolVersions/{version}")),
                )
            }
            Change::Schema(constraint) => {
                let mut mutant = new(
                    Kind::Schema,
                    self.graph.owner(&constraint.pointer),
                    constraint.describe(),
                );
                mutant.pointer = Some(format!("#{}", constraint.pointer));
                mutant.name = constraint.required_name().map(Into::into);
                (mutant, &self.spec.layout.schema, constraint.path.clone())
            }
        }
    }

    /// Every mutant is tried, so that a flaw in the reasons why it can't be caught hides no catch.
    fn fate(&self, change: &Change) -> Result<Fate, FileError> {
        let catcher = match change {
            Change::Rule(record) => self.catch_rule(*record),
            Change::Cell(record, version) => self.catch_cell(*record, version)?,
            Change::Schema(constraint) => self.catch_schema(constraint)?,
        };
        let survived = Fate::Survived { redundant: None };
        Ok(match (catcher, change) {
            (Some(name), _) => Fate::Caught {
                caught_by: name.into(),
            },
            (None, Change::Rule(_)) => survived,
            (None, Change::Cell(Record { rule, .. }, version)) => {
                let mut sightings = self.sightings.get(&*rule.id).into_iter().flatten();
                let fires = sightings.any(|seen| seen.fires && seen.version == Some(version));
                let reason = cells::explain(self.validator, rule, version, fires);
                reason.map_or(survived, |reason| Fate::Inert {
                    reason: reason.into(),
                })
            }
            (None, Change::Schema(constraint)) => Fate::Survived {
                redundant: redundancy::explain(&self.graph, constraint),
            },
        })
    }

    fn reporting(&self, rule: &str) -> impl Iterator<Item = &Witness<'a>> {
        let indexes = self.reporting.get(rule);
        indexes
            .into_iter()
            .flatten()
            .map(|&index| &self.witnesses[index])
    }

    /// Expectations are exact, so a rule that is off is noticed by just those that expect it, and
    /// by the cases that end in its failure or show what it preserves. Nothing needs to run.
    fn catch_rule(&self, Record { rule, .. }: Record) -> Option<&str> {
        let fixture = self
            .reporting(&rule.id)
            .next()
            .map(|witness| &*witness.document.name);
        let mut cases = self.sightings.get(&*rule.id).into_iter().flatten();
        let notices = |seen: &&Sighting| {
            seen.suite != Suite::Fixtures && (seen.fires || rule.kind == RuleKind::Preservation)
        };
        fixture.or_else(|| Some(cases.find(notices)?.name))
    }

    fn catch_cell(
        &self,
        Record { rule, .. }: Record,
        version: &str,
    ) -> Result<Option<&str>, FileError> {
        let concerns = |witness: &&Witness| {
            let mut findings = witness.report.findings.iter();
            findings.any(|f| f.rule == rule.id && f.protocol_versions.iter().any(|v| v == version))
        };
        self.first_to_notice(self.reporting(&rule.id).filter(concerns), |spec| {
            let mutated = spec.rules.iter_mut().find(|other| other.id == rule.id)?;
            if let Table::ByVersion(cells) = &mut mutated.applicability.as_mut()?.protocol_versions
            {
                cells.insert(version.into(), "not-applicable".into());
            }
            Some(())
        })
    }

    /// A weaker schema is likeliest noticed where the constraint's owner reports.
    fn catch_schema(&self, constraint: &Constraint) -> Result<Option<&str>, FileError> {
        let reporters = self.graph.reporters(constraint);
        let owner = self.graph.owner(&constraint.pointer);
        let rules = (reporters.clone()).unwrap_or_else(|| owner.into_iter().collect());
        let fails_schema = |witness: &&Witness| {
            matches!(
                witness.report.stopped_at,
                Some(Stage::Schema | Stage::ResolvedSchema)
            )
        };
        let likely = rules.into_iter().flat_map(|rule| self.reporting(rule));
        let others = self.witnesses.iter().filter(|_| reporters.is_none());
        self.first_to_notice(likely.filter(fails_schema).chain(others), |spec| {
            constraint.drop_from(&mut spec.schema)
        })
    }

    fn first_to_notice<'w>(
        &self,
        witnesses: impl Iterator<Item = &'w Witness<'w>>,
        weaken: impl FnOnce(&mut Spec) -> Option<()>,
    ) -> Result<Option<&'w str>, FileError> {
        let mut witnesses = witnesses.peekable();
        if witnesses.peek().is_none() {
            return Ok(None);
        }
        let mut spec = self.spec.clone();
        weaken(&mut spec).ok_or_else(|| FileError::new(&spec.origin, "a mutant can't be made"))?;
        let validator = Validator::new(&spec)?;
        for Witness {
            document,
            expectation,
            ..
        } in witnesses
        {
            let report = validator.validate_decoded(document.decoded.as_ref());
            if !expectation.is_met_by(
                &report
                    .map_err(|error| error.in_source(&document.source))?
                    .findings,
            ) {
                return Ok(Some(&document.name));
            }
        }
        Ok(None)
    }
}
