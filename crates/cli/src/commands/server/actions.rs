//! Quick fixes, fix-all and the upgrade, as the protocol's code actions.

use std::borrow::Cow;
use std::time::Duration;

use lsp_types::{CodeAction, CodeActionKind, CodeActionParams, TextEdit, WorkspaceEdit};
use mcprules_model::text::printable;
use mcprules_model::{Replacement, Source, Spec};
use mcprules_validate::{Fixes, Validator};
use similar::{DiffTag, TextDiff};

use super::diagnostics;
use super::document::Document;
use super::positions::Positions;
use super::rules::Rules;

const FIX_ALL: CodeActionKind = CodeActionKind::Custom(Cow::Borrowed("source.fixAll.mcprules"));
pub(super) const KINDS: [CodeActionKind; 2] = [CodeActionKind::QuickFix, FIX_ALL];

/// After this long, the edits are still right but no longer the fewest.
const PATIENCE: Duration = Duration::from_millis(200);

pub(super) fn of(
    document: &Document,
    asked: &CodeActionParams,
    spec: &Spec,
    validator: &Validator,
    rules: &Rules,
) -> Vec<CodeAction> {
    let (source, positions) = (document.source(), Positions::new(&document.text));
    let action = |title: &str, kind, replacements: Vec<Replacement>| {
        let edit = |it: Replacement| {
            TextEdit::new(
                positions.range(&document.span_of(&source, &it.span)),
                it.text,
            )
        };
        let edits = replacements.into_iter().map(edit).collect();
        CodeAction {
            title: printable(title).into(),
            kind: Some(kind),
            edit: Some(WorkspaceEdit {
                changes: Some([(document.uri.clone(), edits)].into()),
                ..WorkspaceEdit::default()
            }),
            ..CodeAction::default()
        }
    };
    let mut actions = Vec::new();

    if is_wanted(&CodeActionKind::QuickFix, asked) {
        // Some editors ask for the cursor's place, with the diagnostics of its whole line.
        let named = asked.context.diagnostics.iter().map(|it| it.range);
        let is_named = std::collections::BTreeSet::from_iter(named);
        let asked = positions.span(asked.range);
        let here = Vec::from_iter(
            document
                .findings()
                .filter(|it| it.touches(&asked) || is_named.contains(&positions.range(&it.span))),
        );
        let fixable = here
            .iter()
            .filter_map(|it| Some((it, it.finding.fix.as_deref()?)));
        let (marked, fixes): (Vec<_>, Vec<_>) = fixable.unzip();
        let planned = marked
            .into_iter()
            .zip(&fixes)
            .zip(source.replacements(&fixes));
        for ((marked, fix), replacements) in planned {
            let caution = if fix.is_safe { "" } else { " (unsafe)" };
            let title = format!("{}{caution}", sentence(&fix.title));
            actions.extend(replacements.map(|replacements| CodeAction {
                diagnostics: Some(vec![diagnostics::of_finding(
                    marked, document, &positions, rules,
                )]),
                is_preferred: Some(fix.is_safe),
                ..action(&title, CodeActionKind::QuickFix, replacements)
            }));
        }
        if document.is_upgradable() && !here.is_empty() {
            for (title, upgraded) in upgrades(&source, spec) {
                actions.push(action(
                    &title,
                    CodeActionKind::QuickFix,
                    difference(&source, &upgraded),
                ));
            }
        }
    }

    let mut fixes = document.findings().filter_map(|it| it.finding.fix.as_ref());
    if is_wanted(&FIX_ALL, asked)
        && fixes.any(|fix| fix.is_safe)
        && let Ok(fixed) = validator.fix(&source, Fixes::Safe)
        && fixed.count > 0
    {
        actions.push(action(
            "Make all safe fixes",
            FIX_ALL,
            difference(&source, &fixed.source),
        ));
    }
    actions
}

/// Whether the editor asks for a kind of action, or for one that it belongs to.
fn is_wanted(kind: &CodeActionKind, asked: &CodeActionParams) -> bool {
    let covers = |wanted: &CodeActionKind| format!("{kind}.").starts_with(&format!("{wanted}."));
    (asked.context.only.as_ref()).is_none_or(|only| only.iter().any(covers))
}

fn sentence(title: &str) -> String {
    let (first, rest) = title.split_at_checked(1).unwrap_or(("", title));
    first.to_uppercase() + rest
}

/// The upgrade or, for a description that lacks its protocol version, one for each to choose from.
fn upgrades(source: &Source, spec: &Spec) -> Vec<(String, Source)> {
    let known = &spec.protocol_versions;
    let upgrade = |version| {
        mcprules_views::upgrade(source, known, version)
            .ok()
            .flatten()
    };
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
    let diff = TextDiff::configure()
        .timeout(PATIENCE)
        .diff_slices(&old, &new);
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
