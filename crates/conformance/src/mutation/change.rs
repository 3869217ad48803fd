//! One weakening of a spec, and how to make it.

use std::collections::BTreeSet;
use std::sync::Arc;

use mcprules_model::{CheckEntry, Diagnostic, Field, McpType, Path, Rule, Spec, When};
use mcprules_validate::Validator;

use super::graph::{Constraint, Graph};
use super::report::Mutant;
use crate::witness::{Lost, Place};

pub(super) struct Mutation<'a> {
    /// What reports say of it, before it is tried.
    pub mutant: Mutant,
    pub change: Change<'a>,
    /// The file that it would edit, and the path there.
    pub written_at: (&'a str, Path),
    /// Where to look for a document that notices it.
    pub place: Place,
    /// What is no longer checked there.
    pub lost: Lost,
    /// Whether it makes a fact of the types hold in more versions, which can bring new findings too.
    pub can_add_findings: bool,
    /// Words for the name of a fixture that catches it.
    pub title: String,
    /// A key by which the same weakening is found in another revision of the spec.
    pub identity: String,
}

/// A mutation, and what has become of it so far.
pub(super) struct Tried<'m, 'a> {
    pub mutation: &'m Mutation<'a>,
    pub mutant: Mutant,
}

pub(super) enum Change<'a> {
    Rule(&'a Rule),
    Cell(&'a Rule, &'a str),
    Schema(Constraint<'a>),
    /// The entry of the mutant's rule at an index is replaced, or dropped.
    Entry {
        index: usize,
        weaker: Option<Box<CheckEntry>>,
    },
    Type(Box<McpType>),
    MetaKey(&'a str, Box<Field>),
    Feature(&'a str, When),
}

impl Mutation<'_> {
    /// A validator of the weakened spec, given one of the spec itself.
    pub fn validator(&self, spec: &Spec, original: &Validator) -> Result<Validator, Diagnostic> {
        let mut mutant = spec.clone();
        let applied = self.apply(&mut mutant);
        applied.ok_or_else(|| Diagnostic::new(&spec.origin, "a mutant can't be made"))?;
        original.for_edited(&mutant)
    }

    fn apply(&self, spec: &mut Spec) -> Option<()> {
        match &self.change {
            Change::Rule(rule) => spec.rules.retain(|it| it.id != rule.id),
            Change::Cell(rule, version) => {
                let rule = spec.rules.iter_mut().find(|it| it.id == rule.id)?;
                (rule.table_mut()?).insert((*version).into(), "not-applicable".into());
            }
            Change::Schema(constraint) => constraint.drop_from(&mut spec.schema)?,
            Change::Entry { index, weaker, .. } => {
                let check = Arc::make_mut(&mut spec.checks).get_mut(&self.mutant.rule)?;
                let weaker = weaker.as_deref().cloned();
                check.entries.splice(index..=index, weaker);
            }
            Change::Type(of) => {
                *Arc::make_mut(&mut spec.types).types.get_mut(&of.name)? = (**of).clone();
            }
            Change::MetaKey(key, field) => {
                *Arc::make_mut(&mut spec.types).meta.get_mut(*key)? = (**field).clone();
            }
            Change::Feature(name, when) => {
                *Arc::make_mut(&mut spec.types).features.get_mut(*name)? = when.clone();
            }
        }
        Some(())
    }

    /// The rules whose findings it can take away. `None` if it can change any.
    pub fn reporters<'s>(&'s self, graph: &Graph<'s>) -> Option<BTreeSet<&'s str>> {
        match &self.change {
            Change::Schema(constraint) => graph.reporters(constraint),
            Change::Rule(_) | Change::Cell(..) | Change::Entry { .. } => {
                Some([&*self.mutant.rule].into())
            }
            Change::Type(_) | Change::MetaKey(..) | Change::Feature(..) => None,
        }
    }

    /// Whether it weakens a type, a field or a reserved key.
    pub fn is_of_type(&self) -> bool {
        matches!(self.change, Change::Type(_) | Change::MetaKey(..))
    }

    /// How much it takes away. A fixture for a narrow one often catches a broader one too.
    pub fn breadth(&self) -> usize {
        match &self.change {
            Change::Rule(_) => 3,
            Change::Schema(Constraint {
                keyword: "$ref", ..
            })
            | Change::Entry { weaker: None, .. } => 2,
            Change::Cell(..) => 1,
            _ => 0,
        }
    }
}
