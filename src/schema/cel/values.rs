//! Reading the arguments of a CEL function, and making its result.

use std::any::Any;
use std::fmt::{Debug, Display};

use cel::ExecutionError;
use cel::common::types::{CelBool, CelInt, CelList, CelOptional, CelString, Type};
use cel::common::value::{CowVal, FromVal, StaticVal, Val};

pub(super) type Outcome<'b, 'v> = Result<CowVal<'b, 'v>, ExecutionError>;

/// A Rust type that rules handle through functions alone.
pub(super) trait Native: Clone + Debug + PartialEq + Send + Sync + 'static {
    fn cel_type() -> &'static Type;
}

/// Implements [`Native`] under the server's name for the type.
macro_rules! native {
    ($type:ty = $name:literal) => {
        impl $crate::schema::cel::values::Native for $type {
            fn cel_type() -> &'static cel::common::types::Type {
                use cel::common::types::{Kind, Type};
                static TYPE: Type = Type::simple_type(Kind::Opaque, $name);
                &TYPE
            }
        }
    };
}
pub(super) use native as declare;

#[derive(Clone, Debug)]
pub(super) struct Opaque<T>(pub(super) T);

impl<T: Native> StaticVal for Opaque<T> {}

impl<T: Native> Val for Opaque<T> {
    fn get_type(&self) -> &Type {
        T::cel_type()
    }

    fn cel_type() -> &'static Type {
        T::cel_type()
    }

    fn equals(&self, other: &dyn Val) -> bool {
        other.downcast_ref::<Self>().is_some_and(|other| other.0 == self.0)
    }

    fn clone_as_boxed<'v>(&self) -> Box<dyn Val + 'v> {
        Box::new(self.clone())
    }

    fn as_any(&self) -> Option<&dyn Any> {
        Some(self)
    }
}

// Reading arguments.

pub(super) fn arg<'a, 'v, T: FromVal<'a, 'v>>(
    args: &'a [CowVal<'_, 'v>],
    index: usize,
) -> Result<&'a T, ExecutionError> {
    args.get(index).and_then(|value| value.downcast_ref()).ok_or_else(mismatch)
}

pub(super) fn text<'a>(args: &'a [CowVal<'_, '_>], index: usize) -> Result<&'a str, ExecutionError> {
    arg::<CelString>(args, index).map(CelString::inner)
}

pub(super) fn native<'a, T: Native>(args: &'a [CowVal<'_, '_>], index: usize) -> Result<&'a T, ExecutionError> {
    arg::<Opaque<T>>(args, index).map(|opaque| &opaque.0)
}

/// The items of a list or the keys of a map, and nothing of any other value.
pub(super) fn items<'a, 'v>(value: &'a (dyn Val + 'v)) -> impl Iterator<Item = &'a (dyn Val + 'v)> {
    let mut items = value.as_iterable().map(|iterable| iterable.iter());
    std::iter::from_fn(move || items.as_mut()?.next())
}

// Making results.

pub(super) fn boolean<'b, 'v>(flag: bool) -> Outcome<'b, 'v> {
    Ok(CowVal::owned(CelBool::from(flag)))
}

pub(super) fn int<'b, 'v>(number: i64) -> Outcome<'b, 'v> {
    Ok(CowVal::owned(CelInt::from(number)))
}

pub(super) fn string<'b, 'v>(text: impl Into<String>) -> Outcome<'b, 'v> {
    Ok(CowVal::owned(CelString::from(text.into())))
}

pub(super) fn opaque<'b, 'v>(value: impl Native) -> Outcome<'b, 'v> {
    Ok(CowVal::owned(Opaque(value)))
}

pub(super) fn optional<'b, 'v>(value: Option<Box<dyn Val + 'v>>) -> Outcome<'b, 'v> {
    Ok(CowVal::owned(CelOptional::from(value)))
}

pub(super) fn string_list<'v>(texts: impl IntoIterator<Item = String>) -> Box<dyn Val + 'v> {
    let boxed = texts.into_iter().map(|text| Box::new(CelString::from(text)) as Box<dyn Val>);
    Box::new(CelList::from(Vec::from_iter(boxed)))
}

pub(super) fn function_error(message: impl Display) -> ExecutionError {
    ExecutionError::function_error("", message)
}

pub(super) fn mismatch() -> ExecutionError {
    ExecutionError::UnexpectedType { got: String::new(), want: String::new() }
}
