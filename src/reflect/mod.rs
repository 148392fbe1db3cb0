//! Shapes and field access: the data that `#[derive(Reflect)]` emits, and on which every format
//! is written once.
//!
//! A [`Shape`] is the static description of a type. A [`Ref`] reads a value of any reflected type, and a
//! [`Mut`] is a *place* to write one to.

mod access;
mod built_in;
mod collections;
mod navigate;
#[cfg(any(feature = "patch", feature = "webhook"))]
pub(crate) mod partial;
mod primitives;
mod raw;
mod serde_member;
mod serde_only;
mod shape;
mod string_enum;
mod unknown;
pub(crate) mod value;

pub use access::{Atom, Fields, Integer, Mapping, Mut, Optional, Ref, Scalar, Sequence, Unit, Variants};
pub use raw::Raw;
pub use serde_only::SerdeOnly;
pub use shape::notes::{ListType, Literal, MapType, Note, Notes, PatchStrategy, Substitute};
pub use shape::{
    Class, EnumShape, Field, FieldDefault, Identity, IntShape, NewtypeShape, ScalarShape, Shape, StructShape,
};
pub(crate) use unknown::Kept;
pub use unknown::UnknownFields;

/// The Rust names of a derived type's fields or variants, each followed by a space.
///
/// They are in the order of the shape, and skipped fields come last. The member for unknown fields is left
/// out. A field of a variant is written `Variant.field`. Only `#[derive(Convert)]` reads this, so the names
/// are not linked into other programs.
pub type RustNames = Option<&'static str>;

/// A type that every format can read and write. Derive it; its methods are not public API.
///
/// It is implemented for `bool`, integers, floats, [`Str`](crate::Str), `String`,
/// [`Bytes`](crate::Bytes), [`Value`](crate::Value), and for `Option`, `Box`, `Vec`,
/// [`Map`](crate::Map), `BTreeMap` and `HashMap` of reflected types.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not implement `Reflect`",
    note = "add `#[derive(Reflect)]` to `{Self}`, or `#[api(serde)]` to the field if the type has serde impls"
)]
pub trait Reflect: Sized + Send + Sync + 'static {
    /// The outer form of the type, for use in constants.
    #[doc(hidden)]
    const CLASS: Class;

    /// The class behind any options and boxes.
    #[doc(hidden)]
    const CONTENT: Class = Self::CLASS;

    /// Whether the schema options on a newtype allow its zero value, if they say either way.
    #[doc(hidden)]
    const ALLOWS_ZERO: Option<bool> = None;

    #[doc(hidden)]
    const RUST_NAMES: RustNames = None;

    /// The memory that a zero value takes.
    #[doc(hidden)]
    const FOOTPRINT: usize = size_of::<Self>();

    #[doc(hidden)]
    fn shape() -> Shape;

    /// Go's zero value, from which decoding starts. It is not `Default`, because a field that was
    /// omitted for being empty must come back empty.
    #[doc(hidden)]
    fn zero() -> Self;

    /// This value, to read.
    #[doc(hidden)]
    fn view(&self) -> Ref<'_>;

    /// This value, to write to.
    #[doc(hidden)]
    fn place(&mut self) -> Mut<'_>;

    /// False for what Go's `omitempty` omits. Structs are always set.
    #[doc(hidden)]
    #[inline]
    fn is_present(&self) -> bool {
        true
    }
}
