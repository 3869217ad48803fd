//! A whole release in the published layout: its identity, its pins and its site.

use insta::assert_snapshot;
use mcprules::model::Files;
use mcprules_conformance::pins::sha256;
use serde_json::json;

use crate::common::Scratch;
use crate::{faults, small_spec};

const TAG: &str = "v0.10.0-rc.1";
const FRONT: &str = "spec/draft/sections/00-front.md";
pub const SCHEMA: &str = "schemas/mcp-description/0.10.0.json";
const RULES: &str = "spec/draft/validation/rules/transport.yaml";
const STATUS: &str = "specification-status.json";
const RULE_SCHEMA: &str = "spec/draft/validation/rule.schema.json";
const PINS: &str = "spec/draft/validation/mcp-schemas";
const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";

/// The small spec as a release candidate, in a repository like the published one.
pub fn candidate() -> Scratch {
    let (root, small) = (Scratch::new(), small_spec());
    let files = Files::folder(&small.path("")).unwrap();
    for path in files.walk(".").unwrap() {
        let text = small.read(&path).replace("\r\n", "\n");
        let text = match &path[2..] {
            "mcprules.yaml" | "schema.yaml" => continue,
            _ if text.starts_with("protocolVersions") => text + "mcpdesc: 0.10.0\n",
            _ => text.replace(
                "{\"protocolVersions\"",
                "{\"mcpdesc\": \"0.10.0\", \"protocolVersions\"",
            ),
        };
        root.write(&format!("spec/draft/{path}"), text);
    }
    let mut schema = files
        .source("schema.yaml")
        .unwrap()
        .parse_tree()
        .unwrap()
        .to_serde();
    schema["$id"] = json!("https://mcpdesc.org/schema/mcp-description/0.10.0-rc.1.json");
    schema["properties"]["mcpdesc"] = json!({"const": "0.10.0"});
    let draft = json!({
        "version": "0.10.0", "status": "release-candidate", "iteration": 1, "snapshotTag": TAG,
        "snapshotDate": "2027-01-05", "path": "spec/draft", "released": false,
    });
    let status = json!({"stable": {"version": "0.9.0"}, "draft": draft});
    let pointer = json!({"mcp-description": "0.10.0", "snapshotTag": TAG});
    let format = json!({
        "$id": "https://example.com/rule/1.3.0.json",
        "$defs": {"catalog-manifest": {"properties": {"ruleFormatVersion": {"const": "1.3.0"}}}},
    });
    let names = ["2024-11-05", "2025-03-26"]
        .map(|it| ["json", "ts"].map(|end| format!("{it}/schema.{end}")));
    let content = "{\n\n\n\n\n\n}\n";
    let pins = Vec::from_iter(names.concat().into_iter().map(|path| {
        root.write(&format!("{PINS}/{path}"), content);
        json!({"path": path, "sha256": sha256(content.as_bytes())})
    }));
    for (file, value) in [
        (SCHEMA, schema),
        (STATUS, status),
        ("schemas/draft.json", pointer),
        (RULE_SCHEMA, format),
        (
            &format!("{PINS}/manifest.json"),
            json!({"commit": COMMIT, "files": pins}),
        ),
    ] {
        root.write(file, format!("{value:#}\n"));
    }
    let front = format!(
        "---\nversion: 0.10.0\nrelease-candidate-iteration: 1\nsnapshot-tag: {TAG}\n\
         released: false\ndate: 2027-01-05\n---\n\n# Front\n"
    );
    root.write(FRONT, front);
    root
}

fn gate(root: &Scratch, spec: &str) -> String {
    let run = root.run(&["conform", "--spec", spec, "--format", "json"]);
    faults(&run.exits(1).json()).join("\n")
}

/// The faults of the candidate after each of some replacements, made one at a time.
fn faults_after_each(edits: &[(&str, &str, &str)]) -> String {
    let plant = |(file, old, new): &(&str, &str, &str)| {
        let faults = gate(candidate().edit(file, old, new), ".");
        format!("{old:?} becomes {new:?}\n{faults}\n")
    };
    Vec::from_iter(edits.iter().map(plant)).join("\n")
}

