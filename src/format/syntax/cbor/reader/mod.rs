//! A pull reader over CBOR.

mod to_json;

use std::borrow::Cow;
use std::mem;

use super::head::{self, BREAK, BYTES, FALSE, FLOAT16, FLOAT64, Head, NEGATIVE, NULL, TAG, TEXT, TRUE, UNSIGNED};
use super::scan::{Scanner, check_chunk, stray_break};
use super::tags::Tags;
use super::{float, time};
use crate::base::buffer::same;
use crate::base::text;
use crate::format::syntax::base64::decode_base64;
use crate::format::syntax::{Number, Source, Token};
use crate::reflect::{IntShape, Raw, StructShape};
use crate::{Bytes, Error, Limits, Result};

/// Reads CBOR in JSON's data model, as Kubernetes does. Nothing is allocated for a declared length.
#[derive(Clone)]
pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
    /// The tags of the next value, once it has been peeked.
    tags: Tags,
    /// The innermost open collection. It is kept apart from the others because every item needs it.
    inner: Open,
    outer: Vec<Open>,
    has_repaired: bool,
    limits: &'a Limits,
}

/// A list or a map that has been entered.
#[derive(Clone, Copy, Default)]
struct Open {
    /// The items or entries to come; `None` if a break ends them.
    left: Option<u64>,
    tags: Tags,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(bytes: &'a [u8], limits: &'a Limits) -> Self {
        Self {
            bytes,
            at: 0,
            tags: Tags::default(),
            inner: Open::default(),
            outer: Vec::new(),
            has_repaired: false,
            limits,
        }
    }

    pub(crate) fn starting_at(self, at: usize) -> Self {
        Self { at, ..self }
    }

    /// How far the bytes have been read.
    pub(crate) fn position(&self) -> usize {
        self.at
    }

    /// Checks that nothing is left.
    pub(crate) fn finish(&self) -> Result<()> {
        if self.at == self.bytes.len() { Ok(()) } else { Err(head::trailing(self.at)) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_head(&mut self) -> Result<Head> {
        let head = Head::read(self.bytes, self.at)?.ok_or_else(head::cut_short)?;
        self.at = head.end;
        Ok(head)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_content(&mut self, head: Head) -> Result<&'a [u8]> {
        let content = self.bytes.get(head.end..head.string_end()).ok_or_else(head::cut_short)?;
        self.at += content.len();
        Ok(content)
    }

    /// Takes the next item if it is a short byte string, no tag asks for an encoding, and `wanted` accepts it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_short(&mut self, wanted: impl FnOnce(&'a [u8]) -> bool) -> Option<&'a [u8]> {
        let (start, length) = head::short_bytes(self.bytes, self.at).filter(|_| self.tags.encoding.is_none())?;
        let content = self.bytes.get(start..)?.get(..length)?;
        if !wanted(content) {
            return None;
        }
        self.at = start + length;
        Some(content)
    }

    /// The key of an entry that [`next_item`](Source::next_item) has announced.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn key(&mut self) -> Result<Cow<'a, str>> {
        let key = match self.peek()? {
            Token::Str => self.string()?,
            other => return Err(Error::mismatch("a string as a key", other.name())),
        };
        self.tags = self.inner.tags;
        Ok(key)
    }

    /// The rare cases of [`peek`](Source::peek): tags, and items that JSON's data model does not have.
    #[cold]
    fn peek_unusual(&mut self) -> Result<Token> {
        let mut start = self.at;
        let mut head = self.take_head()?;
        match head.first {
            BREAK => return Err(stray_break(start)),
            _ if head.major() == TAG => {}
            _ => return Err(Error::invalid("of CBOR's simple values, Kubernetes takes only true, false and null")),
        }
        while head.major() == TAG {
            start = self.at;
            let content = self.take_head()?;
            self.tags.add(head.argument, content)?;
            head = content;
        }
        self.at = start;
        self.peek()
    }

