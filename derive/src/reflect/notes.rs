//! The options that describe a value to schemas and patches, and that no format reads.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::parse::ParseStream;
use syn::{Lit, LitStr, Token};

use crate::errors::Errors;
use crate::options::{Key, Options, suggest};

/// The options that suit a field and a type alike.
pub const KEYS: &[Key] = &[
    Key::value("list_type", "\"set\""),
    Key::value("list_keys", "[\"name\"]"),
    Key::value("map_type", "\"atomic\""),
    Key::value("patch_strategy", "\"merge\""),
    Key::value("merge_key", "\"name\""),
];

/// Expressions of the type `Note`.
#[derive(Default)]
pub struct Notes(Vec<TokenStream>);

impl Notes {
    pub fn read(options: &Options<'_>, errors: &Errors) -> Self {
        let mut reader = Reader { options, errors, notes: Vec::new() };
        reader.presence();
        reader.merging();
        Self(reader.notes)
    }

    /// An `Option<&'static Notes>`.
    pub fn expand(&self) -> TokenStream {
        let notes = &self.0;
        if notes.is_empty() {
            return quote!(::core::option::Option::None);
        }
        quote!(::core::option::Option::Some(&__p::Notes(&[#(__p::Note::#notes),*])))
    }
}

struct Reader<'a> {
    options: &'a Options<'a>,
    errors: &'a Errors,
    notes: Vec<TokenStream>,
}

impl Reader<'_> {
    fn presence(&mut self) {
        let has = |name| self.options.get(name).is_some();
        if has("required") || has("optional") || has("default") {
            let required = has("required");
            self.notes.push(quote!(Required(#required)));
        }
        if let Some(default) = self.options.parse("schema_default", "a literal", literal) {
            self.notes.push(quote!(SchemaDefault(#default)));
        }
    }

    fn merging(&mut self) {
        let (options, errors) = (self.options, self.errors);
        let keys = options.strings("list_keys");
        let list_type = self.choice("list_type", &["atomic", "set", "map"]);
        match (options.get("list_keys"), &list_type) {
            (Some(option), Some(chosen)) if chosen.value() != "map" => {
                errors.at(option, "only a list of the type \"map\" has keys; remove `list_keys` or `list_type`");
            }
            (None, Some(chosen)) if chosen.value() == "map" => {
                errors.at(chosen, "a list of the type \"map\" needs keys; add `list_keys = [\"name\"]`");
            }
            (Some(option), _) if keys.is_empty() => errors.at(option, "name at least one key"),
            _ => {}
        }
        let implied = (!keys.is_empty()).then(|| format_ident!("Map"));
        self.notes.extend(list_type.as_ref().map(variant).or(implied).map(|it| quote!(ListType(__p::ListType::#it))));
        if !keys.is_empty() {
            self.notes.push(quote!(ListKeys(&[#(#keys),*])));
        }
        let map_type = self.choice("map_type", &["atomic", "granular"]);
        self.notes.extend(map_type.as_ref().map(variant).map(|it| quote!(MapType(__p::MapType::#it))));

        // With `list_type`, the options mean what Go's markers do, and one implies no other.
        let only_key = if let ([key], None) = (&keys[..], &list_type) { Some(key.clone()) } else { None };
        let merge_key = options.string("merge_key").or(only_key);
        let written = self.choice("patch_strategy", &["merge", "retainKeys", "merge,retainKeys", "replace"]);
        let Some(strategy) = written.map(|it| it.value()).or(merge_key.as_ref().map(|_| "merge".into())) else {
            return;
        };
        let [merge, retain_keys, replace] = ["merge", "retainKeys", "replace"].map(|word| strategy.contains(word));
        self.notes.push(
            quote!(PatchStrategy(__p::PatchStrategy { merge: #merge, retain_keys: #retain_keys, replace: #replace })),
        );
        if merge {
            self.notes.extend(merge_key.map(|key| quote!(MergeKey(#key))));
        } else if let Some(option) = options.get("merge_key") {
            errors.at(option, "only the strategy \"merge\" has a key; remove `merge_key`, or add \"merge\"");
        }
    }

    /// The value of an option that takes one of `words`.
    fn choice(&self, name: &str, words: &[&str]) -> Option<LitStr> {
        let literal = self.options.string(name)?;
        let written = literal.value();
        if words.contains(&&*written) {
            return Some(literal);
        }
        self.errors.at(literal, format!("unknown `{name}`; {}", suggest(&written, words.iter().copied())));
        None
    }
}

/// `Atomic` for `"atomic"`.
fn variant(word: &LitStr) -> Ident {
    let word = word.value();
    format_ident!("{}{}", word[..1].to_uppercase(), word[1..])
}

/// An expression of the type `Literal`.
fn literal(input: ParseStream<'_>) -> syn::Result<TokenStream> {
    let sign: Option<Token![-]> = input.parse()?;
    Ok(match input.parse()? {
        Lit::Int(it) => quote!(__p::Literal::Int(#sign #it)),
        Lit::Float(it) => quote!(__p::Literal::Float(#sign #it)),
        Lit::Bool(it) if sign.is_none() => quote!(__p::Literal::Bool(#it)),
        Lit::Str(it) if sign.is_none() => quote!(__p::Literal::Str(#it)),
        _ => return Err(input.error("no literal")),
    })
}
