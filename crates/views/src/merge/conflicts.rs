//! The disagreements between inputs that no merged description can hold.

use std::collections::HashMap;

use mcprules_model::{Path, Source, Step, Value};

use super::{Owners, is_collection};
use crate::Failure;
use crate::compare::{Comparison, Difference};
use crate::components::{COMPONENTS, Targets};
use crate::layout::ROOT;
use crate::shape::{Key, SCOPE, Shape, is_extension, strings};

const NOT_EQUIVALENT: &str = "req-merge-equivalence";

/// Only a hint for editors, so an input may leave it out.
const SCHEMA_HINT: &str = "$schema";

/// The valid inputs of a merge.
pub(super) struct Inputs<'a> {
    sources: &'a [Source],
    documents: &'a [Value],
}

impl<'a> Inputs<'a> {
    pub(super) fn new(sources: &'a [Source], documents: &'a [Value]) -> Self {
        Self { sources, documents }
    }

    /// Whatever no protocol version scopes must be the same in all inputs.
    pub(super) fn check_unscoped(&self) -> Result<(), Failure> {
        let unscoped =
            |name: &str| !is_collection(name) && ![COMPONENTS, SCHEMA_HINT].contains(&name);
        for (input, document) in self.documents.iter().enumerate().skip(1) {
            let comparison = Comparison::of([""; 2]);
            if let Some(difference) =
                comparison.members(&ROOT, &self.documents[0], document, unscoped)
            {
                let member = match difference.path().first() {
                    Some(Step::Name(member)) => member.as_str(),
                    _ => "",
                };
                let id = if member == "tags" {
                    "req-tags-merge"
                } else {
                    NOT_EQUIVALENT
                };
                return Err(self.unscoped_conflict(id, [0, input], &difference));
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
                    let paths = [path.join(name), path.join(name)];
                    let difference = Difference {
                        paths,
                        missing_in: None,
                    };
                    return Err(self.unscoped_conflict(id, [earlier, input], &difference));
                }
            }
        }
        Ok(())
    }

    /// Inputs that declare the same version must have equivalent views of it.
    pub(super) fn check_shared_versions(
        &self,
        owners: &Owners,
        targets: &Targets,
    ) -> Result<(), Failure> {
        for (input, document) in self.documents.iter().enumerate() {
            let mut unequal_to = HashMap::new();
            for version in strings(document, SCOPE) {
                let Some(&owner) = owners.get(version).filter(|owner| **owner != input) else {
                    continue;
                };
                let other = &self.documents[owner];
                let unequal = unequal_to.entry(owner);
                let unequal = unequal.or_insert_with(|| unequal_collections(other, document));
                let find = |with_extensions| {
                    let comparison = Comparison {
                        versions: [version; 2],
                        targets: Some(targets),
                        with_extensions,
                    };
                    comparison.members(&ROOT, other, document, |name| unequal.contains(&name))
                };
                let (id, difference) = match find(true).map(|any| (any, find(false))) {
                    None => continue,
                    Some((_, Some(in_core))) => (NOT_EQUIVALENT, in_core),
                    Some((in_extension, None)) => ("req-extension-merge", in_extension),
                };
                let what = self.subject([owner, input], &difference);
                let message = format!("two inputs describe MCP {version}, and disagree on {what}");
                let help = "make the two agree, or describe this version in only one of them";
                let failure = Failure::new(id, message).help(help);
                return Err(self.show(failure, [owner, input], &difference));
            }
        }
        Ok(())
    }

    /// Transports must cover every version, so either all inputs have them or none does.
    pub(super) fn check_transports(&self, owners: &Owners) -> Result<(), Failure> {
        const TRANSPORTS: &str = "transports";
        let find = |present: bool| {
            let has = |input: usize| self.documents[input].get(TRANSPORTS).is_some();
            owners.iter().find(|(_, input)| has(**input) == present)
        };
        let (Some((_, with)), Some((version, without))) = (find(true), find(false)) else {
            return Ok(());
        };
        let message = format!("the result would have transports, but none for MCP {version}");
        let failure = Failure::new("req-merge-collections", message)
            .help("declare transports in every input, or in none");
        Err(self.show(
            failure,
            [*with, *without],
            &Difference::only_in(0, TRANSPORTS),
        ))
    }

    fn unscoped_conflict(
        &self,
        id: &'static str,
        pair: [usize; 2],
        difference: &Difference,
    ) -> Failure {
        let message = format!("two inputs disagree on `{}`", difference.path());
        let help = "make the two agree: this can't vary by protocol version";
        self.show(Failure::new(id, message).help(help), pair, difference)
    }

    /// Names the declaration in which two inputs differ, since its index says little.
    fn subject(&self, pair: [usize; 2], difference: &Difference) -> String {
        let path = difference.path();
        let document = &self.documents[pair[difference.present_in()]];
        if let [Step::Name(collection), index, ..] = &path[..]
            && let Shape::Declarations(Key::Member(key), _) = ROOT.member(collection)
            && let Some(declaration) = document.get(collection).and_then(|all| all.child(index))
            && let Some(name) = declaration.get(key).and_then(Value::as_str)
        {
            return format!("`{name}` in `{collection}`");
        }
        format!("`{path}`")
    }

    /// Adds the two places of a difference to a failure.
    fn show(&self, failure: Failure, pair: [usize; 2], difference: &Difference) -> Failure {
        let what = match difference.path().name() {
            Some(member) => format!("`{member}`"),
            None => "that entry".into(),
        };
        let labels = match difference.missing_in {
            None => ["one input says this".into(), "the other says this".into()],
            Some(0) => [
                format!("one input lacks {what} here"),
                "the other has it".into(),
            ],
            Some(_) => [
                "one input has this".into(),
                format!("the other lacks {what} here"),
            ],
        };
        (0..2).fold(failure, |failure, side| {
            let (input, path) = (pair[side], &difference.paths[side]);
            failure.at(self.sources[input].label_at(path, &labels[side]))
        })
    }
}

/// The collections that two documents don't write alike. Only these can differ for a version.
fn unequal_collections(left: &Value, right: &Value) -> Vec<&'static str> {
    let names = ROOT.collections().map(|(name, ..)| name);
    names
        .filter(|name| left.get(name) != right.get(name))
        .collect()
}
