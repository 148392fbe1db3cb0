// @generated from api/ledger by api/generator. Do not edit.

//! The types of `storage.k8s.io/v1beta1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Map, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `storage.k8s.io/v1beta1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<CSIDriver>()
        .resource::<CSINode>()
        .resource::<CSIStorageCapacity>()
        .resource::<StorageClass>()
        .resource::<VolumeAttachment>()
        .resource::<VolumeAttributesClass>()
        .meta_kinds(GroupVersion::from_static("storage.k8s.io", "v1beta1"))
}

/// See [`CSIDriver` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#csidriver-v1beta1-storage-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "storage.k8s.io", version = "v1beta1", plural = "csidrivers", cluster)]
#[api(generated, debug)]
pub struct CSIDriver {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2)]
    pub spec: CSIDriverSpec,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`CSIDriver`].
pub type CSIDriverList = meta::List<CSIDriver>;

/// See [`CSIDriverSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#csidriverspec-v1beta1-storage-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CSIDriverSpec {
    /// `attachRequired`.
    #[api(tag = 1, omit_empty)]
    pub attach_required: Option<bool>,
    /// `podInfoOnMount`.
    #[api(tag = 2, omit_empty)]
    pub pod_info_on_mount: Option<bool>,
    /// `volumeLifecycleModes`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub volume_lifecycle_modes: Vec<VolumeLifecycleMode>,
    /// `storageCapacity`.
    #[api(tag = 4, omit_empty)]
    pub storage_capacity: Option<bool>,
    /// `fsGroupPolicy`.
    #[api(tag = 5, omit_empty)]
    pub fs_group_policy: Option<FSGroupPolicy>,
    /// `tokenRequests`.
    #[api(tag = 6, omit_empty, list_type = "atomic")]
    pub token_requests: Vec<TokenRequest>,
    /// `requiresRepublish`.
    #[api(tag = 7, omit_empty)]
    pub requires_republish: Option<bool>,
    /// `seLinuxMount`.
    #[api(tag = 8, omit_empty)]
    pub se_linux_mount: Option<bool>,
    /// `nodeAllocatableUpdatePeriodSeconds`.
    #[api(tag = 9, omit_empty)]
    pub node_allocatable_update_period_seconds: Option<i64>,
    /// `serviceAccountTokenInSecrets`.
    #[api(tag = 10, omit_empty)]
    pub service_account_token_in_secrets: Option<bool>,
    /// `preventPodSchedulingIfMissing`.
    #[api(tag = 11, omit_empty)]
    pub prevent_pod_scheduling_if_missing: Option<bool>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CSINode` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#csinode-v1beta1-storage-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "storage.k8s.io", version = "v1beta1", plural = "csinodes", cluster)]
#[object(subresources = [
    ("status", "storage.k8s.io", "v1beta1", "CSINode", &["get", "patch", "update"]),
])]
#[api(generated, debug)]
pub struct CSINode {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2)]
    pub spec: CSINodeSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: CSINodeStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CSINodeDriver` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#csinodedriver-v1beta1-storage-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CSINodeDriver {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `nodeID`, required.
    #[api(tag = 2, rename = "nodeID")]
    pub node_id: Str,
    /// `topologyKeys`.
    #[api(tag = 3, nullable, optional, list_type = "atomic")]
    pub topology_keys: Vec<Str>,
    /// `allocatable`.
    #[api(tag = 4, omit_empty)]
    pub allocatable: Option<Box<VolumeNodeResources>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`CSINode`].
pub type CSINodeList = meta::List<CSINode>;

