//! The three commands, as a user runs them.

use insta::assert_snapshot;
use serde_json::json;

use crate::common::{Run, Scratch};

const HEAD: &str = "mcpdesc: 0.9.0\ninfo: {name: kiln, version: 1.0.0}\n";
const NEWEST: &str = "--protocol-version 2026-07-28";

fn described(rest: &str) -> String {
    format!("{HEAD}protocolVersions: ['2026-07-28']\n{rest}")
}

fn with_tool(members: &str) -> String {
    described(&format!("tools:\n- name: fire\n  {members}\n"))
}

/// Runs a command line among the files `a.yaml`, `b.yaml` and so on.
fn run(line: &str, files: &[&str]) -> Run {
    let scratch = Scratch::new();
    for (name, text) in ('a'..).zip(files) {
        scratch.write(&format!("{name}.yaml"), text);
    }
    scratch.run(&line.split(' ').collect::<Vec<_>>())
}

fn failure(line: &str, files: &[&str]) -> String {
    let run = run(line, files).exits(1);
    assert_eq!(run.stdout, "");
    run.stderr
}

#[test]
fn results_are_json_unless_yaml_is_asked_for() {
    let file = with_tool("inputSchema: {type: object, maximum: 18446744073709551617}");
    let json = run(&format!("view a.yaml {NEWEST}"), &[&file]).exits(0);
    let yaml = run(&format!("view a.yaml {NEWEST} --format yaml"), &[&file]).exits(0);
    let list = run(
        &format!("project a.yaml {NEWEST} --kind tool --format yaml"),
        &[&file],
    )
    .exits(0);
    let one = run(
        &format!("project a.yaml {NEWEST} --kind tool --id fire"),
        &[&file],
    )
    .exits(0);
    assert_eq!(json.stderr, "");
    assert_snapshot!([json, yaml, list, one].map(|run| run.stdout).join("\n"));
}

#[test]
fn standard_input_can_be_a_windows_file() {
    let scratch = Scratch::new();
    scratch.write(
        "older.YML",
        format!("{HEAD}protocolVersions: ['2025-11-25']\ninstructions: \"é\\nb\""),
    );
    let input =
        format!("\u{feff}{}", described("instructions: |-\n  é\n  b\n")).replace('\n', "\r\n");
    let merged = scratch
        .pipe(&["merge", "-", "older.YML"], &input)
        .exits(0)
        .json();
    assert_eq!(
        merged["protocolVersions"],
        json!(["2025-11-25", "2026-07-28"])
    );
    assert_eq!(merged["instructions"], "é\nb");
}

#[test]
fn a_conflict_shows_both_places() {
    let merge = |a: &str, b: &str| failure("merge a.yaml b.yaml", &[a, b]);
    let plain = with_tool("inputSchema: {type: object}");
    let second = |members| {
        described(&format!(
            "tools:\n- {{name: vent, inputSchema: {{type: object}}}}\n- name: fire\n  {members}\n"
        ))
    };
    let older = format!("{HEAD}protocolVersions: ['2025-11-25']\n");
    let pipe = |command| {
        described(&format!(
            "transports: [{{type: stdio, command: {command}}}]"
        ))
    };
    let conflicts = [
        merge(
            &with_tool("inputSchema: {type: object, required: [cone]}"),
            &second("inputSchema: {type: object, required: [heat]}"),
        ),
        merge(&plain, &second("inputSchema: {type: object}")),
        merge(
            &plain,
            &with_tool("inputSchema: {type: object}\n  x-fuel: gas"),
        ),
        merge(&pipe("kiln"), &pipe("oven")),
        merge(&older, &pipe("kiln")),
        merge(&older.replace("1.0.0", "2.0.0"), &plain),
        merge(&older, &described("security: []")),
    ];
    assert_snapshot!(conflicts.join("\n"));
}

