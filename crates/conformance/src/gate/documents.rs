//! Reads a spec's documents, and has a validator report on them.

use std::sync::Arc;

use mcprules_model::{DecodeError, FileError, Report, Source, Spec, Value};
use mcprules_validate::Validator;
use rayon::prelude::*;

use super::verdict::{Status, Suite};
use crate::external::{External, Failure};

/// A fixture, a decoding case or an example.
pub(crate) struct Document {
    pub name: String,
    pub suite: Suite,
    pub source: Arc<Source>,
    pub decoded: Result<mcprules_model::Document, DecodeError>,
    /// The report, or why there is none to use.
    pub answer: Result<Report, (Status, FileError)>,
}

impl Document {
    /// The tree; null if there is none.
    pub fn value(&self) -> &Value {
        self.decoded
            .as_ref()
            .map_or(&Value::Null, |decoded| &decoded.value)
    }
}

/// Validates each named document: by `external` if there is one, or else by `validator`.
pub(crate) fn validate(
    spec: &Spec,
    names: Vec<(Suite, String)>,
    validator: &Validator,
    external: Option<&External>,
) -> Result<Vec<Document>, FileError> {
    let path = |(suite, name): &(Suite, String)| match suite {
        Suite::Examples => name.clone(),
        _ => spec.fixture_path(name),
    };
    let paths: Vec<String> = names.iter().map(path).collect();
    let answers = match external {
        Some(external) => (external
            .validate_files(&spec.files, &paths)?
            .into_iter()
            .map(Some))
        .collect(),
        None => vec![None; paths.len()],
    };
    let documents = (names, paths, answers).into_par_iter();
    let documents = documents.map(|((suite, name), path, answer)| {
        let source = spec.files.source(&path)?;
        let decoded = source.decode();
        let answer = match answer {
            Some(answer) => {
                answer.map_err(|failure| (status(&failure), FileError::new(&source.name, failure)))
            }
            None => (validator.validate_decoded(decoded.as_ref()))
                .map_err(|error| (Status::Unjudged, error.in_source(&source))),
        };
        Ok(Document {
            name,
            suite,
            source: Arc::new(source),
            decoded,
            answer,
        })
    });
    documents.collect()
}

fn status(failure: &Failure) -> Status {
    match failure {
        Failure::Malformed(_) => Status::Wrong,
        Failure::Crashed(_) => Status::Crashed,
        Failure::TimedOut(_) => Status::TimedOut,
        Failure::Silent(_) => Status::Silent,
    }
}
