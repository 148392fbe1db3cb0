//! Decoding a [`Source`] into a [`Value`].

use std::borrow::Cow;
use std::mem;

use super::read::{Decoder, placed};
use super::{Number, Source, Token, leaves};
use crate::map::{SMALL, search_from_end};
use crate::reflect::IntShape;
use crate::{Map, Result, Str, Value, ValueList};

/// The items and entries of the lists and maps that are still open. Gathering them here gives each
/// collection one allocation, of its exact size.
#[derive(Default)]
pub(super) struct Scratch {
    items: Vec<Value>,
    entries: Vec<(Str, Value)>,
}

impl<'a, S: Source<'a> + Clone> Decoder<'_, '_, S> {
    pub(super) fn untyped(&mut self) -> Result<Value> {
        self.untyped_then(|_, value| value)
    }

    /// Hands the next value to `put`, which can then write each variant straight to where it stays.
    /// Moving a value that was written a moment ago stalls the processor.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn untyped_then<T>(&mut self, put: impl FnOnce(&mut Scratch, Value) -> T) -> Result<T> {
        if self.source.take_empty_map() {
            return Ok(put(&mut self.scratch, Value::Map(Map::new())));
        }
        let token = self.source.peek()?;
        if let Some(time) = self.source.tagged_time()? {
            return Ok(put(&mut self.scratch, Value::Str(time.into())));
        }
        match token {
            Token::Map => self.untyped_map().map(|map| put(&mut self.scratch, Value::Map(map))),
            Token::List => self.untyped_list().map(|items| put(&mut self.scratch, Value::List(items))),
            _ => self.untyped_leaf(token).map(|leaf| put(&mut self.scratch, leaf)),
        }
    }

    #[inline(never)]
    fn untyped_leaf(&mut self, token: Token) -> Result<Value> {
        match token {
            Token::Str => {
                let text = self.source.string()?.into();
                self.note_repair();
                Ok(Value::Str(text))
            }
            Token::Number => self.untyped_number(),
            Token::Bool => self.source.boolean().map(Value::Bool),
            _ => self.source.null().map(|()| Value::Null),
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

    #[inline(never)]
    fn untyped_list(&mut self) -> Result<ValueList> {
        self.source.enter()?;
        let base = self.scratch.items.len();
        let mut index = 0;
        while self.source.next_item(index == 0)? {
            self.charge(size_of::<Value>())?;
            let mark = self.reading.findings.mark();
            self.untyped_then(|scratch, item| scratch.items.push(item)).map_err(|error| error.in_item(index))?;
            self.reading.findings.in_item(mark, index);
            index += 1;
        }
        Ok(self.scratch.items.split_off(base).into())
    }

    #[inline(never)]
    fn untyped_map(&mut self) -> Result<Map<Value>> {
        self.source.enter()?;
        let base = self.scratch.entries.len();
        while let Some(key) = self.source.next_key(self.scratch.entries.len() == base)? {
            if self.scratch.entries.len() - base == SMALL {
                let small = Map::from_sorted(self.scratch.entries.split_off(base));
                return self.further_entries(small, key);
            }
            self.charge(size_of::<(Str, Value)>())?;
            let (offset, (at, is_duplicate)) = (self.source.key_offset(), self.scratch.place(base, &key));
            if let Some(text) = self.source.take_str() {
                if let Value::Str(place) = self.scratch.set(at, const { Value::Str(Str::new()) }) {
                    place.fill(text);
                }
            } else {
                let mark = self.reading.findings.mark();
                self.untyped_then(|scratch, value| _ = scratch.set(at, value))
                    .map_err(|error| error.in_member(&key))?;
                self.reading.findings.in_member(mark, &key);
            }
            if is_duplicate {
                self.duplicate(&key, offset)?;
            }
        }
        Ok(Map::from_sorted(self.scratch.entries.split_off(base)))
    }

    /// The rest of a map that has outgrown a sorted slice.
    #[inline(never)]
    fn further_entries(&mut self, mut map: Map<Value>, key: Cow<'a, str>) -> Result<Map<Value>> {
        let mut next = Some(key);
        while let Some(key) = next {
            self.charge(size_of::<(Str, Value)>())?;
            let (offset, mark) = (self.source.key_offset(), self.reading.findings.mark());
            let value = self.untyped().map_err(|error| error.in_member(&key))?;
            self.reading.findings.in_member(mark, &key);
            if map.insert(&*key, value).is_some() {
                self.duplicate(&key, offset)?;
            }
            next = self.source.next_key(false)?;
        }
        Ok(map)
    }
}

impl Scratch {
    /// The index of a null entry for `key` in the map that starts at `base`, and whether it had a value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn place(&mut self, base: usize, key: &str) -> (usize, bool) {
        match search_from_end(&self.entries[base..], key) {
            Ok(at) => {
                self.entries[base + at].1 = Value::Null;
                (base + at, true)
            }
            Err(at) => {
                self.entries.insert(base + at, const { (Str::new(), Value::Null) });
                self.entries[base + at].0.fill(key);
                (base + at, false)
            }
        }
    }

    #[inline(always)]
    fn set(&mut self, at: usize, value: Value) -> &mut Value {
        let place = &mut self.entries[at].1;
        // It was null, which owns nothing.
        mem::forget(mem::replace(place, value));
        place
    }
}
