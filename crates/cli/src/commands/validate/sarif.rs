//! SARIF 2.1.0.

use std::path::{MAIN_SEPARATOR, Path};

use anyhow::Result;
use mcprules_model::{Rule, Spec};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::formats::{Located, with_help};
use crate::output;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_');

/// What a run has gathered.
#[derive(Default)]
pub(super) struct Log {
    /// The results so far as JSON, each followed by a comma.
    pub results: String,
    /// Why each file that has no verdict couldn't be checked.
    pub failures: Vec<String>,
}

/// A file's URI: relative to the current folder, unless it is given by a full path elsewhere.
fn uri(file: &str) -> String {
    let (path, here) = (Path::new(file), std::env::current_dir().unwrap_or_default());
    let path = (path.strip_prefix(here).or_else(|_| path.strip_prefix("."))).unwrap_or(path);
    let text = path.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    let scheme = if path.is_absolute() { "file:///" } else { "" };
    format!(
        "{scheme}{}",
        utf8_percent_encode(text.trim_start_matches('/'), ESCAPED)
    )
}

/// One document's part of [`Log::results`].
pub(super) fn results(file: &str, findings: &[Located]) -> Result<String> {
    let uri = uri(file);
    let location = |region: Value| json!({"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}});
    let mut text = String::new();
    for &Located {
        finding,
        start,
        end,
        definition,
    } in findings
    {
        let mut result = json!({
            "ruleId": finding.rule,
            "level": finding.severity,
            // Brackets would start a link.
            "message": {"text": with_help(finding).replace('[', "\\[").replace(']', "\\]")},
            "locations": [location(json!({
                "startLine": start.line, "startColumn": start.column,
                "endLine": end.line, "endColumn": end.column,
            }))],
            "properties": {"pointer": finding.path.to_string()},
        });
        if let Some(at) = definition {
            let mut related = location(json!({"startLine": at.line, "startColumn": at.column}));
            related["message"] = json!({"text": "in this component"});
            result["relatedLocations"] = json!([related]);
        }
        text += &(serde_json::to_string(&result)? + ",");
    }
    Ok(text)
}

fn descriptor(rule: &Rule) -> Value {
    json!({
        "id": rule.id,
        "shortDescription": {"text": rule.title},
        "fullDescription": {"text": rule.summary},
        "help": {"text": rule.description, "markdown": rule.description},
    })
}

impl Log {
    pub fn finish(self, spec: &Spec, deny_warnings: bool) -> Result<String> {
        #[derive(serde::Serialize)]
        struct Run {
            #[serde(flatten)]
            about: Value,
            results: Box<RawValue>,
        }
        #[derive(serde::Serialize)]
        struct Whole {
            #[serde(rename = "$schema")]
            schema: &'static str,
            version: &'static str,
            runs: [Run; 1],
        }
        let failures = self
            .failures
            .iter()
            .map(|text| json!({"level": "error", "message": {"text": text}}));
        let about = json!({
            "tool": {"driver": {
                "name": "mcprules",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": spec.rules.iter().map(descriptor).collect::<Value>(),
            }},
            "columnKind": "unicodeCodePoints",
            "invocations": [{
                "executionSuccessful": self.failures.is_empty(),
                "toolExecutionNotifications": failures.collect::<Value>(),
            }],
            "properties": {
                "spec": spec.label(),
                "profile": if deny_warnings { "deny-warnings" } else { "conformance" },
            },
        });
        let results = RawValue::from_string(format!("[{}]", self.results.trim_end_matches(',')))?;
        output::json_line(&Whole {
            schema: "https://json.schemastore.org/sarif-2.1.0.json",
            version: "2.1.0",
            runs: [Run { about, results }],
        })
    }
}
