//! The bounds under which a generic type is reflected.

use proc_macro2::TokenStream;
use quote::quote;

use super::model::{Container, Role};
use crate::support::{serde_bounds, shareable};
use crate::types::{Mention, mentions};

pub fn bounds(container: &Container<'_>) -> Vec<TokenStream> {
    let input = container.input;
    if input.generics.params.is_empty() {
        return Vec::new();
    }
    let mut bounds = vec![shareable()];
    for member in container.body.members() {
        let ty = &member.ty;
        // A type that holds itself needs nothing more of its parameters for that.
        let mut parameters = mentions(ty, &|name| *name == input.ident);
        parameters.retain(|mention| input.generics.type_params().any(|parameter| parameter.ident == mention.name));
        match member.role {
            // `T: Reflect` says nothing of `T::Spec`, so such a field needs a bound on its whole type.
            Role::Reflected if parameters.iter().any(|mention| mention.projected) => {
                bounds.push(quote!(#ty: __p::Reflect))
            }
            // Otherwise that is avoided, because it would make the proof for a recursive type circular.
            Role::Reflected => {
                for Mention { name, .. } in &parameters {
                    bounds.push(quote!(#name: __p::Reflect));
                }
            }
            Role::Serde => {
                let serde = serde_bounds();
                bounds.push(quote!(#ty: #serde));
            }
            Role::Skipped => bounds.push(quote!(#ty: ::core::default::Default)),
            Role::Unknown => {}
        }
    }
    bounds
}
