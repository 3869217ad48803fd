//! The release gate: judges the run of a spec's fixtures and cases, and checks its catalog.

mod catalog;
mod causes;
mod checks;
mod claims;
mod data;
mod evidence;
mod fault;
mod filter;
mod format;
mod identity;
mod implemented;
mod inventory;
mod judge;
mod links;
mod operations;
mod pinned;
mod requirements;
mod results;
mod unions;
mod verdict;

use mcprules_model::text::nearest;
use mcprules_model::{Diagnostic, Spec};
use rayon::prelude::*;

pub use fault::FaultKind;
pub use verdict::{CaseResult, Cause, Cited, Tally, Verdict};

use crate::expectations::Expectations;
use crate::external::External;
use crate::formats::RESULT;
use crate::records::Record;
use crate::run::{Engine, Run, Status, Suite};
use crate::sections::Sections;
use filter::Filter;
use judge::Judge;

/// How to run the gate.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// Part of a fixture's name or of a rule's ID, to report on nothing else.
    pub filter: Option<&'a str>,
    /// The validator to test in place of the built-in one.
    pub validator: Option<&'a External>,
    /// Whether a fixture without an expectation gets one in [`CaseResult::recorded`], and so
    /// passes. The caller then writes those with [`append`](crate::expectations::append()).
    pub record: bool,
    /// The kinds of fault that don't fail the gate.
    pub allow: &'a [FaultKind],
}

/// Runs the gate. An error is no verdict: something couldn't be read, or there was nothing to check.
pub fn run(
    spec: &Spec,
    expectations: &Expectations,
    options: Options,
) -> Result<Verdict, Diagnostic> {
    let records = &Record::all(spec);
    let filter = options.filter.map(|text| Filter::new(spec, text));
    let is_needed = |name: &str| filter.as_ref().is_none_or(|filter| filter.needs(name));
    // A decoding case may need its twin, so all of them run.
    let select = |suite, name: &str| suite == Suite::Serialization || is_needed(name);
    let mut verdict = Verdict {
        spec: label(spec),
        validator: options.validator.map(|external| external.command.clone()),
        filter: options.filter.map(Into::into),
        ..Verdict::default()
    };
    let engine = || Engine::new(spec, options.validator).map(Engine::tracing);
    let (run, sections) = rayon::join(
        || Run::new(spec, engine()?, select),
        || check_catalog(spec, records, &mut verdict),
    );
    let run = &run?;
    run.require_fixtures()?;
    let sections = sections?;
    let not_run = run.inventory.not_run.iter();
    verdict.not_run = not_run.map(|it| spec.files.display(it)).collect();
    let unimplemented = implemented::check(run, records, &mut verdict.faults);
    verdict.faults.extend(evidence::severities(run, records));
    if filter.is_none() {
        verdict.faults.extend(evidence::never_run(run, records));
        verdict.faults.extend(operations::check(run, &sections)?);
    }
    add_gaps(run, options, &mut verdict.not_checked);

    let mut fixture_faults = evidence::citations(run, records, is_needed, &mut verdict.citations);
    let contradicted = fixture_faults.iter().map(|it| &*it.fixture);
    let judge = Judge {
        run,
        expectations,
        recording: options.record.then(|| contradicted.collect()),
    };
    let format = RESULT.of(spec).unwrap_or_else(|error| {
        verdict.faults.push(FaultKind::Result.of(error));
        RESULT.ours.clone()
    });
    let unsound = results::check(run, &format, &unimplemented);
    let documents = run.documents.par_iter().zip(unsound);
    verdict.cases = (documents.map(|(it, faults)| judge.document(it, faults))).collect();
    (verdict.cases).extend(run.operations.iter().map(|it| judge.operation(it)));

    fixture_faults.extend(inventory::check(run, expectations));
    causes::trace(run, &mut verdict, &mut fixture_faults);
    if let Some(filter) = &filter {
        filter.narrow(run, expectations, &mut verdict, &mut fixture_faults);
    }
    (verdict.faults).extend(fixture_faults.into_iter().map(|it| it.fault));
    if let Some(text) = options.filter
        && verdict.cases.is_empty()
        && verdict.faults.is_empty()
    {
        return Err(nothing_matches(spec, text));
    }
    verdict.faults = spec.files.place(verdict.faults)?;
    // A missing check is one fault, and not one for each document.
    if verdict.explains_unchecked() {
        let cases = verdict.cases.iter_mut();
        for case in cases.filter(|case| case.status == Status::NotChecked) {
            case.faults.clear();
        }
    }
    verdict.allow(options.allow);
    verdict.causes = causes::group(&verdict);
    Ok(verdict)
}

/// The spec's label, with the folder that was chosen where the user named only its repository.
fn label(spec: &Spec) -> String {
    let folder = spec.files.display("");
    match folder.trim_end_matches('/') {
        folder if folder.is_empty() || folder.ends_with(':') => spec.label(),
        folder => spec.label().replacen(&spec.origin, folder, 1),
    }
}

/// The checks that need no validator. Each adds its faults, and what it had no means to check.
fn check_catalog(
    spec: &Spec,
    records: &[Record],
    verdict: &mut Verdict,
) -> Result<Sections, Diagnostic> {
    let sections = Sections::load(spec)?;
    // The published repository has conventions that no other spec is held to.
    let is_published = spec.status_file()?.is_some();
    format::check(spec, records, verdict)?;
    verdict.faults.extend(identity::check(spec)?);
    verdict.faults.extend(checks::check(spec, is_published)?);
    catalog::check(spec, records, is_published, &mut verdict.faults);
    requirements::check(spec, &sections, records, verdict);
    verdict.faults.extend(links::check(spec, records));
    verdict.faults.extend(unions::check(spec, &sections));
    pinned::check(spec, records, is_published, verdict)?;
    data::check(spec, verdict)?;
    Ok(sections)
}

/// Adds what this run, by its options, doesn't vouch for.
fn add_gaps(run: &Run, options: Options, gaps: &mut Vec<String>) {
    if let Some(filter) = options.filter {
        gaps.push(format!("everything that `{filter}` doesn't select"));
    } else if run.suite(Suite::Examples).next().is_none() {
        gaps.push("examples: the spec has none".into());
    }
    if run.engine.is_external() && !run.operations.is_empty() {
        let gap = "the validator's own views, merges and projections: \
                   mcprules ran those cases, with the checks that it has";
        gaps.push(gap.into());
    }
}

fn nothing_matches(spec: &Spec, filter: &str) -> Diagnostic {
    let meant = nearest(filter, spec.rules.iter().map(|rule| &*rule.id));
    let hint = meant.map_or(String::new(), |meant| format!("; did you mean `{meant}`?"));
    let message = format!("no fixture or rule matches `{filter}`{hint}");
    Diagnostic::new(&spec.origin, message)
}
