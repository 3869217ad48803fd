//! What became of each mutant, as plain data. It serializes to what `coverage --mutate` prints.

use serde::{Serialize, Serializer};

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
    /// The cells that no finding depends on.
    pub inert: Vec<Mutant>,
    /// The mutants under which a fixture or case no longer gives what is expected of it.
    pub caught: Vec<Mutant>,
}

fn as_map<S: Serializer>(scores: &[(&str, Score)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(scores.iter().copied())
}

/// One weakening of a spec.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Mutant {
    /// What it weakens: a whole `rule`, one `cell` of a rule's table, or the `schema`.
    pub kind: &'static str,
    /// The rule that is switched off, or that owns the schema constraint.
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
    /// Why a cell is inert.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'static str>,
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
    pub(super) fn new(mutants: Vec<Mutant>, left_out: Vec<String>) -> Self {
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
            scores: (["rule", "cell", "schema", "all"].map(|kind| (kind, score(kind)))).into(),
            left_out,
            survivors,
            inert,
            caught,
        }
    }
}
