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
    shows_markdown: bool,
}

impl<'a> Rules<'a> {
    pub fn new(spec: &'a Spec, released: Spec, shows_markdown: bool) -> Result<Self> {
        let descriptions = mcprules_docgen::descriptions(spec)?;
        Ok(Self {
            spec,
            released,
            descriptions,
            shows_markdown,
        })
    }

    /// A rule that a draft adds has none yet.
    pub fn page(&self, id: &str) -> Option<String> {
        let (rule, version) = (self.released.rule(id)?, &self.released.version);
        Some(format!(
            "{PAGES}/{version}/{}/{}/",
            rule.id_prefix(),
            rule.slug()
        ))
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
        let versions = self.spec.protocol_versions.iter();
        let checked = versions.clone().filter(|it| rule.applies_to(it));
        let versions = (checked.clone().count() < versions.len())
            .then(|| markup.plain(&format!("It applies to MCP {}.", listed(checked, "and"))));
        let page = self.page(id).map(|url| match self.shows_markdown {
            true => format!(", or [its page]({url})"),
            false => format!(", or {url}"),
        });
        let command = markup.code(&format!("mcprules explain {id}"));
        let paragraphs = [
            Some(format!("{strong}{title}{strong} ({})", markup.code(id))),
            Some(markup.plain(rule.summary.trim())),
            Some(description.trim().into()),
            versions,
            Some(format!(
                "For examples: {command}{}",
                page.unwrap_or_default()
            )),
        ];
        Vec::from_iter(paragraphs.into_iter().flatten()).join("\n\n")
    }
}
