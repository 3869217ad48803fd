//! View, merge and projection cases, in their published formats.

mod file;

use std::fmt;

use mcprules_model::{Diagnostic, Finding, Kind, Rule, Source, Spec, Value};
use mcprules_validate::Validator;
use mcprules_views::{Error, Failure, Side};

use crate::text::shortened;

/// The folder of view and merge cases.
pub(crate) const VIEW_CASES: &str = "view-fixtures";

/// The folder of projection cases.
pub(crate) const PROJECTION_CASES: &str = "projection-fixtures";

/// One run of an operation, with the result that it must have.
#[derive(Clone, Debug)]
pub struct Case {
    /// The case's own file.
    pub source: Source,
    /// That file's content, into which citations point.
    pub content: Value,
    /// What the case shows.
    pub description: String,
    /// What is done.
    pub operation: Operation,
    /// What it is done to. Only a merge has more than one.
    pub inputs: Vec<Source>,
    /// What must come of it.
    pub expected: Expected,
    /// The files that it takes documents from, as reports show them.
    pub files: Vec<String>,
}

/// An operation with its arguments. `Display` says it in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operation {
    /// The Effective Protocol View.
    View {
        /// The protocol version.
        version: String,
    },
    /// Merge.
    Merge,
    /// Native projection.
    Project {
        /// The protocol version.
        version: String,
        /// The kind of declaration.
        kind: String,
        /// The one declaration; `None` for the whole list.
        id: Option<String>,
    },
}

/// What a case says must come of its operation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expected {
    /// A description, an MCP value or a list of MCP values.
    Output(Value),
    /// A failure, by its `projection-…` identifier or `req-…` anchor.
    Failure(String),
}

/// What came of running a case.
#[derive(Clone, Debug)]
pub struct Ending {
    /// The operation's output or failure.
    pub actual: Result<Value, Failure>,
    /// How that departs from the case, on one line; `None` if the case passes. It can quote the
    /// documents, so escape it for wherever it is shown.
    pub mismatch: Option<String>,
    /// The first error in an input or in the expected document, if that is the mismatch.
    pub error: Option<Finding>,
}

impl Case {
    /// Performs the operation and judges its result. An error is no verdict: the case couldn't run.
    pub fn run(&self, validator: &Validator) -> Result<Ending, Diagnostic> {
        let actual = match self.perform(validator) {
            Ok(output) => Ok(output),
            Err(Error::Failed(failure)) => Err(failure),
            Err(Error::Unjudged(error)) => return Err(error),
        };
        let mut error = None;
        let mismatch = match (&self.expected, &actual) {
            (Expected::Output(expected), Ok(output)) => {
                error = self.error_in(validator, expected)?;
                match &error {
                    Some(Finding { rule, path, .. }) => {
                        Some(format!("the expected document breaks {rule} at `{path}`"))
                    }
                    None => self.compare(validator, expected, output)?,
                }
            }
            (Expected::Failure(id), Err(failure)) if *id == failure.diagnostic.code => None,
            (expected, Err(failure)) => {
                let expected = match expected {
                    Expected::Output(_) => "a result",
                    Expected::Failure(id) => id,
                };
                let mut errors = (failure.invalid.iter()).flat_map(|(_, report)| report.errors());
                error = errors.next().cloned();
                let cause = match &error {
                    Some(Finding { rule, path, .. }) => format!(" ({rule} at `{path}`)"),
                    None => String::new(),
                };
                Some(format!(
                    "expected {expected}, but it failed with {failure}{cause}"
                ))
            }
            (Expected::Failure(id), Ok(_)) => Some(format!("expected {id}, but it succeeded")),
        };
        Ok(Ending {
            actual,
            mismatch,
            error,
        })
    }

    /// Whether it expects a result, and not a failure.
    pub fn succeeds(&self) -> bool {
        matches!(self.expected, Expected::Output(_))
    }

