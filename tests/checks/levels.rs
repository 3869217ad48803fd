//! A rule's level sets the severity of its violations, and an alias keeps its check under a new ID.

use mcprules::model::Level;
use mcprules::{Report, Severity, Source, Spec, Validator};
use serde_json::json;

use crate::common::Scratch;
use crate::{RULE, description, found, our_spec, tool, with_checks};

fn validate(spec: &Spec, source: &Source) -> Report {
    Validator::new(spec).unwrap().validate(source).unwrap()
}

fn severities(spec: &Spec, fixture: &str, rule: &str) -> Vec<Severity> {
    let source = mcprules::builtin()
        .files
        .source(&spec.fixture_path(fixture));
    let findings = validate(spec, &source.unwrap()).findings.into_iter();
    (findings.filter(|it| it.rule == rule).map(|it| it.severity)).collect()
}

#[test]
fn an_entry_takes_its_severity_from_the_level_unless_it_has_its_own() {
    let source = description(json!({"tools": [tool("a", json!({}))]}));
    for (level, own, severity) in [
        ("", "", "error"),
        ("requirement: must", "", "error"),
        ("requirement: should", "", "warning"),
        ("requirement: may", "", "warning"),
        ("requirement: must", "severity: warning", "warning"),
        ("requirement: may", "severity: error", "error"),
    ] {
        let checks = format!("{RULE}: [{{subject: Tool, schema: false, message: m, {own}}}]");
        let report = with_checks(level, &checks)
            .unwrap()
            .validate(&source)
            .unwrap();
        assert_eq!(found(&report), [format!("{severity} /tools/0: m")]);
    }
}

#[test]
fn every_rule_follows_its_level_but_for_advisories() {
    let ours = mcprules::builtin();
    let mut stayed = Vec::new();
    for (index, rule) in ours.rules.iter().enumerate() {
        let (level, severity) = match rule.severity() {
            Severity::Error => (Level::Should, Severity::Warning),
            Severity::Warning => (Level::Must, Severity::Error),
        };
        let mut cited = rule
            .fixtures
            .iter()
            .filter(|it| it.path.starts_with("expected-"));
        let Some(cited) = cited.find(|it| it.outcome.to_string() == rule.severity().to_string())
        else {
            continue;
        };
        let mut spec = ours.clone();
        spec.rules[index].requirement = Some(level);
        let found = severities(&spec, &cited.path, &rule.id);
        if !found.contains(&severity)
            || (severity == Severity::Warning && found.contains(&Severity::Error))
        {
            stayed.push(&rule.id);
        }
    }
    assert_eq!(stayed, [""; 0]);

    let mut spec = ours.clone();
    spec.rules
        .iter_mut()
        .for_each(|rule| rule.requirement = Some(Level::Must));
    let legacy = "mcpdesc: 0.9.0\ninfo: {name: a, version: '1'}\nprotocolVersions: ['2024-11-05']";
    let report = validate(&spec, &Source::new("a.yaml", legacy));
    assert!(report.is_valid() && report.findings[0].message.contains("incomplete"));
}

/// Our spec with a rule under another ID, and some more aliases.
fn renamed(old: &str, new: &str, aliases: &str) -> Result<Spec, mcprules::Diagnostic> {
    our_spec(&[], |path, text| match path {
        "mcprules.yaml" => text.replace("aliases:\n", &format!("aliases:\n  {aliases}\n")),
        _ => text.replace(&format!("id: {old}\n"), &format!("id: {new}\n")),
    })
}

#[test]
fn an_alias_keeps_every_kind_of_check() {
    for old in [
        "mcp.root.uri.file-scheme",
        "mcpdesc.transports.coverage",
        "mcpdesc.security.requirements",
        "mcpdesc.document.schema",
        "mcpdesc.info.members",
    ] {
        let ours = mcprules::builtin();
        let mut cited = ours.rule(old).unwrap().fixtures.iter();
        let cited = &cited
            .find(|it| it.path.starts_with("expected-invalid"))
            .unwrap()
            .path;
        let spec = renamed(old, RULE, &format!("{RULE}: {old}")).unwrap();
        assert_eq!(
            severities(&spec, cited, RULE),
            severities(&ours, cited, old),
            "{old}"
        );
    }
    let decoding = "mcpdesc.serialization.conforming";
    let spec = renamed(decoding, RULE, &format!("{RULE}: {decoding}")).unwrap();
    let report = validate(&spec, &Source::new("a.json", "{"));
    assert_eq!(report.findings[0].rule, RULE);
}

#[test]
fn our_aliases_and_checks_are_inherited() {
    let former = "mcpdesc.extensions.catalogue-maturity";
    let scratch = Scratch::new();
    scratch
        .write(
            "mcprules.yaml",
            "{version: 0.9.0, paths: {rules: rules, schema: schema.json}}",
        )
        .write("schema.json", "{}")
        .write(
            "rules/a.yaml",
            format!("rules: [{{id: {former}, requirement: should}}]"),
        )
        .write(
            "a.yaml",
            "capabilities: [{extensions: {dev.mcp/charts: {}}}]",
        );
    let run = scratch.run(&["validate", "a.yaml", "--spec", "."]).exits(0);
    assert!(
        run.stdout.contains(&format!("warning[{former}]")),
        "{run:?}"
    );
}

#[test]
fn a_misspelled_alias_is_refused() {
    let old = "mcp.root.uri.file-scheme";
    let error = renamed(old, RULE, &format!("{RULE}: mcp.root.uri.file-schema")).unwrap_err();
    assert_eq!(error.help, Some(format!("did you mean `{old}`?")));
    assert!(error.file.ends_with("mcprules.yaml") && error.line() > 1);
}
