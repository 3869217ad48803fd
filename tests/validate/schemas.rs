//! Tool schemas mean what their dialect says, also where libraries and generators stray from it.

use serde_json::{Value as Json, json};

use crate::{document, validate};

const DRAFT_07: &str = "http://json-schema.org/draft-07/schema#";
const FINE: [&str; 0] = [];
const INVALID: &str = "error json-schema.tool-schema.valid";
const EXTERNAL: &str = "warning json-schema.tool-schema.valid";
const FAILS: &str = "error mcpdesc.tool.example.schema-conformance";
const INCOMPLETE: &str = "warning mcpdesc.tool.example.schema-conformance";

/// The findings on a tool with an input schema, whose example gives `a` a value.
fn judge(mut schema: Json, value: Json) -> Vec<String> {
    schema["type"] = json!("object");
    let example =
        json!({"input": {"a": value}, "result": {"resultType": "complete", "content": []}});
    let tool = json!({"name": "t", "inputSchema": schema, "examples": {"e": example}});
    let findings = validate(&document(json!({"tools": [tool]}))).findings;
    findings
        .iter()
        .map(|f| format!("{} {}", f.severity, f.rule))
        .collect()
}

fn with_pattern(pattern: &str, text: &str) -> Vec<String> {
    judge(
        json!({"properties": {"a": {"pattern": pattern}}}),
        json!(text),
    )
}

#[test]
fn a_pointer_resolves_without_percent_encoding() {
    for name in ["Page<Item>", "Größe", "List[int]", "two words"] {
        let reference = json!({"$ref": format!("#/$defs/{name}")});
        let schema = json!({"properties": {"a": reference}, "$defs": {name: {"type": "string"}}});
        assert_eq!(judge(schema.clone(), json!("text")), FINE, "{name}");
        assert_eq!(judge(schema, json!(1)), [FAILS], "{name}");
        assert_eq!(
            judge(json!({"properties": {"a": reference}}), json!(1)),
            [INVALID]
        );
    }
}

#[test]
fn what_a_reference_leads_to_is_a_schema_wherever_it_stands() {
    let header = "error mcp.tool.input-schema.x-mcp-header";
    for (target, finding) in [
        (json!({"type": "any"}), INVALID),
        (json!({"pattern": "("}), INVALID),
        (json!({"type": "integer", "x-mcp-header": "A"}), header),
    ] {
        let mut schema = json!({"$schema": DRAFT_07, "$defs": {"n": target}});
        assert_eq!(judge(schema.clone(), json!(1)), FINE);
        schema["properties"] = json!({"a": {"$ref": "#/$defs/n"}});
        assert_eq!(judge(schema, json!(1)), [finding]);
    }
}

#[test]
fn a_draft_07_reference_hides_the_references_beside_it() {
    let hiding = json!({"$ref": "#/definitions/n", "items": {"$ref": "#/nowhere"}, "not": {"$ref": "other.json"}});
    let schema = json!({"$schema": DRAFT_07, "properties": {"a": hiding}, "definitions": {"n": {"type": "string"}}});
    assert_eq!(judge(schema.clone(), json!("text")), FINE);
    assert_eq!(judge(schema, json!(1)), [FAILS]);
}

#[test]
fn an_unused_external_reference_excuses_no_example() {
    let mut schema =
        json!({"properties": {"a": {"type": "string"}}, "$defs": {"n": {"$ref": "other.json#/n"}}});
    assert_eq!(judge(schema.clone(), json!(1)), [FAILS, EXTERNAL]);
    assert_eq!(judge(schema.clone(), json!("text")), [INCOMPLETE, EXTERNAL]);
    schema["not"] = json!({"$ref": "#/$defs/n"});
    assert_eq!(judge(schema, json!("text")), [INCOMPLETE, EXTERNAL]);
}

#[test]
fn dependencies_is_a_keyword_of_draft_07_only() {
    let mut schema = json!({"dependencies": {"a": ["b"]}});
    assert_eq!(judge(schema.clone(), json!(1)), FINE);
    schema["$schema"] = json!(DRAFT_07);
    assert_eq!(judge(schema, json!(1)), [FAILS]);
}

#[test]
fn a_word_is_ascii() {
    assert_eq!(with_pattern(r"caf\b", "café"), FINE);
    assert_eq!(with_pattern(r"\b", "é"), [FAILS]);
}

#[test]
fn unicode_properties_are_those_of_ecma_262() {
    for pattern in [
        r"\p{Lo}",
        r"\p{Script=Han}",
        r"\P{Cs}",
        r"[\p{Alphabetic}]",
        r"\\p{1}|.",
    ] {
        assert_eq!(with_pattern(pattern, "字"), FINE, "{pattern}");
    }
    for pattern in [r"\p{Han}", r"\p{Alnumeric}", r"\\\P{Script=Elvish}"] {
        assert_eq!(with_pattern(pattern, "字"), [INVALID], "{pattern}");
    }
}

#[test]
fn costs_are_bounded_in_every_part_of_a_schema() {
    assert_eq!(with_pattern(&r"\cA".repeat(50_000), "a"), [INCOMPLETE]);
    let wide = json!({"items": {"allOf": vec![json!({"type": "string"}); 3_000]}});
    assert_eq!(
        judge(json!({"properties": {"a": wide}}), json!(vec![1; 3_000])),
        [FAILS]
    );
}

#[test]
fn without_a_dialect_a_closed_object_admits_only_what_its_patterns_match() {
    for (pattern, is_valid) in [("^a$", true), ("^b$", false), ("(", true)] {
        let schema = json!({"type": "object", "patternProperties": {pattern: {}}, "additionalProperties": false});
        let example = json!({"input": {"a": 1}, "result": {"content": []}});
        let tool = json!({"name": "t", "inputSchema": schema, "examples": {"e": example}});
        let report = validate(&document(
            json!({"protocolVersions": ["2025-06-18"], "tools": [tool]}),
        ));
        assert_eq!(report.is_valid(), is_valid, "{pattern}");
    }
}
