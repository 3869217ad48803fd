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
        let mut performed = Self {
            name: name.into(),
            case: None,
            status: Status::Passed,
            fault: None,
            failure: None,
            error: None,
        };
        match Case::load(spec, name) {
            Ok(case) => performed.run(case, validator),
            Err(error) if error.category == Category::Faulty => {
                performed.fail(Status::Wrong, error);
            }
            Err(error) => performed.give_up(error),
        }
        performed
    }

    fn run(&mut self, case: Case, validator: &Validator) {
        match case.run(validator) {
            Ok(ending) => {
                (self.failure, self.error) = (ending.actual.err(), ending.error);
                if let Some(mismatch) = ending.mismatch {
                    self.fail(Status::Wrong, at_expected(&case, &mismatch));
                }
            }
            Err(error) => self.give_up(error),
        }
        self.case = Some(case);
    }

    fn give_up(&mut self, error: Diagnostic) {
        match error.category {
            Category::NotChecked => self.fail(Status::NotChecked, error),
            _ => self.fail(Status::Unjudged, error),
        }
    }

    fn fail(&mut self, status: Status, fault: Diagnostic) {
        (self.status, self.fault) = (status, Some(fault));
    }
}

/// A mismatch, at the member of the case that says what is expected.
fn at_expected(case: &Case, mismatch: &str) -> Diagnostic {
    let mut members = case.content.members().map(|(name, _)| name);
    let path = members.find(|name| name.starts_with("expected"));
    let message = format!("{}: {mismatch}", case.operation);
    case.source.error_at(&path.into_iter().collect(), message)
}
