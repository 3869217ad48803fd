//! A spec loads whole or not at all.

use crate::common::{Scratch, run_in};
use crate::{EXPECTATIONS, TRANSPORT_RULES, faults_after, small_spec};

#[test]
fn what_lies_among_the_rule_files_is_loaded_or_refused_by_name() {
    for name in ["sub/x.yaml", "x.json", "x.yaml.txt", "x", "x.yaml/y.yaml"] {
        let (spec, path) = (small_spec(), format!("validation/rules/{name}"));
        spec.rename(TRANSPORT_RULES, &path).tag("v1");
        for origin in [".", "v1"] {
            spec.run(&["explain", "--spec", origin]).refuses(&path);
        }
    }
    let spec = small_spec();
    spec.rename(TRANSPORT_RULES, "validation/rules/transport.YML")
        .rename("schema.yaml", "validation/rules/schemas/schema.yaml")
        .edit(
            "mcprules.yaml",
            "schema.yaml",
            "validation/rules/schemas/schema.yaml",
        );
    for name in ["README.md", ".DS_Store", ".cache/x.json", "x.yaml~"] {
        spec.write(&format!("validation/rules/{name}"), "?");
    }
    for empty in ["validation/rules/sub", "fixtures/expected-valid/sub/sub"] {
        std::fs::create_dir_all(spec.path(empty)).unwrap();
    }
    spec.run(&["conform"]).exits(0);
    let list = "rules: []\nuncheckedRequirements: [{location: a, reason: guidance, note: b}]";
    spec.write(TRANSPORT_RULES, list)
        .run(&["explain", "--spec", "."])
        .refuses("uncheckedRequirements");
}

#[test]
fn a_path_in_the_settings_must_be_what_its_field_needs() {
    let folders =
        ["rules", "fixtures", "cases", "sections", "examples"].map(|it| (it, "schema.yaml"));
    let files = ["schema", "unchecked", "overview"].map(|it| (it, "sections"));
    let spec = small_spec();
    for (field, other_sort) in folders.into_iter().chain(files) {
        for path in ["gone", other_sort] {
            spec.write("more.yaml", format!("paths:\n  {field}: {path}\n"));
            let run = spec.run(&["conform", "--config", "more.yaml"]);
            run.refuses("more.yaml:2:")
                .refuses(&format!("`paths.{field}` names {path}"));
        }
    }
    spec.edit("mcprules.yaml", "paths: {", "paths: {sections: section, ");
    spec.run(&["conform"])
        .refuses("mcprules.yaml:3:19: `paths.sections` names section: no such folder");
    spec.write("more.yaml", "paths: {sections: sections}");
    spec.run(&["conform", "--config", "more.yaml"]).exits(0);
}

#[test]
fn expectations_that_the_settings_name_can_be_recorded() {
    let spec = small_spec();
    spec.edit(
        "mcprules.yaml",
        "paths: {",
        "paths: {expectations: new/list.yaml, ",
    );
    spec.run(&["conform"]).refuses("new/list.yaml");
    assert!(
        spec.run(&["diff", "."])
            .stdout
            .contains("Expectations weren't compared: new/list.yaml")
    );
    spec.run(&["conform", "--record"]).exits(0);
    spec.run(&["conform"]).exits(0);
}

#[test]
fn settings_can_end_in_yml_but_not_be_there_twice() {
    let spec = small_spec();
    spec.rename("mcprules.yaml", "mcprules.yml")
        .run(&["conform"])
        .exits(0);
    spec.write("mcprules.yaml", "")
        .run(&["conform"])
        .refuses("keep one");
}

