//! The normalized YAML of section 15.9.

use std::io::{self, Write};
use std::sync::LazyLock;

use mcprules_model::{Number, SCOPE, Value, resolves_to_string};
use regex::Regex;

/// YAML finds the colon after a key only within this many characters, unless `?` opens the key.
const LONGEST_IMPLICIT_KEY: usize = 1024;

/// Plain scalars that YAML 1.1 doesn't read as strings (section 15.9.4).
const YAML_1_1_SCALARS: &str = r"(?x) ^(?:
    ~ | << | [yYnN] | [Nn]ull | NULL
  | [Yy]es | YES | [Nn]o | NO | [Tt]rue | TRUE | [Ff]alse | FALSE | [Oo]n | ON | [Oo]ff | OFF
  | \.(?:nan|NaN|NAN)
  | [-+]? (?:
        0b[01_]+ | 0x[[:xdigit:]_]+
      | [0-9][0-9_]* (?::[0-5]?[0-9])* (?:\.[0-9_]*)?
      | \.(?:[0-9_]*|[Ii]nf|INF)
      | (?:[0-9][0-9_]*)? (?:\.[0-9_]*)? [eE][-+]?[0-9]+
    )
  | [0-9]{4} (?:-[0-9]{1,2}){2}
    (?: (?:[Tt]|[\x20\t]+) [0-9]{1,2} (?::[0-9]{1,2}){2} (?:\.[0-9]+)?
        (?: [\x20\t]* (?:Z|[-+][0-2]?[0-9](?::[0-9]{2})?) )? )?
)$";

static YAML_1_1: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(YAML_1_1_SCALARS).expect("the pattern is a valid constant"));

/// Where a value is written. By default it is the whole document.
#[derive(Clone, Copy, Default)]
pub(crate) struct Slot {
    /// The column of its own entries, or of its lines if it is a block scalar.
    indent: usize,
    /// Whether anything follows it in the document.
    is_followed: bool,
    /// Whether it is a `protocolVersions` list or one of its strings, which are always quoted.
    is_version: bool,
}

/// Writes a value from the current column to the end of its last line.
pub(crate) fn node(out: &mut impl Write, value: &Value, slot: Slot) -> io::Result<()> {
    match value {
        Value::Array(items) => return sequence(out, items.iter(), slot),
        Value::Object(object) if !object.is_empty() => return mapping(out, value, slot),
        Value::String(text) if slot.is_version => quoted(out, text)?,
        Value::String(text) if fits_block(text, slot) => return block(out, text, slot.indent),
        Value::String(text) => inline(out, text, slot.indent)?,
        Value::Number(value) => number(out, value)?,
        Value::Null | Value::Bool(_) | Value::Object(_) => serde_json::to_writer(&mut *out, value)?,
    }
    out.write_all(b"\n")
}

pub(crate) fn sequence(
    out: &mut impl Write,
    items: impl ExactSizeIterator<Item = impl std::borrow::Borrow<Value>>,
    slot: Slot,
) -> io::Result<()> {
    let count = items.len();
    if count == 0 {
        return out.write_all(b"[]\n");
    }
    for (at, item) in items.enumerate() {
        let item = item.borrow();
        indent(out, if at == 0 { 0 } else { slot.indent })?;
        out.write_all(b"- ")?;
        let inner = Slot {
            indent: slot.indent + 2,
            is_followed: slot.is_followed || at + 1 < count,
            is_version: slot.is_version && item.as_str().is_some(),
        };
        node(out, item, inner)?;
    }
    Ok(())
}

fn mapping(out: &mut impl Write, object: &Value, slot: Slot) -> io::Result<()> {
    let count = object.members().len();
    let mut key = Vec::new();
    for (at, (name, value)) in object.members().enumerate() {
        indent(out, if at == 0 { 0 } else { slot.indent })?;
        key.clear();
        inline(&mut key, name, slot.indent)?;
        if key.len() > LONGEST_IMPLICIT_KEY
            && String::from_utf8_lossy(&key).chars().count() > LONGEST_IMPLICIT_KEY
        {
            out.write_all(&[b"? ", &key[..], b"\n"].concat())?;
            indent(out, slot.indent)?;
        } else {
            out.write_all(&key)?;
        }
        let inner = Slot {
            indent: slot.indent + 2,
            is_followed: slot.is_followed || at + 1 < count,
            is_version: name == SCOPE && value.as_array().is_some(),
        };
        if value.children().next().is_none() {
            out.write_all(b": ")?;
        } else {
            out.write_all(b":\n")?;
            indent(out, inner.indent)?;
        }
        node(out, value, inner)?;
    }
    Ok(())
}

