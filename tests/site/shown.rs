//! What examples and proofs show: their scopes, marks, fixes and addresses.

use crate::common::Scratch;
use crate::spec::{self, INFO_HTML, INFO_PAGE, LOGGING_PAGE, RULES};

const LOGGING_HTML: &str = "site/mcp/capabilities-logging-deprecated/index.html";

/// The added and the removed lines of a Markdown page's first fix.
fn changes(page: &str) -> Vec<String> {
    let (_, rest) = page.split_once("```diff\n").unwrap();
    let lines = rest.lines().take_while(|line| !line.starts_with("```"));
    let changed = lines.filter(|line| line.starts_with(['+', '-']));
    changed.map(|it| it.split_whitespace().collect()).collect()
}

#[test]
fn an_example_is_badged_with_its_own_scope() {
    let scratch = spec::small();
    let fixture = "protocolVersions: ['2025-06-18', '2025-11-25', '2026-07-28']\n\
                   capabilities:\n  - protocolVersions: ['2026-07-28']\n    logging: {}\n";
    scratch.write("fixtures/expected-warning/logs.yaml", fixture);
    for pointer in ["/capabilities/0/logging", "/capabilities", "''"] {
        let cited = format!("logs.yaml, pointer: {pointer}, outcome: warning");
        let records = spec::small().read(RULES);
        let old = "logs.yaml, pointer: /capabilities/0, outcome: warning";
        scratch.write(RULES, records.replace(old, &cited));
        scratch.run(&["site"]).exits(0);
        let badge = "Logs</span></a> <span class=\"badge\">MCP 2026-07-28<";
        assert!(scratch.read(LOGGING_HTML).contains(badge), "{pointer}");
    }
}

#[test]
fn a_twin_lends_only_the_part_that_mends() {
    let scratch = spec::small();
    let document = |version, title| {
        format!(
            r#"{{"protocolVersions": ["2025-11-25"], "x-note": "{title}",
                "info": {{"name": "a", "title": "{title}", "version": {version}}}}}"#
        )
    };
    scratch.write(
        "fixtures/expected-invalid/number.json",
        document("{}", "one"),
    );
    scratch.write(
        "fixtures/expected-valid/text.json",
        document("\"1\"", "two"),
    );
    scratch.run(&["site"]).exits(0);
    let expected = [r#"-"version":{}"#, r#"+"version":"1""#];
    assert_eq!(changes(&scratch.read(INFO_PAGE)), expected);
}

#[test]
fn a_finding_shows_its_own_fix_before_a_twin() {
    let scratch = spec::small();
    scratch.edit("fixtures/expected-valid/text.json", "\"1\"", "\"two\"");
    scratch.run(&["site"]).exits(0);
    let page = scratch.read(INFO_PAGE);
    assert!(page.contains("**The fix**, as `mcprules validate --fix` makes it"));
    assert_eq!(changes(&page), [r#"-"version":1"#, r#"+"version":"1""#]);
}

#[test]
fn the_address_of_an_example_outlasts_the_others() {
    let scratch = spec::small();
    let first = "      - { path: expected-invalid/number.json, pointer: /info, outcome: error }\n";
    let again = first.replace("/info", "/info/version");
    for citations in [first.to_owned(), again + first] {
        scratch.write(RULES, spec::small().read(RULES).replace(first, &citations));
        scratch.run(&["site"]).exits(0);
        let html = scratch.read(INFO_HTML);
        assert!(html.contains("id=\"example-invalid-number-info\""));
    }
    assert!(
        scratch
            .read(INFO_PAGE)
            .contains("#### Number, at /info/version\n")
    );
}

#[test]
fn a_proof_is_the_smallest_fixture_that_the_rule_cites() {
    let scratch = spec::small();
    let logs = |padding| {
        format!(
            "#{}\nprotocolVersions: ['2026-07-28']\ncapabilities: [logging: {{}}]\n",
            ".".repeat(padding)
        )
    };
    let cited = "      - { path: expected-warning/logs.yaml, pointer: /capabilities/0, outcome: warning }\n";
    (scratch.write("fixtures/expected-warning/logs.yaml", logs(90)))
        .write("fixtures/expected-warning/a-tiny.yaml", logs(0))
        .write("fixtures/expected-warning/small.yaml", logs(9))
        .edit(
            RULES,
            cited,
            &(cited.to_owned() + &cited.replace("logs.", "small.")),
        );
    scratch.run(&["site"]).exits(0);
    let proof = "it reports in `expected-warning/small.yaml`";
    assert!(scratch.read(LOGGING_PAGE).contains(proof));
}

#[test]
fn a_part_of_an_output_is_not_called_the_output() {
    let scratch = Scratch::with_our_spec();
    let spec = mcprules::builtin();
    let rule = spec.rule("mcpdesc.projection.native-schema").unwrap();
    let (file, _) = spec.rule_file(&rule.id).unwrap();
    let case = r#"{"description": "A tool.", "protocolVersion": "2025-11-25", "kind": "tool",
        "identifier": "a", "expected": {"name": "a", "inputSchema": {"type": "object"}},
        "document": {"mcpdesc": "0.9.0", "info": {"name": "b", "version": "1"},
          "protocolVersions": ["2025-11-25"],
          "tools": [{"name": "a", "inputSchema": {"type": "object"}}]}}"#;
    scratch.write("fixtures/projection-fixtures/part.json", case);
    let mut records: serde_json::Value = mcprules::Source::new(file, scratch.read(file))
        .parse_yaml()
        .unwrap();
    let all = records["rules"].as_array_mut().unwrap();
    all.iter_mut().find(|it| it["id"] == *rule.id).unwrap()["fixtures"] = serde_json::json!([
        { "path": "projection-fixtures/part.json", "pointer": "/expected/inputSchema", "outcome": "passes" }
    ]);
    scratch.write(file, records.to_string());
    scratch.run(&["site"]).exits(0);

    let page = scratch.read("site/mcpdesc/projection-native-schema.md");
    assert!(page.contains("**Part of the output**") && !page.contains("**Output**"));
    let html = scratch.read("site/mcpdesc/projection-native-schema/index.html");
    let (_, output) = html.split_once("<strong>Output</strong>").unwrap();
    assert!(output.contains("\"name\"") && output.contains("tone selected"));
}
