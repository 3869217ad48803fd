//! Fixes a source until nothing changes.

use std::hash::BuildHasher;

use mcprules_model::{Diagnostic, Fix, Report, Source, Stage};
use rustc_hash::{FxBuildHasher, FxHashSet};

/// A round makes nearly all fixes of one stage, but some faults of syntax take one each. Fixing goes
/// on while it has read no more than this many bytes, and for some rounds however large the text is.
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
    // A spec's own fixes may undo each other, so a text that comes again ends the fixing.
    let hash = |source: &Source| FxBuildHasher.hash_one(&source.text);
    let mut seen = FxHashSet::from_iter([hash(source)]);
    let mut read = 0;
    while read < MOST_BYTES || seen.len() <= LEAST_ROUNDS {
        read += fixed.source.text.len();
        match round(&fixed.source, &fixed.report, is_wanted) {
            Some((source, count)) if seen.insert(hash(&source)) => {
                fixed = Fixed {
                    report: validate(&source)?,
                    count: fixed.count + count,
                    source,
                }
            }
            _ => {
                // What is left can't be made, so the report must not offer it.
                for finding in &mut fixed.report.findings {
                    finding.fix.take_if(|fix| is_wanted(fix));
                }
                break;
            }
        }
    }
    Ok(fixed)
}

/// A source after those of its report's fixes that can be made at once, and how many they are.
fn round(
    source: &Source,
    report: &Report,
    is_wanted: impl Fn(&Fix) -> bool,
) -> Option<(Source, usize)> {
    let offered = report.findings.iter().filter_map(|it| it.fix.as_deref());
    let wanted = Vec::from_iter(offered.filter(|it| is_wanted(it)));
    if report.stopped_at == Some(Stage::Decoding)
        && !wanted.is_empty()
        && let Some(fixed) = source.with_yaml_fixed(is_wanted)
    {
        return Some(fixed);
    }
    let (safe, guesses): (Vec<_>, Vec<_>) = wanted.into_iter().partition(|it| it.is_safe);
    // A safe fix may mend what a guess would remove.
    source.fixed(&safe).or_else(|| source.fixed(&guesses))
}
