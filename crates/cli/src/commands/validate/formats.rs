//! One document's findings, in each output format.

use std::io::Write;
use std::sync::LazyLock;

use anyhow::Result;
use mcprules_model::text::printable;
use mcprules_model::{
    Diagnostic, Finding, Fix, JsonResult, Lines, Marks, Position, Report, Source, Spec, Stage,
};
use rayon::prelude::*;

use super::folding::{Group, elsewhere, fold};
use super::summary::Profile;
use crate::output::github::Annotations;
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
}

/// The options that make a fix.
fn options_for(fix: &Fix) -> &'static str {
    if fix.is_safe {
        "--fix"
    } else {
        "--fix --unsafe-fixes"
    }
}

/// All that a format of one line says of a finding, beyond its place and rule.
fn one_line(lines: &Lines, finding: &Finding, marks: &Marks) -> String {
    let mut text = render::headline(finding);
    if finding.definition().is_some() {
        let line = lines.position(marks.focus.start).line;
        text += &format!(" (in the component, on line {line})");
    }
    if let Some(fix) = &finding.fix {
        text += &format!(" [fixable with {}]", options_for(fix));
    }
    text
}

/// Writes each item as `show` has it, in pieces.
fn write_all<T: Sync>(sink: Sink, items: &[T], show: impl Fn(&T) -> String + Sync) -> Result<()> {
    for piece in items.chunks(PIECE) {
        let text: String = piece.par_iter().with_min_len(32).map(&show).collect();
        sink(&text)?;
    }
    Ok(())
}

impl Judged {
    fn marked(&self) -> Vec<(&Finding, Marks)> {
        let findings = &self.report.findings;
        findings.iter().zip(self.source.mark(findings)).collect()
    }

    pub fn write_text(&self, sink: Sink) -> Result<()> {
        let (marked, lines) = (self.marked(), LazyLock::new(|| self.source.lines()));
        write_all(
            sink,
            &fold(&self.report.findings),
            |Group { shown, others }| {
                let ((finding, marks), mut remarks) = (&marked[*shown], Vec::new());
                if let Some(fix) = &finding.fix {
                    remarks.push(("fix", format!("`{}` will {}", options_for(fix), fix.title)));
                }
                if !others.is_empty() {
                    let line = |&other: &usize| lines.position(marked[other].1.location.start).line;
                    remarks.push(("note", elsewhere(others.iter().map(line).collect())));
                }
                let diagnostic = finding.to_diagnostic(&self.source, &lines, marks);
                render::with_remarks(&diagnostic, &remarks)
            },
        )?;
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
        let lines = LazyLock::new(|| self.source.lines());
        write_all(sink, &self.marked(), |(finding, marks)| {
            let Position { line, column } = lines.position(marks.location.start);
            let (severity, rule) = (finding.severity, &finding.rule);
            let style = output::style_of(severity);
            format!(
                "{BOLD}{file}{BOLD:#}:{line}:{column}: {style}{severity}[{rule}]{style:#}: {}\n",
                one_line(&lines, finding, marks)
            )
        })
    }

    /// Adds each finding to the annotations, or writes it for the log once those are full. `file` is
    /// as GitHub names it.
    pub fn annotate(&self, sink: Sink, file: &str, annotations: &mut Annotations) -> Result<()> {
        let lines = self.source.lines();
        for piece in self.marked().chunks(PIECE) {
            let left_out = piece.iter().filter_map(|(finding, marks)| {
                let at = lines.underlined(marks.location.clone());
                let (line, column) = (at.end_line, at.end_column);
                let annotation = Diagnostic {
                    severity: finding.severity,
                    code: finding.rule.clone(),
                    position: Some(lines.position(marks.location.start)),
                    help: finding.help.clone(),
                    ..Diagnostic::new(file, one_line(&lines, finding, marks))
                };
                annotations.add_until(&annotation, Some(Position { line, column }))
            });
            sink(&left_out.collect::<String>())?;
        }
        Ok(())
    }

    pub fn write_json(&self, sink: Sink, spec: &Spec, profile: &Profile) -> Result<()> {
        let result = JsonResult {
            profile: profile.deny_warnings.then_some("deny-warnings"),
            allowed_rules: profile.allowed(),
            ..JsonResult::new(spec, &self.source, &self.report)
        };
        let mut out = output::stream(sink, true);
        serde_json::to_writer(&mut out, &result)?;
        writeln!(out)?;
        Ok(out.flush()?)
    }
}
