//! Filters, recording and the output formats.

use insta::assert_snapshot;

use crate::common::Scratch;
use crate::{EXPECTATIONS, TRANSPORT_RULES, small_spec};

/// A fixture that has changed, with text that must not reach any output raw, and a faulty record.
fn broken_spec() -> Scratch {
    let spec = small_spec();
    let member = r#""\e[2J<b>|%0A\n::x": 1"#;
    spec.edit(
        "fixtures/expected-invalid/nameless-tag.yaml",
        "color: red",
        &format!("{{name: fern, {member}}}"),
    );
    spec.edit(TRANSPORT_RULES, "tier: 3", "tier: 5");
    spec
}

#[test]
fn every_format_reports_all_faults_and_keeps_text_as_text() {
    let spec = broken_spec();
    for format in ["text", "json", "junit", "github", "markdown"] {
        let report = spec.run(&["conform", "--format", format]).exits(1).stdout;
        assert!(!report.contains('\x1b') && !report.contains("\n::x"));
        assert_snapshot!(format, report);
    }
}

#[test]
fn the_entry_to_paste_makes_the_fixture_pass() {
    let spec = broken_spec();
    let report = spec
        .run(&["conform", "nameless", "--format", "json"])
        .exits(1)
        .json();
    let old =
        "expected-invalid/nameless-tag.yaml:\n  errors:\n    mcpdesc.tag.members: [/tags/1]\n";
    spec.edit(
        EXPECTATIONS,
        old,
        report["cases"][0]["entry"].as_str().unwrap(),
    );
    spec.run(&["conform", "nameless"]).exits(0);
}

