//! Compares two reports on one document.

use std::borrow::Cow;
use std::hash::Hash;

use mcprules_model::{Finding, Path, Report, Severity, Stage, Step};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::sides::{Side, Sides};

/// A finding that only one side has.
pub(crate) struct Difference<'r> {
    pub finding: &'r Finding,
    pub side: Side,
    /// Those of its protocol versions for which the sides differ.
    pub versions: Cow<'r, [String]>,
    /// Whether the other side never looked there: it stopped sooner, or rejects a member around it.
    pub is_masked: bool,
    /// Whether the other side has no check for its rule.
    pub lacks_check: bool,
}

impl<'r> Difference<'r> {
    /// Whether more than the schema decides about it: a check, or what is taken for a reference.
    pub fn is_beyond_schema(&self) -> bool {
        self.finding.detail.is_none() || self.finding.definition().is_some()
    }

    /// How often a report has this finding, counting each of its versions.
    pub fn count_in(&self, report: &Report) -> usize {
        let count = |it: &Finding| {
            let versions = &it.protocol_versions;
            let shared = versions.iter().filter(|it| self.versions.contains(it));
            match versions.is_empty() || self.versions.is_empty() {
                true => 1,
                false => shared.count(),
            }
        };
        let is_alike = |it: &&Finding| place(it) == self.place();
        report.findings.iter().filter(is_alike).map(count).sum()
    }

    /// The finding, with only the protocol versions for which the sides differ.
    pub fn narrowed(&self) -> Finding {
        Finding {
            protocol_versions: self.versions.to_vec(),
            ..self.finding.clone()
        }
    }

    fn place(&self) -> (&'r str, Severity, &'r Path, Option<&'r Path>) {
        place(self.finding)
    }
}

/// What findings must share to be the same one, whatever their versions.
fn place(it: &Finding) -> (&str, Severity, &Path, Option<&Path>) {
    (&it.rule, it.severity, &it.path, it.definition())
}

pub(crate) fn is_unexpected_member(finding: &Finding) -> bool {
    (finding.detail.as_ref()).is_some_and(|detail| detail.kind == "unexpected-member")
}

/// Where the offending value is written.
pub(crate) fn location(finding: &Finding) -> &Path {
    finding.definition().unwrap_or(&finding.path)
}

/// The lost findings, then the gained ones. Wording doesn't count.
pub(crate) fn differences(reports: Sides<&Report>) -> Vec<Difference<'_>> {
    if reports.old.findings == reports.new.findings {
        return Vec::new();
    }
    let mut own = Sides::from_fn(|side| per_version(reports[side], side));
    // The closest partners are paired first, so that what remains is what changed.
    drop_pairs(&mut own, |it| (failure(it), &it.message));
    drop_pairs(&mut own, failure);
    // A value that both sides reject is no news, whichever keyword does it.
    drop_pairs(&mut own, |it| {
        failure(it).filter(|(kind, ..)| *kind == "missing-member")
    });
    drop_regraded(&mut own);
    drop_restated(&mut own);
    let mut differences = own.old;
    differences.append(&mut own.new);
    differences.dedup_by(join_versions);

    let stages = reports.map(|it| it.stopped_at.unwrap_or(Stage::Semantics));
    let rejected = reports.map(|report| -> FxHashSet<&[Step]> {
        let unexpected = report.findings.iter().filter(|it| is_unexpected_member(it));
        unexpected.map(|it| &**location(it)).collect()
    });
    for it in &mut differences {
        let (side, other, path) = (it.side, it.side.other(), location(it.finding));
        let mut around = (1..=path.len()).map(|length| &path[..length]);
        it.is_masked = stages[other] < stages[side]
            || around.any(|at| rejected[other].contains(at) && !rejected[side].contains(at));
    }
    differences
}

/// The sort of failure, the keyword and the member of a finding that comes from the schema.
fn failure(finding: &Finding) -> Option<(&str, &Option<String>, &Option<String>)> {
    let detail = finding.detail.as_ref()?;
    Some((&detail.kind, &detail.keyword, &detail.member))
}

/// A side's findings, with one for each protocol version where a rule's table decides about them.
fn per_version(report: &Report, side: Side) -> Vec<Difference<'_>> {
    let mut all = Vec::new();
    for finding in &report.findings {
        let parts = match &finding.protocol_versions[..] {
            whole if whole.is_empty() || finding.detail.is_some() => vec![whole],
            several => several.chunks(1).collect(),
        };
        all.extend(parts.into_iter().map(|versions| Difference {
            finding,
            side,
            versions: versions.into(),
            is_masked: false,
            lacks_check: false,
        }));
    }
    all
}

/// Undoes [`per_version`]. Says whether `earlier` has taken the versions of `later`.
fn join_versions<'r>(later: &mut Difference<'r>, earlier: &mut Difference<'r>) -> bool {
    let identity = |it: &Difference<'r>| (it.side, it.place(), &it.finding.message);
    let is_one = !later.versions.is_empty() && identity(later) == identity(earlier);
    if is_one {
        earlier.versions.to_mut().extend_from_slice(&later.versions);
    }
    is_one
}

/// A finding that changes its severity counts once, as the error that is gained or lost.
fn drop_regraded<'r>(own: &mut Sides<Vec<Difference<'r>>>) {
    let key = |it: &Difference<'r>| {
        let (rule, _, path, definition) = it.place();
        (rule, path, definition, it.versions.clone())
    };
    let is_error = |it: &Difference| it.finding.severity == Severity::Error;
    let errors = own.map(|all| FxHashSet::from_iter(all.iter().filter(|it| is_error(it)).map(key)));
    for side in Side::BOTH {
        own[side].retain(|it| is_error(it) || !errors[side.other()].contains(&key(it)));
    }
}

/// Drops the findings that one side states for each version, and the other once for all.
fn drop_restated(own: &mut Sides<Vec<Difference>>) {
    let is_for_all = |it: &Difference| it.versions.is_empty();
    let stated =
        own.map(|all| FxHashSet::from_iter(all.iter().map(|it| (it.place(), is_for_all(it)))));
    for side in Side::BOTH {
        own[side].retain(|it| !stated[side.other()].contains(&(it.place(), !is_for_all(it))));
    }
}

/// Drops, one for one, the findings that both sides have with the same place, versions and `key`.
fn drop_pairs<'r, K: Eq + Hash>(
    own: &mut Sides<Vec<Difference<'r>>>,
    key: impl Fn(&'r Finding) -> K,
) {
    if own.iter().any(Vec::is_empty) {
        return;
    }
    let key = |it: &Difference<'r>| (it.place(), it.versions.clone(), key(it.finding));
    let mut counts = FxHashMap::<_, Sides<usize>>::default();
    for it in own.iter().flatten() {
        counts.entry(key(it)).or_default()[it.side] += 1;
    }
    for side in Side::BOTH {
        own[side].retain(|it| {
            let partners = &mut counts.entry(key(it)).or_default()[side.other()];
            let is_alone = *partners == 0;
            *partners = partners.saturating_sub(1);
            is_alone
        });
    }
}
