//! [`Reflect`] for booleans, numbers, strings and bytes.

use super::{Class, IntShape, Integer, Mut, Ref, Reflect, Shape};
use crate::{Bytes, Str, Value};

/// Takes the type, its `Class`, its `Shape`, its variant of `Mut`, and the bodies of `view` and `is_present`.
macro_rules! leaf {
    ($type:ty, $class:ident, $shape:expr, $place:ident, |$it:ident| $view:expr, $present:expr) => {
        impl Reflect for $type {
            const CLASS: Class = Class::$class;

            fn shape() -> Shape {
                $shape
            }

            #[inline]
            fn zero() -> Self {
                Self::default()
            }

            #[inline]
            fn view(&self) -> Ref<'_> {
                let $it = self;
                $view
            }

            #[inline]
            fn place(&mut self) -> Mut<'_> {
                Mut::$place(self)
            }

            #[inline]
            fn is_present(&self) -> bool {
                let $it = self;
                $present
            }
        }
    };
}

leaf!(bool, Varint, Shape::Bool, Bool, |it| Ref::Bool(*it), *it);
leaf!(f32, Fixed32, Shape::Float32, Float32, |it| Ref::Float32(*it), *it != 0.0);
leaf!(f64, Fixed64, Shape::Float64, Float64, |it| Ref::Float64(*it), *it != 0.0);
leaf!(Str, Text, Shape::Str, Str, |it| Ref::Str(it), !it.is_empty());
leaf!(String, Text, Shape::Str, String, |it| Ref::Str(it), !it.is_empty());
leaf!(Bytes, Bytes, Shape::Bytes, Bytes, |it| Ref::Bytes(it), !it.is_empty());
leaf!(Value, Other, Shape::Value, Value, |it| Ref::Value(it), !it.is_null());

macro_rules! integers {
    ($view:ident as $wide:ty: $($type:ty),*) => {$(
        leaf!($type, Varint, Shape::Int(Integer::shape(&(0 as $type))), Int, |it| Ref::$view(*it as $wide), *it != 0);

        impl Integer for $type {
            fn shape(&self) -> IntShape {
                IntShape { bits: Self::BITS as u8, signed: Self::MIN != 0 }
            }

            fn set(&mut self, value: i128) -> bool {
                let Ok(value) = Self::try_from(value) else { return false };
                *self = value;
                true
            }
        }
    )*};
}

integers!(Int as i64: i8, i16, i32, i64, isize, u8, u16, u32);
integers!(Uint as u64: u64, usize);
