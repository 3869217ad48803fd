//! What an editor shows of a rule: the link to its page, and its explanation.

use std::collections::BTreeSet;

use anyhow::Result;
use lsp_types::{MarkupContent, MarkupKind};
use mcprules_model::text::listed;
use mcprules_model::{Rule, Spec};

use crate::markup::Markup;

const PAGES: &str = "https://mcpdesc.org/docs/rules";

pub(super) struct Rules<'a> {
    spec: &'a Spec,
    /// The release whose rules have pages.
    released: Spec,
    /// Those of the spec's rules, in their order, as text and as Markdown.
    descriptions: Vec<(String, String)>,
    /// Whether the editor has said that it shows Markdown.
    pub shows_markdown: bool,
}

impl<'a> Rules<'a> {
    pub fn new(spec: &'a Spec, released: Spec) -> Result<Self> {
        let descriptions = mcprules_docgen::descriptions(spec)?;
        Ok(Self {
            spec,
            released,
            descriptions,
            shows_markdown: false,
        })
    }

    /// The address of a rule's page. A rule that a draft adds has none yet.
    pub fn page(&self, id: &str) -> Option<String> {
        let (rule, version) = (self.released.rule(id)?, &self.released.version);
        let (group, slug) = (rule.id_prefix(), rule.slug());
        Some(format!("{PAGES}/{version}/{group}/{slug}/"))
    }

    /// Explains each of some rules once. `None` if none has a record.
    pub fn explain<'r>(&self, ids: impl Iterator<Item = &'r str>) -> Option<MarkupContent> {
        let ids = BTreeSet::from_iter(ids);
        let rules = self.spec.rules.iter().zip(&self.descriptions);
        let rules = rules.filter(|(rule, _)| ids.contains(&*rule.id));
        let all =
            Vec::from_iter(rules.map(|(rule, description)| self.explanation(rule, description)));
        let kind = match self.shows_markdown {
            true => MarkupKind::Markdown,
            false => MarkupKind::PlainText,
        };
        (!all.is_empty()).then(|| MarkupContent::new(kind, all.join("\n\n---\n\n")))
    }

    fn explanation(&self, rule: &Rule, (text, markdown): &(String, String)) -> String {
        let (markup, strong, description) = match self.shows_markdown {
            true => (Markup::Markdown, "**", markdown),
            false => (Markup::Terminal, "", text),
        };
        let (id, title) = (&rule.id, markup.plain(rule.title.trim()));
        let mut paragraphs = vec![
            format!("{strong}{title}{strong} ({})", markup.code(id)),
            markup.plain(rule.summary.trim()),
            description.trim().into(),
        ];
        let known = &self.spec.protocol_versions;
        let checked = Vec::from_iter(known.iter().filter(|it| rule.applies_to(it)));
        if !checked.is_empty() && checked.len() < known.len() {
            let versions = listed(checked, "and");
            paragraphs.push(markup.plain(&format!("It applies to MCP {versions}.")));
        }
        let command = markup.code(&format!("mcprules explain {id}"));
        paragraphs.push(match self.page(id) {
            Some(url) if self.shows_markdown => {
                format!("For examples: {command}, or [its page]({url})")
            }
            Some(url) => format!("For examples: {command}, or {url}"),
            None => format!("For examples: {command}"),
        });
        paragraphs.join("\n\n")
    }
}
