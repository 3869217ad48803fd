//! View, merge and projection cases as the gate sees them: their outcomes, and the rules they show.

use std::sync::Arc;

use mcprules_model::{Failing, FileError, Kind as RuleKind, Path, Rule, Spec};
use mcprules_validate::Validator;

use super::fault::{self, Fault, Kind};
use super::verdict::{Case, Status, Suite};
use crate::cases::{self, Expected, Operation};

/// A case that was run.
pub(crate) struct Operated {
    /// Its content, if it could be read.
    pub content: Option<cases::Case>,
    pub outcome: Case,
}

pub(crate) fn run(spec: &Spec, name: &str, validator: &Validator) -> Operated {
    let file = spec.files.display(&spec.fixture_path(name));
    let judged = |faults| Case::new(name, Suite::Operations, &file, faults);
    let unjudged = |error: FileError| Case {
        status: match error.failing {
            Failing::NotChecked => Status::NotChecked,
            _ => Status::Unjudged,
        },
        ..judged(vec![Fault::unusable(Kind::NoResult, error)])
    };
    let case = match cases::Case::load(spec, name) {
        Ok(case) => case,
        Err(error) => {
            let outcome = match error.failing {
                Failing::Faulty => judged(vec![Fault::unusable(Kind::Case, error)]),
                _ => unjudged(error),
            };
            return Operated {
                content: None,
                outcome,
            };
        }
    };
    let outcome = match case.run(validator).map(|run| run.mismatch) {
        Ok(None) => judged(Vec::new()),
        Ok(Some(mismatch)) => {
            let mut members = case.content.members().map(|(name, _)| name);
            let at: Path = members
                .find(|name| name.starts_with("expected"))
                .into_iter()
                .collect();
            let fault = Fault::new(Kind::Case, format!("{}: {mismatch}", case.operation));
            judged(fault::at_paths(
                &Arc::new(case.source.clone()),
                vec![(fault, at)],
            ))
        }
        Err(error) => unjudged(error),
    };
    Operated {
        content: Some(case),
        outcome,
    }
}

/// Whether a case expects a result, and not a failure.
pub(crate) fn succeeds(case: &cases::Case) -> bool {
    matches!(case.expected, Expected::Output(_))
}

/// Checks that a case can show a rule at all: the rule must take part in the case's operation,
/// and define the failure that the case expects.
pub(crate) fn can_show(case: &cases::Case, rule: &Rule) -> Result<(), String> {
    let takes_part = match case.operation {
        Operation::View { .. } => rule.id == "mcpdesc.view.projection",
        Operation::Merge => rule.id == "mcpdesc.view.merge",
        Operation::Project { .. } => rule.id.starts_with("mcpdesc.projection."),
    };
    if !takes_part && rule.kind != RuleKind::Preservation {
        return Err(format!(
            "the case is a {}, which doesn't check that rule",
            case.operation
        ));
    }
    let Expected::Failure(failure) = &case.expected else {
        return Ok(());
    };
    let defines = match failure.as_str() {
        "projection-source-invalid" | "projection-protocol-version-not-declared" => {
            rule.id == "mcpdesc.projection.source-valid"
        }
        "projection-declaration-not-applicable" => {
            rule.id == "mcpdesc.projection.declaration-applicable"
        }
        "projection-postcondition-failed" => rule.id == "mcpdesc.projection.native-schema",
        anchor => (rule.specification.iter().flat_map(|group| &group.locations))
            .any(|location| location.rsplit('#').next() == Some(anchor)),
    };
    if !defines {
        return Err(format!(
            "the case fails with `{failure}`, which that rule doesn't define"
        ));
    }
    Ok(())
}
