//! The protocol versions in which something holds.

use serde::Deserialize;

/// Some protocol versions. Being dates, they compare as text.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(
    untagged,
    expecting = "write `true`, `false`, `{from: VERSION, until: VERSION}` or a list of such ranges"
)]
pub enum When {
    /// All or none.
    Always(bool),
    /// Those of several ranges.
    Ranges(Vec<VersionRange>),
    /// Those of one range.
    Range(VersionRange),
}

/// The versions from one to another, both included. Without an end it carries on into later ones.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VersionRange {
    /// The first, unless it is MCP's first.
    pub from: Option<String>,
    /// The last, if there is one.
    pub until: Option<String>,
}

/// Whether a version lies between two ends, each of which is included or else open.
#[inline]
pub(crate) fn is_between(version: &str, from: &Option<String>, until: &Option<String>) -> bool {
    from.as_deref().is_none_or(|first| first <= version)
        && until.as_deref().is_none_or(|last| version <= last)
}

/// Fails, saying why, if a range ends before it starts.
pub(crate) fn check_order(from: &Option<String>, until: &Option<String>) -> Result<(), String> {
    match (from, until) {
        (Some(first), Some(last)) if last < first => Err(format!(
            "the range from {first} until {last} has no version"
        )),
        _ => Ok(()),
    }
}

impl When {
    /// Whether it is all versions, known or not.
    #[inline]
    pub fn is_always(&self) -> bool {
        matches!(self, Self::Always(true))
    }

    /// Whether a version is one of them.
    #[inline]
    pub fn contains(&self, version: &str) -> bool {
        let is_inside = |range: &VersionRange| is_between(version, &range.from, &range.until);
        self.is_always() || self.ranges().iter().any(is_inside)
    }

    /// The first version, for a message that says since when something holds.
    pub fn first(&self) -> &str {
        let starts = self.ranges().iter().map(|range| range.from.as_deref());
        starts.min().flatten().unwrap_or("its first version")
    }

    /// Its ranges; none if it is all versions or no version.
    pub fn ranges(&self) -> &[VersionRange] {
        match self {
            Self::Always(_) => &[],
            Self::Range(range) => std::slice::from_ref(range),
            Self::Ranges(ranges) => ranges,
        }
    }

    pub(crate) fn always() -> Self {
        Self::Always(true)
    }
}

impl Default for When {
    fn default() -> Self {
        Self::Always(false)
    }
}
