//! Carrying, in an annotation, what an older version cannot hold.
//!
//! The annotation has the parts in which the newer object differs from what comes back through the
//! older version, as both of those have them. Restoring is a three-way merge of the two with what
//! the older object converts to now, so an edit shows as a departure from what had come back.

use std::collections::{HashMap, VecDeque};

use crate::named::to_value;
use crate::reflect::{Field, Shape};
use crate::validation::MAX_ANNOTATION_BYTES;
use crate::{Error, Map, Object, Reflect, Result, Str, Value, document, json, named};

/// The annotation's content. It is stored in users' objects, so later formats must keep reading it.
#[derive(Reflect)]
struct Carried {
    format: u32,
    /// What came back through the older version.
    lossy: Value,
    /// What was there before.
    whole: Value,
}

const FORMAT: u32 = 1;

type Convert<'a> = &'a dyn Fn(Box<dyn Object>) -> Result<Box<dyn Object>>;

const METADATA: &str = "metadata";

/// All of an object but its metadata, which every version holds whole.
fn content(object: &dyn Object) -> Result<Value> {
    let mut value = to_value(object.erased_view(), None, false)?;
    value.make_map().remove(METADATA);
    Ok(value)
}

fn take_annotation(object: &mut dyn Object, annotation: &str) -> Option<Str> {
    let metadata = object.metadata_mut()?;
    let text = metadata.annotation(annotation)?.into();
    metadata.remove_annotation(annotation);
    Some(text)
}

/// Converts `newer` with `down`, and annotates the result with what `up` would not bring back.
pub(super) fn saving(
    mut newer: Box<dyn Object>,
    annotation: &str,
    down: Convert<'_>,
    up: Convert<'_>,
) -> Result<Box<dyn Object>> {
    take_annotation(&mut *newer, annotation);
    let mut whole = content(&*newer)?;
    let mut older = down(newer)?;
    let mut lossy = content(&*up(older.clone())?)?;
    if lossy != whole {
        drop_common(&mut lossy, &mut whole);
        let text = json::to_string(&Carried { format: FORMAT, lossy, whole })?;
        if text.len() > MAX_ANNOTATION_BYTES {
            return Err(Error::invalid(format!(
                "the fields to carry take {} bytes, more than an annotation may",
                text.len()
            )));
        }
        older.metadata_mut().into_iter().for_each(|metadata| metadata.set_annotation(annotation, &text));
    }
    Ok(older)
}

/// Converts `older` with `up`, and puts back what its annotation holds.
pub(super) fn restoring(mut older: Box<dyn Object>, annotation: &str, up: Convert<'_>) -> Result<Box<dyn Object>> {
    let Some(text) = take_annotation(&mut *older, annotation) else { return up(older) };
    let mut newer = up(older)?;
    match restored(&*newer, &text) {
        Ok(restored) => return Ok(restored),
        // Anyone can write an annotation, and one object that does not convert fails every list
        // that it is in. What cannot be used stays where its owner can see it.
        Err(_) => newer.metadata_mut().into_iter().for_each(|metadata| metadata.set_annotation(annotation, &text)),
    }
    Ok(newer)
}

fn restored(newer: &dyn Object, text: &str) -> Result<Box<dyn Object>> {
    let Carried { format: FORMAT, lossy: lossy @ Value::Map(_), whole: whole @ Value::Map(_) } = json::from_str(text)?
    else {
        return Err(Error::invalid("unknown format"));
    };
    let mut merged = merge(newer.erased_shape(), Some(&lossy), Some(&whole), Some(content(newer)?)).unwrap_or_default();
    // Whoever may write the annotation may not thereby rename the object or change its owners.
    merged.make_map().remove(METADATA);
    let mut object = newer.erased_zero();
    document::read_into(object.erased_place(), newer.erased_shape(), |place, reading| {
        named::from_value(&merged, place, reading)
    })?;
    if let (Some(from), Some(to)) = (newer.metadata(), object.metadata_mut()) {
        to.set_object_meta(from.object_meta()?.into_owned())?;
    }
    Ok(object)
}

/// Removes the members that two maps agree on, at any depth. Lists stay whole, since it takes all
/// of an item to know it again.
fn drop_common(lossy: &mut Value, whole: &mut Value) {
    let (Value::Map(lossy), Value::Map(whole)) = (lossy, whole) else { return };
    lossy.retain(|key, ours| match whole.get_mut(key) {
        Some(theirs) if ours == theirs => whole.remove(key).is_none(),
        Some(theirs) => {
            drop_common(ours, theirs);
            true
        }
        None => true,
    });
}

