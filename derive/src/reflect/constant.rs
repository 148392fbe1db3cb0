//! A literal in an option, such as a bound or an allowed value.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::Lit;
use syn::parse::ParseStream;

/// A literal, which is written as an expression of the type `Literal`.
pub struct Constant {
    tokens: TokenStream,
    pub number: Option<f64>,
    /// Whether it is `0`, `false` or `""`.
    pub is_zero: bool,
    span: Span,
}

impl Constant {
    pub fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let span = input.span();
        let literal: Lit = input.parse()?;
        // `Options::parse` replaces these errors with its own message.
        let (tokens, number, is_zero) = match literal {
            Lit::Int(literal) => {
                let integer: i64 = literal.base10_parse()?;
                (quote!(Int(#integer)), Some(integer as f64), integer == 0)
            }
            Lit::Float(literal) => {
                let float: f64 = literal.base10_parse()?;
                if !float.is_finite() {
                    return Err(input.error("too large"));
                }
                (quote!(Float(#float)), Some(float), float == 0.0)
            }
            Lit::Bool(flag) => (quote!(Bool(#flag)), None, !flag.value),
            Lit::Str(text) => (quote!(Str(#text)), None, text.value().is_empty()),
            _ => return Err(input.error("no literal")),
        };
        Ok(Self { tokens, number, is_zero, span })
    }
}

impl ToTokens for Constant {
    fn to_tokens(&self, out: &mut TokenStream) {
        let tokens = &self.tokens;
        out.extend(crate::support::relocate(quote!(__p::Literal::#tokens), self.span));
    }
}
