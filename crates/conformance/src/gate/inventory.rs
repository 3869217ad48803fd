//! The files and the expectations must match up: nothing lies around unrun or unmet.

use mcprules_model::Path;
use mcprules_model::text::nearest;

use super::fault::{FaultKind, FixtureFault, GONE, caused_by};
use crate::expectations::Expectations;
use crate::run::Run;

pub(super) fn check(run: &Run, expectations: &Expectations) -> Vec<FixtureFault> {
    let mut faults = of_expectations(run, expectations);
    faults.extend(strays(run, expectations));
    faults
}

/// Each expectation must be of a fixture that is there, and name active rules.
fn of_expectations(run: &Run, expectations: &Expectations) -> Vec<FixtureFault> {
    let (spec, inventory) = (run.spec, &run.inventory);
    let (mut names, mut faults) = (Vec::new(), Vec::new());
    let mut unclaimed: Vec<&str> = inventory.fixtures.iter().map(String::as_str).collect();
    unclaimed.retain(|name| !expectations.entries.contains_key(*name));
    for (name, expectation) in &expectations.entries {
        let entry = Path::from_iter([name.as_str()]);
        if inventory.fixtures.binary_search(name).is_err() {
            let message = format!("`{name}` has an expectation, but there is no such fixture");
            let fault = FaultKind::Expectation.fault(message).at(entry.clone());
            let fault = caused_by(fault, GONE);
            faults.push(fault.suggest(nearest(name, unclaimed.iter().copied())));
        }
        for (severity, expected) in expectation.by_severity() {
            for id in expected.0.keys() {
                let ids = spec.rules.iter().map(|rule| &*rule.id);
                let (state, meant) = match spec.rule(id) {
                    Some(rule) if rule.is_active() => continue,
                    Some(_) => ("retired", None),
                    None => ("unknown", nearest(id, ids)),
                };
                let message = format!("`{name}` expects the {state} rule `{id}`");
                let path = entry.join(&*format!("{severity}s")).join(id.as_str());
                let fault = FaultKind::Expectation.fault(message);
                faults.push(fault.at(path).of_rule(id).suggest(meant));
            }
        }
        names.resize(faults.len(), name.clone());
    }
    let placed = names.into_iter().zip(expectations.source.place(faults));
    (placed.map(|(fixture, fault)| FixtureFault { fixture, fault })).collect()
}

/// The file of expectations is no stray, wherever it lies.
fn strays(run: &Run, expectations: &Expectations) -> Vec<FixtureFault> {
    let (spec, inventory) = (run.spec, &run.inventory);
    let real = |path: &std::path::Path| path.canonicalize().ok();
    let in_use = real(expectations.source.name.as_ref());
    let is_in_use = |path: &str| {
        in_use.is_some() && spec.files.on_disk(path).and_then(|at| real(&at)) == in_use
    };
    let strays = inventory.strays.iter().filter(|path| !is_in_use(path));
    let strays = strays.map(|path| {
        let what = path.strip_suffix('/').map_or("file", |_| "folder");
        let file = spec.files.display(path);
        let message = format!("stray {what}: {file} lies among the fixtures, but is never run");
        let help = "a fixture is a .json, .yaml or .yml file directly inside \
                    expected-valid, expected-warning or expected-invalid";
        let fault = FaultKind::Stray.in_file(&file, message);
        FixtureFault {
            fixture: path.clone(),
            fault: fault.help(help),
        }
    });
    strays.collect()
}
