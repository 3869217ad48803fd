//! The spec's data drives the engine, and rule results say only what was checked.

use mcprules::model::{ResultStatus, Rule, SkipReason, Status, Value};
use mcprules::{Report, Source, Spec, Validator};
use serde_json::{Value as Json, json};

use crate::{VALIDATOR, document, outline, validate};

const LOGGING: &str = "mcp.capabilities.logging.deprecated";

fn with_edit(edit: impl FnOnce(&mut Spec), document: &Json) -> Report {
    let mut spec = mcprules::builtin();
    edit(&mut spec);
    Validator::new(&spec)
        .unwrap()
        .validate_value(&document.into())
        .unwrap()
}

fn rule<'a>(spec: &'a mut Spec, id: &str) -> &'a mut Rule {
    spec.rules.iter_mut().find(|rule| rule.id == id).unwrap()
}

fn set_cell(rule: &mut Rule, version: &str, cell: &str) {
    if let Some(cells) = rule.table_mut() {
        cells.insert(version.into(), cell.into());
    }
}

fn results(report: &Report, id: &str) -> Vec<(ResultStatus, Option<SkipReason>)> {
    let own = report.results.iter().filter(|result| result.rule == id);
    own.map(|result| (result.status, result.reason)).collect()
}

#[test]
fn a_table_cell_or_a_retirement_switches_a_check_off() {
    let logs = document(json!({"capabilities": [{"logging": {}}]}));
    assert_eq!(
        outline(&validate(&logs)),
        [format!("warning {LOGGING} /capabilities/0/logging")]
    );
    let edits: [fn(&mut Spec); 2] = [
        |spec| set_cell(rule(spec, LOGGING), "2026-07-28", "opaque"),
        |spec| rule(spec, LOGGING).status = Status::Retired,
    ];
    for edit in edits {
        let report = with_edit(edit, &logs);
        assert_eq!(report.findings, []);
        assert_eq!(
            results(&report, LOGGING),
            [(ResultStatus::NotApplicable, None)]
        );
    }
}

#[test]
fn a_rule_without_a_check_never_passes() {
    let doc = document(json!({"capabilities": [{"logging": {}}]}));
    let rename = |spec: &mut Spec| rule(spec, LOGGING).id = "mcp.capabilities.novel".into();
    let report = with_edit(rename, &doc);
    let not_implemented = (ResultStatus::NotEvaluated, Some(SkipReason::NotImplemented));
    assert_eq!(
        results(&report, "mcp.capabilities.novel"),
        [not_implemented]
    );
}

