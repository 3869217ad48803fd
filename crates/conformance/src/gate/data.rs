//! Holds the shape to the document schema, and the types to MCP's pinned schemas.

use mcprules_model::text::listed;
use mcprules_model::{Diagnostic, PinnedSchema, Spec};

use super::fault::{FaultKind, caused_by};
use super::verdict::Verdict;
use crate::pins::schema_path;

pub(super) fn check(spec: &Spec, verdict: &mut Verdict) -> Result<(), Diagnostic> {
    let (layout, faults) = (&spec.layout, &mut verdict.faults);
    let in_file = |kind: FaultKind, file: &str, error: Diagnostic| {
        (kind.in_file(file, error.message)).at(error.path.unwrap_or_default())
    };
    for place in &spec.unshaped {
        let fault = in_file(FaultKind::Shape, &layout.schema, place.error());
        faults.push(fault.help(format!("give it an entry in {}", layout.shape)));
    }
    let (types, mut unpinned) = (&layout.types, Vec::new());
    for version in (spec.protocol_versions.iter()).filter(|it| spec.types.knows(it)) {
        let file = schema_path(version);
        if !spec.files.exists(&file) {
            unpinned.push(version);
            continue;
        }
        let schema = spec.files.source(&file)?.parse_tree();
        // Types that the spec inherits have no file to point at.
        let fault = |error: Diagnostic| match spec.files.exists(types) {
            true => in_file(FaultKind::Types, types, error),
            false => (FaultKind::Types.in_file(&spec.files.display(&file), error.message)).help(
                format!("give the type an entry of the spec's own in {types}"),
            ),
        };
        match schema.as_ref().map(PinnedSchema::new) {
            Err(error) => faults.push(FaultKind::Types.of(error.clone())),
            Ok(None) => unpinned.push(version),
            Ok(Some(it)) => {
                let errors = spec.types.disagreements(version, it).into_iter();
                faults.extend(errors.map(|error| caused_by(fault(error), &file)));
            }
        }
    }
    if !unpinned.is_empty() {
        let versions = listed(unpinned, "and");
        let gap = format!("the types of MCP {versions}: no pinned schema.json defines them");
        verdict.not_checked.push(gap);
    }
    Ok(())
}
