//! `mcprules add-protocol-version`.

use std::collections::BTreeMap;

use mcprules::Spec;
use mcprules::model::Files;
use serde_json::{Value, json};

use crate::common::{ROOT, Run, Scratch};
use crate::mcp_schema::{LAST, definitions, pinned, release, remove};

const NEXT: &str = "2027-05-01";
const TYPES: &str = "rules/mcp-types.yaml";
const OWN_TYPES: &str = "validation/mcp-types.yaml";
const SCHEMA: &str = "rules/document.schema.yaml";

fn pin(scratch: &Scratch, version: &str, definitions: &Value) {
    let (path, text) = pinned(version, definitions);
    scratch.write(&path, text);
}

fn add(scratch: &Scratch, version: &str) -> Run {
    scratch.run(&["add-protocol-version", version])
}

/// Passes but for the projection cases, which are left to a person.
#[track_caller]
fn gate(scratch: &Scratch) {
    scratch.run(&["conform", "--allow", "untested"]).exits(0);
}

/// Our spec, with the schema of a version that has some changes.
fn before_release(change: impl Fn(&mut Value)) -> Scratch {
    let (scratch, mut all) = (Scratch::with_our_spec(), definitions());
    change(&mut all);
    pin(&scratch, NEXT, &all);
    scratch
}

/// As a published tree has it.
fn inherit_types(scratch: &Scratch) {
    scratch.edit("mcprules.yaml", &format!("  types: {TYPES}\n"), "");
    std::fs::remove_file(scratch.path(TYPES)).unwrap();
}

fn contents(scratch: &Scratch) -> BTreeMap<String, Vec<u8>> {
    let files = Files::folder(&scratch.path("")).unwrap();
    let paths = ["rules", "validation"]
        .map(|it| files.walk(it).unwrap())
        .concat();
    (paths
        .into_iter()
        .map(|it| (it.clone(), files.bytes(&it).unwrap())))
    .collect()
}

/// The report's list of changes.
fn changes(run: &Run) -> &str {
    run.stdout.split("\n\n").nth(1).unwrap()
}

fn description(versions: &[&str], rest: &str) -> String {
    format!(
        "mcpdesc: 0.9.0\ninfo: {{name: ferry, version: 1.0.0}}\nprotocolVersions: {versions:?}\n{rest}"
    )
}

const FILMED: &str = "\
tools:
  - name: film_crossing
    inputSchema: {type: object}
    timeoutMs: 500
    examples:
      calm:
        input: {}
        result: {resultType: complete, content: [{type: video, data: AAAA, mimeType: video/mp4}]}
";

#[test]
fn every_check_and_operation_runs_for_the_new_version() {
    let scratch = before_release(release);
    inherit_types(&scratch);
    let added = add(&scratch, NEXT).exits(0);
    let cells_to_review = added.stdout.split("\n\n").nth(4).unwrap();
    assert!(cells_to_review.contains("mcp.capabilities.logging.deprecated"));
    assert!(!cells_to_review.contains("mcp.capabilities.tasks"));
    let parts = [1, 2, 3, 5].map(|at| added.stdout.split("\n\n").nth(at).unwrap());
    insta::assert_snapshot!(parts.join("\n\n") + "\n\n" + &scratch.read(OWN_TYPES));
    gate(&scratch);

    let execution = "      execution:\n";
    scratch
        .edit(
            SCHEMA,
            execution,
            &format!("      timeoutMs: {{type: integer}}\n{execution}"),
        )
        .edit(
            SCHEMA,
            "[text, image, audio,",
            "[text, image, audio, video,",
        )
        .edit(SCHEMA, "[image, audio]", "[image, audio, video]");
    let logging = "capabilities: [{logging: {}}]";
    scratch
        .write("next.yaml", description(&[NEXT], FILMED))
        .write("early.yaml", description(&[LAST], FILMED))
        .write("last.yaml", description(&[LAST], logging))
        .write("late.yaml", description(&[NEXT], logging));
    let run = |line: &str| scratch.run(&Vec::from_iter(line.split(' ').chain(["--spec", "."])));
    let early = run("validate early.yaml").exits(1).stdout;
    assert!(
        early.contains("`timeoutMs` on `Tool` is new in MCP 2027-05-01"),
        "{early}"
    );
    assert!(
        early.contains("`video` content is new in MCP 2027-05-01"),
        "{early}"
    );
    let late = run("validate late.yaml").exits(1).stdout;
    assert!(late.contains("was removed after MCP 2026-07-28"), "{late}");

    let merged = run("merge last.yaml next.yaml").exits(0);
    assert_eq!(merged.json()["protocolVersions"], json!([LAST, NEXT]));
    scratch.write("both.json", merged.stdout);
    let view = run(&format!("view both.json --protocol-version {NEXT}"))
        .exits(0)
        .json();
    assert_eq!(
        (&view["capabilities"], &view["tools"][0]["timeoutMs"]),
        (&Value::Null, &json!(500))
    );
    let tools = run(&format!(
        "project both.json --kind tool --protocol-version {NEXT}"
    ));
    let tool =
        json!({"name": "film_crossing", "inputSchema": {"type": "object"}, "timeoutMs": 500});
    assert_eq!(tools.exits(0).json(), json!([tool]));
}

