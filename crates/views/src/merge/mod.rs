//! Merge (section 4.13).

mod conflicts;
mod variants;

use std::collections::BTreeMap;

use mcprules_model::{Diagnostic, Source, Value};
use mcprules_validate::Validator;

use self::conflicts::Inputs;
use crate::checked::{finish, read};
use crate::components::{COMPONENTS, pool, targets};
use crate::layout::ROOT;
use crate::shape::{SCOPE, collection, set, strings};
use crate::view::scope;
use crate::{Error, Output};

/// Each protocol version, oldest first, with the index of the first input that declares it.
type Owners<'a> = BTreeMap<&'a str, usize>;

/// Joins descriptions of one server into one, whose view for each version means the same as the
/// inputs' views. It fails where no description can.
pub fn merge(validator: &Validator, sources: &[Source]) -> Result<Output, Error> {
    if sources.is_empty() {
        return Err(Diagnostic::new("merge", "there are no inputs").into());
    }
    let inputs = read(validator, sources, "req-merge-inputs")?;
    let (mut documents, warnings) = (inputs.result, inputs.warnings);
    Inputs::new(sources, &documents).check_unscoped()?;
    let components = pool(&mut documents);

    let mut owners = Owners::new();
    for (input, document) in documents.iter().enumerate() {
        for version in strings(document, SCOPE) {
            owners.entry(version).or_insert(input);
        }
    }
    let inputs = Inputs::new(sources, &documents);
    inputs.check_shared_versions(&owners, &targets(components.as_ref()))?;
    inputs.check_transports(&owners)?;

    let mut merged = unscoped(&documents);
    set(&mut merged, SCOPE, Some(scope(owners.keys().copied())));
    set(&mut merged, COMPONENTS, components);
    for (name, key, item) in ROOT.collections() {
        let declarations = variants::combine(&documents, &owners, name, key, item);
        set(&mut merged, name, collection(declarations));
    }
    let result = finish(validator, merged, "<the merge>", "req-merge-algorithm")?;
    Ok(Output { result, warnings })
}

fn is_collection(name: &str) -> bool {
    ROOT.collections()
        .any(|(collection, ..)| collection == name)
}

/// The root's members apart from its declarations, as the first input that has each writes it.
fn unscoped(documents: &[Value]) -> Value {
    let mut seen = std::collections::HashSet::new();
    let members = documents.iter().flat_map(Value::members);
    let members = members.filter(|(name, _)| !is_collection(name) && seen.insert(*name));
    Value::Object(members.map(|(name, value)| (name, value.clone())).collect())
}
