//! Tells the examples of one page apart: by their addresses, their titles and their code.

use std::collections::{BTreeSet, HashMap, HashSet};

use mcprules_model::Citation;
use mcprules_model::text::unique;

use super::example::Example;
use crate::names::{folder_and_name, title_case};

/// How much a title says. Examples that share a title get the next.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    /// The file's name, in words.
    Name,
    /// That, with the pointer.
    Pointer,
    /// The file's whole path, with the pointer.
    Path,
}

pub(super) fn tell_apart(examples: &mut [Example]) {
    let mut taken = HashSet::new();
    for example in examples.iter_mut() {
        example.anchor = unique(&anchor(example.citation), |it| taken.insert(it.to_owned()));
    }
    for detail in [Detail::Name, Detail::Pointer, Detail::Path] {
        let shared = repeated(examples, |it| it.title.clone(), |it| it.anchor.clone());
        for (example, is_shared) in examples.iter_mut().zip(shared) {
            if is_shared || detail == Detail::Name {
                example.title = title(example.citation, detail);
            }
        }
    }
    // The same code with two outcomes hides what makes the difference, so each gets its next wider
    // listing. There are two.
    for _ in 0..2 {
        let alike = repeated(examples, |it| it.shown().text(), |it| it.citation.outcome);
        for (example, _) in examples.iter_mut().zip(alike).filter(|(_, it)| *it) {
            example.surroundings = example.wider.pop().or(example.surroundings.take());
        }
    }
}

/// For each example, whether another has the same `look` and yet differs in `meaning`.
fn repeated<T: Ord>(
    examples: &[Example],
    look: impl Fn(&Example) -> String,
    meaning: impl Fn(&Example) -> T,
) -> Vec<bool> {
    let looks = Vec::from_iter(examples.iter().map(look));
    let mut meanings = HashMap::<&str, BTreeSet<T>>::new();
    for (look, example) in looks.iter().zip(examples) {
        meanings.entry(look).or_default().insert(meaning(example));
    }
    looks.iter().map(|it| meanings[&**it].len() > 1).collect()
}

/// It follows from the citation alone, so that a link outlasts changes to the other examples.
fn anchor(citation: &Citation) -> String {
    let name = format!("example/{}{}", stem(&citation.path), citation.pointer);
    let words = name.split(|it: char| !it.is_ascii_alphanumeric());
    let words = words.filter(|word| !matches!(*word, "" | "expected"));
    Vec::from_iter(words).join("-")
}

fn title(citation: &Citation, detail: Detail) -> String {
    let Citation { path, pointer, .. } = citation;
    let name = match detail {
        Detail::Path => path.clone(),
        _ => title_case(&stem(folder_and_name(path).1).replace(['-', '_'], " ")),
    };
    match detail == Detail::Name || pointer.is_empty() {
        true => name,
        false => format!("{name}, at {pointer}"),
    }
}

fn stem(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem)
}
