//! Sorts rules into a few groups, since the `surface` of a record is free prose.

use mcprules_model::Rule;

/// The value and the label of each choice, and the beginnings of the words that put a rule in it.
#[rustfmt::skip]
const GROUPS: [(&str, &str, &[&str]); 10] = [
    ("Document", "Document and components", &["document", "info", "component", "reference"]),
    ("Transport", "Transports and security", &["transport", "security"]),
    ("Capabilities", "Capabilities", &["capabilit", "extension"]),
    ("Tool", "Tools", &["tool", "inputschema", "outputschema"]),
    ("Resource", "Resources and templates", &["resource"]),
    ("Prompt", "Prompts and completions", &["prompt", "complet"]),
    ("Interaction", "Elicitation, sampling and roots", &["elicit", "interaction", "sampling", "root", "inputresponse"]),
    ("Example", "Examples and results", &["example", "result", "content"]),
    ("Metadata", "Annotations, icons, tags and _meta", &["annotation", "icon", "tag", "meta"]),
    ("Operation", "Views, merges and projections", &["view", "projection"]),
];
const OTHER: (&str, &str) = ("Other", "Other");

/// The value and the label of every group.
pub fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    let named = GROUPS.iter().map(|&(value, label, _)| (value, label));
    named.chain([OTHER])
}

/// The groups that a rule's surface names, or the first word of its ID after the owner.
pub fn of_rule(rule: &Rule) -> Vec<&'static str> {
    let topic = rule.id.split('.').nth(1).unwrap_or_default();
    of_text(&format!("{} {topic}", rule.surface))
}

/// The groups that a text names, be it as in `Resource Template` or as in `CallToolResult`.
pub fn of_text(text: &str) -> Vec<&'static str> {
    let mut before = ' ';
    let mut starts = Vec::new();
    for (at, letter) in text.char_indices() {
        if letter.is_ascii_uppercase() || !before.is_alphabetic() {
            starts.push(at);
        }
        before = letter;
    }
    let text = text.to_ascii_lowercase();
    let is_named = |word: &&str| starts.iter().any(|&at| text[at..].starts_with(word));
    let named = GROUPS
        .iter()
        .filter(|(.., words)| words.iter().any(is_named));
    match Vec::from_iter(named.map(|&(value, ..)| value)) {
        none if none.is_empty() => vec![OTHER.0],
        groups => groups,
    }
}
