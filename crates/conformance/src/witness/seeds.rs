//! The fixtures that a search can start from. They meet the rules that no schema states.

use std::sync::{Arc, OnceLock};

use mcprules_model::{Finding, SCOPE, Spec, Value};
use mcprules_validate::Validator;

use crate::fixtures;
use crate::retarget::{expected_version, retarget_tree};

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
    /// The fixtures of a spec and of some others, for use under that spec: first as written, and
    /// then in each of its protocol versions from the newest. Each time the smallest comes first.
    pub fn all(own: &Spec, others: &[&Spec]) -> Vec<Self> {
        let mut documents = Vec::new();
        for spec in [own].iter().chain(others) {
            for name in fixtures::list(spec).unwrap_or_default().fixtures {
                if let Some(mut document) = usable(spec, &name) {
                    retarget_tree(&mut document, expected_version(spec), expected_version(own));
                    documents.push(Arc::new(document));
                }
            }
        }
        documents.sort_by_cached_key(|document| document.value_count());
        let mut seeds = Vec::new();
        let versions = own.protocol_versions.iter().rev().map(Some);
        for version in [None].into_iter().chain(versions) {
            seeds.extend(documents.iter().map(|written| Self {
                written: written.clone(),
                version: version.cloned(),
                findings: OnceLock::new(),
            }));
        }
        seeds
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

/// A fixture's tree, if it can be a seed.
fn usable(spec: &Spec, name: &str) -> Option<Value> {
    let source = spec.files.source(&spec.fixture_path(name)).ok()?;
    if source.text.len() > MOST_BYTES || source.text.contains(GENERATED) {
        return None;
    }
    Some(source.decode().ok()?.value)
}

/// What a cell holds, which is computed if it is empty. `get_or_init` would deadlock, as a thread
/// that waits in the validator takes on other searches.
pub(super) fn cached<T>(cell: &OnceLock<T>, compute: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let value = compute();
        cell.get_or_init(|| value)
    })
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
