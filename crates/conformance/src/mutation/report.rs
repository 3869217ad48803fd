//! What became of each mutant, as plain data. It serializes to what `coverage --mutate` prints.

use serde::{Serialize, Serializer};

use crate::expectations::Expectation;

const KINDS: [&str; 6] = ["rule", "cell", "schema", "check", "type", "all"];

/// The mutants of a spec, by what became of them.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MutationReport {
    /// The score of each [kind](Mutant::kind) of mutant, then that of `all`.
    #[serde(serialize_with = "as_map")]
    pub scores: Vec<(&'static str, Score)>,
    /// The fixtures that have no expectation or don't meet it. They can catch nothing.
    pub left_out: Vec<String>,
    /// The mutants that no fixture notices.
    pub survivors: Vec<Mutant>,
    /// The cells and the facts of types that no finding depends on.
    pub inert: Vec<Mutant>,
    /// The mutants under which a fixture or case no longer gives what is expected of it.
    pub caught: Vec<Mutant>,
    /// The fixtures that were made for survivors, which count as caught by them.
    pub written: Vec<NewFixture>,
}

/// A generated fixture.
#[derive(Clone, Debug, Serialize)]
pub struct NewFixture {
    /// Its name, such as `expected-invalid/tag-name-empty.yaml`.
    pub name: String,
    /// Its content.
    #[serde(skip)]
    pub text: String,
    /// The findings that it must yield.
    pub expectation: Expectation,
}

fn as_map<S: Serializer>(scores: &[(&str, Score)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(scores.iter().copied())
}

/// One weakening of a spec.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Mutant {
    /// What it weakens: a whole `rule`, one `cell` of a rule's table, the `schema`, the entry of
    /// a `check`, or a fact of a `type`.
    pub kind: &'static str,
    /// The rule that is weakened, or that owns the schema constraint. For a type it is one whose
    /// finding changes, and empty if none is known.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub rule: String,
    /// The version of a cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub protocol_version: Option<String>,
    /// The keyword of a schema mutant, such as `#/$defs/tag/required`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pointer: Option<String>,
    /// The name that is no longer required.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The index of a check's entry.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entry: Option<usize>,
    /// The weakening, in words.
    pub description: String,
    /// The file that it would edit, as reports show it.
    pub file: String,
    /// The line there.
    pub line: usize,
    /// The first fixture or case that noticed it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caught_by: Option<String>,
    /// Why no fixture could catch a survivor, where the schema says the same elsewhere.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub redundant: Option<String>,
    /// Whether the generator has looked for a document that catches a survivor, and found none.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unwitnessed: bool,
    /// Why it is inert.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'static str>,
}

impl Mutant {
    pub(super) fn new(kind: &'static str, rule: &str, description: String) -> Self {
        Self {
            kind,
            rule: rule.into(),
            description,
            ..Self::default()
        }
    }

    /// Whether it has survived, and nothing speaks against a fixture that would catch it.
    pub fn is_open(&self) -> bool {
        self.caught_by.is_none()
            && self.redundant.is_none()
            && self.reason.is_none()
            && !self.unwitnessed
    }

    /// Notes that it changes a finding of a rule in some document.
    pub(super) fn notice(&mut self, rule: &str) {
        (self.redundant, self.reason, self.unwitnessed) = (None, None, false);
        if self.rule.is_empty() {
            self.rule = rule.into();
        }
    }
}

/// How some mutants fared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Score {
    /// Those that a fixture notices.
    pub caught: usize,
    /// Those that none does.
    pub survived: usize,
    /// Those that none could. They count neither way.
    pub inert: usize,
}

impl Score {
    /// The share of the mutants that could be caught and were, rounded down to a tenth of a percent.
    pub fn percent(self) -> Option<f64> {
        let tenths = (1000 * self.caught).checked_div(self.caught + self.survived)?;
        Some(tenths as f64 / 10.0)
    }
}

impl MutationReport {
    pub(super) fn new(
        mutants: Vec<Mutant>,
        left_out: Vec<String>,
        written: Vec<NewFixture>,
    ) -> Self {
        let (caught, rest): (Vec<_>, _) =
            mutants.into_iter().partition(|it| it.caught_by.is_some());
        let (inert, survivors): (Vec<_>, _) = rest.into_iter().partition(|it| it.reason.is_some());
        let score = |kind| {
            let is_counted = |it: &&Mutant| kind == "all" || kind == it.kind;
            let count = |mutants: &[Mutant]| mutants.iter().filter(is_counted).count();
            Score {
                caught: count(&caught),
                survived: count(&survivors),
                inert: count(&inert),
            }
        };
        Self {
            scores: (KINDS.map(|kind| (kind, score(kind)))).into(),
            left_out,
            survivors,
            inert,
            caught,
            written,
        }
    }
}
