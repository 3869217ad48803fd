//! Tool schemas that are cheap to write and costly to check: each is judged, is called incomplete,
//! or gets its document refused.

use mcprules::model::Value;
use serde_json::{Value as Json, json};

use crate::{VALIDATOR, document, validate};

fn numbered(count: usize, value: impl Fn(usize) -> Json) -> Json {
    (0..count).map(|n| (format!("p{n}"), value(n))).collect()
}

fn tool(name: &str, mut schema: Json, inputs: &[Json]) -> Json {
    schema["type"] = json!("object");
    let example =
        |n| json!({"input": inputs[n], "result": {"resultType": "complete", "content": []}});
    json!({"name": name, "inputSchema": schema, "examples": numbered(inputs.len(), example)})
}

/// What comes of one tool with one example: `refused`, `fits`, or what each finding says.
fn outcome(schema: Json, input: Json) -> String {
    outcome_of(vec![tool("t", schema, &[input])])
}

fn outcome_of(tools: Vec<Json>) -> String {
    let report = match VALIDATOR.validate_value(&Value::from(&document(json!({"tools": tools})))) {
        Ok(report) => report,
        Err(error) if error.message.contains("limit") => return "refused".into(),
        Err(error) => panic!("{error}"),
    };
    let kinds = report
        .findings
        .iter()
        .map(|finding| match &finding.message {
            message if message.contains("incomplete") => "incomplete",
            message if message.contains("doesn't fit") => "fails",
            _ => "invalid",
        });
    let mut kinds: Vec<_> = kinds.collect();
    kinds.dedup();
    if kinds.is_empty() {
        "fits".into()
    } else {
        kinds.join(" ")
    }
}

fn argument(schema: Json) -> Json {
    json!({"properties": {"a": schema}})
}

/// A list of `count` numbers, each of which has to go through as many alternatives.
fn branches(count: usize) -> (Json, Json) {
    let all: Json = (0..count).map(|n| json!({"const": n})).collect();
    (
        argument(json!({"items": {"oneOf": all}})),
        json!({"a": (0..count).collect::<Json>()}),
    )
}

#[test]
fn a_schema_s_size_counts_its_values_paths_identifiers_and_patterns() {
    let long = "x".repeat(4_000);
    let many = |count| json!({"properties": numbered(count, |_| json!({}))});
    let below_long_name = |count| json!({"properties": {&long: many(count)}});
    let below_long_id = |count| {
        let properties = numbered(count, |n| json!({"$id": n.to_string()}));
        json!({"$id": format!("https://ferry.example/{long}/"), "properties": properties})
    };
    let pattern = |length| argument(json!({"pattern": ".".repeat(length)}));
    for (within, beyond) in [
        (many(5_000), many(250_000)),
        (below_long_name(500), below_long_name(5_000)),
        (below_long_id(100), below_long_id(5_000)),
        (pattern(20_000), pattern(2_000_000)),
    ] {
        assert_eq!(outcome(within, json!({})), "fits");
        assert_eq!(outcome(beyond, json!({})), "refused");
    }
}

#[test]
fn every_fault_of_a_deep_schema_is_reported() {
    let bad = json!({"properties": numbered(3_000, |_| json!(1))});
    let schema = (0..90).fold(bad, |inner, _| argument(inner));
    let report = validate(&document(
        json!({"tools": [tool("t", schema, &[json!({})])]}),
    ));
    assert_eq!(report.findings.len(), 3_000);
}

#[test]
fn a_product_of_two_sizes_is_incomplete() {
    let (schema, input) = branches(300);
    assert_eq!(outcome(schema, input), "fits");
    let (schema, input) = branches(20_000);
    assert_eq!(outcome(schema, input), "incomplete");

    let halves: Json = (0..20_000).map(|n| f64::from(n) + 0.5).collect();
    let schema = argument(json!({"items": {"enum": halves}}));
    assert_eq!(outcome(schema, json!({"a": halves})), "incomplete");

    let patterns: Json = (0..5_000).map(|n| (format!("^p{n}$"), json!({}))).collect();
    let names = numbered(5_000, |_| json!(1));
    assert_eq!(
        outcome(json!({"patternProperties": patterns}), names),
        "incomplete"
    );
}

#[test]
fn sizes_that_only_add_up_are_judged() {
    let required: Json = (0..30_000).map(|n| format!("p{n}")).collect();
    let properties = numbered(30_000, |_| json!({"type": "integer"}));
    let schema = json!({"required": required, "properties": properties});
    assert_eq!(
        outcome(schema.clone(), numbered(30_000, |_| json!(1))),
        "fits"
    );
    assert_eq!(outcome(schema, numbered(29_999, |_| json!(1))), "fails");

    let schema = argument(json!({"uniqueItems": true, "items": {"enum": required}}));
    assert_eq!(outcome(schema, json!({"a": required})), "fits");

    let examples = vec![json!({"p1": 1}); 5_000];
    assert_eq!(
        outcome_of(vec![tool(
            "t",
            json!({"properties": properties}),
            &examples
        )]),
        "fits"
    );
}

