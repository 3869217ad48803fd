//! The gate's faults, for a terminal.

use std::collections::HashMap;
use std::fmt::Write;

use mcprules_conformance::gate::{Case, Fault, Verdict};
use mcprules_model::Severity;
use mcprules_model::text::{counted, printable};

use crate::output::{BOLD, RED};
use crate::render::{Listing, Message};

/// How many files are named for a fault that many have.
const NAMED: usize = 3;

pub(super) fn faults(verdict: &Verdict) -> String {
    let mut printer = Printer::default();
    // A broken validator gives every document the same fault, which is worth reading once.
    let mut repeats: HashMap<&str, usize> = HashMap::new();
    for case in &verdict.cases {
        for fault in &case.faults {
            let count = repeats.entry(gist(&fault.message)).or_default();
            *count += usize::from(fault.is_about_the_validator());
            if *count <= NAMED {
                printer.fault(fault);
            }
        }
        printer.entry(case);
    }
    let mut repeats: Vec<_> = repeats
        .into_iter()
        .filter(|(_, count)| *count > NAMED)
        .collect();
    repeats.sort();
    for (message, count) in repeats {
        let more = counted(count - NAMED, "more document");
        let _ = writeln!(
            printer.text,
            "{RED}error{RED:#}: in {more}: {}\n",
            printable(message)
        );
    }
    verdict.faults.iter().for_each(|fault| printer.fault(fault));
    printer.text
}

/// A message without what it quotes from the validator, which differs from document to document.
fn gist(message: &str) -> &str {
    let end = message.match_indices(": ").nth(1);
    &message[..end.map_or(message.len(), |(at, _)| at)]
}

#[derive(Default)]
struct Printer<'a> {
    text: String,
    /// The file of the last fault, indexed.
    listing: Option<(&'a str, Listing<'a>)>,
}

impl<'a> Printer<'a> {
    fn fault(&mut self, fault: &'a Fault) {
        let Some((source, span)) = &fault.excerpt else {
            let (kind, message) = (fault.kind, printable(&fault.message));
            let _ = writeln!(
                self.text,
                "{RED}error[{kind}]{RED:#}{BOLD}: {message}{BOLD:#}"
            );
            let _ = writeln!(
                self.text,
                " --> {}:{}",
                printable(&fault.file),
                fault.position.line
            );
            if let Some(help) = &fault.help {
                let _ = writeln!(self.text, "  = {BOLD}help{BOLD:#}: {}", printable(help));
            }
            return self.text.push('\n');
        };
        self.listing.take_if(|(file, _)| *file != fault.file);
        let (_, listing) =
            (self.listing).get_or_insert_with(|| (&fault.file, Listing::new(source)));
        self.text += &listing.message(&Message {
            severity: Severity::Error,
            id: &fault.kind.to_string(),
            text: &fault.message,
            places: vec![(span.clone(), "")],
            note: None,
            help: fault.help.as_deref(),
        });
    }

    fn entry(&mut self, case: &Case) {
        if let Some(entry) = &case.entry {
            let _ = writeln!(
                self.text,
                "{BOLD}If that is meant, the fixture's expectation is:{BOLD:#}\n\n{entry}"
            );
        }
    }
}
