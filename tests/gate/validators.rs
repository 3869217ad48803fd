//! `--validator`, with validators that are broken on purpose.

use serde_json::Value;

use crate::common::Scratch;
use crate::{DOCUMENT_RULES, faults, small_spec};

/// Gates a shell script, in which `good FILE...` is a sound validator.
#[track_caller]
fn gate(spec: &Scratch, script: &str, options: &[&str], status: i32) -> Value {
    let binary = env!("CARGO_BIN_EXE_mcprules");
    let good = format!("good() {{ '{binary}' validate --spec . --format json \"$@\"; }}");
    spec.write("my validator.sh", format!("{good}\n{script}\n"));
    let command = [
        "conform",
        "--format",
        "json",
        "--validator",
        "sh 'my validator.sh'",
    ];
    spec.run(&[&command, options].concat()).exits(status).json()
}

/// The cases that didn't pass, as `name: status`.
fn failed(report: &Value) -> Vec<String> {
    let cases = report["cases"].as_array().unwrap().iter();
    let failed = cases.filter(|case| case["status"] != "passed");
    failed
        .map(|case| format!("{}: {}", case["name"], case["status"]).replace('"', ""))
        .collect()
}

/// A validator that runs `misdeed` for one fixture, and is sound for the others.
fn except_for_sse(misdeed: &str) -> String {
    format!("for f; do case $f in *sse.yaml) {misdeed};; *) good \"$f\";; esac; done; exit 0")
}

#[test]
fn a_sound_validator_passes_on_a_folder_and_on_a_revision() {
    let spec = small_spec();
    gate(spec.tag("v1"), "good \"$@\"", &[], 0);
    gate(&spec, "good \"$@\"", &["--spec", "v1"], 0);
    gate(&spec, "for f; do good \"$PWD/$f\"; done", &[], 0);
}

#[test]
fn wrong_crashed_timed_out_and_silent_stay_apart() {
    for (misdeed, outcome, status) in [
        (
            "good \"$f\" | sed 's/\"severity\":\"warning\"/\"severity\":\"note\"/'",
            "wrong",
            1,
        ),
        ("echo Loading", "wrong", 1),
        ("exit 3", "crashed", 2),
        ("kill -9 $$", "crashed", 2),
        ("echo 'TypeError: x' >&2; exit 1", "crashed", 2),
        (":", "silent", 2),
    ] {
        let report = gate(&small_spec(), &except_for_sse(misdeed), &[], status);
        assert_eq!(
            failed(&report),
            [format!("expected-warning/sse.yaml: {outcome}")],
            "{misdeed}"
        );
    }
    let report = gate(
        &small_spec(),
        "exec sleep 60",
        &["--timeout", "0.05", "sse.yaml"],
        2,
    );
    assert_eq!(failed(&report), ["expected-warning/sse.yaml: timed-out"]);
}

#[test]
fn a_process_that_a_validator_leaves_behind_holds_nothing_up() {
    // It keeps both pipes open, and ends once nobody reads them.
    let lingerer = "(while echo >&2; do sleep 1; done) &";
    let script = format!("{lingerer} good \"$@\"");
    gate(&small_spec(), &script, &["--timeout", "86400"], 0);
    let options = ["--timeout", "0.05", "sse.yaml"];
    let report = gate(&small_spec(), "yes >&2", &options, 2);
    assert_eq!(failed(&report), ["expected-warning/sse.yaml: timed-out"]);
}

#[test]
fn right_results_do_not_excuse_the_rest_of_a_run() {
    for (script, status) in [
        ("good \"$@\"; exit 3", 2),
        ("good \"$@\"; good \"$@\"", 1),
        (
            "test $# = 1 && good \"$1\" && exit; test $# = 1 || exit 3",
            2,
        ),
    ] {
        assert!(!failed(&gate(&small_spec(), script, &[], status)).is_empty());
    }
}

