//! One document's findings, in each output format.

use std::io::Write;

use anyhow::Result;
use mcprules_model::text::printable;
use mcprules_model::{
    Finding, JsonResult, Lines, Located, Marks, Position, Report, SCOPE, Source, Spec, Stage, Value,
};
use rayon::prelude::*;

use crate::output::{self, BOLD, Sink};
use crate::render;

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

/// A validated document, without its tree.
pub(super) struct Judged {
    pub source: Source,
    pub report: Report,
    marks: Vec<Marks>,
}

/// The message and the versions that it concerns.
pub(super) fn headline(finding: &Finding) -> String {
    match finding.versions_note() {
        Some(versions) => format!("{} ({versions})", printable(&finding.message)),
        None => printable(&finding.message).into(),
    }
}

impl Judged {
    pub fn new(source: Source, report: Report, format: Format) -> Self {
        // The JSON result finds its own.
        let marks = source.mark(report.findings.iter().filter(|_| format != Format::Json));
        Self {
            source,
            report,
            marks,
        }
    }

    pub fn located(&self) -> impl Iterator<Item = Located<'_>> {
        Located::all(&self.source, &self.report.findings).into_iter()
    }

    /// Writes each finding as `show` has it, in pieces.
    fn write_findings(
        &self,
        sink: Sink,
        show: impl Fn(&Lines, &Finding, &Marks) -> String + Sync,
    ) -> Result<()> {
        let lines = std::sync::LazyLock::new(|| self.source.lines());
        for (findings, marks) in (self.report.findings.chunks(PIECE)).zip(self.marks.chunks(PIECE))
        {
            let findings = findings.par_iter().zip(marks).with_min_len(32);
            let shown = findings.map(|(finding, marks)| show(&lines, finding, marks));
            sink(&shown.collect::<String>())?;
        }
        Ok(())
    }

    pub fn write_text(&self, sink: Sink) -> Result<()> {
        self.write_findings(sink, |lines, finding, marks| {
            render::diagnostic(&finding.to_diagnostic(&self.source, lines, marks))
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
        self.write_findings(sink, |lines, finding, marks| {
            let Position { line, column } = lines.position(marks.location.start);
            let (severity, rule) = (finding.severity, &finding.rule);
            let style = output::style_of(severity);
            format!(
                "{BOLD}{file}{BOLD:#}:{line}:{column}: {style}{severity}[{rule}]{style:#}: {}\n",
                headline(finding)
            )
        })
    }

    pub fn write_json(&self, sink: Sink, spec: &Spec, deny_warnings: bool) -> Result<()> {
        let result = JsonResult {
            profile: deny_warnings.then_some("deny-warnings"),
            ..JsonResult::new(spec, &self.source, &self.report)
        };
        let mut out = output::stream(sink, true);
        serde_json::to_writer(&mut out, &result)?;
        writeln!(out)?;
        Ok(out.flush()?)
    }
}

/// Leaves one finding for a file that isn't a description of this version at all: the others
/// would only say the same in many ways.
pub(crate) fn condense(report: &mut Report, document: &Value, spec: &Spec) {
    let version = &spec.version;
    let at = |pointer: &str| {
        let is_there = |it: &&Finding| it.detail.is_some() && it.path.to_string() == pointer;
        report.errors().find(is_there).cloned()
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
        None if document.get(SCOPE).is_none() => (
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
