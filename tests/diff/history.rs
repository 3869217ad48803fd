//! What the specification's own history needs: old formats, tags and changes to its text.

use serde_json::{Value, json};

use crate::common::Scratch;
use crate::draft::*;

/// A draft whose old side has only a schema, fixtures and a text without anchors.
fn after_uncataloged(prepare: impl Fn(&mut Draft)) -> Draft {
    let (mut old, new) = (Draft::new(), Draft::new());
    prepare(&mut old);
    old.save().git(&["rm", "-qrf", "rules"]).write(
        "mcprules.yaml",
        "version: 0.9.0\npaths: {schema: schema.json}\n",
    );
    old.folder
        .edit("sections/1.md", "<a id=\"req-names\"></a>", "");
    old.folder.git(&["tag", "-d", "old"]).tag("old");
    old.folder
        .git(&["rm", "-qrf", "fixtures"])
        .git(&["checkout", "HEAD~1", "--", "."]);
    Draft {
        folder: old.folder,
        ..new
    }
}

fn behavior<'a>(report: &'a Value, id: &str) -> Option<&'a str> {
    behaviors(report)
        .into_iter()
        .find(|it| it.0 == id)
        .map(|it| it.1)
}

#[test]
fn a_side_without_a_catalog_is_compared_by_its_schema_and_fixtures() {
    let draft = after_uncataloged(|old| {
        old.set("/$defs/tool/properties/size/minimum", Value::Null);
        old.folder.rename(
            "fixtures/expected-invalid/unknown-tag.yaml",
            "fixtures/expected-valid/unknown-tag.yaml",
        );
    });
    let report = draft.json();
    assert_eq!(
        behaviors(&report),
        [(LOGGING, "unknown"), (TAGS, "stricter"), (TOOL, "stricter")]
    );
    assert_eq!(report["flips"][0]["rules"], json!([TAGS]));
    assert_eq!(report["requirements"], json!([]));
    insta::assert_snapshot!(draft.diff(&["--fail-on", "verdict"]).exits(1).stdout);
    let back = draft
        .folder
        .run(&["diff", ".", "old", "--format", "json"])
        .exits(0)
        .json();
    assert_eq!(behavior(&back, TOOL), Some("looser"));
    draft
        .folder
        .run(&["conform", "--spec", "old"])
        .refuses("no catalog");
}

#[test]
fn a_side_without_a_catalog_is_never_called_the_same() {
    let draft = after_uncataloged(|_| {});
    assert_eq!(draft.json()["impact"], "unknown");
    assert_eq!(draft.statuses(["verdict", "stricter"]), [2, 2]);
    draft
        .folder
        .run(&["diff", "old", "old", "--fail-on", "stricter"])
        .exits(2);
}

#[cfg(unix)]
#[test]
fn the_validator_of_such_a_side_need_not_name_rules() {
    let draft = after_uncataloged(|_| {});
    let script = r#"for file; do
        case $file in
        *hints*|*plain*) printf '{"file": "%s", "valid": false, "diagnostics": [{"code": "no", "severity": "error", "path": []}]}\n' "$file";;
        *) printf '{"file": "%s", "valid": true, "diagnostics": []}\n' "$file";;
        esac
    done"#;
    draft.folder.write("check.sh", script);
    let report = draft
        .diff(&["--old-validator", "sh check.sh", "--format", "json"])
        .exits(0)
        .json();
    assert_eq!(
        behaviors(&report),
        [
            (LOGGING, "stricter"),
            (TAGS, "stricter"),
            ("unattributed", "looser")
        ]
    );
}

#[test]
fn a_union_that_is_rewritten_with_guards_is_compared_by_its_variants() {
    let variant = |kind: &str, most: u32| {
        json!({"required": ["kind"], "additionalProperties": false, "type": "object",
            "properties": {"kind": {"const": kind}, kind: {"maximum": most}}})
    };
    let guarded = |most| {
        let branch = |kind| json!({"if": {"required": ["kind"], "properties": {"kind": {"const": kind}}}, "then": variant(kind, most)});
        json!({"type": "object", "required": ["kind"], "properties": {"kind": {"enum": ["a", "b"]}}, "allOf": [branch("a"), branch("b")]})
    };
    let mut draft = Draft::new();
    let place = "/$defs/tool/properties/cost";
    draft
        .set(place, json!({"oneOf": [variant("a", 5), variant("b", 5)]}))
        .retag();
    assert_eq!(
        draft.set(place, guarded(5)).json()["schemaRearranged"],
        true
    );
    let report = draft.set(place, guarded(4)).json();
    assert_eq!(behaviors(&report), [(TOOL, "stricter")]);
    assert_eq!(report["rules"][0]["causes"].as_array().unwrap().len(), 2);
    assert_eq!(report["canTurnInvalid"], true);
}

