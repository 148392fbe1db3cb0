//! The options that say which values are allowed: bounds, patterns and CEL rules.

use proc_macro2::TokenStream;
use quote::quote;
use syn::punctuated::Punctuated;
use syn::{LitInt, LitStr, Token};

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

/// One end of a range of numbers.
struct Bound {
    value: Constant,
    is_exclusive: bool,
}

impl Reader<'_> {
    pub(super) fn constraints(&mut self) {
        let options = self.options;
        self.range();
        for what in ["length", "items", "properties"] {
            self.counts(what);
        }
        for name in ["pattern", "format"] {
            if let Some(text) = options.string(name) {
                self.notes.push(quote!(Keyword(#name, __p::Literal::Str(#text))));
            }
        }
        self.values();
        if options.has("embedded_resource") {
            self.notes.push(quote!(EmbeddedResource));
        }
        if options.has("preserve_unknown_fields") {
            self.notes.push(quote!(PreserveUnknownFields));
        }
        for arguments in options.calls("rule") {
            self.rule(arguments);
        }
        for arguments in options.calls("items") {
            self.items(arguments);
        }
    }

    fn range(&mut self) {
        let low = self.bound("minimum", "exclusiveMinimum");
        let high = self.bound("maximum", "exclusiveMaximum");
        let zero = Some(0.0);
        if let Some(low) = &low {
            self.record_zero(if low.is_exclusive { low.value.number < zero } else { low.value.number <= zero });
        }
        // A maximum can rule zero out, but does not show that anyone means to allow it.
        if let Some(high) = &high
            && (high.value.number < zero || (high.is_exclusive && high.value.number == zero))
        {
            self.record_zero(false);
        }
        if let (Some(low), Some(high)) = (low, high) {
            let is_exclusive = low.is_exclusive || high.is_exclusive;
            if low.value.number > high.value.number || (is_exclusive && low.value.number == high.value.number) {
                self.errors.at(high.value, "no number lies between the bounds; raise this one");
            }
        }
        match self.number("multiple_of") {
            Some(factor) if factor.number <= zero => self.errors.at(factor, "the factor must be above 0"),
            Some(factor) => self.notes.push(quote!(Keyword("multipleOf", #factor))),
            None => {}
        }
    }

    /// Reads `{name}` or `exclusive_{name}`. OpenAPI 3.0 has one keyword for both, and a `flag` beside it.
    fn bound(&mut self, name: &str, flag: &str) -> Option<Bound> {
        let inclusive = self.number(name);
        let exclusive = self.number(&format!("exclusive_{name}"));
        if let (Some(_), Some(exclusive)) = (&inclusive, &exclusive) {
            self.errors.at(exclusive, format!("give either `{name}` or `exclusive_{name}`"));
        }
        let is_exclusive = exclusive.is_some();
        let value = exclusive.or(inclusive)?;
        self.notes.push(quote!(Keyword(#name, #value)));
        self.notes.push(quote!(Keyword(#flag, __p::Literal::Bool(#is_exclusive))));
        Some(Bound { value, is_exclusive })
    }

    /// Records whether one option allows the zero value. It takes only one to rule it out.
    fn record_zero(&mut self, is_allowed: bool) {
        self.allows_zero = Some(is_allowed && self.allows_zero != Some(false));
    }

    fn number(&self, name: &str) -> Option<Constant> {
        self.options.parse(name, "a number that fits an `i64` or an `f64`", |input| {
            let constant = Constant::parse(input)?;
            if constant.number.is_some() { Ok(constant) } else { Err(input.error("no number")) }
        })
    }

    /// `min_{what}` and `max_{what}`.
    fn counts(&mut self, what: &str) {
        let min = self.count(&format!("min_{what}"));
        let max = self.count(&format!("max_{what}"));
        let Some((least, _)) = min else { return };
        self.record_zero(least == 0);
        if let Some((most, literal)) = max
            && least > most
        {
            self.errors.at(literal, format!("`max_{what}` is below `min_{what}`; raise it"));
        }
    }

    /// Reads the option `name`, and returns its value and how that was written.
    fn count(&mut self, name: &str) -> Option<(i64, LitInt)> {
        let literal = self.options.integer(name)?;
        let Ok(count @ 0..) = literal.base10_parse::<i64>() else {
            self.errors.at(literal, "a count runs from 0 to `i64::MAX`");
            return None;
        };
        let keyword = Case::Camel.apply(name);
        self.notes.push(quote!(Keyword(#keyword, __p::Literal::Int(#count))));
        Some((count, literal))
    }

    fn values(&mut self) {
        let values = self.options.parse("values", "a list of one or more literals", |input| {
            let items;
            syn::bracketed!(items in input);
            let values = Punctuated::<_, Token![,]>::parse_terminated_with(&items, Constant::parse)?;
            if values.is_empty() { Err(input.error("no values")) } else { Ok(values) }
        });
        if let Some(values) = values {
            self.record_zero(values.iter().any(|value| value.is_zero));
            self.notes.push(quote!(Values(&[#values])));
        }
    }

    fn rule(&mut self, arguments: TokenStream) {
        let entries = split(arguments.clone());
        let expression = entries.first().and_then(|first| syn::parse2::<LitStr>(stream(first)).ok());
        let Some(expression) = expression.filter(|it| !it.value().trim().is_empty()) else {
            self.errors.at(arguments, "a rule starts with its CEL expression: `rule(\"self.min <= self.max\")`");
            return;
        };
        let options = Options::nested(&entries[1..], &RULE, self.errors);
        let reason = Reader::new(&options, self.errors).choice("reason", REASONS);
        let message = options.string("message");
        let field_path = options.string("field_path");
        match &message {
            Some(text) if text.value().trim().is_empty() || text.value().trim().contains(['\n', '\r']) => {
                self.errors.at(text, "a message is one line of text");
            }
            None if expression.value().trim().contains(['\n', '\r']) => {
                self.errors.at(&expression, "a rule of several lines needs a `message`");
            }
            _ => {}
        }
        if let Some(path) = &field_path
            && !path.value().starts_with(['.', '['])
        {
            self.errors.at(path, "a field path starts with a dot: `field_path = \".min\"`");
        }
        let optional = options.get("optional_old_self");
        if let Some(option) = &optional
            && !expression.value().contains("oldSelf")
        {
            self.errors.at(option, "the rule does not use `oldSelf`; remove `optional_old_self`");
        }
        let texts = [
            ("rule", Some(expression)),
            ("message", message),
            ("messageExpression", options.string("message_expression")),
            ("reason", reason),
            ("fieldPath", field_path),
        ];
        let mut members = Vec::new();
        for (key, text) in texts {
            if let Some(text) = text {
                members.push(quote!((#key, __p::Literal::Str(#text))));
            }
        }
        if optional.is_some() {
            members.push(quote!(("optionalOldSelf", __p::Literal::Bool(true))));
        }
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
