//! The disagreements between inputs that no merged description can hold.

use std::collections::HashMap;

use mcprules_model::{COMPONENTS, Path, SCOPE, Shape, Source, Step, Value};

use super::variants::Describers;
use crate::Failure;
use crate::compare::Comparison;
use crate::components::Targets;
use crate::difference::{Difference, Side};
use crate::members::{is_declaration_list, is_extension, strings};

const NOT_EQUIVALENT: &str = "req-merge-equivalence";

/// Only a hint for editors, so an input may leave it out.
const SCHEMA_HINT: &str = "$schema";

/// The indexes of the inputs on the left and on the right of a difference.
type Pair = (usize, usize);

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
    pub(super) fn check_unscoped(&self) -> Result<(), Failure> {
        let unscoped = |name: &str| {
            !is_declaration_list(self.shape, name) && ![COMPONENTS, SCHEMA_HINT].contains(&name)
        };
        for (input, document) in self.documents.iter().enumerate().skip(1) {
            let comparison = Comparison::unscoped(self.shape);
            if let Some(difference) = comparison.members(
                self.shape.document(),
                &self.documents[0],
                document,
                unscoped,
            ) {
                let member = match difference.path().first() {
                    Some(Step::Name(member)) => member.as_str(),
                    _ => "",
                };
                let id = if member == "tags" {
                    "req-tags-merge"
                } else {
                    NOT_EQUIVALENT
                };
                return Err(self.unscoped_conflict(id, (0, input), &difference));
            }
        }
        let is_hint = |name: &str| name == SCHEMA_HINT;
        self.check_where_present(NOT_EQUIVALENT, &Path::default(), is_hint)?;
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
        for (input, document) in self.documents.iter().enumerate() {
            let members = document.at(path).into_iter().flat_map(Value::members);
            for (name, value) in members.filter(|(name, _)| wanted(name)) {
                let (earlier, expected) = *first.entry(name).or_insert((input, value));
                if expected != value {
                    let difference = Difference {
                        left: path.join(name),
                        right: path.join(name),
                        only_in: None,
                    };
                    return Err(self.unscoped_conflict(id, (earlier, input), &difference));
                }
            }
        }
        Ok(())
    }

    /// Inputs that declare the same version must have equivalent views of it.
    pub(super) fn check_shared_versions(
        &self,
        describers: &Describers,
        targets: &Targets,
    ) -> Result<(), Failure> {
        for (input, document) in self.documents.iter().enumerate() {
            let mut unequal_to = HashMap::new();
            for version in strings(document, SCOPE) {
                let Some(&describer) = describers
                    .get(version)
                    .filter(|describer| **describer != input)
                else {
                    continue;
                };
                let other = &self.documents[describer];
                let unequal = unequal_to.entry(describer);
                let unequal = unequal.or_insert_with(|| unequal_lists(self.shape, other, document));
                let find = |with_extensions| {
                    let comparison = Comparison {
                        targets: Some(targets),
                        with_extensions,
                        ..Comparison::new(self.shape, version, version)
                    };
                    comparison.members(self.shape.document(), other, document, |name| {
                        unequal.contains(&name)
                    })
                };
                let (id, difference) = match find(true).map(|any| (any, find(false))) {
                    None => continue,
                    Some((_, Some(in_core))) => (NOT_EQUIVALENT, in_core),
                    Some((in_extension, None)) => ("req-extension-merge", in_extension),
                };
                let what = self.subject((describer, input), &difference);
                let message = format!("two inputs describe MCP {version}, and disagree on {what}");
                let help = "make the two agree, or describe this version in only one of them";
                let failure = Failure::new(id, message).help(help);
                return Err(self.show(failure, (describer, input), &difference));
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
        let (Some((_, with)), Some((version, without))) = (find(true), find(false)) else {
            return Ok(());
        };
        let message = format!("the result would have transports, but none for MCP {version}");
        let failure = Failure::new("req-merge-collections", message)
            .help("declare transports in every input, or in none");
        Err(self.show(
            failure,
            (*with, *without),
            &Difference::only_in(Side::Left, TRANSPORTS),
        ))
    }

    fn unscoped_conflict(&self, id: &'static str, pair: Pair, difference: &Difference) -> Failure {
        let message = format!("two inputs disagree on `{}`", difference.path());
        let help = "make the two agree: this can't vary by protocol version";
        self.show(Failure::new(id, message).help(help), pair, difference)
    }

    /// Names the declaration in which two inputs differ, since its index says little.
    fn subject(&self, pair: Pair, difference: &Difference) -> String {
        let path = difference.path();
        let document = &self.documents[difference.side().pick(pair.0, pair.1)];
        if let [Step::Name(collection), index, ..] = &path[..]
            && let Some((_, item)) = self
                .shape
                .declarations()
                .find(|(list, _)| list == collection)
            && let Some(key) = &item.id
            && let Some(declaration) = document.get(collection).and_then(|all| all.child(index))
            && let Some(name) = declaration.get(key).and_then(Value::as_str)
        {
            return format!("`{name}` in `{collection}`");
        }
        format!("`{path}`")
    }

    /// Adds the two places of a difference to a failure.
    fn show(&self, failure: Failure, pair: Pair, difference: &Difference) -> Failure {
        let what = match difference.path().name() {
            Some(member) => format!("`{member}`"),
            None => "that entry".into(),
        };
        let [left_label, right_label]: [String; 2] = match difference.only_in {
            None => ["one input says this".into(), "the other says this".into()],
            Some(Side::Right) => [
                format!("one input lacks {what} here"),
                "the other has it".into(),
            ],
            Some(Side::Left) => [
                "one input has this".into(),
                format!("the other lacks {what} here"),
            ],
        };
        let (left, right) = pair;
        failure
            .at(self.sources[left].label_at(&difference.left, &left_label))
            .at(self.sources[right].label_at(&difference.right, &right_label))
    }
}

/// The lists that two documents don't write alike. Only these can differ for a version.
fn unequal_lists<'s>(shape: &'s Shape, left: &Value, right: &Value) -> Vec<&'s str> {
    let names = shape.scoped_lists(shape.document()).map(|(name, _)| name);
    names
        .filter(|name| left.get(name) != right.get(name))
        .collect()
}
