//! What the two parsers give, and the limits that they keep to.

use super::error::DecodeError;
use crate::{MAX_NAME_BYTES, MAX_VALUES, Span, Text, Value};

/// Counts a document's values as they are read, so that too many are refused before they are held.
pub(super) struct Counter {
    values: usize,
    limit: usize,
}

impl Counter {
    pub(super) fn new(limit: usize) -> Self {
        Self { values: 0, limit }
    }

    #[inline]
    pub(super) fn count(&mut self, start: usize) -> Result<(), DecodeError> {
        self.values += 1;
        if self.values > self.limit {
            let message = format!("more than the limit of {MAX_VALUES} values");
            return Err(DecodeError::beyond_limit(start..start, message));
        }
        Ok(())
    }
}

#[inline]
pub(super) fn check_name(name: &str, span: &Span) -> Result<(), DecodeError> {
    if name.len() > MAX_NAME_BYTES {
        let message = format!("a member name is longer than the limit of {MAX_NAME_BYTES} bytes");
        return Err(DecodeError::beyond_limit(span.clone(), message));
    }
    Ok(())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Container {
    Array,
    Object,
}

/// Takes a document's events. Each member is a `name` followed by a value.
pub(super) trait Sink {
    fn scalar(&mut self, value: Value, span: Span);
    fn name(&mut self, name: Text, span: Span);
    fn open(&mut self, container: Container, start: usize);
    fn close(&mut self, end: usize);

    /// Whether a YAML alias is read as a scalar. Rule records and expectations may have them.
    fn takes_aliases(&self) -> bool {
        false
    }

    /// Whether the value of the member just named may be passed over.
    fn skips_value(&self) -> bool {
        false
    }
}
