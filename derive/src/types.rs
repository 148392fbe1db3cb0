//! What can be told about a type from how it is written.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{DeriveInput, Type};

use crate::options::flatten;

/// The last name in the type's path: `Vec` for `std::vec::Vec<T>`.
pub fn last_name(ty: &Type) -> Option<&Ident> {
    match ty {
        Type::Group(group) => last_name(&group.elem),
        Type::Paren(paren) => last_name(&paren.elem),
        Type::Path(path) => path.path.segments.last().map(|segment| &segment.ident),
        _ => None,
    }
}

/// A type or an expression with `Self` spelled out, since a `static` cannot name `Self`.
pub fn without_self(code: &impl ToTokens, input: &DeriveInput) -> TokenStream {
    fn replace(tokens: TokenStream, input: &DeriveInput) -> TokenStream {
        let replace_one = |token| match token {
            TokenTree::Ident(ident) if ident == "Self" => {
                let mut name = input.ident.clone();
                name.set_span(ident.span());
                let (_, arguments, _) = input.generics.split_for_impl();
                let arguments = arguments.as_turbofish();
                quote!(#name #arguments)
            }
            TokenTree::Group(group) => {
                let mut replaced = Group::new(group.delimiter(), replace(group.stream(), input));
                replaced.set_span(group.span());
                replaced.into_token_stream()
            }
            other => other.into(),
        };
        tokens.into_iter().map(replace_one).collect()
    }
    replace(code.to_token_stream(), input)
}

/// A name that starts a path within a type.
pub struct Mention {
    pub name: Ident,
    /// The path goes on, as in `T::Spec` and `<T as Trait>::Spec`.
    pub projected: bool,
}

/// The names that start paths in `ty`, leaving out the arguments of the types that are `opaque`.
pub fn mentions(ty: &TokenStream, opaque: &dyn Fn(&Ident) -> bool) -> Vec<Mention> {
    let tokens = flatten(ty.clone());
    let is_punct = |at: usize, sign| matches!(tokens.get(at), Some(TokenTree::Punct(punct)) if punct.as_char() == sign);
    let mut found = Vec::new();
    // How many angle brackets deep the token is in the arguments of an opaque type.
    let mut depth = 0_usize;
    for (at, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Punct(_) if is_punct(at, '<') => {
                // The name before the bracket, which may be followed by `::`.
                let owner = (0..at).rfind(|&at| !is_punct(at, ':'));
                let opens = owner.is_some_and(|at| matches!(&tokens[at], TokenTree::Ident(name) if opaque(name)));
                if depth > 0 || opens {
                    depth += 1;
                }
            }
            TokenTree::Punct(_) if is_punct(at, '>') => depth = depth.saturating_sub(1),
            _ if depth > 0 => {}
            TokenTree::Group(group) => found.extend(mentions(&group.stream(), opaque)),
            TokenTree::Ident(name) if at == 0 || !is_punct(at - 1, ':') => {
                let cast = matches!(tokens.get(at + 1), Some(TokenTree::Ident(next)) if next == "as");
                found.push(Mention { name: name.clone(), projected: cast || is_punct(at + 1, ':') });
            }
            _ => {}
        }
    }
    found
}
