//! Writes both directions of `ConvertFrom`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Member;
use syn::ext::IdentExt;
use syn::spanned::Spanned;

use super::model::{Body, Conversion, Counterpart, Pair, Record, Unmatched, Variant};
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

pub fn conversion(conversion: &Conversion<'_>) -> TokenStream {
    scope(conversion.counterparts.iter().map(|counterpart| both_directions(conversion, counterpart)).collect())
}

fn both_directions(Conversion { input, body, .. }: &Conversion<'_>, counterpart: &Counterpart) -> TokenStream {
    let name = &input.ident;
    let (_, arguments, _) = input.generics.split_for_impl();
    let arguments = arguments.as_turbofish();
    let ours = quote!(#name #arguments);
    let theirs = counterpart.path.to_token_stream();

    let parameters = input.generics.type_params().map(|parameter| parameter.ident.to_token_stream());
    let reflected = parameters.chain([ours.clone(), theirs.clone()]);
    let target = Target::new(input, reflected.map(|ty| quote!(#ty: __p::Reflect)));

    let mut items = TokenStream::new();
    let mut generic_check = TokenStream::new();
    if let Body::Struct(record) = body {
        let check = check_their_fields(counterpart, record);
        // A free constant is evaluated even if nothing converts, but cannot name type parameters. So a generic
        // type is checked within the function, when that is first used.
        if target.is_generic() {
            generic_check = quote!(const #check;);
        } else {
            items.extend(quote!(const _: () = #check;));
        }
    }

    for direction in [Direction::FromTheirs, Direction::IntoTheirs] {
        let (source, destination) = direction.order(&ours, &theirs);
        let writer = Writer { direction, source, destination };
        let body = match body {
            Body::Struct(record) => writer.structure(record, &counterpart.ignored),
            Body::Enum(variants) => writer.enumeration(variants, counterpart.path.span()),
        };
        let header = target.implement_for(quote!(::apimachinery::scheme::ConvertFrom<#source>), destination);
        items.extend(quote! {
            #header {
                fn convert_from(mut __value: #source, __context: &::apimachinery::scheme::Context<'_>) -> ::apimachinery::Result<Self> {
                    #generic_check
                    let __unknown = __p::take_unknown(&mut __value);
                    let __converted: Self = #body;
                    ::core::result::Result::Ok(__p::give_unknown(__converted, __unknown))
                }
            }
        });
    }
    items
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

/// Writes the body of one direction.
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

    /// If only they have a variant, the `match` is not exhaustive. That error is shown at `counterpart`.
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
        let mut fields = Vec::new();
        for (index, pair) in record.pairs.iter().enumerate() {
            let (old, new) = self.direction.order(&pair.ours, &pair.theirs);
            fields.push((new.clone(), self.converted(pair, variant, read(index, old))));
        }
        let (_, destination_only) = self.direction.order(record.dropped.as_slice(), ignored);
        for Unmatched { name, value } in destination_only {
            let value = match value {
                Some(value) => quote_spanned!(shown_at(value.span())=> __p::DefaultFor::into_field(#value)?),
                None => quote_spanned!(shown_at(name.span())=> ::core::default::Default::default()),
            };
            fields.push((Member::Named(name.clone()), value));
        }
        fields
    }

    /// An expression that converts `value`, the source's field of `pair`. An error returns with that field's path.
    fn converted(&self, pair: &Pair, variant: Option<&Ident>, value: TokenStream) -> TokenStream {
        let at = shown_at(pair.ours.span());
        let (old, function) = match self.direction {
            Direction::FromTheirs => (&pair.theirs, &pair.from),
            Direction::IntoTheirs => (&pair.ours, &pair.into),
        };
        let converted = match function {
            Some(function) => quote_spanned! {shown_at(function.span())=>
                __p::FieldFunction::convert_field(#function, #value, __context)
            },
            None => quote_spanned!(at=> __p::FieldFrom::field_from(#value, __context)),
        };
        // `field`, `Variant` or `Variant.field`, as in `Reflect::RUST_NAMES`.
        let names = [variant.map(|variant| variant.unraw().to_string()), name_of(old)];
        let place = names.into_iter().flatten().collect::<Vec<_>>().join(".");
        let source = self.source;
        let error = if place.is_empty() { quote!(__error) } else { quote!(__p::in_field::<#source>(__error, #place)) };
        quote_spanned! {at=>
            match #converted {
                ::core::result::Result::Ok(__field) => __field,
                ::core::result::Result::Err(__error) => return ::core::result::Result::Err(#error),
            }
        }
    }
}
