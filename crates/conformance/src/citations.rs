//! Whether a fixture shows what a rule record says it does.

use mcprules_model::{
    Citation, Finding, Outcome, Path, Report, ResultStatus, Rule, Severity, Value,
};

/// How much a report tells about where its rules ran.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// It comes from a tracing validator, so it shows whether a rule ran in a fragment.
    Fragment,
    /// It comes from another validator, whose rule results concern the whole document.
    Document,
}

/// The findings of a rule in a fragment, or reached through a reference to it.
pub fn findings_in<'a>(
    report: &'a Report,
    rule: &'a str,
    fragment: &'a Path,
) -> impl Iterator<Item = &'a Finding> {
    report.findings.iter().filter(move |finding| {
        let related = finding.related_locations.iter().map(|at| &at.path);
        let mut places = related.chain([&finding.path]);
        finding.rule == rule && places.any(|path| path.starts_with(fragment))
    })
}

/// The path of a citation's fragment in the cited document, or why there is none.
pub fn fragment(citation: &Citation, document: &Value) -> Result<Path, String> {
    let missing = || format!("the file has nothing at `{}`", citation.pointer);
    Path::resolve(&citation.pointer, document).ok_or_else(missing)
}

/// Checks a citation of a validation fixture. The error says what the fixture shows instead.
///
/// A fixture that can't be decoded has no fragments: pass `Value::Null` as its document.
pub fn check(
    rule: &Rule,
    citation: &Citation,
    document: &Value,
    report: &Report,
    precision: Precision,
) -> Result<(), String> {
    let fragment = fragment(citation, document)?;
    let reports =
        |severity| findings_in(report, &rule.id, &fragment).any(|f| f.severity == severity);
    let has_result = |status| {
        (report.results.iter()).any(|result| result.rule == rule.id && result.status == status)
    };
    let ran_there = || ran_in(report, rule, &fragment);
    let is_traced = precision == Precision::Fragment;
    let reported = (reports(Severity::Error), reports(Severity::Warning));
    let instead = match (citation.outcome, reported) {
        (Outcome::Error, (true, false)) | (Outcome::Warning, (false, true)) => return Ok(()),
        (Outcome::Error | Outcome::Warning, (true, true)) => {
            "the rule reports both an error and a warning there; cite narrower fragments"
        }
        (_, (true, _)) => "the rule reports an error there",
        (_, (_, true)) => "the rule reports a warning there",
        (Outcome::Error | Outcome::Warning, _) => return Err(silence(report, rule)),
        _ if report.has_errors() => "the fixture has errors, so the rule's silence proves nothing",
        (Outcome::Passes, _) if has_result(ResultStatus::Passed) => {
            if !is_traced || ran_there() {
                return Ok(());
            }
            "the rule did not run in that fragment"
        }
        (Outcome::Passes, _) if has_result(ResultStatus::Warning) => {
            "the rule warns elsewhere in the fixture, so its result is not `passed`"
        }
        _ if has_result(ResultStatus::NotEvaluated) => "the rule was not evaluated",
        _ if has_result(ResultStatus::Delegated) => "the rule is not checked by validation",
        (Outcome::Passes, _) => "the rule did not run on that fixture",
        _ if is_traced && ran_there() => "the rule runs there, and passes",
        _ if !is_traced && !has_result(ResultStatus::NotApplicable) => {
            "the rule has no `not-applicable` result for that fixture"
        }
        _ => return Ok(()),
    };
    Err(instead.into())
}

/// Checks a citation of a decoding, view, merge or projection case, given whether it `succeeds`.
pub fn check_case(citation: &Citation, succeeds: bool) -> Result<(), String> {
    match (citation.outcome, succeeds) {
        (Outcome::Passes, true) | (Outcome::Error, false) => Ok(()),
        (Outcome::Passes, false) => Err("the case ends in a failure".into()),
        (Outcome::Error, true) => Err("the case succeeds".into()),
        _ => Err("such a case is cited as `passes` or `error`".into()),
    }
}

/// Whether a rule examined something inside a fragment or around it, for a version that it applies to.
fn ran_in(report: &Report, rule: &Rule, fragment: &Path) -> bool {
    let overlaps = |path: &Path| path.starts_with(fragment) || fragment.starts_with(path);
    report.examinations.iter().any(|examined| {
        let versions = &examined.protocol_versions;
        examined.rule == rule.id
            && (overlaps(&examined.path) || examined.definition.as_ref().is_some_and(overlaps))
            && (versions.is_empty() || versions.iter().any(|version| rule.applies_to(version)))
    })
}

fn silence(report: &Report, rule: &Rule) -> String {
    match report.findings.iter().find(|f| f.rule == rule.id) {
        Some(finding) => {
            let place = finding.definition().unwrap_or(&finding.path);
            format!("the rule reports only elsewhere, as at {}", pointer(place))
        }
        None => "the rule reports nothing in that fixture".into(),
    }
}

/// A location as messages show it.
pub(crate) fn pointer(location: &impl ToString) -> String {
    match location.to_string() {
        root if root.is_empty() => "the root".into(),
        pointer => format!("`{pointer}`"),
    }
}
