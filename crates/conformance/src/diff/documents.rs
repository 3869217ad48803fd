//! Runs documents under both sides.

use std::borrow::Cow;
use std::collections::BTreeSet;

use mcprules_model::{FileError, Finding, Path, Report, Rule, SkipReason, Source};
use mcprules_model::{Spec, Stage, Value};
use mcprules_validate::{SERIALIZATION, Validator, has_check};
use rayon::prelude::*;

use super::findings::{self, Difference};
use super::record::renamed;
use super::{Flip, Options, Renames, RulePair, example};
use crate::external::External;

/// A fixture, or a file of a corpus.
#[derive(Clone, Debug)]
pub struct Document {
    /// What reports call it. The extension tells its syntax.
    pub name: String,
    /// Its content.
    pub bytes: Vec<u8>,
}

/// How the sides differ on one document.
pub(super) struct Outcome {
    pub document: String,
    /// The document's length.
    pub size: usize,
    pub flip: Option<Flip>,
    /// Each difference, with the part of the document around it.
    pub differences: Vec<(Difference, Option<(Path, Value)>)>,
}

/// Runs the corpus, then the fixtures.
pub(super) fn run(
    specs: [&Spec; 2],
    pairs: &[RulePair],
    fixtures: &[Document],
    options: &Options,
) -> Result<Vec<Outcome>, FileError> {
    let stamps = specs.map(Stamp::of);
    let corpus = options.corpus.par_iter().map(|it| (it, true));
    let documents = corpus.chain(fixtures.par_iter().map(|it| (it, false)));
    let (documents, texts): (Vec<_>, Vec<_>) = documents
        .map(|(document, is_corpus)| (document, stamped(document, &stamps, is_corpus)))
        .unzip();
    let judge = |side: usize| {
        let texts = texts.iter().map(|both| &*both[side]);
        let inputs: Vec<_> = documents
            .iter()
            .map(|it| it.name.as_str())
            .zip(texts)
            .collect();
        match &options.validators[side] {
            Some(external) => ask(external, specs[side], &inputs),
            None => validate(&runnable(specs[side], pairs, side), &inputs),
        }
    };
    let (old, new) = rayon::join(|| judge(0), || judge(1));
    let renames = rule_renames(pairs);
    let reports = old?.into_par_iter().zip(new?).zip(documents);
    let outcome = |((old, new), document): ((Report, Report), &Document)| {
        let mut reports = [old, new];
        for finding in reports.iter_mut().flat_map(|report| &mut report.findings) {
            finding.rule = renamed(&finding.rule, &renames);
        }
        outcome(document, &reports)
    };
    Ok(reports.map(outcome).collect())
}

pub(super) fn rule_renames(pairs: &[RulePair]) -> Renames {
    let ids = pairs
        .iter()
        .filter_map(|pair| Some((&pair.old?.id, &pair.new?.id)));
    let renames = ids.filter(|(old, new)| old != new);
    renames
        .map(|(old, new)| (old.clone(), new.clone()))
        .collect()
}

fn outcome(document: &Document, reports: &[Report; 2]) -> Outcome {
    let now_valid = !reports[1].has_errors();
    let flip = (reports[0].has_errors() == now_valid).then(|| {
        let errors = reports.iter().flat_map(Report::errors);
        let rules: BTreeSet<_> = errors.map(|error| error.rule.clone()).collect();
        Flip {
            document: document.name.clone(),
            now_valid,
            rules: rules.into_iter().collect(),
        }
    });
    let differences = findings::differences(reports);
    let decode = || Source::new(&document.name, &document.bytes).decode().ok();
    let decoded = (!differences.is_empty()).then(decode).flatten();
    let with_example = |it: Difference| {
        let example = (decoded.as_ref()).and_then(|tree| example::around(&tree.value, &it.finding));
        (it, example)
    };
    Outcome {
        document: document.name.clone(),
        size: document.bytes.len(),
        flip,
        differences: differences.into_iter().map(with_example).collect(),
    }
}

/// What a side expects in a document's `mcpdesc` and `$schema`.
pub(super) struct Stamp<'a> {
    pub version: &'a str,
    schema: Option<&'a str>,
}

impl<'a> Stamp<'a> {
    pub fn of(spec: &'a Spec) -> Self {
        let text = |pointer| spec.schema.pointer(pointer).and_then(Value::as_str);
        Self {
            version: text("/properties/mcpdesc/const").unwrap_or(&spec.version),
            schema: text("/properties/$schema/const").or(text("/$id")),
        }
    }
}

