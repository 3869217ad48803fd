//! A quick test that two sets of member names have none in common.

/// A set of names, in which some share a bit. Two sets without a common bit have no common name.
#[derive(Clone, Copy, Debug)]
pub struct NameBits(u64);

impl NameBits {
    /// The empty set.
    pub const NONE: Self = Self(0);
    /// The set that meets every other but the empty one.
    pub const ANY: Self = Self(u64::MAX);

    /// The set of one name.
    #[inline]
    pub fn of(name: &str) -> Self {
        let [first, last] = [name.as_bytes().first(), name.as_bytes().last()]
            .map(|byte| usize::from(byte.copied().unwrap_or_default()));
        Self(1 << ((name.len() * 5 + first * 3 + last) % 64))
    }

    /// The union with another set.
    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether a name may be in both sets.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}
