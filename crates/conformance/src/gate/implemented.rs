//! Every active rule and every protocol version must be one that the validator really checks.

use std::collections::{BTreeMap, BTreeSet};

use mcprules_model::text::listed;
use mcprules_model::{Enforcement, Path, Report, Spec, Status, Step, Table, Value};
use mcprules_validate::{implements, mcp};

use super::fault::{Fault, Kind};
use super::results;
use crate::records::Record;

/// What mcprules itself lacks.
pub(super) fn built_in(spec: &Spec, records: &[Record]) -> Vec<Fault> {
    let lacking =
        (records.iter()).filter(|record| record.rule.is_active() && !implements(record.rule));
    let rules = lacking.map(|&record| {
        let message =
            "mcprules doesn't implement this rule; use `--validator` with a validator that does";
        Fault::new(Kind::Unimplemented, message).at_field(record, "id")
    });
    let versions = (spec.protocol_versions.iter()).filter(|version| !mcp::is_known(version));
    let versions = versions.map(|version| {
        let message = format!("mcprules doesn't implement protocol version {version}; use `--validator` with a validator that does");
        at_version(Fault::new(Kind::Unimplemented, message), spec, version)
    });
    rules.chain(versions).collect()
}

/// A spec with the rules and the versions that mcprules lacks switched off.
pub(super) fn part(spec: &Spec) -> Spec {
    let mut part = spec.clone();
    let unknown = (spec.protocol_versions.iter()).filter(|version| !mcp::is_known(version));
    for rule in &mut part.rules {
        if !implements(rule) {
            rule.status = Status::Retired;
        }
        if let Some(Table::ByVersion(cells)) = rule
            .applicability
            .as_mut()
            .map(|it| &mut it.protocol_versions)
        {
            cells.extend(
                unknown
                    .clone()
                    .map(|version| (version.clone(), "opaque".into())),
            );
        }
    }
    part
}

/// What an outside validator lacks, by its own rule results; also the IDs of the rules among that.
pub(super) fn external<'a>(
    spec: &'a Spec,
    records: &[Record<'a>],
    reports: &[&'a Report],
) -> (Vec<Fault>, BTreeSet<&'a str>) {
    let disowned = results::unimplemented(spec, reports.iter().copied()).into_iter();
    let disowned: BTreeMap<&str, _> = disowned
        .map(|(rule, versions)| (&*rule.id, versions))
        .collect();
    let mut faults = Vec::new();
    for &record in records.iter().filter(|record| record.rule.is_active()) {
        let message = match disowned.get(&*record.rule.id) {
            Some(versions) if versions.is_empty() => {
                "the `--validator` doesn't implement this rule".into()
            }
            Some(versions) => format!(
                "the `--validator` doesn't implement this rule for {}",
                listed(versions, "and")
            ),
            None if record.rule.enforcement == Enforcement::External
                && !implements(record.rule) =>
            {
                "this rule is checked outside validation, by no operation that mcprules has".into()
            }
            None => continue,
        };
        faults.push(Fault::new(Kind::Unimplemented, message).at_field(record, "id"));
    }
    let results = reports.iter().flat_map(|report| &report.results);
    let seen: BTreeSet<&String> = results
        .flat_map(|result| &result.protocol_version)
        .collect();
    for version in spec.protocol_versions.iter().filter(|_| !seen.is_empty()) {
        if !seen.contains(version) && !mcp::is_known(version) {
            let message = format!(
                "no result shows that the `--validator` implements protocol version {version}"
            );
            let fault =
                Fault::new(Kind::Unimplemented, message).help("add a fixture that declares it");
            faults.push(at_version(fault, spec, version));
        }
    }
    (faults, disowned.into_keys().collect())
}

/// Places a fault where the document schema first names a version.
fn at_version(fault: Fault, spec: &Spec, version: &str) -> Fault {
    fn find(value: &Value, version: &str) -> Option<Vec<Step>> {
        if value.as_str() == Some(version) {
            return Some(Vec::new());
        }
        let items = value
            .items()
            .iter()
            .enumerate()
            .map(|(at, item)| (Step::from(at), item));
        let mut children = items.chain(value.members().map(|(name, member)| (name.into(), member)));
        children.find_map(|(step, child)| Some([vec![step], find(child, version)?].concat()))
    }
    fault.at(
        &spec.layout.schema,
        Path(find(&spec.schema, version).unwrap_or_default()),
    )
}
