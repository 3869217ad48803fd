//! Tool schemas mean what their dialect says, also where libraries and generators stray from it.

use serde_json::{Value as Json, json};

use crate::{document, validate};

const DRAFT_07: &str = "http://json-schema.org/draft-07/schema#";
const FINE: [&str; 0] = [];
const INVALID: &str = "error json-schema.tool-schema.valid";
const EXTERNAL: &str = "warning json-schema.tool-schema.valid";
const DOUBTFUL: &str = EXTERNAL;
const FAILS: &str = "error mcpdesc.tool.example.schema-conformance";
const INCOMPLETE: &str = "warning mcpdesc.tool.example.schema-conformance";

/// The findings on a tool with an input schema, whose example gives `a` a value.
fn judge(schema: Json, value: Json) -> Vec<String> {
    judge_in("2026-07-28", schema, json!({"a": value}))
}

fn judge_in(version: &str, mut schema: Json, input: Json) -> Vec<String> {
    schema["type"] = json!("object");
    let mut example = json!({"input": input, "result": {"content": []}});
    if version == "2026-07-28" {
        example["result"]["resultType"] = json!("complete");
    }
    let tool = json!({"name": "t", "inputSchema": schema, "examples": {"e": example}});
    let members = json!({"protocolVersions": [version], "tools": [tool]});
    let findings = validate(&document(members)).findings;
    findings
        .iter()
        .map(|f| format!("{} {}", f.severity, f.rule))
        .collect()
}

fn with_pattern(pattern: &str, text: &str) -> Vec<String> {
    judge(
        json!({"properties": {"a": {"pattern": pattern}}}),
        json!(text),
    )
}

#[test]
fn a_pointer_resolves_without_percent_encoding() {
    for name in ["Page<Item>", "Größe", "List[int]", "two words"] {
        let reference = json!({"$ref": format!("#/$defs/{name}")});
        let schema = json!({"properties": {"a": reference}, "$defs": {name: {"type": "string"}}});
        assert_eq!(judge(schema.clone(), json!("text")), FINE, "{name}");
        assert_eq!(judge(schema, json!(1)), [FAILS], "{name}");
        assert_eq!(
            judge(json!({"properties": {"a": reference}}), json!(1)),
            [INVALID]
        );
    }
}

#[test]
fn what_a_reference_leads_to_is_a_schema_wherever_it_stands() {
    let header = "error mcp.tool.input-schema.x-mcp-header";
    for (target, finding) in [
        (json!({"type": "any"}), INVALID),
        (json!({"pattern": "("}), INVALID),
        (json!({"type": "integer", "x-mcp-header": "A"}), header),
    ] {
        let mut schema = json!({"$schema": DRAFT_07, "$defs": {"n": target}});
        assert_eq!(judge(schema.clone(), json!(1)), FINE);
        schema["properties"] = json!({"a": {"$ref": "#/$defs/n"}});
        assert_eq!(judge(schema, json!(1)), [finding]);
    }
}

#[test]
fn a_draft_07_reference_hides_the_references_beside_it() {
    let hiding = json!({"$ref": "#/definitions/n", "items": {"$ref": "#/nowhere"}, "not": {"$ref": "other.json"}});
    let schema = json!({"$schema": DRAFT_07, "properties": {"a": hiding}, "definitions": {"n": {"type": "string"}}});
    assert_eq!(judge(schema.clone(), json!("text")), FINE);
    assert_eq!(judge(schema, json!(1)), [FAILS]);
}

#[test]
fn an_unused_external_reference_excuses_no_example() {
    let mut schema =
        json!({"properties": {"a": {"type": "string"}}, "$defs": {"n": {"$ref": "other.json#/n"}}});
    assert_eq!(judge(schema.clone(), json!(1)), [FAILS, EXTERNAL]);
    assert_eq!(judge(schema.clone(), json!("text")), [INCOMPLETE, EXTERNAL]);
    schema["not"] = json!({"$ref": "#/$defs/n"});
    assert_eq!(judge(schema, json!("text")), [INCOMPLETE, EXTERNAL]);
}

#[test]
fn dependencies_is_a_keyword_of_draft_07_only() {
    let mut schema = json!({"dependencies": {"a": ["b"]}});
    assert_eq!(judge(schema.clone(), json!(1)), FINE);
    schema["$schema"] = json!(DRAFT_07);
    assert_eq!(judge(schema, json!(1)), [FAILS]);
}

