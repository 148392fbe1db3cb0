//! The body of an apply, written from a typed object.

use super::from_shape::Markers;
use super::versions::set_entries;
use crate::format::model;
use crate::reflect::{Class, Field, Fields, ListType, Note, Ref, SerdeOnly, Shape, StructShape, Substitute};
use crate::{Map, Object, Result, Unstructured, Value, json};

/// The body of an apply that claims what is set in `object`, and what a server requires beside it.
///
/// Encoding an object writes some fields even when they are zero, such as `"status": {}` or
/// `"targetPort": 0`, and applying that would claim them. This leaves out the fields that are zero or
/// empty, except for these:
///
/// - an `Option` that is `Some`, and whatever is within a value that is owned as a whole;
/// - in your own kinds, every field that the generated CRD requires or that its rules may read;
/// - in built-in kinds, the required numbers, strings and booleans of each struct that is sent.
///
/// A value that only serde knows is sent whole, without the `null` of each option that is `None`.
///
/// To claim any other zero, [`set`](Unstructured::set) it in the result. To give up a required field,
/// [`remove`](Unstructured::remove) it.
///
/// ```
/// use apimachinery::meta::ObjectMeta;
/// use apimachinery::{Object, Reflect, json, patch};
///
/// #[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
/// #[object(group = "example.com", version = "v1")]
/// struct Oven {
///     metadata: ObjectMeta,
///     degrees: i32,
///     #[api(optional)]
///     shelves: i32,
///     fan: Option<bool>,
/// }
///
/// let body = patch::apply_body(&Oven { fan: Some(false), ..Default::default() })?;
/// assert_eq!(json::to_string(&body)?, r#"{"apiVersion":"example.com/v1","degrees":0,"fan":false,"kind":"Oven"}"#);
/// # Ok::<(), apimachinery::Error>(())
/// ```
pub fn apply_body(object: &dyn Object) -> Result<Unstructured> {
    let mut written = Value::from(Unstructured::from_printed(object)?);
    let shape = object.erased_shape();
    let trim = Trim { is_custom: !shape.is_built_in(), is_root: true, zeros: Zeros::Required, keys: &[] };
    trim.under(shape.all_notes()).value(&mut written, object.erased_view(), shape, Markers::of_type(shape))?;
    let mut body = Unstructured::try_from(written)?;
    set_entries(&mut body, Vec::new())?;
    Ok(body)
}

/// Which of the zeros that encoding wrote are sent.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Zeros {
    /// Those that a server requires.
    Required,
    /// All but those of built-in types, since the schema has a check that may depend on any field.
    Checked,
    /// All, since the value is owned as a whole and they claim nothing more.
    All,
}

/// How one place of the encoded object is trimmed.
#[derive(Clone, Copy)]
struct Trim {
    /// Whether a CRD judges the body. A built-in kind is decoded first, so nothing in it can be missing.
    is_custom: bool,
    is_root: bool,
    zeros: Zeros,
    /// The keys of the list that this is an item of.
    keys: &'static [&'static str],
}

impl Trim {
    /// For a place that has these notes.
    fn under(mut self, mut notes: impl Iterator<Item = &'static Note>) -> Self {
        if self.zeros == Zeros::Required && notes.any(checks_several_fields) {
            self.zeros = Zeros::Checked;
        }
        self
    }

    /// Trims `written`, which is what encoding `typed` gave.
    fn value(mut self, written: &mut Value, typed: Ref<'_>, shape: Shape, markers: Markers) -> Result<()> {
        let is_whole = match typed {
            Ref::List(_) => markers.list != ListType::Map,
            _ => markers.is_atomic_map,
        };
        if is_whole {
            self.zeros = Zeros::All;
        } else if self.zeros == Zeros::Checked && shape.is_built_in() {
            self.zeros = Zeros::Required;
        }
        match (written, typed, shape.required()) {
            (Value::Map(entries), Ref::Struct(shape, fields), _) if !shape.is(StructShape::UNION) => {
                self.fields(entries, shape, fields)?;
            }
            (Value::Map(entries), Ref::Enum(shape, variants), _) => {
                let (index, payload) = variants.variant();
                let variant = &shape.variants[index];
                if let (Some(_), Ref::Struct(shape, fields)) = (shape.discriminator, payload) {
                    self.fields(entries, shape, fields)?;
                } else if let Some(written) = entries.get_mut(variant.name) {
                    self.member(written, payload, variant)?;
                }
            }
            (Value::Map(entries), Ref::Map(map), Shape::Map(values)) => {
                for (key, written) in entries {
                    self.item(written, map.entry_at(key).unwrap_or(Ref::Null), values(), &[])?;
                }
            }
            (Value::List(items), Ref::List(list), Shape::List(shape)) => {
                for (index, written) in items.iter_mut().enumerate() {
                    self.item(written, list.item(index), shape(), markers.keys)?;
                }
            }
            (written, Ref::SerdeOnly(value), _) if has_only_unset_nulls(value)? => remove_nulls(written),
            _ => {}
        }
        Ok(())
    }

