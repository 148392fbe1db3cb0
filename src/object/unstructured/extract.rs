//! The types in which a nested value can be asked for.

use crate::{Error, Map, Reflect, Result, Str, Value};

/// What [`Unstructured::get`](crate::Unstructured::get) can return: `&str`, `&[Value]`,
/// `&Map<Value>` or `&Value` without copying, and any [`Reflect`] type by conversion.
/// Other crates must not implement it.
pub trait FromValue<'a>: Sized {
    #[doc(hidden)]
    fn from_value(value: &'a Value) -> Result<Self>;
}

/// What [`Unstructured::get_mut`](crate::Unstructured::get_mut) can lend: a [`Value`], or the
/// content of any of its variants. Other crates must not implement it.
pub trait FromValueMut {
    #[doc(hidden)]
    fn from_value_mut(value: &mut Value) -> Result<&mut Self>;
}

impl<T: Reflect> FromValue<'_> for T {
    fn from_value(value: &Value) -> Result<Self> {
        value.to_typed()
    }
}

impl<'a> FromValue<'a> for &'a Value {
    fn from_value(value: &'a Value) -> Result<Self> {
        Ok(value)
    }
}

impl FromValueMut for Value {
    fn from_value_mut(value: &mut Value) -> Result<&mut Self> {
        Ok(value)
    }
}

macro_rules! variants {
    ($($variant:ident, $expected:literal: $owned:ty $(, $borrowed:ty)?;)*) => {$(
        impl FromValueMut for $owned {
            fn from_value_mut(value: &mut Value) -> Result<&mut Self> {
                match value {
                    Value::$variant(content) => Ok(content),
                    other => Err(Error::mismatch($expected, other.type_name())),
                }
            }
        }

        $(impl<'a> FromValue<'a> for &'a $borrowed {
            fn from_value(value: &'a Value) -> Result<Self> {
                match value {
                    Value::$variant(content) => Ok(content),
                    other => Err(Error::mismatch($expected, other.type_name())),
                }
            }
        })?
    )*};
}

variants! {
    Bool, "a boolean": bool;
    Int, "an integer": i64;
    Float, "a float": f64;
    Str, "a string": Str, str;
    List, "a list": Vec<Value>, [Value];
    Map, "an object": Map<Value>, Map<Value>;
}
