//! Checks against a copy of the published specification in `../shared/upstream`.

use mcprules::model::{Settings, Value};
use mcprules::{Spec, Validator};
use mcprules_conformance::cases::Case;
use mcprules_conformance::fixtures;
use serde_json::{Value as Json, json};

use crate::common::ROOT;

fn published() -> Spec {
    Spec::open(&format!("{ROOT}/../shared/upstream"), &Settings::default()).unwrap()
}

/// A version's pinned `schema.json`, with one definition as its root.
fn pinned(spec: &Spec, version: &str, name: &str) -> Json {
    let path = format!("validation/mcp-schemas/{version}/schema.json");
    let mut schema: Json = spec.files.source(&path).unwrap().parse_json().unwrap();
    let definitions = ["$defs", "definitions"]
        .into_iter()
        .find(|key| schema.get(key).is_some());
    schema["$ref"] = format!("#/{}/{name}", definitions.unwrap()).into();
    schema
}

fn followed<'a>(schema: &'a Json, root: &'a Json) -> &'a Json {
    let target = schema["$ref"]
        .as_str()
        .and_then(|to| root.pointer(&to[1..]));
    target.unwrap_or(schema)
}

#[test]
#[ignore = "needs ../shared"]
fn the_published_cases_pass() {
    let spec = published();
    let all = fixtures::list(&spec).unwrap().operations;
    assert_eq!(all.len(), 78);
    for validator in [&Validator::new(&spec).unwrap(), &crate::VALIDATOR] {
        for path in &all {
            let run = Case::load(&spec, path).unwrap().run(validator).unwrap();
            assert_eq!(run.mismatch, None, "{path}");
        }
    }
}

/// Values for a schema: a full and valid one first, then that with each single change at any depth.
fn probes(schema: &Json, root: &Json) -> Vec<Json> {
    let schema = followed(schema, root);
    let words = schema["enum"]
        .as_array()
        .into_iter()
        .flatten()
        .chain(schema.get("const"));
    let mut values: Vec<Json> = words.cloned().collect();
    match schema["type"].as_str() {
        Some("object") => {
            let properties = schema["properties"].as_object().into_iter().flatten();
            let mut members: Vec<_> =
                (properties.map(|(name, of)| (name.as_str(), probes(of, root)))).collect();
            members.push(("other", probes(&schema["additionalProperties"], root)));
            let full: Json = members
                .iter()
                .map(|(name, all)| (*name, all[0].clone()))
                .collect();
            values.push(full.clone());
            for (name, all) in members {
                let mut changed = full.clone();
                for probe in all {
                    changed[name] = probe;
                    values.push(changed.clone());
                }
                changed.as_object_mut().unwrap().remove(name);
                values.push(changed);
            }
        }
        Some("array") => values.extend(
            probes(&schema["items"], root)
                .iter()
                .map(|item| json!([item])),
        ),
        Some("boolean") => values.push(json!(false)),
        Some("number" | "integer") => values.push(json!(0)),
        _ => {}
    }
    let any = json!([
        "text",
        null,
        true,
        -1,
        0.5,
        1,
        1.5,
        2.0,
        [],
        ["object"],
        [1],
        {}
    ]);
    values.extend(any.as_array().unwrap().clone());
    values
}

#[test]
#[ignore = "needs ../shared"]
fn the_postcondition_agrees_with_the_pinned_schemas() {
    let spec = published();
    let mut verdicts = [0, 0];
    for name in ["Tool", "Resource", "ResourceTemplate", "Prompt"] {
        let (types, versions) = (&spec.types, &spec.types.versions);
        let schemas: Vec<_> = versions
            .iter()
            .map(|version| pinned(&spec, version, name))
            .collect();
        // Every version also gets the other versions' values, with fields that it doesn't define.
        let values: Vec<_> = schemas
            .iter()
            .flat_map(|schema| probes(schema, schema))
            .collect();
        for (version, schema) in versions.iter().zip(&schemas) {
            let options = jsonschema::options().should_validate_formats(false);
            let official = options.build(schema).unwrap();
            for value in &values {
                let ours = types
                    .typing(version)
                    .lenient()
                    .object(&types.types[name], &Value::from(value));
                assert_eq!(
                    ours.is_ok(),
                    official.is_valid(value),
                    "{version}: {value}: {ours:?}"
                );
                verdicts[usize::from(ours.is_ok())] += 1;
            }
        }
    }
    println!("{verdicts:?} rejected and accepted");
    assert!(verdicts.iter().all(|count| *count > 1000), "{verdicts:?}");
}
