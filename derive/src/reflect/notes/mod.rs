//! The options that describe a value to schemas and patches, and that no format reads.

mod applicability;
pub mod constraints;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Attribute, LitStr, Meta};

use self::applicability::Applicability;
use super::constant::Constant;
use crate::errors::Errors;
use crate::options::{Key, Options, suggest};

/// How a field or a type is described.
pub const SCHEMA: &[Key] = &[
    Key::value("description", "\"..\""),
    Key::flag("schemaless"),
    Key::flag("int_or_string"),
    Key::value("schema", "r#\"{\"type\": \"string\"}\"#"),
];

/// How it is merged.
pub const MERGING: &[Key] = &[
    Key::value("list_type", "\"set\""),
    Key::value("list_keys", "[\"name\"]"),
    Key::value("map_type", "\"atomic\""),
    Key::value("patch_strategy", "\"merge\""),
    Key::value("merge_key", "\"name\""),
];

/// What the options on one field or type say for schemas and patches.
#[derive(Default)]
pub struct Notes {
    /// Expressions of the type `Note`.
    entries: Vec<TokenStream>,
    /// The options that suit only some types.
    restricted: Vec<(Ident, &'static Applicability)>,
    /// Whether the bounds and values allow `0`, `""` or an empty collection, if they say either way.
    allows_zero: Option<bool>,
}

impl Notes {
    /// `docs` are the attributes that may hold a doc comment.
    pub fn read(options: &Options<'_>, docs: &[Attribute], errors: &Errors) -> Self {
        let mut reader = Reader::new(options, errors);
        reader.description(docs);
        reader.presence();
        reader.merging();
        reader.substitute();
        reader.constraints();
        let mut restricted = Vec::new();
        for option in options.names() {
            if let Some(applicability) = Applicability::of(&option) {
                restricted.push((option, applicability));
            }
        }
        Self { entries: reader.notes, restricted, allows_zero: reader.allows_zero }
    }

    /// Adds what only the notes on a type have.
    pub fn on_type(mut self) -> Self {
        self.entries.push(quote!(Module(::core::module_path!())));
        self
    }

    /// These notes, and then the `others`.
    pub fn and(&self, others: &Self) -> Self {
        let entries = [&self.entries[..], &others.entries].concat();
        Self { entries, restricted: Vec::new(), allows_zero: others.allows_zero.or(self.allows_zero) }
    }

    /// For generated types, where the checks would only cost time.
    pub fn unchecked(self) -> Self {
        Self { restricted: Vec::new(), ..self }
    }

