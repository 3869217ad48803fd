//! The protocol's messages on standard input and output.
//!
//! `lsp_server`'s own connection ends at the first message that isn't JSON.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use anyhow::{Context, Result, bail};
use lsp_server::{ErrorCode, Message};
use serde_json::json;

use crate::output;

/// The body of each message that comes in, until the input ends or its framing breaks. A thread
/// reads ahead, so the editor never waits to write, and the server can tell whether more has come.
pub(super) fn listen() -> Result<Receiver<Result<Vec<u8>>>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(body) = read_body(&mut input).transpose() {
            let is_broken = body.is_err();
            if sender.send(body).is_err() || is_broken {
                break;
            }
        }
    })?;
    Ok(receiver)
}

/// `None` at the end of the input. After an error, there is no telling where a message starts.
fn read_body(input: &mut impl BufRead) -> Result<Option<Vec<u8>>> {
    let mut length = None;
    loop {
        let mut header = String::new();
        if input.read_line(&mut header)? == 0 {
            return Ok(None);
        }
        match header.split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("Content-Length") => {
                length = value.trim().parse::<u64>().ok();
            }
            Some(_) => {}
            None if header.trim().is_empty() => break,
            None => bail!("a message has a malformed header"),
        }
    }
    let length = length.context("a message has no valid `Content-Length`")?;
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    Ok((body.len() as u64 == length).then_some(body))
}

/// The message in a body. If there is none, the editor is told so.
pub(super) fn decode(body: &[u8]) -> Result<Option<Message>> {
    let mended = |_| serde_json::from_str(&as_unicode(body));
    let error = match serde_json::from_slice(body).or_else(mended) {
        Ok(message) => return Ok(Some(message)),
        Err(error) => error,
    };
    let (code, message) = match error.is_data() {
        true => (
            ErrorCode::InvalidRequest,
            "this is no message of the protocol".into(),
        ),
        false => (
            ErrorCode::ParseError,
            format!("a message is not JSON: {error}"),
        ),
    };
    // The library's responses can't have a null ID.
    let error = json!({"code": code as i32, "message": message});
    let response = json!({"jsonrpc": "2.0", "id": null, "error": error}).to_string();
    output::print_data(&format!(
        "Content-Length: {}\r\n\r\n{response}",
        response.len()
    ))?;
    Ok(None)
}

/// JSON with U+FFFD for each half of a surrogate pair that stands alone. An editor's text can have
/// one, and to drop its message would leave the two sides with different texts.
fn as_unicode(body: &[u8]) -> String {
    const ESCAPE: usize = r"\uFFFD".len();
    let (mut json, mut at) = (String::from_utf8_lossy(body).into_owned(), 0);
    while let Some(next) = json[at..].find('\\') {
        at += next;
        let unit = |at: usize| {
            let digits = json.get(at..at + ESCAPE)?.strip_prefix(r"\u")?;
            u16::from_str_radix(digits, 16).ok()
        };
        match (unit(at), unit(at + ESCAPE)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => at += 2 * ESCAPE,
            (Some(0xD800..0xE000), _) => json.replace_range(at..at + ESCAPE, r"\uFFFD"),
            _ => at = json.ceil_char_boundary(at + 2),
        }
    }
    json
}

pub(super) fn send(message: impl Into<Message>) -> Result<()> {
    let sent = message.into().write(&mut io::stdout().lock());
    sent.context("the editor has stopped listening")
}
