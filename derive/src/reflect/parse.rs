//! Reads a type and its `#[api(..)]` attributes into the model.

use proc_macro2::Ident;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::{Attribute, Data, DeriveInput, Fields, FieldsUnnamed};

use super::model::{Body, Container, Field, Member, Payload, Record, Role, Variant, Wire, Written};
use super::notes::constraints;
use super::notes::{self, Notes};
use super::serde_hints;
use crate::case::Case;
use crate::errors::Errors;
use crate::options::{Key, Options, Table, suggest};
use crate::types::without_self;

const TAG: Key = Key::value("tag", "1");
const RENAME: Key = Key::value("rename", "\"podIP\"");

const ON_TYPE: &[Key] = &[
    Key::value("rename_all", "\"kebab-case\""),
    Key::value("discriminator", "\"type\""),
    Key::flag("debug"),
    Key::flag("union").hidden(),
    Key::flag("generated").hidden(),
];

const ON_FIELD: &[Key] = &[
    TAG,
    RENAME,
    Key::value("default", "1"),
    Key::flag("omit_empty"),
    Key::flag("omit_zero"),
    Key::flag("nullable"),
    Key::flag("inline"),
    Key::flag("skip"),
    Key::flag("serde"),
    Key::flag("unknown"),
    Key::flag("required"),
    Key::flag("optional"),
    Key::flag("sensitive"),
    Key::flag("wrapped").hidden(),
    Key::value("schema_default", "1").hidden(),
];

const TYPE: Table = table("a type", &[ON_TYPE, notes::SCHEMA, constraints::KEYS, notes::MERGING]);
const VARIANT: Table = table("a variant", &[&[TAG, RENAME]]);
const UNNAMED_FIELD: Table =
    table("an unnamed field", &[&[Key::flag("serde")], notes::SCHEMA, constraints::KEYS, notes::MERGING]);
const FIELD: Table = table("a named field", &[ON_FIELD, notes::SCHEMA, constraints::KEYS, notes::MERGING]);

/// Whether `option` only matters to schemas and patches.
pub fn is_note(option: &str) -> bool {
    matches!(option, "required" | "optional") || (option != "serde" && UNNAMED_FIELD.key(option).is_some())
}

const fn table(place: &'static str, keys: &'static [&'static [Key]]) -> Table {
    Table { attribute: "api", place, keys, advice }
}

/// Advice on an option that belongs elsewhere, or that is serde's.
fn advice(name: &str) -> Option<String> {
    let places: Vec<&str> =
        [TYPE, FIELD, VARIANT].iter().filter(|it| it.key(name).is_some()).map(|it| it.place).collect();
    if places.is_empty() {
        serde_hints::equivalent(name).map(str::to_owned)
    } else {
        Some(format!("it goes on {}", places.join(" or ")))
    }
}

/// Whether the field has `#[api(unknown)]`.
pub fn is_unknown(field: &syn::Field) -> bool {
    Options::read(&field.attrs, &FIELD, &Errors::default()).has("unknown")
}

/// `None` if the type has a form that the model cannot hold.
pub fn container<'a>(input: &'a DeriveInput, errors: &Errors) -> Option<Container<'a>> {
    let mut parser = Parser { input, errors, is_generated: false };
    let options = parser.options(&input.attrs, &TYPE);
    parser.is_generated = options.has("generated");
    let discriminator = options.string("discriminator");
    let case = parser.case(&options);
    let body = match &input.data {
        Data::Struct(data) => match &data.fields {
            Fields::Unnamed(fields) => Body::Newtype(parser.newtype(fields)?),
            fields => Body::Struct(parser.record(fields, case.unwrap_or(Case::Camel))),
        },
        Data::Enum(data) => {
            // Kubernetes spells the values of a string `IfNotPresent`, and the members of a union `emptyDir`.
            let plain = data.variants.iter().all(|variant| matches!(variant.fields, Fields::Unit));
            let case = case.unwrap_or(if plain || discriminator.is_some() { Case::AsWritten } else { Case::Camel });
            Body::Enum(data.variants.iter().map(|variant| parser.variant(variant, case)).collect())
        }
        Data::Union(data) => {
            errors.at(data.union_token, "a union cannot derive `Reflect`; use an enum");
            return None;
        }
    };
    let notes = parser.notes(&options, &input.attrs).on_type();
    Some(Container { input, options: Written(options.names()), notes, discriminator, body })
}

