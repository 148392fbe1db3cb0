//! Decoding a [`Value`] into a reflected one, with no text in between.

use std::borrow::Cow;
use std::slice;

use super::read::read;
use super::write::write_json;
use crate::format::document::{Reading, read_as};
use crate::format::syntax::{Number, Source, Token};
use crate::reflect::{Mut, Raw, Ref};
use crate::{Error, Limits, Map, MapIter, Reflect, Result, Value};

impl Value {
    /// This value as a `T`, by the rules of [`json::from_str`](crate::json::from_str).
    pub fn to_typed<T: Reflect>(&self) -> Result<T> {
        read_as(|place, reading| from_value(self, place, reading))
    }
}

pub(crate) fn from_value(value: &Value, place: Mut<'_>, reading: &mut Reading<'_>) -> Result<()> {
    read(&mut ValueSource::new(Next::Value(value), reading.limits), place, reading)
}

#[derive(Clone)]
pub(crate) struct ValueSource<'a> {
    next: Next<'a>,
    open: Vec<Open<'a>>,
    limits: &'a Limits,
    /// About how long the JSON for what has been read would be. The limit on memory grows with it.
    progress: usize,
}

#[derive(Clone, Copy)]
enum Next<'a> {
    Value(&'a Value),
    /// The content of an `Unstructured`, which is not wrapped in a value.
    Root(&'a Map<Value>),
}

#[derive(Clone)]
enum Open<'a> {
    List(slice::Iter<'a, Value>),
    Map(MapIter<'a, Value>),
}

impl<'a> ValueSource<'a> {
    fn new(next: Next<'a>, limits: &'a Limits) -> Self {
        Self { next, open: Vec::new(), limits, progress: 0 }
    }

    pub(crate) fn of_map(entries: &'a Map<Value>, limits: &'a Limits) -> Self {
        Self::new(Next::Root(entries), limits)
    }

    /// The next value, as the type that `peek` announced. `pick` is the accessor for that type.
    fn take<T>(&self, pick: impl FnOnce(&'a Value) -> Option<T>) -> Result<T> {
        let picked = match self.next {
            Next::Value(value) => pick(value),
            Next::Root(_) => None,
        };
        picked.ok_or_else(|| Error::mismatch("the value that was announced", "another"))
    }
}

impl<'a> Source<'a> for ValueSource<'a> {
    fn peek(&mut self) -> Result<Token> {
        Ok(match self.next {
            Next::Value(Value::Null) => Token::Null,
            Next::Value(Value::Bool(_)) => Token::Bool,
            Next::Value(Value::Int(_) | Value::Float(_)) => Token::Number,
            Next::Value(Value::Str(_)) => Token::Str,
            Next::Value(Value::List(_)) => Token::List,
            Next::Value(Value::Map(_)) | Next::Root(_) => Token::Map,
        })
    }

    fn null(&mut self) -> Result<()> {
        Ok(())
    }

    fn boolean(&mut self) -> Result<bool> {
        self.take(Value::as_bool)
    }

    fn number(&mut self) -> Result<Number<'a>> {
        self.take(|value| value.as_i64().map(Number::Int).or(value.as_f64().map(Number::Float)))
    }

    fn string(&mut self) -> Result<Cow<'a, str>> {
        let text = self.take(Value::as_str)?;
        self.progress += text.len();
        Ok(Cow::Borrowed(text))
    }

    fn enter(&mut self) -> Result<()> {
        if self.open.len() >= self.limits.max_depth {
            return Err(self.limits.too_deep());
        }
        self.open.push(match self.next {
            Next::Value(Value::Map(entries)) | Next::Root(entries) => Open::Map(entries.iter()),
            _ => Open::List(self.take(Value::as_list)?.iter()),
        });
        Ok(())
    }

    fn next_item(&mut self, _: bool) -> Result<bool> {
        if let Some(Open::List(items)) = self.open.last_mut()
            && let Some(item) = items.next()
        {
            self.next = Next::Value(item);
            self.progress += "{},".len();
            return Ok(true);
        }
        self.open.pop();
        Ok(false)
    }

    fn next_key(&mut self, _: bool) -> Result<Option<Cow<'a, str>>> {
        if let Some(Open::Map(entries)) = self.open.last_mut()
            && let Some((key, value)) = entries.next()
        {
            self.next = Next::Value(value);
            self.progress += key.len() + r#""":{},"#.len();
            return Ok(Some(Cow::Borrowed(key)));
        }
        self.open.pop();
        Ok(None)
    }

    fn skip(&mut self) -> Result<()> {
        Ok(())
    }

    fn raw(&mut self) -> Result<Raw> {
        let value = match self.next {
            Next::Value(value) => Ref::Value(value),
            Next::Root(entries) => entries.view(),
        };
        let mut text = Vec::new();
        write_json(&mut text, value, None, false)?;
        Ok(Raw::from_json(text.into_boxed_slice().into(), true))
    }

    fn progress(&self) -> usize {
        self.progress
    }

    fn offset(&self) -> Option<usize> {
        None
    }

    fn key_offset(&self) -> Option<usize> {
        None
    }
}
