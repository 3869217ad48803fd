//! Runs candidates under two specs, and keeps the plainest that they judge differently.

use std::borrow::Cow;
use std::ops::ControlFlow;

use mcprules_model::{Finding, Path, Report, SCOPE, Severity, Source, Syntax, Value};
use mcprules_validate::Validator;

use crate::retarget::retarget_tree;
use crate::tree::{children, without};

/// After so many witnesses that show more than one thing, the best of them will do.
const PATIENCE: usize = 6;
/// The most candidates that one search runs.
const BUDGET: usize = 6_000;
/// A longer list is long for a reason, and to try without each of its items takes quadratic time.
const LONGEST_SHRUNK: usize = 50;

/// A document that two specs judge differently.
#[derive(Clone, Debug, PartialEq)]
pub struct Witness {
    /// The document. Where the specs expect different versions in `mcpdesc`, it has the second's,
    /// and the first has judged it with its own.
    pub document: Value,
    /// What each spec reports on it.
    pub reports: [Report; 2],
}

/// How much a witness shows beside the one thing. Less is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Noise {
    /// The errors that both specs report.
    shared_errors: usize,
    /// The most findings that one spec has and the other lacks.
    most_own: usize,
    findings: usize,
}

impl Witness {
    /// The document as YAML.
    pub fn yaml(&self) -> String {
        let mut text = Vec::new();
        mcprules_views::write(&mut text, Syntax::Yaml, &self.document).ok();
        String::from_utf8_lossy(&text).into()
    }

    /// The findings of the first spec (0) or the second (1) that the other doesn't have.
    pub fn only(&self, side: usize) -> impl Iterator<Item = &Finding> {
        fn identity(it: &Finding) -> impl PartialEq {
            let detail = (it.detail.as_ref()).map(|it| (&it.kind, &it.member, &it.keyword));
            (
                &it.rule,
                it.severity,
                &it.path,
                &it.protocol_versions,
                detail,
            )
        }
        let [first, second] = &self.reports;
        let (own, other) = if side == 0 {
            (first, second)
        } else {
            (second, first)
        };
        let is_shared = |it: &Finding| {
            other
                .findings
                .iter()
                .any(|its| identity(its) == identity(it))
        };
        own.findings.iter().filter(move |it| !is_shared(it))
    }

    /// Whether it shows one thing only. An old protocol version brings a warning of its own, which
    /// nothing can remove.
    fn is_plain(&self) -> bool {
        let beside = self.reports[0]
            .findings
            .iter()
            .filter(|it| it.path.name() != Some(SCOPE));
        let noise = self.noise();
        noise.shared_errors == 0 && noise.most_own == 1 && beside.count() <= self.only(0).count()
    }

    /// Whether it has no more findings than another, and none of a new sort.
    fn is_part_of(&self, other: &Self) -> bool {
        let kind = |it: &Finding| {
            it.detail
                .as_ref()
                .map(|it| (it.kind.clone(), it.member.clone()))
        };
        let is_within = |(ours, theirs): (&Report, &Report)| {
            let is_known = |it: &Finding| {
                (theirs.findings.iter())
                    .any(|known| known.rule == it.rule && kind(known) == kind(it))
            };
            ours.findings.iter().all(is_known)
        };
        self.noise() <= other.noise() && self.reports.iter().zip(&other.reports).all(is_within)
    }

    fn noise(&self) -> Noise {
        let own_errors = self.only(0).filter(|it| it.severity == Severity::Error);
        Noise {
            shared_errors: self.reports[0].errors().count() - own_errors.count(),
            most_own: self.only(0).count().max(self.only(1).count()),
            findings: self.reports.iter().map(|it| it.findings.len()).sum(),
        }
    }
}

/// One of the two specs of a search.
pub(super) struct Side<'a> {
    pub validator: &'a Validator,
    /// What it expects in `mcpdesc`.
    pub version: &'a str,
}

pub(super) struct Search<'a> {
    sides: [Side<'a>; 2],
    /// Whether the first side's report makes it worth asking the second.
    is_promising: &'a dyn Fn(&Report) -> bool,
    is_wanted: &'a dyn Fn(&Witness) -> bool,
    pub best: Option<Witness>,
    /// How many more witnesses to look for.
    patience: usize,
    /// How many more candidates may be run.
    budget: usize,
}

