//! Merge (section 4.13).

mod conflicts;
mod pooling;
mod variants;

use std::collections::{BTreeMap, HashSet};

use mcprules_model::{COMPONENTS, Diagnostic, SCOPE, Shape, Source, Value};
use mcprules_validate::Validator;

use self::conflicts::Inputs;
use crate::checked::{finish, read};
use crate::components::Targets;
use crate::members::{collection, is_declaration_list, scope, set};
use crate::{Error, Output};

/// Each protocol version, oldest first, with the index of the first input that declares it.
type Describers<'a> = BTreeMap<&'a str, usize>;

/// Joins descriptions of one server into one, whose view for each version means the same as the
/// inputs' views. It fails where no description can.
pub fn merge(validator: &Validator, sources: &[Source]) -> Result<Output, Error> {
    if sources.is_empty() {
        return Err(Diagnostic::new("merge", "there are no inputs").into());
    }
    let shape = validator.shape()?;
    let inputs = read(validator, sources, "req-merge-inputs")?;
    let (mut documents, warnings) = (inputs.result, inputs.warnings);
    // This must be checked before pooling takes the components out, but is reported in its turn.
    let extensions = Inputs::new(shape, sources, &documents).check_component_extensions();
    let components = pooling::pool(shape, &mut documents);
    let targets = Targets::new(components.as_ref().unwrap_or(&Value::Null));

    let mut describers = Describers::new();
    for (input, document) in documents.iter().enumerate() {
        for version in document.strings_of(SCOPE) {
            describers.entry(version).or_insert(input);
        }
    }
    let inputs = Inputs::new(shape, sources, &documents);
    inputs.check_unscoped(&targets)?;
    extensions?;
    inputs.check_shared_versions(&describers, &targets)?;
    inputs.check_transports(&describers)?;

    let mut merged = unscoped(shape, &documents);
    set(&mut merged, SCOPE, Some(scope(describers.keys().copied())));
    set(&mut merged, COMPONENTS, components);
    for (name, item) in shape.scoped_lists(shape.document()) {
        let declarations = variants::combine(shape, &documents, &describers, name, item);
        set(&mut merged, name, collection(declarations));
    }
    // Validating the result takes as much memory again.
    drop(documents);
    let result = finish(validator, merged, "<the merge>", "req-merge-algorithm")?;
    Ok(Output { result, warnings })
}

/// The root's members apart from its declarations, as the first input that has each writes it.
fn unscoped(shape: &Shape, documents: &[Value]) -> Value {
    let mut seen = HashSet::new();
    let members = documents.iter().flat_map(Value::members);
    let members =
        members.filter(|(name, _)| !is_declaration_list(shape, name) && seen.insert(*name));
    Value::Object(members.map(|(name, value)| (name, value.clone())).collect())
}
