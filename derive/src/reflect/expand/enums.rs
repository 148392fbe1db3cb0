//! Enums: plain ones are strings, and the others are objects with one member.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::record::{Access, Holder, implement_fields};
use super::shapes::Shapes;
use crate::reflect::model::{Payload, Variant, zero_variant};
use crate::support::Target;

pub fn enumeration(name: &Ident, variants: &[Variant], target: &Target, shapes: &mut Shapes<'_>) -> TokenStream {
    let (mut entries, mut views, mut places) = (Vec::new(), Vec::new(), Vec::new());
    for (index, Variant { ident, wire, payload, .. }) in variants.iter().enumerate() {
        let (pattern, entry, view, place) = match payload {
            Payload::Unit => {
                let entry = wire.entry(quote!(__p::Class::Struct), quote!(__p::Unit::shape));
                (quote!(), entry, quote!(__p::Unit::view()), quote!(__p::Unit::place()))
            }
            Payload::Newtype(member) => {
                (quote!((__0)), member.entry(wire), member.view(&quote!(*__0)), member.place(&quote!(*__0)))
            }
            Payload::Struct(record) => {
                let defaults = record.defaults(&target.ty, &quote!(#name::#ident));
                let shape = shapes.declare("StructShape", Some(ident), record.shape(false, None, defaults));
                let entry = wire.entry(quote!(__p::Class::Struct), quote!(|| __p::Shape::Struct(#shape)));
                (quote!({ .. }), entry, quote!(__p::Ref::Struct(#shape, self)), quote!(__p::Mut::Struct(#shape, self)))
            }
        };
        entries.push(entry);
        views.push(quote!(Self::#ident #pattern => (#index, #view)));
        places.push(quote!(Self::#ident #pattern => (#index, #place)));
    }

    let plain = variants.iter().all(Variant::is_unit);
    let shape = shapes.declare("EnumShape", None, quote!(variants: &[#(#entries),*], plain: #plain));
    let view = if plain {
        let (idents, names) = (variants.iter().map(|it| &it.ident), variants.iter().map(|it| &it.wire.name));
        quote!(__p::Ref::Str(match self { #(Self::#idents => #names),* }))
    } else {
        quote!(__p::Ref::Enum(#shape, self))
    };
    let start = zero_variant(name, variants).map(zero);
    let (indices, zeros) = (0..variants.len(), variants.iter().map(zero));
    let (reflect, access) = (target.implement(quote!(__p::Reflect)), target.implement(quote!(__p::Variants)));
    let fields = fields(variants, target);
    let names = super::rust_names(&variants.iter().map(Variant::rust_names).collect::<String>());
    quote! {
        #reflect {
            const CLASS: __p::Class = __p::Class::Other;
            #names
            fn shape() -> __p::Shape { __p::Shape::Enum(#shape) }
            fn zero() -> Self { #start }
            fn view(&self) -> __p::Ref<'_> { #view }
            fn place(&mut self) -> __p::Mut<'_> { __p::Mut::Enum(#shape, self) }
        }
        #access {
            fn variant(&self) -> (::core::primitive::usize, __p::Ref<'_>) { match self { #(#views),* } }
            fn variant_mut(&mut self) -> (::core::primitive::usize, __p::Mut<'_>) { match self { #(#places),* } }
            fn select(&mut self, __index: ::core::primitive::usize) {
                *self = match __index { #(#indices => #zeros,)* _ => return };
            }
        }
        #fields
    }
}

/// The variant with a zero payload.
fn zero(Variant { ident, payload, .. }: &Variant) -> TokenStream {
    let payload = match payload {
        Payload::Unit => quote!(),
        Payload::Newtype(member) => {
            let zero = member.zero();
            quote!((#zero))
        }
        Payload::Struct(record) => record.zero(),
    };
    quote!(Self::#ident #payload)
}

/// `Fields` for the current variant, if there are struct variants.
fn fields(variants: &[Variant], target: &Target) -> Option<TokenStream> {
    let mut arms = Access::default();
    for Variant { ident, payload, .. } in variants {
        let Payload::Struct(record) = payload else { continue };
        let (pattern, Access { presence, field, field_mut }) = (record.pattern(), record.access(Holder::Variant));
        arms.presence.extend(quote!(Self::#ident #pattern => #presence,));
        arms.field.extend(quote!(Self::#ident #pattern => #field,));
        arms.field_mut.extend(quote!(Self::#ident #pattern => #field_mut,));
    }
    if arms.presence.is_empty() {
        return None;
    }
    let has_others = variants.iter().any(|variant| !matches!(variant.payload, Payload::Struct(_)));
    let matching = |arms: TokenStream, otherwise: TokenStream| {
        let otherwise = has_others.then(|| quote!(_ => #otherwise));
        quote!(match self { #arms #otherwise })
    };
    let access = Access {
        presence: matching(arms.presence, quote!(0)),
        field: matching(arms.field, quote!(__p::Ref::Null)),
        field_mut: matching(arms.field_mut, quote!(__p::Mut::Nowhere)),
    };
    Some(implement_fields(target, access))
}