#[test]
fn only_a_specification_extension_is_called_one() {
    let id = |a, b| failure("merge a.yaml b.yaml", &[&with_tool(a), &with_tool(b)]);
    let icon = id(
        "inputSchema: {type: object}\n  icons: [{src: 'https://a.example/', x-by: me}]",
        "inputSchema: {type: object}\n  icons: [{src: 'https://a.example/'}]",
    );
    assert!(icon.starts_with("error[req-extension-merge]"), "{icon}");
    for other in [
        "inputSchema: {type: object, x-a: 1}",
        "x-a: 1\n  inputSchema: {type: object}\n  title: Fire",
    ] {
        let conflict = id(other, "inputSchema: {type: object}");
        assert!(
            conflict.starts_with("error[req-merge-equivalence]"),
            "{conflict}"
        );
    }
}

#[test]
fn omissions_that_say_nothing_are_no_conflict() {
    let prompt = |arguments| {
        let example = format!("{{{arguments}result: {{resultType: complete, messages: []}}}}");
        described(&format!(
            "prompts: [{{name: glaze, examples: {{one: {example}}}}}]\n"
        ))
    };
    let hinted = |uri| prompt("arguments: {}, ") + "$schema: " + uri;
    let merged = run("merge a.yaml b.yaml", &[&prompt(""), &hinted("urn:a")]).exits(0);
    assert_eq!(merged.json()["$schema"], "urn:a");
    let conflict = failure(
        "merge a.yaml b.yaml c.yaml",
        &[&prompt(""), &hinted("urn:a"), &hinted("urn:b")],
    );
    assert!(
        conflict.contains("b.yaml:5:") && conflict.contains("c.yaml:5:"),
        "{conflict}"
    );
}

#[test]
fn each_failure_is_named() {
    let loose = with_tool("inputSchema: {type: [object]}");
    let invalid = with_tool("title: Fire");
    let scoped = with_tool("protocolVersions: ['2025-11-25']\n  inputSchema: {type: object}")
        .replace("['2026-07-28']", "['2025-11-25', '2026-07-28']");
    let project = format!("project a.yaml {NEWEST} --kind tool --id");
    let failures = [
        failure("view a.yaml --protocol-version 2024-11-05", &[&loose]),
        failure("merge a.yaml b.yaml c.yaml", &[&invalid, &loose, "a: *b"]),
        failure(&format!("{project} fire"), &[&invalid]),
        failure(&format!("{project} fir"), &[&loose]),
        failure(&format!("{project} fire"), &[&scoped]),
        failure(&format!("{project} fire"), &[&loose]),
    ];
    assert_snapshot!(failures.join("\n"));
}

#[test]
fn warnings_are_counted_beside_the_result() {
    let file = described("transports: [{type: sse, url: 'https://a.example/'}]");
    let run = run(&format!("view a.yaml {NEWEST}"), &[&file]).exits(0);
    assert_eq!(
        run.stderr,
        "note: a.yaml has 1 warning; see `mcprules validate`\n"
    );
    assert_eq!(run.json()["transports"][0]["type"], "sse");
}

#[test]
fn an_identifier_may_open_with_a_hyphen() {
    let file = described("prompts: [{name: -glaze}]");
    let line = format!("project a.yaml {NEWEST} --kind prompt --id -glaze");
    assert_eq!(
        run(&line, &[&file]).exits(0).json(),
        json!({"name": "-glaze"})
    );
}

#[test]
fn a_job_that_cannot_be_done_is_no_verdict() {
    let deep = described(&format!("x-deep: {}{}", "[".repeat(250), "]".repeat(250)));
    let uses = (0..600).map(|n| {
        format!("- {{name: t{n}, inputSchema: {{$componentRef: '#/components/schemas/Big'}}}}\n")
    });
    let big = format!(
        "components: {{schemas: {{Big: {{type: object, title: {}}}}}}}\n",
        "a".repeat(1 << 20)
    );
    let huge = described(&format!("{big}tools:\n{}", uses.collect::<String>()));
    for (line, file, cause) in [
        ("merge a.yaml absent.yaml".into(), &deep, "absent.yaml"),
        ("merge - -".into(), &deep, "standard input"),
        (format!("view a.yaml {NEWEST}"), &deep, "nested deeper"),
        (
            format!("project a.yaml {NEWEST} --kind tools"),
            &deep,
            "resourceTemplate",
        ),
        (
            format!("project a.yaml {NEWEST} --kind tool"),
            &huge,
            "256 MiB",
        ),
    ] {
        let run = run(&line, &[file]).exits(2);
        assert!(
            run.stdout.is_empty() && run.stderr.contains(cause),
            "{run:?}"
        );
    }
}

