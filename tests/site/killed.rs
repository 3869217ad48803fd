//! Builds that are killed on their way.

use std::fs;

use crate::common::{self, Scratch};
use crate::output;
use crate::spec::{self, INFO_PAGE, RULES};

const STAGING: &str = "site/.mcprules-build";

/// Starts a build, and kills it as soon as a path exists.
fn kill_at(scratch: &Scratch, path: &str) {
    let mut command = common::command(&scratch.path(""));
    let mut child = command.arg("site").spawn().unwrap();
    while !scratch.path(path).exists() && child.try_wait().unwrap().is_none() {}
    child.kill().unwrap();
    child.wait().unwrap();
}

/// After an edit, a build must give just what it gives in an empty folder.
fn assert_recovers(scratch: &Scratch) {
    spec::remove_last_rule(scratch);
    scratch.edit(RULES, "Info holds text", "Another title");
    scratch.run(&["site"]).exits(0);
    scratch.run(&["site", "--out", "fresh"]).exits(0);
    assert!(output::read(&scratch.path("site")) == output::read(&scratch.path("fresh")));
    assert!(!scratch.path(STAGING).exists());
    assert!(!scratch.path("site/mcpdesc/document-schema").exists());
}

#[test]
fn the_next_build_succeeds_and_leaves_nothing_behind() {
    let moments = [
        "site",
        "site/assets",
        "site/mcpdesc/document-schema",
        INFO_PAGE,
    ];
    for moment in moments {
        let scratch = spec::small();
        kill_at(&scratch, moment);
        assert_recovers(&scratch);

        let scratch = spec::small();
        kill_at(&scratch, moment);
        scratch.edit(RULES, "Logging is on its way out", "No logs");
        kill_at(&scratch, "site/rules.json");
        assert_recovers(&scratch);
    }
}

/// The folder of a first build that was killed before its last step, which is the record.
fn all_but_recorded() -> Scratch {
    let scratch = spec::small();
    scratch.run(&["site"]).exits(0);
    let record = scratch.read("site/.mcprules-site");
    fs::remove_file(scratch.path("site/.mcprules-site")).unwrap();
    scratch.write(&format!("{STAGING}/journal"), record);
    scratch
}

#[test]
fn check_names_what_a_killed_build_left() {
    let scratch = all_but_recorded();
    let run = scratch.run(&["site", "--check"]).exits(1);
    assert!(run.stdout.contains(&format!("stopped: {STAGING}\n")));
    assert_recovers(&scratch);
    scratch.run(&["site", "--check"]).exits(0);
}

#[test]
fn a_file_that_a_killed_build_only_meant_to_write_is_not_ours() {
    let scratch = all_but_recorded();
    scratch.write(INFO_PAGE, "mine").run(&["site"]).exits(2);
    assert_eq!(scratch.read(INFO_PAGE), "mine");
    fs::remove_file(scratch.path(INFO_PAGE)).unwrap();
    assert_recovers(&scratch);
}

#[test]
fn another_file_in_the_staging_folder_stays() {
    let scratch = all_but_recorded();
    let notes = format!("{STAGING}/notes.txt");
    scratch.write(&notes, "mine").run(&["site"]).exits(0);
    assert_eq!(scratch.read(&notes), "mine");
    scratch.run(&["site", "--check"]).exits(0);
}

#[test]
fn a_record_of_the_first_release_opens() {
    let scratch = spec::small();
    // The digest is the start of the SHA-256 of the file, which is empty.
    let record = "# The files that `mcprules site` wrote here. It leaves all others alone.\n\
                  e3b0c44298fc1c14 mcp/gone.md\ne3b0c44298fc1c14 rules.json\n";
    (scratch.write("site/.mcprules-site", record))
        .write("site/mcp/gone.md", "")
        .write("site/rules.json", "");
    assert_recovers(&scratch);
}
