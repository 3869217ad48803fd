//! Tries the fixes of the schema's findings on the tree, since the schema may have more to say of a
//! value once that is in a list or has its right name.

use std::mem::take;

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
        let offered = &mut findings[index].fix;
        match (offered.as_mut(), verdict) {
            // A removal is unsafe as it is, so one that is doubtful as well isn't offered.
            (Some(fix), Verdict::Doubtful) if !matches!(fix.edits[..], [Edit::Remove(_)]) => {
                fix.is_safe = false
            }
            _ => *offered = None,
        }
    }
}

/// The edits to try, each under the path that its value then has, and the verdicts that need no trial.
fn gather(findings: &[SchemaFinding]) -> (FxHashMap<Path, Tried>, Vec<(usize, Verdict)>) {
    let (mut all, mut verdicts) = (FxHashMap::default(), Vec::new());
    for (index, finding) in findings.iter().enumerate() {
        let Some(fix) = &finding.fix else { continue };
        let [edit] = &fix.edits[..] else { continue };
        let edit = edit.clone().under(&finding.path);
        let path = match &edit {
            Edit::Set(path, _) | Edit::Quote(path) | Edit::Wrap(path) => path.clone(),
            Edit::Rename(path, name) if fix.is_safe => {
                path.parent().unwrap_or_default().join(name.as_str())
            }
            // Removing an unknown member can do no harm, and removing an item would renumber others.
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
            let rivals = take(&mut tried.findings).into_iter();
            verdicts.extend(rivals.map(|index| (index, Verdict::Doubtful)));
        }
    }
    (all, verdicts)
}

/// Blames each new finding on the edit of the nearest value around it. If there is none, the edits
/// beside it are to blame: a changed `type` or a removed member bears on its whole object.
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
    let mut verdicts = Vec::new();
    for new in after {
        let has_safe_fix = new.fix.as_ref().is_some_and(|fix| fix.is_safe);
        if has_safe_fix || known.contains(&new.identity()) {
            continue;
        }
        let outward = || (0..=new.path.len()).rev().map(|length| &new.path[..length]);
        let Some((place, cause)) = outward().find_map(|it| tried.get_key_value(it)) else {
            // Each is taken, so that many findings in one object don't blame its edits again.
            let beside = outward().find_map(|it| by_parent.get_mut(it).map(take));
            for index in beside.unwrap_or_default() {
                verdicts.push((index, Verdict::Doubtful));
            }
            continue;
        };
        let verdict = match (&cause.edit, new.path.len() - place.len()) {
            // The new value itself is wrong, or the only item of the new list is of the wrong kind.
            (Edit::Set(..), 0) => Verdict::Useless,
            (Edit::Wrap(_), 1) if new.detail.kind != "invalid-value" => Verdict::Useless,
            _ => Verdict::Doubtful,
        };
        verdicts.extend(cause.findings.iter().map(|&index| (index, verdict)));
    }
    verdicts
}
