//! Times whole runs of the `mcprules` binary, on generated inputs at two sizes.

#[path = "../../tests/common/mod.rs"]
mod common;
#[path = "../../tests/common/editor.rs"]
mod editor;
mod inputs;

use std::process::Stdio;
use std::time::Duration;

use common::Scratch;
use criterion::measurement::WallTime;
use criterion::{BatchSize, BenchmarkGroup, Criterion, SamplingMode};
use editor::{Editor, range};
use inputs::{VERSION, as_yaml, description};
use serde_json::json;

type Group<'a> = BenchmarkGroup<'a, WallTime>;

/// Times an edit of a description, from sending it to the language server until its diagnostics are
/// back. Each edit turns a tool's name into a number, or back.
fn time_edits(criterion: &mut Criterion, tools: usize) {
    let (document, scratch) = (description(tools), Scratch::new());
    let texts = [
        ("json", format!("{document:#}")),
        ("yaml", as_yaml(&document)),
    ];
    for (syntax, text) in texts {
        let (mut editor, _) = Editor::start(&scratch.path(""), &[], json!({}));
        let uri = format!("file:///ferry.mcpdesc.{syntax}");
        assert!(editor.open(&uri, &text).diagnostics().is_empty());
        let (at, line) = (text.lines().enumerate())
            .find(|(_, it)| it.contains("book_58"))
            .unwrap();
        let broken = line.replace("\"book_58\"", "58").replace("book_58", "58");
        let mut turns = [(&*broken, 1), (line, 0)].into_iter().cycle();
        criterion.bench_function(&format!("server/{tools} tools, {syntax}"), |timer| {
            timer.iter(|| {
                let (line, findings) = turns.next().unwrap();
                let edit =
                    json!([{"range": range([at, 0], [at + 1, 0]), "text": format!("{line}\n")}]);
                assert_eq!(editor.change(&uri, edit).diagnostics().len(), findings);
            });
        });
        editor.leave();
    }
}

/// Times a command line that ends with a status. One that rewrites a file gets it afresh each time.
fn time_command(group: &mut Group, scratch: &Scratch, status: i32, line: &str) {
    let mut command = common::command(&scratch.path(""));
    command.args(line.split(' '));
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let rewritten = line.split(' ').find(|word| word.starts_with("rewritten/"));
    let original = rewritten.map(|name| (name, scratch.read(name)));
    let restore = || {
        if let Some((name, text)) = &original {
            scratch.write(name, text);
        }
    };
    let mut run = |()| assert_eq!(command.status().unwrap().code(), Some(status));
    group.bench_function(line, |timer| {
        timer.iter_batched(restore, &mut run, BatchSize::PerIteration);
    });
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    for tools in [117, 2_000, 20_000] {
        time_edits(&mut criterion, tools);
    }
    let version = format!("--protocol-version {VERSION}");
    for times in [1, 10] {
        let scratch = Scratch::with_our_spec();
        inputs::write_spec(&scratch, times);
        inputs::write_documents(&scratch, 2_000 * times);
        inputs::write_rewritten(&scratch, 1_000 * times);
        inputs::write_components(&scratch, 10_000 * times);
        let mut group = criterion.benchmark_group(format!("x{times}"));
        group.sampling_mode(SamplingMode::Flat);
        for (status, line) in [
            (0, "validate small.json"),
            (0, "validate large.json"),
            (0, "validate large.yaml"),
            (1, "validate broken.json"),
            (0, "validate many"),
            (0, "validate large.json --format json"),
            (0, "validate components.json"),
            (0, "validate --fix rewritten/slips.json"),
            (0, "validate --fix rewritten/slips.yaml"),
            (0, "upgrade rewritten/older.yaml"),
            (0, &format!("view large.json {version}")),
            (0, &format!("view components.json {version}")),
            (0, "merge large.json"),
            (0, "merge components.json"),
            (0, &format!("project large.json --kind tool {version}")),
            (0, "conform"),
            (0, "coverage"),
            (0, "diff old"),
            (0, "site"),
        ] {
            time_command(&mut group, &scratch, status, line);
        }
    }
    criterion.final_summary();
}
