//! Walks a document along its shape, and runs the checks on each subject.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use mcprules_model::{Child, MAX_FINDINGS, NodeId, Stage, Value, parallel};

use crate::cache::Cache;
use crate::catalog::Catalog;
use crate::check::{Check, Checker, Code, Subject};
use crate::context::Context;
use crate::cursor::Cursor;
use crate::declaration::{Declaration, compile_together};
use crate::embedded::size;
use crate::entries::names_in;
use crate::log::{Log, Recording};
use crate::plan::{Scheduled, Task};
use crate::versions::Versions;

/// So many declarations have their schemas compiled together, and are the least work for a thread.
const BATCH: usize = 4;

/// The steps for each value of a component that is checked again under another name.
const RENAMED: usize = 50;

/// Which checks a walk runs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Pass {
    References,
    /// All the others. In a component with several uses, it splits into the next two.
    Semantics,
    Alone,
    WithOwner,
}

impl Pass {
    fn has(self, task: &Task) -> bool {
        let own = match task {
            Task::Code(check) if check.stage == Stage::References => Self::References,
            Task::Code(Check {
                code: Code::WithOwner(..),
                ..
            }) => Self::WithOwner,
            _ => Self::Alone,
        };
        self == own || (self == Self::Semantics && own != Self::References)
    }
}

/// All that the findings of one pass over a component depend on.
#[derive(PartialEq, Eq, Hash)]
struct ComponentUse<'a> {
    component: NodeId,
    subject: usize,
    member: &'a str,
    name: &'a str,
    versions: u64,
    pass: Pass,
    /// The members of the owner that the checks read.
    read: Vec<Option<NodeId>>,
}

pub(crate) struct Traversal<'a, 's> {
    catalog: &'s Catalog,
    context: &'s Context<'a>,
    tracing: bool,
    recordings: Cache<ComponentUse<'a>, Recording<'a>>,
}

impl<'a, 's> Traversal<'a, 's> {
    pub fn new(catalog: &'s Catalog, context: &'s Context<'a>, tracing: bool) -> Self {
        Self {
            catalog,
            context,
            tracing,
            recordings: Cache::default(),
        }
    }

