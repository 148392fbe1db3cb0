//! Getting, setting and removing values deep within an [`Unstructured`].

use super::path::{Hop, prefix};
use super::{AsFieldPath, FromValue, FromValueMut, Unstructured};
use crate::{Error, FieldPath, Map, Result, Value};

impl Unstructured {
    /// The value at `path`, as a `T`.
    pub fn get<'a, T: FromValue<'a>>(&'a self, path: impl AsFieldPath) -> Result<Option<T>> {
        let found = find(&self.0, &path)?.map(T::from_value);
        found.transpose().map_err(|error| error.within(&prefix(&path, usize::MAX)))
    }

    /// The value at `path`, to edit in place.
    pub fn get_mut<T: FromValueMut>(&mut self, path: impl AsFieldPath) -> Result<Option<&mut T>> {
        let found = find_mut(&mut self.0, &path, usize::MAX)?.map(T::from_value_mut);
        found.transpose().map_err(|error| error.within(&prefix(&path, usize::MAX)))
    }

    /// Puts `value` at `path`, making any maps and lists on the way that are absent or `null`.
    ///
    /// An index one past the end of a list appends. After an error, the object is as it was. For a
    /// typed value, pass [`Value::from_typed`].
    pub fn set(&mut self, path: impl AsFieldPath, value: impl Into<Value>) -> Result<()> {
        set(&mut self.0, &path, value.into())
    }

    /// Takes out the value at `path`. Later items of a list move up.
    pub fn remove(&mut self, path: impl AsFieldPath) -> Result<Option<Value>> {
        remove(&mut self.0, &path).map(|removed| removed.filter(|value| !value.is_null()))
    }
}

fn first_key<'p>(content: &Map<Value>, path: &'p dyn AsFieldPath) -> Result<&'p str> {
    match path.hop(0) {
        Some(Hop::Key(key)) if is_several_steps(content, key) && !path.starts_with_key() => {
            let hint = "list the steps one by one, or parse a `FieldPath`; if one key is meant, use `FieldPath::key`";
            Err(Error::invalid("several steps of a path are given as one key").with_hint(hint).in_member(key))
        }
        Some(Hop::Key(key)) => Ok(key),
        Some(Hop::Index(_)) => Err(Error::mismatch("a list", "an object")),
        None => Err(Error::invalid("the path is empty")),
    }
}

/// Whether the top-level `key` is a path such as `spec.replicas`, given as one step by mistake.
///
/// Deeper keys are never doubted: labels, annotations and file names have dots of their own.
fn is_several_steps(content: &Map<Value>, key: &str) -> bool {
    if !key.contains(['.', '[']) || content.get(key).is_some() {
        return false;
    }
    // `FieldPath::from` makes one step of a path with a typing mistake in it.
    if key.parse::<FieldPath>().is_err() {
        return true;
    }
    let first = key.split(['.', '[']).find(|part| !part.is_empty()).unwrap_or_default();
    matches!(first, "metadata" | "spec" | "status" | "data") || content.get(first).is_some()
}

/// The steps after the first, each with the length of the path before it.
fn later_hops(path: &dyn AsFieldPath) -> impl Iterator<Item = (usize, Hop<'_>)> {
    (1..).map_while(|depth| Some((depth, path.hop(depth)?)))
}

/// The error for a step that cannot be taken from `found`.
fn cannot_enter(found: &Value, hop: Hop<'_>, path: &dyn AsFieldPath, depth: usize) -> Error {
    let expected = if matches!(hop, Hop::Key(_)) { "an object" } else { "a list" };
    Error::mismatch(expected, found.type_name()).within(&prefix(path, depth))
}

