//! The one walk that finds declarations and carried values, and runs the checks on each.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use mcprules_model::MAX_FINDINGS;
use rayon::prelude::*;

use crate::catalog::{Catalog, Scheduled};
use crate::components::PRIMITIVES;
use crate::cursor::{Cursor, address};
use crate::log::{Judge, Log, Recording};
use crate::mcp::COMPLETION_EXAMPLES_SINCE;
use crate::subject::{Cache, Context, Declaration, Kind, Subject};

/// For each of [`PRIMITIVES`]: its kind, and those of its examples and their results.
const PRIMITIVE_KINDS: [[Kind; 3]; 4] = [
    [Kind::Tool, Kind::ToolExample, Kind::ToolResult],
    [Kind::Resource, Kind::ResourceExample, Kind::ReadResult],
    [
        Kind::ResourceTemplate,
        Kind::TemplateExample,
        Kind::ReadResult,
    ],
    [Kind::Prompt, Kind::PromptExample, Kind::PromptResult],
];

/// Fewer declarations than this aren't worth handing to another thread.
const SMALLEST_BATCH: usize = 8;

/// A part of a component, its kind, its versions and the values that it is checked against.
type ComponentUse = (usize, Kind, u64, [Option<usize>; 2]);

pub(crate) struct Traversal<'a, 's> {
    catalog: &'s Catalog,
    context: &'s Context<'a>,
    tracing: bool,
    checked: Cache<ComponentUse, Recording<'a>>,
}

impl<'a, 's> Subject<'a, 's> {
    fn to(self, kind: Kind, node: Cursor<'a>) -> Self {
        Self { kind, node, ..self }
    }

    fn member(self, kind: Kind, name: &str) -> Option<Self> {
        Some(self.to(kind, self.node.get(name)?))
    }

    fn items(self, kind: Kind, name: &str) -> impl Iterator<Item = Self> {
        self.node
            .items_of(name)
            .map(move |item| self.to(kind, item))
    }

    fn entries(self, kind: Kind, name: &str) -> impl Iterator<Item = Self> {
        (self.node.members_of(name)).map(move |(_, entry)| self.to(kind, entry))
    }
}

impl<'a, 's> Traversal<'a, 's> {
    pub fn new(catalog: &'s Catalog, context: &'s Context<'a>, tracing: bool) -> Self {
        Self {
            catalog,
            context,
            tracing,
            checked: Cache::default(),
        }
    }

