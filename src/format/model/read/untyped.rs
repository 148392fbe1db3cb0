//! Decoding a [`Source`] into a [`Value`].

use std::borrow::Cow;
use std::mem;

use super::{Decoder, placed};
use crate::base::map::SMALL;
use crate::format::syntax::{Number, Source, Token, number};
use crate::reflect::IntShape;
use crate::{Map, Result, Str, Value};

impl<'a, S: Source<'a> + Clone> Decoder<'_, '_, S> {
    #[inline]
    pub(super) fn untyped(&mut self) -> Result<Value> {
        self.scratch.prepare();
        let slot = self.scratch.push();
        self.untyped_into(slot)?;
        let (_, value) = self.scratch.entries.pop().unwrap_or_default();
        Ok(value)
    }

    /// The fast path for a plain string or an empty map, which can have no error and no finding.
    /// Returns `false`, having read nothing, for anything else.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn took_plain(&mut self, slot: usize) -> bool {
        if let Some(text) = self.source.take_str() {
            self.scratch.set_str(slot, text);
        } else if self.source.take_empty_map() {
            self.scratch.set(slot, || Value::Map(Map::new()));
        } else {
            return false;
        }
        true
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn untyped_into(&mut self, slot: usize) -> Result<()> {
        let token = self.source.peek()?;
        if let Some(time) = self.source.tagged_time()? {
            self.scratch.set_str(slot, &time);
            return Ok(());
        }
        match token {
            Token::Map => self.untyped_map(slot),
            Token::List => self.untyped_list(slot),
            _ => self.untyped_leaf(token, slot),
        }
    }

    #[inline(never)]
    fn untyped_leaf(&mut self, token: Token, slot: usize) -> Result<()> {
        let leaf = match token {
            Token::Str => Value::Str(self.source.string()?.into()),
            Token::Number => self.untyped_number()?,
            Token::Bool => Value::Bool(self.source.boolean()?),
            _ => return self.source.null(),
        };
        self.scratch.set(slot, || leaf);
        self.note_repair();
        Ok(())
    }

    #[inline]
    fn untyped_number(&mut self) -> Result<Value> {
        let offset = self.source.offset();
        match self.source.number()? {
            Number::Int(integer) => Ok(Value::Int(integer)),
            Number::Uint(_) => Err(IntShape::I64.overflow()),
            Number::Literal("-0") => Ok(Value::Int(0)),
            other => {
                let float = other.to_f64().map_err(|error| placed(error, offset))?;
                if other.is_rounded_to(float) {
                    self.reading.findings.report(|| placed(number::rounded(), offset));
                }
                Ok(Value::Float(float))
            }
        }
    }

    #[inline(never)]
    fn untyped_list(&mut self, slot: usize) -> Result<()> {
        self.source.enter()?;
        let base = self.scratch.items.len();
        let mut index = 0;
        while self.source.next_item(index == 0)? {
            self.charge(size_of::<Value>())?;
            // Each item is read into the slot that the finished list will take, and moved from there.
            if !self.took_plain(slot) {
                let mark = self.reading.findings.mark();
                self.untyped_into(slot).map_err(|error| error.in_item(index))?;
                self.reading.findings.in_item(mark, index);
            }
            self.scratch.items.push(mem::take(&mut self.scratch.entries[slot].1));
            index += 1;
        }
        let items = self.scratch.items.split_off(base).into();
        self.scratch.set(slot, || Value::List(items));
        Ok(())
    }

    #[inline(never)]
    fn untyped_map(&mut self, slot: usize) -> Result<()> {
        self.source.enter()?;
        let base = self.scratch.entries.len();
        let mut prefixes = [0; SMALL];
        for count in 0.. {
            // Holds a key that could not be borrowed, so that the usual one needs no `Cow`.
            let unusual;
            let key = match self.source.take_key(count == 0) {
                Some(key) => key,
                None => {
                    let Some(key) = self.next_key(count == 0)? else { break };
                    unusual = key;
                    &*unusual
                }
            };
            let room = prefixes.get_mut(..=count);
            match room.and_then(|prefixes| self.scratch.insert(base, prefixes, key)) {
                Some(entry) => self.untyped_entry(key, entry)?,
                // The map is no longer small, or has the key already.
                None => return self.further_entries(slot, base, key),
            }
        }
        let map = self.gathered(base)?;
        self.scratch.set(slot, || Value::Map(map));
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn untyped_entry(&mut self, key: &str, slot: usize) -> Result<()> {
        if self.took_plain(slot) {
            return Ok(());
        }
        let mark = self.reading.findings.mark();
        self.untyped_into(slot).map_err(|error| error.in_member(key))?;
        self.reading.findings.in_member(mark, key);
        Ok(())
    }

    /// The entries from `base` on, as a map.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn gathered(&mut self, base: usize) -> Result<Map<Value>> {
        self.charge(size_of_val(&self.scratch.entries[base..]))?;
        Ok(Map::from_sorted(self.scratch.entries.split_off(base)))
    }

    /// The rest of the map that starts at `base`, from a `key` that is repeated or one too many
    /// for a sorted slice.
    #[inline(never)]
    fn further_entries(&mut self, slot: usize, base: usize, key: &str) -> Result<()> {
        let mut map = self.gathered(base)?;
        let mut next = Some(Cow::Borrowed(key));
        while let Some(key) = next {
            self.charge(size_of::<(Str, Value)>())?;
            let offset = self.source.key_offset();
            // Each value is read into the slot that the finished map will take, and moved from there.
            self.untyped_entry(&key, slot)?;
            if map.insert(&*key, mem::take(&mut self.scratch.entries[slot].1)).is_some() {
                self.duplicate(&key, offset)?;
            }
            next = self.next_key(false)?;
        }
        if map.len() <= SMALL {
            map.shrink_to_fit();
        }
        self.scratch.set(slot, || Value::Map(map));
        Ok(())
    }
}
