//! What the types with a wire form of their own have in common.

use crate::Error;
use crate::reflect::Atom;

/// `Reflect` and serde for a type that implements `Scalar` and has a `ScalarShape` of its name.
macro_rules! reflect_scalar {
    ($name:ident) => {
        impl $crate::Reflect for $name {
            const CLASS: $crate::reflect::Class = $crate::reflect::Class::Other;

            fn shape() -> $crate::reflect::Shape {
                $crate::reflect::Shape::Scalar($crate::reflect::ScalarShape::$name)
            }

            #[inline]
            fn zero() -> Self {
                Self::default()
            }

            #[inline]
            fn view(&self) -> $crate::reflect::Ref<'_> {
                $crate::reflect::Ref::Scalar(self)
            }

            #[inline]
            fn place(&mut self) -> $crate::reflect::Mut<'_> {
                $crate::reflect::Mut::Scalar(self)
            }
        }

        $crate::__serde_by_reflection!($name);
    };
}

pub(super) use reflect_scalar;

/// The error for a token that `expected` is never written as.
#[cold]
pub(super) fn mismatch(expected: &str, found: Atom<'_>) -> Error {
    let found = match found {
        Atom::Null => "null",
        Atom::Int(_) | Atom::Number(_) => "a number",
        Atom::Str(_) => "a string",
    };
    Error::mismatch(expected, found)
}

/// Whether `text` starts with a minus, and the text after any sign.
#[inline]
pub(super) fn split_sign(text: &str) -> (bool, &str) {
    match text.as_bytes() {
        [sign @ (b'-' | b'+'), ..] => (*sign == b'-', &text[1..]),
        _ => (false, text),
    }
}
