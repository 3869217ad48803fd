//! Rules that a side has no check for, and corpora too large to list.

use serde_json::json;

use crate::draft::*;

fn statuses(draft: &Draft) -> [i32; 3] {
    draft.statuses(["stricter", "behavior", "any"])
}

#[test]
fn a_rule_that_loses_its_check_in_a_rename_is_not_the_same() {
    let mut draft = Draft::new();
    let rule = draft.rule(TAGS);
    rule["summary"] = json!("Every label is one that the root lists.");
    rule["description"] = json!("Add the label to the list.");
    rule["id"] = json!("mcpdesc.labels.known");
    let report = draft.json();
    assert_eq!(behaviors(&report), [("mcpdesc.labels.known", "unknown")]);
    assert_eq!(report["rules"][0]["renamedFrom"], TAGS);
    assert_eq!(report["flips"], json!([]));
    assert_eq!(statuses(&draft), [2, 2, 1]);
    insta::assert_snapshot!(draft.diff(&[]).stdout);

    // What was seen still fails.
    draft.set("/$defs/tool/properties/size/minimum", json!(-1));
    assert_eq!(statuses(&draft), [2, 1, 1]);
    draft.set("/$defs/tool/properties/size/maximum", json!(9));
    assert_eq!(statuses(&draft), [1, 1, 1]);
}

#[test]
fn a_rule_or_version_that_neither_side_checks_is_not_unchanged() {
    let mut with_rule = Draft::new();
    (with_rule.rules).push(record("mcpdesc.tool.brief", "Keep names brief", json!({})));
    let mut with_version = Draft::new();
    with_version.set("/$defs/version/enum/-", json!("2027-01-01"));
    with_version.rule(LOGGING)["applicability"]["protocolVersions"]["2027-01-01"] =
        json!("applies");
    for (draft, id) in [(with_rule, "mcpdesc.tool.brief"), (with_version, LOGGING)] {
        draft.retag();
        let report = draft.json();
        assert_eq!(behaviors(&report), [(id, "unknown")]);
        assert_eq!(report["impact"], "unknown");
        assert_eq!(statuses(&draft), [2, 2, 2]);
    }
}

#[test]
fn findings_past_the_limit_are_counted() {
    let mut draft = Draft::new();
    let tools = vec![json!({"name": "add", "size": 0}); 1000];
    let text = json!({"mcpdesc": "0.9.0", "tools": tools}).to_string();
    for number in 0..52 {
        draft
            .folder
            .write(&format!("corpus/{number}.mcpdesc.json"), &text);
    }
    draft.set("/$defs/tool/properties/size/minimum", json!(1));
    draft.set("/$defs/hints/additionalProperties", json!(true));
    let report = draft
        .diff(&["--corpus", "corpus", "--format", "json"])
        .exits(0)
        .json();
    let (hints, tool) = (&report["rules"][0], &report["rules"][1]);
    assert_eq!(tool["gainedCount"], 52_000);
    assert_eq!(tool["gained"].as_array().unwrap().len(), 50_000);
    assert_eq!(hints["lost"].as_array().unwrap().len(), 1);
    assert_eq!(report["flips"].as_array().unwrap().len(), 52);
}

#[test]
fn a_description_past_a_limit_is_not_taken_for_another_file() {
    let draft = Draft::new();
    let deep = format!("x: {}{}", "[".repeat(300), "]".repeat(300));
    draft
        .folder
        .write("real/a.yaml", document(""))
        .write("real/b.yaml", &deep);
    draft.diff(&["--corpus", "real"]).exits(0);
    draft.folder.write("real/b.yaml", document(&deep));
    draft.diff(&["--corpus", "real"]).refuses("nested deeper");
}
