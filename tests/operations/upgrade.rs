//! `mcprules upgrade`.

use mcprules::Source;
use mcprules::model::{Syntax, Value};
use serde_json::json;

use crate::common::{ROOT, Scratch};

const OLD: &str = r#"# The ferry's server.
$schema: "https://ferry.example/mcpdesc-0.7.json" # for editors
mcpdesc: 0.7.0
info:
  name: ferry
  # What it speaks.
  protocolVersion: "2025-06-18" # since June
  version: 1.0.0
  icons: []  # none drawn
transports:
  - type: streamable-http
    url: https://ferry.example/mcp
    security:  # its own
      - type: http  # as at the root
        # Order doesn't count.
        scheme: bearer
        description: "Ticket #1"
      - {type: http, scheme: Bearer, bearerFormat: JWT} # another
  - type: stdio
    command: ferry
    security: [] # trusted

# By default.
security:
  # For passengers.
  - type: http
    description: "Ticket #1"
    scheme: bearer
  - type: oauth2
    description: |
      For the crew.
      # Not a comment.
    flows:
      clientCredentials:   # machines
        tokenUrl: https://ferry.example/token
        scopes: {sail: Steer the ferry}

capabilities:
  tools: {}
  extensions: {} # later
tools:
  - tags: [] # untagged
    name: book
    inputSchema: {type: object, required: []}
resources: [] # none yet
  # - uri: ferry://timetable
prompts:
  - name: greet
    arguments: []
tags: [] # nor these
x-notes: []
"#;

const BARE: &str = "mcpdesc: 0.7.0\ninfo: {name: ferry, version: 1.0.0}\n";

fn upgraded(name: &str, content: impl AsRef<[u8]>) -> Source {
    let scratch = Scratch::new();
    scratch
        .write(name, content)
        .run(&["upgrade", name])
        .exits(0);
    Source::open(scratch.path(name)).unwrap()
}

fn data(source: &Source) -> Value {
    source.decode().unwrap().value
}

#[test]
fn a_description_in_0_7_becomes_valid_and_keeps_every_comment() {
    let new = upgraded("old.yaml", OLD).text;
    for comment in OLD
        .lines()
        .filter_map(|line| Some(&line[line.find("# ")?..]))
    {
        assert_eq!(new.matches(comment).count(), 1, "{comment}");
    }
    insta::assert_snapshot!(new);
    assert_eq!(upgraded("new.yaml", &new).text, new);
}

