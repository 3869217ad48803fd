//! Results as text.

use std::io::{self, Write};

use mcprules_model::{Syntax, Value};
use serde::Serializer;

use crate::yaml;

/// Writes a value as indented JSON or as the normalized YAML of section 15.9, with a final line
/// feed. Members stay in their order.
pub fn write(out: &mut impl Write, syntax: Syntax, value: &Value) -> io::Result<()> {
    match syntax {
        Syntax::Json => {
            serde_json::to_writer_pretty(&mut *out, value)?;
            writeln!(out)
        }
        Syntax::Yaml => yaml::write(out, value),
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
        Syntax::Yaml => yaml::write_list(out, items),
    }
}

/// How many bytes a value takes as indented JSON, which can be a hundred times its source.
pub(crate) fn json_length(value: &Value) -> u64 {
    struct Counter(u64);
    impl Write for Counter {
        fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
            self.0 += piece.len() as u64;
            Ok(piece.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut counter = Counter(0);
    write(&mut counter, Syntax::Json, value).map_or(u64::MAX, |()| counter.0)
}
