//! The shape of a description: its kinds of subject, and where each stands.

mod resolve;
mod unshaped;

use std::iter;

use serde::Deserialize;

pub use unshaped::Unshaped;

use crate::path::BorrowedStep;
use crate::{Named, Step, Value};

/// The member that scopes a declaration, and that lists the root's versions.
pub const SCOPE: &str = "protocolVersions";

/// The member that makes an object a reference to a component.
pub const REFERENCE: &str = "$componentRef";

/// The root's member that holds the components.
pub const COMPONENTS: &str = "components";

const DOCUMENT_SUBJECT: &str = "Document";
const COMPONENTS_SUBJECT: &str = "Components";

/// The kinds of subject, by name.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// The document comes first.
    subjects: Named<SubjectShape>,
}

/// One kind of subject.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SubjectShape {
    /// The other subjects that it counts as. It gets their checks, and holds what they hold.
    pub is: Vec<String>,
    /// The root's list that declares it, if one does.
    pub list: Option<String>,
    /// Whether it can have `protocolVersions`.
    pub scoped: bool,
    /// The member that tells it from the others of its list, in one protocol version.
    pub id: Option<String>,
    /// Whether its list has at most one for each protocol version.
    pub single: bool,
    /// The namespace of the components that can stand in for it.
    pub namespace: Option<String>,
    /// The name of its MCP type.
    #[serde(rename = "type")]
    pub mcp_type: Option<String>,
    /// The feature without which a protocol version has nothing to check in it.
    pub feature: Option<String>,
    /// The members, with their values, that tell it from the other subjects of its list.
    pub when: Named<String>,
    /// When two of them mean the same.
    pub compare: Compare,
    /// Its members, in the order in which they are written out.
    pub order: Vec<String>,
    /// The subjects in its members, without what it holds through `is`.
    pub holds: Named<Holds>,
    #[serde(skip)]
    derived: Derived,
}

/// What follows from all entries together.
#[derive(Clone, Debug, Default, PartialEq)]
struct Derived {
    name: String,
    index: usize,
    /// Its own name, and those of all subjects that it counts as.
    names: Vec<String>,
    /// What it holds itself, through `is`, and through the `list` or `namespace` of others.
    members: Named<Holds>,
    /// For each of those members, the indexes of the subjects that can stand in it, but the components.
    held: Vec<Vec<usize>>,
    leads_to_scope: bool,
    leads_to_reference: bool,
}

/// What a member holds.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "write `Subject`, `[Subject]` for a list, or `{\"*\": Subject}` for a map"
)]
pub enum Holds {
    /// One subject.
    One(String),
    /// A list, or one item without a list. Each item is the first of these whose `when` it meets.
    List(Vec<String>),
    /// An object whose member names the author chooses.
    Map {
        /// The subject of each member.
        #[serde(rename = "*")]
        each: String,
    },
}

impl Holds {
    /// The names of the subjects that can stand here.
    pub fn names(&self) -> &[String] {
        match self {
            Self::One(name) | Self::Map { each: name } => std::slice::from_ref(name),
            Self::List(names) => names,
        }
    }
}

/// When two values of a subject mean the same (section 4.13).
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Compare {
    /// When their members do. One whose name starts with `x-` is an extension.
    #[default]
    Members,
    /// When they are the same JSON, as MCP's own values must be.
    Exact,
    /// When they have the same items, in any order.
    Set,
    /// As Security Requirement Arrays, in which no order counts.
    Requirements,
    /// When they are the same JSON. An empty one is the same as none.
    EmptyAsOmitted,
}

/// A subject directly inside another.
#[derive(Clone, Copy, Debug)]
pub struct Child<'s, 'v> {
    /// What it is.
    pub subject: &'s SubjectShape,
    /// Its value, which can be a reference.
    pub value: &'v Value,
    /// The member that holds it.
    pub member: &'s str,
    /// The step from the member's value to it, unless it is that value.
    entry: Option<BorrowedStep<'v>>,
}

impl<'v> Child<'_, 'v> {
    /// Its name in a map, if it is in one.
    pub fn key(&self) -> Option<&'v str> {
        match self.entry? {
            BorrowedStep::Name(name) => Some(name),
            BorrowedStep::Index(_) => None,
        }
    }

    /// The steps to it from the subject that holds it.
    pub fn steps(&self) -> impl Iterator<Item = Step> + use<> {
        iter::once(self.member.into()).chain(self.entry.map(Step::from))
    }
}

impl SubjectShape {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.derived.name
    }

    /// Its place among [`Shape::subjects`].
    pub fn index(&self) -> usize {
        self.derived.index
    }

    /// Whether it is the subject with a name, or counts as that.
    pub fn counts_as(&self, name: &str) -> bool {
        self.derived.names.iter().any(|own| own == name)
    }

    /// What a member holds, if that is any subject.
    pub fn holds(&self, member: &str) -> Option<&Holds> {
        self.derived.members.get(member)
    }

    /// Whether it is scoped, or something in it is.
    pub fn leads_to_scope(&self) -> bool {
        self.derived.leads_to_scope
    }

    /// Whether it can be a reference, or something in it can.
    pub fn leads_to_reference(&self) -> bool {
        self.derived.leads_to_reference
    }

    fn admits(&self, value: &Value) -> bool {
        let mut tests = self.when.iter();
        tests.all(|(member, word)| value.text(member) == Some(word))
    }
}

