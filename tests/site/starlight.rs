//! The Markdown pages, as Starlight reads them.

use pulldown_cmark::{Event, Options, Parser};

use crate::common::Scratch;
use crate::output;
use crate::spec::{self, INFO_PAGE, RULES};

/// Each page's path, with its slug.
fn slugs(scratch: &Scratch, arguments: &[&str]) -> String {
    let command = [&["site", "--only", "markdown"], arguments].concat();
    scratch.run(&command).exits(0);
    let site = output::read(&scratch.path("site"));
    let slug = |(path, page): (&String, &String)| {
        let slug = page.lines().find_map(|line| line.strip_prefix("slug: "));
        format!("{path} {}\n", slug.unwrap())
    };
    output::with_extension(&site, ".md").map(slug).collect()
}

#[test]
fn slugs_keep_the_published_routes_unless_a_prefix_is_set() {
    let scratch = spec::small();
    scratch
        .tag("old")
        .edit("mcprules.yaml", "0.9.0", "1.0.0-rc.3");
    scratch.write("own.yaml", "slug-prefix: /guide/rules/");
    scratch.write("root.yaml", "slug-prefix: ''");
    let builds = [
        &[][..],
        &["--spec", "old", "--spec", "."],
        &["--config", "own.yaml"],
        &["--config", "root.yaml"],
    ];
    insta::assert_snapshot!(builds.map(|it| slugs(&scratch, it)).join("\n"));

    scratch.write("own.yaml", "slug-prefix: ../up");
    let run = scratch.run(&["site", "--config", "own.yaml"]).exits(2);
    assert!(run.stderr.contains("`slug-prefix` must be a path"));
}

#[test]
fn text_is_safe_from_mdx_and_from_smart_punctuation() {
    for text in [
        r#"Write {"not": {}}, or pass --flag=1 and so on..."#,
        r#"import {x} from 'y', as in "a | b" or {a: {b}"#,
        "export https://example.com/{id} as is",
    ] {
        let scratch = spec::small();
        let quoted = serde_json::Value::from(text).to_string();
        (scratch.edit(RULES, "The name and version are strings.", &quoted))
            .edit(RULES, "Info holds text", &quoted)
            .run(&["site", "--only", "markdown"])
            .exits(0);
        for path in [INFO_PAGE, "site/index.md"] {
            let page = scratch.read(path);
            let body = page.split_once("\n---\n").unwrap().1;
            assert!(!body.contains("\nimport ") && !body.contains("\nexport "));
            let mut shown = String::new();
            for (event, at) in Parser::new_ext(body, Options::ENABLE_TABLES).into_offset_iter() {
                match event {
                    Event::Code(code) => shown += &code,
                    // Code blocks end in a line break.
                    Event::Text(words) if !words.ends_with('\n') => {
                        assert!(
                            ["\"", "--", "...", "'y"]
                                .iter()
                                .all(|it| !words.contains(it))
                        );
                        for (brace, _) in body[at.clone()].match_indices(['{', '}']) {
                            assert!(body[..at.start + brace].ends_with('\\'), "{body}");
                        }
                        shown += &words;
                    }
                    _ => {}
                }
            }
            assert!(shown.contains(text), "{shown}");
        }
    }
}
