//! The direction and the owner of schema edits.

use serde_json::{Value, json};

use crate::draft::*;

#[test]
fn an_edit_that_no_document_shows_takes_its_direction_from_the_edit() {
    let edits = [
        ("properties/name/minLength", json!(3), "stricter"),
        ("properties/name/minLength", json!(1), "looser"),
        ("properties/tags/maxItems", json!(4), "stricter"),
        ("properties/tags/maxItems", Value::Null, "looser"),
        ("properties/tags/uniqueItems", json!(true), "stricter"),
        (
            "properties/tags/items",
            json!({"type": "string"}),
            "stricter",
        ),
        ("properties/size/exclusiveMinimum", json!(0), "stricter"),
        ("properties/size/type", json!("number"), "looser"),
        ("properties/size/type", json!("string"), "both"),
        ("properties/mode/enum/-", json!("mixed"), "looser"),
        ("properties/mode/enum", json!(["remote"]), "stricter"),
        ("properties/mode/enum", json!(["remote", "near"]), "both"),
        ("properties/name/pattern", json!("^[a-z0-9]+$"), "looser"),
        ("properties/name/pattern", Value::Null, "looser"),
        ("properties/home/format", json!("email"), "both"),
        ("properties/name/format", json!("hostname"), "stricter"),
        (
            "properties/cost",
            json!({"type": "number", "minimum": 1}),
            "looser",
        ),
        ("properties/size", Value::Null, "stricter"),
        ("patternProperties", json!({"^x-": true}), "looser"),
        ("additionalProperties", Value::Null, "looser"),
        ("required", json!([]), "looser"),
        ("dependentRequired", json!({"size": ["mode"]}), "stricter"),
        ("allOf/0/then/required/-", json!("tags"), "stricter"),
        ("allOf/0/if/required/-", json!("tags"), "looser"),
        (
            "allOf/0/if/properties/mode",
            json!({"enum": ["remote", "odd"]}),
            "stricter",
        ),
        ("allOf/0/if/properties/mode/const", json!("local"), "both"),
        ("allOf/1/not/required/-", json!("tags"), "looser"),
        ("allOf/1/not/required", json!(["size"]), "stricter"),
        ("allOf/2/anyOf/-", json!({"required": ["size"]}), "looser"),
        ("allOf/2/anyOf/1/required/-", json!("size"), "stricter"),
        (
            "allOf/-",
            json!({"not": {"required": ["mode"]}}),
            "stricter",
        ),
    ];
    let mut draft = Draft::new();
    let first = draft.schema.clone();
    for (pointer, value, behavior) in edits {
        draft.schema = first.clone();
        let report = draft.set(&format!("/$defs/tool/{pointer}"), value).json();
        assert_eq!(behaviors(&report), [(TOOL, behavior)], "{pointer}");
        let cause = &report["rules"][0]["causes"][0];
        assert_eq!(cause["witnessed"], false, "{pointer}");
        assert!(
            cause["location"]
                .as_str()
                .unwrap()
                .starts_with("#/$defs/tool/")
        );
    }
}

#[test]
fn documents_settle_a_direction_that_the_edit_does_not_tell() {
    let report =
        (Draft::new().set("/$defs/tool/properties/name/pattern", json!("^[b-z]+$"))).json();
    assert_eq!(behaviors(&report), [(TOOL, "stricter")]);
}

#[test]
fn a_witnessed_edit_does_not_hide_an_unwitnessed_one() {
    let mut draft = Draft::new();
    draft.set("/$defs/tool/required/-", json!("mode"));
    let report = draft
        .set("/$defs/tool/properties/size/minimum", json!(-1))
        .json();
    assert_eq!(behaviors(&report), [(TOOL, "both")]);
    let causes = report["rules"][0]["causes"].as_array().unwrap().iter();
    let witnessed: Vec<_> = causes.map(|cause| &cause["witnessed"]).collect();
    assert_eq!(witnessed, [true, false]);
}

#[test]
fn a_rewritten_schema_changes_no_behavior() {
    let mut draft = Draft::new();
    let defs = draft.schema["$defs"].clone();
    let parts = &defs["tool"]["allOf"];
    draft
        .set("/$defs/hints", Value::Null)
        .set("/$defs/advice", defs["hints"].clone())
        .set(
            "/$defs/tool/properties/annotations/$ref",
            json!("#/$defs/advice"),
        )
        .set(
            "/$defs/tool/allOf",
            json!([parts[2], {"required": ["name"]}, parts[1], parts[0]]),
        )
        .set("/$defs/tool/required", Value::Null)
        .set(
            "/$defs/tool/properties/mode/enum",
            json!(["remote", "local"]),
        )
        .set("/$defs/tool/properties/tags/minItems", json!(0));
    draft.rule(HINTS)["documentSchema"] = json!(["#/$defs/advice"]);
    let report = draft.json();
    assert_eq!(behaviors(&report), [(HINTS, "same")]);
    assert_eq!(report["impact"], "editorial");
    assert_eq!(report["schemaRearranged"], true);
}

