//! Adds an MCP version to a spec: the edits of its files, and what they leave to a person.

mod left;
mod types_file;

use std::collections::BTreeMap;

use mcprules_model::text::counted;
use mcprules_model::{Diagnostic, Edit, NextTypes, Order, Path, PinnedSchema, Source, Spec, Value};
use mcprules_validate::{Format, Validator};
use serde_json::json;

pub use left::Task;

use crate::Result;
use crate::pins::schema_path;
use crate::transaction::{all_or_none, stored};
use crate::tree::each_value;

/// What it takes to add a version.
#[derive(Debug)]
pub struct Plan {
    /// The files that change.
    pub files: Vec<EditedFile>,
    /// What the version changes in MCP's types.
    pub types: NextTypes,
    /// What only a person can do.
    pub left: Vec<Task>,
}

/// A file's new text.
#[derive(Debug)]
pub struct EditedFile {
    /// Its path from the spec folder.
    pub path: String,
    /// Its text, in its own encoding and with its own line ends.
    source: Source,
    /// What changed, in a few words.
    pub summary: String,
}

fn pinned<'a>(spec: &Spec, version: &str, schema: &'a Value) -> Result<PinnedSchema<'a>> {
    let cause = "this is not MCP's schema: its `$defs` or `definitions` have none of MCP's types";
    let has_types = |it: &PinnedSchema| spec.types.types.values().any(|of| it.has(of));
    (PinnedSchema::new(schema).filter(has_types))
        .ok_or_else(|| spec.files.error(&schema_path(version), cause))
}

/// Plans the edits that a spec still lacks for its newest version. Nothing is written.
pub fn plan(spec: &Spec, version: &str) -> Result<Plan> {
    let refuse = |cause: String| Err(Diagnostic::new("", cause));
    check_version(version)?;
    let is_pinned = |version: &str| spec.files.exists(&schema_path(version));
    let has_it = spec.protocol_versions.iter().any(|it| it == version);
    let already = format!("the spec already has MCP {version}");
    match spec.protocol_versions.last().map(String::as_str) {
        Some(newest) if has_it && (newest > version || !is_pinned(version)) => {
            return refuse(already);
        }
        Some(newest) if newest > version => {
            return refuse(format!(
                "{version} is older than the spec's newest, {newest}"
            ));
        }
        _ if !is_pinned(version) => {
            let cause = format!("no such file; copy MCP's `schema/{version}/schema.json` there");
            return Err(spec.files.error(&schema_path(version), cause));
        }
        _ => {}
    }

    let types = next_types(spec, version)?;
    let mut files = Vec::from_iter(types_file::edit(spec, version, &types.entries)?);
    files.extend(edit_schema(spec, version)?);
    for path in spec.rule_files.keys() {
        files.extend(edit_tables(spec, path, version)?);
    }
    if files.is_empty() {
        return refuse(already);
    }
    let left = left::tasks(spec, version, &types)?;
    Ok(Plan { files, types, left })
}

/// Fails unless a text is a day of the calendar, written as MCP writes its versions.
fn check_version(version: &str) -> Result<()> {
    mcprules_model::check_date(version).map_err(|cause| Diagnostic::new("", cause))?;
    let date = Format::new((&json!({"format": "date"})).into())?;
    if !date.accepts(&version.into()) {
        let cause = format!("`{version}` is no protocol version: the calendar has no such day");
        return Err(Diagnostic::new("", cause));
    }
    Ok(())
}

/// Writes the files of a plan, and checks the spec that `reopen` then reads. On an error, all is
/// as it was.
pub fn apply<E: ToString>(
    spec: &Spec,
    version: &str,
    plan: &Plan,
    reopen: impl FnOnce() -> Result<Spec, E>,
) -> Result<()> {
    all_or_none(spec, |transaction| {
        for file in &plan.files {
            transaction.write(&file.path, &file.source)?;
        }
        let edited = reopen().map_err(|cause| Diagnostic::new("", cause))?;
        confirm(&edited, version)
    })
}