    /// The content of the string that `head` starts.
    fn content(&mut self, head: Head) -> Result<Cow<'a, [u8]>> {
        if !head.is_indefinite() {
            return self.take_content(head).map(Cow::Borrowed);
        }
        let mut joined = Vec::new();
        loop {
            let start = self.at;
            let chunk = self.take_head()?;
            check_chunk(head.major(), chunk, start)?;
            match self.take_content(chunk)? {
                _ if chunk.first == BREAK => return Ok(joined.into()),
                // A character cannot span two chunks of text.
                content if head.major() == TEXT => joined.extend_from_slice(utf8(content)?.as_bytes()),
                content => joined.extend_from_slice(content),
            }
        }
    }

    /// A string that cannot be borrowed: it is in chunks, has an encoding, or is not UTF-8.
    #[cold]
    fn unusual_string(&mut self) -> Result<Cow<'a, str>> {
        let head = self.take_head()?;
        let content = self.content(head)?;
        if head.major() == TEXT {
            return Ok(Cow::Owned(utf8(&content)?.to_owned()));
        }
        if let Some(encoding) = self.tags.encoding {
            return Ok(Cow::Owned(encoding.encode(&content)));
        }
        match String::from_utf8(content.into_owned()) {
            Ok(valid) => Ok(Cow::Owned(valid)),
            Err(invalid) => {
                self.has_repaired = true;
                Ok(Cow::Owned(text::repair(invalid.as_bytes())))
            }
        }
    }

    /// Bytes as a list of numbers, which Go takes for any slice.
    #[cold]
    fn listed_bytes(&mut self) -> Result<Bytes> {
        self.enter()?;
        let mut bytes = Vec::new();
        while self.next_item(bytes.is_empty())? {
            let token = self.peek()?;
            let head = self.take_head()?;
            match u8::try_from(head.argument) {
                Ok(byte) if head.major() == UNSIGNED => bytes.push(byte),
                _ if token == Token::Null => bytes.push(0),
                _ => return Err(Error::mismatch("a byte", token.name()).in_item(bytes.len())),
            }
        }
        Ok(bytes.into())
    }
}

fn utf8(bytes: &[u8]) -> Result<&str> {
    simdutf8::basic::from_utf8(bytes).map_err(|_| Error::invalid("a text string is not UTF-8"))
}

