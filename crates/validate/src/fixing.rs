//! Fixes a source until nothing changes.

use std::hash::BuildHasher;

use mcprules_model::{Diagnostic, Fix, Report, Source};
use rustc_hash::{FxBuildHasher, FxHashSet};

/// A round mends one fault of YAML's syntax, or nearly all of a later stage. Fixing goes on while it
/// has read no more than this many bytes, and for some rounds however large the text is.
const MOST_BYTES: usize = 256 << 20;
const LEAST_ROUNDS: usize = 20;

/// Which fixes to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixes {
    /// Those that have one reading and lose nothing.
    Safe,
    /// Guesses and removals too.
    All,
}

/// A source after its fixes.
#[derive(Clone, Debug)]
pub struct Fixed {
    /// The new text, in the old one's encoding.
    pub source: Source,
    /// How many fixes were made. With none, the text is unchanged.
    pub count: usize,
    /// What validation says of the new text.
    pub report: Report,
}

pub(crate) fn fix(
    source: &Source,
    fixes: Fixes,
    validate: impl Fn(&Source) -> Result<Report, Diagnostic>,
) -> Result<Fixed, Diagnostic> {
    let mut fixed = Fixed {
        source: source.clone(),
        count: 0,
        report: validate(source)?,
    };
    let is_wanted = |fix: &Fix| fix.is_safe || fixes == Fixes::All;
    let mut seen = FxHashSet::from_iter([FxBuildHasher.hash_one(&source.text)]);
    let mut read = 0;
    while read < MOST_BYTES || seen.len() <= LEAST_ROUNDS {
        read += fixed.source.text.len();
        let offered = fixed
            .report
            .findings
            .iter()
            .filter_map(|it| it.fix.as_deref());
        let (safe, guesses): (Vec<_>, Vec<_>) = offered
            .filter(|it| is_wanted(it))
            .partition(|it| it.is_safe);
        // A safe fix may mend what a guess would remove.
        let next = (fixed.source.fixed(&safe)).or_else(|| fixed.source.fixed(&guesses));
        // A spec's own fixes may undo each other.
        let is_new = |(source, _): &(Source, _)| seen.insert(FxBuildHasher.hash_one(&source.text));
        let Some((source, count)) = next.filter(is_new) else {
            for finding in &mut fixed.report.findings {
                finding.fix.take_if(|fix| is_wanted(fix));
            }
            break;
        };
        fixed = Fixed {
            report: validate(&source)?,
            count: fixed.count + count,
            source,
        };
    }
    Ok(fixed)
}