impl Shape {
    /// All subjects.
    pub fn subjects(&self) -> impl ExactSizeIterator<Item = &SubjectShape> + Clone {
        self.subjects.values()
    }

    /// The subject with a name.
    pub fn get(&self, name: &str) -> Option<&SubjectShape> {
        self.subjects.get(name)
    }

    /// The root.
    pub fn document(&self) -> &SubjectShape {
        &self.subjects[0]
    }

    /// The subjects of the root's lists, each with its list.
    pub fn declarations(&self) -> impl Iterator<Item = (&str, &SubjectShape)> {
        (self.subjects()).filter_map(|subject| Some((subject.list.as_deref()?, subject)))
    }

    /// The namespaces of `components`.
    pub fn namespaces(&self) -> impl Iterator<Item = &str> {
        let members = self.get(COMPONENTS_SUBJECT).map(|all| &all.derived.members);
        members.into_iter().flatten().map(|(name, _)| name.as_str())
    }

    /// What a value is where a member holds it, be it the member's own or one of its entries.
    pub fn subject_of(&self, holds: &Holds, value: &Value) -> Option<&SubjectShape> {
        let mut subjects = holds.names().iter().filter_map(|name| self.get(name));
        subjects.find(|subject| subject.admits(value))
    }

    /// A subject, and all that it holds at any depth. Components count where they are used.
    pub fn within<'s>(&'s self, subject: &'s SubjectShape) -> Vec<&'s SubjectShape> {
        let (mut all, mut next) = (vec![subject], 0);
        let mut is_found = vec![false; self.subjects.len()];
        is_found[subject.index()] = true;
        while let Some(holder) = all.get(next) {
            let held = (holder.derived.held.iter().flatten()).map(|&at| &self.subjects[at]);
            all.extend(held.filter(|it| !std::mem::replace(&mut is_found[it.index()], true)));
            next += 1;
        }
        all
    }

    /// Visits the subjects directly inside a value. The components aren't among them: they are
    /// subjects only where they are used.
    pub fn each_child<'s, 'v>(
        &'s self,
        of: &'s SubjectShape,
        value: &'v Value,
        mut visit: impl FnMut(Child<'s, 'v>),
    ) {
        for ((member, holds), indexes) in of.derived.members.iter().zip(&of.derived.held) {
            let Some(held) = value.get(member) else {
                continue;
            };
            let mut child = |entry, value| {
                let mut subjects = indexes.iter().map(|&at| &self.subjects[at]);
                if let Some(subject) = subjects.find(|subject| subject.admits(value)) {
                    visit(Child {
                        subject,
                        value,
                        member,
                        entry,
                    });
                }
            };
            match (holds, held) {
                (Holds::List(_), Value::Array(items)) => {
                    (items.iter().enumerate())
                        .for_each(|(at, item)| child(Some(BorrowedStep::Index(at)), item));
                }
                (Holds::Map { .. }, _) => {
                    (held.members())
                        .for_each(|(name, entry)| child(Some(BorrowedStep::Name(name)), entry));
                }
                _ => child(None, held),
            }
        }
    }

    /// Visits the subjects directly inside a value, the components among them, to change them.
    pub fn each_child_mut(
        &self,
        of: &SubjectShape,
        value: &mut Value,
        mut visit: impl FnMut(&SubjectShape, &mut Value),
    ) {
        for (member, holds) in &of.derived.members {
            let mut child = |value: &mut Value| {
                if let Some(subject) = self.subject_of(holds, value) {
                    visit(subject, value);
                }
            };
            match (holds, value.get_mut(member)) {
                (Holds::List(_), Some(Value::Array(items))) => items.iter_mut().for_each(child),
                (Holds::Map { .. }, Some(Value::Object(entries))) => {
                    entries.iter_mut().for_each(|(_, entry)| child(entry));
                }
                (Holds::One(_) | Holds::List(_), Some(held)) => child(held),
                _ => {}
            }
        }
    }

    /// A subject's lists of scoped declarations: each member, with what it holds.
    pub fn scoped_lists<'s>(
        &'s self,
        of: &'s SubjectShape,
    ) -> impl Iterator<Item = (&'s str, &'s SubjectShape)> {
        (of.derived.members.iter())
            .filter_map(|(member, holds)| Some((member.as_str(), self.scoped_item(holds)?)))
    }

    /// The subject of a list of scoped declarations, if a member holds such a list.
    pub fn scoped_item(&self, holds: &Holds) -> Option<&SubjectShape> {
        self.get(holds.names().first()?).filter(|item| item.scoped)
    }
}
