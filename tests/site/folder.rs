//! The output folder: checking it, rebuilding it, and leaving other files alone.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Child;

use crate::common::{self, Scratch};
use crate::output;
use crate::spec::{self, INFO_HTML, INFO_PAGE, RULES};

const RECORD: &str = "site/.mcprules-site";

fn built() -> Scratch {
    let scratch = spec::small();
    scratch.run(&["site"]).exits(0);
    scratch
}

#[test]
fn the_site_is_the_same_from_any_path_and_from_git() {
    let scratch = Scratch::with_our_spec();
    scratch.tag("one").run(&["site"]).exits(0);
    let absolute = scratch.path("rules/..");
    for origin in [absolute.to_str().unwrap(), "one"] {
        scratch.run(&["site", "--check", "--spec", origin]).exits(0);
    }
}

#[test]
fn a_windows_checkout_is_up_to_date() {
    let scratch = built();
    for (path, text) in output::read(&scratch.path("")) {
        let mark = if path.starts_with("site/") {
            ""
        } else {
            "\u{feff}"
        };
        scratch.write(&path, mark.to_owned() + &text.replace('\n', "\r\n"));
    }
    scratch.run(&["site", "--check"]).exits(0);
    spec::remove_last_rule(&scratch);
    assert!(scratch.run(&["site"]).exits(0).stdout.contains("2 removed"));
}

#[test]
fn a_carriage_return_in_a_record_leaves_the_site_up_to_date() {
    let scratch = spec::small();
    scratch.edit(RULES, "Info holds text", r#""One\r\ntwo\r\r\nthree""#);
    scratch.run(&["site"]).exits(0);
    scratch.run(&["site", "--check"]).exits(0);
}

#[test]
fn check_shows_what_is_stale_missing_and_left_over_and_writes_nothing() {
    let scratch = spec::small();
    scratch.run(&["site", "--check"]).exits(1);
    assert!(!scratch.path("site").exists());

    scratch.run(&["site", "--only", "markdown"]).exits(0);
    spec::remove_last_rule(&scratch);
    scratch.edit(INFO_PAGE, "## Details", "## \u{1b}[2JDetails");
    fs::remove_file(scratch.path("site/overview.md")).unwrap();
    let before = output::read(&scratch.path("site"));
    insta::assert_snapshot!(
        scratch
            .run(&["site", "--only", "markdown", "--check"])
            .exits(1)
            .stdout
    );
    assert_eq!(output::read(&scratch.path("site")), before);

    scratch.run(&["site", "--only", "markdown"]).exits(0);
    scratch
        .run(&["site", "--only", "markdown", "--check"])
        .exits(0);
}

#[test]
fn a_rebuild_removes_the_pages_of_a_rule_that_is_gone_and_nothing_else() {
    let scratch = built();
    scratch
        .write("site/CNAME", "mine")
        .write("site/mcpdesc/notes.md", "mine");
    scratch.run(&["site", "--check"]).exits(0);
    spec::remove_last_rule(&scratch);
    scratch.run(&["site"]).exits(0);
    assert!(!scratch.path("site/mcpdesc/document-schema").exists());
    assert!(!scratch.path("site/mcpdesc/document-schema.md").exists());
    assert_eq!(
        scratch.read("site/CNAME") + &scratch.read("site/mcpdesc/notes.md"),
        "minemine"
    );
}

#[test]
fn a_page_that_was_edited_is_kept_when_its_rule_goes() {
    let scratch = built();
    scratch.write("site/mcpdesc/document-schema.md", "This rule has moved.");
    spec::remove_last_rule(&scratch);
    assert!(scratch.run(&["site"]).exits(0).stdout.starts_with("kept: "));
    assert_eq!(
        scratch.read("site/mcpdesc/document-schema.md"),
        "This rule has moved."
    );
    scratch.run(&["site", "--check"]).exits(0);
}

#[test]
fn a_file_that_no_build_wrote_is_never_replaced() {
    for path in ["site/index.html", "site/mcpdesc", "site/rules.json/notes"] {
        let scratch = spec::small();
        scratch.write(path, "mine").run(&["site"]).exits(2);
        assert!(
            output::read(&scratch.path("site"))
                .into_values()
                .eq(["mine"]),
            "{path}"
        );
    }
}

#[test]
fn a_failed_build_leaves_the_old_site_whole() {
    let scratch = built();
    let before = output::read(&scratch.path("site"));
    scratch.edit(RULES, "Info holds text", "Another title");
    scratch
        .edit(RULES, "outcome: error", "outcome: warning")
        .run(&["site"])
        .exits(1);
    assert_eq!(output::read(&scratch.path("site")), before);

    // No file can have so long a name, which shows only once the writing has begun.
    scratch.edit(RULES, "/info, outcome: warning", "/info, outcome: error");
    scratch.edit(
        RULES,
        "id: mcpdesc.document.schema\n    owner: mcpdesc",
        &format!(
            "id: json-schema.{}\n    owner: json-schema",
            "a".repeat(300)
        ),
    );
    for format in ["html", "markdown"] {
        scratch.run(&["site", "--only", format]).exits(2);
        assert_eq!(output::read(&scratch.path("site")), before);
        assert!(!scratch.path("site/json-schema").exists());
    }
}

#[test]
fn one_format_leaves_the_other_as_it_is() {
    let scratch = spec::small();
    scratch.run(&["site", "--only", "markdown"]).exits(0);
    let site = output::read(&scratch.path("site"));
    let others: Vec<_> = site.keys().filter(|path| !path.ends_with(".md")).collect();
    assert_eq!(others, [".mcprules-site", "rules.json"]);

    scratch.run(&["site", "--only", "html"]).exits(0);
    scratch.run(&["site", "--check"]).exits(0);
}

/// The record's line for the info page, with another path.
fn forged_line(scratch: &Scratch, path: &str) -> String {
    let record = scratch.read(RECORD);
    let digest = record
        .lines()
        .find_map(|line| line.strip_suffix(" mcpdesc/info-members.md"));
    format!("{} {path}\n", digest.unwrap())
}

#[test]
fn an_edited_record_reaches_nothing_outside_the_site() {
    let scratch = built();
    let victims = ["victim.md", "site/.git/victim.md", "site/victim.txt"];
    let absolute = scratch.path("victim.md");
    let paths = [
        "../victim.md",
        "mcp/../../victim.md",
        absolute.to_str().unwrap(),
        ".git/victim.md",
        "victim.txt",
    ];
    let forged = paths.map(|path| forged_line(&scratch, path)).concat();
    for victim in victims {
        scratch.write(victim, scratch.read(INFO_PAGE));
    }
    scratch.write(RECORD, scratch.read(RECORD) + "<<<<<<< ours\n" + &forged);
    scratch.run(&["site"]).exits(0);
    assert!(victims.iter().all(|victim| scratch.path(victim).exists()));
}

#[cfg(unix)]
#[test]
fn no_link_in_the_folder_is_followed() {
    use std::os::unix::fs::symlink;
    let scratch = built();
    scratch.write("outside/victim.md", scratch.read(INFO_PAGE));
    symlink("../outside", scratch.path("site/old")).unwrap();
    scratch.write(
        RECORD,
        scratch.read(RECORD) + &forged_line(&scratch, "old/victim.md"),
    );
    scratch.run(&["site"]).exits(0);

    fs::remove_file(scratch.path(INFO_HTML)).unwrap();
    symlink(scratch.path("outside/victim.md"), scratch.path(INFO_HTML)).unwrap();
    assert!(
        scratch
            .run(&["site"])
            .exits(2)
            .stderr
            .contains("a link is in the site's way")
    );
    assert_eq!(scratch.read("outside/victim.md"), scratch.read(INFO_PAGE));
}

#[test]
fn an_existing_landing_page_stands_in_for_ours() {
    let scratch = spec::small();
    scratch.write("site/index.md", "Welcome\n");
    scratch.run(&["site", "--only", "markdown"]).exits(0);
    scratch.run(&["site"]).exits(0);
    scratch.run(&["site", "--check"]).exits(0);
    assert_eq!(scratch.read("site/index.md"), "Welcome\n");
}

#[test]
fn watch_ends_where_there_is_no_spec() {
    let scratch = spec::small();
    for origin in ["fixtures", "schema.yaml", "absent"] {
        scratch.run(&["site", "--watch", "--spec", origin]).exits(2);
    }
}

/// Starts `site --watch`, and gives a function that waits for its next line on standard error.
fn watch(scratch: &Scratch, options: &[&str]) -> (Child, impl Fn() -> Option<String> + use<>) {
    let mut command = common::command(&scratch.path(""));
    command.args(["site", "--watch"]).args(options);
    let mut child = command.spawn().unwrap();
    let lines = BufReader::new(child.stderr.take().unwrap()).lines();
    let (sender, builds) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        lines
            .map_while(Result::ok)
            .try_for_each(|line| sender.send(line))
    });
    let next_line = move || builds.recv_timeout(std::time::Duration::from_secs(60)).ok();
    (child, next_line)
}