/// See [`CSINodeSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#csinodespec-v1beta1-storage-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CSINodeSpec {
    /// `drivers`, required, keyed by `name`.
    #[api(tag = 1, nullable, list_type = "map", patch_strategy = "merge", merge_key = "name", list_keys = ["name"])]
    pub drivers: Vec<CSINodeDriver>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CSINodeStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#csinodestatus-v1beta1-storage-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CSINodeStatus {
    /// `storageHealth`, keyed by `name`.
    #[api(tag = 1, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "name", list_keys = ["name"])]
    pub storage_health: Vec<StorageHealth>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CSIStorageCapacity` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#csistoragecapacity-v1beta1-storage-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "storage.k8s.io", version = "v1beta1", plural = "csistoragecapacities", namespaced)]
#[api(generated, debug)]
pub struct CSIStorageCapacity {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `nodeTopology`.
    #[api(tag = 2, omit_empty)]
    pub node_topology: Option<Box<meta::LabelSelector>>,
    /// `storageClassName`, required.
    #[api(tag = 3)]
    pub storage_class_name: Str,
    /// `capacity`.
    #[api(tag = 4, omit_empty)]
    pub capacity: Option<meta::Quantity>,
    /// `maximumVolumeSize`.
    #[api(tag = 5, omit_empty)]
    pub maximum_volume_size: Option<meta::Quantity>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`CSIStorageCapacity`].
pub type CSIStorageCapacityList = meta::List<CSIStorageCapacity>;

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct FSGroupPolicy {
        /// `"ReadWriteOnceWithFSType"`
        READ_WRITE_ONCE_WITH_FS_TYPE = "ReadWriteOnceWithFSType",
        /// `"File"`
        FILE = "File",
        /// `"None"`
        NONE = "None",
    }
}

/// See [`StorageClass` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#storageclass-v1beta1-storage-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "storage.k8s.io", version = "v1beta1", plural = "storageclasses", cluster, short_names = ["sc"])]
#[api(generated, debug)]
pub struct StorageClass {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `provisioner`, required.
    #[api(tag = 2)]
    pub provisioner: Str,
    /// `parameters`.
    #[api(tag = 3, omit_empty)]
    pub parameters: Map<Str>,
    /// `reclaimPolicy`.
    #[api(tag = 4, omit_empty)]
    pub reclaim_policy: Option<crate::core::v1::PersistentVolumeReclaimPolicy>,
    /// `mountOptions`.
    #[api(tag = 5, omit_empty, list_type = "atomic")]
    pub mount_options: Vec<Str>,
    /// `allowVolumeExpansion`.
    #[api(tag = 6, omit_empty)]
    pub allow_volume_expansion: Option<bool>,
    /// `volumeBindingMode`.
    #[api(tag = 7, omit_empty)]
    pub volume_binding_mode: Option<VolumeBindingMode>,
    /// `allowedTopologies`.
    #[api(tag = 8, omit_empty, list_type = "atomic")]
    pub allowed_topologies: Vec<crate::core::v1::TopologySelectorTerm>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`StorageClass`].
pub type StorageClassList = meta::List<StorageClass>;

/// See [`StorageHealth` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#storagehealth-v1beta1-storage-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct StorageHealth {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `healthConditions`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub health_conditions: Vec<StorageHealthCondition>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`StorageHealthCondition` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#storagehealthcondition-v1beta1-storage-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct StorageHealthCondition {
    /// `status`, required.
    #[api(tag = 1)]
    pub status: StorageHealthStatusType,
    /// `reason`, required.
    #[api(tag = 2)]
    pub reason: Str,
    /// `message`.
    #[api(tag = 3, omit_empty)]
    pub message: Str,
    /// `accessMode`.
    #[api(tag = 4, omit_empty)]
    pub access_mode: Option<crate::core::v1::PersistentVolumeAccessMode>,
    /// `volumeMode`.
    #[api(tag = 5, omit_empty)]
    pub volume_mode: Option<crate::core::v1::PersistentVolumeMode>,
    /// `lastTransitionTime`.
    #[api(tag = 6, omit_empty)]
    pub last_transition_time: meta::Time,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct StorageHealthStatusType {
        /// `"StorageUnreachable"`
        STORAGE_UNREACHABLE = "StorageUnreachable",
        /// `"StorageDegraded"`
        STORAGE_DEGRADED = "StorageDegraded",
    }
}

/// See [`TokenRequest` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#tokenrequest-v1beta1-storage-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct TokenRequest {
    /// `audience`, required.
    #[api(tag = 1)]
    pub audience: Str,
    /// `expirationSeconds`.
    #[api(tag = 2, omit_empty)]
    pub expiration_seconds: Option<i64>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`VolumeAttachment` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumeattachment-v1beta1-storage-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "storage.k8s.io", version = "v1beta1", plural = "volumeattachments", cluster)]
#[object(subresources = [
    ("status", "storage.k8s.io", "v1beta1", "VolumeAttachment", &["get", "patch", "update"]),
])]
#[api(generated, debug)]
pub struct VolumeAttachment {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2)]
    pub spec: VolumeAttachmentSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: VolumeAttachmentStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`VolumeAttachment`].
pub type VolumeAttachmentList = meta::List<VolumeAttachment>;

/// See [`VolumeAttachmentSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumeattachmentsource-v1beta1-storage-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct VolumeAttachmentSource {
    /// `persistentVolumeName`.
    #[api(tag = 1, omit_empty)]
    pub persistent_volume_name: Option<Str>,
    /// `inlineVolumeSpec`.
    #[api(tag = 2, omit_empty)]
    pub inline_volume_spec: Option<Box<crate::core::v1::PersistentVolumeSpec>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`VolumeAttachmentSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumeattachmentspec-v1beta1-storage-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct VolumeAttachmentSpec {
    /// `attacher`, required.
    #[api(tag = 1)]
    pub attacher: Str,
    /// `source`, required.
    #[api(tag = 2)]
    pub source: VolumeAttachmentSource,
    /// `nodeName`, required.
    #[api(tag = 3)]
    pub node_name: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`VolumeAttachmentStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumeattachmentstatus-v1beta1-storage-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct VolumeAttachmentStatus {
    /// `attached`, required.
    #[api(tag = 1)]
    pub attached: bool,
    /// `attachmentMetadata`.
    #[api(tag = 2, omit_empty)]
    pub attachment_metadata: Map<Str>,
    /// `attachError`.
    #[api(tag = 3, omit_empty)]
    pub attach_error: Option<Box<VolumeError>>,
    /// `detachError`.
    #[api(tag = 4, omit_empty)]
    pub detach_error: Option<Box<VolumeError>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`VolumeAttributesClass` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumeattributesclass-v1beta1-storage-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "storage.k8s.io", version = "v1beta1", plural = "volumeattributesclasses", cluster, short_names = ["vac"])]
