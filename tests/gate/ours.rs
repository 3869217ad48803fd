//! Our own spec: it passes the gate, its records, checks and fixtures are in step, and its
//! fixtures catch its mutants.

use std::collections::BTreeSet;

use mcprules::model::{Outcome, Settings, Spec, Value};
use mcprules_conformance::coverage;
use mcprules_conformance::expectations::Expectations;
use mcprules_conformance::mutation::{Mutator, Options};
use mcprules_validate::Validator;

use crate::common::{ROOT, run_in};

fn our_spec() -> Spec {
    Spec::open(ROOT, &Settings::default()).unwrap()
}

/// What is out of step, beyond what the gate asks of any spec.
fn out_of_step(spec: &Spec) -> Vec<String> {
    let unrecorded = mcprules_validate::check_ids().filter(|id| spec.rule(id).is_none());
    let mut problems: Vec<_> = unrecorded.map(|id| format!("{id} has no record")).collect();
    let mut checked = spec.clone();
    checked.rules.retain(|rule| {
        let lacks_check = rule.is_active() && !mcprules_validate::implements(spec, rule);
        problems.extend(lacks_check.then(|| format!("{} has no check", rule.id)));
        !lacks_check
    });
    for coverage in coverage::rules(&coverage::run(&checked, None).unwrap()) {
        let (id, cells) = (&coverage.id, &coverage.cells);
        let rule = spec.rule(id).unwrap();
        let cites = |outcome| rule.fixtures.iter().any(|cited| cited.outcome == outcome);
        if cells.iter().any(|cell| cell.can_fire)
            && !cites(Outcome::Error)
            && !cites(Outcome::Warning)
        {
            problems.push(format!("{id} cites no fixture in which it reports"));
        }
        // A rule against the mere presence of something reports whenever it runs.
        let can_pass = cells.iter().any(|cell| !cell.passes.is_empty());
        if !cites(Outcome::Passes) && (can_pass || !cites(Outcome::NotApplicable)) {
            problems.push(format!("{id} cites no fixture that passes"));
        }
    }
    problems
}

#[test]
fn the_gate_passes() {
    run_in(ROOT.as_ref(), &["conform"], "").exits(0);
}

#[test]
fn records_checks_and_fixtures_are_in_step() {
    assert_eq!(out_of_step(&our_spec()), [""; 0]);
}

#[test]
fn a_spec_that_is_out_of_step_is_noticed() {
    let mut spec = our_spec();
    for rule in &mut spec.rules {
        match rule.id.as_str() {
            "mcpdesc.tags.references" => rule.id.push('s'),
            "mcpdesc.tag.members" => rule.fixtures.retain(|c| c.outcome == Outcome::Passes),
            "mcpdesc.info.members" => rule.fixtures.retain(|c| c.outcome != Outcome::Passes),
            _ => {}
        }
    }
    let expected = [
        "mcpdesc.tags.references has no record",
        "mcpdesc.tags.referencess has no check",
        "mcpdesc.info.members cites no fixture that passes",
        "mcpdesc.tag.members cites no fixture in which it reports",
    ];
    assert_eq!(out_of_step(&spec), expected);
}

#[test]
fn every_location_is_pinned() {
    for (fixture, entry) in Expectations::of(&our_spec()).unwrap().unwrap().entries {
        let mut locations = entry.errors.0.values().chain(entry.warnings.0.values());
        assert!(locations.all(Option::is_some), "{fixture}");
    }
}

/// A description, with every scope in it set to one version.
fn rescoped(value: &Value, version: &str) -> Value {
    let member = |(name, value)| match name {
        "protocolVersions" => (name, [Value::from(version)].into_iter().collect()),
        _ => (name, rescoped(value, version)),
    };
    match value {
        Value::Array(items) => items.iter().map(|it| rescoped(it, version)).collect(),
        Value::Object(members) => Value::Object(members.iter().map(member).collect()),
        other => other.clone(),
    }
}

/// A cell that is wrongly thought unable to fire would excuse a mutant that a fixture could catch.
#[test]
fn no_fixture_makes_a_quiet_cell_fire_in_any_version() {
    let spec = our_spec();
    let validator = Validator::new(&spec).unwrap();
    let mut fired = BTreeSet::new();
    for name in mcprules_conformance::fixtures::list(&spec)
        .unwrap()
        .fixtures
    {
        let source = spec.files.source(&spec.fixture_path(&name)).unwrap();
        let Ok(document) = source.decode() else {
            continue;
        };
        for version in &spec.protocol_versions {
            let report = validator.validate_value(&rescoped(&document.value, version));
            let findings = report.unwrap().findings.into_iter();
            fired.extend(findings.map(|finding| (finding.rule, version.clone())));
        }
    }
    let mut quiet = BTreeSet::new();
    for rule in coverage::rules(&coverage::run(&spec, None).unwrap()) {
        let cells = rule
            .cells
            .into_iter()
            .filter(|it| it.applies && !it.can_fire);
        quiet.extend(cells.filter_map(|it| Some((rule.id.clone(), it.protocol_version?))));
    }
    assert!(!quiet.is_empty());
    assert_eq!(&quiet & &fired, BTreeSet::new());
}

#[test]
fn the_fixtures_catch_the_mutants() {
    let spec = our_spec();
    let expectations = Expectations::of(&spec).unwrap().unwrap();
    let run = coverage::run(&spec, None).unwrap();
    let report = Mutator::new(&run, &expectations)
        .unwrap()
        .run(Options::default(), || {})
        .unwrap();
    // Where the generator has looked in vain, no fixture is asked for.
    let open = report
        .survivors
        .iter()
        .filter(|it| it.is_open() && it.kind != "schema");
    assert_eq!(Vec::from_iter(open.map(|it| &*it.description)), [""; 0]);
    for (kind, least) in [("rule", 100.0), ("cell", 100.0), ("schema", 95.0)] {
        let (_, score) = report.scores.iter().find(|(it, _)| *it == kind).unwrap();
        assert!(score.percent() >= Some(least), "{kind}: {score:?}");
    }
}
