//! SARIF 2.1.0.

use std::path::Path;

use anyhow::Result;
use mcprules_model::text::{counted, printable};
use mcprules_model::{Located, LocatedEdit, LocatedFix, Region, Severity, Spec};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::fingerprint;
use super::formats::{Judged, PIECE};
use super::summary::Profile;
use crate::output::{self, Sink, repository};
use crate::render::{fix_title, headline, with_help};

/// GitHub's code scanning rejects a run that has more.
const MOST_RESULTS: usize = 25_000;
/// Standard error names every file that has no verdict, and the log this many.
const MOST_FAILURES: usize = 1_000;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_');

/// The first results of each severity, as JSON.
#[derive(Default)]
pub(super) struct Results {
    errors: Vec<String>,
    warnings: Vec<String>,
    /// How many there would be without a limit.
    findings: usize,
}

impl Results {
    pub fn size(&self) -> usize {
        (self.errors.iter().chain(&self.warnings).map(String::len)).sum()
    }
}

/// What a run has gathered.
#[derive(Default)]
pub(super) struct Log {
    results: Results,
    /// Why the first files that have no verdict have none.
    notifications: Vec<Value>,
    failures: usize,
}

fn uri(file: &str) -> String {
    let path = match file {
        "-" => file.into(),
        _ => repository::path(file),
    };
    let is_full = Path::new(&path).has_root();
    let escaped = utf8_percent_encode(path.trim_start_matches('/'), ESCAPED);
    format!("{}{escaped}", if is_full { "file:///" } else { "" })
}

