//! [`Scanner`]: finding where an item ends, in bytes that may arrive in pieces.

use super::head::{self, BREAK, BYTES, FALSE, FLOAT16, FLOAT64, Head, LIST, MAP, TAG, TEXT, TRUE, malformed};
use super::{float, tags};
use crate::{Error, Limits, Result};

/// What is open: the item itself, a list, a map, or a string in chunks.
#[derive(Clone, Copy, Debug)]
struct Open {
    /// The items to come, keys included. An indefinite length counts down from the top.
    left: u64,
    /// The major type, if a break has to end it.
    indefinite: Option<u8>,
}

/// Checks that one item is well-formed and within the limits of depth and size, without recursion.
/// However its bytes are cut, each is looked at a bounded number of times.
#[derive(Clone, Debug)]
pub(crate) struct Scanner {
    limits: Limits,
    depth_left: usize,
    start: usize,
    /// Where the next head is. Within a string, that lies beyond what has arrived.
    at: usize,
    inner: Open,
    outer: Vec<Open>,
    /// The last head was a tag, so an item must follow.
    after_tag: bool,
    /// The error for the first item that is well-formed but that Kubernetes refuses, such as NaN or a bignum.
    /// It fails a document even in an unknown field, but does not hide where the item ends.
    value_error: Option<Error>,
}

impl Scanner {
    /// A scanner for the item that starts at offset 0.
    pub(crate) fn new(limits: &Limits) -> Self {
        Self::within(limits, 0, limits.max_depth)
    }

    /// A scanner for the item at `start`, which may nest `depth_left` deep.
    pub(crate) fn within(limits: &Limits, start: usize, depth_left: usize) -> Self {
        let inner = Open { left: 1, indefinite: None };
        Self {
            limits: *limits,
            depth_left,
            start,
            at: start,
            inner,
            outer: Vec::new(),
            after_tag: false,
            value_error: None,
        }
    }

    /// Goes on through `bytes`, which are all that have arrived: those of the last call, and more.
    /// Returns the offset just after the item, or `None` if that is yet to come.
    pub(crate) fn advance(&mut self, bytes: &[u8]) -> Result<Option<usize>> {
        let is_closed = self.pass(bytes)?;
        self.limits.check_document(self.at - self.start)?;
        Ok((is_closed && self.at <= bytes.len()).then_some(self.at))
    }

    /// [`advance`](Self::advance), when no more bytes will come.
    pub(crate) fn finish(&mut self, bytes: &[u8]) -> Result<usize> {
        if !self.pass(bytes)? || self.at > bytes.len() {
            return Err(head::cut_short());
        }
        self.limits.check_document(self.at - self.start)?;
        Ok(self.at)
    }

    /// [`finish`](Self::finish), for an item that is part of a document being decoded.
    pub(super) fn accept(mut self, bytes: &[u8]) -> Result<usize> {
        let end = self.finish(bytes)?;
        match self.value_error {
            Some(error) => Err(error),
            None => Ok(end),
        }
    }

    /// Reads heads until the last one or the end of `bytes`, and tells whether it was the last.
    fn pass(&mut self, bytes: &[u8]) -> Result<bool> {
        loop {
            if self.inner.indefinite.is_none() && !self.after_tag {
                self.pass_common(bytes);
            }
            if self.inner.left == 0 {
                let Some(outer) = self.outer.pop() else { return Ok(true) };
                self.inner = outer;
                continue;
            }
            let Some(head) = Head::read(bytes, self.at)? else { return Ok(false) };
            if let Some(major @ (BYTES | TEXT)) = self.inner.indefinite {
                check_chunk(major, head, self.at)?;
            }
            let after_tag = std::mem::take(&mut self.after_tag);
            self.inner.left -= 1;
            match head.major() {
                BYTES | TEXT if !head.is_indefinite() => {
                    self.at = head.string_end();
                    continue;
                }
                BYTES | TEXT | LIST | MAP => self.open(head)?,
                TAG => {
                    // A tag is no item of its own.
                    self.inner.left += 1;
                    self.after_tag = true;
                    self.keep_first_error(tags::check_number(head.argument));
                }
                _ => self.simple(head, after_tag)?,
            }
            self.at = head.end;
        }
    }

