//! The release gate: judges the run of a spec's fixtures and cases, and checks its catalog.

mod append;
mod catalog;
mod data;
mod evidence;
mod fault;
mod filter;
mod format;
mod implemented;
mod inventory;
mod judge;
mod pinned;
mod requirements;
mod results;
mod verdict;

use mcprules_model::text::nearest;
use mcprules_model::{Diagnostic, Spec};
use rayon::prelude::*;

pub use append::append;
pub use fault::FaultKind;
pub use verdict::{CaseResult, Cited, Tally, Verdict};

use crate::expectations::Expectations;
use crate::external::External;
use crate::formats::RESULT;
use crate::records::Record;
use crate::run::{Engine, Run, Status, Suite};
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
    /// passes. The caller then writes those with [`append()`].
    pub record: bool,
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
        spec: spec.label(),
        validator: options.validator.map(|external| external.command.clone()),
        filter: options.filter.map(Into::into),
        ..Verdict::default()
    };
    let engine = || Engine::new(spec, options.validator).map(Engine::tracing);
    let (run, checked) = rayon::join(
        || Run::new(spec, engine()?, select),
        || check_catalog(spec, records, &mut verdict),
    );
    let run = &run?;
    run.require_fixtures().and(checked)?;
    let not_run = run.inventory.not_run.iter();
    verdict.not_run = not_run.map(|it| spec.files.display(it)).collect();
    let unimplemented = implemented::check(run, records, &mut verdict.faults);
    verdict.faults.extend(evidence::severities(run, records));
    add_gaps(run, options, &mut verdict.not_checked);

    let mut named_faults = evidence::citations(run, records, is_needed, &mut verdict.citations);
    let contradicted = named_faults.iter().map(|(name, _)| &**name);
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

    named_faults.extend(inventory::check(run, expectations));
    if let Some(filter) = &filter {
        let involved = filter.involved(run, expectations);
        let is_selected = |name: &str| filter.selects_name(name) || involved.contains(name);
        let concerns = |fault: &Diagnostic| fault.rule.iter().any(|id| filter.selects_rule(id));
        verdict.cases.retain(|case| is_selected(&case.name));
        verdict.citations.retain(|cited| is_selected(&cited.path));
        verdict.faults.retain(concerns);
        // A citation that keeps a selected fixture from being recorded must be seen, whoever makes it.
        named_faults.retain(|(name, fault)| is_selected(name) || concerns(fault));
    }
    (verdict.faults).extend(named_faults.into_iter().map(|(_, fault)| fault));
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
    Ok(verdict)
}

/// The checks that need no validator. Each adds its faults, and what it had no means to check.
fn check_catalog(spec: &Spec, records: &[Record], verdict: &mut Verdict) -> Result<(), Diagnostic> {
    format::check(spec, records, verdict)?;
    catalog::check(spec, records, &mut verdict.faults);
    requirements::check(spec, records, verdict)?;
    pinned::check(spec, records, verdict)?;
    data::check(spec, verdict)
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
