//! The view, merge and projection cases as a whole.

use insta::assert_snapshot;

use crate::common::Scratch;
use crate::{faults, faults_after};

#[test]
fn every_kind_is_projected_for_every_version_and_in_every_way() {
    let spec = Scratch::with_our_spec();
    for name in [
        "prompt-in-2024-11-05",
        "template-in-2024-11-05",
        "resource-list",
        "prompt-not-declared",
    ] {
        std::fs::remove_file(spec.path(&format!("fixtures/projection-fixtures/{name}.json")))
            .unwrap();
    }
    let report = spec.run(&["conform", "--format", "json"]).exits(1).json();
    assert_snapshot!(faults(&report).join("\n"));
}

#[test]
fn cases_fit_their_format_and_use_their_documents() {
    let schema = "view-fixtures/schema/view-case.schema.json";
    let written = [
        (
            schema,
            r#"{"properties": {"description": {"maxLength": 30}}}"#,
        ),
        (schema, r#"{"type": "word"}"#),
        ("view-fixtures/expected/spare.json", "{}"),
    ];
    let written = written.map(|(file, text)| {
        faults_after(|spec| {
            spec.write(file, text);
        })
    });
    let one_ending =
        faults_after(|spec| std::fs::remove_file(spec.path("view-fixtures/listed.json")).unwrap());
    let anchor = faults_after(|spec| {
        for file in ["sections/01-rules.md", crate::DOCUMENT_RULES] {
            spec.edit(file, "req-view-projection", "req-views");
        }
    });
    assert_snapshot!([written.join("\n"), one_ending, anchor].join("\n"));
}
