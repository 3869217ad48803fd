//! A mutant, what became of it, and the score of many.

use std::fmt;

use serde::Serialize;

/// What a mutant weakens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// A rule is switched off.
    Rule,
    /// One `applies` cell of a rule's table is switched off.
    Cell,
    /// The document schema loses one constraint, required name or closure.
    Schema,
}

impl Kind {
    /// All of them, in the order of reports.
    pub const ALL: [Self; 3] = [Self::Rule, Self::Cell, Self::Schema];
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// One weakening of a spec, and what became of it.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Mutant {
    /// What it weakens.
    pub kind: Kind,
    /// The rule that is switched off, or that owns the schema constraint.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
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
    /// What became of it.
    #[serde(flatten)]
    pub fate: Fate,
}

/// What became of a mutant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
pub enum Fate {
    /// A fixture or case no longer gives what is expected of it.
    Caught {
        /// The first one that noticed.
        caught_by: String,
    },
    /// No fixture notices it.
    Survived {
        /// Why a new fixture wouldn't either, where the schema seems to say the same elsewhere.
        #[serde(skip_serializing_if = "Option::is_none")]
        redundant: Option<String>,
    },
    /// It is a cell that no finding depends on.
    Inert {
        /// Why not.
        reason: String,
    },
}

/// How the mutants of one kind fared.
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
    /// The score of some mutants.
    pub fn of<'a>(mutants: impl IntoIterator<Item = &'a Mutant>) -> Self {
        let mut score = Self::default();
        for mutant in mutants {
            match mutant.fate {
                Fate::Caught { .. } => score.caught += 1,
                Fate::Survived { .. } => score.survived += 1,
                Fate::Inert { .. } => score.inert += 1,
            }
        }
        score
    }

    /// The share of the mutants that could be caught and were, rounded down to a tenth of a percent.
    pub fn percent(self) -> Option<f64> {
        let tenths = (1000 * self.caught).checked_div(self.caught + self.survived)?;
        Some(tenths as f64 / 10.0)
    }
}
