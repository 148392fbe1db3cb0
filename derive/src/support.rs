//! The frame that the derives put around their code.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::quote;
use syn::DeriveInput;

/// Puts `items` in a scope of their own, where `__p` is the library's support module. Every name
/// that derived code declares starts with two underscores, so that it shadows none of the user's.
pub fn scope(items: TokenStream) -> TokenStream {
    quote! {
        #[allow(deprecated)]
        const _: () = {
            use ::apimachinery::__private as __p;
            #items
        };
    }
}

/// A span that shows errors at `span`. In all else it is the derive's own: names resolve as in the rest of the
/// derived code, and lints stay quiet.
pub fn shown_at(span: Span) -> Span {
    Span::call_site().located_at(span)
}

/// The `tokens`, [`shown_at`] `span`.
pub fn relocate(tokens: TokenStream, span: Span) -> TokenStream {
    let relocate_one = |mut token: TokenTree| {
        token.set_span(shown_at(span));
        token
    };
    tokens.into_iter().map(relocate_one).collect()
}

/// Writes `impl` headers for the input type.
pub struct Target {
    parameters: TokenStream,
    /// The type with its arguments.
    pub ty: TokenStream,
    clause: TokenStream,
}

impl Target {
    /// The `bounds` join the type's own, if it is generic.
    pub fn new(input: &DeriveInput, bounds: impl IntoIterator<Item = TokenStream>) -> Self {
        let name = &input.ident;
        let mut generics = input.generics.clone();
        // An `impl` may not repeat the defaults of parameters.
        for parameter in generics.type_params_mut() {
            parameter.default = None;
        }
        for parameter in generics.const_params_mut() {
            parameter.default = None;
        }
        let parameters = generics.params.iter();
        let (_, arguments, _) = generics.split_for_impl();
        let own = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
        let bounds = if generics.params.is_empty() { Vec::new() } else { Vec::from_iter(bounds) };
        Self {
            parameters: quote!(#(#parameters,)*),
            ty: quote!(#name #arguments),
            clause: quote!(where #(#own,)* #(#bounds,)*),
        }
    }

    pub fn is_generic(&self) -> bool {
        !self.parameters.is_empty()
    }

    /// The header of an `impl` of the trait `name` for the input type.
    pub fn implement(&self, name: TokenStream) -> TokenStream {
        self.implement_with(TokenStream::new(), name)
    }

    /// For a trait that mentions the input type, on another type.
    pub fn implement_for(&self, name: TokenStream, ty: &TokenStream) -> TokenStream {
        let Self { parameters, clause, .. } = self;
        quote!(#[automatically_derived] impl<#parameters> #name for #ty #clause)
    }

    /// For a trait that has a `lifetime`, which is followed by a comma.
    pub fn implement_with(&self, lifetime: TokenStream, name: TokenStream) -> TokenStream {
        let Self { parameters, ty, clause } = self;
        quote!(#[automatically_derived] impl<#lifetime #parameters> #name for #ty #clause)
    }
}

/// The supertraits of `Reflect`, as a bound.
pub fn shareable() -> TokenStream {
    quote!(Self: ::core::marker::Send + ::core::marker::Sync + 'static)
}

/// What a type needs in order to be read and written by serde alone.
pub fn serde_bounds() -> TokenStream {
    quote!(__p::serde::Serialize + __p::serde::de::DeserializeOwned + ::core::default::Default)
}
