//! Enums: plain ones are strings, and the others are objects.

use proc_macro2::TokenStream;
use quote::quote;

use super::record::{Access, Holder, implement_fields};
use super::shapes::Shapes;
use crate::reflect::model::{Container, Payload, Variant, zero_variant};
use crate::support::Target;

pub fn enumeration(
    container: &Container<'_>,
    variants: &[Variant],
    target: &Target,
    shapes: &mut Shapes<'_>,
) -> TokenStream {
    let name = &container.input.ident;
    let key = &container.discriminator;
    let flags = || if key.is_some() { quote!(__p::Field::INLINE) } else { quote!(0) };
    let mut entries = Vec::new();
    let mut views = Vec::new();
    let mut places = Vec::new();
    for (index, Variant { ident, wire, payload, notes, .. }) in variants.iter().enumerate() {
        let (pattern, entry, view, place) = match payload {
            Payload::Unit => {
                let entry = wire.entry(flags(), quote!(__p::Class::Struct), quote!(__p::Unit::shape), notes);
                (quote!(), entry, quote!(__p::Unit::view()), quote!(__p::Unit::place()))
            }
            Payload::Newtype(member) => {
                let class = if key.is_some() { member.spread_class() } else { member.class() };
                let entry = wire.entry(flags(), class, member.shape(), &notes.and(&member.notes));
                (quote!((__0)), entry, member.view(&quote!(*__0)), member.place(&quote!(*__0)))
            }
            Payload::Struct(record) => {
                let defaults = record.defaults(&target.ty, &quote!(#name::#ident));
                let shape = shapes.declare_struct(Some(ident), record.shape(Holder::Variant, false, None, defaults));
                let entry =
                    wire.entry(flags(), quote!(__p::Class::Struct), quote!(|| __p::Shape::Struct(#shape)), notes);
                (quote!({ .. }), entry, quote!(__p::Ref::Struct(#shape, self)), quote!(__p::Mut::Struct(#shape, self)))
            }
        };
        entries.push(entry);
        views.push(quote!(Self::#ident #pattern => (#index, #view)));
        places.push(quote!(Self::#ident #pattern => (#index, #place)));
    }

    let plain = key.is_none() && variants.iter().all(Variant::is_unit);
    let key = match key {
        Some(key) => quote!(::core::option::Option::Some(#key)),
        None => quote!(::core::option::Option::None),
    };
    let shape = shapes.declare("EnumShape", quote!(variants: &[#(#entries),*], plain: #plain, discriminator: #key));
    let view = if plain {
        let idents = variants.iter().map(|it| &it.ident);
        let names = variants.iter().map(|it| &it.wire.name);
        quote!(__p::Ref::Str(match self { #(Self::#idents => #names),* }))
    } else {
        quote!(__p::Ref::Enum(#shape, self))
    };
    let start = zero_variant(name, variants).map(zero);
    let indices = 0..variants.len();
    let zeros = variants.iter().map(zero);
    let reflect = target.implement(quote!(__p::Reflect));
    let access = target.implement(quote!(__p::Variants));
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
        let pattern = record.pattern();
        let Access { presence, field, field_mut } = record.access(Holder::Variant);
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
