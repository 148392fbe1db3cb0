//! Turning a CBOR item into the JSON that Go keeps in a raw fragment: compact, with sorted keys.

use std::borrow::Cow;

use super::pieces::Pieces;
use super::reader::Reader;
use crate::Result;
use crate::document::duplicate_field;
use crate::json::{escape, number};
use crate::named::{Number, Source, Token};
use crate::reflect::{IntShape, Raw};

/// Reads the next item of `reader`.
pub(super) fn transcode(reader: &mut Reader<'_>) -> Result<Raw> {
    let mut transcoder = Transcoder { reader, out: Vec::with_capacity(128), pieces: Pieces::new(0) };
    transcoder.value()?;
    let Transcoder { mut out, pieces, .. } = transcoder;
    pieces.finish(&mut out);
    Ok(Raw::from_json(out.into_boxed_slice().into(), true))
}

struct Transcoder<'r, 'a> {
    reader: &'r mut Reader<'a>,
    out: Vec<u8>,
    pieces: Pieces<Cow<'a, str>>,
}

impl Transcoder<'_, '_> {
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
        let Some(mut key) = self.reader.next_key(true)? else {
            self.out.extend_from_slice(b"{}");
            return Ok(());
        };
        self.out.push(b'{');
        let mark = self.pieces.mark();
        loop {
            self.pieces.entry(self.out.len(), key.clone());
            escape::write_string(&mut self.out, &key);
            self.out.push(b':');
            self.value().map_err(|error| error.in_member(&key))?;
            self.out.push(b',');
            let Some(next) = self.reader.next_key(false)? else { break };
            key = next;
        }
        let mut duplicate = None;
        let sorted = self.pieces.sort(mark, self.out.len(), Cow::cmp, |key| {
            duplicate.get_or_insert_with(|| duplicate_field(key));
        });
        self.pieces.release(mark);
        // The comma of whichever entry comes last.
        self.out[sorted.end - 1] = b'}';
        duplicate.map_or(Ok(()), Err)
    }
}
