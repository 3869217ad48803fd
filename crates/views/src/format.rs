//! Results as text.

use std::io::{self, Write};

use mcprules_model::{Syntax, Value};
use serde::Serializer;

use crate::yaml::{self, Slot};

/// Writes a value as indented JSON or as the normalized YAML of section 15.9, with a final line
/// feed. Members stay in their order.
pub fn write(out: &mut impl Write, syntax: Syntax, value: &Value) -> io::Result<()> {
    match syntax {
        Syntax::Json => {
            serde_json::to_writer_pretty(&mut *out, value)?;
            writeln!(out)
        }
        Syntax::Yaml => yaml::node(out, value, Slot::default()),
    }
}

/// Writes a list as [`write()`] does, but holds only one item at a time.
pub(crate) fn write_list(
    out: &mut impl Write,
    syntax: Syntax,
    items: impl ExactSizeIterator<Item = Value>,
) -> io::Result<()> {
    match syntax {
        Syntax::Json => {
            serde_json::Serializer::pretty(&mut *out).collect_seq(items)?;
            writeln!(out)
        }
        Syntax::Yaml => yaml::sequence(out, items, Slot::default()),
    }
}

/// JSON for people to read: indented, unless that would be huge, as it can be with deep nesting.
pub fn readable_json(value: &Value) -> String {
    const LONGEST: u64 = 16 << 20;
    if indented_length(value, LONGEST) > LONGEST {
        value.to_string()
    } else {
        format!("{value:#}")
    }
}

/// How many bytes a value takes as indented JSON. The count stops once it is past `limit`.
pub(crate) fn indented_length(value: &Value, limit: u64) -> u64 {
    let mut counter = Counter { bytes: 0, limit };
    // The only error is the counter's own, which ends the count.
    write(&mut counter, Syntax::Json, value).ok();
    counter.bytes
}

struct Counter {
    bytes: u64,
    limit: u64,
}

impl Write for Counter {
    fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
        if self.bytes > self.limit {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.bytes += piece.len() as u64;
        Ok(piece.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
