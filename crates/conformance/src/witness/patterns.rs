//! Strings that may match a regular expression, and others that nearly do. Callers test each.

use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Class, Hir, HirKind, Repetition};

use super::schema::LONGEST;

/// The characters that are tried in a class, the most readable first.
const CHARACTERS: &str = "notesNOTES1230-_./: +@#!~é";
const MOST_STRINGS: usize = 300;

/// The plainest string of a pattern, and then those that take another turn in one place.
pub(super) fn matching(pattern: &str) -> Vec<String> {
    let mut parser = ParserBuilder::new().utf8(false).build();
    let hir = parser.parse(&without_lookarounds(pattern));
    hir.map(|hir| strings(&hir)).unwrap_or_default()
}

/// Strings that are one slip away from another, the likeliest slips first.
pub(super) fn near(text: &str) -> Vec<String> {
    let characters = Vec::from_iter(text.chars());
    let (front, back) = characters.split_at(characters.len() / 2);
    let (front, back) = (String::from_iter(front), String::from_iter(back));
    let mut near = vec![
        format!("my {text}"),
        format!("{text} 2"),
        format!("{front} {back}"),
        text.to_uppercase(),
        text.to_lowercase(),
        text.chars().skip(1).collect(),
        text.chars().take(characters.len().max(1) - 1).collect(),
        text.repeat(2),
        String::new(),
    ];
    for extra in CHARACTERS.chars() {
        near.push(format!("{text}{extra}"));
        near.push(format!("{extra}{text}"));
        near.push(format!("{front}{extra}{back}"));
    }
    near
}

/// The library has no lookarounds. Without them a pattern only matches more.
fn without_lookarounds(pattern: &str) -> String {
    let (mut kept, mut depth, mut is_escaped) = (String::new(), 0, false);
    for (at, character) in pattern.char_indices() {
        let opens = |it: &&str| !is_escaped && pattern[at..].starts_with(it);
        match character {
            _ if depth == 0 && !["(?=", "(?!", "(?<=", "(?<!"].iter().any(opens) => {
                kept.push(character);
            }
            '(' if !is_escaped => depth += 1,
            ')' if !is_escaped => depth -= 1,
            _ => {}
        }
        is_escaped = character == '\\' && !is_escaped;
    }
    kept
}

/// Never empty.
fn strings(hir: &Hir) -> Vec<String> {
    let mut all = match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => Vec::new(),
        HirKind::Literal(literal) => vec![String::from_utf8_lossy(&literal.0).into()],
        HirKind::Class(class) => members(class).into_iter().map(String::from).collect(),
        HirKind::Capture(capture) => strings(&capture.sub),
        HirKind::Repetition(repetition) => repeated(repetition),
        HirKind::Alternation(alternatives) => alternatives.iter().flat_map(strings).collect(),
        HirKind::Concat(parts) => {
            let parts = Vec::from_iter(parts.iter().map(strings));
            let plain = Vec::from_iter(parts.iter().map(|part| &*part[0]));
            let turns = parts.iter().enumerate().flat_map(|(at, part)| {
                let (before, after) = (plain[..at].concat(), plain[at + 1..].concat());
                (part[1..].iter()).map(move |turn| format!("{before}{turn}{after}"))
            });
            let all = [plain.concat()].into_iter().chain(turns);
            all.take(MOST_STRINGS).collect()
        }
    };
    all.retain(|text| text.len() <= LONGEST);
    all.resize(all.len().clamp(1, MOST_STRINGS), String::new());
    all
}

/// Some readable characters of a class, then the ends of its first ranges.
fn members(class: &Class) -> Vec<char> {
    let ranges: Vec<[char; 2]> = match class {
        Class::Unicode(class) => class.iter().map(|it| [it.start(), it.end()]).collect(),
        Class::Bytes(class) => {
            (class.iter().map(|it| [it.start().into(), it.end().into()])).collect()
        }
    };
    let has = |character: &char| (ranges.iter()).any(|[from, to]| (from..=to).contains(&character));
    let ends = ranges.iter().take(8).flatten().copied();
    let ends = ends.filter(|it| it.is_ascii_graphic() || ranges.len() < 3 && it.is_alphanumeric());
    CHARACTERS.chars().filter(has).chain(ends).collect()
}

fn repeated(Repetition { min, max, sub, .. }: &Repetition) -> Vec<String> {
    let least = (*min as usize).min(LONGEST);
    let most = max.map_or(least + 12, |max| (max as usize).min(LONGEST));
    let once = strings(sub);
    // A run of a class reads best as a word or a number.
    let (word, usual) = match (sub.kind(), once[0].chars().next()) {
        (HirKind::Class(_), Some(first)) if first.is_alphabetic() => {
            (&once[..once.len().min(5)], 5)
        }
        (HirKind::Class(_), _) => (&once[..once.len().min(3)], 1),
        _ => (&once[..1], 0),
    };
    let run = |count: usize| {
        let parts = word.iter().cycle().take(count);
        String::from_iter(parts.flat_map(|it| it.chars()).take(LONGEST))
    };
    let counts = [usual.clamp(least, most), least, most.min(least + 1), most];
    let turns = (once.iter().filter(|_| most > 0)).map(|turn| run(least.max(1) - 1) + turn);
    counts.into_iter().map(run).chain(turns).collect()
}
