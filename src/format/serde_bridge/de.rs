//! Deserializing a reflected value with serde.
//!
//! The input is transcribed to JSON and read by our own reader, so that Go's rules are stated once
//! and each deserializer costs only this one small visitor.

use std::fmt;

use serde_core::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::format::document::read_as;
use crate::format::model::{UnknownPolicy, encode_base64};
use crate::json::{self, escape, number};
use crate::{Limits, Reflect};

/// The key under which serde_json hands over a number when its `arbitrary_precision` feature is on.
const SERDE_JSON_NUMBER: &[u8] = br#"{"$serde_json::private::Number":"#;

/// Reads by the rules of [`json::from_str`].
pub fn deserialize<'de, T: Reflect, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let mut out = Vec::new();
    Transcript { out: &mut out, depth: 0 }.deserialize(deserializer)?;
    let outcome = read_as(|place, reading| {
        reading.drop_unknown = UnknownPolicy::drops();
        json::read(json::utf8(&out)?, place, reading)
    });
    outcome.map_err(de::Error::custom)
}

/// Appends the JSON for one value of a deserializer to `out`.
struct Transcript<'o> {
    out: &'o mut Vec<u8>,
    depth: usize,
}

impl Transcript<'_> {
    fn within(&mut self) -> Transcript<'_> {
        Transcript { out: self.out, depth: self.depth + 1 }
    }

    fn close(self, bracket: u8) {
        self.out.pop_if(|last| *last == b',');
        self.out.push(bracket);
    }

    fn check_size<E: de::Error>(&self, bytes: usize) -> Result<(), E> {
        Limits::DEFAULT.check_document(self.out.len() + bytes).map_err(E::custom)
    }

    fn open<E: de::Error>(&mut self, bracket: u8) -> Result<(), E> {
        if self.depth >= Limits::DEFAULT.max_depth {
            return Err(E::custom(Limits::DEFAULT.too_deep()));
        }
        self.out.push(bracket);
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Transcript<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.check_size(0)?;
        deserializer.deserialize_any(self)
    }
}

macro_rules! visit {
    ($($method:ident($value:ident: $type:ty) => |$out:ident| $write:expr;)*) => {$(
        fn $method<E: de::Error>(self, $value: $type) -> Result<(), E> {
            let $out = self.out;
            $write;
            Ok(())
        }
    )*};
}

impl<'de> Visitor<'de> for Transcript<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value in JSON's data model")
    }

    visit! {
        visit_bool(flag: bool) => |out| out.extend_from_slice(if flag { b"true" } else { b"false" });
        visit_i64(integer: i64) => |out| number::write_integer(out, integer);
        visit_u64(integer: u64) => |out| number::write_integer(out, integer);
        visit_i128(integer: i128) => |out| number::write_integer(out, integer);
        visit_u128(integer: u128) => |out| number::write_integer(out, integer);
        visit_f32(float: f32) => |out| number::write_float(out, float).map_err(E::custom)?;
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.check_size(text.len())?;
        escape::write_string(self.out, text);
        Ok(())
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<(), E> {
        self.check_size(bytes.len())?;
        escape::write_string(self.out, &encode_base64(bytes));
        Ok(())
    }

    fn visit_f64<E: de::Error>(self, float: f64) -> Result<(), E> {
        if !float.is_finite() {
            return Err(E::custom(number::not_finite()));
        }
        // Not Go's spelling, in which a whole float would come back as an integer.
        self.out.extend_from_slice(zmij::Buffer::new().format_finite(float).as_bytes());
        Ok(())
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.out.extend_from_slice(b"null");
        Ok(())
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        self.visit_unit()
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.deserialize(deserializer)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.deserialize(deserializer)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        self.open(b'[')?;
        while items.next_element_seed(self.within())?.is_some() {
            self.out.push(b',');
        }
        self.close(b']');
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<(), A::Error> {
        let start = self.out.len();
        self.open(b'{')?;
        let mut key_start = self.out.len();
        while entries.next_key_seed(self.within())?.is_some() {
            // Quoting these would double their backslashes at each level.
            if matches!(self.out.get(key_start), Some(b'[' | b'{')) {
                return Err(de::Error::custom("a key cannot be a list or a map"));
            }
            // YAML has numbers and booleans for keys.
            if self.out.get(key_start) != Some(&b'"') {
                let key = self.out.split_off(key_start);
                escape::write_string(self.out, &String::from_utf8_lossy(&key));
            }
            self.out.push(b':');
            if self.out[start..] == *SERDE_JSON_NUMBER {
                let literal: String = entries.next_value()?;
                let number: serde_json::Number = literal.parse().map_err(de::Error::custom)?;
                self.out.splice(start.., number.to_string().into_bytes());
                return Ok(());
            }
            entries.next_value_seed(self.within())?;
            self.out.push(b',');
            key_start = self.out.len();
        }
        self.close(b'}');
        Ok(())
    }
}
