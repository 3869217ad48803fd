//! The values that examples carry, and the steps of interactions.

use serde_json::{Value as Json, json};

use crate::{document, validate};

const CONSISTENCY: &str = "mcpdesc.tool.interaction.elicitation-consistency";
const REQUIREMENTS: &str = "mcpdesc.tool.interaction.client-requirements-consistency";

/// A tool with one interaction of one step, and some more members.
fn tool(version: &str, step: Json, more: Json) -> Json {
    let example =
        json!({"input": {}, "steps": [step], "result": {"resultType": "complete", "content": []}});
    let mut tool = json!({"name": "t", "inputSchema": {"type": "object"}, "interactionExamples": {"e": example}});
    tool.as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    document(json!({"protocolVersions": [version], "tools": [tool]}))
}

fn form(properties: Json) -> Json {
    json!({"type": "object", "properties": properties})
}

fn answered(form: Json, content: Json) -> Json {
    json!({
        "type": "elicitation",
        "request": {"mode": "form", "message": "Where to?", "requestedSchema": form},
        "response": {"action": "accept", "content": content},
    })
}

fn sampling(more: Json, content: Json) -> Json {
    let mut request = json!({"messages": [{"role": "user", "content": content}], "maxTokens": 9});
    request
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    let response = json!({"role": "assistant", "content": text(), "model": "m"});
    json!({"type": "sampling", "request": request, "response": response})
}

fn text() -> Json {
    json!({"type": "text", "text": "Calm seas."})
}

fn errors(document: &Json) -> Vec<String> {
    let report = validate(document);
    report.errors().map(|error| error.rule.clone()).collect()
}

fn only_if(reported: bool, rule: &str) -> Vec<&str> {
    Vec::from_iter(reported.then_some(rule))
}

#[test]
fn a_step_s_form_is_compatible_if_it_takes_the_same_answers() {
    let deck = json!({"type": "string", "enum": ["upper", "lower"]});
    let declared = form(json!({"deck": deck, "title": {"type": "string"}}));
    let titled =
        json!([{"const": "lower", "title": "Below"}, {"const": "upper", "title": "Above"}]);
    for (deck, title, compatible) in [
        (
            json!({"type": "string", "enum": ["lower", "upper"]}),
            json!({"type": "string", "minLength": 0}),
            true,
        ),
        (
            json!({"type": "string", "oneOf": titled}),
            json!({"type": "string", "description": "Dr"}),
            true,
        ),
        (
            json!({"type": "string", "enum": ["upper"]}),
            json!({"type": "string"}),
            false,
        ),
        (deck.clone(), json!({"type": "boolean"}), false),
        (
            deck.clone(),
            json!({"type": "string", "maxLength": 3}),
            false,
        ),
    ] {
        let mut step = answered(form(json!({"title": title, "deck": deck})), json!({}));
        step["declaration"] = json!("seat");
        let seat = json!({"name": "seat", "mode": "form", "message": "Where?", "requestedSchema": declared});
        let document = tool("2026-07-28", step, json!({"elicitations": [seat]}));
        assert_eq!(
            errors(&document),
            only_if(!compatible, CONSISTENCY),
            "{deck} {title}"
        );
    }
}

#[test]
fn a_choice_without_options_takes_no_answer_and_hides_no_other() {
    let fields = form(json!({
        "one": {"type": "string", "oneOf": []},
        "many": {"type": "array", "items": {"anyOf": []}},
        "name": {"type": "string"},
    }));
    for (content, fits) in [
        (json!({"name": "Ada", "many": []}), true),
        (json!({"name": 5}), false),
        (json!({"one": "a"}), false),
        (json!({"many": ["a"]}), false),
    ] {
        let document = tool(
            "2026-07-28",
            answered(fields.clone(), content.clone()),
            json!({}),
        );
        assert_eq!(errors(&document), only_if(!fits, CONSISTENCY), "{content}");
    }
}

#[test]
fn an_answer_is_one_that_mcp_can_carry() {
    for (version, content, fits) in [
        (
            "2025-11-25",
            json!({"length": 4.5, "a": "b", "c": 1, "d": true, "e": ["f"]}),
            true,
        ),
        ("2025-06-18", json!({"e": ["f"]}), false),
        ("2025-11-25", json!({"e": [1]}), false),
        ("2025-11-25", json!({"e": {}}), false),
        ("2025-11-25", json!({"e": null}), false),
    ] {
        let step = answered(form(json!({"length": {"type": "number"}})), content.clone());
        assert_eq!(
            errors(&tool(version, step, json!({}))),
            only_if(!fits, CONSISTENCY),
            "{content}"
        );
    }
}

