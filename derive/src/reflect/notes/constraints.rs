//! The options that say which values are allowed: bounds, patterns and CEL rules.

use proc_macro2::TokenStream;
use quote::quote;
use syn::punctuated::Punctuated;
use syn::{LitStr, Token};

use super::{MERGING, Reader};
use crate::case::Case;
use crate::options::{Key, Options, Table, split, stream};
use crate::reflect::constant::Constant;

pub const KEYS: &[Key] = &[
    Key::value("minimum", "0"),
    Key::value("maximum", "10"),
    Key::value("exclusive_minimum", "0"),
    Key::value("exclusive_maximum", "10"),
    Key::value("multiple_of", "2"),
    Key::value("min_length", "1"),
    Key::value("max_length", "63"),
    Key::value("pattern", "\"^[a-z]+$\""),
    Key::value("format", "\"ipv4\""),
    Key::value("values", "[\"a\", \"b\"]"),
    Key::value("min_items", "1"),
    Key::value("max_items", "16"),
    Key::value("min_properties", "1"),
    Key::value("max_properties", "16"),
    Key::flag("embedded_resource"),
    Key::flag("preserve_unknown_fields"),
    Key::call("rule", "\"self.min <= self.max\", message = \"..\""),
    Key::call("items", "max_length = 63"),
];

const ITEMS: Table = Table { attribute: "api", place: "`items(..)`", keys: &[KEYS, MERGING], advice: |_| None };

const RULE: Table = Table {
    attribute: "api",
    place: "`rule(..)`",
    keys: &[&[
        Key::value("message", "\"..\""),
        Key::value("message_expression", "\"'over ' + string(self.max)\""),
        Key::value("reason", "\"FieldValueForbidden\""),
        Key::value("field_path", "\".min\""),
        Key::flag("optional_old_self"),
    ]],
    advice: |_| None,
};

const REASONS: &[&str] = &["FieldValueInvalid", "FieldValueForbidden", "FieldValueRequired", "FieldValueDuplicate"];

