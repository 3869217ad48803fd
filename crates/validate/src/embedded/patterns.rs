//! Whether a regular expression is valid, and what it will ask of the engine.

/// The rest of a pattern after each backslash that opens an escape.
fn escapes(pattern: &str) -> impl Iterator<Item = &str> {
    fn after_backslash(text: &str) -> Option<&str> {
        Some(text.split_once('\\')?.1)
    }
    std::iter::successors(after_backslash(pattern), |rest| {
        after_backslash(rest.strip_prefix('\\').unwrap_or(rest))
    })
}

/// Whether a pattern is a regular expression of ECMA-262.
pub(super) fn is_valid(pattern: &str) -> bool {
    let mut properties = escapes(pattern).filter_map(|escape| {
        let braced = escape.strip_prefix(['p', 'P'])?.strip_prefix('{')?;
        Some(braced.split_once('}')?.0)
    });
    jsonschema_regex::is_valid_ecma_regex(pattern) && properties.all(is_property)
}

/// Whether `\p{name}` means anything. Unlike other dialects, ECMA-262 needs `sc=` before a script.
fn is_property(name: &str) -> bool {
    let is_known = |name: &str| regex_syntax::parse(&format!("\\p{{{name}}}")).is_ok();
    // The tables leave these out.
    let value = name.rsplit('=').next().unwrap_or(name);
    matches!(
        value,
        "Cs" | "Surrogate" | "CWKCF" | "Changes_When_NFKC_Casefolded"
    ) || (is_known(name) && !is_known(&format!("sc={name}")))
}

/// Whether a pattern has `\b` or `\B`.
pub(super) fn has_word_boundary(pattern: &str) -> bool {
    escapes(pattern).any(|escape| escape.starts_with(['b', 'B']))
}

/// Whether a pattern needs a backtracking engine.
pub(super) fn backtracks(pattern: &str) -> bool {
    let looks_around = ["(?=", "(?!", "(?<=", "(?<!"]
        .iter()
        .any(|opening| pattern.contains(opening));
    looks_around
        || escapes(pattern).any(|escape| escape.starts_with(|c| matches!(c, '1'..='9' | 'k')))
}

/// Whether a pattern can take far more time or memory than its length suggests, or has a word
/// boundary. Only these need an engine to be chosen and limited.
pub(super) fn is_costly(pattern: &str) -> bool {
    let counts = pattern.split('{').skip(1).filter_map(|rest| {
        let (range, _) = rest.split_once('}')?;
        range.trim_end_matches(',').rsplit(',').next()?.parse().ok()
    });
    counts.fold(0, usize::saturating_add) >= 100
        || pattern.contains("){")
        || escapes(pattern).any(|escape| escape.starts_with(['p', 'P']))
        || has_word_boundary(pattern)
        || backtracks(pattern)
}

/// Whether even translating a pattern takes too long: it is parsed anew for each of some escapes.
pub(super) fn is_unwieldy(pattern: &str) -> bool {
    let passes = escapes(pattern).filter(|escape| escape.starts_with(['c', '0', 'b']));
    passes.count().saturating_mul(pattern.len()) > 1_000_000
}
