//! The checks that look at one value alone: its type, bounds, pattern, format and `enum`.

use std::cmp::Ordering;

use super::Checker;
use crate::schema::structural::node::{Constraints, Node, Type};
use crate::schema::structural::place::Place;
use crate::validation::{FieldError, print, quote};
use crate::{Value, json};

/// Reports a wrong type, and returns whether the type is right.
pub(super) fn check_type(checker: &mut Checker<'_, '_>, node: &Node, value: &Value, place: &Place<'_>) -> bool {
    let fits = match (node.r#type, value) {
        (_, Value::Null) => node.is_nullable || node.r#type.is_none(),
        (None, _) => node.format.is_none() || matches!(value, Value::Str(_) | Value::List(_)),
        (Some(Type::Integer | Type::IntOrString), Value::Float(number)) => is_whole(*number),
        (Some(Type::Integer | Type::Number | Type::IntOrString), Value::Int(_))
        | (Some(Type::Number), Value::Float(_))
        | (Some(Type::String | Type::IntOrString), Value::Str(_))
        | (Some(Type::Boolean), Value::Bool(_))
        | (Some(Type::Array), Value::List(_))
        | (Some(Type::Object), Value::Map(_)) => true,
        (Some(Type::Integer | Type::Number | Type::IntOrString), _) => false,
        // Where there is a format, the server takes a list for a string.
        (Some(_), Value::Str(_) | Value::List(_)) => node.format.is_some(),
        (Some(_), _) => false,
    };
    if !fits {
        let declared = node.r#type.map_or("", Type::name);
        let (expected, found) = match (value, node.format.as_ref().map(|format| format.name())) {
            (Value::Null, _) => (declared, "null"),
            (Value::Str(_), _) => (declared, "string"),
            (Value::List(_), _) => (declared, "array"),
            (Value::Int(_), Some(format)) => (format, "int64"),
            (Value::Float(_), Some(format)) => (format, "float64"),
            (_, Some(format)) => (format, ""),
            (Value::Int(_), None) => (declared, "integer"),
            (Value::Float(_), None) => (declared, "number"),
            (Value::Bool(_), None) => (declared, "boolean"),
            (Value::Map(_), None) => (declared, "object"),
        };
        wrong_type(checker, expected, found, place);
    }
    fits
}

fn wrong_type(checker: &mut Checker<'_, '_>, expected: &str, found: &str, place: &Place<'_>) {
    checker.fail(place, |path| {
        let detail = format!("{path} in body must be of type {expected}: {}", quote(found));
        FieldError::type_invalid(path, found, detail)
    });
}

/// The server forgives a rounding error, though only just above a positive integer.
fn is_whole(number: f64) -> bool {
    const MAX_EXACT: f64 = ((1_u64 << 53) - 1) as f64;
    let whole = number.trunc();
    let fraction = number.fract();
    number.abs() <= MAX_EXACT && (fraction == 0.0 || (whole > 0.0 && fraction / (number + whole) < 1e-9))
}

/// Of length and pattern, only the first error is reported.
pub(super) fn check_string(checker: &mut Checker<'_, '_>, node: &Node, text: &str, place: &Place<'_>) {
    if let Some(Constraints { length, pattern, .. }) = node.constraints.as_deref() {
        if let Some(max) = length.max.filter(|&max| text.len() > max && text.chars().count() > max) {
            checker.fail(place, |path| FieldError::too_long(path, max));
        } else if let Some(min) = length.min.filter(|&min| text.chars().take(min).count() < min) {
            checker.should(place, text, format_args!("be at least {min} chars long"));
        } else if let Some(pattern) = pattern {
            match pattern.regex() {
                Some(regex) if regex.is_match(text) => {}
                Some(_) => checker.should(place, text, format_args!("match '{}'", pattern.source())),
                None => checker.fail(place, |path| FieldError::internal(path, "the pattern is too large to compile")),
            }
        }
    }
    if let Some(format) = node.format.as_ref().filter(|format| !format.accepts(text)) {
        wrong_type(checker, format.name(), text, place);
    }
}

/// Converts a float as Go does on amd64, where a number that does not fit becomes `i64::MIN`.
fn truncated(number: f64) -> i64 {
    if number < i64::MAX as f64 { number as i64 } else { i64::MIN }
}

/// Against an integer, the server first cuts the fraction off a bound or a factor.
pub(super) fn check_number(checker: &mut Checker<'_, '_>, constraints: &Constraints, value: &Value, place: &Place<'_>) {
    let like_value =
        |limit: f64| if value.as_i64().is_some() { Value::Int(truncated(limit)) } else { Value::Float(limit) };
    if let Some(factor) = constraints.multiple_of.map(like_value) {
        let is_multiple = match (value, &factor) {
            (Value::Int(number), &Value::Int(factor @ 1..)) => Some(number % factor == 0),
            (Value::Float(number), &Value::Float(factor)) if factor >= 1.0 => Some(is_whole(number / factor)),
            (Value::Float(number), &Value::Float(factor)) if factor > 0.0 => Some(is_whole(1.0 / factor * number)),
            _ => None,
        };
        match is_multiple {
            Some(true) => {}
            Some(false) => checker.should(place, value, format_args!("be a multiple of {}", print(&factor))),
            None => checker.fail(place, |path| {
                let detail = format!("factor MultipleOf declared for {path} must be positive: {}", print(&factor));
                FieldError::invalid(path, &factor, detail)
            }),
        }
    }
    let sides = [(constraints.minimum, Ordering::Less, "greater"), (constraints.maximum, Ordering::Greater, "less")];
    for (bound, beyond, side) in sides {
        let Some(bound) = bound else { continue };
        let order = match value {
            Value::Int(number) => Some(number.cmp(&truncated(bound.limit))),
            _ => value.as_f64().partial_cmp(&Some(bound.limit)),
        };
        if order == Some(beyond) || (bound.is_exclusive && order == Some(Ordering::Equal)) {
            let equal = if bound.is_exclusive { "" } else { " or equal to" };
            checker.should(place, value, format_args!("be {side} than{equal} {}", print(&like_value(bound.limit))));
        }
    }
}

/// Checks `enum`. A number is converted to the type of each choice, and `null` is never one of them.
pub(super) fn check_choice(checker: &mut Checker<'_, '_>, choices: &[Value], value: &Value, place: &Place<'_>) {
    let is_chosen = |choice: &Value| match (choice, value) {
        (Value::Null, _) => false,
        (Value::Int(choice), Value::Float(number)) => *choice == truncated(*number),
        (Value::Float(choice), Value::Int(number)) => *choice == *number as f64,
        // Go converts an integer to the character with that code.
        (Value::Str(choice), Value::Int(code)) => choice.chars().map(|it| i64::from(u32::from(it))).eq([*code]),
        _ => choice == value,
    };
    if !choices.is_empty() && !choices.iter().any(is_chosen) {
        let spelled = choices.iter().map(|choice| match choice {
            Value::Str(text) => text.to_string(),
            other => json::to_string(other).unwrap_or_default().trim_end().into(),
        });
        checker.fail(place, |path| FieldError::not_supported(path, value, spelled));
    }
}
