//! The expressions that describe, read and write one member.
//!
//! Each names the member's type, so that a type without `Reflect` gets one error, at that type.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use crate::reflect::model::{Member, Role, Wire};
use crate::reflect::notes::Notes;
use crate::support::relocate;

/// The options that are flags of a `Field`, whose constants have the same names in upper case.
const FLAGS: [&str; 6] = ["omit_empty", "omit_zero", "nullable", "inline", "wrapped", "sensitive"];

/// The options that suit one class of types only: the option, the class, and the error for any other.
const NEEDS_CLASS: [(&str, &str, &str); 2] = [
    ("inline", "Struct", "`inline` spreads the fields of a struct; remove it, or make the field a struct"),
    ("wrapped", "List", "`wrapped` is for lists; remove it, or make the field a `Vec`"),
];

impl Wire {
    /// A `Field`.
    pub(super) fn entry(
        &self,
        flags: TokenStream,
        class: TokenStream,
        shape: TokenStream,
        notes: &Notes,
    ) -> TokenStream {
        let notes = notes.expand();
        let name = &self.name;
        let tag = Literal::u32_suffixed(self.number());
        quote!(__p::Field { name: #name, tag: #tag, flags: #flags, class: #class, shape: #shape, notes: #notes })
    }
}

/// The bitwise or of `terms`.
pub fn any_of(terms: impl Iterator<Item = TokenStream>) -> TokenStream {
    terms.reduce(|left, right| quote!(#left | #right)).unwrap_or_else(|| quote!(0))
}

impl Member {
    /// The member's `Field`.
    pub(super) fn entry(&self, wire: &Wire) -> TokenStream {
        let flags =
            FLAGS.iter().filter(|flag| self.has_flag(flag)).map(|flag| format_ident!("{}", flag.to_uppercase()));
        wire.entry(any_of(flags.map(|flag| quote!(__p::Field::#flag))), self.class(), self.shape(), &self.notes)
    }

    /// The member's `Class`, as a constant that fails to compile if an option does not suit its type.
    pub(super) fn class(&self) -> TokenStream {
        if self.role == Role::Serde {
            return quote!(__p::Class::Other);
        }
        let class = self.notes.guard(&self.ty, self.item(quote!(CLASS)));
        for (option, wanted, message) in NEEDS_CLASS {
            if let Some(option) = self.options.get(option) {
                let wanted = format_ident!("{wanted}");
                let error = quote_spanned!(option.span()=> ::core::panic!(#message));
                return quote!(match #class { __p::Class::#wanted => __p::Class::#wanted, _ => #error });
            }
        }
        class
    }

    /// The class of a payload whose fields stand beside a discriminator.
    pub(super) fn spread_class(&self) -> TokenStream {
        let class = self.class();
        let error = quote_spanned! {self.ty.span()=>
            ::core::panic!("only the fields of a struct can stand beside a discriminator; give this value a name")
        };
        quote!(match #class { __p::Class::Struct => __p::Class::Struct, _ => #error })
    }

    /// A `fn() -> Shape`.
    pub(super) fn shape(&self) -> TokenStream {
        match self.role {
            Role::Serde => quote!(|| __p::Shape::SerdeOnly(::core::option::Option::None)),
            _ => self.item(quote!(shape)),
        }
    }

    pub(super) fn zero(&self) -> TokenStream {
        let ty = &self.ty;
        match self.role {
            Role::Reflected => quote!(<#ty as __p::Reflect>::zero()),
            Role::Serde | Role::Skipped | Role::Unknown => quote!(<#ty as ::core::default::Default>::default()),
        }
    }

    /// `at` is a place expression, here and below.
    pub(super) fn view(&self, at: &TokenStream) -> TokenStream {
        let function = match self.role {
            Role::Serde => quote!(__p::Ref::SerdeOnly),
            Role::Unknown => quote!(__p::Ref::Unknown),
            _ => self.item(quote!(view)),
        };
        self.call(function, quote!(&#at))
    }

    pub(super) fn place(&self, at: &TokenStream) -> TokenStream {
        let function = match self.role {
            Role::Serde => quote!(__p::Mut::SerdeOnly),
            Role::Unknown => quote!(__p::Mut::Unknown),
            _ => self.item(quote!(place)),
        };
        self.call(function, quote!(&mut #at))
    }

    pub(super) fn is_present(&self, at: &TokenStream) -> TokenStream {
        let function = match self.role {
            Role::Serde => return quote!(true),
            Role::Unknown => quote!(__p::UnknownFields::is_present),
            _ => self.item(quote!(is_present)),
        };
        self.call(function, quote!(&#at))
    }

    /// The associated item `name` of the type's impl of `Reflect`.
    fn item(&self, name: TokenStream) -> TokenStream {
        let ty = &self.ty;
        quote!(<#ty as __p::Reflect>::#name)
    }

    /// If the argument does not suit the function, the error is shown at the member's type.
    fn call(&self, function: TokenStream, argument: TokenStream) -> TokenStream {
        if self.role == Role::Reflected {
            return quote!(#function(#argument));
        }
        let argument = relocate(argument, self.ty.span());
        quote!(#function(#argument))
    }
}
