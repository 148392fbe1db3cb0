// @generated from api/ledger by api/generator. Do not edit.

//! The types of `storagemigration.k8s.io/v1beta1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `storagemigration.k8s.io/v1beta1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<StorageVersionMigration>()
        .meta_kinds(GroupVersion::from_static("storagemigration.k8s.io", "v1beta1"))
}

/// See [`StorageVersionMigration` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#storageversionmigration-v1beta1-storagemigration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "storagemigration.k8s.io", version = "v1beta1", plural = "storageversionmigrations", cluster)]
#[object(subresources = [
    ("status", "storagemigration.k8s.io", "v1beta1", "StorageVersionMigration", &["get", "patch", "update"]),
])]
#[object(conditions = meta::Condition)]
#[api(generated, debug)]
pub struct StorageVersionMigration {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: StorageVersionMigrationSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: StorageVersionMigrationStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`StorageVersionMigration`].
pub type StorageVersionMigrationList = meta::List<StorageVersionMigration>;

/// See [`StorageVersionMigrationSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#storageversionmigrationspec-v1beta1-storagemigration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct StorageVersionMigrationSpec {
    /// `resource`, required.
    #[api(tag = 1)]
    pub resource: meta::GroupResource,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`StorageVersionMigrationStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#storageversionmigrationstatus-v1beta1-storagemigration-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct StorageVersionMigrationStatus {
    /// `conditions`, keyed by `type`.
    #[api(tag = 1, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "type", list_keys = ["type"])]
    pub conditions: Vec<meta::Condition>,
    /// `resourceVersion`.
    #[api(tag = 2, omit_empty)]
    pub resource_version: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
