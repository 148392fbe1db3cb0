//! The options that describe a value to schemas and patches, and that no format reads.

pub mod constraints;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Attribute, LitStr, Meta};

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

#[derive(Default)]
pub struct Notes {
    /// Expressions of the type `Note`.
    entries: Vec<TokenStream>,
    /// The options that suit only some types.
    demands: Vec<(Ident, &'static Suits)>,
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
        let suits = |option: Ident| Some((option.clone(), Suits::of(&option)?));
        let demands = options.names().into_iter().filter_map(suits).collect();
        Self { entries: reader.notes, demands, allows_zero: reader.allows_zero }
    }

    /// Adds what only the notes on a type have.
    pub fn on_type(mut self) -> Self {
        self.entries.push(quote!(Module(::core::module_path!())));
        self
    }

    /// These notes, and then the `others`.
    pub fn and(&self, others: &Self) -> Self {
        let entries = [&self.entries[..], &others.entries].concat();
        Self { entries, demands: Vec::new(), allows_zero: others.allows_zero.or(self.allows_zero) }
    }

    /// For generated types, where the checks would only cost time.
    pub fn unchecked(self) -> Self {
        Self { demands: Vec::new(), ..self }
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

    /// The constant `value`, which fails to compile unless the options suit `ty`.
    pub fn guard(&self, ty: &TokenStream, value: TokenStream) -> TokenStream {
        self.demands.iter().fold(value, |value, (option, suits)| {
            let (classes, message) = (suits.classes.iter().map(|it| format_ident!("{it}")), suits.refusal(option));
            let refusal = quote_spanned!(option.span()=> ::core::panic!(#message));
            // These two may stand for anything, so making the schema checks them.
            quote!(match <#ty as __p::Reflect>::CONTENT {
                #(__p::Class::#classes |)* __p::Class::Option | __p::Class::Other => #value,
                _ => #refusal,
            })
        })
    }

    /// Reports the options that do not suit a type of `class`.
    pub fn check(&self, class: &str, errors: &Errors) {
        for (option, suits) in self.demands.iter().filter(|(_, suits)| !suits.classes.contains(&class)) {
            errors.at(option, suits.refusal(option));
        }
    }
}

/// Options that apply to the same types.
struct Suits {
    options: &'static [&'static str],
    /// Variants of `Class`.
    classes: &'static [&'static str],
    types: &'static str,
}

static SUITS: [Suits; 7] = [
    Suits {
        options: &["minimum", "maximum", "exclusive_minimum", "exclusive_maximum", "multiple_of"],
        classes: &["Varint", "Fixed32", "Fixed64"],
        types: "numbers",
    },
    Suits { options: &["min_length", "max_length", "pattern"], classes: &["Text", "Bytes"], types: "strings" },
    Suits {
        options: &["values", "format"],
        classes: &["Text", "Bytes", "Varint", "Fixed32", "Fixed64"],
        types: "strings and numbers",
    },
    Suits {
        options: &["min_items", "max_items", "list_type", "list_keys", "merge_key"],
        classes: &["List"],
        types: "lists",
    },
    Suits { options: &["items"], classes: &["List", "Map"], types: "lists and maps" },
    Suits {
        options: &["min_properties", "max_properties", "map_type", "embedded_resource", "preserve_unknown_fields"],
        classes: &["Map", "Struct"],
        types: "maps and structs",
    },
    Suits { options: &["patch_strategy"], classes: &["List", "Map", "Struct"], types: "lists, maps and structs" },
];

impl Suits {
    fn of(option: &Ident) -> Option<&'static Self> {
        SUITS.iter().find(|suits| suits.options.iter().any(|name| option == name))
    }

    fn refusal(&self, option: &Ident) -> String {
        let is_for_items = !self.classes.contains(&"List");
        let advice = if is_for_items { ", or on a collection of them put it in `items(..)`" } else { "" };
        format!("`{option}` is for {}; remove it{advice}", self.types)
    }
}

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
        let flag = |name, variant: TokenStream| self.options.get(name).map(|_| variant);
        let json = self.options.string("schema").map(|json| quote!(Json(#json)));
        let chosen = json.or(flag("schemaless", quote!(Schemaless))).or(flag("int_or_string", quote!(IntOrString)));
        self.notes.extend(chosen.map(|it| quote!(Instead(__p::Substitute::#it))));
    }

    fn presence(&mut self) {
        let has = |name| self.options.get(name).is_some();
        if has("required") || has("optional") || has("default") {
            let required = has("required");
            self.notes.push(quote!(Required(#required)));
        }
        if let Some(default) = self.options.parse("schema_default", "a literal", Constant::parse) {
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

/// The text of a doc comment, up to a line `---`. As in Go's tools, what follows that is for
/// readers of the code.
fn doc_comment(attributes: &[Attribute]) -> String {
    let texts =
        attributes.iter().filter(|it| it.path().is_ident("doc")).filter_map(|attribute| match &attribute.meta {
            Meta::NameValue(pair) => syn::parse2::<LitStr>(pair.value.to_token_stream()).ok(),
            _ => None,
        });
    let text = texts.map(|text| text.value()).collect::<Vec<_>>().join("\n");
    let lines = text.lines().map(|line| line.strip_prefix(' ').unwrap_or(line).trim_end());
    lines.take_while(|line| *line != "---").collect::<Vec<_>>().join("\n").trim().to_owned()
}
