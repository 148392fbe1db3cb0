//! The entries for the fields that have `#[api(default = ..)]`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::parse::Parser;
use syn::spanned::Spanned;

use crate::reflect::constant::Constant;
use crate::reflect::model::{Field, Member, Record};
use crate::support::shown_at;

impl Record {
    /// A `&[FieldDefault]`. `ty` is the type that has the fields, and `path` its struct or variant.
    pub(super) fn defaults(&self, ty: &TokenStream, path: &TokenStream) -> TokenStream {
        let entries = self.listed().enumerate().filter_map(|(index, Field { ident, member, .. })| {
            let expression = member.default.as_ref()?;
            let field = &member.ty;
            let value = quote_spanned!(shown_at(expression.span())=> __p::DefaultFor::<#field, _>::into_field(#expression));
            let index = checked_index(index, member)?;
            Some(quote! {
                __p::FieldDefault {
                    index: const { #index },
                    fill: |__holder| {
                        if let ::core::option::Option::Some(#path { #ident: __field, .. }) = __holder.downcast_mut::<#ty>() {
                            if !<#field as __p::Reflect>::is_present(__field) {
                                *__field = #value?;
                            }
                        }
                        ::core::result::Result::Ok(())
                    },
                    value: || ::apimachinery::Value::from_typed::<#field>(&#value?),
                }
            })
        });
        quote!(&[#(#entries),*])
    }
}

/// The constant `index`, which fails to compile unless a default suits the member's type.
///
/// Only an `Option` can tell its zero value from an absent one. Any other field may have a default
/// only if nobody can mean its zero value: a number must rule that out by its options, and for a
/// string or a collection the schema does so, unless the options allow it.
fn checked_index(index: usize, member: &Member) -> Option<TokenStream> {
    let span = member.options.get("default")?.span();
    let ty = &member.ty;
    let never_empty = quote_spanned! {span=>
        ::core::panic!("this type is never empty, so its default would never apply; make the field an `Option`")
    };
    let replaces_zero = quote_spanned! {span=>
        ::core::panic!("the default would replace a zero or empty value that was meant; make the field an `Option`")
    };
    // A default of zero changes nothing.
    let is_zero = Constant::parse.parse2(member.default.clone()?).is_ok_and(|default| default.is_zero);
    let allows_zero = member.notes.allows_zero(ty);
    Some(quote! {
        match (<#ty as __p::Reflect>::CLASS, #allows_zero) {
            (__p::Class::Struct | __p::Class::Other, _) => #never_empty,
            (__p::Class::Option, _) | (_, ::core::option::Option::Some(false)) => #index,
            (__p::Class::Text | __p::Class::Bytes | __p::Class::List | __p::Class::Map, ::core::option::Option::None) => #index,
            _ if #is_zero => #index,
            _ => #replaces_zero,
        }
    })
}
