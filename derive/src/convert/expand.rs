//! Writes both directions of `ConvertFrom`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Member;
use syn::ext::IdentExt;
use syn::spanned::Spanned;

use super::model::{Body, Conversion, Counterpart, Record, Unmatched, Variant};
use crate::support::{Target, relocate, scope, shown_at};

/// Which way an impl converts.
#[derive(Clone, Copy)]
enum Direction {
    FromTheirs,
    IntoTheirs,
}

impl Direction {
    /// The source and the target.
    fn order<T>(self, ours: T, theirs: T) -> (T, T) {
        match self {
            Self::FromTheirs => (theirs, ours),
            Self::IntoTheirs => (ours, theirs),
        }
    }
}

pub fn conversion(Conversion { input, counterparts, body }: &Conversion<'_>) -> TokenStream {
    let impls = counterparts.iter().map(|counterpart| {
        let theirs = counterpart.path.to_token_stream();
        let parameters = input.generics.type_params().map(|parameter| &parameter.ident);
        let (name, (_, arguments, _)) = (&input.ident, input.generics.split_for_impl());
        let arguments = arguments.as_turbofish();
        let ours = quote!(#name #arguments);
        let reflected = parameters.map(ToTokens::to_token_stream).chain([ours.clone(), theirs.clone()]);
        let target = Target::new(input, reflected.map(|ty| quote!(#ty: __p::Reflect)));

        let check = match body {
            Body::Struct(record) => Some(check_their_fields(counterpart, record)),
            Body::Enum(_) => None,
        };
        // Only a constant without parameters is evaluated before its use.
        let (early, late) = if target.is_generic() { (None, check) } else { (check, None) };
        let (early, late) = (early.map(|it| quote!(const _: () = #it;)), late.map(|it| quote!(const #it;)));

        let impls = [Direction::FromTheirs, Direction::IntoTheirs].map(|direction| {
            let (source, destination) = direction.order(&ours, &theirs);
            let writer = Writer { direction, source, destination };
            let body = match body {
                Body::Struct(record) => writer.structure(record, &counterpart.ignored),
                Body::Enum(variants) => writer.enumeration(variants, counterpart.path.span()),
            };
            let header = target.implement_for(quote!(::apimachinery::scheme::ConvertFrom<#source>), destination);
            quote! {
                #header {
                    fn convert_from(mut __value: #source, __context: &::apimachinery::scheme::Context<'_>) -> ::apimachinery::Result<Self> {
                        #late
                        let __unknown = __p::take_unknown(&mut __value);
                        let __converted: Self = #body;
                        ::core::result::Result::Ok(__p::give_unknown(__converted, __unknown))
                    }
                }
            }
        });
        quote!(#early #(#impls)*)
    });
    scope(impls.collect())
}

/// A block that fails to evaluate if they have a field that we do not account for. A struct literal
/// would do the same, but would have to name their member for unknown fields.
fn check_their_fields(Counterpart { path, ignored }: &Counterpart, record: &Record) -> TokenStream {
    let paired = record.pairs.iter().filter_map(|pair| name_of(&pair.theirs));
    let accounted = paired.chain(ignored.iter().map(|field| field.name.unraw().to_string()));
    let name = path.segments.iter().map(|segment| segment.ident.to_string()).collect::<Vec<_>>().join("::");
    let report = quote_spanned!(shown_at(path.span())=> ::core::panic!("{}", __text));
    quote!({
        let __missing = __p::MissingFields::about_fields(#name, <#path as __p::Reflect>::RUST_NAMES, &[#(#accounted),*]);
        if let ::core::option::Option::Some(__text) = __missing.text() {
            #report
        }
    })
}

fn name_of(member: &Member) -> Option<String> {
    match member {
        Member::Named(name) => Some(name.unraw().to_string()),
        Member::Unnamed(_) => None,
    }
}

struct Writer<'a> {
    direction: Direction,
    source: &'a TokenStream,
    destination: &'a TokenStream,
}

impl Writer<'_> {
    fn structure(&self, record: &Record, ignored: &[Unmatched]) -> TokenStream {
        let read = |_, member: &Member| quote_spanned!(shown_at(member.span())=> __value.#member);
        let (names, values): (Vec<_>, Vec<_>) = self.fields(record, ignored, None, read).into_iter().unzip();
        let destination = self.destination;
        quote!({
            let mut __new = <#destination as __p::Reflect>::zero();
            #(__new.#names = #values;)*
            __new
        })
    }

    /// A variant that only they have is an error at `counterpart`.
    fn enumeration(&self, variants: &[Variant], counterpart: Span) -> TokenStream {
        let Self { direction, source, destination } = self;
        let arms = variants.iter().map(|Variant { ours, theirs, record, ignored }| {
            let (old, new) = direction.order(ours, theirs);
            let binding = |index: usize| format_ident!("__{index}").into_token_stream();
            let members = record.pairs.iter().map(|pair| direction.order(&pair.ours, &pair.theirs).0);
            let bindings = (0..record.pairs.len()).map(binding);
            let fields =
                self.fields(record, ignored, Some(old), |index, member| relocate(binding(index), member.span()));
            let fields = fields.iter().map(|(name, value)| quote!(#name: #value));
            let variant = relocate(quote!(#destination::#new), new.span());
            let built = quote!(#variant { #(#fields),* });
            // The literal of the other direction is what proves that no field is forgotten.
            quote!(#source::#old { #(#members: #bindings,)* .. } => #built)
        });
        let value = Ident::new("__value", shown_at(counterpart));
        quote!(match #value { #(#arms),* })
    }

    /// Each field of the destination, with its value. `read` gives the source's field of a pair.
    fn fields(
        &self,
        record: &Record,
        ignored: &[Unmatched],
        variant: Option<&Ident>,
        read: impl Fn(usize, &Member) -> TokenStream,
    ) -> Vec<(Member, TokenStream)> {
        let paired = record.pairs.iter().enumerate().map(|(index, pair)| {
            let (old, new) = self.direction.order(&pair.ours, &pair.theirs);
            let at = shown_at(pair.ours.span());
            let value = read(index, old);
            let converted = match self.direction.order(&pair.into, &pair.from).0 {
                Some(function) => quote_spanned! {shown_at(function.span())=>
                    __p::FieldFunction::convert_field(#function, #value, __context)
                },
                None => quote_spanned!(at=> __p::FieldFrom::field_from(#value, __context)),
            };
            let place: Vec<_> = variant.map(|it| it.unraw().to_string()).into_iter().chain(name_of(old)).collect();
            let (source, place) = (self.source, place.join("."));
            let error =
                if place.is_empty() { quote!(__error) } else { quote!(__p::in_field::<#source>(__error, #place)) };
            let value = quote_spanned! {at=>
                match #converted {
                    ::core::result::Result::Ok(__field) => __field,
                    ::core::result::Result::Err(__error) => return ::core::result::Result::Err(#error),
                }
            };
            (new.clone(), value)
        });
        let unmatched =
            self.direction.order(record.dropped.as_slice(), ignored).1.iter().map(|Unmatched { name, value }| {
                let value = match value {
                    Some(value) => quote_spanned!(shown_at(value.span())=> __p::DefaultFor::into_field(#value)?),
                    None => quote_spanned!(shown_at(name.span())=> ::core::default::Default::default()),
                };
                (Member::Named(name.clone()), value)
            });
        paired.chain(unmatched).collect()
    }
}
