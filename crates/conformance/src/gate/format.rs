//! The constraints of rule format 1.3.0 that reading a record doesn't check.

use std::collections::HashSet;
use std::hash::Hash;
use std::sync::LazyLock;

use mcprules_model::{Diagnostic, Path, Rule, Source, Spec};
use regex::Regex;

use super::fault::FaultKind;
use super::verdict::Verdict;
use crate::is_protocol_version;
use crate::records::Record;

const LONGEST_TITLE: usize = 60;
const LONGEST_DESCRIPTION: usize = 800;
const MOST_PARAGRAPHS: usize = 3;

/// The form of a field's text, and how a message describes it.
struct Form(LazyLock<Regex>, &'static str);

fn whole(pattern: &str) -> Regex {
    Regex::new(&format!("^(?:{pattern})$")).expect("the patterns in this file are valid")
}

static ANCHOR: Form = Form(
    LazyLock::new(|| whole(r"sections/[0-9]{2}-[a-z-]+\.md#req-[a-z0-9-]+")),
    "`sections/NN-name.md#req-topic`",
);
static DECISION: Form = Form(
    LazyLock::new(|| {
        whole(
            r"validation/[[:alnum:]-]+\.md#[a-z0-9-]+|(proposal-snapshots|\.\./\.\./proposals)/[0-9]{4}-[a-z0-9-]+\.md",
        )
    }),
    "`sections/NN-name.md#req-topic`, `validation/FILE.md#heading` or a proposal's path",
);
static EVIDENCE: Form = Form(
    LazyLock::new(|| {
        whole(
            r"https://[^[:space:]]+|validation/mcp-schemas/[0-9]{4}(-[0-9]{2}){2}/schema\.(ts|json)#L[0-9]+(-L[0-9]+)?",
        )
    }),
    "an HTTPS URL or `validation/mcp-schemas/VERSION/schema.ts#L1-L2`",
);
static FIXTURE: Form = Form(
    LazyLock::new(|| {
        let documents = "expected-(valid|warning|invalid)|serialization-fixtures/(equivalent|expected-(in)?valid)";
        whole(&format!(
            r"({documents})/[a-z0-9-]+\.(?i-u:json|ya?ml)|(view|projection)-fixtures/[a-z0-9-]+\.(?i-u:json)"
        ))
    }),
    "a file in a fixture or case folder, named in lowercase letters, digits and hyphens",
);
static CELL: Form = Form(
    LazyLock::new(|| whole("[a-z][a-z0-9]*(-[a-z0-9]+)*")),
    "a lowercase word such as `applies`",
);
static DIALECT: Form = Form(
    LazyLock::new(|| whole(r"https?://[[:alnum:]._~:/?#@!$&'()*+,;=%\[\]-]*")),
    "an HTTP or HTTPS URI",
);

impl Form {
    fn fits(&self, text: &str) -> bool {
        self.0.is_match(text)
    }
}

pub(super) fn check(spec: &Spec, records: &[Record]) -> Result<Verdict, Diagnostic> {
    let mut found = Verdict::default();
    for file in spec.rule_files.keys() {
        let records = Vec::from_iter(records.iter().copied().filter(|it| it.file == file));
        (found.faults).extend(check_file(file, &spec.files.source(file)?, &records));
    }
    found.faults.extend(check_unchecked(spec));
    Ok(found)
}

/// Checks the records of one rule file.
pub(super) fn check_file(file: &str, source: &Source, records: &[Record]) -> Vec<Diagnostic> {
    let mut faults = Vec::new();
    if records.is_empty() {
        let fault = FaultKind::Record.in_file(file, "`rules` must have at least one record");
        faults.push(fault.at(["rules"].into_iter().collect()));
    }
    let message = "unchecked requirements are read from their own file only";
    let list: Path = ["uncheckedRequirements"].into_iter().collect();
    let mut if_written = vec![(
        list.clone(),
        FaultKind::Record.in_file(file, message).at(list),
    )];
    for &record in records {
        let mut checker = Checker {
            record,
            faults: &mut faults,
            if_written: &mut if_written,
        };
        checker.prose(record.rule);
        checker.applicability(record.rule);
        checker.references(record.rule);
        checker.fixtures(record.rule);
        checker.decisions(record.rule);
    }
    let places = source.locate(if_written.iter().map(|(path, _)| path));
    for ((path, fault), place) in if_written.into_iter().zip(places) {
        let name = place.name.and_then(|span| source.text.get(span));
        if name.map(|name| name.trim_matches(['"', '\''])) == path.name() {
            faults.push(fault);
        }
    }
    faults
}

/// Checks the list of unchecked requirements.
pub(super) fn check_unchecked(spec: &Spec) -> Vec<Diagnostic> {
    let mut faults = Vec::new();
    for (index, entry) in spec.unchecked.iter().enumerate() {
        if !ANCHOR.fits(&entry.location) {
            let message = format!("`{}` must be {}", entry.location, ANCHOR.1);
            faults.push(
                FaultKind::Record
                    .in_file(&spec.layout.unchecked, message)
                    .at(Path::from_iter(["uncheckedRequirements"])
                        .join(index)
                        .join("location")),
            );
        }
        if entry.note.trim().is_empty() {
            let message = format!("the `note` of `{}` is empty", entry.location);
            faults.push(
                FaultKind::Record
                    .in_file(&spec.layout.unchecked, message)
                    .at(Path::from_iter(["uncheckedRequirements"])
                        .join(index)
                        .join("note")),
            );
        }
    }
    faults
}

struct Checker<'a> {
    record: Record<'a>,
    faults: &'a mut Vec<Diagnostic>,
    /// A record reads the same whether an optional field is empty or absent; only its text tells.
    if_written: &'a mut Vec<(Path, Diagnostic)>,
}

