//! Writes the impls. A thousand built-in structs use this code, so it is data and one-line methods.

mod defaults;
mod enums;
mod member;
mod record;
mod shapes;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::DeriveInput;
use syn::ext::IdentExt;

use super::bounds::bounds;
use super::model::{Body, Container, Member, Record, Role};
use super::notes::Notes;
use crate::support::{Target, scope, shareable};
use record::Holder;
use shapes::Shapes;

pub fn container(container: &Container<'_>) -> TokenStream {
    let input = container.input;
    let target = Target::new(input, bounds(container));
    // A newtype is its content, so what is said of either holds for both.
    let content = if let Body::Newtype(member) = &container.body { &member.notes } else { &Notes::default() };
    let notes = content.and(&container.notes);
    let mut shapes = Shapes::new(&target, input.ident.unraw().to_string(), &notes);
    let impls = match &container.body {
        Body::Struct(record) => structure(container, record, &target, &mut shapes),
        Body::Newtype(member) => newtype(member, &container.notes, &target, &mut shapes),
        Body::Enum(variants) => enums::enumeration(container, variants, &target, &mut shapes),
    };
    let shapes = shapes.into_items();
    let serde = serde(&target);
    let debug = container.options.has("debug").then(|| debug(&target));
    scope(quote!(#shapes #impls #serde #debug))
}

/// Impls that stand beside an error, so that the uses of the type add no errors of their own.
pub fn placeholder(input: &DeriveInput) -> TokenStream {
    let reflect = Target::new(input, [shareable()]).implement(quote!(__p::Reflect));
    let names = rust_names("");
    scope(quote! {
        #reflect {
            const CLASS: __p::Class = __p::Class::Struct;
            #names
            fn shape() -> __p::Shape { ::core::unreachable!() }
            fn zero() -> Self { ::core::unreachable!() }
            fn view(&self) -> __p::Ref<'_> { ::core::unreachable!() }
            fn place(&mut self) -> __p::Mut<'_> { ::core::unreachable!() }
        }
    })
}

fn structure(container: &Container<'_>, record: &Record, target: &Target, shapes: &mut Shapes<'_>) -> TokenStream {
    let identity = crate::object::identity(container.input);
    let defaults = record.defaults(&target.ty, &container.input.ident.to_token_stream());
    let shape =
        shapes.declare_struct(None, record.shape(Holder::Struct, container.options.has("union"), identity, defaults));
    let zero = record.zero();
    let names = rust_names(&record.rust_names(""));
    let reflect = target.implement(quote!(__p::Reflect));
    let fields = record::implement_fields(target, record.access(Holder::Struct));
    quote! {
        #reflect {
            const CLASS: __p::Class = __p::Class::Struct;
            #names
            fn shape() -> __p::Shape { __p::Shape::Struct(#shape) }
            fn zero() -> Self { Self #zero }
            fn view(&self) -> __p::Ref<'_> { __p::Ref::Struct(#shape, self) }
            fn place(&mut self) -> __p::Mut<'_> { __p::Mut::Struct(#shape, self) }
        }
        #fields
    }
}

fn newtype(member: &Member, notes: &Notes, target: &Target, shapes: &mut Shapes<'_>) -> TokenStream {
    let inner = member.shape();
    let shape = shapes.declare("NewtypeShape", quote!(inner: #inner, values: &[]));
    let class = if member.role == Role::Serde { member.class() } else { notes.guard(&member.ty, member.class()) };
    let allows_zero = (member.role == Role::Reflected).then(|| {
        let value = member.notes.and(notes).allows_zero(&member.ty);
        quote!(const ALLOWS_ZERO: ::core::option::Option<::core::primitive::bool> = #value;)
    });
    let zero = member.zero();
    let is_present = member.is_present(&quote!(self.0));
    let view = member.view(&quote!(self.0));
    let place = member.place(&quote!(self.0));
    let reflect = target.implement(quote!(__p::Reflect));
    let names = rust_names("");
    quote! {
        #reflect {
            const CLASS: __p::Class = #class;
            #allows_zero
            #names
            fn shape() -> __p::Shape { __p::Shape::Newtype(#shape) }
            #[inline]
            fn zero() -> Self { Self(#zero) }
            #[inline]
            fn view(&self) -> __p::Ref<'_> { #view }
            #[inline]
            fn place(&mut self) -> __p::Mut<'_> { #place }
            #[inline]
            fn is_present(&self) -> ::core::primitive::bool { #is_present }
        }
    }
}

fn rust_names(names: &str) -> TokenStream {
    quote!(const RUST_NAMES: __p::RustNames = ::core::option::Option::Some(#names);)
}

fn serde(target: &Target) -> TokenStream {
    let serialize = target.implement(quote!(__p::serde::Serialize));
    let deserialize = target.implement_with(quote!('__de,), quote!(__p::serde::Deserialize<'__de>));
    quote! {
        #serialize {
            fn serialize<__S: __p::serde::Serializer>(&self, __to: __S) -> ::core::result::Result<__S::Ok, __S::Error> {
                __p::serialize(__p::Reflect::view(self), __to)
            }
        }
        #deserialize {
            fn deserialize<__D: __p::serde::Deserializer<'__de>>(__from: __D) -> ::core::result::Result<Self, __D::Error> {
                __p::deserialize::<Self, __D>(__from)
            }
        }
    }
}

fn debug(target: &Target) -> TokenStream {
    let header = target.implement(quote!(::core::fmt::Debug));
    quote! {
        #header {
            #[inline]
            fn fmt(&self, __to: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                __p::debug(__p::Reflect::view(self), __to)
            }
        }
    }
}
