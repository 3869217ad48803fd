//! What the fields of an entry do.

use mcprules::{Report, Validator};
use serde_json::{Value as Json, json};

use crate::{RULE, description, found, results, tool, with_checks, with_entry};

fn report(validator: &Validator, members: Json) -> Report {
    validator.validate(&description(members)).unwrap()
}

fn with_ui(ui: Json) -> Json {
    json!({"tools": [tool("book", json!({"_meta": {"ui": ui}}))]})
}

#[test]
fn a_schema_reports_each_selected_value_and_passes_only_what_it_examined() {
    let validator = with_entry(
        "{subject: Tool, select: /_meta/ui/shown/*, schema: {enum: [model, app]}, \
         message: '{name} has {value}, as in `{value}` or `{other}`', help: 'drop {value}'}",
    );
    let bad = report(&validator, with_ui(json!({"shown": ["app", "{name}", 1]})));
    assert_eq!(
        found(&bad),
        [
            "error /tools/0/_meta/ui/shown/1: `shown` has `{name}`, as in `{name}` or `{other}`",
            "error /tools/0/_meta/ui/shown/2: `shown` has `1`, as in `1` or `{other}`",
        ]
    );
    assert_eq!(bad.findings[1].help.as_deref(), Some("drop `1`"));
    assert_eq!(results(&bad), ["failed"]);
    assert_eq!(
        results(&report(&validator, with_ui(json!({"shown": ["app"]})))),
        ["passed"]
    );
    assert_eq!(
        results(&report(&validator, with_ui(json!({})))),
        ["not-applicable"]
    );
}

#[test]
fn without_a_message_the_schema_words_the_finding() {
    let validator = with_entry(
        "{subject: Tool, select: /_meta/ui, schema: {properties: {page: {format: uri}}}}",
    );
    let report = report(&validator, with_ui(json!({"page": "no scheme"})));
    assert_eq!(
        found(&report),
        ["error /tools/0/_meta/ui: `page` is not a valid URI"]
    );
    let help = report.findings[0].help.as_ref().unwrap();
    assert!(help.contains("absolute URI"));
}

#[test]
fn filters_choose_subjects_values_and_names() {
    let validator = with_entry(
        "{subject: Primitive, when: {required: [title]}, select: /_meta/*, where: {type: string}, \
         where-name: {pattern: '^a'}, except: {Prompt: [ac]}, schema: false}",
    );
    let meta = json!({"aa": "x", "ab": 1, "ac": "x", "b": "x"});
    let titled = json!({"title": "T", "name": "p", "_meta": meta});
    let members = json!({"tools": [tool("a", json!({"_meta": meta})), tool("b", titled.clone())], "prompts": [titled]});
    assert_eq!(
        found(&report(&validator, members)),
        [
            "error /prompts/0/_meta/aa: `aa` isn't allowed",
            "error /tools/1/_meta/aa: `aa` isn't allowed",
            "error /tools/1/_meta/ac: `ac` isn't allowed",
        ]
    );
}

#[test]
fn among_wants_the_value_in_every_version_of_the_scope() {
    let validator = with_entry(
        "{subject: Tool, select: /_meta/ui, among: {subject: Resource, select: /uri}, help: declare it}",
    );
    let run = |scope: Json, resources: Json| {
        let members = json!({"protocolVersions": scope, "_meta": {"ui": "ui://deck"}});
        report(
            &validator,
            json!({"tools": [tool("book", members)], "resources": resources}),
        )
    };
    let resource = |uri, version| json!({"uri": uri, "name": "n", "protocolVersions": [version]});
    let (early, late) = ("2025-11-25", "2026-07-28");
    let both = json!([early, late]);

    let split = json!([resource("ui://deck", early), resource("ui://deck", late)]);
    assert_eq!(results(&run(both.clone(), split)), ["passed"]);
    let only_early = json!([resource("ui://deck", early)]);
    assert_eq!(
        results(&run(json!([early]), only_early.clone())),
        ["passed"]
    );
    let help = |report: Report| report.findings[0].help.clone().unwrap();
    assert_eq!(
        help(run(both.clone(), only_early)),
        "is MCP 2026-07-28 missing from its scope? Otherwise, declare it"
    );
    let misspelled = json!([resource("ui://dock", early)]);
    assert_eq!(
        help(run(both, misspelled)),
        "did you mean `ui://dock`? Otherwise, declare it"
    );
    assert_eq!(
        results(&report(&validator, with_ui(json!("ui://deck")))),
        ["failed"]
    );
}

#[test]
fn among_without_a_subject_and_unique_keep_to_one_subject() {
    let prompt = |name, arguments: &[&str], main| {
        let arguments = Vec::from_iter(arguments.iter().map(|name| json!({"name": name})));
        json!({"name": name, "arguments": arguments, "_meta": {"main": main}})
    };
    let members = json!({"prompts": [prompt("p", &["from", "to", "from"], "to"), prompt("q", &["from"], "to")]});
    let among =
        with_entry("{subject: Prompt, select: /_meta/main, among: {select: /arguments/*/name}}");
    assert_eq!(
        found(&report(&among, members.clone())),
        ["error /prompts/1/_meta/main: `to` isn't declared"]
    );
    let unique = with_entry("{subject: Prompt, select: /arguments/*/name, unique: true}");
    assert_eq!(
        found(&report(&unique, members)),
        ["error /prompts/0/arguments/2/name: `from` is repeated"]
    );
}

