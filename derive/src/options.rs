//! Reads the `name` and `name = value` entries of an attribute against a table of known keys.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, LitInt, LitStr, Meta, Token};

use crate::errors::Errors;

/// An option that an attribute takes.
pub struct Key {
    name: &'static str,
    /// A typical value, for error messages. A flag has none.
    example: Option<&'static str>,
    /// Never suggested.
    hidden: bool,
    /// It is written `name(..)`, and may be repeated.
    is_call: bool,
}

impl Key {
    pub const fn flag(name: &'static str) -> Self {
        Self { name, example: None, hidden: false, is_call: false }
    }

    pub const fn value(name: &'static str, example: &'static str) -> Self {
        Self { name, example: Some(example), ..Self::flag(name) }
    }

    pub const fn call(name: &'static str, example: &'static str) -> Self {
        Self { is_call: true, ..Self::value(name, example) }
    }

    pub const fn hidden(self) -> Self {
        Self { hidden: true, ..self }
    }

    fn usage(&self) -> String {
        match self.example {
            Some(example) if self.is_call => format!("write `{}({example})`", self.name),
            Some(example) => format!("write `{} = {example}`", self.name),
            None => format!("write just `{}`", self.name),
        }
    }
}

/// The options of one attribute in one position.
pub struct Table {
    pub attribute: &'static str,
    /// The position with its article: "a field".
    pub place: &'static str,
    /// In groups, which tables may share.
    pub keys: &'static [&'static [Key]],
    /// Advice on a name that is not among the keys, if there is better than a guess at a typo.
    pub advice: fn(&str) -> Option<String>,
}

impl Table {
    pub fn key(&self, name: &str) -> Option<&'static Key> {
        self.all().find(|key| key.name == name)
    }

    fn all(&self) -> impl Iterator<Item = &'static Key> {
        self.keys.iter().copied().flatten()
    }

    /// The message for an option that the table does not have.
    fn unknown_option(&self, name: &str) -> String {
        let public = || self.all().filter(|key| !key.hidden).map(|key| key.name);
        let advice = (self.advice)(name).unwrap_or_else(|| suggest(name, public()));
        format!("`{name}` is not an option of {}; {advice}", self.place)
    }
}

/// Names the candidate that `name` is a typo of, or else lists them all.
pub fn suggest<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> String {
    let candidates: Vec<&str> = candidates.collect();
    let distance = |candidate: &str| strsim::osa_distance(&name.to_lowercase(), &candidate.to_lowercase());
    match candidates.iter().min_by_key(|candidate| distance(candidate)) {
        Some(nearest) if distance(nearest) <= nearest.len().div_ceil(4) => format!("did you mean `{nearest}`?"),
        _ => format!("expected one of `{}`", candidates.join("`, `")),
    }
}

struct Entry {
    key: &'static Key,
    name: Ident,
    /// What follows the `=` or stands in the parentheses, unless that is missing.
    value: Option<TokenStream>,
}

/// The options that were written on one item.
pub struct Options<'a> {
    entries: Vec<Entry>,
    errors: &'a Errors,
}

