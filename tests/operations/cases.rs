//! Our cases pass, and a case that is wrong doesn't.

use mcprules::Spec;
use mcprules::model::Settings;
use mcprules_conformance::cases::{Case, Expected, Operation};
use mcprules_conformance::fixtures;

use crate::VALIDATOR;
use crate::common::Scratch;

#[test]
fn our_cases_give_what_they_expect() {
    let spec = mcprules::builtin();
    let all = fixtures::list(&spec).unwrap().operations;
    assert!(all.len() > 40);
    for path in all {
        let case = Case::load(&spec, &path).unwrap();
        let run = case.run(&VALIDATOR).unwrap();
        assert_eq!(run.mismatch, None, "{path}");
        // Equivalence is enough for the gate. Ours also show what collapses and what is kept.
        if let Expected::Output(expected) = &case.expected {
            let actual = run.actual.unwrap();
            for (name, value) in expected.members() {
                let count = actual.get(name).map(|actual| actual.items().len());
                assert_eq!(count, Some(value.items().len()), "{name} in {path}");
            }
            assert_eq!(
                actual.get("components"),
                expected.get("components"),
                "{path}"
            );
        }
    }
}

/// What is wrong with a case once a file has been edited.
fn fault(case: &str, file: &str, old: &str, new: &str) -> String {
    let scratch = Scratch::with_our_spec();
    scratch.edit(&format!("fixtures/{file}"), old, new);
    let root = scratch.path("").display().to_string();
    let spec = Spec::open(&root, &Settings::default()).unwrap();
    let fault = match Case::load(&spec, case) {
        Ok(case) => case.run(&VALIDATOR).unwrap().mismatch.expect("it passes"),
        Err(error) => error.to_string(),
    };
    let root = root.replace('\\', "/");
    fault.replace(&root, "")
}

#[test]
fn a_wrong_expected_document_is_a_mismatch() {
    let fault = |name: &str, old, new| {
        let expected = format!("view-fixtures/expected/{name}.json");
        fault(&format!("view-fixtures/{name}.json"), &expected, old, new)
    };
    let faults = [
        fault("view-security-untouched", "[{}]", "[]"),
        fault("view-schema-keywords", "551617", "551616"),
        fault("view-schema-keywords", r#""unit": "L","#, ""),
        fault(
            "view-prunes-a-namespace",
            r#""Row": "#,
            r#""Spare": {}, "Row": "#,
        ),
        fault(
            "view-keeps-what-applies",
            r#""name": "read_humidity""#,
            r#""name": "water_bed""#,
        ),
        fault("merge-renames-transitively", r#"["label"]"#, "[]"),
        fault(
            "merge-views-of-one-document",
            r#""name": "read_humidity","#,
            r#""name": "read_humidity", "protocolVersions": ["2025-11-25"],"#,
        ),
    ];
    insta::assert_snapshot!(faults.join("\n"));
}

#[test]
fn a_wrong_case_file_is_a_mismatch_or_an_error() {
    let fault = |case: &str, old, new| fault(case, case, old, new);
    let (merge, list) = (
        "view-fixtures/merge-tag-order.json",
        "projection-fixtures/tool-list.json",
    );
    let unknown = "projection-fixtures/resource-by-name.json";
    let faults = [
        fault(merge, "req-tags-merge", "req-merge-equivalence"),
        fault(
            merge,
            "inputs/tags-reversed",
            "expected/view-keeps-what-applies",
        ),
        fault(merge, "tags-reversed", "absent"),
        fault(merge, "inputs/", "../../../"),
        fault(merge, r#""merge""#, r#""view""#),
        fault(list, r#""2026-07-28""#, r#""2025-06-18""#),
        fault(list, r#""2026-07-28""#, r#""2024-11-05""#),
        fault(list, r#""tool""#, r#""tools""#),
        fault(unknown, "not-applicable", "missing"),
        fault(unknown, r#""identifier""#, r#""id""#),
    ];
    insta::assert_snapshot!(faults.join("\n"));
}

#[test]
fn a_case_can_take_a_validation_fixture() {
    let scratch = Scratch::with_our_spec();
    let case = "view-fixtures/view-invalid-source.json";
    scratch.edit(
        &format!("fixtures/{case}"),
        "inputs/invalid-for-one-version",
        "../expected-valid/minimal",
    );
    let spec = Spec::open(
        &scratch.path("").display().to_string(),
        &Settings::default(),
    )
    .unwrap();
    let case = Case::load(&spec, case).unwrap();
    assert!(matches!(case.operation, Operation::View { .. }));
    assert!(
        case.inputs[0]
            .name
            .ends_with("fixtures/expected-valid/minimal.json")
    );
}