/// A document as each side gets it. The text is edited in place, so that all else about how it is
/// written stays. A fixture of neither side's version is wrong on purpose, and stays so.
fn stamped<'a>(document: &'a Document, stamps: &[Stamp; 2], is_corpus: bool) -> [Cow<'a, [u8]>; 2] {
    let as_it_is = || Cow::from(&document.bytes);
    if !is_corpus && stamps[0].version == stamps[1].version {
        return [as_it_is(), as_it_is()];
    }
    let source = Source::new(&document.name, &document.bytes);
    let tree = source.decode().map(|it| it.value).unwrap_or_default();
    let member = |name| tree.get(name).and_then(Value::as_str);
    let is_ours = |version: &&str| is_corpus || stamps.iter().any(|it| it.version == *version);
    stamps.each_ref().map(|stamp| {
        if member("mcpdesc")
            .filter(is_ours)
            .is_none_or(|version| version == stamp.version)
        {
            return as_it_is();
        }
        let wanted = [("mcpdesc", Some(stamp.version)), ("$schema", stamp.schema)];
        let (paths, values): (Vec<Path>, Vec<&str>) = (wanted.into_iter())
            .filter_map(|(name, value)| Some((Path::from_iter([name]), member(name).and(value)?)))
            .unzip();
        let mut edits: Vec<_> = source.locate(&paths).into_iter().zip(values).collect();
        edits.sort_by_key(|(place, _)| place.value.start);
        let (mut text, mut done) = (String::new(), 0);
        for (place, value) in edits {
            text += source.text.get(done..place.value.start).unwrap_or_default();
            text += &Value::from(value).to_string();
            done = place.value.end;
        }
        (text + source.text.get(done..).unwrap_or_default())
            .into_bytes()
            .into()
    })
}

/// A side in which each renamed rule has the one of its IDs that its check is registered under.
fn runnable(spec: &Spec, pairs: &[RulePair], side: usize) -> Spec {
    let rule = |pair: &RulePair| {
        let both = [pair.old, pair.new];
        let mut rule = both[side]?.clone();
        if let Some(other) = both[1 - side].filter(|it| it.id != rule.id && !has_check(&rule.id)) {
            rule.id.clone_from(&other.id);
        }
        Some(rule)
    };
    let mut rules: Vec<Rule> = pairs.iter().filter_map(rule).collect();
    rules.sort_by(|a, b| a.id.cmp(&b.id));
    Spec {
        rules,
        ..spec.clone()
    }
}

fn validate(spec: &Spec, inputs: &[(&str, &[u8])]) -> Result<Vec<Report>, FileError> {
    let validator = Validator::new(spec)?;
    let report = |&(name, bytes): &(&str, &[u8])| {
        let source = Source::new(name, bytes);
        let report = validator
            .validate(&source)
            .map_err(|it| it.in_source(&source))?;
        // Results would take memory by documents times rules.
        Ok(Report {
            results: Vec::new(),
            ..report
        })
    };
    let reports: Vec<_> = inputs.par_iter().map(report).collect();
    reports.into_iter().collect()
}

fn ask(
    external: &External,
    spec: &Spec,
    inputs: &[(&str, &[u8])],
) -> Result<Vec<Report>, FileError> {
    let file_name = |name: &'_ str| name.rsplit(['/', ':']).next().unwrap_or(name).to_owned();
    let files: Vec<_> = inputs
        .iter()
        .map(|(name, bytes)| (file_name(name), bytes))
        .collect();
    let answers = external.validate(&files)?.into_iter().zip(inputs);
    let report = |(answer, (name, _)): (crate::external::Answer, &(&str, _))| match answer {
        Ok(report) => Ok(Report {
            stopped_at: stopped_at(&report, spec),
            ..report
        }),
        Err(failure) => Err(FileError::new(
            *name,
            format!("{failure} (`{}`)", external.command),
        )),
    };
    answers.map(report).collect()
}

/// The stage that stopped another validator. The result format doesn't name it, but its errors do.
fn stopped_at(report: &Report, spec: &Spec) -> Option<Stage> {
    let mut reasons = report.results.iter().map(|result| result.reason);
    let skipped = reasons.any(|reason| reason == Some(SkipReason::EarlierStageFailed));
    let stage = |error: &Finding| {
        let owns_schema = || {
            spec.rule(&error.rule)
                .is_some_and(|it| !it.document_schema.is_empty())
        };
        match error.detail.is_some() || (skipped && owns_schema()) {
            _ if error.rule == SERIALIZATION => Some(Stage::Decoding),
            true if error.definition().is_some() => Some(Stage::ResolvedSchema),
            true => Some(Stage::Schema),
            false => skipped.then_some(Stage::References),
        }
    };
    report.errors().filter_map(stage).min()
}