    /// Checks that it can show a rule at all: the rule must take part in the case's operation,
    /// and define the failure that the case expects.
    pub fn can_show(&self, spec: &Spec, rule: &Rule) -> Result<(), String> {
        let id = spec.check_id(&rule.id);
        let takes_part = match self.operation {
            Operation::View { .. } => id == "mcpdesc.view.projection",
            Operation::Merge => id == "mcpdesc.view.merge",
            Operation::Project { .. } => id.starts_with("mcpdesc.projection."),
        };
        if !takes_part && rule.kind != Kind::Preservation {
            return Err(format!(
                "the case is a {}, which doesn't check that rule",
                self.operation
            ));
        }
        let Expected::Failure(failure) = &self.expected else {
            return Ok(());
        };
        let defines = match failure.as_str() {
            "projection-source-invalid" | "projection-protocol-version-not-declared" => {
                id == "mcpdesc.projection.source-valid"
            }
            "projection-declaration-not-applicable" => {
                id == "mcpdesc.projection.declaration-applicable"
            }
            "projection-postcondition-failed" => id == "mcpdesc.projection.native-schema",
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

    fn perform(&self, validator: &Validator) -> Result<Value, Error> {
        let no_input = || Diagnostic::new(&self.source.name, "the case has no input");
        let input = self.inputs.first().ok_or_else(no_input)?;
        Ok(match &self.operation {
            Operation::Merge => mcprules_views::merge(validator, &self.inputs)?.result,
            Operation::View { version } => mcprules_views::view(validator, input, version)?.result,
            Operation::Project { version, kind, id } => {
                let output =
                    mcprules_views::project(validator, input, version, kind, id.as_deref());
                output?.result.to_value()
            }
        })
    }

    /// The first error of an expected description.
    fn error_in(
        &self,
        validator: &Validator,
        expected: &Value,
    ) -> Result<Option<Finding>, Diagnostic> {
        if let Operation::Project { .. } = self.operation {
            return Ok(None);
        }
        let report = validator.validate_value(expected);
        let report = report.map_err(|error| Diagnostic::new(&self.source.name, error))?;
        Ok(report.errors().next().cloned())
    }

    /// MCP values must be equal, and descriptions semantically equivalent.
    fn compare(
        &self,
        validator: &Validator,
        expected: &Value,
        actual: &Value,
    ) -> Result<Option<String>, Diagnostic> {
        let (mut expected, mut actual) = (expected.clone(), actual.clone());
        let difference = if let Operation::Project { .. } = self.operation {
            mcprules_views::exact_difference(&expected, &actual)
        } else {
            let shape = validator.shape()?;
            // A merge is free to keep or drop the components that nothing refers to.
            if self.operation == Operation::Merge {
                mcprules_views::prune(shape, &mut expected);
                mcprules_views::prune(shape, &mut actual);
            }
            mcprules_views::difference(shape, &expected, &actual)
        };
        Ok(difference.map(|difference| {
            let path = difference.path();
            let expected = brief(expected.at(&difference.left));
            let actual = brief(actual.at(&difference.right));
            match difference.only_in {
                None => format!("expected {expected} at `{path}`, but got {actual}"),
                Some(Side::Right) => format!("the result has an unexpected {actual} at `{path}`"),
                Some(Side::Left) => format!("the result lacks the expected {expected} at `{path}`"),
            }
        }))
    }
}

fn brief(value: Option<&Value>) -> String {
    shortened(&value.map(Value::to_string).unwrap_or_default(), 80)
}

impl Operation {
    /// The protocol version that it is for. A merge has none.
    pub fn version(&self) -> Option<&str> {
        match self {
            Self::View { version } | Self::Project { version, .. } => Some(version),
            Self::Merge => None,
        }
    }
}

impl fmt::Display for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::View { version } => write!(f, "view for MCP {version}"),
            Self::Merge => f.write_str("merge"),
            Self::Project { version, kind, id } => {
                let which = id.as_deref().unwrap_or("list");
                write!(f, "projection of the {kind} {which} for MCP {version}")
            }
        }
    }
}
