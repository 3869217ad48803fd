//! Running the examples.

use crate::spec::{self, INFO_HTML, INFO_PAGE, LOGGING_PAGE, RULES};

#[test]
fn untrue_examples_fail_the_build_and_are_all_named() {
    let scratch = spec::small();
    (scratch.edit("fixtures/expected-invalid/number.json", ": 1", ": \"one\""))
        .edit(
            RULES,
            "expected-valid/old-logs.yaml",
            "expected-valid/gone.yaml",
        )
        .edit(RULES, "pointer: /info/version", "pointer: /info/title");
    insta::assert_snapshot!(scratch.run(&["site"]).exits(1).stderr);
    assert!(!scratch.path("site").exists());
}

#[test]
fn a_rule_without_a_check_has_its_page_marked_as_not_executed() {
    let scratch = spec::small();
    scratch.edit(RULES, "mcp.capabilities.logging.deprecated", "mcp.future");
    assert!(
        scratch
            .run(&["site"])
            .exits(0)
            .stdout
            .contains("3 examples executed, 2 not executed")
    );
    let page = scratch.read("site/mcp/future.md");
    assert!(page.contains("**Not executed.**") && page.contains("logging: {}"));
    assert!(page.contains("| unproven | unproven | unproven |") && !page.contains("The fix"));
    assert!(
        scratch
            .read("site/mcp/future/index.html")
            .contains("not executed")
    );
    assert!(!scratch.read(INFO_HTML).contains("not executed"));
}

#[test]
fn a_rule_without_a_check_may_cite_decoding_cases() {
    let scratch = crate::common::Scratch::with_our_spec();
    let id = "mcpdesc.serialization.conforming";
    let spec = mcprules::builtin();
    let (file, _) = spec.rule_file(id).unwrap();
    scratch.edit(file, &format!("id: {id}"), "id: mcpdesc.future");
    scratch.run(&["site", "--only", "markdown"]).exits(0);
    assert!(
        scratch
            .read("site/mcpdesc/future.md")
            .contains("**Not executed.**")
    );
}

#[test]
fn a_retired_rule_says_so_and_needs_neither_table_nor_fixtures() {
    let scratch = spec::small();
    let table = scratch
        .read(RULES)
        .lines()
        .find(|line| line.contains(": applies"))
        .unwrap()
        .to_owned();
    (scratch.edit(RULES, "status: arbitrated", "status: retired"))
        .edit(RULES, &format!("    applicability:\n{table}\n"), "")
        .edit(
            RULES,
            "expected-valid/old-logs.yaml",
            "expected-valid/gone.yaml",
        );
    scratch.run(&["site"]).exits(0);
    let page = scratch.read(LOGGING_PAGE);
    assert!(page.contains("This rule is retired") && !page.contains("applicability"));
    assert!(
        scratch
            .read("site/index.md")
            .contains("| retired | retired | retired |")
    );
}

#[test]
fn a_fragment_of_another_document_is_a_fix_only_if_it_mends_the_first() {
    let scratch = spec::small();
    let logs = "info: { name: b }\nprotocolVersions: [\"2025-11-25\"]\ncapabilities:\n  - logging: {}\n    prompts: {}\n";
    scratch.write("fixtures/expected-valid/old-logs.yaml", logs);
    (scratch.edit(
        "fixtures/expected-warning/logs.yaml",
        "# It logs.",
        "info: { name: a }",
    ))
    .edit("fixtures/expected-valid/text.json", "\"a\"", "\"b\"")
    .edit(RULES, "pointer: /info/version", "pointer: /info");
    scratch.run(&["site"]).exits(0);
    assert!(
        scratch
            .read(INFO_PAGE)
            .contains("+    \"version\": \"1\"\n")
    );
    assert!(!scratch.read(LOGGING_PAGE).contains("The fix"));
}

