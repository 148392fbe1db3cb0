//! [`BadValue`]: printing a value in a field error as Go does.

use std::fmt::{Display, LowerExp, Write};

use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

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
pub(crate) fn print(value: &Value) -> String {
    value.print().unwrap_or_default()
}

/// Go's `%v`: the shortest digits, with an exponent below 1e-4 and from 1e6.
pub(crate) fn float(number: impl Display + LowerExp) -> String {
    let scientific = format!("{number:e}");
    match scientific.split_once('e').and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?))) {
        Some((_, -4..6)) => number.to_string(),
        Some((digits, power)) => format!("{digits}e{power:+03}"),
        None if scientific == "inf" => "+Inf".into(),
        None => scientific.replace("inf", "Inf"),
    }
}

/// Go's `%q`.
pub(crate) fn quote(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    out.push('"');
    for character in text.chars() {
        let code = u32::from(character);
        // Writing to a string cannot fail.
        let _ = match character {
            '"' | '\\' => write!(out, "\\{character}"),
            ' '..='~' => out.write_char(character),
            '\x07'..='\r' => write!(out, "\\{}", char::from(b"abtnvfr"[code as usize - 7])),
            ..='\x7f' => write!(out, "\\x{code:02x}"),
            _ if is_visible(character) => out.write_char(character),
            ..='\u{ffff}' => write!(out, "\\u{code:04x}"),
            _ => write!(out, "\\U{code:08x}"),
        };
    }
    out.push('"');
    out
}

pub(crate) fn is_visible(character: char) -> bool {
    !matches!(character.general_category_group(), GeneralCategoryGroup::Separator | GeneralCategoryGroup::Other)
}
