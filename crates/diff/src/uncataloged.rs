//! A side from before rules were cataloged, which has only a schema and fixtures.
//!
//! It runs its own schema under the other side's rules. What it asks beyond the schema is known
//! only from the folders of its fixtures, or from its own validator.

use std::collections::HashMap;

use mcprules_conformance::external::External;
use mcprules_conformance::fixtures::Folder;
use mcprules_conformance::run::Engine;
use mcprules_model::{Diagnostic, Finding, Path, Report, ResultStatus, RuleResult, Severity};
use mcprules_model::{SkipReason, Source, Spec, Stage};
use mcprules_validate::{Format, SERIALIZATION};

use crate::findings::Difference;
use crate::sides::Sides;

/// What stands for the rule of a finding that no rule of the other side accounts for.
pub(crate) const UNATTRIBUTED: &str = "unattributed";

/// A spec with the catalog of another.
pub(crate) fn with_catalog_of(spec: &Spec, other: &Spec) -> Spec {
    let own = spec.clone();
    Spec {
        origin: own.origin,
        version: own.version,
        layout: own.layout,
        schema: own.schema,
        protocol_versions: own.protocol_versions,
        unshaped: own.unshaped,
        files: own.files,
        ..other.clone()
    }
}

/// The side's own validator, whose findings needn't name a rule.
pub(crate) fn own_engine(validator: &External) -> Result<Engine, Diagnostic> {
    let schema = "{required: [valid, diagnostics], properties: {diagnostics: {items: {required: [severity, path]}}}}";
    let format = Format::new(Source::new("result.yaml", schema).parse_tree()?)?;
    Ok(Engine::External(validator.clone(), format.into()))
}

/// What tells how such a side judges a document.
pub(crate) struct Uncataloged {
    /// The folder of each of its fixtures, under the name by which that is run.
    pub folders: HashMap<String, Folder>,
    pub validator: Option<Engine>,
}

impl Uncataloged {
    /// Brings what the borrowed rules report on a fixture into line with its folder. Any other
    /// document that they don't reject has no verdict.
    pub fn by_folder(&self, document: &str, report: &mut Report) {
        let Some(&folder) = self.folders.get(document) else {
            return report.results.push(RuleResult {
                rule: UNATTRIBUTED.into(),
                protocol_version: None,
                status: ResultStatus::NotEvaluated,
                reason: Some(SkipReason::NotImplemented),
            });
        };
        let gravest = match folder {
            Folder::Invalid => Some(Severity::Error),
            Folder::Warning => Some(Severity::Warning),
            Folder::Valid => None,
        };
        report.results.clear();
        report.findings.retain(|it| {
            is_structural(it) || folder == Folder::Invalid || gravest == Some(it.severity)
        });
        report.stopped_at = report.stopped_at.filter(|_| report.has_errors());
        if let Some(severity) = gravest
            && !report.has_errors()
            && Folder::for_report(report) != folder
        {
            let message = format!("it lies in `{}`", folder.name());
            (report.findings).push(Finding::new("", severity, Path::default(), message));
        }
    }
}

fn is_structural(finding: &Finding) -> bool {
    finding.detail.is_some() || finding.rule == SERIALIZATION
}

/// Whether each finding of a report names a rule of a spec.
pub(crate) fn names_rules(report: &Report, spec: &Spec) -> bool {
    (report.findings.iter()).all(|it| spec.rule(&it.rule).is_some())
}

/// A validator's report, or what the schema says if that rejects the document too.
pub(crate) fn in_schema_terms(own: Report, by_schema: Report) -> Report {
    let is_rejected = by_schema
        .stopped_at
        .is_some_and(|it| it != Stage::References);
    if is_rejected && own.has_errors() {
        by_schema
    } else {
        own
    }
}

/// Gives each finding that names no rule the one that the other side reports there.
pub(crate) fn attribute(report: &mut Report, other: &Report, spec: &Spec) {
    let is_named = |it: &Finding| is_structural(it) || spec.rule(&it.rule).is_some();
    for finding in report.findings.iter_mut().filter(|it| !is_named(it)) {
        let counterpart = other
            .findings
            .iter()
            .find(|it| overlap(it, finding) && is_named(it));
        finding.rule = counterpart.map_or(UNATTRIBUTED, |it| &it.rule).into();
    }
}

/// Whether a finding is news although the sides' rules and locations can't be lined up: an error
/// where the other side has none, or a warning about something that it has nothing to say about.
pub(crate) fn is_news(difference: &Difference, reports: Sides<&Report>) -> bool {
    let (finding, other) = (difference.finding, reports[difference.side.other()]);
    match finding.severity {
        Severity::Error => !other.has_errors(),
        Severity::Warning => !other.findings.iter().any(|it| overlap(it, finding)),
    }
}

fn overlap(a: &Finding, b: &Finding) -> bool {
    a.path.starts_with(&b.path) || b.path.starts_with(&a.path)
}
