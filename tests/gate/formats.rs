//! The formats of records and of results are schemas, which a spec can have of its own.

use serde_json::{Value, json};

use crate::common::Scratch;
use crate::{DOCUMENT_RULES, TRANSPORT_RULES, faults, faults_after, small_spec};

const RULE_SCHEMA: &str = "validation/rule.schema.json";
const RESULT_SCHEMA: &str = "validation/result.schema.json";
const UNCHECKED: &str = "validation/unchecked-requirements.yaml";

/// The small spec, with a format of its own that asks `record` of each record.
fn with_format(record: Value) -> Scratch {
    let spec = small_spec();
    let properties = json!({"rules": {"items": record}, "uncheckedRequirements": {}});
    spec.write(RULE_SCHEMA, json!({"properties": properties}).to_string());
    spec
}

fn gate(spec: &Scratch, status: i32) -> Value {
    let run = spec.run(&["conform", "--format", "json"]);
    run.exits(status).json()
}

#[test]
fn a_misspelled_field_fails_the_gate_at_its_line_with_a_suggestion() {
    for (file, field, typo) in [
        (TRANSPORT_RULES, "title", "titel"),
        (TRANSPORT_RULES, "owner", "ownr"),
        (TRANSPORT_RULES, "status", "staus"),
        (TRANSPORT_RULES, "requirement", "requirment"),
        (TRANSPORT_RULES, "protocolVersions", "protocolVersion"),
        (TRANSPORT_RULES, "tier", "teir"),
        (TRANSPORT_RULES, "outcome", "outcom"),
        (UNCHECKED, "reason", "reasons"),
    ] {
        let spec = small_spec();
        let text = spec.read(file);
        let line = text
            .lines()
            .position(|it| it.contains(&format!("{field}:")));
        spec.write(
            file,
            text.replacen(&format!("{field}:"), &format!("{typo}:"), 1),
        );
        let report = gate(&spec, 1);
        let mut faults = report["faults"].as_array().unwrap().iter();
        let fault = faults.find(|it| it["help"] == format!("did you mean `{field}`?"));
        let fault = fault.unwrap_or_else(|| panic!("{report:#}"));
        assert_eq!(
            [&fault["file"], &fault["line"]],
            [&json!(file), &json!(line.unwrap() + 1)]
        );
        assert!(!report.to_string().contains("lacks the required"), "{typo}");
    }
}

#[test]
fn a_draft_adds_fields_and_words_by_its_own_schema() {
    let spec = with_format(json!({}));
    spec.tag("before")
        .edit(
            TRANSPORT_RULES,
            "kind: semantic",
            "kind: security\n    since: [0.9, {rc: 2}]",
        )
        .edit(TRANSPORT_RULES, "tier: 1", "tier: 1\n        seen: today")
        .edit(
            TRANSPORT_RULES,
            "outcome: warning",
            "outcome: warning, caption: Old",
        )
        .edit(
            UNCHECKED,
            "reason: runtime",
            "reason: legal\n    who: clients",
        );
    assert!(
        gate(&spec, 0)["notChecked"]
            .to_string()
            .contains("`security`")
    );

    spec.run(&["site"]).exits(0);
    let catalog: Value = serde_json::from_str(&spec.read("site/rules.json")).unwrap();
    let rule = &catalog["rules"][0];
    assert_eq!(
        [&rule["kind"], &rule["since"]],
        [&json!("security"), &json!([0.9, {"rc": 2}])]
    );
    assert_eq!(rule["sources"][0]["seen"], "today");
    assert_eq!(rule["fixtures"][0]["caption"], "Old");
    assert_eq!(catalog["uncheckedRequirements"][0]["who"], "clients");
    assert!(spec.read("site/unchecked.md").contains("## Legal"));

    let diff = spec.run(&["diff", "before"]).stdout;
    for field in ["since", "sources/0/seen", "fixtures/0/caption", "security"] {
        assert!(diff.contains(field), "{diff}");
    }
    std::fs::remove_file(spec.path(RULE_SCHEMA)).unwrap();
    assert_eq!(faults(&gate(&spec, 1)).len(), 6);
}

#[test]
fn a_draft_is_held_to_what_its_own_schema_adds() {
    let table = json!({"oneOf": [
        {"const": "independent"},
        {"type": "object", "additionalProperties": {"pattern": "^applies$"}},
    ]});
    let spec = with_format(json!({
        "if": {"properties": {"owner": {"const": "mcp"}}},
        "then": {"required": ["since"]},
        "properties": {"applicability": {"properties": {"protocolVersions": table}}},
    }));
    insta::assert_snapshot!(faults(&gate(&spec, 1)).join("\n"));
}

