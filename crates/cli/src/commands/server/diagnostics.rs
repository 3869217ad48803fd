//! Findings as the protocol's diagnostics.

use lsp_types::{
    CodeDescription, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location,
};
use mcprules_model::Severity;
use mcprules_model::text::printable;

use super::document::{Document, Marked};
use super::positions::Positions;
use super::rules::Rules;

const SOURCE: &str = "mcprules";

pub(super) fn of(document: &Document, rules: &Rules) -> Vec<Diagnostic> {
    let positions = Positions::new(&document.text);
    let caveat = document.caveat().map(|caveat| Diagnostic {
        range: positions.range(&positions.first_line(&(0..document.text.len()))),
        severity: Some(DiagnosticSeverity::Warning),
        source: Some(SOURCE.into()),
        message: printable(caveat).into_owned().into(),
        ..Diagnostic::default()
    });
    let findings = (document.findings()).map(|it| of_finding(it, document, &positions, rules));
    caveat.into_iter().chain(findings).collect()
}

pub(super) fn of_finding(
    marked: &Marked,
    document: &Document,
    positions: &Positions,
    rules: &Rules,
) -> Diagnostic {
    let finding = &marked.finding;
    let mut message = printable(&finding.message).into_owned();
    message.extend(finding.versions_note().map(|it| format!(" ({it})")));
    message.extend((finding.help.iter()).map(|it| format!("\nhelp: {}", printable(it))));
    let related = marked
        .related
        .iter()
        .map(|(span, label)| DiagnosticRelatedInformation {
            location: Location::new(document.uri.clone(), positions.range(span)),
            message: (*label).into(),
        });
    Diagnostic {
        range: positions.range(&marked.span),
        severity: Some(match finding.severity {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
        }),
        code: Some(finding.rule.clone().into()),
        code_description: (rules.page(&finding.rule)).map(|it| CodeDescription::new(it.into())),
        source: Some(SOURCE.into()),
        message: message.into(),
        related_information: (!marked.related.is_empty()).then(|| related.collect()),
        ..Diagnostic::default()
    }
}
