//! A serializer that takes one member from a value and passes over the rest.
//!
//! A cache asks for the key of every object. That must not cost as much as writing the object.

use serde_core::ser::{Error as _, Impossible, SerializeMap, SerializeStruct};
use serde_core::{Serialize, Serializer};
use serde_json::Error;

/// The JSON of a member, if it is there.
type Json = Option<String>;

/// The member that `path` leads to.
pub(super) fn member<T: Serialize + ?Sized>(value: &T, path: &[&str]) -> Result<Json, Error> {
    match path {
        [] => serde_json::to_string(value).map(Some),
        [name, rest @ ..] => value.serialize(Picker { name, rest, is_next: false, found: None }),
    }
}

/// Looks for the member `name` of a struct or a map, and for `rest` within that.
struct Picker<'a> {
    name: &'a str,
    rest: &'a [&'a str],
    /// The last key of a map was `name`.
    is_next: bool,
    found: Json,
}

/// Declares the methods for values that have no members.
macro_rules! not_objects {
    ($($method:ident($($argument:ty),*) -> $output:ty;)*) => {$(
        fn $method(self, $(_: $argument),*) -> Result<$output, Error> {
            Err(not_an_object())
        }
    )*};
}

fn not_an_object() -> Error {
    Error::custom("expected an object")
}

type Never = Impossible<Json, Error>;

impl Serializer for Picker<'_> {
    type Ok = Json;
    type Error = Error;
    type SerializeSeq = Never;
    type SerializeTuple = Never;
    type SerializeTupleStruct = Never;
    type SerializeTupleVariant = Never;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Never;

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Self, Error> {
        Ok(self)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self, Error> {
        Ok(self)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Json, Error> {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Result<Json, Error> {
        value.serialize(self)
    }

    fn serialize_none(self) -> Result<Json, Error> {
        Ok(None)
    }

    fn serialize_unit(self) -> Result<Json, Error> {
        Ok(None)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        _: &'static str,
        _: &T,
    ) -> Result<Json, Error> {
        Err(not_an_object())
    }

    not_objects! {
        serialize_bool(bool) -> Json;
        serialize_i8(i8) -> Json;
        serialize_i16(i16) -> Json;
        serialize_i32(i32) -> Json;
        serialize_i64(i64) -> Json;
        serialize_u8(u8) -> Json;
        serialize_u16(u16) -> Json;
        serialize_u32(u32) -> Json;
        serialize_u64(u64) -> Json;
        serialize_f32(f32) -> Json;
        serialize_f64(f64) -> Json;
        serialize_char(char) -> Json;
        serialize_str(&str) -> Json;
        serialize_bytes(&[u8]) -> Json;
        serialize_unit_struct(&'static str) -> Json;
        serialize_unit_variant(&'static str, u32, &'static str) -> Json;
        serialize_seq(Option<usize>) -> Never;
        serialize_tuple(usize) -> Never;
        serialize_tuple_struct(&'static str, usize) -> Never;
        serialize_tuple_variant(&'static str, u32, &'static str, usize) -> Never;
        serialize_struct_variant(&'static str, u32, &'static str, usize) -> Never;
    }
}

impl SerializeStruct for Picker<'_> {
    type Ok = Json;
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Result<(), Error> {
        if name == self.name {
            self.found = member(value, self.rest)?;
        }
        Ok(())
    }

    fn end(self) -> Result<Json, Error> {
        Ok(self.found)
    }
}

impl SerializeMap for Picker<'_> {
    type Ok = Json;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        self.is_next = serde_json::to_value(key)? == self.name;
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        if self.is_next {
            self.found = member(value, self.rest)?;
        }
        Ok(())
    }

    fn end(self) -> Result<Json, Error> {
        Ok(self.found)
    }
}
