//! Turning a CBOR item into the JSON that Go keeps in a raw fragment: compact, with sorted keys.

use std::borrow::Cow;

use super::pieces::{Pieces, prefix};
use super::reader::Reader;
use crate::Result;
use crate::document::duplicate_field;
use crate::json::{escape, number, search};
use crate::named::{Number, Source, Token};
use crate::reflect::{IntShape, Raw};

/// Reads the next item of `reader`.
pub(super) fn transcode(reader: &mut Reader<'_>) -> Result<Raw> {
    let mut transcoder = Transcoder { reader, out: Vec::with_capacity(512), pieces: Pieces::new(0) };
    transcoder.value()?;
    let Transcoder { mut out, pieces, .. } = transcoder;
    pieces.finish(&mut out);
    Ok(Raw::from_json(out.into_boxed_slice().into(), true))
}

struct Transcoder<'r, 'a> {
    reader: &'r mut Reader<'a>,
    out: Vec<u8>,
    pieces: Pieces<(u64, Cow<'a, [u8]>)>,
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

    fn leaf(&mut self, token: Token) -> Result<()> {
        let (reader, out) = (&mut *self.reader, &mut self.out);
        if let Some(time) = reader.tagged_time()? {
            escape::write_string(out, &time);
            return Ok(());
        }
        match token {
            Token::Str => escape::write_string(out, &reader.string()?),
            Token::Bool => out.extend_from_slice(if reader.boolean()? { b"true" } else { b"false" }),
            Token::Number => match reader.number()? {
                Number::Int(integer) => number::write_integer(out, integer),
                Number::Float(float) => number::write_float(out, float)?,
                _ => return Err(IntShape::I64.overflow()),
            },
            _ => reader.null().map(|()| out.extend_from_slice(b"null"))?,
        }
        Ok(())
    }

    fn list(&mut self) -> Result<()> {
        self.reader.enter()?;
        self.out.push(b'[');
        let mut index = 0;
        while self.reader.next_item(index == 0)? {
            if index > 0 {
                self.out.push(b',');
            }
            self.value().map_err(|error| error.in_item(index))?;
            index += 1;
        }
        self.out.push(b']');
        Ok(())
    }

    fn map(&mut self) -> Result<()> {
        self.reader.enter()?;
        self.out.push(b'{');
        let mark = self.pieces.mark();
        while self.reader.next_item(false)? {
            let start = self.out.len();
            let key = self.key()?;
            self.pieces.entry(start, (prefix(&key), key.clone()));
            if self.reader.take_empty_map() {
                self.out.extend_from_slice(b":{},");
                continue;
            }
            self.out.push(b':');
            self.value().map_err(|error| error.in_member(&String::from_utf8_lossy(&key)))?;
            self.out.push(b',');
        }
        let mut duplicate = None;
        let sorted = self.pieces.sort(mark, self.out.len(), Ord::cmp, |(_, key)| {
            duplicate.get_or_insert_with(|| duplicate_field(&String::from_utf8_lossy(key)));
        });
        self.pieces.release(mark);
        match sorted.count {
            0 => self.out.push(b'}'),
            // The comma of whichever entry comes last.
            _ => self.out[sorted.end - 1] = b'}',
        }
        duplicate.map_or(Ok(()), Err)
    }

    /// Writes the next key, and returns its text.
    #[inline(always)]
    fn key(&mut self) -> Result<Cow<'a, [u8]>> {
        // ASCII needs no check for UTF-8, which costs more than all the rest for a short key.
        if let Some(key) = self.reader.take_short(|key| key.is_ascii() && search::is_plain(key)) {
            self.out.push(b'"');
            self.out.extend_from_slice(key);
            self.out.push(b'"');
            return Ok(key.into());
        }
        let key = self.reader.key()?;
        escape::write_string(&mut self.out, &key);
        Ok(match key {
            Cow::Borrowed(key) => key.as_bytes().into(),
            Cow::Owned(key) => key.into_bytes().into(),
        })
    }
}
