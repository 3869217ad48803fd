//! Refuses an entry that names what doesn't exist, or that could never check anything.

use std::collections::BTreeSet;

use super::{Among, CheckEntry, McpTest, MessageTemplate, Segment, Select};
use crate::mcp_types::check_order;
use crate::named::error_at;
use crate::text::{listed, nearest};
use crate::{Diagnostic, McpType, McpTypes, Shape, SubjectShape};

/// The placeholders of any entry, and those of one that asks MCP's types.
const PLACEHOLDERS: [&str; 5] = ["value", "name", "holder", "member", "versions"];
const MCP_PLACEHOLDERS: [&str; 5] = ["type", "fields", "expected", "lifetime", "since"];

/// What a spec's entries can name.
#[derive(Clone, Copy)]
pub(crate) struct Names<'a> {
    pub shape: &'a Shape,
    pub types: &'a McpTypes,
    pub protocol_versions: &'a [String],
}

/// The error of a name that isn't in `all`. Its help is the nearest of those, or else lists them.
fn unknown(
    field: &str,
    noun: &str,
    name: &str,
    all: impl IntoIterator<Item = impl AsRef<str>>,
) -> Diagnostic {
    let all = Vec::from_iter(all);
    let all = all.iter().map(AsRef::as_ref);
    let choices = listed(all.clone().map(|it| format!("`{it}`")), "or");
    error_at([field], format!("there is no {noun} `{name}`"))
        .help(format!("use {choices}"))
        .suggest(nearest(name, all))
}

impl Names<'_> {
    /// Fails with a path from the entry. Its JSON Schemas are left to the validator.
    pub fn check(self, entry: &CheckEntry) -> Result<(), Diagnostic> {
        if entry.subject.is_empty() {
            let error = error_at(["subject"], "the entry has no subject");
            return Err(error.help("name one, such as `Tool`"));
        }
        self.check_subjects("subject", entry.subject.iter())?;
        self.check_subjects("except", entry.except.keys())?;
        check_pointers("select", &entry.select)?;
        check_pointers("examines", entry.examines.as_slice())?;
        if let Some(among) = &entry.among {
            self.check_subjects("among", among.subject.iter())?;
            check_pointers("among", &among.select)?;
        }
        self.check_versions(entry)?;
        self.check_types(entry)?;
        for (field, text) in [("message", &entry.message), ("help", &entry.help)] {
            if let Some(text) = text {
                check_placeholders(field, text, entry)?;
            }
        }
        if let Some(fix) = &entry.fix {
            fix.check()?;
        }
        check_tests(entry)
    }

    fn check_subjects<'n>(
        self,
        field: &str,
        mut names: impl Iterator<Item = &'n String>,
    ) -> Result<(), Diagnostic> {
        let all = self.shape.subjects().map(SubjectShape::name);
        match names.find(|name| self.shape.get(name).is_none()) {
            Some(name) => Err(unknown(field, "subject", name, all)),
            None => Ok(()),
        }
    }

    fn check_versions(self, entry: &CheckEntry) -> Result<(), Diagnostic> {
        let (from, until) = (&entry.versions.from, &entry.versions.until);
        let all = BTreeSet::from_iter(self.protocol_versions.iter().chain(&self.types.versions));
        if let Some(version) = from.iter().chain(until).find(|it| !all.contains(it)) {
            return Err(unknown("versions", "protocol version", version, all));
        }
        check_order(from, until).map_err(|cause| error_at(["versions"], cause).help("swap the two"))
    }

    fn check_types(self, entry: &CheckEntry) -> Result<(), Diagnostic> {
        if let Some(name) = &entry.mcp_type
            && self.types.get(name).is_none()
        {
            return Err(unknown("type", "type", name, self.types.types.keys()));
        }
        let is_named = |it: &&SubjectShape| entry.subject.iter().any(|name| it.counts_as(name));
        let subjects = self.shape.subjects().filter(is_named);
        let own_types = Vec::from_iter(subjects.filter_map(|it| self.types.of_subject(it)));
        for (field, fact) in entry.facts() {
            self.check_fact(field, fact, &own_types)?;
        }
        let needs_type =
            entry.mcp.is_some_and(McpTest::needs_type) || entry.versions.open.is_some();
        if needs_type && entry.mcp_type.is_none() && own_types.is_empty() {
            let error = error_at(["subject"], "the subject has no MCP type");
            return Err(error.help("name one as `type`"));
        }
        Ok(())
    }

    /// `own_types` are those of the entry's subjects, which a fact such as `/title` refers to.
    fn check_fact(self, field: &str, fact: &str, own_types: &[&McpType]) -> Result<(), Diagnostic> {
        let Some((name, member)) = fact.split_once('/') else {
            return match self.types.features.contains_key(fact) {
                true => Ok(()),
                false => Err(unknown(field, "feature", fact, self.types.features.keys())),
            };
        };
        let holders = match self.types.get(name) {
            Some(of) => &[of],
            None if name.is_empty() => own_types,
            None => return Err(unknown(field, "type", name, self.types.types.keys())),
        };
        if holders.iter().any(|of| of.member(member).is_some()) {
            return Ok(());
        }
        let members = (holders.iter()).flat_map(|of| of.fields.keys().chain(of.kinds.keys()));
        Err(unknown(field, "field or kind", member, members))
    }
}

