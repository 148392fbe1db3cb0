//! [`Keywords`]: the members of an object in a CRD, read with errors that name them.

use crate::{Error, Map, MapIter, Result, Str, Value};

/// As in Go, a member that is `null` or the empty string counts as absent.
#[derive(Clone, Copy)]
pub(crate) struct Keywords<'a>(pub(crate) &'a Map<Value>);

impl<'a> Keywords<'a> {
    pub(crate) fn of(object: &'a Value) -> Result<Self> {
        expect(object, "an object", Value::as_map).map(Self)
    }

    pub(crate) fn entries(self) -> MapIter<'a, Value> {
        self.0.iter()
    }

    pub(crate) fn get(self, name: &str) -> Option<&'a Value> {
        self.0.get(name).filter(|value| !value.is_null())
    }

    pub(crate) fn read<T>(self, name: &str, read: impl FnOnce(&'a Value) -> Result<T>) -> Result<Option<T>> {
        self.get(name).map(read).transpose().map_err(|error| error.in_member(name))
    }

    /// Reads an object that must be there.
    pub(crate) fn within<T>(self, name: &str, read: impl FnOnce(Self) -> Result<T>) -> Result<T> {
        self.read(name, |object| read(Self::of(object)?))?.ok_or_else(|| missing(name))
    }

    pub(crate) fn each<T>(self, name: &str, mut read: impl FnMut(&'a Value) -> Result<T>) -> Result<Vec<T>> {
        let all = self.read(name, |list| {
            let mut all = Vec::new();
            for (index, item) in expect(list, "a list", Value::as_list)?.iter().enumerate() {
                all.push(read(item).map_err(|error| error.in_item(index))?);
            }
            Ok(all)
        });
        all.map(Option::unwrap_or_default)
    }

    pub(crate) fn flag(self, name: &str) -> Result<bool> {
        Ok(self.read(name, |value| expect(value, "a boolean", Value::as_bool))? == Some(true))
    }

    pub(crate) fn number(self, name: &str) -> Result<Option<f64>> {
        self.read(name, |value| expect(value, "a number", Value::as_f64))
    }

    pub(crate) fn count(self, name: &str) -> Result<Option<usize>> {
        let count = self.read(name, |value| expect(value, "an integer", Value::as_i64))?;
        Ok(count.map(|count| usize::try_from(count.max(0)).unwrap_or(usize::MAX)))
    }

    pub(crate) fn text(self, name: &str) -> Result<Option<&'a str>> {
        Ok(self.read(name, |value| expect(value, "a string", Value::as_str))?.filter(|text| !text.is_empty()))
    }

    pub(crate) fn required_text(self, name: &str) -> Result<&'a str> {
        self.text(name)?.ok_or_else(|| missing(name))
    }

    pub(crate) fn names(self, name: &str) -> Result<Vec<Str>> {
        self.each(name, |item| expect(item, "a string", Value::as_str).map(Str::from))
    }

    pub(crate) fn choice<T, const N: usize>(self, name: &str, choices: [(&str, T); N]) -> Result<Option<T>> {
        let Some(text) = self.text(name)? else { return Ok(None) };
        if !choices.iter().any(|(word, _)| *word == text) {
            let words = choices.map(|(word, _)| word).join(", ");
            return Err(Error::invalid(format!("must be one of {words}")).in_member(name));
        }
        Ok(choices.into_iter().find_map(|(word, choice)| (word == text).then_some(choice)))
    }
}

pub(crate) fn missing(name: &str) -> Error {
    Error::invalid("a value is required").in_member(name)
}

fn expect<'a, T>(value: &'a Value, expected: &str, pick: impl FnOnce(&'a Value) -> Option<T>) -> Result<T> {
    pick(value).ok_or_else(|| Error::mismatch(expected, value.type_name()))
}
