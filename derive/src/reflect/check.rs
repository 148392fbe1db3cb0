//! The rules that a reflected type must keep.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use proc_macro2::Ident;
use quote::ToTokens;
use syn::LitStr;

use super::model::{Body, Container, Field, Payload, Record, Variant, Wire, Written, zero_variant};
use super::parse::is_note;
use crate::errors::Errors;

/// A presence mask has 128 bits, and the last is for the unknown fields.
const MAX_FIELDS: usize = 127;
const MAX_TAG: u32 = (1 << 29) - 1;
const RESERVED_TAGS: RangeInclusive<u32> = 19_000..=19_999;

/// An option, the options that it rules out, and why.
const CONFLICTS: [(&str, &[&str], &str); 10] = [
    (
        "skip",
        &["tag", "rename", "omit_empty", "omit_zero", "nullable", "inline", "wrapped", "serde", "unknown"],
        "a skipped field is not on the wire",
    ),
    (
        "unknown",
        &["tag", "rename", "omit_empty", "omit_zero", "nullable", "inline", "wrapped", "serde"],
        "unknown fields are written as they were read",
    ),
    ("default", &["skip", "unknown", "serde", "inline"], "only a reflected field with a name can be seen to be empty"),
    ("serde", &["inline", "wrapped"], "serde alone knows what is in the value"),
    ("inline", &["rename", "omit_empty", "omit_zero", "nullable", "wrapped"], "only the inner fields are written"),
    ("nullable", &["omit_empty", "omit_zero"], "an empty value is either `null` or left out"),
    ("nullable", &["default"], "a server gives no default to a `null` that is allowed"),
    ("required", &["optional", "default"], "a required field must be given"),
    ("schema", &["schemaless", "int_or_string"], "each replaces the type's schema"),
    ("schemaless", &["int_or_string"], "each replaces the type's schema"),
];

pub fn container(container: &Container<'_>, errors: &Errors) {
    let Container { input, options, notes, discriminator, body } = container;
    for lifetime in input.generics.lifetimes() {
        errors.at(lifetime, "a reflected type owns its data; remove the lifetime, and hold `Str`, `Vec` or `Box`");
    }
    if let (Some(union), Body::Newtype(_) | Body::Enum(_)) = (options.get("union"), body) {
        errors.at(union, "`union` is for structs with named fields; remove it");
    }
    conflicts(options, errors);
    if !options.has("debug") {
        for option in body.members().iter().filter_map(|member| member.options.get("sensitive")) {
            errors.at(option, "`#[derive(Debug)]` would show this field; put `#[api(debug)]` on the type instead");
        }
    }
    match (discriminator, body) {
        (Some(key), Body::Enum(variants)) => discriminated(key, variants, errors),
        (Some(key), _) => errors.at(key, "only an enum has a `discriminator`; remove it"),
        (None, _) => {}
    }
    match body {
        Body::Struct(fields) => {
            notes.check("Struct", errors);
            record(fields, errors);
            if crate::object::is_kind(input) {
                type_meta(fields, errors);
            }
        }
        Body::Newtype(member) => {
            conflicts(&member.options, errors);
            if let Some(option) = options.get("rename_all") {
                errors.at(option, "a newtype has no names to change; remove `rename_all`");
            }
        }
        Body::Enum(variants) => {
            let is_plain = discriminator.is_none() && variants.iter().all(Variant::is_unit);
            notes.check(if is_plain { "Text" } else { "Struct" }, errors);
            enumeration(&input.ident, variants, is_plain, errors);
        }
    }
}

fn record(record: &Record, errors: &Errors) {
    for field in &record.fields {
        conflicts(&field.member.options, errors);
        if let Some(option) = field.member.options.get("default")
            && field.member.ty.to_string() == "bool"
        {
            errors.at(option, "a default would replace every `false`; make the field an `Option<bool>`");
        }
    }
    for option in record.unknown().skip(1).filter_map(|field| field.member.options.get("unknown")) {
        errors.at(option, "another field already holds the unknown fields; remove this one");
    }
    if let Some(field) = record.listed().nth(MAX_FIELDS) {
        let message = format!("a struct can have {MAX_FIELDS} fields; move some into an `#[api(inline)]` struct");
        errors.at(&field.ident, message);
    }
    names(named(record).map(|field| (&field.ident, &field.wire)), errors);
    tags(&record.listed().map(|field| (&field.ident, &field.wire)).collect::<Vec<_>>(), errors);
}

/// The fields whose names are written.
fn named(record: &Record) -> impl Iterator<Item = &Field> {
    record.listed().filter(|field| !field.member.options.has("inline"))
}

fn type_meta(record: &Record, errors: &Errors) {
    for Wire { name, origin, .. } in named(record).map(|field| &field.wire) {
        if name == "apiVersion" || name == "kind" {
            errors.at(origin, format!("a kind's `{name}` comes from `#[object(..)]`; remove or rename this field"));
        }
    }
}