/// Fails unless the entry has a test, and each of its tests can fail on what it selects.
fn check_tests(entry: &CheckEntry) -> Result<(), Diagnostic> {
    let tests_values =
        entry.schema.is_some() || entry.among.is_some() || entry.unique || entry.needs.is_some();
    let selected = texts(&entry.select);
    let refuse = |field, cause, help| Err(error_at([field], cause).help(help));
    if !tests_values && entry.mcp.is_none() {
        let help = "add `schema`, `among`, `unique`, `needs` or `mcp`";
        Err(Diagnostic::new("", "the entry checks nothing").help(help))
    } else if entry.mcp.is_some() && selected.contains("") {
        let help = "add a `select`, such as `/*` for every member";
        refuse(
            "mcp",
            "`mcp` is a test of members, and none is selected",
            help,
        )
    } else if entry.mcp.is_some() && tests_values {
        let cause = "`mcp` can't share an entry with another test";
        refuse("mcp", cause, "give each its own entry")
    } else if entry.unique && selected.len() == 1 && !entry.select.iter().any(Select::has_wildcard)
    {
        let cause = "`unique` compares the values in one subject, and only one is selected";
        let help = "name the subject that holds them all, and select them with `*`, \
                    as in `{subject: Document, select: /tools/*/title}`";
        refuse("unique", cause, help)
    } else if (entry.among.as_ref()).is_some_and(|among| is_among_itself(entry, among)) {
        let cause = "`among` finds each selected value itself, so it can never fail";
        let help = "give it the `subject` and the `select` of the values to compare with";
        refuse("among", cause, help)
    } else {
        Ok(())
    }
}

/// The distinct pointers of a `select`. Without any, it stands for the subject.
fn texts(selects: &[Select]) -> BTreeSet<&str> {
    match selects {
        [] => BTreeSet::from([""]),
        _ => selects.iter().map(Select::text).collect(),
    }
}

fn is_among_itself(entry: &CheckEntry, among: &Among) -> bool {
    let has_its_subjects =
        among.subject.is_empty() || entry.subject.iter().all(|it| among.subject.contains(it));
    has_its_subjects && texts(&entry.select).is_subset(&texts(&among.select))
}

fn check_pointers(field: &str, selects: &[Select]) -> Result<(), Diagnostic> {
    for select in selects {
        let (text, segments) = (select.text(), select.segments());
        let refuse = |cause: &str| error_at([field], format!("`{text}` {cause}"));
        if !text.is_empty() && !text.starts_with('/') {
            return Err(refuse("is no JSON Pointer").suggest(Some(as_pointer(text))));
        }
        let mut after_tildes = text.split('~').skip(1);
        if after_tildes.any(|rest| !rest.starts_with(['0', '1'])) {
            return Err(refuse("is no JSON Pointer").help("write `~0` for `~`, and `~1` for `/`"));
        }
        if segments.contains(&Segment::Name(String::new())) {
            return Err(refuse("has an empty step").help("remove the stray `/`"));
        }
        if let [before_last @ .., _] = segments
            && before_last.contains(&Segment::Descendants)
        {
            return Err(refuse("goes on after `**`").help("end with `**`, and add `where-name`"));
        }
    }
    Ok(())
}

/// The JSON Pointer for a path in another notation, such as `$.a[0]` or `#/a/0`.
fn as_pointer(text: &str) -> String {
    let steps = text.trim_start_matches(['#', '$', '.', '/']);
    match steps.contains('/') {
        true => format!("/{steps}"),
        false => format!("/{}", steps.replace(['.', '['], "/").replace(']', "")),
    }
}

fn check_placeholders(
    field: &str,
    text: &MessageTemplate,
    entry: &CheckEntry,
) -> Result<(), Diagnostic> {
    let mut all = PLACEHOLDERS.to_vec();
    if entry.reads_types() {
        all.extend(MCP_PLACEHOLDERS);
    }
    let mut stray = None;
    text.fill(|word, is_code| {
        // Between backticks, any other word in braces is code, such as a URI template.
        if !is_code && !all.contains(&word) {
            stray.get_or_insert(word.to_owned());
        }
        None
    });
    match stray {
        Some(word) => Err(unknown(field, "placeholder", &word, all)),
        None => Ok(()),
    }
}
