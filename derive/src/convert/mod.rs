//! `#[derive(Convert)]`.

mod expand;
mod model;
mod parse;

use proc_macro2::TokenStream;
use syn::DeriveInput;

use crate::errors::Errors;

pub fn derive(input: &DeriveInput) -> TokenStream {
    let errors = Errors::default();
    let conversion = parse::conversion(input, &errors);
    if errors.is_empty() { expand::conversion(&conversion) } else { errors.into_tokens() }
}
