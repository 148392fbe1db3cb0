//! Declares a type's shapes: as statics, or as associated constants if the type is generic.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::reflect::notes::Notes;
use crate::support::Target;

pub struct Shapes<'a> {
    target: &'a Target,
    type_name: String,
    notes: &'a Notes,
    /// Each shape's name, type and value.
    declared: Vec<(Ident, TokenStream, TokenStream)>,
}

impl<'a> Shapes<'a> {
    pub fn new(target: &'a Target, type_name: String, notes: &'a Notes) -> Self {
        Self { target, type_name, notes, declared: Vec::new() }
    }

    /// Declares the type's shape, and returns a `'static` reference to it. `members` are those of the
    /// struct `form` that follow `name`, `type_id` and `notes`.
    pub fn declare(&mut self, form: &str, members: TokenStream) -> TokenStream {
        self.add(form, None, members, TokenStream::new())
    }

    /// The same for the fields of the type, or of one `variant`.
    pub fn declare_struct(&mut self, variant: Option<&Ident>, members: TokenStream) -> TokenStream {
        self.add("StructShape", variant, members, quote!(.with_zeros()))
    }

    fn add(&mut self, form: &str, variant: Option<&Ident>, members: TokenStream, finish: TokenStream) -> TokenStream {
        let item = format_ident!("__SHAPE{}", self.declared.len());
        let form = format_ident!("{form}");
        let name = match variant {
            Some(variant) => format!("{}::{variant}", self.type_name),
            None => self.type_name.clone(),
        };
        let notes = if variant.is_some() { Notes::default().expand() } else { self.notes.expand() };
        let ty = &self.target.ty;
        let value = quote! {
            __p::#form { name: #name, type_id: ::core::any::TypeId::of::<#ty>, notes: #notes, #members } #finish
        };
        let reference = if self.target.is_generic() { quote!(<Self as __Shapes>::#item) } else { quote!(&#item) };
        self.declared.push((item, quote!(__p::#form), value));
        reference
    }

    pub fn into_items(self) -> TokenStream {
        let declared = self.declared.iter();
        if !self.target.is_generic() {
            return declared.map(|(item, form, value)| quote!(static #item: #form = #value;)).collect();
        }
        // A static cannot be generic, so the shapes are the constants of a private trait.
        let signatures = declared.clone().map(|(item, form, _)| quote!(const #item: &'static #form;));
        let values = declared.map(|(item, form, value)| quote!(const #item: &'static #form = &#value;));
        let header = self.target.implement(quote!(__Shapes));
        quote! {
            trait __Shapes { #(#signatures)* }
            #header { #(#values)* }
        }
    }
}
