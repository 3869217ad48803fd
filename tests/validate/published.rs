//! Our results beside the reference validator's on the published fixtures.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::{Value as Json, json};

use crate::common::{ROOT, run_in};

const SPEC: &str = "upstream/spec/0.9.0";

fn shared() -> std::path::PathBuf {
    Path::new(ROOT).join("../shared")
}

fn lines(text: &str) -> Vec<Json> {
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn schema_findings(result: &Json) -> BTreeSet<String> {
    let all = result["diagnostics"].as_array().unwrap().iter();
    let facts = |d: &Json| {
        // Ours also has the line of a related location.
        let related = d["relatedLocations"].as_array().into_iter().flatten();
        let related = Vec::from_iter(related.map(|it| [&it["path"], &it["relation"]]));
        json!([d["rule"], d["path"], d["detail"], related]).to_string()
    };
    all.filter(|d| d["detail"].is_object()).map(facts).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn results_have_the_published_format_and_match_the_recorded_ones() {
    let read = |name: &str| fs::read_to_string(shared().join(name)).unwrap();
    let format: Json =
        serde_json::from_str(&read(&format!("{SPEC}/validation/result.schema.json"))).unwrap();
    let format = jsonschema::validator_for(&format).unwrap();
    let recorded = lines(&read("cases/fixture-results.jsonl"));
    let mut arguments = vec!["validate", "--format", "json", "--spec", ".."];
    arguments.extend(
        recorded
            .iter()
            .map(|case| case["fixture"].as_str().unwrap()),
    );
    let ours = lines(
        &run_in(&shared().join(SPEC).join("fixtures"), &arguments, "")
            .exits(1)
            .stdout,
    );
    assert_eq!(ours.len(), recorded.len());

    let (mut same, mut all) = (0, 0);
    for (ours, recorded) in ours.iter().zip(&recorded) {
        format.validate(ours).unwrap();
        assert_eq!(
            schema_findings(ours),
            schema_findings(recorded),
            "{}",
            ours["file"]
        );
        let [ours, recorded] = [ours, recorded].map(|result| result["results"].as_array().unwrap());
        assert_eq!(ours.len(), recorded.len());
        same += recorded
            .iter()
            .filter(|result| ours.contains(result))
            .count();
        all += recorded.len();
    }
    // The figure in docs/conformance.md.
    assert_eq!((same, all), (13_369, 13_371));
}

#[test]
#[ignore = "needs ../shared"]
fn real_descriptions_and_the_published_examples_are_valid() {
    for (folder, strictness) in [
        ("real".into(), Some("--deny-warnings")),
        (format!("{SPEC}/examples"), None),
    ] {
        for file in fs::read_dir(shared().join(folder)).unwrap() {
            let path = file.unwrap().path();
            for spec in [&["--spec", SPEC][..], &[]] {
                let arguments = [
                    &["validate", path.to_str().unwrap()],
                    spec,
                    strictness.as_slice(),
                ];
                run_in(&shared(), &arguments.concat(), "").exits(0);
            }
        }
    }
}
