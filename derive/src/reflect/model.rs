//! A type as `#[derive(Reflect)]` understands it.

use proc_macro2::{Ident, TokenStream};
use syn::{DeriveInput, LitInt};

use crate::types::mentions;

pub struct Container<'a> {
    pub input: &'a DeriveInput,
    pub options: Written,
    pub body: Body,
}

pub enum Body {
    Struct(Record),
    Newtype(Member),
    Enum(Vec<Variant>),
}

/// The named fields of a struct or a variant.
pub struct Record {
    pub fields: Vec<Field>,
}

pub struct Field {
    pub ident: Ident,
    pub wire: Wire,
    pub member: Member,
}

/// A value that the type holds.
pub struct Member {
    /// With `Self` spelled out.
    pub ty: TokenStream,
    pub role: Role,
    /// The expression of `default`, with `Self` spelled out.
    pub default: Option<TokenStream>,
    pub options: Written,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Reflected,
    Serde,
    Skipped,
    /// Holds the unknown fields.
    Unknown,
}

pub struct Variant {
    pub ident: Ident,
    pub wire: Wire,
    pub is_default: bool,
    pub payload: Payload,
}

pub enum Payload {
    Unit,
    Newtype(Member),
    Struct(Record),
}

/// What a field or a variant is called on the wire.
pub struct Wire {
    pub name: String,
    /// Where the name comes from: the identifier, or the value of `rename`.
    pub origin: TokenStream,
    /// The `tag` option, even if its value is malformed.
    pub tagged: bool,
    pub tag: Option<LitInt>,
}

/// The names of an item's options, as written.
pub struct Written(pub Vec<Ident>);

impl Written {
    pub fn get(&self, name: &str) -> Option<&Ident> {
        self.0.iter().find(|option| *option == name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }
}

impl Wire {
    /// The tag, or 0 if there is no valid one.
    pub fn number(&self) -> u32 {
        self.tag.as_ref().and_then(|tag| tag.base10_parse().ok()).unwrap_or(0)
    }
}

impl Record {
    /// The fields that the shape lists.
    pub fn listed(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| matches!(field.member.role, Role::Reflected | Role::Serde))
    }

    pub fn unknown(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.member.role == Role::Unknown)
    }

    fn members(&self) -> Vec<&Member> {
        self.fields.iter().map(|field| &field.member).collect()
    }
}

impl Body {
    pub fn members(&self) -> Vec<&Member> {
        match self {
            Self::Struct(record) => record.members(),
            Self::Newtype(member) => vec![member],
            Self::Enum(variants) => variants.iter().flat_map(Variant::members).collect(),
        }
    }
}

impl Variant {
    pub fn is_unit(&self) -> bool {
        matches!(self.payload, Payload::Unit)
    }

    fn members(&self) -> Vec<&Member> {
        match &self.payload {
            Payload::Unit => Vec::new(),
            Payload::Newtype(member) => vec![member],
            Payload::Struct(record) => record.members(),
        }
    }

    /// Whether making its zero payload takes a value of the enum `name`.
    fn recurses(&self, name: &Ident) -> bool {
        let starts_empty = |ty: &Ident| ["Option", "Vec", "Map", "BTreeMap", "HashMap"].iter().any(|it| ty == it);
        let mut mentioned = self.members().into_iter().flat_map(|member| mentions(&member.ty, &starts_empty));
        mentioned.any(|mention| mention.name == *name)
    }
}

/// The variant from which decoding of the enum `name` starts.
pub fn zero_variant<'a>(name: &Ident, variants: &'a [Variant]) -> Option<&'a Variant> {
    let first = |test: &dyn Fn(&Variant) -> bool| variants.iter().find(|variant| test(variant));
    first(&|variant| variant.is_default)
        .or_else(|| first(&Variant::is_unit))
        .or_else(|| first(&|variant| !variant.recurses(name)))
}
