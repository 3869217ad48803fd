//! Files that aren't descriptions of the spec's version at all.

use mcprules_model::{Finding, Report, SCOPE, Spec, Value};

const VERSION: &str = "mcpdesc";
/// The versions that `mcprules upgrade` takes, and the one that it gives.
const UPGRADED: [&str; 2] = ["0.7", "0.8"];
const UPGRADE_TARGET: &str = "0.9.0";

/// The finding which shows that a document is of another version, or is no description.
pub(crate) fn sign<'a>(report: &'a Report, document: &Value) -> Option<&'a Finding> {
    let errors = (report.findings.iter()).filter(|it| it.detail.is_some());
    match document.get(VERSION) {
        Some(Value::String(written)) if written.is_empty() => None,
        Some(Value::String(_) | Value::Number(_)) => {
            let mut there =
                errors.filter(|it| it.path.len() == 1 && it.path.name() == Some(VERSION));
            let is_of_value =
                |it: &&Finding| it.detail.iter().any(|it| it.allowed_values.is_some());
            let finding = there.clone().find(is_of_value).or_else(|| there.next());
            // A version that is only written short is a slip.
            finding.filter(|it| !it.fix.as_ref().is_some_and(|fix| fix.is_safe))
        }
        None if document.get(SCOPE).is_none() => errors.clone().find(|it| it.path.is_empty()),
        _ => None,
    }
}

/// Leaves one finding for a document of another version, or a file that is no description: the
/// others would only say the same in many ways. It is for people, and not for the result format.
pub fn condense(report: &mut Report, document: &Value, spec: &Spec) {
    let Some(finding) = sign(report, document).cloned() else {
        return;
    };
    let version = &spec.version;
    let (message, help) = match document.get(VERSION) {
        Some(written) => {
            let text = written
                .as_str()
                .map_or_else(|| written.to_string(), Into::into);
            let is_of = |old: &&str| text == *old || text.starts_with(&format!("{old}."));
            let advice = match UPGRADED.iter().any(is_of) && version.starts_with(UPGRADE_TARGET) {
                true => "run `mcprules upgrade` on it".into(),
                false => format!("convert it and set `{VERSION}` to `{version}`"),
            };
            (
                format!(
                    "the document is for MCP Description {written}, and these rules are for {version}"
                ),
                format!("{advice}, or choose its own rules with `--spec`"),
            )
        }
        None => (
            format!("this is not an MCP description: it has no `{VERSION}` member"),
            format!(
                "a description is an object with `{VERSION}` as `{version}`, `info` and `{SCOPE}`"
            ),
        ),
    };
    report.findings = vec![Finding {
        message,
        help: Some(help),
        ..finding
    }];
}
