//! A site of several versions.

use crate::common::Scratch;
use crate::output;
use crate::spec::{self, RULES};

/// Three tags: a rule is renamed, and then made looser while another is removed.
fn three_versions() -> Scratch {
    let scratch = spec::small();
    scratch.tag("first");
    (scratch.edit("mcprules.yaml", "0.9.0", "0.10.0"))
        .edit(RULES, "id: mcpdesc.info.members", "id: mcpdesc.info.fields")
        .tag("second");
    (scratch.edit("mcprules.yaml", "0.10.0", "1.0.0"))
        .edit(
            "schema.yaml",
            "name: { type: string }",
            "name: { type: [string, number] }",
        )
        .edit(RULES, "Remove it.", "Drop it.");
    spec::remove_last_rule(&scratch);
    scratch.tag("third");
    scratch
        .run(&[
            "site", "--spec", "third", "--spec", "first", "--spec", "second",
        ])
        .exits(0);
    scratch
}

/// The links of a page's version switcher.
fn switcher(scratch: &Scratch, page: &str) -> Vec<String> {
    let html = scratch.read(&format!("site/{page}/index.html"));
    let list = html
        .split("<ul class=\"popup\">")
        .nth(1)
        .unwrap()
        .split("</ul>")
        .next()
        .unwrap();
    output::links(list)
        .map(|link| link.replace("../", "").replace("/index.html", ""))
        .collect()
}

#[test]
fn the_switcher_follows_a_rename_both_ways() {
    let scratch = three_versions();
    output::assert_no_broken_link(&output::read(&scratch.path("site")));
    let pages = [
        "1.0.0/mcpdesc/info-fields",
        "0.10.0/mcpdesc/info-fields",
        "0.9.0/mcpdesc/info-members",
    ];
    for page in pages {
        assert_eq!(switcher(&scratch, page), pages);
    }
    let removed = "0.9.0/mcpdesc/document-schema";
    assert_eq!(
        switcher(&scratch, removed),
        ["1.0.0", "0.10.0/mcpdesc/document-schema", removed]
    );
}

#[test]
fn changes_and_history_are_told() {
    let scratch = three_versions();
    let history = |page: &str| {
        scratch
            .read(page)
            .split_once("## History")
            .unwrap()
            .1
            .to_owned()
    };
    let renamed = history("site/0.9.0/mcpdesc/info-members.md");
    assert_eq!(renamed, history("site/1.0.0/mcpdesc/info-fields.md"));
    let events = renamed.lines().filter(|line| line.starts_with("- "));
    assert!(
        events.eq([
            "- **1.0.0:** looser",
            "- **0.10.0:** renamed",
            "- **0.9.0:** oldest version here"
        ]),
        "{renamed}"
    );
    assert!(renamed.contains("`mcpdesc.info.members` became `mcpdesc.info.fields`"));
    let notice =
        "In 1.0.0, this rule is [`mcpdesc.info.fields`](../../../1.0.0/mcpdesc/info-fields/)";
    assert!(
        scratch
            .read("site/0.9.0/mcpdesc/info-members.md")
            .contains(notice)
    );
    assert!(history("site/0.9.0/mcpdesc/document-schema.md").contains("**1.0.0:** removed"));

    let changes = scratch.read("site/changes.md");
    for part in [
        "## From 0.10.0 to 1.0.0",
        "### Removed",
        "~~Remove~~**Drop**",
        "renamed from `mcpdesc.info.members`",
    ] {
        assert!(changes.contains(part), "{part}: {changes}");
    }
    assert!(
        scratch
            .read("site/changes.html")
            .contains("<del>Remove</del><ins>")
    );
}

#[test]
fn how_the_versions_are_named_on_the_command_line_does_not_show() {
    let scratch = three_versions();
    scratch
        .run(&[
            "site", "--check", "--spec", "HEAD~2", "--spec", "HEAD^:.", "--spec", ".",
        ])
        .exits(0);
}

#[test]
fn an_edited_fixture_is_named_by_its_version_and_not_by_where_it_lies() {
    let (old, new) = (spec::small(), spec::small());
    let fixture = "fixtures/expected-invalid/number.json";
    (new.edit("mcprules.yaml", "0.9.0", "1.0.0"))
        .edit(
            "schema.yaml",
            "name: { type: string }",
            "name: { maxLength: 3 }",
        )
        .edit(fixture, r#""a""#, r#""b""#);
    old.edit(fixture, r#""a""#, r#""long""#);
    let folder = old.path("");
    let folder = folder.to_str().unwrap();
    new.run(&["site", "--spec", folder, "--spec", "."]).exits(0);
    let site = output::read(&new.path("site"));
    assert!(site["changes.md"].contains("`0.9.0:expected-invalid/number.json`"));
    assert!(site.values().all(|text| !text.contains(folder)));
}

#[test]
fn two_states_of_one_version_get_a_folder_each() {
    let scratch = spec::small();
    scratch.tag("old").edit(RULES, "Remove it.", "Drop it.");
    scratch
        .run(&["site", "--spec", "old", "--spec", "."])
        .exits(0);
    let site = output::read(&scratch.path("site"));
    output::assert_no_broken_link(&site);
    assert_eq!(output::with_extension(&site, "/rules.json").count(), 2);
    assert!(site["0.9.0/rules.json"].contains("Drop it."));
}

#[test]
fn the_changes_page_has_renames_witnesses_and_the_words_of_unchecked_requirements() {
    let scratch = three_versions();
    let changes = scratch.read("site/changes.md");
    for part in [
        "### Renamed",
        "a generated document that is now valid",
        "```yaml",
    ] {
        assert!(changes.contains(part), "{part}: {changes}");
    }

    let entry = "{location: 'sections/01-rules.md#req-calm', reason: runtime, note: Only a server shows it.}";
    scratch.write(
        "unchecked.yaml",
        format!("uncheckedRequirements: [{entry}]"),
    );
    let sides = ["site", "--spec", "third", "--spec", "."];
    scratch
        .edit("mcprules.yaml", "1.0.0", "1.1.0")
        .run(&sides)
        .exits(0);
    let changes = scratch.read("site/changes.html");
    for part in [
        "1.1.0/unchecked.html#req-calm",
        "Only a server shows it. (runtime)",
    ] {
        assert!(changes.contains(part), "{part}: {changes}");
    }
}
