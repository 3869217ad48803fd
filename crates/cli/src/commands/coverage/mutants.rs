//! The survivors and the score of a mutation run, as text and as Markdown.

use std::fmt::Write;

use mcprules_conformance::markdown;
use mcprules_conformance::mutation::{Fate, Kind, Mutant, Score};
use mcprules_model::Spec;
use mcprules_model::text::printable;

use crate::output::{BOLD, DIM, RED, YELLOW};

const LEFT_OUT: &str = "has no expectation or doesn't meet it; `mcprules conform` says more";
const INERT: &str = "Inert cells can't change a finding, and count neither way.";

pub(super) struct Mutated<'a> {
    pub mutants: Vec<Mutant>,
    pub left_out: Vec<&'a str>,
}

impl Mutated<'_> {
    pub fn survivors(&self) -> impl Iterator<Item = &Mutant> {
        self.mutants
            .iter()
            .filter(|mutant| matches!(mutant.fate, Fate::Survived { .. }))
    }

    pub fn inert(&self) -> impl Iterator<Item = &Mutant> {
        (self.mutants.iter()).filter(|mutant| matches!(mutant.fate, Fate::Inert { .. }))
    }

    /// The score of each kind of mutant, then that of all.
    pub fn scores(&self) -> Vec<(String, Score)> {
        let of_kind = |kind: Kind| {
            (
                kind.to_string(),
                Score::of(self.mutants.iter().filter(|m| m.kind == kind)),
            )
        };
        (Kind::ALL.into_iter().map(of_kind))
            .chain([("all".into(), Score::of(&self.mutants))])
            .collect()
    }

    fn score_rows(&self) -> impl Iterator<Item = [String; 5]> {
        self.scores().into_iter().map(|(kind, score)| {
            let percent = score.percent().map_or("-".into(), |it| format!("{it:.1}%"));
            let [caught, survived, inert] =
                [score.caught, score.survived, score.inert].map(|it| it.to_string());
            [kind, caught, survived, percent, inert]
        })
    }

    pub fn text(&self, spec: &Spec) -> String {
        let mut text = String::new();
        for mutant in self.survivors() {
            let (file, line) = (printable(&mutant.file), mutant.line);
            let words = describe(mutant);
            let _ = writeln!(
                text,
                "{file}:{line}: {YELLOW}survived{YELLOW:#}: {}",
                printable(&words)
            );
        }
        for name in &self.left_out {
            let _ = writeln!(text, "{RED}left out{RED:#}: {} {LEFT_OUT}", printable(name));
        }
        if !text.is_empty() {
            text.push('\n');
        }
        let _ = writeln!(text, "Mutants of {}", printable(&spec.label()));
        let _ = writeln!(
            text,
            "{BOLD}  kind    caught  survived   score  inert{BOLD:#}"
        );
        for [kind, caught, survived, percent, inert] in self.score_rows() {
            let _ = writeln!(
                text,
                "  {kind:<6} {caught:>7} {survived:>9} {percent:>7} {inert:>6}"
            );
        }
        format!("{text}{DIM}{INERT} `--format markdown` lists them.{DIM:#}\n")
    }

    pub fn markdown(&self, spec: &Spec) -> String {
        let mut text = format!("## Mutants of {}\n\n", markdown::escape(&spec.label()));
        text += "| Kind | Caught | Survived | Score | Inert |\n|---|--:|--:|--:|--:|\n";
        for row in self.score_rows() {
            let _ = writeln!(text, "| {} |", row.join(" | "));
        }
        let _ = writeln!(text, "\n{INERT}");
        let item = |mutant: &Mutant| {
            let place = markdown::code(&format!("{}:{}", mutant.file, mutant.line));
            format!("- {place}: {}\n", markdown::message(&describe(mutant)))
        };
        let lists: [(_, String); 3] = [
            (
                "Left out",
                self.left_out
                    .iter()
                    .map(|name| format!("- {} {LEFT_OUT}\n", markdown::code(name)))
                    .collect(),
            ),
            ("Survivors", self.survivors().map(item).collect()),
            ("Inert", self.inert().map(item).collect()),
        ];
        for (heading, list) in lists.iter().filter(|(_, list)| !list.is_empty()) {
            let _ = write!(text, "\n### {heading}\n\n{list}");
        }
        text
    }
}

/// The weakening, and why no fixture can catch it, if that is known.
fn describe(mutant: &Mutant) -> String {
    let description = &mutant.description;
    match &mutant.fate {
        Fate::Inert { reason } => format!("{description}, but {reason}"),
        Fate::Survived {
            redundant: Some(reason),
        } => format!("{description} (redundant: {reason})"),
        _ => description.clone(),
    }
}
