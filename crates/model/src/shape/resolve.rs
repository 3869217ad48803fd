//! Checks the entries of a shape against each other, and derives what follows from them.

use super::{
    COMPONENTS, COMPONENTS_SUBJECT, Compare, DOCUMENT_SUBJECT, Holds, Shape, SubjectShape,
};
use crate::named::{error_at, require_among};
use crate::{Diagnostic, McpTypes, Named};

impl TryFrom<Named<SubjectShape>> for Shape {
    type Error = Diagnostic;

    fn try_from(mut subjects: Named<SubjectShape>) -> Result<Self, Diagnostic> {
        subjects.entry(COMPONENTS_SUBJECT.into()).or_default();
        let document = subjects.shift_remove(DOCUMENT_SUBJECT).unwrap_or_default();
        subjects.shift_insert(0, DOCUMENT_SUBJECT.into(), document);
        let mut shape = Self { subjects };
        shape.check_names()?;
        shape.inherit();
        shape.place_lists_and_namespaces()?;
        shape.index_members();
        shape.note_scopes_and_references();
        for subject in shape.subjects() {
            shape.check(subject)?;
        }
        Ok(shape)
    }
}

impl Shape {
    /// Fails at a type or a feature that a subject names, and that the types lack.
    pub(crate) fn check_against(&self, types: &McpTypes) -> Result<(), Diagnostic> {
        for (name, subject) in &self.subjects {
            if let Some(of) = &subject.mcp_type {
                require_among(of, "type", &types.types, [name, "type"])?;
            }
            if let Some(feature) = &subject.feature {
                require_among(feature, "feature", &types.features, [name, "feature"])?;
            }
        }
        Ok(())
    }

    fn check_names(&self) -> Result<(), Diagnostic> {
        for (name, subject) in &self.subjects {
            for other in &subject.is {
                require_among(other, "subject", &self.subjects, [name, "is"])?;
            }
            for (member, holds) in &subject.holds {
                for held in holds.names() {
                    require_among(held, "subject", &self.subjects, [name, "holds", member])?;
                }
            }
        }
        Ok(())
    }

    /// Gives each subject its names, and the members of all that it counts as. The nearest win.
    fn inherit(&mut self) {
        for index in 0..self.subjects.len() {
            let own = self.subjects.keys()[index].clone();
            let (mut names, mut members) = (vec![own.clone()], Named::default());
            let mut next = 0;
            while let Some(entry) = names.get(next).and_then(|name| self.subjects.get(name)) {
                for (member, holds) in &entry.holds {
                    members.entry(member.clone()).or_insert(holds.clone());
                }
                for other in &entry.is {
                    if !names.contains(other) {
                        names.push(other.clone());
                    }
                }
                next += 1;
            }
            let derived = &mut self.subjects[index].derived;
            (derived.name, derived.index) = (own, index);
            (derived.names, derived.members) = (names, members);
        }
    }

    /// Makes each `list` a member of the document, and each `namespace` one of the components.
    fn place_lists_and_namespaces(&mut self) -> Result<(), Diagnostic> {
        let (mut lists, mut namespaces) = (Named::default(), Named::default());
        for (name, subject) in &self.subjects {
            if let Some(list) = &subject.list {
                if lists.contains_key(list) || self.document().holds(list).is_some() {
                    let cause = format!("the root's `{list}` already holds another subject");
                    return Err(error_at([name, "list"], cause));
                }
                lists.insert(list.clone(), Holds::List(vec![name.clone()]));
            }
            if let Some(namespace) = &subject.namespace {
                let map = Holds::Map { each: name.clone() };
                namespaces.entry(namespace.clone()).or_insert(map);
            }
        }
        lists.insert(COMPONENTS.into(), Holds::One(COMPONENTS_SUBJECT.into()));
        let document = &mut self.subjects[DOCUMENT_SUBJECT];
        document.derived.members.extend(lists);
        self.subjects[COMPONENTS_SUBJECT].derived.members = namespaces;
        Ok(())
    }

    fn index_members(&mut self) {
        for at in 0..self.subjects.len() {
            let indexes = |holds: &Holds| {
                let names = holds.names().iter().filter(|it| *it != COMPONENTS_SUBJECT);
                Vec::from_iter(names.filter_map(|name| self.subjects.get_index_of(name)))
            };
            let members = self.subjects[at].derived.members.values();
            self.subjects[at].derived.held = members.map(indexes).collect();
        }
    }

    fn note_scopes_and_references(&mut self) {
        for index in 0..self.subjects.len() {
            let within = self.within(&self.subjects[index]);
            let has_scope = within.iter().any(|subject| subject.scoped);
            let has_reference = within.iter().any(|subject| subject.namespace.is_some());
            let derived = &mut self.subjects[index].derived;
            derived.leads_to_scope = has_scope;
            derived.leads_to_reference = has_reference;
        }
    }

    /// Refuses a subject that views and merges couldn't handle.
    fn check(&self, subject: &SubjectShape) -> Result<(), Diagnostic> {
        let refuse = |field, cause: &str| Err(error_at([subject.name(), field], cause));
        if subject.list.is_some() && !subject.scoped {
            let cause = "a `list` is for scoped subjects: put others in what `Document` holds";
            return refuse("list", cause);
        }
        if subject.namespace.is_some() && subject.scoped {
            return refuse("namespace", "a component can't have a scope");
        }
        for holds in subject.derived.members.values() {
            let held = || holds.names().iter().filter_map(|name| self.get(name));
            let is_plain_list = matches!(holds, Holds::List(names) if names.len() == 1);
            if held().any(|it| it.scoped) && !is_plain_list {
                return refuse("holds", "a scoped subject must be the only one of a list");
            }
            if subject.compare != Compare::Members && held().any(SubjectShape::leads_to_scope) {
                let cause = "what holds a scope must be compared by its members";
                return refuse("compare", cause);
            }
            if subject.name() == DOCUMENT_SUBJECT
                && let Some(unscoped) = held().find(|it| it.leads_to_scope() && !it.scoped)
            {
                let cause = "what the root holds must be scoped if anything in it is";
                return Err(error_at([unscoped.name()], cause));
            }
            if subject.namespace.is_some()
                && held().any(|it| it.leads_to_scope() || it.leads_to_reference())
            {
                return refuse("namespace", "a component can't hold a scope or a reference");
            }
        }
        Ok(())
    }
}
