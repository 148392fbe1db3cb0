//! `#[derive(Reflect)]`.

mod bounds;
mod check;
mod constant;
mod expand;
mod model;
mod notes;
mod parse;
mod serde_hints;

use proc_macro2::TokenStream;
use quote::quote;
use syn::DeriveInput;

use crate::errors::Errors;
pub use parse::is_unknown;

pub fn derive(input: &DeriveInput) -> TokenStream {
    let errors = Errors::default();
    if crate::object::is_serde_only(input) {
        // `Object` implements the trait for such a type.
        errors.at(&input.ident, "`#[object(serde)]` is for types that do not derive `Reflect`; remove one of the two");
        return errors.into_tokens();
    }
    if let Some(container) = parse::container(input, &errors) {
        check::container(&container, &errors);
        if errors.is_empty() {
            return expand::container(&container);
        }
    }
    let errors = errors.into_tokens();
    let placeholder = expand::placeholder(input);
    quote!(#errors #placeholder)
}