/// One of each sort of change.
fn upheaval(all: &mut Value) {
    let reference = |name: &str| json!({"$ref": format!("#/$defs/{name}")});
    all["Fare"] = json!({"type": "object", "required": ["amount"], "properties": {
        "amount": {"type": "number"},
        "parts": {"type": "array", "items": reference("Fare")},
        "terms": {"type": "object", "additionalProperties": {}, "properties": {"at": {"type": "string", "format": "uri"}}},
    }});
    all["Hints"] = remove(all, "ToolAnnotations");
    all["Hints"]["properties"]["slowHint"] = json!({"type": "boolean"});
    all["Skill"] = json!({"type": "object", "properties": {"name": {"type": "string"}}});
    remove(all, "ListRootsResult");
    for (name, schema) in [
        ("annotations", reference("Hints")),
        ("execution", reference("ToolExecution")),
        ("fare", reference("Fare")),
        ("badge", reference("Icon")),
        (
            "labels",
            json!({"type": "object", "additionalProperties": {"type": "string"}}),
        ),
        (
            "from",
            json!({"anyOf": [{"type": "string"}, {"type": "null"}]}),
        ),
        (
            "preview",
            json!({"anyOf": [reference("TextContent"), reference("ImageContent")]}),
        ),
    ] {
        all["Tool"]["properties"][name] = schema;
    }
    all["Prompt"]["required"] = json!(["name", "description"]);
    all["Resource"]["required"] = json!(["uri"]);
    all["Resource"]["properties"]["size"] = json!({"type": "string"});
    all["Icon"]["properties"]["theme"]["enum"] = json!(["light", "dark", "auto"]);
    all["Annotations"]["properties"]["audience"]["items"]["enum"] = json!(["user"]);
    all["ServerCapabilities"]["properties"]["tools"]["properties"] =
        json!({"search": {"type": "boolean"}});
    let blocks = all["ContentBlock"]["anyOf"].as_array_mut().unwrap();
    blocks.retain(|it| *it != reference("AudioContent"));
}

