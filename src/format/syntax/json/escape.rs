//! JSON strings: Go's escapes on the way out, and all escapes on the way in.

use super::scan;
use super::search::{each_suspect, is_plain, plain_run};
use crate::{Error, Result};

/// Appends `text` in quotes, with the escapes that Go uses. Go also escapes what would be unsafe within HTML.
#[inline]
pub(crate) fn write_string(out: &mut Vec<u8>, text: &str) {
    out.reserve(text.len() + 3);
    out.push(b'"');
    if is_plain(text.as_bytes()) {
        out.extend_from_slice(text.as_bytes());
    } else {
        write_escaped(text.as_bytes(), true, |part| out.extend_from_slice(part));
    }
    out.push(b'"');
}

/// Hands the escaped `bytes` to `put`, in parts. With `all` false, they are JSON already, and only
/// what is unsafe within HTML is escaped.
#[inline]
pub(super) fn write_escaped(bytes: &[u8], all: bool, mut put: impl FnMut(&[u8])) {
    let mut copied = 0;
    each_suspect(bytes, |at| {
        // The letter that follows the backslash, and how many bytes the escape replaces.
        let (letter, length) = match bytes[at..] {
            [b'"' | b'\\', ..] if !all => return,
            [itself @ (b'"' | b'\\'), ..] => (itself, 1),
            [b'\n', ..] => (b'n', 1),
            [b'\r', ..] => (b'r', 1),
            [b'\t', ..] => (b't', 1),
            [0x08, ..] => (b'b', 1),
            [0x0C, ..] => (b'f', 1),
            // U+2028 and U+2029. Other characters that start with this byte stay as they are.
            [0xE2, 0x80, 0xA8 | 0xA9, ..] => (b'u', 3),
            [0xE2, ..] => return,
            _ => (b'u', 1),
        };
        put(&bytes[copied..at]);
        put(&[b'\\', letter]);
        copied = at + length;
        if letter == b'u' {
            put(&digits_of(&bytes[at..copied]));
        }
    });
    put(&bytes[copied..]);
}

/// The four digits that follow `\u` for an ASCII character, U+2028 or U+2029.
fn digits_of(character: &[u8]) -> [u8; 4] {
    let hex = |nibble: u8| b"0123456789abcdef"[usize::from(nibble)];
    match *character {
        [byte] => [b'0', b'0', hex(byte >> 4), hex(byte & 15)],
        [.., 0xA8] => *b"2028",
        _ => *b"2029",
    }
}

/// Whether Go might escape anything in this JSON.
pub(super) fn has_html(json: &[u8]) -> bool {
    memchr::memchr3(b'<', b'>', b'&', json).is_some() || memchr::memchr(0xE2, json).is_some()
}

/// Decodes the string that starts at `start`, after its quote, and returns it with its end.
pub(super) fn unescape(json: &str, start: usize) -> Result<(String, usize)> {
    let bytes = json.as_bytes();
    // Most strings with an escape are keys in a field set. They fit this capacity, and need not be measured.
    let mut text = String::with_capacity(56);
    // `text` holds everything before `copied`, and the search for the next escape goes on at `at`.
    let mut copied = start;
    let mut at = start;
    loop {
        let stop = plain_run(bytes, at);
        let run = &json[copied..stop];
        if run.len() > text.capacity() - text.len() {
            // The rest of the string is measured once, so that a long one needs only one more allocation.
            text.reserve_exact(scan::skip_string(bytes, stop)? - 1 - copied);
        }
        text.push_str(run);
        let (character, length) = match bytes[stop..] {
            // The character stands for itself, and starts the next run.
            [b'\\', b'"' | b'\\' | b'/', ..] => {
                copied = stop + 1;
                at = stop + 2;
                continue;
            }
            [b'"', ..] => return Ok((text, stop + 1)),
            [b'\\', b'b', ..] => ('\u{8}', 2),
            [b'\\', b'f', ..] => ('\u{c}', 2),
            [b'\\', b'n', ..] => ('\n', 2),
            [b'\\', b'r', ..] => ('\r', 2),
            [b'\\', b't', ..] => ('\t', 2),
            _ if let Some(escape) = unicode_escape(&json[stop..]) => escape,
            _ => {
                // The scanner reports every error except a lone surrogate.
                scan::skip_string(bytes, stop)?;
                return Err(Error::syntax("a \\u escape is half of a surrogate pair, which is no character").at(stop));
            }
        };
        text.push(character);
        at = stop + length;
        copied = at;
    }
}

/// The character that `text` starts with, as one or two `\uXXXX`, and their length.
fn unicode_escape(text: &str) -> Option<(char, usize)> {
    let unit = |at: usize| {
        let digits = text.get(at..at + 6)?.strip_prefix("\\u")?;
        u16::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
    };
    let character = char::decode_utf16([unit(0)?].into_iter().chain(unit(6))).next()?.ok()?;
    Some((character, 6 * character.len_utf16()))
}
