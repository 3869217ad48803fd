//! The fixtures that a search can start from. They get right what no schema tells how to.

use std::sync::{Arc, OnceLock};

use mcprules_model::{Finding, SCOPE, Spec, Value};
use mcprules_validate::Validator;

use crate::fixtures;

/// The line by which a fixture says that it was generated. Such a one is no seed, or each run would
/// find more than the one before.
pub(crate) const GENERATED: &str = "# Written by `mcprules coverage --mutate --write`.";
/// A larger fixture takes too long to shrink.
const MOST_BYTES: usize = 32 << 10;

/// A fixture as it is written, or moved to one protocol version.
pub(super) struct Seed {
    written: Arc<Value>,
    pub version: Option<String>,
    findings: OnceLock<Vec<Finding>>,
}

impl Seed {
    /// The fixtures of some specs, for use under the first: as written, and then in each of its
    /// protocol versions from the newest. Each run of them has the smallest first.
    pub fn all(specs: &[&Spec]) -> Vec<Self> {
        let mut documents = Vec::new();
        for spec in specs {
            let names = fixtures::list(spec).unwrap_or_default().fixtures;
            let sources = names
                .iter()
                .flat_map(|name| spec.files.source(&spec.fixture_path(name)));
            let usable =
                sources.filter(|it| it.text.len() <= MOST_BYTES && !it.text.contains(GENERATED));
            for document in usable.flat_map(|source| source.decode()).map(|it| it.value) {
                let moved = retargeted(
                    &document,
                    expected_version(spec),
                    expected_version(specs[0]),
                );
                documents.push(Arc::new(moved.unwrap_or(document)));
            }
        }
        documents.sort_by_cached_key(|document| document.value_count());
        let versions = specs[0].protocol_versions.iter().rev().map(Some);
        let in_version = |version: Option<&String>| {
            let version = version.cloned();
            documents.iter().map(move |written| Self {
                written: written.clone(),
                version: version.clone(),
                findings: OnceLock::new(),
            })
        };
        [None]
            .into_iter()
            .chain(versions)
            .flat_map(in_version)
            .collect()
    }

    /// The fixture, whatever the version.
    pub fn written(&self) -> &Value {
        &self.written
    }

    pub fn document(&self) -> Value {
        match &self.version {
            Some(version) => rescoped(&self.written, version),
            None => self.written().clone(),
        }
    }

    /// Its findings. Every call must give the same validator.
    pub fn findings(&self, validator: &Validator) -> &[Finding] {
        let findings = || {
            validator
                .validate_value(&self.document())
                .map(|it| it.findings)
        };
        cached(&self.findings, || findings().unwrap_or_default()).as_slice()
    }
}

/// What a cell holds, which is computed if it is empty. `get_or_init` would deadlock, as a thread
/// that waits in the validator takes on other searches.
pub(super) fn cached<T>(cell: &OnceLock<T>, compute: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let value = compute();
        cell.get_or_init(|| value)
    })
}

/// What a spec's schema expects in `mcpdesc`.
pub(super) fn expected_version(spec: &Spec) -> Option<&Value> {
    spec.schema.pointer("/properties/mcpdesc/const")
}

/// A description for one version of MCP Description as one for another, if that is a change.
pub(super) fn retargeted(
    document: &Value,
    from: Option<&Value>,
    to: Option<&Value>,
) -> Option<Value> {
    let to = to.filter(|_| from != to && document.get("mcpdesc") == from)?;
    let mut document = document.clone();
    *document.get_mut("mcpdesc")? = to.clone();
    Some(document)
}

/// A description with every scope in it set to one protocol version.
pub(super) fn rescoped(value: &Value, version: &str) -> Value {
    let member = |(name, member): (_, &Value)| match name {
        SCOPE if member.as_array().is_some() => (name, Value::from_iter([version.into()])),
        _ => (name, rescoped(member, version)),
    };
    match value {
        Value::Array(items) => items.iter().map(|it| rescoped(it, version)).collect(),
        Value::Object(members) => Value::Object(members.iter().map(member).collect()),
        other => other.clone(),
    }
}
