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
}

#[test]
fn ordinary_costly_patterns_still_decide() {
    for (pattern, good, bad) in [
        ("^(a+)+$", "aaa", "a".repeat(9_000) + "!"),
        (r"^(?=a)(a+)+\1$", "aa", "a".repeat(60) + "!"),
        ("^b|^((a{999}){999}){999}$", "b", "a".into()),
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
            .contains("limit of 100000 findings")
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

fn refusal(name: &str, text: impl AsRef<[u8]>) -> String {
    let source = mcprules::Source::new(name, text);
    VALIDATOR.validate(&source).unwrap_err().message
}

#[test]
fn a_long_name_and_too_many_values_are_refused_as_they_are_read() {
    for name in ["a.json", "a.yaml"] {
        let key = if name == "a.yaml" { "? " } else { "" };
        let named = |length: usize| format!("{{{key}\"x-{}\": 1}}", "n".repeat(length - 2));
        assert!(mcprules::Source::new(name, named(4096)).decode().is_ok());
        assert!(refusal(name, named(4097)).contains("limit of 4096 bytes"));
    }
    let numbers = format!("[{}0]", "0,".repeat(5_000_000));
    assert!(refusal("a.json", numbers).contains("limit of 5000000 values"));
}

#[test]
fn a_document_past_a_quarter_of_the_values_gets_no_fixes() {
    let has_fix = |zeros: usize| {
        let text = document(json!({"info": {"name": "a", "version": 2}, "x-a": vec![0; zeros]}));
        let report = VALIDATOR.validate(&mcprules::Source::new("a.json", text.to_string()));
        report.unwrap().findings[0].fix.is_some()
    };
    assert!(has_fix(10) && !has_fix(mcprules::model::MAX_VALUES / 4));
}

#[test]
fn yaml_in_brackets_is_refused_only_where_the_parser_must_hold_it_whole() {
    let list = format!("[{}1]", "1,".repeat(1_100_000));
    assert!(refusal("a.yaml", format!("- {list}")).contains("limit of 1000000 brackets"));
    let streamed = mcprules::Source::new("a.yaml", format!("a: {list}\nb: é"));
    let document = streamed.decode().unwrap().value;
    assert_eq!(document.get("a").unwrap().items().len(), 1_100_001);
    assert_eq!(document.get("b").unwrap().as_str(), Some("é"));
}

#[test]
fn long_locations_lower_the_limit_on_findings() {
    let below = |name: String| {
        let example =
            json!({"input": {}, "result": {"resultType": "complete", "content": vec![1; 20_000]}});
        let tool =
            json!({"name": "t", "inputSchema": {"type": "object"}, "examples": {name: example}});
        VALIDATOR.validate_value(&Value::from(&document(json!({"tools": [tool]}))))
    };
    assert!(below("short".into()).unwrap().findings.len() >= 20_000);
    assert!(
        below("n".repeat(4000))
            .unwrap_err()
            .message
            .contains("findings")
    );

    let repeats = format!(
        r#"{{"{}": {{{}"a": 1}}}}"#,
        "n".repeat(4000),
        r#""a": 1,"#.repeat(20_000)
    );
    assert!(refusal("a.json", repeats).contains("findings"));
}

#[test]
fn a_required_argument_counts_once_however_often_it_is_declared() {
    let arguments = vec![json!({"name": "a", "required": true}); 3_000];
    let examples = numbered(
        100,
        |_| json!({"result": {"resultType": "complete", "messages": []}}),
    );
    let prompt = json!({"name": "p", "arguments": arguments, "examples": examples});
    assert_eq!(
        validate(&document(json!({"prompts": [prompt]})))
            .findings
            .len(),
        100
    );
}

#[test]
fn work_that_multiplies_across_declarations_is_refused() {
    let flow = json!({"tokenUrl": "https://ferry.example/token", "scopes": {}});
    let mut flows: Map<_, _> = (0..30_000).map(|n| (format!("x-{n}"), json!(0))).collect();
    flows.insert("password".into(), flow);
    let scopes: Vec<_> = (0..30_000).map(|n| n.to_string()).collect();
    let document = document(json!({
        "securitySchemes": {"key": {"type": "oauth2", "flows": flows}},
        "security": [{"key": scopes}],
    }));
    assert!(refusal("a.json", document.to_string()).contains("steps"));
}

#[test]
fn the_schema_stops_at_the_limit_on_findings() {
    let numbers = document(json!({"tools": vec![1; 250_000]}));
    let members = document(json!(numbered(250_000, |_| json!(1))));
    for document in [numbers, members] {
        assert!(refusal("a.json", document.to_string()).contains("limit of 100000 findings"));
    }
}

#[test]
fn many_answers_to_a_wide_choice_are_all_checked() {
    let options: Vec<_> = (0..30_000).map(|n| n.to_string()).collect();
    let many = json!({"type": "array", "items": {"type": "string", "enum": options}});
    let options = [options, vec!["other".into()]].concat();
    let request = json!({"mode": "form", "message": "Which?", "requestedSchema": {"type": "object", "properties": {"a": many}}});
    let step = json!({"type": "elicitation", "request": request, "response": {"action": "accept", "content": {"a": options}}});
    let example =
        json!({"input": {}, "steps": [step], "result": {"resultType": "complete", "content": []}});
    let tool = json!({"name": "t", "inputSchema": {"type": "object"}, "interactionExamples": {"e": example}});
    let report = validate(&document(json!({"tools": [tool]})));
    assert!(report.has_errors());
}
