//! Sets of a spec's protocol versions.

use mcprules_model::{SCOPE, Value, When};

/// The most protocol versions that a spec can have.
pub(crate) const MAX_VERSIONS: usize = 64;

/// Some of a spec's protocol versions, one bit for each.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Versions<'a> {
    pub bits: u64,
    known: &'a [String],
}

impl<'a> Versions<'a> {
    pub fn all(known: &'a [String]) -> Self {
        let bits = (0..known.len()).map(|index| 1 << index).sum();
        Self { bits, known }
    }

    pub fn with_bits(self, bits: u64) -> Self {
        Self { bits, ..self }
    }

    pub fn within(self, bits: u64) -> Self {
        self.with_bits(self.bits & bits)
    }

    pub fn without(self, other: Self) -> Self {
        self.within(!other.bits)
    }

    /// The versions that a declaration lists, or else these, which it inherits.
    pub fn scope_of(self, declaration: &Value) -> Self {
        let Some(listed) = declaration.get(SCOPE) else {
            return self;
        };
        // A longer list has repeats, which the schema reports.
        let index = |item: &Value| self.known.iter().position(|v| Some(&**v) == item.as_str());
        let indexes = listed.items().iter().take(MAX_VERSIONS).filter_map(index);
        self.with_bits(indexes.fold(0, |bits, index| bits | 1 << index))
    }

    /// Each version's bit and date, oldest first.
    pub fn each(self) -> impl Iterator<Item = (u64, &'a str)> {
        let all = self.known.iter().enumerate();
        let all = all.map(|(index, date)| (1 << index, date.as_str()));
        all.filter(move |(bit, _)| self.bits & bit != 0)
    }

    pub fn dates(self) -> impl Iterator<Item = &'a str> {
        self.each().map(|(_, date)| date)
    }

    pub fn filter(self, keep: impl Fn(&str) -> bool) -> Self {
        let kept = self.each().filter(|(_, date)| keep(date));
        self.with_bits(kept.map(|(bit, _)| bit).sum())
    }

    /// Those in which a fact holds; none if the types lack it.
    pub fn having(self, fact: Option<&When>) -> Self {
        match fact {
            Some(When::Always(true)) => self,
            Some(when) => self.filter(|version| when.contains(version)),
            None => self.within(0),
        }
    }

    /// Those in which it doesn't.
    pub fn lacking(self, fact: Option<&When>) -> Self {
        self.without(self.having(fact))
    }

    /// These versions, unless there are none.
    pub fn any(self) -> Option<Self> {
        (self.bits != 0).then_some(self)
    }

    /// The versions as prose, such as `MCP 2025-06-18 and 2025-11-25`.
    pub fn prose(self) -> String {
        format!("MCP {}", mcprules_model::text::listed(self.dates(), "and"))
    }
}
