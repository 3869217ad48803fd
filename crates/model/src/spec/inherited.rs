//! A spec's shape and types: the built-in entries, with its own in the place of those of their names.

use serde::de::DeserializeOwned;

use super::Files;
use crate::{Diagnostic, McpTypes, Named, Shape, SubjectShape};

const SHAPE: &str = include_str!(concat!(env!("OUT_DIR"), "/shape.json"));
const TYPES: &str = include_str!(concat!(env!("OUT_DIR"), "/mcp-types.json"));

fn built_in<T: DeserializeOwned>(json: &str) -> T {
    serde_json::from_str(json).expect("the build has loaded these entries with the same code")
}

pub(super) fn built_in_types() -> McpTypes {
    built_in(TYPES)
}

pub(super) fn built_in_shape() -> Shape {
    Shape::try_from(built_in::<Named<_>>(SHAPE))
        .expect("the build has loaded this shape with the same code")
}

fn own<T: DeserializeOwned + Default>(files: &Files, path: &str) -> Result<T, Diagnostic> {
    match files.exists(path) {
        true => Ok(files
            .source(path)?
            .parse_yaml::<Option<T>>()?
            .unwrap_or_default()),
        false => Ok(T::default()),
    }
}

pub(super) fn read_types(files: &Files, path: &str) -> Result<McpTypes, Diagnostic> {
    let own = own(files, path)?;
    let types = built_in_types().with(own);
    types.check().map_err(|error| files.error_in(path, error))?;
    Ok(types)
}

pub(super) fn read_shape(files: &Files, path: &str, types: &McpTypes) -> Result<Shape, Diagnostic> {
    let own: Named<SubjectShape> = own(files, path)?;
    let entries: Named<_> = built_in::<Named<_>>(SHAPE).into_iter().chain(own).collect();
    let shape = Shape::try_from(entries).and_then(|it| it.check_against(types).map(|()| it));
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