#[test]
fn a_drafts_new_version_has_no_view_and_no_projection() {
    let scratch = Scratch::with_our_spec();
    scratch.edit(
        "rules/document.schema.yaml",
        r#""2026-07-28"]"#,
        r#""2026-07-28", "2099-01-01"]"#,
    );
    scratch.write(
        "a.yaml",
        format!("{HEAD}protocolVersions: ['2026-07-28', '2099-01-01']"),
    );
    let rest = ["a.yaml", "--spec", ".", "--protocol-version", "2099-01-01"];
    for command in [&["view"][..], &["project", "--kind", "tool"]] {
        let run = scratch.run(&[command, &rest].concat());
        run.refuses("json-schema.tool-schema.valid")
            .refuses("in MCP 2099-01-01");
    }
}

#[test]
fn control_characters_stay_escaped() {
    let file = |title| {
        described(&format!(
            r#"tools: [{{name: "\e[2J\x9b", title: {title}, inputSchema: {{type: object}}}}]"#
        ))
    };
    let view = run(&format!("view a.yaml {NEWEST}"), &[&file("a")]).exits(0);
    assert_eq!(view.json()["tools"][0]["name"], "\x1b[2J\u{9b}");
    let conflict = failure(
        "merge a.yaml b.yaml --color never",
        &[&file("a"), &file("b")],
    );
    assert!(conflict.contains(r"\u{1b}[2J\u{9b}"), "{conflict}");
    assert!(!(view.stdout + &conflict).contains(['\x1b', '\u{9b}']));
}

#[test]
fn a_long_text_is_written_whole() {
    let text = "é\u{7f}€".repeat(40_000);
    let document = described(&format!("instructions: {}", serde_json::json!(text)));
    let merged = run("merge a.yaml", &[&document.replace('\u{7f}', "\\x7f")]).exits(0);
    assert_eq!(merged.json()["instructions"], text);
}

#[test]
fn an_input_that_was_not_checked_has_no_result() {
    let scratch = Scratch::with_our_spec();
    scratch.edit(
        "rules/document.yaml",
        "id: mcpdesc.tags.references",
        "id: mcpdesc.labels.known",
    );
    scratch
        .write("a.yaml", with_tool("inputSchema: {type: object}"))
        .write("b.yaml", "[]");
    let run = |line: &str| scratch.run(&format!("{line} --spec .").split(' ').collect::<Vec<_>>());
    for line in [
        format!("view a.yaml {NEWEST}"),
        format!("project a.yaml {NEWEST} --kind tool"),
        "merge a.yaml a.yaml".into(),
    ] {
        let run =
            run(&line).refuses("a.yaml: no verdict, as there is no check for mcpdesc.labels.known");
        assert_eq!(run.stdout, "");
    }
    run("merge a.yaml b.yaml").exits(1);
}

#[test]
fn the_inputs_of_a_merge_share_the_limits() {
    let head = r#""mcpdesc": "0.9.0", "info": {"name": "a", "version": "1"}, "protocolVersions": ["2026-07-28"]"#;
    let scratch = Scratch::new();
    scratch.write(
        "a.json",
        format!(r#"{{{head}, "x-data": [{}0]}}"#, "0,".repeat(2_600_000)),
    );
    let run = scratch.run(&["merge", "a.json", "a.json"]).exits(2);
    assert!(
        run.stderr
            .contains("together have more than the limit of 5000000 values")
    );
}