#[test]
fn a_bare_pattern_is_explained_in_words() {
    let spec = with_format(json!({"properties": {"title": {"pattern": "[^.]$"}}}));
    spec.edit(TRANSPORT_RULES, "on its way out", "on its way out.");
    let help = gate(&spec, 1)["faults"][0]["help"].to_string();
    assert!(
        help.contains("ends in neither a period nor a space"),
        "{help}"
    );
}

#[test]
fn what_mcprules_cannot_interpret_is_never_called_fine() {
    let spec = with_format(json!({}));
    spec.edit(
        TRANSPORT_RULES,
        "outcome: not-applicable",
        "outcome: skipped",
    );
    assert!(faults(&gate(&spec, 1))[0].ends_with("mcprules doesn't know that outcome"));
    assert!(
        spec.run(&["site"])
            .exits(0)
            .stdout
            .contains("1 not executed")
    );

    let spec = with_format(json!({}));
    spec.edit(
        TRANSPORT_RULES,
        "{2024-11-05: not-applicable, 2025-03-26: applies}",
        "newest",
    );
    gate(&spec, 1);
    (spec.run(&[
        "validate",
        "--spec",
        ".",
        "fixtures/expected-warning/sse.yaml",
    ]))
    .exits(2);
}

#[test]
fn a_new_owner_has_its_pages() {
    let spec = with_format(json!({}));
    let record = "  - {id: apps.ui, owner: apps, status: retired, title: Apps}\n";
    spec.write(DOCUMENT_RULES, spec.read(DOCUMENT_RULES) + record);
    gate(&spec, 0);
    spec.run(&["site"]).exits(0);
    assert!(spec.read("site/apps/ui.md").contains("**Owner:** apps"));
}

#[test]
fn an_unusable_schema_is_a_fault_that_names_it() {
    for file in [RULE_SCHEMA, RESULT_SCHEMA] {
        for text in [
            "{",
            "[]",
            r#"{"type": "word"}"#,
            r##"{"$ref": "#/$defs/gone"}"##,
            r##"{"$defs": {"unused": {"$ref": "#/$defs/gone"}}}"##,
            r#"{"items": {"requierd": ["id"]}}"#,
        ] {
            let faults = faults_after(|spec| {
                spec.write(file, text);
            });
            assert!(faults.starts_with(&format!("{file}:1")), "{faults}");
            assert!(
                faults.contains("is unusable") && !faults.contains('\n'),
                "{faults}"
            );
        }
    }
}

#[test]
fn our_own_results_are_held_to_the_specs_schema() {
    let result = json!({"properties": {"status": {"not": {"const": "warning"}}}});
    for (schema, message) in [
        (
            json!({"properties": {"results": {"items": result}}}),
            "/status`",
        ),
        (
            json!({"required": ["took"]}),
            "lacks the required field `took`",
        ),
    ] {
        let faults = faults_after(|spec| {
            spec.write(RESULT_SCHEMA, schema.to_string());
        });
        let mut lines = faults.lines();
        assert!(
            lines.any(|it| it.contains("sse.yaml:1: result") && it.contains(message)),
            "{faults}"
        );
    }
    let spec = small_spec();
    spec.write(
        RESULT_SCHEMA,
        r#"{"properties": {"results": {"minItems": 2}}}"#,
    );
    gate(&spec, 0);
}

#[test]
fn a_citation_that_fails_the_gate_is_not_published_or_explained_as_executed() {
    let spec = small_spec();
    let input = "inputs/least.json";
    let case =
        json!({"description": "One", "operation": "merge", "inputs": [input], "expected": input});
    let citation = "{path: view-fixtures/merge.json, pointer: '', outcome: passes}\n      - ";
    let cited = "{path: view-fixtures/unlisted.json";
    spec.write("view-fixtures/merge.json", case.to_string())
        .edit(DOCUMENT_RULES, cited, &format!("{citation}{cited}"));
    let cause = "the case is a merge, which doesn't check that rule";
    assert!(faults(&gate(&spec, 1))[0].ends_with(cause));
    assert!(spec.run(&["site"]).exits(1).stderr.contains(cause));
    assert!(!spec.path("site").exists());
    let explained = spec.run(&["explain", "--spec", ".", "mcpdesc.view.projection"]);
    assert!(explained.stdout.contains(cause));
}
