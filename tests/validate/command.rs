//! What the commands print, and how they end.

use std::process::Stdio;

use insta::assert_snapshot;
use serde_json::{Value as Json, json};

use crate::common::{Scratch, command};
use crate::document;

const FAULTY: &str = "\
mcpdesc: 0.9.0
info: {name: bac à vélos, version: '2.0'}
protocolVersions: ['2025-11-25', '2026-07-28']
capabilities:
  - logging: {}
tools:
  - name: book
    inputSchema:
      $componentRef: '#/components/schemas/Trip'
components:
  schemas:
    Trip: {type: object, properties: {départ: {type: strng}}}
";

fn valid() -> String {
    document(json!({})).to_string()
}

fn with_faulty() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("a b.mcpdesc.yaml", FAULTY);
    scratch
}

#[test]
fn each_line_format_shows_the_findings() {
    for format in ["text", "short", "github"] {
        let run = with_faulty()
            .run(&["validate", "--format", format])
            .exits(1);
        assert_snapshot!(format, run.stdout);
    }
}

#[test]
fn json_has_positions_the_component_and_the_spec() {
    let result = with_faulty()
        .run(&["validate", "--format", "json"])
        .exits(1)
        .json();
    assert_eq!(result["file"], "a b.mcpdesc.yaml");
    assert_eq!(result["spec"], "built-in (MCP Description 0.9.0)");
    let error = &result["diagnostics"][1];
    assert_eq!((&error["line"], &error["column"]), (&json!(8), &json!(5)));
    assert_eq!(
        error["protocolVersions"],
        json!(["2025-11-25", "2026-07-28"])
    );
    assert_eq!(
        error["relatedLocations"][0]["path"],
        json!(["components", "schemas", "Trip"])
    );
}

#[test]
fn sarif_has_relative_paths_rule_help_and_the_files_left_out() {
    let scratch = with_faulty();
    let full = scratch.path("a b.mcpdesc.yaml").canonicalize().unwrap();
    let log = scratch.run(&[
        "validate",
        "--format",
        "sarif",
        full.to_str().unwrap(),
        "gone.json",
    ]);
    let run = &log.exits(2).json()["runs"][0];
    assert_snapshot!(format!("{:#}", run["results"][0]));
    assert_eq!(run["invocations"][0]["executionSuccessful"], false);
    let rules = run["tool"]["driver"]["rules"].as_array().unwrap();
    let rule = rules
        .iter()
        .find(|rule| rule["id"] == run["results"][0]["ruleId"])
        .unwrap();
    assert!(rule["help"]["markdown"].is_string());
}

#[test]
fn folders_are_searched_in_order_without_ignored_files() {
    let scratch = Scratch::new();
    for name in [
        "z.mcpdesc.json",
        "é/B.MCPDESC.YML",
        ".well-known/a.mcpdesc.yaml",
        "built/c.mcpdesc.json",
        "other.json",
    ] {
        scratch.write(name, valid());
    }
    scratch.write(".gitignore", "built/\n");
    let run = scratch
        .run(&["validate", "--format", "json", ".", "z.mcpdesc.json"])
        .exits(0);
    let file = |line| {
        serde_json::from_str::<Json>(line).unwrap()["file"]
            .as_str()
            .unwrap()
            .replace('\\', "/")
    };
    let files: Vec<String> = run.stdout.lines().map(file).collect();
    assert_eq!(
        files,
        [
            ".well-known/a.mcpdesc.yaml",
            "z.mcpdesc.json",
            "é/B.MCPDESC.YML"
        ]
    );
}

#[test]
fn a_job_that_can_t_be_done_is_no_verdict() {
    let scratch = with_faulty();
    let run = scratch
        .run(&["validate", "gone.json", "a b.mcpdesc.yaml"])
        .exits(2);
    assert!(
        run.stderr.starts_with("error: gone.json: ") && run.stdout.contains("1 file not checked")
    );
    assert!(run.stdout.contains("json-schema.tool-schema.valid"));

    let run = scratch
        .pipe(&["validate", "--format", "json", "-"], &"[".repeat(500))
        .exits(2);
    assert_eq!(
        (&*run.stdout, &*run.stderr),
        (
            "",
            "error: -:1:201: nested deeper than the limit of 200 levels\n"
        )
    );
    assert!(
        Scratch::new()
            .run(&["validate"])
            .exits(2)
            .stderr
            .contains("nothing to check")
    );
    assert!(
        scratch
            .run(&["validate", "--spec", "."])
            .exits(2)
            .stderr
            .contains("no spec here")
    );

    std::fs::File::create(scratch.path("huge.json"))
        .unwrap()
        .set_len(600 << 20)
        .unwrap();
    assert!(
        scratch
            .run(&["validate", "huge.json"])
            .exits(2)
            .stderr
            .contains("larger than the limit of")
    );
}

