//! What couldn't be run or checked has no verdict, in the gate, `coverage` and `explain`.

use crate::common::Scratch;
use crate::{EXPECTATIONS, TRANSPORT_RULES, faults, small_spec};

const RULE: &str = "mcp.transport.legacy-sse.deprecated";
const RENAMED: &str = "mcp.transport.old-sse";
const CASE: &str = "view-fixtures/unlisted.json";

/// The small spec, with a rule under an ID that has no check.
fn renamed() -> Scratch {
    let spec = small_spec();
    spec.edit(TRANSPORT_RULES, RULE, RENAMED)
        .edit(EXPECTATIONS, RULE, RENAMED);
    spec
}

#[test]
fn no_document_passes_the_gate_unchecked() {
    let spec = renamed();
    let report = spec.run(&["conform", "--format", "json"]).exits(1).json();
    assert_eq!(report["complete"], false);
    assert!(
        faults(&report)
            .iter()
            .any(|it| it.contains("unimplemented"))
    );
    for name in [
        "examples/least.yaml",
        "expected-valid/tagged.yaml",
        "expected-warning/sse.yaml",
        CASE,
    ] {
        let mut cases = report["cases"].as_array().unwrap().iter();
        let case = cases.find(|case| case["name"] == name).unwrap();
        assert_eq!(case["status"], "not-checked", "{name}");
        let alone = spec.run(&["conform", name]).exits(2).stdout;
        assert!(
            alone.contains(&format!("no check for {RENAMED}")),
            "{alone}"
        );
    }
    spec.write(EXPECTATIONS, "")
        .run(&["conform", "--record"])
        .exits(1);
    assert!(!spec.read(EXPECTATIONS).contains("tagged"));
}

#[test]
fn coverage_has_no_verdict_when_a_case_cannot_be_run() {
    let deep = format!("{}{}", "[".repeat(300), "]".repeat(300));
    for (file, text, cause) in [
        ("view-fixtures/inputs/least.json", &*deep, "nested deeper"),
        (CASE, &deep, "nested deeper"),
        (CASE, "{}", "missing field"),
    ] {
        let spec = small_spec();
        spec.write(file, text)
            .run(&["coverage"])
            .refuses(file)
            .refuses(cause);
        spec.run(&["coverage", "--mutate"]).refuses(cause);
    }
    small_spec().write(CASE, deep).run(&["conform"]).exits(2);
    renamed().run(&["coverage"]).refuses(RENAMED);
}

#[test]
fn explain_says_only_what_it_saw() {
    let explain = |spec: &Scratch, id| spec.run(&["explain", id, "--spec", "."]).exits(0).stdout;
    let spec = small_spec();
    assert!(explain(&spec, RULE).contains("Warns: "));
    spec.edit(
        "fixtures/expected-warning/sse.yaml",
        "type: sse",
        "type: stdio",
    );
    let text = explain(&spec, RULE);
    assert!(
        !text.contains("Warns: ") && text.contains("the rule reports nothing"),
        "{text}"
    );
    insta::assert_snapshot!(explain(&renamed(), RENAMED));

    let view = "mcpdesc.view.projection";
    assert!(explain(&spec, view).contains("Fails: "));
    assert!(explain(&renamed(), view).contains("it could not be run"));
    spec.edit(CASE, "\"req-", "\"req-no-");
    assert!(!explain(&spec, view).contains("Fails: "));
}
