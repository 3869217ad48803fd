//! A spec's rules, as the engine needs them: which can run, and for which versions.

use mcprules_model::{APPLIES, Enforcement, Kind as RuleKind, Rule, Spec, Stage};

use crate::checks::{self, Check};
use crate::mcp;
use crate::subject::Kind;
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
pub(crate) enum Means {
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
    /// The versions for which the table has a cell at all.
    pub listed: u64,
}

#[derive(Debug)]
pub(crate) struct Entry {
    pub id: String,
    pub means: Means,
    pub table: Option<Table>,
}

/// A check with the rule that it runs for.
#[derive(Clone, Copy)]
pub(crate) struct Scheduled {
    pub rule: usize,
    pub check: &'static Check,
}

pub(crate) struct Catalog {
    /// The spec's rules in order. One more follows if none can stand for the whole schema.
    pub rules: Vec<Entry>,
    pub listed: usize,
    pub default_owner: usize,
    pub versions: Vec<String>,
    /// The versions that the table of MCP types describes.
    pub known: u64,
    /// The checks for each [`Kind`] of subject.
    pub schedule: Vec<Vec<Scheduled>>,
}

fn means(rule: &Rule) -> Means {
    match checks::find(&rule.id) {
        _ if !rule.is_active() => Means::Retired,
        _ if rule.enforcement == Enforcement::External => Means::External,
        Some(check) if check.on == [Kind::References] => Means::Stage(Stage::References),
        Some(check) if check.completes_schema && rule.kind == RuleKind::Structural => {
            Means::Stage(Stage::Schema)
        }
        Some(_) => Means::Stage(Stage::Semantics),
        None if !rule.document_schema.is_empty() => Means::Stage(Stage::Schema),
        None if SHOWN_BY_OPERATIONS.contains(&&*rule.id) => Means::Operation,
        None => Means::Nothing,
    }
}

/// Whether mcprules checks a rule: by the schema, a semantic check, decoding or an operation.
pub fn implements(rule: &Rule) -> bool {
    match means(rule) {
        Means::External => rule.id == SERIALIZATION || SHOWN_BY_OPERATIONS.contains(&&*rule.id),
        Means::Nothing | Means::Retired => false,
        Means::Stage(_) | Means::Operation => true,
    }
}

/// Whether a semantic check is registered under an ID, be it the current or a former one.
pub fn has_check(id: &str) -> bool {
    checks::find(id).is_some()
}

/// The current IDs of the rules that have a semantic check.
pub fn check_ids() -> impl Iterator<Item = &'static str> {
    checks::all().map(|check| check.id)
}

impl Catalog {
    pub fn new(spec: &Spec) -> Self {
        let all = Versions::all(&spec.protocol_versions);
        let entry = |rule: &Rule| Entry {
            id: rule.id.clone(),
            means: means(rule),
            table: rule.table().map(|cells| Table {
                applies: all
                    .filter(|v| cells.get(v).is_some_and(|cell| cell == APPLIES))
                    .bits,
                listed: all.filter(|v| cells.contains_key(v)).bits,
            }),
        };
        let mut rules: Vec<Entry> = spec.rules.iter().map(entry).collect();
        let mut schedule = vec![Vec::new(); Kind::COUNT];
        for (rule, entry) in rules.iter().enumerate() {
            if let (Means::Stage(_), Some(check)) = (entry.means, checks::find(&entry.id)) {
                for &kind in check.on {
                    schedule[kind as usize].push(Scheduled { rule, check });
                }
            }
        }
        let default_owner = rules.iter().position(|rule| rule.id == DOCUMENT_SCHEMA);
        let default_owner = default_owner.unwrap_or_else(|| {
            let (id, means) = (DOCUMENT_SCHEMA.into(), Means::Nothing);
            rules.push(Entry {
                id,
                means,
                table: None,
            });
            rules.len() - 1
        });
        // A rule with a part in the schema looks checked even if a new ID has cost it its check.
        let has_record = |check: &&Check| spec.rules.iter().any(|rule| rule.id == check.id);
        for check in checks::all().filter(|check| check.completes_schema && !has_record(check)) {
            let is_semantic = |rule: &Rule| rule.kind != RuleKind::Structural;
            let mut heirs = (rules.iter_mut().zip(&spec.rules))
                .filter(|(entry, rule)| {
                    entry.means == Means::Stage(Stage::Schema) && is_semantic(rule)
                })
                .filter(|(entry, _)| entry.id != DOCUMENT_SCHEMA)
                .peekable();
            if heirs.peek().is_none() {
                // Like a part of the schema that no rule owns.
                let rule = default_owner;
                for &kind in check.on {
                    schedule[kind as usize].push(Scheduled { rule, check });
                }
            }
            heirs.for_each(|(entry, _)| entry.means = Means::Nothing);
        }
        Self {
            rules,
            listed: spec.rules.len(),
            default_owner,
            versions: spec.protocol_versions.clone(),
            known: all.filter(mcp::is_known).bits,
            schedule,
        }
    }
}
