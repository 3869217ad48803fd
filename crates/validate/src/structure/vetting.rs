//! Tries the fixes of the schema's findings on the tree, since the schema may have more to say of a
//! value once that is in a list or has its right name.

use mcprules_model::{Edit, Path, Step, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::findings::SchemaFinding;

/// How often a fix may bring out findings that have safe fixes in turn.
pub(super) const MOST_TURNS: usize = 6;

/// An edit that is tried, and the indexes of the findings whose fix it is.
struct Tried {
    edit: Edit,
    findings: Vec<usize>,
}

/// What a trial tells of a fix.
#[derive(Clone, Copy)]
enum Verdict {
    /// It brings out another error, so it isn't safe.
    Doubtful,
    /// The value would be no better, so it isn't offered.
    Useless,
}

/// Judges the fixes by the findings that they bring out, other than those with safe fixes in turn.
/// `evaluate` gives a document's vetted findings.
pub(super) fn vet(
    findings: &mut [SchemaFinding],
    document: &Value,
    evaluate: impl Fn(&Value) -> Option<Vec<SchemaFinding>>,
) {
    let (tried, mut verdicts) = gather(findings);
    if tried.is_empty() {
        return;
    }
    let after = document.edited(tried.values().map(|it| &it.edit));
    match after.and_then(|it| evaluate(&it)) {
        Some(after) => verdicts.extend(blame(&tried, findings, &after)),
        None => verdicts.extend((0..findings.len()).map(|index| (index, Verdict::Doubtful))),
    }
    for (index, verdict) in verdicts {
        match (&mut findings[index].fix, verdict) {
            (Some(fix), Verdict::Doubtful) if !matches!(fix.edits[..], [Edit::Remove(_)]) => {
                fix.is_safe = false
            }
            (fix, _) => *fix = None,
        }
    }
}

/// The edits to try, each under the path that its value then has, and the verdicts that need no trial.
fn gather(findings: &[SchemaFinding]) -> (FxHashMap<Path, Tried>, Vec<(usize, Verdict)>) {
    let (mut all, mut verdicts) = (FxHashMap::default(), Vec::new());
    for (index, finding) in findings.iter().enumerate() {
        let Some((fix, [edit])) = finding.fix.as_ref().map(|fix| (fix, &fix.edits[..])) else {
            continue;
        };
        let edit = edit.clone().under(&finding.path);
        let path = match &edit {
            Edit::Set(path, _) | Edit::Quote(path) | Edit::Wrap(path) => path.clone(),
            Edit::Rename(path, name) if fix.is_safe => {
                path.parent().unwrap_or_default().join(name.as_str())
            }
            // No one misses a stray member, and the removal of an item would renumber the others.
            Edit::Remove(path) if !finding.on_name && path.name().is_some() => path.clone(),
            _ => continue,
        };
        let tried = all.entry(path).or_insert_with(|| Tried {
            edit: edit.clone(),
            findings: Vec::new(),
        });
        tried.findings.push(index);
        // Two members would get one name.
        if tried.edit != edit && matches!(edit, Edit::Rename(..)) {
            let rivals = std::mem::take(&mut tried.findings).into_iter();
            verdicts.extend(rivals.map(|index| (index, Verdict::Doubtful)));
        }
    }
    (all, verdicts)
}

/// Lays each new finding to the edit of the nearest value around it or, if there is none, to the
/// edits beside it: a selector or a removal bears on its object.
fn blame(
    tried: &FxHashMap<Path, Tried>,
    before: &[SchemaFinding],
    after: &[SchemaFinding],
) -> Vec<(usize, Verdict)> {
    let tried: FxHashMap<&[Step], &Tried> =
        tried.iter().map(|(path, it)| (&path[..], it)).collect();
    let mut by_parent: FxHashMap<&[Step], Vec<usize>> = FxHashMap::default();
    for (path, it) in &tried {
        let parent = &path[..path.len().saturating_sub(1)];
        by_parent.entry(parent).or_default().extend(&it.findings);
    }
    let known: FxHashSet<_> = before.iter().map(SchemaFinding::identity).collect();
    let is_mended = |it: &SchemaFinding| it.fix.as_ref().is_some_and(|fix| fix.is_safe);
    let mut verdicts = Vec::new();
    for new in after
        .iter()
        .filter(|it| !is_mended(it) && !known.contains(&it.identity()))
    {
        let mut places = (0..=new.path.len()).rev().map(|length| &new.path[..length]);
        let Some((place, cause)) = places.clone().find_map(|it| Some((it, tried.get(it)?))) else {
            let beside = places.find_map(|it| by_parent.get_mut(it).map(std::mem::take));
            verdicts.extend(
                beside
                    .into_iter()
                    .flatten()
                    .map(|index| (index, Verdict::Doubtful)),
            );
            continue;
        };
        let verdict = match (&cause.edit, new.path.len() - place.len()) {
            (Edit::Set(..), 0) => Verdict::Useless,
            (Edit::Wrap(_), 1) if new.detail.kind != "invalid-value" => Verdict::Useless,
            _ => Verdict::Doubtful,
        };
        verdicts.extend(cause.findings.iter().map(|&index| (index, verdict)));
    }
    verdicts
}