impl<'a> Options<'a> {
    pub fn read(attributes: &[Attribute], table: &Table, errors: &'a Errors) -> Self {
        let mut options = Self { entries: Vec::new(), errors };
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident(table.attribute)) {
            if !matches!(attribute.meta, Meta::List(_)) {
                errors.at(attribute, format!("options go in parentheses: `#[{}(..)]`", table.attribute));
            }
            for entry in entries(attribute) {
                options.add(&entry, table);
            }
        }
        options
    }

    /// The options among the arguments of another.
    pub fn nested(entries: &[Vec<TokenTree>], table: &Table, errors: &'a Errors) -> Self {
        let mut options = Self { entries: Vec::new(), errors };
        for entry in entries {
            options.add(entry, table);
        }
        options
    }

    fn add(&mut self, entry: &[TokenTree], table: &Table) {
        let [TokenTree::Ident(name), rest @ ..] = entry else {
            self.errors.at(stream(entry), "expected the name of an option");
            return;
        };
        let Some(key) = table.key(&name.to_string()) else {
            self.errors.at(name, table.unknown_option(&name.to_string()));
            return;
        };
        if !key.is_call && self.has(key.name) {
            self.errors.at(name, format!("`{name}` is given twice; remove one"));
            return;
        }
        let value = match (key.example, rest) {
            (None, []) => None,
            (_, [TokenTree::Group(group)])
                if key.is_call && group.delimiter() == Delimiter::Parenthesis && !group.stream().is_empty() =>
            {
                Some(group.stream())
            }
            (Some(_), [TokenTree::Punct(sign), value @ ..])
                if !key.is_call && sign.as_char() == '=' && !value.is_empty() =>
            {
                Some(stream(value))
            }
            _ => {
                self.errors.at(stream(entry), format!("malformed option; {}", key.usage()));
                None
            }
        };
        self.entries.push(Entry { key, name: name.clone(), value });
    }

    /// The names of the options, in the order written.
    pub fn names(&self) -> Vec<Ident> {
        self.entries.iter().map(|entry| entry.name.clone()).collect()
    }

    /// The option's name as written, if it is there.
    pub fn get(&self, name: &str) -> Option<Ident> {
        self.entry(name).map(|entry| entry.name.clone())
    }

    pub fn has(&self, name: &str) -> bool {
        self.entry(name).is_some()
    }

    pub fn tokens(&self, name: &str) -> Option<TokenStream> {
        self.entry(name)?.value.clone()
    }

    /// The arguments of each `name(..)`.
    pub fn calls(&self, name: &str) -> impl Iterator<Item = TokenStream> {
        self.entries.iter().filter(move |entry| entry.key.name == name).filter_map(|entry| entry.value.clone())
    }

    pub fn string(&self, name: &str) -> Option<LitStr> {
        self.parse(name, "a string", |input| input.parse())
    }

    pub fn integer(&self, name: &str) -> Option<LitInt> {
        self.parse(name, "an integer", |input| input.parse())
    }

    pub fn strings(&self, name: &str) -> Vec<LitStr> {
        let list = self.parse(name, "a list of strings", |input| {
            let items;
            syn::bracketed!(items in input);
            Punctuated::<LitStr, Token![,]>::parse_terminated(&items)
        });
        list.into_iter().flatten().collect()
    }

    fn entry(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.key.name == name)
    }

    /// The value of the option `name`. If `parser` refuses it, an error says what was `expected`.
    pub fn parse<T>(&self, name: &str, expected: &str, parser: fn(ParseStream<'_>) -> syn::Result<T>) -> Option<T> {
        let entry = self.entry(name)?;
        let value = entry.value.as_ref()?;
        let parsed = parser.parse2(value.clone()).ok();
        if parsed.is_none() {
            self.errors.at(value, format!("expected {expected}; {}", entry.key.usage()));
        }
        parsed
    }
}

/// What stands between the commas of an attribute. Splitting comes before parsing, so that a bad
/// entry does not hide the next.
pub fn entries(attribute: &Attribute) -> Vec<Vec<TokenTree>> {
    let Meta::List(list) = &attribute.meta else { return Vec::new() };
    split(list.tokens.clone())
}

/// What stands between commas. Those among generic arguments, as in `Pair<A, B>`, do not count.
pub fn split(tokens: TokenStream) -> Vec<Vec<TokenTree>> {
    let tokens = flatten(tokens);
    let is = |token: &TokenTree, sign| matches!(token, TokenTree::Punct(punct) if punct.as_char() == sign);
    // Marks the tokens between angle brackets. A `<` that no `>` follows is an operator.
    let mut enclosed = vec![false; tokens.len()];
    let mut open = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if is(token, '<') {
            open.push(at);
        } else if is(token, '>')
            && let Some(start) = open.pop()
        {
            enclosed[start..at].fill(true);
        }
    }
    let mut entries = Vec::new();
    let mut entry = Vec::new();
    for (token, is_enclosed) in tokens.into_iter().zip(enclosed) {
        if is_enclosed || !is(&token, ',') {
            entry.push(token);
        } else {
            entries.push(std::mem::take(&mut entry));
        }
    }
    entries.push(entry);
    entries.retain(|entry| !entry.is_empty());
    entries
}

/// The tokens without the invisible groups that `macro_rules!` puts around its arguments.
pub fn flatten(tokens: TokenStream) -> Vec<TokenTree> {
    let open = |token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => flatten(group.stream()),
        other => vec![other],
    };
    tokens.into_iter().flat_map(open).collect()
}

pub fn stream(tokens: &[TokenTree]) -> TokenStream {
    tokens.iter().cloned().collect()
}
