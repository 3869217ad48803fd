//! The validation that comes before and after every operation.

use mcprules_model::text::listed;
use mcprules_model::{
    Category, Diagnostic, LARGE_BYTES, MAX_FINDINGS, MAX_VALUES, Path, Report, SCOPE, Source, Value,
};
use mcprules_validate::Validator;
use rayon::prelude::*;

use crate::order::order;
use crate::{Error, Failure, readable_json};

/// An operation's result.
#[derive(Clone, Debug)]
pub struct Output<T = Value> {
    /// What was asked for.
    pub result: T,
    /// How many warnings validation gave for each input.
    pub warnings: Vec<usize>,
}

/// Decodes and validates inputs. If any is invalid, the failure has this ID.
pub(crate) fn read(
    validator: &Validator,
    sources: &[Source],
    id: &'static str,
) -> Result<Output<Vec<Value>>, Error> {
    let (mut result, mut warnings, mut invalid) = (Vec::new(), Vec::new(), Vec::new());
    let (mut totals, mut verdicts) = (Totals::default(), Ok(()));
    let validate = |source| {
        let decoded = Source::decode(source);
        let report = validator.validate_decoded(source, &decoded);
        (source, decoded.ok().map(|it| it.value), report)
    };
    // Few at a time, so that inputs past the limits are refused before all of them are held.
    let are_large = sources.iter().any(|it| it.text.len() as u64 > LARGE_BYTES);
    let validated = sources
        .chunks(if are_large { 1 } else { 2 })
        .flat_map(|batch| batch.par_iter().map(validate).collect::<Vec<_>>());
    for (source, document, report) in validated {
        let report = report?;
        if sources.len() > 1 {
            totals.add(source, document.as_ref(), &report)?;
        }
        warnings.push(report.findings.len());
        verdicts = verdicts.and(require_verdict(&report, &source.name));
        match document {
            Some(document) if !report.has_errors() => result.push(document),
            _ => invalid.push((source.clone(), report)),
        }
    }
    // One invalid input fails the operation, even if another has no verdict.
    if !invalid.is_empty() {
        return Err(not_valid(id, invalid).into());
    }
    verdicts?;
    Ok(Output { result, warnings })
}

/// What is held of several inputs, which share the limits of one.
#[derive(Default)]
struct Totals {
    values: usize,
    findings: usize,
}

impl Totals {
    fn add(
        &mut self,
        source: &Source,
        document: Option<&Value>,
        report: &Report,
    ) -> Result<(), Diagnostic> {
        self.values += document.map_or(0, Value::value_count);
        if report.has_errors() {
            self.findings += report.findings.len();
        }
        let (limit, noun) = if self.values > MAX_VALUES {
            (MAX_VALUES, "values")
        } else if self.findings > MAX_FINDINGS {
            (MAX_FINDINGS, "findings")
        } else {
            return Ok(());
        };
        let cause = format!("the inputs together have more than the limit of {limit} {noun}");
        Err(Diagnostic::new(&source.name, cause).in_category(Category::Unreadable))
    }
}

fn require_verdict(report: &Report, name: &str) -> Result<(), Diagnostic> {
    match report.no_verdict() {
        Some(cause) => Err(Diagnostic::new(name, cause).in_category(Category::NotChecked)),
        None => Ok(()),
    }
}

/// Reads one input, which must declare a version. The two ways to fail have these IDs.
pub(crate) fn read_for_version(
    validator: &Validator,
    source: &Source,
    version: &str,
    invalid: &'static str,
    not_declared: &'static str,
) -> Result<Output, Error> {
    let mut inputs = read(validator, std::slice::from_ref(source), invalid)?;
    let (result, warnings) = (inputs.result.pop().unwrap_or_default(), inputs.warnings);
    if result.strings_of(SCOPE).any(|declared| declared == version) {
        return Ok(Output { result, warnings });
    }
    let place = source.label_at(&Path::from_iter([SCOPE]), "not listed here");
    let message = format!("the description doesn't declare protocol version `{version}`");
    let help = format!("ask for {}", listed(result.strings_of(SCOPE), "or"));
    Err(Failure::new(not_declared, message)
        .at(place)
        .help(help)
        .into())
}

/// Orders and validates a generated document, which findings call `name`.
pub(crate) fn finish(
    validator: &Validator,
    mut document: Value,
    name: &str,
    id: &'static str,
) -> Result<Value, Error> {
    let shape = validator.shape()?;
    order(shape, shape.document(), &mut document);
    let report = validator.validate_value(&document);
    let report = report.map_err(|error| Diagnostic::new(name, error))?;
    require_verdict(&report, name)?;
    if report.has_errors() {
        let generated = Source::new(name, readable_json(&document));
        return Err(not_valid(id, vec![(generated, report)]).into());
    }
    Ok(document)
}

fn not_valid(id: &'static str, invalid: Vec<(Source, Report)>) -> Failure {
    let names = listed(invalid.iter().map(|(source, _)| &source.name), "and");
    let message = match invalid.len() {
        1 => format!("{names} is not a valid description"),
        _ => format!("{names} are not valid descriptions"),
    };
    Failure {
        invalid,
        ..Failure::new(id, message)
    }
}
