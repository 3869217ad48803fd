//! What the checks found and examined, before it is given paths.

use mcprules_model::text::nearest;
use mcprules_model::{Detail, Fix, MAX_FINDINGS, Severity, Value};

use crate::cursor::Cursor;
use crate::slips;
use crate::versions::Versions;
use crate::wording::did_you_mean;

/// A finding that knows its values but not yet their paths.
#[derive(Clone, Debug)]
pub(crate) struct RawFinding<'a> {
    pub rule: usize,
    pub severity: Severity,
    pub at: Cursor<'a>,
    pub versions: u64,
    pub message: String,
    pub help: Option<String>,
    pub detail: Option<Box<Detail>>,
    /// What to underline in place of `at`.
    pub focus: Option<&'a Value>,
    /// Whether the fault is in the member's name and not in its value.
    pub on_name: bool,
    pub see_also: Option<(&'a Value, &'static str)>,
    /// A fix, and the value from which its paths start.
    pub fix: Option<(&'a Value, Box<Fix>)>,
}

impl<'a> RawFinding<'a> {
    pub fn new(rule: usize, severity: Severity, at: Cursor<'a>, message: String) -> Self {
        Self {
            rule,
            severity,
            at,
            versions: 0,
            message,
            help: None,
            detail: None,
            focus: None,
            on_name: false,
            see_also: None,
            fix: None,
        }
    }

    /// What is underlined.
    pub fn marked(&self) -> &'a Value {
        self.focus.unwrap_or(self.at.value)
    }

    pub fn help(&mut self, help: impl Into<String>) -> &mut Self {
        self.help = Some(help.into());
        self
    }

    /// Gives it a fix whose paths start at a value of the document, such as the one reported.
    pub fn fix(&mut self, from: &'a Value, fix: Fix) -> &mut Self {
        self.fix = Some((from, Box::new(fix)));
        self
    }

    /// Asks whether the name or the text that is underlined was meant to be one of some others, if one
    /// is near it, and offers that as a fix.
    pub fn suggest<'n>(
        &mut self,
        written: &str,
        others: impl IntoIterator<Item = &'n str>,
    ) -> &mut Self {
        let Some(meant) = nearest(written, others) else {
            return self;
        };
        let (marked, fix) = (self.marked(), slips::guess(meant, self.on_name));
        self.help(did_you_mean(meant)).fix(marked, fix)
    }

    /// Limits the finding to some versions.
    pub fn only(&mut self, versions: Versions) -> &mut Self {
        self.versions = versions.bits;
        self
    }

    pub fn focus(&mut self, value: &'a Value) -> &mut Self {
        self.focus = Some(value);
        self
    }

    pub fn on_name(&mut self) -> &mut Self {
        self.on_name = true;
        self
    }

    pub fn see_also(&mut self, place: Cursor<'a>, label: &'static str) -> &mut Self {
        self.see_also = Some((place.value, label));
        self
    }
}

/// One value that a rule examined.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Examined<'a> {
    pub rule: usize,
    pub at: Cursor<'a>,
    pub versions: u64,
}

/// The findings and examinations of some part of a validation.
#[derive(Debug)]
pub(crate) struct Log<'a> {
    pub findings: Vec<RawFinding<'a>>,
    /// For each rule that examined something, the versions that it did so for.
    pub examined: Vec<Option<u64>>,
    /// Every examination, when tracing.
    pub trace: Option<Vec<Examined<'a>>>,
    /// The rules that left something unchecked.
    pub not_checked: Vec<usize>,
}

impl<'a> Log<'a> {
    pub fn new(rules: usize, tracing: bool) -> Self {
        Self {
            findings: Vec::new(),
            examined: vec![None; rules],
            trace: tracing.then(Vec::new),
            not_checked: Vec::new(),
        }
    }

    /// Whether there are too many findings to report, so that looking for more is of no use.
    pub fn is_full(&self) -> bool {
        self.findings.len() > MAX_FINDINGS
    }

    pub fn has_errors(&self) -> bool {
        self.findings
            .iter()
            .any(|it| it.severity == Severity::Error)
    }

    /// Whether it adds nothing if a rule examines more for some versions.
    pub fn needs_no_more(&self, rule: usize, versions: u64) -> bool {
        self.trace.is_none() && self.examined[rule].is_some_and(|so_far| versions & !so_far == 0)
    }

    pub fn examine(&mut self, rule: usize, at: Cursor<'a>, versions: u64) {
        *self.examined[rule].get_or_insert(0) |= versions;
        if let Some(trace) = &mut self.trace {
            trace.push(Examined { rule, at, versions });
        }
    }

    pub fn append(&mut self, other: Self) {
        for (mine, theirs) in self.examined.iter_mut().zip(other.examined) {
            if let Some(versions) = theirs {
                *mine.get_or_insert(0) |= versions;
            }
        }
        self.not_checked.extend(other.not_checked);
        if !self.is_full() {
            self.findings.extend(other.findings);
        }
        if let Some(trace) = &mut self.trace {
            trace.extend(other.trace.into_iter().flatten());
        }
    }

    /// Forgets all but what some rules found and examined.
    pub fn retain(&mut self, is_kept: impl Fn(usize) -> bool) {
        self.findings.retain(|finding| is_kept(finding.rule));
        for (rule, versions) in self.examined.iter_mut().enumerate() {
            versions.take_if(|_| !is_kept(rule));
        }
        if let Some(trace) = &mut self.trace {
            trace.retain(|examined| is_kept(examined.rule));
        }
    }

    /// Keeps this log of a component for replay. Its whole trace is given to `first_use` alone.
    pub fn record(self, component: Cursor<'a>, first_use: &mut Self) -> Recording<'a> {
        let mut places = vec![component; self.examined.len()];
        for Examined { rule, at, versions } in self.trace.into_iter().flatten() {
            places[rule] = at;
            first_use.examine(rule, at, versions);
        }
        first_use.not_checked.extend(self.not_checked);
        let examined = self.examined.into_iter().zip(places).enumerate();
        let examinations = examined.filter_map(|(rule, (versions, at))| {
            versions.map(|versions| Examined { rule, at, versions })
        });
        Recording {
            findings: self.findings,
            examinations: examinations.collect(),
        }
    }

    /// Adds what was found in a component, as found through a reference to it.
    pub fn replay(&mut self, recording: &Recording<'a>, via: &'a Value) {
        if !self.is_full() {
            let findings = recording.findings.iter().cloned();
            self.findings.extend(findings.map(|finding| RawFinding {
                at: Cursor::through(via, finding.at.value),
                ..finding
            }));
        }
        for &Examined { rule, at, versions } in &recording.examinations {
            self.examine(rule, Cursor::through(via, at.value), versions);
        }
    }
}

/// What was found in a component, with one examination for each rule that made any.
pub(crate) struct Recording<'a> {
    findings: Vec<RawFinding<'a>>,
    examinations: Vec<Examined<'a>>,
}
