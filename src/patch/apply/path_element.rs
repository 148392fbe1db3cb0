//! [`PathElement`]: one part of a path in a field set. It names a field or a list item.

use std::cmp::Ordering;
use std::sync::Arc;

use crate::object::quoting::{float, quote};
use crate::reflect::Ref;
use crate::{Error, Map, Result, Segment, Str, Value, json};

/// Sorts as Kubernetes writes field sets: fields, then keys, values and indices.
#[derive(Clone, Debug)]
pub(super) enum PathElement {
    /// A field of a struct or an entry of a map: `f:name`.
    Field(Str),
    /// The item of a keyed list that has these keys, sorted by name: `k:{"name":"web"}`.
    Keys(Arc<[(Str, Value)]>),
    /// An item of a set: `v:"web"`.
    Value(Value),
    /// An item by its position: `i:0`. Servers read it but never make one.
    Index(usize),
}

impl PathElement {
    /// Reads a key of FieldsV1. A prefix that a later Kubernetes may add gives `None`.
    pub(super) fn parse(text: &str) -> Result<Option<Self>> {
        let malformed = |what| Error::invalid(format!("a key of a field set is malformed: expected {what}"));
        let [prefix, b':', ..] = *text.as_bytes() else { return Err(malformed("a letter and a colon")) };
        let rest = &text[2..];
        Ok(Some(match prefix {
            b'f' => Self::Field(rest.into()),
            b'k' => {
                let keys: Map<Value> = json::from_str(rest).map_err(|_| malformed("a JSON object after `k:`"))?;
                Self::Keys(keys.into_iter().collect())
            }
            b'v' => Self::Value(json::from_str(rest).map_err(|_| malformed("JSON after `v:`"))?),
            b'i' => Self::Index(rest.parse().map_err(|_| malformed("an index after `i:`"))?),
            _ => return Ok(None),
        }))
    }

    /// Appends the key of FieldsV1, not yet quoted.
    pub(super) fn write(&self, out: &mut Vec<u8>) -> Result<()> {
        let write_value = |out: &mut Vec<u8>, value| json::write(out, Ref::Value(value), None, false);
        match self {
            Self::Field(name) => {
                out.extend_from_slice(b"f:");
                out.extend_from_slice(name.as_bytes());
            }
            Self::Keys(keys) => {
                out.extend_from_slice(b"k:{");
                for (index, (name, value)) in keys.iter().enumerate() {
                    if index > 0 {
                        out.push(b',');
                    }
                    json::escape::write_string(out, name);
                    out.push(b':');
                    write_value(out, value)?;
                }
                out.push(b'}');
            }
            Self::Value(value) => {
                out.extend_from_slice(b"v:");
                write_value(out, value)?;
            }
            Self::Index(index) => out.extend_from_slice(format!("i:{index}").as_bytes()),
        }
        Ok(())
    }

    /// The element as a server prints it in a conflict.
    pub(super) fn to_segment(&self) -> Segment {
        match self {
            Self::Field(name) => Segment::Field(name.clone()),
            Self::Keys(keys) => {
                let keys: Vec<_> = keys.iter().map(|(name, value)| format!("{name}={}", print(value))).collect();
                Segment::Key(keys.join(",").into())
            }
            Self::Value(value) => Segment::Key(format!("={}", print(value)).into()),
            Self::Index(index) => Segment::Index(*index),
        }
    }

    fn rank(&self) -> u8 {
        match self {
            Self::Field(_) => 0,
            Self::Keys(_) => 1,
            Self::Value(_) => 2,
            Self::Index(_) => 3,
        }
    }
}

fn print(value: &Value) -> String {
    match value {
        Value::Null => "null".into(),
        Value::Bool(flag) => flag.to_string(),
        // Go reads every number of a field set as a float, so a million is `1e+06`.
        Value::Int(_) | Value::Float(_) => value.as_f64().map(float).unwrap_or_default(),
        Value::Str(text) => quote(text),
        Value::List(items) => format!("[{}]", items.iter().map(print).collect::<Vec<_>>().join(",")),
        Value::Map(entries) => entries.iter().map(|(key, value)| format!("{key}={}", print(value))).collect(),
    }
}

impl Ord for PathElement {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Field(ours), Self::Field(theirs)) => ours.cmp(theirs),
            (Self::Keys(ours), Self::Keys(theirs)) => {
                order_entries(ours.iter().map(|(k, v)| (k, v)), theirs.iter().map(|(k, v)| (k, v)))
            }
            (Self::Value(ours), Self::Value(theirs)) => order(ours, theirs),
            (Self::Index(ours), Self::Index(theirs)) => ours.cmp(theirs),
            _ => self.rank().cmp(&other.rank()),
        }
    }
}

impl PartialOrd for PathElement {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for PathElement {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for PathElement {}

/// Equality as apply sees it: `1` and `1.0` are one number.
pub(super) fn same(left: &Value, right: &Value) -> bool {
    order(left, right).is_eq()
}

/// A total order: numbers, strings, booleans, lists, maps, null.
fn order(left: &Value, right: &Value) -> Ordering {
    let rank = |value: &Value| match value {
        Value::Int(_) | Value::Float(_) => 0,
        Value::Str(_) => 1,
        Value::Bool(_) => 2,
        Value::List(_) => 3,
        Value::Map(_) => 4,
        Value::Null => 5,
    };
    match (left, right) {
        (Value::Str(left), Value::Str(right)) => left.cmp(right),
        (Value::Int(left), Value::Int(right)) => left.cmp(right),
        (Value::Float(left), Value::Float(right)) => order_floats(*left, *right),
        (Value::Int(left), Value::Float(right)) => order_mixed(*left, *right),
        (Value::Float(left), Value::Int(right)) => order_mixed(*right, *left).reverse(),
        (Value::Bool(left), Value::Bool(right)) => left.cmp(right),
        (Value::List(left), Value::List(right)) => {
            let first = left.iter().zip(right).map(|(left, right)| order(left, right)).find(|it| it.is_ne());
            first.unwrap_or(left.len().cmp(&right.len()))
        }
        (Value::Map(left), Value::Map(right)) => order_entries(left.iter(), right.iter()),
        _ => rank(left).cmp(&rank(right)),
    }
}

fn order_floats(left: f64, right: f64) -> Ordering {
    left.partial_cmp(&right).unwrap_or_else(|| left.total_cmp(&right))
}

/// Exact, since rounding the integer would make two different ones equal to one float.
fn order_mixed(integer: i64, float: f64) -> Ordering {
    order_floats(integer as f64, float).then_with(|| i128::from(integer).cmp(&(float as i128)))
}

fn order_entries<'a>(
    left: impl ExactSizeIterator<Item = (&'a Str, &'a Value)>,
    right: impl ExactSizeIterator<Item = (&'a Str, &'a Value)>,
) -> Ordering {
    let by_length = left.len().cmp(&right.len());
    let mut pairs = left.zip(right).map(|(left, right)| left.0.cmp(right.0).then_with(|| order(left.1, right.1)));
    pairs.find(|it| it.is_ne()).unwrap_or(by_length)
}
