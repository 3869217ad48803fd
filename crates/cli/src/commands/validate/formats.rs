//! One document's findings, in each output format.

use anyhow::Result;
use mcprules_model::text::printable;
use mcprules_model::{Finding, Position, Report, RuleResult, Source, Spec, Value};
use serde::Serialize;

use super::sarif;
use crate::output::{self, BOLD};
use crate::render;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub(super) enum Format {
    /// Each finding with its source lines and a fix
    #[default]
    Text,
    /// One line for each finding
    Short,
    /// One line for each document, in validation result format 1.4.0
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations of GitHub Actions
    Github,
}

/// A finding with the start and the end of its location.
#[derive(Serialize)]
pub(super) struct Located<'a> {
    #[serde(flatten)]
    pub finding: &'a Finding,
    #[serde(flatten)]
    pub start: Position,
    #[serde(skip)]
    pub end: Position,
    /// The start of the offending text inside a component.
    #[serde(skip)]
    pub definition: Option<Position>,
}

#[derive(Serialize)]
struct JsonResult<'a> {
    file: &'a str,
    spec: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    profile: Option<&'static str>,
    valid: bool,
    diagnostics: Vec<Located<'a>>,
    results: &'a [RuleResult],
}

fn locate<'a>(source: &Source, findings: &'a [Finding]) -> Vec<Located<'a>> {
    if findings.is_empty() {
        return Vec::new();
    }
    let lines = source.lines();
    let located = findings
        .iter()
        .zip(source.mark(findings))
        .map(|(finding, marks)| Located {
            finding,
            start: lines.position(marks.location.start),
            end: lines.position(marks.location.end),
            definition: finding
                .definition()
                .map(|_| lines.position(marks.focus.start)),
        });
    located.collect()
}

/// The message and the versions that it concerns.
pub(super) fn headline(finding: &Finding) -> String {
    let versions = render::versions(finding).map(|versions| format!(" ({versions})"));
    format!(
        "{}{}",
        printable(&finding.message),
        versions.unwrap_or_default()
    )
}

/// The headline, and the fix on a second line.
pub(super) fn with_help(finding: &Finding) -> String {
    let help = finding
        .help
        .as_ref()
        .map(|help| format!("\nhelp: {}", printable(help)));
    headline(finding) + &help.unwrap_or_default()
}

impl Format {
    pub(super) fn write(
        self,
        source: &Source,
        report: &Report,
        spec: &Spec,
        deny_warnings: bool,
    ) -> Result<String> {
        let (file, located) = (&source.name, || locate(source, &report.findings));
        let each = |line: &dyn Fn(Located) -> String| located().into_iter().map(line).collect();
        Ok(match self {
            Self::Text => render::findings(source, &report.findings),
            Self::Short => each(&|Located {
                                      finding,
                                      start: Position { line, column },
                                      ..
                                  }| {
                let (severity, rule, style) = (
                    finding.severity,
                    &finding.rule,
                    output::style_of(finding.severity),
                );
                let place = format!("{BOLD}{}{BOLD:#}:{line}:{column}", printable(file));
                format!(
                    "{place}: {style}{severity}[{rule}]{style:#}: {}\n",
                    headline(finding)
                )
            }),
            Self::Github => each(&|Located { finding, start, .. }| {
                output::github_annotation(
                    finding.severity,
                    file,
                    Some(start),
                    &finding.rule,
                    &with_help(finding),
                )
            }),
            Self::Sarif => sarif::results(file, &located())?,
            Self::Json => output::json_line(&JsonResult {
                file,
                spec: spec.label(),
                profile: deny_warnings.then_some("deny-warnings"),
                valid: !report.has_errors(),
                diagnostics: located(),
                results: &report.results,
            })?,
        })
    }
}

/// Leaves one finding for a file that isn't a description of this version at all: the others
/// would only say the same in many ways.
pub(crate) fn condense(report: &mut Report, document: &Value, spec: &Spec) {
    let version = &spec.version;
    let at = |pointer: &str| {
        let mut errors = report.errors().filter(|finding| finding.detail.is_some());
        errors
            .find(|finding| finding.path.to_string() == pointer)
            .cloned()
    };
    let (finding, message, help) = match document.get("mcpdesc") {
        Some(written @ (Value::String(_) | Value::Number(_))) => (
            at("/mcpdesc"),
            format!(
                "the document is for MCP Description {written}, and these rules are for {version}"
            ),
            format!(
                "convert it and set `mcpdesc` to `{version}`, or choose its own rules with `--spec`"
            ),
        ),
        None if document.get("protocolVersions").is_none() => (
            at(""),
            "this is not an MCP description: it has no `mcpdesc` member".into(),
            format!(
                "a description is an object with `mcpdesc` as `{version}`, `info` and `protocolVersions`"
            ),
        ),
        _ => return,
    };
    if let Some(finding) = finding {
        report.findings = vec![Finding {
            message,
            help: Some(help),
            ..finding
        }];
    }
}
