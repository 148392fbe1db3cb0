//! A type as `#[derive(Reflect)]` understands it.

use proc_macro2::{Ident, TokenStream};
use syn::ext::IdentExt;
use syn::{DeriveInput, LitInt, LitStr};

use super::notes::Notes;
use crate::types::mentions;

pub struct Container<'a> {
    pub input: &'a DeriveInput,
    pub options: Written,
    pub notes: Notes,
    pub discriminator: Option<LitStr>,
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
    pub notes: Notes,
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
    pub notes: Notes,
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
    /// Whether the `tag` option is there, even with a malformed value.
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

impl Member {
    /// Whether the option `name` is written, or follows from another.
    ///
    /// A server gives a default only to an absent field, so an empty one that has a default is left out.
    pub fn has_flag(&self, name: &str) -> bool {
        self.options.has(name) || (name == "omit_empty" && self.default.is_some())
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

    /// The part of `Reflect::RUST_NAMES` for these fields.
    pub fn rust_names(&self, prefix: &str) -> String {
        let skipped = self.fields.iter().filter(|field| field.member.role == Role::Skipped);
        self.listed().chain(skipped).map(|field| format!("{prefix}{} ", field.ident.unraw())).collect()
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

    /// The part of `Reflect::RUST_NAMES` for this variant.
    pub fn rust_names(&self) -> String {
        let name = self.ident.unraw();
        match &self.payload {
            Payload::Struct(record) => format!("{name} {}", record.rust_names(&format!("{name}."))),
            Payload::Unit | Payload::Newtype(_) => format!("{name} "),
        }
    }

    /// Whether making its zero payload takes a value of a type whose name passes `test`.
    fn needs(&self, test: impl Fn(&Ident) -> bool) -> bool {
        let starts_empty = |ty: &Ident| is_among(ty, STARTS_EMPTY);
        let mut mentioned = self.members().into_iter().flat_map(|member| mentions(&member.ty, &starts_empty));
        mentioned.any(|mention| test(&mention.name))
    }
}

/// The types whose zero value holds none of their content.
const STARTS_EMPTY: &[&str] = &["Option", "Vec", "Map", "BTreeMap", "HashMap"];
/// The types that hold no other.
const LEAVES: &[&str] = &[
    "bool",
    "i8",
    "i16",
    "i32",
    "i64",
    "isize",
    "u8",
    "u16",
    "u32",
    "u64",
    "usize",
    "f32",
    "f64",
    "Str",
    "String",
    "Bytes",
    "Quantity",
    "IntOrString",
];

fn is_among(name: &Ident, names: &[&str]) -> bool {
    names.iter().any(|it| name == it)
}

/// The variant that is the zero value of the enum `name`, from which decoding starts.
///
/// Its payload must not need another value of the enum, or making it would never end. The derive cannot see
/// into other types, so it prefers the variants that are least likely to hold the enum.
pub fn zero_variant<'a>(name: &Ident, variants: &'a [Variant]) -> Option<&'a Variant> {
    let first = |test: &dyn Fn(&Variant) -> bool| variants.iter().find(|variant| test(variant));
    first(&|variant| variant.is_default)
        .or_else(|| first(&Variant::is_unit))
        .or_else(|| first(&|variant| !variant.needs(|ty| !is_among(ty, LEAVES) && !is_among(ty, STARTS_EMPTY))))
        .or_else(|| first(&|variant| !variant.needs(|ty| ty == name || ty == "Box")))
        .or_else(|| first(&|variant| !variant.needs(|ty| ty == name)))
}
