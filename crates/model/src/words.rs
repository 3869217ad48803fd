//! The sets of words in the rule and result formats. Each displays as it is written there.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Deserializer, Serialize};

/// A word that a record uses and mcprules doesn't know. It is empty where the field is absent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub struct Word(pub &'static str);

impl<'de> Deserialize<'de> for Word {
    /// Each distinct word is stored once and for good, so that the sets stay `Copy`.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        static WORDS: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
        let word = String::deserialize(deserializer)?;
        let mut words = WORDS.lock().unwrap_or_else(PoisonError::into_inner);
        let word = words.get(&*word).copied().unwrap_or_else(|| word.leak());
        words.insert(word);
        Ok(Self(word))
    }
}

macro_rules! closed_sets {
    ($($(#[$meta:meta])* pub enum $name:ident $words:tt)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        $(#[$meta])*
        pub enum $name $words

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.serialize(f)
            }
        }
    )*};
}

/// Sets to which a draft can add words.
macro_rules! open_sets {
    ($($(#[$meta:meta])* pub enum $name:ident { $($words:tt)* })*) => {$(
        closed_sets! {
            $(#[$meta])*
            #[serde(expecting = "expected a word, such as a rule's kind or status")]
            pub enum $name {
                $($words)*
                /// A word of the spec's own.
                #[serde(untagged)]
                Other(Word),
            }
        }

        impl $name {
            /// The word, if it is one of the spec's own.
            pub fn unknown(self) -> Option<&'static str> {
                match self {
                    Self::Other(Word(word)) if !word.is_empty() => Some(word),
                    _ => None,
                }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::Other(Word::default())
            }
        }
    )*};
}

open_sets! {
    /// Whose requirement a rule is.
    pub enum Owner {
        /// The protocol's.
        Mcp,
        /// The description format's.
        Mcpdesc,
        /// An embedded schema's dialect's.
        JsonSchema,
    }

    /// The sort of check that a rule is.
    pub enum Kind {
        /// Members and their types.
        Structural,
        /// What MCP means by a value.
        Semantic,
        /// What software must keep.
        Preservation,
        /// Another standard's grammar.
        EmbeddedStandard,
        /// What MCP Description means by a value.
        McpdescSemantic,
        /// Whether something is missing.
        Completeness,
        /// Whether peers can use a value.
        Interoperability,
    }

    /// How strongly a requirement is worded.
    pub enum Level {
        /// Required.
        Must,
        /// Recommended.
        Should,
        /// Optional.
        May,
    }

    /// What performs a rule's check.
    pub enum Enforcement {
        /// The validator.
        Internal,
        /// MCP's own schema.
        OfficialSchema,
        /// Another operation, such as decoding or projection.
        External,
    }

    /// Where a rule stands in its life.
    pub enum Status {
        /// Checked by the validator.
        Internal,
        /// Confirmed against an outside implementation.
        ExternallyVerified,
        /// Checked by another operation.
        Delegated,
        /// Rests on a decision between sources.
        Arbitrated,
        /// No longer checked; its ID stays reserved.
        Retired,
    }

    /// What a rule does in a cited fragment.
    pub enum Outcome {
        /// It runs and reports nothing.
        Passes,
        /// It reports an error.
        Error,
        /// It reports a warning.
        Warning,
        /// It doesn't run.
        NotApplicable,
    }

    /// Whether a gap will be closed.
    pub enum Resolution {
        /// It stays.
        NotFixed,
        /// It will be.
        Planned,
    }

    /// Whether an arbitration is in force.
    pub enum ArbitrationStatus {
        /// It is.
        Active,
        /// Not yet.
        Proposed,
        /// No longer.
        Retired,
    }

    /// Why no rule checks a requirement.
    pub enum UncheckedReason {
        /// It binds running clients and servers.
        Runtime,
        /// It binds tools, in ways that no document shows.
        Processing,
        /// It is an author's choice.
        Guidance,
    }
}

closed_sets! {
    /// How grave a finding is.
    #[derive(Default)]
    pub enum Severity {
        /// The document is invalid.
        #[default]
        Error,
        /// The document stays valid.
        Warning,
    }

    /// What a rule concluded about a document.
    pub enum ResultStatus {
        /// It examined something and found nothing.
        Passed,
        /// It reported an error.
        Failed,
        /// It reported only warnings.
        Warning,
        /// It doesn't apply, or had nothing to examine.
        NotApplicable,
        /// It applies, but didn't run.
        NotEvaluated,
        /// Another operation checks it.
        Delegated,
    }

    /// Why a rule was not evaluated.
    pub enum SkipReason {
        /// Validation stopped before its stage.
        EarlierStageFailed,
        /// There is no check for the rule or the version.
        NotImplemented,
        /// Only a view, merge or projection shows it.
        Operation,
    }
}
