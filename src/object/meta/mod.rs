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

mod discovery;
mod list;
mod names;
mod options;
mod partial;
mod selector;
mod status;
mod status_build;
mod status_class;
mod status_conflict;
mod table;
mod views;
mod watch;

pub use discovery::{
    APIGroup, APIGroupList, APIResource, APIResourceList, APIVersions, GroupVersionForDiscovery, RootPaths,
    ServerAddressByClientCIDR,
};
pub use list::{List, ListItem};
pub use names::{GroupKind, GroupResource, GroupVersionKind, GroupVersionResource};
pub use options::{
    CreateOptions, DeleteOptions, DeletionPropagation, GetOptions, ListOptions, PatchOptions, Preconditions,
    ResourceVersionMatch, UpdateOptions,
};
pub use partial::PartialObjectMetadata;
pub use selector::{
    FieldSelectorOperator, FieldSelectorRequirement, LabelSelector, LabelSelectorOperator, LabelSelectorRequirement,
};
pub use status::{CauseType, Status, StatusCause, StatusDetails, StatusReason};
pub use status_conflict::ApplyConflict;
pub use table::{
    IncludeObjectPolicy, RowConditionType, Table, TableColumnDefinition, TableOptions, TableRow, TableRowCondition,
};
pub use watch::WatchEvent;

pub use super::metadata::{
    Condition, ConditionStatus, ListMeta, ManagedFieldsEntry, ManagedFieldsOperationType, ObjectMeta, OwnerReference,
    ShardInfo,
};
pub use super::values::{Duration, FieldsV1, IntOrString, MicroTime, Quantity, QuantityFormat, RawExtension, Time};
