//! `--fix`, `--unsafe-fixes` and `--diff`, and fixes in the formats.

use std::collections::HashSet;

use mcprules::model::{Located, Path, Syntax, Value};
use mcprules::{Fixes, Source};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::common::Scratch;
use crate::properties::{documents, paths};
use crate::{FIXTURES, VALIDATOR};

const SLIPS: &str = "\
# Ferries ⛴ 🚢
mcpdesc: 0.9 # short
info: {name: ferry, version: 2.10}
protocolVersions: 2026-07-28
capabilities:
  # What it can do
  tools: {listChanged: True}
tools:
  - name: book
    input_schema: {type: object, properties: {deck: {type: [string, null]}}}
    annotations: {readOnly: true}
    colour: red # stray
";

fn safely_fixed() -> String {
    SLIPS
        .replace("0.9 #", "0.9.0 #")
        .replace("2.10", "\"2.10\"")
        .replace("2026-07-28", "[2026-07-28]")
        .replace(
            "  tools: {listChanged: True}",
            "  - tools: {listChanged: true}",
        )
        .replace("input_schema", "inputSchema")
}

fn wholly_fixed() -> String {
    (safely_fixed().replace("readOnly", "readOnlyHint"))
        .replace("null]", "\"null\"]")
        .replace("    colour: red # stray\n", "")
}

#[test]
fn safe_fixes_come_first_and_the_status_is_of_what_remains() {
    let scratch = Scratch::new();
    let run = scratch
        .write("a.yaml", SLIPS)
        .run(&["validate", "--fix", "a.yaml"])
        .exits(1);
    assert_eq!(scratch.read("a.yaml"), safely_fixed());
    insta::assert_snapshot!(run.stdout);
    scratch
        .run(&["validate", "--unsafe-fixes", "a.yaml"])
        .exits(1);
    assert_eq!(scratch.read("a.yaml"), safely_fixed());
    scratch
        .run(&["validate", "--fix", "--unsafe-fixes", "a.yaml"])
        .exits(0);
    assert_eq!(scratch.read("a.yaml"), wholly_fixed());
}

#[test]
fn a_file_keeps_its_line_ends_encoding_and_mark() {
    let forms: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.trim_end().into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect()
        },
    ];
    for form in forms {
        let scratch = Scratch::new();
        scratch.write("a.yaml", form(SLIPS));
        scratch
            .run(&["validate", "--fix", "--unsafe-fixes", "a.yaml"])
            .exits(0);
        assert_eq!(
            std::fs::read(scratch.path("a.yaml")).unwrap(),
            form(&wholly_fixed())
        );
    }
}

#[test]
fn a_diff_writes_nothing_and_git_can_apply_it() {
    let scratch = Scratch::new();
    let run =
        scratch
            .write("a.yaml", SLIPS)
            .run(&["validate", "--diff", "--unsafe-fixes", "a.yaml"]);
    assert_eq!(scratch.read("a.yaml"), SLIPS);
    assert!(run.stderr.contains("nothing was written"), "{run:?}");
    scratch
        .write("patch", run.exits(1).stdout)
        .git(&["apply", "-p0", "patch"]);
    assert_eq!(scratch.read("a.yaml"), wholly_fixed());
    assert_eq!(
        scratch
            .run(&["validate", "--diff", "a.yaml"])
            .exits(0)
            .stdout,
        ""
    );
}

#[test]
fn standard_input_is_fixed_to_standard_output_under_its_name() {
    let arguments = [
        "validate",
        "--fix",
        "--format=short",
        "--stdin-filename",
        "x/a.yaml",
    ];
    let run = Scratch::new().pipe(&arguments, SLIPS).exits(1);
    assert_eq!(run.stdout, safely_fixed());
    assert!(run.stderr.starts_with("x/a.yaml:11:19: error"), "{run:?}");
    let run = Scratch::new().pipe(&["validate", "--stdin-filename", "a.json", "-"], SLIPS);
    assert!(
        run.stdout.contains("JSON doesn't allow comments"),
        "{run:?}"
    );
    (Scratch::new().run(&["validate", "--stdin-filename", "a.json", "b.json"]))
        .refuses("names standard input");
}

