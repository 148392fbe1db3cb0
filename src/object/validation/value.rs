//! [`BadValue`]: printing a value in a field error as Go does.

use crate::object::quoting::{float, quote};
use crate::reflect::{Ref, Shape};
use crate::{Reflect, Value, json};

/// What a [`FieldError`](super::FieldError) can show: a `str`, or a value of any reflected type.
pub trait BadValue: Print {}

impl<T: Print + ?Sized> BadValue for T {}

pub trait Print {
    /// Nothing for a value that JSON cannot hold.
    fn print(&self) -> Option<String>;
}

impl Print for str {
    fn print(&self) -> Option<String> {
        Some(quote(self))
    }
}

impl Print for &str {
    fn print(&self) -> Option<String> {
        Some(quote(self))
    }
}

/// Go prints plain strings and floats its own way, and the rest, named types too, as JSON.
impl<T: Reflect> Print for T {
    fn print(&self) -> Option<String> {
        match (T::shape(), self.view()) {
            (Shape::Str, Ref::Str(text)) => Some(quote(text)),
            (Shape::Value, Ref::Value(Value::Str(text))) => Some(quote(text)),
            (Shape::Float32, Ref::Float32(number)) => Some(float(number)),
            (Shape::Float64, Ref::Float64(number)) | (Shape::Value, Ref::Value(&Value::Float(number))) => {
                Some(float(number))
            }
            (_, value) => {
                let mut out = Vec::new();
                json::write(&mut out, value, None, true).and_then(|()| json::into_string(out)).ok()
            }
        }
    }
}

/// `value` as a field error shows it.
#[cfg(feature = "schema")]
pub(crate) fn print(value: &crate::Value) -> String {
    value.print().unwrap_or_default()
}
