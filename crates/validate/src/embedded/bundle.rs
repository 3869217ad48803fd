//! Small schemas that are compiled together, since the set-up is a good part of compiling one.

use std::sync::Arc;

use jsonschema::{Draft, Validator};
use serde_json::{Map, Value as Json};

use super::compiled::Compiled;
use super::contents::{Contents, Features};
use super::evaluate::Evaluator;
use super::library::{self, Formats};
use crate::tree::Tree;

/// The largest size of a schema in a bundle.
pub(super) const LARGEST_SCHEMA: usize = 500;
/// The largest size of a value that a bundle is asked about, since that takes a copy of it.
pub(super) const LARGEST_VALUE: usize = 10_000;

/// Whether a schema means the same below any other, and whatever is compiled beside it.
pub(super) fn takes(contents: &Contents) -> bool {
    contents.has.compiles_as_it_is()
        && contents.inner_dialects == 0
        && !contents.has.stray_dependencies
}

/// A schema in a bundle. The bundle is the schema of an object, with a property for each.
pub(super) struct Bundled {
    bundle: Arc<Validator<Tree>>,
    property: String,
}

impl Bundled {
    pub fn compiled(&self) -> Compiled<'_> {
        Compiled {
            validator: &self.bundle,
            property: Some(&self.property),
        }
    }
}

/// Gives each evaluator its place in one bundle, unless it is alone or one schema is invalid.
pub(super) fn compile(mut evaluators: Vec<&mut Evaluator>, draft: Draft) {
    if evaluators.len() < 2 {
        return;
    }
    // The schemas are only lent, to spare a copy of each.
    let (mut properties, mut has) = (Map::new(), Features::default());
    for (index, evaluator) in evaluators.iter_mut().enumerate() {
        properties.insert(property(index), evaluator.json.take());
        has.patterns |= evaluator.has.patterns;
        has.content_keywords |= evaluator.has.content_keywords;
    }
    let mut json = Json::from_iter([("properties", properties)]);
    let bundle = library::compile(&json, draft, has, Formats::Ignored).map(Arc::new);
    for (index, evaluator) in evaluators.iter_mut().enumerate() {
        let property = property(index);
        evaluator.json = json["properties"][&*property].take();
        evaluator.bundled = bundle.clone().map(|bundle| Bundled { bundle, property });
    }
}

/// The library is slow with a name that starts with a digit.
fn property(index: usize) -> String {
    format!("s{index}")
}
