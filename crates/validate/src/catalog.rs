//! A spec's rules, as the engine needs them: which can run, and for which versions.

use mcprules_model::{APPLIES, Enforcement, Kind, Rule, Spec, Stage, SubjectShape};

use crate::check::{Check, Code};
use crate::checks;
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
pub(crate) struct Entry {
    pub id: String,
    pub checked_by: CheckedBy,
    pub table: Option<Table>,
}

/// A check with the rule that it runs for.
#[derive(Clone, Copy)]
pub(crate) struct Scheduled {
    pub rule: usize,
    pub check: &'static Check,
}

/// What the traversal does with one kind of subject.
pub(crate) struct Plan {
    pub checks: Vec<Scheduled>,
    /// The index of its MCP type.
    pub mcp_type: Option<usize>,
    /// Whether it has a check, or something in it has.
    pub leads_to_check: bool,
    /// The members of the owner that those checks read.
    pub owner_reads: Vec<&'static str>,
}

pub(crate) struct Catalog {
    /// The spec's rules in order. One more follows if none can stand for the whole schema.
    pub rules: Vec<Entry>,
    pub listed: usize,
    pub default_owner: usize,
    pub versions: Vec<String>,
    /// The versions that the types describe.
    pub known: u64,
    /// One for each subject of the shape.
    pub plans: Vec<Plan>,
}

fn checked_by(rule: &Rule) -> CheckedBy {
    match checks::find(&rule.id) {
        _ if !rule.is_active() => CheckedBy::Retired,
        _ if rule.enforcement == Enforcement::External => CheckedBy::External,
        Some(check) if check.completes_schema && rule.kind == Kind::Structural => {
            CheckedBy::Stage(Stage::Schema)
        }
        Some(check) => CheckedBy::Stage(check.stage),
        None if !rule.document_schema.is_empty() => CheckedBy::Stage(Stage::Schema),
        None if SHOWN_BY_OPERATIONS.contains(&&*rule.id) => CheckedBy::Operation,
        None => CheckedBy::Nothing,
    }
}

/// Whether mcprules checks a rule: by the schema, a semantic check, decoding or an operation.
#[doc(hidden)]
pub fn implements(rule: &Rule) -> bool {
    match checked_by(rule) {
        CheckedBy::External => rule.id == SERIALIZATION || SHOWN_BY_OPERATIONS.contains(&&*rule.id),
        CheckedBy::Nothing | CheckedBy::Retired => false,
        CheckedBy::Stage(_) | CheckedBy::Operation => true,
    }
}

/// Whether a semantic check is registered under an ID, be it the current or a former one.
#[doc(hidden)]
pub fn has_check(id: &str) -> bool {
    checks::find(id).is_some()
}

/// The current IDs of the rules that have a semantic check.
#[doc(hidden)]
pub fn check_ids() -> impl Iterator<Item = &'static str> {
    checks::all().map(|check| check.id)
}

impl Catalog {
    pub fn new(spec: &Spec) -> Self {
        let all = Versions::all(&spec.protocol_versions);
        let entry = |rule: &Rule| Entry {
            id: rule.id.clone(),
            checked_by: checked_by(rule),
            table: rule.table().map(|cells| Table {
                applies: all
                    .filter(|v| cells.get(v).is_some_and(|cell| cell == APPLIES))
                    .bits,
                listed: all
                    .filter(|v| cells.get(v).is_some_and(|cell| rule.explains(cell)))
                    .bits,
            }),
        };
        let mut rules: Vec<Entry> = spec.rules.iter().map(entry).collect();
        let mut schedule = Vec::new();
        for (rule, entry) in rules.iter().enumerate() {
            if let (CheckedBy::Stage(_), Some(check)) = (entry.checked_by, checks::find(&entry.id))
            {
                schedule.push(Scheduled { rule, check });
            }
        }
        let default_owner = rules.iter().position(|rule| rule.id == DOCUMENT_SCHEMA);
        let default_owner = default_owner.unwrap_or_else(|| {
            let (id, checked_by) = (DOCUMENT_SCHEMA.into(), CheckedBy::Nothing);
            rules.push(Entry {
                id,
                checked_by,
                table: None,
            });
            rules.len() - 1
        });
        // A rule with a part in the schema looks checked even if a new ID has cost it its check.
        let has_record = |check: &&Check| spec.rules.iter().any(|rule| rule.id == check.id);
        for check in checks::all().filter(|check| check.completes_schema && !has_record(check)) {
            let is_semantic = |rule: &Rule| rule.kind != Kind::Structural;
            let mut heirs = (rules.iter_mut().zip(&spec.rules))
                .filter(|(entry, rule)| {
                    entry.checked_by == CheckedBy::Stage(Stage::Schema) && is_semantic(rule)
                })
                .filter(|(entry, _)| entry.id != DOCUMENT_SCHEMA)
                .peekable();
            if heirs.peek().is_none() {
                // Like a part of the schema that no rule owns.
                let rule = default_owner;
                schedule.push(Scheduled { rule, check });
            }
            heirs.for_each(|(entry, _)| entry.checked_by = CheckedBy::Nothing);
        }
        Self {
            rules,
            listed: spec.rules.len(),
            default_owner,
            versions: spec.protocol_versions.clone(),
            known: all.filter(|version| spec.types.knows(version)).bits,
            plans: plans(spec, &schedule),
        }
    }
}

fn plans(spec: &Spec, schedule: &[Scheduled]) -> Vec<Plan> {
    let runs_on =
        |check: &Check, subject: &SubjectShape| check.on.iter().any(|name| subject.counts_as(name));
    let mut plans: Vec<Plan> = (spec.shape.subjects())
        .map(|subject| Plan {
            checks: schedule
                .iter()
                .filter(|it| runs_on(it.check, subject))
                .copied()
                .collect(),
            mcp_type: (subject.mcp_type.as_ref())
                .and_then(|name| spec.types.types.get_index_of(name)),
            leads_to_check: false,
            owner_reads: Vec::new(),
        })
        .collect();
    for subject in spec.shape.subjects() {
        let below = spec.shape.within(subject).into_iter();
        let checks: Vec<_> = below
            .flat_map(|it| &plans[it.index()].checks)
            .map(|it| it.check)
            .collect();
        let plan = &mut plans[subject.index()];
        plan.leads_to_check = !checks.is_empty();
        for check in checks {
            if let Code::WithOwner(reads, _) = check.code {
                plan.owner_reads.extend(reads);
            }
        }
        plan.owner_reads.sort_unstable();
        plan.owner_reads.dedup();
    }
    plans
}
