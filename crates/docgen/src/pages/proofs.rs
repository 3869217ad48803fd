//! The page on which a reader can check each cell of a rule's table.

use askama::Template;
use mcprules_model::{APPLIES, Rule};

use super::cells::Cell;
use super::edition::Edition;
use super::frame::{Files, Frame};
use crate::evidence::{Proof, Verdict};
use crate::names::{PROOFS, rule_path};
use crate::site::Format;

#[derive(Template)]
#[template(path = "proofs.html")]
struct Html<'a> {
    frame: Frame<'a>,
    rule: &'a Rule,
    proofs: Vec<(&'a Cell<'a>, &'a Proof)>,
}

pub fn files(edition: &Edition, rule: &Rule, cells: &[Cell]) -> askama::Result<Files> {
    let proofs = Vec::from_iter(cells.iter().filter_map(|cell| Some((cell, cell.proof?))));
    if proofs.is_empty() || !edition.wants(Format::Html) {
        return Ok(Files::new());
    }
    let path = format!("{}/{PROOFS}", rule_path(rule));
    let description =
        "A fixture for each protocol version, which was run when this page was built.";
    let title = format!("Proofs: {}", rule.title);
    let section = |(cell, _): &(&Cell, _)| (cell.anchor(), format!("MCP {}", cell.version));
    let frame = Frame {
        rule: Some(rule),
        contents: proofs.iter().map(section).collect(),
        ..Frame::new(edition, &path, &title, description)
    };
    let page = Html {
        frame,
        rule,
        proofs,
    };
    Ok(vec![(path, page.render()? + "\n")])
}

/// What a proof shows, as a sentence.
fn claim(cell: &Cell, proof: &Proof) -> String {
    let Cell { version, word, .. } = cell;
    let shown = match proof.verdict {
        Verdict::Reports => "reports the marked lines".into(),
        Verdict::Passes => "checks the marked lines, and they pass".into(),
        Verdict::Skipped if proof.findings.is_empty() => "leaves the marked lines alone".into(),
        Verdict::Skipped => {
            format!("leaves the marked lines alone. With `{APPLIES}`, it would report them")
        }
    };
    format!("The table says `{word}` for MCP {version}. In this fixture, the rule {shown}.")
}
