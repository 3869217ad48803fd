//! Finds the least change that mends each failing example: its findings' own fixes, or else a part
//! of a passing twin.

use std::borrow::Cow;

use mcprules_conformance::citations::fragment;
use mcprules_conformance::run::{Run, Validated};
use mcprules_model::{Edit, Outcome, Path, Report, Rule, Source};

use super::document::{indented, shown};
use super::edits;
use super::example::{Example, Fix, Origin};
use crate::listing::{Listing, diff, twin_distance};

/// Each failing example is compared with at most so many passing ones, to keep the time linear.
const MOST_CANDIDATES: usize = 16;

/// An executed example of a document.
struct Candidate<'r, 'a> {
    example: &'r Example<'a>,
    fixture: &'r Validated,
    source: Cow<'r, Source>,
}

/// Tries changes on a failing example.
struct Trial<'r, 'a> {
    run: &'r Run<'r>,
    rule: &'r Rule,
    failing: &'r Candidate<'r, 'a>,
    before: Report,
}

/// Gives the failing examples of one rule their fixes.
pub(super) fn add(run: &Run, rule: &Rule, examples: &mut [Example]) {
    let candidates = Vec::from_iter(examples.iter().map(|example| {
        let fixture = (run.fixture(&example.citation.path)).filter(|_| example.is_executed)?;
        let source = shown(fixture);
        Some(Candidate {
            example,
            fixture,
            source,
        })
    }));
    let passing = candidates.iter().flatten().filter(|it| !it.example.fails());
    let passing = Vec::from_iter(passing.take(MOST_CANDIDATES));
    let fixes = Vec::from_iter(candidates.iter().map(|candidate| {
        let failing = candidate.as_ref().filter(|it| it.example.fails())?;
        let trial = Trial {
            run,
            rule,
            failing,
            before: run.validator().validate(&failing.source).ok()?,
        };
        trial.own_fix().or_else(|| trial.twin_fix(&passing))
    }));
    (examples.iter_mut().zip(fixes)).for_each(|(example, fix)| example.fix = fix);
}

impl Candidate<'_, '_> {
    /// The document without the comment that it may open with.
    fn body(&self) -> &str {
        let text = &self.source.text;
        let comment = (text.split_inclusive('\n')).take_while(|line| line.starts_with('#'));
        &text[comment.map(str::len).sum()..]
    }

    /// The diff to a fixed document. The opening comment tells of the fault, so it goes.
    fn diff(&self, fixed: &Source) -> Listing {
        let comment = self
            .source
            .text
            .strip_suffix(self.body())
            .unwrap_or_default();
        let bare = |it: &Source| Source::new(&it.name, it.text.trim_start_matches(comment));
        diff(&bare(&self.source), &bare(fixed))
    }
}

impl<'a> Trial<'_, 'a> {
    fn own_fix(&self) -> Option<Fix<'a>> {
        let remarks = self.failing.example.remarks.iter();
        let fixes = Vec::from_iter(remarks.filter_map(|it| it.finding.fix.as_deref()));
        // A fix may replace text, and so only fits the text that was validated.
        let (mut fixed, _) = self.failing.fixture.document.source.fixed(&fixes)?;
        if let Cow::Owned(_) = self.failing.source {
            fixed = indented(&fixed.name, &fixed.decode().ok()?.value);
        }
        let after = self.run.validator().validate(&fixed).ok()?;
        Some(Fix {
            origin: Origin::Findings(match fixes.iter().all(|fix| fix.is_safe) {
                true => "mcprules validate --fix",
                false => "mcprules validate --fix --unsafe-fixes",
            }),
            is_complete: self.silences(&after),
            diff: self.failing.diff(&fixed),
        })
    }

    fn twin_fix(&self, passing: &[&Candidate<'_, 'a>]) -> Option<Fix<'a>> {
        let twins = passing.iter().filter_map(|passing| {
            let (distance, fixed) =
                (self.like_document(passing)).or_else(|| self.like_fragment(passing))?;
            Some((passing.example.citation, distance, fixed))
        });
        // Meeting a rule is a better fix than getting out of its reach.
        let (twin, _, fixed) =
            twins.min_by_key(|(twin, far, _)| (twin.outcome == Outcome::NotApplicable, *far))?;
        Some(Fix {
            origin: Origin::Twin(twin),
            is_complete: true,
            diff: self.failing.diff(&fixed),
        })
    }

    /// Two documents about the same server. Their fix may lie outside the fragment, as in a scope.
    fn like_document(&self, passing: &Candidate) -> Option<(usize, Source)> {
        let failing = self.failing;
        let [old, new] = [failing, passing].map(|it| it.fixture.document.value());
        let name = old.pointer("/info/name");
        let is_alike = failing.source.syntax == passing.source.syntax
            && (name.is_none() || name == new.pointer("/info/name"));
        let distance = twin_distance(failing.body(), passing.body()).filter(|_| is_alike)?;
        let twin = Source::new(&failing.source.name, passing.body());
        // Without a tree, or a check of our own, the twin can't be taken apart.
        if failing.fixture.document.decoded.is_err() || self.reported(&self.before) == 0 {
            return Some((distance, twin));
        }
        let others = passing.fixture.findings().len().max(self.others());
        let least = self.least(edits::between(&Path::default(), old, new), others);
        Some((distance, least.unwrap_or(twin)))
    }

    /// A fragment of another document. Two may look alike and yet differ in a way that doesn't
    /// matter, so it counts only if it mends this one.
    fn like_fragment(&self, passing: &Candidate) -> Option<(usize, Source)> {
        let [old, new] = [self.failing, passing].map(|it| it.example.fragment.text());
        let distance = twin_distance(&old, &new)?;
        let [old, new] = [self.failing, passing].map(|it| it.fixture.document.value());
        let path = fragment(self.failing.example.citation, old).ok()?;
        let new = new.pointer(&passing.example.citation.pointer)?;
        let edits = edits::between(&path, old.at(&path)?, new);
        Some((distance, self.least(edits, self.others())?))
    }

    /// The document after as few of some edits as mend it, leaving at most `others` findings.
    fn least(&self, mut edits: Vec<Edit>, others: usize) -> Option<Source> {
        let mended = |edits: &[Edit]| {
            let edited = self.failing.source.edited(edits).ok()?;
            let after = self.run.validator().validate(&edited).ok()?;
            let stops_sooner =
                after.stopped_at.is_some() && after.stopped_at != self.before.stopped_at;
            let mends = self.silences(&after) && !stops_sooner && after.findings.len() <= others;
            mends.then_some(edited)
        };
        let mut least = mended(&edits)?;
        // One edit may be needed only for the sake of another, which is dropped later.
        loop {
            let count = edits.len();
            for at in (0..count).rev() {
                let dropped = edits.remove(at);
                match mended(&edits) {
                    Some(edited) => least = edited,
                    None => edits.insert(at, dropped),
                }
            }
            if edits.len() == count {
                return Some(least);
            }
        }
    }

    fn reported(&self, report: &Report) -> usize {
        (report.findings.iter().filter(|it| it.rule == self.rule.id)).count()
    }

    /// Whether the example's findings are gone. They are counted, since an edit can move paths.
    fn silences(&self, after: &Report) -> bool {
        self.reported(after) + self.failing.example.remarks.len() <= self.reported(&self.before)
    }

    /// How many findings the document has beside the example's.
    fn others(&self) -> usize {
        (self.before.findings.len()).saturating_sub(self.failing.example.remarks.len())
    }
}
