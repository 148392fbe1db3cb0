//! Reading and writing a value of any reflected type, through a few thin vtables.

use std::any::{Any, TypeId};

use super::{Class, EnumShape, IntShape, Kept, Raw, SerdeOnly, Shape, StructShape, UnknownFields};
use crate::{Bytes, Limits, Result, Str, Value};

/// A value to read. Options, boxes and newtypes are seen through.
///
/// A `Ref` is usually read right after it was written word by word, and copying it whole then stalls the
/// processor. So hot paths match on it in place, and pass on its parts or a reference to it.
#[derive(Clone, Copy)]
#[repr(usize)]
pub enum Ref<'a> {
    /// `None`.
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Float32(f32),
    Float64(f64),
    /// A string, or the name of a plain enum's variant.
    Str(&'a str),
    Bytes(&'a [u8]),
    List(&'a dyn Sequence),
    Map(&'a dyn Mapping),
    Struct(&'static StructShape, &'a dyn Fields),
    /// An enum whose variants have payloads.
    Enum(&'static EnumShape, &'a dyn Variants),
    Scalar(&'a dyn Scalar),
    Raw(&'a Raw),
    Value(&'a Value),
    SerdeOnly(&'a dyn SerdeOnly),
    /// The member at [`StructShape::UNKNOWN`].
    Unknown(&'a UnknownFields),
}

/// A place to write to. Boxes and newtypes are seen through.
#[repr(usize)]
pub enum Mut<'a> {
    /// The result for an index that has no field.
    Nowhere,
    Bool(&'a mut bool),
    Int(&'a mut dyn Integer),
    Float32(&'a mut f32),
    Float64(&'a mut f64),
    Str(&'a mut Str),
    String(&'a mut String),
    Bytes(&'a mut Bytes),
    Option(&'a mut dyn Optional),
    List(&'a mut dyn Sequence),
    Map(&'a mut dyn Mapping),
    Struct(&'static StructShape, &'a mut dyn Fields),
    /// Any enum, plain or not.
    Enum(&'static EnumShape, &'a mut dyn Variants),
    Scalar(&'a mut dyn Scalar),
    Raw(&'a mut Raw),
    Value(&'a mut Value),
    SerdeOnly(&'a mut dyn SerdeOnly),
    /// The member at [`StructShape::UNKNOWN`].
    Unknown(&'a mut UnknownFields),
}

impl Mut<'_> {
    /// The memory that an `Option` may have allocated to hold this. Optional structs are usually boxed.
    #[inline(always)]
    pub(crate) fn boxed_size(&self) -> usize {
        if let Mut::Struct(_, fields) = self { size_of_val::<dyn Fields>(*fields) } else { 0 }
    }
}

/// A struct, or the current struct variant of an enum.
pub trait Fields: Any {
    /// A bit for each field that [`is_present`](super::Reflect::is_present).
    fn presence(&self) -> u128;
    /// An index without a field gives the member for unknown fields, or else [`Ref::Null`].
    fn field(&self, index: usize) -> Ref<'_>;
    /// An index without a field gives the member for unknown fields, or else [`Mut::Nowhere`].
    fn field_mut(&mut self, index: usize) -> Mut<'_>;
}

/// An enum.
pub trait Variants: Any {
    /// The index of the current variant, and its payload.
    fn variant(&self) -> (usize, Ref<'_>);
    /// The index of the current variant, and its payload.
    fn variant_mut(&mut self) -> (usize, Mut<'_>);
    /// Becomes the variant `index`, with a zero payload.
    fn select(&mut self, index: usize);
}

/// An integer of any width.
pub trait Integer {
    fn shape(&self) -> IntShape;
    /// Sets the integer. Returns `false`, and leaves it as it is, if `value` does not fit.
    fn set(&mut self, value: i128) -> bool;
}

/// An `Option`.
pub trait Optional {
    fn get_mut(&mut self) -> Option<Mut<'_>>;
    /// The content, which is made zero first if there is none.
    fn get_or_zero(&mut self) -> Mut<'_>;
    fn clear(&mut self);
}

/// A list.
pub trait Sequence {
    fn count(&self) -> usize;
    fn item(&self, index: usize) -> Ref<'_>;
    fn item_mut(&mut self, index: usize) -> Mut<'_>;
    /// The class of the items, and the memory that a zero one takes.
    fn item_class_and_size(&self) -> (Class, usize);
    /// Appends a zero item. An empty list allocates room for just that one, since many lists have no more.
    fn push_zero(&mut self) -> Mut<'_>;
    /// Makes room for `more` items, exactly if the list is empty.
    fn reserve(&mut self, more: usize);
    /// Frees spare capacity.
    fn shrink(&mut self);
    fn clear(&mut self);
}

/// A map with strings as keys.
pub trait Mapping {
    fn count(&self) -> usize;
    fn entry_at(&self, key: &str) -> Option<Ref<'_>>;
    /// Visits the entries in key order.
    fn each(&self, visit: &mut dyn FnMut(&str, Ref<'_>) -> Result<()>) -> Result<()>;
    fn each_mut(&mut self, visit: &mut dyn FnMut(&str, Mut<'_>));
    /// The memory that an entry with a zero value takes.
    fn entry_size(&self) -> usize;
    /// Puts a zero value under `key`, and tells whether that replaced another.
    fn insert_zero(&mut self, key: &str) -> (Mut<'_>, bool);
    /// Makes room for `more` entries.
    fn reserve(&mut self, more: usize);
    /// Frees spare capacity.
    fn shrink(&mut self);
    fn clear(&mut self);
}

/// One token of JSON's data model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Atom<'a> {
    Null,
    Int(i64),
    /// Any other number, as JSON spells it.
    Number(&'a str),
    Str(&'a str),
}

/// A type that is one token in JSON and a message in protobuf, such as a time or a quantity.
pub trait Scalar: Any {
    /// The type with its article, for errors: "a quantity".
    fn expecting(&self) -> &'static str;
    /// Whether `omit_zero` omits it.
    fn is_zero(&self) -> bool;
    /// The token. Text may be printed into `buffer`, which is empty.
    fn to_atom<'a>(&'a self, buffer: &'a mut String) -> Atom<'a>;
    fn set_atom(&mut self, atom: Atom<'_>, limits: &Limits) -> Result<()>;
    /// [`set_atom`](Self::set_atom) for a `null` or an integer in CBOR, where Go has other rules for some types.
    fn set_cbor_atom(&mut self, atom: Atom<'_>, limits: &Limits) -> Result<()> {
        self.set_atom(atom, limits)
    }
    /// Appends the fields of the message, without a length.
    fn write_message(&self, out: &mut Vec<u8>);
    fn read_message(&mut self, message: &[u8], limits: &Limits) -> Result<()>;
}

impl dyn Fields {
    pub(crate) fn unknown(&self) -> Option<&Kept> {
        match self.field(StructShape::UNKNOWN) {
            Ref::Unknown(unknown) => unknown.kept(),
            _ => None,
        }
    }

    pub(crate) fn unknown_mut(&mut self) -> Option<&mut Kept> {
        match self.field_mut(StructShape::UNKNOWN) {
            Mut::Unknown(unknown) => Some(unknown.kept_mut()),
            _ => None,
        }
    }
}

/// The payload of a unit variant: a struct without fields.
pub struct Unit;

static UNIT: StructShape = StructShape {
    name: "Unit",
    type_id: TypeId::of::<Unit>,
    fields: &[],
    by_tag: &[],
    by_name: &[],
    zeros: 0,
    always: 0,
    flags: 0,
    identity: None,
    defaults: &[],
    notes: None,
};

impl Unit {
    pub fn shape() -> Shape {
        Shape::Struct(&UNIT)
    }

    pub fn view() -> Ref<'static> {
        Ref::Struct(&UNIT, &Unit)
    }

    pub fn place<'a>() -> Mut<'a> {
        // A box of nothing holds no memory, so nothing leaks.
        Mut::Struct(&UNIT, Box::leak(Box::new(Unit)))
    }
}

impl Fields for Unit {
    fn presence(&self) -> u128 {
        0
    }

    fn field(&self, _: usize) -> Ref<'_> {
        Ref::Null
    }

    fn field_mut(&mut self, _: usize) -> Mut<'_> {
        Mut::Nowhere
    }
}
