//! A check is the code of one rule: what it runs on, what it reads, and what it reports to.

use mcprules_model::{McpType, McpTypes, Severity, Stage, SubjectShape};

use crate::context::Context;
use crate::cursor::Cursor;
use crate::declaration::{Declaration, ToolSchemas};
use crate::log::{Examined, Log, RawFinding};
use crate::versions::Versions;

/// One value to check.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a, 's> {
    pub shape: &'a SubjectShape,
    pub mcp_type: Option<&'a McpType>,
    /// The member that holds it, alone or among others.
    pub member: &'a str,
    pub node: Cursor<'a>,
    /// Its effective protocol scope.
    pub versions: Versions<'a>,
    pub tool_schemas: &'s ToolSchemas<'a>,
}

/// The result of a check means nothing: the `Option` lets it leave with `?` as soon as its subject
/// has nothing more to check. Where something is left that it can't check, it must say so.
type Alone = for<'a> fn(&mut Checker<'a, '_>, Subject<'a, '_>) -> Option<()>;
type WithOwner = for<'a> fn(&mut Checker<'a, '_>, Subject<'a, '_>, &Declaration<'a>) -> Option<()>;

/// What a check's findings depend on. That decides which uses of a component can share them.
#[derive(Clone, Copy)]
pub(crate) enum Code {
    /// Only its subject, and the document as a whole.
    Alone(Alone),
    /// Also these members of the declaration that the subject is in.
    WithOwner(&'static [&'static str], WithOwner),
}

/// The code of one rule.
pub(crate) struct Check {
    pub id: &'static str,
    /// What older tags call the rule.
    pub former_id: Option<&'static str>,
    /// The names of the subjects that it runs on.
    pub on: &'static [&'static str],
    pub code: Code,
    pub stage: Stage,
    /// Whether the document schema checks the rest of its rule.
    pub completes_schema: bool,
}

/// A check that reads only its subject.
pub(crate) const fn check(id: &'static str, on: &'static [&'static str], code: Alone) -> Check {
    Check {
        id,
        former_id: None,
        on,
        code: Code::Alone(code),
        stage: Stage::Semantics,
        completes_schema: false,
    }
}

/// A check that also reads some members of the declaration that its subject is in.
pub(crate) const fn check_with_owner(
    id: &'static str,
    on: &'static [&'static str],
    reads: &'static [&'static str],
    code: WithOwner,
) -> Check {
    let code = Code::WithOwner(reads, code);
    Check {
        code,
        ..check(id, on, |_, _| None)
    }
}

impl Check {
    pub const fn completing_schema(mut self) -> Self {
        self.completes_schema = true;
        self
    }

    pub const fn in_stage(mut self, stage: Stage) -> Self {
        self.stage = stage;
        self
    }

    pub const fn formerly(mut self, id: &'static str) -> Self {
        self.former_id = Some(id);
        self
    }
}

/// What a check reports to. It stands for one rule, on one subject.
pub(crate) struct Checker<'a, 'c> {
    pub rule: usize,
    /// The subject's versions to which the rule applies.
    pub versions: Versions<'a>,
    pub context: &'c Context<'a>,
    pub log: &'c mut Log<'a>,
}

impl<'a> Checker<'a, '_> {
    pub fn types(&self) -> &'a McpTypes {
        self.context.types
    }

    /// Those of the versions that meet a condition, unless there are none.
    pub fn among(&self, condition: impl Fn(&str) -> bool) -> Option<Versions<'a>> {
        self.versions.filter(condition).any()
    }

    /// Those of the versions that lack a feature, unless there are none.
    pub fn lacking(&self, feature: &str) -> Option<Versions<'a>> {
        let when = self.types().feature(feature);
        self.among(|version| !when.contains(version))
    }

    /// The first version that has a feature.
    pub fn since(&self, feature: &str) -> &'a str {
        self.types().feature(feature).first()
    }

    /// Notes that the rule had something to check. Without this, it never counts as passed.
    pub fn examine(&mut self, at: Cursor<'a>) {
        self.examine_for(self.versions, at);
    }

    pub fn examine_for(&mut self, versions: Versions, at: Cursor<'a>) {
        let (rule, versions) = (self.rule, versions.bits);
        self.log.examine(Examined { rule, at, versions });
    }

    /// Leaves the rule without a result if the document has this member where the shape has none.
    pub fn require_shape_for(&mut self, member: &str) {
        let mut places = self.context.unshaped.iter();
        if places.any(|place| place.member == member && place.is_in(self.context.root.value)) {
            self.log.not_checked.push(self.rule);
        }
    }

    pub fn error(&mut self, at: Cursor<'a>, message: impl Into<String>) -> &mut RawFinding<'a> {
        self.report(Severity::Error, at, message)
    }

    pub fn warning(&mut self, at: Cursor<'a>, message: impl Into<String>) -> &mut RawFinding<'a> {
        self.report(Severity::Warning, at, message)
    }

    pub fn report(
        &mut self,
        severity: Severity,
        at: Cursor<'a>,
        message: impl Into<String>,
    ) -> &mut RawFinding<'a> {
        if self.log.is_full() {
            self.log.findings.pop();
        }
        let finding = RawFinding::new(self.rule, severity, at, message.into());
        self.log.findings.push_mut(finding).only(self.versions)
    }
}
