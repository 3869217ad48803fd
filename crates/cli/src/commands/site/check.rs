//! What `site --check` prints about a folder that is out of date.

use std::time::Duration;

use anstyle::Style;
use mcprules_docgen::Update;
use mcprules_model::text::{counted, printable};
use similar::TextDiff;

use crate::output::{BOLD, DIM, GREEN, RED};

// One edit can touch every page, and the first few diffs show what it was.
const MOST_DIFFS: usize = 10;
const MOST_LINES: usize = 40;

pub(super) fn report(update: &Update, folder: &str, label: &str) -> String {
    let mut report = String::new();
    let mut diffs = 0;
    for file in update.pages() {
        let state = match (&file.found, &file.wanted) {
            (None, _) => "missing",
            (_, None) => "left over",
            _ => "stale",
        };
        report += &format!("{BOLD}{state}: {folder}/{}{BOLD:#}\n", file.path);
        let [found, wanted] =
            [&file.found, &file.wanted].map(|it| str::from_utf8(it.as_ref()?).ok());
        if let (Some(found), Some(wanted)) = (found, wanted)
            && diffs < MOST_DIFFS
        {
            report += &diff(found, wanted);
            diffs += 1;
        }
    }
    for path in &update.kept {
        report += &format!("{BOLD}left over, and edited: {folder}/{path}{BOLD:#}\n");
    }
    if let Some(path) = update.unfinished {
        report +=
            &format!("{BOLD}left over from a build that was stopped: {folder}/{path}{BOLD:#}\n");
    }
    let files = update.pages().count() + update.kept.len() + update.unfinished.iter().len();
    let files = counted(files, "file");
    report
        + &format!(
            "{RED}out of date{RED:#}: {folder} differs from the site of {label} in {files}\n\
             To regenerate it, run this `mcprules site` command without --check.\n"
        )
}

fn diff(found: &str, wanted: &str) -> String {
    let mut settings = TextDiff::configure();
    settings.timeout(Duration::from_secs(1));
    let diff = settings.diff_lines(found, wanted);
    let diff = diff.unified_diff().context_radius(1).to_string();
    let styled = |line: &str| {
        let style = match line.bytes().next() {
            Some(b'+') => GREEN,
            Some(b'-') => RED,
            Some(b'@') => DIM,
            _ => Style::new(),
        };
        // The margin keeps a line of a page from being read as a command of GitHub Actions.
        format!("| {style}{}{style:#}\n", printable(line))
    };
    let mut shown: String = diff.lines().take(MOST_LINES).map(styled).collect();
    let rest = diff.lines().skip(MOST_LINES).count();
    if rest > 0 {
        shown += &format!("| {DIM}and {}{DIM:#}\n", counted(rest, "more line"));
    }
    shown
}
