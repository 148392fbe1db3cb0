//! The entries for the fields that have `#[api(default = ..)]`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use crate::reflect::model::{Field, Record};
use crate::support::shown_at;

impl Record {
    /// A `&[FieldDefault]`. `ty` is the type that has the fields, and `path` its struct or variant.
    pub(super) fn defaults(&self, ty: &TokenStream, path: &TokenStream) -> TokenStream {
        let entries = self.listed().enumerate().filter_map(|(index, Field { ident, member, .. })| {
            let (expression, field) = (member.default.as_ref()?, &member.ty);
            let value = quote_spanned!(shown_at(expression.span())=> __p::DefaultFor::<#field, _>::into_field(#expression));
            let refusal = quote_spanned! {member.options.get("default")?.span()=>
                ::core::panic!("this type is never empty, so its default would never apply; make the field an `Option`")
            };
            Some(quote! {
                __p::FieldDefault {
                    index: match <#field as __p::Reflect>::CLASS {
                        __p::Class::Struct | __p::Class::Other => #refusal,
                        _ => #index,
                    },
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
