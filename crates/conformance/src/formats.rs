//! The schemas of rule records, results and cases: a spec's own, or else ours.

use std::sync::{Arc, LazyLock};

use mcprules_model::keywords::TABLE;
use mcprules_model::text::{last_segment, nearest};
use mcprules_model::{Diagnostic, Finding, Path, Report, RuleResult, Source, Spec, Step, Value};
use mcprules_validate::Format;
use percent_encoding::percent_decode_str;
use serde::Deserialize;

use crate::tree::subschemas;

/// The keywords that assert nothing, and that the table lacks. `errorMessage` is [`Format`]'s own.
const OTHER_KEYWORDS: [&str; 11] = [
    "$schema",
    "$id",
    "$anchor",
    "$dynamicAnchor",
    "$recursiveAnchor",
    "$vocabulary",
    "contentEncoding",
    "contentMediaType",
    "readOnly",
    "writeOnly",
    "errorMessage",
];

/// A format that a spec can define for itself.
pub(crate) struct FormatFile {
    /// The name of a spec's own file, which lies beside its folder of rules.
    pub name: &'static str,
    /// What stands in for that file.
    pub ours: LazyLock<Arc<Format>>,
}

pub(crate) static RULE: FormatFile = FormatFile {
    name: "rule.schema.json",
    ours: LazyLock::new(|| embedded(include_str!("../formats/rule.schema.yaml"))),
};

pub(crate) static RESULT: FormatFile = FormatFile {
    name: "result.schema.json",
    ours: LazyLock::new(|| embedded(include_str!("../formats/result.schema.yaml"))),
};

fn embedded(text: &str) -> Arc<Format> {
    let schema = Source::new("schema.yaml", text).parse_tree();
    Arc::new((schema.and_then(Format::new)).expect("our own schemas compile"))
}

impl FormatFile {
    /// Where a spec keeps its own.
    pub fn path(&self, spec: &Spec) -> String {
        let folder = spec.layout.rules.trim_end_matches(|it| it != '/');
        format!("{folder}{}", self.name)
    }

    /// The format that a spec is held to. The error is for an unusable schema of its own.
    pub fn of(&self, spec: &Spec) -> Result<Arc<Format>, Diagnostic> {
        let own = own_format(spec, &self.path(spec))?;
        Ok(own.map_or_else(|| Arc::clone(&self.ours), Arc::new))
    }
}

/// The format at a path, if the spec has that file. The error is for an unusable one.
pub(crate) fn own_format(spec: &Spec, path: &str) -> Result<Option<Format>, Diagnostic> {
    if !spec.files.exists(path) {
        return Ok(None);
    }
    let compile = |source: Source| {
        let format = Format::new(source.parse_tree()?).and_then(without_slips);
        format.map_err(|error| source.place(vec![error]).remove(0))
    };
    let name = last_segment(path);
    let format = spec.files.source(path).and_then(compile);
    format.map(Some).map_err(|error| Diagnostic {
        message: format!("the spec's `{name}` is unusable: {}", error.message),
        ..error
    })
}

/// Compiling overlooks a misspelled keyword, and a reference in a definition that only other
/// files use.
fn without_slips(format: Format) -> Result<Format, Diagnostic> {
    let listed = TABLE.iter().flat_map(|(names, ..)| names.iter());
    let keywords = listed.chain(&OTHER_KEYWORDS).copied();
    for (path, schema) in subschemas(&format.schema) {
        for (keyword, value) in schema.members() {
            let fault = |message| Diagnostic::new("", message).at(path.join(keyword));
            if !keyword.starts_with("x-") && !keywords.clone().any(|it| it == keyword) {
                let fault = fault(format!("`{keyword}` is not a keyword of JSON Schema"));
                return Err(fault.suggest(nearest(keyword, keywords)));
            }
            let pointer = value.as_str().and_then(|it| it.strip_prefix("#/"));
            if let Some(pointer) = pointer.filter(|_| keyword == "$ref") {
                let pointer = format!("/{}", percent_decode_str(pointer).decode_utf8_lossy());
                if format.schema.pointer(&pointer).is_none() {
                    return Err(fault(format!("there is nothing at `#{pointer}`")));
                }
            }
        }
    }
    Ok(format)
}

/// A fault's message, after its subject: the field at `path`, or else the `whole`.
pub(crate) fn with_subject(path: &[Step], whole: &str, message: &str) -> String {
    match Path(path.into()).to_string().strip_prefix('/') {
        Some(field) => format!("`{field}` {message}"),
        None => format!("{whole} {message}"),
    }
}

/// The first way in which a result breaks its format, if there is one.
pub(crate) fn violation(format: &Format, result: &serde_json::Value) -> Option<String> {
    let mut result = Value::from(result);
    // It belongs to our way of calling a validator, and not to the format.
    result.as_object_mut()?.remove("file");
    let fault = format.check(&result).into_iter().next()?;
    let path = fault.path.unwrap_or_default();
    Some(with_subject(&path, "the result", &fault.message))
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
    if let Some(violation) = violation(format, result) {
        return Err(violation);
    }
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