/// Fails unless an edited spec has the version as its pinned schema does.
fn confirm(spec: &Spec, version: &str) -> Result<()> {
    Validator::new(spec)?;
    if !spec.protocol_versions.iter().any(|it| it == version) {
        let cause = format!("can't tell where this schema should list {version}");
        return Err(spec.files.error(&spec.layout.schema, cause));
    }
    let schema = spec.files.source(&schema_path(version))?.parse_tree()?;
    let faults = (spec.types).disagreements(version, pinned(spec, version, &schema)?);
    match faults.into_iter().next() {
        Some(fault) => Err(spec.files.error(&schema_path(version), fault.message)),
        None => Ok(()),
    }
}

fn next_types(spec: &Spec, version: &str) -> Result<NextTypes> {
    let read = |version: &str| spec.files.source(&schema_path(version))?.parse_tree();
    let schema = read(version)?;
    let schema = pinned(spec, version, &schema)?;
    if spec.types.versions.iter().any(|it| it.as_str() > version) {
        // The built-in types are ahead of this spec.
        return Ok(NextTypes::default());
    }
    let mut trees = BTreeMap::new();
    for earlier in &spec.types.versions {
        if earlier != version && spec.files.exists(&schema_path(earlier)) {
            trees.insert(earlier.as_str(), read(earlier)?);
        }
    }
    let earlier = (trees.iter()).filter_map(|(&it, tree)| Some((it, PinnedSchema::new(tree)?)));
    Ok(spec.types.next(version, schema, &earlier.collect()))
}

fn edited(
    source: &Source,
    path: &str,
    edits: &[Edit],
    summary: String,
) -> Result<Option<EditedFile>> {
    if edits.is_empty() {
        return Ok(None);
    }
    let (path, source) = (path.into(), source.edited(edits)?);
    Ok(Some(EditedFile {
        path,
        source,
        summary,
    }))
}

/// Adds the version to each `enum` that has all the others.
fn edit_schema(spec: &Spec, version: &str) -> Result<Option<EditedFile>> {
    let others = spec.protocol_versions.iter().filter(|it| *it != version);
    let mut edits = Vec::new();
    each_value(&spec.schema, &mut |path, value| {
        let has = |version: &str| value.items().contains(&version.into());
        let is_list = path.name() == Some("enum") && others.clone().next().is_some();
        if is_list && others.clone().all(|it| has(it)) && !has(version) {
            let end = path.join(value.items().len());
            edits.push(Edit::Insert(end, version.into(), Order::Last));
        }
    });
    let path = &spec.layout.schema;
    edited(&stored(spec, path)?, path, &edits, "the version".into())
}

/// Gives each table of an active rule a copy of its last cell.
fn edit_tables(spec: &Spec, path: &str, version: &str) -> Result<Option<EditedFile>> {
    let source = stored(spec, path)?;
    let catalog: mcprules_model::Catalog = source.parse_yaml()?;
    let mut cells = Vec::new();
    for (index, rule) in catalog.rules.iter().enumerate() {
        let table = rule.table().filter(|_| rule.is_active());
        let last = table.and_then(|it| it.last_key_value());
        if let Some((last, cell)) = last.filter(|(last, _)| last.as_str() < version) {
            let table = Path::from_iter(["rules"]).join(index).join("applicability");
            cells.push((table.join("protocolVersions").join(version), last, cell));
        }
    }
    let summary = counted(cells.len(), "cell");
    let places = source.locate(cells.iter().map(|(path, ..)| path));
    // An alias gets its cell from its anchor.
    let own = cells.into_iter().zip(places);
    let own = own.filter(|(_, place)| !source.text[place.value.clone()].starts_with('*'));
    let edits = own.map(|((path, last, cell), _)| {
        Edit::Insert(path, cell.as_str().into(), Order::After(last.into()))
    });
    edited(&source, path, &Vec::from_iter(edits), summary)
}