struct Parser<'a> {
    input: &'a DeriveInput,
    errors: &'a Errors,
    /// A built-in type, whose doc comments only point to the API reference.
    is_generated: bool,
}

impl<'a> Parser<'a> {
    fn notes(&self, options: &Options<'_>, attributes: &[Attribute]) -> Notes {
        if self.is_generated {
            return Notes::read(options, &[], self.errors).unchecked();
        }
        Notes::read(options, attributes, self.errors)
    }

    fn options(&self, attributes: &[Attribute], table: &Table) -> Options<'a> {
        serde_hints::refuse(attributes, self.errors);
        Options::read(attributes, table, self.errors)
    }

    fn case(&self, options: &Options<'_>) -> Option<Case> {
        let literal = options.string("rename_all")?;
        let written = literal.value();
        let found = Case::SPELLINGS.into_iter().find(|(spelling, _)| *spelling == written);
        if found.is_none() {
            let advice = suggest(&written, Case::SPELLINGS.into_iter().map(|(spelling, _)| spelling));
            self.errors.at(literal, format!("unknown case; {advice}"));
        }
        found.map(|(_, case)| case)
    }

    fn variant(&self, variant: &syn::Variant, case: Case) -> Variant {
        let options = self.options(&variant.attrs, &VARIANT);
        let payload = match &variant.fields {
            Fields::Unit => Payload::Unit,
            Fields::Named(_) => Payload::Struct(self.record(&variant.fields, Case::Camel)),
            // An empty record stands in for a tuple, so that the other variants are still checked.
            Fields::Unnamed(fields) => {
                self.newtype(fields).map_or(Payload::Struct(Record { fields: Vec::new() }), Payload::Newtype)
            }
        };
        Variant {
            ident: variant.ident.clone(),
            wire: wire(&variant.ident, &options, case),
            is_default: variant.attrs.iter().any(|attribute| attribute.path().is_ident("default")),
            notes: self.notes(&options, &variant.attrs),
            payload,
        }
    }

    fn newtype(&self, fields: &FieldsUnnamed) -> Option<Member> {
        if fields.unnamed.len() != 1 {
            self.errors.at(fields, "a tuple has no form on the wire; name the fields, or wrap exactly one");
            return None;
        }
        let field = &fields.unnamed[0];
        Some(self.member(field, &self.options(&field.attrs, &UNNAMED_FIELD)))
    }

    fn record(&self, fields: &Fields, case: Case) -> Record {
        let mut record = Record { fields: Vec::new() };
        for field in fields {
            let Some(ident) = field.ident.clone() else { continue };
            let options = self.options(&field.attrs, &FIELD);
            let wire = wire(&ident, &options, case);
            let member = self.member(field, &options);
            record.fields.push(Field { ident, wire, member });
        }
        record
    }

    fn member(&self, field: &syn::Field, options: &Options<'_>) -> Member {
        let default = options.tokens("default").map(|expression| without_self(&expression, self.input));
        let notes = self.notes(options, &field.attrs);
        let options = Written(options.names());
        let role = if options.has("skip") {
            Role::Skipped
        } else if options.has("unknown") {
            Role::Unknown
        } else if options.has("serde") {
            Role::Serde
        } else {
            Role::Reflected
        };
        Member { ty: without_self(&field.ty, self.input), role, default, options, notes }
    }
}

fn wire(ident: &Ident, options: &Options<'_>, case: Case) -> Wire {
    let (name, origin) = match options.string("rename") {
        Some(literal) => (literal.value(), literal.into_token_stream()),
        None => (case.apply(&ident.unraw().to_string()), ident.to_token_stream()),
    };
    Wire { name, origin, tagged: options.has("tag"), tag: options.integer("tag") }
}
