//! Whether a fixture shows what a rule record says it does.

use mcprules_model::{
    Citation, Diagnostic, Finding, Outcome, Path, Report, ResultStatus, Rule, Severity, SkipReason,
    Spec, Value,
};
use mcprules_validate::{SERIALIZATION, implements};

use crate::cases::Case;
use crate::run::{Performed, Run, Status, Suite, Validated};
use crate::text::shown_pointer;

/// Why a citation isn't seen to hold. `Display` completes "the record cites this, but …".
#[derive(Clone, Debug, thiserror::Error)]
pub enum Objection {
    /// The fixture or case shows something else, or isn't there.
    #[error("{0}")]
    Contradicted(String),
    /// The case doesn't load, or doesn't end as it says.
    #[error("the case fails the gate: {}", .0.message)]
    Faulty(Box<Diagnostic>),
    /// The fixture or case has no result.
    #[error("it could not be run: {}", .0.message)]
    Unjudged(Box<Diagnostic>),
}

impl From<&str> for Objection {
    fn from(cause: &str) -> Self {
        Self::Contradicted(cause.into())
    }
}

/// What a citation names.
pub enum Target<'a> {
    /// A fixture or a decoding case, with its report.
    Fixture(&'a Validated, &'a Report),
    /// A view, merge or projection case, with its content.
    Case(&'a Performed, &'a Case),
}

/// Finds what a citation names in a run.
pub fn find<'a>(run: &'a Run, citation: &Citation) -> Result<Target<'a>, Objection> {
    let name = &citation.path;
    if let Some(performed) = run.operation(name) {
        match &performed.case {
            Some(case) => return Ok(Target::Case(performed, case)),
            None => passed(performed)?,
        }
    }
    if let Some((_, error)) = run.unreadable.iter().find(|(other, _)| other == name) {
        return Err(Objection::Unjudged(error.clone().into()));
    }
    let fixture = run.fixture(name).ok_or("there is no such fixture")?;
    match &fixture.answer {
        Ok(report) => Ok(Target::Fixture(fixture, report)),
        Err(no_report) => Err(Objection::Unjudged(no_report.error.clone())),
    }
}

fn passed(performed: &Performed) -> Result<(), Objection> {
    match (performed.fault.clone(), performed.status) {
        (None, _) => Ok(()),
        (Some(fault), Status::Wrong) => Err(Objection::Faulty(fault.into())),
        (Some(fault), _) => Err(Objection::Unjudged(fault.into())),
    }
}

/// Whether a run shows what a rule's citation says. A built-in engine must have been tracing.
pub fn judge(run: &Run, rule: &Rule, citation: &Citation) -> Result<(), Objection> {
    match find(run, citation)? {
        _ if matches!(citation.outcome, Outcome::Other(_)) => {
            Err("mcprules doesn't know that outcome".into())
        }
        Target::Case(performed, case) => {
            fragment(citation, &case.content)?;
            check_ending(citation, case.succeeds())?;
            case.can_show(run.spec, rule)
                .map_err(Objection::Contradicted)?;
            passed(performed)
        }
        Target::Fixture(fixture, report) if fixture.suite == Suite::Fixtures => {
            let fragment = fragment(citation, fixture.document.value())?;
            let is_traced = !run.engine.is_external();
            check_fragment(rule, citation.outcome, &fragment, report, is_traced)
        }
        _ if run.spec.check_id(&rule.id) != SERIALIZATION => {
            Err("decoding doesn't check that rule".into())
        }
        _ if !citation.pointer.is_empty() => {
            Err("a decoding case is cited whole, with the pointer \"\"".into())
        }
        Target::Fixture(_, report) => check_ending(citation, rejection(run.spec, report).is_none()),
    }
}

