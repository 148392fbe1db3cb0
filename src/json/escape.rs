//! JSON strings: Go's escapes on the way out, and all escapes on the way in.

use super::scan;
use super::search::{first_suspect, is_plain, plain_run};
use crate::{Error, Result};

/// Appends `text` in quotes, escaped as Go does it: also what would be unsafe within HTML.
#[inline]
pub(crate) fn write_string(out: &mut Vec<u8>, text: &str) {
    out.reserve(text.len() + 3);
    out.push(b'"');
    if is_plain(text.as_bytes()) {
        out.extend_from_slice(text.as_bytes());
    } else {
        write_escaped(out, text.as_bytes(), true);
    }
    out.push(b'"');
}

/// With `all` false, `bytes` are JSON already, and only what is unsafe within HTML is escaped.
pub(super) fn write_escaped(out: &mut Vec<u8>, mut bytes: &[u8], all: bool) {
    while let Some(at) = first_suspect(bytes) {
        out.extend_from_slice(&bytes[..at]);
        let byte = bytes[at];
        bytes = &bytes[at + 1..];
        match (byte, bytes) {
            (0xE2, [0x80, last @ (0xA8 | 0xA9), rest @ ..]) => {
                out.extend_from_slice(if *last == 0xA8 { br"\u2028" } else { br"\u2029" });
                bytes = rest;
            }
            (0xE2, _) => out.push(byte),
            (b'"' | b'\\', _) if !all => out.push(byte),
            (b'"' | b'\\', _) => out.extend_from_slice(&[b'\\', byte]),
            (b'\n', _) => out.extend_from_slice(br"\n"),
            (b'\r', _) => out.extend_from_slice(br"\r"),
            (b'\t', _) => out.extend_from_slice(br"\t"),
            (0x08, _) => out.extend_from_slice(br"\b"),
            (0x0C, _) => out.extend_from_slice(br"\f"),
            _ => {
                let hex = |nibble: u8| b"0123456789abcdef"[usize::from(nibble)];
                out.extend_from_slice(&[b'\\', b'u', b'0', b'0', hex(byte >> 4), hex(byte & 15)]);
            }
        }
    }
    out.extend_from_slice(bytes);
}

/// Whether Go might escape anything in this JSON.
pub(super) fn has_html(json: &[u8]) -> bool {
    memchr::memchr3(b'<', b'>', b'&', json).is_some() || memchr::memchr(0xE2, json).is_some()
}

/// Decodes the string that starts at `start`, after its quote, and returns it with its end.
pub(super) fn unescape(json: &str, start: usize) -> Result<(String, usize)> {
    let bytes = json.as_bytes();
    let end = scan::skip_string(bytes, start)?;
    let mut text = String::with_capacity(end - 1 - start);
    let mut at = start;
    loop {
        let stop = plain_run(bytes, at);
        text.push_str(&json[at..stop]);
        if stop == end - 1 {
            return Ok((text, end));
        }
        let (character, length) = match bytes[stop + 1] {
            b'u' => unicode_escape(&json[stop..end]).ok_or_else(|| {
                Error::syntax("a \\u escape is half of a surrogate pair, which is no character").at(stop)
            })?,
            b'b' => ('\u{8}', 2),
            b'f' => ('\u{c}', 2),
            b'n' => ('\n', 2),
            b'r' => ('\r', 2),
            b't' => ('\t', 2),
            itself => (char::from(itself), 2),
        };
        text.push(character);
        at = stop + length;
    }
}

/// The character that `text` starts with, as one or two `\uXXXX`, and their length.
fn unicode_escape(text: &str) -> Option<(char, usize)> {
    let unit = |at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let character = char::decode_utf16(unit(0).into_iter().chain(unit(6))).next()?.ok()?;
    Some((character, 6 * character.len_utf16()))
}
