//! Runs an entry on one subject: selects values, and tests them.

mod typed;

use std::cell::OnceCell;
use std::collections::HashMap;
use std::sync::Arc;

use mcprules_model::{Among, McpTest, McpType, NodeId, Value};

use super::among;
use super::compiled::Entry;
use super::fault::{Fault, RESCOPE, Words, named};
use super::report::report;
use super::schema::EntrySchema;
use super::select::{Selected, Selector, pointers};
use crate::check::{Checker, Subject};
use crate::cursor::Cursor;
use crate::declared::Declared;
use crate::embedded::{CORRECT, size};
use crate::versions::Versions;

/// An entry at work on one subject.
struct EntryRun<'a, 'r, 'c> {
    entry: &'r Entry,
    checker: &'r mut Checker<'a, 'c>,
    subject: Subject<'a, 'r>,
    /// The type that `type` names.
    named_type: Option<&'a McpType>,
    /// The values so far, for `unique`.
    seen: Option<HashMap<&'a Value, Cursor<'a>>>,
    declared: OnceCell<Arc<Declared<'a>>>,
}

impl Entry {
    /// Runs for the versions that are in its range, of which `with` and `without` leave `narrowed`.
    pub(super) fn run<'a>(
        &self,
        checker: &mut Checker<'a, '_>,
        subject: Subject<'a, '_>,
        versions: Versions<'a>,
        narrowed: Option<Versions<'a>>,
    ) -> Option<()> {
        let named_type =
            (self.written.mcp_type.as_ref()).and_then(|name| checker.types().get(name));
        let mut run = EntryRun {
            entry: self,
            checker,
            subject,
            named_type,
            seen: None,
            declared: OnceCell::new(),
        };
        let root = Selected::root(subject.node, subject.name, subject.member, versions);
        run.start(root, narrowed)
    }
}

impl<'a> EntryRun<'a, '_, '_> {
    fn start(&mut self, mut root: Selected<'a>, narrowed: Option<Versions<'a>>) -> Option<()> {
        let (entry, context, own) = (self.entry, self.checker.context, self.subject.mcp_type);
        let written = &entry.written;
        self.passes(&entry.when, root.written, root.versions)?;
        let mut selector = Selector {
            context,
            is_typed: false,
        };
        if let Some(examines) = &written.examines
            && let Some(versions) = entry.where_open(root.versions, own)
        {
            let from = Selected { versions, ..root };
            let examine = &mut |it: Selected<'a>| self.examine(it.written, it.versions);
            selector.select(from, None, examines.segments(), examine);
        }
        root.versions = narrowed?;
        let needs_type =
            written.mcp.is_some_and(McpTest::needs_type) || written.versions.open.is_some();
        selector.is_typed = needs_type && self.named_type.is_none();
        for segments in pointers(&written.select) {
            match (written.mcp, segments.split_last()) {
                (Some(McpTest::Required), Some((last, to_holder))) => {
                    selector.select(root, own, to_holder, &mut |holder| {
                        let outer = if to_holder.is_empty() { own } else { holder.of };
                        if let Some((object, of)) = selector.enter(holder, outer) {
                            self.require(object, of, last);
                        }
                    })
                }
                _ => selector.select(root, own, segments, &mut |it| {
                    self.test(it);
                }),
            };
        }
        None
    }

    fn examine(&mut self, at: Cursor<'a>, versions: Versions<'a>) {
        self.checker
            .log
            .examine(self.checker.rule, at, versions.bits);
    }

    /// Whether components can stand in for something inside the subject.
    fn has_references(&self) -> bool {
        let shape = self.subject.shape;
        shape.leads_to_reference()
            && shape.namespace.is_none()
            && !self.checker.context.sites.is_empty()
    }

    /// What a schema said of a value. If it couldn't tell, that is reported.
    fn told(
        &mut self,
        answer: Result<bool, &str>,
        at: Cursor<'a>,
        versions: Versions<'a>,
    ) -> Option<bool> {
        let incomplete = |reason| {
            let message = format!("the check is incomplete: {reason}");
            let help = "make the value smaller, or the rule's schema simpler";
            self.checker.advisory(at, message, help).only(versions);
        };
        answer.map_err(incomplete).ok()
    }

    /// `None` unless a value fits the schema of a filter, or there is no such filter.
    fn passes(
        &mut self,
        filter: &Option<Arc<EntrySchema>>,
        written: Cursor<'a>,
        versions: Versions<'a>,
    ) -> Option<()> {
        let (Some(schema), context) = (filter, self.checker.context) else {
            return Some(());
        };
        let at = context.follow(written)?;
        let answer = schema.admits(at, self.has_references(), context);
        self.told(answer, at, versions)?.then_some(())
    }

    /// `None` unless a value's name fits `where-name`, or the entry has none.
    fn has_wanted_name(&mut self, selected: &Selected<'a>) -> Option<()> {
        let Some(schema) = &self.entry.where_name else {
            return Some(());
        };
        let answer = schema.accepts(&selected.name.into(), &self.checker.context.work);
        self.told(answer, selected.written, selected.versions)?
            .then_some(())
    }