#[test]
fn nothing_is_guessed_about_a_new_protocol_version() {
    let doc = document(json!({
        "protocolVersions": ["2027-05-01"],
        "tags": [{"name": "a"}, {"name": "a"}],
        "capabilities": [{"tasks": {}}],
    }));
    let add_version = |spec: &mut Spec| {
        let schema = spec
            .schema
            .to_string()
            .replace(r#""2026-07-28""#, r#""2026-07-28","2027-05-01""#);
        spec.schema = Value::from(&serde_json::from_str::<Json>(&schema).unwrap());
        spec.protocol_versions.push("2027-05-01".into());
        spec.rules
            .iter_mut()
            .for_each(|rule| set_cell(rule, "2027-05-01", "applies"));
    };
    let report = with_edit(add_version, &doc);
    assert_eq!(
        outline(&report),
        ["error mcpdesc.tags.references /tags/1/name"]
    );
    assert_eq!(
        results(&report, "mcp.capabilities.tasks.protocol-version")[0].0,
        ResultStatus::NotEvaluated
    );
    assert_eq!(
        results(&report, "mcp.server-capabilities.members")[0].0,
        ResultStatus::Passed
    );
}

#[test]
fn an_edited_schema_decides_and_the_longest_pointer_owns() {
    let edit = |spec: &mut Spec| {
        spec.schema =
            Value::from(&json!({"properties": {"a": {"type": "null"}, "ab": {"type": "null"}}}));
        rule(spec, "mcpdesc.tag.members").document_schema = vec!["#/properties/a".into()];
        rule(spec, "mcpdesc.info.members").document_schema = vec!["#/properties".into()];
    };
    let report = with_edit(edit, &json!({"a": 1, "ab": 1}));
    assert_eq!(
        outline(&report),
        [
            "error mcpdesc.tag.members /a",
            "error mcpdesc.info.members /ab"
        ]
    );
}

#[test]
fn results_are_per_version_and_a_failed_stage_stops_the_later_ones() {
    let mut doc = document(json!({
        "protocolVersions": ["2025-11-25", "2026-07-28"],
        "tools": [{"name": "a", "protocolVersions": ["2026-07-28"], "inputSchema": {"type": "object"}, "annotations": {}}],
    }));
    let (passed, idle) = (
        (ResultStatus::Passed, None),
        (ResultStatus::NotApplicable, None),
    );
    for id in [
        "mcp.tool-annotations.members",
        "json-schema.tool-schema.valid",
    ] {
        assert_eq!(results(&validate(&doc), id), [idle, passed]);
    }
    doc["tools"][0]["inputSchema"] = json!({"$componentRef": "#/components/schemas/Gone"});
    let stopped = (
        ResultStatus::NotEvaluated,
        Some(SkipReason::EarlierStageFailed),
    );
    assert_eq!(
        results(&validate(&doc), "json-schema.tool-schema.valid"),
        [stopped, stopped]
    );
    assert_eq!(results(&validate(&doc), "mcpdesc.tool.members"), [passed]);
}

#[test]
fn a_component_s_findings_recur_at_each_use_under_its_own_versions() {
    let reference = json!({"$componentRef": "#/components/schemas/Loose"});
    let tool = |name, version| json!({"name": name, "protocolVersions": [version], "inputSchema": reference});
    let report = validate(&document(json!({
        "protocolVersions": ["2025-11-25", "2026-07-28"],
        "tools": [tool("a", "2025-11-25"), tool("b", "2026-07-28"), tool("c", "2025-11-25")],
        "components": {"schemas": {"Loose": {"type": "object", "properties": {"any": true}}}},
    })));
    let expected =
        [0, 2].map(|n| format!("warning mcp.tool.schema.native-shape /tools/{n}/inputSchema"));
    assert_eq!(outline(&report), expected);
    assert_eq!(
        report.findings[1].definition().unwrap().to_string(),
        "/components/schemas/Loose/properties/any"
    );
}

#[test]
fn a_uri_is_an_expansion_only_if_some_values_give_it() {
    for (template, uri, expands) in [
        ("t:{a}/{b}", "t:x%2Fy/1,2", true),
        ("t:{a}", "t:x/y", false),
        ("t:{+a}/end", "t:x/y/end/end", true),
        ("t:{a:2}", "t:%C3%A9b", true),
        ("t:{a:2}", "t:abc", false),
        ("t:x{?a,b}", "t:x?b=1", true),
        ("t:x{?a,b}", "t:x?b=1&a=2", false),
        ("t:x{?a*}", "t:x?k=1&l", false),
        ("t:x{/a*}", "t:x/k=1/l", false),
        ("t:x{;a}", "t:x;a=", false),
        ("t:{a:1}/{a}", "t:n/north", true),
        ("t:{a:1}/{a}", "t:s/north", false),
        ("t:{a}/{+a}", "t:x%2Fy/x/y", true),
        ("t:x{/a}{?a}", "t:x/1", false),
        ("t:{a}", "t:%FF", false),
        ("t:{+a}", "t:%FF", true),
        ("t:x{;a*}", "t:x;a=", false),
        ("t:x{;a*}", "t:x;a;a=1", true),
        ("t:{a}{/a}", "t:x.y/xy", false),
        ("t:{a}/{+a}", "t:x%2Fy/x.y", false),
        ("t:{a}/{a}", "t:%2f/%2F", true),
    ] {
        let result = json!({"resultType": "complete", "ttlMs": 0, "cacheScope": "public", "contents": [{"uri": uri, "text": ""}]});
        let declared = json!({"name": "t", "uriTemplate": template, "examples": {"e": {"uri": uri, "result": result}}});
        let found = outline(&validate(&document(
            json!({"resourceTemplates": [declared]}),
        )));
        let error =
            "error mcpdesc.resource-template.example.expansion /resourceTemplates/0/examples/e/uri";
        assert_eq!(
            found,
            Vec::from_iter((!expands).then_some(error)),
            "{template} {uri}"
        );
    }
}

#[test]
fn a_new_id_never_turns_a_broken_document_valid() {
    let spec = mcprules::builtin();
    for id in mcprules_validate::check_ids() {
        let mut renamed = spec.clone();
        rule(&mut renamed, id).id = "mcpdesc.renamed".into();
        let validator = Validator::new(&renamed).unwrap();
        let breaks = |source: &&Source| {
            VALIDATOR
                .validate(source)
                .unwrap()
                .errors()
                .any(|e| e.rule == id)
        };
        let cited = spec.rule(id).unwrap().fixtures.iter();
        let cited: Vec<_> = cited
            .map(|it| spec.files.source(&spec.fixture_path(&it.path)).unwrap())
            .collect();
        for source in cited.iter().filter(breaks) {
            assert!(
                !validator.validate(source).unwrap().is_valid(),
                "{id} {}",
                source.name
            );
        }
    }
    let unknown_scheme = document(json!({"security": [{"key": []}]}));
    let rename = |spec: &mut Spec| rule(spec, "mcpdesc.security.requirements").id.push('s');
    let report = with_edit(rename, &unknown_scheme);
    assert_eq!(
        report.not_checked()[0].rule,
        "mcpdesc.security.requirementss"
    );
}