impl<'a> Source<'a> for Reader<'a> {
    const IS_CBOR: bool = true;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn peek(&mut self) -> Result<Token> {
        Ok(match self.bytes.get(self.at) {
            Some(0x40..0x80) => Token::Str,
            Some(0xA0..0xC0) => Token::Map,
            Some(0x80..0xA0) => Token::List,
            Some(&(0x00..0x40 | FLOAT16..=FLOAT64)) => Token::Number,
            Some(&(FALSE | TRUE)) => Token::Bool,
            Some(&NULL) => Token::Null,
            _ => return self.peek_unusual(),
        })
    }

    #[inline]
    fn null(&mut self) -> Result<()> {
        self.take_head()?;
        Ok(())
    }

    #[inline]
    fn boolean(&mut self) -> Result<bool> {
        self.take_head().map(|head| head.first == TRUE)
    }

    #[inline]
    fn number(&mut self) -> Result<Number<'a>> {
        let head = self.take_head()?;
        match (head.major(), i64::try_from(head.argument)) {
            (UNSIGNED, Ok(integer)) => Ok(Number::Int(integer)),
            (UNSIGNED, Err(_)) => Ok(Number::Uint(head.argument)),
            // The argument `n` stands for `-1 - n`, which is `!n`.
            (NEGATIVE, Ok(integer)) => Ok(Number::Int(!integer)),
            (NEGATIVE, Err(_)) => Err(IntShape::I64.overflow()),
            _ => float::value(head).map(Number::Float),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn string(&mut self) -> Result<Cow<'a, str>> {
        let start = self.at;
        let head = self.take_head()?;
        match simdutf8::basic::from_utf8(self.take_content(head)?) {
            Ok(text) if !head.is_indefinite() && self.tags.encoding.is_none() => Ok(Cow::Borrowed(text)),
            _ => {
                self.at = start;
                self.unusual_string()
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tagged_time(&mut self) -> Result<Option<String>> {
        if !mem::take(&mut self.tags.is_time) {
            return Ok(None);
        }
        let time = match self.peek()? {
            Token::Str => time::from_text(&self.string()?)?,
            _ => time::from_number(self.number()?)?,
        };
        Ok(Some(time))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_repaired(&mut self) -> bool {
        mem::take(&mut self.has_repaired)
    }

    fn bytes(&mut self) -> Result<Bytes> {
        if self.peek()? == Token::List {
            return self.listed_bytes();
        }
        let head = self.take_head()?;
        let content = self.content(head)?;
        match (head.major(), self.tags.encoding) {
            (BYTES, Some(_)) => Ok(Bytes::copy_from_slice(&content)),
            // An untyped object holds bytes as base64, and writes that as it does any string.
            (BYTES, None) => decode_base64(&String::from_utf8_lossy(&content)),
            _ => Err(Error::mismatch("a byte string", "a text string")),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn enter(&mut self) -> Result<()> {
        if self.outer.len() >= self.limits.max_depth {
            return Err(self.limits.too_deep());
        }
        let head = self.take_head()?;
        let opened = Open { left: (!head.is_indefinite()).then_some(head.argument), tags: self.tags };
        self.outer.push(mem::replace(&mut self.inner, opened));
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_item(&mut self, _: bool) -> Result<bool> {
        let has_more = match &mut self.inner.left {
            Some(0) => false,
            Some(left) => {
                *left -= 1;
                true
            }
            None => {
                let is_break = self.bytes.get(self.at) == Some(&BREAK);
                if is_break {
                    self.at += 1;
                }
                !is_break
            }
        };
        if !has_more {
            self.inner = self.outer.pop().unwrap_or_default();
        }
        self.tags = self.inner.tags;
        Ok(has_more)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_key(&mut self, first: bool) -> Result<Option<Cow<'a, str>>> {
        if self.next_item(first)? { self.key().map(Some) } else { Ok(None) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_field(&mut self, _: bool, shape: &StructShape, guess: usize) -> Option<usize> {
        let left = self.inner.left?.checked_sub(1)?;
        self.tags = self.inner.tags;
        let mut found = None;
        // A key that equals a name is UTF-8, with no need to check.
        self.take_short(|key| {
            found = shape.find(guess, |name| same(name, key));
            found.is_some()
        })?;
        self.inner.left = Some(left);
        found
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_key(&mut self, _: bool) -> Option<&'a str> {
        let left = self.inner.left?.checked_sub(1)?;
        self.tags = self.inner.tags;
        let key = self.take_str()?;
        self.inner.left = Some(left);
        Some(key)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_str(&mut self) -> Option<&'a str> {
        let mut text = None;
        self.take_short(|content| {
            text = std::str::from_utf8(content).ok();
            text.is_some()
        })?;
        text
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_empty_map(&mut self) -> bool {
        let is_empty = self.bytes.get(self.at) == Some(&head::MAP) && self.outer.len() < self.limits.max_depth;
        // No branch: in `managedFields` the outcome is hard to predict.
        self.at += usize::from(is_empty);
        is_empty
    }

    fn skip(&mut self) -> Result<()> {
        let depth_left = self.limits.max_depth - self.outer.len();
        self.at = Scanner::within(self.limits, self.at, depth_left).accept(self.bytes)?;
        Ok(())
    }

    fn raw(&mut self) -> Result<Raw> {
        to_json::transcode(self)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn progress(&self) -> usize {
        self.at
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn offset(&self) -> Option<usize> {
        None
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn key_offset(&self) -> Option<usize> {
        None
    }
}