    fn test(&mut self, mut selected: Selected<'a>) -> Option<()> {
        let (entry, context) = (self.entry, self.checker.context);
        let is_subject = selected.written.id() == self.subject.node.id();
        let holder_type = if is_subject {
            self.subject.mcp_type
        } else {
            selected.of
        };
        selected.of = self.named_type.or(holder_type);
        selected.versions = entry.where_open(selected.versions, selected.of)?;
        if entry.excepts(self.subject.shape, selected.name) {
            return None;
        }
        self.passes(&entry.where_value, selected.written, selected.versions)?;
        if let Some(test) = entry.written.mcp {
            let fault = match test.needs_type() {
                true => self.test_field(test, selected),
                false => self.test_name(test, selected),
            };
            return self.report(selected, fault?);
        }
        let at = context.follow(selected.written)?;
        let (written, versions) = (&entry.written, selected.versions);
        let declared = written.among.as_ref().map(|among| self.declared(among));
        let is_optional = written.among.as_ref().is_some_and(|among| among.optional);
        if is_optional && declared.as_ref().is_some_and(|all| all.is_empty()) {
            return None;
        }
        self.examine(at, versions);
        if declared.is_some() || written.unique {
            context.work.add(among::HASH * size(at.value))?;
        }
        let lacking = (written.needs.as_ref()).and_then(|fact| self.lacking(fact, versions));
        let misfit = (entry.schema.as_ref()).and_then(|schema| self.misfit(schema, at, selected));
        // A scope that leaves the document's is an error of its own.
        let in_document = versions.within(context.declared.bits);
        let undeclared = declared.and_then(|all| among::test(&all, at.value, in_document));
        let repeat = written.unique.then(|| self.repeat(at, versions)).flatten();
        // The entry has one message, so a value has one finding.
        self.report(selected, lacking.or(misfit).or(undeclared).or(repeat)?)
    }

    fn lacking(&self, fact: &str, versions: Versions<'a>) -> Option<Fault<'a>> {
        let when = self.checker.types().fact(fact, self.subject.mcp_type);
        let lacking = versions.lacking(when).any()?;
        Some(Fault {
            when,
            ..Fault::new(lacking, "{name} {lifetime}", RESCOPE)
        })
    }

    fn misfit(
        &mut self,
        schema: &EntrySchema,
        at: Cursor<'a>,
        selected: Selected<'a>,
    ) -> Option<Fault<'a>> {
        let (context, versions) = (self.checker.context, selected.versions);
        if schema.is_false() {
            return Some(Fault {
                on_name: true,
                message: Words::Text(format!("{} isn't allowed", self.called(selected))),
                ..Fault::new(versions, "", "remove it")
            });
        }
        let answer = schema.admits(at, self.has_references(), context);
        self.told(answer, at, versions).filter(|fits| !fits)?;
        let mut fault = Fault::new(
            versions,
            "{name} doesn't fit the rule's schema",
            "change the value to meet that",
        );
        if let Some(defect) =
            schema.defect(at, &self.called(selected), self.has_references(), context)
        {
            fault.message = Words::Text(defect.message);
            if let Some(help) = defect.help.filter(|help| help != CORRECT) {
                fault.help = Words::Text(help);
            }
            fault.focus = Some(defect.at).filter(|inner| at.to(inner).id() != at.id());
        }
        Some(fault)
    }

    /// What a message of ours calls a value. The name of a list would blame all of it for one item.
    fn called(&self, selected: Selected<'a>) -> String {
        match selected.parent {
            None if selected.name.is_empty() => named(""),
            None if selected.written.id() == self.subject.node.id() => {
                format!("this {}", named(self.subject.shape.name()))
            }
            None => format!("an item of {}", named(selected.name)),
            Some(_) => named(selected.name),
        }
    }

    fn declared(&self, among: &Among) -> Arc<Declared<'a>> {
        let context = self.checker.context;
        Arc::clone(self.declared.get_or_init(|| {
            match among.subject.is_empty() {
                true => among::in_subject(among, self.subject, context).into(),
                false => context
                    .declared_values
                    .get(self.entry.index, || among::in_document(among, context)),
            }
        }))
    }

    fn repeat(&mut self, at: Cursor<'a>, versions: Versions<'a>) -> Option<Fault<'a>> {
        let first = *self
            .seen
            .get_or_insert_default()
            .entry(at.value)
            .or_insert(at);
        // Two references to one component are two places.
        let place = |at: Cursor| (at.id(), at.via.map(NodeId::of));
        (place(first) != place(at)).then(|| Fault {
            see_also: Some((
                if first.id() == at.id() {
                    first.written()
                } else {
                    first.value
                },
                "the first is here",
            )),
            ..Fault::new(
                versions,
                "{value} is repeated",
                "remove one of them, or change it",
            )
        })
    }

    fn report(&mut self, selected: Selected<'a>, fault: Fault<'a>) -> Option<()> {
        self.has_wanted_name(&selected)?;
        report(self.entry, self.checker, self.subject, selected, fault)
    }
}
