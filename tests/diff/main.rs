//! `mcprules diff`, on repositories that the tests build.

mod catalog;
#[path = "../common/mod.rs"]
mod common;
mod data;
mod draft;
mod history;
mod missing_checks;
mod schema;
mod witnesses;

use serde_json::json;

use common::Scratch;
use draft::*;

/// A draft with one change of most kinds.
fn busy_draft() -> Draft {
    let mut draft = Draft::new();
    draft.set("/$defs/tool/required/-", json!("mode"));
    draft.set("/$defs/hints/properties/title/maxLength", json!(40));
    draft.rule(LOGGING)["applicability"]["protocolVersions"]["2026-07-28"] =
        json!("not-applicable");
    draft.rule(ROOT)["title"] = json!("Follow <b>the</b> \u{1b}[2J*schema*");
    draft.rule(ROOT)["requirement"] = json!("should");
    draft.rule(TAGS)["status"] = json!("retired");
    (draft.rules).push(record("mcpdesc.tool.brief", "Keep names brief", json!({})));
    draft.folder.edit("sections/1.md", "a short", "an ASCII");
    draft
}

#[test]
fn the_text_report() {
    insta::assert_snapshot!(busy_draft().diff(&[]).exits(0).stdout);
}

#[test]
fn the_markdown_report() {
    insta::assert_snapshot!(busy_draft().diff(&["--format", "markdown"]).exits(0).stdout);
}

#[test]
fn a_tag_against_itself_shows_nothing() {
    let run = Draft::new().diff(&["old", "--fail-on", "any", "--format", "json"]);
    assert_eq!(run.exits(0).json()["impact"], "none");
}

#[test]
fn fail_on_gates_on_the_impact() {
    let statuses = |draft: &Draft| draft.statuses(["stricter", "behavior", "any"]);
    let mut draft = Draft::new();
    draft.rule(TOOL)["title"] = json!("Declare each tool");
    assert_eq!(statuses(&draft), [0, 0, 1]);
    assert_eq!(
        statuses(draft.set("/$defs/tool/properties/size/minimum", json!(-1))),
        [0, 1, 1]
    );
    assert_eq!(
        statuses(draft.set("/$defs/tool/properties/size/maximum", json!(9))),
        [1, 1, 1]
    );
}

#[test]
fn a_stage_that_now_fails_or_passes_changes_no_later_rule() {
    let mut draft = Draft::new();
    draft.set("/required", json!(["info"])).save().tag("new");
    assert_eq!(behaviors(&draft.json()), [(ROOT, "stricter")]);
    let back = draft
        .folder
        .run(&["diff", "new", "old", "--format", "json"]);
    assert_eq!(behaviors(&back.json()), [(ROOT, "looser")]);
}

#[test]
fn the_first_schema_pass_is_earlier_than_the_second() {
    let mut draft = Draft::new();
    let named = json!({"if": {"required": ["$componentRef"]}, "else": {"required": ["type"]}});
    draft.set("/$defs/tool/properties/inputSchema", named);
    let members = "components: {schemas: {a: {}}}\n\
                   tools: [{name: add, inputSchema: {$componentRef: '#/components/schemas/a'}}]";
    draft
        .folder
        .write("fixtures/expected-invalid/resolved.yaml", document(members));
    draft.retag();
    assert_eq!(
        behaviors(&draft.set("/required", json!(["info"])).json()),
        [(ROOT, "stricter")]
    );

    draft.set("/required", json!([])).set(
        "/$defs/tool/properties/inputSchema/else/required",
        json!([]),
    );
    let report = draft.json();
    assert_eq!(behaviors(&report), [(TOOL, "looser")]);
    assert_eq!(report["rules"][0]["causes"][0]["witnessed"], true);
}

