//! Holds the shape to the document schema, and the types to MCP's pinned schemas.

use mcprules_model::text::listed;
use mcprules_model::{Diagnostic, PinnedSchema, Spec};

use super::fault::FaultKind;
use super::verdict::Verdict;
use crate::pins::FOLDER;
use crate::records::Record;

pub(super) fn check(spec: &Spec, _: &[Record]) -> Result<Verdict, Diagnostic> {
    let mut found = Verdict::default();
    let in_file = |kind: FaultKind, file: &str, error: Diagnostic| {
        kind.in_file(file, error.message)
            .at(error.path.unwrap_or_default())
    };
    for place in &spec.unshaped {
        let fault = in_file(FaultKind::Shape, &spec.layout.schema, place.error());
        found
            .faults
            .push(fault.help(format!("give it an entry in {}", spec.layout.shape)));
    }
    let (types, mut unpinned) = (&spec.layout.types, Vec::new());
    for version in spec
        .protocol_versions
        .iter()
        .filter(|it| spec.types.knows(it))
    {
        let file = format!("{FOLDER}{version}/schema.json");
        let schema = match spec.files.exists(&file) {
            true => spec.files.source(&file)?.parse_tree(),
            false => Ok(Default::default()),
        };
        match schema.as_ref().map(PinnedSchema::new) {
            Err(error) => found.faults.push(FaultKind::Types.of(error.clone())),
            Ok(None) => unpinned.push(version),
            Ok(Some(pinned)) => {
                let errors = spec.types.disagreements(version, pinned).into_iter();
                found
                    .faults
                    .extend(errors.map(|error| {
                        match spec.files.exists(types) {
                            true => in_file(FaultKind::Types, types, error),
                            false => (FaultKind::Types
                                .in_file(&spec.files.display(&file), error.message))
                            .help(format!(
                                "give the type an entry of the spec's own in {types}"
                            )),
                        }
                    }));
            }
        }
    }
    if !unpinned.is_empty() {
        let versions = listed(unpinned, "and");
        (found.not_checked).push(format!(
            "the types of MCP {versions}: no pinned schema.json defines them"
        ));
    }
    Ok(found)
}