#[test]
fn output_is_held_to_the_result_format_and_to_the_fixtures() {
    let edits = [
        r#"s/"valid":true/"valid":false/"#,
        r#"s/"diagnostics"/"findings"/"#,
        r#"s/"path":\["transports",0,"type"\]/"path":"\/transports"/"#,
        r#"s/"protocolVersions":\["2025-03-26"\]/"protocolVersions":[]/"#,
        r#"s/"protocolVersions":\["2025-03-26"\]/"protocolVersions":["2024-11-05"]/"#,
        r#"s/"severity"/"detail":{"kind":"missing-member"},"severity"/"#,
        r#"s/"status":"warning"/"status":"warning","reason":"operation"/"#,
        r#"s/"status":"warning"/"status":"passed"/"#,
        r#"s/"results"/"outcomes"/"#,
        r#"s/"protocolVersion":"2025-03-26",//"#,
        r#"s/"diagnostics":\[.*\],"results"/"diagnostics":[],"results"/"#,
    ];
    let broken = edits.map(|edit| {
        let script = except_for_sse(&format!("good \"$f\" | sed '{edit}'"));
        let faults = faults(&gate(&small_spec(), &script, &[], 1));
        format!("{edit}\n{}\n", faults.join("\n"))
    });
    insta::assert_snapshot!(broken.join("\n"));
}

#[test]
fn the_specs_own_result_schema_decides_what_a_result_may_hold() {
    let script = r#"good "$@" | sed 's/"status"/"took":1,"status"/g'"#;
    let spec = small_spec();
    assert!(faults(&gate(&spec, script, &[], 1))[0].contains("`results/0/took`"));
    gate(
        spec.write("validation/result.schema.json", "{}"),
        script,
        &[],
        0,
    );
}

#[test]
fn its_rule_results_decide_what_is_implemented() {
    let spec = small_spec();
    let ahead = "  - {id: mcpdesc.ahead, owner: mcpdesc, title: Ahead, summary: Ahead, description: Ahead,
     surface: Root, kind: semantic, enforcement: internal, status: internal, applicability: *anywhere,
     specification: [{reference: Root, locations: ['sections/01-rules.md#req-root']}],
     fixtures: [{path: expected-valid/tagged.yaml, pointer: /tags, outcome: passes}]}\n";
    spec.write(DOCUMENT_RULES, spec.read(DOCUMENT_RULES) + ahead);
    let lacking = faults(&gate(&spec, "good \"$@\"", &[], 1)).join("\n");
    assert!(
        lacking.contains("`mcpdesc.ahead`: the `--validator` doesn't implement"),
        "{lacking}"
    );
    let claim = r#"s/"not-evaluated","reason":"not-implemented"/"passed"/"#;
    gate(&spec, &format!("good \"$@\" | sed '{claim}'"), &[], 0);
}

#[test]
fn a_command_that_cannot_start_is_named() {
    let run = small_spec().run(&["conform", "--validator", "./no-such-program"]);
    assert!(run.exits(2).stderr.contains("./no-such-program"));
}

#[test]
fn nothing_that_a_validator_starts_outlives_a_time_out_or_mcprules() {
    use std::io::{BufRead, BufReader, Read};

    for (timeout, is_killed) in [("1", false), ("86400", true)] {
        let spec = small_spec();
        // The pipe has a writer for as long as the grandchild lives.
        let script = "(echo started; sleep 30; echo survived) > alive & wait";
        spec.fifo("alive")
            .write("slow.sh", format!("mkdir once || exit; {script}"));
        let mut gate = crate::common::command(&spec.path(""));
        gate.args([
            "conform",
            "sse.yaml",
            "--validator",
            "sh slow.sh",
            "--timeout",
            timeout,
        ]);
        let mut gate = gate.spawn().unwrap();
        let mut alive = BufReader::new(std::fs::File::open(spec.path("alive")).unwrap());
        let mut said = String::new();
        alive.read_line(&mut said).unwrap();
        if is_killed {
            gate.kill().unwrap();
        }
        gate.wait_with_output().unwrap();
        alive.read_to_string(&mut said).unwrap();
        assert_eq!(said, "started\n");
    }
}

#[test]
fn it_can_vouch_for_a_version_that_mcprules_lacks() {
    let spec = small_spec();
    spec.edit(
        "schema.yaml",
        r#""2025-03-26""#,
        r#""2025-03-26", "2099-01-01""#,
    )
    .edit(
        "view-fixtures/inputs/least.json",
        "2025-03-26",
        "2099-01-01",
    );
    let status = |report: Value| {
        let mut cases = report["cases"].as_array().unwrap().iter();
        cases
            .find(|case| case["name"] == "view-fixtures/unlisted.json")
            .unwrap()["status"]
            .clone()
    };
    assert_eq!(
        status(spec.run(&["conform", "--format", "json"]).json()),
        "not-checked"
    );
    assert_eq!(status(gate(&spec, "good \"$@\"", &[], 1)), "passed");
}
