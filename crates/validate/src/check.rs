//! A check is the code of one rule: what it runs on, what it reads, and what it reports to.

use mcprules_model::{Field, McpType, McpTypes, Severity, Stage, SubjectShape};

use crate::context::Context;
use crate::cursor::Cursor;
use crate::declaration::{Declaration, ToolSchemas};
use crate::failure::Defect;
use crate::log::{Log, RawFinding};
use crate::versions::Versions;

/// One value to check.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a, 's> {
    pub shape: &'a SubjectShape,
    pub mcp_type: Option<&'a McpType>,
    /// The member that holds it, alone or among others.
    pub member: &'a str,
    /// Its name in a map, or else that member.
    pub name: &'a str,
    pub node: Cursor<'a>,
    /// Its effective protocol scope.
    pub versions: Versions<'a>,
    pub tool_schemas: &'s ToolSchemas<'a>,
}

/// The result of a check means nothing: the `Option` lets it leave with `?` as soon as its subject
/// has nothing more to check. What it asks of the spec, it asks through [`Checker::need`].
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
    /// The names of the subjects that it runs on.
    pub on: &'static [&'static str],
    pub code: Code,
    /// The fact of the types without which a version has nothing for it to check.
    pub with: Option<&'static str>,
    /// What else it reads of the types: a feature, `Type`, `Type/member`, or `_meta` for the reserved keys.
    pub facts: &'static [&'static str],
    pub stage: Stage,
    /// Whether the document schema checks the rest of its rule.
    pub completes_schema: bool,
}

/// A check that reads only its subject.
pub(crate) const fn check(id: &'static str, on: &'static [&'static str], code: Alone) -> Check {
    Check {
        id,
        on,
        code: Code::Alone(code),
        with: None,
        facts: &[],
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

    pub const fn with(mut self, fact: &'static str) -> Self {
        self.with = Some(fact);
        self
    }

    pub const fn reading(mut self, facts: &'static [&'static str]) -> Self {
        self.facts = facts;
        self
    }

    pub fn run<'a>(
        &self,
        checker: &mut Checker<'a, '_>,
        subject: Subject<'a, '_>,
        owner: &Declaration<'a>,
    ) -> Option<()> {
        checker.versions = self.narrow(checker.types(), checker.versions)?;
        match self.code {
            Code::Alone(code) => code(checker, subject),
            Code::WithOwner(_, code) => code(checker, subject, owner),
        }
    }

    /// Those of some versions that have its fact. `None` if that leaves it nothing to check.
    pub fn narrow<'a>(&self, types: &McpTypes, versions: Versions<'a>) -> Option<Versions<'a>> {
        match self.with {
            Some(fact) => versions.having(types.fact(fact, None)).any(),
            None => Some(versions),
        }
    }
}

/// What a check reports to. It stands for one rule, on one subject.
pub(crate) struct Checker<'a, 'c> {
    pub rule: usize,
    /// That of a violation, by the rule's level.
    pub severity: Severity,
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

    /// Keeps to the versions that meet a condition. `None` if there are none.
    pub fn narrow(&mut self, condition: impl Fn(&str) -> bool) -> Option<()> {
        self.versions = self.among(condition)?;
        Some(())
    }

    /// A fact of the types that the check depends on. Without it, the rule has no result.
    pub fn need<T>(&mut self, fact: Option<T>) -> Option<T> {
        if fact.is_none() {
            self.log.not_checked.push(self.rule);
        }
        fact
    }

    /// The field of a subject's MCP type, which the check [needs](Self::need).
    pub fn need_field(&mut self, subject: Subject<'a, '_>, name: &str) -> Option<&'a Field> {
        self.need(subject.mcp_type.and_then(|of| of.fields.get(name)))
    }

    /// A field of the MCP type with a name, which the check [needs](Self::need).
    pub fn need_field_of(&mut self, of: &str, name: &str) -> Option<&'a Field> {
        self.need(self.types().get(of).and_then(|of| of.fields.get(name)))
    }

    /// Notes that the rule had something to check. Without this, it never counts as passed.
    pub fn examine(&mut self, at: Cursor<'a>) {
        self.log.examine(self.rule, at, self.versions.bits);
    }

    /// Leaves the rule without a result if the document has this member where the shape has none.
    pub fn require_shape_for(&mut self, member: &str) {
        let mut places = self.context.unshaped.iter();
        if places.any(|place| place.member == member && place.is_in(self.context.root.value)) {
            self.log.not_checked.push(self.rule);
        }
    }

    /// Reports that the rule is broken.
    pub fn violation(
        &mut self,
        at: Cursor<'a>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> &mut RawFinding<'a> {
        self.report(self.severity, at, message.into()).help(help)
    }

    /// Reports what is a warning at any level, such as that a check is incomplete.
    pub fn advisory(
        &mut self,
        at: Cursor<'a>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> &mut RawFinding<'a> {
        self.report(Severity::Warning, at, message.into())
            .help(help)
    }

    /// Reports a defect of an embedded schema or of an example as a violation, after words that say of which.
    pub fn defect(
        &mut self,
        at: Cursor<'a>,
        lead: &str,
        defect: &Defect<'a>,
    ) -> &mut RawFinding<'a> {
        let finding = self.report(self.severity, at, format!("{lead} {}", defect.message));
        finding.focus(defect.at).help.clone_from(&defect.help);
        finding.on_name = defect.on_name;
        finding.fix = defect.fix.clone().map(|fix| (defect.at, fix));
        finding
    }

    /// Reports such a defect as a warning.
    pub fn doubt(&mut self, at: Cursor<'a>, lead: &str, defect: &Defect<'a>) {
        self.defect(at, lead, defect).severity = Severity::Warning;
    }

    pub fn report(
        &mut self,
        severity: Severity,
        at: Cursor<'a>,
        message: String,
    ) -> &mut RawFinding<'a> {
        if self.log.is_full() {
            self.log.findings.pop();
        }
        let finding = RawFinding::new(self.rule, severity, at, message);
        self.log.findings.push_mut(finding).only(self.versions)
    }
}
