//! The records against what their fixtures really show.

use std::collections::{BTreeMap, HashMap, HashSet};

use mcprules_model::{Citation, Finding, Level, Outcome, Owner, Rule, Severity, Spec};
use mcprules_validate::{SERIALIZATION, Validator, implements};

use super::documents::{self, Document};
use super::fault::{Fault, Kind};
use super::judge::rejection;
use super::operations::{self, Operated};
use super::verdict::{Cited, Status, Suite};
use crate::citations::{self, Precision, pointer};
use crate::records::Record;
use crate::{cases, fixtures};

/// What came of checking the citations.
#[derive(Default)]
pub(super) struct Citations {
    pub cited: Vec<Cited>,
    /// Each with the name of the cited fixture.
    pub faults: Vec<(String, Fault)>,
}

/// The fixtures and cases of a run, by name.
pub(super) struct Shown<'a> {
    documents: HashMap<&'a str, &'a Document>,
    operations: HashMap<&'a str, &'a Operated>,
    precision: Precision,
}

impl<'a> Shown<'a> {
    pub fn new(
        documents: &'a [Document],
        operations: &'a [Operated],
        precision: Precision,
    ) -> Self {
        let citable = documents
            .iter()
            .filter(|document| document.suite != Suite::Examples);
        Self {
            documents: citable
                .map(|document| (&*document.name, document))
                .collect(),
            operations: operations
                .iter()
                .map(|case| (&*case.outcome.name, case))
                .collect(),
            precision,
        }
    }

    /// Checks the citations of active rules whose fixtures are `selected`.
    pub fn citations(&self, records: &[Record], selected: impl Fn(&str) -> bool) -> Citations {
        let mut checked = Citations::default();
        for &record in records.iter().filter(|record| record.rule.is_active()) {
            let citations = record.rule.fixtures.iter().enumerate();
            for (index, citation) in citations.filter(|(_, citation)| selected(&citation.path)) {
                let holds = self.holds(record.rule, citation).unwrap_or_else(|cause| {
                    let Citation { path, outcome, .. } = citation;
                    let place = pointer(&citation.pointer);
                    let message = format!("cites {path} at {place} as `{outcome}`, but {cause}");
                    let fault = Fault::new(Kind::Citation, message);
                    let fault = fault.at_field(record, &format!("fixtures/{index}/path"));
                    checked.faults.push((path.clone(), fault));
                    false
                });
                checked.cited.push(Cited {
                    rule: record.rule.id.clone(),
                    citation: citation.clone(),
                    holds,
                });
            }
        }
        checked
    }

    /// `Ok(false)` is for a citation of a case that has a fault of its own, and so shows nothing.
    fn holds(&self, rule: &Rule, citation: &Citation) -> Result<bool, String> {
        if let Some(Operated { content, outcome }) = self.operations.get(&*citation.path) {
            let Some(case) = content else {
                return Ok(false);
            };
            citations::fragment(citation, &case.content)?;
            citations::check_case(citation, operations::succeeds(case))?;
            operations::can_show(case, rule)?;
            return Ok(outcome.status == Status::Passed);
        }
        let document = (self.documents.get(&*citation.path)).ok_or("there is no such fixture")?;
        let Ok(report) = &document.answer else {
            return Ok(false);
        };
        match document.suite {
            Suite::Fixtures => {
                citations::check(rule, citation, document.value(), report, self.precision)
            }
            _ if rule.id != SERIALIZATION => Err("decoding doesn't check that rule".into()),
            _ if !citation.pointer.is_empty() => {
                Err("a decoding case is cited whole, with the pointer \"\"".into())
            }
            _ => citations::check_case(citation, rejection(report).is_none()),
        }
        .map(|()| true)
    }
}

/// Runs one citation's fixture or case with a tracing validator. The error says why that doesn't
/// show what is cited.
pub fn demonstrate(
    spec: &Spec,
    validator: &Validator,
    rule: &Rule,
    citation: &Citation,
) -> Result<(), String> {
    if !implements(rule) {
        return Err("it was not run, as mcprules has no check for this rule".into());
    }
    let (name, mut documents, mut operations) = (&citation.path, Vec::new(), Vec::new());
    if cases::is_case(name) {
        operations.push(operations::run(spec, name, validator));
    } else {
        let suite = match name.starts_with(fixtures::SERIALIZATION) {
            true => Suite::Serialization,
            false => Suite::Fixtures,
        };
        let validated = documents::validate(spec, vec![(suite, name.clone())], validator, None);
        documents = validated.map_err(|error| format!("it was not run: {}", error.message))?;
    }
    if Shown::new(&documents, &operations, Precision::Fragment).holds(rule, citation)? {
        return Ok(());
    }
    Err(match operations.first().map(|case| case.outcome.status) {
        Some(Status::Wrong) => "the case fails the gate".into(),
        _ => "it could not be run".into(),
    })
}

/// Each severity that a rule reports in the fixtures must be cited, and must suit the rule's level.
pub(super) fn severities(spec: &Spec, records: &[Record], documents: &[Document]) -> Vec<Fault> {
    let mut firsts: BTreeMap<(&str, Severity), (&Document, &Finding)> = BTreeMap::new();
    for document in documents
        .iter()
        .filter(|document| document.suite == Suite::Fixtures)
    {
        for finding in document.answer.iter().flat_map(|report| &report.findings) {
            (firsts.entry((&finding.rule, finding.severity))).or_insert((document, finding));
        }
    }
    let mut faults = Vec::new();
    let mut undeclared = HashSet::new();
    for ((id, severity), (document, finding)) in firsts {
        let at = records.partition_point(|record| *record.rule.id < *id);
        let record = records
            .get(at)
            .filter(|record| record.rule.id == id && record.rule.is_active());
        let Some(&record) = record else {
            let state = if spec.rule(id).is_some() {
                "is retired"
            } else {
                "has no record"
            };
            let fault = Fault::new(
                Kind::Result,
                format!("the validator reports `{id}`, which {state}"),
            );
            if undeclared.insert(id) {
                faults.push(fault.of_rule(id).in_file(&document.source.name));
            }
            continue;
        };
        let (rule, fixture) = (record.rule, &document.name);
        let outcome = match severity {
            Severity::Error => Outcome::Error,
            Severity::Warning => Outcome::Warning,
        };
        if !rule
            .fixtures
            .iter()
            .any(|citation| citation.outcome == outcome)
        {
            let message = format!(
                "reports {severity}s, as in {fixture}, but cites no fixture with the outcome `{outcome}`"
            );
            let place = finding.definition().unwrap_or(&finding.path);
            let help = format!(
                "add `{{path: {fixture}, pointer: \"{place}\", outcome: {outcome}}}` to its `fixtures`"
            );
            faults.push(
                Fault::new(Kind::Severity, message)
                    .help(help)
                    .at_field(record, "fixtures"),
            );
        }
        if let (Owner::Mcp, Some(level @ (Level::Should | Level::May)), Severity::Error) =
            (rule.owner, rule.requirement, severity)
        {
            let message = format!(
                "an MCP rule of level `{level}` may only warn, but it reports an error in {fixture}"
            );
            faults.push(Fault::new(Kind::Severity, message).at_field(record, "requirement"));
        }
    }
    faults
}
