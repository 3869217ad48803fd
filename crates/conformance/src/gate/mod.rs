//! The release gate: runs every fixture and case of a spec, and checks its catalog.

mod catalog;
pub(crate) mod documents;
mod evidence;
mod fault;
mod filter;
mod format;
mod implemented;
mod inventory;
mod judge;
pub(crate) mod operations;
mod pinned;
mod record;
mod requirements;
mod results;
mod verdict;

use std::collections::HashSet;

use mcprules_model::text::nearest;
use mcprules_model::{FileError, Spec};
use mcprules_validate::Validator;
use rayon::prelude::*;

pub use evidence::demonstrate;
pub use fault::{Fault, Kind};
pub use record::append;
pub use verdict::{Case, Cited, Status, Suite, Tally, Verdict};

use crate::citations::Precision;
use crate::expectations::Expectations;
use crate::external::External;
use crate::fixtures::{self, Listing};
use crate::records::Record;
use documents::Document;
use filter::Filter;
use operations::Operated;

/// How to run the gate.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// Part of a fixture's name or of a rule's ID, to report on nothing else.
    pub filter: Option<&'a str>,
    /// The validator to test in place of the built-in one.
    pub validator: Option<&'a External>,
    /// Whether a fixture without an expectation gets one in [`Case::recorded`], and so passes.
    /// The caller then writes those with [`append`].
    pub record: bool,
}

/// What some checks found, and what they had no means to check.
#[derive(Default)]
struct Findings {
    faults: Vec<Fault>,
    not_checked: Vec<String>,
}

/// Runs the gate. An error is no verdict: something couldn't be read, or there was nothing to check.
pub fn run(
    spec: &Spec,
    expectations: &Expectations,
    options: Options,
) -> Result<Verdict, FileError> {
    let records = Record::all(spec);
    let listing = fixtures::list(spec)?;
    listing.require_fixtures(spec)?;
    let filter = options.filter.map(|text| Filter::new(spec, text));
    let (ran, found) = rayon::join(
        || run_cases(spec, &listing, filter.as_ref(), options.validator),
        || check_catalog(spec, &records),
    );
    let ((documents, operations), mut found) = (ran?, found?);

    let reports: Vec<_> = documents
        .iter()
        .flat_map(|document| &document.answer)
        .collect();
    let (lacking, unimplemented, precision) = match options.validator {
        Some(_) => {
            let (faults, rules) = implemented::external(spec, &records, &reports);
            (faults, Some(rules), Precision::Document)
        }
        None => (
            implemented::built_in(spec, &records),
            None,
            Precision::Fragment,
        ),
    };
    found.faults.extend(lacking);
    found
        .faults
        .extend(evidence::severities(spec, &records, &documents));

    let shown = evidence::Shown::new(&documents, &operations, precision);
    let citations = shown.citations(&records, |name| {
        filter.as_ref().is_none_or(|filter| filter.needs(name))
    });
    let contradicted: HashSet<String> = citations
        .faults
        .iter()
        .map(|(name, _)| name.clone())
        .collect();
    let judge = judge::Judge {
        spec,
        expectations,
        decodings: (documents.iter().filter(|d| d.suite == Suite::Serialization)).collect(),
        external: unimplemented.as_ref(),
        recording: options.record.then_some(&contradicted),
    };
    let mut cases: Vec<Case> = documents
        .par_iter()
        .map(|document| judge.case(document))
        .collect();
    cases.extend(operations.iter().map(|case| case.outcome.clone()));

    let mut cited = citations.cited;
    let mut named_faults = [
        citations.faults,
        inventory::check(spec, &listing, expectations),
    ]
    .concat();
    if let Some(filter) = &filter {
        let involved = filter.involved(spec, expectations, &documents);
        let concerns = |fault: &Fault| {
            fault
                .rule
                .as_ref()
                .is_some_and(|id| filter.selects_rule(id))
        };
        cases.retain(|case| filter.selects_name(&case.name) || involved.contains(&*case.name));
        // A citation that keeps a selected fixture from being recorded must be seen, whoever makes it.
        named_faults.retain(|(name, fault)| {
            filter.selects_name(name) || involved.contains(&**name) || concerns(fault)
        });
        cited.retain(|cited| {
            filter.selects_name(&cited.citation.path) || involved.contains(&*cited.citation.path)
        });
        found.faults.retain(concerns);
    }
    found
        .faults
        .extend(named_faults.into_iter().map(|(_, fault)| fault));
    if let Some(text) = options
        .filter
        .filter(|_| cases.is_empty() && found.faults.is_empty())
    {
        return Err(nothing_matches(spec, text));
    }
    found
        .not_checked
        .extend(gaps(&documents, &operations, options));
    let mut verdict = Verdict {
        spec: spec.label(),
        validator: options.validator.map(|external| external.command.clone()),
        filter: options.filter.map(Into::into),
        cases,
        citations: cited,
        faults: fault::locate(spec, found.faults)?,
        not_run: listing
            .not_run
            .iter()
            .map(|path| spec.files.display(path))
            .collect(),
        not_checked: found.not_checked,
    };
    // A missing check is one fault, and not one for each document.
    if verdict.explains_unchecked() {
        let cases = verdict.cases.iter_mut();
        for case in cases.filter(|case| case.status == Status::NotChecked) {
            case.faults.clear();
        }
    }
    Ok(verdict)
}

