//! Rules, versions, fixtures and requirements that come, go and change their names.

use serde_json::{Value, json};

use crate::draft::*;

#[test]
fn a_retired_rule_and_its_successor_are_two() {
    let mut draft = Draft::new();
    let mut successor = draft.rule(TAGS).clone();
    successor["id"] = json!("mcpdesc.tags.successor");
    draft.rule(TAGS)["status"] = json!("retired");
    draft.rules.push(successor);
    let report = draft.json();
    assert_eq!(
        behaviors(&report),
        [(TAGS, "looser"), ("mcpdesc.tags.successor", "stricter")]
    );
    assert_eq!(report["rules"][0]["change"], "retired");
    assert_eq!(report["rules"][1]["change"], "added");
    // The successor has no check, so what the old rule rejected isn't known to be valid.
    assert_eq!(report["flips"], json!([]));
    assert_eq!(report["undecided"][0]["nowInvalid"], false);
}

#[test]
fn unrelated_rules_are_not_taken_for_a_rename() {
    let mut draft = Draft::new();
    *draft.rule(TAGS) = record("mcpdesc.tags.short", "Keep names brief", json!({}));
    assert_eq!(
        behaviors(&draft.json()),
        [(TAGS, "looser"), ("mcpdesc.tags.short", "stricter")]
    );
}

#[test]
fn a_table_cell_counts_only_where_it_switches_the_check() {
    let mut draft = Draft::new();
    for (cell, behavior) in [("applies", "stricter"), ("opaque", "same")] {
        draft.rule(LOGGING)["applicability"]["protocolVersions"]["2025-11-25"] = json!(cell);
        assert_eq!(behaviors(&draft.json()), [(LOGGING, behavior)]);
    }
}

#[test]
fn a_table_that_applies_everywhere_is_as_good_as_none() {
    let mut draft = Draft::new();
    let table = json!({"2025-11-25": "applies", "2026-07-28": "applies"});
    draft.rule(TAGS)["applicability"]["protocolVersions"] = table;
    assert_eq!(behaviors(&draft.json()), [(TAGS, "same")]);
}

#[test]
fn a_new_spec_version_is_reported_once() {
    let mut draft = Draft::new();
    fn raise(value: &Value) -> Value {
        value
            .to_string()
            .replace("0.9.0", "0.10.0")
            .parse()
            .unwrap()
    }
    draft.schema = raise(&draft.schema);
    draft.rules = draft.rules.iter().map(raise).collect();
    for name in [
        "mcprules.yaml",
        "sections/1.md",
        "fixtures/expected-valid/plain.yaml",
    ] {
        draft.folder.edit(name, "0.9.0", "0.10.0");
    }
    let report = draft.json();
    assert_eq!(report["new"]["version"], "0.10.0");
    assert_eq!(report["impact"], "editorial");
    assert_eq!(report["schemaRearranged"], false);
    for list in ["rules", "flips", "fixtures", "requirements"] {
        assert_eq!(report[list], json!([]), "{list}");
    }

    // Documents of either version show an edit, however they are written.
    for (name, text) in [
        (
            "a.json",
            "\u{feff}{\"é\": 1,\r\n\"$schema\": \"x\", \"mcpdesc\": \"0.9.0\", \"tools\": []}",
        ),
        ("b.YAML", "mcpdesc: '0.10.0'\r\ntools: []\r\n"),
        ("c.yml", "mcpdesc: >-\n  0.9.0\ntools: []\n"),
        ("d.yml", "{mcpdesc: !!str 0.9.0, tools: []}"),
    ] {
        draft.folder.write(&format!("corpus/{name}"), text);
    }
    draft.set("/properties/tools/minItems", json!(1));
    let report = draft
        .diff(&["--corpus", "corpus", "--format", "json"])
        .json();
    assert_eq!(behaviors(&report), [(ROOT, "stricter")]);
    assert_eq!(
        report["rules"][0]["gained"].as_array().unwrap().len(),
        4,
        "{report:#}"
    );
}

#[test]
fn a_new_protocol_version_is_not_reported_in_the_tables() {
    let mut draft = Draft::new();
    draft.set("/$defs/version/enum/-", json!("2027-01-01"));
    draft.rule(LOGGING)["applicability"]["protocolVersions"]["2027-01-01"] = json!("applies");
    let fixture = document("capabilities: [{logging: {}}]").replace("2025-11-25", "2027-01-01");
    draft
        .folder
        .write("fixtures/expected-warning/next.yaml", fixture);
    let report = draft.json();
    assert_eq!(report["addedProtocolVersions"], json!(["2027-01-01"]));
    assert_eq!(behaviors(&report), [(VERSIONS, "looser")]);
    assert_eq!(report["impact"], "compatible");
}

