//! Quick fixes, fix-all and the upgrade, as the protocol's code actions.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::time::Duration;

use lsp_types::{CodeAction, CodeActionKind, CodeActionParams, TextEdit, WorkspaceEdit};
use mcprules_model::text::capitalized;
use mcprules_model::{Lines, Replacement, Source, Spec};
use mcprules_validate::Fixes;
use similar::DiffTag;

use super::document::{Document, Marked};
use super::positions::{range_of, span_of};
use super::{Server, diagnostics};
use crate::commands::validate::rewrite::line_diff;
use crate::render;

const FIX_ALL: CodeActionKind = CodeActionKind::Custom(Cow::Borrowed("source.fixAll.mcprules"));
pub(super) const KINDS: [CodeActionKind; 2] = [CodeActionKind::QuickFix, FIX_ALL];

/// After this long, the edits are still right but no longer the fewest.
const PATIENCE: Duration = Duration::from_millis(200);

/// The actions that the editor asks for in a document.
pub(super) fn of(
    document: &Document,
    asked: &CodeActionParams,
    server: &Server,
) -> Vec<CodeAction> {
    let offers = Offers {
        server,
        document,
        source: document.source(),
        lines: document.lines(),
    };
    let mut actions = Vec::new();
    if is_wanted(&CodeActionKind::QuickFix, asked) {
        let findings = offers.findings_at(asked);
        actions.extend(offers.quick_fixes(&findings));
        if document.is_upgradable() && !findings.is_empty() {
            for (title, upgraded) in upgrades(&offers.source, server.spec) {
                let replacements = difference(&offers.source, &upgraded);
                actions.push(offers.action(title, CodeActionKind::QuickFix, replacements));
            }
        }
    }
    if is_wanted(&FIX_ALL, asked) {
        actions.extend(offers.fix_all());
    }
    actions
}

/// Makes the actions of one document.
struct Offers<'a> {
    server: &'a Server<'a>,
    document: &'a Document,
    source: Source,
    /// Those of the editor's text.
    lines: Lines<'a>,
}

impl Offers<'_> {
    fn action(
        &self,
        title: String,
        kind: CodeActionKind,
        replacements: Vec<Replacement>,
    ) -> CodeAction {
        let edit = |Replacement { span, text }| {
            let span = self.document.in_editor(&self.source, &span);
            TextEdit::new(range_of(&self.lines, &span), text)
        };
        let edits = replacements.into_iter().map(edit).collect();
        CodeAction {
            title,
            kind: Some(kind),
            edit: Some(WorkspaceEdit {
                changes: Some([(self.document.uri.clone(), edits)].into()),
                ..WorkspaceEdit::default()
            }),
            ..CodeAction::default()
        }
    }

    /// The findings in the range that is asked for, and those that the request names: some editors
    /// ask for the cursor's place, with the diagnostics of its whole line.
    fn findings_at(&self, asked: &CodeActionParams) -> Vec<&Marked> {
        let span = span_of(&self.lines, asked.range);
        let named = BTreeSet::from_iter(asked.context.diagnostics.iter().map(|it| it.range));
        let is_asked =
            |it: &&Marked| it.touches(&span) || named.contains(&range_of(&self.lines, &it.span));
        self.document.findings().filter(is_asked).collect()
    }

    fn quick_fixes(&self, findings: &[&Marked]) -> Vec<CodeAction> {
        let fixable = findings
            .iter()
            .filter_map(|&it| Some((it, it.finding.fix.as_deref()?)));
        let fixes = Vec::from_iter(fixable.clone().map(|(_, fix)| fix));
        let mut actions = Vec::new();
        for ((marked, fix), replacements) in fixable.zip(self.source.replacements(&fixes)) {
            let Some(replacements) = replacements else {
                continue;
            };
            let title = render::fix_title(&capitalized(&fix.title), fix.is_safe);
            let diagnostic =
                diagnostics::of_finding(marked, self.document, &self.lines, &self.server.rules);
            actions.push(CodeAction {
                diagnostics: Some(vec![diagnostic]),
                is_preferred: Some(fix.is_safe),
                ..self.action(title, CodeActionKind::QuickFix, replacements)
            });
        }
        actions
    }

    fn fix_all(&self) -> Option<CodeAction> {
        let mut fixes = self
            .document
            .findings()
            .filter_map(|it| it.finding.fix.as_ref());
        if !fixes.any(|fix| fix.is_safe) {
            return None;
        }
        let fixed = self.server.validator.fix(&self.source, Fixes::Safe).ok()?;
        let replacements = difference(&self.source, &fixed.source);
        (fixed.count > 0).then(|| self.action("Make all safe fixes".into(), FIX_ALL, replacements))
    }
}

/// Whether the editor asks for a kind of action, or for one that it belongs to.
fn is_wanted(kind: &CodeActionKind, asked: &CodeActionParams) -> bool {
    let covers = |wanted: &CodeActionKind| format!("{kind}.").starts_with(&format!("{wanted}."));
    (asked.context.only.as_ref()).is_none_or(|only| only.iter().any(covers))
}

/// The upgrade or, for a description that lacks its protocol version, one for each to choose from.
fn upgrades(source: &Source, spec: &Spec) -> Vec<(String, Source)> {
    let known = &spec.protocol_versions;
    let upgrade = |version| mcprules_views::upgrade(source, known, version).unwrap_or_default();
    let title = "Upgrade to MCP Description 0.9.0";
    match upgrade(None) {
        Some(upgraded) => vec![(title.into(), upgraded.source)],
        None => (known.iter().rev())
            .filter_map(|it| Some((format!("{title}, for MCP {it}"), upgrade(Some(it))?.source)))
            .collect(),
    }
}

/// The lines that differ, so that the editor keeps its cursor and folds in the others.
fn difference(old: &Source, new: &Source) -> Vec<Replacement> {
    let [old, new] = [old, new].map(|it| Vec::from_iter(it.text.split_inclusive('\n')));
    let diff = line_diff(PATIENCE).diff_slices(&old, &new);
    let (mut replacements, mut start) = (Vec::new(), 0);
    for (tag, before, after) in diff.ops().iter().map(|it| it.as_tag_tuple()) {
        let end = start + old[before].iter().map(|line| line.len()).sum::<usize>();
        if tag != DiffTag::Equal {
            replacements.push(Replacement::new(start..end, new[after].concat()));
        }
        start = end;
    }
    replacements
}