/// Braces would mark a placeholder (section 3.11.5).
fn without_placeholders(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

/// A plain text message. Brackets would mark a link (section 3.11.6).
fn message(text: &str) -> Value {
    let text = without_placeholders(text).replace('\\', r"\\");
    json!({"text": text.replace('[', r"\[").replace(']', r"\]")})
}

fn notification(level: Severity, text: &str) -> Value {
    json!({"level": level, "message": message(&printable(text))})
}

fn region(at: &Region) -> Value {
    json!({
        "startLine": at.line, "startColumn": at.column,
        "endLine": at.end_line, "endColumn": at.end_column,
    })
}

fn fix(fix: &LocatedFix, uri: &str) -> Value {
    let replacement = |edit: &LocatedEdit| {
        let deleted = region(&edit.region);
        json!({"deletedRegion": deleted, "insertedContent": {"text": edit.text}})
    };
    let replacements: Value = fix.edits.iter().map(replacement).collect();
    json!({
        "description": message(&fix_title(fix.title, fix.safe)),
        "artifactChanges": [{"artifactLocation": {"uri": uri}, "replacements": replacements}],
        "properties": {"safe": fix.safe},
    })
}

fn result(located: &Located, uri: &str, line_hash: Option<&String>) -> Value {
    let finding = located.finding;
    let location =
        |at| json!({"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region(at)}});
    let pointer = finding.path.to_string();
    let identity = [uri, &finding.rule, &pointer, &finding.message].join("\n");
    let mut result = json!({
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": message(&with_help(&headline(finding), &finding.help)),
        "locations": [location(&located.region)],
        "partialFingerprints": {
            "primaryLocationLineHash": line_hash,
            "finding/v1": fingerprint::of_text(&identity),
        },
        "properties": {"pointer": pointer},
    });
    let definition = (located.definition.iter()).map(|at| (at, "in this component"));
    let others = definition.chain(located.see_also.iter().map(|(at, label)| (at, *label)));
    let related = Vec::from_iter(others.map(|(at, label)| {
        let mut related = location(at);
        related["message"] = message(label);
        related
    }));
    if !related.is_empty() {
        result["relatedLocations"] = related.into();
    }
    if let Some(its) = &located.fix {
        result["fixes"] = json!([fix(its, uri)]);
    }
    result
}

fn descriptors(spec: &Spec) -> Result<Value> {
    let rules = spec.rules.iter().zip(mcprules_docgen::descriptions(spec)?);
    let descriptors = rules.map(|(rule, (text, markdown))| {
        let mut help = message(&text);
        help["markdown"] = without_placeholders(&markdown).into();
        json!({
            "id": rule.id,
            "shortDescription": message(&rule.title),
            "fullDescription": message(&rule.summary),
            "help": help,
        })
    });
    Ok(descriptors.collect())
}

impl Log {
    /// Those of a document's results for which there may still be room.
    pub fn results_of(&self, document: &Judged) -> Result<Results> {
        let first = |severity, room| {
            let findings = document.report.findings.iter();
            let findings = findings.filter(|it| it.severity == severity);
            let findings = Located::all(&document.source, findings.take(room));
            if findings.is_empty() {
                return Ok(Vec::new());
            }
            let lines = findings.iter().map(|it| it.region.line);
            let hashes = fingerprint::of_lines(&document.source.text, lines);
            let uri = uri(&document.source.name);
            let json = |it| output::json(&result(it, &uri, hashes.get(&it.region.line)));
            findings.iter().map(json).collect()
        };
        let room = MOST_RESULTS - self.results.errors.len();
        Ok(Results {
            errors: first(Severity::Error, room)?,
            warnings: first(Severity::Warning, room - self.results.warnings.len())?,
            findings: document.report.findings.len(),
        })
    }

    pub fn add(&mut self, more: Results) {
        let results = &mut self.results;
        results.findings += more.findings;
        results.errors.extend(more.errors);
        results.errors.truncate(MOST_RESULTS);
        results.warnings.extend(more.warnings);
        (results.warnings).truncate(MOST_RESULTS - results.errors.len());
    }

    /// Notes why a file has no verdict.
    pub fn fail(&mut self, file: Option<&str>, cause: &str) {
        self.failures += 1;
        if self.failures <= MOST_FAILURES {
            let mut notification = notification(Severity::Error, cause);
            if let Some(uri) = file.map(uri) {
                notification["locations"] =
                    json!([{"physicalLocation": {"artifactLocation": {"uri": uri}}}]);
            }
            self.notifications.push(notification);
        }
    }

    pub fn write(mut self, sink: Sink, spec: &Spec, profile: &Profile) -> Result<()> {
        if self.failures > MOST_FAILURES {
            let left_out = self.failures - MOST_FAILURES;
            let text = format!("no verdict for {}", counted(left_out, "more file"));
            (self.notifications).push(notification(Severity::Error, &text));
        }
        if self.results.findings > MOST_RESULTS {
            let left_out = self.results.findings - MOST_RESULTS;
            let text = format!(
                "{} left out: code scanning takes {MOST_RESULTS} results, and errors go first",
                counted(left_out, "finding")
            );
            output::eprint(&output::remark(Severity::Warning, &text));
            (self.notifications).push(notification(Severity::Warning, &text));
        }
        let mut run = json!({
            "tool": {"driver": {
                "name": "mcprules",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": descriptors(spec)?,
            }},
            "columnKind": "unicodeCodePoints",
            "invocations": [{
                "executionSuccessful": self.failures == 0,
                "toolExecutionNotifications": self.notifications,
            }],
            "properties": {
                "spec": spec.label(),
                "profile": if profile.deny_warnings { "deny-warnings" } else { "conformance" },
            },
        });
        if !profile.allowed().is_empty() {
            run["properties"]["allowedRules"] = profile.allowed().into();
        }
        let run = output::json(&run)?;
        let log = r#""$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0""#;
        // The run stays open, so that its results can follow in pieces.
        let run = run.strip_suffix('}').unwrap_or_default();
        sink(&format!(r#"{{{log},"runs":[{run},"results":["#))?;
        let mut results = self.results.errors;
        results.extend(self.results.warnings);
        for (index, piece) in results.chunks(PIECE).enumerate() {
            sink(if index > 0 { "," } else { "" })?;
            sink(&piece.join(","))?;
        }
        sink("]}]}\n")
    }
}
