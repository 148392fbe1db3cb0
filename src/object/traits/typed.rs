//! Access to the metadata and the conditions of typed objects, which cannot fail.

use std::any::Any;

use super::{Kind, Metadata, StoredObject};
use crate::object::metadata::ObjectMeta;
use crate::object::values::Time;
use crate::reflect::{Mut, Ref, StructShape};
use crate::{Reflect, Str};

const TRANSITION_TIME: &str = "lastTransitionTime";

/// A kind whose metadata is an [`ObjectMeta`]. It gives generic code what `pod.metadata` gives
/// code for one kind. Only `#[derive(Object)]` may implement it.
///
/// ```
/// use apimachinery::{TypedMetadata, meta::PartialObjectMetadata};
///
/// fn adopt(object: &mut impl TypedMetadata) -> bool {
///     object.meta_mut().labels.insert("managed-by", "pizzeria".into());
///     object.meta_mut().insert_finalizer("example.com/oven")
/// }
///
/// let mut object = PartialObjectMetadata::default();
/// assert!(adopt(&mut object));
/// assert!(object.meta().contains_finalizer("example.com/oven"));
/// ```
#[diagnostic::on_unimplemented(note = "it takes `#[derive(Reflect, Object)]` and a field `metadata: ObjectMeta`")]
pub trait TypedMetadata: Kind + Metadata + StoredObject {
    /// The metadata.
    fn meta(&self) -> &ObjectMeta;

    /// The metadata, to edit.
    fn meta_mut(&mut self) -> &mut ObjectMeta;
}

/// A kind with a list `status.conditions`. The built-in kinds have this trait, and yours get it
/// from `#[object(conditions = Condition)]`.
///
/// ```
/// use apimachinery::meta::{Condition, ConditionStatus, ObjectMeta};
/// use apimachinery::{Object, Reflect, TypedConditions};
///
/// #[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
/// #[object(group = "example.com", version = "v1", conditions = Condition)]
/// struct Pizza {
///     metadata: ObjectMeta,
///     status: Option<PizzaStatus>,
/// }
///
/// #[derive(Clone, Debug, Default, PartialEq, Reflect)]
/// struct PizzaStatus {
///     conditions: Vec<Condition>,
/// }
///
/// let mut pizza = Pizza::default();
/// assert!(pizza.insert_condition(Condition::new("Ready", ConditionStatus::TRUE, "Baked", "")));
/// assert!(pizza.condition_holds("Ready"));
/// ```
#[diagnostic::on_unimplemented(note = "add `conditions = Condition` to the `#[object]` of `{Self}`")]
pub trait TypedConditions: Kind {
    /// The type of the items: [`Condition`](crate::meta::Condition), or a struct with a `type` and a
    /// `status` such as `PodCondition`.
    type Condition: Reflect + PartialEq;

    /// The conditions. There are none without a status.
    fn conditions(&self) -> &[Self::Condition];

    /// The conditions, to edit. An absent status is created.
    fn conditions_mut(&mut self) -> &mut Vec<Self::Condition>;

    /// The condition of this type.
    fn find_condition(&self, r#type: &str) -> Option<&Self::Condition> {
        self.conditions().iter().find(|condition| text(condition.view(), "type") == r#type)
    }

    /// Whether the condition of this type is there, and `True`.
    fn condition_holds(&self, r#type: &str) -> bool {
        self.find_condition(r#type).is_some_and(|condition| text(condition.view(), "status") == "True")
    }

    /// Adds `new`, or updates the condition of its type, and tells whether that is a change.
    ///
    /// The transition time moves only when the status does: to the time of `new`, or to now if
    /// that is unset.
    fn insert_condition(&mut self, mut new: Self::Condition) -> bool {
        let r#type = text(new.view(), "type");
        let conditions = self.conditions_mut();
        let old = conditions.iter_mut().find(|old| text(old.view(), "type") == r#type);

        let time = match &old {
            Some(old) if text(old.view(), "status") == text(new.view(), "status") => transition_time(old.view()),
            _ => transition_time(new.view()).or_else(|| Some(Time::now())),
        };
        if let Some(place) = new.place().into_field(TRANSITION_TIME) {
            set_time(place, time);
        }

        let Some(old) = old else {
            conditions.push(new);
            return true;
        };
        copy_unknown_fields(old.view(), new.place());
        let is_change = *old != new;
        *old = new;
        is_change
    }

    /// Removes the conditions of this type, and tells whether there were any.
    fn drop_condition(&mut self, r#type: &str) -> bool {
        if self.find_condition(r#type).is_none() {
            return false;
        }
        self.conditions_mut().retain(|condition| text(condition.view(), "type") != r#type);
        true
    }
}

fn text(condition: Ref<'_>, name: &str) -> Str {
    condition.member(name).and_then(Ref::to_text).unwrap_or_default()
}

fn transition_time(condition: Ref<'_>) -> Option<Time> {
    let Some(Ref::Scalar(scalar)) = condition.member(TRANSITION_TIME) else { return None };
    (scalar as &dyn Any).downcast_ref::<Time>().copied().filter(|time| !time.is_zero())
}

/// Sets a `Time` or an `Option<Time>`. A field of another type is the caller's to fill.
fn set_time(place: Mut<'_>, time: Option<Time>) {
    match place {
        Mut::Option(option) => {
            let was_set = option.get_mut().is_some();
            let is_time = matches!(option.get_or_zero(), Mut::Scalar(it) if (it as &dyn Any).is::<Time>());
            if is_time && time.is_some() {
                set_time(option.get_or_zero(), time);
            } else if is_time || !was_set {
                option.clear();
            }
        }
        Mut::Scalar(scalar) => {
            if let Some(field) = (scalar as &mut dyn Any).downcast_mut::<Time>() {
                *field = time.unwrap_or_default();
            }
        }
        _ => {}
    }
}

/// Keeps what a newer server has put into the condition.
fn copy_unknown_fields(old: Ref<'_>, new: Mut<'_>) {
    if let (Ref::Struct(_, old), Mut::Struct(_, new)) = (old, new)
        && let (Ref::Unknown(old), Mut::Unknown(new)) =
            (old.field(StructShape::UNKNOWN), new.field_mut(StructShape::UNKNOWN))
    {
        *new = old.clone();
    }
}