#[test]
fn a_sound_release_passes_under_the_name_of_its_folder() {
    let root = candidate();
    root.tag(TAG);
    for (spec, name) in [(".", "spec/draft"), (TAG, "v0.10.0-rc.1:spec/draft")] {
        let report = root.run(&["conform", "--spec", spec]).exits(0).stdout;
        assert!(report.starts_with(&format!("Gate of {name} (")), "{report}");
    }
}

#[test]
fn a_stable_version_without_a_folder_is_a_fault_of_the_release_at_its_path() {
    let root = candidate();
    let status = json!({"stable": {"version": "0.10.1", "path": "spec/0.10.0"}});
    root.rename("spec/draft", "spec/0.10.0")
        .write(STATUS, status.to_string());
    let faults = gate(&root, ".");
    assert!(
        faults.contains("`0.10.1` by `version` in the status file"),
        "{faults}"
    );
}

#[test]
fn all_that_names_the_release_agrees() {
    assert_snapshot!(faults_after_each(&[
        (FRONT, "tag: v0.10.0-rc.1", "tag: v0.10.0-draft.3"),
        (FRONT, "tag: v0.10.0-rc.1", "tag: v0.9.0-rc.1"),
        (FRONT, "iteration: 1", "iteration: 2"),
        (FRONT, "snapshot-tag", "snapshot"),
        (FRONT, "released: false", "released: true"),
        (FRONT, "2027-01-05", "2027-01-06"),
        (
            FRONT,
            "date:",
            "edition-tag: v0.10.0-rc.1+editorial.1\neditorial-edition: 2\ndate:"
        ),
        (STATUS, "\"0.10.0\"", "\"0.11.0\""),
        (STATUS, "rc.1", "rc.2"),
        (STATUS, "release-candidate", "community-working-draft"),
        (STATUS, "spec/draft", "spec/next"),
        ("schemas/draft.json", "rc.1", "draft.3"),
        (SCHEMA, "0.10.0-rc.1.json", "0.10.0.json"),
        (SCHEMA, "mcpdesc.org", "example.com"),
        (SCHEMA, "\"const\"", "\"default\""),
        (RULE_SCHEMA, "1.3.0.json", "1.4.0.json"),
        (RULE_SCHEMA, "$id", "title"),
    ]));
}

#[test]
fn the_tag_that_was_named_is_the_one_that_the_spec_names() {
    let root = candidate();
    root.tag("v0.10.0-rc.2")
        .tag("v0.10.0-rc.1+editorial.1")
        .tag("nightly");
    assert_snapshot!(
        root.run(&["conform", "--spec", "v0.10.0-rc.2"])
            .exits(1)
            .stdout
    );
    gate(&root, "v0.10.0-rc.2:spec/draft");
    assert!(gate(&root, "v0.10.0-rc.1+editorial.1").contains("by the tag that was named"));
    root.run(&["conform", "--spec", "nightly"]).exits(0);
    // This spec has no tag of its own, so the repository's are about something else.
    small_spec()
        .tag("v3.0.0")
        .run(&["conform", "--spec", "v3.0.0"])
        .exits(0);
}

