//! Our own records: their evidence, and their agreement with the published catalog.

use mcprules::model::{Outcome, Settings, Spec};
use mcprules_conformance::expectations::Expectations;
use mcprules_docgen::{Format, Options, Site};
use serde_json::Value;

use crate::common::ROOT;
use crate::published::published;

fn our_spec() -> Spec {
    Spec::open(ROOT, &Settings::default()).unwrap()
}

fn our_pages() -> Site {
    let options = Options {
        only: Some(Format::Markdown),
        ..Options::default()
    };
    mcprules_docgen::build(&[our_spec()], &options).unwrap()
}

#[test]
fn each_severity_that_a_rule_reports_is_cited() {
    let spec = our_spec();
    for entry in Expectations::of(&spec).unwrap().unwrap().entries.values() {
        let errors = entry.errors.0.keys().map(|id| (id, Outcome::Error));
        let warnings = entry.warnings.0.keys().map(|id| (id, Outcome::Warning));
        for (id, outcome) in errors.chain(warnings) {
            let mut cited = spec.rule(id).unwrap().fixtures.iter();
            assert!(cited.any(|it| it.outcome == outcome), "{id}: {outcome}");
        }
    }
}

#[test]
fn each_cell_has_a_proof() {
    let mut pages = our_pages().files;
    pages.retain(|_, page| page.contains("| unproven"));
    assert_eq!(pages.into_keys().collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn each_failing_document_shows_its_fix() {
    for (path, page) in our_pages().files {
        for example in page.split("\n### ") {
            let fails = example.starts_with("Invalid") || example.starts_with("Warning");
            let is_operation = example.contains("```sh");
            assert!(
                !fails
                    || is_operation
                    || example.contains("**The fix")
                    || example.contains("**Part of the fix"),
                "{path}: {example}"
            );
        }
    }
}

/// A catalog without its prose, and without what depends on one implementation: the fixtures, the
/// places in the document schema, and the gaps.
fn facts(catalog: &Value) -> Value {
    const OUR_OWN: &str = "title summary description notes note reference conflict authority \
        behavior rationale reviewTrigger fixtures documentSchema gaps";
    let is_fact = |name: &str| !OUR_OWN.split(' ').any(|own| own == name);
    match catalog {
        Value::Array(items) => items.iter().map(facts).collect(),
        Value::Object(members) => (members.iter().filter(|(name, _)| is_fact(name)))
            .map(|(name, value)| (name.clone(), facts(value)))
            .collect(),
        scalar => scalar.clone(),
    }
}

#[test]
#[ignore = "needs ../shared"]
fn our_records_have_the_published_format_and_facts() {
    let parse = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    let format = parse(&published(
        "upstream/spec/0.9.0/validation/rule.schema.json",
    ));
    let ours = parse(&our_pages().files["rules.json"]);
    let format = jsonschema::validator_for(&format).unwrap();
    let faults: Vec<_> = format.iter_errors(&ours).map(|it| it.to_string()).collect();
    assert_eq!(faults, [""; 0]);

    let theirs = parse(&published("catalogs/0.9.0/rules.json"));
    for part in ["rules", "uncheckedRequirements"] {
        let [ours, theirs] = [&ours, &theirs].map(|catalog| catalog[part].as_array().unwrap());
        assert_eq!(ours.len(), theirs.len());
        for (ours, theirs) in ours.iter().zip(theirs) {
            assert_eq!(facts(ours), facts(theirs));
        }
    }
}
