//! Validates MCP descriptions against a spec. It reads no files, uses no network and prints nothing.
//!
//! A [`Validator`] runs any [`Spec`]. The `mcprules` crate has one built in; this is the least one:
//!
//! ```
//! use mcprules_model::{Files, Settings, Source, Spec};
//! use mcprules_validate::Validator;
//!
//! let files = Files::embedded(&[
//!     ("mcprules.yaml", b"{version: 0.9.0, paths: {rules: rules, schema: schema.json}}"),
//!     ("schema.json", br#"{"required": ["info"]}"#),
//!     ("rules/root.yaml", b"rules: [{id: mcpdesc.root, owner: mcpdesc, documentSchema: ['#'],
//!         title: Root, summary: Has info, description: Add info, surface: Root, kind: structural,
//!         enforcement: internal, status: internal, specification: [], fixtures: []}]"),
//! ]);
//! let validator = Validator::new(&Spec::load("tiny", files, &Settings::default())?)?;
//!
//! let report = validator.validate(&Source::new("empty.json", "{}"))?;
//! assert_eq!(report.findings[0].rule, "mcpdesc.root");
//! assert_eq!(report.findings[0].message, "the document lacks the required member `info`");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cache;
mod catalog;
mod check;
mod checks;
mod context;
mod cursor;
mod declaration;
mod declared;
mod embedded;
mod entries;
mod failure;
mod fixing;
mod foreign;
mod form;
mod format;
mod iso8601;
mod log;
mod plan;
mod readers;
mod report;
mod slips;
mod stages;
mod structure;
mod template;
mod traversal;
mod tree;
mod versions;
mod wording;

use std::sync::Arc;

use mcprules_model::{
    Category, DecodeError, Diagnostic, Document, Finding, Kind, McpTypes, Path, RepeatedName,
    Report, Rule, Severity, Shape, Source, Spec, Spot, Stage, Unshaped, Value, takes_fixes,
};

pub use catalog::{DOCUMENT_SCHEMA, SERIALIZATION, check_ids, has_check, implements};
pub use embedded::warm_up;
pub use fixing::{Fixed, Fixes};
pub use foreign::condense;
#[doc(hidden)]
pub use format::Format;

use catalog::Catalog;
use entries::EntrySchemas;
use log::Log;
use report::Reporter;
use structure::Structure;
use versions::{MAX_VERSIONS, Versions};

/// Validates documents against one spec. Build it once, and share it among threads.
pub struct Validator {
    catalog: Catalog,
    structure: Arc<Structure>,
    entry_schemas: Arc<EntrySchemas>,
    shape: Arc<Shape>,
    types: Arc<McpTypes>,
    unshaped: Vec<Unshaped>,
    /// The first of those, as an error in the schema.
    unshaped_error: Option<Diagnostic>,
    tracing: bool,
}

impl Validator {
    /// Compiles a spec. Fails if its document schema or one of its check entries is unusable.
    pub fn new(spec: &Spec) -> Result<Self, Diagnostic> {
        let validator = Self::deferred(spec)?;
        validator.compile_schema()?;
        Ok(validator)
    }

    /// As [`new`](Self::new), but it leaves the document schema to
    /// [`compile_schema`](Self::compile_schema), which can run beside the first checks.
    #[doc(hidden)]
    pub fn deferred(spec: &Spec) -> Result<Self, Diagnostic> {
        Self::assemble(spec, Arc::default())
    }

    /// Compiles the document schema, if that is still to do. Fails if it is unusable.
    #[doc(hidden)]
    pub fn compile_schema(&self) -> Result<(), Diagnostic> {
        self.structure.compiled().map(drop)
    }

    /// As [`new`](Self::new), for an edited copy of this one's spec. It compiles only what differs.
    #[doc(hidden)]
    pub fn for_edited(&self, spec: &Spec) -> Result<Self, Diagnostic> {
        let mut validator = Self::assemble(spec, self.entry_schemas.clone())?;
        if validator.structure.is_like(&self.structure) {
            validator.structure = self.structure.clone();
        }
        validator.compile_schema()?;
        Ok(validator)
    }

    fn assemble(spec: &Spec, entry_schemas: Arc<EntrySchemas>) -> Result<Self, Diagnostic> {
        if spec.protocol_versions.len() > MAX_VERSIONS {
            let cause = format!("more than the limit of {MAX_VERSIONS} protocol versions");
            return Err(spec.files.error(&spec.layout.schema, cause));
        }
        let catalog = Catalog::new(spec, &entry_schemas)?;
        Ok(Self {
            structure: Structure::new(spec, &catalog).into(),
            catalog,
            entry_schemas,
            shape: spec.shape.clone(),
            types: spec.types.clone(),
            unshaped: spec.unshaped.clone(),
            unshaped_error: (spec.unshaped.first()).map(|it| {
                spec.files
                    .error_in(&spec.layout.schema, it.error())
                    .in_category(Category::NotChecked)
            }),
            tracing: false,
        })
    }

    /// This validator, which from now on also fills [`Report::examinations`].
    pub fn tracing(self) -> Self {
        Self {
            tracing: true,
            ..self
        }
    }

    /// The spec's shape. Fails if the schema allows a scope or a reference that it knows nothing of,
    /// since whatever walks it would then miss those.
    pub fn shape(&self) -> Result<&Shape, Diagnostic> {
        self.unshaped_error.clone().map_or(Ok(&self.shape), Err)
    }

