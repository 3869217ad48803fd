//! Generates the documents and the spec that are timed.

use mcprules::model::Syntax;
use serde_json::{Map, Value, json};

use crate::common::Scratch;

pub const VERSION: &str = "2026-07-28";

/// A closed schema that no other tool has, and a value that fits it.
fn record(seed: usize) -> (Value, Value) {
    let (mut properties, mut value) = (Map::new(), Map::new());
    for field in 0..2 + seed % 7 {
        let (mut schema, fitting) = match (seed + field) % 5 {
            0 => (json!({"type": "integer", "maximum": seed + 1}), json!(1)),
            1 => (
                json!({"enum": ["north", format!("pier-{seed}")]}),
                json!("north"),
            ),
            2 => (
                json!({"type": "array", "items": {"type": "string"}}),
                json!(["bicycle"]),
            ),
            3 => (
                json!({"type": "string", "pattern": "^[A-Z]{3}$"}),
                json!("BES"),
            ),
            _ => (
                json!({"type": "string", "maxLength": seed + 5}),
                json!("Brest"),
            ),
        };
        schema["description"] = "One of the details that make up a booking on the ferry".into();
        properties.insert(format!("detail_{field}"), schema);
        value.insert(format!("detail_{field}"), fitting);
    }
    let schema = json!({"type": "object", "properties": properties, "additionalProperties": false});
    (schema, value.into())
}

pub fn description(tools: usize) -> Value {
    let tool = |number: usize| {
        let ((input_schema, input), (output_schema, output)) = (record(number), record(number + 3));
        let content = json!([{"type": "text", "text": output.to_string()}]);
        let result =
            json!({"resultType": "complete", "content": content, "structuredContent": output});
        json!({
            "name": format!("book_{number}"),
            "inputSchema": input_schema,
            "outputSchema": output_schema,
            "examples": {"booked": {"input": input, "result": result}},
        })
    };
    json!({
        "mcpdesc": "0.9.0",
        "info": {"name": "ferry", "version": "1.0.0"},
        "protocolVersions": [VERSION],
        "tools": (0..tools).map(tool).collect::<Value>(),
    })
}

pub fn as_yaml(document: &Value) -> String {
    let mut yaml = Vec::new();
    mcprules::views::write(&mut yaml, Syntax::Yaml, &document.into()).unwrap();
    String::from_utf8(yaml).unwrap()
}

pub fn write_documents(scratch: &Scratch, tools: usize) {
    let mut document = description(tools);
    scratch
        .write("large.yaml", as_yaml(&document))
        .write("large.json", format!("{document:#}"));
    for tool in document["tools"].as_array_mut().unwrap() {
        tool["examples"]["booked"]["input"]["stray"] = true.into();
    }
    scratch.write("broken.json", format!("{document:#}"));
    scratch.write("small.json", format!("{:#}", description(1)));
    for number in 0..tools / 2 {
        let document = description(1 + number % 8);
        scratch.write(
            &format!("many/{number}.mcpdesc.json"),
            format!("{document:#}"),
        );
    }
}

/// Documents with a slip in every tool, and one of MCP Description 0.7.
pub fn write_rewritten(scratch: &Scratch, tools: usize) {
    let document = description(tools);
    for (name, text) in [
        ("rewritten/slips.json", format!("{document:#}")),
        ("rewritten/slips.yaml", as_yaml(&document)),
    ] {
        scratch.write(name, text.replace("inputSchema", "input_schema"));
    }
    let tool = |number| json!({"name": format!("book_{number}"), "tags": [], "inputSchema": record(number).0});
    let older = json!({
        "mcpdesc": "0.7.0",
        "info": {"name": "ferry", "version": "1.0.0", "protocolVersion": "2025-06-18"},
        "transports": [{"type": "stdio", "command": "ferry"}],
        "tools": (0..tools).map(tool).collect::<Value>(),
    });
    scratch.write("rewritten/older.yaml", as_yaml(&older));
}

/// A description in which each tool has a component of its own.
pub fn write_components(scratch: &Scratch, tools: usize) {
    let tool = |number| {
        let reference = json!({"$componentRef": format!("#/components/schemas/Booking{number}")});
        json!({"name": format!("book_{number}"), "inputSchema": reference})
    };
    let component = |number| {
        let properties = json!({format!("pier_{number}"): {"type": "string"}});
        let schema = json!({"type": "object", "properties": properties});
        (format!("Booking{number}"), schema)
    };
    let mut document = description(0);
    document["tools"] = (0..tools).map(tool).collect();
    document["components"]["schemas"] = (0..tools).map(component).collect();
    scratch.write("components.json", format!("{document:#}"));
}

/// Our spec with each validation fixture `times` over, and with a looser schema at the tag `old`.
pub fn write_spec(scratch: &Scratch, times: usize) {
    let files = mcprules::builtin().files;
    let original = scratch.read("fixtures/expectations.yaml");
    let mut expectations = original.clone();
    for copy in 1..times {
        let mut entries = original.clone();
        for folder in ["expected-valid", "expected-warning", "expected-invalid"] {
            entries = entries.replace(&format!("\n{folder}/"), &format!("\n{folder}/copy{copy}-"));
            for name in files.list(&format!("fixtures/{folder}")).unwrap() {
                let bytes = files.bytes(&format!("fixtures/{folder}/{name}")).unwrap();
                scratch.write(&format!("fixtures/{folder}/copy{copy}-{name}"), bytes);
            }
        }
        expectations += &entries;
    }
    scratch.write("fixtures/expectations.yaml", expectations);
    let (schema, ours, looser) = (
        "rules/document.schema.yaml",
        "maxItems: 100",
        "maxItems: 500",
    );
    scratch.edit(schema, ours, looser).tag("old");
    scratch.edit(schema, looser, ours);
}
