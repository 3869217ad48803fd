//! A whole release, played as its maintainers would: with no change to mcprules.

use serde_json::{Value as Json, json};

use crate::common::Scratch;
use crate::mcp_schema::{LAST, definitions, pinned, release};

const NEXT: &str = "2027-05-01";
const SSE: &str = "mcp.transport.legacy-sse.deprecated";
const FORMER: &str = "mcp.root.uri.file-scheme";
const RENAMED: &str = "mcp.root.file-uri";

const APP_CHECKS: &str = r#"
mcpdesc.apps.resource-uri:
  - subject: Tool
    select: /_meta/ui/resourceUri
    schema: {type: string, pattern: "^ui://"}
    message: "{value} is no URI of an app"
mcpdesc.apps.visibility:
  - subject: Tool
    select: /_meta/ui/visibility
    schema: {type: array, items: {enum: [model, app]}}
mcpdesc.apps.resource-declared:
  - subject: Tool
    select: /_meta/ui/resourceUri
    among: {subject: Resource, select: /uri}
    message: the description lacks the resource {value}
"#;

/// Writes a fixture of one version, and what is expected of it.
fn fixture(scratch: &Scratch, name: &str, version: &str, members: &str, expected: &str) {
    let head = format!(
        "mcpdesc: 0.9.0\ninfo: {{name: ferry, version: 1.0.0}}\nprotocolVersions: ['{version}']"
    );
    let expectations = scratch.read("fixtures/expectations.yaml");
    scratch
        .write(&format!("fixtures/{name}"), format!("{head}\n{members}\n"))
        .write(
            "fixtures/expectations.yaml",
            format!("{expectations}{name}: {{{expected}}}\n"),
        );
}

fn add_version(scratch: &Scratch) {
    let mut all = definitions();
    release(&mut all);
    let (path, text) = pinned(NEXT, &all);
    scratch
        .write(&path, text)
        .run(&["add-protocol-version", NEXT])
        .exits(0);
    let (schema, execution) = ("rules/document.schema.yaml", "      execution:\n");
    scratch
        .edit(
            schema,
            execution,
            &format!("      timeoutMs: {{type: integer}}\n{execution}"),
        )
        .edit(
            schema,
            "[text, image, audio,",
            "[text, image, audio, video,",
        )
        .edit(schema, "[image, audio]", "[image, audio, video]");

    let declared = [
        (
            "tool",
            "film",
            json!({"name": "film", "inputSchema": {"type": "object"}, "timeoutMs": 500}),
        ),
        (
            "resource",
            "ferry://times",
            json!({"uri": "ferry://times", "name": "times"}),
        ),
        (
            "resourceTemplate",
            "ferry://{pier}",
            json!({"uriTemplate": "ferry://{pier}", "name": "pier"}),
        ),
        ("prompt", "greet", json!({"name": "greet"})),
    ];
    let lists = declared
        .each_ref()
        .map(|(kind, _, it)| format!("{kind}s: [{it}]"));
    fixture(
        scratch,
        "expected-valid/next.yaml",
        NEXT,
        &lists.join("\n"),
        "",
    );
    for (kind, id, expected) in declared {
        let case = json!({"description": "It is kept whole.", "document": "../expected-valid/next.yaml",
            "protocolVersion": NEXT, "kind": kind, "identifier": id, "expected": expected});
        scratch.write(
            &format!("fixtures/projection-fixtures/next-{kind}.json"),
            case.to_string(),
        );
    }
    let video = "tools: [{name: film, inputSchema: {type: object}, examples: {calm: {input: {}, \
        result: {resultType: complete, content: [{type: video, data: AAAA, mimeType: video/mp4}]}}}}]";
    let (by_kind, by_field) = (
        "errors: [mcp.content-block.protocol-version]",
        "errors: [mcp.declaration.field.protocol-version]",
    );
    fixture(scratch, "expected-valid/video.yaml", NEXT, video, "");
    fixture(
        scratch,
        "expected-invalid/video-early.yaml",
        LAST,
        video,
        by_kind,
    );
    fixture(
        scratch,
        "expected-invalid/timeout-early.yaml",
        LAST,
        &lists[0],
        by_field,
    );
    let both = format!("{by_field}, warnings: [mcp.capabilities.logging.deprecated]");
    fixture(
        scratch,
        "expected-invalid/logging-late.yaml",
        NEXT,
        "capabilities: [{logging: {}}]",
        &both,
    );
}

