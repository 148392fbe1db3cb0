//! A pull reader over JSON text.

use std::borrow::Cow;

use super::scan::{self, Skipped};
use super::search::{plain_run, split_plain};
use crate::base::buffer::same;
use crate::format::syntax::{Number, Source, Token};
use crate::reflect::{Raw, StructShape};
use crate::{Bytes, Error, Limits, Result};

/// Reads JSON as RFC 8259 defines it. Errors carry their byte offset.
#[derive(Clone)]
pub(crate) struct Reader<'a> {
    text: &'a str,
    /// The offset of the next byte to read.
    at: usize,
    /// The offset of the last key.
    key_at: usize,
    depth_left: usize,
    limits: &'a Limits,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(text: &'a str, limits: &'a Limits) -> Self {
        Self { text, at: 0, key_at: 0, depth_left: limits.max_depth, limits }
    }

    pub(crate) fn starting_at(self, at: usize) -> Self {
        Self { at, ..self }
    }

    /// How far the text has been read.
    pub(crate) fn position(&self) -> usize {
        self.at
    }

    /// Checks that nothing but white space is left.
    pub(crate) fn finish(&mut self) -> Result<()> {
        match self.next_byte() {
            None => Ok(()),
            Some(_) => Err(Error::syntax("unexpected content after the document").at(self.at)),
        }
    }

    /// Passes over the next value, and returns its text.
    pub(crate) fn fragment(&mut self) -> Result<(&'a str, Skipped)> {
        self.next_byte();
        let start = self.at;
        let skipped = scan::skip_value(self.text.as_bytes(), start, self.depth_left, self.limits)?;
        self.at = skipped.end;
        Ok((&self.text[start..skipped.end], skipped))
    }

    /// The next byte that is not white space, which is left unread.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_byte(&mut self) -> Option<u8> {
        let bytes = self.text.as_bytes();
        let byte = *bytes.get(self.at)?;
        if byte > b' ' {
            return Some(byte);
        }
        self.at = scan::skip_space(bytes, self.at);
        bytes.get(self.at).copied()
    }

    #[cold]
    fn expected(&self, what: &str) -> Error {
        scan::expected(self.text.as_bytes(), self.at, what)
    }

    #[inline]
    fn word(&mut self, word: &str) -> Result<()> {
        self.at = scan::skip_word(self.text.as_bytes(), self.at, word)?;
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn leave(&mut self) {
        self.at += 1;
        self.depth_left += 1;
    }
}

