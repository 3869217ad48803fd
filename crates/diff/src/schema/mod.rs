//! Finds the edits between two document schemas, the rule that each belongs to, and the findings
//! that show it.

mod assertions;
mod node;
mod unions;
mod walk;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Mutex, PoisonError};

use mcprules_model::{Detail, Finding, Owners, Step, Value};

use crate::comparison::{Behavior, Cause, CauseKind};
use crate::line::{Line, text};
use crate::sides::{Side, Sides};
use assertions::{Constraint, Keyword};
use node::{Node, Schema};
use walk::Visit;

/// At how many places a witness of one edit is looked for.
const MOST_POINTERS: usize = 4;

/// A change to the constraints that one rule reports. Its direction may be `Unknown`.
pub(crate) struct SchemaEdit<'a> {
    pub rule: &'a str,
    pub cause: Cause,
    /// Its location, and the keywords that it changes.
    pub pointers: Vec<String>,
}

impl<'a> SchemaEdit<'a> {
    fn new(rule: &'a str, cause: Cause) -> Self {
        let pointers = Vec::from_iter(cause.location.clone());
        Self {
            rule,
            cause,
            pointers,
        }
    }
}

/// A keyword whose findings an edit can change.
#[derive(Clone)]
struct Reporter {
    /// The index of the edit.
    edit: usize,
    /// `None` for a subschema that is `false`.
    keyword: Option<String>,
    member: Option<String>,
}

/// The reporters along a path, each with its depth there.
type Along = Vec<(usize, Reporter)>;

/// The edits between two schemas.
pub(crate) struct SchemaDiff<'a> {
    pub edits: Vec<SchemaEdit<'a>>,
    /// The members that an object of only one side allows.
    pub own_members: BTreeSet<&'a str>,
    schemas: Sides<Schema<'a>>,
    owners: Sides<Owners<&'a str>>,
    /// The side whose records name no owners, if one is. It takes the other's, and hands nothing over.
    borrower: Option<Side>,
    /// The index of each edit, by its rule, location and description.
    index: HashMap<(&'a str, Option<String>, Line), usize>,
    /// Each side's reporters, under the pointer of the subschema that holds them.
    reporters: Sides<HashMap<String, Vec<Reporter>>>,
    /// What was found for each path that was looked up lately.
    cache: Mutex<HashMap<(Side, Vec<Step>), Along>>,
    /// From this index on, both schemas treat all items of an array alike.
    first_plain_item: usize,
}

impl<'a> SchemaDiff<'a> {
    pub fn new(
        values: &'a Sides<Value>,
        owners: Sides<Owners<&'a str>>,
        borrower: Option<Side>,
    ) -> Self {
        let mut diff = Self {
            edits: Vec::new(),
            own_members: BTreeSet::new(),
            schemas: values.map(Schema::new),
            owners,
            borrower,
            index: HashMap::new(),
            reporters: Sides::default(),
            cache: Mutex::default(),
            first_plain_item: values.iter().map(longest_prefix).max().unwrap_or(0),
        };
        if values.old != values.new || diff.owners.old != diff.owners.new {
            let schemas = values.map(Schema::new);
            walk::walk(&schemas, &mut |visit, it| diff.note(visit, it));
        }
        diff
    }