#[test]
fn a_step_contradicts_only_a_requirement_that_could_have_covered_it() {
    let step = sampling(json!({"includeContext": "thisServer"}), text());
    for (version, required, warns) in [
        ("2025-11-25", json!({"sampling": {}}), true),
        ("2025-06-18", json!({"sampling": {}}), false),
        ("2025-06-18", json!({"roots": {}}), true),
        ("2025-11-25", json!({"x-owner": "deck crew"}), false),
    ] {
        let report = validate(&tool(
            version,
            step.clone(),
            json!({"clientRequirements": required}),
        ));
        let warned = report
            .findings
            .iter()
            .any(|finding| finding.rule == REQUIREMENTS);
        assert_eq!(warned, warns, "{version} {required}");
    }
}

#[test]
fn a_sampling_step_keeps_to_mcp_s_types_where_the_schema_is_looser() {
    let result = |content| json!({"type": "tool_result", "toolUseId": "1", "content": content});
    let offer = |schema| json!({"tools": [{"name": "tide", "inputSchema": schema}]});
    for (step, fits) in [
        (
            sampling(offer(form(json!({"at": {}}))), result(json!([text()]))),
            true,
        ),
        (sampling(json!({}), result(text())), false),
        (sampling(offer(form(json!({"at": 1}))), text()), false),
        (
            sampling(offer(json!({"type": "object", "required": [1]})), text()),
            false,
        ),
    ] {
        let expected = only_if(!fits, "mcp.interaction-message.members");
        assert_eq!(
            errors(&tool("2025-11-25", step.clone(), json!({}))),
            expected,
            "{step}"
        );
    }
}

#[test]
fn a_result_s_reserved_keys_and_cache_hints_have_their_types() {
    let info = |more: Json| {
        let mut info = json!({"name": "ferry", "version": "1"});
        info.as_object_mut()
            .unwrap()
            .extend(more.as_object().unwrap().clone());
        ("_meta", json!({"io.modelcontextprotocol/serverInfo": info}))
    };
    let icon = json!({"src": "https://ferry.example/a.png", "sizes": ["any"], "theme": "dark"});
    for ((member, value), fits) in [
        (
            info(json!({"title": "Ferry", "websiteUrl": "https://ferry.example", "icons": [icon]})),
            true,
        ),
        (info(json!({"title": 5})), false),
        (info(json!({"vendor": "x"})), false),
        (info(json!({"websiteUrl": "the harbor"})), false),
        (
            info(json!({"icons": [{"src": "a:b", "sizes": [48]}]})),
            false,
        ),
        (("cacheScope", json!("private")), true),
        (("cacheScope", json!("shared")), false),
        (("ttlMs", json!(1.5)), false),
    ] {
        let result = json!({"resultType": "complete", "messages": [], member: value});
        let prompt = json!({"name": "p", "examples": {"e": {"result": result}}});
        assert_eq!(
            validate(&document(json!({"prompts": [prompt]}))).is_valid(),
            fits,
            "{result}"
        );
    }
}

#[test]
fn last_modified_takes_the_forms_of_iso_8601() {
    let good = "2024-02-29 20240229 2024-366 2020-W53-7 2026W311 2026-W31 2026-07 2026 \
        2026-07-28T09 2026-07-28T09:30Z 20260728T093000,5+0200 2016-12-31T23:59:60Z \
        2026-07-28T24:00:00 2026-07-28T09:30:00.123456789-11:30";
    let bad = "today 2026-02-29 2026-13-01 2026-366 2025-W53-1 202607 28-07-2026 2026-7-28 \
        2026-07T09:30 2026-07-28T 2026-07-28T25:00 2026-07-28T24:00:01 2026-07-28T09:30:00. \
        2026-07-28T09:30+25:00 2026-07-28T09:30+02:00Z 09:30:00 ２０２６";
    for (texts, fits) in [(good, true), (bad, false)] {
        for text in texts.split_whitespace() {
            let resource =
                json!({"uri": "a:b", "name": "n", "annotations": {"lastModified": text}});
            let found = errors(&document(json!({"resources": [resource]})));
            assert_eq!(found, only_if(!fits, "mcp.annotations.members"), "{text}");
        }
    }
}
