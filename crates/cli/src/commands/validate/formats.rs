//! One document's findings, in each output format.

use anyhow::Result;
use mcprules_model::text::printable;
use mcprules_model::{
    Finding, Lines, Marks, NotChecked, Position, Report, Source, Spec, Stage, Value,
};
use rayon::prelude::*;
use serde::Serialize;

use crate::output::{self, BOLD};
use crate::render::{self, Listing};

/// How many findings are turned into text at a time.
pub(super) const PIECE: usize = 4096;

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

/// What a JSON result has before its diagnostics.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct JsonHead<'a> {
    file: &'a str,
    spec: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    profile: Option<&'static str>,
    /// The result format defines this by the diagnostics alone.
    valid: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    complete: Option<bool>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    not_checked: Vec<NotChecked>,
}

/// A validated document, without its tree.
pub(super) struct Document {
    pub source: Source,
    pub report: Report,
    marks: Vec<Marks>,
}

/// Takes each piece of some output, in order.
pub(super) type Sink<'a> = &'a mut dyn FnMut(&str) -> Result<()>;

impl<'a> Located<'a> {
    fn new(finding: &'a Finding, marks: &Marks, lines: &Lines) -> Self {
        Self {
            finding,
            start: lines.position(marks.location.start),
            end: lines.position(marks.location.end),
            definition: finding
                .definition()
                .map(|_| lines.position(marks.focus.start)),
        }
    }
}

/// The message and the versions that it concerns.
fn headline(finding: &Finding) -> String {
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

impl Document {
    pub fn new(source: Source, report: Report) -> Self {
        let marks = match report.findings.is_empty() {
            true => Vec::new(),
            false => source.mark(&report.findings),
        };
        Self {
            source,
            report,
            marks,
        }
    }

    pub fn located(&self) -> impl Iterator<Item = Located<'_>> {
        let lines = std::cell::LazyCell::new(|| self.source.lines());
        let findings = self.report.findings.iter().zip(&self.marks);
        findings.map(move |(finding, marks)| Located::new(finding, marks, &lines))
    }

    /// Writes each finding as `show` has it, in pieces, with a separator between any two.
    fn write_findings(
        &self,
        sink: Sink,
        separator: &str,
        show: impl Fn(&Listing, &Finding, &Marks) -> Result<String> + Sync,
    ) -> Result<()> {
        if self.marks.is_empty() {
            return Ok(());
        }
        let listing = Listing::new(&self.source);
        let pieces = (self.report.findings.chunks(PIECE)).zip(self.marks.chunks(PIECE));
        for (index, (findings, marks)) in pieces.enumerate() {
            let findings = findings.par_iter().zip(marks).with_min_len(32);
            let shown = findings.map(|(finding, marks)| show(&listing, finding, marks));
            sink(if index > 0 { separator } else { "" })?;
            sink(&shown.collect::<Result<Vec<_>>>()?.join(separator))?;
        }
        Ok(())
    }

    pub fn write_text(&self, sink: Sink) -> Result<()> {
        self.write_findings(sink, "", |listing, finding, marks| {
            Ok(listing.finding(finding, marks.clone()))
        })?;
        let errors = match self.report.stopped_at {
            None | Some(Stage::Semantics) => return Ok(()),
            Some(Stage::Decoding) => "syntax",
            Some(Stage::Schema | Stage::ResolvedSchema) => "structure",
            Some(Stage::References) => "references",
        };
        sink(&format!(
            "{BOLD}note{BOLD:#}: {}: the later checks did not run, because of the errors in its {errors}\n\n",
            printable(&self.source.name)
        ))
    }

    pub fn write_short(&self, sink: Sink) -> Result<()> {
        let file = printable(&self.source.name);
        self.write_findings(sink, "", |listing, finding, marks| {
            let Position { line, column } = listing.lines.position(marks.location.start);
            let (severity, rule) = (finding.severity, &finding.rule);
            let style = output::style_of(severity);
            Ok(format!(
                "{BOLD}{file}{BOLD:#}:{line}:{column}: {style}{severity}[{rule}]{style:#}: {}\n",
                headline(finding)
            ))
        })
    }

    pub fn write_json(&self, sink: Sink, spec: &Spec, deny_warnings: bool) -> Result<()> {
        let not_checked = self.report.not_checked();
        let head = output::json_members(&JsonHead {
            file: &self.source.name,
            spec: spec.label(),
            profile: deny_warnings.then_some("deny-warnings"),
            valid: !self.report.has_errors(),
            complete: (!not_checked.is_empty()).then_some(false),
            not_checked,
        })?;
        sink(&format!(r#"{{{head},"diagnostics":["#))?;
        self.write_findings(sink, ",", |listing, finding, marks| {
            output::json(&Located::new(finding, marks, &listing.lines))
        })?;
        let results = output::json(&self.report.results)?;
        sink(&format!("],\"results\":{results}}}\n"))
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