#[test]
fn watch_follows_the_file_of_settings_and_outlives_a_broken_one() {
    let (scratch, config) = (spec::small(), "elsewhere/settings.yaml");
    scratch.write(config, "name: Moss\n");
    let (mut child, next_line) = watch(&scratch, &["--config", config]);
    let lines = || std::iter::from_fn(&next_line);
    let shows = |name| {
        lines().any(|it| it.starts_with("Watching") && scratch.read(INFO_HTML).contains(name))
    };

    let started = shows("Moss");
    scratch.write(config, "name: [\n");
    let failed = lines().any(|it| it.starts_with(&format!("error: {config}")));
    scratch.write(config, "name: Fern\n");
    let rebuilt = shows("Fern");
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(started && failed && rebuilt);
}

#[test]
fn watch_rebuilds_and_outlives_a_broken_spec() {
    let scratch = spec::small();
    scratch.edit(RULES, "title: Info holds text", "title: [");
    let (mut child, next_line) = watch(&scratch, &[]);
    let next_line = &next_line;
    let says = |start: &str| std::iter::from_fn(next_line).any(|line| line.starts_with(start));

    let waited = says("error: rules/all.yaml") && says("Watching");
    scratch.edit(RULES, "title: [", "title: Info holds text");
    let started = std::iter::from_fn(next_line).any(|_| scratch.path(INFO_PAGE).exists());
    scratch.edit(RULES, "title: Info holds text", "title: [");
    let failed = says("error: rules/all.yaml");
    scratch.edit(RULES, "title: [", "title: A new title");
    let mut builds = std::iter::from_fn(next_line);
    let rebuilt = builds.any(|_| scratch.read(INFO_PAGE).contains("A new title"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(waited && started && failed && rebuilt);
}
