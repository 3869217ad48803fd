//! Compares two reports on one document.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use mcprules_model::{Finding, Path, Report, Stage};

/// A finding that only one side has.
pub(super) struct Difference {
    /// The finding, with only the protocol versions for which the sides differ.
    pub finding: Finding,
    /// Whether the new side has it.
    pub is_gained: bool,
    /// Whether the other side never looked there, having stopped sooner or lacking the check.
    pub is_hidden: bool,
}

pub(super) fn is_unexpected_member(finding: &Finding) -> bool {
    (finding.detail.as_ref()).is_some_and(|detail| detail.kind == "unexpected-member")
}

/// The lost findings, then the gained ones. Wording doesn't count.
pub(super) fn differences(reports: &[Report; 2]) -> Vec<Difference> {
    if reports[0].findings == reports[1].findings {
        return Vec::new();
    }
    let place = |it: &Finding| {
        (
            it.rule.clone(),
            it.severity,
            it.path.clone(),
            it.definition().cloned(),
        )
    };
    let facts = |it: &Finding| {
        let detail = it.detail.as_ref();
        detail.map(|it| (it.kind.clone(), it.keyword.clone(), it.member.clone()))
    };
    let missing = |it: &Finding| facts(it).filter(|it| it.0 == "missing-member");
    // Most findings are on both sides, and needn't be copied.
    let mut own = reports.each_ref().map(|it| Vec::from_iter(&it.findings));
    cancel(&mut own, |&it| {
        let detail = it
            .detail
            .as_ref()
            .map(|it| (&it.kind, &it.keyword, &it.member));
        let place = (&it.rule, it.severity, &it.path, it.definition());
        (place, detail, &it.protocol_versions, &it.message)
    });
    let mut own = own.map(per_version);
    let has_versions = |it: &Finding| !it.protocol_versions.is_empty();
    cancel(&mut own, |it| {
        (
            place(it),
            facts(it),
            it.protocol_versions.clone(),
            it.message.clone(),
        )
    });
    cancel(&mut own, |it| {
        (place(it), facts(it), it.protocol_versions.clone())
    });
    // A value that both sides reject is no news, whichever keyword does it.
    cancel(&mut own, |it| {
        (place(it), missing(it), it.protocol_versions.clone())
    });
    // Nor is a finding that one side states per version, and the other once for all.
    let forms = own
        .each_ref()
        .map(|own| -> HashSet<_> { own.iter().map(|it| (place(it), has_versions(it))).collect() });
    let stages = reports
        .each_ref()
        .map(|it| it.stopped_at.unwrap_or(Stage::Semantics));
    let refused = reports.each_ref().map(|report| -> HashSet<&[_]> {
        let unexpected = report.findings.iter().filter(|it| is_unexpected_member(it));
        unexpected.map(|it| &**location(it)).collect()
    });

    let mut differences = Vec::new();
    for (side, mut own) in own.into_iter().enumerate() {
        let other = 1 - side;
        own.retain(|it| !forms[other].contains(&(place(it), !has_versions(it))));
        own.dedup_by(|later, earlier| {
            let is_one = has_versions(later)
                && place(later) == place(earlier)
                && later.message == earlier.message;
            if is_one {
                earlier
                    .protocol_versions
                    .append(&mut later.protocol_versions);
            }
            is_one
        });
        differences.extend(own.into_iter().map(|finding| {
            // A side that refuses a member doesn't look inside it.
            let path = location(&finding);
            let mut around = (1..=path.len()).filter_map(|length| path.get(..length));
            let is_refused = |at| refused[other].contains(at) && !refused[side].contains(at);
            Difference {
                is_gained: side == 1,
                is_hidden: stages[other] < stages[side] || around.any(is_refused),
                finding,
            }
        }));
    }
    differences
}

fn location(finding: &Finding) -> &Path {
    finding.definition().unwrap_or(&finding.path)
}

/// The findings, with one for each protocol version where the table decides about them.
fn per_version(whole: Vec<&Finding>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for finding in whole {
        if finding.detail.is_some() || finding.protocol_versions.len() < 2 {
            findings.push(finding.clone());
            continue;
        }
        findings.extend(finding.protocol_versions.iter().map(|version| Finding {
            protocol_versions: vec![version.clone()],
            ..finding.clone()
        }));
    }
    findings
}

/// Drops the findings that have a partner on the other side, one for one.
fn cancel<T, K: Eq + Hash>(sides: &mut [Vec<T>; 2], key: impl Fn(&T) -> K) {
    if sides.iter().any(Vec::is_empty) {
        return;
    }
    let mut counts = HashMap::<K, [usize; 2]>::new();
    for (side, findings) in sides.iter().enumerate() {
        findings
            .iter()
            .for_each(|it| counts.entry(key(it)).or_default()[side] += 1);
    }
    for (side, findings) in sides.iter_mut().enumerate() {
        findings.retain(|finding| {
            let partners = &mut counts.entry(key(finding)).or_default()[1 - side];
            let is_alone = *partners == 0;
            *partners = partners.saturating_sub(1);
            is_alone
        });
    }
}
