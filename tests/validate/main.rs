//! `mcprules validate` and `explain`, and the library behind them.

mod carried;
mod command;
#[path = "../common/mod.rs"]
mod common;
mod costly_schemas;
mod discovery;
mod engine;
mod fixes;
mod limits;
mod messages;
mod mistakes;
mod outputs;
mod pinned;
mod properties;
mod published;
mod schemas;

use std::sync::LazyLock;

use mcprules::model::Value;
use mcprules::{Report, Source, Validator};
use serde_json::{Value as Json, json};

static VALIDATOR: LazyLock<Validator> =
    LazyLock::new(|| Validator::new(&mcprules::builtin()).unwrap());

/// Every validation fixture of our spec.
static FIXTURES: LazyLock<Vec<Source>> = LazyLock::new(|| {
    let files = mcprules::builtin().files;
    let folders = ["valid", "warning", "invalid"].map(|kind| format!("fixtures/expected-{kind}"));
    let paths = folders
        .iter()
        .flat_map(|folder| files.walk(folder).unwrap());
    paths.map(|path| files.source(&path).unwrap()).collect()
});

/// A description for MCP 2026-07-28, with some more or other members.
fn document(members: Json) -> Json {
    let mut document = json!({
        "mcpdesc": "0.9.0",
        "info": {"name": "ferry", "version": "1.0.0"},
        "protocolVersions": ["2026-07-28"],
    });
    document
        .as_object_mut()
        .unwrap()
        .extend(members.as_object().unwrap().clone());
    document
}

fn validate(document: &Json) -> Report {
    VALIDATOR.validate_value(&Value::from(document)).unwrap()
}

/// Each finding as `severity rule pointer`.
fn outline(report: &Report) -> Vec<String> {
    let findings = report.findings.iter();
    findings
        .map(|f| format!("{} {} {}", f.severity, f.rule, f.path))
        .collect()
}
