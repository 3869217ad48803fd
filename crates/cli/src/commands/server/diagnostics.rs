//! Findings as the protocol's diagnostics.

use lsp_types::{
    CodeDescription, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location,
};
use mcprules_model::text::printable;
use mcprules_model::{Lines, Severity};

use super::document::{Document, Marked};
use super::positions::range_of;
use super::rules::Rules;
use crate::render;

const SOURCE: &str = "mcprules";

pub(super) fn of(document: &Document, rules: &Rules) -> Vec<Diagnostic> {
    let lines = document.lines();
    let caveat = document.caveat().map(|caveat| Diagnostic {
        range: range_of(&lines, &lines.span(1)),
        severity: Some(DiagnosticSeverity::Warning),
        source: Some(SOURCE.into()),
        message: printable(caveat).into_owned().into(),
        ..Diagnostic::default()
    });
    let findings = (document.findings()).map(|it| of_finding(it, document, &lines, rules));
    caveat.into_iter().chain(findings).collect()
}

pub(super) fn of_finding(
    marked: &Marked,
    document: &Document,
    lines: &Lines,
    rules: &Rules,
) -> Diagnostic {
    let finding = &marked.finding;
    let related = marked
        .related
        .iter()
        .map(|(span, label)| DiagnosticRelatedInformation {
            location: Location::new(document.uri.clone(), range_of(lines, span)),
            message: (*label).into(),
        });
    Diagnostic {
        range: range_of(lines, &marked.span),
        severity: Some(match finding.severity {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
        }),
        code: Some(finding.rule.clone().into()),
        code_description: (rules.page(&finding.rule)).map(|it| CodeDescription::new(it.into())),
        source: Some(SOURCE.into()),
        message: render::with_help(&render::headline(finding), &finding.help).into(),
        related_information: (!marked.related.is_empty()).then(|| related.collect()),
        ..Diagnostic::default()
    }
}
