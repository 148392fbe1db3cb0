//! The derive macros of `apimachinery`. Use them through that crate.
//!
//! Each derive has three steps: `parse` reads the input into a model, `check` holds the model
//! against the rules, and `expand` writes the code. The first two report every error that they find.

mod case;
mod convert;
mod errors;
mod manual;
mod object;
mod options;
mod reflect;
mod support;
mod types;

use proc_macro::TokenStream;
use syn::{DeriveInput, parse_macro_input};

/// Makes a type readable and writable in every format, and through serde.
#[proc_macro_derive(Reflect, attributes(api, serde, default))]
pub fn derive_reflect(input: TokenStream) -> TokenStream {
    reflect::derive(&parse_macro_input!(input as DeriveInput)).into()
}

/// Converts a type to and from the same thing in another API version.
#[proc_macro_derive(Convert, attributes(convert))]
pub fn derive_convert(input: TokenStream) -> TokenStream {
    convert::derive(&parse_macro_input!(input as DeriveInput)).into()
}

/// Gives a type a group, a version and a kind.
#[proc_macro_derive(Object, attributes(object))]
pub fn derive_object(input: TokenStream) -> TokenStream {
    object::derive(&parse_macro_input!(input as DeriveInput)).into()
}

/// The text of a page of the library's manual, with links that work in rustdoc.
#[doc(hidden)]
#[proc_macro]
pub fn manual_page(path: TokenStream) -> TokenStream {
    let page = syn::parse(path).and_then(|path| manual::page(&path));
    page.unwrap_or_else(syn::Error::into_compile_error).into()
}
