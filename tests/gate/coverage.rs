//! `mcprules coverage`, with and without `--mutate`.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::common::Scratch;
use crate::{DOCUMENT_RULES, EXPECTATIONS, small_spec};

const REFERENCE: &str = "#/properties/tags/items/$ref";

fn mutate(spec: &Scratch, status: i32) -> Value {
    let arguments = ["coverage", "--mutate", "--format", "json"];
    spec.run(&arguments).exits(status).json()
}

fn pointers<'a>(report: &'a Value, fate: &str) -> Vec<&'a str> {
    let mutants = report[fate].as_array().unwrap().iter();
    mutants
        .filter_map(|mutant| mutant["pointer"].as_str())
        .collect()
}

#[test]
fn reports_show_each_cell_and_each_mutant_that_was_not_caught() {
    let spec = small_spec();
    for format in ["text", "markdown"] {
        let report = |more: &[&str]| {
            spec.run(&[&["coverage", "--format", format], more].concat())
                .exits(0)
                .stdout
        };
        assert_snapshot!(format!("table_{format}"), report(&[]));
        assert_snapshot!(format!("mutants_{format}"), report(&["--mutate"]));
    }
}

#[test]
fn json_names_the_fixtures_of_each_cell() {
    let report = small_spec()
        .run(&["coverage", "--format", "json"])
        .exits(0)
        .json();
    let cells = &report["rules"][1]["cells"];
    assert_eq!(
        cells[0]["fires"],
        json!(["expected-invalid/early-http.yaml"])
    );
    assert_eq!(cells[1]["passes"], json!(["expected-valid/tagged.yaml"]));
}

#[test]
fn a_mutant_is_caught_only_by_what_expectations_pin() {
    let (spec, closure) = (small_spec(), "#/$defs/tag/additionalProperties");
    assert!(pointers(&mutate(&spec, 0), "survivors").contains(&closure));
    spec.edit(
        "fixtures/expected-invalid/nameless-tag.yaml",
        "name: moss",
        "{name: moss, hue: 1}",
    );
    spec.edit(
        EXPECTATIONS,
        "\n    mcpdesc.tag.members: [/tags/1]",
        " [mcpdesc.tag.members]",
    );
    assert_eq!(pointers(&mutate(&spec, 0), "caught"), [REFERENCE]);
    spec.edit(
        EXPECTATIONS,
        "[mcpdesc.tag.members]",
        "{mcpdesc.tag.members: [/tags/0/hue, /tags/1]}",
    );
    assert_eq!(
        pointers(&mutate(&spec, 0), "caught"),
        [REFERENCE, "#/$defs/tag/required", closure]
    );
}

#[test]
fn a_definition_that_a_guard_uses_is_caught_by_another_rules_fixture() {
    let spec = small_spec();
    let schema = "type: object\nnot: {$ref: '#/$defs/banned'}";
    spec.edit("schema.yaml", "type: object", schema);
    spec.edit(
        "schema.yaml",
        "$defs:",
        "$defs:\n  banned: {required: [ban]}",
    );
    spec.edit(
        DOCUMENT_RULES,
        "#/$defs/tag\"",
        "#/$defs/tag\", \"#/$defs/banned\"",
    );
    assert!(pointers(&mutate(&spec, 0), "caught").contains(&"#/$defs/banned/required"));
}

#[test]
fn a_failing_fixture_catches_nothing() {
    let spec = small_spec();
    let report = mutate(spec.edit(EXPECTATIONS, "/tags/1", "/tags/0"), 1);
    assert_eq!(
        report["leftOut"],
        json!(["expected-invalid/nameless-tag.yaml"])
    );
    assert!(pointers(&report, "caught").is_empty());
}

