//! A spec's shape and types: the built-in entries, with its own in the place of those of their names.

use serde::de::DeserializeOwned;

use super::Files;
use crate::{Diagnostic, McpTypes, Named, Shape, SubjectShape};

const SHAPE: &str = include_str!(concat!(env!("OUT_DIR"), "/shape.json"));
const TYPES: &str = include_str!(concat!(env!("OUT_DIR"), "/mcp-types.json"));

/// The built-in entries, and those of a spec's file if it has one.
fn both<T: DeserializeOwned + Default>(
    built_in: &str,
    files: &Files,
    path: &str,
) -> Result<(T, T), Diagnostic> {
    let own = match files.exists(path) {
        true => files.source(path)?.parse_yaml::<Option<T>>()?,
        false => None,
    };
    let built_in = serde_json::from_str(built_in)
        .map_err(|error| Diagnostic::new("the built-in spec", error))?;
    Ok((built_in, own.unwrap_or_default()))
}

pub(super) fn read_types(files: &Files, path: &str) -> Result<McpTypes, Diagnostic> {
    let (built_in, own): (McpTypes, _) = both(TYPES, files, path)?;
    let types = built_in.with(own);
    types.check().map_err(|error| files.error_in(path, error))?;
    Ok(types)
}

pub(super) fn read_shape(files: &Files, path: &str, types: &McpTypes) -> Result<Shape, Diagnostic> {
    let (mut entries, own): (Named<SubjectShape>, _) = both(SHAPE, files, path)?;
    entries.extend(own);
    let shape =
        Shape::try_from(entries).and_then(|shape| shape.check_against(types).map(|()| shape));
    shape.map_err(|error| files.error_in(path, error))
}

impl Files {
    /// An error with a path, at its line in one of these files, or in that file as a whole if it is absent.
    pub fn error_in(&self, file: &str, error: Diagnostic) -> Diagnostic {
        match self.source(file) {
            Ok(source) => source.error_at(&error.path.unwrap_or_default(), error.message),
            Err(_) => self.error(file, error.message),
        }
    }
}
