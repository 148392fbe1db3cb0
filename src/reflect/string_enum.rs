//! The macro behind the open string enums of the built-in kinds.

/// Declares a string with known values, which stays open because newer servers add more.
///
/// ```
/// apimachinery::string_enum! {
///     /// How a pizza is baked.
///     pub struct Oven {
///         /// Over a fire.
///         WOOD = "Wood",
///         /// On a stone.
///         ELECTRIC = "Electric",
///     }
/// }
///
/// assert_eq!(Oven::from("Wood"), Oven::WOOD);
/// assert_eq!(Oven::from("Solar"), "Solar");
/// ```
#[macro_export]
macro_rules! string_enum {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident { $($(#[$doc:meta])* $constant:ident = $value:literal),* $(,)? }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility struct $name($crate::Str);

        #[allow(deprecated)]
        const _: () = {
            use $crate::__private as private;

            impl $name {
                $($(#[$doc])* pub const $constant: Self = Self($crate::Str::from_static($value));)*

                /// The value on the wire.
                #[inline]
                pub fn as_str(&self) -> &str {
                    &self.0
                }
            }

            impl ::core::ops::Deref for $name {
                type Target = str;

                #[inline]
                fn deref(&self) -> &str {
                    &self.0
                }
            }

            impl ::core::convert::From<&str> for $name {
                #[inline]
                fn from(value: &str) -> Self {
                    Self(value.into())
                }
            }

            impl ::core::cmp::PartialEq<&str> for $name {
                #[inline]
                fn eq(&self, other: &&str) -> bool {
                    self.0 == *other
                }
            }

            impl ::core::fmt::Display for $name {
                #[inline]
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    ::core::fmt::Display::fmt(&self.0, f)
                }
            }

            impl $crate::Reflect for $name {
                const CLASS: private::Class = private::Class::Text;

                fn shape() -> private::Shape {
                    static SHAPE: private::NewtypeShape = private::NewtypeShape {
                        name: ::core::stringify!($name),
                        type_id: ::core::any::TypeId::of::<$name>,
                        inner: <$crate::Str as $crate::Reflect>::shape,
                        values: &[$($value),*],
                        notes: ::core::option::Option::None,
                    };
                    private::Shape::Newtype(&SHAPE)
                }

                #[inline]
                fn zero() -> Self {
                    Self($crate::Str::new())
                }

                #[inline]
                fn view(&self) -> private::Ref<'_> {
                    private::Ref::Str(&self.0)
                }

                #[inline]
                fn place(&mut self) -> private::Mut<'_> {
                    private::Mut::Str(&mut self.0)
                }

                #[inline]
                fn is_present(&self) -> bool {
                    !self.0.is_empty()
                }
            }

            $crate::__serde_by_reflection!($name);
        };
    };
}

/// `Serialize` and `Deserialize` for a type that implements `Reflect` by hand.
#[doc(hidden)]
#[macro_export]
macro_rules! __serde_by_reflection {
    ($name:ty) => {
        impl $crate::__private::serde::Serialize for $name {
            fn serialize<S>(&self, serializer: S) -> ::core::result::Result<S::Ok, S::Error>
            where
                S: $crate::__private::serde::Serializer,
            {
                $crate::__private::serialize($crate::Reflect::view(self), serializer)
            }
        }

        impl<'de> $crate::__private::serde::Deserialize<'de> for $name {
            fn deserialize<D>(deserializer: D) -> ::core::result::Result<Self, D::Error>
            where
                D: $crate::__private::serde::Deserializer<'de>,
            {
                $crate::__private::deserialize(deserializer)
            }
        }
    };
}
