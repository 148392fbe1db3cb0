//! Finding the first field in which two values of one type differ.
//!
//! What Kubernetes does not tell apart is equal here: a whole float and an integer, and two
//! spellings of a quantity or of raw JSON.

use std::any::Any;

use crate::codec::Format;
use crate::format::model::alternative;
use crate::meta::Quantity;
use crate::reflect::{Field, Mapping, Ref, Scalar, StructShape};
use crate::{FieldPath, Map, Object, Reflect, Segment, Str, Value, json};

/// What `Some` of an empty list, map or byte string counts as.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Empty {
    /// A value of its own, as in a custom resource, where an empty allow-list may deny everything.
    Distinct,
    /// The same as `None`.
    Absent,
}

impl Empty {
    /// Protobuf has no way to write an empty list or map.
    pub(super) fn within(format: Format) -> Self {
        if format == Format::Protobuf { Self::Absent } else { Self::Distinct }
    }
}

/// A field, and its two values as JSON.
#[derive(Clone)]
pub(super) struct Change {
    pub(super) path: FieldPath,
    pub(super) before: String,
    pub(super) after: String,
}

impl Change {
    fn new(before: Option<Ref<'_>>, after: Option<Ref<'_>>) -> Self {
        Self { path: FieldPath::new(), before: show(before), after: show(after) }
    }

    fn under(mut self, segment: Segment) -> Self {
        self.path.prepend(segment);
        self
    }
}

fn show(value: Option<Ref<'_>>) -> String {
    let Some(value) = value else { return "(absent)".into() };
    if let Ref::Unknown(unknown) = value {
        return format!("the unknown fields {unknown:?}");
    }
    let mut text = Vec::new();
    match json::write(&mut text, value, None, true) {
        Ok(()) => String::from_utf8_lossy(&text).into_owned(),
        Err(error) => format!("({error})"),
    }
}

pub(super) fn objects(before: &dyn Object, after: &dyn Object, empty: Empty) -> Result<(), Change> {
    values(before.erased_view(), after.erased_view(), empty)?;
    // What a serde-only kind does not write, only its own equality can see.
    if matches!(before.erased_view(), Ref::SerdeOnly(_)) && before != after {
        return Err(Change { path: FieldPath::new(), before: format!("{before:?}"), after: format!("{after:?}") });
    }
    Ok(())
}

fn values(before: Ref<'_>, after: Ref<'_>, empty: Empty) -> Result<(), Change> {
    let before = chosen(before);
    let after = chosen(after);
    let is_same = match (before, after) {
        (Ref::Null, other) | (other, Ref::Null) => is_nil(other, empty),
        (Ref::Bool(old), Ref::Bool(new)) => old == new,
        (Ref::Int(old), Ref::Int(new)) => old == new,
        (Ref::Uint(old), Ref::Uint(new)) => old == new,
        (Ref::Float32(old), Ref::Float32(new)) => old == new,
        (Ref::Float64(old), Ref::Float64(new)) => old == new,
        (Ref::Str(old), Ref::Str(new)) => old == new,
        (Ref::Bytes(old), Ref::Bytes(new)) => old == new,
        (Ref::Unknown(old), Ref::Unknown(new)) => old == new,
        (Ref::Scalar(old), Ref::Scalar(new)) => same_scalar(old, new),
        (Ref::Value(old), Ref::Value(new)) => return untyped(old, new, false),
        (Ref::Raw(old), Ref::Raw(new)) if old.bytes() == new.bytes() => true,
        (Ref::Raw(_), Ref::Raw(_)) | (Ref::SerdeOnly(_), Ref::SerdeOnly(_)) => match (parsed(before), parsed(after)) {
            (Some(old), Some(new)) => return untyped(&old, &new, false),
            _ => false,
        },
        (Ref::List(old), Ref::List(new)) if old.count() == new.count() => {
            for index in 0..old.count() {
                values(old.item(index), new.item(index), empty)
                    .map_err(|change| change.under(Segment::Index(index)))?;
            }
            true
        }
        (Ref::Map(old), Ref::Map(new)) => return maps(old, new, empty),
        (Ref::Struct(shape, old), Ref::Struct(_, new)) => {
            // It has a bit for each field. Those that neither side has set are equal.
            let set = old.presence() | new.presence();
            for (index, field) in shape.fields.iter().enumerate().filter(|(index, _)| set >> index & 1 == 1) {
                member(field, old.field(index), new.field(index), empty)?;
            }
            return values(old.field(StructShape::UNKNOWN), new.field(StructShape::UNKNOWN), empty);
        }
        (Ref::Enum(shape, old), Ref::Enum(_, new)) if old.variant().0 == new.variant().0 => {
            return member(&shape.variants[old.variant().0], old.variant().1, new.variant().1, empty);
        }
        _ => false,
    };
    if is_same { Ok(()) } else { Err(Change::new(Some(before), Some(after))) }
}

