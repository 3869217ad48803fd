//! An entry on one kind of subject. Most entries have nothing to do on most subjects, and this
//! tells so without running them.

use std::sync::{Arc, OnceLock};

use mcprules_model::{McpTest, McpTypes, Segment, Select, SubjectShape, Value};

use super::compiled::Entry;
use crate::check::{Checker, Subject};
use crate::versions::Versions;

/// A set of member names, in which some share a bit. Two sets without a common bit have no common name.
#[derive(Clone, Copy)]
pub(crate) struct NameBits(u64);

impl NameBits {
    const ANY: Self = Self(u64::MAX);

    fn of_name(name: &str) -> u64 {
        let last = name.bytes().next_back().unwrap_or_default();
        1 << ((name.len() * 5 + usize::from(last)) % 64)
    }

    /// The names in a value. An object always has one, so that it meets [`Self::ANY`].
    pub fn of(value: &Value) -> Self {
        match value.as_object() {
            Some(object) => Self(
                object
                    .iter()
                    .fold(1, |bits, (name, _)| bits | Self::of_name(name)),
            ),
            None => Self::ANY,
        }
    }

    /// The names with which some pointers start.
    fn starting<'s>(selects: impl IntoIterator<Item = &'s Select>) -> Self {
        let bits = selects
            .into_iter()
            .map(|select| match select.segments().first() {
                Some(Segment::Name(name)) => Self::of_name(name),
                _ => Self::ANY.0,
            });
        Self(bits.fold(0, |all, bits| all | bits))
    }

    fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

#[derive(Clone)]
pub(crate) struct Placed {
    pub entry: Arc<Entry>,
    derived: OnceLock<Derived>,
}

/// What follows from the entry and the kind of subject.
#[derive(Clone)]
struct Derived {
    /// The versions that `with` and `without` leave, if it has either.
    with_facts: Option<u64>,
    /// The versions outside which it surely reports nothing.
    reporting: Option<u64>,
    selects: NameBits,
    examines: NameBits,
}

impl Placed {
    pub fn new(entry: Arc<Entry>) -> Self {
        Self {
            entry,
            derived: OnceLock::new(),
        }
    }

    /// `names` are those in the subject.
    pub fn run<'a>(
        &self,
        checker: &mut Checker<'a, '_>,
        subject: &Subject<'a, '_>,
        names: NameBits,
    ) -> Option<()> {
        let (entry, versions) = (&self.entry, self.entry.in_range(checker.versions)?);
        let derived = (self.derived)
            .get_or_init(|| Derived::new(entry, checker.types(), subject.shape, versions));
        let narrowed = derived
            .with_facts
            .map_or(Some(versions), |bits| versions.within(bits).any());
        let selects = narrowed.is_some() && derived.selects.meets(names);
        if !selects && !derived.examines.meets(names) {
            return None;
        }
        let is_quiet = !selects
            || derived
                .reporting
                .is_some_and(|bits| versions.bits & bits == 0);
        // Even `when` can report, if it is too costly.
        if is_quiet
            && entry.when.is_none()
            && checker.log.needs_no_more(checker.rule, versions.bits)
        {
            return None;
        }
        entry.run(checker, *subject, versions, narrowed)
    }
}

impl Derived {
    fn new(entry: &Entry, types: &McpTypes, subject: &SubjectShape, versions: Versions) -> Self {
        let (written, all) = (&entry.written, versions.with_bits(u64::MAX));
        let own = subject.mcp_type.as_ref().and_then(|name| types.get(name));
        let has_facts = written.versions.with.is_some() || written.versions.without.is_some();
        let selects_by_presence =
            !written.select.is_empty() && written.mcp != Some(McpTest::Required);
        Self {
            with_facts: has_facts
                .then(|| entry.with_facts(all, types, own).map_or(0, |it| it.bits)),
            reporting: entry
                .surely_quiet_outside(types, subject, all)
                .map(|it| it.bits),
            selects: if selects_by_presence {
                NameBits::starting(written.select.iter())
            } else {
                NameBits::ANY
            },
            examines: NameBits::starting(&written.examines),
        }
    }
}