fn find<'a>(content: &'a Map<Value>, path: &dyn AsFieldPath) -> Result<Option<&'a Value>> {
    let mut current = content.get(first_key(content, path)?);
    for (depth, hop) in later_hops(path) {
        current = match (current, hop) {
            (None | Some(Value::Null), _) => return Ok(None),
            (Some(Value::Map(entries)), Hop::Key(key)) => entries.get(key),
            (Some(Value::List(items)), Hop::Index(index)) => items.get(index),
            (Some(other), _) => return Err(cannot_enter(other, hop, path, depth)),
        };
    }
    Ok(current.filter(|value| !value.is_null()))
}

/// Follows at most `length` steps, and at least one.
fn find_mut<'a>(content: &'a mut Map<Value>, path: &dyn AsFieldPath, length: usize) -> Result<Option<&'a mut Value>> {
    let mut current = content.get_mut(first_key(content, path)?);
    for (depth, hop) in later_hops(path).take(length - 1) {
        current = match (current, hop) {
            (None | Some(Value::Null), _) => return Ok(None),
            (Some(Value::Map(entries)), Hop::Key(key)) => entries.get_mut(key),
            (Some(Value::List(items)), Hop::Index(index)) => items.get_mut(index),
            (Some(other), _) => return Err(cannot_enter(other, hop, path, depth)),
        };
    }
    Ok(current.filter(|value| !value.is_null()))
}

fn remove(content: &mut Map<Value>, path: &dyn AsFieldPath) -> Result<Option<Value>> {
    let Some((depth, last)) = later_hops(path).last() else {
        return Ok(content.remove(first_key(content, path)?));
    };
    match (find_mut(content, path, depth)?, last) {
        (None, _) => Ok(None),
        (Some(Value::Map(entries)), Hop::Key(key)) => Ok(entries.remove(key)),
        (Some(Value::List(items)), Hop::Index(index)) => Ok((index < items.len()).then(|| items.remove(index))),
        (Some(other), _) => Err(cannot_enter(other, last, path, depth)),
    }
}

fn set(content: &mut Map<Value>, path: &dyn AsFieldPath, value: Value) -> Result<()> {
    let key = first_key(content, path)?;
    match content.get_mut(key) {
        Some(existing) => set_below(existing, path, 1, value),
        None => {
            content.insert(key, build(path, 1, value)?);
            Ok(())
        }
    }
}

/// Walks what exists, and attaches the rest only once all of it is known to be possible.
fn set_below(current: &mut Value, path: &dyn AsFieldPath, depth: usize, value: Value) -> Result<()> {
    match (current, path.hop(depth)) {
        (current @ Value::Null, _) | (current, None) => *current = build(path, depth, value)?,
        (Value::Map(entries), Some(Hop::Key(key))) => match entries.get_mut(key) {
            Some(child) => set_below(child, path, depth + 1, value)?,
            None => {
                entries.insert(key, build(path, depth + 1, value)?);
            }
        },
        (Value::List(items), Some(Hop::Index(index))) => match index.cmp(&items.len()) {
            std::cmp::Ordering::Less => set_below(&mut items[index], path, depth + 1, value)?,
            std::cmp::Ordering::Equal => items.push(build(path, depth + 1, value)?),
            std::cmp::Ordering::Greater => return Err(past_the_end(items.len(), path, depth)),
        },
        (other, Some(hop)) => return Err(cannot_enter(other, hop, path, depth)),
    }
    Ok(())
}

/// `value`, within new maps and lists for the steps from `depth` on.
fn build(path: &dyn AsFieldPath, depth: usize, value: Value) -> Result<Value> {
    let hops: Vec<_> = later_hops(path).skip(depth - 1).collect();
    hops.into_iter().rev().try_fold(value, |inner, (depth, hop)| match hop {
        Hop::Key(key) => Ok(Value::Map(Map::from([(key, inner)]))),
        Hop::Index(0) => Ok([inner].into()),
        Hop::Index(_) => Err(past_the_end(0, path, depth)),
    })
}

fn past_the_end(length: usize, path: &dyn AsFieldPath, depth: usize) -> Error {
    Error::invalid(format!("the index is past the end of the list, whose length is {length}"))
        .within(&prefix(path, depth + 1))
}
