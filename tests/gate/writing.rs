//! `mcprules coverage --mutate --write`, and the generator behind it.

use std::collections::BTreeMap;

use insta::assert_snapshot;
use mcprules::model::{Files, Settings, Spec};
use mcprules_conformance::witness::{self, Generator, Place};
use serde_json::{Value, json};

use crate::common::Scratch;
use crate::{DOCUMENT_RULES, EXPECTATIONS, small_spec};

const WRITE: [&str; 5] = ["coverage", "--mutate", "--write", "--format", "json"];

fn files(spec: &Scratch) -> BTreeMap<String, Vec<u8>> {
    let files = Files::folder(&spec.path("")).unwrap();
    let paths = files.walk(".").unwrap().into_iter();
    paths
        .map(|it| (it.clone(), files.bytes(&it).unwrap()))
        .collect()
}

/// The survivors that aren't redundant.
fn open(report: &Value) -> Vec<&str> {
    let survivors = report["survivors"].as_array().unwrap().iter();
    let open = survivors.filter(|it| it["redundant"].is_null());
    open.map(|it| it["description"].as_str().unwrap()).collect()
}

fn written(report: &Value) -> Vec<&str> {
    let all = report["written"].as_array().unwrap().iter();
    all.map(|it| it["name"].as_str().unwrap()).collect()
}

/// The small spec, with a root list whose schema is unlike anything in ours.
fn with_plots() -> Scratch {
    let plots = include_str!("plots.schema.yaml").lines();
    let plots = String::from_iter(plots.map(|line| format!("    {line}\n")));
    let spec = small_spec();
    spec.edit(
        "schema.yaml",
        "  tags:\n",
        &format!("  plots:\n{plots}  tags:\n"),
    );
    spec
}

#[test]
fn fixtures_are_added_once_and_then_catch_every_survivor_and_pass_the_gate() {
    let (spec, twin) = (small_spec(), small_spec());
    let before = spec.read(EXPECTATIONS);
    let report = spec.run(&WRITE).exits(0).json();
    let shown = |name: &str| format!("==> {name}\n{}", spec.read(&format!("fixtures/{name}")));
    let fixtures = String::from_iter(written(&report).into_iter().map(shown));
    let entries = spec.read(EXPECTATIONS);
    assert_snapshot!(
        "fixtures",
        fixtures + "==> entries\n" + entries.strip_prefix(&before).unwrap()
    );
    spec.run(&["conform"]).exits(0);

    let after = files(&spec);
    let again = spec.run(&WRITE).exits(0).json();
    assert_eq!((open(&again), written(&again)), (vec![], vec![]));
    assert_eq!(again["scores"], report["scores"]);
    assert_eq!(files(&spec), after);
    assert_snapshot!("report", twin.run(&WRITE[..3]).exits(0).stdout);
    assert_eq!(files(&twin), after);
}

#[test]
fn a_schema_that_was_never_seen_gets_its_fixtures() {
    let spec = with_plots();
    spec.run(&WRITE).exits(0);
    spec.run(&["conform"]).exits(0);
    let report = spec.run(&WRITE).exits(0).json();
    assert_eq!((open(&report), written(&report)), (vec![], vec![]));
}

