//! What validates documents: mcprules, or another program.

use std::sync::Arc;

use mcprules_model::{Diagnostic, Spec};
use mcprules_validate::{Format, Validator};
use rayon::prelude::*;

use crate::document::{Answer, Document, Status};
use crate::external::External;
use crate::formats::RESULT;

/// A validator of one spec.
pub enum Engine {
    /// mcprules' own.
    BuiltIn(Box<Validator>),
    /// Another program, with the format that its results must have.
    External(External, Arc<Format>),
}

impl Engine {
    /// The external validator if there is one, or else the built-in one.
    pub fn new(spec: &Spec, external: Option<&External>) -> Result<Self, Diagnostic> {
        Ok(match external {
            Some(external) => {
                // The gate reports a schema that is unusable.
                let format = RESULT.of(spec).unwrap_or_else(|_| Arc::clone(&RESULT.ours));
                Self::External(external.clone(), format)
            }
            None => Self::BuiltIn(Validator::new(spec)?.into()),
        })
    }

    /// This engine, whose reports also tell what each rule examined, if it is the built-in one.
    /// Citations are judged by that, so a [`Run`](super::Run) keeps it only for the citing rules.
    pub fn tracing(self) -> Self {
        match self {
            Self::BuiltIn(validator) => Self::BuiltIn(validator.tracing().into()),
            external => external,
        }
    }

    /// Whether it is another program.
    pub fn is_external(&self) -> bool {
        matches!(self, Self::External(..))
    }

    /// One answer for each document, in order. The error is for a command that can't be started.
    pub fn validate(&self, documents: &[&Document]) -> Result<Vec<Answer>, Diagnostic> {
        match self {
            Self::BuiltIn(validator) => Ok(documents
                .par_iter()
                .map(|it| answer(validator, it))
                .collect()),
            Self::External(external, format) => external.validate(format, documents),
        }
    }
}

/// A built-in validator's answer for a document.
pub(super) fn answer(validator: &Validator, document: &Document) -> Answer {
    let report = validator.validate_decoded(&document.source, &document.decoded);
    report.map_err(|error| Status::Unjudged.because(error))
}