fn enumeration(name: &Ident, variants: &[Variant], is_plain: bool, errors: &Errors) {
    if variants.is_empty() {
        errors.at(name, "an enum without variants has no value to decode; add a variant");
    } else if zero_variant(name, variants).is_none() {
        errors.at(name, format!("every variant holds another `{name}`, so no value ends; add one that does not"));
    }
    let wires: Vec<_> = variants.iter().map(|variant| (&variant.ident, &variant.wire)).collect();
    names(wires.iter().copied(), errors);
    if is_plain {
        for tag in variants.iter().filter_map(|variant| variant.wire.tag.as_ref()) {
            errors.at(tag, "an enum without payloads is a string, in protobuf too; remove the tag");
        }
    } else {
        tags(&wires, errors);
    }
    for variant in variants {
        match &variant.payload {
            Payload::Struct(fields) => record(fields, errors),
            Payload::Newtype(member) => conflicts(&member.options, errors),
            Payload::Unit => {}
        }
    }
}

fn discriminated(key: &LitStr, variants: &[Variant], errors: &Errors) {
    let name = key.value();
    spelling(&name, key, errors);
    for variant in variants {
        match &variant.payload {
            Payload::Struct(record) => {
                for field in named(record).filter(|field| field.wire.name == name) {
                    errors.at(&field.wire.origin, format!("the discriminator is already called {name:?}; rename one"));
                }
            }
            Payload::Newtype(member) => {
                for option in &member.options.0 {
                    let message = "the fields of this value stand beside the discriminator, so it takes no options";
                    errors.at(option, format!("{message}; name the field, or put `{option}` on its type"));
                }
            }
            Payload::Unit => {}
        }
    }
}

fn conflicts(options: &Written, errors: &Errors) {
    let nameless = ["skip", "unknown", "inline"].into_iter().find(|name| options.has(name));
    for option in &options.0 {
        if let Some(rule) = nameless
            && is_note(&option.to_string())
        {
            let reason = "the field is in no schema under a name of its own";
            errors.at(option, format!("`{option}` contradicts `{rule}`: {reason}; remove one of the two"));
        }
        let rules_out = |others: &[&str]| others.iter().any(|other| option == other);
        if let Some((rule, _, reason)) =
            CONFLICTS.iter().find(|(rule, others, _)| options.has(rule) && rules_out(others))
        {
            errors.at(option, format!("`{option}` contradicts `{rule}`: {reason}; remove one of the two"));
        }
    }
}

fn names<'a>(wires: impl Iterator<Item = (&'a Ident, &'a Wire)>, errors: &Errors) {
    let mut owners = HashMap::new();
    for (ident, Wire { name, origin, .. }) in wires {
        spelling(name, origin, errors);
        let owner = *owners.entry(name).or_insert(ident);
        if owner != ident {
            errors
                .at(origin, format!("`{owner}` is already called {name:?}; change one with `#[api(rename = \"..\")]`"));
        }
    }
}

fn spelling(name: &str, origin: impl ToTokens, errors: &Errors) {
    // Writers copy names to the output as they are.
    let is_escaped = |c: &char| c.is_control() || matches!(c, '"' | '\\' | '<' | '>' | '&' | '\u{2028}' | '\u{2029}');
    if let Some(character) = name.chars().find(is_escaped) {
        errors.at(origin, format!("JSON would escape the {character:?} in this name; choose one without it"));
    }
}

fn tags(wires: &[(&Ident, &Wire)], errors: &Errors) {
    if !wires.iter().any(|(_, wire)| wire.tagged) {
        return;
    }
    let is_valid = |tag: &u32| (1..=MAX_TAG).contains(tag) && !RESERVED_TAGS.contains(tag);
    // Gaps may be the tags of removed fields, so suggestions start above the highest.
    let highest = wires.iter().map(|(_, wire)| wire.number()).filter(is_valid).max().unwrap_or(0);
    let is_free = |tag: &u32| is_valid(tag) && wires.iter().all(|(_, wire)| wire.number() != *tag);
    let mut free = (highest + 1..=MAX_TAG).chain(1..highest).filter(is_free);
    let mut fix = || format!("`tag = {}`", free.next().unwrap_or(1));

    let mut owners = HashMap::new();
    for &(ident, wire) in wires {
        let number = wire.number();
        let owner = *owners.entry(number).or_insert(ident);
        match &wire.tag {
            // The malformed value has been reported.
            None if wire.tagged => {}
            None => {
                errors.at(ident, format!("`{ident}` has no tag, but others have; add {} to its `#[api(..)]`", fix()))
            }
            Some(tag) if RESERVED_TAGS.contains(&number) => {
                errors.at(tag, format!("protobuf reserves the tags from 19000 to 19999; use {}", fix()));
            }
            Some(tag) if !is_valid(&number) => errors.at(tag, format!("tags run from 1 to {MAX_TAG}; use {}", fix())),
            Some(tag) if owner != ident => errors.at(tag, format!("`{owner}` already has this tag; use {}", fix())),
            Some(_) => {}
        }
    }
}
