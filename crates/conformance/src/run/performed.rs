//! Runs one view, merge or projection case.

use mcprules_model::{Category, Diagnostic, Finding, Spec};
use mcprules_validate::Validator;
use mcprules_views::Failure;

use crate::cases::Case;
use crate::document::Status;

/// A view, merge or projection case, and how it went.
#[derive(Debug)]
pub struct Performed {
    /// Its name, as a citation gives it.
    pub name: String,
    /// Its content, if it loads.
    pub case: Option<Case>,
    /// How it went.
    pub status: Status,
    /// Why it didn't pass.
    pub fault: Option<Diagnostic>,
    /// The failure that its operation ended in, be that expected or not.
    pub failure: Option<Failure>,
    /// The first error in one of its documents, if that is why it didn't pass.
    pub error: Option<Finding>,
}

impl Performed {
    pub(super) fn new(spec: &Spec, name: &str, validator: &Validator) -> Self {
        let unjudged = |error: Diagnostic| match error.category {
            Category::NotChecked => (Status::NotChecked, Some(error)),
            _ => (Status::Unjudged, Some(error)),
        };
        let (case, mut failure, mut error) = (Case::load(spec, name), None, None);
        let (status, fault) = match case.as_ref().map(|case| (case, case.run(validator))) {
            Err(error) if error.category == Category::Faulty => {
                (Status::Wrong, Some(error.clone()))
            }
            Err(error) => unjudged(error.clone()),
            Ok((_, Err(error))) => unjudged(error),
            Ok((case, Ok(ending))) => {
                (failure, error) = (ending.actual.err(), ending.error);
                match ending.mismatch {
                    Some(mismatch) => (Status::Wrong, Some(at_expected(case, &mismatch))),
                    None => (Status::Passed, None),
                }
            }
        };
        Self {
            name: name.into(),
            case: case.ok(),
            status,
            fault,
            failure,
            error,
        }
    }
}

fn at_expected(case: &Case, mismatch: &str) -> Diagnostic {
    let mut members = case.content.members().map(|(name, _)| name);
    let path = members.find(|name| name.starts_with("expected"));
    let message = format!("{}: {mismatch}", case.operation);
    case.source.error_at(&path.into_iter().collect(), message)
}
