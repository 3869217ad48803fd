//! A document's text, and the way back from the tree to it.

use std::borrow::Cow;
use std::io::{self, Read};

use crate::decode::{self, DecodeError, Document, Place};
use crate::{Lines, MAX_BYTES, Path, Syntax};

/// The named text of a JSON or YAML document.
#[derive(Clone, Debug)]
pub struct Source {
    /// What reports call the document.
    pub name: String,
    /// The text, without a byte-order mark.
    pub text: String,
    /// From the name's extension. Without one, text that opens with `{` or `[` is JSON.
    pub syntax: Syntax,
    encoding: &'static encoding_rs::Encoding,
    has_bom: bool,
    /// The bytes, if some of them aren't text.
    malformed: Option<Box<[u8]>>,
}

impl Source {
    /// Takes a document's bytes. A fault in their encoding is reported by [`Source::decode`].
    pub fn new(name: impl Into<String>, bytes: impl AsRef<[u8]>) -> Self {
        Self::from_bytes(name.into(), bytes.as_ref().into())
    }

    fn from_bytes(name: String, bytes: Vec<u8>) -> Self {
        let has_bom = encoding_rs::Encoding::for_bom(&bytes).is_some();
        let (text, encoding, malformed) = text_of(&bytes);
        let malformed = malformed.then(|| bytes[..].into());
        let text = match text {
            // Spares a copy of what may be a very large file.
            Cow::Borrowed(all) if all.len() == bytes.len() => {
                String::from_utf8(bytes).unwrap_or_default()
            }
            text => text.into_owned(),
        };
        let syntax = Syntax::of(&name).unwrap_or(if text.trim_start().starts_with(['{', '[']) {
            Syntax::Json
        } else {
            Syntax::Yaml
        });
        Self {
            name,
            text,
            syntax,
            encoding,
            has_bom,
            malformed,
        }
    }

    /// Reads a file of at most [`MAX_BYTES`].
    #[cfg(feature = "disk")]
    pub fn open(path: impl AsRef<std::path::Path>) -> io::Result<Self> {
        let path = path.as_ref();
        Ok(Self::from_bytes(
            path.display().to_string(),
            read_file(path)?,
        ))
    }

    /// Reads a stream of at most [`MAX_BYTES`].
    pub fn read(name: impl Into<String>, stream: impl Read) -> io::Result<Self> {
        Ok(Self::from_bytes(name.into(), read_limited(stream, 0)?))
    }

    /// This source with another text, in the same syntax and encoding.
    pub(crate) fn with_text(&self, text: String) -> Self {
        let name = self.name.clone();
        Self {
            name,
            text,
            malformed: None,
            ..*self
        }
    }

    /// The text as a file holds it: in the encoding that it came in, with its byte-order mark.
    pub fn to_bytes(&self) -> Vec<u8> {
        if let Some(bytes) = &self.malformed {
            return bytes.to_vec();
        }
        let text = [if self.has_bom { "\u{FEFF}" } else { "" }, &self.text].concat();
        match self.encoding {
            it if it == encoding_rs::UTF_16LE => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            it if it == encoding_rs::UTF_16BE => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            _ => text.into_bytes(),
        }
    }

    /// Builds the document's tree.
    pub fn decode(&self) -> Result<Document, DecodeError> {
        if self.syntax == Syntax::Json && self.encoding != encoding_rs::UTF_8 {
            let message = format!("JSON must be UTF-8, but this is {}", self.encoding.name());
            return Err(DecodeError::new(0..0, message, decode::SAVE_AS_UTF8));
        }
        self.check_encoding()?;
        decode::build(&self.text, self.syntax)
    }

    /// Fails if some bytes weren't text.
    pub(crate) fn check_encoding(&self) -> Result<(), DecodeError> {
        if self.malformed.is_none() {
            return Ok(());
        }
        let replaced = char::REPLACEMENT_CHARACTER;
        let at = self.text.find(replaced).unwrap_or(0);
        let message = format!("the text is not valid {}", self.encoding.name());
        let span = at..at + replaced.len_utf8();
        Err(DecodeError::new(span, message, decode::SAVE_AS_UTF8))
    }

    /// Finds where each path is written, in one pass. A path that doesn't exist gets the place of
    /// its longest part that does.
    pub fn locate<'a>(&self, paths: impl IntoIterator<Item = &'a Path>) -> Vec<Place> {
        decode::locate(&self.text, self.syntax, paths, false).places()
    }

    /// An index that turns offsets into lines and columns.
    pub fn lines(&self) -> Lines<'_> {
        Lines::new(&self.text)
    }
}

/// The text without its byte-order mark, its encoding, and whether some bytes weren't text.
fn text_of(bytes: &[u8]) -> (Cow<'_, str>, &'static encoding_rs::Encoding, bool) {
    if cfg!(feature = "disk") {
        return encoding_rs::UTF_8.decode(bytes);
    }
    // Only files come in UTF-16, and that decoder brings in the tables of every other encoding.
    let text = String::from_utf8_lossy(bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes));
    let malformed = matches!(text, Cow::Owned(_));
    (text, encoding_rs::UTF_8, malformed)
}

/// The bytes of a file of at most [`MAX_BYTES`], exactly as stored.
#[cfg(feature = "disk")]
pub fn read_file(path: &std::path::Path) -> io::Result<Vec<u8>> {
    let file = std::fs::File::open(path)?;
    let size = file.metadata()?.len();
    read_limited(file, size)
}

fn read_limited(stream: impl Read, expected: u64) -> io::Result<Vec<u8>> {
    check_size(expected)?;
    let mut bytes = Vec::with_capacity(expected as usize);
    stream.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

pub(crate) fn check_size(size: u64) -> io::Result<()> {
    if size > MAX_BYTES {
        let message = format!("larger than the limit of {} MiB", MAX_BYTES >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(())
}