#[test]
fn unique_compares_what_several_pointers_select() {
    let validator = with_entry("{subject: Tool, select: [/name, /title], unique: true}");
    let members = json!({"tools": [tool("book", json!({"title": "book"}))]});
    assert_eq!(
        found(&report(&validator, members)),
        ["error /tools/0/title: `book` is repeated"]
    );
}

#[test]
fn among_suggests_only_a_value_that_is_declared() {
    let validator =
        with_entry("{subject: Tool, select: /_meta/ui/deck, among: {select: /_meta/ui/decks/*}}");
    let report = report(&validator, with_ui(json!({"deck": "1", "decks": [1, 2]})));
    let finding = &report.findings[0];
    assert_eq!(
        finding.help.as_deref(),
        Some("declare it, or name one that is")
    );
    assert_eq!(finding.fix, None);
}

#[test]
fn versions_narrow_the_scope_and_the_table() {
    let table = "applicability: {protocolVersions: {2025-06-18: applies, 2025-11-25: applies, 2026-07-28: not-applicable}}";
    let run = |versions: &str| {
        let checks = format!("{RULE}: [{{subject: Tool, versions: {versions}, schema: false}}]");
        results(&report(
            &with_checks(table, &checks).unwrap(),
            with_ui(json!({})),
        ))
    };
    assert_eq!(run("{from: 2025-11-25}"), ["failed", "not-applicable"]);
    assert_eq!(
        run("{from: 2026-07-28}"),
        ["not-applicable", "not-applicable"]
    );
    assert_eq!(
        run("{until: 2025-06-18}"),
        ["not-applicable", "not-applicable"]
    );
    assert_eq!(run("{with: /execution}"), ["failed", "not-applicable"]);
    assert_eq!(
        run("{without: Tool/execution}"),
        ["not-applicable", "not-applicable"]
    );
}

#[test]
fn what_is_selected_inside_a_declaration_has_its_scope() {
    let validator = with_entry(
        "{subject: Document, select: /tools/*/title, versions: {from: 2026-07-28}, schema: false}",
    );
    let titled = |name, version| tool(name, json!({"title": "T", "protocolVersions": [version]}));
    let members = json!({"tools": [titled("a", "2025-11-25"), titled("b", "2026-07-28")]});
    assert_eq!(
        found(&report(&validator, members)),
        ["error /tools/1/title: `title` isn't allowed"]
    );
}

#[test]
fn components_are_resolved_and_reported_where_they_are_used() {
    let uses = json!({"inputSchema": {"$componentRef": "#/components/schemas/open"}});
    let members = json!({
        "components": {"schemas": {"open": {"type": "object", "additionalProperties": true}}},
        "tools": [tool("a", uses.clone()), tool("b", json!({})), tool("c", uses)],
    });
    let open = "{required: [additionalProperties]}";
    for (entry, below) in [
        (
            "subject: InputSchema, select: /additionalProperties, schema: {const: false}".into(),
            "/inputSchema",
        ),
        (
            "subject: Tool, select: /inputSchema/additionalProperties, schema: {const: false}"
                .into(),
            "/inputSchema",
        ),
        (
            format!("subject: Tool, schema: {{properties: {{inputSchema: {{not: {open}}}}}}}"),
            "",
        ),
        (
            format!("subject: Tool, when: {{properties: {{inputSchema: {open}}}}}, schema: false"),
            "",
        ),
    ] {
        let report = report(
            &with_entry(&format!("{{{entry}, message: open}}")),
            members.clone(),
        );
        assert_eq!(
            found(&report),
            [0, 2].map(|at| format!("error /tools/{at}{below}: open")),
            "{entry}"
        );
        let definition = report.findings[0].definition().map(ToString::to_string);
        assert_eq!(definition.is_some(), !below.is_empty());
    }
}

#[test]
fn a_shared_example_has_the_name_of_each_use() {
    let validator =
        with_entry("{subject: ToolExample, schema: false, message: '{name} in {holder}'}");
    let shared = json!({"$componentRef": "#/components/toolExamples/any"});
    let members = json!({
        "components": {"toolExamples": {"any": {"input": {}, "result": {"content": []}}}},
        "tools": [tool("a", json!({"examples": {"day": shared, "night": shared}}))],
    });
    assert_eq!(
        found(&report(&validator, members)),
        [
            "error /tools/0/examples/day: `day` in `examples`",
            "error /tools/0/examples/night: `night` in `examples`"
        ]
    );
}

