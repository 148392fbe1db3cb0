//! Reading and replacing the content of an object as a [`Value`], without losing what a `Value` cannot hold.

use crate::base::findings::Wanted;
use crate::format::document;
use crate::format::document::Reading;
use crate::format::model::{from_value, to_value};
use crate::reflect::{Mut, Ref, Shape, StructShape};
use crate::{Limits, Object, Result, Value};

pub(super) const METADATA: &str = "metadata";

/// An object as a plain value, without its metadata. That needs no carrying, since every version has it.
pub(super) fn content(object: &dyn Object) -> Result<Value> {
    // Unknown protobuf fields have no names, and so cannot be carried.
    let view = object.erased_view();
    let mut value = to_value(view, None, false).or_else(|_| to_value(view, None, true))?;
    value.make_map().remove(METADATA);
    Ok(value)
}

/// A copy of `object` that has `wanted` as its content. Its metadata and its `#[api(skip)]` fields
/// stay as they are. It fails if the type has no place for some of `wanted`.
pub(super) fn with_content(object: &dyn Object, wanted: &Value) -> Result<Box<dyn Object>> {
    let mut fresh = object.erased_zero();
    let mut reading = Reading::new(&Limits::DEFAULT, Wanted::Dropped, false);
    from_value(wanted, fresh.erased_place(), &mut reading)?;
    if let Some(dropped) = reading.findings.into_vec().into_iter().next() {
        return Err(dropped);
    }
    let mut copy = object.erased_clone();
    let is_whole = match (copy.erased_place(), fresh.erased_view()) {
        (Mut::Struct(shape, target), Ref::Struct(_, source)) => {
            for index in indices(shape) {
                let is_metadata = shape.fields.get(index).is_some_and(|field| field.name == METADATA);
                if !is_metadata {
                    overwrite(target.field_mut(index), source.field(index))?;
                }
            }
            content(&*copy)? == content(&*fresh)?
        }
        _ => false,
    };
    if is_whole {
        return Ok(copy);
    }
    // Overwriting adds to some values, such as those of serde-only types, and does not replace them.
    // Then the fresh object is used, with the metadata of the old one.
    if let (Some(from), Some(to)) = (object.metadata(), fresh.metadata_mut()) {
        to.set_object_meta(from.object_meta()?.into_owned())?;
    }
    Ok(fresh)
}

/// The indices of the fields of a struct, and that of its unknown fields.
fn indices(shape: &StructShape) -> impl Iterator<Item = usize> + use<> {
    (0..shape.fields.len()).chain([StructShape::UNKNOWN])
}

/// Makes `target` equal to `source`, a value of the same type, in all that its shape shows.
fn overwrite(target: Mut<'_>, source: Ref<'_>) -> Result<()> {
    match (target, source) {
        (Mut::Nowhere, _) => {}
        (Mut::Option(option), Ref::Null) => option.clear(),
        (Mut::Option(option), _) => overwrite(option.get_or_zero(), source)?,
        (Mut::Struct(shape, target), Ref::Struct(_, source)) => {
            for index in indices(shape) {
                overwrite(target.field_mut(index), source.field(index))?;
            }
        }
        (Mut::Unknown(target), Ref::Unknown(source)) => {
            if target.is_present() || source.is_present() {
                target.kept_mut().named = source.kept().map(|kept| kept.named.clone()).unwrap_or_default();
            }
        }
        (Mut::Enum(_, target), Ref::Enum(_, source)) => {
            let (variant, payload) = source.variant();
            if target.variant().0 != variant {
                target.select(variant);
            }
            overwrite(target.variant_mut().1, payload)?;
        }
        (Mut::List(target), Ref::List(source)) if target.count() == source.count() => {
            for index in 0..source.count() {
                overwrite(target.item_mut(index), source.item(index))?;
            }
        }
        (Mut::List(target), Ref::List(source)) => {
            target.clear();
            for index in 0..source.count() {
                overwrite(target.push_zero(), source.item(index))?;
            }
        }
        (Mut::Map(target), Ref::Map(source)) => {
            let mut outcome = Ok(());
            let mut has_strays = false;
            target.each_mut(&mut |key, place| match source.entry_at(key) {
                Some(entry) if outcome.is_ok() => outcome = overwrite(place, entry),
                Some(_) => {}
                None => has_strays = true,
            });
            outcome?;
            // Reflection cannot remove one entry, so the map is filled anew.
            if has_strays {
                target.clear();
            }
            source.each(&mut |key, entry| match target.entry_at(key) {
                Some(_) => Ok(()),
                None => overwrite(target.insert_zero(key).0, entry),
            })?;
        }
        (Mut::Value(target), Ref::Value(source)) => *target = source.clone(),
        (target, _) => {
            let value = to_value(source, None, false)?;
            document::read_into(target, Shape::Value, |place, reading| from_value(&value, place, reading))?;
        }
    }
    Ok(())
}