#[test]
fn a_filter_selects_by_fixture_or_by_rule() {
    let spec = broken_spec();
    let selected = |filter, status| {
        let report = spec
            .run(&["conform", filter, "--format", "json"])
            .exits(status)
            .json();
        let cases = report["cases"].as_array().unwrap().iter();
        cases
            .map(|case| case["name"].as_str().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let (sse, tagged) = ("expected-warning/sse.yaml", "expected-valid/tagged.yaml");
    assert_eq!(selected("sse.yaml", 0), sse);
    assert_eq!(selected("./fixtures/expected-warning/sse.yaml", 0), sse);
    assert_eq!(selected("fixtures/expected-warning/", 0), sse);
    assert_eq!(selected("fixtures/expected-warning", 0), sse);
    assert_eq!(
        selected("mcp.transport.legacy-sse.deprecated", 0),
        format!("{tagged} {sse}")
    );
    assert_eq!(
        selected("streamable", 1),
        format!("expected-invalid/early-http.yaml {tagged}")
    );
    let complaint = spec
        .run(&["conform", "mcpdesc.tag.membres"])
        .exits(2)
        .stderr;
    assert!(
        complaint.contains("did you mean `mcpdesc.tag.members`?"),
        "{complaint}"
    );
}

#[test]
fn a_rule_is_selected_where_it_newly_reports() {
    let spec = small_spec();
    spec.edit(
        "fixtures/expected-warning/sse.yaml",
        "transports:",
        "tags: [{}]\ntransports:",
    );
    let report = spec
        .run(&["conform", "mcpdesc.tag.members"])
        .exits(1)
        .stdout;
    assert!(report.contains("unexpected error `mcpdesc.tag.members` at `/tags/0`"));
}

#[test]
fn recording_creates_the_file() {
    let spec = small_spec();
    spec.run(&["conform", "--record", "--expectations", "new/list.yaml"])
        .exits(0);
    assert_snapshot!(spec.read("new/list.yaml"));
    spec.run(&["conform", "--expectations", "new/list.yaml"])
        .exits(0);
}

#[test]
fn recording_only_appends() {
    let spec = small_spec();
    let old =
        "\u{feff}# Keep me.\r\nexpected-valid/tagged.yaml: {errors: [mcpdesc.tag.members]} # wrong";
    spec.write(EXPECTATIONS, old);
    spec.run(&["conform", "--record", "sse.yaml"]).exits(0);
    let added = "\r\nexpected-warning/sse.yaml:\r\n  warnings:\r\n    \
                 mcp.transport.legacy-sse.deprecated: [/transports/0/type]\r\n";
    assert_eq!(spec.read(EXPECTATIONS), format!("{old}{added}"));
    let report = spec.run(&["conform", "--record"]).exits(1).stdout;
    assert!(report.contains("2 new expectations") && report.contains("3 of 4 pass"));
    assert!(
        spec.read(EXPECTATIONS)
            .starts_with(&format!("{old}{added}"))
    );
}

#[test]
fn recording_refuses_a_fixture_that_contradicts_its_folder_or_a_citation() {
    let spec = small_spec();
    spec.write(EXPECTATIONS, "{}\n")
        .write("fixtures/expected-valid/bare.json", "{}");
    spec.edit(
        "fixtures/expected-invalid/nameless-tag.yaml",
        "name: moss\n  - color: red",
        "{}\n  - name: moss",
    );
    let report = spec.run(&["conform", "--record"]).exits(1).stdout;
    assert!(report.contains("contradicts its folder") && report.contains("contradicts a citation"));
    let recorded = spec.read(EXPECTATIONS);
    assert!(
        recorded.contains("tagged") && !recorded.contains("bare") && !recorded.contains("nameless")
    );
}

#[test]
fn recording_extends_whatever_the_gate_reads() {
    let spec = small_spec();
    let entry = "expected-valid/tagged.yaml: {}";
    for (before, after) in [
        (format!("%YAML 1.2\n---\n{entry}\n"), "... # End.\n"),
        (format!("# Indented.\n  {entry}\n"), ""),
        (
            "--- {".into(),
            "expected-valid/tagged.yaml: {}} # Braces.\n",
        ),
        ("---\n# None yet.\n".into(), "..."),
    ] {
        spec.write(EXPECTATIONS, format!("{before}{after}"));
        spec.run(&["conform", "--record"]).exits(0);
        spec.run(&["conform"]).exits(0);
        let text = spec.read(EXPECTATIONS);
        assert!(text.starts_with(&before) && text.ends_with(after), "{text}");
    }
    for (name, text) in [
        ("a.json", "{}"),
        ("b.yaml", "--- {} # None.\n"),
        ("c.yaml", "null"),
    ] {
        spec.write(name, text)
            .run(&["conform", "--record", "--expectations", name])
            .exits(0);
        spec.run(&["conform", "--expectations", name]).exits(0);
    }
    serde_json::from_str::<serde_json::Value>(&spec.read("a.json")).unwrap();
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let text = format!("\u{feff}# Größe\r\n{entry}\r\n");
        let old: Vec<u8> = text.encode_utf16().flat_map(bytes).collect();
        spec.write(EXPECTATIONS, &old)
            .run(&["conform", "--record"])
            .exits(0);
        spec.run(&["conform"]).exits(0);
        assert!(
            std::fs::read(spec.path(EXPECTATIONS))
                .unwrap()
                .starts_with(&old)
        );
    }
}

#[test]
fn recording_leaves_a_file_that_it_cannot_extend() {
    let spec = small_spec();
    let anchored = "&all {expected-valid/tagged.yaml: {}}\n";
    spec.write(EXPECTATIONS, anchored).tag("v1");
    spec.run(&["conform", "--record"]).exits(2);
    spec.run(&["conform", "--record", "--spec", "v1"]).exits(2);
    assert_eq!(spec.read(EXPECTATIONS), anchored);
}

#[test]
#[cfg(unix)]
fn a_first_recording_that_cannot_write_leaves_nothing() {
    let spec = small_spec();
    let full_disk =
        "trap '' XFSZ; ulimit -f 0; exec \"$0\" conform --record --expectations new/list.yaml";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", full_disk, env!("CARGO_BIN_EXE_mcprules")]);
    let output = shell.current_dir(spec.path("")).output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{output:?}");
    assert_eq!(spec.path("new").read_dir().unwrap().count(), 0);
}
