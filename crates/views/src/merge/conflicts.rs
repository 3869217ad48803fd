//! The disagreements between inputs that no merged description can hold.

use std::collections::HashMap;

use mcprules_model::{COMPONENTS, Path, SCOPE, Shape, Source, Step, Value};

use super::Describers;
use crate::Failure;
use crate::compare::Comparison;
use crate::components::Targets;
use crate::difference::{Difference, Side};
use crate::members::{is_declaration_list, is_extension};

const NOT_EQUIVALENT: &str = "req-merge-equivalence";

/// Only a hint for editors, so an input may leave it out.
const SCHEMA_HINT: &str = "$schema";

/// The indexes of the inputs on the two sides of a difference.
#[derive(Clone, Copy)]
struct Pair {
    left: usize,
    right: usize,
}

/// The valid inputs of a merge.
pub(super) struct Inputs<'a> {
    shape: &'a Shape,
    sources: &'a [Source],
    documents: &'a [Value],
}

impl<'a> Inputs<'a> {
    pub(super) fn new(shape: &'a Shape, sources: &'a [Source], documents: &'a [Value]) -> Self {
        Self {
            shape,
            sources,
            documents,
        }
    }

    /// Whatever no protocol version scopes must be the same in all inputs.
    pub(super) fn check_unscoped(&self, targets: &'a Targets<'a>) -> Result<(), Failure> {
        let (root, left) = (self.shape.document(), 0);
        let unscoped = |name: &str| !is_declaration_list(self.shape, name) && name != SCHEMA_HINT;
        let comparison = Comparison::unscoped(self.shape).resolving(targets);
        for (right, document) in self.documents.iter().enumerate().skip(1) {
            if let Some(difference) =
                comparison.members(root, &self.documents[left], document, unscoped)
            {
                let id = match difference.path().first().and_then(Step::name) {
                    Some("tags") => "req-tags-merge",
                    _ => NOT_EQUIVALENT,
                };
                return Err(self.unscoped_conflict(id, Pair { left, right }, &difference));
            }
        }
        self.check_where_present(NOT_EQUIVALENT, &Path::default(), |name| name == SCHEMA_HINT)
    }

    pub(super) fn check_component_extensions(&self) -> Result<(), Failure> {
        let components = Path::from_iter([COMPONENTS]);
        self.check_where_present("req-component-merge-extensions", &components, is_extension)
    }

    /// Some members of the object at a path must be the same in all inputs that have them.
    fn check_where_present(
        &self,
        id: &'static str,
        path: &Path,
        wanted: impl Fn(&str) -> bool,
    ) -> Result<(), Failure> {
        let mut first = HashMap::new();
        for (right, document) in self.documents.iter().enumerate() {
            let members = document.at(path).into_iter().flat_map(Value::members);
            for (name, value) in members.filter(|(name, _)| wanted(name)) {
                let (left, expected) = *first.entry(name).or_insert((right, value));
                if expected != value {
                    let difference = Difference {
                        left: path.join(name),
                        right: path.join(name),
                        only_in: None,
                    };
                    return Err(self.unscoped_conflict(id, Pair { left, right }, &difference));
                }
            }
        }
        Ok(())
    }

    /// Inputs that declare the same version must have equivalent views of it.
    pub(super) fn check_shared_versions(
        &self,
        describers: &Describers,
        targets: &'a Targets<'a>,
    ) -> Result<(), Failure> {
        for (right, document) in self.documents.iter().enumerate() {
            let mut unequal_to = HashMap::new();
            for version in document.strings_of(SCOPE) {
                let Some(&left) = describers.get(version).filter(|first| **first != right) else {
                    continue;
                };
                let (other, pair) = (&self.documents[left], Pair { left, right });
                let unequal = unequal_to.entry(left);
                let unequal = unequal.or_insert_with(|| unequal_lists(self.shape, other, document));
                let find = |comparison: Comparison| {
                    let is_unequal = |name: &str| unequal.contains(&name);
                    comparison.members(self.shape.document(), other, document, is_unequal)
                };
                let comparison = Comparison::new(self.shape, version, version).resolving(targets);
                let Some(first) = find(comparison) else {
                    continue;
                };
                let (id, difference) = match find(comparison.without_extensions()) {
                    Some(outside_extensions) => (NOT_EQUIVALENT, outside_extensions),
                    None => ("req-extension-merge", first),
                };
                let what = self.declaration_or_path(pair, &difference);
                let message = format!("two inputs describe MCP {version}, and disagree on {what}");
                let help = "make the two agree, or describe this version in only one of them";
                let failure = Failure::new(id, message).help(help);
                return Err(self.show(failure, pair, &difference));
            }
        }
        Ok(())
    }

    /// Transports must cover every version, so either all inputs have them or none does.
    pub(super) fn check_transports(&self, describers: &Describers) -> Result<(), Failure> {
        const TRANSPORTS: &str = "transports";
        let find = |present: bool| {
            let has = |input: usize| self.documents[input].get(TRANSPORTS).is_some();
            describers.iter().find(|(_, input)| has(**input) == present)
        };
        let (Some((_, &left)), Some((version, &right))) = (find(true), find(false)) else {
            return Ok(());
        };
        let message = format!("the result would have transports, but none for MCP {version}");
        let failure = Failure::new("req-merge-collections", message)
            .help("declare transports in every input, or in none");
        let difference = Difference::only_in(Side::Left, TRANSPORTS);
        Err(self.show(failure, Pair { left, right }, &difference))
    }

    fn unscoped_conflict(&self, id: &'static str, pair: Pair, difference: &Difference) -> Failure {
        let message = format!("two inputs disagree on `{}`", difference.path());
        let help = "make the two agree: this can't vary by protocol version";
        self.show(Failure::new(id, message).help(help), pair, difference)
    }

    /// Names the declaration in which two inputs differ, since its index says little.
    fn declaration_or_path(&self, pair: Pair, difference: &Difference) -> String {
        let path = difference.path();
        let document = &self.documents[difference.side().pick(pair.left, pair.right)];
        if let [Step::Name(collection), index, ..] = &path[..]
            && let Some((_, item)) = self
                .shape
                .declarations()
                .find(|(list, _)| list == collection)
            && let Some(key) = &item.id
            && let Some(declaration) = document.get(collection).and_then(|all| all.child(index))
            && let Some(name) = declaration.text(key)
        {
            return format!("`{name}` in `{collection}`");
        }
        format!("`{path}`")
    }

    /// Adds the two places of a difference to a failure.
    fn show(&self, failure: Failure, pair: Pair, difference: &Difference) -> Failure {
        let lacks = match difference.path().name() {
            Some(member) => format!("lacks `{member}` here"),
            None => "lacks that entry here".into(),
        };
        let (left_label, right_label) = match difference.only_in {
            None => ("says this", "says this"),
            Some(Side::Right) => (&*lacks, "has it"),
            Some(Side::Left) => ("has this", &*lacks),
        };
        let (left, right) = (&self.sources[pair.left], &self.sources[pair.right]);
        failure
            .at(left.label_at(&difference.left, &format!("one input {left_label}")))
            .at(right.label_at(&difference.right, &format!("the other {right_label}")))
    }
}

/// The lists that two documents don't write alike. Only these can differ for a version.
fn unequal_lists<'s>(shape: &'s Shape, left: &Value, right: &Value) -> Vec<&'s str> {
    let names = shape.scoped_lists(shape.document()).map(|(name, _)| name);
    names
        .filter(|name| left.get(name) != right.get(name))
        .collect()
}
