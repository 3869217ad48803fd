//! Gives a generated document its name and its opening comment.

use std::collections::HashSet;

use mcprules_model::text::{capitalized, last_segment, printable, unique};
use mcprules_model::{Diagnostic, Spec};

use super::change::Mutation;
use super::report::NewFixture;
use crate::expectations::{Expectation, Expectations};
use crate::fixtures::{Folder, Inventory};
use crate::run::Document;
use crate::text::{one_line, shortened};
use crate::witness::{GENERATED, Witness};

const LONGEST_NAME: usize = 80;
const LONGEST_COMMENT: usize = 200;

/// Gives fixtures names that nothing in a spec has.
pub(super) struct Namer {
    /// In lowercase, and without folder or extension: names that differ only in those get confused.
    taken: HashSet<String>,
}

impl Namer {
    pub fn new(spec: &Spec, inventory: &Inventory, expectations: &Expectations) -> Self {
        let citations = spec.rules.iter().flat_map(|rule| &rule.fixtures);
        let cited = citations.map(|it| &it.path);
        let names =
            (inventory.fixtures.iter().chain(&inventory.strays)).chain(expectations.entries.keys());
        let stem = |name: &String| {
            let file = last_segment(name.trim_end_matches('/'));
            file.split('.').next().unwrap_or_default().to_lowercase()
        };
        let taken = names.chain(cited).map(stem).collect();
        Self { taken }
    }

    /// A witness as a fixture, with its opening comment.
    pub fn fixture(
        &mut self,
        mutation: &Mutation,
        witness: &Witness,
    ) -> Result<NewFixture, Diagnostic> {
        let stem = unique(&slug(&mutation.title), |it| self.taken.insert(it.into()));
        let report = &witness.reports[0];
        let name = format!("{}/{stem}.yaml", Folder::for_report(report).name());
        let shows = match (witness.only(0).next(), witness.only(1).next()) {
            (Some(lost), _) => capitalized(&lost.message),
            (_, gained) => format!(
                "It would be wrong to report here: {}",
                gained.map_or("", |it| &it.message)
            ),
        };
        let catches = format!(
            "This catches a validator in which {}",
            mutation.mutant.description
        );
        let comment = |text: &str| shortened(&printable(&one_line(text)), LONGEST_COMMENT);
        let text = format!(
            "# {}.\n# {}.\n{GENERATED}\n{}",
            comment(&shows),
            comment(&catches),
            witness.yaml()
        );
        // What was confirmed is the tree, and what the gate will read is the text.
        if *Document::new(&name, text.clone().into()).value() != witness.document {
            return Err(Diagnostic::new(
                name,
                "the generated document doesn't read back",
            ));
        }
        Ok(NewFixture {
            name,
            text,
            expectation: Expectation::of(&report.findings),
        })
    }
}

/// Words in lowercase letters and digits, with hyphens between them, as a citation needs.
fn slug(title: &str) -> String {
    let (mut spaced, mut last) = (String::new(), ' ');
    for character in title.chars() {
        if character.is_ascii_uppercase() && last.is_ascii_lowercase() {
            spaced.push(' ');
        }
        spaced.push(character.to_ascii_lowercase());
        last = character;
    }
    let words = spaced.split(|it: char| !it.is_ascii_alphanumeric());
    let mut words = Vec::from_iter(words.filter(|it| (1..LONGEST_NAME).contains(&it.len())));
    words.dedup_by(|word, before| {
        word == before && !word.starts_with(|it: char| it.is_ascii_digit())
    });
    // The last words say the most.
    while words.join("-").len() > LONGEST_NAME {
        words.remove(0);
    }
    match words.is_empty() {
        true => "fixture".into(),
        false => words.join("-"),
    }
}