    /// Adds the edits that one constraint amounts to: a new owner, a change, or both.
    fn note(&mut self, visit: &Visit<'a>, constraint: Constraint<'a>) {
        let keyword = &constraint.keyword;
        let reporter = visit.tested_by.as_ref().unwrap_or(keyword);
        let member = constraint.member.filter(|_| visit.tested_by.is_none());
        let mut owners =
            Sides::from_fn(|side| Some(self.owners[side].find(reporter[side].as_ref()?.holder())));
        if let Some(side) = self.borrower {
            owners[side] = owners[side.other()].or(owners[side]);
        }
        let is_wording = matches!(constraint.change, Some((Behavior::Same, _)));
        if let Some(owners) = owners.both().filter(|_| !is_wording) {
            for edit in handover(owners.old, owners.new) {
                self.add(edit, reporter, None);
            }
        }
        let Some((direction, mut description)) = constraint.change else {
            return;
        };
        let direction = visit.effect(direction);
        // Findings are lost by the rule that had them, and gained by the rule that has them now.
        let owner = match direction {
            Behavior::Looser => owners.old.or(owners.new),
            _ => owners.new.or(owners.old),
        };
        let (Some((_, rule)), Some(latest)) = (owner, keyword.latest()) else {
            return;
        };
        let pointer = match (self.edited(visit, keyword), &visit.fork) {
            (Some(edited), _) => &edited.pointer,
            // The keyword reads as it did, but only one side applies it to these values.
            (None, Some(fork)) if !keyword.iter().flatten().any(|it| self.is_edited(it)) => {
                description = text("other definitions apply here");
                fork
            }
            _ => &latest.pointer,
        };
        let cause = Cause::new(CauseKind::Schema, description, direction).at(format!("#{pointer}"));
        self.own_members
            .extend(member.filter(|_| latest.is_false_schema()));
        let mut edit = SchemaEdit::new(rule, cause);
        let uses = keyword.iter().flatten();
        edit.pointers
            .extend(uses.map(|it| format!("#{}", it.pointer)));
        self.add(edit, reporter, member);
    }

    /// Where a changed constraint was edited, if that is in the constraint itself.
    fn edited<'v>(&self, visit: &'v Visit<'a>, keyword: &'v Keyword<'a>) -> Option<&'v Node<'a>> {
        let latest = keyword.latest()?;
        // Where a closed object gains or loses a member, the edit is reported at the member's
        // subschema, and not at the `false` that rejects it on the other side.
        let allowed = match keyword.old {
            _ if !latest.is_false_schema() => &[][..],
            Some(_) => &visit.subschemas.new,
            None => &visit.subschemas.old,
        };
        allowed.iter().chain([latest]).find(|it| self.is_edited(it))
    }

    /// Whether the schemas differ at a node's pointer.
    fn is_edited(&self, node: &Node) -> bool {
        (self.schemas.iter()).any(|it| it.root.value.pointer(&node.pointer) != Some(node.value))
    }

    /// An edit to a definition is met once for each use, and is listed once.
    fn add(&mut self, edit: SchemaEdit<'a>, reporter: &Keyword, member: Option<&str>) {
        let SchemaEdit { rule, cause, .. } = &edit;
        let key = (*rule, cause.location.clone(), cause.description.clone());
        let index = *self.index.entry(key).or_insert(self.edits.len());
        if index == self.edits.len() {
            self.edits.push(SchemaEdit::new(rule, cause.clone()));
        }
        let known = &mut self.edits[index];
        known.cause.direction = known.cause.direction.and(cause.direction);
        for pointer in edit.pointers {
            if known.pointers.len() < MOST_POINTERS && !known.pointers.contains(&pointer) {
                known.pointers.push(pointer);
            }
        }
        for side in Side::BOTH {
            let (holder, keyword) = match &reporter[side] {
                Some(node) if node.is_false_schema() => (&*node.pointer, None),
                Some(node) => (node.holder(), Some(node.name().into())),
                None => continue,
            };
            let reporters = self.reporters[side].entry(holder.into()).or_default();
            reporters.push(Reporter {
                edit: index,
                keyword,
                member: member.map(Into::into),
            });
        }
    }

    /// The edits that a finding of one side can come from, as indexes of [`Self::edits`].
    pub fn edits_behind(&self, finding: &Finding, side: Side) -> BTreeSet<usize> {
        const MOST_CACHED: usize = 10_000;
        if self.reporters[side].is_empty() {
            return BTreeSet::new();
        }
        let mut cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        if cache.len() > MOST_CACHED {
            cache.clear();
        }
        // The schema sees a component's content in the place of its reference.
        let inside = match finding.definition().map(|path| &path[..]) {
            Some([_components, _namespace, _name, inside @ ..]) => inside,
            _ => &[],
        };
        let general = |step: &Step| match step {
            Step::Index(index) => Step::Index(self.first_plain_item.min(*index)),
            name => name.clone(),
        };
        let path: Vec<Step> = finding.path.iter().chain(inside).map(general).collect();
        let length = path.len();
        let cached = cache.entry((side, path));
        let along = cached.or_insert_with_key(|(_, path)| {
            let mut along = Vec::new();
            for (depth, all) in self.schemas[side].along(path).iter().enumerate() {
                let here = (all.0.iter()).filter_map(|it| self.reporters[side].get(&it.pointer));
                along.extend(here.flatten().map(|it| (depth, it.clone())));
            }
            along
        });
        let fits = |(depth, reporter): &&(usize, Reporter)| {
            // A guard decides what applies to everything below it.
            reporter.keyword.as_deref() == Some("if")
                || (*depth == length && finding.detail.iter().all(|it| reporter.can_report(it)))
        };
        along.iter().filter(fits).map(|(_, it)| it.edit).collect()
    }
}

