//! Links, submodules, special files and partial clones: a folder and its commit are one spec.

use std::os::unix::fs::PermissionsExt;

use crate::common::{Scratch, command, run_in};
use crate::{EXPECTATIONS, TRANSPORT_RULES, small_spec};

#[track_caller]
fn assert_same_as_its_commit(spec: &Scratch) {
    let totals = |origin| {
        let run = spec.run(&["conform", "--spec", origin, "--format", "json"]);
        run.exits(0).json()["totals"].clone()
    };
    let whole = small_spec().run(&["conform", "--format", "json"]).json();
    assert_eq!([&totals("."), &totals("HEAD")], [&whole["totals"]; 2]);
    spec.run(&["diff", "HEAD", ".", "--fail-on", "any"])
        .exits(0);
}

#[test]
fn links_to_files_and_folders_are_followed() {
    let spec = small_spec();
    spec.rename(TRANSPORT_RULES, "kept/rules.yaml")
        .link("kept/again.yaml", "rules.yaml")
        .link(TRANSPORT_RULES, "../../kept/again.yaml");
    spec.rename("fixtures/expected-warning", "kept/deep/warning")
        .link("fixtures/expected-warning", "../kept/deep/warning/");
    // The dots start where the link really is.
    spec.rename("kept/deep/warning/sse.yaml", "kept/deep/sse.yaml")
        .link("kept/deep/warning/sse.yaml", "../sse.yaml");
    spec.rename("examples/least.yaml", "kept/more/least.yaml")
        .link("examples/more", spec.path("kept/more"));
    spec.link("validation/rules/.#lock.yaml", "nowhere")
        .link("latest", ".");
    assert_same_as_its_commit(spec.tag("v1"));
    spec.run(&["conform", "--spec", "v1:latest"]).exits(0);
}

#[test]
fn a_link_that_leads_nowhere_is_named_wherever_it_is() {
    let elsewhere = small_spec();
    let outside = elsewhere.path("schema.yaml");
    for name in [
        "validation/rules/more.yaml",
        "validation/unchecked-requirements.yaml",
        "validation/mcp-schemas/manifest.json",
        "fixtures/expected-valid/more.yaml",
        "serialization-fixtures/expected-valid",
        "examples/more",
        "mcprules.yaml",
    ] {
        let up = "../".repeat(name.matches('/').count());
        for (target, cause) in [
            ("gone".into(), "`gone`, which doesn't exist"),
            (format!("{up}{name}"), "cycle"),
            (format!("{up}../beside"), "outside"),
            (format!("{up}.git/config"), "outside"),
            (outside.display().to_string(), "outside"),
        ] {
            let spec = small_spec();
            std::fs::remove_file(spec.path(name)).ok();
            spec.link(name, target).tag("v1");
            for origin in [".", "v1"] {
                spec.run(&["conform", "--spec", origin])
                    .refuses(name)
                    .refuses(cause);
            }
        }
    }
}

#[test]
fn a_cycle_of_folders_is_named() {
    let spec = small_spec();
    spec.link("examples/again", ".").tag("v1");
    for origin in [".", "v1"] {
        spec.run(&["conform", "--spec", origin]).refuses("cycle");
    }
}

#[test]
fn a_submodule_is_read_at_its_commit_or_asked_for() {
    let (spec, examples) = (small_spec(), Scratch::new());
    examples
        .write("least.yaml", spec.read("examples/least.yaml"))
        .tag("v1");
    std::fs::remove_dir_all(spec.path("examples")).unwrap();
    let url = examples.path("").display().to_string();
    let add = [
        "-c",
        "protocol.file.allow=always",
        "submodule",
        "add",
        &url,
        "examples",
    ];
    assert_same_as_its_commit(spec.git(&["init", "-q"]).git(&add).tag("v1"));
    spec.write("examples/least.yaml", "[]");
    spec.run(&["conform", "--spec", "v1"]).exits(0);

    spec.git(&["clone", "-q", ".", "clone"]);
    for origin in [".", "v1"] {
        run_in(&spec.path("clone"), &["conform", "--spec", origin], "")
            .refuses("git submodule update");
    }
}

#[test]
fn a_special_file_is_named_and_never_opened() {
    for name in [
        "fixtures/expected-valid/pipe.yaml",
        "examples/pipe.json",
        "validation/rules/pipe.yaml",
        "validation/unchecked-requirements.yaml",
        "sections/02-pipe.md",
        "mcprules.yaml",
        EXPECTATIONS,
    ] {
        let spec = small_spec();
        for options in [&[][..], &["--record"], &["--validator", "cat"]] {
            let run = spec.fifo(name).run(&[&["conform"], options].concat());
            run.refuses(&format!("{name}: not a regular file"));
        }
    }
    for name in ["view-fixtures/pipe.json", "view-fixtures/inputs/least.json"] {
        let report = small_spec().fifo(name).run(&["conform"]).exits(2).stdout;
        assert!(
            report.contains(name) && report.contains("not a regular file"),
            "{report}"
        );
    }
}

#[test]
fn a_partial_clone_is_never_filled_and_its_advice_works() {
    // This stands for a git from before the variable.
    let old_git = Scratch::new();
    old_git.write(
        "git",
        "#!/bin/sh\nunset GIT_NO_LAZY_FETCH\nPATH=${PATH#*:} exec git \"$@\"\n",
    );
    std::fs::set_permissions(old_git.path("git"), PermissionsExt::from_mode(0o755)).unwrap();
    let path = format!(
        "{}:{}",
        old_git.path("").display(),
        std::env::var("PATH").unwrap()
    );
    for filter in ["--filter=blob:none", "--filter=tree:0"] {
        let spec = small_spec();
        spec.tag("v1")
            .git(&["config", "uploadpack.allowFilter", "true"]);
        spec.git(&[
            "clone",
            "-q",
            "--no-local",
            "--no-checkout",
            filter,
            ".",
            "clone",
        ]);
        let (clone, gate) = (spec.path("clone"), ["conform", "--spec", "v1"]);
        let output = command(&clone)
            .env("PATH", &path)
            .args(gate)
            .output()
            .unwrap();
        let complaint = run_in(&clone, &gate, "").exits(2).stderr;
        assert_eq!(String::from_utf8_lossy(&output.stderr), complaint);

        let advice = complaint
            .split("`git ")
            .nth(1)
            .unwrap()
            .split('`')
            .next()
            .unwrap();
        spec.git(&Vec::from_iter(
            ["-C", "clone"].into_iter().chain(advice.split(' ')),
        ));
        run_in(&clone, &gate, "").exits(0);
    }
}
