//! Refuses serde's attributes, since ignoring a rename would corrupt data, and says what to write.

use syn::Attribute;

use crate::errors::Errors;
use crate::options::entries;

pub fn refuse(attributes: &[Attribute], errors: &Errors) {
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("serde")) {
        for name in entries(attribute).iter().filter_map(|entry| entry.first()) {
            let advice = equivalent(&name.to_string())
                .unwrap_or("remove it, or derive serde's traits instead and mark fields of this type `#[api(serde)]`");
            errors.at(name, format!("`Reflect` implements serde's traits and does not read `#[serde(..)]`; {advice}"));
        }
    }
}

/// What to do in place of serde's option `name`.
pub fn equivalent(name: &str) -> Option<&'static str> {
    Some(match name {
        "rename" => "use `#[api(rename = \"..\")]`",
        "rename_all" => "use `#[api(rename_all = \"..\")]`, or nothing for camelCase",
        "tag" => "use `#[api(discriminator = \"..\")]`",
        "flatten" => "use `#[api(inline)]`",
        "skip" | "skip_serializing" | "skip_deserializing" => "use `#[api(skip)]`",
        "skip_serializing_if" => "use `#[api(omit_empty)]`, or nothing for an `Option`",
        "default" => "remove it: an absent field decodes as zero, and a scheme applies `#[api(default = ..)]`",
        "transparent" => "remove it: a newtype is written as its content",
        "deny_unknown_fields" => "remove it: strict decoding refuses unknown fields",
        "with" | "serialize_with" | "deserialize_with" => {
            "give the field a type with those serde impls, and mark it `#[api(serde)]`"
        }
        _ => return None,
    })
}