#[test]
fn a_description_is_editorial() {
    let report = Draft::new()
        .set("/$defs/tool/description", json!("A thing to run."))
        .json();
    assert_eq!(behaviors(&report), [(TOOL, "same")]);
    assert_eq!(report["impact"], "editorial");
}

#[test]
fn a_new_variant_is_looser() {
    let mut draft = Draft::new();
    let guard = json!({"required": ["mode"], "properties": {"mode": {"const": "mixed"}}});
    draft.set("/$defs/tool/properties/mode/enum/-", json!("mixed"));
    draft.set(
        "/$defs/tool/allOf/-",
        json!({"if": guard, "then": {"required": ["size"]}}),
    );
    assert_eq!(behaviors(&draft.json()), [(TOOL, "looser")]);
}

#[test]
fn a_dropped_member_is_no_change_of_the_rule_inside_it() {
    let report = Draft::new()
        .set("/$defs/tool/properties/annotations", Value::Null)
        .json();
    assert_eq!(behaviors(&report), [(TOOL, "stricter")]);
    assert_eq!(
        report["rules"][0]["causes"][0]["location"],
        "#/$defs/tool/properties/annotations"
    );
}

#[test]
fn a_dropped_reference_is_named_where_it_was() {
    let location = "/$defs/tool/properties/annotations";
    let report = Draft::new().set(location, json!({})).json();
    assert_eq!(behaviors(&report), [(HINTS, "looser")]);
    let causes = report["rules"][0]["causes"].as_array().unwrap();
    assert_eq!(causes.len(), 1);
    assert_eq!(causes[0]["location"], format!("#{location}"));
    assert_eq!(causes[0]["witnessed"], true);
}

#[test]
fn findings_follow_a_location_to_its_new_owner() {
    let mut draft = Draft::new();
    draft.rule(TOOL)["documentSchema"] = json!(["#/$defs/tool", "#/$defs/hints/properties/title"]);
    let report = draft.json();
    assert_eq!(behaviors(&report), [(HINTS, "looser"), (TOOL, "stricter")]);
    assert_eq!(report["flips"], json!([]));
    for rule in report["rules"].as_array().unwrap() {
        assert_eq!(rule["causes"].as_array().unwrap().len(), 1);
        assert_eq!(rule["causes"][0]["kind"], "ownership");
        assert_eq!(rule["causes"][0]["witnessed"], true);
    }
}

#[test]
fn an_edit_is_found_in_a_cycle_and_behind_an_anchor() {
    let mut draft = Draft::new();
    draft.set(
        "/$defs/hints/properties/inner",
        json!({"$ref": "#/$defs/hints"}),
    );
    draft.set("/$defs/count", json!({"$anchor": "count", "minimum": 1}));
    draft.set("/properties/count", json!({"$ref": "#count"}));
    draft.retag();
    draft
        .set("/$defs/hints/maxProperties", json!(9))
        .set("/$defs/count/minimum", json!(0));
    assert_eq!(
        behaviors(&draft.json()),
        [(HINTS, "stricter"), (ROOT, "looser")]
    );
}

/// Findings at different indexes of one list mustn't be taken for alike where the schema tells
/// the indexes apart.
#[test]
fn an_edit_to_one_item_is_witnessed_only_by_that_item() {
    let mut draft = Draft::new();
    let items = json!([{}, {"required": ["size"]}, {"required": ["mode"]}]);
    draft.set("/properties/tools/prefixItems", items);
    let tools = "tools: [{name: a, size: 1}, {name: b}]";
    draft.folder.write("two.mcpdesc.yaml", document(tools));
    let run = draft.diff(&["--corpus", "two.mcpdesc.yaml", "--format", "json"]);
    let report = run.exits(0).json();
    let rules = report["rules"].as_array().unwrap().iter();
    let causes: Vec<_> = rules
        .flat_map(|it| it["causes"].as_array().unwrap())
        .collect();
    let is_witnessed = |index: usize| {
        let location = format!("#/properties/tools/prefixItems/{index}/required");
        causes.iter().find(|it| it["location"] == location).unwrap()["witnessed"] == true
    };
    assert!(is_witnessed(1) && !is_witnessed(2));
}
