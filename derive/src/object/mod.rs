//! `#[derive(Object)]`, and what `#[derive(Reflect)]` needs to know of `#[object(..)]`.

mod check;
mod expand;
mod parse;

use proc_macro2::TokenStream;
use quote::quote;
use syn::DeriveInput;

use crate::errors::Errors;
use parse::Object;

pub fn derive(input: &DeriveInput) -> TokenStream {
    let errors = Errors::default();
    let object = Object::parse(input, &errors);
    check::object(&object, &errors);
    // The impls stand beside any errors, so that the uses of the type add no errors of their own.
    let errors = errors.into_tokens();
    let impls = expand::object(&object);
    quote!(#errors #impls)
}

pub fn is_kind(input: &DeriveInput) -> bool {
    input.attrs.iter().any(|attribute| attribute.path().is_ident("object"))
}

pub fn is_serde_only(input: &DeriveInput) -> bool {
    quietly(input).is_some_and(|object| object.has("serde"))
}

/// A `fn() -> Identity`, if the type is a kind.
pub fn identity(input: &DeriveInput) -> Option<TokenStream> {
    quietly(input).map(|object| expand::identity(&object))
}

/// Errors are left for `#[derive(Object)]` to report.
fn quietly(input: &DeriveInput) -> Option<Object<'_>> {
    is_kind(input).then(|| Object::parse(input, &Errors::default()))
}
