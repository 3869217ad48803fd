//! What a new version needs that MCP's `schema.json` can't tell.

use mcprules_model::text::listed;
use mcprules_model::{APPLIES, Change, NextTypes, Rule, Spec, TypeChange};

use crate::Result;
use crate::pins::{FOLDER, MANIFEST, Manifest, digest_as_committed};

/// A sort of work that is left.
#[derive(Debug)]
pub struct Task {
    /// What to do, and where.
    pub title: String,
    /// Each thing to do it for. There is at least one.
    pub items: Vec<String>,
}

pub(super) fn tasks(spec: &Spec, version: &str, types: &NextTypes) -> Result<Vec<Task>> {
    let (layout, file) = (&spec.layout, |path: &str| spec.files.display(path));
    let mut older = spec.protocol_versions.iter().map(String::as_str);
    let last = older.rfind(|&it| it != version).unwrap_or_default();
    let changes = || types.changes.iter();
    let cells = spec.rules.iter().filter_map(|it| cell(it, last, types));
    let fixtures = changes().filter_map(fixture);
    let any = format!(
        "a valid description for {version}, and a projection case for each kind of declaration in it"
    );
    let tasks = [
        (
            format!("Fields for the document schema, {}", file(&layout.schema)),
            changes().filter_map(|it| for_schema(spec, it)).collect(),
        ),
        (
            format!("Deprecations and other facts for {}", file(&layout.types)),
            for_types(types),
        ),
        (
            format!("Cells to review, each copied from {last}"),
            cells.collect(),
        ),
        (
            format!(
                "Fixtures to add in {}, for {version} and for {last}",
                file(&layout.fixtures)
            ),
            fixtures.chain([any]).collect(),
        ),
        (format!("Pins for {}", file(MANIFEST)), pins(spec, version)?),
    ];
    let tasks = tasks
        .into_iter()
        .map(|(title, items)| Task { title, items });
    Ok(tasks.filter(|task| !task.items.is_empty()).collect())
}

/// The document schema takes what any version has, and leaves the rest to the checks.
fn for_schema(spec: &Spec, change: &TypeChange) -> Option<String> {
    let subject = change.subject();
    let mut of_type = (spec.shape.subjects()).filter(|it| it.mcp_type.as_ref() == Some(&change.of));
    let is_taken = (change.member.as_ref())
        .is_some_and(|(noun, name)| *noun == "field" && of_type.any(|it| it.order.contains(name)));
    Some(match &change.change {
        Change::Added if is_taken => format!(
            "descriptions have {subject} already: see that it is MCP's, as the versions without it refuse it"
        ),
        Change::Added if change.member.is_some() => format!("allow {subject}"),
        Change::Optional => format!("don't require {subject}"),
        Change::Retyped(form) => format!("let {subject} be {form}"),
        Change::Inside(_) => change.to_string(),
        _ => return None,
    })
}

fn for_types(types: &NextTypes) -> Vec<String> {
    let unchecked = types.changes.iter().filter_map(|it| match it.change {
        Change::Retyped(_) | Change::Left(_) => Some(format!(
            "{it}, which the types can't say: check it with a rule"
        )),
        Change::Removed if it.member.is_none() => Some(format!(
            "{it}: if it was renamed, add the new name to its `pinned` and run this again"
        )),
        _ => None,
    });
    let others = types.other_definitions.iter().map(|it| format!("`{it}`"));
    let others = (!types.other_definitions.is_empty())
        .then(|| format!("no type stands for the new {}", listed(others, "or")));
    let unstated = "MCP's schema.json doesn't state deprecations, transports, elicitation modes, \
        open types, reserved `_meta` keys, extensions or features: read MCP's changelog for them";
    unchecked.chain(others).chain([unstated.into()]).collect()
}

/// Why a rule's copied cell may be wrong, if there is a sign of that.
fn cell(rule: &Rule, last: &str, types: &NextTypes) -> Option<String> {
    let table = rule.table().filter(|_| rule.is_active())?;
    let cell = table.get(last)?;
    let has = |text: &str, word: &str| text.split([' ', ',', '.']).any(|it| it == word);
    let is_concerned = |it: &&TypeChange| {
        let field = rule.path.as_ref().zip(it.member.as_ref());
        has(&rule.surface, &it.of) && field.is_none_or(|(path, (_, name))| has(path, name))
    };
    let of_gaps = rule.gaps.iter().map(|it| &it.protocol_versions);
    let of_arbitrations = rule.arbitrations.iter().map(|it| &it.protocol_versions);
    let mut noted = of_gaps.chain(of_arbitrations).flatten();
    let cause = match types.changes.iter().find(is_concerned) {
        Some(change) => change.to_string(),
        None if cell != APPLIES => "the rule stays off".into(),
        None if noted.any(|it| it == last) => format!("a gap or an arbitration ends at {last}"),
        None => return None,
    };
    Some(format!("{}: `{cell}`, and {cause}", rule.id))
}

/// The fixture that would show a change, if one can.
fn fixture(change: &TypeChange) -> Option<String> {
    let subject = change.subject();
    Some(match change.change {
        Change::Added if change.member.is_some() => format!("with {subject}"),
        Change::Removed | Change::Left(_) => format!("with {subject}"),
        Change::Required | Change::Optional => format!("without {subject}"),
        Change::Retyped(_) => format!("with an old and a new value of {subject}"),
        _ => return None,
    })
}

/// The entries that the manifest lacks, if there is one.
fn pins(spec: &Spec, version: &str) -> Result<Vec<String>> {
    let Some(manifest) = Manifest::of(spec)? else {
        return Ok(Vec::new());
    };
    let mut lacking = Vec::new();
    for name in ["schema.ts", "schema.json"] {
        let path = format!("{version}/{name}");
        let file = format!("{FOLDER}{path}");
        if !spec.files.exists(&file) {
            lacking.push(format!(
                "copy MCP's {name} to {}, and pin it",
                spec.files.display(&file)
            ));
            continue;
        }
        let bytes = spec.files.bytes(&file)?;
        if !(manifest.files.iter()).any(|it| it.path == path && it.matches(&bytes)) {
            let digest = digest_as_committed(&bytes);
            lacking.push(format!(
                r#"{{ "path": "{path}", "source": "schema/{path}", "sha256": "{digest}" }}"#
            ));
        }
    }
    Ok(lacking)
}
