//! The language server, through its protocol.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/editor.rs"]
mod editor;

use common::{ROOT, Scratch};
use editor::{Editor, range};
use serde_json::{Value, json};

const URI: &str = "file:///ferry%20line/server.mcpdesc.yaml";
const VALID: &str =
    "mcpdesc: 0.9.0\ninfo: {name: ferry, version: 1.0.0}\nprotocolVersions: ['2026-07-28']\n";

fn editor() -> Editor {
    let markdown = json!({"textDocument": {"hover": {"contentFormat": ["markdown"]}}});
    Editor::start(ROOT.as_ref(), &["--stdio"], markdown).0
}

fn hover(editor: &mut Editor, uri: &str, [line, character]: [usize; 2]) -> Value {
    let at =
        json!({"textDocument": {"uri": uri}, "position": {"line": line, "character": character}});
    editor.ask("textDocument/hover", at)["result"].take()
}

fn actions(editor: &mut Editor, range: &Value, only: Option<&str>) -> Vec<Value> {
    let context = json!({"diagnostics": [], "only": only.map(|kind| [kind])});
    let params = json!({"textDocument": {"uri": URI}, "range": range, "context": context});
    serde_json::from_value(editor.ask("textDocument/codeAction", params)["result"].take()).unwrap()
}

/// The UTF-16 code units of a range, in a text whose lines end in LF or CRLF.
fn units(text: &str, range: &Value) -> std::ops::Range<usize> {
    let [start, end] = ["start", "end"].map(|end| {
        let [line, column] =
            ["line", "character"].map(|it| range[end][it].as_u64().unwrap() as usize);
        text.split_inclusive('\n')
            .take(line)
            .flat_map(str::encode_utf16)
            .count()
            + column
    });
    start..end
}

fn underlined(text: &str, range: &Value) -> String {
    String::from_utf16(&Vec::from_iter(text.encode_utf16())[units(text, range)]).unwrap()
}

fn applied(text: &str, action: &Value) -> String {
    let mut all = Vec::from_iter(text.encode_utf16());
    for edit in action["edit"]["changes"][URI]
        .as_array()
        .unwrap()
        .iter()
        .rev()
    {
        let new = edit["newText"].as_str().unwrap().encode_utf16();
        all.splice(units(text, &edit["range"]), new);
    }
    String::from_utf16(&all).unwrap()
}

#[test]
fn diagnostics_follow_the_typing_and_go_with_the_file() {
    let mut editor = editor();
    assert!(editor.open(URI, VALID).diagnostics().is_empty());
    let typed = json!([
        {"range": range([3, 0], [3, 0]), "text": "instructions: ⛴🚢 Book early"},
        {"range": range([3, 11], [3, 12]), "text": ""},
    ]);
    insta::assert_snapshot!(format!(
        "{:#}",
        Value::from(editor.change(URI, typed).diagnostics())
    ));
    let retyped = json!([{"range": range([3, 0], [3, 17]), "text": "instructions: "}]);
    assert!(editor.change(URI, retyped).diagnostics().is_empty());
    let past_the_end = json!([{"range": range([1, 900], [900, 0]), "text": ""}]);
    let lacking = editor.change(URI, past_the_end).diagnostics();
    assert!(
        lacking[0]["message"]
            .as_str()
            .unwrap()
            .contains("`protocolVersions`")
    );
    assert_eq!(lacking[0]["range"], range([0, 0], [0, 14]));

    editor.tell(
        "textDocument/didClose",
        json!({"textDocument": {"uri": URI}}),
    );
    assert_eq!(
        editor.receive()["params"],
        json!({"uri": URI, "diagnostics": []})
    );
}