#[test]
fn a_corpus_bears_witness() {
    let mut draft = Draft::new();
    draft.set("/$defs/tool/properties/size/minimum", json!(1));
    let text = document("tools: [{name: add, size: 0}]");
    for name in [
        "real/a.mcpdesc.yaml",
        "real/b.yml",
        "real/ignored.yml",
        "single",
    ] {
        draft.folder.write(name, &text);
    }
    (draft.folder.write("real/.gitignore", "ignored.yml")).write("real/other/package.json", "{}");
    let run = draft.diff(&["--corpus", "real", "--corpus", "single", "--format", "json"]);
    let report = run.exits(0).json();
    let flips = report["flips"].as_array().unwrap().iter();
    let names: Vec<_> = flips
        .map(|it| it["document"].as_str().unwrap().replace('\\', "/"))
        .collect();
    assert_eq!(names, ["real/a.mcpdesc.yaml", "real/b.yml", "single"]);
    assert_eq!(report["rules"][0]["causes"][0]["witnessed"], true);
    draft.diff(&["--corpus", "missing.json"]).exits(2);
    draft.diff(&["--corpus", "real/other"]).exits(2);
}

#[test]
fn each_sides_own_validator_shows_changes_of_code() {
    // The tag `patched` stands for other check code; the specs that are compared are equal.
    let mut draft = Draft::new();
    draft.rule(LOGGING)["status"] = json!("retired");
    draft
        .set("/$defs/tool/required/-", json!("mode"))
        .save()
        .tag("patched");
    let validator = |tag| {
        format!(
            "'{}' validate --format json --spec {tag}",
            env!("CARGO_BIN_EXE_mcprules")
        )
    };
    let run = |new: &str| {
        draft.diff(&[
            "old",
            "--format",
            "json",
            "--old-validator",
            &validator("old"),
            "--new-validator",
            new,
        ])
    };
    let report = run(&validator("patched")).exits(0).json();
    assert_eq!(report["compared"], "validators");
    assert_eq!(
        behaviors(&report),
        [(LOGGING, "looser"), (TOOL, "stricter")]
    );
    assert_eq!(
        report["rules"][0]["causes"][0]["description"],
        "the check code differs"
    );
    assert_eq!(run(&validator("no-such-tag")).exits(2).stdout, "");
}

#[test]
fn a_shallow_clone_is_told_how_to_fetch() {
    let draft = Draft::new();
    draft
        .folder
        .tag("new")
        .git(&["clone", "-q", "--no-local", "--depth=1", ".", "clone"]);
    let run = common::run_in(&draft.folder.path("clone"), &["diff", "old"], "").exits(2);
    assert!(run.stderr.contains("git fetch --unshallow"), "{run:?}");
}

#[test]
fn two_commits_of_our_own_spec() {
    let folder = Scratch::with_our_spec();
    folder.tag("old");
    folder.edit(
        "rules/document.schema.yaml",
        "required: [mcpdesc, info,",
        "required: [mcpdesc, tools, info,",
    );
    let run = folder
        .tag("new")
        .run(&["diff", "HEAD~1", "HEAD", "--format", "json"]);
    assert_eq!(behaviors(&run.exits(0).json()), [(ROOT, "stricter")]);
}

#[test]
#[ignore = "needs ../shared"]
fn the_published_history() {
    let folder = Scratch::new();
    let history = folder.path("history");
    let tool = format!("{}/../shared/tools/history", common::ROOT);
    let built = std::process::Command::new("python3")
        .arg(tool)
        .arg(&history)
        .status();
    assert!(built.unwrap().success());
    let diff = |old, new| {
        common::run_in(&history, &["diff", old, new], "")
            .exits(0)
            .stdout
    };

    let release = diff("v0.9.0-rc.3", "v0.9.0");
    for line in [
        "editorial: no change of behavior",
        "Rules         1 renamed,",
        "Citations     4 added\n",
    ] {
        assert!(release.contains(line), "{release}");
    }
    let draft = diff("v0.9.0", "v0.10.0-draft.1");
    for line in ["  1 stricter, 3 looser\n", "  1 retired, 1 reworded\n"] {
        assert!(draft.contains(line), "{draft}");
    }
    assert!(!draft.contains("unwitnessed"), "{draft}");
    assert!(diff("v0.9.0", "v0.9.0").contains("no differences"));
}

#[test]
fn a_backtick_in_a_finding_opens_no_code_span() {
    let mut draft = Draft::new();
    let members = "tools: [{name: add, 'a`b': 1}]";
    (draft.folder).write("odd.mcpdesc.yaml", draft::document(members));
    draft.set("/$defs/tool/additionalProperties", json!(true));
    let run = draft.diff(&["--corpus", "odd.mcpdesc.yaml", "--format", "markdown"]);
    let report = &run.exits(0).stdout;
    assert!(report.contains(r"\`a\`b\`"), "{report}");
}