/// Whether the run lacks the check that a citation needs, so that [`judge`] says nothing about it.
pub fn lacks_check(run: &Run, rule: &Rule, citation: &Citation) -> bool {
    if matches!(citation.outcome, Outcome::Other(_)) {
        return true;
    }
    let Ok(Target::Fixture(_, report)) = find(run, citation) else {
        return !implements(run.spec, rule);
    };
    // The check may exist, but not for every protocol version that the fixture declares.
    let mut results = report.results.iter().filter(|it| it.rule == rule.id);
    let is_partial = results.any(|it| it.reason == Some(SkipReason::NotImplemented));
    let has_check = match run.engine.is_external() {
        true => rule.is_active() && run.checked.contains(&rule.id),
        false => implements(run.spec, rule),
    };
    // A finding is there whatever else went unchecked, while silence needs the whole check.
    let is_seen_to_report = || {
        matches!(citation.outcome, Outcome::Error | Outcome::Warning)
            && judge(run, rule, citation).is_ok()
    };
    !has_check || (is_partial && !is_seen_to_report())
}

/// The outcome by which a record cites a finding.
pub(crate) fn outcome_of(severity: Severity) -> Outcome {
    match severity {
        Severity::Error => Outcome::Error,
        Severity::Warning => Outcome::Warning,
    }
}

/// The error of a document that the validator couldn't decode.
pub(crate) fn rejection<'a>(spec: &Spec, report: &'a Report) -> Option<&'a Finding> {
    report
        .errors()
        .find(|error| spec.check_id(&error.rule) == SERIALIZATION)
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
pub fn fragment(citation: &Citation, document: &Value) -> Result<Path, Objection> {
    let missing =
        || Objection::Contradicted(format!("the file has nothing at `{}`", citation.pointer));
    Path::resolve(&citation.pointer, document).ok_or_else(missing)
}

/// Checks a citation of a validation fixture.
fn check_fragment(
    rule: &Rule,
    outcome: Outcome,
    fragment: &Path,
    report: &Report,
    is_traced: bool,
) -> Result<(), Objection> {
    let reports =
        |severity| findings_in(report, &rule.id, fragment).any(|f| f.severity == severity);
    let (errs, warns) = (reports(Severity::Error), reports(Severity::Warning));
    let instead = match (outcome, errs, warns) {
        (Outcome::Error, true, false) | (Outcome::Warning, false, true) => return Ok(()),
        (Outcome::Error | Outcome::Warning, true, true) => {
            "the rule reports both an error and a warning there; cite narrower fragments"
        }
        (_, true, _) => "the rule reports an error there",
        (_, _, true) => "the rule reports a warning there",
        (Outcome::Error | Outcome::Warning, ..) => &silence(report, rule),
        _ => {
            let ran_there = is_traced.then(|| ran_in(report, rule, fragment));
            return check_silence(rule, outcome, report, ran_there);
        }
    };
    Err(instead.into())
}

/// Checks `passes` or `not-applicable` for a fragment in which the rule reports nothing. Only a
/// trace shows whether it `ran_there`, as rule results concern the whole document.
fn check_silence(
    rule: &Rule,
    outcome: Outcome,
    report: &Report,
    ran_there: Option<bool>,
) -> Result<(), Objection> {
    let has_result = |status| {
        (report.results.iter()).any(|result| result.rule == rule.id && result.status == status)
    };
    let instead = match (outcome, ran_there) {
        _ if report.has_errors() => "the fixture has errors, so the rule's silence proves nothing",
        (Outcome::Passes, Some(false)) if has_result(ResultStatus::Passed) => {
            "the rule did not run in that fragment"
        }
        (Outcome::Passes, _) if has_result(ResultStatus::Passed) => return Ok(()),
        (Outcome::Passes, _) if has_result(ResultStatus::Warning) => {
            "the rule warns elsewhere in the fixture, so its result is not `passed`"
        }
        _ if has_result(ResultStatus::NotEvaluated) => "the rule was not evaluated",
        _ if has_result(ResultStatus::Delegated) => "the rule is not checked by validation",
        (Outcome::Passes, _) => "the rule did not run on that fixture",
        (_, Some(true)) => "the rule runs there, and passes",
        (_, None) if !has_result(ResultStatus::NotApplicable) => {
            "the rule has no `not-applicable` result for that fixture"
        }
        _ => return Ok(()),
    };
    Err(instead.into())
}

/// Checks a citation of a decoding, view, merge or projection case, given whether it `succeeds`.
fn check_ending(citation: &Citation, succeeds: bool) -> Result<(), Objection> {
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
            format!(
                "the rule reports only elsewhere, as at {}",
                shown_pointer(place)
            )
        }
        None => "the rule reports nothing in that fixture".into(),
    }
}
