//! Ordinary mistakes get their own line, a cause and a way out.

use mcprules::Source;
use mcprules::model::Located;

use crate::VALIDATOR;
use crate::common::Scratch;

const HEAD: &str =
    "mcpdesc: 0.9.0\ninfo: {name: ferry, version: 1.0.0}\nprotocolVersions: [2025-11-25]\n";

/// What is said of each text: the part that is underlined, the message, the help and the fix.
fn said(name: &str, head: &str, texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut said = String::new();
    for text in texts {
        let source = Source::new(name, format!("{head}{}\n", text.as_ref()));
        let findings = VALIDATOR.validate(&source).unwrap().findings;
        assert!(!findings.is_empty(), "{}", source.text);
        said += &format!("{:?}\n", text.as_ref());
        for Located {
            finding,
            region,
            fix,
            ..
        } in Located::all(&source, &findings)
        {
            let (line, marked) = (
                region.line - head.lines().count(),
                &source.text[region.span],
            );
            let help = finding.help.as_ref().unwrap();
            said += &format!(
                "    line {line}, {marked:?}: {}\n    help: {help}\n",
                finding.message
            );
            if let Some(fix) = fix {
                let new = Vec::from_iter(fix.edits.iter().map(|edit| &edit.text));
                said += &format!(
                    "    {} fix: {new:?}\n",
                    if fix.safe { "safe" } else { "unsafe" }
                );
            }
        }
    }
    said
}

fn with_schema(property: &str) -> String {
    format!(
        "tools: [{{name: book, inputSchema: {{type: object, properties: {{deck: {property}}}}}}}]"
    )
}

#[test]
fn syntax() {
    let yaml = [
        "x-a:\n  b: 1\n\tc: 2",
        "x-a:\n  b: one\n    c: two",
        "x-a:\n    b: 1\n  c: 2",
        "x-a\n  b: 1",
        "x-a:\n  b: 1\n  c:2\n  d: 3",
        "x-a:\n  -b: one\n   c: two",
        "x-a:\n  b: \"one\n  c: \"two\"",
        "x-a: 'it's'",
        "x-a: {b: [1, 2}\nx-b: 1",
        "x-a: [1, 2\nx-b: [3]",
        "x-a: {b: one c: two}",
        "x-a:\n  b: [\n    \"c\"\n  ]",
        "x-a: {\nb: 1\n}",
        "x-a: Mind the gap: it is wide",
        "x-a: Mind the gap: it is\n  wide",
        "x-a: `book` first",
        "x-a: [beta] books",
        r#"x-a: "^\w+$""#,
        r#"x-a: "C:\quay\new""#,
        "x-a: {404: lost}",
    ];
    let json = ["{\"a\": 1\n \"b\": 2}", "[True]", "[1,]", "[1}"];
    insta::assert_snapshot!(said("a.yaml", HEAD, yaml) + &said("a.json", "", json));
}

#[test]
fn types_and_names() {
    let structure = [
        "transports: [{type: streamable, url: 'https://ferry.example'}]",
        "tools: [{name: a, inputSchema: {}, annotations: {destructive: no, group: b}, examples: []}]",
        "tools: [{toolName: a, input-schema: {}, deprecated: Yes, tags: [a, a]}]",
        "tools: {book: {inputSchema: {}}}",
        "prompts: [{name: a, arguments: deck}]",
        "resources: [{name: a, uri: 'ferry://{deck}', size: '12'}, {name: b, uri: 'ferry://a b'}]",
    ];
    let schemas = [
        "string",
        "{type: int}",
        "{type: float}",
        "{type: null}",
        "{properties: [a]}",
        "{required: a}",
    ];
    insta::assert_snapshot!(
        said("a.yaml", HEAD, structure) + &said("a.yaml", HEAD, schemas.map(with_schema))
    );
}

