//! Every active rule and every protocol version must be one that the validator really checks.

use std::collections::{BTreeSet, HashMap, HashSet};

use mcprules_model::text::listed;
use mcprules_model::{Diagnostic, Enforcement, SkipReason, Spec};
use mcprules_validate::implements;

use super::fault::FaultKind;
use crate::records::{Record, active};
use crate::run::Run;
use crate::tree::each_value;

/// Adds a fault for what the engine lacks, and gives the rules that an external one lacks.
pub(super) fn check<'a>(
    run: &'a Run,
    records: &[Record<'a>],
    faults: &mut Vec<Diagnostic>,
) -> HashSet<&'a str> {
    let (spec, is_external) = (run.spec, run.engine.is_external());
    // The versions, if any, for which each rule's result is `not-implemented`.
    let mut admitted: HashMap<&str, BTreeSet<&String>> = HashMap::new();
    let (mut rules_seen, mut versions_seen) = (HashSet::new(), HashSet::new());
    let reports = (run.documents.iter().filter(|_| is_external)).flat_map(|it| &it.answer);
    for result in reports.flat_map(|report| &report.results) {
        if result.reason == Some(SkipReason::NotImplemented) {
            (admitted.entry(&result.rule).or_default()).extend(&result.protocol_version);
        }
        rules_seen.insert(&result.rule);
        versions_seen.extend(&result.protocol_version);
    }
    let mut lacking = HashSet::new();
    for record in active(records) {
        let rule = record.rule;
        // Without any results, each document already has its fault.
        let is_absent = !rules_seen.is_empty() && !rules_seen.contains(&rule.id);
        let has_entries = (spec.checks.get(&rule.id)).is_some_and(|it| it.file.is_some());
        let fault =
            |field, message: &str| FaultKind::Unimplemented.at_field(record, field, message);
        let (versions, is_implemented) = (admitted.get(&*rule.id), implements(spec, rule));
        let is_operation = rule.enforcement == Enforcement::External;
        if has_entries && is_operation {
            let message = "its entries never run, since its `enforcement` is `external`";
            let help = "write `internal`, or remove the entries";
            faults.push(fault("enforcement", message).help(help));
        } else if !is_external && !is_implemented {
            faults.push(fault("id", "this rule has no check").help(advice(spec, &rule.id)));
        } else if versions.is_some() || is_absent {
            lacking.insert(&*rule.id);
            let versions = listed(versions.into_iter().flatten(), "and");
            let gap = if versions.is_empty() { "" } else { " for " };
            let message = format!("the `--validator` doesn't implement this rule{gap}{versions}");
            faults.push(fault("id", &message));
        } else if is_operation && !is_implemented {
            let message =
                "this rule is checked outside validation, by no operation that mcprules has";
            faults.push(fault("id", message));
        }
    }
    for version in (spec.protocol_versions.iter()).filter(|version| !spec.types.knows(version)) {
        if !is_external {
            let message = format!("the MCP types don't describe protocol version {version}");
            let help =
                format!("pin its schema.json, and run `mcprules add-protocol-version {version}`");
            faults.push(at_version(spec, version, message).help(help));
        } else if !versions_seen.is_empty() && !versions_seen.contains(version) {
            let message = format!(
                "no result shows that the `--validator` implements protocol version {version}"
            );
            faults.push(at_version(spec, version, message).help("add a fixture that declares it"));
        }
    }
    lacking
}

/// The ways to give a rule a check. One that was only renamed keeps its own by an alias.
fn advice(spec: &Spec, id: &str) -> String {
    let words = |id: &str| HashSet::<String>::from_iter(id.split(['.', '-']).map(Into::into));
    let (own, unrecorded) = (words(id), spec.unrecorded_ids());
    let shared = |other: &&String| words(other).intersection(&own).count();
    let likest = unrecorded.iter().max_by_key(shared);
    let former = likest.filter(|it| unrecorded.len() == 1 || 2 * shared(it) > own.len());
    let (checks, former) = (&spec.layout.checks, former.map_or("FORMER.ID", |it| it));
    format!(
        "write one in {checks}/; if the rule was renamed, add `aliases: {{{id}: {former}}}` \
         to mcprules.yaml; or else use `--validator`"
    )
}

/// A fault where the document schema first names a version.
fn at_version(spec: &Spec, version: &str, message: String) -> Diagnostic {
    let mut first = None;
    each_value(&spec.schema, &mut |path, value| {
        if first.is_none() && value.as_str() == Some(version) {
            first = Some(path.clone());
        }
    });
    let path = first.unwrap_or_default();
    (FaultKind::Unimplemented.in_file(&spec.layout.schema, message)).at(path)
}