    fn item(self, written: &mut Value, typed: Ref<'_>, shape: Shape, keys: &'static [&'static str]) -> Result<()> {
        let inner = Self { is_root: false, keys, ..self };
        inner.under(shape.all_notes()).value(written, typed, shape, Markers::of_type(shape))
    }

    fn member(self, written: &mut Value, typed: Ref<'_>, field: &Field) -> Result<()> {
        let inner = Self { is_root: false, keys: &[], ..self };
        inner.under(field.all_notes()).value(written, typed, (field.shape)(), Markers::of_field(field))
    }

    fn fields(self, entries: &mut Map<Value>, shape: &StructShape, fields: &dyn Fields) -> Result<()> {
        for (index, field) in shape.fields.iter().enumerate() {
            let typed = fields.field(index);
            if field.is(Field::INLINE)
                && let Ref::Struct(shape, fields) = typed
            {
                self.under(field.all_notes()).fields(entries, shape, fields)?;
                continue;
            }
            // No server requires these two of an object, whatever its type says.
            let is_exempt = self.is_root && matches!(field.name, "metadata" | "status");
            let is_required = !is_exempt && self.requires(shape, field, typed)?;
            let keeps_zero = is_required || (!is_exempt && self.zeros != Zeros::Required);
            if !keeps_zero && is_unset(field, typed) {
                entries.remove(field.name);
                continue;
            }
            if is_required && self.is_custom && !entries.contains_key(field.name) {
                entries.insert(field.name, model::to_value(typed, None, false)?);
            }
            let Some(written) = entries.get_mut(field.name) else { continue };
            if !written.is_null() {
                self.member(written, typed, field)?;
            } else if let Some(sent) = self.instead_of_null(field, typed, is_required) {
                *written = sent;
            } else {
                entries.remove(field.name);
            }
        }
        Ok(())
    }

    fn requires(self, holder: &StructShape, field: &Field, typed: Ref<'_>) -> Result<bool> {
        if !self.is_custom {
            // Requiring a struct or a list would make every partial body claim it.
            return Ok(field.is_required() && !matches!(typed, Ref::Struct(..) | Ref::List(_) | Ref::Map(_)));
        }
        // A CRD also requires each key of a list that has no default.
        Ok(field.is_required() || (self.keys.contains(&field.name) && holder.schema_default(field.name)?.is_none()))
    }

    /// What is sent for a field that encoding wrote as `null`, if anything.
    fn instead_of_null(self, field: &Field, typed: Ref<'_>, is_required: bool) -> Option<Value> {
        if !self.is_custom {
            return None;
        }
        // In an untyped field, `null` is a value like any other.
        if matches!(typed, Ref::Value(_) | Ref::Raw(_) | Ref::SerdeOnly(_)) {
            return (is_required || field.class == Class::Option).then_some(Value::Null);
        }
        if !is_required || !field.is(Field::NULLABLE) {
            return None;
        }
        // A schema's bounds and rules pass over `null`, but may refuse an empty collection.
        let is_constrained = field.all_notes().any(|note| match note {
            Note::Keyword(keyword, _) => keyword.starts_with("min"),
            note => matches!(note, Note::Rule(_) | Note::Instead(_)),
        });
        Some(match typed {
            Ref::List(_) if !is_constrained => Vec::<Value>::new().into(),
            Ref::Map(_) if !is_constrained => Map::<Value>::new().into(),
            _ => Value::Null,
        })
    }
}

/// Whether `value` has nulls, and reads the same without them. serde writes a `None` as `null`, which an apply
/// would claim, and which most schemas refuse.
fn has_only_unset_nulls(value: &dyn SerdeOnly) -> Result<bool> {
    let written: Value = json::from_str(&value.to_json()?)?;
    let mut trimmed = written.clone();
    remove_nulls(&mut trimmed);
    if trimmed == written {
        return Ok(false);
    }
    match value.round_trip(&json::to_string(&trimmed)?) {
        Some(again) => Ok(json::from_str::<Value>(&again)? == written),
        None => Ok(false),
    }
}

fn remove_nulls(value: &mut Value) {
    match value {
        Value::Map(members) => {
            members.retain(|_, member| !member.is_null());
            members.values_mut().for_each(remove_nulls);
        }
        Value::List(items) => items.iter_mut().for_each(remove_nulls),
        _ => {}
    }
}

/// Whether leaving out an optional field within the noted place could make it invalid.
fn checks_several_fields(note: &Note) -> bool {
    match note {
        Note::Rule(_) | Note::Instead(Substitute::Json(_)) | Note::Keyword("minProperties", _) => true,
        Note::Items(notes) => notes.iter().any(checks_several_fields),
        _ => false,
    }
}

/// Whether a field holds only zeros. A `Some` and an enum always count as set.
fn is_unset(field: &Field, typed: Ref<'_>) -> bool {
    match typed {
        Ref::Null => true,
        _ if field.class == Class::Option => false,
        Ref::Bool(flag) => !flag,
        Ref::Int(number) => number == 0,
        Ref::Uint(number) => number == 0,
        Ref::Float32(number) => number == 0.0,
        Ref::Float64(number) => number == 0.0,
        Ref::Str(text) => text.is_empty(),
        Ref::Bytes(bytes) => bytes.is_empty(),
        Ref::List(list) => list.count() == 0,
        Ref::Map(map) => map.count() == 0,
        Ref::Scalar(scalar) => scalar.is_zero(),
        Ref::Raw(raw) => raw.bytes().is_empty(),
        Ref::Value(value) => value.is_null(),
        Ref::SerdeOnly(value) => {
            matches!(value.to_json().as_deref(), Ok("null" | "false" | "0" | "0.0" | "\"\"" | "[]" | "{}"))
        }
        Ref::Struct(shape, fields) => {
            fields.unknown().is_none_or(|kept| kept.named.is_empty())
                && shape.fields.iter().enumerate().all(|(index, field)| is_unset(field, fields.field(index)))
        }
        Ref::Enum(..) | Ref::Unknown(_) => false,
    }
}