#[test]
fn a_comment_is_kept_on_any_line_and_at_any_indentation() {
    let known = mcprules::builtin().protocol_versions;
    let upgrade = |text: &str| {
        let upgraded = mcprules::views::upgrade(&Source::new("a.yaml", text), &known, None);
        upgraded
            .unwrap_or_else(|error| panic!("{error}\n{text}"))
            .unwrap()
            .source
    };
    let (old, new) = (data(&Source::new("a.yaml", OLD)), upgrade(OLD));
    for (at, _) in OLD.match_indices('\n') {
        for depth in [0, 2, 4, 6] {
            let text = format!("{}\n{:depth$}# More.{}", &OLD[..at], "", &OLD[at..]);
            if Source::new("a.yaml", &text)
                .decode()
                .is_ok_and(|it| it.value == old)
            {
                let more = upgrade(&text);
                assert_eq!(data(&more), data(&new));
                assert_eq!(
                    more.text.matches('#').count(),
                    new.text.matches('#').count() + 1,
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn comments_between_brackets_are_kept() {
    let old = "\
{mcpdesc: 0.7.0, # one
 info: {name: ferry, version: 1.0.0, # two
  # three
  protocolVersion: '2025-06-18' # four
 },
 security: [ # five
  {type: http, scheme: basic} # six
  # seven
 ],
 tools: [ # eight
 ], prompts: [ # nine
 ], x-a: 1, tags: [ # ten
 ]}
";
    let new = upgraded("a.yaml", old).text;
    for comment in old.lines().filter_map(|it| Some(it.split_once("# ")?.1)) {
        assert_eq!(new.matches(comment).count(), 1, "{comment}\n{new}");
    }
}

#[test]
fn the_data_is_the_same_however_the_file_is_written() {
    let (old, new) = (
        data(&Source::new("old.yaml", OLD)),
        upgraded("old.yaml", OLD),
    );
    let mut plain = Vec::new();
    mcprules::views::write(&mut plain, Syntax::Yaml, &old).unwrap();
    for (name, content) in [
        ("compact.json", old.to_string().into_bytes()),
        ("indented.json", format!("{old:#}").into_bytes()),
        ("flow.yaml", old.to_string().into_bytes()),
        ("plain.yaml", plain),
    ] {
        assert_eq!(data(&upgraded(name, content)), data(&new), "{name}");
    }
    let windows = |text: &str| {
        let text = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
        Vec::from_iter(text.trim_end().encode_utf16().flat_map(u16::to_le_bytes))
    };
    assert_eq!(
        upgraded("windows.yaml", windows(OLD)).to_bytes(),
        windows(&new.text)
    );
}

#[test]
fn a_description_in_0_8_gets_only_its_version_and_then_its_findings() {
    let old = "\
mcpdesc: '0.8.0'
info: {name: ferry, version: 1.0.0}
protocolVersions: ['2025-11-25']
tools: [{name: book, inputSchema: {type: object}, annotations: {x-pier: north}}]
";
    let scratch = Scratch::new();
    let run = scratch
        .write("old.yaml", old)
        .run(&["upgrade", "old.yaml"])
        .exits(1);
    assert_eq!(scratch.read("old.yaml"), old.replace("0.8.0", "0.9.0"));
    assert!(run.stdout.contains("x-pier"));
    assert_eq!(run.stdout, scratch.run(&["validate", "old.yaml"]).stdout);
}

#[test]
fn nothing_is_guessed() {
    let scratch = Scratch::new();
    let old = format!("{BARE}tools: [{{name: book}}]\n");
    scratch
        .write("a.yaml", &old)
        .run(&["upgrade", "a.yaml"])
        .refuses("--protocol-version");
    let with = |version| scratch.run(&["upgrade", "a.yaml", "--protocol-version", version]);
    with("2025-06-19").refuses("no protocol version `2025-06-19`");
    assert_eq!(scratch.read("a.yaml"), old);

    assert!(with("2025-06-18").exits(1).stdout.contains("`inputSchema`"));
    let new = data(&Source::new("a.yaml", scratch.read("a.yaml"))).to_serde();
    assert_eq!(new["protocolVersions"], json!(["2025-06-18"]));
    assert_eq!(new["tools"], json!([{"name": "book"}]));

    scratch.write("a.yaml", OLD);
    with("2025-11-25").exits(0);
    assert!(scratch.read("a.yaml").contains(r#"["2025-06-18"]"#));
    scratch.write("a.yaml", OLD.replace("2025-06-18", "latest"));
    scratch
        .run(&["upgrade", "a.yaml"])
        .refuses("no protocol version \"latest\"");
    assert!(
        with("2025-11-25")
            .exits(0)
            .stderr
            .contains("takes the place of")
    );
}

#[test]
fn what_was_begun_by_hand_is_finished() {
    let rest = "\
protocolVersions: ['2025-11-25']
securitySchemes: {basic: {type: http, scheme: digest}}
security: [{basic: []}, {}, {type: http, scheme: basic}, {type: http, scheme: digest}]
capabilities: [{}]
";
    let new = data(&upgraded("a.yaml", format!("{BARE}{rest}"))).to_serde();
    assert_eq!(
        new["security"],
        json!([{"basic": []}, {}, {"basic-2": []}, {"basic": []}])
    );
    assert_eq!(new["securitySchemes"]["basic-2"]["scheme"], "basic");
    assert_eq!(new["capabilities"], json!([{}]));
}

#[test]
fn a_file_that_cannot_be_upgraded_stays_as_it_was_and_stops_no_other() {
    let twice = format!("{OLD}protocolVersions: ['2025-11-25']");
    for (content, words) in [
        ("mcpdesc: 0.6.0", "only 0.7 and 0.8"),
        ("mcpdesc: 0.70.0", "only 0.7 and 0.8"),
        ("openapi: 3.1.0", "not an MCP description"),
        ("mcpdesc: 0.7.0\ninfo: &it {}\nx-copy: *it", "a.yaml:3:"),
        (&twice, "not among the root's"),
    ] {
        let scratch = Scratch::new();
        scratch
            .write("a.yaml", content)
            .write("more/b.mcpdesc.yaml", OLD);
        scratch.run(&["upgrade", "a.yaml", "more"]).refuses(words);
        assert_eq!(scratch.read("a.yaml"), content);
        scratch.run(&["validate", "more"]).exits(0);
    }
}

#[test]
fn validate_names_the_command_and_a_diff_writes_nothing() {
    let scratch = Scratch::new();
    let refusal = scratch
        .write("a.yaml", OLD)
        .run(&["validate", "a.yaml"])
        .exits(1);
    assert!(refusal.stdout.contains("mcprules upgrade"));
    let diff = scratch
        .run(&["upgrade", "--diff", "a.yaml"])
        .exits(1)
        .stdout;
    assert!(diff.contains("\n-mcpdesc: 0.7.0\n") && diff.contains("\n+mcpdesc: 0.9.0\n"));
    assert_eq!(scratch.read("a.yaml"), OLD);
    scratch.run(&["upgrade", "a.yaml"]).exits(0);
    assert_eq!(
        scratch
            .run(&["upgrade", "--diff", "a.yaml"])
            .exits(0)
            .stdout,
        ""
    );
}

#[test]
#[ignore = "needs ../shared"]
fn the_published_descriptions_in_0_7_become_valid() {
    let (scratch, mut arguments) = (Scratch::new(), Vec::new());
    for entry in std::fs::read_dir(format!("{ROOT}/../shared/older")).unwrap() {
        let name = entry.as_ref().unwrap().file_name().into_string().unwrap();
        scratch.write(&name, std::fs::read(entry.unwrap().path()).unwrap());
        arguments.push(name);
    }
    let mut line = vec!["upgrade", "--protocol-version", "2025-06-18"];
    line.extend(arguments.iter().map(String::as_str));
    assert!(
        scratch
            .run(&line)
            .exits(0)
            .stdout
            .contains("Checked 5 documents")
    );
}