fn indent(out: &mut impl Write, columns: usize) -> io::Result<()> {
    (0..columns / 2).try_for_each(|_| out.write_all(b"  "))
}

/// RFC 8785's spelling, unless that would round the number.
fn number(out: &mut impl Write, number: &Number) -> io::Result<()> {
    let nearest = number.as_f64();
    if Number::Float(nearest) == *number {
        out.write_all(ryu_js::Buffer::new().format(nearest).as_bytes())
    } else {
        write!(out, "{number}")
    }
}

/// Writes a string on one line, in quotes only if it needs them.
fn inline(out: &mut impl Write, text: &str, column: usize) -> io::Result<()> {
    if is_plain_safe(text) && !(column == 0 && opens_with_marker(text)) {
        out.write_all(text.as_bytes())
    } else {
        quoted(out, text)
    }
}

/// `serde_json` escapes exactly what RFC 8785 does.
fn quoted(out: &mut impl Write, text: &str) -> io::Result<()> {
    Ok(serde_json::to_writer(out, text)?)
}

/// Writes a string as a literal block scalar.
fn block(out: &mut impl Write, text: &str, columns: usize) -> io::Result<()> {
    let opens_with_space = text.trim_start_matches('\n').starts_with(' ');
    let indentation = if opens_with_space { "2" } else { "" };
    let chomping = match trailing_line_feeds(text) {
        0 => "-",
        1 => "",
        _ => "+",
    };
    writeln!(out, "|{indentation}{chomping}")?;
    text.split_terminator('\n').try_for_each(|line| {
        indent(out, if line.is_empty() { 0 } else { columns })?;
        writeln!(out, "{line}")
    })
}

fn trailing_line_feeds(text: &str) -> usize {
    text.len() - text.trim_end_matches('\n').len()
}

/// Whether a literal block scalar gives back this very text (section 15.9.5).
fn fits_block(text: &str, slot: Slot) -> bool {
    slot.indent > 0
        && text.contains('\n')
        && !text.trim_matches([' ', '\t', '\n']).is_empty()
        && (text.chars()).all(|character| character == '\n' || can_stand_unquoted(character))
        && (slot.is_followed || trailing_line_feeds(text) < 2)
}

/// Whether a character is printable in YAML, and a line break in none of its versions.
fn can_stand_unquoted(character: char) -> bool {
    let is_special = matches!(
        character,
        '\u{2028}' | '\u{2029}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}'
    );
    character == '\t' || !(character.is_control() || is_special)
}

/// Whether a byte is a space or a tab, or lies past the end of its text.
fn is_blank(byte: Option<&u8>) -> bool {
    matches!(byte, None | Some(b' ' | b'\t'))
}

/// Whether a text in the first column would start or end a document.
fn opens_with_marker(text: &str) -> bool {
    (text.starts_with("---") || text.starts_with("...")) && is_blank(text.as_bytes().get(3))
}

/// Whether YAML 1.1 and 1.2 both read a text without quotes as itself.
fn is_plain_safe(text: &str) -> bool {
    let bytes = text.as_bytes();
    let opens_badly = match bytes.first() {
        Some(b'-' | b'?') => is_blank(bytes.get(1)),
        first => is_blank(first) || first.is_some_and(|byte| b",[]{}#&*!|>'\"%@`".contains(byte)),
    };
    let ends_early = bytes.iter().enumerate().any(|(at, byte)| match byte {
        b':' => is_blank(bytes.get(at + 1)),
        b' ' | b'\t' => matches!(bytes.get(at + 1), None | Some(b'#')),
        _ => false,
    });
    !opens_badly
        && !ends_early
        && text.chars().all(can_stand_unquoted)
        && resolves_to_string(text)
        && !YAML_1_1.is_match(text)
}
