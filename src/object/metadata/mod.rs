//! What objects and lists say about themselves. Users find these types in [`meta`](crate::meta).

mod condition;
mod list_meta;
mod object_meta;

pub use condition::{Condition, ConditionStatus};
pub use list_meta::{ListMeta, ShardInfo};
pub use object_meta::{ManagedFieldsEntry, ManagedFieldsOperationType, ObjectMeta, OwnerReference};