    fn log(&self) -> Log<'a> {
        Log::new(self.catalog.rules.len(), self.tracing)
    }

    /// Runs the checks of the stage for component references.
    pub fn references(&self, log: &mut Log<'a>) {
        self.declaration(Kind::References, self.context.root, log);
    }

    /// Runs all other checks.
    pub fn document(&self) -> Log<'a> {
        let (root, mut log) = (self.context.root, self.log());
        self.declaration(Kind::Document, root, &mut log);
        let others = [
            ("transports", Kind::Transport),
            ("capabilities", Kind::Capabilities),
        ];
        let primitives = PRIMITIVES.iter().zip(PRIMITIVE_KINDS);
        let lists = primitives
            .map(|(&(list, _), [kind, ..])| (list, kind))
            .chain(others);
        let declarations: Vec<(Kind, Cursor)> = lists
            .flat_map(|(list, kind)| root.items_of(list).map(move |node| (kind, node)))
            .collect();
        // The batches share the limit, or each could fill the memory that all of them may have.
        let found = AtomicUsize::new(0);
        let batches = declarations.par_iter().with_min_len(SMALLEST_BATCH);
        let logs = batches.fold(
            || self.log(),
            |mut log, &(kind, node)| {
                if found.load(Relaxed) <= MAX_FINDINGS {
                    let before = log.drafts.len();
                    self.declaration(kind, node, &mut log);
                    if log.drafts.len() > before {
                        found.fetch_add(log.drafts.len() - before, Relaxed);
                    }
                }
                log
            },
        );
        let joined = logs.reduce_with(|mut first, second| {
            first.append(second);
            first
        });
        joined.into_iter().for_each(|rest| log.append(rest));
        log
    }

    fn declaration(&self, kind: Kind, node: Cursor<'a>, log: &mut Log<'a>) {
        let owner = &Declaration::new(self.context, node);
        let versions = self.context.declared.scope_of(node.value);
        self.visit(
            Subject {
                kind,
                node,
                versions,
                owner,
            },
            log,
        );
    }

    /// Checks a subject and everything in it.
    fn visit(&self, subject: Subject<'a, '_>, log: &mut Log<'a>) {
        if subject.node.is_object() && !log.is_full() {
            self.check(subject, log);
            self.descend(subject, log);
        }
    }

    fn visit_all<'o>(&self, subjects: impl IntoIterator<Item = Subject<'a, 'o>>, log: &mut Log<'a>)
    where
        'a: 'o,
    {
        subjects
            .into_iter()
            .for_each(|subject| self.visit(subject, log));
    }

    fn check(&self, subject: Subject<'a, '_>, log: &mut Log<'a>) {
        if log.is_full() || self.context.work.add(0).is_none() {
            return;
        }
        let known = subject.versions.within(self.catalog.known);
        for &Scheduled { rule, check } in &self.catalog.schedule[subject.kind as usize] {
            let versions = match self.catalog.rules[rule].table {
                Some(table) => known.within(table.applies).any(),
                None => Some(known),
            };
            if let Some(versions) = versions {
                (check.run)(
                    &mut Judge {
                        rule,
                        versions,
                        log,
                    },
                    subject,
                );
            }
        }
    }

    /// Does `work` once for all like uses of a component, and replays its findings at each.
    fn once(
        &self,
        subject: Subject<'a, '_>,
        against: [Option<usize>; 2],
        log: &mut Log<'a>,
        work: fn(&Self, Subject<'a, '_>, &mut Log<'a>),
    ) {
        let Some(via) = self.context.one_of_several_uses(subject.node) else {
            return work(self, subject, log);
        };
        let key = (
            address(subject.node.value),
            subject.kind,
            subject.versions.bits,
            against,
        );
        let found = self.checked.get(key, || {
            let mut own = self.log();
            work(self, subject, &mut own);
            own.record(subject.node, log)
        });
        log.replay(&found, via);
    }

    fn shared(&self, subject: Option<Subject<'a, '_>>, log: &mut Log<'a>) {
        if let Some(subject) = subject {
            self.once(subject, [None; 2], log, Self::visit);
        }
    }

    fn descend(&self, s: Subject<'a, '_>, log: &mut Log<'a>) {
        match s.kind {
            Kind::Tool | Kind::Resource | Kind::ResourceTemplate | Kind::Prompt => {
                self.primitive(s, log)
            }
            Kind::Elicitation => {
                let form = self.context.schema_in(s.node, "requestedSchema");
                self.shared(form.map(|form| s.to(Kind::Form, form)), log);
            }
            Kind::CompletionExample => {
                // Where there can be no such example, its result has no type to be held to.
                let versions = s
                    .versions
                    .filter(|version| version >= COMPLETION_EXAMPLES_SINCE)
                    .any();
                let result = versions.and_then(|versions| {
                    Subject { versions, ..s }.member(Kind::CompletionResult, "result")
                });
                self.visit_all(result, log);
            }
            Kind::ToolResult | Kind::SamplingResponse => self.content(s, s.node, log),
            Kind::ReadResult => self.visit_all(s.items(Kind::ResourceContents, "contents"), log),
            Kind::PromptResult => self.messages(s, s.node, log),
            Kind::ElicitationStep => {
                let form = s.node.get("request").and_then(|r| r.get("requestedSchema"));
                self.visit_all(form.map(|form| s.to(Kind::Form, form)), log);
                self.visit_all(s.member(Kind::ElicitationResponse, "response"), log);
            }
            Kind::SamplingStep => {
                s.node
                    .get("request")
                    .into_iter()
                    .for_each(|request| self.messages(s, request, log));
                self.visit_all(s.member(Kind::SamplingResponse, "response"), log);
            }
            Kind::RootsStep => self.visit_all(s.member(Kind::RootsResponse, "response"), log),
            Kind::RootsResponse => self.visit_all(s.items(Kind::Root, "roots"), log),
            Kind::ContentBlock => {
                self.visit_all(s.member(Kind::Annotations, "annotations"), log);
                self.visit_all(s.member(Kind::ResourceContents, "resource"), log);
                self.content(s, s.node, log);
            }
            _ => {}
        }
    }

    fn messages(&self, s: Subject<'a, '_>, holder: Cursor<'a>, log: &mut Log<'a>) {
        holder
            .items_of("messages")
            .for_each(|message| self.content(s, message, log));
    }

    /// Visits a `content` member, which is one block or a list of them.
    fn content(&self, s: Subject<'a, '_>, holder: Cursor<'a>, log: &mut Log<'a>) {
        let blocks = holder
            .get("content")
            .into_iter()
            .chain(holder.items_of("content"));
        self.visit_all(blocks.map(|block| s.to(Kind::ContentBlock, block)), log);
    }

    fn primitive(&self, s: Subject<'a, '_>, log: &mut Log<'a>) {
        self.visit_all(
            s.member(Kind::ClientRequirements, "clientRequirements"),
            log,
        );
        for elicitation in s.items(Kind::Elicitation, "elicitations") {
            let versions = s.versions.scope_of(elicitation.node.value);
            self.visit(
                Subject {
                    versions,
                    ..elicitation
                },
                log,
            );
        }
        self.examples(s, log);
        self.visit_all(
            s.entries(Kind::CompletionExample, "completionExamples"),
            log,
        );
        match s.kind {
            Kind::Tool => self.tool(s, log),
            Kind::Prompt => self.visit_all(s.items(Kind::PromptArgument, "arguments"), log),
            _ => self.visit_all(s.member(Kind::Annotations, "annotations"), log),
        }
    }

    fn examples(&self, s: Subject<'a, '_>, log: &mut Log<'a>) {
        let mut kinds = PRIMITIVES.iter().zip(PRIMITIVE_KINDS);
        let Some((&(_, namespace), [_, kind, result])) = kinds.find(|(_, k)| k[0] == s.kind) else {
            return;
        };
        let sites = s.node.members_of("examples");
        let examples = sites.filter_map(|(_, site)| self.context.components.enter(namespace, site));
        for example in examples
            .filter(|e| e.is_object())
            .map(|example| s.to(kind, example))
        {
            if kind == Kind::ToolExample {
                let schemas = [Kind::InputSchema, Kind::OutputSchema];
                let against = schemas.map(|kind| Some(address(s.owner.schema(kind)?.value)));
                self.once(example, against, log, Self::check);
            } else {
                self.check(example, log);
            }
            self.shared(example.member(result, "result"), log);
        }
    }

    fn tool(&self, s: Subject<'a, '_>, log: &mut Log<'a>) {
        for kind in [Kind::InputSchema, Kind::OutputSchema] {
            self.shared(s.owner.schema(kind).map(|schema| s.to(kind, schema)), log);
        }
        for scenario in s.entries(Kind::ToolExample, "interactionExamples") {
            self.visit(scenario, log);
            self.visit_all(scenario.member(Kind::ToolResult, "result"), log);
            for step in scenario.node.items_of("steps") {
                let kind = match step.text("type") {
                    Some("elicitation") => Kind::ElicitationStep,
                    Some("sampling") => Kind::SamplingStep,
                    Some("roots") => Kind::RootsStep,
                    _ => continue,
                };
                self.visit(s.to(kind, step), log);
            }
        }
    }
}
