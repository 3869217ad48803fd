//! Holds a line of a validator's output to the result format 1.4.0.

use std::collections::HashSet;

use mcprules_model::{Finding, Report, ResultStatus, RuleResult, is_rule_id};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::is_protocol_version;

/// The facts that each kind of `detail` must state.
const FACTS: [(&str, &[&str]); 8] = [
    ("missing-member", &["member"]),
    ("unexpected-member", &["member", "allowedMembers"]),
    ("invalid-member-name", &["member"]),
    ("invalid-value", &["allowedValues"]),
    ("invalid-type", &["expectedTypes"]),
    ("conflicting-members", &["members"]),
    ("missing-alternative", &["members"]),
    ("constraint", &["keyword"]),
];

/// The file that a line is about, with its report or what is wrong with that.
pub(super) fn parse(line: &str) -> Result<(String, Result<Report, String>), String> {
    let result: Value = serde_json::from_str(line).map_err(|_| "a line is not one JSON value")?;
    let file = result["file"].as_str().ok_or("a line has no `file`")?;
    Ok((file.into(), report(&result)))
}

fn report(result: &Value) -> Result<Report, String> {
    let valid = result["valid"]
        .as_bool()
        .ok_or("`valid` must be a boolean")?;
    let report = Report {
        findings: each(result, "diagnostics", check_diagnostic)?,
        results: match result.get("results") {
            Some(_) => each(result, "results", check_result)?,
            None => Vec::new(),
        },
        ..Report::default()
    };
    match (valid, !report.has_errors()) {
        (true, false) => Err("`valid` is true, but a diagnostic is an error".into()),
        (false, true) => Err("`valid` is false, but no diagnostic is an error".into()),
        _ => Ok(report),
    }
}

/// Reads the items of an array. Their type checks their shape, and `check` the rest.
fn each<T: DeserializeOwned>(
    result: &Value,
    name: &str,
    check: fn(&T, &Value) -> Result<(), String>,
) -> Result<Vec<T>, String> {
    let items = (result[name].as_array()).ok_or_else(|| format!("`{name}` must be an array"))?;
    let read = |json: &Value| {
        json.as_object().ok_or("it must be an object")?;
        let item = T::deserialize(json).map_err(|error| error.to_string())?;
        check(&item, json).map(|()| item)
    };
    let located = |(index, json)| read(json).map_err(|cause| format!("`{name}[{index}]`: {cause}"));
    items.iter().enumerate().map(located).collect()
}

fn check_diagnostic(finding: &Finding, json: &Value) -> Result<(), String> {
    check_names(&finding.rule, &finding.protocol_versions)?;
    if json.get("code").is_some_and(|code| !code.is_string()) {
        return Err("`code` must be a string".into());
    }
    let distinct: HashSet<_> = finding.protocol_versions.iter().collect();
    if json.get("protocolVersions").is_some()
        && (distinct.is_empty() || distinct.len() < finding.protocol_versions.len())
    {
        return Err("`protocolVersions` must list one or more versions, each once".into());
    }
    let Some(detail) = json.get("detail") else {
        return Ok(());
    };
    let kind = detail["kind"].as_str().ok_or("`detail` needs a `kind`")?;
    if (detail.get("limit")).is_some_and(|limit| !limit.is_number() && !limit.is_string()) {
        return Err("`detail.limit` must be a number or a string".into());
    }
    let facts = FACTS.iter().filter(|(name, _)| *name == kind);
    match (facts.flat_map(|(_, facts)| *facts)).find(|fact| detail[fact].is_null()) {
        Some(fact) => Err(format!("a `detail` of kind `{kind}` needs `{fact}`")),
        None => Ok(()),
    }
}

fn check_result(result: &RuleResult, json: &Value) -> Result<(), String> {
    check_names(&result.rule, result.protocol_version.as_slice())?;
    if result.reason.is_some() && result.status != ResultStatus::NotEvaluated {
        return Err("only a `not-evaluated` result has a `reason`".into());
    }
    let is_null = |name: &&str| json.get(name).is_some_and(Value::is_null);
    match ["protocolVersion", "reason"].into_iter().find(is_null) {
        Some(name) => Err(format!("`{name}` must be left out, not null")),
        None => Ok(()),
    }
}

fn check_names(rule: &str, versions: &[String]) -> Result<(), String> {
    if !is_rule_id(rule) {
        return Err(format!("`{rule}` is not a rule ID"));
    }
    match versions.iter().find(|name| !is_protocol_version(name)) {
        Some(version) => Err(format!("`{version}` is not a protocol version")),
        None => Ok(()),
    }
}