#[test]
fn patterns() {
    let patterns = [
        "(?P<a>b)",
        "(?i)a",
        "a++",
        "(a",
        "a)",
        "[a",
        "[z-a]",
        "a{3,1}",
        "*a",
        r"a\",
        r"\Aa",
        r"\_",
        "[[:digit:]]",
    ];
    let texts = patterns.map(|pattern| with_schema(&format!("{{pattern: '{pattern}'}}")));
    insta::assert_snapshot!(said("a.yaml", HEAD, texts));
}

#[test]
fn templates() {
    let uris = [
        "ferry://a?to=1&from=2",
        "ferry://a?form=1",
        "boat://a",
        "ferry://a/b",
    ];
    let texts = uris.map(|uri| {
        let example = format!("{{uri: '{uri}', result: {{contents: [{{uri: '{uri}', text: a}}]}}}}");
        format!("resourceTemplates: [{{name: a, uriTemplate: 'ferry://{{deck}}{{?from,to}}', examples: {{a: {example}}}}}]")
    });
    insta::assert_snapshot!(said("a.yaml", HEAD, texts));
}

#[test]
fn parameters_in_a_path_can_be_out_of_order_too() {
    let example = "{uri: 'ferry://a;to=1;from=2/b', result: {contents: [{uri: 'a:b', text: a}]}}";
    let text = format!(
        "resourceTemplates: [{{name: a, uriTemplate: 'ferry://a{{;from,to}}/b', examples: {{a: {example}}}}}]"
    );
    assert!(said("a.yaml", HEAD, [text]).contains("in the order `from` and `to`"));
}

#[test]
fn every_format_points_into_a_schema() {
    let text = format!(
        "{HEAD}tools:\n- name: a\n  inputSchema:\n    properties:\n      deck:\n        type: upper\n    type: object\n"
    );
    let run = |format| {
        Scratch::new()
            .pipe(&["validate", "--format", format, "-"], &text)
            .exits(1)
    };
    assert!(run("short").stdout.starts_with("-:9:15: "));
    assert!(
        run("github")
            .stdout
            .contains("line=9,col=15,endLine=9,endColumn=20,")
    );
    let json = &run("json").json()["diagnostics"][0];
    assert_eq!(
        ["line", "column", "endLine", "endColumn"].map(|it| json[it].as_u64().unwrap()),
        [9, 15, 9, 20]
    );
    assert_eq!(json["path"], serde_json::json!(["tools", 0, "inputSchema"]));
    assert!(
        json["message"]
            .as_str()
            .unwrap()
            .contains("`properties.deck.type`")
    );
    let sarif = &run("sarif").json()["runs"][0]["results"][0];
    assert_eq!(
        sarif["locations"][0]["physicalLocation"]["region"]["startLine"],
        9
    );
}

#[test]
fn text_shows_one_cause_once() {
    let tool =
        |number| format!("- {{name: t{number}, inputSchema: {{}}, annotations: {{group: a}}}}\n");
    let text = format!("{HEAD}tools:\n{}", String::from_iter((0..5).map(tool)));
    insta::assert_snapshot!(
        Scratch::new()
            .pipe(&["validate", "-"], &text)
            .exits(1)
            .stdout
    );
}

#[test]
fn allow_accepts_one_rules_warnings_and_never_an_error() {
    const RULE: &str = "mcp.capabilities.extensions.protocol-version";
    let warned = format!("{HEAD}capabilities: [{{extensions: {{com.example/a: {{}}}}}}]\n");
    let run = |rule, text: &str| {
        Scratch::new().pipe(&["validate", "--deny-warnings", "--allow", rule, "-"], text)
    };
    let accepted = run(RULE, &warned).exits(0).stdout;
    assert!(
        accepted.contains("warning[") && accepted.contains("allowing"),
        "{accepted}"
    );
    run("mcpdesc.info.members", &warned).exits(1);
    run("mcpdesc.info.members", &HEAD.replace("name: ferry, ", "")).exits(1);
    run("mcp.capabilities.extension", &warned).refuses("did you mean");
}
