//! `mcprules conform` and `mcprules coverage`, on the small spec in `spec/` and on our own.

#[path = "../common/mod.rs"]
mod common;

mod catalog;
mod causes;
mod coverage;
mod daily;
mod fixtures;
mod formats;
#[cfg(unix)]
mod links;
mod loading;
mod operations;
mod ours;
mod outputs;
mod published;
mod release;
mod unchecked;
#[cfg(unix)]
mod validators;
mod writing;

use std::path::Path;

use common::{ROOT, Scratch};
use mcprules::model::Files;

const DOCUMENT_RULES: &str = "validation/rules/document.yaml";
const TRANSPORT_RULES: &str = "validation/rules/transport.yaml";
const EXPECTATIONS: &str = "fixtures/expectations.yaml";

/// A copy of a folder, with each file's bytes put through `change`.
fn copy(folder: &Path, change: impl Fn(Vec<u8>) -> Vec<u8>) -> Scratch {
    let (scratch, files) = (Scratch::new(), Files::folder(folder).unwrap());
    for path in files.walk(".").unwrap() {
        scratch.write(&path, change(files.bytes(&path).unwrap()));
    }
    scratch
}

/// A copy of the small spec, which passes the gate.
fn small_spec() -> Scratch {
    copy(&Path::new(ROOT).join("tests/gate/spec"), |bytes| bytes)
}

/// Every fault of a JSON report, as `file:line: kind: message`.
fn faults(report: &serde_json::Value) -> Vec<String> {
    let holders = report["cases"].as_array().unwrap().iter().chain([report]);
    let faults = holders.filter_map(|holder| holder["faults"].as_array());
    let line = |fault: &serde_json::Value| {
        let [file, kind, message] =
            ["file", "kind", "message"].map(|key| fault[key].as_str().unwrap());
        format!("{file}:{}: {kind}: {message}", fault["line"])
    };
    faults.flatten().map(line).collect()
}

/// The faults of the small spec after some change, which must fail the gate.
#[track_caller]
fn faults_after(change: impl FnOnce(&Scratch)) -> String {
    let spec = small_spec();
    change(&spec);
    faults(&spec.run(&["conform", "--format", "json"]).exits(1).json()).join("\n")
}

/// The faults of the small spec after each of some replacements in one file, made one at a time.
#[track_caller]
fn faults_after_each(file: &str, edits: &[(&str, &str)]) -> String {
    let plant = |(old, new): &(&str, &str)| {
        let faults = faults_after(|spec| {
            spec.edit(file, old, new);
        });
        format!("{old:?} becomes {new:?}\n{faults}\n")
    };
    edits.iter().map(plant).collect::<Vec<_>>().join("\n")
}
