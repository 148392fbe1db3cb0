//! Writes `Kind`, and the traits for metadata, conditions, resources and serde where they apply.

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

use super::parse::Object;
use crate::options::entries;
use crate::support::{Target, scope, serde_bounds, shareable};
use crate::types::last_name;

pub fn object(object: &Object<'_>) -> TokenStream {
    let bound = quote!(Self: __p::Reflect + ::core::clone::Clone + ::core::fmt::Debug + ::core::cmp::PartialEq);
    let target = Target::new(object.input, [bound]);
    let kind = kind(object, &target);
    let metadata = metadata(object, &target);
    let conditions = conditions(object, &target);
    let resource = resource(object, &target);
    let reflect = object.has("serde").then(|| reflect_by_serde(object));
    scope(quote!(#kind #metadata #conditions #resource #reflect))
}

/// A `fn() -> Identity`. It does not go through `Kind`, which a generic type may have only for
/// some of its arguments.
pub fn identity(object: &Object<'_>) -> TokenStream {
    let gvk = gvk(object);
    let any_group = object.has("any_group");
    quote!(|| __p::Identity { gvk: #gvk, any_group: #any_group })
}

fn gvk(object: &Object<'_>) -> TokenStream {
    object.gvk.clone().unwrap_or_else(|| constant(&object.group(), &object.version(), &object.kind()))
}

fn constant(group: &str, version: &str, kind: &str) -> TokenStream {
    quote!(::apimachinery::GroupVersionKind::from_static(#group, #version, #kind))
}

fn kind(object: &Object<'_>, target: &Target) -> TokenStream {
    let gvk = gvk(object);
    let list_gvk = match object.gvk {
        Some(_) => constant("", "v1", "List"),
        None => constant(&object.group(), &object.version(), &object.list_kind()),
    };
    let metadata = object.field("metadata").map(|_| {
        quote! {
            fn metadata_field(&self) -> ::core::option::Option<&dyn ::core::any::Any> {
                ::core::option::Option::Some(&self.metadata)
            }
            fn metadata_field_mut(&mut self) -> ::core::option::Option<&mut dyn ::core::any::Any> {
                ::core::option::Option::Some(&mut self.metadata)
            }
        }
    });
    let header = target.implement(quote!(::apimachinery::Kind));
    quote! {
        #header {
            const GVK: ::apimachinery::GroupVersionKind = #gvk;
            const LIST_GVK: ::apimachinery::GroupVersionKind = #list_gvk;
            #metadata
        }
    }
}

fn metadata(object: &Object<'_>, target: &Target) -> Option<TokenStream> {
    let field = object.field("metadata")?;
    if last_name(&field.ty)? != "ObjectMeta" {
        return None;
    }
    let stored = target.implement(quote!(::apimachinery::StoredObject));
    // An `ObjectMeta` that only serde can read is some other crate's, and cannot be lent as ours.
    if object.has("serde") || is_serde_only(field) {
        return Some(quote!(#stored {}));
    }
    let by_field = target.implement(quote!(::apimachinery::Metadata));
    let typed = target.implement(quote!(::apimachinery::TypedMetadata));
    Some(quote! {
        #stored {}
        #by_field {
            fn store(&self) -> __p::Store<'_> { __p::Store::Typed(&self.metadata) }
            fn store_mut(&mut self) -> __p::StoreMut<'_> { __p::StoreMut::Typed(&mut self.metadata) }
        }
        #typed {
            #[inline]
            fn meta(&self) -> &::apimachinery::meta::ObjectMeta { &self.metadata }
            #[inline]
            fn meta_mut(&mut self) -> &mut ::apimachinery::meta::ObjectMeta { &mut self.metadata }
        }
    })
}

fn conditions(object: &Object<'_>, target: &Target) -> Option<TokenStream> {
    let item = object.conditions.as_ref()?;
    let status = object.field("status")?;
    let (read, edit) = if last_name(&status.ty).is_some_and(|name| name == "Option") {
        (
            quote!(self.status.as_ref().map_or(&[], |__status| &__status.conditions)),
            quote!(&mut self.status.get_or_insert_with(__p::Reflect::zero).conditions),
        )
    } else {
        (quote!(&self.status.conditions), quote!(&mut self.status.conditions))
    };
    let header = target.implement(quote!(::apimachinery::TypedConditions));
    Some(quote! {
        #header {
            type Condition = #item;
            #[inline]
            fn conditions(&self) -> &[#item] { #read }
            #[inline]
            fn conditions_mut(&mut self) -> &mut ::std::vec::Vec<#item> { #edit }
        }
    })
}

fn resource(object: &Object<'_>, target: &Target) -> Option<TokenStream> {
    let Object { plural, short_names, categories, .. } = object;
    let plural = plural.as_ref()?;
    let singular = object.singular();
    let scope = if object.has("namespaced") { quote!(Namespaced) } else { quote!(Cluster) };
    let subresources = object
        .subresources
        .as_ref()
        .map(|array| quote!(const SUBRESOURCES: &'static [__p::SubresourceFacts] = &#array;));
    let header = target.implement(quote!(::apimachinery::Resource));
    Some(quote! {
        #header {
            type Scope = ::apimachinery::#scope;
            const PLURAL: &'static ::core::primitive::str = #plural;
            const SINGULAR: &'static ::core::primitive::str = #singular;
            const SHORT_NAMES: &'static [&'static ::core::primitive::str] = &[#(#short_names),*];
            const CATEGORIES: &'static [&'static ::core::primitive::str] = &[#(#categories),*];
            #subresources
        }
    })
}

fn reflect_by_serde(object: &Object<'_>) -> TokenStream {
    let serde = serde_bounds();
    let identity = identity(object);
    let target = Target::new(object.input, [shareable(), quote!(Self: #serde)]);
    let header = target.implement(quote!(__p::Reflect));
    let ty = &target.ty;
    quote! {
        #header {
            const CLASS: __p::Class = __p::Class::Other;
            fn shape() -> __p::Shape { __p::Shape::SerdeOnly(::core::option::Option::Some(#identity)) }
            fn zero() -> Self { <#ty as ::core::default::Default>::default() }
            fn view(&self) -> __p::Ref<'_> { __p::Ref::SerdeOnly(self) }
            fn place(&mut self) -> __p::Mut<'_> { __p::Mut::SerdeOnly(self) }
        }
    }
}

/// Whether the field has `#[api(serde)]`. `#[derive(Reflect)]` checks the options.
fn is_serde_only(field: &syn::Field) -> bool {
    let attributes = field.attrs.iter().filter(|attribute| attribute.path().is_ident("api"));
    attributes.flat_map(entries).any(|entry| matches!(&entry[..], [TokenTree::Ident(name)] if name == "serde"))
}
