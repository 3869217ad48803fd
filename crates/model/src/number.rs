//! JSON numbers that keep their exact value.

use std::fmt;
use std::hash::{Hash, Hasher};

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

/// A finite JSON number. Numbers are equal when their decimal values are: `1`, `1.0` and `1e0`.
#[derive(Clone, Debug)]
pub enum Number {
    /// Written without a fraction or an exponent.
    Integer(i64),
    /// A double whose shortest spelling has the value that was written.
    Float(f64),
    /// More digits than either of the others holds, kept so that output loses none.
    Long(Box<LongNumber>),
}

/// The spelling of a [`Number::Long`] and the double nearest to it.
#[derive(Clone, Debug)]
pub struct LongNumber {
    literal: Box<str>,
    nearest: f64,
}

/// A double reproduces every decimal of this many characters.
const ALWAYS_EXACT: usize = 15;

impl Number {
    /// Reads a literal in JSON's grammar. Gives `None` when its value overflows a double.
    pub(crate) fn parse(literal: &str) -> Option<Self> {
        if let Ok(integer) = literal.parse() {
            return Some(Self::Integer(integer));
        }
        let nearest = literal
            .parse()
            .ok()
            .filter(|float: &f64| float.is_finite())?;
        let exact = (literal.len() <= ALWAYS_EXACT && nearest.is_normal())
            || (literal.contains(['.', 'e', 'E'])
                && digits(literal) == digits(&format!("{nearest:e}")));
        Some(if exact {
            Self::Float(nearest)
        } else {
            let literal = literal.into();
            Self::Long(Box::new(LongNumber { literal, nearest }))
        })
    }

    /// The nearest double.
    pub fn as_f64(&self) -> f64 {
        match self {
            Self::Integer(integer) => *integer as f64,
            Self::Float(float) => *float,
            Self::Long(long) => long.nearest,
        }
    }

    /// Whether the number has no fraction, however it was written.
    pub fn is_integer(&self) -> bool {
        self.as_f64().fract() == 0.0
    }

    /// The nearest `serde_json` number.
    pub fn to_serde(&self) -> serde_json::Number {
        let unsigned = match self {
            Self::Integer(integer) => return (*integer).into(),
            Self::Float(_) => None,
            Self::Long(long) => long.literal.parse::<u64>().ok(),
        };
        (unsigned.map(Into::into))
            .or_else(|| serde_json::Number::from_f64(self.as_f64()))
            .unwrap_or_else(|| 0.into())
    }
}

/// The significant digits of a literal.
fn digits(literal: &str) -> String {
    let mantissa = literal.split(['e', 'E']).next().unwrap_or(literal);
    mantissa.replace(['-', '.'], "").trim_matches('0').into()
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a == b,
            (a, b) => a.as_f64() == b.as_f64() && digits(&a.to_string()) == digits(&b.to_string()),
        }
    }
}

impl Eq for Number {}

impl Hash for Number {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Adding zero turns -0 into 0.
        (self.as_f64() + 0.0).to_bits().hash(state);
        // Very many such numbers share their nearest double.
        if matches!(self, Self::Long(_)) || self.as_f64().abs() >= 2_f64.powi(53) {
            digits(&self.to_string()).hash(state);
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Long(long) => f.write_str(&long.literal),
            _ => self.to_serde().fmt(f),
        }
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Long(long) => RawValue::from_string(long.literal.to_string())
                .map_err(serde::ser::Error::custom)?
                .serialize(serializer),
            _ => self.to_serde().serialize(serializer),
        }
    }
}
