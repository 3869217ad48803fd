//! Which fixtures make each rule fire, and which make it pass, for each protocol version.

use std::collections::HashMap;

use mcprules_model::{Diagnostic, Enforcement, Kind, ResultStatus, Rule, Spec};
use mcprules_validate::SERIALIZATION;

use serde::Serialize;

use crate::cases::Operation;
use crate::mutation::cells::can_report;
use crate::run::{Engine, Performed, Run, Status, Suite};

/// A spec's fixtures and cases, with what each of them gave.
pub struct Baseline<'a> {
    pub(crate) spec: &'a Spec,
    pub(crate) run: Run<'a>,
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

/// The hits of each rule, by its ID.
pub(crate) type Hits<'a> = HashMap<&'a str, Vec<Hit<'a>>>;

/// One fixture or case in which a rule was at work.
pub(crate) struct Hit<'a> {
    pub name: &'a str,
    pub suite: Suite,
    pub version: Option<&'a str>,
    pub fires: bool,
}

impl<'a> Baseline<'a> {
    /// Runs a spec's fixtures and cases. Fails if one of them can't be run.
    pub fn run(spec: &'a Spec) -> Result<Self, Diagnostic> {
        let run = Run::new(spec, Engine::new(spec, None)?, |suite, _| {
            suite != Suite::Examples
        })?;
        run.require_fixtures()?;
        run.require_results()?;
        Ok(Self { spec, run })
    }

    /// The coverage of each active rule, by ID.
    pub fn coverage(&self) -> Vec<RuleCoverage> {
        let hits = self.hits();
        let cover = |rule: &Rule| {
            let seen = hits.get(&*rule.id).map_or(&[][..], Vec::as_slice);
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
                let could = || can_report(self.run.validator(), rule, version.map(|v| &**v));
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
    pub(crate) fn hits(&self) -> Hits<'_> {
        let mut hits: HashMap<&str, Vec<Hit>> = HashMap::new();
        for document in &self.run.documents {
            let (name, suite) = (&*document.name, document.suite);
            let mut add = |rule, version, fires| {
                (hits.entry(rule).or_default()).push(Hit {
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
                let is_rejected = document.document.decoded.is_err();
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
            .run
            .operations
            .iter()
            .filter(|case| case.status == Status::Passed);
        let is_candidate = |rule: &&Rule| {
            rule.enforcement == Enforcement::External || rule.kind == Kind::Preservation
        };
        let candidates: Vec<&Rule> = self.spec.rules.iter().filter(is_candidate).collect();
        for Performed {
            case: content,
            name,
            ..
        } in passing
        {
            let Some(case) = content else { continue };
            let version = match &case.operation {
                Operation::View { version } | Operation::Project { version, .. } => {
                    Some(&**version)
                }
                Operation::Merge => None,
            };
            let (name, fires) = (&**name, !case.succeeds());
            for rule in candidates.iter().filter(|rule| case.can_show(rule).is_ok()) {
                // Only its record can tell which cases have something for a preservation rule to keep.
                if rule.kind != Kind::Preservation
                    || rule.fixtures.iter().any(|cited| cited.path == name)
                {
                    let suite = Suite::Operations;
                    (hits.entry(&rule.id).or_default()).push(Hit {
                        name,
                        suite,
                        version,
                        fires,
                    });
                }
            }
        }
        hits
    }
}