#[test]
fn each_sort_of_change_reaches_the_types_whether_a_spec_has_them_or_inherits_them() {
    let [own, inheriting] = [(); 2].map(|()| before_release(upheaval));
    inherit_types(&inheriting);
    // Some changes show only beside the pinned schema of the version before.
    for scratch in [&own, &inheriting] {
        pin(scratch, "2027-01-01", &definitions());
        add(scratch, "2027-01-01").exits(0);
    }
    let added = [&own, &inheriting].map(|it| add(it, NEXT).exits(0));
    assert_eq!(changes(&added[0]), changes(&added[1]));
    assert!(
        added[0]
            .stdout
            .contains("no type stands for the new `Skill`")
    );
    insta::assert_snapshot!(format!(
        "{}\n\n{}",
        changes(&added[0]),
        inheriting.read(OWN_TYPES)
    ));

    // The next version undoes it all.
    for scratch in [&own, &inheriting] {
        pin(scratch, "2028-01-01", &definitions());
        add(scratch, "2028-01-01").exits(0);
        gate(scratch);
    }
    let types = |it: &Scratch| {
        Spec::open(it.path("").to_str().unwrap(), &Default::default())
            .unwrap()
            .types
    };
    assert_eq!(types(&own), types(&inheriting));
    let size = &types(&own).types["Resource"].fields["size"];
    assert_eq!(
        [LAST, NEXT, "2028-01-01"].map(|it| size.untyped.contains(it)),
        [false, true, false]
    );
}

#[test]
fn a_file_only_gains_lines_and_keeps_its_comments_line_ends_and_mark() {
    let scratch = before_release(|_| {});
    for (path, bytes) in contents(&scratch) {
        let text = String::from_utf8(bytes).unwrap().replace("\r\n", "\n");
        scratch.write(
            &path,
            format!("\u{FEFF}{}", text.replace('\n', "\r\n").trim_end()),
        );
    }
    let before = contents(&scratch);
    add(&scratch, NEXT).exits(0);
    let after = contents(&scratch);
    assert_ne!(after, before);
    for (path, bytes) in after {
        let text = String::from_utf8(bytes)
            .unwrap()
            .replace(&format!(", \"{NEXT}\"]"), "]");
        let is_cell = |line: &&str| line.trim_start().starts_with(&format!("\"{NEXT}\": "));
        let kept = Vec::from_iter(text.split("\r\n").filter(|it| !is_cell(it))).join("\r\n");
        assert_eq!(kept.as_bytes(), before[&path], "{path}");
    }
}

#[test]
fn a_table_on_one_line_or_behind_an_alias_gets_its_cell_and_a_retired_one_none() {
    let scratch = before_release(|_| {});
    let rules = "\
rules:
  - {id: mcp.one, applicability: &both {protocolVersions: &cells {2025-11-25: applies, 2026-07-28: opaque}}}
  - {id: mcp.two, applicability: {protocolVersions: *cells}}
  - {id: mcp.three, applicability: *both}
  - {id: mcp.four, status: retired, applicability: {protocolVersions: {2026-07-28: applies}}}
";
    scratch.write("rules/more.yaml", rules);
    add(&scratch, NEXT).exits(0);
    assert_eq!(
        scratch.read("rules/more.yaml"),
        rules.replace("opaque", "opaque, 2027-05-01: opaque")
    );
}

#[test]
fn a_second_run_follows_a_newer_copy_of_the_schema() {
    let scratch = before_release(release);
    add(&scratch, NEXT).exits(0);
    add(&scratch, NEXT).refuses("already has MCP 2027-05-01");
    pin(&scratch, NEXT, &definitions());
    let again = add(&scratch, NEXT).exits(0);
    assert!(changes(&again).contains("`logging` of `ServerCapabilities` is new"));
    assert!(changes(&again).contains("`timeoutMs` of `Tool` is gone"));
    gate(&scratch);
}

#[test]
fn a_kind_that_leaves_only_one_of_its_places_is_left_to_a_rule() {
    let (scratch, mut all) = (Scratch::with_our_spec(), definitions());
    all["SamplingMessage"] = json!({"properties": {"content": all["ContentBlock"]}});
    pin(&scratch, LAST, &all);
    let kinds = all["ContentBlock"]["anyOf"].as_array_mut().unwrap();
    kinds.retain(|it| it["$ref"] != "#/$defs/AudioContent");
    pin(&scratch, NEXT, &all);
    let report = add(&scratch, NEXT).exits(0).stdout;
    let task = "the kind `audio` of `ContentBlock` is gone from `CallToolResult/content` only, \
        which the types can't say";
    assert!(report.contains(task), "{report}");
}

