//! Edits to checks, levels, aliases, types and the shape.

use serde_json::{Value, json};

use crate::draft::*;

const HOME: &str = "mcpdesc.tool.home";
const CHECKS: &str = "validation/checks/tool.yaml";
const TYPES: &str = "validation/mcp-types.yaml";

/// A draft with a rule that has one entry, and a fixture that breaks it.
fn with_entry() -> (Draft, Value) {
    let mut draft = Draft::new();
    draft.rules.push(record(HOME, "Keep home safe", json!({})));
    let entry = json!({"subject": "Tool", "select": "/home", "message": "{value} is unsafe",
        "schema": {"pattern": "^https:", "maxLength": 30}});
    let fixture = document("tools: [{name: add, home: 'ftp://example.com'}]");
    draft
        .folder
        .write("fixtures/expected-invalid/home.yaml", fixture);
    draft
        .folder
        .write(CHECKS, json!({HOME: [entry]}).to_string());
    draft.retag();
    (draft, entry)
}

/// The kind, location and direction of each cause, and whether a fixture shows it.
fn causes(report: &Value) -> Vec<String> {
    let rules = report["rules"].as_array().unwrap().iter();
    let causes = rules.flat_map(|it| it["causes"].as_array().unwrap());
    let word = |it: &Value| it.as_str().map_or(it.to_string(), Into::into);
    let fields = ["kind", "location", "direction", "witnessed"];
    causes
        .map(|it| fields.map(|field| word(&it[field])).join(" "))
        .collect()
}

#[test]
fn an_edit_to_an_entry_has_a_direction() {
    let (draft, entry) = with_entry();
    for (field, value, cause) in [
        (
            "schema",
            json!({"pattern": "^https:", "maxLength": 20}),
            "schema/maxLength stricter false",
        ),
        (
            "schema",
            json!({"maxLength": 30}),
            "schema/pattern looser true",
        ),
        (
            "when",
            json!({"required": ["tags"]}),
            "when/required looser true",
        ),
        ("select", json!(["/home", "/name"]), "select stricter true"),
        (
            "subject",
            json!(["Tool", "Prompt"]),
            "subject stricter false",
        ),
        (
            "versions",
            json!({"from": "2025-11-25"}),
            "versions/from same false",
        ),
        (
            "versions",
            json!({"from": "2026-07-28"}),
            "versions/from looser false",
        ),
        ("severity", json!("warning"), "severity looser true"),
        (
            "message",
            json!("{value} is not safe"),
            "message same false",
        ),
    ] {
        let mut entry = entry.clone();
        entry[field] = value;
        draft
            .folder
            .write(CHECKS, json!({HOME: [entry]}).to_string());
        assert_eq!(causes(&draft.json()), [format!("check #/0/{cause}")]);
    }
}

#[test]
fn entries_are_lined_up_whatever_their_order() {
    let (draft, entry) = with_entry();
    let other = json!({"subject": "Tool", "select": "/tags/*", "unique": true});
    draft
        .folder
        .write(CHECKS, json!({HOME: [other, entry]}).to_string());
    let report = draft.json();
    assert_eq!(causes(&report), ["check #/0 stricter false"]);
    let tags = &report["rules"][0]["witness"]["tools"][0]["tags"];
    assert!(tags[0] == tags[1] && !tags[0].is_null(), "{report:#}");

    draft
        .retag()
        .write(CHECKS, json!({HOME: [entry, other]}).to_string());
    assert_eq!(draft.json()["impact"], "none");
}

#[test]
fn a_level_counts_where_it_changes_a_severity() {
    let mut draft = Draft::new();
    draft.rule(LOGGING)["requirement"] = json!("must");
    let report = draft.json();
    assert_eq!(behaviors(&report), [(LOGGING, "stricter")]);
    assert_eq!(causes(&report), ["level null stricter true"]);
    assert_eq!(report["rules"][0]["lostCount"], 0);
    assert_eq!(report["flips"][0]["nowValid"], false);

    draft.retag();
    draft.rule(LOGGING)["requirement"] = json!("should");
    assert_eq!(behaviors(&draft.json()), [(LOGGING, "looser")]);
    draft.retag();
    draft.rule(LOGGING)["requirement"] = json!("may");
    assert_eq!(draft.json()["impact"], "normative");
}

#[test]
fn so_does_the_level_of_a_rule_that_owns_a_part_of_the_schema() {
    let mut draft = Draft::new();
    let fixture = document("tools: [{}]");
    draft
        .folder
        .write("fixtures/expected-invalid/nameless.yaml", fixture);
    draft.retag();
    draft.rule(TOOL)["requirement"] = json!("should");
    let report = draft.json();
    assert_eq!(behaviors(&report), [(TOOL, "looser")]);
    assert_eq!(causes(&report), ["level null looser true"]);
}

