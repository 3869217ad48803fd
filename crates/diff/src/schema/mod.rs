//! Finds the edits between two document schemas, the rule that each belongs to, and the findings
//! that show it.

mod keywords;
mod node;
mod walk;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use mcprules_model::{Detail, Finding, Path, Value};
use mcprules_validate::DOCUMENT_SCHEMA;

use super::{Behavior, CauseKind, Line, RulePair, Versions};
use keywords::Constraint;
use node::At;
pub(super) use node::Schema;
use walk::Visit;

/// A change to the constraints that one rule reports.
#[derive(Clone)]
pub(super) struct Edit {
    pub rule: String,
    pub kind: CauseKind,
    pub location: String,
    pub description: Line,
    /// `None` if it can't be told.
    pub direction: Option<Behavior>,
}

/// What a finding looks like when it comes from an edited keyword.
struct Sign {
    edit: usize,
    /// `None` for a subschema that is `false`.
    keyword: Option<String>,
    member: Option<String>,
}

/// The edits between two schemas.
pub(super) struct SchemaDiff<'a> {
    pub edits: Vec<Edit>,
    schemas: &'a [Schema<'a>; 2],
    /// The index of each edit, by its rule, location and description.
    index: HashMap<(String, String, Line), usize>,
    /// Each side's signs, under the pointer of the subschema that holds their keyword.
    signs: [HashMap<String, Vec<Sign>>; 2],
}

/// A schema with the new spec version wherever it names either, so that the version is no edit.
pub(super) fn with_new_version(schema: &Value, versions: &Versions) -> Value {
    let raise = |value| with_new_version(value, versions);
    match schema {
        Value::String(text) => versions.raise(text).as_str().into(),
        Value::Array(items) => items.iter().map(raise).collect(),
        Value::Object(all) => Value::Object(all.iter().map(|(k, v)| (k, raise(v))).collect()),
        other => other.clone(),
    }
}

/// The pointers that one side's rules list, each with its rule's latest ID.
pub(super) fn owners(pairs: &[RulePair], side: usize) -> BTreeMap<String, String> {
    let mut owners = BTreeMap::from([("#".into(), DOCUMENT_SCHEMA.into())]);
    for pair in pairs {
        let rule = [pair.old, pair.new][side].filter(|rule| rule.is_active());
        for pointer in rule.iter().flat_map(|rule| &rule.document_schema) {
            owners.insert(pointer.clone(), pair.latest.id.clone());
        }
    }
    owners
}