impl Checker<'_> {
    fn prose(&mut self, rule: &Rule) {
        for (field, text) in [
            ("title", &rule.title),
            ("summary", &rule.summary),
            ("description", &rule.description),
            ("surface", &rule.surface),
        ] {
            self.text(field, text);
        }
        self.optional_text("path", &rule.path);
        self.optional_text("notes", &rule.notes);
        for (field, text, limit) in [
            ("title", &rule.title, LONGEST_TITLE),
            ("description", &rule.description, LONGEST_DESCRIPTION),
        ] {
            let length = text.chars().count();
            if length > limit {
                self.fail(
                    field,
                    &format!("has {length} characters, and the limit is {limit}"),
                );
            }
        }
        let title = &rule.title;
        if title.contains(['\n', '\r'])
            || title.ends_with(|last: char| last == '.' || last.is_whitespace())
        {
            self.fail(
                "title",
                "must be one line that ends in neither a period nor a space",
            );
        }
        let paragraphs = rule
            .description
            .split("\n\n")
            .filter(|part| !part.trim().is_empty());
        if paragraphs.count() > MOST_PARAGRAPHS {
            self.fail(
                "description",
                &format!("has more than {MOST_PARAGRAPHS} paragraphs"),
            );
        }
    }

    fn applicability(&mut self, rule: &Rule) {
        let Some(applicability) = &rule.applicability else {
            if rule.is_active() {
                self.fail("applicability", "is required unless the rule is retired");
            }
            return;
        };
        let dialects = &applicability.schema_dialects;
        self.optional_list("applicability/schemaDialects", dialects);
        self.distinct("applicability/schemaDialects", dialects);
        for (index, dialect) in dialects.iter().enumerate() {
            self.form(
                &format!("applicability/schemaDialects/{index}"),
                dialect,
                &DIALECT,
            );
        }
        if rule.table().is_some_and(|table| table.is_empty()) {
            self.fail("applicability/protocolVersions", "is empty");
        }
        for (version, cell) in rule.table().into_iter().flatten() {
            let field = format!("applicability/protocolVersions/{version}");
            self.version(&field, version);
            self.form(&field, cell, &CELL);
        }
    }

    fn references(&mut self, rule: &Rule) {
        self.optional_list("documentSchema", &rule.document_schema);
        self.distinct("documentSchema", &rule.document_schema);
        for (index, pointer) in rule.document_schema.iter().enumerate() {
            let mut segments = pointer.split('/');
            if segments.next() != Some("#") || segments.any(str::is_empty) {
                let message = format!("must be a fragment such as `#/$defs/tool`, not `{pointer}`");
                self.fail(&format!("documentSchema/{index}"), &message);
            }
        }

        self.list("specification", &rule.specification);
        for (index, group) in rule.specification.iter().enumerate() {
            self.group(
                &format!("specification/{index}"),
                &group.reference,
                &group.locations,
            );
        }
        for (field, location) in self.record.requirements() {
            if !ANCHOR.fits(location) {
                self.form(&field, location, &DECISION);
            }
        }

        self.optional_list("sources", &rule.sources);
        for (index, source) in rule.sources.iter().enumerate() {
            self.group(
                &format!("sources/{index}"),
                &source.reference,
                &source.locations,
            );
            if !(1..=7).contains(&source.tier) {
                let message = format!("must be from 1 to 7, not {}", source.tier);
                self.fail(&format!("sources/{index}/tier"), &message);
            }
        }
        for (field, location) in self.record.sources() {
            self.form(&field, location, &EVIDENCE);
        }
    }

    fn group(&mut self, field: &str, label: &str, locations: &[String]) {
        self.text(&format!("{field}/reference"), label);
        self.list(&format!("{field}/locations"), locations);
        self.distinct(&format!("{field}/locations"), locations);
    }

    fn fixtures(&mut self, rule: &Rule) {
        self.list("fixtures", &rule.fixtures);
        self.distinct(
            "fixtures",
            rule.fixtures
                .iter()
                .map(|c| (&c.path, &c.pointer, c.outcome)),
        );
        for (index, citation) in rule.fixtures.iter().enumerate() {
            self.form(&format!("fixtures/{index}/path"), &citation.path, &FIXTURE);
            let pointer = &citation.pointer;
            let mut escapes = pointer.split('~').skip(1);
            if !(pointer.is_empty() || pointer.starts_with('/'))
                || !escapes.all(|rest| rest.starts_with(['0', '1']))
            {
                let message = format!("must be a JSON Pointer, not `{pointer}`");
                self.fail(&format!("fixtures/{index}/pointer"), &message);
            }
        }
    }

    fn decisions(&mut self, rule: &Rule) {
        self.optional_list("gaps", &rule.gaps);
        for (index, gap) in rule.gaps.iter().enumerate() {
            let field = |name| format!("gaps/{index}/{name}");
            self.optional_list(&field("protocolVersions"), &gap.protocol_versions);
            self.versions(&format!("gaps/{index}"), &gap.protocol_versions);
            self.text(&field("behavior"), &gap.behavior);
            self.optional_text(&field("reference"), &gap.reference);
        }
        self.optional_list("arbitrations", &rule.arbitrations);
        for (index, decision) in rule.arbitrations.iter().enumerate() {
            let field = |name| format!("arbitrations/{index}/{name}");
            self.list(&field("protocolVersions"), &decision.protocol_versions);
            self.versions(
                &format!("arbitrations/{index}"),
                &decision.protocol_versions,
            );
            self.text(&field("conflict"), &decision.conflict);
            self.text(&field("authority"), &decision.authority);
            self.text(&field("behavior"), &decision.behavior);
            self.text(&field("rationale"), &decision.rationale);
            self.text(&field("reviewTrigger"), &decision.review_trigger);
            self.optional_text(&field("upstream"), &decision.upstream);
        }
    }

    /// The protocol versions of a gap or an arbitration.
    fn versions(&mut self, parent: &str, versions: &[String]) {
        let field = format!("{parent}/protocolVersions");
        self.distinct(&field, versions);
        for (index, version) in versions.iter().enumerate() {
            self.version(&format!("{field}/{index}"), version);
        }
        let message = "is called `protocolVersions` in rule format 1.3.0";
        self.fail_if_written(&format!("{parent}/revisions"), message);
    }

    fn version(&mut self, field: &str, version: &str) {
        if !is_protocol_version(version) {
            self.fail(
                field,
                &format!("must be a date such as `2025-11-25`, not `{version}`"),
            );
        }
    }

    fn form(&mut self, field: &str, text: &str, form: &Form) {
        if !form.fits(text) {
            self.fail(field, &format!("must be {}, not `{text}`", form.1));
        }
    }

    fn text(&mut self, field: &str, text: &str) {
        if text.trim().is_empty() {
            self.fail(field, "is empty");
        }
    }

    fn optional_text(&mut self, field: &str, text: &Option<String>) {
        match text {
            Some(text) => self.text(field, text),
            None => self.fail_if_written(field, "is empty; leave it out"),
        }
    }

    fn list<T>(&mut self, field: &str, items: &[T]) {
        if items.is_empty() {
            self.fail(field, "must have at least one entry");
        }
    }

    fn optional_list<T>(&mut self, field: &str, items: &[T]) {
        if items.is_empty() {
            self.fail_if_written(field, "is empty; leave it out");
        }
    }

    fn distinct<T: Eq + Hash>(&mut self, field: &str, items: impl IntoIterator<Item = T>) {
        let mut seen = HashSet::new();
        for (index, item) in items.into_iter().enumerate() {
            if !seen.insert(item) {
                self.fail(&format!("{field}/{index}"), "repeats an earlier entry");
            }
        }
    }

    fn fault(&self, field: &str, problem: &str) -> Diagnostic {
        FaultKind::Record.at_field(self.record, field, format!("`{field}` {problem}"))
    }

    fn fail(&mut self, field: &str, problem: &str) {
        self.faults.push(self.fault(field, problem));
    }

    fn fail_if_written(&mut self, field: &str, problem: &str) {
        (self.if_written).push((self.record.path(field), self.fault(field, problem)));
    }
}
