//! What `validate` writes for programs, and about what it didn't check.

use insta::assert_snapshot;
use serde_json::{Value as Json, json};

use crate::common::{Run, Scratch, run_in};
use crate::document;

const LOGGING: &str = "mcp.capabilities.logging.deprecated";

/// A description with some errors, each on its own line.
fn with_errors(count: usize) -> String {
    format!("{:#}", document(json!({"tools": vec![1; count]})))
}

fn with_a_warning() -> String {
    document(json!({"capabilities": [{"logging": {}}]})).to_string()
}

/// Our spec, with one text replaced in the file of a rule.
fn spec_with(rule: &str, old: &str, new: &str) -> Scratch {
    let (scratch, spec) = (Scratch::with_our_spec(), mcprules::builtin());
    scratch.edit(spec.rule_file(rule).unwrap().0, old, new);
    scratch
}

fn sarif(run: Run, status: i32) -> Json {
    run.exits(status).json()["runs"][0].take()
}

fn results(run: &Json) -> &[Json] {
    run["results"].as_array().unwrap()
}

fn uri(result: &Json) -> &Json {
    &result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
}

#[test]
fn a_rule_without_a_check_leaves_no_verdict_in_any_format() {
    let scratch = spec_with(LOGGING, &format!("id: {LOGGING}"), "id: mcp.future");
    scratch
        .write("quiet.json", with_a_warning())
        .write("wrong.json", with_errors(1));
    let run = |format, file| scratch.run(&["validate", "--spec", ".", "--format", format, file]);
    let lines = ["text", "short", "github"].map(|it| run(it, "quiet.json").exits(2).stdout);
    assert_snapshot!(lines.join("\n"));

    let result = run("json", "quiet.json").exits(2).json();
    assert_eq!([&result["valid"], &result["complete"]], [true, false]);
    assert_eq!(
        result["notChecked"],
        json!([{"rule": "mcp.future", "protocolVersions": ["2026-07-28"]}])
    );
    let invocation = &sarif(run("sarif", "quiet.json"), 2)["invocations"][0];
    let notification = &invocation["toolExecutionNotifications"][0];
    assert_eq!(invocation["executionSuccessful"], false);
    assert_eq!(uri(notification), "quiet.json");
    assert!((notification["message"].to_string()).contains("mcp.future in MCP 2026-07-28"));

    for format in ["text", "short", "json", "sarif", "github"] {
        run(format, "wrong.json").exits(1);
    }
}

#[test]
fn text_says_when_errors_stopped_the_later_checks() {
    let tool = |schema| document(json!({"tools": [{"name": "a", "inputSchema": schema}]}));
    let dangling = tool(json!({"$componentRef": "#/components/schemas/Gone"}));
    let judged = tool(json!({"type": "object", "properties": {"a": {"type": "nonsense"}}}));
    for (text, cause) in [
        ("{".into(), Some("syntax")),
        (with_errors(1), Some("structure")),
        (dangling.to_string(), Some("references")),
        (judged.to_string(), None),
    ] {
        let run = Scratch::new().pipe(&["validate", "-"], &text).exits(1);
        let note = run.stdout.lines().find(|it| it.contains("did not run"));
        assert_eq!(note.and_then(|it| it.rsplit(' ').next()), cause);
    }
}

#[test]
fn many_findings_come_out_whole_and_in_order() {
    let scratch = Scratch::new();
    let counts = [3, 9_000, 1, 4_097, 4_096, 2];
    for (index, count) in counts.into_iter().enumerate() {
        scratch.write(&format!("{index}.mcpdesc.json"), with_errors(count));
    }
    let run = |format| scratch.run(&["validate", "--format", format]).exits(1);
    let found = |line: &str| {
        let result: Json = serde_json::from_str(line).unwrap();
        result["diagnostics"].as_array().unwrap().len()
    };
    assert!(run("json").stdout.lines().map(found).eq(counts));
    let short = run("short").stdout;
    let place = |line: &str| {
        let (file, rest) = line.split_once(".mcpdesc.json:")?;
        Some((file.parse().ok()?, rest.split(':').next()?.parse().ok()?))
    };
    let places: Vec<(usize, usize)> = short.lines().filter_map(place).collect();
    assert!(places.is_sorted_by(|a, b| a < b));
    assert_eq!(places.len(), counts.iter().sum::<usize>());
}

/// The most memory that a run has had by the time that it prints its last document.
#[cfg(target_os = "linux")]
fn peak_kilobytes(scratch: &Scratch, copies: usize) -> usize {
    use std::io::{BufRead, BufReader};
    let name = "n".repeat(900);
    let tool = json!({"name": "t", "inputSchema": {"type": "object"}, "examples": {
        name: {"input": {}, "result": {"content": vec![1; 1_000]}}}});
    let text = document(json!({"tools": [tool]})).to_string();
    for index in 0..copies {
        scratch.write(&format!("{index}.mcpdesc.json"), &text);
    }
    let mut child = crate::common::command(&scratch.path(""))
        .env("RAYON_NUM_THREADS", "2")
        .args(["validate", "--format", "json"])
        .spawn()
        .unwrap();
    // The last line is more than a pipe holds, so the process is still there.
    let mut lines = BufReader::new(child.stdout.take().unwrap()).split(b'\n');
    lines.nth(copies - 2).unwrap().unwrap();
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    drop(lines);
    child.wait().unwrap();
    let peak = status.split_once("VmHWM:").unwrap().1;
    peak.split_whitespace().next().unwrap().parse().unwrap()
}

