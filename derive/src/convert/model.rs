//! A type as `#[derive(Convert)]` understands it. "Ours" is that type, and "theirs" the other side.

use proc_macro2::{Ident, TokenStream};
use syn::{DeriveInput, Member, Path};

pub struct Conversion<'a> {
    pub input: &'a DeriveInput,
    pub counterparts: Vec<Counterpart>,
    pub body: Body,
}

/// One `#[convert(with = ..)]`.
pub struct Counterpart {
    /// With `::` before any arguments, so that it can start an expression.
    pub path: Path,
    pub ignored: Vec<Unmatched>,
}

pub enum Body {
    Struct(Record),
    Enum(Vec<Variant>),
}

pub struct Variant {
    pub ours: Ident,
    pub theirs: Ident,
    pub record: Record,
    pub ignored: Vec<Unmatched>,
}

/// Our fields.
#[derive(Default)]
pub struct Record {
    pub pairs: Vec<Pair>,
    pub dropped: Vec<Unmatched>,
}

/// A field that both sides have.
pub struct Pair {
    pub ours: Member,
    pub theirs: Member,
    /// The function from their value to ours.
    pub from: Option<TokenStream>,
    pub into: Option<TokenStream>,
}

/// A field that only one side has.
pub struct Unmatched {
    pub name: Ident,
    /// What it is made from, if not its type's `Default`.
    pub value: Option<TokenStream>,
}