#[test]
fn a_word_is_ascii() {
    assert_eq!(with_pattern(r"caf\b", "café"), FINE);
    assert_eq!(with_pattern(r"\b", "é"), [FAILS]);
}

#[test]
fn unicode_properties_are_those_of_ecma_262() {
    for pattern in [
        r"\p{Lo}",
        r"\p{Script=Han}",
        r"\P{Cs}",
        r"[\p{Alphabetic}]",
        r"\\p{1}|.",
    ] {
        assert_eq!(with_pattern(pattern, "字"), FINE, "{pattern}");
    }
    // These name no property, so they are plain text without the `u` flag.
    for pattern in [r"\p{Han}", r"\p{letter}", r"\\\P{Script=Elvish}"] {
        assert_eq!(with_pattern(pattern, "字"), [FAILS, DOUBTFUL], "{pattern}");
    }
}

#[test]
fn costs_are_bounded_in_every_part_of_a_schema() {
    assert_eq!(with_pattern(&r"\cA".repeat(50_000), "a"), [FAILS]);
    let wide = json!({"items": {"allOf": vec![json!({"type": "string"}); 3_000]}});
    assert_eq!(
        judge(json!({"properties": {"a": wide}}), json!(vec![1; 3_000])),
        [FAILS]
    );
}

#[test]
fn without_a_dialect_a_closed_object_admits_only_what_its_patterns_match() {
    for (pattern, fails) in [("^a$", false), ("^b$", true), ("(", false)] {
        let schema = json!({"patternProperties": {pattern: {}}, "additionalProperties": false});
        assert_eq!(fails_without_dialect(schema, json!(1)), fails, "{pattern}");
    }
}

/// Whether an example of MCP 2025-06-18 is an error. Its check is never called complete.
fn fails_without_dialect(schema: Json, value: Json) -> bool {
    let findings = judge_in("2025-06-18", schema, json!({"a": value}));
    assert_eq!(findings.iter().filter(|f| *f == INCOMPLETE).count(), 1);
    assert!(findings.iter().all(|f| f == INCOMPLETE || f == FAILS));
    findings.len() > 1
}

#[test]
fn without_a_dialect_an_example_fails_only_if_it_does_in_all() {
    let condition = json!({"if": {"type": "number"}, "then": {"maximum": 1}});
    for (property, value, fails) in [
        (json!({"type": "string"}), json!(5), true),
        (json!({"type": "string"}), json!("5"), false),
        (json!({"items": {"enum": ["x"]}}), json!(["y"]), true),
        (json!({"pattern": r"^[\w-.]+$"}), json!("a b"), true),
        (
            json!({"anyOf": [{"type": "string"}, {"type": "null"}]}),
            json!(5),
            true,
        ),
        (json!({"format": "date"}), json!("soon"), false),
        // Only draft-04 reads these, and only it can't read the next.
        (
            json!({"minimum": 0, "exclusiveMinimum": true}),
            json!(0),
            true,
        ),
        (
            json!({"minimum": 0, "exclusiveMinimum": true}),
            json!(1),
            false,
        ),
        (json!({"exclusiveMinimum": 0}), json!(0), true),
        (json!({"items": [{"type": "string"}]}), json!([5]), true),
        // Some dialect ignores each of these.
        (json!({"const": 1}), json!(2), false),
        (
            json!({"exclusiveMinimum": 0, "allOf": [condition]}),
            json!(2),
            false,
        ),
        (
            json!({"prefixItems": [{"type": "string"}]}),
            json!([5]),
            false,
        ),
        (
            json!({"prefixItems": [{}], "items": {"type": "string"}}),
            json!([5]),
            false,
        ),
        (
            json!({"dependencies": {"b": ["c"]}}),
            json!({"b": 1}),
            false,
        ),
        (
            json!({"$ref": "#/definitions/n", "maximum": 1}),
            json!(2),
            false,
        ),
        (json!({"$ref": "#/definitions/n"}), json!("2"), true),
    ] {
        let schema =
            json!({"properties": {"a": property}, "definitions": {"n": {"type": "number"}}});
        assert_eq!(fails_without_dialect(schema, value), fails, "{property}");
    }
}

