//! Text from records and fixtures stays text.

use std::collections::BTreeMap;

use mcprules_model::Source;
use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::{Value, json};

use crate::common::Scratch;
use crate::output::{self, Site};
use crate::spec::{self, INFO_PAGE, RULES};

const HOSTILE: [&str; 14] = [
    "<evil onclick=a>x</evil>",
    "\"'><evil a=\"",
    "</script><evil>",
    "<!-- <evil>",
    "[a](javascript:evil) [b](<JaVa\tScript:evil>) <javascript:evil> [c](data:text/html,evil)",
    "[a]\n\n[a]: &#106;avascript:evil",
    "![a](https://example.com/evil.png) \\![b](https://example.com)",
    "a\n```\n<evil>\n````\n## evil",
    "```\" onclick=\"a\n<evil>",
    "a\n---\nevil: true\n---\n",
    "a | b `c|d` \\| <evil>",
    "`a`[](javascript:x)`` `<evil> ``",
    "https://example.com/\"><evil>)[a](javascript:evil)",
    "\u{1b}[2J\u{2028}\\",
];

/// The small spec with one text in each place that a page shows.
fn spec_with(text: &str) -> Scratch {
    let scratch = spec::small();
    let mut file: Value = Source::new(RULES, scratch.read(RULES))
        .parse_yaml()
        .unwrap();
    let places = "title summary description surface path notes specification/0/reference \
        specification/0/locations/0 sources/0/reference sources/0/locations/0 gaps/0/behavior \
        applicability/protocolVersions/2025-06-18 arbitrations/0/protocolVersions/0 \
        arbitrations/0/conflict arbitrations/0/upstream";
    for place in places.split_whitespace() {
        *file.pointer_mut(&format!("/rules/1/{place}")).unwrap() = text.into();
    }
    file["rules"][0]["fixtures"][0]["pointer"] = "".into();
    let unchecked = json!({ "location": text, "reason": "runtime", "note": text });
    let document = json!({ "info": { "name": text, "version": { text: text } }, "protocolVersions": ["2025-11-25"] });
    let settings = json!({ "name": text, "notice": text, "links": { "specification": text, "sections": text } });
    (scratch
        .write(RULES, file.to_string())
        .write("settings.json", settings.to_string()))
    .write(
        "unchecked.yaml",
        json!({ "uncheckedRequirements": [unchecked] }).to_string(),
    )
    .write(
        "fixtures/expected-invalid/number.json",
        document.to_string(),
    )
    .write(
        "OVERVIEW.md",
        format!(
            "# Title\n\nText.\n\n{}",
            text.replace("## ", "").replace("\n---", "")
        ),
    )
    .edit("sections/09-tools.md", "`text`", text);
    scratch
}

fn assert_html_is_inert(site: &Site) {
    for (path, html) in output::with_extension(site, ".html") {
        assert!(
            output::tags(html).all(|tag| !tag.starts_with("evil") && !tag.starts_with("!--")),
            "{path}"
        );
        assert_eq!(html.matches("<script").count(), 4, "{path}");
        assert_eq!(html.matches("<img").count(), 1, "{path}");
        assert!(
            output::attributes(html)
                .iter()
                .all(|(name, _)| !name.starts_with("on")),
            "{path}"
        );
        assert!(
            output::links(html).all(|url| !url.contains(':') || url.starts_with("https://")),
            "{path}"
        );
    }
}

/// Checks the Markdown pages, and gives the headings and the table cells that each has.
fn assert_markdown_is_inert(site: &Site) -> BTreeMap<&String, usize> {
    let mut structure = BTreeMap::new();
    for (path, page) in output::with_extension(site, ".md") {
        assert!(!page.contains('\u{1b}'), "{path}");
        let (front, body) = page.split_once("\n---\n").unwrap();
        let front: BTreeMap<String, String> = Source::new(path, front).parse_yaml().unwrap();
        assert!(front.keys().eq(["description", "slug", "title"]), "{path}");
        for event in Parser::new_ext(body, Options::ENABLE_TABLES) {
            match event {
                Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. }) => {
                    panic!("{path}: {event:?}")
                }
                Event::Start(Tag::Link { dest_url: url, .. }) => {
                    assert!(
                        !url.contains(':') || url.starts_with("https://"),
                        "{path}: {url}"
                    );
                }
                Event::Start(Tag::Heading { .. } | Tag::TableCell) if path != "overview.md" => {
                    *structure.entry(path).or_default() += 1;
                }
                _ => {}
            }
        }
    }
    structure
}

