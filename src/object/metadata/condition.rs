//! [`Condition`], one observation about the state of an object.

use crate::object::values::Time;
use crate::{Reflect, Str, UnknownFields, string_enum};

/// One observation about the state of an object, as kept in `status.conditions`.
#[derive(Clone, Default, PartialEq, Eq, Hash, Reflect)]
#[api(debug)]
pub struct Condition {
    /// What was observed, such as `Ready`. It is unique within the list.
    #[api(tag = 1, max_length = 316)]
    #[api(
        pattern = r"^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$"
    )]
    pub r#type: Str,
    /// Whether it holds.
    #[api(tag = 2, values = ["True", "False", "Unknown"])]
    pub status: ConditionStatus,
    /// The `metadata.generation` that was looked at.
    #[api(tag = 3, omit_empty, minimum = 0)]
    pub observed_generation: i64,
    /// When `status` last changed.
    #[api(tag = 4)]
    pub last_transition_time: Time,
    /// Why, as one CamelCase word for programs.
    #[api(tag = 5, min_length = 1, max_length = 1024, pattern = "^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$")]
    pub reason: Str,
    /// Why, for people.
    #[api(tag = 6, max_length = 32768)]
    pub message: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

impl Condition {
    /// A condition whose transition time [`set`](Self::set) will fill in.
    pub fn new(r#type: &str, status: ConditionStatus, reason: &str, message: &str) -> Self {
        Self { r#type: r#type.into(), status, reason: reason.into(), message: message.into(), ..Self::default() }
    }

    /// The condition of this type among `conditions`. For those of any object, see
    /// [`Conditions`](crate::Conditions).
    pub fn find<'a>(conditions: &'a [Self], r#type: &str) -> Option<&'a Self> {
        conditions.iter().find(|condition| condition.r#type == r#type)
    }

    /// Adds `new`, or updates the condition of its type, and tells whether that is a change.
    ///
    /// The transition time moves only when the status does: to the time of `new`, or to now if
    /// that is zero.
    ///
    /// ```
    /// use apimachinery::meta::{Condition, ConditionStatus};
    ///
    /// let mut conditions = Vec::new();
    /// assert!(Condition::set(&mut conditions, Condition::new("Ready", ConditionStatus::FALSE, "Baking", "")));
    /// assert!(!Condition::find(&conditions, "Ready").unwrap().last_transition_time.is_zero());
    /// ```
    pub fn set(conditions: &mut Vec<Self>, mut new: Self) -> bool {
        if new.last_transition_time.is_zero() {
            new.last_transition_time = Time::now();
        }
        let Some(old) = conditions.iter_mut().find(|old| old.r#type == new.r#type) else {
            conditions.push(new);
            return true;
        };
        if old.status == new.status {
            new.last_transition_time = old.last_transition_time;
        }
        new._unknown = old._unknown.clone();
        let is_change = *old != new;
        *old = new;
        is_change
    }

    /// Removes the conditions of this type, and tells whether there were any.
    pub fn remove(conditions: &mut Vec<Self>, r#type: &str) -> bool {
        let count = conditions.len();
        conditions.retain(|condition| condition.r#type != r#type);
        conditions.len() < count
    }
}

string_enum! {
    /// Whether a condition holds.
    pub struct ConditionStatus {
        /// It holds.
        TRUE = "True",
        /// It does not hold.
        FALSE = "False",
        /// The observer cannot tell.
        UNKNOWN = "Unknown",
    }
}
