//! Reads a type and its `#[convert(..)]` attributes into the model, and checks them.

use std::slice;

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Fields, Index, Member, Path, PathArguments};

use super::model::{Body, Conversion, Counterpart, Pair, Record, Unmatched, Variant};
use crate::errors::Errors;
use crate::options::{Key, Options, Table, flatten, split, stream};
use crate::types::without_self;

const IGNORE: Key = Key::value("ignore", "[their_field]");
const RENAME: Key = Key::value("rename", "their_name");
const FROM: Key = Key::value("from", "function");
const INTO: Key = Key::value("into", "function");

const TYPE: Table = table("a type", &[&[Key::value("with", "other::Type"), IGNORE]]);
const VARIANT: Table = table("a variant", &[&[RENAME, IGNORE]]);
const UNNAMED_FIELD: Table = table("an unnamed field", &[&[FROM, INTO]]);
const FIELD: Table = table("a named field", &[&[RENAME, FROM, INTO, Key::flag("drop"), Key::value("default", "1")]]);

const fn table(place: &'static str, keys: &'static [&'static [Key]]) -> Table {
    Table { attribute: "convert", place, keys, advice }
}

fn advice(name: &str) -> Option<String> {
    if name == "skip" {
        return Some("use `drop` on a field of this side, or `ignore = [..]` for those of the other".into());
    }
    let places: Vec<&str> =
        [TYPE, FIELD, VARIANT].iter().filter(|it| it.key(name).is_some()).map(|it| it.place).collect();
    (!places.is_empty()).then(|| format!("it goes on {}", places.join(" or ")))
}

pub fn conversion<'a>(input: &'a DeriveInput, errors: &Errors) -> Conversion<'a> {
    let parser = Parser { input, errors };
    let body = match &input.data {
        Data::Struct(data) => Body::Struct(parser.record(&data.fields)),
        Data::Enum(data) => Body::Enum(data.variants.iter().map(|variant| parser.variant(variant)).collect()),
        Data::Union(data) => {
            errors.at(data.union_token, "a union cannot derive `Convert`; use an enum");
            Body::Enum(Vec::new())
        }
    };
    let attributes: Vec<_> = input.attrs.iter().filter(|attribute| attribute.path().is_ident("convert")).collect();
    if attributes.is_empty() {
        errors.at(&input.ident, "name the type to convert to and from: `#[convert(with = other::Type)]`");
    }
    let counterparts = attributes.into_iter().filter_map(|attribute| parser.counterpart(attribute, &body)).collect();
    Conversion { input, counterparts, body }
}

struct Parser<'a> {
    input: &'a DeriveInput,
    errors: &'a Errors,
}

impl Parser<'_> {
    fn counterpart(&self, attribute: &syn::Attribute, body: &Body) -> Option<Counterpart> {
        let options = Options::read(slice::from_ref(attribute), &TYPE, self.errors);
        let ignored = self.ignored(&options);
        match (body, options.get("ignore")) {
            (Body::Struct(record), _) => self.check_claims(record, &ignored),
            (Body::Enum(_), Some(option)) => self.errors.at(option, "in an enum, `ignore` goes on a variant"),
            (Body::Enum(_), None) => {}
        }
        if options.get("with").is_none() {
            self.errors.at(attribute, "each `#[convert(..)]` on a type needs its own `with = other::Type`");
        }
        let mut path: Path = options.parse("with", "a type's path", |input| input.parse())?;
        // `Type<T>` becomes `Type::<T>`, which may also start an expression.
        for segment in &mut path.segments {
            if let PathArguments::AngleBracketed(arguments) = &mut segment.arguments {
                arguments.colon2_token.get_or_insert_default();
            }
        }
        Some(Counterpart { path, ignored })
    }

    fn variant(&self, variant: &syn::Variant) -> Variant {
        let options = Options::read(&variant.attrs, &VARIANT, self.errors);
        let record = self.record(&variant.fields);
        let ignored = self.ignored(&options);
        self.check_claims(&record, &ignored);
        let theirs = rename(&options).unwrap_or_else(|| variant.ident.clone());
        Variant { ours: variant.ident.clone(), theirs, record, ignored }
    }

    fn record(&self, fields: &Fields) -> Record {
        let mut record = Record::default();
        for (index, field) in (0..).zip(fields) {
            let table = if field.ident.is_some() { &FIELD } else { &UNNAMED_FIELD };
            let options = Options::read(&field.attrs, table, self.errors);
            let code = |name| options.tokens(name).map(|code| without_self(&code, self.input));
            // An option that says that only this side has the field.
            let ours_only = options.get("drop").or(options.get("default"));
            match &field.ident {
                Some(name) if ours_only.is_some() || crate::reflect::is_unknown(field) => {
                    let reason = ours_only.map_or("unknown".into(), |option| option.to_string());
                    for option in ["rename", "from", "into"].into_iter().filter_map(|name| options.get(name)) {
                        let message = format!("`{option}` contradicts `{reason}`: the other side has no such field");
                        self.errors.at(option, format!("{message}; remove one of the two"));
                    }
                    record.dropped.push(Unmatched { name: name.clone(), value: code("default") });
                }
                name => {
                    let ours = name.clone().map_or(Member::Unnamed(Index { index, span: field.span() }), Member::Named);
                    let theirs = rename(&options).map_or(ours.clone(), Member::Named);
                    record.pairs.push(Pair { ours, theirs, from: code("from"), into: code("into") });
                }
            }
        }
        record
    }

    fn ignored(&self, options: &Options<'_>) -> Vec<Unmatched> {
        let Some(list) = options.tokens("ignore") else { return Vec::new() };
        self.unmatched_fields(list.clone()).unwrap_or_else(|| {
            self.errors.at(&list, "expected a list of fields; write `ignore = [first, second = 1]`");
            Vec::new()
        })
    }

    /// Reads `[first, second = 1]`. `None` if it is malformed.
    fn unmatched_fields(&self, list: TokenStream) -> Option<Vec<Unmatched>> {
        let entries = match flatten(list).as_slice() {
            [TokenTree::Group(group)] if group.delimiter() == Delimiter::Bracket => split(group.stream()),
            _ => return None,
        };
        let mut fields = Vec::new();
        for entry in entries {
            let [TokenTree::Ident(name), rest @ ..] = entry.as_slice() else { return None };
            let value = match rest {
                [] => None,
                [TokenTree::Punct(sign), value @ ..] if sign.as_char() == '=' && !value.is_empty() => {
                    Some(without_self(&stream(value), self.input))
                }
                _ => return None,
            };
            fields.push(Unmatched { name: name.clone(), value });
        }
        Some(fields)
    }

    /// Each of their fields may be accounted for once.
    fn check_claims(&self, record: &Record, ignored: &[Unmatched]) {
        let paired = record.pairs.iter().filter_map(|pair| match &pair.theirs {
            Member::Named(name) => Some(name),
            Member::Unnamed(_) => None,
        });
        let claims: Vec<&Ident> = paired.chain(ignored.iter().map(|field| &field.name)).collect();
        for (index, name) in claims.iter().enumerate() {
            if claims[..index].contains(name) {
                self.errors.at(name, format!("the other side's `{name}` is already accounted for; remove one use"));
            }
        }
    }
}

fn rename(options: &Options<'_>) -> Option<Ident> {
    options.parse("rename", "the Rust name on the other side, without quotes", |input| input.parse())
}
