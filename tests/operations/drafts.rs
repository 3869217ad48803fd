//! A draft brings its own shape and types, and needs no new binary.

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

fn view(scratch: &Scratch, file: &str, version: &str) -> crate::common::Run {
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

/// Our rules under a schema that describes only some `members` of the root, and with these entries.
fn open_draft(members: Json, shape: &str, types: &str) -> Scratch {
    let scratch = Scratch::with_our_spec();
    let schema = json!({"properties": members});
    scratch
        .write("rules/document.schema.yaml", schema.to_string())
        .write("rules/shape.yaml", shape)
        .write("rules/mcp-types.yaml", types);
    scratch
}

fn reference(namespace: &str, name: &str) -> Json {
    json!({"$componentRef": format!("#/components/{namespace}/{name}")})
}

/// Validates a description of one version, which must exit so, and gives the rules of its findings.
fn verdict(scratch: &Scratch, status: i32, mut document: Json) -> Vec<String> {
    document["protocolVersions"] = json!(["2025-11-25"]);
    scratch.write("a.json", document.to_string());
    let result = scratch
        .run(&["validate", "a.json", "--spec", ".", "--format", "json"])
        .exits(status)
        .json();
    let findings = result["diagnostics"].as_array().unwrap().iter();
    findings
        .map(|it| it["rule"].as_str().unwrap().into())
        .collect()
}

#[test]
fn a_list_in_the_shape_is_no_map_and_no_single_object() {
    let scoped = json!({"properties": {"protocolVersions": {}}});
    let skill = json!({"name": "a", "protocolVersions": ["2025-11-25"]});
    for (in_schema, skills) in [
        (json!({"additionalProperties": scoped}), json!({"a": skill})),
        (scoped.clone(), skill.clone()),
    ] {
        let scratch = open_draft(
            json!({"skills": in_schema}),
            "Skill: {list: skills, scoped: true}",
            "",
        );
        verdict(&scratch, 2, json!({"skills": skills}));
        let refusal = view(&scratch, "a.json", "2025-11-25").exits(2);
        assert!(refusal.stderr.contains("where the shape has no scoped"));
    }
}

#[test]
fn a_subject_that_a_member_selects_takes_no_reference() {
    let members = json!({"hooks": {"items": {"properties": {"$componentRef": {}}}}});
    let shape = "Document: {holds: {hooks: [Hook]}}\nHook: {namespace: hooks, when: {type: web}}";
    verdict(
        &open_draft(members, shape, ""),
        2,
        json!({"hooks": [reference("hooks", "Gone")]}),
    );
}

#[test]
fn checks_and_projection_see_through_a_new_namespace() {
    let shape = "
PromptArgument: {type: PromptArgument, namespace: arguments}
ClientRequirements: {type: ClientCapabilities, namespace: requirements}
SecurityScheme: {namespace: schemes}
";
    let scratch = open_draft(json!({}), shape, "");
    let components = json!({
        "arguments": {"Cone": {"name": "cone", "required": true}},
        "requirements": {"Sampling": {"sampling": {}}},
        "schemes": {"Key": {"type": "apiKey"}},
    });
    let prompt = json!({"name": "fire", "arguments": [reference("arguments", "Cone")]});
    let with_example = |given: Json| {
        let mut prompt = prompt.clone();
        prompt["examples"] = json!({"a": {"arguments": given}});
        json!({"prompts": [prompt], "components": components})
    };
    assert_eq!(
        verdict(&scratch, 1, with_example(json!({}))),
        ["mcpdesc.prompt.example.arguments"]
    );
    assert!(verdict(&scratch, 0, with_example(json!({"cone": "6"}))).is_empty());
    let project = "project a.json --protocol-version 2025-11-25 --kind prompt --id fire --spec .";
    let projected = scratch.run(&Vec::from_iter(project.split(' '))).exits(0);
    assert_eq!(
        projected.json()["arguments"][0],
        components["arguments"]["Cone"]
    );

    let tool = json!({
        "name": "load",
        "security": [{"key": ["write"]}],
        "clientRequirements": reference("requirements", "Sampling"),
        "interactionExamples": {"a": {"steps": [{"type": "roots", "request": {}}]}},
    });
    let schemes = json!({"key": reference("schemes", "Key")});
    let document = json!({"tools": [tool], "securitySchemes": schemes, "components": components});
    let mut rules = verdict(&scratch, 1, document);
    rules.sort();
    assert_eq!(
        rules,
        [
            "mcpdesc.security.requirements",
            "mcpdesc.tool.interaction.client-requirements-consistency"
        ]
    );
}

#[test]
fn merge_compares_what_a_reference_at_the_root_leads_to() {
    let scratch = open_draft(json!({}), "License: {namespace: licenses}", "");
    for (file, component, name) in [("a", "L", "MIT"), ("b", "L", "ISC"), ("c", "M", "MIT")] {
        let document = json!({
            "protocolVersions": ["2025-11-25"],
            "info": {"license": reference("licenses", component)},
            "components": {"licenses": {component: {"name": name}}},
        });
        scratch.write(&format!("{file}.json"), document.to_string());
    }
    let merge = |other| scratch.run(&["merge", "a.json", other, "--spec", "."]);
    assert!(merge("b.json").exits(1).stderr.contains("/info/license"));
    merge("c.json").exits(0);
}

#[test]
fn a_nested_declaration_has_its_tags_and_any_identifier_checked() {
    let shape = "
Skill: {list: skills, scoped: true, id: number, holds: {stages: [Stage]}}
Stage: {is: [Primitive], scoped: true}
";
    let scratch = open_draft(json!({}), shape, "");
    let twins = json!({"skills": [{"number": 1}, {"number": 1}]});
    assert_eq!(
        verdict(&scratch, 1, twins),
        ["mcpdesc.protocol-scope.consistency"]
    );
    let tagged = json!({"tags": [{"name": "a"}], "skills": [{"stages": [{"tags": ["b"]}]}]});
    assert_eq!(verdict(&scratch, 1, tagged), ["mcpdesc.tags.references"]);
}

#[test]
fn a_new_field_inside_a_declaration_needs_its_version() {
    for (of, tool) in [
        ("ToolAnnotations", json!({"annotations": {"heat": 1}})),
        ("ToolExecution", json!({"execution": {"heat": 1}})),
        ("Icon", json!({"icons": [{"heat": 1}]})),
    ] {
        let fields = json!({"heat": {"defined": {"from": "2026-07-28"}}});
        let types = json!({"types": {of: {"fields": fields}}}).to_string();
        let rules = verdict(
            &open_draft(json!({}), "", &types),
            1,
            json!({"tools": [tool]}),
        );
        assert_eq!(rules, ["mcp.declaration.field.protocol-version"], "{of}");
    }
}

#[test]
fn a_check_that_misses_its_fact_gives_no_verdict() {
    let document = json!({"capabilities": [{"tasks": {}}]});
    verdict(&open_draft(json!({}), "", ""), 0, document.clone());
    let retyped = "Capabilities: {type: Tool}";
    verdict(&open_draft(json!({}), retyped, ""), 2, document);
}

#[test]
fn an_entry_keeps_what_it_leaves_out() {
    let unsound = json!({"tools": [{"inputSchema": {"type": "nonsense"}}]});
    for shape in ["Tool:", "Tool: {order: [cost], holds: {cost: Info}}"] {
        let rules = verdict(&open_draft(json!({}), shape, ""), 1, unsound.clone());
        assert!(rules.contains(&"json-schema.tool-schema.valid".into()));
    }
    let titled = json!({"tools": [{"title": "Load", "cost": 1}]});
    let later = "{defined: {from: '2026-07-28'}}";
    let until = "{defined: {until: '2025-06-18'}}";
    for (fields, errors) in [
        (format!("{{cost: {later}}}"), 1),
        (format!("{{cost: {later}, title: {until}}}"), 2),
    ] {
        let types = format!("types: {{Tool: {{fields: {fields}}}}}");
        let rules = verdict(&open_draft(json!({}), "", &types), 1, titled.clone());
        assert_eq!(
            rules,
            vec!["mcp.declaration.field.protocol-version"; errors]
        );
    }
}

#[test]
fn a_misspelled_cell_turns_no_check_off() {
    let scratch = open_draft(json!({}), "", "");
    let document = json!({"tools": [{"inputSchema": {"type": "nonsense"}}]});
    for file in ["rules/tool-schema.yaml", "rules/tool.yaml"] {
        scratch.write(file, scratch.read(file).replace(": applies", ": aplies"));
    }
    verdict(&scratch, 2, document);
}