#[test]
fn settings_at_the_published_root_go_after_those_of_the_version() {
    let (root, spec) = (Scratch::new(), small_spec());
    std::fs::create_dir(root.path("spec")).unwrap();
    std::fs::rename(spec.path(""), root.path("spec/draft")).unwrap();
    root.write("specification-status.json", r#"{"draft": {}}"#)
        .write("spec/draft/mcprules.yaml", "version: 0.9.0")
        .write(
            "mcprules.yaml",
            "{version: 7.0.0, paths: {schema: schema.yaml}}",
        );
    // The small spec pins less than the published repository does.
    let pins = ["--allow", "absent", "--allow", "pin"];
    for origin in [".", "spec/draft", "v1", "v1:spec/draft"] {
        root.git(&["init", "-q"])
            .git(&["add", "-A"])
            .git(&["commit", "-qm", "one", "--allow-empty"])
            .git(&["tag", "-f", "v1"]);
        let run = root.run(&[&["conform", "--spec", origin], &pins[..]].concat());
        let report = run.exits(0).stdout;
        assert!(report.contains("MCP Description 0.9.0"), "{report}");
    }
    run_in(
        &root.path("spec/draft"),
        &[&["conform"], &pins[..]].concat(),
        "",
    )
    .exits(0);
}

#[test]
fn a_repeated_key_is_an_error_in_each_of_a_specs_files() {
    for (file, old, new) in [
        (
            TRANSPORT_RULES,
            "2025-03-26: applies",
            "'2025-03-26': opaque, 2025-03-26: applies",
        ),
        ("mcprules.yaml", "version:", "version: 1.0.0\nversion:"),
        (
            EXPECTATIONS,
            "mcpdesc.tag.members:",
            "mcpdesc.tag.members: []\n    mcpdesc.tag.members:",
        ),
    ] {
        let run = small_spec().edit(file, old, new).run(&["conform"]);
        run.refuses(file).refuses("is listed twice");
    }
    let spec = small_spec();
    spec.edit("mcprules.yaml", "schema.yaml", "schema.json")
        .write("schema.json", "{\"required\": [\"a\"],\n\"required\": []}");
    spec.run(&["conform"])
        .refuses("schema.json:2:1: `required` is listed twice");
    for file in [
        "validation/mcp-schemas/manifest.json",
        "view-fixtures/unlisted.json",
    ] {
        let faults = faults_after(|spec| {
            spec.edit(file, "{", r#"{"x": {"a": 1, "a": 2},"#);
        });
        assert!(faults.contains("`a` is listed twice"), "{faults}");
    }
}

#[test]
fn a_slip_of_syntax_in_a_specs_file_is_explained_as_in_a_document() {
    for (settings, cause) in [
        (
            "paths:\n\trules: a",
            "own.yaml:2:1: YAML doesn't allow a tab",
        ),
        ("name:a\nversion: 1.0.0", "own.yaml:1:5: without a space"),
        // A number may be a key here, though not in a document.
        ("aliases: {1: a}\n\n\tname: a", "own.yaml:3:1: "),
    ] {
        let spec = small_spec();
        spec.write("own.yaml", settings);
        spec.run(&["conform", "--config", "own.yaml"])
            .refuses(cause);
    }
}

#[test]
fn aliases_cannot_make_a_file_larger_than_memory() {
    let entries: String = (0..5000).map(|n| format!("f{n}: *a\n")).collect();
    for first in [
        format!("[{}]", "x".repeat(50_000)),
        format!("[{}]", "'',".repeat(5000)),
    ] {
        let text = format!("f: &a {{errors: {first}}}\n{entries}");
        small_spec()
            .write(EXPECTATIONS, text)
            .run(&["conform"])
            .refuses("aliases make the file");
    }
}

#[test]
fn a_folder_that_hides_a_tag_is_mentioned() {
    let spec = small_spec();
    assert_eq!(spec.tag("v1").run(&["conform", "--spec", "v1"]).stderr, "");
    spec.write("v1/notes.txt", "");
    spec.run(&["conform", "--spec", "v1"])
        .refuses("write `v1:` for the revision");
    assert_eq!(spec.run(&["conform", "--spec", "v1:"]).exits(0).stderr, "");
}