    /// An `Option<&'static Notes>`.
    pub fn expand(&self) -> TokenStream {
        let notes = &self.entries;
        if notes.is_empty() {
            return quote!(::core::option::Option::None);
        }
        quote!(::core::option::Option::Some(&__p::Notes(&[#(__p::Note::#notes),*])))
    }

    /// A constant `Option<bool>`: whether these notes, or else those on `ty`, allow its zero value.
    pub fn allows_zero(&self, ty: &TokenStream) -> TokenStream {
        match self.allows_zero {
            Some(is_allowed) => quote!(::core::option::Option::Some(#is_allowed)),
            None => quote!(<#ty as __p::Reflect>::ALLOWS_ZERO),
        }
    }

    /// Wraps the constant `value` so that it fails to compile unless the options suit `ty`. The derive sees only
    /// how a type is spelled, so the compiler has to do this check.
    pub fn guard(&self, ty: &TokenStream, mut value: TokenStream) -> TokenStream {
        for (option, applicability) in &self.restricted {
            let classes = applicability.classes.iter().map(|class| format_ident!("{class}"));
            let message = applicability.error_message(option);
            let error = quote_spanned!(option.span()=> ::core::panic!(#message));
            // `Option` and `Other` may stand for anything, so they are checked when the schema is made.
            value = quote!(match <#ty as __p::Reflect>::CONTENT {
                #(__p::Class::#classes |)* __p::Class::Option | __p::Class::Other => #value,
                _ => #error,
            });
        }
        value
    }

    /// Reports the options that do not suit a type of `class`.
    pub fn check(&self, class: &str, errors: &Errors) {
        for (option, applicability) in &self.restricted {
            if !applicability.classes.contains(&class) {
                errors.at(option, applicability.error_message(option));
            }
        }
    }
}

/// Turns options into notes.
struct Reader<'a> {
    options: &'a Options<'a>,
    errors: &'a Errors,
    notes: Vec<TokenStream>,
    allows_zero: Option<bool>,
}

impl<'a> Reader<'a> {
    fn new(options: &'a Options<'a>, errors: &'a Errors) -> Self {
        Self { options, errors, notes: Vec::new(), allows_zero: None }
    }

    fn description(&mut self, docs: &[Attribute]) {
        let text = self.options.string("description").map_or_else(|| doc_comment(docs), |text| text.value());
        if !text.is_empty() {
            self.notes.push(quote!(Description(#text)));
        }
    }

    fn substitute(&mut self) {
        let substitute = if let Some(json) = self.options.string("schema") {
            quote!(Json(#json))
        } else if self.options.has("schemaless") {
            quote!(Schemaless)
        } else if self.options.has("int_or_string") {
            quote!(IntOrString)
        } else {
            return;
        };
        self.notes.push(quote!(Instead(__p::Substitute::#substitute)));
    }

    fn presence(&mut self) {
        let has = |name| self.options.has(name);
        if has("required") || has("optional") || has("default") {
            let required = has("required");
            self.notes.push(quote!(Required(#required)));
        }
        if let Some(default) = self.options.parse("schema_default", "a literal", Constant::parse) {
            self.notes.push(quote!(SchemaDefault(#default)));
        }
    }

    fn merging(&mut self) {
        let options = self.options;
        let errors = self.errors;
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
        if let Some(list_type) = &list_type {
            let variant = variant(list_type);
            self.notes.push(quote!(ListType(__p::ListType::#variant)));
        } else if !keys.is_empty() {
            self.notes.push(quote!(ListType(__p::ListType::Map)));
        }
        if !keys.is_empty() {
            self.notes.push(quote!(ListKeys(&[#(#keys),*])));
        }
        if let Some(map_type) = self.choice("map_type", &["atomic", "granular"]) {
            let variant = variant(&map_type);
            self.notes.push(quote!(MapType(__p::MapType::#variant)));
        }

        // A single list key is also the merge key. But where `list_type` is written, the options mean exactly
        // what Go's markers do, and none implies another.
        let implied_key = match &keys[..] {
            [key] if list_type.is_none() => Some(key.clone()),
            _ => None,
        };
        self.patch_strategy(implied_key);
    }

    fn patch_strategy(&mut self, implied_key: Option<LitStr>) {
        let merge_key = self.options.string("merge_key").or(implied_key);
        let written = self.choice("patch_strategy", &["merge", "retainKeys", "merge,retainKeys", "replace"]);
        let strategy = match written {
            Some(written) => written.value(),
            None if merge_key.is_some() => "merge".to_owned(),
            None => return,
        };
        let [merge, retain_keys, replace] = ["merge", "retainKeys", "replace"].map(|word| strategy.contains(word));
        self.notes.push(
            quote!(PatchStrategy(__p::PatchStrategy { merge: #merge, retain_keys: #retain_keys, replace: #replace })),
        );
        if merge {
            if let Some(key) = merge_key {
                self.notes.push(quote!(MergeKey(#key)));
            }
        } else if let Some(option) = self.options.get("merge_key") {
            self.errors.at(option, "only the strategy \"merge\" has a key; remove `merge_key`, or add \"merge\"");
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

/// The text of a doc comment, up to a line `---`. As in Go's tools, what follows that is for
/// readers of the code.
fn doc_comment(attributes: &[Attribute]) -> String {
    let mut texts = Vec::new();
    for attribute in attributes {
        if let Meta::NameValue(pair) = &attribute.meta
            && pair.path.is_ident("doc")
            && let Ok(text) = syn::parse2::<LitStr>(pair.value.to_token_stream())
        {
            texts.push(text.value());
        }
    }
    let text = texts.join("\n");
    let lines = text.lines().map(|line| line.strip_prefix(' ').unwrap_or(line).trim_end());
    lines.take_while(|line| *line != "---").collect::<Vec<_>>().join("\n").trim().to_owned()
}
