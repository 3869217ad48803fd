//! Checks as data, levels and aliases: what a draft changes with no new binary.

#[path = "../common/mod.rs"]
mod common;

mod entries;
mod faults;
mod levels;
#[path = "../common/mcp_schema.rs"]
mod mcp_schema;
mod release;

use mcprules::{Diagnostic, Report, Source, Spec, Validator};
use serde_json::{Value as Json, json};

/// The rule that the tests give entries.
const RULE: &str = "mcpdesc.trial";

/// Our spec without its fixtures, with some more files and with an edit of each file's text.
fn our_spec(
    more: &[(&str, String)],
    edit: impl Fn(&str, String) -> String,
) -> Result<Spec, Diagnostic> {
    let files = mcprules::builtin().files;
    let mut paths = files.walk("rules").unwrap();
    paths.extend(["mcprules.yaml".into(), "fixtures/expectations.yaml".into()]);
    let text = |path: &String| edit(path, files.source(path).unwrap().text);
    let ours = paths.iter().map(|path| (path.as_str(), text(path)));
    mcprules::spec_from_files(ours.chain(more.iter().cloned()))
}

/// Our spec with one more rule, which has some more fields and a file of checks.
fn with_checks(fields: &str, checks: &str) -> Result<Validator, Diagnostic> {
    let table = if fields.contains("applicability") {
        ""
    } else {
        "applicability: {protocolVersions: independent},"
    };
    let record = format!("rules: [{{id: {RULE}, {table} {fields}}}]");
    let more = [
        ("rules/trial.yaml", record),
        ("rules/checks/trial.yaml", checks.into()),
    ];
    Validator::new(&our_spec(&more, |_, text| text)?)
}

/// Our spec with one more rule, which has one entry.
fn with_entry(entry: &str) -> Validator {
    with_checks("", &format!("{RULE}:\n  - {entry}\n")).unwrap()
}

/// A description of two protocol versions with some more members.
fn description(mut members: Json) -> Source {
    members["mcpdesc"] = json!("0.9.0");
    members["info"] = json!({"name": "ferry", "version": "1"});
    members["protocolVersions"] = json!(["2025-11-25", "2026-07-28"]);
    Source::new("a.json", format!("{members:#}"))
}

fn tool(name: &str, mut members: Json) -> Json {
    members["name"] = json!(name);
    let schema = members.get("inputSchema").cloned();
    members["inputSchema"] = schema.unwrap_or(json!({"type": "object"}));
    members
}

/// The findings of the rule under trial, a line each.
fn found(report: &Report) -> Vec<String> {
    let findings = report.findings.iter().filter(|it| it.rule == RULE);
    findings
        .map(|it| format!("{} {}: {}", it.severity, it.path, it.message))
        .collect()
}

/// The results of the rule under trial.
fn results(report: &Report) -> Vec<String> {
    let results = report.results.iter().filter(|it| it.rule == RULE);
    results.map(|it| it.status.to_string()).collect()
}