fn member(field: &Field, before: Ref<'_>, after: Ref<'_>, empty: Empty) -> Result<(), Change> {
    values(before, after, empty)
        .map_err(|change| if field.is(Field::INLINE) { change } else { change.under(Segment::member(field.name)) })
}

/// A union stands for the field that it is written as.
fn chosen(value: Ref<'_>) -> Ref<'_> {
    match value {
        Ref::Struct(shape, fields) if shape.is(StructShape::UNION) => alternative(fields),
        other => other,
    }
}

/// Whether `value` counts as `None`.
fn is_nil(value: Ref<'_>, empty: Empty) -> bool {
    match value {
        Ref::Null => true,
        Ref::List(_) | Ref::Map(_) | Ref::Bytes(_) if empty == Empty::Distinct => false,
        Ref::List(list) => list.count() == 0,
        Ref::Map(map) => map.count() == 0,
        Ref::Bytes(bytes) => bytes.is_empty(),
        Ref::Scalar(_) | Ref::Raw(_) | Ref::Value(_) | Ref::SerdeOnly(_) => show(Some(value)) == "null",
        _ => false,
    }
}

fn same_scalar(before: &dyn Scalar, after: &dyn Scalar) -> bool {
    if before.to_atom(&mut String::new()) == after.to_atom(&mut String::new()) {
        return true;
    }
    match ((before as &dyn Any).downcast_ref::<Quantity>(), (after as &dyn Any).downcast_ref::<Quantity>()) {
        (Some(before), Some(after)) => before == after,
        _ => false,
    }
}

fn parsed(value: Ref<'_>) -> Option<Value> {
    json::parse_fragment(show(Some(value)).as_bytes(), usize::MAX).ok()
}

fn maps(before: &dyn Mapping, after: &dyn Mapping, empty: Empty) -> Result<(), Change> {
    for key in keys(before).into_iter().chain(keys(after).into_iter().filter(|key| before.entry_at(key).is_none())) {
        let compared = match (before.entry_at(&key), after.entry_at(&key)) {
            (Some(old), Some(new)) => values(old, new, empty),
            (old, new) => Err(Change::new(old, new)),
        };
        compared.map_err(|change| change.under(Segment::Key(key)))?;
    }
    Ok(())
}

fn keys(map: &dyn Mapping) -> Vec<Str> {
    let mut keys = Vec::new();
    // This fails only if the closure does.
    let _ = map.each(&mut |key, _| {
        keys.push(key.into());
        Ok(())
    });
    keys
}

/// If `may_grow`, `after` is from a later form of the type, which may have more members and may
/// leave out empty ones.
pub(super) fn untyped(before: &Value, after: &Value, may_grow: bool) -> Result<(), Change> {
    match (before, after) {
        (Value::Int(whole), Value::Float(float)) | (Value::Float(float), Value::Int(whole))
            if is_spelling(*whole, *float) =>
        {
            Ok(())
        }
        (Value::List(old), Value::List(new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                untyped(old, new, may_grow).map_err(|change| change.under(Segment::Index(index)))?;
            }
            Ok(())
        }
        (Value::Map(old), Value::Map(new)) => members(old, new, may_grow),
        _ if before == after => Ok(()),
        _ => Err(Change::new(Some(before.view()), Some(after.view()))),
    }
}

/// Whether `whole` is `float`, exactly or in the shortest digits that JSON writes for it. An integer
/// that was rounded to a float is neither.
fn is_spelling(whole: i64, float: f64) -> bool {
    (float.fract() == 0.0 && float as i128 == whole.into()) || float.to_string() == whole.to_string()
}

fn members(before: &Map<Value>, after: &Map<Value>, may_grow: bool) -> Result<(), Change> {
    let added = after.keys().filter(|key| !may_grow && !before.contains_key(key));
    for key in before.keys().chain(added) {
        let compared = match (before.get(key), after.get(key)) {
            (Some(old), Some(new)) => untyped(old, new, may_grow),
            (Some(old), None) if may_grow && is_empty(old) => Ok(()),
            (old, new) => Err(Change::new(old.map(Value::view), new.map(Value::view))),
        };
        compared.map_err(|change| change.under(Segment::member(key)))?;
    }
    Ok(())
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::Str(text) => text.is_empty(),
        Value::List(items) => items.is_empty(),
        Value::Map(entries) => entries.is_empty(),
        other => other.as_f64() == Some(0.0),
    }
}
