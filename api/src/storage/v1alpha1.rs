// @generated from api/ledger by api/generator. Do not edit.

//! The types of `storage.k8s.io/v1alpha1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Map, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `storage.k8s.io/v1alpha1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<CSIStorageCapacity>()
        .resource::<VolumeAttachment>()
        .resource::<VolumeAttributesClass>()
        .meta_kinds(GroupVersion::from_static("storage.k8s.io", "v1alpha1"))
}

/// See [`CSIStorageCapacity` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#csistoragecapacity-v1alpha1-storage-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "storage.k8s.io", version = "v1alpha1", plural = "csistoragecapacities", namespaced)]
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

/// See [`VolumeAttachment` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumeattachment-v1alpha1-storage-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "storage.k8s.io", version = "v1alpha1", plural = "volumeattachments", cluster)]
#[object(subresources = [
    ("status", "storage.k8s.io", "v1alpha1", "VolumeAttachment", &["get", "patch", "update"]),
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

/// See [`VolumeAttachmentSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumeattachmentsource-v1alpha1-storage-k8s-io).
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

/// See [`VolumeAttachmentSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumeattachmentspec-v1alpha1-storage-k8s-io).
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

/// See [`VolumeAttachmentStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumeattachmentstatus-v1alpha1-storage-k8s-io).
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

/// See [`VolumeAttributesClass` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumeattributesclass-v1alpha1-storage-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "storage.k8s.io", version = "v1alpha1", plural = "volumeattributesclasses", cluster, short_names = ["vac"])]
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

/// See [`VolumeError` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumeerror-v1alpha1-storage-k8s-io).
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
