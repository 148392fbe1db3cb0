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
        let (tokens, number) = match &literal {
            Lit::Int(it) => it.base10_parse::<i64>().map(|it| (quote!(Int(#it)), Some(it as f64)))?,
            Lit::Float(it) => match it.base10_parse::<f64>()? {
                float if float.is_finite() => (quote!(Float(#float)), Some(float)),
                _ => return Err(input.error("too large")),
            },
            Lit::Bool(it) => (quote!(Bool(#it)), None),
            Lit::Str(it) => (quote!(Str(#it)), None),
            _ => return Err(input.error("no literal")),
        };
        let is_zero = match &literal {
            Lit::Bool(flag) => !flag.value,
            Lit::Str(text) => text.value().is_empty(),
            _ => number == Some(0.0),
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