    fn log(&self) -> Log<'a> {
        Log::new(self.catalog.rules.len(), self.tracing)
    }

    /// Runs the checks of the stage for component references.
    pub fn references(&self, log: &mut Log<'a>) {
        self.check_root(Pass::References, log);
    }

    fn check_root(&self, pass: Pass, log: &mut Log<'a>) {
        let owner = &Declaration::new(self.context.shape.document(), self.context.root);
        let document = Subject {
            shape: owner.shape,
            mcp_type: None,
            member: "",
            name: "",
            node: owner.node,
            versions: self.context.declared,
            tool_schemas: &owner.tool_schemas,
        };
        self.check(document, owner, pass, log);
    }

    /// Runs all other checks.
    pub fn semantics(&self) -> Log<'a> {
        let mut log = self.log();
        let check_root = || self.check_root(Pass::Semantics, &mut log);
        let ((), rest) = parallel::join(check_root, || self.check_declarations());
        rest.into_iter().for_each(|part| log.append(part));
        log
    }

    /// Checks all that the root holds, and gives the logs in order.
    fn check_declarations(&self) -> Vec<Log<'a>> {
        let Context {
            shape,
            root,
            declared,
            ..
        } = *self.context;
        let mut declarations = Vec::new();
        shape.each_child(shape.document(), root.value, |child| {
            declarations.push(child)
        });
        // The batches share the limit, or each could fill the memory that all of them may have.
        let found = AtomicUsize::new(0);
        let check_batch = |mut log: Log<'a>, batch: &&[Child<'a, 'a>]| {
            if found.load(Relaxed) > MAX_FINDINGS {
                return log;
            }
            let owner =
                |child: &Child<'a, 'a>| Declaration::new(child.subject, root.to(child.value));
            let owners: Vec<_> = batch.iter().map(owner).collect();
            compile_together(&owners, self.context);
            for (&child, owner) in batch.iter().zip(owners) {
                if found.load(Relaxed) > MAX_FINDINGS {
                    break;
                }
                let before = log.findings.len();
                self.enter(child, root, declared, &owner, Pass::Semantics, &mut log);
                if log.findings.len() > before {
                    found.fetch_add(log.findings.len() - before, Relaxed);
                }
            }
            log
        };
        let batches: Vec<_> = declarations.chunks(BATCH).collect();
        parallel::fold(&batches, || self.log(), check_batch)
    }

    /// Checks a subject that lies in `parent`, whose scope is `outer`, and everything in it.
    fn enter(
        &self,
        child: Child<'a, 'a>,
        parent: Cursor<'a>,
        outer: Versions<'a>,
        owner: &Declaration<'a>,
        pass: Pass,
        log: &mut Log<'a>,
    ) -> Option<()> {
        let (shape, types) = (child.subject, self.context.types);
        let plan = Some(&self.catalog.plans[shape.index()]).filter(|plan| plan.leads_to_check)?;
        let node = self.context.resolve(shape, parent.to(child.value))?;
        // Scalars get this far only under an edited schema, and no check has a meaning for one.
        if !matches!(node.value, Value::Array(_) | Value::Object(_)) {
            return None;
        }
        let mut versions = if shape.scoped {
            outer.scope_of(node.value)
        } else {
            outer
        };
        if let Some(feature) = &shape.feature {
            versions = versions
                .filter(|version| types.feature(feature).contains(version))
                .any()?;
        }
        let subject = Subject {
            shape,
            mcp_type: plan.mcp_type.map(|index| &types.types[index]),
            member: child.member,
            name: child
                .key()
                .filter(|_| plan.is_named)
                .unwrap_or(child.member),
            node,
            versions,
            tool_schemas: &owner.tool_schemas,
        };
        match self.context.one_of_several_uses(node) {
            Some(_) if pass == Pass::Semantics => {
                self.replay(subject, owner, Pass::Alone, &[], log);
                if !plan.owner_reads.is_empty() {
                    self.replay(subject, owner, Pass::WithOwner, &plan.owner_reads, log);
                }
            }
            _ if pass == Pass::WithOwner && plan.owner_reads.is_empty() => {}
            _ => self.visit(subject, owner, pass, log),
        }
        Some(())
    }

    /// Makes a pass once for all like uses of a component, and repeats its findings at this one.
    fn replay(
        &self,
        subject: Subject<'a, '_>,
        owner: &Declaration<'a>,
        pass: Pass,
        reads: &[&str],
        log: &mut Log<'a>,
    ) {
        let read = |name: &&str| Some(self.context.member(owner.node, name)?.id());
        let key = ComponentUse {
            component: subject.node.id(),
            subject: subject.shape.index(),
            member: subject.member,
            name: subject.name,
            versions: subject.versions.bits,
            pass,
            read: reads.iter().map(read).collect(),
        };
        let recording = self.recordings.get(key, || {
            if subject.name != subject.member {
                self.context.work.add(RENAMED * size(subject.node.value));
            }
            let mut own = self.log();
            self.visit(subject, owner, pass, &mut own);
            own.record(subject.node, log)
        });
        log.replay(&recording, subject.node.written());
    }

    fn visit(
        &self,
        subject: Subject<'a, '_>,
        owner: &Declaration<'a>,
        pass: Pass,
        log: &mut Log<'a>,
    ) {
        if log.is_full() || self.context.work.add(0).is_none() {
            return;
        }
        self.check(subject, owner, pass, log);
        (self.context.shape).each_child(subject.shape, subject.node.value, |child| {
            self.enter(child, subject.node, subject.versions, owner, pass, log);
        });
    }

    fn check(
        &self,
        subject: Subject<'a, '_>,
        owner: &Declaration<'a>,
        pass: Pass,
        log: &mut Log<'a>,
    ) {
        let (catalog, context) = (self.catalog, self.context);
        let names = names_in(subject.node.value);
        let tasks = &catalog.plans[subject.shape.index()].tasks;
        for scheduled in tasks.iter().filter(|it| it.names.meets(names)) {
            let Scheduled { rule, task, .. } = scheduled;
            let Some(versions) = scheduled
                .within(subject.versions)
                .filter(|_| pass.has(task))
            else {
                continue;
            };
            let checker = &mut Checker {
                rule: *rule,
                severity: catalog.rules[*rule].severity,
                versions,
                context,
                log,
            };
            match task {
                Task::Code(check) => check.run(checker, subject, owner),
                Task::Entry(placed) => placed.run(checker, &subject, names),
            };
        }
    }
}