#[cfg(unix)]
#[test]
fn another_validator_runs_the_examples() {
    let scratch = spec::small();
    scratch.edit(RULES, "mcp.capabilities.logging.deprecated", "mcp.future");
    // It knows the rule by the ID that we have a check for.
    std::fs::rename(scratch.path("rules"), scratch.path("draft")).unwrap();
    scratch.write(RULES, spec::small().read(RULES));
    scratch.write("draft.yaml", "paths: { rules: draft }");
    let script = format!(
        "'{}' validate --spec . --format json \"$@\" |
         sed 's/mcp.capabilities.logging.deprecated/mcp.future/g; s/\"message\":\"/&theirs: /g'",
        env!("CARGO_BIN_EXE_mcprules")
    );
    scratch.write("theirs.sh", script);
    let site =
        |validator| scratch.run(&["site", "--config", "draft.yaml", "--validator", validator]);

    assert!(site("sh -c 'exit 7'").exits(2).stderr.contains("crashed"));
    assert!(!scratch.path("site").exists());
    assert!(
        site("sh theirs.sh")
            .exits(0)
            .stdout
            .contains("5 examples executed;")
    );
    assert!(
        scratch
            .read("site/mcp/future.md")
            .contains("**warning:** theirs: ")
    );
}

#[test]
fn an_untrue_example_names_the_error_in_its_way() {
    let scratch = spec::small();
    let logs = "fixtures/expected-warning/logs.yaml";
    scratch.edit(logs, "capabilities:", "info: { name: 1 }\ncapabilities:");
    let run = scratch.run(&["site"]).exits(1);
    let cause = "`mcpdesc.info.members` fails at `/info/name`";
    assert!(run.stderr.contains(cause), "{run:?}");
}

#[test]
fn a_fixture_proves_several_cells_unless_it_has_narrower_scopes() {
    let scratch = spec::small();
    let unproven_cells = |scope: &str| {
        let versions = "protocolVersions: ['2025-06-18', '2025-11-25']";
        let fixture = format!("{versions}\ncapabilities: [{{ {scope} }}]");
        scratch.write("fixtures/expected-valid/old-logs.yaml", fixture);
        scratch.run(&["site"]).exits(0);
        scratch.read(spec::LOGGING_PAGE).matches("unproven").count()
    };
    assert_eq!(unproven_cells(""), 0);
    assert!(unproven_cells("protocolVersions: ['2025-11-25']") > 0);
}

#[test]
fn shortened_surroundings_keep_their_parents_and_brackets() {
    let scratch = spec::small();
    let list = "[[1, 2, 3, 4, 5, 6, 7, 8]]";
    let members = format!(r#""before": {list}, "version": "1", "after": {list}"#);
    let fixture = "fixtures/expected-valid/text.json";
    scratch.edit(fixture, r#""version": "1""#, &members);
    scratch.run(&["site"]).exits(0);
    let page = scratch.read(spec::INFO_PAGE);
    let (_, rest) = page.split_once("In its surroundings:").unwrap();
    let shown: String = rest
        .split("```")
        .nth(1)
        .unwrap()
        .split_whitespace()
        .collect();
    assert_eq!(
        shown,
        r#"json{…"info":{"name":"a","before":[[…8]],"version":"1","after":[[1,…]]}}"#
    );
}

#[test]
fn an_operation_case_is_not_executed_when_its_own_rule_or_another_has_no_check() {
    let spec = mcprules::builtin();
    for (old, new, page) in [
        ("mcpdesc.view.projection", "mcpdesc.future", "future"),
        (
            "mcp.capabilities.logging.deprecated",
            "mcp.future",
            "view-projection",
        ),
    ] {
        let scratch = crate::common::Scratch::with_our_spec();
        let (file, _) = spec.rule_file(old).unwrap();
        scratch.edit(file, &format!("id: {old}"), &format!("id: {new}"));
        scratch.run(&["site", "--only", "markdown"]).exits(0);
        let page = scratch.read(&format!("site/mcpdesc/{page}.md"));
        assert!(page.contains("### Valid example (not executed)"), "{old}");
    }
}

#[cfg(unix)]
#[test]
fn a_rule_that_another_validator_only_skips_is_not_executed() {
    let scratch = spec::small();
    scratch.edit(RULES, "mcp.capabilities.logging.deprecated", "mcp.future");
    let program = env!("CARGO_BIN_EXE_mcprules");
    let validator = format!("'{program}' validate --spec . --format json");
    let run = scratch.run(&["site", "--validator", &validator]).exits(0);
    assert!(run.stdout.contains("3 examples executed, 2 not executed"));
}
