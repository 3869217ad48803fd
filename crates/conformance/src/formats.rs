//! The schemas of rule records and of results: a spec's own, or else ours.

use std::sync::{Arc, LazyLock};

use mcprules_model::{Diagnostic, Finding, Report, RuleResult, Source, Spec, Value};
use mcprules_validate::Format;
use serde::Deserialize;

/// One of the two formats.
pub(crate) struct Schema {
    /// The name of a spec's own file, which lies beside its folder of rules.
    name: &'static str,
    pub ours: LazyLock<Arc<Format>>,
}

pub(crate) static RULE: Schema = Schema {
    name: "rule.schema.json",
    ours: LazyLock::new(|| embedded(include_str!("../formats/rule.schema.yaml"))),
};

pub(crate) static RESULT: Schema = Schema {
    name: "result.schema.json",
    ours: LazyLock::new(|| embedded(include_str!("../formats/result.schema.yaml"))),
};

fn embedded(text: &str) -> Arc<Format> {
    let schema = Source::new("schema.yaml", text).parse_tree();
    Arc::new((schema.and_then(Format::new)).expect("our own schemas compile"))
}

impl Schema {
    /// The format that a spec is held to. The error is for an unusable schema of its own.
    pub fn of(&self, spec: &Spec) -> Result<Arc<Format>, Diagnostic> {
        let folder = spec.layout.rules.trim_end_matches(|it| it != '/');
        let path = format!("{folder}{}", self.name);
        if !spec.files.exists(&path) {
            return Ok(Arc::clone(&self.ours));
        }
        let compile = |source: Source| {
            Format::new(source.parse_tree()?).map_err(|error| source.place(vec![error]).remove(0))
        };
        let format = spec.files.source(&path).and_then(compile);
        format.map(Arc::new).map_err(|error| Diagnostic {
            message: format!("the spec's `{}` is unusable: {}", self.name, error.message),
            ..error
        })
    }
}

/// The first way in which a result breaks its format, if there is one.
pub(crate) fn violation(format: &Format, result: &serde_json::Value) -> Option<String> {
    let mut result = Value::from(result);
    // It belongs to our way of calling a validator, and not to the format.
    result.as_object_mut()?.remove("file");
    let fault = format.check(&result).into_iter().next()?;
    let pointer = fault.path.unwrap_or_default().to_string();
    Some(match pointer.strip_prefix('/') {
        Some(field) => format!("`{field}` {}", fault.message),
        None => format!("the result {}", fault.message),
    })
}

/// Reads an external validator's result.
pub(crate) fn read_result(format: &Format, result: &serde_json::Value) -> Result<Report, String> {
    #[derive(Deserialize)]
    struct Fields {
        valid: bool,
        diagnostics: Vec<Finding>,
        #[serde(default)]
        results: Vec<RuleResult>,
    }
    violation(format, result).map_or(Ok(()), Err)?;
    let fields = Fields::deserialize(result).map_err(|error| {
        format!("it fits the spec's format, but mcprules can't read it: {error}")
    })?;
    let report = Report {
        findings: fields.diagnostics,
        results: fields.results,
        ..Report::default()
    };
    match (fields.valid, report.has_errors()) {
        (true, true) => Err("`valid` is true, but a diagnostic is an error".into()),
        (false, false) => Err("`valid` is false, but no diagnostic is an error".into()),
        _ => Ok(report),
    }
}
