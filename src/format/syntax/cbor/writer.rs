//! Writing Go's deterministic CBOR: the shortest heads, definite lengths and sorted keys.

use std::mem;

use super::head::{self, BYTES, FALSE, LIST, MAP, NEGATIVE, NULL, TAG, TRUE, UNSIGNED};
use super::pieces::{Mark, Pieces};
use super::scan::Scanner;
use super::{float, tags};
use crate::base::buffer::Buffer;
use crate::base::order::prefix;
use crate::format::syntax::{Number, Sink, Source, Token, json, number};
use crate::{Limits, Result};

pub(crate) struct Writer<'o> {
    out: Buffer<'o>,
    pieces: Pieces<Key>,
    open: Vec<Open>,
    /// The values in the innermost list or map so far.
    count: usize,
}

/// Where a key's text is in the output.
struct Key {
    length: usize,
    /// Its first bytes as a number, which settles most comparisons.
    prefix: u64,
    start: usize,
}

/// A list or a map that has not been closed yet.
struct Open {
    /// Where its first byte is, which lacks the count until it closes.
    at: usize,
    mark: Mark,
    /// The count of the list or map around it.
    outer_count: usize,
}

impl<'o> Writer<'o> {
    pub(crate) fn new(out: &'o mut Vec<u8>) -> Self {
        Self { pieces: Pieces::new(out.len()), out: Buffer::new(out), open: Vec::new(), count: 0 }
    }

    pub(crate) fn finish(mut self) {
        self.out.with_vec(|out| self.pieces.finish(out));
    }

    /// Counts one more value, and returns the output to write it to.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value(&mut self) -> &mut Buffer<'o> {
        self.count += 1;
        &mut self.out
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open(&mut self, major: u8) {
        let at = self.out.len();
        self.value().put([major]);
        self.open.push(Open { at, mark: self.pieces.mark(), outer_count: mem::take(&mut self.count) });
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close(&mut self, open: &Open, count: usize) {
        let first = &mut self.out.written()[open.at];
        *first = head::first_byte(*first, count as u64);
        if count >= 24 {
            // The count needs more than the one byte that was left for it. It is written here and relinked.
            let start = self.out.len();
            self.out.with_vec(|out| head::put_argument(out, count as u64));
            self.pieces.move_to(open.mark, start, self.out.len());
        }
        self.pieces.release(open.mark);
        self.count = open.outer_count;
    }

    /// Writes a JSON text as Go writes the untyped value that it stands for, without recursion.
    fn transcode(&mut self, text: &str, limits: &Limits) -> Result<()> {
        let mut reader = json::reader::Reader::new(text, limits);
        let depth = self.open.len();
        loop {
            match reader.peek()? {
                // Half of the values in `managedFields`.
                Token::Map if reader.take_empty_map() => self.value().put([MAP]),
                Token::Map => {
                    reader.enter()?;
                    self.open_map();
                }
                Token::List => {
                    reader.enter()?;
                    self.open_list();
                }
                Token::Str => self.string(&reader.string()?),
                Token::Bool => self.boolean(reader.boolean()?),
                Token::Null => {
                    reader.null()?;
                    self.null();
                }
                Token::Number => match reader.number()? {
                    Number::Int(integer) => self.int(integer),
                    Number::Literal("-0") => self.int(0),
                    other => {
                        let float = other.to_f64()?;
                        if other.is_rounded_to(float) {
                            return Err(number::rounded());
                        }
                        self.float64(float)?;
                    }
                },
            }
            // Closes collections until one has another value, and writes the key of that.
            loop {
                let Some(open) = self.open[depth..].last() else { return reader.finish() };
                if self.out.written()[open.at] == LIST {
                    if reader.next_item(self.count == 0)? {
                        break;
                    }
                    self.close_list();
                } else if let Some(key) = reader.take_key(self.count == 0) {
                    self.key(key);
                    break;
                } else if let Some(key) = reader.next_key(self.count == 0)? {
                    self.key(&key);
                    break;
                } else {
                    self.close_map();
                }
            }
        }
    }
}

/// Go's strings need not be UTF-8, so Kubernetes writes all of them as byte strings.
#[cfg_attr(not(debug_assertions), inline(always))]
fn put_string(out: &mut Buffer<'_>, content: &[u8]) {
    if content.len() < 24 {
        out.put_between([BYTES | content.len() as u8], content, []);
    } else {
        put_head(out, BYTES, content.len() as u64);
        out.put_between([], content, []);
    }
}

fn put_head(out: &mut Buffer<'_>, major: u8, argument: u64) {
    let first = head::first_byte(major, argument);
    match argument {
        ..24 => out.put([first]),
        _ => out.put_between([first], &argument.to_be_bytes()[8 - head::width(argument)..], []),
    }
}

impl Sink for Writer<'_> {
    const SORTS: bool = true;

