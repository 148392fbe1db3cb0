//! Turning a CBOR item into the JSON that Go keeps in a raw fragment: compact, with sorted keys.

use std::borrow::Cow;

use super::Reader;
use crate::Result;
use crate::base::buffer::Buffer;
use crate::base::order::prefix;
use crate::format::document::duplicate_field;
use crate::format::syntax::cbor::pieces::Pieces;
use crate::format::syntax::json::search;
use crate::format::syntax::json::writer::Writer;
use crate::format::syntax::{Number, Sink, Source, Token};
use crate::reflect::{IntShape, Raw};

/// Reads the next item of `reader`.
pub(super) fn transcode(reader: &mut Reader<'_>) -> Result<Raw> {
    let mut out = Vec::with_capacity(512);
    let mut pieces = Pieces::new(0);
    Transcoder { reader, json: Writer(Buffer::new(&mut out)), pieces: &mut pieces }.value()?;
    pieces.finish(&mut out);
    // The comma after the value.
    out.pop();
    Ok(Raw::from_json(out.into_boxed_slice().into(), true))
}

struct Transcoder<'t, 'a> {
    reader: &'t mut Reader<'a>,
    json: Writer<'t>,
    /// Each key comes with its first bytes as a number, which settles most comparisons.
    pieces: &'t mut Pieces<(u64, Cow<'a, [u8]>)>,
}

impl<'a> Transcoder<'_, 'a> {
    #[inline]
    fn value(&mut self) -> Result<()> {
        match self.reader.peek()? {
            Token::Map => self.map(),
            Token::List => self.list(),
            token => self.leaf(token),
        }
    }

    #[inline(never)]
    fn leaf(&mut self, token: Token) -> Result<()> {
        let reader = &mut *self.reader;
        let json = &mut self.json;
        if let Some(time) = reader.tagged_time()? {
            json.string(&time);
            return Ok(());
        }
        match token {
            Token::Str => json.string(&reader.string()?),
            Token::Bool => json.boolean(reader.boolean()?),
            Token::Number => match reader.number()? {
                Number::Int(integer) => json.int(integer),
                Number::Float(float) => json.float64(float)?,
                _ => return Err(IntShape::I64.overflow()),
            },
            _ => {
                reader.null()?;
                json.null();
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn list(&mut self) -> Result<()> {
        self.reader.enter()?;
        self.json.open_list();
        let mut index = 0;
        while self.reader.next_item(index == 0)? {
            self.value().map_err(|error| error.in_item(index))?;
            index += 1;
        }
        self.json.close_list();
        Ok(())
    }

    #[inline(never)]
    fn map(&mut self) -> Result<()> {
        self.reader.enter()?;
        self.json.open_map();
        let mark = self.pieces.mark();
        while self.reader.next_item(false)? {
            let start = self.json.0.len();
            // ASCII needs no check for UTF-8, which costs more than all the rest for a short key.
            match self.reader.take_short(search::is_plain_ascii) {
                Some(key) => {
                    self.json.0.put_between(*b"\"", key, *b"\":");
                    self.pieces.entry(start, (prefix(key), key.into()));
                    self.member(key)?;
                }
                None => self.unusual_entry(start)?,
            }
        }
        let mut duplicate = None;
        let sorted = self.pieces.sort(mark, self.json.0.len(), Ord::cmp, |(_, key)| {
            duplicate.get_or_insert_with(|| duplicate_field(&String::from_utf8_lossy(key)));
        });
        self.pieces.release(mark);
        if sorted.count == 0 {
            self.json.close_map();
        } else {
            // The closing brace replaces the comma of the entry that sorts last.
            self.json.0.written()[sorted.end - 1] = b'}';
            self.json.0.put(*b",");
        }
        match duplicate {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }

    #[inline(never)]
    fn unusual_entry(&mut self, start: usize) -> Result<()> {
        let key = self.reader.key()?;
        self.json.key(&key);
        let kept = match &key {
            Cow::Borrowed(key) => key.as_bytes().into(),
            Cow::Owned(key) => key.as_bytes().to_vec().into(),
        };
        self.pieces.entry(start, (prefix(key.as_bytes()), kept));
        self.member(key.as_bytes())
    }

    /// The value under `key`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn member(&mut self, key: &[u8]) -> Result<()> {
        if self.reader.take_empty_map() {
            self.json.0.put(*b"{},");
            return Ok(());
        }
        self.value().map_err(|error| error.in_member(&String::from_utf8_lossy(key)))
    }
}
