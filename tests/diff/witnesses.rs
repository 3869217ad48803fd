//! Generated witnesses, and `--fail-on verdict`.

use serde_json::json;

use crate::draft::*;

#[test]
fn a_generated_witness_gets_the_verdicts_that_are_claimed() {
    let mut draft = Draft::new();
    let report = draft
        .set("/$defs/tool/properties/size/maximum", json!(9))
        .json();
    let rule = &report["rules"][0];
    assert_eq!(rule["causes"][0]["witnessed"], false);
    assert_eq!(rule["causes"][0]["generated"][0]["nowValid"], false);
    assert_eq!(
        rule["causes"][0]["generated"][0]["document"],
        rule["witness"]
    );
    draft
        .folder
        .write("witness.json", rule["witness"].to_string());
    let validate = |spec| {
        draft
            .folder
            .run(&["validate", "witness.json", "--spec", spec])
            .status
    };
    assert_eq!(["old", "."].map(validate), [0, 1]);
    assert_eq!(draft.json(), report);
}

#[test]
fn each_edit_gets_its_own_witness_unless_a_fixture_shows_it() {
    let mut draft = Draft::new();
    draft.set("/$defs/tool/properties/size/maximum", json!(9));
    draft.set("/$defs/tool/properties/tags/maxItems", json!(6));
    let report = draft
        .set("/$defs/hints/additionalProperties", json!(true))
        .json();
    assert_eq!(behaviors(&report), [(HINTS, "looser"), (TOOL, "both")]);
    assert!(report["rules"][0].get("witness").is_none());
    let generated = |at: usize| &report["rules"][1]["causes"][at]["generated"][0];
    assert_eq!(
        generated(0)["gained"][0]["path"],
        json!(["tools", 0, "size"])
    );
    assert_eq!(generated(1)["lost"][0]["path"], json!(["tools", 0, "tags"]));
}

#[test]
fn witnesses_settle_the_direction_of_a_pattern() {
    let mut draft = Draft::new();
    for (pattern, behavior) in [
        ("^[a-y]+$", "stricter"),
        ("^[a-z_]+$", "looser"),
        ("^[b-z_]+$", "both"),
    ] {
        let report = draft
            .set("/$defs/tool/properties/name/pattern", json!(pattern))
            .json();
        assert_eq!(behaviors(&report), [(TOOL, behavior)], "{pattern}");
    }
}

#[test]
fn fail_on_verdict_lets_pass_what_leaves_documents_valid() {
    let sorts = ["verdict", "stricter"];
    let mut moved = Draft::new();
    moved.rule(TOOL)["documentSchema"] = json!(["#/$defs/tool", "#/$defs/hints/properties/title"]);
    assert_eq!(moved.statuses(sorts), [0, 1]);

    let mut warned = Draft::new();
    let types = "types: {ServerCapabilities: {fields: {logging: {deprecated: true}}}}";
    warned.folder.write("validation/mcp-types.yaml", types);
    warned.rule(LOGGING)["applicability"]["protocolVersions"]["2025-11-25"] = json!("applies");
    assert_eq!(warned.statuses(sorts), [0, 1]);
}

#[test]
fn fail_on_verdict_looks_past_the_fixtures() {
    // The only fixture that shows this edit is invalid on both sides.
    let mut draft = Draft::new();
    draft.set("/$defs/hints/required", json!(["hue"]));
    draft.set("/$defs/hints/properties/hue", json!(true));
    assert_eq!(draft.json()["flips"], json!([]));
    assert_eq!(draft.statuses(["verdict"]), [1]);
}

#[test]
fn fail_on_verdict_does_not_pass_what_it_cannot_tell() {
    let mut draft = Draft::new();
    draft
        .rules
        .push(record("mcpdesc.tool.brief", "Keep names brief", json!({})));
    assert_eq!(draft.statuses(["verdict"]), [2]);
    draft.rule("mcpdesc.tool.brief")["requirement"] = json!("should");
    assert_eq!(draft.statuses(["verdict"]), [0]);
}
