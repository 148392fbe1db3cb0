//! Checking restored values against the schema options of their type.
//!
//! Bounds, lengths, choices and list types are checked here, with any cargo features. Patterns,
//! formats and rules take the validator in `schema`, so this only reports that they apply.

use std::collections::HashSet;

use super::change::digest;
use super::position::field_of;
use crate::reflect::{Field, ListType, Literal, Note, Shape, Substitute};
use crate::{Map, Str, Value};

/// The optional features that it takes to check a value.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Needs {
    pub(super) schema: bool,
    pub(super) cel: bool,
}

impl Needs {
    /// Those that are not compiled in.
    pub(super) fn missing(self) -> Self {
        Self { schema: self.schema && !cfg!(feature = "schema"), cel: self.cel && !cfg!(feature = "cel") }
    }

    /// Adds what the `notes` on a value need. `is_affected` tells which of its members have changed.
    pub(super) fn add(&mut self, notes: &[&'static Note], is_text: bool, is_affected: impl Fn(&str) -> bool) {
        for note in notes {
            match **note {
                Note::Keyword("pattern" | "format", _) => self.schema |= is_text,
                Note::EmbeddedResource => self.schema = true,
                Note::Instead(Substitute::Json(text)) => {
                    self.schema = true;
                    self.cel |= text.contains("x-kubernetes-validations");
                }
                Note::Rule(members) => self.cel |= rule_reads(members, &is_affected),
                _ => {}
            }
        }
    }
}

/// Whether a rule may read a member that `is_affected`. It errs towards yes.
fn rule_reads(rule: &[(&'static str, Literal)], is_affected: impl Fn(&str) -> bool) -> bool {
    let Some(&(_, Literal::Str(text))) = rule.iter().find(|(key, _)| *key == "rule") else { return true };
    // A conversion has no old object to compare with.
    if text.contains("oldSelf") && !rule.contains(&("optionalOldSelf", Literal::Bool(true))) {
        return false;
    }
    text.split("self").skip(1).any(|rest| {
        let Some(rest) = rest.strip_prefix('.') else { return true };
        let end = rest.find(|next: char| !next.is_ascii_alphanumeric() && next != '_').unwrap_or(rest.len());
        let (name, after) = rest.split_at(end);
        let is_method = after.trim_start().starts_with('(');
        let is_escaped = name.contains("__");
        name.is_empty() || is_method || is_escaped || is_affected(name)
    })
}

/// The notes on a value of `shape`, starting with the `outer` ones, which take precedence. A
/// substitute schema hides those of the type.
pub(super) fn notes_on(outer: impl IntoIterator<Item = &'static Note>, shape: Shape) -> Vec<&'static Note> {
    let mut notes: Vec<&'static Note> = outer.into_iter().collect();
    if !is_substituted(&notes) {
        notes.extend(shape.all_notes());
        // The rules of an inline struct are its parent's.
        if let Some(shape) = shape.required().as_struct() {
            for field in shape.fields.iter().filter(|field| field.inlined().is_some()) {
                notes.extend(notes_on([], (field.shape)()).into_iter().filter(|note| matches!(note, Note::Rule(_))));
            }
        }
    }
    notes
}

/// The notes on each item of a list, or each value of a map, that has these `notes`.
pub(super) fn item_notes(notes: &[&'static Note], item: Shape) -> Vec<&'static Note> {
    let outer = notes.iter().flat_map(|note| if let Note::Items(notes) = **note { notes } else { &[] });
    notes_on(outer, item)
}

/// Whether the schema is not made from the type, so that the options within it do not apply.
pub(super) fn is_substituted(notes: &[&'static Note]) -> bool {
    notes.iter().any(|note| matches!(note, Note::Instead(_)))
}

/// A value breaks one of its schema options.
pub(super) struct OptionError;

/// Checks the values in which `restored` differs from `plain`, both of them the content of a
/// `shape`. The other values are the client's own, and the server validates them.
pub(super) fn check(shape: Shape, restored: &Value, plain: &Value) -> Result<Needs, OptionError> {
    let mut needs = Needs::default();
    check_value(shape, &notes_on([], shape), restored, Some(plain), &mut needs)?;
    Ok(needs)
}

fn check_value(
    shape: Shape,
    notes: &[&'static Note],
    value: &Value,
    plain: Option<&Value>,
    needs: &mut Needs,
) -> Result<(), OptionError> {
    if plain == Some(value) || value.is_null() {
        return Ok(());
    }
    if !keeps_bounds(notes, value) || !has_no_duplicates(notes, value) {
        return Err(OptionError);
    }
    needs.add(notes, value.as_str().is_some(), |name| plain.is_none_or(|plain| plain[name] != value[name]));
    if is_substituted(notes) {
        return Ok(());
    }
    let plain_member = |name: &str| plain.and_then(|plain| plain.as_map()?.get(name));
    match (shape.required(), value) {
        (Shape::List(item), Value::List(items)) => {
            let notes = item_notes(notes, item());
            let before = plain.and_then(Value::as_list).unwrap_or_default();
            let unchanged: HashSet<Vec<u8>> = before.iter().map(text_of).collect();
            for (index, value) in items.iter().enumerate().filter(|(_, item)| !unchanged.contains(&text_of(item))) {
                let plain = before.get(index).filter(|_| before.len() == items.len());
                check_value(item(), &notes, value, plain, needs)?;
            }
        }
        (Shape::Map(entry), Value::Map(entries)) => {
            let notes = item_notes(notes, entry());
            for (key, value) in entries {
                check_value(entry(), &notes, value, plain_member(key), needs)?;
            }
        }
        (shape, Value::Map(members)) => {
            let is_struct = matches!(shape, Shape::Struct(_));
            for field in fields_of(shape, members) {
                let shape = (field.shape)();
                match members.get(field.name) {
                    Some(value) => {
                        check_value(shape, &notes_on(field.own_notes(), shape), value, plain_member(field.name), needs)?
                    }
                    None if is_struct && field.is_required() && plain_member(field.name).is_some() => {
                        return Err(OptionError);
                    }
                    None => {}
                }
            }
        }
        _ => {}
    }
    Ok(())
}

/// The whole text, since a client could find two values with one short digest.
fn text_of(value: &Value) -> Vec<u8> {
    crate::json::to_vec(value).unwrap_or_default()
}

/// The fields that `members` are read into: for an enum, those of its current variant.
fn fields_of(shape: Shape, members: &Map<Value>) -> Vec<&'static Field> {
    match shape {
        Shape::Struct(shape) => shape.members(),
        Shape::Enum(enumeration) if let Some(key) = enumeration.discriminator => {
            let name = members.get(key).and_then(Value::as_str);
            let variant = enumeration.variants.iter().find(|variant| Some(variant.name) == name);
            variant.and_then(Field::inlined).map(|payload| payload.members()).unwrap_or_default()
        }
        _ => members.keys().filter_map(|name| field_of(shape, name)).collect(),
    }
}

fn keyword(notes: &[&'static Note], wanted: &str) -> Option<Literal> {
    notes.iter().find_map(|note| match **note {
        Note::Keyword(name, literal) if name == wanted => Some(literal),
        _ => None,
    })
}

fn keeps_bounds(notes: &[&'static Note], value: &Value) -> bool {
    let choices = notes.iter().find_map(|note| if let Note::Values(choices) = **note { Some(choices) } else { None });
    let is_chosen =
        |choice: &Literal| choice.to_value() == *value || compare(value, *choice).is_some_and(|it| it.is_eq());
    if choices.is_some_and(|choices| !choices.iter().any(is_chosen)) {
        return false;
    }
    let is_within = |value: &Value, min: &str, max: &str| {
        let order = |name: &str| keyword(notes, name).and_then(|bound| compare(value, bound));
        !order(min).is_some_and(|order| order.is_lt()) && !order(max).is_some_and(|order| order.is_gt())
    };
    let count = |count: usize| Value::Int(count as i64);
    match value {
        Value::Str(text) => is_within(&count(text.chars().count()), "minLength", "maxLength"),
        Value::List(items) => is_within(&count(items.len()), "minItems", "maxItems"),
        Value::Map(members) => is_within(&count(members.len()), "minProperties", "maxProperties"),
        Value::Int(_) | Value::Float(_) => {
            let is_excluded = |bound: &str, flag: &str| {
                keyword(notes, flag) == Some(Literal::Bool(true))
                    && keyword(notes, bound).and_then(|bound| compare(value, bound)).is_some_and(|it| it.is_eq())
            };
            is_within(value, "minimum", "maximum")
                && !is_excluded("minimum", "exclusiveMinimum")
                && !is_excluded("maximum", "exclusiveMaximum")
                && keyword(notes, "multipleOf").is_none_or(|factor| is_multiple(value, factor))
        }
        Value::Null | Value::Bool(_) => true,
    }
}

fn compare(number: &Value, bound: Literal) -> Option<std::cmp::Ordering> {
    match (number, bound) {
        (Value::Int(number), Literal::Int(bound)) => Some(number.cmp(&bound)),
        _ => number.as_f64()?.partial_cmp(&bound.to_value().as_f64()?),
    }
}

fn is_multiple(number: &Value, factor: Literal) -> bool {
    if let (Value::Int(number), Literal::Int(factor)) = (number, factor) {
        return number.checked_rem(factor) == Some(0);
    }
    let (Some(number), Some(factor)) = (number.as_f64(), factor.to_value().as_f64()) else { return false };
    // Like the server, this forgives a rounding error.
    let times = number / factor;
    (times - times.round()).abs() <= 2e-9 * times.abs()
}

fn has_no_duplicates(notes: &[&'static Note], value: &Value) -> bool {
    let Value::List(items) = value else { return true };
    let list_type = notes.iter().find_map(|note| if let Note::ListType(it) = **note { Some(it) } else { None });
    let keys = notes.iter().find_map(|note| if let Note::ListKeys(keys) = **note { Some(keys) } else { None });
    let mut seen: HashSet<Str> = HashSet::new();
    match (list_type, keys) {
        (Some(ListType::Set), _) => items.iter().all(|item| seen.insert(digest(item))),
        (Some(ListType::Map), Some(keys)) => {
            items.iter().all(|item| seen.insert(digest(&keys.iter().map(|&key| item[key].clone()).collect())))
        }
        _ => true,
    }
}
