//! Faults in fixtures, cases, expectations and citations, each planted alone.

use std::path::Path;

use insta::assert_snapshot;

use crate::common::ROOT;
use crate::{
    DOCUMENT_RULES, EXPECTATIONS, TRANSPORT_RULES, copy, faults_after, faults_after_each,
    small_spec,
};

#[test]
fn a_sound_spec_passes_and_says_what_was_left() {
    let spec = small_spec();
    spec.write("fixtures/conversion/old.json", "{}");
    spec.write("fixtures/README.md", "")
        .write("fixtures/expected-valid/.gitkeep", "");
    assert_snapshot!(spec.run(&["conform"]).exits(0).stdout);
}

#[test]
fn a_windows_checkout_gives_the_same_report() {
    let folder = Path::new(ROOT).join("tests/gate/spec");
    let reports = ["\n", "\r\n"].map(|line_break| {
        let spec = copy(&folder, |bytes| {
            let text = String::from_utf8(bytes).unwrap().replace("\r\n", "\n");
            text.replace('\n', line_break).into_bytes()
        });
        spec.run(&["conform"]).exits(0);
        let stale = spec.read(EXPECTATIONS).replace("/tags/1", "/tags/0");
        spec.write(EXPECTATIONS, format!("\u{feff}{stale}"));
        spec.run(&["conform"]).exits(1).stdout
    });
    assert_eq!(reports[0], reports[1]);
}

#[test]
fn a_revision_is_gated_without_a_checkout() {
    let spec = small_spec();
    spec.tag("v1")
        .write("fixtures/expected-valid/tagged.yaml", "[]");
    spec.run(&["conform"]).exits(1);
    spec.run(&["conform", "--spec", "v1"]).exits(0);
}

#[test]
fn findings_are_exactly_the_expected_ones() {
    let edits = [
        ("[/tags/1]", "[/tags/0]"),
        ("[/tags/1]", "[/tags/1, /tags/7]"),
        ("warnings: [", "errors: ["),
        (
            "tagged.yaml: {}",
            "tagged.yaml: {warnings: [mcpdesc.tag.member]}",
        ),
        ("expected-valid/tagged.yaml", "expected-valid/taged.yaml"),
    ];
    assert_snapshot!(faults_after_each(EXPECTATIONS, &edits));
}

#[test]
fn a_fixture_belongs_in_its_folder_whatever_its_expectation() {
    assert_snapshot!(faults_after(|spec| {
        let (sse, nameless) = (
            "expected-warning/sse.yaml",
            "expected-invalid/nameless-tag.yaml",
        );
        spec.write(
            "fixtures/expected-valid/a.yaml",
            spec.read(&format!("fixtures/{sse}")),
        );
        spec.write(
            "fixtures/expected-warning/b.yaml",
            spec.read(&format!("fixtures/{nameless}")),
        );
        spec.write(
            "fixtures/expected-invalid/c.JSON",
            r#"{"protocolVersions": []}"#,
        );
        let entries = "expected-valid/a.yaml: {warnings: [mcp.transport.legacy-sse.deprecated]}\n\
                       expected-warning/b.yaml: {errors: [mcpdesc.tag.members]}\n\
                       expected-invalid/c.JSON: {}\n";
        spec.write(EXPECTATIONS, spec.read(EXPECTATIONS) + entries);
    }));
}

#[test]
fn nothing_lies_among_the_fixtures_unrun() {
    assert_snapshot!(faults_after(|spec| {
        for stray in [
            "fixtures/expected-valid/tagged.yaml.orig",
            "fixtures/expected-valid/more/nested.json",
            "fixtures/expected-warnings/typo.json",
            "fixtures/loose.json",
            "serialization-fixtures/loose.yaml",
            "view-fixtures/notes.txt",
        ] {
            spec.write(stray, "{}");
        }
    }));
}

#[test]
fn citations_hold() {
    let transport = [
        (
            "/transports/1, outcome: passes",
            "/transports/0, outcome: passes",
        ),
        (
            "/transports/1, outcome: passes",
            "/transports/1, outcome: not-applicable",
        ),
        (
            "/transports/1, outcome: passes",
            "/transports/2, outcome: passes",
        ),
        (
            "/transports/0, outcome: not-applicable",
            "/transports/0, outcome: passes",
        ),
        (
            "/transports/0, outcome: not-applicable",
            "/transports/0, outcome: warning",
        ),
        ("expected-valid/tagged.yaml", "expected-valid/gone.yaml"),
        (
            "expected-valid/tagged.yaml, pointer: /transports/1",
            "serialization-fixtures/equivalent/twins.json, pointer: ''",
        ),
        (
            "expected-invalid/early-http.yaml, pointer: /transports/0",
            "view-fixtures/unlisted.json, pointer: ''",
        ),
    ];
    let document = [
        ("/tags/1, outcome: error", "/tags/0, outcome: error"),
        (
            "expected-valid/tagged.yaml, pointer: /tags/0",
            "expected-invalid/nameless-tag.yaml, pointer: /tags/0",
        ),
        (
            "alias.yaml, pointer: \"\", outcome: error",
            "alias.yaml, pointer: \"\", outcome: passes",
        ),
        (
            "/expectedFailure, outcome: error",
            "/expectedFailure, outcome: passes",
        ),
        ("/expectedFailure", "/expected"),
    ];
    assert_snapshot!(
        faults_after_each(TRANSPORT_RULES, &transport)
            + "\n"
            + &faults_after_each(DOCUMENT_RULES, &document)
    );
}

#[test]
fn cases_and_examples_end_as_they_say() {
    let planted = [
        (
            "serialization-fixtures/expected-invalid/alias.yaml",
            "*shared",
            "2",
        ),
        (
            "serialization-fixtures/equivalent/twins.yaml",
            "2025-03-26",
            "2024-11-05",
        ),
        (
            "serialization-fixtures/equivalent/twins.yaml",
            "[",
            "!list [",
        ),
        ("view-fixtures/unlisted.json", "2024-11-05", "2025-03-26"),
        ("view-fixtures/unlisted.json", "least.json", "most.json"),
        ("examples/least.yaml", "]", "]\ntags: [{}]"),
    ];
    let planted = planted.map(|(file, old, new)| faults_after_each(file, &[(old, new)]));
    assert_snapshot!(planted.join("\n"));
}

#[test]
fn a_job_that_cannot_be_done_is_no_verdict() {
    let spec = small_spec();
    let complaint = || spec.run(&["conform"]).exits(2).stderr;
    spec.write("fixtures/expected-valid/deep.json", "[".repeat(1000));
    assert!(
        spec.run(&["conform"])
            .exits(2)
            .stdout
            .contains("1 unjudged")
    );
    spec.write(EXPECTATIONS, "expected-valid/tagged.yaml:\n  eror: []\n");
    assert!(complaint().contains("fixtures/expectations.yaml:2:"));
    std::fs::remove_file(spec.path(EXPECTATIONS)).unwrap();
    assert!(complaint().contains("--expectations") && complaint().contains("--record"));
    std::fs::remove_dir_all(spec.path("fixtures")).unwrap();
    spec.write(EXPECTATIONS, "");
    assert!(complaint().contains("nothing to check"));
}
