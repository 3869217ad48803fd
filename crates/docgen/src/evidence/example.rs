//! One citation as a page shows it.

use mcprules_model::{Citation, Finding, Outcome};

use crate::listing::Listing;
use crate::prose::Prose;

/// A cited fragment, with what running it showed.
pub struct Example<'a> {
    pub citation: &'a Citation,
    pub is_executed: bool,
    /// What the fixture says about itself.
    pub caption: Prose,
    /// The MCP versions that the document declares, or that the operation is for.
    pub protocol_versions: Vec<String>,
    /// What leads to the fragment, in a view, merge or projection case.
    pub operation: Option<Steps>,
    pub fragment: Listing,
    /// The fragment in its place, where it is a single value.
    pub surroundings: Option<Listing>,
    pub remarks: Vec<Remark>,
    pub fix: Option<Fix<'a>>,
}

/// What leads to a case's output or failure.
pub struct Steps {
    /// Each input's file name and text.
    pub inputs: Vec<(String, Listing)>,
    /// The command line that performs it.
    pub command: Listing,
}

/// A finding in an example. An operation's failure is shown as one at the root.
pub struct Remark {
    pub finding: Finding,
    /// The offending line, and its number in the fragment.
    pub line: Option<(usize, String)>,
}

/// How a failing example differs from its passing twin.
pub struct Fix<'a> {
    pub twin: &'a Citation,
    pub diff: Listing,
}

impl Fix<'_> {
    pub fn heading(&self) -> &'static str {
        match self.twin.outcome {
            Outcome::NotApplicable => "The fix, out of the rule's reach",
            _ => "The fix",
        }
    }
}

impl Example<'_> {
    pub fn heading(&self) -> &'static str {
        match self.citation.outcome {
            Outcome::Passes => "Valid example",
            Outcome::Error => "Invalid example",
            Outcome::Warning => "Warning example",
            Outcome::NotApplicable => "Example where the rule does not apply",
            Outcome::Other(_) => "Example",
        }
    }

    /// What the fragment is to an operation.
    pub fn ending(&self) -> &'static str {
        if self.fails() { "Failure" } else { "Output" }
    }

    pub fn fails(&self) -> bool {
        matches!(self.citation.outcome, Outcome::Error | Outcome::Warning)
    }
}
