//! What a test finds wrong with a value, and the words for it.

use mcprules_model::text::listed;
use mcprules_model::{McpType, Template, Value, VersionRange, When};

use crate::versions::Versions;
use crate::wording::{did_you_mean, names, quote, show};

/// How a selected value fails. Its words are those for an entry that has none of its own.
pub(super) struct Fault<'a> {
    pub versions: Versions<'a>,
    pub message: Words,
    pub help: Words,
    /// The name or the value that was probably meant.
    pub meant: Option<&'a str>,
    /// Any other question that goes before the help.
    pub hint: Option<String>,
    /// The MCP type, the versions of the fact, and the value that the test was about.
    pub of: Option<&'a McpType>,
    pub when: Option<&'a When>,
    pub expected: String,
    /// Whether the member is at fault whatever its value.
    pub on_name: bool,
    pub focus: Option<&'a Value>,
    pub see_also: Option<(&'a Value, &'static str)>,
}

pub(super) enum Words {
    Template(&'static str),
    /// Finished text, which can quote the document.
    Text(String),
}

/// What the placeholders of a message stand for, apart from what the [`Fault`] knows.
pub(super) struct Place<'a> {
    pub value: &'a Value,
    pub name: &'a str,
    pub holder: &'a str,
    pub member: &'a str,
}

pub(super) const RESCOPE: &str =
    "remove it, or split the declaration by `protocolVersions` and keep it only where it exists";

impl<'a> Fault<'a> {
    pub fn new(versions: Versions<'a>, message: &'static str, help: &'static str) -> Self {
        Self {
            versions,
            message: Words::Template(message),
            help: Words::Template(help),
            meant: None,
            hint: None,
            of: None,
            when: None,
            expected: String::new(),
            on_name: false,
            focus: None,
            see_also: None,
        }
    }

    pub fn meant(self, meant: Option<&'a str>) -> Self {
        Self { meant, ..self }
    }

    pub fn message(&self, own: Option<&Template>, place: &Place) -> String {
        self.words(own, &self.message, place)
    }

    pub fn help(&self, own: Option<&Template>, place: &Place) -> String {
        let question = self.meant.map(did_you_mean);
        match (question.or(self.hint.clone()), own) {
            (Some(hint), None) => hint,
            (Some(hint), Some(_)) => {
                format!("{hint} Otherwise, {}", self.words(own, &self.help, place))
            }
            (None, _) => self.words(own, &self.help, place),
        }
    }

    fn words(&self, own: Option<&Template>, default: &Words, place: &Place) -> String {
        let fill = |template: &Template| {
            template.fill(|word, is_code| {
                let text = self.placeholder(word, place)?;
                Some(if is_code {
                    text.trim_matches('`').into()
                } else {
                    text
                })
            })
        };
        match (own, default) {
            (Some(own), _) => fill(own),
            (None, Words::Template(text)) => fill(&Template((*text).into())),
            (None, Words::Text(text)) => text.clone(),
        }
    }

    fn placeholder(&self, word: &str, place: &Place) -> Option<String> {
        let when = self.when.unwrap_or(&When::Always(false));
        Some(match word {
            "value" => show(place.value),
            "name" => named(place.name),
            "holder" => named(place.holder),
            "member" => named(place.member),
            "versions" => self.versions.prose(),
            "type" => self.of.map_or("its type".into(), |of| quote(&of.name)),
            "fields" => names(self.of.into_iter().flat_map(McpType::field_names), "or"),
            "expected" => self.expected.clone(),
            "lifetime" => lifetime(when),
            "since" => when.first().into(),
            _ => return None,
        })
    }
}

/// The root is in no member.
pub(super) fn named(name: &str) -> String {
    match name {
        "" => "the document".into(),
        _ => quote(name),
    }
}

/// When something exists, in words.
fn lifetime(when: &When) -> String {
    let words = |range: &VersionRange| match (&range.from, &range.until) {
        (Some(first), Some(last)) if first == last => format!("in MCP {last}"),
        (Some(first), Some(last)) => format!("from MCP {first} to {last}"),
        (Some(first), None) => format!("from MCP {first}"),
        (None, last) => format!("until MCP {}", last.as_deref().unwrap_or_default()),
    };
    match when.ranges() {
        [] if when.is_always() => "is in every version of MCP".into(),
        [] => "is in no version of MCP".into(),
        [range] if let (Some(first), None) = (&range.from, &range.until) => {
            format!("is new in MCP {first}")
        }
        [range] if let (None, Some(last)) = (&range.from, &range.until) => {
            format!("was removed after MCP {last}")
        }
        ranges => format!("exists only {}", listed(ranges.iter().map(words), "and")),
    }
}