#[test]
fn without_a_dialect_an_unreadable_part_excuses_no_plain_fault() {
    let both = json!({"allOf": [{"$ref": "https://example.com/a"}, {"type": "string"}]});
    let both = json!({"properties": {"a": both}});
    assert!(fails_without_dialect(both.clone(), json!(5)));
    assert!(!fails_without_dialect(both, json!("5")));
    for unreadable in [
        json!({"required": true}),
        json!({"type": "any"}),
        json!({"$ref": "other.json"}),
    ] {
        let mut schema =
            json!({"properties": {"a": {"items": {"type": "string"}}, "b": unreadable}});
        assert!(fails_without_dialect(schema.clone(), json!([5])));
        assert!(!fails_without_dialect(schema.clone(), json!(["5"])));
        schema["required"] = json!(["b"]);
        assert!(fails_without_dialect(schema, json!(["5"])));
        assert!(!fails_without_dialect(
            json!({"properties": {"a": unreadable}}),
            json!(5)
        ));
    }
}

#[test]
fn a_relative_reference_resolves_against_a_urn() {
    for (root, absolute) in [
        ("urn:ferry:root", "urn:name"),
        (
            "tag:ferry.example,2026:a/b",
            "tag:ferry.example,2026:a/name",
        ),
    ] {
        let mut schema = json!({"$id": root, "properties": {"a": {"$ref": "name"}}});
        assert_eq!(judge(schema.clone(), json!(1)), [INCOMPLETE, EXTERNAL]);
        for id in ["name", absolute] {
            schema["$defs"] = json!({"n": {"$id": id, "type": "string"}});
            assert_eq!(judge(schema.clone(), json!("text")), FINE, "{id}");
            assert_eq!(judge(schema.clone(), json!(1)), [FAILS], "{id}");
        }
    }
}

/// Checks a pattern under each keyword that takes one. `doubts` are the findings on the schema.
fn assert_matches(pattern: &str, good: &str, bad: &str, doubts: &[&str]) {
    for (text, verdict) in [(good, &[][..]), (bad, &[FAILS][..])] {
        let expected = [verdict, doubts].concat();
        assert_eq!(with_pattern(pattern, text), expected, "{pattern} on {text}");
        for names in [
            json!({"propertyNames": {"pattern": pattern}}),
            json!({"patternProperties": {pattern: true}, "additionalProperties": false}),
            json!({"allOf": [{"patternProperties": {pattern: true}}], "unevaluatedProperties": false}),
            json!({"$schema": DRAFT_07, "not": {"patternProperties": {pattern: false}}}),
        ] {
            let found = judge_in("2026-07-28", names.clone(), json!({text: 1}));
            assert_eq!(found, expected, "{names} on {text}");
        }
    }
}

#[test]
fn a_pattern_means_what_it_does_in_javascript() {
    for (pattern, good, bad) in [
        (r"^(?=.).\b", "e", "é"),
        (r"^.$", "😀", "\u{2028}"),
        (r"^\s\S$", "\u{feff}\u{85}", "\u{85}a"),
        (r"^\u{1F600}\ud83d\ude00$", "😀😀", "😀"),
        (r"^[^][]?$", "\n", ""),
        (r"(?<=^a+)b(?<!ab.)", "aab", "cab"),
        (r"^(?:ab){2,3}?$", "ababab", "abababab"),
        (r"^(?<q>['|]).*\k<q>$", "|a|", "|a'"),
        // Each round forgets its captures, an empty round doesn't count, and a look-ahead is final.
        (r"^(?:(a)|b)+\1$", "ab", "aba"),
        (r"^(a*)*b\1$", "aba", "ab"),
        (r"^(?=(a+?))\1b", "ab", "aab"),
        (r"^(?=(a+))\1[ab]$", "aab", "aa"),
        (r"(?<=\1(.))!", "aa!", "ab!"),
        (r"^(?i:é[a-c])d$", "ÉBd", "ÉBD"),
        (r"^(?:(?<n>a)|(?<n>b))\k<n>$", "bb", "ba"),
    ] {
        assert_matches(pattern, good, bad, &[]);
    }
}

