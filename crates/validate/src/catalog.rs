//! A spec's rules, as the engine needs them: which can run, and for which versions.

use mcprules_model::{
    APPLIES, DataCheck, Diagnostic, Enforcement, Kind, Rule, Severity, Spec, Stage,
};

use crate::check::Check;
use crate::checks;
use crate::entries::{Entry, EntrySchemas, Placed};
use crate::plan::{Plan, Scheduled, Task, plans};
use crate::versions::Versions;

/// The rule of a document that can't be decoded.
pub const SERIALIZATION: &str = "mcpdesc.serialization.conforming";
/// The rule of schema failures that no other rule owns.
pub const DOCUMENT_SCHEMA: &str = "mcpdesc.document.schema";
/// The rules that only a view, a merge or a projection can show.
const SHOWN_BY_OPERATIONS: [&str; 6] = [
    "mcp.tool.schema-keywords.preserve",
    "mcpdesc.projection.declaration-applicable",
    "mcpdesc.projection.native-schema",
    "mcpdesc.projection.source-valid",
    "mcpdesc.view.merge",
    "mcpdesc.view.projection",
];

/// How a rule is checked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CheckedBy {
    /// By the stage that completes its check.
    Stage(Stage),
    /// By something outside validation.
    External,
    /// By an operation, although its record calls it internal.
    Operation,
    Retired,
    Nothing,
}

/// The cells of a rule's table, as sets of versions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Table {
    pub applies: u64,
    /// The versions for which the table has a cell that means something.
    pub listed: u64,
}

#[derive(Debug)]
pub(crate) struct CatalogRule {
    pub id: String,
    pub checked_by: CheckedBy,
    pub table: Option<Table>,
    /// That of a violation.
    pub severity: Severity,
}

pub(crate) struct Catalog {
    /// The spec's rules in order. One more follows if none can stand for the whole schema.
    pub rules: Vec<CatalogRule>,
    pub listed: usize,
    pub default_owner: usize,
    /// What the spec calls [`SERIALIZATION`].
    pub serialization: String,
    pub versions: Vec<String>,
    /// The versions that the types describe.
    pub known: u64,
    /// One for each subject of the shape.
    pub plans: Vec<Plan>,
}

/// The code that a rule runs, unless it has entries.
fn code_of(spec: &Spec, id: &str) -> Option<&'static Check> {
    checks::find(spec.check_id(id)).filter(|_| !spec.checks.contains_key(id))
}

fn is_shown_by_operations(spec: &Spec, rule: &Rule) -> bool {
    SHOWN_BY_OPERATIONS.contains(&spec.check_id(&rule.id))
}

fn checked_by(spec: &Spec, rule: &Rule) -> CheckedBy {
    match code_of(spec, &rule.id) {
        _ if !rule.is_active() => CheckedBy::Retired,
        _ if rule.enforcement == Enforcement::External => CheckedBy::External,
        Some(check) if check.completes_schema && rule.kind == Kind::Structural => {
            CheckedBy::Stage(Stage::Schema)
        }
        Some(check) => CheckedBy::Stage(check.stage),
        None if spec.checks.contains_key(&rule.id) => CheckedBy::Stage(Stage::Semantics),
        None if !rule.document_schema.is_empty() => CheckedBy::Stage(Stage::Schema),
        None if is_shown_by_operations(spec, rule) => CheckedBy::Operation,
        None => CheckedBy::Nothing,
    }
}

/// Whether mcprules checks a rule of a spec: by the schema, a check, decoding or an operation.
#[doc(hidden)]
pub fn implements(spec: &Spec, rule: &Rule) -> bool {
    match checked_by(spec, rule) {
        CheckedBy::External => {
            spec.check_id(&rule.id) == SERIALIZATION || is_shown_by_operations(spec, rule)
        }
        CheckedBy::Nothing | CheckedBy::Retired => false,
        CheckedBy::Stage(_) | CheckedBy::Operation => true,
    }
}

/// Whether a rule with an ID has a check under a spec, be it entries or code.
#[doc(hidden)]
pub fn has_check(spec: &Spec, id: &str) -> bool {
    spec.checks.contains_key(id) || check_ids().any(|built_in| built_in == spec.check_id(id))
}

/// The IDs under which checks are built in.
#[doc(hidden)]
pub fn check_ids() -> impl Iterator<Item = &'static str> {
    checks::all()
        .map(|check| check.id)
        .chain(DataCheck::built_in_ids())
}

