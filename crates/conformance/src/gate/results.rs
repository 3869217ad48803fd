//! Holds an outside validator's rule results to section 16.5.

use std::collections::{HashMap, HashSet};

use mcprules_model::{
    Diagnostic, Enforcement, Report, ResultStatus, Rule, RuleResult, Severity, Spec, Value,
};
use rayon::prelude::*;

use super::fault::FaultKind;
use crate::run::{Run, Validated};

/// The faults of each document's result, in the run's order. The rules that are `unimplemented`
/// are reported once for the whole run, and not here.
pub(super) fn check(
    run: &Run,
    unimplemented: &HashSet<&str>,
    _: &mut Vec<Diagnostic>,
) -> Vec<Vec<Diagnostic>> {
    let check = |Validated {
                     document, answer, ..
                 }: &Validated| {
        // A document that can't be decoded needn't have rule results.
        let (Ok(report), Ok(decoded), true) = (answer, &document.decoded, run.engine.is_external())
        else {
            return Vec::new();
        };
        let problems = problems(run.spec, &decoded.value, report, unimplemented).into_iter();
        let fault = |(rule, message): (Option<&str>, _)| Diagnostic {
            rule: rule.map(Into::into),
            ..FaultKind::Result.in_file(&document.source.name, message)
        };
        problems.map(fault).collect()
    };
    run.documents.par_iter().map(check).collect()
}

/// What is wrong with the rule results of one document, each with the rule concerned.
fn problems<'a>(
    spec: &'a Spec,
    document: &Value,
    report: &'a Report,
    unimplemented: &HashSet<&str>,
) -> Vec<(Option<&'a str>, String)> {
    if report.results.is_empty() {
        let cause =
            "there are no rule `results`, which a validator must report to claim conformance";
        return vec![(None, cause.into())];
    }
    let mut by_rule: HashMap<&str, Vec<&RuleResult>> = HashMap::new();
    let mut problems = Vec::new();
    for result in &report.results {
        let id = &*result.rule;
        let results = by_rule.entry(id).or_default();
        if results.is_empty() && spec.rule(id).is_none() {
            problems.push((Some(id), format!("`{id}` has a result, but no record")));
        }
        results.push(result);
    }
    let declared = document
        .get("protocolVersions")
        .map_or(&[][..], Value::items);
    let is_declared = |version: &&String| declared.contains(&version.as_str().into());
    let versions: Vec<_> = spec.protocol_versions.iter().filter(is_declared).collect();
    for rule in &spec.rules {
        if rule.is_active() && !unimplemented.contains(&*rule.id) {
            let results = by_rule.remove(&*rule.id).unwrap_or_default();
            let problem =
                incomplete(rule, &results, &versions).or_else(|| untrue(rule, &results, report));
            problems.extend(
                problem.map(|problem| (Some(&*rule.id), format!("`{}` {problem}", rule.id))),
            );
        }
    }
    problems
}

fn incomplete(rule: &Rule, results: &[&RuleResult], versions: &[&String]) -> Option<String> {
    let mut given: Vec<_> = results
        .iter()
        .map(|r| r.protocol_version.as_ref())
        .collect();
    given.sort();
    if rule.table().is_none() || versions.is_empty() {
        return (given != [None])
            .then(|| "must have one result, without a protocol version".into());
    }
    let is_complete = given.into_iter().eq(versions.iter().copied().map(Some));
    (!is_complete)
        .then(|| "must have one result for each protocol version that the document declares".into())
}

fn untrue(rule: &Rule, results: &[&RuleResult], report: &Report) -> Option<String> {
    let findings = || {
        report
            .findings
            .iter()
            .filter(|finding| finding.rule == rule.id)
    };
    let has = |status| results.iter().any(|result| result.status == status);
    let reports = |severity| findings().any(|finding| finding.severity == severity);
    let (errs, warns) = (reports(Severity::Error), reports(Severity::Warning));
    let passed = results
        .iter()
        .filter(|result| result.status == ResultStatus::Passed);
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