#[test]
fn a_pattern_that_the_u_flag_refuses_is_evaluated_without_it_and_warns() {
    for (pattern, good, bad) in [
        (r"^\<[a-z]+\>$", "<b>", "plain"),
        (r"^[\w-.]+$", "a-b.c", "a b"),
        (r"^{{.*}}]$", "{{a}}]", "a"),
        (r"^\A\z$", "Az", ""),
        (r"^\101\8\c$", r"A8\c", "A8"),
        (r"^\u{2}\-$", "uu-", "\u{2}-"),
        (r"^..\-$", "😀-", "a-"),
        (r"^(?=a)*b$", "b", "a"),
    ] {
        assert_matches(pattern, good, bad, &[DOUBTFUL]);
    }
}

#[test]
fn a_pattern_that_javascript_refuses_is_invalid() {
    let others =
        r"(?i)a (?P<n>a) a++ [b-a] a{2,1} {1} (?<=a)* (?<n>a)(?<n>b) (?<n>a)\k<m> (?ii:a) a) \";
    for pattern in others.split(' ') {
        assert_eq!(with_pattern(pattern, "a"), [INVALID], "{pattern}");
    }
}

#[test]
fn a_reference_can_lead_through_a_pattern_or_to_one() {
    let through = json!({
        "patternProperties": {"^b/.+$": {"type": "string"}, "^c$": false},
        "properties": {"a": {"$ref": "#/patternProperties/^b~1.+$"}},
    });
    assert_eq!(judge(through.clone(), json!("text")), FINE);
    assert_eq!(judge(through, json!(1)), [FAILS]);

    let inner = json!({"$id": "inner", "parts": {"n": {"pattern": r"^\<$"}}});
    let to = json!({"properties": {"a": {"$ref": "inner#/parts/n"}}, "$defs": {"n": inner}});
    assert_eq!(judge(to.clone(), json!("<")), [DOUBTFUL]);
    assert_eq!(judge(to, json!("")), [FAILS, DOUBTFUL]);
}

#[test]
fn formats_are_checked_beside_any_pattern() {
    let property = json!({"pattern": r"^[\w-.]+$", "format": "date"});
    let schema = json!({"$schema": DRAFT_07, "properties": {"a": property}});
    assert_eq!(judge(schema.clone(), json!("2026-01-31")), [DOUBTFUL]);
    assert_eq!(judge(schema, json!("soon")).len(), 2);
}

#[test]
fn a_schema_means_the_same_beside_any_other() {
    let of_a = |schema: Json| json!({"type": "object", "properties": {"a": schema}});
    let in_draft_07 = |mut schema: Json| {
        schema["$schema"] = json!(DRAFT_07);
        schema
    };
    let depends = json!({"type": "object", "dependencies": {"a": ["b"]}});
    let cases = [
        (of_a(json!({"maxLength": 4})), None),
        (of_a(json!({"maxLength": 3})), Some(FAILS)),
        (of_a(json!({"maxLength": -1})), Some(INVALID)),
        (of_a(json!({"pattern": "^(?<=^)t"})), None),
        (of_a(json!({"pattern": "^x"})), Some(FAILS)),
        (of_a(json!({"format": "uuid"})), Some(INCOMPLETE)),
        (of_a(json!({"$anchor": "same"})), None),
        (of_a(json!({"$ref": "#"})), Some(FAILS)),
        (depends.clone(), None),
        (in_draft_07(depends), Some(FAILS)),
        (in_draft_07(of_a(json!({"items": [true]}))), None),
        (of_a(json!({"items": [true]})), Some(INVALID)),
        (
            in_draft_07(of_a(json!({"contentMediaType": "application/json"}))),
            None,
        ),
    ];
    let result = json!({"resultType": "complete", "content": []});
    let examples = json!({"e": {"input": {"a": "text"}, "result": result}});
    let tool = |name, schema| json!({"name": name, "inputSchema": schema, "examples": examples});
    for (first, of_first) in &cases {
        for (second, of_second) in &cases {
            let tools = [tool("first", first), tool("second", second)];
            let members = json!({"protocolVersions": ["2026-07-28"], "tools": tools});
            let findings = validate(&document(members)).findings;
            let found = findings.iter().map(|it| {
                let is_first = it.path.to_string().starts_with("/tools/0/");
                (is_first, format!("{} {}", it.severity, it.rule))
            });
            let expected = [(true, of_first), (false, of_second)].into_iter();
            let expected = expected.filter_map(|(is_first, it)| Some((is_first, (*it)?.into())));
            assert_eq!(
                Vec::from_iter(found),
                Vec::from_iter(expected),
                "{first} {second}"
            );
        }
    }
}