#[test]
fn a_costly_pattern_ends_and_is_never_called_passed() {
    let validator =
        with_entry(r"{subject: Tool, select: /_meta/ui, schema: {pattern: '^(a*)*(a*)*\1\2b$'}}");
    let report = report(&validator, with_ui(json!("a".repeat(2000))));
    let incomplete = "warning /tools/0/_meta/ui: the check is incomplete: evaluating the schema takes too many steps";
    assert_eq!(found(&report), [incomplete]);
    // The same validator is as good as new for the next document.
    assert_eq!(
        results(&self::report(&validator, with_ui(json!("aab")))),
        ["passed"]
    );
}

#[test]
fn an_entry_declares_its_fix() {
    for (fix, before, after) in [
        ("set: 2", json!({"size": 1}), json!({"size": 2})),
        ("set: null", json!({"size": 1}), json!({"size": null})),
        ("rename: width", json!({"size": 1}), json!({"width": 1})),
        ("wrap: true", json!({"size": 1}), json!({"size": [1]})),
        (
            "remove: true",
            json!({"size": 1, "top": 0}),
            json!({"top": 0}),
        ),
        (
            "add: {unit: px}",
            json!({"size": {"n": 1}}),
            json!({"size": {"n": 1, "unit": "px"}}),
        ),
    ] {
        let safe = if fix.starts_with("remove") {
            ""
        } else {
            ", safe: true"
        };
        let entry = format!(
            "{{subject: Tool, select: /_meta/ui/size, schema: {{not: {{const: {}}}}}, fix: {{{fix}{safe}}}}}",
            before["size"]
        );
        let source = description(with_ui(before));
        let report = with_entry(&entry).validate(&source).unwrap();
        let offered = report.findings[0].fix.as_ref().unwrap();
        assert_eq!(offered.is_safe, !safe.is_empty());
        let fixed: Json =
            serde_json::from_str(&source.edited(&offered.edits).unwrap().text).unwrap();
        assert_eq!(fixed["tools"][0]["_meta"]["ui"], after);
    }
}

#[test]
fn own_entries_take_the_place_of_a_built_in_check() {
    let entries = "mcpdesc.transports.coverage: [{subject: Transport, select: /command, schema: {maxLength: 3}}]";
    let validator = with_checks("status: retired", entries).unwrap();
    let transport =
        json!({"type": "stdio", "command": "ferry", "protocolVersions": ["2025-11-25"]});
    let report = report(&validator, json!({"transports": [transport]}));
    let paths = Vec::from_iter(report.findings.iter().map(|it| it.path.to_string()));
    assert_eq!(paths, ["/transports/0/command"]);
}

#[test]
fn where_a_rule_can_report_follows_from_its_entries() {
    let spec = mcprules::builtin();
    let validator = Validator::new(&spec).unwrap();
    let reporting = |id: &str| {
        let versions = spec.protocol_versions.iter();
        let can = versions.map(|it| validator.can_report(spec.rule(id).unwrap(), Some(it)));
        String::from_iter(can.map(|can| if can { 'x' } else { '-' }))
    };
    assert_eq!(
        reporting("mcp.annotations.last-modified.protocol-version"),
        "xx---"
    );
    assert_eq!(
        reporting("mcp.capabilities.tasks.protocol-version"),
        "xxx-x"
    );
    assert_eq!(
        reporting("mcp.transport.streamable-http.protocol-version"),
        "x----"
    );
    assert_eq!(reporting("mcp.content-block.protocol-version"), "xxx--");
    assert_eq!(reporting("mcp.elicitation.protocol-version"), "xxx--");
    assert_eq!(reporting("mcp.client-capabilities.deprecated"), "---xx");
    assert_eq!(reporting("mcp.tool.schema.legacy-shape"), "xxx--");
}

#[test]
fn a_message_of_ours_blames_an_item_and_not_its_list() {
    let tools = json!({"tools": [tool("a", json!({"_meta": {"seats": ["aisle", "window"]}}))]});
    let entries = [
        "{subject: Tool, schema: {required: [title]}}",
        "{subject: Tool, select: /_meta/seats/*, schema: {minLength: 6}}",
        "{subject: Tool, select: /_meta/seats/0, schema: false}",
    ];
    let messages = entries.map(|entry| found(&report(&with_entry(entry), tools.clone())).concat());
    assert_eq!(
        messages,
        [
            "error /tools/0: this `Tool` lacks the required member `title`",
            "error /tools/0/_meta/seats/0: an item of `seats` must have at least 6 characters",
            "error /tools/0/_meta/seats/0: an item of `seats` isn't allowed",
        ]
    );
}

#[test]
fn a_member_that_is_only_misspelled_is_renamed_and_not_added_again() {
    let example = json!({"input": {}, "result": {"content": [], "result_type": "complete"}});
    let source = description(json!({"tools": [tool("a", json!({"examples": {"day": example}}))]}));
    let validator = Validator::new(&mcprules::builtin()).unwrap();
    assert_eq!(
        validator.fix(&source, mcprules::Fixes::Safe).unwrap().count,
        0
    );
    let fixed = validator.fix(&source, mcprules::Fixes::All).unwrap();
    assert_eq!(
        fixed.source.text,
        source.text.replace("result_type", "resultType")
    );
}