impl<'a> Search<'a> {
    pub fn new(
        sides: [Side<'a>; 2],
        is_promising: &'a dyn Fn(&Report) -> bool,
        is_wanted: &'a dyn Fn(&Witness) -> bool,
    ) -> Self {
        Self {
            sides,
            is_promising,
            is_wanted,
            best: None,
            patience: PATIENCE,
            budget: BUDGET,
        }
    }

    /// Renews the budget, and tells whether there is anything left to look for.
    pub fn resume(&mut self) -> bool {
        self.budget = BUDGET;
        self.patience > 0
    }

    /// Tries documents that are much alike. Breaks once the search can end.
    pub fn try_all(&mut self, documents: impl IntoIterator<Item = Value>) -> ControlFlow<()> {
        let mut found: Option<Witness> = None;
        for document in documents.into_iter().take(self.budget) {
            self.budget -= 1;
            let Some(witness) = self.judge(document) else {
                continue;
            };
            if found.as_ref().is_none_or(|it| witness.noise() < it.noise()) {
                found = Some(witness);
            }
            if found.as_ref().is_some_and(|it| it.noise().findings == 1) {
                break;
            }
        }
        if let Some(found) = found.map(|witness| self.repaired(self.shrunk(witness))) {
            self.patience = match found.is_plain() {
                true => 0,
                false => self.patience.saturating_sub(1),
            };
            if (self.best.as_ref()).is_none_or(|best| found.noise() < best.noise()) {
                self.best = Some(found);
            }
        }
        match self.patience == 0 || self.budget == 0 {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }

    /// A document as a witness, if it is a wanted one.
    fn judge(&self, mut document: Value) -> Option<Witness> {
        let [old, new] = &self.sides;
        retarget_tree(&mut document, old.version, new.version);
        let mut for_old = Cow::Borrowed(&document);
        if old.version != new.version {
            retarget_tree(for_old.to_mut(), new.version, old.version);
        }
        let first = old.validator.validate_value(&for_old).ok()?;
        if !(self.is_promising)(&first) {
            return None;
        }
        let reports = [first, new.validator.validate_value(&document).ok()?];
        let witness = Witness { document, reports };
        let differs = witness.only(0).chain(witness.only(1)).next().is_some();
        (differs && (self.is_wanted)(&witness)).then_some(witness)
    }

    /// A witness with the fixes of the findings that both specs have, if those make it plainer.
    fn repaired(&self, witness: Witness) -> Witness {
        let is_shared = |it: &&Finding| witness.only(0).all(|own| own != *it);
        let shared = witness.reports[0].findings.iter().filter(is_shared);
        let fixes = Vec::from_iter(shared.filter_map(|it| it.fix.as_deref()));
        if fixes.is_empty() {
            return witness;
        }
        let fixed = Source::new("witness.yaml", witness.yaml()).fixed(&fixes);
        let repaired = fixed.and_then(|(source, _)| self.judge(source.decode().ok()?.value));
        match repaired {
            Some(repaired) if repaired.noise() < witness.noise() => repaired,
            _ => witness,
        }
    }

    /// A witness without all that it can lose. One loss can allow another, as of a tag and its use.
    fn shrunk(&self, mut witness: Witness) -> Witness {
        while self.shrink(&mut witness, &Path::default()) {}
        witness
    }

    /// Drops what it can at and below a path, and tells whether there was anything.
    fn shrink(&self, witness: &mut Witness, path: &Path) -> bool {
        let steps = |witness: &Witness| {
            let value = witness.document.at(path).unwrap_or(&Value::Null);
            Vec::from_iter(children(value).map(|(step, _)| step))
        };
        if steps(witness).len() > LONGEST_SHRUNK {
            return false;
        }
        let mut has_shrunk = false;
        for step in steps(witness).into_iter().rev() {
            let smaller = || {
                let mut document = witness.document.clone();
                let holder = document.at_mut(path)?;
                *holder = without(holder, &step)?;
                // A scope without a version is implausible even where a schema allows it.
                if path.name() == Some(SCOPE) && holder.items().is_empty() {
                    return None;
                }
                self.judge(document).filter(|it| it.is_part_of(witness))
            };
            if let Some(smaller) = smaller() {
                (*witness, has_shrunk) = (smaller, true);
            }
        }
        for step in steps(witness) {
            has_shrunk |= self.shrink(witness, &path.join(step));
        }
        has_shrunk
    }
}