#[test]
fn an_alias_makes_a_rename_and_can_be_a_cause() {
    let mut draft = Draft::new();
    let (id, settings) = ("mcpdesc.labels.known", draft.folder.read("mcprules.yaml"));
    let alias = |draft: &Draft, target: &str| {
        draft.folder.write(
            "mcprules.yaml",
            format!("{settings}aliases: {{{id}: {target}}}\n"),
        );
    };
    *draft.rule(TAGS) = record(id, "Say nothing else", json!({}));
    alias(&draft, TAGS);
    let report = draft.json();
    assert_eq!(behaviors(&report), [(id, "same")]);
    assert_eq!(report["rules"][0]["renamedFrom"], TAGS);
    assert_eq!(report["impact"], "editorial");
    assert!(draft.diff(&[]).stdout.contains("\nRenamed\n"));

    draft.retag();
    alias(&draft, "mcpdesc.transports.coverage");
    let report = draft.json();
    assert_eq!(report["rules"][0]["causes"][0]["kind"], "alias");
    assert!(report["rules"][0]["lostCount"] == 1, "{report:#}");
}

#[test]
fn an_edit_to_the_types_belongs_to_the_rules_that_read_it() {
    let draft = Draft::new();
    let types = |field: &str| format!("types: {{ServerCapabilities: {{fields: {{{field}}}}}}}");
    draft
        .folder
        .write(TYPES, types("logging: {deprecated: false}"));
    let report = draft.json();
    assert_eq!(behaviors(&report), [(LOGGING, "looser")]);
    assert_eq!(
        causes(&report),
        ["types #/types/ServerCapabilities/fields/logging looser true"]
    );

    // No rule of this spec asks whether `tools` is deprecated.
    draft
        .folder
        .write(TYPES, types("tools: {deprecated: true}"));
    let report = draft.json();
    assert_eq!(behaviors(&report), []);
    assert_eq!(report["otherEdits"][0]["direction"], "stricter");
    assert_eq!(report["impact"], "editorial");
}

#[test]
fn an_edit_to_the_shape_belongs_to_the_rules_that_it_reaches() {
    let draft = Draft::new();
    draft
        .folder
        .write("validation/shape.yaml", "Tool: {is: [], order: [name]}");
    let report = draft.json();
    assert_eq!(behaviors(&report), [(TAGS, "looser")]);
    assert_eq!(causes(&report), ["shape #/Tool/is looser true"]);
    assert_eq!(report["otherEdits"][0]["location"], "#/Tool/order");
}

#[test]
fn another_identifying_member_frees_some_documents_and_rejects_others() {
    let (mut draft, scopes) = (Draft::new(), "mcpdesc.protocol-scope.consistency");
    draft
        .rules
        .push(record(scopes, "Keep scopes apart", json!({})));
    draft.set("/$defs/tool/properties/code", json!({"type": "string"}));
    draft.retag();
    draft
        .folder
        .write("validation/shape.yaml", "Tool: {id: code}");
    assert_eq!(behaviors(&draft.json()), [(scopes, "both")]);
    draft.diff(&["--fail-on", "verdict"]).exits(1);
}

#[test]
fn one_more_forbidden_value_has_its_witness() {
    let (draft, mut entry) = with_entry();
    let mut forbid = |schema: Value| {
        entry["schema"] = json!({"not": schema});
        draft
            .folder
            .write(CHECKS, json!({HOME: [entry]}).to_string());
    };
    forbid(json!({"const": "urn:attic"}));
    draft.retag();
    forbid(json!({"enum": ["urn:attic", "urn:cellar"]}));
    let report = draft.json();
    assert_eq!(
        report["rules"][0]["witness"]["tools"][0]["home"],
        "urn:cellar"
    );
}

#[test]
fn a_new_protocol_version_is_told_against_the_one_before() {
    let mut draft = Draft::new();
    for id in [
        "mcp.declaration.field.protocol-version",
        "mcp.content-block.protocol-version",
    ] {
        draft
            .rules
            .push(record(id, "Keep to the version", json!({})));
    }
    draft.retag();
    draft.set("/$defs/version/enum/-", json!("2027-01-01"));
    draft.rule(LOGGING)["applicability"]["protocolVersions"]["2027-01-01"] =
        json!("not-applicable");
    let types = "versions: ['2025-11-25', '2026-07-28', '2027-01-01']
types:
  Tool: {fields: {cost: {type: number, defined: {from: '2027-01-01'}}}}
  ServerCapabilities: {fields: {logging: {defined: {until: '2026-07-28'}}}}
  ContentBlock: {kinds: {video: {defined: {from: '2027-01-01'}}}}";
    draft.folder.write(TYPES, types);
    draft.set("/$defs/tool/properties/cost", json!({"type": "number"}));
    insta::assert_snapshot!(draft.diff(&["--fail-on", "stricter"]).exits(0).stdout);
}
