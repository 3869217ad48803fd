//! Decoding, and the way back from the tree to the text.

use mcprules_model::{MAX_DEPTH, Path, Source, Value};

fn decode(name: &str, text: impl AsRef<[u8]>) -> Result<Value, String> {
    let source = Source::new(name, text);
    let document = source.decode();
    document
        .map(|document| document.value)
        .map_err(|error| source.decode_error(error).to_string())
}

#[track_caller]
fn yaml_reads(yaml: &str, json: &str) {
    assert_eq!(decode("a.yaml", yaml), decode("a.json", json), "{yaml}");
}

#[track_caller]
fn rejects(name: &str, text: impl AsRef<[u8]>, expected: &str) {
    let error = decode(name, text).unwrap_err();
    assert!(error.starts_with(&format!("{name}:{expected}")), "{error}");
}

#[test]
fn plain_scalars_follow_the_json_schema_of_yaml() {
    yaml_reads(
        "[null, true, -0, 12, 1., 1.e2, 2.5E-1]",
        "[null, true, 0, 12, 1, 100, 0.25]",
    );
    for text in [
        "~",
        "Null",
        "TRUE",
        "yes",
        "012",
        "0x1F",
        "0o7",
        "+1",
        ".5",
        "1_000",
        "1e",
        "inf",
        "2026-07-28",
    ] {
        yaml_reads(&format!("a: {text}"), &format!(r#"{{"a": "{text}"}}"#));
    }
    yaml_reads("a:\nb: ''\n<<: 1", r#"{"a": "", "b": "", "<<": 1}"#);
}

#[test]
fn standard_tags_are_honored_and_others_are_not() {
    yaml_reads(
        "!!seq [!!str 1, ! true, !!int '2', !!float 3, !!null null]",
        r#"["1", "true", 2, 3, null]"#,
    );
    for text in [
        "!!int 1.5",
        "!!binary aGk=",
        "!!bool yes",
        "!local x",
        "!!set {}",
        "!!map []",
    ] {
        assert!(
            decode("a.yaml", text).unwrap_err().contains("tag"),
            "{text}"
        );
    }
}

#[test]
fn yaml_outside_the_profile_is_rejected_at_its_place() {
    rejects(
        "a.yaml",
        "a: &x 1\nb: *x",
        "2:4: an MCP description can't use YAML aliases",
    );
    rejects(
        "a.yaml",
        "é: 1\nb: 2\né: 3",
        "3:1: this key repeats the one on line 1",
    );
    rejects("a.yaml", "a:\n  1.5: x", "2:3: a key must be a string");
    rejects("a.yaml", "a: -.Inf", "1:4: this number is not finite");
    rejects("a.yaml", "a: 1\n---\nb: 2", "2:1: a second YAML document");
    rejects(
        "a.yaml",
        "a: 1\n\0b: 2",
        "2:1: YAML doesn't allow a raw control character",
    );
    rejects("a.yaml", "# nothing", "1:1: the document is empty");
}

#[test]
fn json_faults_name_their_cause() {
    rejects(
        "a.json",
        "{\n  // why\n}",
        "2:3: JSON doesn't allow comments",
    );
    rejects(
        "a.json",
        "[\"é\",\n]",
        "1:5: JSON doesn't allow a trailing comma",
    );
    rejects(
        "a.json",
        "{'a': 1}",
        "1:2: JSON strings take straight double quotes",
    );
    rejects("a.json", "[1e999]", "1:2: this number is not finite");
    rejects("a.json", "[NaN]", "1:2: invalid JSON");
    rejects(
        "a.json",
        b"[\"caf\xE9\"]",
        "1:6: the text is not valid UTF-8",
    );
}

#[test]
fn byte_order_marks_are_read_and_only_yaml_may_be_utf_16() {
    let utf_16: Vec<u8> = "\u{FEFF}[\"é\"]"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(
        decode("a.JSON", "\u{FEFF}[\"é\"]"),
        decode("a.YML", &utf_16)
    );
    rejects(
        "a.json",
        &utf_16,
        "1:1: JSON must be UTF-8, but this is UTF-16LE",
    );
}

#[test]
fn nesting_is_read_up_to_the_limit_and_then_has_no_verdict() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    for name in ["a.json", "a.yaml"] {
        assert!(Source::new(name, nested(MAX_DEPTH)).decode().is_ok());
        for depth in [MAX_DEPTH + 1, 100_000] {
            assert!(
                Source::new(name, nested(depth))
                    .decode()
                    .unwrap_err()
                    .past_limit
            );
        }
    }
}

#[test]
fn a_repeated_json_name_keeps_its_first_position_and_its_last_value() {
    // Enough members that the object is indexed.
    let filler: String = (0..20).map(|n| format!(r#""k{n}":0,"#)).collect();
    let text = format!(r#"{{"list":[0,{{"a":1,{filler}"a":2,"a":3}}]}}"#);
    let document = Source::new("a.json", &text).decode().unwrap();
    let object = document.value.pointer("/list/1").unwrap();
    assert_eq!(
        object.to_string(),
        format!(r#"{{"a":3,{}}}"#, filler.trim_end_matches(','))
    );
    let paths: Vec<_> = document
        .repeated_names
        .iter()
        .map(|name| name.path.to_string())
        .collect();
    assert_eq!(paths, ["/list/1/a", "/list/1/a"]);
    assert_eq!(
        &text[document.repeated_names[1].later.start..],
        r#""a":3}]}"#
    );
}

#[test]
fn numbers_keep_their_value_and_compare_by_it() {
    let long = "[123456789012345678901234567890,0.10000000000000000001,1e-400,9007199254740993]";
    assert_eq!(decode("a.json", long).unwrap().to_string(), long);
    assert_eq!(decode("a.json", "[1, 100]"), decode("a.json", "[1.0, 1e2]"));
    assert_ne!(
        decode("a.json", "0.1"),
        decode("a.json", "0.10000000000000000001")
    );
}

#[test]
fn names_and_values_are_found_in_both_syntaxes() {
    let json = "{\"é\": \"☕\",\r\n \"a/b\": [1, {\"c\" : true}]}";
    let yaml = "é: ☕ # ça\r\n\"a/b\":\r\n  - 1\r\n  - c: true # ü\r\nd: |\r\n  é\r\n";
    for (name, text, item, column) in [
        ("a.json", json, "{\"c\" : true}", 20),
        ("a.yaml", yaml, "c: true", 8),
    ] {
        let source = Source::new(name, text);
        let root = source.decode().unwrap().value;
        let [list, inner] =
            ["/a~1b", "/a~1b/1"].map(|pointer| Path::resolve(pointer, &root).unwrap());
        let places = source.locate([&list, &inner, &inner.join("c"), &inner.join("absent")]);
        assert_eq!(&text[places[0].name.clone().unwrap()], "\"a/b\"");
        assert_eq!(&text[places[1].value.clone()], item);
        assert_eq!(&text[places[2].value.clone()], "true");
        assert_eq!(
            source.lines().position(places[2].value.start).column,
            column
        );
        assert_eq!(places[3], places[1]);
    }
}

#[test]
fn a_large_yaml_document_reads_as_its_small_parts_do() {
    const ITEMS: usize = 12_000;
    let padding = "é".repeat(20);
    let decode_list = |before: &str, item: &str, after: &str| {
        decode("a.yaml", [before, &item.repeat(ITEMS), after].concat())
    };
    for (item, indent) in [
        (format!("- name: {padding}\n  list:\n  - 1\n"), ""),
        (format!("  - |+\n    - {padding}\n\n"), "  "),
        (format!("  # {padding}\r\n  - cut\r\n  -\r\n"), "  "),
    ] {
        let small = decode("a.yaml", format!("list:\n{item}")).unwrap();
        let items = small.get("list").unwrap().items().iter().cycle().cloned();
        let items: Value = items
            .take(ITEMS * small.get("list").unwrap().items().len())
            .collect();
        let whole = decode_list("rest: 1\nlist:\n", &item, "last: 2\n").unwrap();
        assert_eq!(
            whole.members().map(|(name, _)| name).collect::<Vec<_>>(),
            ["rest", "list", "last"]
        );
        assert!(whole.get("list") == Some(&items), "{item}");

        let error = decode_list("list:\n", &item, "list: 2\n").unwrap_err();
        assert!(
            error.contains("this key repeats the one on line 1"),
            "{error}"
        );
        let error = decode_list("list:\n", &item, &format!("{indent}- *alias\n")).unwrap_err();
        let line = 2 + ITEMS * item.lines().count();
        assert!(error.starts_with(&format!("a.yaml:{line}:")), "{error}");
    }

    // Lines that only look like items of a root list.
    let line = format!("  - {padding}{padding}\n");
    let text = decode_list("text: |\n", &line, "").unwrap();
    assert!(text.get("text").unwrap().as_str() == Some(&line[2..].repeat(ITEMS)));
    let nested = decode_list("outer:\n  inner:\n", &line, "  other: 1\n").unwrap();
    assert_eq!(nested.pointer("/outer/inner").unwrap().items().len(), ITEMS);
}

#[test]
fn a_large_yaml_document_is_rejected_as_a_small_one_is() {
    for items in [2, 60_000] {
        let list = "  - some words\n".repeat(items);
        for opening in ["!!map\n list:\n", "&root\n list:\n", " -list:\n"] {
            let text = format!("{opening}{list}outdented: 1\n");
            assert!(decode("a.yaml", text).is_err(), "{opening}");
        }
        let named_like_a_marker = decode("a.yaml", format!("cut:\n{list}")).unwrap();
        assert_eq!(named_like_a_marker.get("cut").unwrap().items().len(), items);
    }
}

#[test]
fn yaml_reads_a_surrogate_pair_between_double_quotes_only() {
    yaml_reads(
        r#"{"é\uD83D\ude00": ["\ud83d\ude00\ud83d\ude00é", "\\ud83d\\ude00", '\ud83d\ude00', \ud83d\ude00]}"#,
        r#"{"é😀": ["😀😀é", "\\ud83d\\ude00", "\\ud83d\\ude00", "\\ud83d\\ude00"]}"#,
    );
    rejects("a.yaml", r#"["\ud83d\ude00", *a]"#, "1:18");
    rejects("a.yaml", r#"["\ud83d\ude00", "\ud83d"]"#, "1:18");
    assert!(
        decode("a.json", r#""\ud83d""#)
            .unwrap_err()
            .contains("half of a surrogate pair")
    );
}

#[test]
fn yaml_has_some_characters_only_in_quotes() {
    for character in ['\x7f', '\u{80}', '\u{ffff}'] {
        yaml_reads(&format!("['{character}']"), &format!("[\"{character}\"]"));
        rejects("a.yaml", format!("['é', a{character}]"), "1:8");
    }
}

#[test]
fn a_quoted_scalar_s_place_leaves_out_its_comment() {
    for scalar in [r#""a\" #b\\""#, "'it'' #s'", "''"] {
        let source = Source::new("a.yaml", format!("- {scalar}  # 'c' \"d\" e\n"));
        let place = source.locate([&Path::default().join(0)]).remove(0);
        assert_eq!(&source.text[place.value], scalar);
    }
}

#[test]
fn repeated_names_have_a_limit() {
    let source = Source::new(
        "a.json",
        format!("{{{}\"a\":1}}", "\"a\":1,".repeat(100_001)),
    );
    assert!(source.decode().unwrap_err().past_limit);
}

#[test]
fn every_offset_has_its_line_and_column_whatever_the_lines_lengths() {
    let (mut text, mut starts) = (String::new(), Vec::new());
    for line in 0..600 {
        let content = "é".repeat([0, 1, 0, 0, 31, 2, 32, 0, 300, 5, 30][line % 11]);
        starts.push((text.len(), content.len()));
        text += &(content + ["\r", "\r\n", "\n"][line % 3]);
    }
    let source = Source::new("a.yaml", &text);
    let lines = source.lines();
    for (line, (start, length)) in (1..).zip(starts) {
        assert_eq!(lines.span(line), start..start + length);
        let end = lines.position(start + length);
        assert_eq!((end.line, end.column), (line, length / 2 + 1));
    }
    assert_eq!(lines.span(602), text.len()..text.len());
}

#[test]
fn a_large_json_document_reads_as_it_does_on_one_line() {
    let list = |name: &str| -> serde_json::Value {
        let item = |number| serde_json::json!({"name": name, "cut": [{"number": number}]});
        (0..4_000).map(item).collect()
    };
    let document = serde_json::json!({
        "first": list("first"), "middle": {"nested": list("nested")}, "second": list("second"),
        "third": list("third"), "z": [],
    });
    let (indented, expected) = (format!("{document:#}"), Value::from(&document));
    for text in [
        indented.clone(),
        indented.replace('\n', "\r\n"),
        indented.replace("  ", "\t"),
        indented.replace("  ", "    "),
        // Nested items now look like those of a root list.
        indented.replace("\n      {", "\n    {"),
    ] {
        let read = decode("a.json", &text).unwrap();
        assert!(read.to_string() == expected.to_string());
    }

    let at = indented.rfind("\"name\": \"second\"").unwrap();
    let (before, after) = indented.split_at(at);
    let line = before.lines().count();
    rejects("a.json", format!("{before},{after}"), &format!("{line}:"));
    let repeated = Source::new("a.json", format!("{before}\"name\": 1, {after}"));
    let repeats = repeated.decode().unwrap().repeated_names;
    assert_eq!(repeats.len(), 1);
    assert_eq!(repeats[0].path.to_string(), "/second/3999/name");
    assert_eq!(repeats[0].earlier.start, at);
}

#[test]
fn a_name_repeated_among_many_keeps_its_first_place_and_its_last_value() {
    let names = (0..40).chain([7, 39, 7]).enumerate();
    let members = Vec::from_iter(names.map(|(at, name)| format!("\"n{name}\": {at}")));
    let source = Source::new("a.json", format!("{{{}}}", members.join(",")));
    let document = source.decode().unwrap();
    let (name, value) = document.value.members().nth(7).unwrap();
    assert_eq!((name, value.to_string().as_str()), ("n7", "42"));
    assert_eq!(document.value.members().len(), 40);
    assert_eq!(document.value.get("n39").unwrap().to_string(), "41");
    assert_eq!(document.value.get("n40"), None);
    let paths = document.repeated_names.iter().map(|it| it.path.to_string());
    assert_eq!(Vec::from_iter(paths), ["/n7", "/n39", "/n7"]);
}
