//! The types that all API groups share: Go's `meta/v1`, with `Quantity`, `IntOrString` and
//! `RawExtension`.
//!
//! | For | Types |
//! |---|---|
//! | Metadata | [`ObjectMeta`], [`ListMeta`], [`OwnerReference`], [`Condition`], [`LabelSelector`] |
//! | Values | [`Quantity`], [`Time`], [`MicroTime`], [`Duration`], [`IntOrString`], [`RawExtension`] |
//! | Requests | [`ListOptions`], [`GetOptions`], [`CreateOptions`], [`UpdateOptions`], [`PatchOptions`], [`DeleteOptions`] |
//! | Responses | [`List`], [`Status`], [`WatchEvent`], [`Table`], [`PartialObjectMetadata`] |
//! | Discovery | [`APIVersions`], [`APIGroupList`], [`APIResourceList`] |
//!
//! Kubernetes adds fields to these structs, so end their literals in `..Default::default()`.

mod condition;
mod discovery;
mod duration;
mod int_or_string;
mod list;
mod list_meta;
mod names;
mod object_meta;
mod options;
pub(crate) mod owners;
mod partial;
mod quantity;
mod raw;
mod scalar;
mod selector;
mod status;
mod status_build;
mod status_class;
mod status_conflict;
mod table;
mod time;
mod views;
mod watch;

pub use condition::{Condition, ConditionStatus};
pub use discovery::{
    APIGroup, APIGroupList, APIResource, APIResourceList, APIVersions, GroupVersionForDiscovery, RootPaths,
    ServerAddressByClientCIDR,
};
pub use duration::Duration;
pub use int_or_string::IntOrString;
pub use list::{List, ListItem};
pub use list_meta::{ListMeta, ShardInfo};
pub use names::{GroupKind, GroupResource, GroupVersionKind, GroupVersionResource};
pub use object_meta::{ManagedFieldsEntry, ManagedFieldsOperationType, ObjectMeta, OwnerReference};
pub use options::{
    CreateOptions, DeleteOptions, DeletionPropagation, GetOptions, ListOptions, PatchOptions, Preconditions,
    ResourceVersionMatch, UpdateOptions,
};
pub use partial::PartialObjectMetadata;
pub use quantity::{Quantity, QuantityFormat};
pub use raw::{FieldsV1, RawExtension};
pub use selector::{
    FieldSelectorOperator, FieldSelectorRequirement, LabelSelector, LabelSelectorOperator, LabelSelectorRequirement,
};
pub use status::{CauseType, Status, StatusCause, StatusDetails, StatusReason};
pub use status_conflict::ApplyConflict;
pub use table::{
    IncludeObjectPolicy, RowConditionType, Table, TableColumnDefinition, TableOptions, TableRow, TableRowCondition,
};
pub use time::{MicroTime, Time};
pub use watch::WatchEvent;
