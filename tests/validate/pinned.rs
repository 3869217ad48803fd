//! Carried values that we call valid, held to MCP's own schemas.

use std::collections::{BTreeSet, HashMap};
use std::fs;

use mcprules::model::{Path, Step, Value};
use serde_json::{Value as Json, json};

use crate::common::ROOT;
use crate::properties::paths;
use crate::{FIXTURES, VALIDATOR};

/// The definition in MCP's schema of the carried value at a path, if one is there.
fn definition(document: &Value, path: &Path) -> Option<&'static str> {
    let names: Vec<_> = path.iter().map(|step| step.name().unwrap_or("*")).collect();
    let step = || document.at(&path.parent()?)?.get("type")?.as_str();
    Some(match names[..] {
        [
            "tools",
            "*",
            "examples" | "interactionExamples",
            _,
            "result",
        ] => "CallToolResult",
        [
            "resources" | "resourceTemplates",
            "*",
            "examples",
            _,
            "result",
        ] => "ReadResourceResult",
        ["prompts", "*", "examples", _, "result"] => "GetPromptResult",
        [_, "*", "completionExamples", _, "result"] => "CompleteResult",
        ["tools", "*", _, _, "steps", "*", member] => match (step()?, member) {
            ("sampling", "request") => "CreateMessageRequest/properties/params",
            ("sampling", "response") => "CreateMessageResult",
            ("elicitation", "response") => "ElicitResult",
            ("roots", "response") => "ListRootsResult",
            _ => return None,
        },
        _ => return None,
    })
}

fn compile(version: &str, definition: &str) -> jsonschema::Validator {
    let folder = "../shared/upstream/spec/0.9.0/validation/mcp-schemas";
    let text = fs::read_to_string(format!("{ROOT}/{folder}/{version}/schema.json")).unwrap();
    let mut schema: Json = serde_json::from_str(&text).unwrap();
    let all = if schema["$defs"].is_object() {
        "$defs"
    } else {
        "definitions"
    };
    // Two of the departures that the manual lists under "MCP's own schemas".
    if schema[all]["JSONValue"].is_object() {
        schema[all]["JSONValue"] = json!({});
    }
    if let Some(answer) =
        schema[all].pointer_mut("/ElicitResult/properties/content/additionalProperties")
    {
        *answer = json!({"anyOf": [answer, {"type": "number"}]});
    }
    schema["$ref"] = json!(format!("#/{all}/{definition}"));
    jsonschema::options()
        .should_validate_formats(false)
        .build(&schema)
        .unwrap()
}

/// The value with each of its parts replaced, removed or given one more member.
fn variants(value: &Value) -> Vec<Value> {
    let others = json!([5, -1, 1.5, "x", true, null, [], {}, ["x"], [{}], {"a": 1}]);
    let members = [
        "extra",
        "title",
        "description",
        "properties",
        "required",
        "$schema",
        "icons",
        "size",
    ];
    let mut all = Vec::new();
    for path in paths(value, &Path::default()) {
        let mut edit = |change: &dyn Fn(&mut Value)| {
            change(all.push_mut(value.clone()).at_mut(&path).unwrap())
        };
        let part = value.at(&path).unwrap();
        for other in Value::from(&others)
            .items()
            .iter()
            .chain(part.items().first())
        {
            edit(&|part| *part = other.clone());
            for name in members.iter().filter(|_| part.as_object().is_some()) {
                edit(&|part| part.as_object_mut().unwrap().insert(name, other.clone()));
            }
        }
        edit(&|part| *part = [part.clone()].into_iter().collect());
        for (name, _) in part.members() {
            edit(&|part| drop(part.as_object_mut().unwrap().remove(name)));
        }
    }
    all
}

/// MCP allows no resource in a sampling message, but a published valid fixture has one there.
fn samples_a_resource(definition: &str, value: &Value) -> bool {
    definition.starts_with("CreateMessage") && value.to_string().contains(r#""type":"resource"#)
}

#[test]
#[ignore = "needs ../shared"]
fn no_carried_value_escapes_its_mcp_type() {
    let (mut schemas, mut seen) = (HashMap::new(), BTreeSet::new());
    let (mut accepted, mut escaped) = (0, BTreeSet::new());
    for source in FIXTURES
        .iter()
        .filter(|it| VALIDATOR.validate(it).unwrap().is_valid())
    {
        let mut document = source.decode().unwrap().value;
        for path in paths(&document, &Path::default()) {
            let Some(definition) = definition(&document, &path) else {
                continue;
            };
            let own = document
                .at(&Path(path[..2].to_vec()))
                .unwrap()
                .child(&Step::from("protocolVersions"));
            let scope = own.or(document.get("protocolVersions")).unwrap().clone();
            let original = document.at(&path).unwrap().clone();
            if !seen.insert((definition, scope.to_string(), original.to_string())) {
                continue;
            }
            for variant in variants(&original) {
                *document.at_mut(&path).unwrap() = variant.clone();
                if !VALIDATOR.validate_value(&document).unwrap().is_valid()
                    || samples_a_resource(definition, &variant)
                {
                    continue;
                }
                accepted += 1;
                for version in scope.items().iter().filter_map(Value::as_str) {
                    let schema = schemas.entry((version.to_owned(), definition));
                    if !schema
                        .or_insert_with(|| compile(version, definition))
                        .is_valid(&variant.to_serde())
                    {
                        escaped.insert(format!("{version} {definition} {variant}"));
                    }
                }
            }
            *document.at_mut(&path).unwrap() = original;
        }
    }
    println!("{accepted} generated values are valid");
    assert!(accepted > 1000 && escaped.is_empty(), "{escaped:#?}");
}