#[test]
fn warnings_fail_only_under_the_stricter_profile() {
    let warns = document(json!({"capabilities": [{"logging": {}}]})).to_string();
    Scratch::new().pipe(&["validate", "-"], &warns).exits(0);
    let run = Scratch::new()
        .pipe(&["validate", "--deny-warnings", "-"], &warns)
        .exits(1);
    assert!(
        run.stdout
            .contains("stricter than MCP Description conformance")
    );
}

#[test]
fn a_foreign_document_gets_one_message_in_the_formats_for_people() {
    for (text, message) in [
        (
            "mcpdesc: 0.7.0\ninfo: {}\nserver: x\n",
            "is for MCP Description \"0.7.0\"",
        ),
        (
            "openapi: 3.1.0\ninfo: {title: x}\n",
            "not an MCP description",
        ),
    ] {
        let run = Scratch::new().pipe(&["validate", "-"], text).exits(1);
        assert!(
            run.stdout.contains(message) && run.stdout.matches("error[").count() == 1,
            "{run:?}"
        );
        let run = |format| Scratch::new().pipe(&["validate", "--format", format, "-"], text);
        assert_eq!(run("short").stdout.matches("error[").count(), 1);
        assert_eq!(run("github").stdout.matches("::error").count(), 1);
        assert!(run("json").json()["diagnostics"][3].is_object());
    }
}

#[test]
fn windows_forms_give_the_same_findings_and_columns() {
    let short = |bytes: Vec<u8>| {
        Scratch::new()
            .write("a.yaml", bytes)
            .run(&["validate", "--format", "short", "a.yaml"])
            .stdout
    };
    let windows = format!("\u{FEFF}{}", FAULTY.replace('\n', "\r\n"));
    assert_eq!(
        short(windows.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        short(FAULTY.into())
    );
    assert_eq!(short(windows.into()), short(FAULTY.into()));
}

#[test]
fn control_characters_never_come_out_raw() {
    let name = "a\u{1b}[2J\n::error::\u{9b}\u{202e}\u{7f}";
    let text = document(json!({name: 1, "tags": name})).to_string();
    for format in ["text", "short", "json", "sarif", "github"] {
        let run = Scratch::new()
            .pipe(&["validate", "--format", format, "-"], &text)
            .exits(1);
        assert!(
            !run.stdout
                .contains(|c: char| c == '\u{202e}' || (c.is_control() && c != '\n')),
            "{run:?}"
        );
        assert!(!run.stdout.contains("\n::error::"), "{run:?}");
    }
}

#[test]
fn a_long_line_is_cut_to_the_finding() {
    let text = document(json!({"instructions": "é".repeat(5_000), "tags": 7})).to_string();
    let run = Scratch::new().pipe(&["validate", "-"], &text).exits(1);
    assert_snapshot!(run.stdout);
}

#[test]
fn color_follows_the_option_and_the_environment() {
    let scratch = with_faulty();
    let has_color = |arguments: &[&str], variables: &[&str]| {
        let mut command = command(&scratch.path(""));
        command
            .arg("validate")
            .args(arguments)
            .envs(variables.iter().map(|name| (name, "1")));
        command.output().unwrap().stdout.contains(&0x1b)
    };
    assert!(!has_color(&[], &[]));
    assert!(has_color(&["--color", "always"], &[]) && has_color(&[], &["CLICOLOR_FORCE"]));
    assert!(!has_color(&[], &["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_verdict() {
    let (scratch, (reader, writer)) = (with_faulty(), std::io::pipe().unwrap());
    drop(reader);
    let output = command(&scratch.path(""))
        .arg("validate")
        .stdout(Stdio::from(writer))
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()));
}

#[test]
fn explain_shows_lists_and_suggests_rules() {
    let scratch = Scratch::new();
    assert_snapshot!(
        scratch
            .run(&["explain", "mcp.root.meta.protocol-version"])
            .exits(0)
            .stdout
    );
    let list = scratch.run(&["explain"]).exits(0).stdout;
    assert!(
        mcprules::builtin()
            .rules
            .iter()
            .all(|rule| list.contains(&rule.id))
    );
    for typed in ["mcpdesc.tol.members", "tool.members"] {
        let run = scratch.run(&["explain", typed]).exits(2);
        assert!(
            run.stderr.contains("did you mean `mcpdesc.tool.members`?"),
            "{run:?}"
        );
    }
}

#[test]
fn completions_know_the_options() {
    let script = Scratch::new().run(&["completions", "bash"]).exits(0).stdout;
    assert!(script.contains("--deny-warnings") && script.contains("--old-validator"));
}