    #[inline]
    fn null(&mut self) {
        self.value().put([NULL]);
    }

    #[inline]
    fn boolean(&mut self, flag: bool) {
        self.value().put([if flag { TRUE } else { FALSE }]);
    }

    #[inline]
    fn int(&mut self, number: i64) {
        let (major, argument) = if number < 0 { (NEGATIVE, !number) } else { (UNSIGNED, number) };
        put_head(self.value(), major, argument as u64);
    }

    fn uint(&mut self, number: u64) -> Result<()> {
        put_head(self.value(), UNSIGNED, number);
        Ok(())
    }

    fn float32(&mut self, number: f32) -> Result<()> {
        self.float64(number.into())
    }

    fn float64(&mut self, number: f64) -> Result<()> {
        self.value().with_vec(|out| float::put(out, number))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn string(&mut self, text: &str) {
        put_string(self.value(), text.as_bytes());
    }

    fn bytes(&mut self, bytes: &[u8]) {
        put_head(self.value(), TAG, tags::BASE64);
        put_string(&mut self.out, bytes);
    }

    fn json(&mut self, json: &[u8], _: bool, max_depth: usize) -> Result<()> {
        let text = json::utf8(json).map_err(json::not_json)?;
        self.transcode(text, &Limits::NONE.max_depth(max_depth)).map_err(json::not_json)
    }

    /// Go passes it on as it is, self-describe tag and all, if it is well-formed.
    fn copy_cbor(&mut self, fragment: &[u8], max_depth: usize) -> Result<bool> {
        let end = Scanner::new(&Limits::NONE.max_depth(max_depth)).finish(fragment).map_err(super::not_cbor)?;
        if end < fragment.len() {
            return Err(super::not_cbor(head::trailing(end)));
        }
        self.value().put_between([], fragment, []);
        Ok(true)
    }

    #[inline]
    fn open_list(&mut self) {
        self.open(LIST);
        self.pieces.cut(self.out.len());
    }

    #[inline]
    fn close_list(&mut self) {
        if let Some(open) = self.open.pop() {
            self.close(&open, self.count);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open_map(&mut self) {
        self.open(MAP);
    }

    #[inline]
    fn close_map(&mut self) {
        let Some(open) = self.open.pop() else { return };
        // Keys sort by their encoding, which starts with their length.
        let written = &*self.out.written();
        let text = |key: &Key| &written[key.start..][..key.length];
        let compare = |left: &Key, right: &Key| {
            (left.length, left.prefix).cmp(&(right.length, right.prefix)).then_with(|| text(left).cmp(text(right)))
        };
        let sorted = self.pieces.sort(open.mark, written.len(), compare, |_| {});
        self.close(&open, sorted.count);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn name(&mut self, name: &'static str) {
        self.key(name);
    }

    /// With nothing to sort, a map differs from a list only in its head.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open_sorted(&mut self) {
        self.open(MAP);
        self.pieces.cut(self.out.len());
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sorted_name(&mut self, name: &'static str) {
        put_string(&mut self.out, name.as_bytes());
    }

    #[inline]
    fn close_sorted(&mut self) {
        self.close_list();
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn key(&mut self, key: &str) {
        let entry = self.out.len();
        put_string(&mut self.out, key.as_bytes());
        let start = self.out.len() - key.len();
        self.pieces.entry(entry, Key { length: key.len(), prefix: prefix(key.as_bytes()), start });
    }
}
