//! [`Key`]: what tells the items of a merged list apart.

use std::mem::discriminant;

use crate::{Error, ErrorKind, Result, Str, Value};

/// A scalar item, or the merge key of an object. As in Go, `1` and `1.0` differ.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Null,
    Bool(bool),
    Int(i64),
    Float(u64),
    Str(Str),
}

impl Key {
    pub(super) fn of(item: &Value, merge_key: Option<&str>) -> Result<Self> {
        let Some(name) = merge_key else { return Self::scalar(item) };
        let members = item.as_map().ok_or_else(|| Error::mismatch("an object", item.type_name()))?;
        let value = members.get(name).ok_or_else(|| Error::invalid(format!("an item lacks its merge key `{name}`")))?;
        Self::scalar(value).map_err(|error| error.in_member(name))
    }

    /// The key of each of `items`.
    pub(super) fn all(items: &[Value], merge_key: Option<&str>) -> Result<Vec<Self>> {
        items.iter().enumerate().map(|(at, item)| Self::of(item, merge_key).map_err(|it| it.in_item(at))).collect()
    }

    fn scalar(value: &Value) -> Result<Self> {
        Ok(match value {
            Value::Null => Self::Null,
            Value::Bool(flag) => Self::Bool(*flag),
            Value::Int(number) => Self::Int(*number),
            // The sum makes one zero of the two.
            Value::Float(number) => Self::Float((number + 0.0).to_bits()),
            Value::Str(text) => Self::Str(text.clone()),
            _ => return Err(Error::mismatch("a scalar to merge the list by", value.type_name())),
        })
    }

    /// Go sorts keys as text, so port 1000 goes before port 80.
    pub(super) fn to_text(&self) -> Str {
        match self {
            Self::Null => "<nil>".into(),
            Self::Bool(flag) => flag.to_string().into(),
            Self::Int(number) => itoa::Buffer::new().format(*number).into(),
            Self::Float(bits) => f64::from_bits(*bits).to_string().into(),
            Self::Str(text) => text.clone(),
        }
    }
}

/// Whether the items of two lists are objects. They must all have one type, which can be merged.
pub(super) fn are_objects(left: &[Value], right: &[Value]) -> Result<bool> {
    let mut items = left.iter().chain(right);
    let Some(first) = items.next() else { return Ok(false) };
    match (first, items.find(|item| discriminant(*item) != discriminant(first))) {
        (Value::List(_), _) => Err(Error::new(ErrorKind::Unsupported, "a list of lists cannot be merged")),
        (Value::Null, _) => Err(Error::mismatch("an item to merge", "null")),
        (_, Some(odd)) => Err(Error::mismatch(&format!("{} like the other items", first.type_name()), odd.type_name())),
        (_, None) => Ok(matches!(first, Value::Map(_))),
    }
}