fn run_cases(
    spec: &Spec,
    listing: &Listing,
    filter: Option<&Filter>,
    external: Option<&External>,
) -> Result<(Vec<Document>, Vec<Operated>), FileError> {
    let needed = |name: &&String| filter.is_none_or(|filter| filter.needs(name));
    let examples = fixtures::examples(spec)?;
    let fixtures = listing
        .fixtures
        .iter()
        .filter(needed)
        .map(|name| (Suite::Fixtures, name));
    // A decoding case may need its twin, so all of them run.
    let decodings = listing
        .serialization
        .iter()
        .map(|name| (Suite::Serialization, name));
    let examples = examples
        .iter()
        .filter(needed)
        .map(|name| (Suite::Examples, name));
    let names = fixtures.chain(decodings).chain(examples);
    let names = names.map(|(suite, name)| (suite, name.clone())).collect();

    let validator = Validator::new(spec)?;
    // An outside validator answers for the rules that mcprules lacks, but runs no operation.
    let partial = external
        .map(|_| Validator::new(&implemented::part(spec)))
        .transpose()?;
    let cases = listing.operations.par_iter().filter(needed);
    let operations = cases
        .map(|name| operations::run(spec, name, partial.as_ref().unwrap_or(&validator)))
        .collect();
    let documents = documents::validate(spec, names, &validator.tracing(), external)?;
    Ok((documents, operations))
}

/// The checks that need no validator.
fn check_catalog(spec: &Spec, records: &[Record]) -> Result<Findings, FileError> {
    let (faults, (requirements, pinned)) = rayon::join(
        || catalog::check(spec, records),
        || {
            rayon::join(
                || requirements::check(spec, records),
                || pinned::check(spec, records),
            )
        },
    );
    let (requirements, pinned) = (requirements?, pinned?);
    Ok(Findings {
        faults: [faults?, requirements.faults, pinned.faults].concat(),
        not_checked: [requirements.not_checked, pinned.not_checked].concat(),
    })
}

/// What this run, by its options, doesn't vouch for.
fn gaps(documents: &[Document], operations: &[Operated], options: Options) -> Vec<String> {
    let mut gaps = Vec::new();
    let has_examples = documents
        .iter()
        .any(|document| document.suite == Suite::Examples);
    match options.filter {
        Some(filter) => gaps.push(format!("everything that `{filter}` doesn't select")),
        None if !has_examples => gaps.push("examples: the spec has none".into()),
        None => {}
    }
    if options.validator.is_some() && !operations.is_empty() {
        gaps.push(
            "the validator's own views, merges and projections: mcprules ran those cases, with the checks that it has".into(),
        );
    }
    gaps
}

fn nothing_matches(spec: &Spec, filter: &str) -> FileError {
    let meant = nearest(filter, spec.rules.iter().map(|rule| &*rule.id));
    let hint = meant.map_or(String::new(), |meant| format!("; did you mean `{meant}`?"));
    FileError::new(
        &spec.origin,
        format!("no fixture or rule matches `{filter}`{hint}"),
    )
}