#[test]
fn the_pin_that_it_suggests_is_the_one_that_the_gate_accepts() {
    let scratch = Scratch::with_our_spec();
    let (path, text) = pinned(NEXT, &definitions());
    let manifest = "validation/mcp-schemas/manifest.json";
    scratch
        .write(&path, format!("\u{FEFF}{text}\r\n"))
        .write(manifest, r#"{"files": []}"#);
    let report = add(&scratch, NEXT).exits(0).stdout;
    let entry = report.lines().find(|it| it.contains("sha256")).unwrap();
    scratch.write(manifest, format!(r#"{{"files": [{entry}]}}"#));
    // Our records cite schemas that this manifest doesn't list.
    let gate = ["conform", "--allow", "untested", "--allow", "location"];
    scratch.run(&gate).exits(0);
}

#[test]
fn a_failure_changes_nothing() {
    let scratch = before_release(release);
    inherit_types(&scratch);
    scratch.write(
        "validation/mcp-schemas/2028-01-01/schema.json",
        "{\"$defs\": {",
    );
    scratch.write("validation/mcp-schemas/2029-01-01/schema.json", "{}");
    pin(&scratch, "2030-01-01", &json!({"Cat": {}}));
    let refuses = |arguments: &[&str], words: &str| {
        let before = contents(&scratch);
        scratch
            .run(&[&["add-protocol-version"], arguments].concat())
            .refuses(words);
        assert!(contents(&scratch) == before, "{words}");
    };
    refuses(&["../draft"], "write a date");
    for day in ["2027-02-29", "2027-04-31", "2027-13-01", "2027-06-00"] {
        pin(&scratch, day, &definitions());
        refuses(&[day], "the calendar has no such day");
    }
    refuses(&["2028-02-29"], "2028-02-29/schema.json: no such file");
    refuses(&["2025-06-18"], "already has MCP 2025-06-18");
    refuses(&["2026-01-01"], "older than the spec's newest");
    refuses(&["2027-06-01"], "2027-06-01/schema.json: no such file");
    refuses(&["2028-01-01"], "2028-01-01/schema.json:1:");
    refuses(&["2029-01-01"], "not MCP's schema");
    refuses(&["2030-01-01"], "not MCP's schema");
    scratch.tag("v1");
    refuses(&[NEXT, "--spec", "v1"], "a revision can't be edited");
    // This shows only when the files have been written.
    scratch.edit(SCHEMA, "minLength: 1}", "minLength: -1}");
    refuses(&[NEXT], "no file has changed");
}

#[test]
#[ignore = "needs ../shared"]
fn the_published_tree_takes_each_of_mcps_own_schemas_as_its_next() {
    let (scratch, shared) = (Scratch::new(), format!("{ROOT}/../shared"));
    let files = Files::folder(format!("{shared}/upstream").as_ref()).unwrap();
    for path in files.walk(".").unwrap() {
        scratch.write(&path, files.bytes(&path).unwrap());
    }
    let path = |version: &str| format!("spec/0.9.0/{}", pinned(version, &Value::Null).0);
    let versions = [
        LAST,
        "2024-11-05",
        "2025-11-25",
        "2025-03-26",
        LAST,
        "2025-06-18",
    ];
    for (year, version) in (2030..).zip(versions) {
        let next = format!("{year}-01-01");
        scratch.write(&path(&next), scratch.read(&path(version)));
        let added = add(&scratch, &next).exits(0);
        assert_eq!(
            changes(&added).contains("no field or kind differs"),
            year == 2030
        );
    }
    let expectations = format!("{shared}/cases/expectations.yaml");
    let mut line = vec!["conform", "--expectations", &expectations];
    line.extend("--allow untested --allow absent --allow pin".split(' '));
    scratch.run(&line).exits(0);
}
