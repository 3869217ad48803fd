//! An entry on one kind of subject. Most entries have nothing to do on most subjects, and this
//! tells so without running them.

use std::sync::{Arc, OnceLock};

use mcprules_model::{McpTest, McpTypes, NameBits, Segment, Select, SubjectShape, Value};

use super::compiled::Entry;
use crate::check::{Checker, Subject};
use crate::versions::Versions;

/// The names in a subject. An object always has one, so that it meets [`NameBits::ANY`].
pub(crate) fn names_in(subject: &Value) -> NameBits {
    let Some(object) = subject.as_object() else {
        return NameBits::ANY;
    };
    let names = object.iter().map(|(name, _)| NameBits::of(name));
    names.fold(NameBits::of(""), NameBits::with)
}

/// The names with which some pointers start.
fn first_names<'s>(selects: impl IntoIterator<Item = &'s Select>) -> NameBits {
    let first = |select: &Select| match select.segments().first() {
        Some(Segment::Name(name)) => NameBits::of(name),
        _ => NameBits::ANY,
    };
    (selects.into_iter().map(first)).fold(NameBits::NONE, NameBits::with)
}

#[derive(Clone)]
pub(crate) struct Placed {
    pub entry: Arc<Entry>,
    /// The members of a subject in which it can select something, and examine something.
    selects: NameBits,
    examines: NameBits,
    derived: OnceLock<Derived>,
}

/// What follows from the entry and the kind of subject.
#[derive(Clone)]
struct Derived {
    /// The versions that `from` and `until` leave, if it has either.
    in_range: Option<u64>,
    /// The versions that `with` and `without` leave, if it has either.
    with_facts: Option<u64>,
    /// The versions outside which it surely reports nothing.
    reporting: Option<u64>,
}

impl Placed {
    pub fn new(entry: Arc<Entry>) -> Self {
        let written = &entry.written;
        // The subject itself is always there, and `required` looks for what isn't.
        let needs_no_member = written.select.is_empty() || written.mcp == Some(McpTest::Required);
        Self {
            selects: match needs_no_member {
                true => NameBits::ANY,
                false => first_names(written.select.iter()),
            },
            examines: first_names(&written.examines),
            entry,
            derived: OnceLock::new(),
        }
    }

    /// The members of which a subject must have one, for there to be anything to do.
    pub fn names(&self) -> NameBits {
        self.selects.with(self.examines)
    }

    /// `names` are those in the subject.
    #[inline]
    pub fn run<'a>(
        &self,
        checker: &mut Checker<'a, '_>,
        subject: &Subject<'a, '_>,
        names: NameBits,
    ) -> Option<()> {
        let derive = || {
            Derived::new(
                &self.entry,
                checker.types(),
                subject.shape,
                subject.versions,
            )
        };
        let derived = self.derived.get_or_init(derive);
        let versions = narrow(checker.versions, derived.in_range)?;
        let narrowed = narrow(versions, derived.with_facts);
        let selects = narrowed.is_some() && self.selects.meets(names);
        if !selects && !self.examines.meets(names) {
            return None;
        }
        let is_quiet = !selects || narrow(versions, derived.reporting).is_none();
        // Even `when` can report, if it is too costly.
        if is_quiet
            && self.entry.when.is_none()
            && checker.log.needs_no_more(checker.rule, versions.bits)
        {
            return None;
        }
        self.entry.run(checker, *subject, versions, narrowed)
    }
}

/// The versions that a limit leaves, unless it leaves none. Without one, an empty scope stays.
fn narrow(versions: Versions<'_>, limit: Option<u64>) -> Option<Versions<'_>> {
    limit.map_or(Some(versions), |bits| versions.within(bits).any())
}

impl Derived {
    #[cold]
    fn new(entry: &Entry, types: &McpTypes, subject: &SubjectShape, versions: Versions) -> Self {
        let (written, all) = (&entry.written, versions.with_bits(u64::MAX));
        let own = types.of_subject(subject);
        let bits = |versions: Option<Versions>| versions.map_or(0, |it| it.bits);
        let has_range = written.versions.from.is_some() || written.versions.until.is_some();
        let has_facts = written.versions.with.is_some() || written.versions.without.is_some();
        Self {
            in_range: has_range.then(|| bits(entry.in_range(all))),
            with_facts: has_facts.then(|| bits(entry.with_facts(all, types, own))),
            reporting: entry
                .surely_quiet_outside(types, subject, all)
                .map(|it| it.bits),
        }
    }
}
