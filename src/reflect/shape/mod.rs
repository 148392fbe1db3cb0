//! The static description of a type.

pub(super) mod notes;

use std::any::{Any, TypeId};

use self::notes::Notes;
use crate::base::buffer::same;
use crate::base::identity::TypeMeta;
use crate::{Error, GroupVersionKind, Result, Value};

/// What a type looks like. Children are reached by function pointer, so that types can recurse.
#[derive(Clone, Copy)]
pub enum Shape {
    Bool,
    Int(IntShape),
    Float32,
    Float64,
    Str,
    Bytes,
    Option(fn() -> Shape),
    List(fn() -> Shape),
    Map(fn() -> Shape),
    Struct(&'static StructShape),
    Enum(&'static EnumShape),
    Newtype(&'static NewtypeShape),
    Scalar(ScalarShape),
    /// JSON that is kept as it was written.
    Raw,
    Value,
    /// A type that only serde can read and write, with its identity if it is a kind.
    SerdeOnly(Option<fn() -> Identity>),
}

/// The range of an integer type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IntShape {
    pub bits: u8,
    pub signed: bool,
}

impl IntShape {
    pub(crate) const I64: Self = Self { bits: 64, signed: true };

    /// The smallest and the largest value.
    pub(crate) fn range(self) -> (i128, i128) {
        if self.signed { (-1 << (self.bits - 1), (1 << (self.bits - 1)) - 1) } else { (0, (1 << self.bits) - 1) }
    }

    #[cold]
    pub(crate) fn overflow(self) -> Error {
        let (min, max) = self.range();
        Error::invalid(format!("the integer is out of range: it must be from {min} to {max}"))
    }
}

/// The types that are one token in JSON and a message in protobuf.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScalarShape {
    Time,
    MicroTime,
    Duration,
    Quantity,
    IntOrString,
}

/// The outer form of a type. Unlike a [`Shape`], it can be used in constants. It decides how protobuf
/// writes an empty value, and which options of the derive suit the type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// Booleans and integers.
    Varint,
    Fixed32,
    Fixed64,
    Text,
    Bytes,
    Option,
    List,
    Map,
    Struct,
    /// Anything else: enums, scalars, raw JSON, `Value` and serde-only types.
    Other,
}

/// A struct, or the fields of one struct variant.
pub struct StructShape {
    /// The Rust name. For a variant it is `Enum::Variant`.
    pub name: &'static str,
    pub type_id: fn() -> TypeId,
    /// In declaration order. A field's index here is its index in `Fields` and its bit in masks.
    pub fields: &'static [Field],
    /// The indices of the fields in ascending order of tag; empty if they have no tags.
    pub by_tag: &'static [u8],
    /// The indices of the fields in CBOR's order of keys: shorter names first, and then by their bytes.
    pub by_name: &'static [u8],
    /// A mask of the fields that protobuf writes even when they are empty. A macro cannot see through a type
    /// alias, so [`with_zeros`](Self::with_zeros) fills this in.
    pub zeros: u128,
    /// A mask of the fields that have no `omit_empty` or `omit_zero`, and so may be written while empty.
    pub always: u128,
    pub flags: u8,
    /// Set on kinds.
    pub identity: Option<fn() -> Identity>,
    pub defaults: &'static [FieldDefault],
    pub notes: Option<&'static Notes>,
}

/// What `#[api(default = ..)]` says of a field.
pub struct FieldDefault {
    /// The field's index.
    pub index: usize,
    /// Takes the struct, and sets the field if it is empty.
    pub fill: fn(&mut dyn Any) -> Result<()>,
    /// The default as JSON has it.
    pub value: fn() -> Result<Value>,
}

impl StructShape {
    /// In `flags`: some field is inline.
    pub const HAS_INLINE: u8 = 1;
    /// In `flags`: the struct has a member for unknown fields.
    pub const KEEPS_UNKNOWN: u8 = 2;
    /// In `flags`: JSON, YAML and CBOR write the struct as just one of its fields.
    pub const UNION: u8 = 4;
    /// In `flags`: these are the fields of an enum's struct variant, and `type_id` is that of the enum.
    pub const VARIANT: u8 = 8;

    /// The index, and the presence bit, of the member for unknown fields. Fields come below it.
    pub const UNKNOWN: usize = 127;

    /// Fills in `zeros`. Go writes non-pointer fields even when they are zero, but leaves out a nil list.
    pub const fn with_zeros(mut self) -> Self {
        let mut index = 0;
        while index < self.fields.len() {
            if let Class::Text | Class::Varint | Class::Fixed32 | Class::Fixed64 = self.fields[index].class {
                self.zeros |= 1 << index;
            }
            index += 1;
        }
        self
    }

    #[inline]
    pub(crate) fn is(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    /// The index of the field called `name`, inline ones aside.
    pub(crate) fn index_of(&self, name: &str, guess: usize) -> Option<usize> {
        self.find(guess, |candidate| same(candidate, name.as_bytes()))
    }

    /// The index of the field whose name `is_it` accepts, inline ones aside. Documents mostly follow
    /// the declaration order, so the search starts at `guess`.
    #[inline(always)]
    pub(crate) fn find(&self, guess: usize, is_it: impl Fn(&[u8]) -> bool) -> Option<usize> {
        let mut index = guess;
        for _ in self.fields {
            if index >= self.fields.len() {
                index = 0;
            }
            let field = &self.fields[index];
            if is_it(field.name.as_bytes()) && !field.is(Field::INLINE) {
                return Some(index);
            }
            index += 1;
        }
        None
    }

    /// The field called `name`, here or in an inline struct.
    pub(crate) fn member(&self, name: &str) -> Option<&'static Field> {
        match self.index_of(name, 0) {
            Some(index) => Some(&self.fields[index]),
            None => self.fields.iter().find_map(|field| field.inlined()?.member(name)),
        }
    }

