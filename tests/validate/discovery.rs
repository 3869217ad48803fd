//! Which files a folder search finds, and what it says of the rest.

use serde_json::json;

use crate::common::Scratch;
use crate::document;

#[test]
fn a_file_named_just_mcpdesc_is_found() {
    let scratch = Scratch::new();
    let found = [
        "MCPDESC.YML",
        "a.mcpdesc.json",
        "mcpdesc.json",
        "sub/mcpdesc.yaml",
    ];
    for name in found
        .iter()
        .chain(&["notmcpdesc.json", "mcpdesc.txt", "mcpdesc", "a.mcpdesc"])
    {
        scratch.write(name, document(json!({})).to_string());
    }
    let output = scratch
        .run(&["validate", "--format", "json"])
        .exits(0)
        .stdout;
    let file = |line| {
        let result: serde_json::Value = serde_json::from_str(line).unwrap();
        result["file"].as_str().unwrap().replace('\\', "/")
    };
    assert_eq!(output.lines().map(file).collect::<Vec<_>>(), found);
}

#[test]
fn each_argument_without_a_document_is_named() {
    let scratch = Scratch::with_our_spec();
    scratch
        .write("full/a.mcpdesc.json", document(json!({})).to_string())
        .write("bare/package.json", "{}");
    let run = scratch
        .run(&["validate", "full", "bare"])
        .refuses("bare: nothing to check");
    assert!(run.stdout.contains("Checked 1 document"), "{run:?}");
    scratch.run(&["validate", "full", "full"]).exits(0);
    scratch
        .run(&["diff", ".", "--corpus", "full", "--corpus", "bare"])
        .refuses("bare: ");
}

#[test]
#[cfg(unix)]
fn a_pipe_is_read_only_if_it_is_named() {
    let (scratch, pipe) = (Scratch::with_our_spec(), "in/pipe.mcpdesc.json");
    scratch
        .fifo(pipe)
        .link("in/link.mcpdesc.json", "pipe.mcpdesc.json");
    let run = scratch
        .run(&["validate", "in"])
        .refuses("in/pipe.mcpdesc.json: not a regular file");
    run.refuses("in/link.mcpdesc.json: not a regular file");
    scratch
        .run(&["diff", ".", "--corpus", "in"])
        .refuses("not a regular file");
    for command in [&["validate", pipe][..], &["diff", ".", "--corpus", pipe]] {
        let path = scratch.path(pipe);
        std::thread::spawn(move || std::fs::write(path, document(json!({})).to_string()));
        scratch.run(command).exits(0);
    }
}
