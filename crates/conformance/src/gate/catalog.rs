//! What the records must satisfy together, and against the document schema.

use std::collections::HashMap;

use mcprules_model::text::{listed, nearest};
use mcprules_model::{Diagnostic, Owner, Path, Resolution, STANDARD_CELLS, Spec};

use super::fault::FaultKind;
use crate::records::{Record, active};

const MOST_PARAGRAPHS: usize = 3;

/// Every check that needs only the records and the schema.
pub(super) fn check(
    spec: &Spec,
    records: &[Record],
    is_published: bool,
    faults: &mut Vec<Diagnostic>,
) {
    duplicates(spec, records, faults);
    for &record in records {
        beyond_schema(record, is_published, faults);
        if record.rule.is_active() {
            table(spec, record, faults);
            named_versions(spec, record, faults);
        }
    }
    ownership(spec, records, faults);
}

fn duplicates(spec: &Spec, records: &[Record], faults: &mut Vec<Diagnostic>) {
    let mut firsts: HashMap<(&str, String), Record> = HashMap::new();
    for &record in records {
        let rule = record.rule;
        let page = format!("{}/{}", rule.id_prefix(), rule.slug());
        let keys = [
            ("ID", "id", &rule.id),
            ("title", "title", &rule.title),
            ("page slug", "id", &page),
        ];
        for (what, field, key) in keys.into_iter().filter(|(.., key)| !key.is_empty()) {
            let folded = (what, key.trim().to_lowercase());
            let Some(first) = firsts.get(&folded) else {
                firsts.insert(folded, record);
                continue;
            };
            let (other, file) = (&first.rule.id, spec.files.display(first.file));
            let message = match what {
                "ID" => format!("duplicate ID; another record in {file} has it"),
                _ if *other == rule.id => continue,
                _ => format!("duplicate {what} `{key}`; `{other}` in {file} has it too"),
            };
            faults.push(FaultKind::Duplicate.at_field(record, field, message));
        }
    }
}

/// What the format asks of a record, and its schema doesn't state.
fn beyond_schema(record: Record, is_published: bool, faults: &mut Vec<Diagnostic>) {
    let rule = record.rule;
    let mut fail = |field, message: &str| {
        faults.push(FaultKind::Record.at_field(record, field, message));
    };
    let (owner, prefix) = (rule.owner, rule.id_prefix());
    if owner != Owner::default() && owner.to_string() != prefix {
        let message = format!("the owner is `{owner}`, but the ID starts with `{prefix}`");
        fail("owner", &message);
    }
    if rule.is_active() && !(record.requirements()).any(|(_, it)| it.contains("#req-")) {
        let message = "a rule must cite at least one requirement anchor";
        fail("specification", message);
    }
    // Elsewhere a title may start with the name of a field.
    if is_published && rule.title.starts_with(|first: char| !first.is_uppercase()) {
        fail("title", "`title` must start with a capital letter");
    }
    let paragraphs = rule.description.split("\n\n");
    if paragraphs.filter(|it| !it.trim().is_empty()).count() > MOST_PARAGRAPHS {
        let message = format!("`description` has more than {MOST_PARAGRAPHS} paragraphs");
        fail("description", &message);
    }
    let decides = rule.sources.iter().any(|it| (1..=3).contains(&it.tier));
    if rule.is_active() && owner == Owner::Mcp && !decides {
        fail("sources", "an MCP rule needs a source of tier 1 to 3");
    }
    if rule.is_active() && owner == Owner::JsonSchema && rule.sources.is_empty() {
        fail("owner", "a `json-schema` rule needs a source");
    }
}

/// Gaps and arbitrations concern versions that the spec has, and only a legacy one stays unfixed.
fn named_versions(spec: &Spec, record: Record, faults: &mut Vec<Diagnostic>) {
    let rule = record.rule;
    let mut fail = |field: String, message| {
        faults.push(FaultKind::Record.at_field(record, &field, message));
    };
    let mut check = |list: &str, index: usize, what: &str, versions: &[String]| {
        let is_unknown = |version: &&String| !spec.protocol_versions.contains(version);
        for version in versions.iter().filter(is_unknown) {
            let message =
                format!("{what} names `{version}`, which the document schema doesn't accept");
            fail(format!("{list}/{index}/protocolVersions"), message);
        }
    };
    for (index, it) in rule.gaps.iter().enumerate() {
        check("gaps", index, "a gap", &it.protocol_versions);
    }
    for (index, it) in rule.arbitrations.iter().enumerate() {
        let versions = &it.protocol_versions;
        check("arbitrations", index, "an arbitration", versions);
    }
    let current = spec.types.feature("complete-validation");
    for (index, gap) in rule.gaps.iter().enumerate() {
        // A gap that names no version is in all of them.
        let is_open =
            |it: &&String| gap.protocol_versions.is_empty() || gap.protocol_versions.contains(it);
        let open = spec.protocol_versions.iter().filter(is_open);
        let open = listed(open.filter(|it| current.contains(it)), "and");
        if gap.resolution == Resolution::NotFixed && !open.is_empty() {
            let message = format!(
                "a gap in MCP {open} must be `planned`: only a legacy version can be `not-fixed`"
            );
            fail(format!("gaps/{index}/resolution"), message);
        }
    }
}

fn table(spec: &Spec, record: Record, faults: &mut Vec<Diagnostic>) {
    const FIELD: &str = "applicability/protocolVersions";
    let Some(table) = record.rule.table() else {
        return;
    };
    let versions = spec.protocol_versions.iter();
    let missing: Vec<_> = versions.filter(|name| !table.contains_key(*name)).collect();
    if !missing.is_empty() {
        let newest = spec.protocol_versions.last().filter(|it| missing == [*it]);
        let help = newest.map(|it| {
            format!("`mcprules add-protocol-version {it}` copies each table's last cell")
        });
        let missing = listed(missing, "or");
        let message = format!("the applicability table has no cell for {missing}");
        let fault = FaultKind::Table.at_field(record, FIELD, message);
        faults.push(Diagnostic { help, ..fault });
    }
    for (version, cell) in table {
        let fault =
            |message| FaultKind::Table.at_field(record, &format!("{FIELD}/{version}"), message);
        if !spec.protocol_versions.contains(version) {
            faults.push(fault(format!(
                "the applicability table has {version}, which the document schema doesn't accept"
            )));
        } else if !record.rule.explains(cell) {
            let message =
                format!("the description doesn't explain the behavior `{cell}` of {version}");
            let help = "use `applies`, `not-applicable` or `opaque`, or explain the word";
            faults.push((fault(message).help(help)).suggest(nearest(cell, STANDARD_CELLS)));
        }
    }
}

fn ownership(spec: &Spec, records: &[Record], faults: &mut Vec<Diagnostic>) {
    let mut owners: HashMap<Path, &str> = HashMap::new();
    for record in active(records) {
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
            faults.push(FaultKind::Ownership.at_field(record, &field, message));
        }
    }
    let definitions = spec.schema.members_of("$defs");
    let definitions = definitions.map(|(name, _)| ["$defs", name].into_iter().collect());
    for path in definitions.chain([Path::default()]) {
        if !owners.contains_key(&path) {
            let message = format!("the schema definition `#{path}` has no owner");
            let help =
                "list it in the `documentSchema` of the rule that should report its failures";
            let fault = FaultKind::Ownership.in_file(&spec.layout.schema, message);
            faults.push(fault.at(path).help(help));
        }
    }
}