#[test]
fn changed_fixtures_change_no_behavior() {
    let mut draft = Draft::new();
    draft.rule(TAGS)["fixtures"][0]["path"] = json!("expected-invalid/stray.yaml");
    draft
        .folder
        .git(&[
            "mv",
            "fixtures/expected-invalid/unknown-tag.yaml",
            "fixtures/expected-invalid/stray.yaml",
        ])
        .git(&["rm", "-q", "fixtures/expected-invalid/hints.yaml"])
        .edit("fixtures/expected-valid/plain.yaml", "add", "ADD")
        .edit(
            "fixtures/expected-warning/logging.yaml",
            "\n",
            " # comment\r\n",
        )
        .write("fixtures/expected-invalid/broken.json", "{");
    let report = draft.json();
    assert_eq!(report["rules"], json!([]));
    assert_eq!(report["impact"], "editorial");
    let expected = json!([
        {"name": "expected-invalid/broken.json", "change": "added"},
        {"name": "expected-invalid/hints.yaml", "change": "removed"},
        {"name": "expected-invalid/stray.yaml", "change": "renamed",
         "renamedFrom": "expected-invalid/unknown-tag.yaml"},
        {"name": "expected-valid/plain.yaml", "change": "edited"},
    ]);
    assert_eq!(report["fixtures"], expected);

    // The removed fixture still bears witness.
    let report = draft
        .set("/$defs/hints/additionalProperties", json!(true))
        .json();
    assert_eq!(
        report["rules"][0]["lost"][0]["document"],
        "old:fixtures/expected-invalid/hints.yaml"
    );
}

#[test]
fn expectations_are_reported_for_unchanged_fixtures_only() {
    let draft = Draft::new();
    let expectations = |rules| {
        format!(
            "expected-valid/plain.yaml: {{errors: {rules}}}\nexpected-invalid/hints.yaml: {{errors: {rules}}}\n"
        )
    };
    let folder = draft
        .folder
        .write("fixtures/expectations.yaml", expectations("[]"));
    folder.git(&["tag", "-d", "old"]).tag("old");
    folder.write("fixtures/expectations.yaml", expectations("[mcp.a]"));
    folder.edit("fixtures/expected-invalid/hints.yaml", "loud", "soft");
    let added = json!([{"rule": "mcp.a", "severity": "error"}]);
    let expected = json!([{"fixture": "expected-valid/plain.yaml", "added": added, "removed": []}]);
    assert_eq!(draft.json()["expectations"], expected);

    folder.write("fixtures/expectations.yaml", "[");
    assert!(
        draft
            .diff(&[])
            .exits(0)
            .stdout
            .contains("Expectations weren't compared")
    );
}

#[test]
fn published_catalogs_are_compared_back_to_the_first_format() {
    let mut draft = Draft::new();
    let gap = |field: &str| json!([{field: ["2026-07-28"], "behavior": "None.", "resolution": "planned"}]);
    let mut first = draft.rules.clone();
    for rule in &mut first {
        rule.as_object_mut().unwrap().remove("documentSchema");
    }
    first[0]["gaps"] = gap("revisions");
    draft.rules[0]["gaps"] = gap("protocolVersions");
    draft.rule(TAGS)["fixtures"][0]["path"] = json!("expected-invalid/unknown-tag-name.yaml");
    draft.rule(LOGGING)["applicability"]["protocolVersions"]["2026-07-28"] = json!("opaque");
    let unchecked =
        json!([{"location": "sections/1.md#req-names", "reason": "guidance", "note": "Taste."}]);
    let second = json!({"rules": draft.rules, "uncheckedRequirements": unchecked});
    let folder = draft
        .folder
        .write("1.json", json!({"rules": first}).to_string());
    folder.write("2.json", second.to_string());

    let report = folder
        .run(&["diff", "1.json", "2.json", "--format", "json"])
        .json();
    assert_eq!(behaviors(&report), [(LOGGING, "looser")]);
    assert_eq!(report["compared"], "catalogs");
    assert_eq!(report["uncheckedRequirements"], json!([]));
    folder
        .run(&["diff", "1.json", "2.json", "--corpus", "."])
        .exits(2);
    folder.run(&["diff", "1.json", "schema.json"]).exits(2);
}
