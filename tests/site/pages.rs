//! What the pages say and link to.

use crate::common::Scratch;
use crate::output::{self, assert_no_broken_link};
use crate::spec::{self, INFO_HTML, INFO_PAGE, LOGGING_PAGE, RULES};

#[test]
fn markdown_pages_have_every_part_in_order() {
    let scratch = spec::linked();
    scratch.run(&["site"]).exits(0);
    insta::assert_snapshot!("info", scratch.read(INFO_PAGE));
    insta::assert_snapshot!("logging", scratch.read(LOGGING_PAGE));
    let guides =
        ["index", "overview", "unchecked"].map(|name| scratch.read(&format!("site/{name}.md")));
    insta::assert_snapshot!("guides", guides.join("\n"));
}

#[test]
fn html_pages_have_the_headings_and_links_of_their_twins() {
    let scratch = spec::linked();
    scratch.run(&["site"]).exits(0);
    let site = output::read(&scratch.path("site"));
    assert_no_broken_link(&site);
    for name in [
        "mcpdesc/info-members",
        "mcp/capabilities-logging-deprecated",
        "mcpdesc/document-schema",
    ] {
        let (html, markdown) = (
            &site[&format!("{name}/index.html")],
            &site[&format!("{name}.md")],
        );
        let headings = html.lines().filter(|line| line.starts_with("<h2"));
        let headings = headings.map(|line| line.split(['>', '<']).nth(4).unwrap());
        assert!(
            headings.eq(markdown.lines().filter_map(|line| line.strip_prefix("## "))),
            "{name}"
        );
        let targets = markdown
            .split("](")
            .skip(1)
            .map(|rest| rest.split(')').next().unwrap())
            // In HTML, proofs have a page of their own.
            .filter(|target| !target.contains(".yaml#L"));
        assert!(
            targets.eq(output::links(html).filter(|link| link.contains("://"))),
            "{name}"
        );
    }
    let notes = &site["mcp/capabilities-logging-deprecated/index.html"];
    assert!(notes.contains(r#"Unrelated to <a href="../../mcpdesc/info-members/index.html">"#));
}

#[test]
fn offending_lines_are_marked() {
    let scratch = spec::small();
    scratch.run(&["site"]).exits(0);
    let html = scratch.read(INFO_HTML);
    let marked = |class: &str| {
        let lines = html
            .lines()
            .filter(|line| line.contains(&format!("<span class=\"tone {class}\">")));
        lines
            .map(|line| line.contains("\"version\""))
            .collect::<Vec<_>>()
    };
    for class in ["error", "selected", "removed", "added"] {
        assert_eq!(marked(class), [true], "{class}");
    }
}

#[test]
fn a_spec_without_an_address_gets_pages_for_its_files() {
    let scratch = spec::small();
    scratch.run(&["site"]).exits(0);
    assert_no_broken_link(&output::read(&scratch.path("site")));
    let html = scratch.read(INFO_HTML);
    assert!(html.contains("../../source/expected-invalid.html#number.json"));
    assert!(html.contains("../../source/rules.html#mcpdesc.info.members"));
}

#[test]
fn our_site_has_its_notice_everywhere_and_no_broken_link() {
    let scratch = Scratch::with_our_spec();
    scratch.run(&["site"]).exits(0);
    let site = output::read(&scratch.path("site"));
    assert_no_broken_link(&site);
    let spec = mcprules::builtin();
    for rule in &spec.rules {
        let page = &site[&format!("{}/{}.md", rule.owner, rule.slug())];
        assert!(
            page.contains("## Examples") && !page.contains("not executed"),
            "{}",
            rule.id
        );
    }
    for (path, page) in
        output::with_extension(&site, ".html").chain(output::with_extension(&site, ".md"))
    {
        assert!(page.contains(spec.notice.as_ref().unwrap()), "{path}");
    }
    let merge = &site["mcpdesc/view-merge.md"];
    for part in [
        "**Input**",
        "mcprules merge ",
        "**Output**",
        "**Failure**",
        "- **error:** ",
    ] {
        assert!(merge.contains(part), "{part}");
    }
}

#[test]
fn the_catalog_is_sorted_and_a_folder_has_no_manifest() {
    let scratch = spec::linked();
    scratch.run(&["site"]).exits(0);
    let catalog: serde_json::Value =
        serde_json::from_str(&scratch.read("site/rules.json")).unwrap();
    assert_eq!(
        catalog["rules"][0]["id"],
        "mcp.capabilities.logging.deprecated"
    );
    assert_eq!(catalog["uncheckedRequirements"][0]["reason"], "runtime");
    assert!(!scratch.path("site/manifest.json").exists());
}

#[test]
fn a_tag_in_the_published_layout_has_a_manifest() {
    let scratch = spec::linked();
    let format = r#"{"$id": "https://example.com/rule/1.3.0.json"}"#;
    (scratch.write("validation/rules/all.yaml", scratch.read(RULES)))
        .write("validation/rule.schema.json", format)
        .edit("mcprules.yaml", "rules: rules, ", "")
        .tag("v0.9.0");
    scratch.run(&["site", "--spec", "v0.9.0"]).exits(0);
    let mut manifest: serde_json::Value =
        serde_json::from_str(&scratch.read("site/manifest.json")).unwrap();
    assert_eq!(
        manifest["source"]["commit"].take().as_str().unwrap().len(),
        40
    );
    insta::assert_snapshot!(format!("{manifest:#}"));

    scratch.run(&["site"]).exits(0);
    assert!(!scratch.path("site/manifest.json").exists());
}

#[test]
fn two_rules_cannot_share_a_page() {
    let scratch = spec::small();
    scratch.edit(
        RULES,
        "id: mcpdesc.document.schema",
        "id: mcpdesc.info-members",
    );
    let run = scratch.run(&["site"]).exits(2);
    assert!(
        run.stderr
            .contains("both have the page `mcpdesc/info-members`"),
        "{run:?}"
    );
}
