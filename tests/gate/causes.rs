//! One cause is one fault, and `--allow` accepts one kind of them.

use insta::assert_snapshot;

use crate::common::Scratch;
use crate::release::{SCHEMA, candidate};
use crate::{DOCUMENT_RULES, EXPECTATIONS, TRANSPORT_RULES, faults, small_spec};

const SSE: &str = "mcp.transport.legacy-sse.deprecated";
const PINNED: &str = "validation/mcp-schemas/2025-03-26/schema.ts";

/// The text report of a spec that fails, without its summary.
fn causes(spec: &Scratch) -> String {
    let report = spec.run(&["conform"]).exits(1).stdout;
    let (causes, summary) = report.split_once("Gate of").unwrap();
    format!("{causes}{}", summary.lines().last().unwrap())
}

#[test]
fn a_forgotten_version_bump_is_one_fault_for_people_and_every_case_for_programs() {
    let spec = Scratch::with_our_spec();
    spec.edit("mcprules.yaml", "version: 0.9.0", "version: 0.10.0")
        .edit(
            "rules/document.schema.yaml",
            "const: \"0.9.0\"",
            "const: \"0.10.0\"",
        );
    let report = |format| spec.run(&["conform", "--format", format]).exits(1);
    for format in ["text", "markdown", "github"] {
        let report = report(format).stdout;
        assert!(report.contains("The gate fails (1 fault)"), "{report}");
        assert!(
            report.lines().count() < 30 && !report.contains("is meant"),
            "{report}"
        );
    }
    assert!(faults(&report("json").json()).len() > 500);
    assert!(report("junit").stdout.matches("<failure").count() > 500);
}

#[test]
fn a_schema_of_the_wrong_version_comes_before_the_documents_that_it_rejects() {
    assert_snapshot!(causes(candidate().edit(SCHEMA, "\"0.10.0\"", "\"0.9.0\"")));
}

#[test]
fn a_new_protocol_version_is_one_fault_of_all_the_tables() {
    let spec = small_spec();
    spec.edit(
        "schema.yaml",
        "\"2025-03-26\"]",
        "\"2025-03-26\", \"2025-06-18\"]",
    );
    for format in ["text", "markdown", "github"] {
        let report = spec.run(&["conform", "--format", format]).exits(1).stdout;
        assert_snapshot!(format!("new_version_{format}"), report);
    }
}

#[test]
fn a_rule_without_a_check_is_told_how_to_get_one() {
    let spec = small_spec();
    spec.edit(TRANSPORT_RULES, SSE, "mcp.transport.legacy-sse.discouraged");
    let report = causes(&spec);
    assert!(!report.contains("move it to") && !report.contains("is meant"));
    assert_snapshot!(report);
}

#[test]
fn what_follows_from_a_moved_file_or_a_broken_fixture_is_left_out() {
    let renamed = |old, new| causes(small_spec().rename(old, new));
    let broken = causes(small_spec().edit(
        "fixtures/expected-warning/sse.yaml",
        "transports:",
        "tags: [{}]\ntransports:",
    ));
    assert_snapshot!(
        [
            renamed("sections/01-rules.md", "sections/02-rules.md"),
            renamed(
                "fixtures/expected-valid/tagged.yaml",
                "fixtures/expected-valid/tags.yaml"
            ),
            broken,
        ]
        .join("\n\n")
    );
}

#[test]
fn an_allowed_kind_is_accepted_and_told_of() {
    let spec = small_spec();
    std::fs::remove_file(spec.path(PINNED)).unwrap();
    let gate = |rest: &[&str]| spec.run(&[&["conform"], rest].concat());
    assert_snapshot!(gate(&[]).exits(1).stdout + &gate(&["--allow", "absent"]).exits(0).stdout);
    gate(&["--allow", "digest"]).exits(1);
    gate(&["--allow", "absnet"]).refuses("absent");
    gate(&["--allow", "no-result"]).exits(2);

    spec.edit(EXPECTATIONS, "[/tags/1]", "[/tags/1, /tags/0]");
    gate(&["--allow", "absent"]).exits(1);
    let both = |format| {
        gate(&[
            "--allow", "absent", "--allow", "missing", "--format", format,
        ])
        .exits(0)
    };
    let json = both("json").json();
    assert_eq!(
        [&json["allowed"][0]["kind"], &json["allowed"][1]["kind"]],
        ["absent", "missing"]
    );
    assert_eq!(json["totals"]["fixtures"]["passed"], 3);
    assert!(!both("junit").stdout.contains("<failure"));
    assert!(!both("github").stdout.contains("::error"));
    assert!(both("markdown").stdout.contains("with 2 faults allowed"));
}

#[test]
fn allowing_a_cause_does_not_allow_wrong_findings() {
    let root = candidate();
    root.edit(SCHEMA, "\"0.10.0\"", "\"0.9.0\"");
    root.run(&["conform", "--allow", "identity"]).exits(1);

    let spec = small_spec();
    let renamed = "mcp.transport.old-sse";
    spec.edit(TRANSPORT_RULES, SSE, renamed)
        .edit(EXPECTATIONS, SSE, renamed);
    let gate = || spec.run(&["conform", "--allow", "unimplemented"]);
    assert!(gate().exits(0).stdout.contains("not checked)"));
    spec.edit(
        DOCUMENT_RULES,
        "/tags/1, outcome: error",
        "/tags/0, outcome: error",
    );
    gate().exits(1);
}