#[test]
fn a_costly_part_excuses_no_plain_fault() {
    let (mut schema, input) = branches(20_000);
    schema["required"] = json!(["b"]);
    assert_eq!(outcome(schema, input), "fails");
}

#[test]
fn a_tool_s_verdict_doesn_t_depend_on_other_tools() {
    let counted = |n: usize| argument(json!({"pattern": format!(r"^\p{{L}}{{1,{}}}$", 100 + n)}));
    let tools = (0..3_000).map(|n| tool(&format!("t{n}"), counted(n), &[json!({"a": "Łódź"})]));
    assert_eq!(outcome_of(tools.collect()), "fits");
}

#[test]
fn many_examples_that_are_each_within_the_limit_are_refused_together() {
    // The bound counts each of the alternatives, though the first one decides.
    let schema = argument(json!({"items": {"anyOf": vec![json!(true); 20_000]}}));
    let examples = |count| {
        vec![tool(
            "t",
            schema.clone(),
            &vec![json!({"a": vec![1; 2_000]}); count],
        )]
    };
    assert_eq!(outcome_of(examples(2)), "fits");
    assert_eq!(outcome_of(examples(40)), "refused");
}

#[test]
fn a_pattern_ends_whatever_its_shape() {
    for (pattern, text, expected) in [
        (r"^(?=a)(a|a?)+$".into(), "a".repeat(5_000) + "!", "fails"),
        (
            r"(?=.*\d)(?=.*[a-z]).{8,}".into(),
            "a".repeat(20_000) + "1",
            "fits",
        ),
        (r"^(?:a?){4000000000}$".into(), "aaa".into(), "fits"),
        (
            r"^(.+)(.+)(.+)\1\2\3!$".into(),
            "a".repeat(2_000),
            "incomplete",
        ),
        (
            "(".repeat(9_000) + &")".repeat(9_000),
            "a".into(),
            "incomplete",
        ),
        (
            "(".repeat(100) + "a" + &")+".repeat(100),
            "a".into(),
            "fits",
        ),
    ] {
        assert_eq!(
            outcome(argument(json!({"pattern": pattern})), json!({"a": text})),
            expected,
            "{pattern:.30}"
        );
    }
}

#[test]
fn resources_that_refer_to_each_other_are_compiled_for_each_path_within_a_limit() {
    let bundle = |count| {
        let links = numbered(count, |n| json!({"$ref": format!("p{n}")}));
        let resource = |n| json!({"$id": format!("p{n}"), "type": "object", "properties": links});
        json!({"$id": "https://ferry.example/", "$ref": "p0", "$defs": numbered(count, resource)})
    };
    assert_eq!(outcome(bundle(4), json!({"p1": {"p2": 1}})), "fails");
    assert_eq!(outcome(bundle(12), json!({"p1": {"p2": 1}})), "incomplete");
}

#[test]
fn the_cost_behind_a_dynamic_reference_or_an_unevaluated_keyword_counts() {
    let (schema, input) = branches(20_000);
    let mut costly = schema["properties"]["a"].clone();
    costly["$dynamicAnchor"] = json!("n");
    let mut schema = argument(json!({"$dynamicRef": "inner#n"}));
    schema["$id"] = json!("https://ferry.example/");
    schema["$defs"] = json!({"cheap": {"$id": "inner", "$dynamicAnchor": "n"}, "costly": costly});
    assert_eq!(outcome(schema, input), "incomplete");

    let schema = (0..50).fold(
        json!({}),
        |inner, _| json!({"contains": inner, "unevaluatedItems": false}),
    );
    let value = (0..50).fold(json!(1), |inner, _| json!([inner]));
    assert_eq!(outcome(argument(schema), json!({"a": value})), "incomplete");
}

#[test]
fn a_pattern_can_match_very_many_names() {
    let schema = json!({"patternProperties": {"^p|^$": true}, "additionalProperties": false});
    let mut names = numbered(20_000, |_| json!(1));
    names[""] = json!(1);
    assert_eq!(outcome(schema.clone(), names.clone()), "fits");
    names["q"] = json!(1);
    assert_eq!(outcome(schema, names), "fails");
}

#[test]
fn references_that_each_lie_deep_are_not_compiled_past_the_stack() {
    let chain = |depth: usize| {
        let link = |n: usize| {
            let next = json!({"$ref": format!("#/$defs/p{}", (n + 1) % 20)});
            let nested = (0..depth).fold(next, |inner, _| json!({"unevaluatedProperties": inner}));
            json!({"type": "object", "additionalProperties": nested})
        };
        json!({"$defs": numbered(20, link), "properties": {"a": {"$ref": "#/$defs/p0"}}})
    };
    assert_eq!(outcome(chain(10), json!({"a": 1})), "fails");
    assert_eq!(outcome(chain(190), json!({"a": 1})), "incomplete");
}
