//! What the checks found and looked at, before it is given paths.

use mcprules_model::{Detail, MAX_FINDINGS, Severity, Value};

use crate::cursor::Cursor;
use crate::versions::Versions;

/// A finding that knows its values but not yet their paths.
#[derive(Clone, Debug)]
pub(crate) struct Draft<'a> {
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
}

impl<'a> Draft<'a> {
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
        }
    }

    pub fn help(&mut self, help: impl Into<String>) -> &mut Self {
        self.help = Some(help.into());
        self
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

/// One value that a rule looked at.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Look<'a> {
    pub rule: usize,
    pub at: Cursor<'a>,
    pub versions: u64,
}

/// The findings and examinations of some part of a validation.
#[derive(Debug)]
pub(crate) struct Log<'a> {
    pub drafts: Vec<Draft<'a>>,
    /// For each rule that examined something, the versions that it did so for.
    pub examined: Vec<Option<u64>>,
    /// Every examination, when tracing.
    pub looks: Option<Vec<Look<'a>>>,
}

impl<'a> Log<'a> {
    pub fn new(rules: usize, tracing: bool) -> Self {
        Self {
            drafts: Vec::new(),
            examined: vec![None; rules],
            looks: tracing.then(Vec::new),
        }
    }

    /// Whether there are too many findings to report, so that looking for more is of no use.
    pub fn is_full(&self) -> bool {
        self.drafts.len() > MAX_FINDINGS
    }

    pub fn has_errors(&self) -> bool {
        self.drafts.iter().any(|d| d.severity == Severity::Error)
    }

    pub fn look(&mut self, look: Look<'a>) {
        *self.examined[look.rule].get_or_insert(0) |= look.versions;
        if let Some(looks) = &mut self.looks {
            looks.push(look);
        }
    }

    pub fn append(&mut self, other: Self) {
        for (mine, theirs) in self.examined.iter_mut().zip(other.examined) {
            if let Some(versions) = theirs {
                *mine.get_or_insert(0) |= versions;
            }
        }
        if !self.is_full() {
            self.drafts.extend(other.drafts);
        }
        if let Some(looks) = &mut self.looks {
            looks.extend(other.looks.into_iter().flatten());
        }
    }

    /// Forgets all but what some rules found and looked at.
    pub fn retain(&mut self, is_kept: impl Fn(usize) -> bool) {
        self.drafts.retain(|draft| is_kept(draft.rule));
        for (rule, versions) in self.examined.iter_mut().enumerate() {
            versions.take_if(|_| !is_kept(rule));
        }
        if let Some(looks) = &mut self.looks {
            looks.retain(|look| is_kept(look.rule));
        }
    }

    /// Keeps this log of a component for replay. Its whole trace is given to `first_use` alone.
    pub fn record(self, component: Cursor<'a>, first_use: &mut Self) -> Recording<'a> {
        let mut places = vec![component; self.examined.len()];
        for look in self.looks.into_iter().flatten() {
            places[look.rule] = look.at;
            first_use.look(look);
        }
        let examined = self.examined.into_iter().zip(places).enumerate();
        let looks = examined.filter_map(|(rule, (versions, at))| {
            Some(Look {
                rule,
                at,
                versions: versions?,
            })
        });
        Recording {
            drafts: self.drafts,
            looks: looks.collect(),
        }
    }

    /// Adds what was found in a component, as found through a reference to it.
    pub fn replay(&mut self, recording: &Recording<'a>, via: &'a Value) {
        let moved = |at| Cursor {
            via: Some(via),
            ..at
        };
        if !self.is_full() {
            let drafts = recording.drafts.iter().cloned();
            self.drafts.extend(drafts.map(|draft| Draft {
                at: moved(draft.at),
                ..draft
            }));
        }
        for look in &recording.looks {
            self.look(Look {
                at: moved(look.at),
                ..*look
            });
        }
    }
}

/// What was found in a component, with one examination for each rule that made any.
pub(crate) struct Recording<'a> {
    drafts: Vec<Draft<'a>>,
    looks: Vec<Look<'a>>,
}

/// What a check reports to. It stands for one rule, on one subject.
pub(crate) struct Judge<'a, 'log> {
    pub rule: usize,
    /// The subject's versions to which the rule applies.
    pub versions: Versions<'a>,
    pub log: &'log mut Log<'a>,
}

impl<'a> Judge<'a, '_> {
    /// Those of the versions that meet a condition, unless there are none.
    pub fn among(&self, condition: impl Fn(&str) -> bool) -> Option<Versions<'a>> {
        self.versions.filter(condition).any()
    }

    /// Notes that the rule had something to check. Without this, it never counts as passed.
    pub fn examine(&mut self, at: Cursor<'a>) {
        self.examine_for(self.versions, at);
    }

    pub fn examine_for(&mut self, versions: Versions, at: Cursor<'a>) {
        let (rule, versions) = (self.rule, versions.bits);
        self.log.look(Look { rule, at, versions });
    }

    pub fn error(&mut self, at: Cursor<'a>, message: impl Into<String>) -> &mut Draft<'a> {
        self.report(Severity::Error, at, message)
    }

    pub fn warning(&mut self, at: Cursor<'a>, message: impl Into<String>) -> &mut Draft<'a> {
        self.report(Severity::Warning, at, message)
    }

    pub fn report(
        &mut self,
        severity: Severity,
        at: Cursor<'a>,
        message: impl Into<String>,
    ) -> &mut Draft<'a> {
        if self.log.is_full() {
            self.log.drafts.pop();
        }
        let draft = Draft::new(self.rule, severity, at, message.into());
        self.log.drafts.push_mut(draft).only(self.versions)
    }
}
