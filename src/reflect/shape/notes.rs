//! What `#[api(..)]` says of a field or a type beyond its wire form. Schemas and patches read it.

use super::{Class, Field, Shape, StructShape};
use crate::{Result, Value};

/// The facts about one field or type. Shapes hold them behind one optional pointer, since most have
/// none and no format reads them.
pub struct Notes(pub &'static [Note]);

/// One fact.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Note {
    /// Overrides the rule in `Field::is_required`.
    Required(bool),
    /// A default that only a server applies.
    SchemaDefault(Literal),
    PatchStrategy(PatchStrategy),
    MergeKey(&'static str),
    ListType(ListType),
    ListKeys(&'static [&'static str]),
    MapType(MapType),
    /// The path of the module that declares a type.
    Module(&'static str),
    Description(&'static str),
    /// A keyword that goes into a schema as it is, such as `maxLength`.
    Keyword(&'static str, Literal),
    /// The only values that are allowed.
    Values(&'static [Literal]),
    /// An entry of `x-kubernetes-validations`.
    Rule(&'static [(&'static str, Literal)]),
    /// The notes on each item of a list, or each value of a map.
    Items(&'static [Note]),
    EmbeddedResource,
    PreserveUnknownFields,
    /// Replaces the type's own schema.
    Instead(Substitute),
}

/// A schema that is not made from a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Substitute {
    /// Anything of the right outer form.
    Schemaless,
    IntOrString,
    Json(&'static str),
}

/// A constant in an attribute.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Literal {
    Bool(bool),
    Int(i64),
    Float(f64),
    Str(&'static str),
}

impl Literal {
    pub(crate) fn to_value(self) -> Value {
        match self {
            Self::Bool(it) => it.into(),
            Self::Int(it) => it.into(),
            Self::Float(it) => it.into(),
            Self::Str(it) => it.into(),
        }
    }
}

/// Go's `patchStrategy`: how a strategic merge patch treats a field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PatchStrategy {
    pub merge: bool,
    pub retain_keys: bool,
    pub replace: bool,
}

/// `x-kubernetes-list-type`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ListType {
    Atomic,
    Set,
    Map,
}

/// `x-kubernetes-map-type`, of a map or a struct.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapType {
    Atomic,
    Granular,
}

/// The content of the first of `$notes` that is a `Note::$variant`.
macro_rules! first {
    ($notes:expr, $variant:ident) => {
        $notes.find_map(|note| if let Note::$variant(fact) = *note { Some(fact) } else { None })
    };
}

fn listed(notes: Option<&'static Notes>) -> &'static [Note] {
    notes.map_or(&[], |notes| notes.0)
}

impl Shape {
    /// The notes on this very type.
    pub(crate) fn own_notes(self) -> &'static [Note] {
        listed(match self {
            Self::Struct(shape) => shape.notes,
            Self::Enum(shape) => shape.notes,
            Self::Newtype(shape) => shape.notes,
            _ => None,
        })
    }

    /// The notes on this type, then on those behind its options and newtypes.
    pub(crate) fn all_notes(self) -> impl Iterator<Item = &'static Note> {
        let inner = |shape: &Self| match shape {
            Self::Option(inner) => Some(inner()),
            Self::Newtype(newtype) => Some((newtype.inner)()),
            _ => None,
        };
        std::iter::successors(Some(self), inner).flat_map(Self::own_notes)
    }

    /// For a list that no field describes, such as an item of another.
    pub(crate) fn list_type(self) -> Option<ListType> {
        first!(self.all_notes(), ListType)
    }

    pub(crate) fn list_keys(self) -> &'static [&'static str] {
        first!(self.all_notes(), ListKeys).unwrap_or_default()
    }

    /// Go's `structType` or `mapType` on the type.
    #[cfg(feature = "patch")]
    pub(crate) fn map_type(self) -> Option<MapType> {
        first!(self.all_notes(), MapType)
    }
}

impl Field {
    pub(crate) fn own_notes(&self) -> &'static [Note] {
        listed(self.notes)
    }

    /// The field's notes, which take precedence, and then its type's.
    pub(crate) fn all_notes(&self) -> impl Iterator<Item = &'static Note> + use<> {
        self.own_notes().iter().chain((self.shape)().all_notes())
    }

    /// Unless a note says otherwise, a field is required if it is always written with a value.
    /// That cannot be known of a serde-only field, so it counts as optional.
    pub(crate) fn is_required(&self) -> bool {
        let may_be_none = self.class == Class::Option || matches!((self.shape)(), Shape::SerdeOnly(_));
        first!(self.own_notes().iter(), Required)
            .unwrap_or(!may_be_none && !self.is(Self::OMIT_EMPTY | Self::OMIT_ZERO | Self::INLINE))
    }

    pub(crate) fn patch_strategy(&self) -> PatchStrategy {
        first!(self.all_notes(), PatchStrategy).unwrap_or_default()
    }

    pub(crate) fn merge_key(&self) -> Option<&'static str> {
        first!(self.all_notes(), MergeKey)
    }

    /// `None` if nothing is said. Server-side apply then goes by the patch strategy.
    pub(crate) fn list_type(&self) -> Option<ListType> {
        first!(self.all_notes(), ListType)
    }

    pub(crate) fn list_keys(&self) -> &'static [&'static str] {
        first!(self.all_notes(), ListKeys).unwrap_or_default()
    }

    /// The field's own map type, or else that of its type.
    #[cfg(feature = "patch")]
    pub(crate) fn map_type(&self) -> Option<MapType> {
        first!(self.all_notes(), MapType)
    }
}

impl StructShape {
    /// The default that a schema gives the field called `name`, here or in an inline struct: that of
    /// `#[api(default = ..)]`, or the server's for a built-in kind.
    pub(crate) fn schema_default(&self, name: &str) -> Result<Option<Value>> {
        let Some(index) = self.index_of(name, 0) else {
            let holder = self.fields.iter().filter_map(Field::inlined).find(|inner| inner.member(name).is_some());
            return match holder {
                Some(holder) => holder.schema_default(name),
                None => Ok(None),
            };
        };
        match self.defaults.iter().find(|default| default.index == index) {
            Some(default) => (default.value)().map(Some),
            None => Ok(first!(self.fields[index].own_notes().iter(), SchemaDefault).map(Literal::to_value)),
        }
    }
}
