//! The view, merge and projection cases as a whole: their formats, their inputs, and what they
//! leave untested.

use std::collections::{BTreeSet, HashSet};

use mcprules_model::text::{last_segment, listed};
use mcprules_model::{Diagnostic, Path, Spec, is_litter, is_readme};
use mcprules_views::{PROJECTION_FAILURES, kinds_in};

use super::fault::{FaultKind, caused_by};
use crate::Result;
use crate::cases::{Case, Expected, Operation, PROJECTION_CASES, VIEW_CASES};
use crate::formats::{own_format, with_subject};
use crate::run::Run;
use crate::sections::Sections;

/// Each folder of cases, with the schema of its files and the folders of their documents.
const FOLDERS: [(&str, &str, &[&str]); 2] = [
    (
        PROJECTION_CASES,
        "schema/projection-case.schema.json",
        &["documents"],
    ),
    (
        VIEW_CASES,
        "schema/view-case.schema.json",
        &["inputs", "expected"],
    ),
];

/// Needs a run of all the cases.
pub(super) fn check(run: &Run, sections: &Sections) -> Result<Vec<Diagnostic>> {
    let (spec, mut faults) = (run.spec, Vec::new());
    for (name, schema, documents) in FOLDERS {
        let folder = spec.fixture_path(&format!("{name}/"));
        let all = (run.operations.iter()).filter(|it| it.name.starts_with(name));
        let cases = Vec::from_iter(all.clone().filter_map(|it| it.case.as_ref()));
        match own_format(spec, &format!("{folder}{schema}")) {
            Ok(Some(format)) => {
                for case in &cases {
                    let misfits = format.check(&case.content).into_iter().map(misfit);
                    faults.extend(case.source.place(misfits.collect()));
                }
            }
            Ok(None) => {}
            Err(error) => faults.push(FaultKind::Case.of(error)),
        }
        faults.extend(cases.iter().filter_map(|it| unknown_anchor(it, sections)));
        // A case that doesn't load may be the very one that is wanted.
        if cases.len() < all.count() {
            continue;
        }
        faults.extend(unused(spec, &folder, documents, &cases)?);
        let shown = spec.files.display(folder.trim_end_matches('/'));
        let untested = |message| caused_by(FaultKind::Untested.in_file(&shown, message), name);
        let lacking = match name {
            _ if cases.is_empty() => Vec::new(),
            PROJECTION_CASES => lacking_projections(spec, &cases),
            _ => lacking_endings(&cases),
        };
        faults.extend(lacking.into_iter().map(untested));
    }
    Ok(faults)
}

fn misfit(fault: Diagnostic) -> Diagnostic {
    let path = fault.path.as_deref().unwrap_or_default();
    let message = with_subject(path, "the case", &fault.message);
    FaultKind::Case.of(Diagnostic { message, ..fault })
}

fn unknown_anchor(case: &Case, sections: &Sections) -> Option<Diagnostic> {
    let Expected::Failure(anchor) = &case.expected else {
        return None;
    };
    let is_known = !anchor.starts_with("req-")
        || sections.pages.is_empty()
        || sections.requirements().any(|(_, it)| it.id == *anchor);
    let message = format!("the case fails by `{anchor}`, but there is no such anchor");
    let fault = || (case.source).error_at(&Path::from_iter(["expectedFailure"]), message);
    (!is_known).then(|| FaultKind::Location.of(fault()))
}

/// The documents in a folder's subfolders that no case reads.
fn unused(
    spec: &Spec,
    folder: &str,
    documents: &[&str],
    cases: &[&Case],
) -> Result<Vec<Diagnostic>> {
    let used: HashSet<&String> = cases.iter().flat_map(|case| &case.files).collect();
    let mut faults = Vec::new();
    for documents in documents {
        for path in spec.files.walk(&format!("{folder}{documents}"))? {
            let (name, file) = (last_segment(&path), spec.files.display(&path));
            if !used.contains(&file) && !is_litter(name) && !is_readme(name) {
                let fault = FaultKind::Stray.in_file(&file, format!("no case uses {file}"));
                faults.push(caused_by(fault, "unused documents"));
            }
        }
    }
    Ok(faults)
}

/// Each kind of declaration must be projected for each version, as a list, and to each failure.
fn lacking_projections(spec: &Spec, cases: &[&Case]) -> Vec<String> {
    let (mut projected, mut lists, mut failed) = (HashSet::new(), HashSet::new(), HashSet::new());
    for case in cases {
        if let Operation::Project { version, kind, id } = &case.operation {
            match (&case.expected, id) {
                (Expected::Failure(failure), _) => failed.insert((kind, &**failure)),
                (_, Some(_)) => projected.insert((kind, version)),
                (_, None) => lists.insert(kind),
            };
        }
    }
    let (mut messages, mut kinds) = (Vec::new(), BTreeSet::new());
    for version in &spec.protocol_versions {
        let defined = kinds_in(&spec.shape, &spec.types, version);
        if let Some(kinds) = lacking(&defined, |kind| projected.contains(&(kind, version))) {
            messages.push(format!("no case projects one {kinds} for MCP {version}"));
        }
        kinds.extend(defined);
    }
    let kinds = Vec::from_iter(kinds);
    if let Some(kinds) = lacking(&kinds, |kind| lists.contains(kind)) {
        messages.push(format!("no case projects a list of the kind {kinds}"));
    }
    // Only a tool's schema can be valid and yet not fit MCP's type.
    let [common @ .., postcondition] = PROJECTION_FAILURES;
    for failure in common {
        if let Some(kinds) = lacking(&kinds, |kind| failed.contains(&(kind, failure))) {
            messages.push(format!("no case of the kind {kinds} expects `{failure}`"));
        }
    }
    if !failed.iter().any(|(_, failure)| *failure == postcondition) {
        messages.push(format!("no case expects `{postcondition}`"));
    }
    messages
}

/// The kinds that have no case, in words, if there are any.
fn lacking(kinds: &[String], has_case: impl Fn(&String) -> bool) -> Option<String> {
    let lacking = kinds.iter().filter(|kind| !has_case(kind));
    let lacking = listed(lacking.map(|kind| format!("`{kind}`")), "or");
    (!lacking.is_empty()).then_some(lacking)
}

/// Views and merges, where there are any, must be seen both to succeed and to fail.
fn lacking_endings(cases: &[&Case]) -> Vec<String> {
    let mut messages = Vec::new();
    for (name, is_merge) in [("view", false), ("merge", true)] {
        let own = (cases.iter()).filter(|it| (it.operation == Operation::Merge) == is_merge);
        let has = |succeeds: bool| own.clone().any(|it| it.succeeds() == succeeds);
        match (has(true), has(false)) {
            (true, false) => messages.push(format!("no {name} case expects a failure")),
            (false, true) => messages.push(format!("no {name} case expects a result")),
            _ => {}
        }
    }
    messages
}
