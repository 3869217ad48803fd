//! A draft's types: a new MCP version, and the pinned schemas that they are held to.

use serde_json::json;

use crate::common::Scratch;

/// Our spec with one more MCP version, of which the types say only that it exists.
fn with_next_version() -> Scratch {
    let scratch = Scratch::with_our_spec();
    for file in mcprules::builtin().rule_files.keys() {
        let cell = |line: &str| match line.trim_start().starts_with("\"2026-07-28\":") {
            true => format!("{line}\n{}\n", line.replace("2026-07-28", "2027-05-01")),
            false => format!("{line}\n"),
        };
        scratch.write(
            file,
            scratch.read(file).lines().map(cell).collect::<String>(),
        );
    }
    for file in ["rules/document.schema.yaml", "rules/mcp-types.yaml"] {
        scratch.edit(file, "\"2026-07-28\"]", "\"2026-07-28\", \"2027-05-01\"]");
    }
    scratch
}

#[test]
fn a_fact_with_no_end_carries_on_into_a_new_version() {
    let scratch = with_next_version();
    let spec =
        mcprules::Spec::open(scratch.path("").to_str().unwrap(), &Default::default()).unwrap();
    let validator = mcprules::Validator::new(&spec).unwrap();
    let folders = ["valid", "warning", "invalid"]
        .map(|it| spec.files.walk(&format!("fixtures/expected-{it}")).unwrap());
    let mut compared = 0;
    for source in folders
        .concat()
        .iter()
        .map(|path| spec.files.source(path).unwrap())
    {
        let outline = |text: &str| {
            let report = validator
                .validate(&mcprules::Source::new(&source.name, text))
                .unwrap();
            assert_eq!(report.not_checked(), []);
            Vec::from_iter(
                report
                    .findings
                    .into_iter()
                    .map(|it| (it.rule, it.severity, it.path)),
            )
        };
        let moved = source.text.replace("\"2026-07-28\"", "\"2027-05-01\"");
        compared += usize::from(moved != source.text);
        assert_eq!(outline(&moved), outline(&source.text), "{}", source.name);
    }
    assert!(compared > 100);
}

#[test]
fn the_gate_holds_the_types_to_a_pinned_schema() {
    let scratch = Scratch::with_our_spec();
    let root = json!({"properties": {"uri": {}, "label": {}}, "required": ["label"]});
    let pinned = json!({"definitions": {"Root": root}});
    scratch.write(
        "validation/mcp-schemas/2024-11-05/schema.json",
        pinned.to_string(),
    );
    let gate = scratch
        .run(&["conform", "--format", "json"])
        .exits(1)
        .json();
    let mut faults = gate["faults"].as_array().unwrap().clone();
    faults.retain(|it| it["kind"] == "types" && it["file"] == "rules/mcp-types.yaml");
    for expected in [
        "defines the field `label` of `Root`",
        "doesn't define the field `name` of `Root`",
        "doesn't require the field `uri` of `Root`",
        "has no `Prompt`",
    ] {
        assert!(
            faults
                .iter()
                .any(|it| it["message"].as_str().unwrap().contains(expected)),
            "{expected}"
        );
    }
}
