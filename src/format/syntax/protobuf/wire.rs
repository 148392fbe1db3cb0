//! Protobuf's records: a tag, a wire type and a payload.

use crate::{Error, Result};

pub(crate) const VARINT: u8 = 0;
pub(crate) const FIXED64: u8 = 1;
pub(crate) const DELIMITED: u8 = 2;
const GROUP_START: u8 = 3;
const GROUP_END: u8 = 4;
pub(crate) const FIXED32: u8 = 5;

const MAX_VARINT_WIDTH: usize = 10;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Payload<'a> {
    Varint(u64),
    Fixed64(u64),
    Delimited(&'a [u8]),
    /// A proto2 group. No Kubernetes type has one, but an unknown field may be one.
    Group,
    Fixed32(u32),
}

impl<'a> Payload<'a> {
    #[inline]
    pub(crate) fn varint(self) -> Result<u64> {
        match self {
            Self::Varint(number) => Ok(number),
            other => Err(other.mismatch("a varint")),
        }
    }

    #[inline]
    pub(crate) fn bytes(self) -> Result<&'a [u8]> {
        match self {
            Self::Delimited(bytes) => Ok(bytes),
            other => Err(other.mismatch("a length-delimited field")),
        }
    }

    pub(crate) fn text(self) -> Result<&'a str> {
        std::str::from_utf8(self.bytes()?).map_err(|_| Error::syntax("the string is not UTF-8"))
    }

    #[cold]
    pub(crate) fn mismatch(self, expected: &str) -> Error {
        let found = match self {
            Self::Varint(_) => "a varint",
            Self::Fixed64(_) => "a 64-bit field",
            Self::Delimited(_) => "a length-delimited field",
            Self::Group => "a group",
            Self::Fixed32(_) => "a 32-bit field",
        };
        Error::mismatch(expected, found)
    }
}

/// The records of one message, in the order written.
#[derive(Clone)]
pub(crate) struct Records<'a> {
    rest: &'a [u8],
}

impl<'a> Records<'a> {
    pub(crate) fn new(message: &'a [u8]) -> Self {
        Self { rest: message }
    }

    /// The bytes not yet read.
    #[inline]
    pub(crate) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// The tag and the payload of the next record.
    #[inline(always)]
    pub(crate) fn next_record(&mut self) -> Result<Option<(u32, Payload<'a>)>> {
        // Most records have one byte for the key, and one for the length or the number.
        if let [key @ 8..0x80, value @ ..0x80, ref rest @ ..] = *self.rest {
            if key & 7 == DELIMITED
                && let Some((bytes, rest)) = rest.split_at_checked(value.into())
            {
                self.rest = rest;
                return Ok(Some((u32::from(key >> 3), Payload::Delimited(bytes))));
            }
            if key & 7 == VARINT {
                self.rest = rest;
                return Ok(Some((u32::from(key >> 3), Payload::Varint(value.into()))));
            }
        }
        if self.rest.is_empty() {
            return Ok(None);
        }
        let (tag, wire_type) = self.key()?;
        Ok(Some((tag, self.payload(wire_type)?)))
    }

    /// How many of the next records have `tag`.
    #[inline(always)]
    pub(crate) fn count_run(&self, tag: u32) -> usize {
        let mut ahead = self.clone();
        let mut count = 0;
        while !ahead.rest.is_empty()
            && let Ok((next, wire_type)) = ahead.key()
            && next == tag
            && ahead.payload(wire_type).is_ok()
        {
            count += 1;
        }
        count
    }

