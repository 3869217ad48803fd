//! Faults in the records and in the text, each planted alone.

use insta::assert_snapshot;

use crate::{DOCUMENT_RULES, TRANSPORT_RULES, faults_after, faults_after_each, small_spec};

#[test]
fn records_keep_to_the_rule_format() {
    let long_title = format!("title: {}", "é".repeat(61));
    let long_description = format!("description: {}", "x".repeat(801));
    let title = "title: SSE is on its way out";
    let description = "description: Offer Streamable HTTP.";
    let gap = "surface: Transport\n    gaps: [{behavior: '', resolution: planned, revisions: [soon, soon]}]";
    let edits = [
        (title, &*long_title),
        (title, "title: It ends."),
        (description, &long_description),
        (description, r#"description: "a\n\nb\n\nc\n\nd""#),
        ("summary: SSE is deprecated from 2025-03-26.", "summary: ''"),
        (
            "surface: Transport",
            "surface: Transport\n    documentSchema: []",
        ),
        ("surface: Transport", gap),
        ("tier: 1", "tier: 8"),
        ("schema.ts#L7\"", "schema.ts#L7\", http://example.com"),
        ("#req-sse\"", "#req-sse\", \"sections/01-rules.md#req-sse\""),
        (
            "pointer: /transports/0, outcome: warning",
            "pointer: transports, outcome: warning",
        ),
        (
            "    applicability:\n      protocolVersions: {2024-11-05: not-applicable, 2025-03-26: applies}\n",
            "",
        ),
    ];
    assert_snapshot!(faults_after_each(TRANSPORT_RULES, &edits));
}

#[test]
fn a_title_of_sixty_characters_is_fine_however_many_bytes() {
    let spec = small_spec();
    spec.edit(TRANSPORT_RULES, "SSE is on its way out", &"é".repeat(60));
    spec.run(&["conform"]).exits(0);
}

#[test]
fn records_agree_with_each_other_and_with_their_sources() {
    let edits = [
        ("title: SSE is on its way out", "title: A Tag has a Name"),
        ("owner: mcp", "owner: mcpdesc"),
        ("2024-11-05: not-applicable, ", ""),
        ("2024-11-05: not-applicable", "2024-11-05: not-aplicable"),
        (
            "2024-11-05: not-applicable",
            "2024-11-05: opaque, 2030-01-01: applies",
        ),
        ("tier: 3", "tier: 5"),
        ("requirement: must", "requirement: should"),
        (
            "      - {path: expected-warning/sse.yaml, pointer: /transports/0, outcome: warning}\n",
            "",
        ),
        ("#L1-L3", "#L1-L4"),
        ("#L1-L3", "#L3-L1"),
        ("2025-03-26/schema.json", "2024-11-05/schema.json"),
    ];
    assert_snapshot!(faults_after_each(TRANSPORT_RULES, &edits));
}

#[test]
fn ids_and_pages_are_unique() {
    let faults = faults_after(|spec| {
        let copy = spec
            .read(TRANSPORT_RULES)
            .replace("title: ", "title: Again ");
        spec.write(
            "validation/rules/twice.yaml",
            copy.replace("legacy-sse.deprecated", "legacy.sse-deprecated"),
        );
    });
    assert_snapshot!(faults);
}

#[test]
fn each_part_of_the_schema_has_one_owner() {
    let edits = [
        (
            r##"["#/$defs/tag"]"##,
            r##"["#/$defs/tag", "#/$defs/label"]"##,
        ),
        (r##"["#"]"##, r##"["#", "#/$defs/tag"]"##),
        (r##"["#"]"##, r##"["#/properties/tags"]"##),
    ];
    let unowned = faults_after_each("schema.yaml", &[("$defs:\n", "$defs:\n  label: {}\n")]);
    assert_snapshot!(faults_after_each(DOCUMENT_RULES, &edits) + "\n" + &unowned);
}

#[test]
fn cited_places_exist() {
    let edits = [
        ("#req-tag", "#req-tab"),
        ("01-rules.md#req-tag", "02-tags.md#req-tag"),
        ("#why-tags-are-closed", "#why-not"),
        (
            "validation/README.md#why-tags-are-closed",
            "proposal-snapshots/0001-tags.md",
        ),
        ("          - sections/01-rules.md#req-tag\n", ""),
    ];
    assert_snapshot!(faults_after_each(DOCUMENT_RULES, &edits));
}

#[test]
fn every_requirement_is_accounted_for_once() {
    let text = [
        (
            "- <a id=\"req-sse\">",
            "- Servers MUST hum.\n- <a id=\"req-sse\">",
        ),
        (
            "be polite.",
            "be polite. <a id=\"req-hum\"></a>They MAY hum.",
        ),
        (
            "be polite.",
            "be polite. <a id=\"req-tag\"></a>They MAY hum.",
        ),
        ("<a id=\"req-manners\"></a>", ""),
    ];
    let again =
        "shows it.\n  - {location: 'sections/01-rules.md#req-manners', reason: runtime, note: ''}";
    let list = [("req-manners", "req-tag"), ("shows it.", again)];
    assert_snapshot!(
        faults_after_each("sections/01-rules.md", &text)
            + "\n"
            + &faults_after_each("validation/unchecked-requirements.yaml", &list)
    );
}

#[test]
fn a_pinned_file_matches_its_digest() {
    let edit = [("stand-in", "substitute")];
    assert_snapshot!(faults_after_each(
        "validation/mcp-schemas/2025-03-26/schema.json",
        &edit
    ));
}

#[test]
fn a_line_range_is_checked_as_far_as_it_can_be() {
    let manifest = "validation/mcp-schemas/manifest.json";
    let unpinned = faults_after(|spec| std::fs::remove_file(spec.path(manifest)).unwrap());
    assert!(unpinned.contains("to pin that file"), "{unpinned}");
    let unreadable = faults_after(|spec| {
        spec.write(manifest, "{");
    });
    assert_eq!(unreadable.lines().count(), 1, "{unreadable}");

    let spec = small_spec();
    let linked = "https://example.com/a#L9-L2, https://example.com/a#Limits";
    spec.edit(TRANSPORT_RULES, "#L1-L3\"", &format!("#L1-L3\", {linked}"));
    let found = crate::faults(&spec.run(&["conform", "--format", "json"]).exits(1).json());
    assert_eq!(found.len(), 1, "{found:?}");
    assert!(found[0].ends_with("#L9-L2` is cited, but that line range is empty"));
}

#[test]
fn what_the_validator_lacks_is_named() {
    let rule = [("id: mcpdesc.view.projection", "id: mcpdesc.view.rotation")];
    let version = [("\"2025-03-26\"]}", "\"2025-03-26\", \"2031-01-01\"]}")];
    assert_snapshot!(
        faults_after_each(DOCUMENT_RULES, &rule)
            + "\n"
            + &faults_after_each("schema.yaml", &version)
    );
}

#[test]
fn a_retired_rule_needs_no_table_and_no_evidence() {
    let spec = small_spec();
    let retired = "  - {id: mcp.gone, owner: mcp, title: Gone, summary: Gone, description: Gone,
     surface: Root, kind: semantic, enforcement: internal, status: retired,
     specification: [{reference: Gone, locations: ['sections/01-rules.md#req-gone']}],
     fixtures: [{path: expected-invalid/gone.json, pointer: '', outcome: error}]}\n";
    spec.write(TRANSPORT_RULES, spec.read(TRANSPORT_RULES) + retired);
    spec.run(&["conform"]).exits(0);
}

#[test]
fn gaps_and_arbitrations_are_of_known_versions_and_only_legacy_ones_stay_unfixed() {
    let gate = |fields: &str, count| {
        let spec = small_spec();
        for file in ["schema.yaml", TRANSPORT_RULES] {
            spec.write(file, spec.read(file).replace("2024-11-05", "2025-06-18"));
        }
        spec.edit(
            TRANSPORT_RULES,
            "surface: Transport",
            &format!("surface: Transport\n    {fields}"),
        );
        let run = spec.run(&["conform", "--format", "json"]);
        let mut faults = crate::faults(&run.json());
        faults.retain(|it| it.contains(": record: "));
        assert_eq!(faults.len(), count, "{faults:?}");
        faults.concat()
    };
    let gap = |rest| format!("gaps: [{{behavior: None, resolution: {rest}}}]");
    gate(&gap("not-fixed, protocolVersions: [2025-03-26]"), 0);
    gate(&gap("planned, protocolVersions: [2025-06-18]"), 0);
    let faulty = [
        gap("planned, protocolVersions: [2030-01-01]"),
        gap("not-fixed, protocolVersions: [2025-03-26, 2025-06-18]"),
        gap("not-fixed"),
        "arbitrations: [{protocolVersions: [2030-01-01], conflict: A, authority: B, behavior: C, \
         rationale: D, reviewTrigger: E, status: active}]"
            .into(),
    ];
    assert_snapshot!(faulty.map(|fields| gate(&fields, 1)).join("\n"));
}

#[test]
fn a_rule_of_json_schema_has_a_source() {
    let faults = faults_after(|spec| {
        for file in [DOCUMENT_RULES, crate::EXPECTATIONS] {
            spec.edit(file, "mcpdesc.tag.members", "json-schema.tag");
        }
        spec.edit(
            DOCUMENT_RULES,
            "tag\n    owner: mcpdesc",
            "tag\n    owner: json-schema",
        );
    });
    assert!(
        faults.ends_with("a `json-schema` rule needs a source"),
        "{faults}"
    );
}

#[test]
fn links_in_a_description_lead_somewhere() {
    let text = "Offer Streamable HTTP.";
    let linked =
        |targets: &[&str]| String::from_iter(targets.iter().map(|it| format!("See [it]({it}). ")));
    let alive = linked(&[
        "https://example.com/a#b",
        "sections/01-rules.md#req-sse",
        "validation/READ%4DE.md#why-tags-are-closed",
        "schema.yaml#L1-L2",
        "examples/",
    ]);
    let spec = small_spec();
    spec.edit(TRANSPORT_RULES, text, &(alive + "Not `[a link](gone.md)`."));
    spec.run(&["conform"]).exits(0);
    let dead = linked(&[
        "guides/sse.md",
        "sections/01-rules.md#req-gone",
        "schema.yaml#L90",
        "../outside.md",
        "ftp://example.com",
        "#here",
    ]);
    assert_snapshot!(faults_after(|spec| {
        spec.edit(TRANSPORT_RULES, text, &dead);
    }));
}

#[test]
fn unions_have_plain_guards_once_the_text_asks_for_them() {
    let unions = "allOf:\n  - oneOf: [{}]\n  - anyOf: [{type: object}]\n  - anyOf: [{required: [protocolVersions]}]\n  \
                  - if: {properties: {a: {const: 1}}}\n  - if: {required: [a], properties: {a: {const: 1}}}\n$defs:";
    let spec = small_spec();
    spec.edit("schema.yaml", "$defs:", unions);
    spec.run(&["conform"]).exits(0);
    for file in [
        "sections/01-rules.md",
        "validation/unchecked-requirements.yaml",
    ] {
        spec.edit(file, "req-manners", "req-diagnostic-union-conditionals");
    }
    let report = spec.run(&["conform", "--format", "json"]).exits(1).json();
    assert_snapshot!(crate::faults(&report).join("\n"));
}

#[test]
fn some_fixture_runs_each_rule() {
    let faults = faults_after(|spec| {
        let warned =
            "      - {path: expected-warning/sse.yaml, pointer: /transports/0, outcome: warning}\n";
        spec.edit(TRANSPORT_RULES, warned, "").write(
            "fixtures/expected-valid/tagged.yaml",
            "protocolVersions: [2024-11-05]\ntransports: [{type: sse}]",
        );
        std::fs::remove_file(spec.path("fixtures/expected-warning/sse.yaml")).unwrap();
    });
    assert!(
        faults.contains("deprecated`: no fixture runs this rule"),
        "{faults}"
    );
}

#[test]
fn a_recommendation_of_mcp_reports_no_error() {
    let entries = "mcp.transport.legacy-sse.deprecated:\n  \
                   - {subject: Transport, schema: false, severity: error, message: old}\n";
    let faults = faults_after(|spec| {
        spec.write("validation/checks/sse.yaml", entries);
    });
    assert!(faults.contains("level `should` may only warn"), "{faults}");
}
