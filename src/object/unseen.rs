//! The fields of a document that a typed object does not show.
//!
//! There are two sorts. A *nameless* field came from protobuf, and is kept under its tag. An *undeclared* field is
//! not kept at all, because its struct has no `unknown` member.

use super::matching::sources;
use crate::format::model::to_value;
use crate::reflect::{Field, Fields, Mut, Ref, Shape, StructShape};
use crate::{Result, Value};

/// Whether `value` holds an unknown field from protobuf, at any depth.
pub(crate) fn has_nameless(value: Ref<'_>) -> bool {
    if let Ref::Struct(_, fields) = value
        && fields.unknown().is_some_and(|kept| !kept.records.is_empty())
    {
        return true;
    }
    any_child(value, &mut has_nameless)
}

/// Whether some part of `value` drops the fields that it does not declare.
pub(crate) fn drops_undeclared(value: Ref<'_>) -> bool {
    match value {
        Ref::SerdeOnly(_) | Ref::Enum(..) => true,
        Ref::Struct(shape, _) if Shape::Struct(shape).is_built_in() => false,
        Ref::Struct(shape, fields) => !shape.is(StructShape::KEEPS_UNKNOWN) || a_field_drops(shape, fields),
        _ => any_child(value, &mut drops_undeclared),
    }
}

/// An inline struct needs no `unknown` member, since that of its parent serves both.
fn a_field_drops(shape: &StructShape, fields: &dyn Fields) -> bool {
    shape.fields.iter().enumerate().any(|(index, field)| match fields.field(index) {
        Ref::Struct(shape, fields) if field.is(Field::INLINE) => a_field_drops(shape, fields),
        value => drops_undeclared(value),
    })
}

fn any_child(value: Ref<'_>, test: &mut dyn FnMut(Ref<'_>) -> bool) -> bool {
    match value {
        Ref::Struct(shape, fields) => (0..shape.fields.len()).any(|index| test(fields.field(index))),
        Ref::Enum(_, variants) => test(variants.variant().1),
        Ref::List(items) => (0..items.count()).any(|index| test(items.item(index))),
        Ref::Map(entries) => {
            let mut is_found = false;
            let visit = entries.each(&mut |_, value| {
                is_found = is_found || test(value);
                Ok(())
            });
            visit.is_ok() && is_found
        }
        _ => false,
    }
}

/// Gives `new` the nameless fields of `old`, from which it was made by way of a [`Value`].
pub(crate) fn restore_nameless(old: Ref<'_>, new: Mut<'_>) -> Result<()> {
    restore(old, new, &[])
}

/// If the two are lists, `keys` are their list keys.
fn restore(old: Ref<'_>, new: Mut<'_>, keys: &[&str]) -> Result<()> {
    if !has_nameless(old) {
        return Ok(());
    }
    match (old, new) {
        (_, Mut::Option(option)) => {
            if let Some(new) = option.get_mut() {
                restore(old, new, keys)?;
            }
        }
        (Ref::Struct(shape, old), Mut::Struct(_, new)) => {
            if let Some(old) = old.unknown()
                && let Some(new) = new.unknown_mut()
            {
                new.records.clone_from(&old.records);
                new.is_printable = old.is_printable;
            }
            for (index, field) in shape.fields.iter().enumerate() {
                restore(old.field(index), new.field_mut(index), field.list_keys())?;
            }
        }
        (Ref::Enum(_, old), Mut::Enum(_, new)) => {
            let (old_variant, old) = old.variant();
            let (new_variant, new) = new.variant_mut();
            if old_variant == new_variant {
                restore(old, new, &[])?;
            }
        }
        (Ref::List(old), Mut::List(new)) => {
            let before = to_value(Ref::List(old), None, true)?;
            let after = to_value(Ref::List(new), None, true)?;
            for (index, source) in sources(items(&before), items(&after), keys).into_iter().enumerate() {
                if let Some(source) = source {
                    restore(old.item(source), new.item_mut(index), &[])?;
                }
            }
        }
        (Ref::Map(old), Mut::Map(new)) => {
            let mut outcome = Ok(());
            new.each_mut(&mut |key, new| {
                if let (Some(old), Ok(())) = (old.entry_at(key), &outcome) {
                    outcome = restore(old, new, &[]);
                }
            });
            outcome?;
        }
        _ => {}
    }
    Ok(())
}

fn items(list: &Value) -> &[Value] {
    match list {
        Value::List(items) => items,
        _ => &[],
    }
}
