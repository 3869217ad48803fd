//! Which fixtures make each rule fire, and which make it pass, for each protocol version.

use std::collections::HashMap;

use mcprules_model::{Enforcement, FileError, Kind, ResultStatus, Rule, Spec};
use mcprules_validate::{SERIALIZATION, Validator};
use rayon::prelude::*;
use serde::Serialize;

use crate::cases::Operation;
use crate::fixtures;
use crate::gate::documents::{self, Document};
use crate::gate::operations::{self, Operated};
use crate::gate::{Status, Suite};
use crate::mutation::can_report;

/// A spec's fixtures and cases, with what each of them gave.
pub struct Baseline<'a> {
    pub(crate) spec: &'a Spec,
    pub(crate) validator: Validator,
    pub(crate) documents: Vec<Document>,
    operations: Vec<Operated>,
}

/// What shows one active rule.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RuleCoverage {
    /// The rule's ID.
    pub id: String,
    /// One cell per protocol version, or a single one for a rule that doesn't depend on it.
    pub cells: Vec<Cell>,
}

/// What shows a rule for one protocol version.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Cell {
    /// The version, unless the rule is independent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub protocol_version: Option<String>,
    /// Whether the rule's table has it checked there.
    pub applies: bool,
    /// Whether any document could make it fire there, as far as is known.
    pub can_fire: bool,
    /// The fixtures in which it reports, and the cases that end in its failure.
    pub fires: Vec<String>,
    /// The fixtures in which it runs and reports nothing, and the cases that succeed.
    pub passes: Vec<String>,
}

impl Cell {
    /// Whether the rule could fire here, and no fixture makes it.
    pub fn lacks_firing(&self) -> bool {
        self.can_fire && self.fires.is_empty()
    }
}

/// One fixture or case in which a rule was at work.
pub(crate) struct Sighting<'a> {
    pub name: &'a str,
    pub suite: Suite,
    pub version: Option<&'a str>,
    pub fires: bool,
}

impl<'a> Baseline<'a> {
    /// Runs a spec's fixtures and cases. Fails if one of them can't be run.
    pub fn run(spec: &'a Spec) -> Result<Self, FileError> {
        let listing = fixtures::list(spec)?;
        listing.require_fixtures(spec)?;
        let validator = Validator::new(spec)?;
        let fixtures = listing
            .fixtures
            .into_iter()
            .map(|name| (Suite::Fixtures, name));
        let decodings = listing
            .serialization
            .into_iter()
            .map(|name| (Suite::Serialization, name));
        let documents =
            documents::validate(spec, fixtures.chain(decodings).collect(), &validator, None)?;
        if let Some((_, error)) = documents
            .iter()
            .find_map(|document| document.answer.as_ref().err())
        {
            return Err(error.clone());
        }
        let run = |name: &String| operations::run(spec, name, &validator);
        let operations: Vec<Operated> = listing.operations.par_iter().map(run).collect();
        let not_run = (operations.iter())
            .filter(|case| case.content.is_none() || !case.outcome.status.is_judged());
        if let Some(fault) = not_run.flat_map(|case| &case.outcome.faults).next() {
            return Err(FileError {
                position: Some(fault.position),
                ..FileError::new(&fault.file, &fault.message)
            });
        }
        Ok(Self {
            spec,
            validator,
            documents,
            operations,
        })
    }

    /// The coverage of each active rule, by ID.
    pub fn coverage(&self) -> Vec<RuleCoverage> {
        let sightings = self.sightings();
        let cover = |rule: &Rule| {
            let seen = sightings.get(&*rule.id).map_or(&[][..], Vec::as_slice);
            let cell = |version: Option<&String>| {
                let here = seen
                    .iter()
                    .filter(|seen| version.is_none() || seen.version == version.map(|v| &**v));
                let names = |fires| {
                    here.clone()
                        .filter(|seen| seen.fires == fires)
                        .map(|seen| seen.name.into())
                        .collect()
                };
                let applies = version.is_none_or(|version| rule.applies_to(version));
                let fires: Vec<String> = names(true);
                let could = || can_report(&self.validator, rule, version.map(|v| &**v));
                Cell {
                    protocol_version: version.cloned(),
                    applies,
                    can_fire: applies && (!fires.is_empty() || could()),
                    fires,
                    passes: names(false),
                }
            };
            let cells = match rule.table() {
                Some(_) => self
                    .spec
                    .protocol_versions
                    .iter()
                    .map(Some)
                    .map(cell)
                    .collect(),
                None => vec![cell(None)],
            };
            RuleCoverage {
                id: rule.id.clone(),
                cells,
            }
        };
        self.spec
            .rules
            .iter()
            .filter(|rule| rule.is_active())
            .map(cover)
            .collect()
    }

    /// Where each rule was at work. A case that doesn't end as it says shows nothing.
    pub(crate) fn sightings(&self) -> HashMap<&str, Vec<Sighting<'_>>> {
        let mut sightings: HashMap<&str, Vec<Sighting>> = HashMap::new();
        for document in &self.documents {
            let (name, suite) = (&*document.name, document.suite);
            let mut add = |rule, version, fires| {
                (sightings.entry(rule).or_default()).push(Sighting {
                    name,
                    suite,
                    version,
                    fires,
                });
            };
            let Ok(report) = &document.answer else {
                continue;
            };
            if suite == Suite::Serialization {
                let is_rejected = document.decoded.is_err();
                if is_rejected == name.contains("/expected-invalid/") {
                    add(SERIALIZATION, None, is_rejected);
                }
                continue;
            }
            if report
                .findings
                .iter()
                .any(|finding| finding.rule == SERIALIZATION)
            {
                add(SERIALIZATION, None, true);
            }
            for result in &report.results {
                let version = result.protocol_version.as_deref();
                match result.status {
                    ResultStatus::Failed | ResultStatus::Warning => {
                        add(&result.rule, version, true)
                    }
                    ResultStatus::Passed => add(&result.rule, version, false),
                    _ => {}
                }
            }
        }
        let passing = self
            .operations
            .iter()
            .filter(|case| case.outcome.status == Status::Passed);
        let is_candidate = |rule: &&Rule| {
            rule.enforcement == Enforcement::External || rule.kind == Kind::Preservation
        };
        let candidates: Vec<&Rule> = self.spec.rules.iter().filter(is_candidate).collect();
        for Operated { content, outcome } in passing {
            let Some(case) = content else { continue };
            let version = match &case.operation {
                Operation::View { version } | Operation::Project { version, .. } => {
                    Some(&**version)
                }
                Operation::Merge => None,
            };
            let (name, fires) = (&*outcome.name, !operations::succeeds(case));
            for rule in candidates
                .iter()
                .filter(|rule| operations::can_show(case, rule).is_ok())
            {
                // Only its record can tell which cases have something for a preservation rule to keep.
                if rule.kind != Kind::Preservation
                    || rule.fixtures.iter().any(|cited| cited.path == name)
                {
                    let suite = Suite::Operations;
                    (sightings.entry(&rule.id).or_default()).push(Sighting {
                        name,
                        suite,
                        version,
                        fires,
                    });
                }
            }
        }
        sightings
    }
}