#[api(generated, debug)]
pub struct VolumeAttributesClass {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `driverName`, required.
    #[api(tag = 2)]
    pub driver_name: Str,
    /// `parameters`.
    #[api(tag = 3, omit_empty)]
    pub parameters: Map<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`VolumeAttributesClass`].
pub type VolumeAttributesClassList = meta::List<VolumeAttributesClass>;

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct VolumeBindingMode {
        /// `"Immediate"`
        IMMEDIATE = "Immediate",
        /// `"WaitForFirstConsumer"`
        WAIT_FOR_FIRST_CONSUMER = "WaitForFirstConsumer",
    }
}

/// See [`VolumeError` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumeerror-v1beta1-storage-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct VolumeError {
    /// `time`.
    #[api(tag = 1, omit_empty)]
    pub time: meta::Time,
    /// `message`.
    #[api(tag = 2, omit_empty)]
    pub message: Str,
    /// `errorCode`.
    #[api(tag = 3, omit_empty)]
    pub error_code: Option<i32>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct VolumeLifecycleMode {
        /// `"Persistent"`
        PERSISTENT = "Persistent",
        /// `"Ephemeral"`
        EPHEMERAL = "Ephemeral",
    }
}

/// See [`VolumeNodeResources` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumenoderesources-v1beta1-storage-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct VolumeNodeResources {
    /// `count`.
    #[api(tag = 1, omit_empty)]
    pub count: Option<i32>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