#[test]
fn a_survivor_is_redundant_only_where_every_use_repeats_it() {
    let spec = small_spec();
    let variants = "    allOf:
      - if: {required: [color], properties: {color: {const: red}}}
        then: {$ref: '#/$defs/red'}
        else: {properties: {color: {const: green}}}
    additionalProperties: false
  red: {required: [color, shade], properties: {color: {const: red}}}";
    spec.edit("schema.yaml", "    additionalProperties: false", variants);
    spec.edit(
        DOCUMENT_RULES,
        "#/$defs/tag\"",
        "#/$defs/tag\", \"#/$defs/red\"",
    );
    let redundant = |spec: &Scratch| -> Vec<String> {
        let report = mutate(spec, 0);
        let mutants = report["survivors"].as_array().unwrap().iter();
        let mutants = mutants.filter(|mutant| mutant["redundant"].is_string());
        let descriptions = mutants.map(|mutant| mutant["description"].as_str().unwrap().into());
        descriptions.collect()
    };
    let beside_enum = "`#/$defs/tag/properties/color` loses `type: string`";
    let guarded = [
        beside_enum,
        "`#/$defs/red` no longer requires `color`",
        "`#/$defs/red/properties/color` loses `const: red`",
    ];
    assert_eq!(redundant(&spec), guarded);

    let unguarded = "type: object\nadditionalProperties: {properties: {a: {$ref: '#/$defs/red'}}}";
    spec.edit("schema.yaml", "type: object", unguarded);
    assert_eq!(redundant(&spec), [beside_enum]);
}

#[cfg(unix)]
#[test]
fn an_outside_validator_answers_for_a_rule_that_has_no_check_here() {
    let (spec, ours, theirs) = (
        small_spec(),
        "mcp.transport.legacy-sse.deprecated",
        "mcp.transport.sse",
    );
    let (original, binary) = (small_spec(), env!("CARGO_BIN_EXE_mcprules"));
    spec.edit(crate::TRANSPORT_RULES, ours, theirs)
        .edit(EXPECTATIONS, ours, theirs);
    let original = original.path("");
    let validate = format!(
        "'{binary}' validate --spec '{}' --format json \"$@\"",
        original.display()
    );
    spec.write("theirs.sh", format!("{validate} | sed s/{ours}/{theirs}/g"));

    let arguments = [
        "coverage",
        "--mutate",
        "--format",
        "json",
        "--validator",
        "sh theirs.sh",
    ];
    let report = spec.run(&arguments).exits(0).json();
    let caught = report["caught"].as_array().unwrap().iter();
    let kinds = caught
        .filter(|it| it["rule"] == theirs)
        .map(|it| &it["kind"]);
    assert_eq!(Vec::from_iter(kinds), ["rule", "cell"]);
    assert_eq!(
        report["rules"][0]["cells"][1]["fires"],
        json!(["expected-warning/sse.yaml"])
    );
    assert!(pointers(&report, "caught").contains(&REFERENCE));

    spec.write("theirs.sh", "exit 3").run(&arguments).exits(2);
}

#[cfg(unix)]
#[test]
fn a_decoding_case_counts_only_if_the_outside_validator_rejects_it() {
    let (spec, binary) = (small_spec(), env!("CARGO_BIN_EXE_mcprules"));
    let fires = |filter: &str| {
        let script = format!("'{binary}' validate --spec . --format json \"$@\" | {filter}");
        let arguments = [
            "coverage",
            "--format",
            "json",
            "--validator",
            "sh theirs.sh",
        ];
        let report = spec
            .write("theirs.sh", script)
            .run(&arguments)
            .exits(0)
            .json();
        let mut rules = report["rules"].as_array().unwrap().iter();
        let decoding = rules.find(|it| it["id"] == "mcpdesc.serialization.conforming");
        decoding.unwrap()["cells"][0]["fires"].clone()
    };
    let case = "serialization-fixtures/expected-invalid/alias.yaml";
    assert_eq!(fires("cat"), json!([case]));
    let accept = r#"sed '/alias.yaml/s/"valid".*/"valid":true,"diagnostics":[]}/'"#;
    assert_eq!(fires(accept), json!([]));
}
