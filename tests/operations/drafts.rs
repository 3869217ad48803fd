//! A draft adds a list of declarations, and needs no new binary.

use serde_json::{Value as Json, json};

use crate::common::Scratch;

const SKILLS: &str = r##"  skills:
    type: array
    items:
      type: object
      properties:
        name: {type: string}
        protocolVersions: {$ref: "#/$defs/versionList"}
        inputSchema: {$ref: "#/$defs/schemaOrReference"}
        stages: {items: {properties: {protocolVersions: {$ref: "#/$defs/versionList"}}}}
  instructions: {type: string}
"##;

const ENTRIES: &str = "
Skill:
  list: skills
  scoped: true
  id: name
  order: [name, protocolVersions, inputSchema, stages]
  holds: {inputSchema: InputSchema, stages: [Stage]}
Stage: {scoped: true, id: name}
";

/// Our spec, with a list of skills in its schema and perhaps a shape of its own.
fn draft(shape: Option<&str>) -> Scratch {
    let scratch = Scratch::with_our_spec();
    scratch.edit(
        "rules/document.schema.yaml",
        "  instructions: {type: string}\n",
        SKILLS,
    );
    if let Some(shape) = shape {
        scratch.write("rules/shape.yaml", shape);
    }
    scratch
}

fn description(versions: &[&str], skills: Json) -> Json {
    json!({
        "mcpdesc": "0.9.0",
        "info": {"name": "kiln", "version": "1.0.0"},
        "protocolVersions": versions,
        "skills": skills,
        "components": {"schemas": {"Load": {"type": "object"}, "Glaze": {"type": "object", "title": "Glaze"}}},
    })
}

fn schema(name: &str) -> Json {
    json!({"$componentRef": format!("#/components/schemas/{name}")})
}

fn two_versions() -> Json {
    let stages = json!([{"name": "dry"}, {"name": "cool", "protocolVersions": ["2026-07-28"]}]);
    let skills = json!([
        {"stages": stages, "inputSchema": schema("Load"), "name": "fire"},
        {"name": "glaze", "protocolVersions": ["2026-07-28"], "inputSchema": schema("Glaze")},
    ]);
    description(&["2025-11-25", "2026-07-28"], skills)
}

pub fn view(scratch: &Scratch, file: &str, version: &str) -> crate::common::Run {
    scratch.run(&["view", file, "--protocol-version", version, "--spec", "."])
}

#[test]
fn a_list_that_the_shape_lacks_fails_the_gate_and_has_no_verdict() {
    let scratch = draft(None);
    scratch.write("a.json", two_versions().to_string());
    let gate = scratch
        .run(&["conform", "--format", "json"])
        .exits(1)
        .json();
    let faults = gate["faults"].as_array().unwrap().iter();
    let text = scratch.read("rules/document.schema.yaml");
    let line = |fault: &Json| {
        text.lines()
            .nth(fault["line"].as_u64().unwrap() as usize - 1)
            .unwrap()
    };
    let faults: Vec<_> = faults
        .map(|it| format!("{}: {}\n{}", it["kind"], it["message"], line(it)))
        .collect();
    insta::assert_snapshot!(faults.join("\n"));
    for run in [
        view(&scratch, "a.json", "2025-11-25"),
        scratch.run(&["merge", "a.json", "--spec", "."]),
        scratch.run(&[
            "project",
            "a.json",
            "--protocol-version",
            "2025-11-25",
            "--kind",
            "tool",
            "--spec",
            ".",
        ]),
    ] {
        assert!(run.exits(2).stderr.contains("where the shape has no"));
    }
    scratch.run(&["validate", "a.json", "--spec", "."]).exits(2);
    scratch.write(
        "plain.json",
        description(&["2026-07-28"], json!([{"name": "fire"}])).to_string(),
    );
    scratch
        .run(&["validate", "plain.json", "--spec", "."])
        .exits(0);
}

#[test]
fn with_its_entries_a_new_list_is_viewed_and_merged() {
    let scratch = draft(Some(ENTRIES));
    scratch.write("a.json", two_versions().to_string());
    scratch.run(&["conform"]).exits(0);
    let older = view(&scratch, "a.json", "2025-11-25").exits(0);
    let fire = json!({"name": "fire", "inputSchema": schema("Load"), "stages": [{"name": "dry"}]});
    assert_eq!(older.json()["skills"], json!([fire]));
    assert_eq!(
        older.json()["components"],
        json!({"schemas": {"Load": {"type": "object"}}})
    );
    assert!(older.stdout.find("\"inputSchema\"") < older.stdout.find("\"stages\""));

    let newer = view(&scratch, "a.json", "2026-07-28").exits(0);
    scratch
        .write("older.json", &older.stdout)
        .write("newer.json", &newer.stdout);
    let merged = scratch
        .run(&["merge", "older.json", "newer.json", "--spec", "."])
        .exits(0);
    scratch.write("merged.json", &merged.stdout);
    for (version, before) in [("2025-11-25", older), ("2026-07-28", newer)] {
        assert_eq!(
            view(&scratch, "merged.json", version).exits(0).json(),
            before.json()
        );
    }
    scratch.edit("newer.json", "cool", "soak");
    scratch
        .run(&["merge", "a.json", "newer.json", "--spec", "."])
        .exits(1);
}

#[test]
fn with_its_entries_a_new_list_has_its_scopes_and_references_checked() {
    let scratch = draft(Some(ENTRIES));
    let beyond = json!({"name": "a", "protocolVersions": ["2025-06-18"]});
    for (skills, rule) in [
        (
            json!([{"name": "a"}, {"name": "a"}]),
            "mcpdesc.protocol-scope.consistency",
        ),
        (json!([beyond]), "mcpdesc.protocol-scope.consistency"),
        (
            json!([{"name": "a", "stages": [beyond]}]),
            "mcpdesc.protocol-scope.consistency",
        ),
        (
            json!([{"name": "a", "inputSchema": schema("Gone")}]),
            "mcpdesc.components.references",
        ),
        (
            json!([{"name": "a", "inputSchema": {"type": "object", "required": 1}}]),
            "json-schema.tool-schema.valid",
        ),
    ] {
        scratch.write("a.json", description(&["2026-07-28"], skills).to_string());
        let run = scratch.run(&["validate", "a.json", "--spec", ".", "--format", "json"]);
        assert_eq!(run.exits(1).json()["diagnostics"][0]["rule"], rule);
    }
}

#[test]
fn a_faulty_entry_is_refused_at_its_line() {
    let refusals = [
        ("shape", "Skill:\n  holds: {inputSchema: InputShema}\n"),
        ("shape", "Skill:\n  scopd: true\n"),
        ("shape", "Skill:\n  list: tools\n  scoped: true\n"),
        (
            "shape",
            "Skill:\n  namespace: skills\n  holds: {input: InputSchema}\n",
        ),
        ("shape", "Skill: {type: Skill}\n"),
        (
            "shape",
            "Skill: {scoped: true}\nInfo:\n  holds: {skills: [Skill]}\n",
        ),
        (
            "mcp-types",
            "types:\n  Skill:\n    fields:\n      icon: {type: Icn}\n",
        ),
        ("mcp-types", "features:\n  rich-forms: {from: 2025-11}\n"),
        (
            "mcp-types",
            "meta:\n  key: {defined: {since: 2025-11-25}}\n",
        ),
    ]
    .map(|(file, text)| {
        let scratch = Scratch::with_our_spec();
        scratch.write(&format!("rules/{file}.yaml"), text);
        scratch.run(&["conform"]).exits(2).stderr
    });
    insta::assert_snapshot!(refusals.concat());
}
