//! Refuses an entry that names what doesn't exist, or that could never check anything.

use super::{CheckEntry, EntryFix, McpTest, Segment, Select, Template};
use crate::text::{listed, nearest};
use crate::{Diagnostic, McpTypes, Path, Shape, SubjectShape};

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

fn fault(field: &str, message: impl ToString) -> Diagnostic {
    Diagnostic::new("", message).at(Path::from_iter([field]))
}

/// The fault of a name that is none of some, with the nearest of those or else all of them.
fn unknown<'a>(
    field: &str,
    noun: &str,
    name: &str,
    all: impl Iterator<Item = &'a str>,
) -> Diagnostic {
    let all: Vec<&str> = all.collect();
    fault(field, format!("there is no {noun} `{name}`"))
        .help(format!(
            "use {}",
            listed(all.iter().map(|it| format!("`{it}`")), "or")
        ))
        .suggest(nearest(name, all))
}

impl Names<'_> {
    /// Fails with a path from the entry. Its JSON Schemas are left to the validator.
    pub fn check(self, entry: &CheckEntry) -> Result<(), Diagnostic> {
        if entry.subject.is_empty() {
            return Err(
                fault("subject", "the entry has no subject").help("name one, such as `Tool`")
            );
        }
        self.subjects("subject", entry.subject.iter())?;
        self.subjects("except", entry.except.keys())?;
        pointers("select", entry.select.iter())?;
        pointers("examines", entry.examines.iter())?;
        if let Some(among) = &entry.among {
            self.subjects("among", among.subject.iter())?;
            pointers("among", among.select.iter())?;
        }
        self.versions(entry)?;
        self.types(entry)?;
        placeholders("message", entry.message.as_ref(), entry)?;
        placeholders("help", entry.help.as_ref(), entry)?;
        if let Some((cause, help)) = entry.fix.as_ref().and_then(EntryFix::fault) {
            return Err(fault("fix", cause).help(help));
        }
        let tests_values = entry.schema.is_some()
            || entry.among.is_some()
            || entry.unique
            || entry.needs.is_some();
        if !tests_values && entry.mcp.is_none() {
            let help = "add `schema`, `among`, `unique`, `needs` or `mcp`";
            return Err(Diagnostic::new("", "the entry checks nothing").help(help));
        }
        if tests_values && entry.mcp.is_some() {
            return Err(fault("mcp", "`mcp` can't share an entry with another test")
                .help("give each its own entry"));
        }
        Ok(())
    }

    fn subjects<'n>(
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

    fn versions(self, entry: &CheckEntry) -> Result<(), Diagnostic> {
        let (from, until) = (&entry.versions.from, &entry.versions.until);
        let mut all: Vec<&str> = self.protocol_versions.iter().map(String::as_str).collect();
        all.extend(self.types.versions.iter().map(String::as_str));
        all.sort_unstable();
        all.dedup();
        if let Some(version) = from
            .iter()
            .chain(until)
            .find(|it| !all.contains(&it.as_str()))
        {
            return Err(unknown(
                "versions",
                "protocol version",
                version,
                all.into_iter(),
            ));
        }
        match from.as_ref().zip(until.as_ref()) {
            Some((first, last)) if last < first => {
                let cause = format!("the range from {first} until {last} has no version");
                Err(fault("versions", cause).help("swap the two"))
            }
            _ => Ok(()),
        }
    }

    fn types(self, entry: &CheckEntry) -> Result<(), Diagnostic> {
        let type_names = || self.types.types.keys().map(String::as_str);
        if let Some(name) = entry
            .mcp_type
            .as_ref()
            .filter(|it| self.types.get(it).is_none())
        {
            return Err(unknown("type", "type", name, type_names()));
        }
        let subjects = self.shape.subjects();
        let own_types: Vec<_> = (subjects
            .filter(|it| entry.subject.iter().any(|name| it.counts_as(name))))
        .filter_map(|subject| self.types.get(subject.mcp_type.as_ref()?))
        .collect();
        for (field, fact) in entry.facts() {
            let Some((name, member)) = fact.split_once('/') else {
                if self.types.features.contains_key(fact) {
                    continue;
                }
                let features = self.types.features.keys().map(String::as_str);
                return Err(unknown(field, "feature", fact, features));
            };
            let of = match self.types.get(name) {
                Some(of) => &[of][..],
                None if name.is_empty() => &own_types,
                None => return Err(unknown(field, "type", name, type_names())),
            };
            if !of.iter().any(|of| of.member(member).is_some()) {
                let members = of
                    .iter()
                    .flat_map(|of| of.fields.keys().chain(of.kinds.keys()));
                return Err(unknown(
                    field,
                    "field or kind",
                    member,
                    members.map(String::as_str),
                ));
            }
        }
        let needs_type =
            entry.mcp.is_some_and(McpTest::needs_type) || entry.versions.open.is_some();
        if needs_type && entry.mcp_type.is_none() && own_types.is_empty() {
            return Err(fault("subject", "the subject has no MCP type").help("name one as `type`"));
        }
        let selects_subject =
            entry.select.is_empty() || entry.select.iter().any(|it| it.segments().is_empty());
        if entry.mcp.is_some() && selects_subject {
            let help = "add a `select`, such as `/*` for every member";
            return Err(
                fault("mcp", "`mcp` is a test of members, and none is selected").help(help),
            );
        }
        Ok(())
    }
}

fn pointers<'s>(field: &str, selects: impl Iterator<Item = &'s Select>) -> Result<(), Diagnostic> {
    for select in selects {
        let text = select.text();
        let refuse = |cause: &str| fault(field, format!("`{text}` {cause}"));
        if !text.is_empty() && !text.starts_with('/') {
            let steps = text.trim_start_matches(['#', '$', '.', '/']);
            let meant = match steps.contains('/') {
                true => steps.into(),
                false => steps.replace(['.', '['], "/").replace(']', ""),
            };
            return Err(refuse("is no JSON Pointer").suggest(Some(format!("/{meant}"))));
        }
        if text
            .split('~')
            .skip(1)
            .any(|rest| !rest.starts_with(['0', '1']))
        {
            return Err(refuse("is no JSON Pointer").help("write `~0` for `~`, and `~1` for `/`"));
        }
        let is_empty = |it: &Segment| matches!(it, Segment::Name(name) if name.is_empty());
        if select.segments().iter().any(is_empty) {
            return Err(refuse("has an empty step").help("remove the stray `/`"));
        }
        if select
            .segments()
            .iter()
            .rev()
            .skip(1)
            .any(|it| *it == Segment::Descendants)
        {
            return Err(refuse("goes on after `**`").help("end with `**`, and add `where-name`"));
        }
    }
    Ok(())
}

fn placeholders(
    field: &str,
    text: Option<&Template>,
    entry: &CheckEntry,
) -> Result<(), Diagnostic> {
    let of_mcp = MCP_PLACEHOLDERS.into_iter().filter(|_| entry.reads_types());
    let all = PLACEHOLDERS.into_iter().chain(of_mcp);
    let mut stray = None;
    // Between backticks, any other word in braces is code, such as a URI template.
    text.map(|text| {
        text.fill(|word, is_code| {
            if !is_code && !all.clone().any(|it| it == word) {
                stray.get_or_insert(word.to_owned());
            }
            None
        })
    });
    stray.map_or(Ok(()), |word| {
        Err(unknown(field, "placeholder", &word, all))
    })
}
