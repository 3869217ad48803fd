//! The JSON result of one document.

use std::fmt;

use serde::Serialize;

use crate::{Located, NotChecked, Report, RuleResult, Source, Spec};

/// A report in the published result format 1.4.0, with the line and column of each finding.
/// `Display` writes it as one line of JSON.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct JsonResult<'a> {
    /// The document's name.
    pub file: &'a str,
    /// The spec, as reports name it.
    pub spec: String,
    /// The name of a stricter profile that the caller applies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile: Option<&'a str>,
    /// The rules whose warnings that profile accepts.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub allowed_rules: &'a [String],
    /// Whether there is no error. The format defines this by the diagnostics alone.
    pub valid: bool,
    /// Whether every rule was checked. It is written only if not.
    #[serde(skip_serializing_if = "bool::clone")]
    pub complete: bool,
    /// The rules that weren't.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub not_checked: Vec<NotChecked>,
    /// The findings.
    pub diagnostics: Vec<Located<'a>>,
    /// What each rule concluded.
    pub results: &'a [RuleResult],
}

impl<'a> JsonResult<'a> {
    /// The result of validating a source against a spec.
    pub fn new(spec: &Spec, source: &'a Source, report: &'a Report) -> Self {
        let not_checked = report.not_checked();
        Self {
            file: &source.name,
            spec: spec.label(),
            profile: None,
            allowed_rules: &[],
            valid: !report.has_errors(),
            complete: not_checked.is_empty(),
            not_checked,
            diagnostics: Located::all(source, &report.findings),
            results: &report.results,
        }
    }
}

impl fmt::Display for JsonResult<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