#[test]
fn own_checks_and_aliases_each_serve_a_rule() {
    let spec = small_spec();
    let entries =
        "mcpdesc.tags.references:\n  - {subject: Tool, schema: false, message: no tools}\n";
    spec.write("validation/checks/tags.yaml", entries).edit(
        "mcprules.yaml",
        "paths:",
        &format!("aliases: {{mcp.transport.old: {SSE}}}\npaths:"),
    );
    assert_snapshot!(causes(&spec));

    // The root's aliases are the draft's, and no concern of the release before it.
    let root = candidate();
    root.write(
        "mcprules.yaml",
        format!("aliases: {{mcp.transport.old: {SSE}}}"),
    );
    assert!(causes(&root).starts_with("error[check]"));
    root.rename("spec/draft", "spec/0.10.0")
        .write("spec/draft/notes.md", "");
    (root.run(&["conform", "--spec", "spec/0.10.0", "--allow", "identity"])).exits(0);
}

#[test]
fn an_error_that_keeps_every_fixture_from_being_recorded_is_one_fault() {
    let spec = small_spec();
    spec.edit(
        "schema.yaml",
        "[protocolVersions]",
        "[protocolVersions, info]",
    )
    .write(EXPECTATIONS, "");
    let report = spec.run(&["conform", "--record"]).exits(1).stdout;
    assert!(report.contains("with the error `mcpdesc.document.schema` at the root"));
    assert!(report.ends_with("The gate fails (1 fault)\n"), "{report}");
}

#[test]
fn a_raised_level_is_one_fault_until_all_is_mended() {
    let spec = small_spec();
    spec.edit(TRANSPORT_RULES, "requirement: should", "requirement: must");
    let raised = causes(&spec);
    spec.edit(EXPECTATIONS, "warnings:", "errors:");
    assert_snapshot!([raised, causes(&spec)].join("\n\n"));
}

#[test]
fn a_fixture_with_a_new_verdict_passes_once_it_is_moved_as_the_gate_says() {
    let spec = small_spec();
    let (from, to) = (
        "expected-valid/nameless-tag.yaml",
        // Another fixture has its name in that folder.
        "expected-invalid/nameless-tag-2.yaml",
    );
    let invalid = spec.read("fixtures/expected-invalid/nameless-tag.yaml");
    let others = spec.read(EXPECTATIONS);
    spec.write(&format!("fixtures/{from}"), invalid)
        .write(EXPECTATIONS, format!("{others}{from}: {{}}\n"));
    for format in ["text", "github", "markdown"] {
        let report = spec.run(&["conform", "--format", format]).exits(1).stdout;
        let advice = format!("move `{from}` to `{to}`");
        assert!(report.contains(&advice), "{report}");
    }

    let report = spec.run(&["conform", from, "--format", "json"]).json();
    let case = &report["cases"][0];
    assert_eq!(case["moveTo"], to);
    spec.rename(&format!("fixtures/{from}"), &format!("fixtures/{to}"))
        .write(EXPECTATIONS, others + case["entry"].as_str().unwrap());
    spec.run(&["conform"]).exits(0);
}

#[test]
fn the_summary_counts_the_cases_that_a_shape_fault_keeps_from_running() {
    let spec = Scratch::with_our_spec();
    let skills = "\nproperties:\n  skills: {items: {properties: {protocolVersions: {}}}}\n";
    spec.edit("rules/document.schema.yaml", "\nproperties:\n", skills);
    for (allowed, status) in [("pin", 1), ("shape", 0)] {
        let report = spec.run(&["conform", "--allow", allowed]).exits(status);
        let mut rows = report.stdout.lines();
        let row = rows.find(|it| it.contains("operation cases")).unwrap();
        assert!(
            row.contains(" 0 of ") && row.ends_with("not checked)"),
            "{row}"
        );
    }
}

#[test]
fn a_faulty_entry_is_refused_with_its_suggestion() {
    let spec = small_spec();
    let entries = format!("{SSE}:\n  - {{subject: Transprt, schema: false}}\n");
    spec.write("validation/checks/sse.yaml", entries);
    for command in [
        &["conform"][..],
        &["diff", ".", "."],
        &["explain", "--spec", ".", SSE],
    ] {
        (spec.run(command).refuses("sse.yaml:2:15")).refuses("did you mean `Transport`?");
    }
}

#[test]
fn entries_of_an_external_rule_would_never_run() {
    let spec = Scratch::with_our_spec();
    let entries = "mcpdesc.serialization.conforming: [{subject: Tool, schema: false}]";
    spec.write("rules/checks/more.yaml", entries);
    let report = causes(&spec);
    assert!(report.contains("its entries never run"), "{report}");
    assert!(report.ends_with("(1 fault)"), "{report}");
}
