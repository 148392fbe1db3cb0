//! Turns the bytes of a file into text, whichever Unicode encoding it was saved in.

use std::borrow::Cow;

use crate::base::lines::located;
use crate::{Error, ErrorKind, Result};

const SAVE_AS_UTF8: &str = "save the file as UTF-8";
const EVENT_TYPES: [&[u8]; 5] = [b"ADDED", b"MODIFIED", b"DELETED", b"BOOKMARK", b"ERROR"];

/// The text of `bytes` without its byte order mark: UTF-8, or UTF-16 if a mark says so.
///
/// Go replaces what it cannot decode; here that is an error, with its line and column.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    match bytes {
        // A length, and then the record with the event's type.
        [_, _, _, _, 0x0a, 5..=8, rest @ ..] if EVENT_TYPES.iter().any(|name| rest.starts_with(name)) => {
            Err(Error::syntax("the input is a protobuf watch stream, not a document")
                .with_hint("read it as a watch, or ask the server for JSON"))
        }
        [0x1f, 0x8b, ..] => Err(Error::syntax("the input is compressed with gzip").with_hint("decompress it first")),
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Err(after("", "the text is UTF-32")),
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes).map(Cow::Owned),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes).map(Cow::Owned),
        [1..=0x7f, 0, 1..=0x7f, 0, ..] | [0, 1..=0x7f, 0, 1..=0x7f, ..] => {
            Err(after("", "the text looks like UTF-16, but has no byte order mark"))
        }
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => utf8(rest).map(Cow::Borrowed),
    }
}

fn utf8(bytes: &[u8]) -> Result<&str> {
    simdutf8::basic::from_utf8(bytes).map_err(|_| {
        if is_binary(bytes) {
            return Error::syntax("the input is binary, and not in one of Kubernetes' formats")
                .with_hint("its protobuf starts with the bytes k8s\\0, and its CBOR with the self-describe tag");
        }
        let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        after(valid, "the text is not valid UTF-8, and may be in an encoding such as Latin-1")
    })
}

/// Whether `bytes` start like a CBOR map, or hold control characters that no text has.
fn is_binary(bytes: &[u8]) -> bool {
    matches!(bytes, [0xa0..=0xbf, ..]) || bytes.iter().take(1024).any(|byte| matches!(byte, 0..=8 | 0x0e..=0x19))
}

fn utf16(bytes: &[u8], unit: impl Fn([u8; 2]) -> u16 + Copy) -> Result<String> {
    let (pairs, odd_byte) = bytes.as_chunks();
    // The text may be half as long as the bytes or half as long again, and growing would double it.
    let width = |pair: &[u8; 2]| match unit(*pair) {
        0..0x80 => 1,
        0x80..0x800 | 0xd800..0xe000 => 2,
        _ => 3,
    };
    let mut text = String::new();
    text.try_reserve_exact(pairs.iter().map(width).sum()).map_err(|_| {
        Error::new(ErrorKind::Limit, "there is no memory to decode the UTF-16 text").with_hint(SAVE_AS_UTF8)
    })?;
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(character.map_err(|_| after(&text, "the UTF-16 text holds half of a surrogate pair"))?);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(after(&text, "the UTF-16 text ends within a character")) }
}

/// The error for what follows the `valid` text.
fn after(valid: &str, message: &'static str) -> Error {
    let mut error = located(Error::syntax(message).with_hint(SAVE_AS_UTF8).at(valid.len()), valid.as_bytes());
    // There is no text that an offset could refer to.
    error.map_offset(|_| None);
    error
}

/// The ASCII digits that `text` starts with, and the rest.
#[inline]
pub(crate) fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// Replaces each byte that is not UTF-8, as Go does when it writes a string as JSON.
#[cold]
pub(crate) fn repair(bytes: &[u8]) -> String {
    let pieces = bytes
        .utf8_chunks()
        .flat_map(|chunk| std::iter::once(chunk.valid()).chain(std::iter::repeat_n("\u{FFFD}", chunk.invalid().len())));
    pieces.collect()
}

/// The finding for a string that took a [`repair`].
pub(crate) fn repaired() -> Error {
    Error::new(ErrorKind::Lossy, "bytes that are not UTF-8 were replaced by U+FFFD")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_marked_encoding_gives_the_same_text() {
        let text = "k: café 😀\r\n";
        let marked = format!("\u{feff}{text}");
        let encodings = [
            text.as_bytes().to_vec(),
            marked.as_bytes().to_vec(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        for bytes in encodings {
            assert_eq!(decode(&bytes).unwrap(), text);
        }
    }

    #[test]
    fn what_cannot_be_decoded_is_refused_with_its_place() {
        let cases: [(&[u8], &str); 7] = [
            (b"a: 1\nk: caf\xe9\n", "line 2, column 7: the text is not valid UTF-8"),
            (b"\xef\xbb\xbf\xc3\xa9\xc3", "line 1, column 2: the text is not valid UTF-8"),
            (b"\xff\xfea\0\n\0\x00\xd8a\0", "line 2, column 1: the UTF-16 text holds half"),
            (b"\xfe\xff\0a\0", "line 1, column 2: the UTF-16 text ends"),
            (b"k\0:\0", "line 1, column 1: the text looks like UTF-16"),
            (b"\0k\0:", "line 1, column 1: the text looks like UTF-16"),
            (b"\xff\xfe\0\0k\0\0\0", "line 1, column 1: the text is UTF-32"),
        ];
        for (bytes, start) in cases {
            let error = decode(bytes).unwrap_err();
            assert!(error.to_string().starts_with(start), "{error}");
            assert_eq!(error.hint(), Some(SAVE_AS_UTF8));
        }
    }
}