    /// The payload of a record that [`count_run`](Self::count_run) has counted.
    #[inline(always)]
    pub(crate) fn next_payload(&mut self) -> Result<Payload<'a>> {
        self.next_record()?.map(|(_, payload)| payload).ok_or_else(truncated)
    }

    #[inline(always)]
    fn key(&mut self) -> Result<(u32, u8)> {
        if let [key @ 8..0x80, ref rest @ ..] = *self.rest {
            self.rest = rest;
            return Ok((u32::from(key >> 3), key & 7));
        }
        let key = self.varint()?;
        match u32::try_from(key >> 3) {
            Ok(tag @ 1..0x8000_0000) => Ok((tag, key as u8 & 7)),
            _ => Err(Error::syntax("invalid protobuf: a field number is out of range")),
        }
    }

    #[inline(always)]
    pub(crate) fn payload(&mut self, wire_type: u8) -> Result<Payload<'a>> {
        match wire_type {
            DELIMITED => {
                let length = usize::try_from(self.varint()?).map_err(|_| truncated())?;
                let (bytes, rest) = self.rest.split_at_checked(length).ok_or_else(truncated)?;
                self.rest = rest;
                Ok(Payload::Delimited(bytes))
            }
            VARINT => self.varint().map(Payload::Varint),
            _ => self.with_copy(|copy| copy.rare_payload(wire_type)),
        }
    }

    /// Runs `read` on a copy, and then takes over its position. Passing `self` to a function that is not inlined
    /// would force it out of registers for the whole of a hot loop.
    #[inline(always)]
    pub(crate) fn with_copy<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let mut copy = self.clone();
        let outcome = read(&mut copy);
        *self = copy;
        outcome
    }

    #[cold]
    fn rare_payload(&mut self, wire_type: u8) -> Result<Payload<'a>> {
        match wire_type {
            FIXED64 => self.array().map(|bytes| Payload::Fixed64(u64::from_le_bytes(bytes))),
            FIXED32 => self.array().map(|bytes| Payload::Fixed32(u32::from_le_bytes(bytes))),
            GROUP_START => {
                let mut depth = 1_usize;
                while depth > 0 {
                    match self.key()?.1 {
                        GROUP_START => depth += 1,
                        GROUP_END => depth -= 1,
                        other => {
                            self.payload(other)?;
                        }
                    }
                }
                Ok(Payload::Group)
            }
            _ => Err(Error::syntax("invalid protobuf: unknown wire type")),
        }
    }

    #[inline(always)]
    fn varint(&mut self) -> Result<u64> {
        match self.rest {
            [byte @ ..0x80, rest @ ..] => {
                self.rest = rest;
                Ok(u64::from(*byte))
            }
            [low, high @ ..0x80, rest @ ..] => {
                self.rest = rest;
                Ok(u64::from(low & 0x7F) | u64::from(*high) << 7)
            }
            _ => self.with_copy(Self::long_varint),
        }
    }

    fn long_varint(&mut self) -> Result<u64> {
        take_varint(&mut self.rest).ok_or_else(|| Error::syntax("invalid protobuf: a varint is cut short or too long"))
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or_else(truncated)?;
        self.rest = rest;
        Ok(*bytes)
    }
}

#[cold]
pub(crate) fn truncated() -> Error {
    Error::syntax("invalid protobuf: a field runs past the end of its message")
}

/// Takes a varint off the start of `bytes`. Returns `None` if it is cut short or does not fit 64 bits.
///
/// Each byte holds seven bits of the number, the lowest first. Its high bit says that another byte follows.
#[inline]
pub(crate) fn take_varint(bytes: &mut &[u8]) -> Option<u64> {
    let mut number = 0;
    for index in 0..MAX_VARINT_WIDTH {
        let byte = *bytes.get(index)?;
        number |= u64::from(byte & 0x7F) << (7 * index);
        if byte < 0x80 {
            // Nine bytes hold 63 bits, which leaves one for the tenth.
            if index == MAX_VARINT_WIDTH - 1 && byte > 1 {
                return None;
            }
            *bytes = &bytes[index + 1..];
            return Some(number);
        }
    }
    None
}

/// How many bytes `length` takes as a varint.
#[inline]
fn varint_width(length: usize) -> usize {
    (length | 1).ilog2() as usize / 7 + 1
}

#[inline(always)]
pub(crate) fn put_varint(out: &mut Vec<u8>, number: u64) {
    match number {
        ..0x80 => out.push(number as u8),
        0x80..0x4000 => out.extend_from_slice(&[number as u8 | 0x80, (number >> 7) as u8]),
        _ => put_long_varint(out, number),
    }
}

