//! The sets of characters that a pattern can name.

use icu_properties::props::{GeneralCategory, GeneralCategoryGroup, Script};
use icu_properties::script::ScriptWithExtensions;
use icu_properties::{
    CodePointMapData, CodePointSetData, CodePointSetDataBorrowed, PropertyParser,
};
use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};

/// Some characters.
#[derive(Clone, Copy)]
pub(super) enum Set {
    Range(u32, u32),
    /// With the `i` and `u` flags together, the two letters that fold to ASCII ones count too.
    Word {
        folded: bool,
    },
    Space,
    LineEnd,
    Binary(CodePointSetDataBorrowed<'static>),
    Category(GeneralCategoryGroup),
    Script(Script),
    ScriptExtension(Script),
}

impl Set {
    pub const ANY: Self = Self::Range(0, char::MAX as u32);

    /// The set of `\p{text}`.
    pub fn property(text: &str) -> Option<Self> {
        let category = |name| PropertyParser::new().get_strict(name).map(Self::Category);
        let script = |name| PropertyParser::new().get_strict(name);
        match text.split_once('=') {
            Some(("gc" | "General_Category", name)) => category(name),
            Some(("sc" | "Script", name)) => script(name).map(Self::Script),
            Some(("scx" | "Script_Extensions", name)) => script(name).map(Self::ScriptExtension),
            Some(_) => None,
            None => match text {
                "Any" => Some(Self::ANY),
                "ASCII" => Some(Self::Range(0, 0x7F)),
                "Assigned" => Some(Self::Category(
                    GeneralCategoryGroup::Unassigned.complement(),
                )),
                "space" => Self::property("White_Space"),
                _ => category(text).or_else(|| {
                    CodePointSetData::new_for_ecma262(text.as_bytes()).map(Self::Binary)
                }),
            },
        }
    }

    pub fn contains(self, unit: u32) -> bool {
        let category = || CodePointMapData::<GeneralCategory>::new().get32(unit);
        match self {
            Self::Range(first, last) => (first..=last).contains(&unit),
            Self::Word { folded } => {
                u8::try_from(unit).is_ok_and(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
                    || (folded && matches!(unit, 0x17F | 0x212A))
            }
            Self::Space => {
                matches!(unit, 0x09..=0x0D | 0x2028 | 0x2029 | 0xFEFF)
                    || category() == GeneralCategory::SpaceSeparator
            }
            Self::LineEnd => matches!(unit, 0x0A | 0x0D | 0x2028 | 0x2029),
            Self::Binary(set) => set.contains32(unit),
            Self::Category(group) => group.contains(category()),
            Self::Script(script) => CodePointMapData::<Script>::new().get32(unit) == script,
            Self::ScriptExtension(script) => ScriptWithExtensions::new().has_script32(unit, script),
        }
    }
}

/// One part of a class: a set, or all that is outside it.
#[derive(Clone, Copy)]
pub(super) struct Member {
    pub set: Set,
    pub negated: bool,
}

/// The union of some members, or all that is outside it.
pub(super) struct Class {
    pub members: Vec<Member>,
    pub negated: bool,
    pub ignore_case: bool,
}

impl Class {
    pub fn contains(&self, unit: u32, is_unicode: bool) -> bool {
        let has = |unit| (self.members.iter()).any(|it| it.set.contains(unit) != it.negated);
        let found = has(unit) || (self.ignore_case && cases(unit, is_unicode).into_iter().any(has));
        found != self.negated
    }

    /// The steps that [`Self::contains`] takes.
    pub fn steps(&self) -> usize {
        let look_up = 2 * self.members.len();
        match self.ignore_case {
            true => CASES_STEPS + 4 * look_up,
            false => look_up,
        }
    }
}

/// The steps that [`cases`] takes.
pub(super) const CASES_STEPS: usize = 60;

/// The characters that differ from one only in case.
pub(super) fn cases(unit: u32, is_unicode: bool) -> Vec<u32> {
    let Some(letter) = char::from_u32(unit) else {
        return Vec::new();
    };
    // Without the `u` flag the upper case decides, if it is one character and doesn't enter ASCII.
    let upper = |letter: char| match letter.to_uppercase().collect::<Vec<_>>()[..] {
        [upper] if letter.is_ascii() || !upper.is_ascii() => upper,
        _ => letter,
    };
    let mut folded = ClassUnicode::new([ClassUnicodeRange::new(letter, letter)]);
    folded.case_fold_simple();
    let all = folded.iter().flat_map(|range| range.start()..=range.end());
    all.filter(|&other| is_unicode || upper(other) == upper(letter))
        .map(u32::from)
        .collect()
}