fn add_rules(scratch: &Scratch) {
    let app = |uri: &str, shown: &str, declared: &str| {
        format!(
            "tools:\n  - name: seats\n    inputSchema: {{type: object}}\n    \
             _meta: {{ui: {{resourceUri: '{uri}', visibility: [{shown}]}}}}\n\
             resources: [{{uri: '{declared}', name: plan}}]"
        )
    };
    fixture(
        scratch,
        "expected-valid/app.yaml",
        NEXT,
        &app("ui://plan", "app", "ui://plan"),
        "",
    );
    let rules = [
        (
            "resource-uri",
            "must",
            "invalid",
            "error",
            app("web://plan", "app", "web://plan"),
        ),
        (
            "visibility",
            "must",
            "invalid",
            "error",
            app("ui://plan", "user", "ui://plan"),
        ),
        (
            "resource-declared",
            "should",
            "warning",
            "warning",
            app("ui://cabins", "app", "ui://plan"),
        ),
    ];
    let records = rules.map(|(name, level, folder, outcome, members)| {
        let (id, path) = (format!("mcpdesc.apps.{name}"), format!("expected-{folder}/app-{name}.yaml"));
        fixture(scratch, &path, NEXT, &members, &format!("{outcome}s: [{id}]"));
        json!({
            "id": id, "owner": "mcpdesc", "title": format!("An app's {name}"), "surface": "Tool",
            "summary": "An app is sound.", "description": "Mend the app.", "kind": "mcpdesc-semantic",
            "requirement": level, "enforcement": "internal", "status": "internal",
            "applicability": {"protocolVersions": "independent"},
            "specification": [{"reference": "Apps", "locations": ["sections/09-tools.md#req-apps"]}],
            "fixtures": [
                {"path": path, "pointer": "/tools/0", "outcome": outcome},
                {"path": "expected-valid/app.yaml", "pointer": "/tools/0", "outcome": "passes"},
            ],
        })
    });
    scratch
        .write("rules/apps.yaml", json!({"rules": records}).to_string())
        .write("rules/checks/apps.yaml", APP_CHECKS);
}

fn rename_a_rule(scratch: &Scratch) {
    let mut files = mcprules::builtin().rule_files.into_iter();
    let (file, _) = files.find(|(_, ids)| ids.contains(&FORMER.into())).unwrap();
    scratch
        .edit(&file, &format!("id: {FORMER}"), &format!("id: {RENAMED}"))
        .edit(
            "mcprules.yaml",
            "aliases:\n",
            &format!("aliases:\n  {RENAMED}: {FORMER}\n"),
        );
    let expectations = scratch.read("fixtures/expectations.yaml");
    scratch.write(
        "fixtures/expectations.yaml",
        expectations.replace(FORMER, RENAMED),
    );
}

fn raise_a_level(scratch: &Scratch) {
    let cited = "transport-sse-deprecated.yaml\n        pointer: /transports/0\n        outcome";
    scratch
        .edit(
            "rules/transport.yaml",
            "requirement: should",
            "requirement: must",
        )
        .edit(
            "rules/transport.yaml",
            &format!("expected-warning/{cited}: warning"),
            &format!("expected-invalid/{cited}: error"),
        );
    for name in [
        "transport-sse-deprecated.yaml",
        "transport-sse-by-version.yaml",
    ] {
        let (old, new) = (
            format!("expected-warning/{name}"),
            format!("expected-invalid/{name}"),
        );
        scratch
            .rename(&format!("fixtures/{old}"), &format!("fixtures/{new}"))
            .edit(
                "fixtures/expectations.yaml",
                &format!("{old}:\n  warnings:"),
                &format!("{new}:\n  errors:"),
            );
    }
    let (last, advisory) = ("- /transports/4/type\n", "    mcpdesc.legacy-protocol");
    scratch.edit(
        "fixtures/expectations.yaml",
        &format!("{last}{advisory}"),
        &format!("{last}  warnings:\n{advisory}"),
    );
}

/// Each changed rule with its direction, and the kinds of its causes.
fn changes(report: &Json) -> Vec<String> {
    let change = |rule: &Json| {
        let causes = rule["causes"].as_array().into_iter().flatten();
        let mut kinds = Vec::from_iter(causes.filter_map(|it| it["kind"].as_str()));
        kinds.dedup();
        format!(
            "{} {} {}: {}",
            rule["id"],
            rule["change"],
            rule["behavior"],
            kinds.join(", ")
        )
        .replace('"', "")
    };
    report["rules"]
        .as_array()
        .unwrap()
        .iter()
        .map(change)
        .collect()
}

#[test]
fn a_release_needs_no_rust() {
    let scratch = Scratch::with_our_spec();
    scratch.tag("before");
    add_version(&scratch);
    add_rules(&scratch);
    rename_a_rule(&scratch);
    raise_a_level(&scratch);
    scratch.run(&["conform"]).exits(0);

    let built = scratch.run(&["site"]).exits(0);
    assert!(!format!("{built:?}").contains("not executed"));
    let page = scratch.read("site/mcpdesc/apps-resource-declared.md");
    assert!(
        page.contains("the description lacks the resource `ui://cabins`"),
        "{page}"
    );
    let explained = scratch
        .run(&["explain", "mcpdesc.apps.resource-uri", "--spec", "."])
        .exits(0);
    assert!(
        explained
            .stdout
            .contains("`web://plan` is no URI of an app")
    );

    let report = scratch
        .run(&["diff", "before", "--format", "json"])
        .exits(0)
        .json();
    let changes = changes(&report);
    assert!(
        changes.contains(&format!("{SSE} kept stricter: level")),
        "{changes:#?}"
    );
    let mut rules = report["rules"].as_array().unwrap().iter();
    assert!(rules.any(|it| it["id"] == RENAMED && it["renamedFrom"] == FORMER));
    let differences = report["newVersions"][0]["differences"]
        .as_array()
        .unwrap()
        .iter();
    let differences = differences
        .map(|it| format!("{}: {}", it["direction"], it["description"]).replace('"', ""));
    insta::assert_snapshot!(Vec::from_iter(changes.into_iter().chain(differences)).join("\n"));
}