impl<'a> SchemaDiff<'a> {
    pub fn new(schemas: &'a [Schema<'a>; 2]) -> Self {
        let mut diff = Self {
            edits: Vec::new(),
            schemas,
            index: HashMap::new(),
            signs: Default::default(),
        };
        if !schemas[0].is_same(&schemas[1]) {
            walk::walk(schemas, |visit, constraint| diff.note(visit, constraint));
        }
        diff
    }

    fn note(&mut self, visit: &Visit<'a>, constraint: Constraint<'a>) {
        let Constraint { at, member, change } = constraint;
        let (reporters, member) = match &visit.asked_by {
            Some(askers) => (askers.clone().map(Some), None),
            None => (at.clone(), member),
        };
        let owners =
            [0, 1].map(|side| self.schemas[side].owner(reporters[side].as_ref()?.holder()));
        let is_wording = matches!(change, Some((Some(Behavior::Same), _)));
        if let [Some(old), Some(new)] = owners
            && old.1 != new.1
            && !is_wording
        {
            for edit in handover(old, new) {
                self.add(edit, &reporters, None);
            }
        }
        let Some((direction, description)) = change else {
            return;
        };
        let direction = visit.effect(direction);
        let [first, second] = if direction == Some(Behavior::Looser) {
            [0, 1]
        } else {
            [1, 0]
        };
        let (Some((_, rule)), Some(keyword)) = (
            owners[first].or(owners[second]),
            at[1].as_ref().or(at[0].as_ref()),
        ) else {
            return;
        };
        // The edit is to the member that a closed object gains or loses, not to its closure.
        let allowed = &visit.entries[usize::from(at[0].is_some())];
        let allowed = allowed.iter().filter(|_| is_refusal(keyword));
        let edited = allowed.chain([keyword]).find(|it| !self.is_untouched(it));
        let (location, description) = match (edited, &visit.fork) {
            (Some(edited), _) => (edited.pointer.clone(), description),
            (None, Some(fork)) if at.iter().flatten().all(|at| self.is_untouched(at)) => {
                (fork.clone(), Line::new("other definitions apply here"))
            }
            _ => (keyword.pointer.clone(), description),
        };
        let edit = Edit {
            rule: rule.clone(),
            kind: CauseKind::Schema,
            location,
            description,
            direction,
        };
        self.add(edit, &reporters, member);
    }

    /// Whether both schemas have the same at a pointer.
    fn is_untouched(&self, at: &At) -> bool {
        let pointer = at.pointer.trim_start_matches('#');
        (self.schemas.iter()).all(|schema| schema.root.value.pointer(pointer) == Some(at.value))
    }

    fn add(&mut self, edit: Edit, reporters: &[Option<At>; 2], member: Option<&str>) {
        let key = (
            edit.rule.clone(),
            edit.location.clone(),
            edit.description.clone(),
        );
        let number = *self.index.entry(key).or_insert(self.edits.len());
        match self.edits.get_mut(number) {
            Some(known) => {
                known.direction = known.direction.zip(edit.direction).map(|(a, b)| a.and(b))
            }
            None => self.edits.push(edit),
        }
        for (signs, at) in self.signs.iter_mut().zip(reporters) {
            let (holder, keyword) = match at {
                Some(at) if is_refusal(at) => (at.pointer.as_str(), None),
                Some(at) => (at.holder(), Some(at.name().into())),
                None => continue,
            };
            signs.entry(holder.into()).or_default().push(Sign {
                edit: number,
                keyword,
                member: member.map(Into::into),
            });
        }
    }

    /// The edits that a finding of one side can come from, as indexes of [`Self::edits`].
    pub fn behind(&self, finding: &Finding, side: usize) -> BTreeSet<usize> {
        let mut edits = BTreeSet::new();
        if self.signs[side].is_empty() {
            return edits;
        }
        // `/components/KIND/NAME` stands where the reference is.
        let inside = finding
            .definition()
            .into_iter()
            .flat_map(|it| it.iter().skip(3));
        let path: Path = finding.path.iter().chain(inside).cloned().collect();
        for (depth, node) in self.schemas[side].along(&path).iter().enumerate() {
            let signs = node
                .0
                .iter()
                .filter_map(|it| self.signs[side].get(&it.pointer));
            let fits = |sign: &&Sign| match &finding.detail {
                // A guard decides what applies to everything below it.
                _ if sign.keyword.as_deref() == Some("if") => true,
                Some(detail) => depth == path.len() && sign.fits(detail),
                None => depth == path.len(),
            };
            edits.extend(signs.flatten().filter(fits).map(|sign| sign.edit));
        }
        edits
    }
}

impl Sign {
    fn fits(&self, detail: &Detail) -> bool {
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

fn is_refusal(at: &At) -> bool {
    *at.value == Value::Bool(false) && at.name() != "const"
}

/// The two halves of a location's move, from each side's listed pointer and its rule.
pub(super) fn handover(old: (&String, &String), new: (&String, &String)) -> [Edit; 2] {
    let location = std::cmp::max_by_key(old.0, new.0, |pointer| pointer.len());
    let half = |rule: &String, direction, words, other| Edit {
        rule: rule.clone(),
        kind: CauseKind::Ownership,
        location: location.clone(),
        description: Line::new(words).code(other),
        direction: Some(direction),
    };
    [
        half(old.1, Behavior::Looser, "handed to ", new.1),
        half(new.1, Behavior::Stricter, "taken over from ", old.1),
    ]
}
