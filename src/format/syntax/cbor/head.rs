//! The head of an item: its major type, and the number that follows from it.

use crate::{Error, Result};

// The major types, in the top three bits of an item's first byte.
pub(crate) const UNSIGNED: u8 = 0x00;
pub(crate) const NEGATIVE: u8 = 0x20;
pub(crate) const BYTES: u8 = 0x40;
pub(crate) const TEXT: u8 = 0x60;
pub(crate) const LIST: u8 = 0x80;
pub(crate) const MAP: u8 = 0xA0;
pub(crate) const TAG: u8 = 0xC0;
pub(crate) const SIMPLE: u8 = 0xE0;

// Whole first bytes.
pub(crate) const FALSE: u8 = 0xF4;
pub(crate) const TRUE: u8 = 0xF5;
pub(crate) const NULL: u8 = 0xF6;
pub(crate) const FLOAT16: u8 = 0xF9;
pub(crate) const FLOAT32: u8 = 0xFA;
pub(crate) const FLOAT64: u8 = 0xFB;
/// Ends an item of indefinite length.
pub(crate) const BREAK: u8 = 0xFF;

#[derive(Clone, Copy)]
pub(crate) struct Head {
    pub(crate) first: u8,
    /// A value, a length, a count, a tag's number or a float's bits.
    pub(crate) argument: u64,
    /// The offset just after the head.
    pub(crate) end: usize,
}

impl Head {
    /// The head at `at`, or `None` if the bytes end before it does.
    #[inline(always)]
    pub(crate) fn read(bytes: &[u8], at: usize) -> Result<Option<Self>> {
        let Some(&first) = bytes.get(at) else { return Ok(None) };
        // The low five bits are the argument itself, or say how many bytes it takes, or mark an indefinite length.
        let width = match first & 31 {
            small @ 0..24 => return Ok(Some(Self { first, argument: small.into(), end: at + 1 })),
            sized @ 24..28 => 1 << (sized - 24),
            31 if !matches!(first & SIMPLE, UNSIGNED | NEGATIVE | TAG) => 0,
            _ => return Err(malformed("no item starts with this byte", at)),
        };
        let end = at + 1 + width;
        let number = |digits: &[u8]| digits.iter().fold(0, |number, &digit| number << 8 | u64::from(digit));
        Ok(bytes.get(at + 1..end).map(|digits| Self { first, argument: number(digits), end }))
    }

    #[inline(always)]
    pub(crate) fn major(self) -> u8 {
        self.first & SIMPLE
    }

    #[inline(always)]
    pub(crate) fn is_indefinite(self) -> bool {
        self.first & 31 == 31
    }

    /// Where a string of the declared length would end.
    #[inline(always)]
    pub(crate) fn string_end(self) -> usize {
        self.end.saturating_add(self.argument.try_into().unwrap_or(usize::MAX))
    }
}

/// The start and the length of the content, if the item at `at` is a byte string shorter than 256.
#[inline(always)]
pub(super) fn short_bytes(bytes: &[u8], at: usize) -> Option<(usize, usize)> {
    match bytes.get(at)?.wrapping_sub(BYTES) {
        length @ ..24 => Some((at + 1, length.into())),
        24 => Some((at + 2, usize::from(*bytes.get(at + 1)?))),
        _ => None,
    }
}

/// Appends the shortest head for `argument`.
#[inline(always)]
pub(crate) fn put(out: &mut Vec<u8>, major: u8, argument: u64) {
    if argument < 24 {
        out.push(major | argument as u8);
        return;
    }
    out.push(first_byte(major, argument));
    put_argument(out, argument);
}

#[inline]
pub(super) fn first_byte(major: u8, argument: u64) -> u8 {
    major | if argument < 24 { argument as u8 } else { 24 + width(argument).ilog2() as u8 }
}

/// Appends what follows the first byte, for an `argument` of at least 24.
pub(super) fn put_argument(out: &mut Vec<u8>, argument: u64) {
    out.extend_from_slice(&argument.to_be_bytes()[8 - width(argument)..]);
}

/// How many bytes an `argument` of at least 24 takes: 1, 2, 4 or 8.
pub(super) fn width(argument: u64) -> usize {
    (argument.ilog2() as usize / 8 + 1).next_power_of_two()
}

#[cold]
pub(super) fn malformed(what: &str, at: usize) -> Error {
    Error::syntax(format!("invalid CBOR at byte {at}: {what}"))
}

#[cold]
pub(crate) fn cut_short() -> Error {
    Error::syntax("the CBOR ends within an item")
}

#[cold]
pub(super) fn trailing(at: usize) -> Error {
    malformed("content follows the document", at)
}
