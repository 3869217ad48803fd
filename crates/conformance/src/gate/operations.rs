//! The view, merge and projection cases as a whole: their formats, their inputs, and what they
//! leave untested.

use std::collections::HashSet;

use mcprules_model::text::listed;
use mcprules_model::{Diagnostic, Path, Spec, is_litter, is_readme};
use mcprules_views::{PROJECTION_FAILURES, kinds_in};

use super::fault::{FaultKind, caused_by};
use crate::Result;
use crate::cases::{Case, Expected, Operation, PROJECTION_CASES, VIEW_CASES};
use crate::formats::own_format;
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
    let message = match fault.path.as_ref().filter(|path| !path.is_empty()) {
        Some(path) => format!("`{}` {}", &path.to_string()[1..], fault.message),
        None => format!("the case {}", fault.message),
    };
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
            let (name, file) = (
                path.rsplit('/').next().unwrap_or_default(),
                spec.files.display(&path),
            );
            if !used.contains(&file) && !is_litter(name) && !is_readme(name) {
                let fault = FaultKind::Stray.in_file(&file, format!("no case uses {file}"));
                faults.push(caused_by(fault, "unused documents"));
            }
        }
    }
    Ok(faults)
}

/// Each kind of declaration must be projected for each version, as a list, and in vain.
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
    let (mut messages, mut kinds) = (Vec::new(), Vec::new());
    let mut need = |kinds: &[String], has: &dyn Fn(&String) -> bool, verb: &str, rest: String| {
        let lacking = kinds.iter().filter(|kind| !has(kind));
        let lacking = listed(lacking.map(|kind| format!("`{kind}`")), "or");
        messages.extend((!lacking.is_empty()).then(|| format!("no case {verb} {lacking}{rest}")));
    };
    for version in &spec.protocol_versions {
        let defined = kinds_in(&spec.shape, &spec.types, version);
        let has = |kind: &String| projected.contains(&(kind, version));
        need(
            &defined,
            &has,
            "projects one",
            format!(" for MCP {version}"),
        );
        kinds.extend(defined);
    }
    kinds.sort();
    kinds.dedup();
    need(
        &kinds,
        &|kind| lists.contains(kind),
        "projects a list of the kind",
        String::new(),
    );
    // Only a tool's schema can be valid and yet not fit MCP's type.
    let [common @ .., postcondition] = PROJECTION_FAILURES;
    for failure in common {
        let has = |kind: &String| failed.contains(&(kind, failure));
        need(&kinds, &has, "of the kind", format!(" expects `{failure}`"));
    }
    if !failed.iter().any(|(_, failure)| *failure == postcondition) {
        messages.push(format!("no case expects `{postcondition}`"));
    }
    messages
}

/// Views and merges, where there are any, must be seen both to succeed and to fail.
fn lacking_endings(cases: &[&Case]) -> Vec<String> {
    let mut messages = Vec::new();
    for (name, is_merge) in [("view", false), ("merge", true)] {
        let own = (cases.iter()).filter(|it| (it.operation == Operation::Merge) == is_merge);
        let endings = Vec::from_iter(HashSet::<bool>::from_iter(own.map(|it| it.succeeds())));
        if let [succeeds] = endings[..] {
            let ending = if succeeds { "a failure" } else { "a result" };
            messages.push(format!("no {name} case expects {ending}"));
        }
    }
    messages
}
