//! [`Conditions`]: `status.conditions` of typed and untyped objects alike.

use super::{StoreMut, members};
use crate::base::findings::Wanted;
use crate::format::document::Reading;
use crate::format::model;
use crate::object::metadata::{Condition, ConditionStatus};
use crate::object::unseen;
use crate::reflect::{Mut, Ref};
use crate::{Error, ErrorKind, Limits, Map, Object, Result, Value};

const STATUS: &str = "status";
const CONDITIONS: &str = "conditions";

/// The `status.conditions` of any object: typed or not, and whatever the type of its conditions.
///
/// Members that [`Condition`] lacks, such as a Pod's `lastProbeTime`, stay as they are. For a list
/// of your own, see [`Condition::set`]. [`TypedConditions`](crate::TypedConditions) does the same for a typed
/// kind, without a `Result`.
///
/// ```
/// use apimachinery::meta::{Condition, ConditionStatus};
/// use apimachinery::{Conditions, Unstructured};
///
/// let mut object = Unstructured::default();
/// assert!(object.set_condition(Condition::new("Ready", ConditionStatus::TRUE, "Baked", ""))?);
/// assert!(!object.set_condition(Condition::new("Ready", ConditionStatus::TRUE, "Baked", ""))?);
/// assert!(object.is_condition_true("Ready")?);
/// # Ok::<(), apimachinery::Error>(())
/// ```
pub trait Conditions: Object {
    /// The condition of this type.
    fn condition(&self, r#type: &str) -> Result<Option<Condition>> {
        find(&read(self.erased_view())?, r#type).map(|found| found.map(|(_, condition)| condition))
    }

    /// Whether the condition of this type is there, and `True`.
    fn is_condition_true(&self, r#type: &str) -> Result<bool> {
        Ok(self.condition(r#type)?.is_some_and(|condition| condition.status == ConditionStatus::TRUE))
    }

    /// Adds or updates a condition by the rules of [`Condition::set`], and tells whether that is a
    /// change.
    fn set_condition(&mut self, condition: Condition) -> Result<bool> {
        let old = read(self.erased_view())?;
        let (index, existing) = find(&old, &condition.r#type)?.unzip();
        let mut one = Vec::from_iter(existing);
        if !Condition::set(&mut one, condition) {
            return Ok(false);
        }
        let mut new = old.clone();
        let entry = Value::from_typed(&one[0])?;
        match index {
            Some(index) => new[index] = entry,
            None => new.push(entry),
        }
        replace(self, old, new)
    }

    /// Removes the conditions of this type, and tells whether there were any.
    fn remove_condition(&mut self, r#type: &str) -> Result<bool> {
        let old = read(self.erased_view())?;
        let new: Vec<Value> = old.iter().filter(|entry| !has_type(entry, r#type)).cloned().collect();
        if new.len() == old.len() { Ok(false) } else { replace(self, old, new) }
    }
}

impl<T: Object + ?Sized> Conditions for T {}

fn has_type(entry: &Value, r#type: &str) -> bool {
    entry["type"].as_str() == Some(r#type)
}

fn find(entries: &[Value], r#type: &str) -> Result<Option<(usize, Condition)>> {
    let Some(index) = entries.iter().position(|entry| has_type(entry, r#type)) else { return Ok(None) };
    let condition = entries[index].to_typed().map_err(|error| in_conditions(error.in_item(index)))?;
    Ok(Some((index, condition)))
}

fn in_conditions(error: Error) -> Error {
    error.in_member(CONDITIONS).in_member(STATUS)
}

fn read(object: Ref<'_>) -> Result<Vec<Value>> {
    let conditions = match (object, object.member(STATUS)) {
        (_, Some(status @ Ref::Struct(..))) => {
            model::to_value(status.member(CONDITIONS).unwrap_or(Ref::Null), None, false)?
        }
        (_, Some(status)) => conditions_in(&model::to_value(status, None, false)?)?,
        (Ref::SerdeOnly(_), None) => conditions_in(&model::to_value(object, None, false)?[STATUS])?,
        (_, None) => Value::Null,
    };
    match conditions {
        Value::Null => Ok(Vec::new()),
        Value::List(entries) => Ok(entries.into()),
        other => Err(in_conditions(Error::mismatch("a list", other.type_name()))),
    }
}

fn conditions_in(status: &Value) -> Result<Value> {
    match status {
        Value::Null | Value::Map(_) => Ok(status[CONDITIONS].clone()),
        other => Err(Error::mismatch("an object", other.type_name()).in_member(STATUS)),
    }
}

/// A typed list may refuse `new` halfway, and then gets `old` back.
fn replace<T: Object + ?Sized>(object: &mut T, old: Vec<Value>, new: Vec<Value>) -> Result<bool> {
    let original = unseen::has_nameless(object.erased_view()).then(|| object.erased_clone());
    let outcome = write(object, new.into());
    if outcome.is_err() {
        write(object, old.clone().into())?;
    }
    if let Some(original) = original {
        unseen::restore_nameless(original.erased_view(), object.erased_place())?;
    }
    outcome?;
    // A type without `observedGeneration`, say, may have ignored the only difference.
    Ok(read(object.erased_view())? != old)
}

fn write<T: Object + ?Sized>(object: &mut T, conditions: Value) -> Result<()> {
    let mut reading = Reading::new(&Limits::DEFAULT, Wanted::Nothing, false);
    if let Some(StoreMut::Untyped(content)) = object.metadata_mut().map(|metadata| metadata.store_mut()) {
        put(content, conditions);
        return Ok(());
    }
    if let Some(place) = object.erased_place().into_field(STATUS).and_then(|status| status.into_field(CONDITIONS)) {
        return model::from_value(&conditions, place, &mut reading).map_err(in_conditions);
    }
    if let Ref::SerdeOnly(_) = object.erased_view() {
        members::check_lossless(object.erased_clone(), STATUS)?;
    }
    // The status is untyped, or only serde knows it: it is rewritten as a whole.
    let mut whole = model::to_value(object.erased_view(), None, false)?;
    put(whole.make_map(), conditions);
    match object.erased_place() {
        place @ Mut::SerdeOnly(_) => model::from_value(&whole, place, &mut reading)?,
        place => match place.into_field(STATUS).filter(|status| !matches!(status, Mut::Struct(..))) {
            Some(status) => model::from_value(&whole[STATUS], status, &mut reading)?,
            None => return Err(no_place()),
        },
    }
    let is_lost =
        read(object.erased_view())?.is_empty() && whole[STATUS][CONDITIONS] != Value::List(Default::default());
    if is_lost { Err(no_place()) } else { Ok(()) }
}

fn put(content: &mut Map<Value>, conditions: Value) {
    content.get_or_insert_with(STATUS, Value::default).make_map().insert(CONDITIONS, conditions);
}

fn no_place() -> Error {
    Error::new(ErrorKind::Unsupported, "the type has no status.conditions")
}
