//! Finds the least change that mends each failing example: its findings' own fixes, or else a part
//! of a passing twin.

use std::borrow::Cow;

use mcprules_conformance::citations::fragment;
use mcprules_conformance::run::{Run, Validated};
use mcprules_model::{Edit, Outcome, Path, Report, Rule, Source, Value};
use mcprules_validate::Validator;

use super::document::{indented, shown};
use super::edits;
use super::example::{Example, Fix, FixOrigin};
use crate::listing::{Listing, diff, twin_distance};

/// Each failing example is compared with at most so many passing ones, to keep the time linear.
const MOST_CANDIDATES: usize = 16;

/// An executed example of a document.
struct Candidate<'r, 'a> {
    example: &'r Example<'a>,
    fixture: &'r Validated,
    source: Cow<'r, Source>,
}

/// What a passing example has in common with a failing one.
#[derive(Clone, Copy)]
enum Likeness {
    /// Both are about the same server. The fix may then lie outside the fragment, as in a scope.
    Document,
    /// Only the cited fragments look alike.
    Fragment,
}

/// Tries changes on a failing example.
struct Trial<'r, 'a> {
    validator: &'r Validator,
    rule: &'r Rule,
    failing: &'r Candidate<'r, 'a>,
    before: Cow<'r, Report>,
}

/// Gives the failing examples of one rule their fixes.
pub(super) fn add(run: &Run, rule: &Rule, examples: &mut [Example]) {
    if !examples.iter().any(Example::fails) {
        return;
    }
    let validator = run.validator();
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
        // A change is judged by our validator, so it is compared with a report of ours.
        let before = match &failing.fixture.answer {
            Ok(report) if !run.engine.is_external() => Cow::Borrowed(report),
            _ => Cow::Owned(validator.validate(&failing.source).ok()?),
        };
        let trial = Trial {
            validator,
            rule,
            failing,
            before,
        };
        trial.own_fix().or_else(|| trial.twin_fix(&passing))
    }));
    for (example, fix) in examples.iter_mut().zip(fixes) {
        example.fix = fix;
    }
}

impl Candidate<'_, '_> {
    /// The comment that the document opens with, and the rest.
    fn comment_and_body(&self) -> (&str, &str) {
        let text = &self.source.text;
        let comment = (text.split_inclusive('\n')).take_while(|line| line.starts_with('#'));
        text.split_at(comment.map(str::len).sum())
    }

    fn body(&self) -> &str {
        self.comment_and_body().1
    }

    fn tree(&self) -> &Value {
        self.fixture.document.value()
    }

    /// The diff to a fixed document. The opening comment tells of the fault, so it goes.
    fn diff(&self, fixed: &Source) -> Listing {
        let (comment, _) = self.comment_and_body();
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
        let after = self.validator.validate(&fixed).ok()?;
        Some(Fix {
            origin: FixOrigin::Findings(match fixes.iter().all(|fix| fix.is_safe) {
                true => "mcprules validate --fix",
                false => "mcprules validate --fix --unsafe-fixes",
            }),
            is_complete: self.silences(&after),
            diff: self.failing.diff(&fixed),
        })
    }

    fn twin_fix(&self, passing: &[&Candidate<'_, 'a>]) -> Option<Fix<'a>> {
        let with_likeness = |&twin| Some((twin, self.likeness(twin)?));
        let mut twins: Vec<(&Candidate, _)> = passing.iter().filter_map(with_likeness).collect();
        // Meeting a rule is a better fix than getting out of its reach.
        twins.sort_by_key(|(twin, (_, distance))| {
            let is_out_of_reach = twin.example.citation.outcome == Outcome::NotApplicable;
            (is_out_of_reach, *distance)
        });
        twins.into_iter().find_map(|(twin, (likeness, _))| {
            let fixed = match likeness {
                Likeness::Document => self.after_document(twin),
                Likeness::Fragment => self.after_fragment(twin)?,
            };
            Some(Fix {
                origin: FixOrigin::Twin(twin.example.citation),
                is_complete: true,
                diff: self.failing.diff(&fixed),
            })
        })
    }

    /// How a passing example is like the failing one, and by how many lines they differ.
    fn likeness(&self, passing: &Candidate) -> Option<(Likeness, usize)> {
        let failing = self.failing;
        let name = failing.tree().pointer("/info/name");
        if failing.source.syntax == passing.source.syntax
            && (name.is_none() || name == passing.tree().pointer("/info/name"))
            && let Some(distance) = twin_distance(failing.body(), passing.body())
        {
            return Some((Likeness::Document, distance));
        }
        let [old, new] = [failing, passing].map(|it| it.example.fragment.text());
        Some((Likeness::Fragment, twin_distance(&old, &new)?))
    }

    /// The failing document, with as little of its twin as mends it.
    fn after_document(&self, twin: &Candidate) -> Source {
        let failing = self.failing;
        let whole = || Source::new(&failing.source.name, twin.body());
        // Without a tree, or a check of our own, the twin can't be taken apart.
        if failing.fixture.document.decoded.is_err() || self.reported(&self.before) == 0 {
            return whole();
        }
        let edits = edits::between(&Path::default(), failing.tree(), twin.tree());
        let others = twin.fixture.findings().len().max(self.others());
        self.least(edits, others).unwrap_or_else(whole)
    }

    /// The same for a twin's fragment. Two fragments may look alike and differ in a way that
    /// doesn't matter, so there may be no such document.
    fn after_fragment(&self, twin: &Candidate) -> Option<Source> {
        let old = self.failing.tree();
        let path = fragment(self.failing.example.citation, old).ok()?;
        let new = twin.tree().pointer(&twin.example.citation.pointer)?;
        self.least(edits::between(&path, old.at(&path)?, new), self.others())
    }

    /// The document after as few of some edits as mend it, leaving at most `others` findings.
    fn least(&self, mut edits: Vec<Edit>, others: usize) -> Option<Source> {
        let mended = |edits: &[Edit]| {
            if edits.is_empty() {
                return None;
            }
            let edited = self.failing.source.edited(edits).ok()?;
            let after = self.validator.validate(&edited).ok()?;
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
