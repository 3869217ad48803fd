//! Spares the maintainer the search for a fixture that can't exist, by showing that dropping a
//! schema constraint changes no finding's rule or location.
//!
//! That is so when the constraint can never fail, or when another one with the same owner fails
//! wherever it does. The proof is incomplete, but never wrong: in doubt, a constraint matters.

use mcprules_model::{Path, Step, Value};
use regex::Regex;

use super::schema::{Constraint, Graph, Node};

/// How many subschemas one proof may visit, which also ends cycles of references.
const BUDGET: usize = 2_000;
const TYPES: [&str; 6] = ["null", "boolean", "number", "string", "array", "object"];

/// Why no expectation can notice that a constraint is gone, if that can be shown.
pub(super) fn explain(graph: &Graph, constraint: &Constraint) -> Option<String> {
    let node = &graph.nodes[constraint.node];
    let is_zero = constraint
        .value
        .as_number()
        .is_some_and(|n| n.as_f64() == 0.0);
    let never_fails = match constraint.keyword {
        "minLength" | "minItems" | "minProperties" => is_zero,
        "uniqueItems" => *constraint.value == Value::Bool(false),
        "type"
            if TYPES
                .iter()
                .all(|&name| constraint.value.items().contains(&name.into())) =>
        {
            true
        }
        "type" => {
            matches!(node.parent, Some((_, "propertyNames")))
                && node.referrers.is_empty()
                && constraint.value.as_str() == Some("string")
        }
        _ => false,
    };
    if never_fails {
        return Some("it can't fail".into());
    }
    // A closure is a keyword of the subschema above, since it depends on the names listed there.
    let start = match node.parent {
        Some((parent, "additionalProperties")) if constraint.keyword == "false" => parent,
        _ if constraint.keyword == "false" => return None,
        _ => constraint.node,
    };
    let mut proof = Proof {
        graph,
        constraint,
        schema: graph.nodes[start].value,
        owner: graph.owner(&constraint.pointer),
        budget: BUDGET,
    };
    proof.around(start, &[]).map(|witness| match witness {
        Witness::Repeat(path) => format!("`#{path}` reports the same values"),
        Witness::Guard(path) => {
            format!("the guard `#{path}` leaves it nothing of its own to report")
        }
        Witness::Unused => "nothing refers to that definition".into(),
    })
}

enum Witness {
    /// A keyword that fails wherever the constraint does.
    Repeat(Path),
    /// An `if` that keeps offending values away from it.
    Guard(Path),
    /// It is in a definition that isn't used.
    Unused,
}

struct Proof<'a> {
    graph: &'a Graph<'a>,
    constraint: &'a Constraint<'a>,
    /// The subschema that has the constraint's keyword.
    schema: &'a Value,
    owner: Option<&'a str>,
    budget: usize,
}

