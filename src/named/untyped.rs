//! Decoding a [`Source`] into a [`Value`].

use std::mem;

use super::read::{Decoder, placed};
use super::{Number, Source, Token, leaves};
use crate::map::{SMALL, search_from_end};
use crate::reflect::IntShape;
use crate::{Map, Result, Str, Value};

/// The items and entries of the lists and maps that are still open. Gathering them here gives each
/// collection one allocation, of its exact size.
#[derive(Default)]
pub(super) struct Scratch {
    items: Vec<Value>,
    entries: Vec<(Str, Value)>,
}

impl<'a, S: Source<'a> + Clone> Decoder<'_, '_, S> {
    #[inline]
    pub(super) fn untyped(&mut self) -> Result<Value> {
        let token = self.source.peek()?;
        if let Some(time) = self.source.tagged_time()? {
            return Ok(Value::Str(time.into()));
        }
        match token {
            Token::Str => {
                let text = self.source.string()?.into();
                self.note_repair();
                Ok(Value::Str(text))
            }
            Token::Map => self.untyped_map().map(Value::Map),
            Token::List => self.untyped_list().map(|items| Value::List(items.into())),
            Token::Number => self.untyped_number(),
            Token::Bool => self.source.boolean().map(Value::Bool),
            Token::Null => self.source.null().map(|()| Value::Null),
        }
    }

    fn untyped_number(&mut self) -> Result<Value> {
        let offset = self.source.offset();
        match self.source.number()? {
            Number::Int(integer) => Ok(Value::Int(integer)),
            Number::Uint(_) => Err(IntShape::I64.overflow()),
            Number::Literal("-0") => Ok(Value::Int(0)),
            other => leaves::parse_float(other).map(Value::Float).map_err(|error| placed(error, offset)),
        }
    }

    fn untyped_list(&mut self) -> Result<Vec<Value>> {
        self.source.enter()?;
        let base = self.scratch.items.len();
        let mut index = 0;
        while self.source.next_item(index == 0)? {
            self.charge(size_of::<Value>())?;
            let mark = self.reading.findings.mark();
            let item = self.untyped().map_err(|error| error.in_item(index))?;
            self.reading.findings.in_item(mark, index);
            self.scratch.items.push(item);
            index += 1;
        }
        Ok(self.scratch.items.split_off(base))
    }

    fn untyped_map(&mut self) -> Result<Map<Value>> {
        self.source.enter()?;
        let base = self.scratch.entries.len();
        let mut large: Option<Map<Value>> = None;
        let mut first = true;
        while let Some(key) = self.source.next_key(mem::take(&mut first))? {
            self.charge(size_of::<(Str, Value)>())?;
            let (offset, mark) = (self.source.key_offset(), self.reading.findings.mark());
            let value = self.untyped().map_err(|error| error.in_member(&key))?;
            self.reading.findings.in_member(mark, &key);
            if self.scratch.put(base, &mut large, &key, value) {
                self.duplicate(&key, offset)?;
            }
        }
        Ok(large.unwrap_or_else(|| Map::from_sorted(self.scratch.entries.split_off(base))))
    }
}

impl Scratch {
    /// Adds an entry to the map that starts at `base`, or to `large` once it has outgrown that, and
    /// tells whether it replaced another.
    #[inline]
    fn put(&mut self, base: usize, large: &mut Option<Map<Value>>, key: &str, value: Value) -> bool {
        if self.entries.len() - base == SMALL {
            *large = Some(Map::from_sorted(self.entries.split_off(base)));
        }
        if let Some(map) = large {
            return map.insert(key, value).is_some();
        }
        let place = search_from_end(&self.entries[base..], key);
        match place {
            Ok(at) => self.entries[base + at].1 = value,
            Err(at) => self.entries.insert(base + at, (key.into(), value)),
        }
        place.is_ok()
    }
}
