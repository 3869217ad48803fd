//! Holds a validator's results to the result format, and an external one's to section 16.5.

use std::collections::{HashMap, HashSet};

use mcprules_model::{
    Diagnostic, Enforcement, JsonResult, Report, ResultStatus, Rule, RuleResult, SCOPE, Severity,
    Spec, Value,
};
use mcprules_validate::Format;
use rayon::prelude::*;

use super::fault::FaultKind;
use crate::formats::violation;
use crate::run::{Run, Validated};

/// The faults of each document's result, in the run's order. The rules that are `unimplemented`
/// are reported once for the whole run, and not here.
pub(super) fn check(
    run: &Run,
    format: &Format,
    unimplemented: &HashSet<&str>,
) -> Vec<Vec<Diagnostic>> {
    let check = |fitting: &mut HashSet<RuleResult>, validated: &Validated| {
        let (source, decoded) = (&validated.document.source, &validated.document.decoded);
        let fault = |message| FaultKind::Result.in_file(&source.name, message);
        match (&validated.answer, decoded) {
            (Ok(report), _) if !run.engine.is_external() => {
                let result = JsonResult::new(run.spec, source, report);
                let cause = built_in_violation(format, &result, fitting);
                Vec::from_iter(cause.map(|it| fault(format!("mcprules' result is wrong: {it}"))))
            }
            // The engine has read it by the format. If it can't be decoded, it needs no rule results.
            (Ok(report), Ok(it)) => problems(run.spec, &it.value, report, unimplemented, fault),
            _ => Vec::new(),
        }
    };
    let documents = run.documents.par_iter().with_min_len(128);
    documents.map_init(HashSet::new, check).collect()
}

/// How a result of ours breaks the format, if it does. Most rule results recur in every document,
/// so a first try leaves out those that are known to be `fitting`.
fn built_in_violation(
    format: &Format,
    whole: &JsonResult,
    fitting: &mut HashSet<RuleResult>,
) -> Option<String> {
    let new = whole.results.iter().filter(|it| !fitting.contains(it));
    let results = &Vec::from_iter(new.cloned());
    let part = JsonResult {
        results,
        ..whole.clone()
    };
    if violation(format, &serde_json::json!(part)).is_some() {
        return violation(format, &serde_json::json!(whole));
    }
    fitting.extend(results.iter().cloned());
    None
}

/// What is wrong with the rule results of one document.
fn problems(
    spec: &Spec,
    document: &Value,
    report: &Report,
    unimplemented: &HashSet<&str>,
    fault: impl Fn(String) -> Diagnostic,
) -> Vec<Diagnostic> {
    if report.results.is_empty() {
        let cause =
            "there are no rule `results`, which a validator must report to claim conformance";
        return vec![fault(cause.into())];
    }
    let mut by_rule: HashMap<&str, Vec<&RuleResult>> = HashMap::new();
    let mut problems = Vec::new();
    for result in &report.results {
        let id = &*result.rule;
        let results = by_rule.entry(id).or_default();
        if results.is_empty() && spec.rule(id).is_none() {
            problems.push(fault(format!("`{id}` has a result, but no record")).of_rule(id));
        }
        results.push(result);
    }
    let is_declared = |version: &&String| document.strings_of(SCOPE).any(|it| it == *version);
    let versions: Vec<_> = spec.protocol_versions.iter().filter(is_declared).collect();
    for rule in spec.rules.iter().filter(|rule| rule.is_active()) {
        let (id, results) = (&*rule.id, by_rule.remove(&*rule.id).unwrap_or_default());
        let problem =
            incomplete(rule, &results, &versions).or_else(|| untrue(rule, &results, report));
        if let Some(problem) = problem.filter(|_| !unimplemented.contains(id)) {
            problems.push(fault(format!("`{id}` {problem}")).of_rule(id));
        }
    }
    problems
}

/// How a rule's results fail to cover the declared versions, if they do.
fn incomplete(rule: &Rule, results: &[&RuleResult], versions: &[&String]) -> Option<String> {
    let mut given = Vec::from_iter(results.iter().map(|it| it.protocol_version.as_ref()));
    given.sort();
    if rule.table().is_none() || versions.is_empty() {
        return (given != [None])
            .then(|| "must have one result, without a protocol version".into());
    }
    let is_complete = given.into_iter().eq(versions.iter().copied().map(Some));
    (!is_complete)
        .then(|| "must have one result for each protocol version that the document declares".into())
}

/// How a rule's results contradict its table or its findings, if they do.
fn untrue(rule: &Rule, results: &[&RuleResult], report: &Report) -> Option<String> {
    let findings = || report.findings.iter().filter(|it| it.rule == rule.id);
    let has = |status| results.iter().any(|result| result.status == status);
    let reports = |severity| findings().any(|finding| finding.severity == severity);
    let (errs, warns) = (reports(Severity::Error), reports(Severity::Warning));
    let passed = (results.iter()).filter(|it| it.status == ResultStatus::Passed);
    let semantic = findings().filter(|finding| finding.detail.is_none());
    let mut checked_for = (passed.flat_map(|result| &result.protocol_version))
        .chain(semantic.flat_map(|finding| &finding.protocol_versions));
    if let Some(version) = checked_for.find(|version| !rule.applies_to(version)) {
        return Some(format!(
            "was checked for {version}, where its table says that it doesn't apply"
        ));
    }
    let problem = if has(ResultStatus::Failed) && !errs {
        "has the result `failed` without an error"
    } else if has(ResultStatus::Warning) && !warns {
        "has the result `warning` without a warning"
    } else if rule.enforcement == Enforcement::External {
        return None;
    } else if errs && !has(ResultStatus::Failed) {
        "reports an error, but has no result `failed`"
    } else if warns && !errs && !has(ResultStatus::Warning) {
        "reports a warning, but has no result `warning`"
    } else {
        return None;
    };
    Some(problem.into())
}
