//! What the traversal does with each kind of subject.

use mcprules_model::{McpTypes, NameBits, Spec, SubjectShape};

use crate::check::{Check, Code};
use crate::entries::Placed;
use crate::versions::Versions;

/// A rule's code, or one of its entries.
#[derive(Clone)]
pub(crate) enum Task {
    Code(&'static Check),
    Entry(Placed),
}

/// A task with the index of the rule that it runs for.
#[derive(Clone)]
pub(crate) struct Scheduled {
    pub rule: usize,
    pub task: Task,
    /// It has nothing to do on a subject without one of these members.
    pub names: NameBits,
    /// The versions in which it can run.
    versions: u64,
    /// Whether it has nothing to do outside those, as opposed to a part that no version affects.
    needs_version: bool,
}

impl Scheduled {
    /// `applies` are the versions of the rule's table, if it has one, and `known` those of the types.
    pub fn new(rule: usize, task: Task, applies: Option<u64>, known: u64) -> Self {
        let reads_types =
            !matches!(&task, Task::Entry(placed) if !placed.entry.written.reads_types());
        let versions = match applies {
            Some(applies) => applies & known,
            None if reads_types => known,
            None => u64::MAX,
        };
        Self {
            rule,
            names: match &task {
                Task::Code(_) => NameBits::ANY,
                Task::Entry(placed) => placed.names(),
            },
            task,
            versions,
            needs_version: applies.is_some(),
        }
    }

    /// The versions of a scope for which it runs, unless it doesn't.
    pub fn within<'a>(&self, scope: Versions<'a>) -> Option<Versions<'a>> {
        Some(scope.within(self.versions)).filter(|it| it.bits != 0 || !self.needs_version)
    }
}

/// The plan for one kind of subject.
pub(crate) struct Plan {
    pub tasks: Vec<Scheduled>,
    /// The index of its MCP type.
    pub mcp_type: Option<usize>,
    /// Whether it has a check, or something in it has.
    pub leads_to_check: bool,
    /// The members of the owner that those checks read.
    pub owner_reads: Vec<&'static str>,
    /// Whether a message can have its name.
    pub is_named: bool,
}

impl Task {
    fn runs_on(&self, subject: &SubjectShape) -> bool {
        match self {
            Self::Code(check) => check.on.iter().any(|name| subject.counts_as(name)),
            Self::Entry(placed) => placed.entry.runs_on(subject),
        }
    }

    /// Those of some versions for which it could report on a kind of subject.
    pub fn can_report<'a>(
        &self,
        types: &'a McpTypes,
        subject: &SubjectShape,
        versions: Versions<'a>,
    ) -> Versions<'a> {
        match self {
            Self::Code(check) => check.narrow(types, versions).unwrap_or(versions.within(0)),
            Self::Entry(placed) => placed.entry.can_report(types, subject, versions),
        }
    }
}

/// One plan for each subject of the shape.
pub(crate) fn plans(spec: &Spec, schedule: &[Scheduled]) -> Vec<Plan> {
    let mut plans: Vec<Plan> = spec
        .shape
        .subjects()
        .map(|subject| {
            let tasks: Vec<_> = schedule
                .iter()
                .filter(|it| it.task.runs_on(subject))
                .cloned()
                .collect();
            Plan {
                mcp_type: (subject.mcp_type.as_ref())
                    .and_then(|name| spec.types.types.get_index_of(name)),
                leads_to_check: false,
                owner_reads: Vec::new(),
                is_named: tasks.iter().any(
                    |it| matches!(&it.task, Task::Entry(placed) if placed.entry.names_subject()),
                ),
                tasks,
            }
        })
        .collect();
    for subject in spec.shape.subjects() {
        let below = spec.shape.within(subject).into_iter();
        let tasks = below.flat_map(|it| &plans[it.index()].tasks);
        let leads_to_check = tasks.clone().next().is_some();
        let mut owner_reads = Vec::new();
        for Scheduled { task, .. } in tasks {
            if let Task::Code(Check {
                code: Code::WithOwner(reads, _),
                ..
            }) = task
            {
                owner_reads.extend(*reads);
            }
        }
        owner_reads.sort_unstable();
        owner_reads.dedup();
        let plan = &mut plans[subject.index()];
        (plan.leads_to_check, plan.owner_reads) = (leads_to_check, owner_reads);
    }
    plans
}