#[test]
fn new_entries_and_types_get_their_fixtures() {
    let spec = with_plots();
    let entries = "mcpdesc.tag.members:
  - subject: Document
    when: {required: [transports]}
    select: [/plots/*/_meta/ui, /_meta/ui]
    schema: {required: [uri], properties: {uri: {type: string, pattern: '^ui://'}, for: {items: {enum: [model, app]}}}}
  - {subject: Document, select: /tags/*/name, unique: true}
  - {subject: Tag, select: /color, among: {subject: Document, select: /colors/*}, versions: {from: '2024-11-05'}}
";
    spec.edit(
        "schema.yaml",
        "        lamp:",
        "        _meta: {}\n        lamp:",
    );
    spec.write("validation/checks/tags.yaml", entries);
    spec.edit(
        "fixtures/expected-invalid/nameless-tag.yaml",
        "color: red",
        "{}",
    );
    let types = "types: {Transport: {kinds: {sse: {defined: {from: '2025-03-26'}}, stdio: {deprecated: true}}}}";
    spec.write("validation/mcp-types.yaml", types);

    let before = spec
        .run(&["coverage", "--mutate", "--format", "json"])
        .exits(0)
        .json();
    assert_eq!(before["scores"]["check"]["survived"], 10);
    // No rule of this spec reads those two facts.
    assert_eq!(
        before["scores"]["type"],
        json!({"caught": 0, "survived": 0, "inert": 2})
    );
    spec.write(
        "validation/checks/kinds.yaml",
        "mcp.transport.streamable-http.protocol-version:
  - {subject: Transport, select: /type, mcp: kind-defined, where: {not: {const: sse}}}",
    );
    spec.write(
        "validation/mcp-types.yaml",
        "types: {Transport: {kinds: {pigeon: {defined: {until: '2024-11-05'}}}}}",
    );
    let report = spec.run(&WRITE).exits(0).json();
    assert_eq!(open(&report), [""; 0]);
    assert_eq!(
        report["scores"]["type"],
        json!({"caught": 1, "survived": 0, "inert": 0})
    );
    spec.run(&["conform"]).exits(0);
}

#[test]
fn where_nothing_is_found_it_says_so() {
    let spec = small_spec();
    spec.edit(
        "schema.yaml",
        "minLength: 1}",
        "minLength: 1, maxLength: 1000000}",
    );
    let report = spec.run(&WRITE[..3]).exits(0).stdout;
    assert!(
        report.contains("loses `maxLength: 1000000` (no fixture found)"),
        "{report}"
    );
}

#[test]
fn a_schema_for_names_that_refers_to_itself_gets_its_fixtures() {
    let spec = small_spec();
    let notes =
        "  notes: {propertyNames: {$ref: '#/properties/notes'}, minProperties: 1}\n  tags:\n";
    let report = spec.edit("schema.yaml", "  tags:\n", notes).run(&WRITE);
    assert!(written(&report.exits(0).json()).contains(&"expected-invalid/notes-empty.yaml"));
}

#[test]
fn no_file_is_overwritten() {
    let (spec, taken) = (
        small_spec(),
        "fixtures/expected-invalid/tag-name-empty.yaml",
    );
    let report = spec.write(taken, "mine: true").run(&WRITE).exits(1).json();
    assert!(written(&report).contains(&"expected-invalid/tag-name-empty-2.yaml"));
    assert_eq!(spec.read(taken), "mine: true");
}

#[test]
fn a_failure_leaves_everything_as_it_was() {
    let spec = small_spec();
    // No entry can be added to a map in braces that has an anchor.
    spec.write(EXPECTATIONS, "&all {expected-valid/tagged.yaml: {}}");
    let before = files(&spec);
    (spec.run(&WRITE).refuses("expectations.yaml")).refuses("no file has changed");
    assert_eq!(files(&spec), before);

    let revision = [&WRITE[..], &["--spec", "v1"]].concat();
    small_spec()
        .tag("v1")
        .run(&revision)
        .refuses("a revision can't be written to");
}

#[test]
fn a_record_cites_the_first_fixture_in_which_its_rule_reports() {
    let spec = small_spec();
    let report = spec.run(&WRITE).exits(0).json();
    assert_eq!(report["cited"], json!(["mcpdesc.document.schema"]));
    assert!(
        spec.read(DOCUMENT_RULES)
            .contains("applicability: &anywhere")
    );
}

#[test]
fn since_covers_only_what_a_change_left_untested() {
    let spec = small_spec();
    let since = |more: &[&str]| {
        let arguments = [&["coverage", "--since", "v1", "--format", "json"], more].concat();
        spec.run(&arguments).exits(0).json()
    };
    spec.tag("v1");
    assert_eq!(since(&["--mutate"])["survivors"], json!([]));
    assert_eq!(since(&[])["rules"], json!([]));

    spec.edit("schema.yaml", "minLength: 1", "minLength: 2");
    std::fs::remove_file(spec.path("fixtures/expected-warning/sse.yaml")).unwrap();
    assert_eq!(
        since(&[])["rules"][0]["id"],
        "mcp.transport.legacy-sse.deprecated"
    );
    let untested = [
        "`mcp.transport.legacy-sse.deprecated` is switched off",
        "`mcp.transport.legacy-sse.deprecated` is switched off for 2025-03-26",
        "`#/$defs/tag/properties/name` loses `minLength: 2`",
        "the entry of `mcp.transport.legacy-sse.deprecated` is dropped",
    ];
    assert_eq!(open(&since(&["--mutate"])), untested);
    assert_eq!(written(&since(&["--mutate", "--write"])).len(), 2);
    assert_eq!(open(&since(&["--mutate"])), [""; 0]);
}

#[test]
fn an_edit_in_either_direction_has_a_witness_whose_verdict_changes() {
    let open =
        |spec: &Scratch| Spec::open(spec.path("").to_str().unwrap(), &Settings::default()).unwrap();
    let old = open(&with_plots());
    let old = Generator::new(&old, &[]).unwrap();
    for (pointer, before, after) in [
        ("properties/code/pattern", r"\d{3}", r"\d{3,4}"),
        ("properties/code/pattern", "[A-Z]{2}", "[A-M]{2}"),
        ("properties/kind/enum", "[bed, pot]", "[bed, pot, tub]"),
        (
            "properties/rows/multipleOf",
            "multipleOf: 5",
            "multipleOf: 10",
        ),
        ("properties/socket/type", r#"[string, "null"]"#, "string"),
        (
            "properties/sown/format",
            "format: date",
            "format: date-time",
        ),
        (
            "properties/shade",
            "roof: {type",
            "shade: {type: string}\n        roof: {type",
        ),
        (
            "properties/water/oneOf/1/required",
            "[liters]",
            "[liters, hour]",
        ),
        (
            "properties/owner/not/required",
            "[mail, phone]",
            "[mail, phone, fax]",
        ),
        ("properties/crops/contains/pattern", "^bean", "^beans"),
        ("required", "[code, kind]", "[code, kind, sown]"),
        ("if/properties/kind/const", "const: pot", "const: bed"),
    ] {
        let new = open(with_plots().edit("schema.yaml", before, after));
        let new = Generator::new(&new, &[]).unwrap();
        let place = Place::Schema(format!("#/properties/plots/items/{pointer}"));
        for sides in [[&old, &new], [&new, &old]] {
            let found = witness::find(sides, &place, |it| {
                it.reports[0].is_valid() != it.reports[1].is_valid()
            });
            assert!(
                found.is_some_and(|it| it.yaml().lines().count() < 12),
                "{after}"
            );
        }
    }
}
