//! One citation as a page shows it.

use mcprules_model::{Citation, Finding, Outcome};

use crate::listing::Listing;
use crate::prose::Prose;

/// A cited fragment, with what running it showed.
pub struct Example<'a> {
    pub citation: &'a Citation,
    /// Its address on the rule's page.
    pub anchor: String,
    /// What tells it from the page's other examples.
    pub title: String,
    pub is_executed: bool,
    /// What the fixture says about itself.
    pub caption: Prose,
    /// The fragment's scope, or the MCP version that the operation is for.
    pub protocol_versions: Vec<String>,
    /// What leads to the fragment, in a view, merge or projection case.
    pub operation: Option<Steps>,
    /// The whole document, where its text alone gives the same findings.
    pub document: Option<String>,
    pub fragment: Listing,
    /// The fragment in its place, where it says too little alone.
    pub surroundings: Option<Listing>,
    /// More of the document, should that be needed: the widest first.
    pub(super) wider: Vec<Listing>,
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

/// The least change that mends a failing example.
pub struct Fix<'a> {
    pub origin: FixOrigin<'a>,
    /// Whether it leaves none of the example's findings.
    pub is_complete: bool,
    pub diff: Listing,
}

/// Where a fix comes from.
pub enum FixOrigin<'a> {
    /// The findings' own fixes, which this command applies.
    Findings(&'static str),
    /// A passing example that is nearly the same.
    Twin(&'a Citation),
}

impl Fix<'_> {
    pub fn heading(&self) -> &'static str {
        match self.origin {
            _ if !self.is_complete => "Part of the fix",
            FixOrigin::Twin(twin) if twin.outcome == Outcome::NotApplicable => {
                "The fix, out of the rule's reach"
            }
            _ => "The fix",
        }
    }
}

impl<'a> Example<'a> {
    /// An example with nothing but its code.
    pub(super) fn new(citation: &'a Citation, fragment: Listing) -> Self {
        Self {
            citation,
            anchor: String::new(),
            title: String::new(),
            is_executed: false,
            caption: Prose::default(),
            protocol_versions: Vec::new(),
            operation: None,
            document: None,
            fragment,
            surroundings: None,
            wider: Vec::new(),
            remarks: Vec::new(),
            fix: None,
        }
    }

    /// The one listing that an HTML page shows.
    pub fn shown(&self) -> &Listing {
        self.surroundings.as_ref().unwrap_or(&self.fragment)
    }

    pub fn heading(&self) -> &'static str {
        match self.citation.outcome {
            Outcome::Passes => "Valid example",
            Outcome::Error => "Invalid example",
            Outcome::Warning => "Warning example",
            Outcome::NotApplicable => "Example where the rule does not apply",
            Outcome::Other(_) => "Example",
        }
    }

    /// What an operation ends in.
    pub fn ending(&self) -> &'static str {
        if self.fails() { "Failure" } else { "Output" }
    }

    pub fn fails(&self) -> bool {
        matches!(self.citation.outcome, Outcome::Error | Outcome::Warning)
    }
}
