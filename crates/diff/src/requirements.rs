//! Compares the anchored requirements of two texts, and tells a normative change from a rewording.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use mcprules_conformance::sections::Sections;
use mcprules_conformance::text::{code_spans, one_line};
use mcprules_model::{Diagnostic, Spec};
use regex::Regex;

use crate::comparison::{Change, EntryChange};
use crate::entries;
use crate::sides::{Side, Sides};
use crate::version::VersionBump;

static ANCHOR: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("<a [^<>]*>|</a>").expect("a valid pattern"));

/// One side's text, under the names that records cite.
struct Text<'a> {
    requirements: BTreeMap<String, String>,
    sections: BTreeMap<String, Section>,
    bump: &'a VersionBump,
}

struct Section {
    markdown: String,
    /// Its [`words`], which are needed only where a requirement changed.
    words: OnceCell<String>,
}

/// The requirements that changed, and a note on what couldn't be compared.
pub(crate) fn compare(
    specs: Sides<&Spec>,
    bump: &VersionBump,
) -> Result<(Vec<EntryChange>, Option<&'static str>), Diagnostic> {
    let texts = Sides::try_in_parallel(|side| Text::read(specs[side], bump))?;
    let has_text = texts.map(|it| !it.sections.is_empty());
    if has_text.old != has_text.new {
        let note = "Only one side has the specification's text, so requirements weren't compared.";
        return Ok((Vec::new(), Some(note)));
    }
    let requirements = texts.map(|it| it.requirements.clone());
    let anchored = requirements.iter().filter(|it| !it.is_empty()).count();
    let mut changes = entries::compare_texts(&requirements, bump);
    changes.retain_mut(|change| {
        let locations = Sides {
            old: change.former_name(),
            new: &change.name,
        };
        let wordings =
            Sides::from_fn(|side| Some(words(requirements[side].get(locations[side])?, bump)));
        // An anchor that comes, goes or moves in a text that stays the same asks nothing new.
        let stays = |side: Side| {
            wordings[side].as_ref().is_none_or(|wording| {
                let counts = texts.map(|it| it.count(locations[side], wording));
                counts.old == counts.new
            })
        };
        let is_in_place = Side::BOTH.into_iter().all(stays);
        let Sides { old, new } = wordings.map(|it| it.as_deref().unwrap_or_default());
        change.normative =
            change.change != Change::Renamed && !is_in_place && !asks_the_same(old, new);
        anchored == 2 || !is_in_place
    });
    let note = match anchored {
        0 if has_text.old => {
            Some("Neither text has requirement anchors, so they weren't compared.")
        }
        1 => Some(
            "Only one text has requirement anchors. A requirement counts as added or removed \
             unless the other's section has it word for word.",
        ),
        _ => None,
    };
    Ok((changes, note))
}

impl<'a> Text<'a> {
    fn read(spec: &Spec, bump: &'a VersionBump) -> Result<Self, Diagnostic> {
        let all = Sections::load(spec)?;
        let (mut requirements, mut sections) = (BTreeMap::new(), BTreeMap::new());
        for (page, it) in all.requirements() {
            requirements.insert(page.location(it), ANCHOR.replace_all(&it.text, "").into());
        }
        for page in &all.pages {
            let (markdown, words) = (spec.files.source(&page.path)?.text, OnceCell::new());
            sections.insert(page.cited(), Section { markdown, words });
        }
        Ok(Self {
            requirements,
            sections,
            bump,
        })
    }

    /// How often the section of a location has a wording. `None` if there is no such section.
    fn count(&self, location: &str, wording: &str) -> Option<usize> {
        let section = self.sections.get(location.split('#').next()?)?;
        let all = section
            .words
            .get_or_init(|| words(&section.markdown, self.bump));
        Some(all.matches(wording).count())
    }
}

/// Markdown without its anchors and line breaks, and with the new version.
fn words(markdown: &str, bump: &VersionBump) -> String {
    one_line(&bump.apply(&ANCHOR.replace_all(markdown, "")))
}

/// Whether two texts have the same key words: in the same order, or before the same words.
fn asks_the_same(old: &str, new: &str) -> bool {
    let [mut old, mut new] = [old, new].map(key_words);
    let is_in_order = (old.iter().map(|it| it.0)).eq(new.iter().map(|it| it.0));
    old.sort();
    new.sort();
    is_in_order || old == new
}

/// The key words of BCP 14 outside code, each in its usual spelling and with the word after it.
fn key_words(text: &str) -> Vec<(&'static str, &str)> {
    let prose = code_spans(text).filter(|(_, is_code)| !is_code);
    let words = prose.flat_map(|(part, _)| part.split(|c: char| !c.is_alphanumeric()));
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let (mut found, mut rest) = (Vec::new(), &words[..]);
    while !rest.is_empty() {
        let (key_word, length) = match rest {
            ["MUST" | "SHALL", "NOT", ..] => (Some("MUST NOT"), 2),
            ["SHOULD", "NOT", ..] | ["NOT", "RECOMMENDED", ..] => (Some("SHOULD NOT"), 2),
            ["NOT", "REQUIRED", ..] => (Some("MAY"), 2),
            ["MUST" | "SHALL" | "REQUIRED", ..] => (Some("MUST"), 1),
            ["SHOULD" | "RECOMMENDED", ..] => (Some("SHOULD"), 1),
            ["MAY" | "OPTIONAL", ..] => (Some("MAY"), 1),
            _ => (None, 1),
        };
        rest = &rest[length..];
        found.extend(key_word.zip(Some(rest.first().copied().unwrap_or_default())));
    }
    found
}