#[test]
fn an_editor_may_leave_before_it_says_that_it_is_initialized() {
    let messages = [
        json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}}),
        json!({"jsonrpc": "2.0", "id": 2, "method": "shutdown"}),
        json!({"jsonrpc": "2.0", "method": "exit"}),
    ];
    let frame = |it: Value| format!("Content-Length: {}\r\n\r\n{it}", it.to_string().len());
    let run = Scratch::new().pipe(&["server"], &messages.map(frame).concat());
    assert!(run.exits(0).stdout.contains(r#""id":2,"result":null"#));
}

#[test]
fn it_answers_what_is_not_json_and_goes_on() {
    let item = json!({"uri": URI, "languageId": "yaml", "version": 1, "text": format!("{VALID}HALF🚢: 1")});
    let open = json!({"method": "textDocument/didOpen", "params": {"textDocument": item}});
    let bodies = [
        r#"{"id": 1, "method": "shutdown"}"#,
        r#"{"id": 2, "method": "initialize", "params": {}}"#,
        r#"{"id": 3, "meth"#,
        "[]",
        &open.to_string().replace("HALF", r"\ud83d\ud83d\udea2"),
        r#"{"id": 4, "method": "shutdown"}"#,
    ];
    let input = bodies
        .map(|it| format!("Content-Length: {}\r\n\r\n{it}", it.len()))
        .concat();
    let output = Scratch::new().pipe(&["server"], &input).exits(0).stdout;
    let frames = output.split("Content-Length: ").skip(1);
    let body = |frame: &str| serde_json::from_str(frame.split_once("\r\n\r\n").unwrap().1).unwrap();
    let answers: Vec<Value> = frames.map(body).collect();
    let codes = Vec::from_iter(answers.iter().map(|it| it["error"]["code"].as_i64()));
    assert_eq!(
        codes,
        [Some(-32002), None, Some(-32700), Some(-32600), None, None]
    );
    assert_eq!(
        answers[4]["params"]["diagnostics"][0]["range"],
        range([3, 0], [3, 5])
    );

    let run = |input| Scratch::new().pipe(&["server"], input);
    run("Content-Length: many\r\n\r\n{}").refuses("Content-Length");
    run("Content-Length: 18446744073709551615\r\n\r\n{}").exits(1);
}

#[test]
fn the_changes_of_one_message_are_made_in_turn() {
    let mut editor = editor();
    editor
        .open(URI, &format!("{VALID}x-a: 1\nx-🚢: 1\nx-c: 1\n"))
        .diagnostics();
    let changes = [
        ([5, 0], [5, 2], ""),
        ([4, 4], [4, 4], "é"),
        ([4, 0], [4, 2], ""),
        ([3, 9], [3, 9], "\nd: 1"),
        ([3, 0], [3, 0], "b: 1\n"),
        ([5, 1], [5, 1], "d"),
    ];
    let changes =
        changes.map(|(start, end, text)| json!({"range": range(start, end), "text": text}));
    let found = editor.change(URI, json!(changes)).diagnostics();
    let text = format!("{VALID}b: 1\nx-a: 1\ndd: 1\n🚢é: 1\nc: 1\n");
    let marked = found.iter().map(|it| underlined(&text, &it["range"]));
    assert_eq!(Vec::from_iter(marked), ["b", "dd", "🚢é", "c"]);
}

#[test]
fn positions_count_utf_16_whatever_the_line_ends() {
    let mut editor = editor();
    let text = "info: {name: 🚢é🚢, version: 2.10}\nmcpdesc: 0.9.0\nprotocolVersions: ['2026-07-28']\nx-🚢: 1\ntags: [{name: 🚢, description: 1.50}]\n";
    for text in [
        text.into(),
        text.replace('\n', "\r\n"),
        format!("\u{FEFF}{text}"),
    ] {
        let found = editor.open(URI, &text).diagnostics();
        let marked = found.iter().map(|it| underlined(&text, &it["range"]));
        assert_eq!(Vec::from_iter(marked), ["2.10", "1.50"]);
        let fix = &actions(&mut editor, &found[0]["range"], Some("quickfix"))[0];
        assert_eq!(
            applied(&text, fix).replace('\'', "\""),
            text.replace('\'', "\"").replace("2.10", "\"2.10\"")
        );
        let edit = json!([{"range": found[1]["range"], "text": "Ships"}]);
        assert_eq!(editor.change(URI, edit).diagnostics(), found[..1]);
    }
    let found = editor.open(URI, &text.replace('\n', "\r")).diagnostics();
    assert_eq!(found[1]["range"], range([4, 31], [4, 35]));
}

#[test]
fn fix_all_does_what_the_command_does_and_a_guess_is_only_offered() {
    let text = format!(
        "{VALID}# Ours.\ntools:\n  - name: book\n    input_schema: {{type: object}}\n    deprecated: True\n    pier: north\n"
    );
    let (mut editor, scratch) = (editor(), Scratch::new());
    let found = editor.open(URI, &text).diagnostics();
    let all = actions(&mut editor, &range([0, 0], [0, 0]), Some("source.fixAll"));
    scratch
        .write("a.yaml", &text)
        .run(&["validate", "--fix", "a.yaml"])
        .exits(1);
    assert_eq!(
        Vec::from_iter(all.iter().map(|it| applied(&text, it))),
        [scratch.read("a.yaml")]
    );
    assert!(
        scratch
            .read("a.yaml")
            .contains("inputSchema: {type: object}\n    deprecated: true\n    pier")
    );

    let stray = found
        .iter()
        .find(|it| underlined(&text, &it["range"]) == "pier")
        .unwrap();
    let [removal] = &actions(&mut editor, &range([8, 6], [8, 6]), Some("quickfix"))[..] else {
        panic!("not one action");
    };
    assert_eq!(
        (&removal["isPreferred"], &removal["diagnostics"]),
        (&json!(false), &json!([stray]))
    );
    assert_eq!(
        applied(&text, removal),
        text.replace("    pier: north\n", "")
    );
    assert!(actions(&mut editor, &stray["range"], Some("refactor")).is_empty());
}

#[test]
fn an_older_description_has_one_finding_which_offers_the_upgrade() {
    let text = "mcpdesc: 0.7.0\ninfo: {name: ferry, version: 1.0.0}\ntools: []\n";
    let mut editor = editor();
    let found = editor.open(URI, text).diagnostics();
    assert_eq!(found.len(), 1);
    let offered = actions(&mut editor, &found[0]["range"], None);
    assert_eq!(offered.len(), mcprules::builtin().protocol_versions.len());
    assert_eq!(applied(text, &offered[0]).replace('"', "'"), VALID);
}

#[test]
fn hover_explains_the_rule_of_a_finding() {
    let text = format!("{VALID}transports: [{{type: sse, url: 'https://ferry.example'}}]");
    let (plain, _) = Editor::start(ROOT.as_ref(), &[], json!({}));
    let shown = [editor(), plain].map(|mut editor| {
        assert_eq!(editor.open(URI, &text).diagnostics()[0]["severity"], 2);
        assert_eq!(hover(&mut editor, URI, [0, 2]), Value::Null);
        let contents = hover(&mut editor, URI, [3, 21])["contents"].take();
        format!(
            "{}\n{}",
            contents["kind"],
            contents["value"].as_str().unwrap()
        )
    });
    insta::assert_snapshot!(shown.join("\n\n"));
}

#[test]
fn a_fault_in_a_component_is_shown_at_its_use_and_leads_there() {
    let text = format!(
        "{VALID}tools: [{{name: book, inputSchema: {{$componentRef: '#/components/schemas/a'}}}}]\ncomponents: {{schemas: {{a: {{type: object, minimum: low}}}}}}"
    );
    let found = editor().open(URI, &text).diagnostics();
    assert_eq!(found[0]["range"]["start"]["line"], 3);
    let related = &found[0]["relatedInformation"][0]["location"];
    assert_eq!(underlined(&text, &related["range"]), "low");
}

#[test]
fn other_files_are_left_alone() {
    let mut editor = editor();
    for (uri, text) in [
        ("file:///ci.yaml", "jobs: ["),
        (
            "file:///package.json",
            r#"{"scripts": {"mcpdesc": "make"}, "mcpdesc": {}}"#,
        ),
        (
            "file:///mcpdesc/notes.md",
            "# On mcpdesc\n\nRead: this: first",
        ),
    ] {
        assert_eq!(hover(editor.open(uri, text), uri, [0, 0]), Value::Null);
    }
    // What a file holds makes it a description too, even while its syntax is broken.
    let uri = "untitled:Untitled-1";
    let whole = |text: &str| json!([{"text": text}]);
    assert_eq!(
        editor
            .open(uri, &format!("{VALID}tools: ["))
            .diagnostics()
            .len(),
        1
    );
    assert_eq!(
        editor
            .change(uri, whole(&format!("'{VALID}")))
            .diagnostics()
            .len(),
        1
    );
    assert!(
        editor
            .change(uri, whole("jobs: []"))
            .diagnostics()
            .is_empty()
    );
    assert_eq!(editor.open(URI, "").diagnostics().len(), 1);
}

#[test]
fn what_was_not_checked_or_is_not_shown_is_said() {
    let scratch = Scratch::with_our_spec();
    scratch.write("rules/new.yaml", "rules: [{id: mcpdesc.new.rule}]");
    let (mut editor, _) = Editor::start(&scratch.path(""), &["--spec", "."], json!({}));
    let mut first = |text: &str| {
        let found = editor.open(URI, text).diagnostics();
        (
            found.len(),
            found[0]["message"].as_str().unwrap().to_owned(),
        )
    };
    assert!(first(VALID).1.contains("no check for mcpdesc.new.rule"));
    assert!(
        first(&format!("x-deep: {}", "[".repeat(5_000)))
            .1
            .starts_with("not checked")
    );
    let many = first(&format!("{VALID}tools: [{}]", "1, ".repeat(1_500)));
    assert_eq!(
        many,
        (
            1_001,
            "only 1000 of 1500 findings are shown, errors first".into()
        )
    );
}

#[test]
fn it_outlives_bad_messages_and_ends_as_the_protocol_says() {
    let (mut editor, introduction) = Editor::start(ROOT.as_ref(), &[], json!({}));
    assert_eq!(introduction["serverInfo"]["name"], "mcprules");
    editor.tell("textDocument/didOpen", json!({"textDocument": 1}));
    editor.tell("$/cancelRequest", json!({"id": 1}));
    editor.change("file:///never-opened.mcpdesc.yaml", json!([{"text": ""}]));
    assert_eq!(
        editor.ask("textDocument/hover", json!({}))["error"]["code"],
        -32602
    );
    assert_eq!(
        editor.ask("textDocument/rename", json!({}))["error"]["code"],
        -32601
    );
    assert_eq!(
        editor.ask("shutdown", Value::Null).get("result"),
        Some(&Value::Null)
    );
    assert_eq!(
        editor.ask("textDocument/hover", json!({}))["error"]["code"],
        -32600
    );
    editor.tell("exit", Value::Null);
    assert_eq!(editor.leave(), Some(0));
    assert_eq!(self::editor().leave(), Some(1));
}
