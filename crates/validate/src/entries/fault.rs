//! What a test finds wrong with a value, and the words for it.

use mcprules_model::text::listed;
use mcprules_model::{McpType, MessageTemplate, Value, VersionRange, When};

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
    /// For `{type}` and `{fields}`.
    pub of: Option<&'a McpType>,
    /// For `{since}` and `{lifetime}`.
    pub when: Option<&'a When>,
    /// For `{expected}`.
    pub expected: String,
    /// Whether the member is at fault whatever its value.
    pub on_name: bool,
    pub focus: Option<&'a Value>,
    pub see_also: Option<(&'a Value, &'static str)>,
}

pub(super) enum Words {
    /// Text with placeholders.
    MessageTemplate(&'static str),
    /// Finished text, which can quote the document.
    Text(String),
}

/// What the placeholders of a message stand for, apart from what the [`Fault`] knows.
pub(super) struct Placeholders<'a> {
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
            message: Words::MessageTemplate(message),
            help: Words::MessageTemplate(help),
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

    pub fn message(&self, own: Option<&MessageTemplate>, values: &Placeholders) -> String {
        self.words(own, &self.message, values)
    }

    pub fn help(&self, own: Option<&MessageTemplate>, values: &Placeholders) -> String {
        let question = self.meant.map(did_you_mean);
        let advice = self.words(own, &self.help, values);
        match question.or(self.hint.clone()) {
            Some(question) if own.is_some() => format!("{question} Otherwise, {advice}"),
            Some(question) => question,
            None => advice,
        }
    }

    fn words(
        &self,
        own: Option<&MessageTemplate>,
        default: &Words,
        values: &Placeholders,
    ) -> String {
        let fill = |template: &MessageTemplate| {
            template.fill(|word, is_code| {
                let text = self.placeholder(word, values)?;
                match is_code {
                    true => Some(text.trim_matches('`').into()),
                    false => Some(text),
                }
            })
        };
        match (own, default) {
            (Some(own), _) => fill(own),
            (None, Words::MessageTemplate(text)) => fill(&MessageTemplate((*text).into())),
            (None, Words::Text(text)) => text.clone(),
        }
    }

    fn placeholder(&self, word: &str, values: &Placeholders) -> Option<String> {
        let when = self.when.unwrap_or(&When::Always(false));
        Some(match word {
            "value" => show(values.value),
            "name" => named(values.name),
            "holder" => named(values.holder),
            "member" => named(values.member),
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

/// A member name for a message. The empty one stands for the root, which is in no member.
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
