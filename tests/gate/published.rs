//! The gate on the published 0.9.0 tree, which these tests find in `../shared`.

use std::path::Path;

use serde_json::json;

use crate::common::{ROOT, Scratch};
use crate::{copy, faults};

const SPEC: &str = "spec/0.9.0";

fn published_tree() -> Scratch {
    let shared = Path::new(ROOT).join("../shared");
    let tree = copy(&shared.join("upstream"), |bytes| bytes);
    let expectations = std::fs::read(shared.join("cases/expectations.yaml")).unwrap();
    tree.write(&format!("{SPEC}/fixtures/expectations.yaml"), expectations);
    tree
}

#[test]
#[ignore = "needs ../shared"]
fn everything_runs_and_passes() {
    let report = published_tree()
        .run(&["conform", "--allow", "absent", "--format", "json"])
        .exits(0)
        .json();
    for (suite, count) in [
        ("fixtures", 141),
        ("serialization", 15),
        ("operations", 78),
        ("examples", 11),
        ("citations", 222),
    ] {
        assert_eq!(
            report["totals"][suite],
            json!({"passed": count, "total": count})
        );
    }
    assert_eq!(report["notRun"], json!([]));
}

#[test]
#[ignore = "needs ../shared"]
fn recording_adopts_the_gate() {
    let tree = published_tree();
    std::fs::remove_file(tree.path(&format!("{SPEC}/fixtures/expectations.yaml"))).unwrap();
    tree.run(&["conform"]).exits(2);
    tree.run(&["conform", "--record", "--allow", "absent"])
        .exits(0);
    tree.run(&["conform", "--allow", "absent"]).exits(0);
}

#[test]
#[ignore = "needs ../shared"]
fn planted_faults_are_all_named_in_one_run() {
    let tree = published_tree();
    let rules = "validation/rules/tool.yaml";
    let planted = [
        (
            rules,
            "owner: mcp\n",
            "owner: mcpdesc\n",
            "the ID starts with `mcp`",
        ),
        (
            rules,
            "outcome: not-applicable",
            "outcome: passes",
            "citation: ",
        ),
        (rules, "#req-", "#req-no-", "no such anchor"),
        (rules, "#/$defs/", "#/$defs/no", "doesn't resolve"),
        (
            rules,
            "2025-03-26': ",
            "2025-03-27': ",
            "no cell for 2025-03-26",
        ),
        (
            "sections/13-tags.md",
            "\n\n",
            "\n\nTags SHOULD rhyme.\n\n",
            "Tags SHOULD rhyme.",
        ),
        (
            "validation/README.md",
            "### Examples fail fast",
            "### Examples",
            "no such heading",
        ),
        (
            "validation/mcp-schemas/2024-11-05/schema.json",
            "{",
            "{ ",
            "digest: ",
        ),
        (
            "examples/minimal.yaml",
            "info:",
            "about:",
            "the example is invalid",
        ),
        (
            "fixtures/expectations.yaml",
            "mcp.input-response.closed",
            "mcp.x",
            "unknown rule `mcp.x`",
        ),
    ];
    for (file, old, new, _) in planted {
        tree.edit(&format!("{SPEC}/{file}"), old, new);
    }
    let faults = faults(&tree.run(&["conform", "--format", "json"]).exits(1).json()).join("\n");
    for (.., named) in planted {
        assert!(faults.contains(named), "no `{named}` in:\n{faults}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn one_run_writes_the_missing_fixtures() {
    let tree = published_tree();
    let write = ["coverage", "--mutate", "--write", "--format", "json"];
    let report = tree.run(&write).exits(0).json();
    let survivors = report["survivors"].as_array().unwrap().iter();
    let open = survivors.filter(|it| it["redundant"].is_null());
    let count = |kind: &str| open.clone().filter(|it| it["kind"] == kind).count();
    assert_eq!((count("rule"), count("cell")), (0, 0));
    assert!(count("schema") <= 8, "{}", report["survivors"]);
    tree.run(&["conform", "--allow", "absent"]).exits(0);
}