#[test]
fn the_records_of_the_first_drafts_mean_the_same() {
    let mut draft = Draft::new();
    let current = draft.rules.clone();
    for rule in &mut draft.rules {
        let rule = rule.as_object_mut().unwrap();
        rule.retain(|field, _| !["title", "description", "documentSchema"].contains(&&**field));
        let table = rule.remove("applicability").unwrap()["protocolVersions"].take();
        rule.extend(table.is_object().then(|| ("applicability".into(), table)));
        rule.insert(
            "diagnostics".into(),
            json!([{"code": "odd", "severity": "error"}]),
        );
    }
    draft.rule(TAGS)["fixtures"] =
        json!([{"path": "expected-invalid/unknown-tag.yaml", "pointer": "/tools/0"}]);
    draft.retag();
    draft.rules = current;
    let report = draft.json();
    assert_eq!(behaviors(&report), []);
    assert_eq!(report["addedFields"], json!(["description", "title"]));
    assert_eq!(report["removedFields"], json!(["diagnostics"]));

    draft.rule(TAGS)["fixtures"] = json!(["expected-invalid/unknown-tag.yaml"]);
    assert_eq!(behaviors(&draft.json()), [(TAGS, "same")]);
}

#[test]
fn a_bare_tag_is_the_folder_that_it_names() {
    let folder = Scratch::new();
    let status = json!({"stable": {"version": "0.9.0"}, "draft": {"version": "0.10.0"}});
    folder.write("specification-status.json", status.to_string());
    for (name, version, tag) in [
        ("0.9.0", "0.9.0", "release-tag: v0.9.0"),
        ("draft", "0.10.0", "snapshot-tag: v0.10.0-rc.1"),
    ] {
        folder.write(
            &format!("spec/{name}/sections/00.md"),
            format!("---\nversion: {version}\n{tag}\n---\n"),
        );
        let rules =
            json!({"rules": [record(ROOT, "Follow the schema", json!({"documentSchema": ["#"]}))]});
        folder.write(
            &format!("spec/{name}/validation/rules/all.yaml"),
            rules.to_string(),
        );
        folder.write(&format!("schemas/mcp-description/{version}.json"), "{}");
    }
    for (tag, version) in [
        ("v0.9.0", "0.9.0"),
        ("v0.9.0+editorial.1", "0.9.0"),
        ("v0.9.0-rev.20270101", "0.9.0"),
        ("v0.10.0-rc.1", "0.10.0"),
        ("review", "0.10.0"),
    ] {
        let report = folder
            .tag(tag)
            .run(&["diff", tag, "HEAD", "--format", "json"])
            .exits(0)
            .json();
        assert_eq!(
            [&report["old"]["version"], &report["new"]["version"]],
            [version, "0.10.0"],
            "{tag}"
        );
    }
}

#[test]
fn a_change_of_key_words_is_normative() {
    let draft = Draft::new();
    let text = |words: &str| words.replace('{', "<a id=\"req-").replace('}', "\"></a>");
    draft.folder.write(
        "sections/1.md",
        text("{a}It MUST run. It MAY stop.\n\nIt SHOULD rest.\n"),
    );
    draft.retag();
    for (words, impact) in [
        (
            "{a}It SHOULD run. It MAY stop.\n\nIt SHOULD rest.",
            "normative",
        ),
        (
            "{a}It MUST\nNOT run. It MAY stop.\n\nIt SHOULD rest.",
            "normative",
        ),
        (
            "{a}It MAY run. It MUST stop.\n\nIt SHOULD rest.",
            "normative",
        ),
        (
            "{a}It must run. It MAY stop.\n\nIt SHOULD rest.",
            "normative",
        ),
        (
            "{a}It MUST run. It MAY stop.\n\nIt SHOULD rest.\n\n{b}Nothing MAY wait.",
            "normative",
        ),
        ("{b}It SHOULD rest.", "normative"),
        (
            "{a}It SHALL run fast. It MAY stop, like `MUST`.\n\nIt SHOULD rest.",
            "editorial",
        ),
        (
            "{a}It MAY stop. It MUST run.\n\nIt SHOULD rest.",
            "editorial",
        ),
        (
            "{a}It MUST run. {b}It MAY stop.\n\n{c}It SHOULD rest.",
            "editorial",
        ),
    ] {
        draft.folder.write("sections/1.md", text(words));
        assert_eq!(draft.json()["impact"], impact, "{words}");
    }
    draft
        .folder
        .write("sections/1.md", text("{a}It MUST run. It SHOULD stop."));
    assert_eq!(draft.json()["requirements"][0]["normative"], true);
    assert_eq!(
        draft.statuses(["verdict", "stricter", "behavior"]),
        [0, 0, 1]
    );
}