/// The edits between two schemas that have no owners.
pub(crate) fn between(schemas: &Sides<Value>) -> Vec<Cause> {
    let owners = Sides::from_fn(|_| Owners::new([], ""));
    let edits = SchemaDiff::new(schemas, owners, None).edits;
    edits.into_iter().map(|it| it.cause).collect()
}

/// The length of the longest `prefixItems` in a schema.
fn longest_prefix(schema: &Value) -> usize {
    let own = schema.items_of("prefixItems").len();
    schema.children().map(longest_prefix).fold(own, usize::max)
}

impl Reporter {
    fn can_report(&self, detail: &Detail) -> bool {
        let is_keyword = |keyword: &str| match detail.kind.as_str() {
            "missing-member" => matches!(keyword, "required" | "dependentRequired"),
            "unexpected-member" => false,
            "invalid-value" => matches!(keyword, "enum" | "const"),
            "invalid-type" => keyword == "type",
            "conflicting-members" => keyword == "not",
            "missing-alternative" => matches!(keyword, "anyOf" | "oneOf"),
            _ => detail.keyword.as_ref().is_none_or(|it| it == keyword),
        };
        let members = self.member.as_ref().zip(detail.member.as_ref());
        self.keyword.as_deref().is_none_or(is_keyword) && members.is_none_or(|(a, b)| a == b)
    }
}

/// An edit for each rule, if a location has another owner. Each side gives the pointer that it
/// lists, and the rule that lists it.
fn handover<'a>((old, from): (&str, &'a str), (new, to): (&str, &'a str)) -> Vec<SchemaEdit<'a>> {
    let location = format!("#{}", std::cmp::max_by_key(old, new, |it| it.len()));
    let edit = |rule, direction, words| {
        let cause = Cause::new(CauseKind::Ownership, words, direction).at(&location);
        SchemaEdit::new(rule, cause)
    };
    if from == to {
        return Vec::new();
    }
    vec![
        edit(from, Behavior::Looser, text("handed to ").code(to)),
        edit(to, Behavior::Stricter, text("taken over from ").code(from)),
    ]
}

/// The pointers that both sides list under different rules, for when there is no schema to read.
pub(crate) fn handovers<'a>(owners: &Sides<Owners<&'a str>>) -> Vec<SchemaEdit<'a>> {
    let listed = owners.map(|it| BTreeMap::from_iter(it.iter().chain([it.find("")])));
    let moved = |(&pointer, &to): (&&str, &&'a str)| {
        Some(handover((pointer, listed.old.get(pointer)?), (pointer, to)))
    };
    listed.new.iter().filter_map(moved).flatten().collect()
}
