//! Checks against the published specification, which is not part of this repository.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::{ROOT, Scratch, run_in};
use crate::output;

fn shared(path: &str) -> PathBuf {
    Path::new(ROOT).join("../shared").join(path)
}

pub fn published(path: &str) -> String {
    fs::read_to_string(shared(path)).unwrap()
}

/// A repository that has the published tags.
pub fn history(scratch: &Scratch) -> PathBuf {
    let repository = scratch.path("repository");
    let mut command = Command::new("python3");
    command.arg(shared("tools/history")).arg(&repository);
    assert!(command.output().unwrap().status.success());
    repository
}

#[test]
#[ignore = "needs ../shared"]
fn the_published_tree_gives_the_published_catalog() {
    let scratch = Scratch::new();
    let spec = shared("upstream/spec/0.9.0");
    let run = scratch
        .run(&["site", "--spec", spec.to_str().unwrap()])
        .exits(0);
    assert!(
        run.stdout.contains("85 rules, 222 examples executed;"),
        "{run:?}"
    );
    let site = output::read(&scratch.path("site"));
    assert!(site["rules.json"] == published("catalogs/0.9.0/rules.json"));
    assert_eq!(output::with_extension(&site, "/index.html").count(), 85);
    output::assert_no_broken_link(&site);
}

#[test]
#[ignore = "needs ../shared"]
fn the_tags_give_the_published_manifests_and_pages() {
    let scratch = Scratch::new();
    let repository = history(&scratch);
    run_in(
        &repository,
        &["site", "--spec", "v0.9.0-rc.3", "--spec", "v0.9.0"],
        "",
    )
    .exits(0);
    let site = output::read(&repository.join("site"));
    output::assert_no_broken_link(&site);

    let but_commit = |text: &str| {
        text.lines()
            .filter(|line| !line.contains("\"commit\""))
            .collect::<String>()
    };
    for version in ["0.9.0-rc.3", "0.9.0"] {
        let manifest = format!("{version}/manifest.json");
        assert_eq!(
            but_commit(&site[&manifest]),
            but_commit(&published(&format!("catalogs/{manifest}")))
        );
    }

    let fidelity = &site["0.9.0-rc.3/mcpdesc/example-result-protocol-fidelity.md"];
    let sources = |page: &str| -> Vec<String> {
        let cited = page
            .split("Source: ")
            .skip(1)
            .map(|rest| rest.trim_start_matches('['));
        cited
            .map(|rest| rest.split([' ', ']']).next().unwrap().into())
            .collect()
    };
    assert_eq!(
        sources(fidelity),
        sources(&published("pages/example-result-protocol-fidelity.txt"))
    );

    // Our page has the headings and link targets of theirs, in their order.
    let landmarks = |page: &str| -> Vec<String> {
        let of_line = |line: &str| match line.starts_with('#') {
            true => vec![line.to_owned()],
            false => line
                .split("](")
                .skip(1)
                .map(|it| it.split(')').next().unwrap().into())
                .collect(),
        };
        page.lines().flat_map(of_line).collect()
    };
    let mut ours = landmarks(&site["0.9.0-rc.3/mcp/input-response-closed.md"]).into_iter();
    for landmark in landmarks(&published("pages/input-response-closed.md")) {
        assert!(ours.any(|it| it == landmark), "{landmark}");
    }
}