#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_with_the_number_of_files() {
    let scratch = Scratch::new();
    let (few, many) = (peak_kilobytes(&scratch, 20), peak_kilobytes(&scratch, 100));
    assert!(many < few + 60_000, "{few} kB, then {many} kB");
}

#[test]
fn paths_start_at_the_root_of_the_repository() {
    let scratch = Scratch::new();
    for name in ["repo/a/x.json", "repo/b/x.json", "loose/x.json"] {
        scratch.write(name, with_errors(1));
    }
    scratch.git(&["init", "-q", "repo"]);
    let paths = |folder: &str, file: &str| {
        let run = |it| {
            run_in(
                &scratch.path(folder),
                &["validate", "--format", it, file],
                "",
            )
        };
        let annotation = run("github").exits(1).stdout;
        let file = annotation.split(['=', ',']).nth(1).unwrap().to_owned();
        let uri = uri(&results(&sarif(run("sarif"), 1))[0]).clone();
        (file, uri.as_str().unwrap().to_owned())
    };
    let full = scratch.path("repo/b/x.json");
    for (folder, file, wanted) in [
        ("repo", "./a/x.json", "a/x.json"),
        ("repo/a", "x.json", "a/x.json"),
        ("repo/a", "../b/x.json", "b/x.json"),
        ("repo/a", full.to_str().unwrap(), "b/x.json"),
        ("", "repo/a/x.json", "a/x.json"),
        ("", "loose/../loose/x.json", "loose/x.json"),
    ] {
        assert_eq!(paths(folder, file), (wanted.into(), wanted.into()));
    }
    let (file, uri) = paths("repo", "../loose/x.json");
    assert!(file.ends_with("/loose/x.json") && !file.contains(".."));
    assert!(uri.starts_with("file:///") && uri.ends_with("/loose/x.json"));
}

#[test]
fn github_gets_ten_annotations_of_each_severity_and_the_rest_as_log_lines() {
    let scratch = Scratch::new();
    for index in 0..11 {
        scratch.write(&format!("a{index:02}.mcpdesc.json"), with_a_warning());
    }
    scratch.write("z##[group].mcpdesc.json", with_errors(12));
    let run = scratch.run(&["validate", "--format", "github"]).exits(1);
    let (commands, log): (Vec<_>, Vec<_>) = run.stdout.lines().partition(|it| it.starts_with("::"));
    let kinds = commands.iter().map(|it| it.split(' ').next().unwrap());
    assert!(kinds.eq([&["::error"; 10][..], &["::warning"; 10], &["::notice"]].concat()));
    assert_snapshot!(format!("{}\n{}", log.join("\n"), commands[20]));
}

#[test]
fn sarif_stops_at_what_code_scanning_takes_and_errors_go_first() {
    let scratch = Scratch::new();
    (scratch.write("a.mcpdesc.json", with_a_warning()))
        .write("b.mcpdesc.json", with_errors(24_999))
        .write("c.mcpdesc.json", with_errors(3));
    let run = sarif(scratch.run(&["validate", "--format", "sarif"]), 1);
    assert_eq!(results(&run).len(), 25_000);
    assert!(results(&run).iter().all(|it| it["level"] == "error"));
    let notification = &run["invocations"][0]["toolExecutionNotifications"][0];
    assert!((notification["message"].to_string()).contains("3 findings left out"));
}

#[test]
fn sarif_messages_hold_no_placeholder_link_or_html() {
    let rule = "  - { id: mcp.future, owner: mcp, title: '{0}', summary: '[a](1)', surface: S,
      kind: semantic, enforcement: internal, status: internal, specification: [], fixtures: [],
      description: '<img src=x> [b](javascript:c) [d](https://example.com) `{1}`' }";
    let scratch = Scratch::with_our_spec();
    scratch.write("rules/future.yaml", format!("rules:\n{rule}\n"));
    let text = document(json!({r"{0}\[e](1)": 1})).to_string();
    let arguments = ["validate", "--spec", ".", "--format", "sarif", "-"];
    let run = sarif(scratch.pipe(&arguments, &text), 1);
    let message = results(&run)[0]["message"]["text"].as_str().unwrap();
    assert!(message.contains(r"`{{0}}\\\[e\](1)`"), "{message}");
    let mut rules = run["tool"]["driver"]["rules"].as_array().unwrap().iter();
    let rule = rules.find(|it| it["id"] == "mcp.future").unwrap();
    assert_snapshot!(format!("{rule:#}"));
}

#[test]
fn fingerprints_tell_results_apart_and_outlast_edits_elsewhere() {
    let fingerprints = |text: &str| -> Vec<Json> {
        let arguments = ["validate", "--format", "sarif", "-"];
        let run = sarif(Scratch::new().pipe(&arguments, text), 1);
        let results = results(&run).iter();
        results
            .map(|it| it["partialFingerprints"].clone())
            .collect()
    };
    let text = with_errors(60);
    let before = fingerprints(&text);
    for key in ["primaryLocationLineHash", "finding/v1"] {
        let values: std::collections::HashSet<_> = before.iter().map(|it| &it[key]).collect();
        assert_eq!(values.len(), 60);
    }
    let edited = text.replacen('{', "{\n\"instructions\": \"Sail.\",", 1);
    assert_eq!(fingerprints(&edited.replace('\n', "\r\n\t")), before);
}
