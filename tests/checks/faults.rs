//! A faulty entry is refused, with its file, its line and advice.

use crate::{RULE, our_spec, with_checks};

fn refusal(checks: &str) -> String {
    let Err(error) = with_checks("", checks) else {
        panic!("accepted: {checks}");
    };
    format!(
        "{error}\n    help: {}",
        error.help.as_deref().unwrap_or("none")
    )
}

#[test]
fn each_kind_of_fault() {
    let entries = [
        "subject: Tol | schema: false",
        "subject: [] | schema: false",
        "select: /name | schema: false",
        "subject: Tool | selct: /name | schema: false",
        "subject: Tool | select: _meta.ui | schema: false",
        "subject: Tool | select: /_meta/ | schema: false",
        "subject: Tool | select: /a~b | schema: false",
        "subject: Tool | select: /**/name | schema: false",
        "subject: Tool | select: /name",
        "subject: Tool | unique: false",
        "subject: Tool | unique: true",
        "subject: Tool | select: [/title, /title] | unique: true",
        "subject: Tool | select: /name | among: {select: [/name, /title]}",
        "subject: Tool | select: /name | among: {subject: [Tool, Prompt], select: /name}",
        "subject: Tool | schema: {type: strin}",
        "subject: Tool | schema: {properties: {name: {patern: a}}}",
        "subject: Tool | schema: {name: {type: string}}",
        "subject: Tool | schema: {pattern: '(a'}",
        "subject: Tool | schema: {format: url}",
        "subject: Tool | schema: {$ref: 'https://example.com/a.json'}",
        "subject: Tool | schema: {$ref: '#/$defs/absent'}",
        "subject: Tool | schema: {$ref: '#'}",
        "subject: Tool | schema: false | when: [title]",
        "subject: Tool | among: {subject: Resorce, select: /uri}",
        "subject: Tool | among: {subjects: Resource}",
        "subject: Tool | schema: false | versions: {from: 2026-07-29}",
        "subject: Tool | schema: false | versions: {from: 2026-07-28, until: 2025-11-25}",
        "subject: Tool | schema: false | versions: {with: rich-form}",
        "subject: Tool | needs: Tool/titel",
        "subject: Tool | schema: false | severity: warn",
        "subject: Tool | schema: false | message: '{vaule} is wrong'",
        "subject: Tool | select: /titel | mcp: defined",
        "subject: Tool | select: /title | mcp: define",
        "subject: Tool | mcp: defined",
        "subject: Tag | select: /name | mcp: defined",
        "subject: Tool | select: /title | mcp: defined | unique: true",
        "subject: Tool | schema: false | fix: {remove: true, safe: true}",
        "subject: Tool | schema: false | fix: {safe: true}",
    ];
    let refusals = entries.map(|entry| {
        let checks = format!("{RULE}:\n  - {}\n", entry.replace(" | ", "\n    "));
        format!("{entry}\n    {}\n", refusal(&checks))
    });
    insta::assert_snapshot!(refusals.join("\n"));
}

#[test]
fn entries_belong_to_one_rule_that_has_a_record() {
    let entry = "[{subject: Tool, schema: false}]";
    let files = [
        format!("mcpdesc.trail: {entry}"),
        format!("{RULE}: []"),
        format!("mcp.root.uri.file-scheme: {entry}"),
    ];
    insta::assert_snapshot!(files.map(|it| refusal(&it)).join("\n"));
}

#[test]
fn our_own_entries_are_held_to_the_same() {
    // Only entries that differ from the built-in ones are vetted, so each rule gets one more.
    let extend = |path: &str, text: String| {
        let line = |line: &str| match path.starts_with("rules/checks/") && line.starts_with("mcp") {
            true => format!("{line}\n  - {{subject: Tag, schema: true}}\n"),
            false => format!("{line}\n"),
        };
        text.lines().map(line).collect()
    };
    let spec = our_spec(&[], extend).unwrap();
    assert!(!spec.checks.is_empty() && spec.checks.values().all(|it| !it.is_built_in()));
    mcprules::Validator::new(&spec).unwrap();
}