fn put_long_varint(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

#[inline(always)]
pub(crate) fn put_key(out: &mut Vec<u8>, tag: u32, wire_type: u8) {
    put_varint(out, u64::from(tag) << 3 | u64::from(wire_type));
}

/// Appends a key and the varint after it, which mostly take a byte each.
#[inline(always)]
pub(crate) fn put_head(out: &mut Vec<u8>, tag: u32, wire_type: u8, number: u64) {
    if tag < 16 && number < 0x80 {
        out.extend_from_slice(&[(tag as u8) << 3 | wire_type, number as u8]);
    } else {
        put_long_head(out, tag, wire_type, number);
    }
}

#[inline(never)]
fn put_long_head(out: &mut Vec<u8>, tag: u32, wire_type: u8, number: u64) {
    if let (16..0x800, ..0x80) = (tag, number) {
        // The next commonest case: two bytes of key, and one of number.
        out.extend_from_slice(&[(tag << 3) as u8 | 0x80 | wire_type, (tag >> 4) as u8, number as u8]);
        return;
    }
    put_key(out, tag, wire_type);
    put_varint(out, number);
}

/// Appends an integer field. A negative number of any width takes ten bytes.
#[inline]
pub(crate) fn put_int(out: &mut Vec<u8>, tag: u32, number: i64) {
    put_head(out, tag, VARINT, number as u64);
}

/// Appends a string or bytes field.
#[inline(always)]
pub(crate) fn put_bytes(out: &mut Vec<u8>, tag: u32, bytes: &[u8]) {
    put_head(out, tag, DELIMITED, bytes.len() as u64);
    out.extend_from_slice(bytes);
}

/// Appends a message that has `bytes` as its one field.
pub(crate) fn put_wrapped(out: &mut Vec<u8>, tag: u32, bytes: &[u8]) {
    put_head(out, tag, DELIMITED, (1 + varint_width(bytes.len()) + bytes.len()) as u64);
    put_bytes(out, 1, bytes);
}

/// Starts a field whose length is not known yet, and returns what [`close`] needs.
#[inline(always)]
pub(crate) fn open(out: &mut Vec<u8>, tag: u32) -> usize {
    put_head(out, tag, DELIMITED, 0);
    out.len()
}

/// Fills in the length. One byte was left for it: moving the few longer messages along is
/// cheaper than a pass that measures all of them.
#[inline(always)]
pub(crate) fn close(out: &mut Vec<u8>, start: usize) {
    match out.len() - start {
        length @ ..0x80 => out[start - 1] = length as u8,
        _ => set_length(out, start, 1),
    }
}

/// Appends a field that holds a whole object, whose length mostly takes two bytes.
pub(crate) fn put_object(out: &mut Vec<u8>, tag: u32, write: impl FnOnce(&mut Vec<u8>) -> Result<()>) -> Result<()> {
    // 0x80 is the smallest length that takes two bytes, and stands in for the real one.
    put_head(out, tag, DELIMITED, 0x80);
    let start = out.len();
    write(out)?;
    set_length(out, start, 2);
    Ok(())
}

/// Fills in the length of the content that runs from `start` to the end. `room` bytes were left for it, and the
/// content is moved if the length takes more or fewer.
fn set_length(out: &mut Vec<u8>, start: usize, room: usize) {
    let length = out.len() - start;
    let at = start - room;
    let width = varint_width(length);
    if width != room {
        out.resize(out.len().max(at + width + length), 0);
        out.copy_within(start..start + length, at + width);
        out.truncate(at + width + length);
    }
    for (index, byte) in out[at..at + width].iter_mut().enumerate() {
        *byte = (length >> (7 * index)) as u8 | if index + 1 < width { 0x80 } else { 0 };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn varints_of_every_width_are_those_of_prost() {
        let edges = (0..usize::BITS).flat_map(|bit| [(1 << bit) - 1, 1 << bit]);
        for number in edges.chain([usize::MAX]) {
            let mut expected = Vec::new();
            prost::encode_length_delimiter(number, &mut expected).unwrap();
            let mut written = Vec::new();
            put_varint(&mut written, number as u64);
            assert_eq!(written, expected);
            assert_eq!(varint_width(number), expected.len());

            for cut in 0..written.len() {
                assert_eq!(take_varint(&mut &written[..cut]), None);
            }
            written.push(0xFF);
            let mut rest = &written[..];
            assert_eq!(take_varint(&mut rest), Some(number as u64));
            assert_eq!(rest, [0xFF]);
        }
    }

    #[test]
    fn a_varint_may_be_padded_but_not_beyond_64_bits() {
        let after_nine_bytes = |end: &[u8]| take_varint(&mut &[&[0x80; 9], end].concat()[..]);
        assert_eq!(after_nine_bytes(&[0]), Some(0));
        assert_eq!(after_nine_bytes(&[1]), Some(1 << 63));
        assert_eq!(after_nine_bytes(&[2]), None);
        assert_eq!(after_nine_bytes(&[0x80, 0]), None);
    }
}
