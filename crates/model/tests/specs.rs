//! Reading a spec from a folder and from a revision.

use std::fs;
use std::path::Path;
use std::process::Command;

use mcprules_model::{Diagnostic, Files, Settings, Source, Spec};

const RECORDS: &str = "\
rules:
  - id: mcpdesc.sample.rule-one
    owner: mcpdesc
    title: A sample
    summary: Stated.
    description: Explained.
    surface: Root
    kind: structural
    applicability:
      protocolVersions: {2025-11-25: applies, 2026-07-28: opaque}
    specification: []
    enforcement: internal
    status: internal
    fixtures: []
";
const RULE_FILE: &str = "spec/draft/validation/rules/sample.yaml";

fn write(root: &Path, name: &str, content: &str) {
    fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
    fs::write(root.join(name), content).unwrap();
}

/// A repository in the published layout, with a draft.
fn repository() -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    let front = "\u{FEFF}---\r\nversion: 1.2.0\r\nsnapshot-tag: v1.2.0-rc.1\r\n---\r\n# Title\r\n";
    write(
        root.path(),
        "specification-status.json",
        r#"{"stable": {"version": "1.1.0"}, "draft": {}}"#,
    );
    write(root.path(), "spec/draft/sections/00-front.md", front);
    write(root.path(), RULE_FILE, RECORDS);
    write(root.path(), "schemas/mcp-description/1.2.0.json", "{}");
    root
}

fn open(root: &Path) -> Result<Spec, Diagnostic> {
    Spec::open(root.to_str().unwrap(), &Settings::default())
}

fn git(root: &Path, arguments: &str) {
    let mut git = Command::new("git");
    git.current_dir(root)
        .env("GIT_CONFIG_GLOBAL", root.join("none"))
        .env("GIT_CONFIG_NOSYSTEM", "1");
    git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]);
    let output = git.args(arguments.split(' ')).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn the_published_layout_needs_no_settings() {
    let root = repository();
    let spec = open(root.path()).unwrap();
    assert_eq!((&*spec.version, spec.is_preview()), ("1.2.0", true));
    assert_eq!(spec.protocol_versions, ["2025-11-25", "2026-07-28"]);
    assert_eq!(spec.rules[0].slug(), "sample-rule-one");
    assert!(spec.rules[0].applies_to("2025-11-25") && !spec.rules[0].applies_to("2026-07-28"));
    let (source, sections) = (spec.links.source.unwrap(), spec.links.sections.unwrap());
    assert!(source.ends_with("/blob/v1.2.0-rc.1/spec/draft/"));
    assert!(sections.ends_with("/specification/1.2.0-rc.1/"));
}

#[test]
fn a_huge_document_schema_is_refused() {
    let (root, schema) = (repository(), "schemas/mcp-description/1.2.0.json");
    let with_values = |count: usize| {
        let parts = vec!["{}"; count - 2].join(",");
        write(root.path(), schema, &format!("{{\"allOf\": [{parts}]}}"));
        open(root.path())
    };
    assert!(with_values(50_000).is_ok());
    let error = with_values(50_001).unwrap_err();
    assert!(error.file.ends_with(schema), "{error}");
    assert!(error.message.contains("limit of 50000 values"), "{error}");
}

#[test]
fn a_faulty_record_is_reported_with_its_file_and_line() {
    let root = repository();
    for (good, bad, line, cause) in [
        (
            "kind: structural",
            "kind: [structural]",
            2,
            "expected a word",
        ),
        ("id: mcpdesc", "di: mcpdesc", 2, "missing field `id`"),
        ("mcpdesc.sample.rule-one", "mcp.../x", 2, "a rule ID"),
    ] {
        write(root.path(), RULE_FILE, &RECORDS.replace(good, bad));
        let error = open(root.path()).unwrap_err();
        assert!(
            error.file.ends_with(RULE_FILE) && error.message.contains(cause),
            "{error}"
        );
        assert_eq!(error.position.unwrap().line, line, "{error}");
    }
}

#[test]
fn a_revision_is_read_without_its_work_tree() {
    let root = repository();
    for arguments in [
        "init -q",
        "add -A",
        "commit -qm one",
        "tag v1.2.0-rc.1",
        "commit -qm two --allow-empty",
    ] {
        git(root.path(), arguments);
    }
    fs::remove_dir_all(root.path().join("spec")).unwrap();
    let at = |name| {
        Spec::load(
            name,
            Files::revision(root.path(), name, "")?,
            &Settings::default(),
        )
    };
    assert!(!at("v1.2.0-rc.1").unwrap().is_preview());
    assert!(at("HEAD").unwrap().is_preview());
    assert_eq!(at("HEAD").unwrap().rules.len(), 1);
    assert!(at("v9").unwrap_err().message.contains("git fetch --tags"));
}

#[test]
fn outside_settings_go_before_the_spec_s_own() {
    let root = repository();
    write(
        root.path(),
        "spec/draft/mcprules.yaml",
        "name: Own\nnotice: Kept\n",
    );
    let outside = Settings::parse(&Source::new("outside.yaml", "name: Outside")).unwrap();
    let spec = Spec::open(root.path().to_str().unwrap(), &outside).unwrap();
    assert_eq!(
        (&*spec.name, spec.notice.as_deref()),
        ("Outside", Some("Kept"))
    );
    assert!(Settings::parse(&Source::new("later.yaml", "format: 2")).is_err());
}

#[test]
fn a_fact_dates_from_its_earliest_range_in_whatever_order_they_are_written() {
    let root = repository();
    let types = "features: {tides: [{from: 2026-07-28}, {from: 2025-03-26, until: 2025-06-18}]}";
    write(root.path(), "spec/draft/validation/mcp-types.yaml", types);
    let spec = open(root.path()).unwrap();
    assert_eq!(spec.types.feature("tides").first(), "2025-03-26");
}

#[test]
fn no_path_or_link_leads_out_of_the_repository() {
    let (root, elsewhere) = (repository(), repository());
    let files = open(root.path()).unwrap().files;
    assert!(files.bytes("../../specification-status.json").is_ok());
    let name = elsewhere.path().file_name().unwrap().to_str().unwrap();
    let target = elsewhere.path().join("specification-status.json");
    let mut paths = vec![
        format!("../../../{name}/specification-status.json"),
        target.display().to_string(),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&target, root.path().join("spec/draft/link.json")).unwrap();
        paths.push("link.json".into());
    }
    for path in paths {
        assert!(
            files.bytes(&path).unwrap_err().message.contains("outside"),
            "{path}"
        );
    }
}
