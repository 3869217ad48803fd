//! The files and the expectations must match up: nothing lies around unrun or unmet.

use std::sync::Arc;

use mcprules_model::text::nearest;
use mcprules_model::{Path, Spec};

use super::fault::{self, Fault, Kind};
use crate::expectations::Expectations;
use crate::fixtures::Listing;

/// The faults, each with the name of the fixture or file concerned.
pub(super) fn check(
    spec: &Spec,
    listing: &Listing,
    expectations: &Expectations,
) -> Vec<(String, Fault)> {
    let (mut names, mut faults) = (Vec::new(), Vec::new());
    let mut unclaimed: Vec<&str> = listing.fixtures.iter().map(String::as_str).collect();
    unclaimed.retain(|name| !expectations.entries.contains_key(*name));
    for (name, expectation) in &expectations.entries {
        let mut fail = |fault: Fault, meant: Option<&str>, steps: &[&str]| {
            let fault = meant.into_iter().fold(fault, |fault, meant| {
                fault.help(format!("did you mean `{meant}`?"))
            });
            names.push(name.clone());
            faults.push((fault, Path::from_iter([&[name.as_str()], steps].concat())));
        };
        if listing.fixtures.binary_search(name).is_err() {
            let fault = Fault::new(
                Kind::Expectation,
                format!("`{name}` has an expectation, but there is no such fixture"),
            );
            fail(fault, nearest(name, unclaimed.iter().copied()), &[]);
        }
        for (severity, expected) in expectation.by_severity() {
            for id in expected.0.keys() {
                let (state, meant) = match spec.rule(id) {
                    Some(rule) if rule.is_active() => continue,
                    Some(_) => ("retired", None),
                    None => (
                        "unknown",
                        nearest(id, spec.rules.iter().map(|rule| &*rule.id)),
                    ),
                };
                let fault = Fault::new(
                    Kind::Expectation,
                    format!("`{name}` expects the {state} rule `{id}`"),
                );
                fail(fault.of_rule(id), meant, &[&format!("{severity}s"), id]);
            }
        }
    }
    let faults = fault::at_paths(&Arc::new(expectations.source.clone()), faults);

    let real = |path: &std::path::Path| path.canonicalize().ok();
    let in_use = real(expectations.source.name.as_ref());
    let is_in_use = |path: &str| {
        in_use.is_some() && spec.files.on_disk(path).and_then(|at| real(&at)) == in_use
    };
    let strays = listing.strays.iter().filter(|path| !is_in_use(path)).map(|path| {
        let (what, file) = (if path.ends_with('/') { "folder" } else { "file" }, spec.files.display(path));
        let fault = Fault::new(Kind::Stray, format!("stray {what}: {file} lies among the fixtures, but is never run"));
        let help = "a fixture is a .json, .yaml or .yml file directly inside expected-valid, expected-warning or expected-invalid";
        (path.clone(), fault.help(help).in_file(file))
    });
    names.into_iter().zip(faults).chain(strays).collect()
}
