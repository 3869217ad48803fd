//! Times whole runs of the `mcprules` binary, on generated inputs at two sizes.

#[path = "../tests/common/mod.rs"]
mod common;
#[path = "../tests/common/editor.rs"]
mod editor;

use std::process::Stdio;
use std::time::Duration;

use common::Scratch;
use criterion::{Criterion, SamplingMode};
use editor::{Editor, range};
use mcprules::model::Syntax;
use serde_json::{Map, Value, json};

const VERSION: &str = "2026-07-28";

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

fn description(tools: usize) -> Value {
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

fn write_documents(scratch: &Scratch, tools: usize) {
    let mut document = description(tools);
    let mut yaml = Vec::new();
    mcprules::views::write(&mut yaml, Syntax::Yaml, &(&document).into()).unwrap();
    scratch
        .write("large.yaml", yaml)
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

/// Our spec with each validation fixture `times` over, and with a looser schema at the tag `old`.
fn write_spec(scratch: &Scratch, times: usize) {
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

/// Times an edit of a description, from sending it to the language server until its diagnostics are
/// back. Each edit turns a tool's name into a number, or back.
fn time_edits(criterion: &mut Criterion, tools: usize) {
    let (document, scratch) = (description(tools), Scratch::new());
    let mut yaml = Vec::new();
    mcprules::views::write(&mut yaml, Syntax::Yaml, &(&document).into()).unwrap();
    let texts = [
        ("json", format!("{document:#}")),
        ("yaml", String::from_utf8(yaml).unwrap()),
    ];
    for (syntax, text) in texts {
        let (mut editor, _) = Editor::start(&scratch.path(""), &[], json!({}));
        let uri = format!("file:///ferry.mcpdesc.{syntax}");
        assert!(editor.open(&uri, &text).diagnostics().is_empty());
        let (at, line) = (text.lines().enumerate())
            .find(|(_, it)| it.contains("book_58"))
            .unwrap();
        let broken = line.replace("\"book_58\"", "58").replace("book_58", "58");
        let mut turns = [(&*broken, 1), (line, 0)].into_iter().cycle();
        criterion.bench_function(&format!("server/{tools} tools, {syntax}"), |timer| {
            timer.iter(|| {
                let (line, findings) = turns.next().unwrap();
                let edit =
                    json!([{"range": range([at, 0], [at + 1, 0]), "text": format!("{line}\n")}]);
                assert_eq!(editor.change(&uri, edit).diagnostics().len(), findings);
            });
        });
        editor.leave();
    }
}

fn main() {
    let criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200));
    let mut criterion = criterion
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    for tools in [117, 2_000] {
        time_edits(&mut criterion, tools);
    }
    for times in [1, 10] {
        let scratch = Scratch::with_our_spec();
        write_spec(&scratch, times);
        write_documents(&scratch, 2_000 * times);
        let mut group = criterion.benchmark_group(format!("x{times}"));
        group.sampling_mode(SamplingMode::Flat);
        for (status, line) in [
            (0, "validate small.json"),
            (0, "validate large.json"),
            (0, "validate large.yaml"),
            (1, "validate broken.json"),
            (0, "validate many"),
            (0, "validate large.json --format json"),
            (0, &format!("view large.json --protocol-version {VERSION}")),
            (0, "merge large.json"),
            (
                0,
                &format!("project large.json --kind tool --protocol-version {VERSION}"),
            ),
            (0, "conform"),
            (0, "coverage"),
            (0, "diff old"),
            (0, "site"),
        ] {
            let mut command = common::command(&scratch.path(""));
            command
                .args(line.split(' '))
                .stdout(Stdio::null())
                .stderr(Stdio::null());
            group.bench_function(line, |timer| {
                timer.iter(|| assert_eq!(command.status().unwrap().code(), Some(status)));
            });
        }
    }
    criterion.final_summary();
}
