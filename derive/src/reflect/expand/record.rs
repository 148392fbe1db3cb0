//! The shape of named fields and the access to them, for structs and struct variants alike.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::member::any_of;
use crate::reflect::model::{Field, Record, Role};
use crate::support::Target;

/// `StructShape::UNKNOWN`.
const UNKNOWN: usize = 127;

/// What holds the fields.
#[derive(Clone, Copy)]
pub enum Holder {
    Struct,
    /// A variant that has been matched with [`Record::pattern`].
    Variant,
}

/// The bodies of the methods of `Fields`.
#[derive(Default)]
pub struct Access {
    pub presence: TokenStream,
    pub field: TokenStream,
    pub field_mut: TokenStream,
}

pub fn implement_fields(target: &Target, Access { presence, field, field_mut }: Access) -> TokenStream {
    let header = target.implement(quote!(__p::Fields));
    quote! {
        #header {
            fn presence(&self) -> ::core::primitive::u128 { #presence }
            fn field(&self, __index: ::core::primitive::usize) -> __p::Ref<'_> { #field }
            fn field_mut(&mut self, __index: ::core::primitive::usize) -> __p::Mut<'_> { #field_mut }
        }
    }
}

/// Indices as a `&[u8]`. A byte string is one token, which compiles faster than an array.
fn byte_string(indices: &[usize]) -> Literal {
    let bytes: Vec<u8> = indices.iter().map(|&index| index as u8).collect();
    Literal::byte_string(&bytes)
}

impl Record {
    /// The members of the `StructShape`.
    pub(super) fn shape(
        &self,
        holder: Holder,
        union: bool,
        identity: Option<TokenStream>,
        defaults: TokenStream,
    ) -> TokenStream {
        let listed: Vec<&Field> = self.listed().collect();
        let fields = listed.iter().map(|field| field.member.entry(&field.wire));

        let mut by_tag: Vec<usize> = (0..listed.len()).filter(|&index| listed[index].wire.tagged).collect();
        by_tag.sort_by_key(|&index| listed[index].wire.number());
        let mut by_name: Vec<usize> = (0..listed.len()).collect();
        by_name.sort_by_key(|&index| (listed[index].wire.name.len(), &listed[index].wire.name));
        let by_tag = byte_string(&by_tag);
        let by_name = byte_string(&by_name);

        let mut always = 0_u128;
        for (index, Field { member, .. }) in listed.iter().enumerate() {
            if !member.has_flag("omit_empty") && !member.has_flag("omit_zero") {
                always |= 1 << index;
            }
        }

        let mut flags = Vec::new();
        if listed.iter().any(|field| field.member.options.has("inline")) {
            flags.push(quote!(__p::StructShape::HAS_INLINE));
        }
        if self.unknown().next().is_some() {
            flags.push(quote!(__p::StructShape::KEEPS_UNKNOWN));
        }
        if union {
            flags.push(quote!(__p::StructShape::UNION));
        }
        if let Holder::Variant = holder {
            flags.push(quote!(__p::StructShape::VARIANT));
        }
        let flags = any_of(flags.into_iter());

        let identity = match identity {
            Some(identity) => quote!(::core::option::Option::Some(#identity)),
            None => quote!(::core::option::Option::None),
        };
        quote! {
            fields: &[#(#fields),*], by_tag: #by_tag, by_name: #by_name, zeros: 0, always: #always, flags: #flags,
            identity: #identity, defaults: #defaults
        }
    }

    /// The braces of a literal in which every field is zero.
    pub(super) fn zero(&self) -> TokenStream {
        let names = self.fields.iter().map(|field| &field.ident);
        let values = self.fields.iter().map(|field| field.member.zero());
        quote!({ #(#names: #values),* })
    }

    /// The braces of a pattern that binds the fields for [`Holder::Variant`].
    pub(super) fn pattern(&self) -> TokenStream {
        let bindings = self.indexed().map(|(index, Field { ident, .. })| {
            let binding = format_ident!("__{index}");
            quote!(#ident: #binding)
        });
        quote!({ #(#bindings,)* .. })
    }

    pub(super) fn access(&self, holder: Holder) -> Access {
        let mut bits = Vec::new();
        let mut views = Vec::new();
        let mut places = Vec::new();
        for (index, Field { ident, member, .. }) in self.indexed() {
            let at = match holder {
                Holder::Struct => quote!(self.#ident),
                Holder::Variant => {
                    let binding = format_ident!("__{index}");
                    quote!(*#binding)
                }
            };
            let is_present = member.is_present(&at);
            let view = member.view(&at);
            let place = member.place(&at);
            let shift = index as u32;
            // The member for unknown fields is the last arm, which saves one for all other indices.
            let case = if member.role == Role::Unknown { quote!(_) } else { quote!(#index) };
            bits.push(quote!((#is_present as ::core::primitive::u128) << #shift));
            views.push(quote!(#case => #view));
            places.push(quote!(#case => #place));
        }
        if self.unknown().next().is_none() {
            views.push(quote!(_ => __p::Ref::Null));
            places.push(quote!(_ => __p::Mut::Nowhere));
        }
        Access {
            presence: any_of(bits.into_iter()),
            field: quote!(match __index { #(#views),* }),
            field_mut: quote!(match __index { #(#places),* }),
        }
    }

    /// Every field that `Fields` reaches, with its index. The member for unknown fields is last.
    fn indexed(&self) -> impl Iterator<Item = (usize, &Field)> {
        self.listed().enumerate().chain(self.unknown().map(|field| (UNKNOWN, field)))
    }
}