    /// The members that JSON has: the struct's fields, with each inline struct replaced by its own members.
    pub(crate) fn members(&self) -> Vec<&'static Field> {
        spread(self.fields)
    }
}

fn spread(fields: &'static [Field]) -> Vec<&'static Field> {
    let mut members = Vec::with_capacity(fields.len());
    for field in fields {
        match field.inlined() {
            Some(inner) => members.extend(inner.members()),
            None => members.push(field),
        }
    }
    members
}

/// The group, version and kind of a type, unless a scheme registers it under others.
#[derive(Clone, Debug)]
pub struct Identity {
    pub gvk: GroupVersionKind,
    /// Whether the kind decodes under any `apiVersion`, as `Status` does.
    pub any_group: bool,
}

impl Identity {
    /// Whether nothing in `type_meta` contradicts this.
    pub(crate) fn accepts(&self, type_meta: &TypeMeta) -> bool {
        let TypeMeta { api_version, kind } = type_meta;
        (kind.is_empty() || kind == self.gvk.kind())
            && (api_version.is_empty() || self.any_group || self.gvk.has_api_version(api_version))
    }
}

/// A field of a struct, or a variant of an enum.
pub struct Field {
    /// The name on the wire. It has no character that JSON escapes.
    pub name: &'static str,
    /// The protobuf tag, or 0.
    pub tag: u32,
    pub flags: u8,
    pub class: Class,
    pub shape: fn() -> Shape,
    pub notes: Option<&'static Notes>,
}

impl Field {
    pub const OMIT_EMPTY: u8 = 1;
    pub const OMIT_ZERO: u8 = 2;
    /// `None` and empty collections are written as `null`.
    pub const NULLABLE: u8 = 4;
    pub const INLINE: u8 = 8;
    /// A list that protobuf wraps in a message of its own.
    pub const WRAPPED: u8 = 16;
    /// `Debug` hides the value.
    pub const SENSITIVE: u8 = 32;

    #[inline]
    pub(crate) fn is(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    /// The struct whose fields this one spreads into its parent.
    pub(crate) fn inlined(&self) -> Option<&'static StructShape> {
        if self.is(Self::INLINE) { (self.shape)().as_struct() } else { None }
    }
}

/// An enum.
pub struct EnumShape {
    pub name: &'static str,
    pub type_id: fn() -> TypeId,
    /// A variant's shape is that of its payload; a unit variant's is that of `Unit`.
    pub variants: &'static [Field],
    /// No variant has a payload, so the enum is written as a string.
    pub plain: bool,
    /// The member that names the variant, beside the payload's own. Every variant is then inline.
    pub discriminator: Option<&'static str>,
    pub notes: Option<&'static Notes>,
}

impl EnumShape {
    /// The fields of the variant that the discriminator among `members` names.
    #[cfg(feature = "patch")]
    pub(crate) fn named_payload(&self, members: &crate::Map<Value>) -> Option<&'static StructShape> {
        let name = members.get(self.discriminator?)?.as_str()?;
        self.variants.iter().find(|variant| variant.name == name)?.inlined()
    }

    /// The member `name` of the object that the enum is written as: a variant, or with a
    /// discriminator a field of the first variant that has it.
    pub(crate) fn member(&self, name: &str) -> Option<&'static Field> {
        self.variants.iter().find_map(|variant| match variant.inlined() {
            Some(payload) => payload.member(name),
            None => (variant.name == name).then_some(variant),
        })
    }

    /// All that [`member`](Self::member) finds. The discriminator is not among them.
    pub(crate) fn members(&self) -> Vec<&'static Field> {
        spread(self.variants)
    }
}

/// A type that is written as the one value that it wraps.
pub struct NewtypeShape {
    pub name: &'static str,
    pub type_id: fn() -> TypeId,
    pub inner: fn() -> Shape,
    /// The known values of an open string enum.
    pub values: &'static [&'static str],
    pub notes: Option<&'static Notes>,
}

impl Shape {
    /// The shape behind any newtypes.
    pub(crate) fn unwrapped(self) -> Self {
        match self {
            Self::Newtype(newtype) => (newtype.inner)().unwrapped(),
            other => other,
        }
    }

    /// The shape behind any newtypes and options.
    pub(crate) fn required(self) -> Self {
        match self.unwrapped() {
            Self::Option(inner) => inner().required(),
            other => other,
        }
    }

    pub(crate) fn as_struct(self) -> Option<&'static StructShape> {
        match self.unwrapped() {
            Self::Struct(shape) => Some(shape),
            _ => None,
        }
    }

    pub(crate) fn identity(self) -> Option<Identity> {
        match self.unwrapped() {
            Self::Struct(StructShape { identity: Some(identity), .. }) => Some(identity()),
            Self::SerdeOnly(Some(identity)) => Some(identity()),
            _ => None,
        }
    }
}