    /// The spec's MCP types.
    pub fn types(&self) -> &McpTypes {
        &self.types
    }

    /// Whether a rule's check could report anything for a protocol version, were its cell `applies`.
    /// A check that something exists has nothing to report in the versions that have it.
    pub fn check_can_report(&self, rule: &str, version: &str) -> bool {
        let versions = Versions::all(&self.catalog.versions).filter(|it| it == version);
        let mut plans = self.shape.subjects().zip(&self.catalog.plans);
        plans.any(|(subject, plan)| {
            let mut tasks = plan
                .tasks
                .iter()
                .filter(|it| self.catalog.rules[it.rule].id == rule);
            tasks.any(|it| {
                !self.types.knows(version)
                    || it
                        .task
                        .can_report(&self.types, subject, versions)
                        .any()
                        .is_some()
            })
        })
    }

    /// Whether some document could make a rule report for a protocol version, or for any. A rule
    /// without a check is taken to, wherever it applies.
    pub fn can_report(&self, rule: &Rule, version: Option<&str>) -> bool {
        let mut tasks = self.catalog.plans.iter().flat_map(|plan| &plan.tasks);
        let has_check = tasks.any(|it| self.catalog.rules[it.rule].id == rule.id);
        let reports = |version: &str| match has_check {
            true => rule.applies_to(version) && self.check_can_report(&rule.id, version),
            false => rule.applies_to(version) && rule.kind != Kind::Preservation,
        };
        // No table gates the document schema.
        let has_schema = rule.is_active() && !rule.document_schema.is_empty();
        has_schema
            || version.map_or_else(
                || self.catalog.versions.iter().any(|it| reports(it)),
                reports,
            )
    }

    /// Decodes a document and validates it. The error is for one that is past a limit.
    pub fn validate(&self, source: &Source) -> Result<Report, Diagnostic> {
        self.validate_decoded(source, &source.decode())
    }

    /// Validates what [`Source::decode`] gave, for a caller that needs the tree as well.
    pub fn validate_decoded(
        &self,
        source: &Source,
        decoded: &Result<Document, DecodeError>,
    ) -> Result<Report, Diagnostic> {
        match decoded {
            Ok(document) => {
                let value = &document.value;
                let mut report = self.validate_value(value).map_err(|error| Diagnostic {
                    file: source.name.clone(),
                    ..error
                })?;
                let repeats = document
                    .repeated_names
                    .iter()
                    .map(|name| repeated(&self.catalog.serialization, name, value));
                report.findings.splice(..0, repeats);
                if report.findings.iter().any(|it| it.fix.is_some())
                    && !takes_fixes(&source.text, value)
                {
                    report.findings.iter_mut().for_each(|it| it.fix = None);
                }
                Ok(report)
            }
            Err(error) if error.past_limit => Err(source.decode_error(error.clone())),
            Err(error) => {
                let reporter = self.reporter(&Value::Null, Some(Stage::Decoding));
                let (mut report, root) = (reporter.report(self.log()), Path::default());
                report.findings.push(Finding {
                    help: error.help.clone(),
                    fix: error.fix.clone(),
                    focus: Some(Spot::Text(error.span.clone())),
                    ..Finding::new(
                        &self.catalog.serialization,
                        Severity::Error,
                        root,
                        &error.message,
                    )
                });
                Ok(report)
            }
        }
    }

    /// Makes the fixes of a source's findings, and of those that then show, until nothing changes.
    /// It writes no file: [`Source::save`] does.
    pub fn fix(&self, source: &Source, fixes: Fixes) -> Result<Fixed, Diagnostic> {
        self.compile_schema()?;
        fixing::fix(source, fixes, |source| self.validate(source))
    }

    /// Validates a decoded document.
    pub fn validate_value(&self, document: &Value) -> Result<Report, Diagnostic> {
        let (log, stopped_at) = self.run_stages(document)?;
        let mut report = self.reporter(document, stopped_at).report(log);
        foreign::advise(&mut report, document);
        Ok(report)
    }

    fn declared(&self, document: &Value) -> Versions<'_> {
        Versions::all(&self.catalog.versions)
            .within(0)
            .scope_of(document)
    }

    fn log<'a>(&self) -> Log<'a> {
        Log::new(self.catalog.rules.len(), self.tracing)
    }

    fn reporter<'a>(&'a self, document: &'a Value, stopped_at: Option<Stage>) -> Reporter<'a> {
        let declared = self.declared(document);
        Reporter {
            catalog: &self.catalog,
            document,
            declared,
            stopped_at,
        }
    }
}

fn repeated(rule: &str, repeat: &RepeatedName, document: &Value) -> Finding {
    let name = wording::quote(repeat.path.name().unwrap_or_default());
    let message = format!("{name} is written twice in this object, and only the last value counts");
    let mut path = repeat.path.clone();
    while document.at(&path).is_none() {
        path.0.pop();
    }
    Finding {
        help: Some("remove one of the two: other readers may keep the first".into()),
        focus: Some(Spot::Text(repeat.later.clone())),
        see_also: Some((Spot::Text(repeat.earlier.clone()), "this one is ignored")),
        ..Finding::new(rule, Severity::Warning, path, message)
    }
}