impl Proof<'_> {
    /// Looks for a witness wherever `node` applies. The constraint concerns the value that
    /// `members` lead to from the one that `node` judges.
    fn around(&mut self, node: usize, members: &[&str]) -> Option<Witness> {
        self.budget = self.budget.checked_sub(1)?;
        if let Some(path) = self.within(node, members, false) {
            return Some(Witness::Repeat(path));
        }
        let graph = self.graph;
        let this = &graph.nodes[node];
        let (parent, keyword) = this.parent.filter(|_| graph.is_closed)?;
        let guard = graph.below(parent, &["if".into()]);
        let mut witness = match (keyword, guard) {
            ("$defs" | "definitions", _) => Witness::Unused,
            ("then", Some(guard)) if self.within(guard, members, true).is_some() => {
                Witness::Guard(graph.nodes[guard].path.clone())
            }
            ("else", Some(guard)) if members.is_empty() && self.is_excluded_by(guard, this) => {
                Witness::Guard(graph.nodes[guard].path.clone())
            }
            ("then" | "else" | "allOf", _) => self.around(parent, members)?,
            ("properties", _) => self.around(parent, &[&[this.path.name()?], members].concat())?,
            _ => return None,
        };
        for &referrer in &this.referrers {
            match self.around(referrer, members)? {
                Witness::Unused => {}
                found => witness = found,
            }
        }
        Some(witness)
    }

    /// Whether the constraint is a `not`, in `branch`, of what the guard has sent the other way. A
    /// guard may send only objects there, if the same rule rejects all else by its type.
    fn is_excluded_by(&self, guard: usize, branch: &Node) -> bool {
        let mut guard = self.graph.nodes[guard].value.clone();
        let wants_object = |schema: &Value| schema.get("type") == Some(&"object".into());
        let rejects_others = |node: &Node| {
            wants_object(node.value) && self.graph.owner(&node.path.join("type")) == self.owner
        };
        let parent = branch.parent.filter(|_| branch.referrers.is_empty());
        let parent = parent.map(|(parent, _)| &self.graph.nodes[parent]);
        if wants_object(&guard) && parent.into_iter().chain([branch]).any(rejects_others) {
            guard.as_object_mut().map(|guard| guard.remove("type"));
        }
        self.constraint.keyword == "not" && *self.constraint.value == guard
    }

    /// A keyword at or below `node` that fails on every value that the constraint fails on.
    fn within(&mut self, node: usize, members: &[&str], any_owner: bool) -> Option<Path> {
        self.budget = self.budget.checked_sub(1)?;
        let graph = self.graph;
        let this = &graph.nodes[node];
        let here = match members.split_first() {
            Some((&name, rest)) => (graph.below(node, &["properties".into(), name.into()]))
                .and_then(|member| self.within(member, rest, any_owner)),
            None => (this.value.members())
                .filter(|(keyword, value)| self.is_implied_by(this.value, keyword, value))
                .map(|(keyword, _)| this.path.join(keyword))
                .filter(|path| *path != self.constraint.pointer)
                .find(|path| any_owner || graph.owner(path) == self.owner),
        };
        let parts = (0..).map_while(|at| graph.below(node, &["allOf".into(), Step::Index(at)]));
        let target = graph.target(node).filter(|_| graph.is_closed);
        here.or_else(|| {
            parts
                .chain(target)
                .find_map(|part| self.within(part, members, any_owner))
        })
        .or_else(|| self.within_branches(node, members, any_owner))
    }

    /// The same, in whichever branch of an `if` an offending value takes.
    fn within_branches(&mut self, node: usize, members: &[&str], any_owner: bool) -> Option<Path> {
        let graph = self.graph;
        let guard = graph.nodes[node].value.get("if")?.as_object()?;
        let is_no_object = members.is_empty()
            && self.constraint.keyword == "type"
            && self.constraint.value.as_str() == Some("object");
        let mut branch =
            |name: &str| self.within(graph.below(node, &[name.into()])?, members, any_owner);
        if is_no_object && guard.get("type").and_then(Value::as_str) == Some("object") {
            branch("else")
        } else if is_no_object
            && (guard.iter()).all(|(name, _)| matches!(name, "required" | "properties"))
        {
            branch("then")
        } else {
            branch("then").and_then(|_| branch("else"))
        }
    }

    /// Whether a keyword of `schema` fails, at the same location, whenever the constraint does.
    fn is_implied_by(&self, schema: &Value, keyword: &str, value: &Value) -> bool {
        let ours = self.constraint.value;
        let is_one = ours.as_number().is_some_and(|n| n.as_f64() == 1.0);
        match (self.constraint.keyword, keyword) {
            ("required", "required") => value.items().contains(ours),
            ("type" | "const" | "enum", "const") => self.accepts(value),
            ("type" | "const" | "enum", "enum") => {
                value.items().iter().all(|item| self.accepts(item))
            }
            // `required` holds for everything but objects, so its negation rejects all else.
            ("type", "not") => {
                ours.as_str() == Some("object")
                    && value.members().map(|(name, _)| name).eq(["required"])
            }
            ("minProperties", "required") => is_one && !value.items().is_empty(),
            ("minLength", "format") => is_one && matches!(value.as_str(), Some("uri" | "email")),
            ("minLength", "pattern") => {
                let pattern = value
                    .as_str()
                    .filter(|_| is_one)
                    .and_then(|text| Regex::new(text).ok());
                pattern.is_some_and(|pattern| !pattern.is_match(""))
            }
            ("false", "additionalProperties") => value == ours && self.admits_all_of(schema),
            ("dependentRequired" | "contains", _) => false,
            (own, other) => own == other && value == ours,
        }
    }

    /// Whether a value meets the constraint, which is a `type`, a `const` or an `enum`.
    fn accepts(&self, value: &Value) -> bool {
        let ours = self.constraint.value;
        match self.constraint.keyword {
            "type" => ours.as_str() == Some(value.type_name()),
            "const" => ours == value,
            _ => ours.items().contains(value),
        }
    }

    /// Whether the closed subschema allows every member that another one does.
    fn admits_all_of(&self, other: &Value) -> bool {
        ["properties", "patternProperties"].iter().all(|keyword| {
            let mut names = other.get(keyword).into_iter().flat_map(Value::members);
            names.all(|(name, _)| {
                self.schema
                    .get(keyword)
                    .is_some_and(|ours| ours.get(name).is_some())
            })
        })
    }
}