impl<'a> Source<'a> for Reader<'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn peek(&mut self) -> Result<Token> {
        Ok(match self.next_byte() {
            Some(b'"') => Token::Str,
            Some(b'{') => Token::Map,
            Some(b'[') => Token::List,
            Some(b'-' | b'0'..=b'9') => Token::Number,
            Some(b't' | b'f') => Token::Bool,
            Some(b'n') => Token::Null,
            _ => return Err(self.expected("a value")),
        })
    }

    #[inline]
    fn null(&mut self) -> Result<()> {
        self.word("null")
    }

    #[inline]
    fn boolean(&mut self) -> Result<bool> {
        if self.next_byte() == Some(b't') {
            self.word("true")?;
            Ok(true)
        } else {
            self.word("false")?;
            Ok(false)
        }
    }

    #[inline]
    fn number(&mut self) -> Result<Number<'a>> {
        let start = self.at;
        if let Some((integer, end)) = scan::small_integer(self.text.as_bytes(), start) {
            self.at = end;
            return Ok(Number::Int(integer));
        }
        self.at = scan::skip_number(self.text.as_bytes(), start)?;
        let literal = &self.text[start..self.at];
        // `-0` stays a literal, because a float keeps its sign.
        Ok(match literal.parse() {
            Ok(integer) if literal != "-0" => Number::Int(integer),
            _ => Number::Literal(literal),
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn string(&mut self) -> Result<Cow<'a, str>> {
        let bytes = self.text.as_bytes();
        let start = self.at + 1;
        let stop = plain_run(bytes, start);
        if bytes.get(stop) == Some(&b'"') {
            self.at = stop + 1;
            return Ok(Cow::Borrowed(&self.text[start..stop]));
        }
        let (text, end) = super::escape::unescape(self.text, start)?;
        self.at = end;
        Ok(Cow::Owned(text))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn enter(&mut self) -> Result<()> {
        if self.depth_left == 0 {
            return Err(self.limits.too_deep().at(self.at));
        }
        self.depth_left -= 1;
        self.at += 1;
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_item(&mut self, first: bool) -> Result<bool> {
        match self.next_byte() {
            Some(b']') => {
                self.leave();
                return Ok(false);
            }
            _ if first => {}
            Some(b',') => self.at += 1,
            _ => return Err(self.expected("`,` or `]`")),
        }
        Ok(true)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_key(&mut self, first: bool) -> Result<Option<Cow<'a, str>>> {
        let mut byte = self.next_byte();
        if byte == Some(b'}') {
            self.leave();
            return Ok(None);
        }
        if !first {
            if byte != Some(b',') {
                return Err(self.expected("`,` or `}`"));
            }
            self.at += 1;
            byte = self.next_byte();
        }
        if byte != Some(b'"') {
            return Err(self.expected("a key in double quotes"));
        }
        self.key_at = self.at;
        let key = self.string()?;
        if self.next_byte() != Some(b':') {
            return Err(self.expected("`:`"));
        }
        self.at += 1;
        Ok(Some(key))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_field(&mut self, first: bool, shape: &StructShape, guess: usize) -> Option<usize> {
        let quote = self.at + usize::from(!first);
        let rest = match self.text.as_bytes().get(self.at..)? {
            [b'"', rest @ ..] if first => rest,
            [b',', b'"', rest @ ..] if !first => rest,
            _ => return None,
        };
        // A name has nothing to escape, so the key need not be scanned to find its end.
        let is_next =
            |name: &[u8]| matches!(rest.split_at_checked(name.len()), Some((key, [b'"', b':', ..])) if same(key, name));
        let index = shape.find(guess, is_next)?;
        self.key_at = quote;
        // The name has two quotes and a colon around it.
        self.at = quote + shape.fields[index].name.len() + 3;
        Some(index)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_key(&mut self, first: bool) -> Option<&'a str> {
        let rest = self.text.get(self.at..)?;
        let quoted = if first { rest } else { rest.strip_prefix(",")? };
        let (key, after) = split_plain(quoted.strip_prefix("\"")?)?;
        let after = after.strip_prefix("\":")?;
        self.key_at = self.text.len() - quoted.len();
        self.at = self.text.len() - after.len();
        Some(key)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_str(&mut self) -> Option<&'a str> {
        if self.text.as_bytes().get(self.at) != Some(&b'"') {
            return None;
        }
        let (text, after) = split_plain(self.text.get(self.at..)?.strip_prefix("\"")?)?;
        if !after.starts_with("\"") {
            return None;
        }
        self.at += text.len() + 2;
        Some(text)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_empty_map(&mut self) -> bool {
        let is_next = self.text.as_bytes().get(self.at..self.at + 2) == Some(b"{}") && self.depth_left > 0;
        // No branch: in `managedFields` the outcome is hard to predict.
        self.at += 2 * usize::from(is_next);
        is_next
    }

    fn skip(&mut self) -> Result<()> {
        self.fragment()?;
        Ok(())
    }

    fn raw(&mut self) -> Result<Raw> {
        let (text, skipped) = self.fragment()?;
        let canonical = !skipped.spaced && !super::escape::has_html(text.as_bytes());
        Ok(Raw::from_json(Bytes::copy_from_slice(text.as_bytes()), canonical))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn offset(&self) -> Option<usize> {
        Some(self.at)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn key_offset(&self) -> Option<usize> {
        Some(self.key_at)
    }
}
