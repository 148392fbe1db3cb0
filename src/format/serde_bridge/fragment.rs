//! Serializing a piece of JSON text with serde.
//!
//! It does not pass through a [`Value`](crate::Value), which has no integers beyond `i64`.

use std::cell::RefCell;
use std::mem;

use serde_core::ser::{Error as _, SerializeMap, SerializeSeq};
use serde_core::{Serialize, Serializer};

use crate::format::model::{Number, Source, Token};
use crate::json::reader::Reader;
use crate::{Limits, Result, json};

/// Serializes the one value in `json`, which has not been checked.
pub(super) fn serialize<S: Serializer>(json: &[u8], max_depth: usize, serializer: S) -> Result<S::Ok, S::Error> {
    let limits = Limits::NONE.max_depth(max_depth);
    let text = in_fragment::<_, S>(json::utf8(json))?;
    let reader = RefCell::new(Reader::new(text, &limits));
    let start = reader.borrow().clone();
    let done = Fragment { start, reader: &reader }.serialize(serializer)?;
    in_fragment::<_, S>(reader.borrow_mut().finish())?;
    Ok(done)
}

fn in_fragment<T, S: Serializer>(outcome: Result<T>) -> Result<T, S::Error> {
    outcome.map_err(|error| S::Error::custom(json::not_json(error)))
}

/// One value of the text.
struct Fragment<'r, 'a> {
    /// Where it starts. A serializer may ask for a value twice, to measure it first.
    start: Reader<'a>,
    /// Serializing leaves this after the value, where the list or map around it goes on.
    reader: &'r RefCell<Reader<'a>>,
}

impl Serialize for Fragment<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut reader = self.start.clone();
        let done = match in_fragment::<_, S>(reader.peek())? {
            Token::Null => {
                in_fragment::<_, S>(reader.null())?;
                serializer.serialize_unit()
            }
            Token::Bool => serializer.serialize_bool(in_fragment::<_, S>(reader.boolean())?),
            Token::Str => serializer.serialize_str(&in_fragment::<_, S>(reader.string())?),
            Token::Number => number(in_fragment::<_, S>(reader.number())?, serializer),
            Token::List => self.list(&mut reader, serializer),
            Token::Map => self.map(&mut reader, serializer),
        }?;
        self.reader.replace(reader);
        Ok(done)
    }
}

impl<'a> Fragment<'_, 'a> {
    fn list<S: Serializer>(&self, reader: &mut Reader<'a>, serializer: S) -> Result<S::Ok, S::Error> {
        in_fragment::<_, S>(reader.enter())?;
        let mut items = serializer.serialize_seq(None)?;
        let mut first = true;
        while in_fragment::<_, S>(reader.next_item(mem::take(&mut first)))? {
            items.serialize_element(&Self { start: reader.clone(), reader: self.reader })?;
            *reader = self.reader.borrow().clone();
        }
        items.end()
    }

    fn map<S: Serializer>(&self, reader: &mut Reader<'a>, serializer: S) -> Result<S::Ok, S::Error> {
        in_fragment::<_, S>(reader.enter())?;
        let mut entries = serializer.serialize_map(None)?;
        let mut first = true;
        while let Some(key) = in_fragment::<_, S>(reader.next_key(mem::take(&mut first)))? {
            entries.serialize_entry(&*key, &Self { start: reader.clone(), reader: self.reader })?;
            *reader = self.reader.borrow().clone();
        }
        entries.end()
    }
}

fn number<S: Serializer>(number: Number<'_>, serializer: S) -> Result<S::Ok, S::Error> {
    match number {
        Number::Int(integer) => serializer.serialize_i64(integer),
        Number::Literal("-0") => serializer.serialize_i64(0),
        Number::Literal(text) if let Ok(integer) = text.parse() => serializer.serialize_u64(integer),
        _ => {
            let float = in_fragment::<_, S>(number.to_f64())?;
            match number {
                // Not every serializer takes 128 bits, so they are used only where a float would round.
                Number::Literal(text) if number.is_rounded_to(float) => match text.parse() {
                    Ok(integer) => serializer.serialize_i128(integer),
                    Err(_) => Err(S::Error::custom(json::number::rounded())),
                },
                _ => serializer.serialize_f64(float),
            }
        }
    }
}