impl Reader<'_> {
    pub(super) fn constraints(&mut self) {
        self.range();
        ["length", "items", "properties"].into_iter().for_each(|what| self.counts(what));
        for name in ["pattern", "format"] {
            self.notes.extend(self.options.string(name).map(|text| quote!(Keyword(#name, __p::Literal::Str(#text)))));
        }
        self.values();
        self.notes.extend(self.options.get("embedded_resource").map(|_| quote!(EmbeddedResource)));
        self.notes.extend(self.options.get("preserve_unknown_fields").map(|_| quote!(PreserveUnknownFields)));
        let options = self.options;
        options.calls("rule").for_each(|arguments| self.rule(arguments));
        options.calls("items").for_each(|arguments| self.items(arguments));
    }

    fn range(&mut self) {
        let bounds = [("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")].map(|(name, flag)| {
            let (closed, open) = (self.number(name), self.number(&format!("exclusive_{name}")));
            if let (Some(_), Some(open)) = (&closed, &open) {
                self.errors.at(open, format!("give either `{name}` or `exclusive_{name}`"));
            }
            let is_open = open.is_some();
            let bound = open.or(closed)?;
            self.notes.push(quote!(Keyword(#name, #bound)));
            self.notes.push(quote!(Keyword(#flag, __p::Literal::Bool(#is_open))));
            Some((bound, is_open))
        });
        if let Some((low, is_open)) = &bounds[0] {
            self.found_zero(if *is_open { low.number < Some(0.0) } else { low.number <= Some(0.0) });
        }
        if let Some((high, is_open)) = &bounds[1]
            && (high.number < Some(0.0) || (*is_open && high.number == Some(0.0)))
        {
            self.found_zero(false);
        }
        if let [Some((low, low_open)), Some((high, high_open))] = bounds
            && (low.number > high.number || (low.number == high.number && (low_open || high_open)))
        {
            self.errors.at(high, "no number lies between the bounds; raise this one");
        }
        match self.number("multiple_of") {
            Some(factor) if factor.number <= Some(0.0) => self.errors.at(factor, "the factor must be above 0"),
            factor => self.notes.extend(factor.map(|factor| quote!(Keyword("multipleOf", #factor)))),
        }
    }

    /// Records whether one option allows the zero value. It takes only one to rule it out.
    fn found_zero(&mut self, is_allowed: bool) {
        self.allows_zero = Some(is_allowed && self.allows_zero != Some(false));
    }

    fn number(&self, name: &str) -> Option<Constant> {
        self.options.parse(name, "a number that fits an `i64` or an `f64`", |input| {
            Some(Constant::parse(input)?).filter(|it| it.number.is_some()).ok_or_else(|| input.error("no number"))
        })
    }

    /// `min_{what}` and `max_{what}`.
    fn counts(&mut self, what: &str) {
        let counts = ["min", "max"].map(|end| {
            let name = format!("{end}_{what}");
            let literal = self.options.integer(&name)?;
            let Some(count) = literal.base10_parse::<i64>().ok().filter(|count| *count >= 0) else {
                self.errors.at(literal, "a count runs from 0 to `i64::MAX`");
                return None;
            };
            let keyword = Case::Camel.apply(&name);
            self.notes.push(quote!(Keyword(#keyword, __p::Literal::Int(#count))));
            Some((count, literal))
        });
        if let Some((least, _)) = &counts[0] {
            self.found_zero(*least == 0);
        }
        if let [Some((least, _)), Some((most, literal))] = counts
            && least > most
        {
            self.errors.at(literal, format!("`max_{what}` is below `min_{what}`; raise it"));
        }
    }

    fn values(&mut self) {
        let values = self.options.parse("values", "a list of one or more literals", |input| {
            let items;
            syn::bracketed!(items in input);
            let values = Punctuated::<_, Token![,]>::parse_terminated_with(&items, Constant::parse)?;
            if values.is_empty() { Err(input.error("no values")) } else { Ok(values) }
        });
        if let Some(values) = values {
            self.found_zero(values.iter().any(|value| value.is_zero));
            self.notes.push(quote!(Values(&[#values])));
        }
    }

    fn rule(&mut self, arguments: TokenStream) {
        let entries = split(arguments.clone());
        let expression = entries.first().and_then(|first| syn::parse2::<LitStr>(stream(first)).ok());
        let Some(expression) = expression.filter(|it| !it.value().trim().is_empty()) else {
            return self
                .errors
                .at(arguments, "a rule starts with its CEL expression: `rule(\"self.min <= self.max\")`");
        };
        let options = Options::nested(&entries[1..], &RULE, self.errors);
        let reason = Reader::new(&options, self.errors).choice("reason", REASONS);
        let (message, field_path) = (options.string("message"), options.string("field_path"));
        match &message {
            Some(text) if text.value().trim().is_empty() || text.value().trim().contains(['\n', '\r']) => {
                self.errors.at(text, "a message is one line of text");
            }
            None if expression.value().trim().contains(['\n', '\r']) => {
                self.errors.at(&expression, "a rule of several lines needs a `message`");
            }
            _ => {}
        }
        if let Some(path) = field_path.as_ref().filter(|path| !path.value().starts_with(['.', '['])) {
            self.errors.at(path, "a field path starts with a dot: `field_path = \".min\"`");
        }
        let optional = options.get("optional_old_self");
        if let Some(option) = optional.as_ref().filter(|_| !expression.value().contains("oldSelf")) {
            self.errors.at(option, "the rule does not use `oldSelf`; remove `optional_old_self`");
        }
        let texts = [
            ("rule", Some(expression)),
            ("message", message),
            ("messageExpression", options.string("message_expression")),
            ("reason", reason),
            ("fieldPath", field_path),
        ];
        let texts = texts.into_iter().filter_map(|(key, text)| text.map(|it| quote!((#key, __p::Literal::Str(#it)))));
        let members = texts.chain(optional.map(|_| quote!(("optionalOldSelf", __p::Literal::Bool(true)))));
        self.notes.push(quote!(Rule(&[#(#members),*])));
    }

    fn items(&mut self, arguments: TokenStream) {
        let options = Options::nested(&split(arguments), &ITEMS, self.errors);
        for option in ["patch_strategy", "merge_key"].into_iter().filter_map(|name| options.get(name)) {
            self.errors.at(&option, format!("only a field has a `{option}`; move it out of `items(..)`"));
        }
        let mut inner = Reader::new(&options, self.errors);
        inner.merging();
        inner.constraints();
        let notes = inner.notes;
        self.notes.push(quote!(Items(&[#(__p::Note::#notes),*])));
    }
}
