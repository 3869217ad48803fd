//! What a draft's entries in the shape and the types change, and what they can't turn off.

use serde_json::{Value as Json, json};

use crate::common::Scratch;
use crate::drafts::view;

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
