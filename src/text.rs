//! Turns the bytes of a file into text, whichever Unicode encoding it was saved in.

use std::borrow::Cow;

use crate::lines::located;
use crate::{Error, Result};

const SAVE_AS_UTF8: &str = "save the file as UTF-8";

/// The text of `bytes` without its byte order mark: UTF-8, or UTF-16 if a mark says so.
///
/// Go replaces what it cannot decode; here that is an error, with its line and column.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    match bytes {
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
        let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        after(valid, "the text is not valid UTF-8, and may be in an encoding such as Latin-1")
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(character.map_err(|_| after(&text, "the UTF-16 text holds half of a surrogate pair"))?);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(after(&text, "the UTF-16 text ends within a character")) }
}

/// The error for what follows the `valid` text.
fn after(valid: &str, problem: &'static str) -> Error {
    let mut error = located(Error::syntax(problem).with_hint(SAVE_AS_UTF8).at(valid.len()), valid.as_bytes());
    // There is no text that an offset could refer to.
    error.map_offset(|_| None);
    error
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
    Error::new(crate::ErrorKind::Lossy, "bytes that are not UTF-8 were replaced by U+FFFD")
}
