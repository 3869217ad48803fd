//! Normalized YAML: its spelling, and that it decodes to the data that was written.

use mcprules_model::{Source, Syntax, Value};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn decode(name: &str, text: &str) -> Value {
    let decoded = Source::new(name, text).decode();
    decoded
        .unwrap_or_else(|error| panic!("{error}:\n{text}"))
        .value
}

fn json(text: &str) -> Value {
    decode("value.json", text)
}

fn member(name: &str, value: Value) -> Value {
    Value::Object([(name, value)].into_iter().collect())
}

/// The value as YAML, which must decode to it again.
fn yaml(value: &Value) -> String {
    let mut out = Vec::new();
    mcprules_views::write(&mut out, Syntax::Yaml, value).unwrap();
    let text = String::from_utf8(out).unwrap();
    assert_eq!(&decode("value.yaml", &text), value, "{text}");
    text
}

/// How a value is spelled as a member that another follows.
fn spelling(value: Value) -> String {
    let document = [("k", value), ("z", Value::Null)].into_iter().collect();
    let text = yaml(&Value::Object(document));
    let text = text.strip_prefix("k: ").unwrap();
    text.strip_suffix("\nz: null\n").unwrap().into()
}

#[test]
fn collections_are_blocks_unless_empty() {
    let value = json(r#"{"b": [{"c": [], "d": {}}, [1, [true]], null], "a": {"e": {"f": "g"}}}"#);
    let expected =
        "b:\n  - c: []\n    d: {}\n  - - 1\n    - - true\n  - null\na:\n  e:\n    f: g\n";
    assert_eq!(yaml(&value), expected);
}

#[test]
fn strings_are_plain_where_every_yaml_version_reads_them_so() {
    let plain = [
        "word",
        "0o17",
        "2.4.6",
        "a:b",
        "a#b",
        "-x",
        "?x",
        ":x",
        "it's \"so\"",
        "a, [b]",
        "tab\there",
        "é😀",
        "---",
        "...",
        "=",
        "tRUE",
        "12:60",
        "2026-07-28T10:00",
        "0XF",
        "https://x.example/#a",
    ];
    for text in plain {
        assert_eq!(spelling(text.into()), text);
    }
    let quoted = [
        "",
        " a",
        "a ",
        "a:",
        "a: b",
        "a #b",
        "-",
        "- a",
        "?",
        "'a'",
        "\"a",
        "[a",
        "}",
        ",",
        "#a",
        "&a",
        "*a",
        "!a",
        "|",
        ">",
        "%a",
        "@a",
        "`a",
        "null",
        "Null",
        "~",
        "y",
        "No",
        "OFF",
        "True",
        "7",
        "+7",
        "007",
        "1_000",
        "0b10",
        "0xfF",
        "1:30",
        "1:30.5",
        ".",
        ".5",
        "5.",
        "e3",
        "1e400",
        "-.INF",
        ".nAn",
        "<<",
        "2026-7-8",
        "2026-07-28 10:00:00 +02",
        "a\u{7f}",
        "a\u{85}b",
        "a\u{2028}b",
        "\u{feff}a",
        "a\rb",
        "a\u{1b}b",
    ];
    for text in quoted {
        assert_eq!(spelling(text.into()), Value::from(text).to_string());
    }
}

#[test]
fn protocol_versions_are_always_quoted() {
    let value = json(
        r#"{"x": {"protocolVersions": ["next", "a\nb", ["deeper"]]}, "protocolVersions": "one"}"#,
    );
    let expected = "x:\n  protocolVersions:\n    - \"next\"\n    - \"a\\nb\"\n    - - deeper\nprotocolVersions: one\n";
    assert_eq!(yaml(&value), expected);
}

#[test]
fn several_lines_make_a_literal_block_where_one_can_hold_them() {
    for (text, expected) in [
        ("a\n\nb", "|-\n  a\n\n  b"),
        ("a\n", "|\n  a"),
        ("a\n\n", "|+\n  a\n"),
        ("\n a\nb", "|2-\n\n   a\n  b"),
        ("\n", r#""\n""#),
        (" \n\t", r#"" \n\t""#),
        ("a\r\nb", r#""a\r\nb""#),
    ] {
        assert_eq!(spelling(text.into()), expected);
    }
    assert_eq!(yaml(&member("last", "a\n\n".into())), "last: \"a\\n\\n\"\n");
}

#[test]
fn keys_stay_strings() {
    let value = json(r#"{"1": 1, "on": 1, "a\nb": 1, "": 1, "--- a": {"--- b": 1}}"#);
    let expected = "\"1\": 1\n\"on\": 1\n\"a\\nb\": 1\n\"\": 1\n\"--- a\":\n  --- b: 1\n";
    assert_eq!(yaml(&value), expected);
    for length in 1020..1030 {
        let long = member(&"é".repeat(length), json(r#"{"a": ["b\nc"]}"#));
        let text = yaml(&[long].into_iter().collect());
        assert_eq!(text.starts_with("- ? "), length > 1024);
    }
}

#[test]
fn numbers_have_their_canonical_spelling_unless_it_would_round_them() {
    for (written, expected) in [
        ("2.50", "2.5"),
        ("3.0", "3"),
        ("-0.0", "0"),
        ("1e20", "100000000000000000000"),
        ("1000000000000000000000", "1e+21"),
        ("1e-6", "0.000001"),
        ("0.00000015", "1.5e-7"),
        ("9007199254740993", "9007199254740993"),
        ("18446744073709551617", "18446744073709551617"),
        ("0.10000000000000000001", "0.10000000000000000001"),
        ("1e-400", "1e-400"),
    ] {
        assert_eq!(spelling(json(written)), expected);
    }
}

/// Text made of the pieces that YAML gives a meaning.
fn text() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        4 => "[ \n\t]",
        3 => r#"[-?:,\[\]{}#&*!|>'"%@`\\~.+_<=]"#,
        3 => "[0-9abexyn]|null|true|---|\\.\\.\\.|\\.inf|protocolVersions",
        1 => "[\u{0}\u{1b}\r\u{7f}\u{85}\u{a0}\u{2028}\u{feff}\u{ffff}é😀]",
    ];
    prop::collection::vec(piece, 0..6).prop_map(|pieces| pieces.concat())
}

fn value() -> impl Strategy<Value = Value> {
    let scalar = prop_oneof![
        8 => text().prop_map(|text| text.as_str().into()),
        1 => "null|true|false".prop_map(|word| json(&word)),
        1 => r"-?(0|[1-9][0-9]{0,22})(\.[0-9]{1,22})?([eE][-+]?[0-9]{1,2})?".prop_map(|n| json(&n)),
    ];
    scalar.prop_recursive(3, 24, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from_iter),
            prop::collection::vec((text(), inner), 0..4)
                .prop_map(|members| Value::Object(members.into_iter().collect())),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(159), failure_persistence: None, ..Default::default() })]

    #[test]
    fn yaml_round_trips(name in text(), value in value()) {
        let text = yaml(&member(&name, value));
        prop_assert!(text.ends_with('\n') && !text.ends_with("\n\n"));
        prop_assert_eq!(yaml(&decode("value.yaml", &text)), text);
    }
}