#[test]
fn another_version_and_other_files_are_left_alone() {
    for text in [
        SLIPS.replace("0.9 #", "0.7 #"),
        "name: app\nTools: []\n".into(),
    ] {
        let scratch = Scratch::new();
        scratch
            .write("a.yaml", &text)
            .run(&["validate", "--fix", "--unsafe-fixes", "a.yaml"])
            .exits(1);
        assert_eq!(scratch.read("a.yaml"), text);
    }
}

#[test]
fn what_has_two_readings_or_brings_out_an_error_is_not_safe() {
    for (members, fix) in [
        ("tags: {name: sea}", Some(true)),
        ("tags: {name: sea, colour: red}", Some(false)),
        ("tags: {sea: {description: wet}}", None),
        ("tags: sea", None),
        ("tags: [true]", None),
        (
            "transports: [{type: stdio, command: go, args: a b}]",
            Some(false),
        ),
        ("transports: [{type: STDIO, command: go}]", Some(true)),
        ("transports: [{type: STDIO, url: 'a:b'}]", Some(false)),
        ("Instructions: a\nINSTRUCTIONS: b", Some(false)),
        ("instructions: null", Some(false)),
        ("tags: [{name: null}]", None),
        (
            "transports: [{type: stdio, command: go, args: a}]",
            Some(true),
        ),
        (
            "transports: [{type: stdio, command: go, args: ~}]",
            Some(false),
        ),
        (
            "transports: [{type: stdio, command: go, args: '[a]'}]",
            Some(false),
        ),
        ("instructions: Board now: we sail", Some(true)),
        ("instructions: Board now: we sail\t# soon", Some(false)),
        ("tags:\n- name: sea description: wet", Some(false)),
        ("tools:\n- title: Book a seat inputSchema: x", Some(false)),
        (r#"instructions: "C:\Users""#, Some(true)),
        (r#"instructions: "it\'s late""#, Some(false)),
        (r#"instructions: "caf\u0e9""#, Some(false)),
    ] {
        let text = format!("{HEAD}{members}");
        let report = VALIDATOR.validate(&Source::new("a.yaml", text)).unwrap();
        assert!(report.has_errors(), "{members}");
        for finding in report.findings {
            assert_eq!(finding.fix.map(|fix| fix.is_safe), fix, "{members}");
        }
    }
}

const HEAD: &str = "mcpdesc: 0.9.0\ninfo: {name: a, version: b}\nprotocolVersions: [2025-11-25]\n";

#[test]
fn any_number_of_yaml_faults_is_mended() {
    let with = |text: &str| {
        let prompt = |number| format!("- name: p{number}\n  description: {text}\n");
        format!(
            "{HEAD}prompts:\n{}",
            String::from_iter((0..4_000).map(prompt))
        )
    };
    let source = Source::new("a.yaml", with("Board now: we sail"));
    let fixed = VALIDATOR.fix(&source, Fixes::Safe).unwrap();
    assert_eq!(fixed.count, 4_000);
    assert!(fixed.source.text == with("'Board now: we sail'"));
}

#[test]
fn all_missing_commas_are_one_fix() {
    let text = "{\n\"a\": 1\r\n\n \"b\": [\n\"c\"\n{}\n[],\ntrue\n\"d\"\n],\n\"e\":\n{}\n}";
    let fixed = VALIDATOR
        .fix(&Source::new("a.json", text), Fixes::All)
        .unwrap();
    let expected = "{\n\"a\": 1,\r\n\n \"b\": [\n\"c\",\n{},\n[],\ntrue,\n\"d\"\n],\n\"e\":\n{}\n}";
    assert_eq!((&*fixed.source.text, fixed.count), (expected, 1));
}

#[test]
fn yaml_faults_in_items_are_mended_in_one_pass() {
    for item in [r#"  - "C:\quay""#, r#"- {n: 1, path: "C:\quay"}"#] {
        let text = format!("list:\n{}", format!("{item}\n").repeat(3_000));
        let (fixed, count) = Source::new("a.yaml", text)
            .with_yaml_fixed(|_| true)
            .unwrap();
        assert_eq!(count, 3_000, "{item}");
        assert!(fixed.decode().is_ok(), "{item}");
    }
    let indentation = " ".repeat(70_000);
    let text = format!("info:\n{indentation}name: @a\n{indentation}version: @b\n");
    let fixed = VALIDATOR.fix(&Source::new("a.yaml", text), Fixes::Safe);
    assert_eq!(fixed.unwrap().count, 2);
}

#[test]
fn nothing_is_fixed_under_a_schema_that_is_unusable() {
    let (scratch, text) = (Scratch::with_our_spec(), "title: Use it: so\nb: \"x\n");
    scratch.edit(
        "rules/document.schema.yaml",
        "maxItems: 100",
        "maxItems: many",
    );
    let run = scratch
        .write("a.yaml", text)
        .run(&["validate", "--fix", "--spec", ".", "a.yaml"]);
    run.refuses("the document schema is unusable");
    assert_eq!(scratch.read("a.yaml"), text);
}

/// A description whose tools share an example, each with its own schema for the input.
fn with_example(input: &str, schemas: &[&str]) -> Source {
    let mut text = format!(
        "{HEAD}components:\n  toolExamples:\n    e:\n      result: {{content: []}}\n      input: {input}\ntools:\n"
    );
    for (number, properties) in schemas.iter().enumerate() {
        text += &format!(
            "- name: t{number}\n  inputSchema: {{type: object, properties: {properties}}}\n"
        );
        text += "  examples: {e: {$componentRef: '#/components/toolExamples/e'}}\n";
    }
    Source::new("a.yaml", text)
}

#[test]
fn a_safe_fix_of_an_example_brings_out_no_error() {
    for (schemas, fixed) in [
        (
            &["{a: {type: string}, b: {type: boolean}}"][..],
            "{a: '5', b: true}",
        ),
        (
            &["{a: {type: string, minLength: 2}, b: {type: boolean}}"],
            "{a: 5, b: true}",
        ),
        (
            &["{a: {type: string}}", "{a: {type: integer}}"],
            "{a: 5, b: True}",
        ),
    ] {
        let source = with_example("{a: 5, b: True}", schemas);
        let source = VALIDATOR.fix(&source, Fixes::Safe).unwrap().source;
        assert_eq!(source.text, with_example(fixed, schemas).text);
    }
}

#[test]
fn a_large_fix_is_not_written_out_for_every_use_of_its_component() {
    let input = format!("{{a: {}}}", "x".repeat(100_000));
    let source = with_example(&input, &["{a: {type: array}}"; 100]);
    let findings = VALIDATOR.validate(&source).unwrap().findings;
    let fixes = Located::all(&source, &findings)
        .into_iter()
        .filter_map(|it| it.fix);
    assert_eq!(findings.len(), 100);
    assert!((1..20).contains(&fixes.count()));
}

#[test]
fn json_and_sarif_carry_each_fix_as_replacements() {
    let run = |format| {
        Scratch::new()
            .pipe(&["validate", "--format", format, "-"], SLIPS)
            .json()
    };
    let (json, sarif) = (run("json"), run("sarif"));
    let mut diagnostics = json["diagnostics"].as_array().unwrap().iter();
    let index = diagnostics
        .position(|it| it["path"][1] == "version")
        .unwrap();
    let fix = &json["diagnostics"][index]["fix"];
    let range = [0, 1].map(|end| fix["edits"][0]["range"][end].as_u64().unwrap() as usize);
    let units = Vec::from_iter(SLIPS.encode_utf16());
    assert_eq!(String::from_utf16_lossy(&units[range[0]..range[1]]), "2.10");
    insta::assert_snapshot!(format!(
        "{fix:#}\n{:#}",
        sarif["runs"][0]["results"][index]["fixes"]
    ));
}

/// The text with a slip at a path, if one that has a safe fix fits there and can be undone exactly.
fn slip(source: &Source, document: &Value, path: &Path) -> Option<String> {
    let place = source.locate([path]).remove(0);
    let written = &source.text[place.value.clone()];
    let (span, new) = match (document.at(path)?, path.name()?) {
        (Value::Bool(true), "listChanged" | "readOnlyHint" | "deprecated") => {
            (place.value, "\"True\"".into())
        }
        (Value::Array(items), "protocolVersions" | "tags")
            if items.len() == 1 && items[0].as_str().is_some() =>
        {
            let inner = written
                .strip_prefix('[')?
                .strip_suffix(']')
                .filter(|it| it.trim() == *it)?;
            (place.value, inner.to_owned())
        }
        (_, name @ ("inputSchema" | "uriTemplate" | "protocolVersions")) if path.len() <= 3 => {
            let span = place.name?;
            (
                span.clone(),
                source.text[span].replace(name, &name.to_uppercase()),
            )
        }
        _ => return None,
    };
    let mut text = source.text.clone();
    text.replace_range(span, &new);
    Some(text)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn slips_in_a_valid_file_are_undone_byte_for_byte(fixture: Index, picks: [Index; 3]) {
        let original = fixture.get(&FIXTURES);
        if !VALIDATOR.validate(original).unwrap().findings.is_empty() {
            return Ok(());
        }
        let mut source = original.clone();
        for pick in picks {
            let document = source.decode().unwrap().value;
            let slipped = paths(&document, &Path::default()).into_iter().filter_map(|it| slip(&source, &document, &it));
            // Where anything may stand, as in an extension, it is no slip.
            if let slipped @ [_, ..] = &Vec::from_iter(slipped)[..]
                && let next = Source::new(&source.name, pick.get(slipped))
                && VALIDATOR.validate(&next).unwrap().findings.len() > VALIDATOR.validate(&source).unwrap().findings.len()
            {
                source = next;
            }
        }
        let fixed = VALIDATOR.fix(&source, Fixes::Safe).unwrap().source;
        prop_assert_eq!(fixed.decode().unwrap().value, original.decode().unwrap().value, "{}", source.text);
        prop_assert_eq!(&fixed.text, &original.text);
    }

    #[test]
    fn safe_fixes_bring_no_new_error_of_their_stage(document in documents(), is_json: bool) {
        let mut text = Vec::new();
        mcprules::views::write(&mut text, if is_json { Syntax::Json } else { Syntax::Yaml }, &document).unwrap();
        let source = Source::new("any", text);
        let (before, fixed) = (VALIDATOR.validate(&source).unwrap(), VALIDATOR.fix(&source, Fixes::Safe).unwrap());
        let known: HashSet<_> = before.errors().map(|it| (&it.rule, &it.path)).collect();
        if fixed.report.stopped_at == before.stopped_at {
            prop_assert!(fixed.report.errors().all(|it| known.contains(&(&it.rule, &it.path))), "{}", source.text);
        }
        prop_assert!(fixed.report.stopped_at.is_none() || (before.stopped_at.is_some() && fixed.report.stopped_at >= before.stopped_at));
        prop_assert_eq!(VALIDATOR.fix(&fixed.source, Fixes::Safe).unwrap().count, 0);

        // Each fix that is offered can be made, and all of them come to an end.
        for located in Located::all(&source, &before.findings) {
            prop_assert_eq!(located.fix.is_some(), located.finding.fix.is_some(), "{:?}\n{}", located.finding, source.text);
        }
        let all = VALIDATOR.fix(&source, Fixes::All).unwrap();
        prop_assert_eq!(VALIDATOR.fix(&all.source, Fixes::All).unwrap().count, 0);
    }
}
