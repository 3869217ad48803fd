//! A spec's shape and types: the built-in ones, with what its own files add or change.

use std::sync::{Arc, LazyLock};

use serde::de::DeserializeOwned;
use serde_yaml::Value as Yaml;

use super::Files;
use crate::{Diagnostic, McpTypes, Named, Shape, SubjectShape};

const SHAPE: &str = include_str!(concat!(env!("OUT_DIR"), "/shape.json"));
const TYPES: &str = include_str!(concat!(env!("OUT_DIR"), "/mcp-types.json"));

pub(super) fn built_in<T: DeserializeOwned>(json: &str) -> T {
    serde_json::from_str(json).expect("the build has loaded these entries with the same code")
}

pub(super) fn built_in_types() -> Arc<McpTypes> {
    static READ: LazyLock<Arc<McpTypes>> = LazyLock::new(|| Arc::new(built_in(TYPES)));
    READ.clone()
}

pub(super) fn built_in_shape() -> Arc<Shape> {
    static READ: LazyLock<Arc<Shape>> = LazyLock::new(|| {
        let shape = Shape::try_from(built_in::<Named<_>>(SHAPE));
        Arc::new(shape.expect("the build has loaded this shape with the same code"))
    });
    READ.clone()
}

/// What is built in, overlaid with a spec's own file.
fn inherit<T: DeserializeOwned>(json: &str, files: &Files, path: &str) -> Result<T, Diagnostic> {
    let (source, mut all) = (files.source(path)?, built_in(json));
    if let Some(own) = source.parse_yaml()? {
        overlay(&mut all, own);
    }
    // The file alone has the same fault, and tells its line.
    serde_yaml::from_value(all).map_err(|error| {
        (source.parse_yaml::<T>().err()).unwrap_or_else(|| files.error(path, error))
    })
}

/// Maps join name by name, so that leaving something out never turns a check off.
fn overlay(base: &mut Yaml, own: Yaml) {
    let is_range = ["from", "until"].iter().any(|end| own[end].is_string());
    match (base, own) {
        (Yaml::Mapping(base), Yaml::Mapping(own)) if !is_range => (own.into_iter())
            .for_each(|(name, value)| overlay(base.entry(name).or_insert(Yaml::Null), value)),
        (_, Yaml::Null) => {}
        (base, own) => *base = own,
    }
}

pub(super) fn read_types(files: &Files, path: &str) -> Result<Arc<McpTypes>, Diagnostic> {
    if !files.exists(path) {
        return Ok(built_in_types());
    }
    let types: McpTypes = inherit(TYPES, files, path)?;
    types.check().map_err(|error| files.error_in(path, error))?;
    Ok(types.into())
}

pub(super) fn read_shape(
    files: &Files,
    path: &str,
    types: &McpTypes,
) -> Result<Arc<Shape>, Diagnostic> {
    if !files.exists(path) {
        return Ok(built_in_shape());
    }
    let entries: Named<SubjectShape> = inherit(SHAPE, files, path)?;
    let shape = Shape::try_from(entries).and_then(|it| it.check_against(types).map(|()| it));
    Ok(shape.map_err(|error| files.error_in(path, error))?.into())
}

impl Files {
    /// An error with a path, at its line in one of these files, or in that file as a whole if it is absent.
    pub fn error_in(&self, file: &str, error: Diagnostic) -> Diagnostic {
        let placed = match self.source(file) {
            Ok(source) => source.error_at(&error.path.unwrap_or_default(), error.message),
            Err(_) => self.error(file, error.message),
        };
        Diagnostic {
            help: error.help,
            ..placed
        }
    }
}
