//! [`Condition`], one observation about the state of an object.

use super::Time;
use crate::{Reflect, Str, UnknownFields, string_enum};

/// One observation about the state of an object, as kept in `status.conditions`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Reflect)]
pub struct Condition {
    /// What was observed, such as `Ready`. It is unique within the list.
    #[api(tag = 1)]
    pub r#type: Str,
    /// Whether it holds.
    #[api(tag = 2)]
    pub status: ConditionStatus,
    /// The `metadata.generation` that was looked at.
    #[api(tag = 3, omit_empty)]
    pub observed_generation: i64,
    /// When `status` last changed.
    #[api(tag = 4)]
    pub last_transition_time: Time,
    /// Why, as one CamelCase word for programs.
    #[api(tag = 5)]
    pub reason: Str,
    /// Why, for people.
    #[api(tag = 6)]
    pub message: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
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
