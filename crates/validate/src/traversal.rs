//! Walks a document along its shape, and runs the checks on each subject.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use mcprules_model::{Child, MAX_FINDINGS, NodeId, Stage, Value, parallel};

use crate::catalog::{Catalog, Scheduled};
use crate::check::{Checker, Code, Subject};
use crate::context::{Cache, Context};
use crate::cursor::Cursor;
use crate::declaration::Declaration;
use crate::log::{Log, Recording};
use crate::versions::Versions;

/// Fewer declarations than this aren't worth handing to another thread.
const SMALLEST_BATCH: usize = 8;

/// Which checks a walk runs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Pass {
    References,
    /// All the others. In a component with several uses, it splits into the next two.
    Semantics,
    Alone,
    WithOwner,
}

/// All that the findings of one pass over a component depend on.
#[derive(PartialEq, Eq, Hash)]
struct ComponentUse<'a> {
    component: NodeId,
    subject: usize,
    member: &'a str,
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
            node: owner.node,
            versions: self.context.declared,
            tool_schemas: &owner.tool_schemas,
        };
        self.check(document, owner, pass, log);
    }

    /// Runs all other checks.
    pub fn semantics(&self) -> Log<'a> {
        let Context {
            shape,
            root,
            declared,
            ..
        } = *self.context;
        let (mut log, mut declarations) = (self.log(), Vec::new());
        self.check_root(Pass::Semantics, &mut log);
        shape.each_child(shape.document(), root.value, |child| {
            declarations.push(child)
        });
        // The batches share the limit, or each could fill the memory that all of them may have.
        let found = AtomicUsize::new(0);
        let logs = parallel::fold(
            &declarations,
            SMALLEST_BATCH,
            || self.log(),
            |mut log, &child| {
                if found.load(Relaxed) <= MAX_FINDINGS {
                    let owner = &Declaration::new(child.subject, root.to(child.value));
                    let before = log.findings.len();
                    self.enter(child, root, declared, owner, Pass::Semantics, &mut log);
                    if log.findings.len() > before {
                        found.fetch_add(log.findings.len() - before, Relaxed);
                    }
                }
                log
            },
        );
        logs.into_iter().for_each(|rest| log.append(rest));
        log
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
            versions: subject.versions.bits,
            pass,
            read: reads.iter().map(read).collect(),
        };
        let recording = self.recordings.get(key, || {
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
        let (context, known) = (self.context, subject.versions.within(self.catalog.known));
        for &Scheduled { rule, check } in &self.catalog.plans[subject.shape.index()].checks {
            let versions = match self.catalog.rules[rule].table {
                Some(table) => known.within(table.applies).any(),
                None => Some(known),
            };
            let is_in_stage = (check.stage == Stage::References) == (pass == Pass::References);
            let Some(versions) = versions.filter(|_| is_in_stage) else {
                continue;
            };
            let checker = &mut Checker {
                rule,
                versions,
                context,
                log,
            };
            match check.code {
                Code::Alone(code) if pass != Pass::WithOwner => code(checker, subject),
                Code::WithOwner(_, code) if pass != Pass::Alone => code(checker, subject, owner),
                _ => None,
            };
        }
    }
}