impl CatalogRule {
    fn new(spec: &Spec, rule: &Rule) -> Self {
        let all = Versions::all(&spec.protocol_versions);
        Self {
            id: rule.id.clone(),
            checked_by: checked_by(spec, rule),
            table: rule.table().map(|cells| Table {
                applies: all
                    .filter(|v| cells.get(v).is_some_and(|cell| cell == APPLIES))
                    .bits,
                listed: all
                    .filter(|v| cells.get(v).is_some_and(|cell| rule.explains(cell)))
                    .bits,
            }),
            severity: rule.severity(),
        }
    }
}

impl Catalog {
    /// Fails at an entry of the spec's own that is unusable.
    pub fn new(spec: &Spec, schemas: &EntrySchemas) -> Result<Self, Diagnostic> {
        let mut rules: Vec<_> = spec
            .rules
            .iter()
            .map(|rule| CatalogRule::new(spec, rule))
            .collect();
        let all = Versions::all(&spec.protocol_versions);
        let known = all.filter(|version| spec.types.knows(version)).bits;
        let mut schedule = schedule(spec, &rules, known, schemas)?;
        let id = spec.own_id(DOCUMENT_SCHEMA);
        let default_owner = rules
            .iter()
            .position(|rule| rule.id == id)
            .unwrap_or_else(|| {
                rules.push(CatalogRule {
                    id: id.into(),
                    checked_by: CheckedBy::Nothing,
                    table: None,
                    severity: Severity::Error,
                });
                rules.len() - 1
            });
        for check in checks::all().filter(|it| it.completes_schema && !has_record(spec, it)) {
            // Its rule may have a new ID, and would then look checked by its part in the schema.
            let heirs = possible_heirs(spec, &rules, default_owner);
            for &heir in &heirs {
                rules[heir].checked_by = CheckedBy::Nothing;
            }
            if heirs.is_empty() {
                // Like a part of the schema that no rule owns.
                schedule.push(Scheduled::new(
                    default_owner,
                    Task::Code(check),
                    None,
                    known,
                ));
            }
        }
        Ok(Self {
            rules,
            listed: spec.rules.len(),
            default_owner,
            serialization: spec.own_id(SERIALIZATION).into(),
            versions: spec.protocol_versions.clone(),
            known,
            plans: plans(spec, &schedule),
        })
    }
}

fn has_record(spec: &Spec, check: &Check) -> bool {
    (spec.rules.iter()).any(|rule| spec.check_id(&rule.id) == check.id)
}

/// The rules that only the schema checks, although their records don't call them structural.
fn possible_heirs(spec: &Spec, rules: &[CatalogRule], default_owner: usize) -> Vec<usize> {
    let is_heir = |&index: &usize| {
        index != default_owner
            && rules[index].checked_by == CheckedBy::Stage(Stage::Schema)
            && spec.rules[index].kind != Kind::Structural
    };
    (0..spec.rules.len()).filter(is_heir).collect()
}

/// The code and the entries of the rules that run.
fn schedule(
    spec: &Spec,
    rules: &[CatalogRule],
    known: u64,
    schemas: &EntrySchemas,
) -> Result<Vec<Scheduled>, Diagnostic> {
    let mut schedule = Vec::new();
    let running =
        (rules.iter().enumerate()).filter(|(_, it)| matches!(it.checked_by, CheckedBy::Stage(_)));
    for (index, rule) in running {
        let applies = rule.table.map(|table| table.applies);
        let scheduled = |task| Scheduled::new(index, task, applies, known);
        schedule.extend(code_of(spec, &rule.id).map(|check| scheduled(Task::Code(check))));
        let Some(check) = spec.checks.get(&rule.id) else {
            continue;
        };
        // The built-in entries are known to be sound, and most documents need few of their schemas.
        let is_own = check.file.is_some() && !check.is_built_in();
        for (position, written) in check.entries.iter().enumerate() {
            let entry = Entry::new(written, schedule.len(), rule.severity, schemas);
            if is_own {
                entry
                    .check(spec)
                    .map_err(|error| check.error_in(spec, position, error))?;
            }
            schedule.push(scheduled(Task::Entry(Placed::new(entry.into()))));
        }
    }
    Ok(schedule)
}
