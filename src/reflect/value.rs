//! [`Value`], any value in JSON's data model.

use crate::{Map, Str};

/// Any value in JSON's data model, with integers and floats apart as Kubernetes keeps them.
///
/// ```
/// use apimachinery::{Value, json};
///
/// let value: Value = json::from_str(r#"{"replicas": 3, "ratio": 0.5}"#)?;
/// assert_eq!(value["replicas"], Value::Int(3));
/// assert_eq!(value["ratio"].as_f64(), Some(0.5));
/// assert!(value["absent"].is_null());
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    /// `null`.
    #[default]
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A number that was written without a fraction or an exponent, and fits.
    Int(i64),
    /// Any other number. Readers report an integer that is rounded to become one.
    Float(f64),
    /// A string.
    Str(Str),
    /// An array.
    List(ValueList),
    /// An object.
    Map(Map<Value>),
}

/// The items of a [`Value::List`]. It derefs to a `Vec`, and converts from and to one.
///
/// It is smaller than a `Vec`, which takes a quarter off the size of every value.
#[derive(Clone, Default, PartialEq)]
#[expect(clippy::box_collection, reason = "the box is what makes it small")]
pub struct ValueList(Box<Vec<Value>>);

impl std::fmt::Debug for ValueList {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl std::ops::Deref for ValueList {
    type Target = Vec<Value>;

    #[inline]
    fn deref(&self) -> &Vec<Value> {
        &self.0
    }
}

impl std::ops::DerefMut for ValueList {
    #[inline]
    fn deref_mut(&mut self) -> &mut Vec<Value> {
        &mut self.0
    }
}

impl From<Vec<Value>> for ValueList {
    #[inline]
    fn from(items: Vec<Value>) -> Self {
        Self(Box::new(items))
    }
}

impl From<ValueList> for Vec<Value> {
    fn from(items: ValueList) -> Self {
        *items.0
    }
}

impl FromIterator<Value> for ValueList {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}

impl IntoIterator for ValueList {
    type Item = Value;
    type IntoIter = std::vec::IntoIter<Value>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a ValueList {
    type Item = &'a Value;
    type IntoIter = std::slice::Iter<'a, Value>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl<'a> IntoIterator for &'a mut ValueList {
    type Item = &'a mut Value;
    type IntoIter = std::slice::IterMut<'a, Value>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter_mut()
    }
}

macro_rules! accessors {
    ($($(#[$doc:meta])* fn $name:ident($receiver:ty) -> $output:ty { $pattern:pat => $result:expr })*) => {$(
        $(#[$doc])*
        pub fn $name(self: $receiver) -> Option<$output> {
            match self {
                $pattern => Some($result),
                _ => None,
            }
        }
    )*};
}

impl Value {
    /// Whether this is `null`.
    #[inline]
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    accessors! {
        /// The boolean, if this is one.
        fn as_bool(&Self) -> bool { Self::Bool(flag) => *flag }
        /// The integer, if this is one.
        fn as_i64(&Self) -> i64 { Self::Int(number) => *number }
        /// The string, if this is one.
        fn as_str(&Self) -> &str { Self::Str(text) => text }
        /// The items, if this is a list.
        fn as_list(&Self) -> &[Value] { Self::List(items) => &items[..] }
        /// The items to edit, if this is a list.
        fn as_list_mut(&mut Self) -> &mut Vec<Value> { Self::List(items) => &mut **items }
        /// The entries, if this is a map.
        fn as_map(&Self) -> &Map<Value> { Self::Map(entries) => entries }
        /// The entries to edit, if this is a map.
        fn as_map_mut(&mut Self) -> &mut Map<Value> { Self::Map(entries) => entries }
        /// Takes the string, if this is one.
        fn into_str(Self) -> Str { Self::Str(text) => text }
        /// Takes the items, if this is a list.
        fn into_list(Self) -> Vec<Value> { Self::List(items) => items.into() }
        /// Takes the entries, if this is a map.
        fn into_map(Self) -> Map<Value> { Self::Map(entries) => entries }
    }

    /// The number, if this is a float or an integer.
    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Int(number) => Some(*number as f64),
            Self::Float(number) => Some(*number),
            _ => None,
        }
    }

    /// The entries to edit. A value that is not a map is first replaced by an empty one.
    pub(crate) fn make_map(&mut self) -> &mut Map<Value> {
        match self {
            Self::Map(entries) => entries,
            other => {
                *other = Self::Map(Map::new());
                other.make_map()
            }
        }
    }

    /// The type with its article, for errors.
    pub(crate) fn type_name(&self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Bool(_) => "a boolean",
            Self::Int(_) => "an integer",
            Self::Float(_) => "a float",
            Self::Str(_) => "a string",
            Self::List(_) => "a list",
            Self::Map(_) => "an object",
        }
    }
}

static NULL: Value = Value::Null;

/// The entry under `key`, or `null` if there is none or this is not a map.
impl std::ops::Index<&str> for Value {
    type Output = Value;

    fn index(&self, key: &str) -> &Value {
        self.as_map().and_then(|entries| entries.get(key)).unwrap_or(&NULL)
    }
}

/// The item at `index`, or `null` if there is none or this is not a list.
impl std::ops::Index<usize> for Value {
    type Output = Value;

    fn index(&self, index: usize) -> &Value {
        self.as_list().and_then(|items| items.get(index)).unwrap_or(&NULL)
    }
}

macro_rules! from {
    ($($variant:ident: $($type:ty),+;)*) => {$($(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )+)*};
}

from! {
    Bool: bool;
    Int: i8, i16, i32, i64, u8, u16, u32;
    Float: f64;
    Str: &str, String, &String, Str, &Str;
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Into<Value>, const N: usize> From<[T; N]> for Value {
    fn from(items: [T; N]) -> Self {
        items.into_iter().collect()
    }
}

impl From<Map<Value>> for Value {
    fn from(entries: Map<Value>) -> Self {
        Self::Map(entries)
    }
}

impl From<Map<Str>> for Value {
    fn from(entries: Map<Str>) -> Self {
        Self::Map(entries.into_iter().map(|(key, text)| (key, Self::Str(text))).collect())
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

/// This cannot fail, so an integer beyond `i64` becomes the nearest float. To have that refused, use
/// `serde_json::from_value`, or `try_from` for an [`Unstructured`](crate::Unstructured).
impl From<serde_json::Value> for Value {
    // Compiled only for those who call it, with all of `BTreeMap` behind it.
    #[inline]
    fn from(value: serde_json::Value) -> Self {
        use serde_json::Value as Json;
        match value {
            Json::Null => Self::Null,
            Json::Bool(flag) => Self::Bool(flag),
            Json::Number(number) => match number.as_i64() {
                Some(integer) => Self::Int(integer),
                None => Self::Float(number.as_f64().unwrap_or(f64::INFINITY)),
            },
            Json::String(text) => text.into(),
            Json::Array(items) => items.into(),
            Json::Object(entries) => Self::Map(entries.into_iter().map(|(key, value)| (key, value.into())).collect()),
        }
    }
}

/// A float that is not finite becomes `null`, as it does everywhere in serde_json.
impl From<Value> for serde_json::Value {
    #[inline]
    fn from(value: Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(flag) => flag.into(),
            Value::Int(number) => number.into(),
            Value::Float(number) => number.into(),
            Value::Str(text) => Self::String(text.into()),
            Value::List(items) => items.into_iter().collect(),
            Value::Map(entries) => entries.into_iter().collect(),
        }
    }
}
