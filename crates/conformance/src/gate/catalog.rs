//! What the records must satisfy together, and against the document schema.

use std::collections::{BTreeMap, HashMap};

use mcprules_model::text::{listed, nearest};
use mcprules_model::{APPLIES, FileError, Owner, Path, Rule, Spec};
use rayon::prelude::*;

use super::fault::{Fault, Kind};
use super::format;
use crate::records::Record;

/// The cells whose meaning the rule format defines.
const STANDARD_CELLS: [&str; 3] = [APPLIES, "not-applicable", "opaque"];

/// Every check that needs only the records and the schema.
pub(super) fn check(spec: &Spec, records: &[Record]) -> Result<Vec<Fault>, FileError> {
    let mut files: BTreeMap<&str, Vec<Record>> = BTreeMap::new();
    files.extend(spec.rule_files.keys().map(|file| (&**file, Vec::new())));
    for &record in records {
        files.entry(record.file).or_default().push(record);
    }
    let check_file = |(file, records): (&str, Vec<_>)| {
        Ok(format::check_file(
            file,
            &spec.files.source(file)?,
            &records,
        ))
    };
    let files: Result<Vec<_>, FileError> = files.into_par_iter().map(check_file).collect();
    let mut faults = files?.concat();
    faults.extend(format::check_unchecked(spec));
    faults.extend(duplicates(spec, records));
    for &record in records {
        faults.extend(authority(record));
        if record.rule.is_active() {
            faults.extend(table(spec, record));
        }
    }
    faults.extend(ownership(spec, records));
    Ok(faults)
}

fn duplicates(spec: &Spec, records: &[Record]) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut firsts: HashMap<(&str, String), Record> = HashMap::new();
    for &record in records {
        let rule = record.rule;
        let page = format!("{}/{}", owner_in_id(rule), rule.slug());
        let keys = [
            ("ID", "id", &rule.id),
            ("title", "title", &rule.title),
            ("page slug", "id", &page),
        ];
        for (what, field, key) in keys {
            let Some(first) = firsts.get(&(what, key.clone())) else {
                firsts.insert((what, key.clone()), record);
                continue;
            };
            let (other, file) = (&first.rule.id, spec.files.display(first.file));
            let message = match what {
                "ID" => format!("duplicate ID; another record in {file} has it"),
                _ if *other == rule.id => continue,
                _ => format!("duplicate {what} `{key}`; `{other}` in {file} has it too"),
            };
            faults.push(Fault::new(Kind::Duplicate, message).at_field(record, field));
        }
    }
    faults
}

fn owner_in_id(rule: &Rule) -> &str {
    rule.id.split('.').next().unwrap_or_default()
}

/// A record must name its owner rightly, and cite what gives that owner a say.
fn authority(record: Record) -> Vec<Fault> {
    let rule = record.rule;
    let mut faults = Vec::new();
    let mut fail = |field, message: &str| {
        faults.push(Fault::new(Kind::Record, message).at_field(record, field));
    };
    let (owner, prefix) = (rule.owner, owner_in_id(rule));
    if owner.to_string() != prefix {
        fail(
            "owner",
            &format!("the owner is `{owner}`, but the ID starts with `{prefix}`"),
        );
    }
    if rule.is_active() {
        if !(record.requirements()).any(|(_, location)| location.contains("#req-")) {
            fail(
                "specification",
                "a rule must cite at least one requirement anchor",
            );
        }
        let decides = rule
            .sources
            .iter()
            .any(|source| (1..=3).contains(&source.tier));
        if owner == Owner::Mcp && !decides {
            fail("sources", "an MCP rule needs a source of tier 1 to 3");
        }
    }
    faults
}

fn table(spec: &Spec, record: Record) -> Vec<Fault> {
    const FIELD: &str = "applicability/protocolVersions";
    let Some(table) = record.rule.table() else {
        return Vec::new();
    };
    let mut faults = Vec::new();
    let versions = spec.protocol_versions.iter();
    let missing: Vec<_> = versions.filter(|name| !table.contains_key(*name)).collect();
    if !missing.is_empty() {
        let message = format!(
            "the applicability table has no cell for {}",
            listed(missing, "or")
        );
        faults.push(Fault::new(Kind::Table, message).at_field(record, FIELD));
    }
    let description = record.rule.description.to_lowercase().replace('-', " ");
    for (version, cell) in table {
        let fault = if !spec.protocol_versions.contains(version) {
            let message = format!(
                "the applicability table has {version}, which the document schema doesn't accept"
            );
            Fault::new(Kind::Table, message)
        } else if !STANDARD_CELLS.contains(&&**cell)
            && !description.contains(&cell.replace('-', " "))
        {
            let message =
                format!("the description doesn't explain the behavior `{cell}` of {version}");
            let help = nearest(cell, STANDARD_CELLS).map_or_else(
                || "use `applies`, `not-applicable` or `opaque`, or explain the word".into(),
                |meant| format!("did you mean `{meant}`?"),
            );
            Fault::new(Kind::Table, message).help(help)
        } else {
            continue;
        };
        faults.push(fault.at_field(record, &format!("{FIELD}/{version}")));
    }
    faults
}

fn ownership(spec: &Spec, records: &[Record]) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut owners: HashMap<Path, &str> = HashMap::new();
    for &record in records.iter().filter(|record| record.rule.is_active()) {
        for (index, pointer) in record.rule.document_schema.iter().enumerate() {
            let path = Path::resolve(pointer.trim_start_matches('#'), &spec.schema);
            let message = match path.map(|path| *owners.entry(path).or_insert(&record.rule.id)) {
                None => format!("the `documentSchema` pointer `{pointer}` doesn't resolve"),
                Some(first) if first != record.rule.id => {
                    format!("`{pointer}` has two owners; `{first}` lists it too")
                }
                Some(_) => continue,
            };
            let field = format!("documentSchema/{index}");
            faults.push(Fault::new(Kind::Ownership, message).at_field(record, &field));
        }
    }
    let definitions = spec
        .schema
        .get("$defs")
        .into_iter()
        .flat_map(|all| all.members());
    let definitions = definitions.map(|(name, _)| ["$defs", name].into_iter().collect());
    for path in definitions.chain([Path::default()]) {
        if !owners.contains_key(&path) {
            let message = format!("the schema definition `#{path}` has no owner");
            let help =
                "list it in the `documentSchema` of the rule that should report its failures";
            let fault = Fault::new(Kind::Ownership, message).help(help);
            faults.push(fault.at(&spec.layout.schema, path));
        }
    }
    faults
}
