//! Inputs that a naive validator would never finish. Each ends, and claims no more than it knows.

use std::collections::HashSet;

use mcprules::model::Value;
use serde_json::{Map, Value as Json, json};

use crate::{VALIDATOR, document, outline, validate};

const FAILS: &str = "error mcpdesc.tool.example.schema-conformance /tools/0/examples/e/input";
const INCOMPLETE: &str =
    "warning mcpdesc.tool.example.schema-conformance /tools/0/examples/e/input";

fn numbered(count: usize, value: impl Fn(usize) -> Json) -> Map<String, Json> {
    (0..count).map(|n| (format!("n{n}"), value(n))).collect()
}

/// The findings on a tool whose one argument has a schema, in an example that gives it a value.
fn judge(schema: Json, definitions: Map<String, Json>, value: Json) -> Vec<String> {
    let input_schema = json!({"type": "object", "properties": {"a": schema}, "$defs": definitions});
    let example =
        json!({"input": {"a": value}, "result": {"resultType": "complete", "content": []}});
    let tool = json!({"name": "t", "inputSchema": input_schema, "examples": {"e": example}});
    outline(&validate(&document(json!({"tools": [tool]}))))
}

/// The same, for a chain of `length` definitions that ends in a string.
fn judge_chain(length: usize, link: fn(Json) -> Json, value: Json) -> Vec<String> {
    let to = |n: usize| json!({"$ref": format!("#/$defs/n{n}")});
    let definition = |n| {
        if n == length {
            json!({"type": "string"})
        } else {
            link(to(n + 1))
        }
    };
    judge(to(0), numbered(length + 1, definition), value)
}

fn component(n: usize) -> Json {
    json!({"$componentRef": format!("#/components/schemas/n{n}")})
}

#[test]
fn a_doubling_chain_is_judged_without_being_expanded() {
    let double = |next| json!({"allOf": [next, next]});
    assert_eq!(judge_chain(80, double, json!("text")), [""; 0]);
    assert_eq!(judge_chain(80, double, json!(1)), [FAILS]);
}

#[test]
fn schemas_that_can_t_be_evaluated_give_the_incomplete_warning() {
    assert_eq!(judge_chain(3_000, |next| next, json!(1)), [INCOMPLETE]);
    assert_eq!(
        judge_chain(5_000, |next| json!({"items": next}), json!(1)),
        [INCOMPLETE]
    );
    assert_eq!(
        judge(
            json!({"not": {"$ref": "#/properties/a"}}),
            Map::new(),
            json!(1)
        ),
        [INCOMPLETE]
    );

    let nested = (0..40).fold(
        json!({}),
        |inner, _| json!({"anyOf": [inner], "unevaluatedProperties": false}),
    );
    assert_eq!(judge(nested, Map::new(), json!({"b": 1})), [INCOMPLETE]);
    let backtracking = json!({"pattern": r"^(?=a)(a+)+\1$"});
    assert_eq!(
        judge(backtracking, Map::new(), json!("a".repeat(60) + "!")),
        [INCOMPLETE]
    );
    assert_eq!(
        judge(
            json!({"pattern": "^((a{999}){999}){999}$"}),
            Map::new(),
            json!("a")
        ),
        [INCOMPLETE]
    );
}

#[test]
fn ordinary_costly_patterns_still_decide() {
    for (pattern, good, bad) in [
        ("^(a+)+$", "aaa", "a".repeat(9_000) + "!"),
        (r"^(?!x)\p{L}{1,100}$", "Łódź", "x".into()),
    ] {
        assert_eq!(
            judge(json!({"pattern": pattern}), Map::new(), json!(good)),
            [""; 0]
        );
        assert_eq!(
            judge(json!({"pattern": pattern}), Map::new(), json!(bad)),
            [FAILS]
        );
    }
}

#[test]
fn long_and_cyclic_component_chains_end() {
    const LENGTH: usize = 20_000;
    let chain = |last: Json| {
        let schemas = numbered(LENGTH + 1, |n| {
            if n == LENGTH {
                last.clone()
            } else {
                component(n + 1)
            }
        });
        validate(&document(
            json!({"tools": [{"name": "t", "inputSchema": component(0)}], "components": {"schemas": schemas}}),
        ))
    };
    assert_eq!(chain(json!({"type": "object"})).findings, []);
    assert!(
        chain(component(5))
            .findings
            .iter()
            .filter(|f| f.message.contains("circle"))
            .count()
            > LENGTH
    );
}

#[test]
fn a_large_component_is_checked_once_and_its_findings_have_a_limit() {
    let used_often = |property: Json| {
        let tools: Json = (0..2_000)
            .map(|n| json!({"name": format!("t{n}"), "inputSchema": component(0)}))
            .collect();
        let schema = json!({"type": "object", "properties": numbered(5_000, |_| property.clone())});
        let document = document(json!({"tools": tools, "components": {"schemas": {"n0": schema}}}));
        VALIDATOR.validate_value(&Value::from(&document))
    };
    assert_eq!(used_often(json!({"type": "string"})).unwrap().findings, []);
    assert!(
        used_often(json!({"pattern": "("}))
            .unwrap_err()
            .message
            .contains("limit of 500000 findings")
    );
}

#[test]
fn a_trace_holds_a_component_s_inside_once_and_each_of_its_uses() {
    let example = json!({"$componentRef": "#/components/toolExamples/long"});
    let tool = |n| json!({"name": format!("t{n}"), "inputSchema": {"type": "object"}, "examples": {"e": example}});
    let content = vec![json!({"type": "text", "text": "line"}); 300];
    let document = document(json!({
        "tools": (0..300).map(tool).collect::<Json>(),
        "components": {"toolExamples": {"long": {"input": {}, "result": {"resultType": "complete", "content": content}}}},
    }));
    let validator = mcprules::Validator::new(&mcprules::builtin())
        .unwrap()
        .tracing();
    let mut trace = validator
        .validate_value(&Value::from(&document))
        .unwrap()
        .examinations;
    trace.retain(|examination| examination.rule == "mcp.content-block.protocol-version");
    let uses: HashSet<_> = trace.iter().map(|examination| &examination.path).collect();
    let insides: HashSet<_> = trace
        .iter()
        .map(|examination| &examination.definition)
        .collect();
    assert!(uses.len() == 300 && insides.len() >= 300 && trace.len() < 3_000);
}

#[test]
fn a_template_with_too_many_readings_gives_up() {
    let variables: String = (0..40).map(|n| format!("{{v{}}}", n % 9)).collect();
    let uri = format!("t:{}/!", "a".repeat(300));
    let result = json!({"resultType": "complete", "ttlMs": 0, "cacheScope": "public", "contents": [{"uri": uri, "text": ""}]});
    let declared = json!({"name": "t", "uriTemplate": format!("t:{variables}!"), "examples": {"e": {"uri": uri, "result": result}}});
    let report = validate(&document(json!({"resourceTemplates": [declared]})));
    assert!(report.is_valid() && report.findings[0].message.contains("incomplete"));
}
