//! The gate's reports for CI services.

use crate::common::{Scratch, run_in};
use crate::{TRANSPORT_RULES, small_spec};

#[test]
fn paths_start_at_the_root_of_the_repository() {
    let (scratch, spec) = (Scratch::new(), small_spec());
    spec.edit(TRANSPORT_RULES, "tier: 3", "tier: 5");
    std::fs::rename(spec.path(""), scratch.path("spec")).unwrap();
    scratch.write("other/notes", "").tag("one");
    let full = scratch.path("spec");
    for (folder, origin) in [
        ("spec", "."),
        ("other", "../spec"),
        ("other", full.to_str().unwrap()),
        ("other", "HEAD:spec"),
        ("spec", "one:./"),
    ] {
        let report = |format| {
            let arguments = ["conform", "--spec", origin, "--format", format];
            run_in(&scratch.path(folder), &arguments, "")
                .exits(1)
                .stdout
        };
        let annotation = format!("::error file=spec/{TRANSPORT_RULES},line=");
        assert!(report("github").starts_with(&annotation), "{origin}");
        assert!(report("junit").contains(r#" file="spec/examples/least.yaml""#));
    }
}

#[test]
fn faults_past_the_tenth_go_to_the_log() {
    let spec = small_spec();
    for index in 0..12 {
        spec.write(
            &format!("sections/{index}.md"),
            format!("It MUST be {index}."),
        );
    }
    let report = spec.run(&["conform", "--format", "github"]).exits(1).stdout;
    let count = |start| report.lines().filter(|it| it.starts_with(start)).count();
    assert_eq!(["::error ", "error[", "::notice "].map(count), [10, 2, 1]);
    assert!(report.contains("log has 2 more errors."));
}

#[test]
fn junit_has_a_time_on_every_suite_and_case() {
    let run = small_spec().run(&["conform", "--format", "junit"]).exits(0);
    let tags: Vec<&str> = run.stdout.split("<test").skip(1).collect();
    assert!(tags.len() > 10 && tags.iter().all(|tag| tag.contains(r#" time="0.000""#)));
}