#[test]
fn a_stable_release_has_left_its_draft_behind() {
    let root = candidate();
    let stable = json!({"version": "0.10.0", "path": "spec/0.10.0", "releaseTag": "v0.10.0"});
    root.rename("spec/draft", "spec/0.10.0")
        .write(STATUS, json!({"stable": stable}).to_string());
    assert!(gate(&root, ".").contains("the tag is `v0.10.0` by `releaseTag`"));

    let front = "---\nversion: 0.10.0\nrelease-tag: v0.10.0\nreleased: true\n---\n";
    root.write("spec/0.10.0/sections/00-front.md", front)
        .edit(SCHEMA, "-rc.1", "");
    root.run(&["conform"]).exits(0);
    root.write("schemas/latest.json", r#"{"mcp-description": "0.9.0"}"#);
    assert!(gate(&root, ".").starts_with("schemas/latest.json:1: identity"));
    root.edit("schemas/latest.json", "0.9.0", "0.10.0")
        .write("spec/draft/notes.md", "");
    assert!(gate(&root, ".").ends_with("has no `draft`, but spec/draft exists"));

    root.edit(STATUS, "{", r#"{"draft": {"version": "0.11.0"}, "#)
        .tag("v0.11.0-draft.1");
    (root.run(&["conform", "--spec", "v0.11.0-draft.1:spec/0.10.0"])).exits(0);
}

#[test]
fn a_draft_is_later_than_the_stable_release() {
    let root = candidate();
    root.edit(STATUS, "0.9.0", "0.10.0")
        .write("spec/0.10.0/notes.md", "");
    assert!(gate(&root, ".").ends_with("must be later than 0.10.0, which is released"));
}

#[test]
fn the_manifest_accounts_for_every_pin_and_permalink() {
    let manifest = &*format!("{PINS}/manifest.json");
    let cited = "\"validation/mcp-schemas/2025-03-26/schema.ts#L7\"";
    let permalink = |commit| {
        format!("https://github.com/modelcontextprotocol/modelcontextprotocol/blob/{commit}/a.md")
    };
    let link = format!("See [it]({}).", permalink("main"));
    let edited = faults_after_each(&[
        (manifest, "2024-11-05/schema.ts", "2024-11-05/types.ts"),
        (manifest, COMMIT, "0123456"),
        (RULES, cited, &permalink("fedcba9")),
        (RULES, "Offer Streamable HTTP.", &link),
    ]);
    let root = candidate();
    root.edit(RULES, cited, &permalink(COMMIT))
        .write(&format!("{PINS}/.DS_Store"), "");
    root.run(&["conform"]).exits(0);
    root.edit(SCHEMA, "\"2024-11-05\",", "\"2024-11-05\", \"2025-06-18\",");
    assert!(gate(&root, ".").contains("absent: the spec supports MCP 2025-06-18"));
    std::fs::remove_file(root.path(manifest)).unwrap();
    assert!(gate(&root, ".").contains("pin: there is no manifest"));
    assert_snapshot!(edited);
}

#[test]
fn a_published_title_starts_with_a_capital() {
    let faults = gate(candidate().edit(RULES, "title: SSE", "title: sse"), ".");
    assert!(faults.ends_with("must start with a capital letter"));
}

#[test]
fn a_site_that_was_committed_before_its_tag_is_up_to_date_there() {
    let root = candidate();
    root.run(&["site"]).exits(0);
    root.tag(TAG);
    let check = || root.run(&["site", "--check", "--spec", TAG]);
    root.run(&["site", "--check"]).exits(0);
    check().exits(0);
    root.edit("site/index.html", "<html", "<HTML");
    check().exits(1);
    root.run(&["site", "--spec", TAG]).exits(0);
    assert!(root.read("site/manifest.json").contains(TAG));
    check().exits(0);
}

#[test]
fn with_aliases_a_tag_from_before_the_migration_is_gated_and_built() {
    let root = candidate();
    let renames = [
        (
            "mcp.transport.streamable-http.protocol-version",
            "mcp.transport.streamable-http.revision",
        ),
        ("mcpdesc.view.projection", "mcpdesc.view.of-a-revision"),
        (
            "mcpdesc.serialization.conforming",
            "mcpdesc.serialization.decodes",
        ),
    ];
    for path in Files::folder(&root.path("")).unwrap().walk("spec").unwrap() {
        let text = root
            .read(&path)
            .replace("\"protocolVersion\"", "\"revision\"");
        root.write(
            &path,
            renames
                .iter()
                .fold(text, |text, (new, old)| text.replace(new, old)),
        );
    }
    let aliases = renames
        .map(|(new, old)| format!("  {old}: {new}\n"))
        .concat();
    root.tag(TAG)
        .write("old.yaml", format!("aliases:\n{aliases}"));
    assert!(gate(&root, TAG).contains("unimplemented"));
    let run = |command| {
        root.run(&[command, "--spec", TAG, "--config", "old.yaml"])
            .exits(0)
    };
    run("conform");
    assert!(!run("site").stdout.contains("not executed"));
}