    /// Passes over the short items and small collections that make up most of a document.
    #[inline(always)]
    fn pass_common(&mut self, bytes: &[u8]) {
        // From these first bytes on, the count is in further ones.
        const LONG_LIST: u8 = LIST + 24;
        const LONG_MAP: u8 = MAP + 24;
        // Local copies can stay in registers.
        let mut at = self.at;
        let mut left = self.inner.left;
        loop {
            if left == 0 {
                let Some(outer) = self.outer.pop_if(|outer| outer.indefinite.is_none()) else { break };
                left = outer.left;
                continue;
            }
            if let Some((start, length)) = head::short_bytes(bytes, at) {
                at = start + length;
                left -= 1;
                continue;
            }
            let has_room = self.outer.len() < self.depth_left;
            let items = match bytes.get(at) {
                Some(&(..24 | FALSE | TRUE)) => 0,
                Some(first @ MAP..LONG_MAP) if has_room => 2 * (first - MAP),
                Some(first @ LIST..LONG_LIST) if has_room => first - LIST,
                _ => break,
            };
            at += 1;
            left -= 1;
            if items > 0 {
                self.outer.push(Open { left, indefinite: None });
                left = items.into();
            }
        }
        self.at = at;
        self.inner.left = left;
    }

    #[inline(always)]
    fn open(&mut self, head: Head) -> Result<()> {
        if head.major() >= LIST && self.outer.len() >= self.depth_left {
            return Err(self.limits.too_deep());
        }
        let opened = match head.major() {
            major if head.is_indefinite() => Open { left: u64::MAX, indefinite: Some(major) },
            _ if head.argument == 0 => return Ok(()),
            MAP => Open { left: head.argument.saturating_mul(2), indefinite: None },
            _ => Open { left: head.argument, indefinite: None },
        };
        self.outer.push(std::mem::replace(&mut self.inner, opened));
        Ok(())
    }

    #[inline]
    fn simple(&mut self, head: Head, after_tag: bool) -> Result<()> {
        match (head.first, self.inner.indefinite) {
            // A break may not follow a tag, or stand between a key and its value.
            (BREAK, Some(major)) if !after_tag && (major != MAP || self.inner.left.is_multiple_of(2)) => {
                self.inner.left = 0;
            }
            (BREAK, _) => return Err(stray_break(self.at)),
            (FLOAT16..=FLOAT64, _) => self.keep_first_error(float::value(head).map(drop)),
            (0xF8, _) if head.argument < 32 => return Err(malformed("a simple value is in its long form", self.at)),
            _ => {}
        }
        Ok(())
    }

    fn keep_first_error(&mut self, check: Result<()>) {
        if self.value_error.is_none() {
            self.value_error = check.err();
        }
    }
}

/// Within a string of indefinite length, there are only plain strings of its type, and the break.
pub(super) fn check_chunk(major: u8, head: Head, at: usize) -> Result<()> {
    if head.first == BREAK || (head.major() == major && !head.is_indefinite()) {
        return Ok(());
    }
    Err(malformed("a string has a chunk of another type", at))
}

#[cold]
pub(super) fn stray_break(at: usize) -> Error {
    malformed("a break stands where an item should", at)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    #[test]
    fn an_item_ends_at_its_last_byte_however_it_is_cut() {
        let item = b"\xD9\xD9\xF7\xBF\x41a\x83\x19\x01\x00\xA0\x9F\xFF\x7F\x61b\xFF\xD6\x58\x02\xFF\xFF\xFF";
        let stream = [&item[..], b"\x01"].concat();
        for step in 1..=stream.len() {
            let mut scanner = Scanner::new(&Limits::DEFAULT);
            for arrived in (0..item.len()).step_by(step) {
                assert_eq!(scanner.advance(&stream[..arrived]), Ok(None));
            }
            assert_eq!(scanner.advance(&stream), Ok(Some(item.len())));
        }
    }

    #[test]
    fn a_declared_length_past_the_limit_is_refused_before_it_arrives() {
        let error = Scanner::new(&Limits::DEFAULT).advance(b"\x5A\xFF\xFF\xFF\xFF").unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
    }
}