#[test]
fn no_text_becomes_markup() {
    let build = |text| {
        let scratch = spec_with(text);
        scratch.run(&["site", "--config", "settings.json"]).exits(0);
        output::read(&scratch.path("site"))
    };
    let harmless = build("harmless");
    for text in HOSTILE {
        println!("{text:?}");
        let site = build(text);
        assert_html_is_inert(&site);
        assert_eq!(
            assert_markdown_is_inert(&site),
            assert_markdown_is_inert(&harmless)
        );

        let list = &site["assets/rules.js"];
        let first = list.lines().nth(1).unwrap().trim_end_matches(',');
        assert_eq!(serde_json::from_str::<Value>(first).unwrap()["title"], text);
        assert!(!list.contains('<'));
    }
}

#[test]
fn escaped_text_still_reads_as_written() {
    let scratch = spec_with("<b> & *c*");
    scratch.run(&["site"]).exits(0);
    let html = scratch.read("site/mcp/capabilities-logging-deprecated/index.html");
    assert!(html.contains("<p class=\"requirement\">&lt;b&gt; &amp; *c*</p>"));
    assert!(html.contains("<div class=\"lead\"><p>&lt;b&gt; &amp; <em>c</em></p>"));
}

#[test]
fn the_text_of_a_link_cannot_reorder_a_page() {
    let scratch = spec_with("[a\u{202E}b `c\u{202E}`](https://example.com)");
    scratch.run(&["site"]).exits(0);
    let link = r#"<a href="https://example.com">a\u{202e}b <code>c\u{202e}</code></a>"#;
    assert!(scratch.read("site/overview.html").contains(link));
}

#[test]
fn a_citation_reads_nothing_but_fixtures() {
    let outside = Scratch::new();
    outside.write(
        "secret.json",
        r#"{"info": {"version": 1, "name": "secret"}}"#,
    );
    let absolute = outside.path("secret.json");
    let name = outside
        .path("")
        .file_name()
        .unwrap()
        .to_str()
        .unwrap()
        .to_owned();
    let climbing = format!("expected-invalid/../../../{name}/secret.json");
    for cited in [
        &climbing,
        absolute.to_str().unwrap(),
        "../private.json",
        "expected-invalid/link.json",
    ] {
        let scratch = spec::small();
        scratch.write("private.json", outside.read("secret.json"));
        #[cfg(unix)]
        if cited.ends_with("link.json") {
            let link = scratch.path("fixtures/expected-invalid/link.json");
            std::os::unix::fs::symlink(&absolute, link).unwrap();
        }
        scratch.edit(RULES, "expected-invalid/number.json", &format!("'{cited}'"));
        let run = scratch.run(&["site"]);
        let (status, cause) = match cfg!(unix) && cited.ends_with("link.json") {
            true => (2, "leads outside"),
            false => (1, "no such fixture"),
        };
        assert!(run.exits(status).stderr.contains(cause), "{cited}");
        assert!(!scratch.path(INFO_PAGE).exists());
    }
}

#[cfg(unix)]
#[test]
fn no_link_puts_the_files_of_git_on_a_page() {
    let scratch = spec::small();
    let fixture = "fixtures/expected-invalid/number.json";
    scratch.write(".git/private.json", scratch.read(fixture));
    std::fs::remove_file(scratch.path(fixture)).unwrap();
    std::os::unix::fs::symlink("../../.git/private.json", scratch.path(fixture)).unwrap();
    let run = scratch.run(&["site"]).exits(2);
    assert!(run.stderr.contains("leads outside"), "{run:?}");
}

#[test]
fn a_version_names_no_folder_outside_the_site() {
    let scratch = spec::small();
    scratch.tag("old").edit("mcprules.yaml", "0.9.0", "../up");
    scratch
        .run(&["site", "--spec", "old", "--spec", "."])
        .exits(0);
    output::assert_no_broken_link(&output::read(&scratch.path("site")));
    assert!(!scratch.path("up").exists());
}

#[test]
fn a_deep_fixture_is_not_indented_to_a_huge_page() {
    let scratch = spec::small();
    let deep = format!(
        "{}{}0{}",
        "[".repeat(190),
        "0,".repeat(50_000),
        "]".repeat(190)
    );
    let members = format!(r#""x-deep": {deep}, "info""#);
    scratch.edit("fixtures/expected-valid/text.json", r#""info""#, &members);
    scratch.run(&["site", "--only", "markdown"]).exits(0);
    assert!(scratch.read("site/mcpdesc/document-schema.md").len() < 2 * deep.len());
}
