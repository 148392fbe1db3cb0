//! [`RawExtension`] and [`FieldsV1`]: fragments that are carried along without being decoded.

use std::any::TypeId;
use std::fmt;

use crate::object::debug::debug;
use crate::reflect::{Class, Mut, NewtypeShape, Raw, Ref, Shape};
use crate::{Bytes, Limits, Reflect, Result, cbor, json};

/// An embedded value of any type, kept as the bytes that it arrived in.
///
/// Those are JSON, also after decoding CBOR, unless protobuf brought something else. Empty bytes
/// stand for `null`. Two are equal if their bytes are, or if both stand for the same value.
///
/// ```
/// use apimachinery::meta::{ObjectMeta, RawExtension};
///
/// let raw = RawExtension::from_bytes(r#"{ "name": "web" }"#);
/// let metadata: ObjectMeta = raw.parse()?;
/// assert_eq!(metadata.name, "web");
/// assert_eq!(RawExtension::new(&metadata)?, raw);
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct RawExtension(Raw);

/// The set of fields that a manager owns, kept as JSON.
///
/// It is often half of an object and seldom read, so it is only decoded on request. Two are equal
/// if they are JSON for the same value.
#[derive(Clone, Default)]
pub struct FieldsV1(Raw);

macro_rules! fragment {
    ($name:ident) => {
        impl $name {
            /// The JSON of `value`.
            pub fn new<T: Reflect>(value: &T) -> Result<Self> {
                json::to_vec(value).map(|json| if json == b"null" { Self::default() } else { Self::from_bytes(json) })
            }

            /// Takes the bytes unchecked. A format that needs JSON checks them when it writes.
            pub fn from_bytes(bytes: impl Into<Bytes>) -> Self {
                Self(Raw::new(bytes.into()))
            }

            /// Decodes the bytes: as CBOR if they start with its self-describe tag, and else as JSON.
            pub fn parse<T: Reflect>(&self) -> Result<T> {
                self.parse_within(&Limits::DEFAULT.max_depth(self.0.max_depth()))
            }

            pub(crate) fn parse_within<T: Reflect>(&self, limits: &Limits) -> Result<T> {
                json::from_slice_within(&json_of(&self.0)?, limits)
            }

            /// The bytes.
            pub fn as_bytes(&self) -> &[u8] {
                self.0.bytes()
            }

            /// The bytes.
            pub fn into_bytes(self) -> Bytes {
                self.into()
            }

            /// Whether there are no bytes.
            pub fn is_empty(&self) -> bool {
                self.as_bytes().is_empty()
            }
        }

        impl From<$name> for Bytes {
            fn from(fragment: $name) -> Self {
                fragment.0.bytes().clone()
            }
        }

        /// It shows the JSON without the secrets of any object in it. Other bytes are only counted.
        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($name)).field(&fmt::from_fn(|f| debug(self.view(), f))).finish()
            }
        }

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                self.as_bytes() == other.as_bytes() || same_json(&self.0, &other.0)
            }
        }

        impl Eq for $name {}

        impl Reflect for $name {
            const CLASS: Class = Class::Other;

            fn shape() -> Shape {
                static SHAPE: NewtypeShape = NewtypeShape {
                    name: stringify!($name),
                    type_id: TypeId::of::<$name>,
                    inner: || Shape::Raw,
                    values: &[],
                    notes: None,
                };
                Shape::Newtype(&SHAPE)
            }

            #[inline]
            fn zero() -> Self {
                Self::default()
            }

            #[inline]
            fn view(&self) -> Ref<'_> {
                Ref::Raw(&self.0)
            }

            #[inline]
            fn place(&mut self) -> Mut<'_> {
                Mut::Raw(&mut self.0)
            }
        }

        crate::__serde_by_reflection!($name);
    };
}

fragment!(RawExtension);
fragment!(FieldsV1);

fn json_of(raw: &Raw) -> Result<Bytes> {
    match raw.bytes() {
        bytes if bytes.is_empty() => Ok(Bytes::from_static(b"null")),
        bytes if bytes.starts_with(cbor::MAGIC) => Ok(cbor::fragment_to_json(bytes, raw.max_depth())?.bytes().clone()),
        bytes => Ok(bytes.clone()),
    }
}

/// YAML and CBOR keep neither the order of keys nor the spacing, so the bytes cannot decide.
/// Fragments with a rounded integer have no value to compare, and never pass for the same.
fn same_json(left: &Raw, right: &Raw) -> bool {
    let value = |raw: &Raw| json::parse_fragment(&json_of(raw).ok()?, raw.max_depth()).ok();
    value(left).is_some_and(|left| Some(left) == value(right))
}
