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
