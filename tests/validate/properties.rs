//! What holds for every document. The documents are our fixtures with parts grafted from others.

use std::sync::LazyLock;

use mcprules::model::{Path, Syntax, Value};
use mcprules::{Report, Source, Validator};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::{FIXTURES, VALIDATOR, outline};

static DOCUMENTS: LazyLock<Vec<Value>> = LazyLock::new(|| {
    FIXTURES
        .iter()
        .filter_map(|source| Some(source.decode().ok()?.value))
        .collect()
});

/// With no schema in their way, the semantic checks meet every shape.
static UNGUARDED: LazyLock<Validator> = LazyLock::new(|| {
    let mut spec = mcprules::builtin();
    spec.schema = Value::Bool(true);
    Validator::new(&spec).unwrap()
});

pub(crate) fn paths(value: &Value, here: &Path) -> Vec<Path> {
    let members = value
        .members()
        .map(|(name, member)| (here.join(name), member));
    let items = value
        .items()
        .iter()
        .enumerate()
        .map(|(index, item)| (here.join(index), item));
    let below = members
        .chain(items)
        .flat_map(|(path, child)| paths(child, &path));
    below.chain([here.clone()]).collect()
}

pub(crate) fn documents() -> impl Strategy<Value = Value> {
    let grafts = prop::collection::vec(any::<[Index; 3]>(), 0..3);
    (any::<Index>(), grafts).prop_map(|(base, grafts)| {
        let mut document = base.get(&DOCUMENTS).clone();
        for [donor, from, to] in grafts {
            let donor = donor.get(&DOCUMENTS);
            let part = donor.at(from.get(&paths(donor, &Path::default()))).unwrap();
            let target = to.get(&paths(&document, &Path::default())).clone();
            *document.at_mut(&target).unwrap() = part.clone();
        }
        document
    })
}

fn reorder(value: &Value, turn: usize) -> Value {
    match value {
        Value::Array(items) => items.iter().map(|item| reorder(item, turn)).collect(),
        Value::Object(object) if !object.is_empty() => {
            let mut members: Vec<_> = object
                .iter()
                .map(|(name, v)| (name, reorder(v, turn)))
                .collect();
            members.reverse();
            members.rotate_left(turn % object.len());
            Value::Object(members.into_iter().collect())
        }
        other => other.clone(),
    }
}

fn verdict(name: &str, text: impl AsRef<[u8]>) -> (Vec<String>, Report) {
    let report = VALIDATOR.validate(&Source::new(name, text)).unwrap();
    let mut findings = outline(&report);
    findings.sort();
    (
        findings,
        Report {
            findings: Vec::new(),
            ..report
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn json_and_yaml_give_the_same_findings(document in documents()) {
        let json = verdict("a.json", format!("{document:#}"));
        let mut yaml = Vec::new();
        mcprules::views::write(&mut yaml, Syntax::Yaml, &document).unwrap();
        prop_assert_eq!(&verdict("a.yaml", yaml), &json);
        prop_assert_eq!(&verdict("flow.yaml", document.to_string()), &json);
    }

    #[test]
    fn member_order_changes_no_finding(document in documents(), turn in 0_usize..7) {
        let reordered = verdict("a.json", reorder(&document, turn).to_string());
        prop_assert_eq!(reordered, verdict("a.json", document.to_string()));
    }

    #[test]
    fn every_location_exists_whatever_the_schema_lets_through(document in documents()) {
        for validator in [&*VALIDATOR, &*UNGUARDED] {
            for finding in validator.validate_value(&document).unwrap().findings {
                let mut paths = finding.definition().into_iter().chain([&finding.path]);
                prop_assert!(paths.all(|path| document.at(path).is_some()), "{finding:?}");
            }
        }
    }
}