/// `current`, with `whole` wherever it is still as `lossy` was.
fn merge(shape: Shape, lossy: Option<&Value>, whole: Option<&Value>, current: Option<Value>) -> Option<Value> {
    let none = Value::Map(Map::new());
    let shape = shape.required();
    match (lossy.unwrap_or(&none), whole, current) {
        (Value::Map(lossy), Some(Value::Map(whole)), Some(Value::Map(mut current)))
            if keeps_one_variant(shape, lossy, whole, &current) =>
        {
            for key in lossy.keys().chain(whole.keys().filter(|key| !lossy.contains_key(key))) {
                let merged = merge(member_shape(shape, key), lossy.get(key), whole.get(key), current.remove(key));
                current.extend(merged.map(|value| (key, value)));
            }
            Some(Value::Map(current))
        }
        (_, whole, current) if current.as_ref() == lossy => whole.cloned(),
        (Value::List(lossy), Some(Value::List(whole)), Some(Value::List(current))) => {
            let item = if let Shape::List(item) = shape { item() } else { Shape::Value };
            let (was, origins) = (counterparts(&current, lossy), counterparts(lossy, whole));
            let items = current.into_iter().zip(was).filter_map(|(current, was)| {
                match was.zip(was.and_then(|at| origins[at])) {
                    Some((was, origin)) => merge(item, Some(&lossy[was]), Some(&whole[origin]), Some(current)),
                    None => Some(current),
                }
            });
            Some(items.collect())
        }
        (_, _, edited) => edited,
    }
}

/// Whether a merge member by member cannot mix two variants of an enum.
fn keeps_one_variant(shape: Shape, lossy: &Map<Value>, whole: &Map<Value>, current: &Map<Value>) -> bool {
    let Shape::Enum(shape) = shape else { return true };
    let Some(key) = shape.discriminator else { return lossy.keys().eq(whole.keys()) };
    if lossy.get(key) != whole.get(key) {
        return lossy.iter().all(|(name, value)| current.get(name) == Some(value));
    }
    let is_current = |variant: &&Field| current.get(key).and_then(Value::as_str) == Some(variant.name);
    let payload = shape.variants.iter().find(is_current).and_then(Field::inlined);
    payload.is_some_and(|payload| whole.keys().all(|name| name == key || payload.member(name).is_some()))
}

fn member_shape(parent: Shape, key: &str) -> Shape {
    let shape = match parent {
        Shape::Struct(shape) => shape.member(key).map(|field| field.shape),
        Shape::Enum(shape) => shape.member(key).map(|field| field.shape),
        Shape::Map(item) => Some(item),
        _ => None,
    };
    shape.map_or(Shape::Value, |shape| shape())
}

/// For each of `items`, which of `others` it is: an equal one, else the one with its `name`, else
/// the one that is left in its place and resembles it.
fn counterparts(items: &[Value], others: &[Value]) -> Vec<Option<usize>> {
    let mut found = vec![None; items.len()];
    let mut free = vec![true; others.len()];
    let identities: [fn(&Value) -> Option<String>; 2] =
        [|item| json::to_string(item).ok(), |item| item["name"].as_str().map(str::to_owned)];
    for identity in identities {
        let mut waiting: HashMap<String, VecDeque<usize>> = HashMap::new();
        for (at, other) in others.iter().enumerate().filter(|(at, _)| free[*at]) {
            identity(other).into_iter().for_each(|key| waiting.entry(key).or_default().push_back(at));
        }
        for (slot, item) in found.iter_mut().zip(items).filter(|(slot, _)| slot.is_none()) {
            *slot = identity(item).and_then(|key| waiting.get_mut(&key)?.pop_front());
            slot.iter().for_each(|&at| free[at] = false);
        }
    }
    if items.len() == others.len() {
        let left = (0..others.len()).filter(|&at| free[at]);
        for ((slot, item), at) in found.iter_mut().zip(items).filter(|(slot, _)| slot.is_none()).zip(left) {
            *slot = resembles(item, &others[at]).then_some(at);
        }
    }
    found
}

/// Whether two items may be one that was edited, rather than one that replaced the other.
fn resembles(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Map(ours), Value::Map(theirs)) => {
            let shares_a_member = ours.iter().any(|(key, value)| theirs.get(key) == Some(value));
            a["name"] == b["name"] && (shares_a_member || ours.is_empty() || theirs.is_empty())
        }
        _ => false,
    }
}
