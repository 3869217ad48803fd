//! Makes the examples and proofs of a spec's pages from the run of its fixtures.

mod distinct;
mod document;
mod edits;
mod example;
mod fix;
mod messages;
mod operation;
mod proof;
mod scope;

use mcprules_conformance::citations::{self, Objection};
use mcprules_conformance::external::External;
use mcprules_conformance::run::{Engine, Run, Suite};
use mcprules_model::{Category, Citation, Diagnostic, Outcome, Path, Rule, Spec};
use mcprules_validate::Validator;
use rayon::prelude::*;

use crate::site::BuildError;
pub use example::{Example, FixOrigin};
pub use proof::{Proof, Proofs, Verdict};

/// What running a spec's fixtures shows.
pub struct Evidence<'a> {
    /// In the order of the spec's rules.
    pub examples: Vec<Vec<Example<'a>>>,
    pub proofs: Proofs,
    pub messages: messages::Messages,
    /// The built-in one, even if another ran the examples.
    pub validator: Validator,
}

/// Runs every fixture, and fails unless each citation that can be executed holds.
pub fn gather<'a>(spec: &'a Spec, external: Option<&External>) -> Result<Evidence<'a>, BuildError> {
    let engine = Engine::new(spec, external)?.tracing();
    let run = &Run::new(spec, engine, |suite, _| suite != Suite::Examples)?;
    let of_rule = |rule: &'a Rule| -> Vec<_> {
        let citations = rule.fixtures.par_iter();
        citations.map(|cited| show(run, rule, cited)).collect()
    };
    let made: Vec<_> = spec.rules.par_iter().map(of_rule).collect();
    let (mut examples, mut untrue) = (Vec::new(), Vec::new());
    for (rule, made) in spec.rules.iter().zip(made) {
        let mut shown = Vec::new();
        for (index, example) in made.into_iter().enumerate() {
            match example {
                Ok(example) => shown.push(example),
                Err(Objection::Unjudged(error)) => return Err((*error).into()),
                // A retired rule's fixtures may be gone.
                Err(_) if !rule.is_active() => {}
                Err(objection) => untrue.push(at_citation(run, rule, index, &objection)),
            }
        }
        // As on the published pages, valid examples come first.
        shown.sort_by_key(|example| example.citation.outcome);
        distinct::tell_apart(&mut shown);
        examples.push(shown);
    }
    if !untrue.is_empty() {
        return Err(BuildError::Examples(spec.files.place(untrue)?));
    }
    let proofs = proof::find(run, &examples)?;
    let by_rule = spec.rules.par_iter().zip(&mut examples);
    by_rule.for_each(|(rule, examples)| fix::add(run, rule, examples));
    Ok(Evidence {
        messages: messages::gather(run, &examples),
        examples,
        proofs,
        validator: run.validator().for_edited(spec)?,
    })
}

/// Only what the fixture and case folders hold is ever put on a page.
fn show<'a>(run: &Run, rule: &Rule, citation: &'a Citation) -> Result<Example<'a>, Objection> {
    let cited = citations::find(run, citation)?;
    let is_executed = match citations::judge(run, rule, citation) {
        _ if citations::lacks_check(run, rule, citation) => false,
        // An operation refuses a document for which any rule lacks a check.
        Err(Objection::Unjudged(error)) if error.category == Category::NotChecked => false,
        judgment => judgment.map(|()| true)?,
    };
    match cited {
        citations::Target::Fixture(fixture, report) => {
            let report = is_executed.then_some(report);
            document::show(&run.spec.shape, rule, citation, fixture, report)
        }
        citations::Target::Case(performed, case) => {
            let failure = performed.failure.as_ref().filter(|_| is_executed);
            operation::show(citation, case, failure, is_executed)
        }
    }
}

fn at_citation(run: &Run, rule: &Rule, index: usize, objection: &Objection) -> Diagnostic {
    let (id, cited) = (&rule.id, &rule.fixtures[index]);
    let (name, outcome) = (&cited.path, cited.outcome);
    let mut message = format!("`{id}` cites `{name}` as `{outcome}`, but {objection}");
    // Another rule's error may have stopped validation early, or may spoil a valid example.
    if let Some(Ok(report)) = run.fixture(name).map(|fixture| &fixture.answer)
        && let Some(error) = report.errors().find(|error| error.rule != *id)
        && (report.stopped_at.is_some() || outcome != Outcome::Error)
    {
        message += &format!(" (`{}` fails at `{}`)", error.rule, error.path);
    }
    let (file, record) = run.spec.rule_file(id).unwrap_or_default();
    let record = Path::from_iter(["rules"]).join(record);
    Diagnostic::new(file, message).at(record.join("fixtures").join(index))
}
