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
                let (mut name, (_, arguments, _)) = (input.ident.clone(), input.generics.split_for_impl());
                name.set_span(ident.span());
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
    let is = |at: usize, sign| matches!(tokens.get(at), Some(TokenTree::Punct(punct)) if punct.as_char() == sign);
    let mut found = Vec::new();
    // How many angle brackets deep the token is in the arguments of an opaque type.
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate() {
        let before = at.checked_sub(1);
        match token {
            TokenTree::Punct(_) if is(at, '<') => {
                let owner = (0..at).rfind(|&at| !is(at, ':'));
                let opens = owner.is_some_and(|at| matches!(&tokens[at], TokenTree::Ident(name) if opaque(name)));
                depth += usize::from(depth > 0 || opens);
            }
            TokenTree::Punct(_) if is(at, '>') => depth = depth.saturating_sub(1),
            _ if depth > 0 => {}
            TokenTree::Group(group) => found.extend(mentions(&group.stream(), opaque)),
            TokenTree::Ident(name) if !before.is_some_and(|at| is(at, ':')) => {
                let cast = matches!(tokens.get(at + 1), Some(TokenTree::Ident(next)) if next == "as");
                found.push(Mention { name: name.clone(), projected: cast || is(at + 1, ':') });
            }
            _ => {}
        }
    }
    found
}
