// @generated from api/ledger by api/generator. Do not edit.

//! The types of `v1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{Bytes, GroupVersion, Map, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `v1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .create_only_resource::<Binding>()
        .resource::<ComponentStatus>()
        .resource::<ConfigMap>()
        .resource::<Endpoints>()
        .resource::<Event>()
        .resource::<LimitRange>()
        .kind::<List>()
        .resource::<Namespace>()
        .resource::<Node>()
        .kind::<NodeProxyOptions>()
        .resource::<PersistentVolume>()
        .resource::<PersistentVolumeClaim>()
        .resource::<Pod>()
        .kind::<PodAttachOptions>()
        .kind::<PodExecOptions>()
        .kind::<PodLogOptions>()
        .kind::<PodPortForwardOptions>()
        .kind::<PodProxyOptions>()
        .kind::<PodStatusResult>()
        .resource::<PodTemplate>()
        .kind::<RangeAllocation>()
        .resource::<ReplicationController>()
        .resource::<ResourceQuota>()
        .resource::<Secret>()
        .kind::<SerializedReference>()
        .resource::<Service>()
        .resource::<ServiceAccount>()
        .kind::<ServiceProxyOptions>()
        .meta_kinds(GroupVersion::from_static("", "v1"))
}

/// See [`AWSElasticBlockStoreVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#awselasticblockstorevolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct AWSElasticBlockStoreVolumeSource {
    /// `volumeID`, required.
    #[api(tag = 1, rename = "volumeID")]
    pub volume_id: Str,
    /// `fsType`.
    #[api(tag = 2, omit_empty)]
    pub fs_type: Str,
    /// `partition`.
    #[api(tag = 3, omit_empty)]
    pub partition: i32,
    /// `readOnly`.
    #[api(tag = 4, omit_empty)]
    pub read_only: bool,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`Affinity` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#affinity-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct Affinity {
    /// `nodeAffinity`.
    #[api(tag = 1, omit_empty)]
    pub node_affinity: Option<Box<NodeAffinity>>,
    /// `podAffinity`.
    #[api(tag = 2, omit_empty)]
    pub pod_affinity: Option<Box<PodAffinity>>,
    /// `podAntiAffinity`.
    #[api(tag = 3, omit_empty)]
    pub pod_anti_affinity: Option<Box<PodAntiAffinity>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`AppArmorProfile` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#apparmorprofile-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct AppArmorProfile {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: AppArmorProfileType,
    /// `localhostProfile`.
    #[api(tag = 2, omit_empty)]
    pub localhost_profile: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct AppArmorProfileType {
        /// `"Unconfined"`
        UNCONFINED = "Unconfined",
        /// `"RuntimeDefault"`
        RUNTIME_DEFAULT = "RuntimeDefault",
        /// `"Localhost"`
        LOCALHOST = "Localhost",
    }
}

/// See [`AttachedVolume` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#attachedvolume-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct AttachedVolume {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `devicePath`, required.
    #[api(tag = 2)]
    pub device_path: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct AzureDataDiskCachingMode {
        /// `"None"`
        NONE = "None",
        /// `"ReadOnly"`
        READ_ONLY = "ReadOnly",
        /// `"ReadWrite"`
        READ_WRITE = "ReadWrite",
    }
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct AzureDataDiskKind {
        /// `"Shared"`
        SHARED = "Shared",
        /// `"Dedicated"`
        DEDICATED = "Dedicated",
        /// `"Managed"`
        MANAGED = "Managed",
    }
}

/// See [`AzureDiskVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#azurediskvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct AzureDiskVolumeSource {
    /// `diskName`, required.
    #[api(tag = 1)]
    pub disk_name: Str,
    /// `diskURI`, required.
    #[api(tag = 2, rename = "diskURI")]
    pub disk_uri: Str,
    /// `cachingMode`, which the server defaults to `"ReadWrite"`.
    #[api(tag = 3, omit_empty, schema_default = "ReadWrite")]
    pub caching_mode: Option<AzureDataDiskCachingMode>,
    /// `fsType`, which the server defaults to `"ext4"`.
    #[api(tag = 4, omit_empty, schema_default = "ext4")]
    pub fs_type: Option<Str>,
    /// `readOnly`, which the server defaults to `false`.
    #[api(tag = 5, omit_empty, schema_default = false)]
    pub read_only: Option<bool>,
    /// `kind`, which the server defaults to `"Shared"`.
    #[api(tag = 6, omit_empty, schema_default = "Shared")]
    pub kind: Option<AzureDataDiskKind>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`AzureFilePersistentVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#azurefilepersistentvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct AzureFilePersistentVolumeSource {
    /// `secretName`, required.
    #[api(tag = 1)]
    pub secret_name: Str,
    /// `shareName`, required.
    #[api(tag = 2)]
    pub share_name: Str,
    /// `readOnly`.
    #[api(tag = 3, omit_empty)]
    pub read_only: bool,
    /// `secretNamespace`.
    #[api(tag = 4, nullable)]
    pub secret_namespace: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`AzureFileVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#azurefilevolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct AzureFileVolumeSource {
    /// `secretName`, required.
    #[api(tag = 1)]
    pub secret_name: Str,
    /// `shareName`, required.
    #[api(tag = 2)]
    pub share_name: Str,
    /// `readOnly`.
    #[api(tag = 3, omit_empty)]
    pub read_only: bool,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`Binding` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#binding-v1-core).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1", plural = "bindings", namespaced)]
#[api(generated, debug)]
pub struct Binding {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `target`, required.
    #[api(tag = 2)]
    pub target: ObjectReference,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CSIPersistentVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#csipersistentvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CSIPersistentVolumeSource {
    /// `driver`, required.
    #[api(tag = 1)]
    pub driver: Str,
    /// `volumeHandle`, required.
    #[api(tag = 2)]
    pub volume_handle: Str,
    /// `readOnly`.
    #[api(tag = 3, omit_empty)]
    pub read_only: bool,
    /// `fsType`.
    #[api(tag = 4, omit_empty)]
    pub fs_type: Str,
    /// `volumeAttributes`.
    #[api(tag = 5, omit_empty)]
    pub volume_attributes: Map<Str>,
    /// `controllerPublishSecretRef`.
    #[api(tag = 6, omit_empty)]
    pub controller_publish_secret_ref: Option<Box<SecretReference>>,
    /// `nodeStageSecretRef`.
    #[api(tag = 7, omit_empty)]
    pub node_stage_secret_ref: Option<Box<SecretReference>>,
    /// `nodePublishSecretRef`.
    #[api(tag = 8, omit_empty)]
    pub node_publish_secret_ref: Option<Box<SecretReference>>,
    /// `controllerExpandSecretRef`.
    #[api(tag = 9, omit_empty)]
    pub controller_expand_secret_ref: Option<Box<SecretReference>>,
    /// `nodeExpandSecretRef`.
    #[api(tag = 10, omit_empty)]
    pub node_expand_secret_ref: Option<Box<SecretReference>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CSIVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#csivolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CSIVolumeSource {
    /// `driver`, required.
    #[api(tag = 1)]
    pub driver: Str,
    /// `readOnly`.
    #[api(tag = 2, omit_empty)]
    pub read_only: Option<bool>,
    /// `fsType`.
    #[api(tag = 3, omit_empty)]
    pub fs_type: Option<Str>,
    /// `volumeAttributes`.
    #[api(tag = 4, omit_empty)]
    pub volume_attributes: Map<Str>,
    /// `nodePublishSecretRef`.
    #[api(tag = 5, omit_empty)]
    pub node_publish_secret_ref: Option<Box<LocalObjectReference>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`Capabilities` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#capabilities-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct Capabilities {
    /// `add`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub add: Vec<Str>,
    /// `drop`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub drop: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CephFSPersistentVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#cephfspersistentvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CephFSPersistentVolumeSource {
    /// `monitors`, required.
    #[api(tag = 1, nullable, list_type = "atomic")]
    pub monitors: Vec<Str>,
    /// `path`.
    #[api(tag = 2, omit_empty)]
    pub path: Str,
    /// `user`.
    #[api(tag = 3, omit_empty)]
    pub user: Str,
    /// `secretFile`.
    #[api(tag = 4, omit_empty)]
    pub secret_file: Str,
    /// `secretRef`.
    #[api(tag = 5, omit_empty)]
    pub secret_ref: Option<Box<SecretReference>>,
    /// `readOnly`.
    #[api(tag = 6, omit_empty)]
    pub read_only: bool,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CephFSVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#cephfsvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CephFSVolumeSource {
    /// `monitors`, required.
    #[api(tag = 1, nullable, list_type = "atomic")]
    pub monitors: Vec<Str>,
    /// `path`.
    #[api(tag = 2, omit_empty)]
    pub path: Str,
    /// `user`.
    #[api(tag = 3, omit_empty)]
    pub user: Str,
    /// `secretFile`.
    #[api(tag = 4, omit_empty)]
    pub secret_file: Str,
    /// `secretRef`.
    #[api(tag = 5, omit_empty)]
    pub secret_ref: Option<Box<LocalObjectReference>>,
    /// `readOnly`.
    #[api(tag = 6, omit_empty)]
    pub read_only: bool,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CinderPersistentVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#cinderpersistentvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CinderPersistentVolumeSource {
    /// `volumeID`, required.
    #[api(tag = 1, rename = "volumeID")]
    pub volume_id: Str,
    /// `fsType`.
    #[api(tag = 2, omit_empty)]
    pub fs_type: Str,
    /// `readOnly`.
    #[api(tag = 3, omit_empty)]
    pub read_only: bool,
    /// `secretRef`.
    #[api(tag = 4, omit_empty)]
    pub secret_ref: Option<Box<SecretReference>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CinderVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#cindervolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CinderVolumeSource {
    /// `volumeID`, required.
    #[api(tag = 1, rename = "volumeID")]
    pub volume_id: Str,
    /// `fsType`.
    #[api(tag = 2, omit_empty)]
    pub fs_type: Str,
    /// `readOnly`.
    #[api(tag = 3, omit_empty)]
    pub read_only: bool,
    /// `secretRef`.
    #[api(tag = 4, omit_empty)]
    pub secret_ref: Option<Box<LocalObjectReference>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ClaimResourceStatus {
        /// `"ControllerResizeInProgress"`
        CONTROLLER_RESIZE_IN_PROGRESS = "ControllerResizeInProgress",
        /// `"ControllerResizeInfeasible"`
        CONTROLLER_RESIZE_INFEASIBLE = "ControllerResizeInfeasible",
        /// `"NodeResizePending"`
        NODE_RESIZE_PENDING = "NodeResizePending",
        /// `"NodeResizeInProgress"`
        NODE_RESIZE_IN_PROGRESS = "NodeResizeInProgress",
        /// `"NodeResizeInfeasible"`
        NODE_RESIZE_INFEASIBLE = "NodeResizeInfeasible",
    }
}

/// See [`ClientIPConfig` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#clientipconfig-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ClientIPConfig {
    /// `timeoutSeconds`.
    #[api(tag = 1, omit_empty)]
    pub timeout_seconds: Option<i32>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ClusterTrustBundleProjection` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#clustertrustbundleprojection-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ClusterTrustBundleProjection {
    /// `name`.
    #[api(tag = 1, omit_empty)]
    pub name: Option<Str>,
    /// `signerName`.
    #[api(tag = 2, omit_empty)]
    pub signer_name: Option<Str>,
    /// `labelSelector`.
    #[api(tag = 3, omit_empty)]
    pub label_selector: Option<Box<meta::LabelSelector>>,
    /// `optional`.
    #[api(tag = 5, omit_empty)]
    pub optional: Option<bool>,
    /// `path`, required.
    #[api(tag = 4)]
    pub path: Str,
    /// `user`.
    #[api(tag = 6, omit_empty)]
    pub user: Option<i64>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ComponentCondition` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#componentcondition-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ComponentCondition {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: ComponentConditionType,
    /// `status`, required.
    #[api(tag = 2)]
    pub status: ConditionStatus,
    /// `message`.
    #[api(tag = 3, omit_empty)]
    pub message: Str,
    /// `error`.
    #[api(tag = 4, omit_empty)]
    pub error: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ComponentConditionType {
        /// `"Healthy"`
        HEALTHY = "Healthy",
    }
}

/// See [`ComponentStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#componentstatus-v1-core).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1", plural = "componentstatuses", cluster, short_names = ["cs"])]
#[api(generated, debug)]
pub struct ComponentStatus {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `conditions`, keyed by `type`.
    #[api(tag = 2, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "type", list_keys = ["type"])]
    pub conditions: Vec<ComponentCondition>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`ComponentStatus`].
pub type ComponentStatusList = meta::List<ComponentStatus>;

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ConditionStatus {
        /// `"True"`
        TRUE = "True",
        /// `"False"`
        FALSE = "False",
        /// `"Unknown"`
        UNKNOWN = "Unknown",
    }
}

/// See [`ConfigMap` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#configmap-v1-core).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1", plural = "configmaps", namespaced, short_names = ["cm"])]
#[api(generated, debug)]
pub struct ConfigMap {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `immutable`.
    #[api(tag = 4, omit_empty)]
    pub immutable: Option<bool>,
    /// `data`.
    #[api(tag = 2, omit_empty)]
    pub data: Map<Str>,
    /// `binaryData`.
    #[api(tag = 3, omit_empty)]
    pub binary_data: Map<Bytes>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ConfigMapEnvSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#configmapenvsource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ConfigMapEnvSource {
    /// Fields that appear directly in this object.
    #[api(tag = 1, inline)]
    pub local_object_reference: LocalObjectReference,
    /// `optional`.
    #[api(tag = 2, omit_empty)]
    pub optional: Option<bool>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ConfigMapKeySelector` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#configmapkeyselector-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, map_type = "atomic")]
pub struct ConfigMapKeySelector {
    /// Fields that appear directly in this object.
    #[api(tag = 1, inline)]
    pub local_object_reference: LocalObjectReference,
    /// `key`, required.
    #[api(tag = 2)]
    pub key: Str,
    /// `optional`.
    #[api(tag = 3, omit_empty)]
    pub optional: Option<bool>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`ConfigMap`].
pub type ConfigMapList = meta::List<ConfigMap>;

/// See [`ConfigMapNodeConfigSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#configmapnodeconfigsource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ConfigMapNodeConfigSource {
    /// `namespace`, required.
    #[api(tag = 1)]
    pub namespace: Str,
    /// `name`, required.
    #[api(tag = 2)]
    pub name: Str,
    /// `uid`.
    #[api(tag = 3, omit_empty)]
    pub uid: Str,
    /// `resourceVersion`.
    #[api(tag = 4, omit_empty)]
    pub resource_version: Str,
    /// `kubeletConfigKey`, required.
    #[api(tag = 5)]
    pub kubelet_config_key: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ConfigMapProjection` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#configmapprojection-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ConfigMapProjection {
    /// Fields that appear directly in this object.
    #[api(tag = 1, inline)]
    pub local_object_reference: LocalObjectReference,
    /// `items`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub items: Vec<KeyToPath>,
    /// `optional`.
    #[api(tag = 4, omit_empty)]
    pub optional: Option<bool>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ConfigMapVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#configmapvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ConfigMapVolumeSource {
    /// Fields that appear directly in this object.
    #[api(tag = 1, inline)]
    pub local_object_reference: LocalObjectReference,
    /// `items`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub items: Vec<KeyToPath>,
    /// `defaultMode`.
    #[api(tag = 3, omit_empty)]
    pub default_mode: Option<i32>,
    /// `optional`.
    #[api(tag = 4, omit_empty)]
    pub optional: Option<bool>,
    /// `defaultUser`.
    #[api(tag = 5, omit_empty)]
    pub default_user: Option<i64>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`Container` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#container-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct Container {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `image`.
    #[api(tag = 2, omit_empty)]
    pub image: Str,
    /// `command`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub command: Vec<Str>,
    /// `args`.
    #[api(tag = 4, omit_empty, list_type = "atomic")]
    pub args: Vec<Str>,
    /// `workingDir`.
    #[api(tag = 5, omit_empty)]
    pub working_dir: Str,
    /// `ports`, keyed by `containerPort`, `protocol`.
    #[api(tag = 6, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "containerPort", list_keys = ["containerPort", "protocol"])]
    pub ports: Vec<ContainerPort>,
    /// `envFrom`.
    #[api(tag = 19, omit_empty, list_type = "atomic")]
    pub env_from: Vec<EnvFromSource>,
    /// `env`, keyed by `name`.
    #[api(tag = 7, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "name", list_keys = ["name"])]
    pub env: Vec<EnvVar>,
    /// `resources`.
    #[api(tag = 8, omit_empty)]
    pub resources: ResourceRequirements,
    /// `resizePolicy`.
    #[api(tag = 23, omit_empty, list_type = "atomic")]
    pub resize_policy: Vec<ContainerResizePolicy>,
    /// `restartPolicy`.
    #[api(tag = 24, omit_empty)]
    pub restart_policy: Option<ContainerRestartPolicy>,
    /// `restartPolicyRules`.
    #[api(tag = 25, omit_empty, list_type = "atomic")]
    pub restart_policy_rules: Vec<ContainerRestartRule>,
    /// `volumeMounts`, keyed by `mountPath`.
    #[api(tag = 9, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "mountPath", list_keys = ["mountPath"])]
    pub volume_mounts: Vec<VolumeMount>,
    /// `volumeDevices`, keyed by `devicePath`.
    #[api(tag = 21, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "devicePath", list_keys = ["devicePath"])]
    pub volume_devices: Vec<VolumeDevice>,
    /// `livenessProbe`.
    #[api(tag = 10, omit_empty)]
    pub liveness_probe: Option<Box<Probe>>,
    /// `readinessProbe`.
    #[api(tag = 11, omit_empty)]
    pub readiness_probe: Option<Box<Probe>>,
    /// `startupProbe`.
    #[api(tag = 22, omit_empty)]
    pub startup_probe: Option<Box<Probe>>,
    /// `lifecycle`.
    #[api(tag = 12, omit_empty)]
    pub lifecycle: Option<Box<Lifecycle>>,
    /// `terminationMessagePath`.
    #[api(tag = 13, omit_empty)]
    pub termination_message_path: Str,
    /// `terminationMessagePolicy`.
    #[api(tag = 20, omit_empty)]
    pub termination_message_policy: TerminationMessagePolicy,
    /// `imagePullPolicy`.
    #[api(tag = 14, omit_empty)]
    pub image_pull_policy: PullPolicy,
    /// `securityContext`.
    #[api(tag = 15, omit_empty)]
    pub security_context: Option<Box<SecurityContext>>,
    /// `stdin`.
    #[api(tag = 16, omit_empty)]
    pub stdin: bool,
    /// `stdinOnce`.
    #[api(tag = 17, omit_empty)]
    pub stdin_once: bool,
    /// `tty`.
    #[api(tag = 18, omit_empty)]
    pub tty: bool,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ContainerExtendedResourceRequest` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#containerextendedresourcerequest-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ContainerExtendedResourceRequest {
    /// `containerName`, required.
    #[api(tag = 1)]
    pub container_name: Str,
    /// `resourceName`, required.
    #[api(tag = 2)]
    pub resource_name: Str,
    /// `requestName`, required.
    #[api(tag = 3)]
    pub request_name: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ContainerImage` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#containerimage-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ContainerImage {
    /// `names`.
    #[api(tag = 1, nullable, optional, list_type = "atomic")]
    pub names: Vec<Str>,
    /// `sizeBytes`.
    #[api(tag = 2, omit_empty)]
    pub size_bytes: i64,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ContainerPort` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#containerport-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ContainerPort {
    /// `name`.
    #[api(tag = 1, omit_empty)]
    pub name: Str,
    /// `hostPort`.
    #[api(tag = 2, omit_empty)]
    pub host_port: i32,
    /// `containerPort`, required.
    #[api(tag = 3)]
    pub container_port: i32,
    /// `protocol`, which the server defaults to `"TCP"`.
    #[api(tag = 4, omit_empty, schema_default = "TCP")]
    pub protocol: Protocol,
    /// `hostIP`.
    #[api(tag = 5, rename = "hostIP", omit_empty)]
    pub host_ip: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ContainerResizePolicy` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#containerresizepolicy-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ContainerResizePolicy {
    /// `resourceName`, required.
    #[api(tag = 1)]
    pub resource_name: ResourceName,
    /// `restartPolicy`, required.
    #[api(tag = 2)]
    pub restart_policy: ResourceResizeRestartPolicy,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ContainerRestartPolicy {
        /// `"Always"`
        ALWAYS = "Always",
        /// `"Never"`
        NEVER = "Never",
        /// `"OnFailure"`
        ON_FAILURE = "OnFailure",
    }
}

/// See [`ContainerRestartRule` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#containerrestartrule-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ContainerRestartRule {
    /// `action`, required.
    #[api(tag = 1, omit_empty, required)]
    pub action: ContainerRestartRuleAction,
    /// `exitCodes`.
    #[api(tag = 2, omit_empty)]
    pub exit_codes: Option<Box<ContainerRestartRuleOnExitCodes>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ContainerRestartRuleAction {
        /// `"Restart"`
        RESTART = "Restart",
        /// `"RestartAllContainers"`
        RESTART_ALL_CONTAINERS = "RestartAllContainers",
    }
}

/// See [`ContainerRestartRuleOnExitCodes` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#containerrestartruleonexitcodes-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ContainerRestartRuleOnExitCodes {
    /// `operator`, required.
    #[api(tag = 1, omit_empty, required)]
    pub operator: ContainerRestartRuleOnExitCodesOperator,
    /// `values`.
    #[api(tag = 2, omit_empty, list_type = "set")]
    pub values: Vec<i32>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ContainerRestartRuleOnExitCodesOperator {
        /// `"In"`
        IN = "In",
        /// `"NotIn"`
        NOT_IN = "NotIn",
    }
}

/// See [`ContainerState` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#containerstate-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ContainerState {
    /// `waiting`.
    #[api(tag = 1, omit_empty)]
    pub waiting: Option<Box<ContainerStateWaiting>>,
    /// `running`.
    #[api(tag = 2, omit_empty)]
    pub running: Option<Box<ContainerStateRunning>>,
    /// `terminated`.
    #[api(tag = 3, omit_empty)]
    pub terminated: Option<Box<ContainerStateTerminated>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ContainerStateRunning` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#containerstaterunning-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ContainerStateRunning {
    /// `startedAt`.
    #[api(tag = 1, omit_empty)]
    pub started_at: meta::Time,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ContainerStateTerminated` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#containerstateterminated-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ContainerStateTerminated {
    /// `exitCode`, required.
    #[api(tag = 1)]
    pub exit_code: i32,
    /// `signal`.
    #[api(tag = 2, omit_empty)]
    pub signal: i32,
    /// `reason`.
    #[api(tag = 3, omit_empty)]
    pub reason: Str,
    /// `message`.
    #[api(tag = 4, omit_empty)]
    pub message: Str,
    /// `startedAt`.
    #[api(tag = 5, omit_empty)]
    pub started_at: meta::Time,
    /// `finishedAt`.
    #[api(tag = 6, omit_empty)]
    pub finished_at: meta::Time,
    /// `containerID`.
    #[api(tag = 7, rename = "containerID", omit_empty)]
    pub container_id: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ContainerStateWaiting` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#containerstatewaiting-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ContainerStateWaiting {
    /// `reason`.
    #[api(tag = 1, omit_empty)]
    pub reason: Str,
    /// `message`.
    #[api(tag = 2, omit_empty)]
    pub message: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ContainerStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#containerstatus-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ContainerStatus {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `state`.
    #[api(tag = 2, omit_empty)]
    pub state: ContainerState,
    /// `lastState`.
    #[api(tag = 3, omit_empty)]
    pub last_state: ContainerState,
    /// `ready`, required.
    #[api(tag = 4)]
    pub ready: bool,
    /// `restartCount`, required.
    #[api(tag = 5)]
    pub restart_count: i32,
    /// `image`, required.
    #[api(tag = 6)]
    pub image: Str,
    /// `imageID`, required.
    #[api(tag = 7, rename = "imageID")]
    pub image_id: Str,
    /// `containerID`.
    #[api(tag = 8, rename = "containerID", omit_empty)]
    pub container_id: Str,
    /// `started`.
    #[api(tag = 9, omit_empty)]
    pub started: Option<bool>,
    /// `allocatedResources`.
    #[api(tag = 10, omit_empty)]
    pub allocated_resources: Map<meta::Quantity>,
    /// `resources`.
    #[api(tag = 11, omit_empty)]
    pub resources: Option<Box<ResourceRequirements>>,
    /// `volumeMounts`, keyed by `mountPath`.
    #[api(tag = 12, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "mountPath", list_keys = ["mountPath"])]
    pub volume_mounts: Vec<VolumeMountStatus>,
    /// `user`.
    #[api(tag = 13, omit_empty)]
    pub user: Option<Box<ContainerUser>>,
    /// `allocatedResourcesStatus`, keyed by `name`.
    #[api(tag = 14, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "name", list_keys = ["name"])]
    pub allocated_resources_status: Vec<ResourceStatus>,
    /// `stopSignal`.
    #[api(tag = 15, omit_empty)]
    pub stop_signal: Option<Signal>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ContainerUser` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#containeruser-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ContainerUser {
    /// `linux`.
    #[api(tag = 1, omit_empty)]
    pub linux: Option<Box<LinuxContainerUser>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct DNSPolicy {
        /// `"ClusterFirstWithHostNet"`
        CLUSTER_FIRST_WITH_HOST_NET = "ClusterFirstWithHostNet",
        /// `"ClusterFirst"`
        CLUSTER_FIRST = "ClusterFirst",
        /// `"Default"`
        DEFAULT = "Default",
        /// `"None"`
        NONE = "None",
    }
}

/// See [`DaemonEndpoint` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#daemonendpoint-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DaemonEndpoint {
    /// `Port`, required.
    #[api(tag = 1, rename = "Port")]
    pub port: i32,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DownwardAPIProjection` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#downwardapiprojection-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DownwardAPIProjection {
    /// `items`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub items: Vec<DownwardAPIVolumeFile>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DownwardAPIVolumeFile` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#downwardapivolumefile-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DownwardAPIVolumeFile {
    /// `path`, required.
    #[api(tag = 1)]
    pub path: Str,
    /// `fieldRef`.
    #[api(tag = 2, omit_empty)]
    pub field_ref: Option<Box<ObjectFieldSelector>>,
    /// `resourceFieldRef`.
    #[api(tag = 3, omit_empty)]
    pub resource_field_ref: Option<Box<ResourceFieldSelector>>,
    /// `mode`.
    #[api(tag = 4, omit_empty)]
    pub mode: Option<i32>,
    /// `user`.
    #[api(tag = 5, omit_empty)]
    pub user: Option<i64>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DownwardAPIVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#downwardapivolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DownwardAPIVolumeSource {
    /// `items`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub items: Vec<DownwardAPIVolumeFile>,
    /// `defaultMode`.
    #[api(tag = 2, omit_empty)]
    pub default_mode: Option<i32>,
    /// `defaultUser`.
    #[api(tag = 3, omit_empty)]
    pub default_user: Option<i64>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`EmptyDirVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#emptydirvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct EmptyDirVolumeSource {
    /// `medium`.
    #[api(tag = 1, omit_empty)]
    pub medium: StorageMedium,
    /// `sizeLimit`.
    #[api(tag = 2, omit_empty)]
    pub size_limit: Option<meta::Quantity>,
    /// `mode`.
    #[api(tag = 3, omit_empty)]
    pub mode: Option<i32>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`EndpointAddress` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#endpointaddress-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, map_type = "atomic")]
pub struct EndpointAddress {
    /// `ip`, required.
    #[api(tag = 1)]
    pub ip: Str,
    /// `hostname`.
    #[api(tag = 3, omit_empty)]
    pub hostname: Str,
    /// `nodeName`.
    #[api(tag = 4, omit_empty)]
    pub node_name: Option<Str>,
    /// `targetRef`.
    #[api(tag = 2, omit_empty)]
    pub target_ref: Option<Box<ObjectReference>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`EndpointPort` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#endpointport-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, map_type = "atomic")]
pub struct EndpointPort {
    /// `name`.
    #[api(tag = 1, omit_empty)]
    pub name: Str,
    /// `port`, required.
    #[api(tag = 2)]
    pub port: i32,
    /// `protocol`.
    #[api(tag = 3, omit_empty)]
    pub protocol: Protocol,
    /// `appProtocol`.
    #[api(tag = 4, omit_empty)]
    pub app_protocol: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`EndpointSubset` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#endpointsubset-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct EndpointSubset {
    /// `addresses`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub addresses: Vec<EndpointAddress>,
    /// `notReadyAddresses`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub not_ready_addresses: Vec<EndpointAddress>,
    /// `ports`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub ports: Vec<EndpointPort>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`Endpoints` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#endpoints-v1-core).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1", plural = "endpoints", namespaced, short_names = ["ep"])]
#[api(generated, debug)]
pub struct Endpoints {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `subsets`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub subsets: Vec<EndpointSubset>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`Endpoints`].
pub type EndpointsList = meta::List<Endpoints>;

/// See [`EnvFromSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#envfromsource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct EnvFromSource {
    /// `prefix`.
    #[api(tag = 1, omit_empty)]
    pub prefix: Str,
    /// `configMapRef`.
    #[api(tag = 2, omit_empty)]
    pub config_map_ref: Option<Box<ConfigMapEnvSource>>,
    /// `secretRef`.
    #[api(tag = 3, omit_empty)]
    pub secret_ref: Option<Box<SecretEnvSource>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`EnvVar` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#envvar-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct EnvVar {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `value`.
    #[api(tag = 2, omit_empty)]
    pub value: Str,
    /// `valueFrom`.
    #[api(tag = 3, omit_empty)]
    pub value_from: Option<Box<EnvVarSource>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`EnvVarSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#envvarsource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct EnvVarSource {
    /// `fieldRef`.
    #[api(tag = 1, omit_empty)]
    pub field_ref: Option<Box<ObjectFieldSelector>>,
    /// `resourceFieldRef`.
    #[api(tag = 2, omit_empty)]
    pub resource_field_ref: Option<Box<ResourceFieldSelector>>,
    /// `configMapKeyRef`.
    #[api(tag = 3, omit_empty)]
    pub config_map_key_ref: Option<Box<ConfigMapKeySelector>>,
    /// `secretKeyRef`.
    #[api(tag = 4, omit_empty)]
    pub secret_key_ref: Option<Box<SecretKeySelector>>,
    /// `fileKeyRef`.
    #[api(tag = 5, omit_empty)]
    pub file_key_ref: Option<Box<FileKeySelector>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`EphemeralContainer` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ephemeralcontainer-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct EphemeralContainer {
    /// Fields that appear directly in this object.
    #[api(tag = 1, inline)]
    pub ephemeral_container_common: EphemeralContainerCommon,
    /// `targetContainerName`.
    #[api(tag = 2, omit_empty)]
    pub target_container_name: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`EphemeralContainerCommon` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ephemeralcontainercommon-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct EphemeralContainerCommon {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `image`.
    #[api(tag = 2, omit_empty)]
    pub image: Str,
    /// `command`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub command: Vec<Str>,
    /// `args`.
    #[api(tag = 4, omit_empty, list_type = "atomic")]
    pub args: Vec<Str>,
    /// `workingDir`.
    #[api(tag = 5, omit_empty)]
    pub working_dir: Str,
    /// `ports`, keyed by `containerPort`, `protocol`.
    #[api(tag = 6, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "containerPort", list_keys = ["containerPort", "protocol"])]
    pub ports: Vec<ContainerPort>,
    /// `envFrom`.
    #[api(tag = 19, omit_empty, list_type = "atomic")]
    pub env_from: Vec<EnvFromSource>,
    /// `env`, keyed by `name`.
    #[api(tag = 7, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "name", list_keys = ["name"])]
    pub env: Vec<EnvVar>,
    /// `resources`.
    #[api(tag = 8, omit_empty)]
    pub resources: ResourceRequirements,
    /// `resizePolicy`.
    #[api(tag = 23, omit_empty, list_type = "atomic")]
    pub resize_policy: Vec<ContainerResizePolicy>,
    /// `restartPolicy`.
    #[api(tag = 24, omit_empty)]
    pub restart_policy: Option<ContainerRestartPolicy>,
    /// `restartPolicyRules`.
    #[api(tag = 25, omit_empty, list_type = "atomic")]
    pub restart_policy_rules: Vec<ContainerRestartRule>,
    /// `volumeMounts`, keyed by `mountPath`.
    #[api(tag = 9, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "mountPath", list_keys = ["mountPath"])]
    pub volume_mounts: Vec<VolumeMount>,
    /// `volumeDevices`, keyed by `devicePath`.
    #[api(tag = 21, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "devicePath", list_keys = ["devicePath"])]
    pub volume_devices: Vec<VolumeDevice>,
    /// `livenessProbe`.
    #[api(tag = 10, omit_empty)]
    pub liveness_probe: Option<Box<Probe>>,
    /// `readinessProbe`.
    #[api(tag = 11, omit_empty)]
    pub readiness_probe: Option<Box<Probe>>,
    /// `startupProbe`.
    #[api(tag = 22, omit_empty)]
    pub startup_probe: Option<Box<Probe>>,
    /// `lifecycle`.
    #[api(tag = 12, omit_empty)]
    pub lifecycle: Option<Box<Lifecycle>>,
    /// `terminationMessagePath`.
    #[api(tag = 13, omit_empty)]
    pub termination_message_path: Str,
    /// `terminationMessagePolicy`.
    #[api(tag = 20, omit_empty)]
    pub termination_message_policy: TerminationMessagePolicy,
    /// `imagePullPolicy`.
    #[api(tag = 14, omit_empty)]
    pub image_pull_policy: PullPolicy,
    /// `securityContext`.
    #[api(tag = 15, omit_empty)]
    pub security_context: Option<Box<SecurityContext>>,
    /// `stdin`.
    #[api(tag = 16, omit_empty)]
    pub stdin: bool,
    /// `stdinOnce`.
    #[api(tag = 17, omit_empty)]
    pub stdin_once: bool,
    /// `tty`.
    #[api(tag = 18, omit_empty)]
    pub tty: bool,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`EphemeralVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#ephemeralvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct EphemeralVolumeSource {
    /// `volumeClaimTemplate`.
    #[api(tag = 1, omit_empty)]
    pub volume_claim_template: Option<Box<PersistentVolumeClaimTemplate>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`Event` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#event-v1-core).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1", plural = "events", namespaced, short_names = ["ev"])]
#[api(generated, debug)]
pub struct Event {
    /// `metadata`, required.
    #[api(tag = 1)]
    pub metadata: meta::ObjectMeta,
    /// `involvedObject`, required.
    #[api(tag = 2)]
    pub involved_object: ObjectReference,
    /// `reason`.
    #[api(tag = 3, omit_empty)]
    pub reason: Str,
    /// `message`.
    #[api(tag = 4, omit_empty)]
    pub message: Str,
    /// `source`.
    #[api(tag = 5, omit_empty)]
    pub source: EventSource,
    /// `firstTimestamp`.
    #[api(tag = 6, omit_empty)]
    pub first_timestamp: meta::Time,
    /// `lastTimestamp`.
    #[api(tag = 7, omit_empty)]
    pub last_timestamp: meta::Time,
    /// `count`.
    #[api(tag = 8, omit_empty)]
    pub count: i32,
    /// `type`.
    #[api(tag = 9, omit_empty)]
    pub r#type: Str,
    /// `eventTime`.
    #[api(tag = 10, omit_empty)]
    pub event_time: meta::MicroTime,
    /// `series`.
    #[api(tag = 11, omit_empty)]
    pub series: Option<Box<EventSeries>>,
    /// `action`.
    #[api(tag = 12, omit_empty)]
    pub action: Str,
    /// `related`.
    #[api(tag = 13, omit_empty)]
    pub related: Option<Box<ObjectReference>>,
    /// `reportingComponent`.
    #[api(tag = 14, optional)]
    pub reporting_component: Str,
    /// `reportingInstance`.
    #[api(tag = 15, optional)]
    pub reporting_instance: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`Event`].
pub type EventList = meta::List<Event>;

/// See [`EventSeries` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#eventseries-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct EventSeries {
    /// `count`.
    #[api(tag = 1, omit_empty)]
    pub count: i32,
    /// `lastObservedTime`.
    #[api(tag = 2, omit_empty)]
    pub last_observed_time: meta::MicroTime,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`EventSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#eventsource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct EventSource {
    /// `component`.
    #[api(tag = 1, omit_empty)]
    pub component: Str,
    /// `host`.
    #[api(tag = 2, omit_empty)]
    pub host: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`EvictionResponder` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#evictionresponder-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, map_type = "atomic")]
pub struct EvictionResponder {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `priority`, required.
    #[api(tag = 2, nullable, required)]
    pub priority: Option<i32>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ExecAction` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#execaction-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ExecAction {
    /// `command`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub command: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`FCVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#fcvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct FCVolumeSource {
    /// `targetWWNs`.
    #[api(tag = 1, rename = "targetWWNs", omit_empty, list_type = "atomic")]
    pub target_wwns: Vec<Str>,
    /// `lun`.
    #[api(tag = 2, omit_empty)]
    pub lun: Option<i32>,
    /// `fsType`.
    #[api(tag = 3, omit_empty)]
    pub fs_type: Str,
    /// `readOnly`.
    #[api(tag = 4, omit_empty)]
    pub read_only: bool,
    /// `wwids`.
    #[api(tag = 5, omit_empty, list_type = "atomic")]
    pub wwids: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`FileKeySelector` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#filekeyselector-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, map_type = "atomic")]
pub struct FileKeySelector {
    /// `volumeName`, required.
    #[api(tag = 1)]
    pub volume_name: Str,
    /// `path`, required.
    #[api(tag = 2)]
    pub path: Str,
    /// `key`, required.
    #[api(tag = 3)]
    pub key: Str,
    /// `optional`, which the server defaults to `false`.
    #[api(tag = 4, omit_empty, schema_default = false)]
    pub optional: Option<bool>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct FinalizerName {
        /// `"kubernetes"`
        KUBERNETES = "kubernetes",
    }
}

/// See [`FlexPersistentVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#flexpersistentvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct FlexPersistentVolumeSource {
    /// `driver`, required.
    #[api(tag = 1)]
    pub driver: Str,
    /// `fsType`.
    #[api(tag = 2, omit_empty)]
    pub fs_type: Str,
    /// `secretRef`.
    #[api(tag = 3, omit_empty)]
    pub secret_ref: Option<Box<SecretReference>>,
    /// `readOnly`.
    #[api(tag = 4, omit_empty)]
    pub read_only: bool,
    /// `options`.
    #[api(tag = 5, omit_empty)]
    pub options: Map<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`FlexVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#flexvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct FlexVolumeSource {
    /// `driver`, required.
    #[api(tag = 1)]
    pub driver: Str,
    /// `fsType`.
    #[api(tag = 2, omit_empty)]
    pub fs_type: Str,
    /// `secretRef`.
    #[api(tag = 3, omit_empty)]
    pub secret_ref: Option<Box<LocalObjectReference>>,
    /// `readOnly`.
    #[api(tag = 4, omit_empty)]
    pub read_only: bool,
    /// `options`.
    #[api(tag = 5, omit_empty)]
    pub options: Map<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`FlockerVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#flockervolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct FlockerVolumeSource {
    /// `datasetName`.
    #[api(tag = 1, omit_empty)]
    pub dataset_name: Str,
    /// `datasetUUID`.
    #[api(tag = 2, rename = "datasetUUID", omit_empty)]
    pub dataset_uuid: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`GCEPersistentDiskVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#gcepersistentdiskvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct GCEPersistentDiskVolumeSource {
    /// `pdName`, required.
    #[api(tag = 1)]
    pub pd_name: Str,
    /// `fsType`.
    #[api(tag = 2, omit_empty)]
    pub fs_type: Str,
    /// `partition`.
    #[api(tag = 3, omit_empty)]
    pub partition: i32,
    /// `readOnly`.
    #[api(tag = 4, omit_empty)]
    pub read_only: bool,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`GRPCAction` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#grpcaction-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct GRPCAction {
    /// `port`, required.
    #[api(tag = 1)]
    pub port: i32,
    /// `service`, which the server defaults to `""`.
    #[api(tag = 2, nullable, schema_default = "")]
    pub service: Option<Str>,
    /// `mode`.
    #[api(tag = 3, omit_empty)]
    pub mode: Option<GRPCProbeMode>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct GRPCProbeMode {
        /// `"Plaintext"`
        PLAINTEXT = "Plaintext",
        /// `"TLS"`
        TLS = "TLS",
    }
}

/// See [`GitRepoVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#gitrepovolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct GitRepoVolumeSource {
    /// `repository`, required.
    #[api(tag = 1)]
    pub repository: Str,
    /// `revision`.
    #[api(tag = 2, omit_empty)]
    pub revision: Str,
    /// `directory`.
    #[api(tag = 3, omit_empty)]
    pub directory: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`GlusterfsPersistentVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#glusterfspersistentvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct GlusterfsPersistentVolumeSource {
    /// `endpoints`, required.
    #[api(tag = 1)]
    pub endpoints: Str,
    /// `path`, required.
    #[api(tag = 2)]
    pub path: Str,
    /// `readOnly`.
    #[api(tag = 3, omit_empty)]
    pub read_only: bool,
    /// `endpointsNamespace`.
    #[api(tag = 4, omit_empty)]
    pub endpoints_namespace: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`GlusterfsVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#glusterfsvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct GlusterfsVolumeSource {
    /// `endpoints`, required.
    #[api(tag = 1)]
    pub endpoints: Str,
    /// `path`, required.
    #[api(tag = 2)]
    pub path: Str,
    /// `readOnly`.
    #[api(tag = 3, omit_empty)]
    pub read_only: bool,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`HTTPGetAction` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#httpgetaction-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct HTTPGetAction {
    /// `path`.
    #[api(tag = 1, omit_empty)]
    pub path: Str,
    /// `port`, required.
    #[api(tag = 2)]
    pub port: meta::IntOrString,
    /// `host`.
    #[api(tag = 3, omit_empty)]
    pub host: Str,
    /// `scheme`.
    #[api(tag = 4, omit_empty)]
    pub scheme: URIScheme,
    /// `httpHeaders`.
    #[api(tag = 5, omit_empty, list_type = "atomic")]
    pub http_headers: Vec<HTTPHeader>,
    /// `protocol`.
    #[api(tag = 6, omit_empty)]
    pub protocol: Option<HTTPProtocol>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`HTTPHeader` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#httpheader-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct HTTPHeader {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `value`, required.
    #[api(tag = 2)]
    pub value: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct HTTPProtocol {
        /// `"HTTP1"`
        HTTP1 = "HTTP1",
        /// `"HTTP2"`
        HTTP2 = "HTTP2",
    }
}

/// See [`HostAlias` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#hostalias-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct HostAlias {
    /// `ip`, required.
    #[api(tag = 1)]
    pub ip: Str,
    /// `hostnames`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub hostnames: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`HostIP` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#hostip-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct HostIP {
    /// `ip`, required.
    #[api(tag = 1)]
    pub ip: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct HostPathType {
        /// `""`
        UNSET = "",
        /// `"DirectoryOrCreate"`
        DIRECTORY_OR_CREATE = "DirectoryOrCreate",
        /// `"Directory"`
        DIRECTORY = "Directory",
        /// `"FileOrCreate"`
        FILE_OR_CREATE = "FileOrCreate",
        /// `"File"`
        FILE = "File",
        /// `"Socket"`
        SOCKET = "Socket",
        /// `"CharDevice"`
        CHAR_DEVICE = "CharDevice",
        /// `"BlockDevice"`
        BLOCK_DEVICE = "BlockDevice",
    }
}

/// See [`HostPathVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#hostpathvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct HostPathVolumeSource {
    /// `path`, required.
    #[api(tag = 1)]
    pub path: Str,
    /// `type`.
    #[api(tag = 2, omit_empty)]
    pub r#type: Option<HostPathType>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct IPFamily {
        /// `"IPv4"`
        IPV4 = "IPv4",
        /// `"IPv6"`
        IPV6 = "IPv6",
        /// `""`
        UNKNOWN = "",
    }
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct IPFamilyPolicy {
        /// `"SingleStack"`
        SINGLE_STACK = "SingleStack",
        /// `"PreferDualStack"`
        PREFER_DUAL_STACK = "PreferDualStack",
        /// `"RequireDualStack"`
        REQUIRE_DUAL_STACK = "RequireDualStack",
    }
}

/// See [`ISCSIPersistentVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#iscsipersistentvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ISCSIPersistentVolumeSource {
    /// `targetPortal`, required.
    #[api(tag = 1)]
    pub target_portal: Str,
    /// `iqn`, required.
    #[api(tag = 2)]
    pub iqn: Str,
    /// `lun`, required.
    #[api(tag = 3)]
    pub lun: i32,
    /// `iscsiInterface`, which the server defaults to `"default"`.
    #[api(tag = 4, omit_empty, schema_default = "default")]
    pub iscsi_interface: Str,
    /// `fsType`.
    #[api(tag = 5, omit_empty)]
    pub fs_type: Str,
    /// `readOnly`.
    #[api(tag = 6, omit_empty)]
    pub read_only: bool,
    /// `portals`.
    #[api(tag = 7, omit_empty, list_type = "atomic")]
    pub portals: Vec<Str>,
    /// `chapAuthDiscovery`.
    #[api(tag = 8, omit_empty)]
    pub chap_auth_discovery: bool,
    /// `chapAuthSession`.
    #[api(tag = 11, omit_empty)]
    pub chap_auth_session: bool,
    /// `secretRef`.
    #[api(tag = 10, omit_empty)]
    pub secret_ref: Option<Box<SecretReference>>,
    /// `initiatorName`.
    #[api(tag = 12, omit_empty)]
    pub initiator_name: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ISCSIVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#iscsivolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ISCSIVolumeSource {
    /// `targetPortal`, required.
    #[api(tag = 1)]
    pub target_portal: Str,
    /// `iqn`, required.
    #[api(tag = 2)]
    pub iqn: Str,
    /// `lun`, required.
    #[api(tag = 3)]
    pub lun: i32,
    /// `iscsiInterface`, which the server defaults to `"default"`.
    #[api(tag = 4, omit_empty, schema_default = "default")]
    pub iscsi_interface: Str,
    /// `fsType`.
    #[api(tag = 5, omit_empty)]
    pub fs_type: Str,
    /// `readOnly`.
    #[api(tag = 6, omit_empty)]
    pub read_only: bool,
    /// `portals`.
    #[api(tag = 7, omit_empty, list_type = "atomic")]
    pub portals: Vec<Str>,
    /// `chapAuthDiscovery`.
    #[api(tag = 8, omit_empty)]
    pub chap_auth_discovery: bool,
    /// `chapAuthSession`.
    #[api(tag = 11, omit_empty)]
    pub chap_auth_session: bool,
    /// `secretRef`.
    #[api(tag = 10, omit_empty)]
    pub secret_ref: Option<Box<LocalObjectReference>>,
    /// `initiatorName`.
    #[api(tag = 12, omit_empty)]
    pub initiator_name: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ImageVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#imagevolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ImageVolumeSource {
    /// `reference`.
    #[api(tag = 1, omit_empty)]
    pub reference: Str,
    /// `pullPolicy`.
    #[api(tag = 2, omit_empty)]
    pub pull_policy: PullPolicy,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ImageVolumeStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#imagevolumestatus-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ImageVolumeStatus {
    /// `imageRef`, required.
    #[api(tag = 1, omit_empty, required)]
    pub image_ref: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`KeyToPath` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#keytopath-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct KeyToPath {
    /// `key`, required.
    #[api(tag = 1)]
    pub key: Str,
    /// `path`, required.
    #[api(tag = 2)]
    pub path: Str,
    /// `mode`.
    #[api(tag = 3, omit_empty)]
    pub mode: Option<i32>,
    /// `user`.
    #[api(tag = 4, omit_empty)]
    pub user: Option<i64>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`Lifecycle` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#lifecycle-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct Lifecycle {
    /// `postStart`.
    #[api(tag = 1, omit_empty)]
    pub post_start: Option<Box<LifecycleHandler>>,
    /// `preStop`.
    #[api(tag = 2, omit_empty)]
    pub pre_stop: Option<Box<LifecycleHandler>>,
    /// `stopSignal`.
    #[api(tag = 3, omit_empty)]
    pub stop_signal: Option<Signal>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`LifecycleHandler` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#lifecyclehandler-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct LifecycleHandler {
    /// `exec`.
    #[api(tag = 1, omit_empty)]
    pub exec: Option<Box<ExecAction>>,
    /// `httpGet`.
    #[api(tag = 2, omit_empty)]
    pub http_get: Option<Box<HTTPGetAction>>,
    /// `tcpSocket`.
    #[api(tag = 3, omit_empty)]
    pub tcp_socket: Option<Box<TCPSocketAction>>,
    /// `sleep`.
    #[api(tag = 4, omit_empty)]
    pub sleep: Option<Box<SleepAction>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`LimitRange` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#limitrange-v1-core).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1", plural = "limitranges", namespaced, short_names = ["limits"])]
#[api(generated, debug)]
pub struct LimitRange {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: LimitRangeSpec,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`LimitRangeItem` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#limitrangeitem-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct LimitRangeItem {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: LimitType,
    /// `max`.
    #[api(tag = 2, omit_empty)]
    pub max: Map<meta::Quantity>,
    /// `min`.
    #[api(tag = 3, omit_empty)]
    pub min: Map<meta::Quantity>,
    /// `default`.
    #[api(tag = 4, omit_empty)]
    pub default: Map<meta::Quantity>,
    /// `defaultRequest`.
    #[api(tag = 5, omit_empty)]
    pub default_request: Map<meta::Quantity>,
    /// `maxLimitRequestRatio`.
    #[api(tag = 6, omit_empty)]
    pub max_limit_request_ratio: Map<meta::Quantity>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`LimitRange`].
pub type LimitRangeList = meta::List<LimitRange>;

/// See [`LimitRangeSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#limitrangespec-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct LimitRangeSpec {
    /// `limits`, required.
    #[api(tag = 1, nullable, list_type = "atomic")]
    pub limits: Vec<LimitRangeItem>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct LimitType {
        /// `"Pod"`
        POD = "Pod",
        /// `"Container"`
        CONTAINER = "Container",
        /// `"PersistentVolumeClaim"`
        PERSISTENT_VOLUME_CLAIM = "PersistentVolumeClaim",
    }
}

/// See [`LinuxContainerUser` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#linuxcontaineruser-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct LinuxContainerUser {
    /// `uid`, required.
    #[api(tag = 1)]
    pub uid: i64,
    /// `gid`, required.
    #[api(tag = 2)]
    pub gid: i64,
    /// `supplementalGroups`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub supplemental_groups: Vec<i64>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`meta::RawExtension`].
pub type List = meta::List<meta::RawExtension>;

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct LoadBalancerIPMode {
        /// `"VIP"`
        VIP = "VIP",
        /// `"Proxy"`
        PROXY = "Proxy",
    }
}

/// See [`LoadBalancerIngress` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#loadbalanceringress-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct LoadBalancerIngress {
    /// `ip`.
    #[api(tag = 1, omit_empty)]
    pub ip: Str,
    /// `hostname`.
    #[api(tag = 2, omit_empty)]
    pub hostname: Str,
    /// `ipMode`.
    #[api(tag = 3, omit_empty)]
    pub ip_mode: Option<LoadBalancerIPMode>,
    /// `ports`.
    #[api(tag = 4, omit_empty, list_type = "atomic")]
    pub ports: Vec<PortStatus>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`LoadBalancerStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#loadbalancerstatus-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct LoadBalancerStatus {
    /// `ingress`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub ingress: Vec<LoadBalancerIngress>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`LocalObjectReference` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#localobjectreference-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, map_type = "atomic")]
pub struct LocalObjectReference {
    /// `name`, which the server defaults to `""`.
    #[api(tag = 1, omit_empty, schema_default = "")]
    pub name: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`LocalVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#localvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct LocalVolumeSource {
    /// `path`, required.
    #[api(tag = 1)]
    pub path: Str,
    /// `fsType`.
    #[api(tag = 2, omit_empty)]
    pub fs_type: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ModifyVolumeStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#modifyvolumestatus-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ModifyVolumeStatus {
    /// `targetVolumeAttributesClassName`.
    #[api(tag = 1, omit_empty)]
    pub target_volume_attributes_class_name: Str,
    /// `status`, required.
    #[api(tag = 2)]
    pub status: PersistentVolumeClaimModifyVolumeStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct MountPropagationMode {
        /// `"None"`
        NONE = "None",
        /// `"HostToContainer"`
        HOST_TO_CONTAINER = "HostToContainer",
        /// `"Bidirectional"`
        BIDIRECTIONAL = "Bidirectional",
    }
}

/// See [`NFSVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nfsvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NFSVolumeSource {
    /// `server`, required.
    #[api(tag = 1)]
    pub server: Str,
    /// `path`, required.
    #[api(tag = 2)]
    pub path: Str,
    /// `readOnly`.
    #[api(tag = 3, omit_empty)]
    pub read_only: bool,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`Namespace` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#namespace-v1-core).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1", plural = "namespaces", cluster, short_names = ["ns"])]
#[object(subresources = [
    ("finalize", "", "v1", "Namespace", &["update"]),
    ("status", "", "v1", "Namespace", &["get", "patch", "update"]),
])]
#[object(conditions = NamespaceCondition)]
#[api(generated, debug)]
pub struct Namespace {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: NamespaceSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: NamespaceStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NamespaceCondition` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#namespacecondition-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NamespaceCondition {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: NamespaceConditionType,
    /// `status`, required.
    #[api(tag = 2)]
    pub status: ConditionStatus,
    /// `lastTransitionTime`.
    #[api(tag = 4, omit_empty)]
    pub last_transition_time: meta::Time,
    /// `reason`.
    #[api(tag = 5, omit_empty)]
    pub reason: Str,
    /// `message`.
    #[api(tag = 6, omit_empty)]
    pub message: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct NamespaceConditionType {
        /// `"NamespaceDeletionDiscoveryFailure"`
        NAMESPACE_DELETION_DISCOVERY_FAILURE = "NamespaceDeletionDiscoveryFailure",
        /// `"NamespaceDeletionContentFailure"`
        NAMESPACE_DELETION_CONTENT_FAILURE = "NamespaceDeletionContentFailure",
        /// `"NamespaceDeletionGroupVersionParsingFailure"`
        NAMESPACE_DELETION_GROUP_VERSION_PARSING_FAILURE = "NamespaceDeletionGroupVersionParsingFailure",
        /// `"NamespaceContentRemaining"`
        NAMESPACE_CONTENT_REMAINING = "NamespaceContentRemaining",
        /// `"NamespaceFinalizersRemaining"`
        NAMESPACE_FINALIZERS_REMAINING = "NamespaceFinalizersRemaining",
    }
}

/// A list of [`Namespace`].
pub type NamespaceList = meta::List<Namespace>;

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct NamespacePhase {
        /// `"Active"`
        ACTIVE = "Active",
        /// `"Terminating"`
        TERMINATING = "Terminating",
    }
}

/// See [`NamespaceSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#namespacespec-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NamespaceSpec {
    /// `finalizers`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub finalizers: Vec<FinalizerName>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NamespaceStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#namespacestatus-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NamespaceStatus {
    /// `phase`.
    #[api(tag = 1, omit_empty)]
    pub phase: NamespacePhase,
    /// `conditions`, keyed by `type`.
    #[api(tag = 2, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "type", list_keys = ["type"])]
    pub conditions: Vec<NamespaceCondition>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`Node` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#node-v1-core).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1", plural = "nodes", cluster, short_names = ["no"])]
#[object(subresources = [
    ("proxy", "", "v1", "NodeProxyOptions", &["create", "delete", "get", "patch", "update"]),
    ("status", "", "v1", "Node", &["get", "patch", "update"]),
])]
#[object(conditions = NodeCondition)]
#[api(generated, debug)]
pub struct Node {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: NodeSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: NodeStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NodeAddress` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodeaddress-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NodeAddress {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: NodeAddressType,
    /// `address`, required.
    #[api(tag = 2)]
    pub address: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct NodeAddressType {
        /// `"Hostname"`
        HOSTNAME = "Hostname",
        /// `"InternalIP"`
        INTERNAL_IP = "InternalIP",
        /// `"ExternalIP"`
        EXTERNAL_IP = "ExternalIP",
        /// `"InternalDNS"`
        INTERNAL_DNS = "InternalDNS",
        /// `"ExternalDNS"`
        EXTERNAL_DNS = "ExternalDNS",
    }
}

/// See [`NodeAffinity` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodeaffinity-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NodeAffinity {
    /// `requiredDuringSchedulingIgnoredDuringExecution`.
    #[api(tag = 1, omit_empty)]
    pub required_during_scheduling_ignored_during_execution: Option<Box<NodeSelector>>,
    /// `preferredDuringSchedulingIgnoredDuringExecution`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub preferred_during_scheduling_ignored_during_execution: Vec<PreferredSchedulingTerm>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NodeAllocatableMappedResources` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodeallocatablemappedresources-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NodeAllocatableMappedResources {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: ResourceName,
    /// `quantity`, required.
    #[api(tag = 2, nullable, required)]
    pub quantity: Option<meta::Quantity>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NodeAllocatableOverheadResources` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodeallocatableoverheadresources-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NodeAllocatableOverheadResources {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: ResourceName,
    /// `perPod`.
    #[api(tag = 2, omit_empty)]
    pub per_pod: Option<meta::Quantity>,
    /// `perContainer`.
    #[api(tag = 3, omit_empty)]
    pub per_container: Option<meta::Quantity>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NodeAllocatableResourceClaimStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodeallocatableresourceclaimstatus-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NodeAllocatableResourceClaimStatus {
    /// `resourceClaimName`, required.
    #[api(tag = 1)]
    pub resource_claim_name: Str,
    /// `containers`.
    #[api(tag = 2, omit_empty, list_type = "set")]
    pub containers: Vec<Str>,
    /// `resources`.
    #[deprecated = "Kubernetes removed this after 1.36"]
    #[api(tag = 3, omit_empty, omit_zero)]
    pub resources: Map<meta::Quantity>,
    /// `mapping`, keyed by `name`.
    #[api(tag = 4, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "name", list_keys = ["name"])]
    pub mapping: Vec<NodeAllocatableMappedResources>,
    /// `overhead`, keyed by `name`.
    #[api(tag = 5, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "name", list_keys = ["name"])]
    pub overhead: Vec<NodeAllocatableOverheadResources>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NodeCondition` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodecondition-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NodeCondition {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: NodeConditionType,
    /// `status`, required.
    #[api(tag = 2)]
    pub status: ConditionStatus,
    /// `lastHeartbeatTime`.
    #[api(tag = 3, omit_empty)]
    pub last_heartbeat_time: meta::Time,
    /// `lastTransitionTime`.
    #[api(tag = 4, omit_empty)]
    pub last_transition_time: meta::Time,
    /// `reason`.
    #[api(tag = 5, omit_empty)]
    pub reason: Str,
    /// `message`.
    #[api(tag = 6, omit_empty)]
    pub message: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct NodeConditionType {
        /// `"Ready"`
        READY = "Ready",
        /// `"MemoryPressure"`
        MEMORY_PRESSURE = "MemoryPressure",
        /// `"DiskPressure"`
        DISK_PRESSURE = "DiskPressure",
        /// `"PIDPressure"`
        PID_PRESSURE = "PIDPressure",
        /// `"NetworkUnavailable"`
        NETWORK_UNAVAILABLE = "NetworkUnavailable",
        /// `"GracefulNodeShutdownInProgress"`
        GRACEFUL_NODE_SHUTDOWN_IN_PROGRESS = "GracefulNodeShutdownInProgress",
        /// `"DrainInProgress"`
        DRAIN_IN_PROGRESS = "DrainInProgress",
        /// `"Drained"`
        DRAINED = "Drained",
        /// `"MaintenancePlanned"`
        MAINTENANCE_PLANNED = "MaintenancePlanned",
        /// `"MaintenanceInProgress"`
        MAINTENANCE_IN_PROGRESS = "MaintenanceInProgress",
    }
}

/// See [`NodeConfigSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodeconfigsource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NodeConfigSource {
    /// `configMap`.
    #[api(tag = 2, omit_empty)]
    pub config_map: Option<Box<ConfigMapNodeConfigSource>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NodeConfigStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodeconfigstatus-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NodeConfigStatus {
    /// `assigned`.
    #[api(tag = 1, omit_empty)]
    pub assigned: Option<Box<NodeConfigSource>>,
    /// `active`.
    #[api(tag = 2, omit_empty)]
    pub active: Option<Box<NodeConfigSource>>,
    /// `lastKnownGood`.
    #[api(tag = 3, omit_empty)]
    pub last_known_good: Option<Box<NodeConfigSource>>,
    /// `error`.
    #[api(tag = 4, omit_empty)]
    pub error: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NodeDaemonEndpoints` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodedaemonendpoints-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NodeDaemonEndpoints {
    /// `kubeletEndpoint`.
    #[api(tag = 1, omit_empty)]
    pub kubelet_endpoint: DaemonEndpoint,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NodeFeatures` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodefeatures-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NodeFeatures {
    /// `supplementalGroupsPolicy`.
    #[api(tag = 1, omit_empty)]
    pub supplemental_groups_policy: Option<bool>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct NodeInclusionPolicy {
        /// `"Ignore"`
        IGNORE = "Ignore",
        /// `"Honor"`
        HONOR = "Honor",
    }
}

/// A list of [`Node`].
pub type NodeList = meta::List<Node>;

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct NodePhase {
        /// `"Pending"`
        PENDING = "Pending",
        /// `"Running"`
        RUNNING = "Running",
        /// `"Terminated"`
        TERMINATED = "Terminated",
    }
}

/// See [`NodePodPreemptionPolicy` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodepodpreemptionpolicy-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NodePodPreemptionPolicy {
    /// `disableResizePreemption`.
    #[api(tag = 1, omit_empty, list_type = "set")]
    pub disable_resize_preemption: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NodeProxyOptions` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodeproxyoptions-v1-core).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1")]
#[api(generated, debug)]
pub struct NodeProxyOptions {
    /// `path`.
    #[api(tag = 1, omit_empty)]
    pub path: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NodeRuntimeHandler` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#noderuntimehandler-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NodeRuntimeHandler {
    /// `name`.
    #[api(tag = 1, optional)]
    pub name: Str,
    /// `features`.
    #[api(tag = 2, omit_empty)]
    pub features: Option<Box<NodeRuntimeHandlerFeatures>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NodeRuntimeHandlerFeatures` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#noderuntimehandlerfeatures-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NodeRuntimeHandlerFeatures {
    /// `recursiveReadOnlyMounts`.
    #[api(tag = 1, omit_empty)]
    pub recursive_read_only_mounts: Option<bool>,
    /// `userNamespaces`.
    #[api(tag = 2, omit_empty)]
    pub user_namespaces: Option<bool>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NodeSelector` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodeselector-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, map_type = "atomic")]
pub struct NodeSelector {
    /// `nodeSelectorTerms`, required.
    #[api(tag = 1, nullable, list_type = "atomic")]
    pub node_selector_terms: Vec<NodeSelectorTerm>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct NodeSelectorOperator {
        /// `"In"`
        IN = "In",
        /// `"NotIn"`
        NOT_IN = "NotIn",
        /// `"Exists"`
        EXISTS = "Exists",
        /// `"DoesNotExist"`
        DOES_NOT_EXIST = "DoesNotExist",
        /// `"Gt"`
        GT = "Gt",
        /// `"Lt"`
        LT = "Lt",
    }
}

/// See [`NodeSelectorRequirement` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodeselectorrequirement-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NodeSelectorRequirement {
    /// `key`, required.
    #[api(tag = 1)]
    pub key: Str,
    /// `operator`, required.
    #[api(tag = 2)]
    pub operator: NodeSelectorOperator,
    /// `values`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub values: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NodeSelectorTerm` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodeselectorterm-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, map_type = "atomic")]
pub struct NodeSelectorTerm {
    /// `matchExpressions`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub match_expressions: Vec<NodeSelectorRequirement>,
    /// `matchFields`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub match_fields: Vec<NodeSelectorRequirement>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NodeSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodespec-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NodeSpec {
    /// `podCIDR`.
    #[api(tag = 1, rename = "podCIDR", omit_empty)]
    pub pod_cidr: Str,
    /// `podCIDRs`.
    #[api(tag = 7, rename = "podCIDRs", omit_empty, list_type = "set", patch_strategy = "merge")]
    pub pod_cidrs: Vec<Str>,
    /// `providerID`.
    #[api(tag = 3, rename = "providerID", omit_empty)]
    pub provider_id: Str,
    /// `unschedulable`.
    #[api(tag = 4, omit_empty)]
    pub unschedulable: bool,
    /// `taints`.
    #[api(tag = 5, omit_empty, list_type = "atomic")]
    pub taints: Vec<Taint>,
    /// `configSource`.
    #[api(tag = 6, omit_empty)]
    pub config_source: Option<Box<NodeConfigSource>>,
    /// `externalID`.
    #[api(tag = 2, rename = "externalID", omit_empty)]
    pub external_id: Str,
    /// `podPreemptionPolicy`.
    #[api(tag = 8, omit_empty)]
    pub pod_preemption_policy: Option<Box<NodePodPreemptionPolicy>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NodeStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodestatus-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NodeStatus {
    /// `capacity`.
    #[api(tag = 1, omit_empty)]
    pub capacity: Map<meta::Quantity>,
    /// `allocatable`.
    #[api(tag = 2, omit_empty)]
    pub allocatable: Map<meta::Quantity>,
    /// `phase`.
    #[api(tag = 3, omit_empty)]
    pub phase: NodePhase,
    /// `conditions`, keyed by `type`.
    #[api(tag = 4, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "type", list_keys = ["type"])]
    pub conditions: Vec<NodeCondition>,
    /// `addresses`, keyed by `type`.
    #[api(tag = 5, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "type", list_keys = ["type"])]
    pub addresses: Vec<NodeAddress>,
    /// `daemonEndpoints`.
    #[api(tag = 6, omit_empty)]
    pub daemon_endpoints: NodeDaemonEndpoints,
    /// `nodeInfo`.
    #[api(tag = 7, omit_empty)]
    pub node_info: NodeSystemInfo,
    /// `images`.
    #[api(tag = 8, omit_empty, list_type = "atomic")]
    pub images: Vec<ContainerImage>,
    /// `volumesInUse`.
    #[api(tag = 9, omit_empty, list_type = "atomic")]
    pub volumes_in_use: Vec<Str>,
    /// `volumesAttached`.
    #[api(tag = 10, omit_empty, list_type = "atomic")]
    pub volumes_attached: Vec<AttachedVolume>,
    /// `config`.
    #[api(tag = 11, omit_empty)]
    pub config: Option<Box<NodeConfigStatus>>,
    /// `runtimeHandlers`.
    #[api(tag = 12, omit_empty, list_type = "atomic")]
    pub runtime_handlers: Vec<NodeRuntimeHandler>,
    /// `features`.
    #[api(tag = 13, omit_empty)]
    pub features: Option<Box<NodeFeatures>>,
    /// `declaredFeatures`.
    #[api(tag = 14, omit_empty, list_type = "atomic")]
    pub declared_features: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NodeSwapStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodeswapstatus-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NodeSwapStatus {
    /// `capacity`.
    #[api(tag = 1, omit_empty)]
    pub capacity: Option<i64>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NodeSystemInfo` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodesysteminfo-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NodeSystemInfo {
    /// `machineID`, required.
    #[api(tag = 1, rename = "machineID")]
    pub machine_id: Str,
    /// `systemUUID`, required.
    #[api(tag = 2, rename = "systemUUID")]
    pub system_uuid: Str,
    /// `bootID`, required.
    #[api(tag = 3, rename = "bootID")]
    pub boot_id: Str,
    /// `kernelVersion`, required.
    #[api(tag = 4)]
    pub kernel_version: Str,
    /// `osImage`, required.
    #[api(tag = 5)]
    pub os_image: Str,
    /// `containerRuntimeVersion`, required.
    #[api(tag = 6)]
    pub container_runtime_version: Str,
    /// `kubeletVersion`, required.
    #[api(tag = 7)]
    pub kubelet_version: Str,
    /// `kubeProxyVersion`, required.
    #[api(tag = 8)]
    pub kube_proxy_version: Str,
    /// `operatingSystem`, required.
    #[api(tag = 9)]
    pub operating_system: Str,
    /// `architecture`, required.
    #[api(tag = 10)]
    pub architecture: Str,
    /// `swap`.
    #[api(tag = 11, omit_empty)]
    pub swap: Option<Box<NodeSwapStatus>>,
    /// `runningInUserNamespace`.
    #[api(tag = 12, omit_empty)]
    pub running_in_user_namespace: Option<bool>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct OSName {
        /// `"linux"`
        LINUX = "linux",
        /// `"windows"`
        WINDOWS = "windows",
    }
}

/// See [`ObjectFieldSelector` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#objectfieldselector-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, map_type = "atomic")]
pub struct ObjectFieldSelector {
    /// `apiVersion`.
    #[api(tag = 1, omit_empty)]
    pub api_version: Str,
    /// `fieldPath`, required.
    #[api(tag = 2)]
    pub field_path: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ObjectReference` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#objectreference-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, map_type = "atomic")]
pub struct ObjectReference {
    /// `kind`.
    #[api(tag = 1, omit_empty)]
    pub kind: Str,
    /// `namespace`.
    #[api(tag = 2, omit_empty)]
    pub namespace: Str,
    /// `name`.
    #[api(tag = 3, omit_empty)]
    pub name: Str,
    /// `uid`.
    #[api(tag = 4, omit_empty)]
    pub uid: Str,
    /// `apiVersion`.
    #[api(tag = 5, omit_empty)]
    pub api_version: Str,
    /// `resourceVersion`.
    #[api(tag = 6, omit_empty)]
    pub resource_version: Str,
    /// `fieldPath`.
    #[api(tag = 7, omit_empty)]
    pub field_path: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PersistentVolume` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#persistentvolume-v1-core).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1", plural = "persistentvolumes", cluster, short_names = ["pv"])]
#[object(subresources = [
    ("status", "", "v1", "PersistentVolume", &["get", "patch", "update"]),
])]
#[api(generated, debug)]
pub struct PersistentVolume {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: PersistentVolumeSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: PersistentVolumeStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct PersistentVolumeAccessMode {
        /// `"ReadWriteOnce"`
        READ_WRITE_ONCE = "ReadWriteOnce",
        /// `"ReadOnlyMany"`
        READ_ONLY_MANY = "ReadOnlyMany",
        /// `"ReadWriteMany"`
        READ_WRITE_MANY = "ReadWriteMany",
        /// `"ReadWriteOncePod"`
        READ_WRITE_ONCE_POD = "ReadWriteOncePod",
    }
}

/// See [`PersistentVolumeClaim` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#persistentvolumeclaim-v1-core).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1", plural = "persistentvolumeclaims", namespaced, short_names = ["pvc"])]
#[object(subresources = [
    ("status", "", "v1", "PersistentVolumeClaim", &["get", "patch", "update"]),
])]
#[object(conditions = PersistentVolumeClaimCondition)]
#[api(generated, debug)]
pub struct PersistentVolumeClaim {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: PersistentVolumeClaimSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: PersistentVolumeClaimStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PersistentVolumeClaimCondition` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#persistentvolumeclaimcondition-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PersistentVolumeClaimCondition {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: PersistentVolumeClaimConditionType,
    /// `status`, required.
    #[api(tag = 2)]
    pub status: ConditionStatus,
    /// `lastProbeTime`.
    #[api(tag = 3, omit_empty)]
    pub last_probe_time: meta::Time,
    /// `lastTransitionTime`.
    #[api(tag = 4, omit_empty)]
    pub last_transition_time: meta::Time,
    /// `reason`.
    #[api(tag = 5, omit_empty)]
    pub reason: Str,
    /// `message`.
    #[api(tag = 6, omit_empty)]
    pub message: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct PersistentVolumeClaimConditionType {
        /// `"Resizing"`
        RESIZING = "Resizing",
        /// `"FileSystemResizePending"`
        FILE_SYSTEM_RESIZE_PENDING = "FileSystemResizePending",
        /// `"ControllerResizeError"`
        CONTROLLER_RESIZE_ERROR = "ControllerResizeError",
        /// `"NodeResizeError"`
        NODE_RESIZE_ERROR = "NodeResizeError",
        /// `"ModifyVolumeError"`
        MODIFY_VOLUME_ERROR = "ModifyVolumeError",
        /// `"ModifyingVolume"`
        MODIFYING_VOLUME = "ModifyingVolume",
        /// `"Unused"`
        UNUSED = "Unused",
    }
}

/// A list of [`PersistentVolumeClaim`].
pub type PersistentVolumeClaimList = meta::List<PersistentVolumeClaim>;

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct PersistentVolumeClaimModifyVolumeStatus {
        /// `"Pending"`
        PENDING = "Pending",
        /// `"InProgress"`
        IN_PROGRESS = "InProgress",
        /// `"Infeasible"`
        INFEASIBLE = "Infeasible",
    }
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct PersistentVolumeClaimPhase {
        /// `"Pending"`
        PENDING = "Pending",
        /// `"Bound"`
        BOUND = "Bound",
        /// `"Lost"`
        LOST = "Lost",
    }
}

/// See [`PersistentVolumeClaimSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#persistentvolumeclaimspec-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PersistentVolumeClaimSpec {
    /// `accessModes`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub access_modes: Vec<PersistentVolumeAccessMode>,
    /// `selector`.
    #[api(tag = 4, omit_empty)]
    pub selector: Option<Box<meta::LabelSelector>>,
    /// `resources`.
    #[api(tag = 2, omit_empty)]
    pub resources: VolumeResourceRequirements,
    /// `volumeName`.
    #[api(tag = 3, omit_empty)]
    pub volume_name: Str,
    /// `storageClassName`.
    #[api(tag = 5, omit_empty)]
    pub storage_class_name: Option<Str>,
    /// `volumeMode`.
    #[api(tag = 6, omit_empty)]
    pub volume_mode: Option<PersistentVolumeMode>,
    /// `dataSource`.
    #[api(tag = 7, omit_empty)]
    pub data_source: Option<Box<TypedLocalObjectReference>>,
    /// `dataSourceRef`.
    #[api(tag = 8, omit_empty)]
    pub data_source_ref: Option<Box<TypedObjectReference>>,
    /// `volumeAttributesClassName`.
    #[api(tag = 9, omit_empty)]
    pub volume_attributes_class_name: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PersistentVolumeClaimStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#persistentvolumeclaimstatus-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PersistentVolumeClaimStatus {
    /// `phase`.
    #[api(tag = 1, omit_empty)]
    pub phase: PersistentVolumeClaimPhase,
    /// `accessModes`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub access_modes: Vec<PersistentVolumeAccessMode>,
    /// `capacity`.
    #[api(tag = 3, omit_empty)]
    pub capacity: Map<meta::Quantity>,
    /// `conditions`, keyed by `type`.
    #[api(tag = 4, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "type", list_keys = ["type"])]
    pub conditions: Vec<PersistentVolumeClaimCondition>,
    /// `allocatedResources`.
    #[api(tag = 5, omit_empty)]
    pub allocated_resources: Map<meta::Quantity>,
    /// `allocatedResourceStatuses`.
    #[api(tag = 7, omit_empty, map_type = "granular")]
    pub allocated_resource_statuses: Map<ClaimResourceStatus>,
    /// `currentVolumeAttributesClassName`.
    #[api(tag = 8, omit_empty)]
    pub current_volume_attributes_class_name: Option<Str>,
    /// `modifyVolumeStatus`.
    #[api(tag = 9, omit_empty)]
    pub modify_volume_status: Option<Box<ModifyVolumeStatus>>,
    /// `healthStatus`.
    #[api(tag = 10, omit_empty)]
    pub health_status: Option<Box<VolumeHealthStatus>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PersistentVolumeClaimTemplate` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#persistentvolumeclaimtemplate-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PersistentVolumeClaimTemplate {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2)]
    pub spec: PersistentVolumeClaimSpec,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PersistentVolumeClaimVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#persistentvolumeclaimvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PersistentVolumeClaimVolumeSource {
    /// `claimName`, required.
    #[api(tag = 1)]
    pub claim_name: Str,
    /// `readOnly`.
    #[api(tag = 2, omit_empty)]
    pub read_only: bool,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`PersistentVolume`].
pub type PersistentVolumeList = meta::List<PersistentVolume>;

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct PersistentVolumeMode {
        /// `"Block"`
        BLOCK = "Block",
        /// `"Filesystem"`
        FILESYSTEM = "Filesystem",
    }
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct PersistentVolumePhase {
        /// `"Pending"`
        PENDING = "Pending",
        /// `"Available"`
        AVAILABLE = "Available",
        /// `"Bound"`
        BOUND = "Bound",
        /// `"Released"`
        RELEASED = "Released",
        /// `"Failed"`
        FAILED = "Failed",
    }
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct PersistentVolumeReclaimPolicy {
        /// `"Recycle"`
        RECYCLE = "Recycle",
        /// `"Delete"`
        DELETE = "Delete",
        /// `"Retain"`
        RETAIN = "Retain",
    }
}

/// See [`PersistentVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#persistentvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PersistentVolumeSource {
    /// `gcePersistentDisk`.
    #[api(tag = 1, omit_empty)]
    pub gce_persistent_disk: Option<Box<GCEPersistentDiskVolumeSource>>,
    /// `awsElasticBlockStore`.
    #[api(tag = 2, omit_empty)]
    pub aws_elastic_block_store: Option<Box<AWSElasticBlockStoreVolumeSource>>,
    /// `hostPath`.
    #[api(tag = 3, omit_empty)]
    pub host_path: Option<Box<HostPathVolumeSource>>,
    /// `glusterfs`.
    #[api(tag = 4, omit_empty)]
    pub glusterfs: Option<Box<GlusterfsPersistentVolumeSource>>,
    /// `nfs`.
    #[api(tag = 5, omit_empty)]
    pub nfs: Option<Box<NFSVolumeSource>>,
    /// `rbd`.
    #[api(tag = 6, omit_empty)]
    pub rbd: Option<Box<RBDPersistentVolumeSource>>,
    /// `iscsi`.
    #[api(tag = 7, omit_empty)]
    pub iscsi: Option<Box<ISCSIPersistentVolumeSource>>,
    /// `cinder`.
    #[api(tag = 8, omit_empty)]
    pub cinder: Option<Box<CinderPersistentVolumeSource>>,
    /// `cephfs`.
    #[api(tag = 9, omit_empty)]
    pub cephfs: Option<Box<CephFSPersistentVolumeSource>>,
    /// `fc`.
    #[api(tag = 10, omit_empty)]
    pub fc: Option<Box<FCVolumeSource>>,
    /// `flocker`.
    #[api(tag = 11, omit_empty)]
    pub flocker: Option<Box<FlockerVolumeSource>>,
    /// `flexVolume`.
    #[api(tag = 12, omit_empty)]
    pub flex_volume: Option<Box<FlexPersistentVolumeSource>>,
    /// `azureFile`.
    #[api(tag = 13, omit_empty)]
    pub azure_file: Option<Box<AzureFilePersistentVolumeSource>>,
    /// `vsphereVolume`.
    #[api(tag = 14, omit_empty)]
    pub vsphere_volume: Option<Box<VsphereVirtualDiskVolumeSource>>,
    /// `quobyte`.
    #[api(tag = 15, omit_empty)]
    pub quobyte: Option<Box<QuobyteVolumeSource>>,
    /// `azureDisk`.
    #[api(tag = 16, omit_empty)]
    pub azure_disk: Option<Box<AzureDiskVolumeSource>>,
    /// `photonPersistentDisk`.
    #[api(tag = 17, omit_empty)]
    pub photon_persistent_disk: Option<Box<PhotonPersistentDiskVolumeSource>>,
    /// `portworxVolume`.
    #[api(tag = 18, omit_empty)]
    pub portworx_volume: Option<Box<PortworxVolumeSource>>,
    /// `scaleIO`.
    #[api(tag = 19, rename = "scaleIO", omit_empty)]
    pub scale_io: Option<Box<ScaleIOPersistentVolumeSource>>,
    /// `local`.
    #[api(tag = 20, omit_empty)]
    pub local: Option<Box<LocalVolumeSource>>,
    /// `storageos`.
    #[api(tag = 21, omit_empty)]
    pub storageos: Option<Box<StorageOSPersistentVolumeSource>>,
    /// `csi`.
    #[api(tag = 22, omit_empty)]
    pub csi: Option<Box<CSIPersistentVolumeSource>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PersistentVolumeSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#persistentvolumespec-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PersistentVolumeSpec {
    /// `capacity`.
    #[api(tag = 1, omit_empty)]
    pub capacity: Map<meta::Quantity>,
    /// Fields that appear directly in this object.
    #[api(tag = 2, inline)]
    pub persistent_volume_source: PersistentVolumeSource,
    /// `accessModes`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub access_modes: Vec<PersistentVolumeAccessMode>,
    /// `claimRef`.
    #[api(tag = 4, omit_empty, map_type = "granular")]
    pub claim_ref: Option<Box<ObjectReference>>,
    /// `persistentVolumeReclaimPolicy`.
    #[api(tag = 5, omit_empty)]
    pub persistent_volume_reclaim_policy: PersistentVolumeReclaimPolicy,
    /// `storageClassName`.
    #[api(tag = 6, omit_empty)]
    pub storage_class_name: Str,
    /// `mountOptions`.
    #[api(tag = 7, omit_empty, list_type = "atomic")]
    pub mount_options: Vec<Str>,
    /// `volumeMode`.
    #[api(tag = 8, omit_empty)]
    pub volume_mode: Option<PersistentVolumeMode>,
    /// `nodeAffinity`.
    #[api(tag = 9, omit_empty)]
    pub node_affinity: Option<Box<VolumeNodeAffinity>>,
    /// `volumeAttributesClassName`.
    #[api(tag = 10, omit_empty)]
    pub volume_attributes_class_name: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PersistentVolumeStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#persistentvolumestatus-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PersistentVolumeStatus {
    /// `phase`.
    #[api(tag = 1, omit_empty)]
    pub phase: PersistentVolumePhase,
    /// `message`.
    #[api(tag = 2, omit_empty)]
    pub message: Str,
    /// `reason`.
    #[api(tag = 3, omit_empty)]
    pub reason: Str,
    /// `lastPhaseTransitionTime`.
    #[api(tag = 4, omit_empty)]
    pub last_phase_transition_time: Option<meta::Time>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PhotonPersistentDiskVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#photonpersistentdiskvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PhotonPersistentDiskVolumeSource {
    /// `pdID`, required.
    #[api(tag = 1, rename = "pdID")]
    pub pd_id: Str,
    /// `fsType`.
    #[api(tag = 2, omit_empty)]
    pub fs_type: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`Pod` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#pod-v1-core).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1", plural = "pods", namespaced, short_names = ["po"], categories = ["all"])]
#[object(subresources = [
    ("attach", "", "v1", "PodAttachOptions", &["create", "get"]),
    ("binding", "", "v1", "Binding", &["create"]),
    ("ephemeralcontainers", "", "v1", "Pod", &["get", "patch", "update"]),
    ("eviction", "policy", "v1", "Eviction", &["create"]),
    ("exec", "", "v1", "PodExecOptions", &["create", "get"]),
    ("log", "", "v1", "Pod", &["get"]),
    ("portforward", "", "v1", "PodPortForwardOptions", &["create", "get"]),
    ("proxy", "", "v1", "PodProxyOptions", &["create", "delete", "get", "patch", "update"]),
    ("resize", "", "v1", "Pod", &["get", "patch", "update"]),
    ("status", "", "v1", "Pod", &["get", "patch", "update"]),
])]
#[object(conditions = PodCondition)]
#[api(generated, debug)]
pub struct Pod {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: PodSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: PodStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodAffinity` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podaffinity-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodAffinity {
    /// `requiredDuringSchedulingIgnoredDuringExecution`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub required_during_scheduling_ignored_during_execution: Vec<PodAffinityTerm>,
    /// `preferredDuringSchedulingIgnoredDuringExecution`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub preferred_during_scheduling_ignored_during_execution: Vec<WeightedPodAffinityTerm>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodAffinityTerm` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podaffinityterm-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodAffinityTerm {
    /// `labelSelector`.
    #[api(tag = 1, omit_empty)]
    pub label_selector: Option<Box<meta::LabelSelector>>,
    /// `namespaces`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub namespaces: Vec<Str>,
    /// `topologyKey`, required.
    #[api(tag = 3)]
    pub topology_key: Str,
    /// `namespaceSelector`.
    #[api(tag = 4, omit_empty)]
    pub namespace_selector: Option<Box<meta::LabelSelector>>,
    /// `matchLabelKeys`.
    #[api(tag = 5, omit_empty, list_type = "atomic")]
    pub match_label_keys: Vec<Str>,
    /// `mismatchLabelKeys`.
    #[api(tag = 6, omit_empty, list_type = "atomic")]
    pub mismatch_label_keys: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodAntiAffinity` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podantiaffinity-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodAntiAffinity {
    /// `requiredDuringSchedulingIgnoredDuringExecution`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub required_during_scheduling_ignored_during_execution: Vec<PodAffinityTerm>,
    /// `preferredDuringSchedulingIgnoredDuringExecution`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub preferred_during_scheduling_ignored_during_execution: Vec<WeightedPodAffinityTerm>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodAttachOptions` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podattachoptions-v1-core).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1")]
#[api(generated, debug)]
pub struct PodAttachOptions {
    /// `stdin`.
    #[api(tag = 1, omit_empty)]
    pub stdin: bool,
    /// `stdout`.
    #[api(tag = 2, omit_empty)]
    pub stdout: bool,
    /// `stderr`.
    #[api(tag = 3, omit_empty)]
    pub stderr: bool,
    /// `tty`.
    #[api(tag = 4, omit_empty)]
    pub tty: bool,
    /// `container`.
    #[api(tag = 5, omit_empty)]
    pub container: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodCertificateProjection` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podcertificateprojection-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodCertificateProjection {
    /// `signerName`, required.
    #[api(tag = 1, omit_empty, required)]
    pub signer_name: Str,
    /// `keyType`, required.
    #[api(tag = 2, omit_empty, required)]
    pub key_type: Str,
    /// `maxExpirationSeconds`.
    #[api(tag = 3, omit_empty)]
    pub max_expiration_seconds: Option<i32>,
    /// `credentialBundlePath`.
    #[api(tag = 4, omit_empty)]
    pub credential_bundle_path: Str,
    /// `keyPath`.
    #[api(tag = 5, omit_empty)]
    pub key_path: Str,
    /// `certificateChainPath`.
    #[api(tag = 6, omit_empty)]
    pub certificate_chain_path: Str,
    /// `userAnnotations`.
    #[api(tag = 7, omit_empty)]
    pub user_annotations: Map<Str>,
    /// `user`.
    #[api(tag = 8, omit_empty)]
    pub user: Option<i64>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodCondition` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podcondition-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodCondition {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: PodConditionType,
    /// `observedGeneration`.
    #[api(tag = 7, omit_empty)]
    pub observed_generation: i64,
    /// `status`, required.
    #[api(tag = 2)]
    pub status: ConditionStatus,
    /// `lastProbeTime`.
    #[api(tag = 3, omit_empty)]
    pub last_probe_time: meta::Time,
    /// `lastTransitionTime`.
    #[api(tag = 4, omit_empty)]
    pub last_transition_time: meta::Time,
    /// `reason`.
    #[api(tag = 5, omit_empty)]
    pub reason: Str,
    /// `message`.
    #[api(tag = 6, omit_empty)]
    pub message: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct PodConditionType {
        /// `"ContainersReady"`
        CONTAINERS_READY = "ContainersReady",
        /// `"Initialized"`
        INITIALIZED = "Initialized",
        /// `"Ready"`
        READY = "Ready",
        /// `"PodScheduled"`
        POD_SCHEDULED = "PodScheduled",
        /// `"DisruptionTarget"`
        DISRUPTION_TARGET = "DisruptionTarget",
        /// `"PodReadyToStartContainers"`
        POD_READY_TO_START_CONTAINERS = "PodReadyToStartContainers",
        /// `"PodResizePending"`
        POD_RESIZE_PENDING = "PodResizePending",
        /// `"PodResizeInProgress"`
        POD_RESIZE_IN_PROGRESS = "PodResizeInProgress",
        /// `"AllContainersRestarting"`
        ALL_CONTAINERS_RESTARTING = "AllContainersRestarting",
    }
}

/// See [`PodDNSConfig` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#poddnsconfig-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodDNSConfig {
    /// `nameservers`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub nameservers: Vec<Str>,
    /// `searches`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub searches: Vec<Str>,
    /// `options`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub options: Vec<PodDNSConfigOption>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodDNSConfigOption` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#poddnsconfigoption-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodDNSConfigOption {
    /// `name`.
    #[api(tag = 1, omit_empty)]
    pub name: Str,
    /// `value`.
    #[api(tag = 2, omit_empty)]
    pub value: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodExecOptions` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podexecoptions-v1-core).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1")]
#[api(generated, debug)]
pub struct PodExecOptions {
    /// `stdin`.
    #[api(tag = 1, omit_empty)]
    pub stdin: bool,
    /// `stdout`.
    #[api(tag = 2, omit_empty)]
    pub stdout: bool,
    /// `stderr`.
    #[api(tag = 3, omit_empty)]
    pub stderr: bool,
    /// `tty`.
    #[api(tag = 4, omit_empty)]
    pub tty: bool,
    /// `container`.
    #[api(tag = 5, omit_empty)]
    pub container: Str,
    /// `command`, required.
    #[api(tag = 6, nullable, list_type = "atomic")]
    pub command: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodExtendedResourceClaimStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podextendedresourceclaimstatus-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodExtendedResourceClaimStatus {
    /// `requestMappings`, required.
    #[api(tag = 1, nullable, list_type = "atomic")]
    pub request_mappings: Vec<ContainerExtendedResourceRequest>,
    /// `resourceClaimName`, required.
    #[api(tag = 2)]
    pub resource_claim_name: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct PodFSGroupChangePolicy {
        /// `"OnRootMismatch"`
        ON_ROOT_MISMATCH = "OnRootMismatch",
        /// `"Always"`
        ALWAYS = "Always",
    }
}

/// See [`PodIP` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podip-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodIP {
    /// `ip`, required.
    #[api(tag = 1)]
    pub ip: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`Pod`].
pub type PodList = meta::List<Pod>;

/// See [`PodLogOptions` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podlogoptions-v1-core).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1")]
#[api(generated, debug)]
pub struct PodLogOptions {
    /// `container`.
    #[api(tag = 1, omit_empty)]
    pub container: Str,
    /// `follow`.
    #[api(tag = 2, omit_empty)]
    pub follow: bool,
    /// `previous`.
    #[api(tag = 3, omit_empty)]
    pub previous: bool,
    /// `sinceSeconds`.
    #[api(tag = 4, omit_empty)]
    pub since_seconds: Option<i64>,
    /// `sinceTime`.
    #[api(tag = 5, omit_empty)]
    pub since_time: Option<meta::Time>,
    /// `timestamps`.
    #[api(tag = 6, omit_empty)]
    pub timestamps: bool,
    /// `tailLines`.
    #[api(tag = 7, omit_empty)]
    pub tail_lines: Option<i64>,
    /// `limitBytes`.
    #[api(tag = 8, omit_empty)]
    pub limit_bytes: Option<i64>,
    /// `insecureSkipTLSVerifyBackend`.
    #[api(tag = 9, rename = "insecureSkipTLSVerifyBackend", omit_empty)]
    pub insecure_skip_tls_verify_backend: bool,
    /// `stream`.
    #[api(tag = 10, omit_empty)]
    pub stream: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodOS` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podos-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodOS {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: OSName,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct PodPhase {
        /// `"Pending"`
        PENDING = "Pending",
        /// `"Running"`
        RUNNING = "Running",
        /// `"Succeeded"`
        SUCCEEDED = "Succeeded",
        /// `"Failed"`
        FAILED = "Failed",
        /// `"Unknown"`
        UNKNOWN = "Unknown",
    }
}

/// See [`PodPortForwardOptions` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podportforwardoptions-v1-core).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1")]
#[api(generated, debug)]
pub struct PodPortForwardOptions {
    /// `ports`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub ports: Vec<i32>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodProxyOptions` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podproxyoptions-v1-core).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1")]
#[api(generated, debug)]
pub struct PodProxyOptions {
    /// `path`.
    #[api(tag = 1, omit_empty)]
    pub path: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct PodQOSClass {
        /// `"Guaranteed"`
        GUARANTEED = "Guaranteed",
        /// `"Burstable"`
        BURSTABLE = "Burstable",
        /// `"BestEffort"`
        BEST_EFFORT = "BestEffort",
    }
}

/// See [`PodReadinessGate` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podreadinessgate-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodReadinessGate {
    /// `conditionType`, required.
    #[api(tag = 1)]
    pub condition_type: PodConditionType,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct PodResizeStatus {
        /// `"InProgress"`
        IN_PROGRESS = "InProgress",
        /// `"Deferred"`
        DEFERRED = "Deferred",
        /// `"Infeasible"`
        INFEASIBLE = "Infeasible",
    }
}

/// See [`PodResourceClaim` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podresourceclaim-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodResourceClaim {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `resourceClaimName`.
    #[api(tag = 3, omit_empty)]
    pub resource_claim_name: Option<Str>,
    /// `resourceClaimTemplateName`.
    #[api(tag = 4, omit_empty)]
    pub resource_claim_template_name: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodResourceClaimStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podresourceclaimstatus-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodResourceClaimStatus {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `resourceClaimName`.
    #[api(tag = 2, omit_empty)]
    pub resource_claim_name: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct PodSELinuxChangePolicy {
        /// `"Recursive"`
        RECURSIVE = "Recursive",
        /// `"MountOption"`
        MOUNT_OPTION = "MountOption",
    }
}

/// See [`PodSchedulingGate` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podschedulinggate-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodSchedulingGate {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodSchedulingGroup` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podschedulinggroup-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodSchedulingGroup {
    /// `podGroupName`.
    #[api(tag = 1, omit_empty)]
    pub pod_group_name: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodSecurityContext` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podsecuritycontext-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodSecurityContext {
    /// `seLinuxOptions`.
    #[api(tag = 1, omit_empty)]
    pub se_linux_options: Option<Box<SELinuxOptions>>,
    /// `windowsOptions`.
    #[api(tag = 8, omit_empty)]
    pub windows_options: Option<Box<WindowsSecurityContextOptions>>,
    /// `runAsUser`.
    #[api(tag = 2, omit_empty)]
    pub run_as_user: Option<i64>,
    /// `runAsGroup`.
    #[api(tag = 6, omit_empty)]
    pub run_as_group: Option<i64>,
    /// `runAsNonRoot`.
    #[api(tag = 3, omit_empty)]
    pub run_as_non_root: Option<bool>,
    /// `supplementalGroups`.
    #[api(tag = 4, omit_empty, list_type = "atomic")]
    pub supplemental_groups: Vec<i64>,
    /// `supplementalGroupsPolicy`.
    #[api(tag = 12, omit_empty)]
    pub supplemental_groups_policy: Option<SupplementalGroupsPolicy>,
    /// `fsGroup`.
    #[api(tag = 5, omit_empty)]
    pub fs_group: Option<i64>,
    /// `sysctls`.
    #[api(tag = 7, omit_empty, list_type = "atomic")]
    pub sysctls: Vec<Sysctl>,
    /// `fsGroupChangePolicy`.
    #[api(tag = 9, omit_empty)]
    pub fs_group_change_policy: Option<PodFSGroupChangePolicy>,
    /// `seccompProfile`.
    #[api(tag = 10, omit_empty)]
    pub seccomp_profile: Option<Box<SeccompProfile>>,
    /// `appArmorProfile`.
    #[api(tag = 11, omit_empty)]
    pub app_armor_profile: Option<Box<AppArmorProfile>>,
    /// `seLinuxChangePolicy`.
    #[api(tag = 13, omit_empty)]
    pub se_linux_change_policy: Option<PodSELinuxChangePolicy>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podspec-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodSpec {
    /// `volumes`, keyed by `name`.
    #[api(tag = 1, omit_empty, list_type = "map", patch_strategy = "merge,retainKeys", merge_key = "name", list_keys = ["name"])]
    pub volumes: Vec<Volume>,
    /// `initContainers`, keyed by `name`.
    #[api(tag = 20, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "name", list_keys = ["name"])]
    pub init_containers: Vec<Container>,
    /// `containers`, required, keyed by `name`.
    #[api(tag = 2, nullable, list_type = "map", patch_strategy = "merge", merge_key = "name", list_keys = ["name"])]
    pub containers: Vec<Container>,
    /// `ephemeralContainers`, keyed by `name`.
    #[api(tag = 34, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "name", list_keys = ["name"])]
    pub ephemeral_containers: Vec<EphemeralContainer>,
    /// `restartPolicy`.
    #[api(tag = 3, omit_empty)]
    pub restart_policy: RestartPolicy,
    /// `terminationGracePeriodSeconds`.
    #[api(tag = 4, omit_empty)]
    pub termination_grace_period_seconds: Option<i64>,
    /// `activeDeadlineSeconds`.
    #[api(tag = 5, omit_empty)]
    pub active_deadline_seconds: Option<i64>,
    /// `dnsPolicy`.
    #[api(tag = 6, omit_empty)]
    pub dns_policy: DNSPolicy,
    /// `nodeSelector`.
    #[api(tag = 7, omit_empty, map_type = "atomic")]
    pub node_selector: Map<Str>,
    /// `serviceAccountName`.
    #[api(tag = 8, omit_empty)]
    pub service_account_name: Str,
    /// `serviceAccount`.
    #[api(tag = 9, omit_empty)]
    pub service_account: Str,
    /// `automountServiceAccountToken`.
    #[api(tag = 21, omit_empty)]
    pub automount_service_account_token: Option<bool>,
    /// `nodeName`.
    #[api(tag = 10, omit_empty)]
    pub node_name: Str,
    /// `hostNetwork`.
    #[api(tag = 11, omit_empty)]
    pub host_network: bool,
    /// `hostPID`.
    #[api(tag = 12, rename = "hostPID", omit_empty)]
    pub host_pid: bool,
    /// `hostIPC`.
    #[api(tag = 13, rename = "hostIPC", omit_empty)]
    pub host_ipc: bool,
    /// `shareProcessNamespace`.
    #[api(tag = 27, omit_empty)]
    pub share_process_namespace: Option<bool>,
    /// `securityContext`.
    #[api(tag = 14, omit_empty)]
    pub security_context: Option<Box<PodSecurityContext>>,
    /// `imagePullSecrets`, keyed by `name`.
    #[api(tag = 15, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "name", list_keys = ["name"])]
    pub image_pull_secrets: Vec<LocalObjectReference>,
    /// `hostname`.
    #[api(tag = 16, omit_empty)]
    pub hostname: Str,
    /// `subdomain`.
    #[api(tag = 17, omit_empty)]
    pub subdomain: Str,
    /// `affinity`.
    #[api(tag = 18, omit_empty)]
    pub affinity: Option<Box<Affinity>>,
    /// `schedulerName`.
    #[api(tag = 19, omit_empty)]
    pub scheduler_name: Str,
    /// `tolerations`.
    #[api(tag = 22, omit_empty, list_type = "atomic")]
    pub tolerations: Vec<Toleration>,
    /// `hostAliases`, keyed by `ip`.
    #[api(tag = 23, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "ip", list_keys = ["ip"])]
    pub host_aliases: Vec<HostAlias>,
    /// `priorityClassName`.
    #[api(tag = 24, omit_empty)]
    pub priority_class_name: Str,
    /// `priority`.
    #[api(tag = 25, omit_empty)]
    pub priority: Option<i32>,
    /// `dnsConfig`.
    #[api(tag = 26, omit_empty)]
    pub dns_config: Option<Box<PodDNSConfig>>,
    /// `readinessGates`.
    #[api(tag = 28, omit_empty, list_type = "atomic")]
    pub readiness_gates: Vec<PodReadinessGate>,
    /// `runtimeClassName`.
    #[api(tag = 29, omit_empty)]
    pub runtime_class_name: Option<Str>,
    /// `enableServiceLinks`.
    #[api(tag = 30, omit_empty)]
    pub enable_service_links: Option<bool>,
    /// `preemptionPolicy`.
    #[api(tag = 31, omit_empty)]
    pub preemption_policy: Option<PreemptionPolicy>,
    /// `overhead`.
    #[api(tag = 32, omit_empty)]
    pub overhead: Map<meta::Quantity>,
    /// `topologySpreadConstraints`, keyed by `topologyKey`, `whenUnsatisfiable`.
    #[api(tag = 33, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "topologyKey", list_keys = ["topologyKey", "whenUnsatisfiable"])]
    pub topology_spread_constraints: Vec<TopologySpreadConstraint>,
    /// `setHostnameAsFQDN`.
    #[api(tag = 35, rename = "setHostnameAsFQDN", omit_empty)]
    pub set_hostname_as_fqdn: Option<bool>,
    /// `os`.
    #[api(tag = 36, omit_empty)]
    pub os: Option<Box<PodOS>>,
    /// `hostUsers`.
    #[api(tag = 37, omit_empty)]
    pub host_users: Option<bool>,
    /// `schedulingGates`, keyed by `name`.
    #[api(tag = 38, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "name", list_keys = ["name"])]
    pub scheduling_gates: Vec<PodSchedulingGate>,
    /// `resourceClaims`, keyed by `name`.
    #[api(tag = 39, omit_empty, list_type = "map", patch_strategy = "merge,retainKeys", merge_key = "name", list_keys = ["name"])]
    pub resource_claims: Vec<PodResourceClaim>,
    /// `resources`.
    #[api(tag = 40, omit_empty)]
    pub resources: Option<Box<ResourceRequirements>>,
    /// `hostnameOverride`.
    #[api(tag = 41, omit_empty)]
    pub hostname_override: Option<Str>,
    /// `schedulingGroup`.
    #[api(tag = 43, omit_empty)]
    pub scheduling_group: Option<Box<PodSchedulingGroup>>,
    /// `evictionResponders`, keyed by `name`.
    #[api(tag = 44, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "name", list_keys = ["name"])]
    pub eviction_responders: Vec<EvictionResponder>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podstatus-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodStatus {
    /// `observedGeneration`.
    #[api(tag = 17, omit_empty)]
    pub observed_generation: i64,
    /// `phase`.
    #[api(tag = 1, omit_empty)]
    pub phase: PodPhase,
    /// `conditions`, keyed by `type`.
    #[api(tag = 2, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "type", list_keys = ["type"])]
    pub conditions: Vec<PodCondition>,
    /// `message`.
    #[api(tag = 3, omit_empty)]
    pub message: Str,
    /// `reason`.
    #[api(tag = 4, omit_empty)]
    pub reason: Str,
    /// `nominatedNodeName`.
    #[api(tag = 11, omit_empty)]
    pub nominated_node_name: Str,
    /// `hostIP`.
    #[api(tag = 5, rename = "hostIP", omit_empty)]
    pub host_ip: Str,
    /// `hostIPs`.
    #[api(tag = 16, rename = "hostIPs", omit_empty, list_type = "atomic", patch_strategy = "merge", merge_key = "ip")]
    pub host_ips: Vec<HostIP>,
    /// `podIP`.
    #[api(tag = 6, rename = "podIP", omit_empty)]
    pub pod_ip: Str,
    /// `podIPs`, keyed by `ip`.
    #[api(tag = 12, rename = "podIPs", omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "ip", list_keys = ["ip"])]
    pub pod_ips: Vec<PodIP>,
    /// `startTime`.
    #[api(tag = 7, omit_empty)]
    pub start_time: Option<meta::Time>,
    /// `initContainerStatuses`.
    #[api(tag = 10, omit_empty, list_type = "atomic")]
    pub init_container_statuses: Vec<ContainerStatus>,
    /// `containerStatuses`.
    #[api(tag = 8, omit_empty, list_type = "atomic")]
    pub container_statuses: Vec<ContainerStatus>,
    /// `qosClass`.
    #[api(tag = 9, omit_empty)]
    pub qos_class: PodQOSClass,
    /// `ephemeralContainerStatuses`.
    #[api(tag = 13, omit_empty, list_type = "atomic")]
    pub ephemeral_container_statuses: Vec<ContainerStatus>,
    /// `resize`.
    #[api(tag = 14, omit_empty)]
    pub resize: PodResizeStatus,
    /// `resourceClaimStatuses`, keyed by `name`.
    #[api(tag = 15, omit_empty, list_type = "map", patch_strategy = "merge,retainKeys", merge_key = "name", list_keys = ["name"])]
    pub resource_claim_statuses: Vec<PodResourceClaimStatus>,
    /// `extendedResourceClaimStatus`.
    #[api(tag = 18, omit_empty)]
    pub extended_resource_claim_status: Option<Box<PodExtendedResourceClaimStatus>>,
    /// `allocatedResources`.
    #[api(tag = 19, omit_empty)]
    pub allocated_resources: Map<meta::Quantity>,
    /// `resources`.
    #[api(tag = 20, omit_empty)]
    pub resources: Option<Box<ResourceRequirements>>,
    /// `nodeAllocatableResourceClaimStatuses`, keyed by `resourceClaimName`.
    #[api(tag = 21, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "resourceClaimName", list_keys = ["resourceClaimName"])]
    pub node_allocatable_resource_claim_statuses: Vec<NodeAllocatableResourceClaimStatus>,
    /// `volumeHealth`, keyed by `name`.
    #[api(tag = 22, omit_empty, list_type = "map", list_keys = ["name"])]
    pub volume_health: Vec<PodVolumeHealth>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodStatusResult` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.36/#podstatusresult-v1-core).
#[deprecated = "Kubernetes removed this after 1.36"]
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1")]
#[object(conditions = PodCondition)]
#[api(generated, debug)]
pub struct PodStatusResult {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `status`.
    #[api(tag = 2, omit_empty)]
    pub status: PodStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodTemplate` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podtemplate-v1-core).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1", plural = "podtemplates", namespaced)]
#[api(generated, debug)]
pub struct PodTemplate {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `template`.
    #[api(tag = 2, omit_empty)]
    pub template: PodTemplateSpec,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`PodTemplate`].
pub type PodTemplateList = meta::List<PodTemplate>;

/// See [`PodTemplateSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podtemplatespec-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodTemplateSpec {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: PodSpec,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodVolumeHealth` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podvolumehealth-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodVolumeHealth {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `healthConditions`, keyed by `status`, `reason`.
    #[api(tag = 2, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "status", list_keys = ["status", "reason"])]
    pub health_conditions: Vec<VolumeHealthCondition>,
    /// `lastTransitionTime`.
    #[api(tag = 3, omit_empty)]
    pub last_transition_time: meta::Time,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PortStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#portstatus-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PortStatus {
    /// `port`, required.
    #[api(tag = 1)]
    pub port: i32,
    /// `protocol`, required.
    #[api(tag = 2)]
    pub protocol: Protocol,
    /// `error`.
    #[api(tag = 3, omit_empty)]
    pub error: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PortworxVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#portworxvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PortworxVolumeSource {
    /// `volumeID`, required.
    #[api(tag = 1, rename = "volumeID")]
    pub volume_id: Str,
    /// `fsType`.
    #[api(tag = 2, omit_empty)]
    pub fs_type: Str,
    /// `readOnly`.
    #[api(tag = 3, omit_empty)]
    pub read_only: bool,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct PreemptionPolicy {
        /// `"PreemptLowerPriority"`
        PREEMPT_LOWER_PRIORITY = "PreemptLowerPriority",
        /// `"Never"`
        NEVER = "Never",
    }
}

/// See [`PreferredSchedulingTerm` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#preferredschedulingterm-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PreferredSchedulingTerm {
    /// `weight`, required.
    #[api(tag = 1)]
    pub weight: i32,
    /// `preference`, required.
    #[api(tag = 2)]
    pub preference: NodeSelectorTerm,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`Probe` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#probe-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct Probe {
    /// Fields that appear directly in this object.
    #[api(tag = 1, inline)]
    pub probe_handler: ProbeHandler,
    /// `initialDelaySeconds`.
    #[api(tag = 2, omit_empty)]
    pub initial_delay_seconds: i32,
    /// `timeoutSeconds`.
    #[api(tag = 3, omit_empty)]
    pub timeout_seconds: i32,
    /// `periodSeconds`.
    #[api(tag = 4, omit_empty)]
    pub period_seconds: i32,
    /// `successThreshold`.
    #[api(tag = 5, omit_empty)]
    pub success_threshold: i32,
    /// `failureThreshold`.
    #[api(tag = 6, omit_empty)]
    pub failure_threshold: i32,
    /// `terminationGracePeriodSeconds`.
    #[api(tag = 7, omit_empty)]
    pub termination_grace_period_seconds: Option<i64>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ProbeHandler` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#probehandler-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ProbeHandler {
    /// `exec`.
    #[api(tag = 1, omit_empty)]
    pub exec: Option<Box<ExecAction>>,
    /// `httpGet`.
    #[api(tag = 2, omit_empty)]
    pub http_get: Option<Box<HTTPGetAction>>,
    /// `tcpSocket`.
    #[api(tag = 3, omit_empty)]
    pub tcp_socket: Option<Box<TCPSocketAction>>,
    /// `grpc`.
    #[api(tag = 4, omit_empty)]
    pub grpc: Option<Box<GRPCAction>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ProcMountType {
        /// `"Default"`
        DEFAULT = "Default",
        /// `"Unmasked"`
        UNMASKED = "Unmasked",
    }
}

/// See [`ProjectedVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#projectedvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ProjectedVolumeSource {
    /// `sources`.
    #[api(tag = 1, nullable, optional, list_type = "atomic")]
    pub sources: Vec<VolumeProjection>,
    /// `defaultMode`.
    #[api(tag = 2, omit_empty)]
    pub default_mode: Option<i32>,
    /// `defaultUser`.
    #[api(tag = 3, omit_empty)]
    pub default_user: Option<i64>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct Protocol {
        /// `"TCP"`
        TCP = "TCP",
        /// `"UDP"`
        UDP = "UDP",
        /// `"SCTP"`
        SCTP = "SCTP",
    }
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct PullPolicy {
        /// `"Always"`
        ALWAYS = "Always",
        /// `"Never"`
        NEVER = "Never",
        /// `"IfNotPresent"`
        IF_NOT_PRESENT = "IfNotPresent",
    }
}

/// See [`QuobyteVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#quobytevolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct QuobyteVolumeSource {
    /// `registry`, required.
    #[api(tag = 1)]
    pub registry: Str,
    /// `volume`, required.
    #[api(tag = 2)]
    pub volume: Str,
    /// `readOnly`.
    #[api(tag = 3, omit_empty)]
    pub read_only: bool,
    /// `user`.
    #[api(tag = 4, omit_empty)]
    pub user: Str,
    /// `group`.
    #[api(tag = 5, omit_empty)]
    pub group: Str,
    /// `tenant`.
    #[api(tag = 6, omit_empty)]
    pub tenant: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`RBDPersistentVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#rbdpersistentvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct RBDPersistentVolumeSource {
    /// `monitors`, required.
    #[api(tag = 1, nullable, list_type = "atomic")]
    pub monitors: Vec<Str>,
    /// `image`, required.
    #[api(tag = 2)]
    pub image: Str,
    /// `fsType`.
    #[api(tag = 3, omit_empty)]
    pub fs_type: Str,
    /// `pool`, which the server defaults to `"rbd"`.
    #[api(tag = 4, omit_empty, schema_default = "rbd")]
    pub pool: Str,
    /// `user`, which the server defaults to `"admin"`.
    #[api(tag = 5, omit_empty, schema_default = "admin")]
    pub user: Str,
    /// `keyring`, which the server defaults to `"/etc/ceph/keyring"`.
    #[api(tag = 6, omit_empty, schema_default = "/etc/ceph/keyring")]
    pub keyring: Str,
    /// `secretRef`.
    #[api(tag = 7, omit_empty)]
    pub secret_ref: Option<Box<SecretReference>>,
    /// `readOnly`.
    #[api(tag = 8, omit_empty)]
    pub read_only: bool,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`RBDVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#rbdvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct RBDVolumeSource {
    /// `monitors`, required.
    #[api(tag = 1, nullable, list_type = "atomic")]
    pub monitors: Vec<Str>,
    /// `image`, required.
    #[api(tag = 2)]
    pub image: Str,
    /// `fsType`.
    #[api(tag = 3, omit_empty)]
    pub fs_type: Str,
    /// `pool`, which the server defaults to `"rbd"`.
    #[api(tag = 4, omit_empty, schema_default = "rbd")]
    pub pool: Str,
    /// `user`, which the server defaults to `"admin"`.
    #[api(tag = 5, omit_empty, schema_default = "admin")]
    pub user: Str,
    /// `keyring`, which the server defaults to `"/etc/ceph/keyring"`.
    #[api(tag = 6, omit_empty, schema_default = "/etc/ceph/keyring")]
    pub keyring: Str,
    /// `secretRef`.
    #[api(tag = 7, omit_empty)]
    pub secret_ref: Option<Box<LocalObjectReference>>,
    /// `readOnly`.
    #[api(tag = 8, omit_empty)]
    pub read_only: bool,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`RangeAllocation` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#rangeallocation-v1-core).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1")]
#[api(generated, debug)]
pub struct RangeAllocation {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `range`, required.
    #[api(tag = 2)]
    pub range: Str,
    /// `data`, required.
    #[api(tag = 3, nullable)]
    pub data: Bytes,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct RecursiveReadOnlyMode {
        /// `"Disabled"`
        DISABLED = "Disabled",
        /// `"IfPossible"`
        IF_POSSIBLE = "IfPossible",
        /// `"Enabled"`
        ENABLED = "Enabled",
    }
}

/// See [`ReplicationController` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#replicationcontroller-v1-core).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1", plural = "replicationcontrollers", namespaced, short_names = ["rc"], categories = ["all"])]
#[object(subresources = [
    ("scale", "autoscaling", "v1", "Scale", &["get", "patch", "update"]),
    ("status", "", "v1", "ReplicationController", &["get", "patch", "update"]),
])]
#[object(conditions = ReplicationControllerCondition)]
#[api(generated, debug)]
pub struct ReplicationController {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: ReplicationControllerSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: ReplicationControllerStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ReplicationControllerCondition` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#replicationcontrollercondition-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ReplicationControllerCondition {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: ReplicationControllerConditionType,
    /// `status`, required.
    #[api(tag = 2)]
    pub status: ConditionStatus,
    /// `lastTransitionTime`.
    #[api(tag = 3, omit_empty)]
    pub last_transition_time: meta::Time,
    /// `reason`.
    #[api(tag = 4, omit_empty)]
    pub reason: Str,
    /// `message`.
    #[api(tag = 5, omit_empty)]
    pub message: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ReplicationControllerConditionType {
        /// `"ReplicaFailure"`
        REPLICA_FAILURE = "ReplicaFailure",
    }
}

/// A list of [`ReplicationController`].
pub type ReplicationControllerList = meta::List<ReplicationController>;

/// See [`ReplicationControllerSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#replicationcontrollerspec-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ReplicationControllerSpec {
    /// `replicas`, which the server defaults to `1`.
    #[api(tag = 1, omit_empty, schema_default = 1)]
    pub replicas: Option<i32>,
    /// `minReadySeconds`, which the server defaults to `0`.
    #[api(tag = 4, omit_empty, schema_default = 0)]
    pub min_ready_seconds: i32,
    /// `selector`.
    #[api(tag = 2, omit_empty, map_type = "atomic")]
    pub selector: Map<Str>,
    /// `template`.
    #[api(tag = 3, omit_empty)]
    pub template: Option<Box<PodTemplateSpec>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ReplicationControllerStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#replicationcontrollerstatus-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ReplicationControllerStatus {
    /// `replicas`, required.
    #[api(tag = 1)]
    pub replicas: i32,
    /// `fullyLabeledReplicas`.
    #[api(tag = 2, omit_empty)]
    pub fully_labeled_replicas: i32,
    /// `readyReplicas`.
    #[api(tag = 4, omit_empty)]
    pub ready_replicas: i32,
    /// `availableReplicas`.
    #[api(tag = 5, omit_empty)]
    pub available_replicas: i32,
    /// `observedGeneration`.
    #[api(tag = 3, omit_empty)]
    pub observed_generation: i64,
    /// `conditions`, keyed by `type`.
    #[api(tag = 6, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "type", list_keys = ["type"])]
    pub conditions: Vec<ReplicationControllerCondition>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ResourceClaim` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourceclaim-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ResourceClaim {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `request`.
    #[api(tag = 2, omit_empty)]
    pub request: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ResourceFieldSelector` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourcefieldselector-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, map_type = "atomic")]
pub struct ResourceFieldSelector {
    /// `containerName`.
    #[api(tag = 1, omit_empty)]
    pub container_name: Str,
    /// `resource`, required.
    #[api(tag = 2)]
    pub resource: Str,
    /// `divisor`.
    #[api(tag = 3, omit_empty)]
    pub divisor: meta::Quantity,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ResourceHealth` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourcehealth-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ResourceHealth {
    /// `resourceID`, required.
    #[api(tag = 1, rename = "resourceID")]
    pub resource_id: Str,
    /// `health`.
    #[api(tag = 2, omit_empty)]
    pub health: ResourceHealthStatus,
    /// `message`.
    #[api(tag = 6, omit_empty)]
    pub message: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ResourceHealthStatus {
        /// `"Healthy"`
        HEALTHY = "Healthy",
        /// `"Unhealthy"`
        UNHEALTHY = "Unhealthy",
        /// `"Unknown"`
        UNKNOWN = "Unknown",
    }
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ResourceName {
        /// `"cpu"`
        CPU = "cpu",
        /// `"memory"`
        MEMORY = "memory",
        /// `"storage"`
        STORAGE = "storage",
        /// `"ephemeral-storage"`
        EPHEMERAL_STORAGE = "ephemeral-storage",
        /// `"pods"`
        PODS = "pods",
        /// `"services"`
        SERVICES = "services",
        /// `"replicationcontrollers"`
        REPLICATIONCONTROLLERS = "replicationcontrollers",
        /// `"resourcequotas"`
        RESOURCEQUOTAS = "resourcequotas",
        /// `"secrets"`
        SECRETS = "secrets",
        /// `"configmaps"`
        CONFIGMAPS = "configmaps",
        /// `"persistentvolumeclaims"`
        PERSISTENTVOLUMECLAIMS = "persistentvolumeclaims",
        /// `"services.nodeports"`
        SERVICES_NODE_PORTS = "services.nodeports",
        /// `"services.loadbalancers"`
        SERVICES_LOAD_BALANCERS = "services.loadbalancers",
        /// `"requests.cpu"`
        REQUESTS_CPU = "requests.cpu",
        /// `"requests.memory"`
        REQUESTS_MEMORY = "requests.memory",
        /// `"requests.storage"`
        REQUESTS_STORAGE = "requests.storage",
        /// `"requests.ephemeral-storage"`
        REQUESTS_EPHEMERAL_STORAGE = "requests.ephemeral-storage",
        /// `"limits.cpu"`
        LIMITS_CPU = "limits.cpu",
        /// `"limits.memory"`
        LIMITS_MEMORY = "limits.memory",
        /// `"limits.ephemeral-storage"`
        LIMITS_EPHEMERAL_STORAGE = "limits.ephemeral-storage",
    }
}

/// See [`ResourceQuota` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourcequota-v1-core).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1", plural = "resourcequotas", namespaced, short_names = ["quota"])]
#[object(subresources = [
    ("status", "", "v1", "ResourceQuota", &["get", "patch", "update"]),
])]
#[api(generated, debug)]
pub struct ResourceQuota {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: ResourceQuotaSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: ResourceQuotaStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`ResourceQuota`].
pub type ResourceQuotaList = meta::List<ResourceQuota>;

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ResourceQuotaScope {
        /// `"Terminating"`
        TERMINATING = "Terminating",
        /// `"NotTerminating"`
        NOT_TERMINATING = "NotTerminating",
        /// `"BestEffort"`
        BEST_EFFORT = "BestEffort",
        /// `"NotBestEffort"`
        NOT_BEST_EFFORT = "NotBestEffort",
        /// `"PriorityClass"`
        PRIORITY_CLASS = "PriorityClass",
        /// `"CrossNamespacePodAffinity"`
        CROSS_NAMESPACE_POD_AFFINITY = "CrossNamespacePodAffinity",
        /// `"VolumeAttributesClass"`
        VOLUME_ATTRIBUTES_CLASS = "VolumeAttributesClass",
    }
}

/// See [`ResourceQuotaSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourcequotaspec-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ResourceQuotaSpec {
    /// `hard`.
    #[api(tag = 1, omit_empty)]
    pub hard: Map<meta::Quantity>,
    /// `scopes`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub scopes: Vec<ResourceQuotaScope>,
    /// `scopeSelector`.
    #[api(tag = 3, omit_empty)]
    pub scope_selector: Option<Box<ScopeSelector>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ResourceQuotaStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourcequotastatus-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ResourceQuotaStatus {
    /// `hard`.
    #[api(tag = 1, omit_empty)]
    pub hard: Map<meta::Quantity>,
    /// `used`.
    #[api(tag = 2, omit_empty)]
    pub used: Map<meta::Quantity>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ResourceRequirements` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourcerequirements-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ResourceRequirements {
    /// `limits`.
    #[api(tag = 1, omit_empty)]
    pub limits: Map<meta::Quantity>,
    /// `requests`.
    #[api(tag = 2, omit_empty)]
    pub requests: Map<meta::Quantity>,
    /// `claims`, keyed by `name`.
    #[api(tag = 3, omit_empty, list_type = "map", list_keys = ["name"])]
    pub claims: Vec<ResourceClaim>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ResourceResizeRestartPolicy {
        /// `"NotRequired"`
        NOT_REQUIRED = "NotRequired",
        /// `"RestartContainer"`
        RESTART_CONTAINER = "RestartContainer",
    }
}

/// See [`ResourceStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourcestatus-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ResourceStatus {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: ResourceName,
    /// `resources`, keyed by `resourceID`.
    #[api(tag = 2, omit_empty, list_type = "map", list_keys = ["resourceID"])]
    pub resources: Vec<ResourceHealth>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct RestartPolicy {
        /// `"Always"`
        ALWAYS = "Always",
        /// `"OnFailure"`
        ON_FAILURE = "OnFailure",
        /// `"Never"`
        NEVER = "Never",
    }
}

/// See [`SELinuxOptions` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#selinuxoptions-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct SELinuxOptions {
    /// `user`.
    #[api(tag = 1, omit_empty)]
    pub user: Str,
    /// `role`.
    #[api(tag = 2, omit_empty)]
    pub role: Str,
    /// `type`.
    #[api(tag = 3, omit_empty)]
    pub r#type: Str,
    /// `level`.
    #[api(tag = 4, omit_empty)]
    pub level: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ScaleIOPersistentVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#scaleiopersistentvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ScaleIOPersistentVolumeSource {
    /// `gateway`, required.
    #[api(tag = 1)]
    pub gateway: Str,
    /// `system`, required.
    #[api(tag = 2)]
    pub system: Str,
    /// `secretRef`, required.
    #[api(tag = 3, nullable, required)]
    pub secret_ref: Option<Box<SecretReference>>,
    /// `sslEnabled`.
    #[api(tag = 4, omit_empty)]
    pub ssl_enabled: bool,
    /// `protectionDomain`.
    #[api(tag = 5, omit_empty)]
    pub protection_domain: Str,
    /// `storagePool`.
    #[api(tag = 6, omit_empty)]
    pub storage_pool: Str,
    /// `storageMode`, which the server defaults to `"ThinProvisioned"`.
    #[api(tag = 7, omit_empty, schema_default = "ThinProvisioned")]
    pub storage_mode: Str,
    /// `volumeName`.
    #[api(tag = 8, omit_empty)]
    pub volume_name: Str,
    /// `fsType`, which the server defaults to `"xfs"`.
    #[api(tag = 9, omit_empty, schema_default = "xfs")]
    pub fs_type: Str,
    /// `readOnly`.
    #[api(tag = 10, omit_empty)]
    pub read_only: bool,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ScaleIOVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#scaleiovolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ScaleIOVolumeSource {
    /// `gateway`, required.
    #[api(tag = 1)]
    pub gateway: Str,
    /// `system`, required.
    #[api(tag = 2)]
    pub system: Str,
    /// `secretRef`, required.
    #[api(tag = 3, nullable, required)]
    pub secret_ref: Option<Box<LocalObjectReference>>,
    /// `sslEnabled`.
    #[api(tag = 4, omit_empty)]
    pub ssl_enabled: bool,
    /// `protectionDomain`.
    #[api(tag = 5, omit_empty)]
    pub protection_domain: Str,
    /// `storagePool`.
    #[api(tag = 6, omit_empty)]
    pub storage_pool: Str,
    /// `storageMode`, which the server defaults to `"ThinProvisioned"`.
    #[api(tag = 7, omit_empty, schema_default = "ThinProvisioned")]
    pub storage_mode: Str,
    /// `volumeName`.
    #[api(tag = 8, omit_empty)]
    pub volume_name: Str,
    /// `fsType`, which the server defaults to `"xfs"`.
    #[api(tag = 9, omit_empty, schema_default = "xfs")]
    pub fs_type: Str,
    /// `readOnly`.
    #[api(tag = 10, omit_empty)]
    pub read_only: bool,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ScopeSelector` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#scopeselector-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, map_type = "atomic")]
pub struct ScopeSelector {
    /// `matchExpressions`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub match_expressions: Vec<ScopedResourceSelectorRequirement>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ScopeSelectorOperator {
        /// `"In"`
        IN = "In",
        /// `"NotIn"`
        NOT_IN = "NotIn",
        /// `"Exists"`
        EXISTS = "Exists",
        /// `"DoesNotExist"`
        DOES_NOT_EXIST = "DoesNotExist",
    }
}

/// See [`ScopedResourceSelectorRequirement` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#scopedresourceselectorrequirement-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ScopedResourceSelectorRequirement {
    /// `scopeName`, required.
    #[api(tag = 1)]
    pub scope_name: ResourceQuotaScope,
    /// `operator`, required.
    #[api(tag = 2)]
    pub operator: ScopeSelectorOperator,
    /// `values`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub values: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`SeccompProfile` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#seccompprofile-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct SeccompProfile {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: SeccompProfileType,
    /// `localhostProfile`.
    #[api(tag = 2, omit_empty)]
    pub localhost_profile: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct SeccompProfileType {
        /// `"Unconfined"`
        UNCONFINED = "Unconfined",
        /// `"RuntimeDefault"`
        RUNTIME_DEFAULT = "RuntimeDefault",
        /// `"Localhost"`
        LOCALHOST = "Localhost",
    }
}

/// See [`Secret` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#secret-v1-core).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1", plural = "secrets", namespaced)]
#[api(generated, debug)]
pub struct Secret {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `immutable`.
    #[api(tag = 5, omit_empty)]
    pub immutable: Option<bool>,
    /// `data`.
    #[api(tag = 2, omit_empty, sensitive)]
    pub data: Map<Bytes>,
    /// `stringData`.
    #[api(tag = 4, omit_empty, sensitive)]
    pub string_data: Map<Str>,
    /// `type`.
    #[api(tag = 3, omit_empty)]
    pub r#type: SecretType,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`SecretEnvSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#secretenvsource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct SecretEnvSource {
    /// Fields that appear directly in this object.
    #[api(tag = 1, inline)]
    pub local_object_reference: LocalObjectReference,
    /// `optional`.
    #[api(tag = 2, omit_empty)]
    pub optional: Option<bool>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`SecretKeySelector` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#secretkeyselector-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, map_type = "atomic")]
pub struct SecretKeySelector {
    /// Fields that appear directly in this object.
    #[api(tag = 1, inline)]
    pub local_object_reference: LocalObjectReference,
    /// `key`, required.
    #[api(tag = 2)]
    pub key: Str,
    /// `optional`.
    #[api(tag = 3, omit_empty)]
    pub optional: Option<bool>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`Secret`].
pub type SecretList = meta::List<Secret>;

/// See [`SecretProjection` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#secretprojection-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct SecretProjection {
    /// Fields that appear directly in this object.
    #[api(tag = 1, inline)]
    pub local_object_reference: LocalObjectReference,
    /// `items`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub items: Vec<KeyToPath>,
    /// `optional`.
    #[api(tag = 4, omit_empty)]
    pub optional: Option<bool>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`SecretReference` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#secretreference-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, map_type = "atomic")]
pub struct SecretReference {
    /// `name`.
    #[api(tag = 1, omit_empty)]
    pub name: Str,
    /// `namespace`.
    #[api(tag = 2, omit_empty)]
    pub namespace: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct SecretType {
        /// `"Opaque"`
        OPAQUE = "Opaque",
        /// `"kubernetes.io/service-account-token"`
        SERVICE_ACCOUNT_TOKEN = "kubernetes.io/service-account-token",
        /// `"kubernetes.io/dockercfg"`
        DOCKERCFG = "kubernetes.io/dockercfg",
        /// `"kubernetes.io/dockerconfigjson"`
        DOCKER_CONFIG_JSON = "kubernetes.io/dockerconfigjson",
        /// `"kubernetes.io/basic-auth"`
        BASIC_AUTH = "kubernetes.io/basic-auth",
        /// `"kubernetes.io/ssh-auth"`
        SSH_AUTH = "kubernetes.io/ssh-auth",
        /// `"kubernetes.io/tls"`
        TLS = "kubernetes.io/tls",
        /// `"bootstrap.kubernetes.io/token"`
        BOOTSTRAP_TOKEN = "bootstrap.kubernetes.io/token",
    }
}

/// See [`SecretVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#secretvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct SecretVolumeSource {
    /// `secretName`.
    #[api(tag = 1, omit_empty)]
    pub secret_name: Str,
    /// `items`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub items: Vec<KeyToPath>,
    /// `defaultMode`.
    #[api(tag = 3, omit_empty)]
    pub default_mode: Option<i32>,
    /// `optional`.
    #[api(tag = 4, omit_empty)]
    pub optional: Option<bool>,
    /// `defaultUser`.
    #[api(tag = 5, omit_empty)]
    pub default_user: Option<i64>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`SecurityContext` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#securitycontext-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct SecurityContext {
    /// `capabilities`.
    #[api(tag = 1, omit_empty)]
    pub capabilities: Option<Box<Capabilities>>,
    /// `privileged`.
    #[api(tag = 2, omit_empty)]
    pub privileged: Option<bool>,
    /// `seLinuxOptions`.
    #[api(tag = 3, omit_empty)]
    pub se_linux_options: Option<Box<SELinuxOptions>>,
    /// `windowsOptions`.
    #[api(tag = 10, omit_empty)]
    pub windows_options: Option<Box<WindowsSecurityContextOptions>>,
    /// `runAsUser`.
    #[api(tag = 4, omit_empty)]
    pub run_as_user: Option<i64>,
    /// `runAsGroup`.
    #[api(tag = 8, omit_empty)]
    pub run_as_group: Option<i64>,
    /// `runAsNonRoot`.
    #[api(tag = 5, omit_empty)]
    pub run_as_non_root: Option<bool>,
    /// `readOnlyRootFilesystem`.
    #[api(tag = 6, omit_empty)]
    pub read_only_root_filesystem: Option<bool>,
    /// `allowPrivilegeEscalation`.
    #[api(tag = 7, omit_empty)]
    pub allow_privilege_escalation: Option<bool>,
    /// `procMount`.
    #[api(tag = 9, omit_empty)]
    pub proc_mount: Option<ProcMountType>,
    /// `seccompProfile`.
    #[api(tag = 11, omit_empty)]
    pub seccomp_profile: Option<Box<SeccompProfile>>,
    /// `appArmorProfile`.
    #[api(tag = 12, omit_empty)]
    pub app_armor_profile: Option<Box<AppArmorProfile>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`SerializedReference` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#serializedreference-v1-core).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1")]
#[api(generated, debug)]
pub struct SerializedReference {
    /// `reference`.
    #[api(tag = 1, omit_empty)]
    pub reference: ObjectReference,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`Service` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#service-v1-core).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1", plural = "services", namespaced, short_names = ["svc"], categories = ["all"])]
#[object(subresources = [
    ("proxy", "", "v1", "ServiceProxyOptions", &["create", "delete", "get", "patch", "update"]),
    ("status", "", "v1", "Service", &["get", "patch", "update"]),
])]
#[object(conditions = meta::Condition)]
#[api(generated, debug)]
pub struct Service {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: ServiceSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: ServiceStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ServiceAccount` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#serviceaccount-v1-core).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1", plural = "serviceaccounts", namespaced, short_names = ["sa"])]
#[object(subresources = [
    ("token", "authentication.k8s.io", "v1", "TokenRequest", &["create"]),
])]
#[api(generated, debug)]
pub struct ServiceAccount {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `secrets`, keyed by `name`.
    #[api(tag = 2, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "name", list_keys = ["name"])]
    pub secrets: Vec<ObjectReference>,
    /// `imagePullSecrets`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub image_pull_secrets: Vec<LocalObjectReference>,
    /// `automountServiceAccountToken`.
    #[api(tag = 4, omit_empty)]
    pub automount_service_account_token: Option<bool>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`ServiceAccount`].
pub type ServiceAccountList = meta::List<ServiceAccount>;

/// See [`ServiceAccountTokenProjection` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#serviceaccounttokenprojection-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ServiceAccountTokenProjection {
    /// `audience`.
    #[api(tag = 1, omit_empty)]
    pub audience: Str,
    /// `expirationSeconds`.
    #[api(tag = 2, omit_empty)]
    pub expiration_seconds: Option<i64>,
    /// `path`, required.
    #[api(tag = 3)]
    pub path: Str,
    /// `user`.
    #[api(tag = 4, omit_empty)]
    pub user: Option<i64>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ServiceAffinity {
        /// `"ClientIP"`
        CLIENT_IP = "ClientIP",
        /// `"None"`
        NONE = "None",
    }
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ServiceExternalTrafficPolicy {
        /// `"Cluster"`
        CLUSTER = "Cluster",
        /// `"Local"`
        LOCAL = "Local",
    }
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ServiceInternalTrafficPolicy {
        /// `"Cluster"`
        CLUSTER = "Cluster",
        /// `"Local"`
        LOCAL = "Local",
    }
}

/// A list of [`Service`].
pub type ServiceList = meta::List<Service>;

/// See [`ServicePort` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#serviceport-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ServicePort {
    /// `name`.
    #[api(tag = 1, omit_empty)]
    pub name: Str,
    /// `protocol`, which the server defaults to `"TCP"`.
    #[api(tag = 2, omit_empty, schema_default = "TCP")]
    pub protocol: Protocol,
    /// `appProtocol`.
    #[api(tag = 6, omit_empty)]
    pub app_protocol: Option<Str>,
    /// `port`, required.
    #[api(tag = 3)]
    pub port: i32,
    /// `targetPort`.
    #[api(tag = 4, omit_empty)]
    pub target_port: meta::IntOrString,
    /// `nodePort`.
    #[api(tag = 5, omit_empty)]
    pub node_port: i32,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ServiceProxyOptions` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#serviceproxyoptions-v1-core).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1")]
#[api(generated, debug)]
pub struct ServiceProxyOptions {
    /// `path`.
    #[api(tag = 1, omit_empty)]
    pub path: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ServiceSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#servicespec-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ServiceSpec {
    /// `ports`, keyed by `port`, `protocol`.
    #[api(tag = 1, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "port", list_keys = ["port", "protocol"])]
    pub ports: Vec<ServicePort>,
    /// `selector`.
    #[api(tag = 2, omit_empty, map_type = "atomic")]
    pub selector: Map<Str>,
    /// `clusterIP`.
    #[api(tag = 3, rename = "clusterIP", omit_empty)]
    pub cluster_ip: Str,
    /// `clusterIPs`.
    #[api(tag = 18, rename = "clusterIPs", omit_empty, list_type = "atomic")]
    pub cluster_ips: Vec<Str>,
    /// `type`.
    #[api(tag = 4, omit_empty)]
    pub r#type: ServiceType,
    /// `externalIPs`.
    #[api(tag = 5, rename = "externalIPs", omit_empty, list_type = "atomic")]
    pub external_ips: Vec<Str>,
    /// `sessionAffinity`.
    #[api(tag = 7, omit_empty)]
    pub session_affinity: ServiceAffinity,
    /// `loadBalancerIP`.
    #[api(tag = 8, rename = "loadBalancerIP", omit_empty)]
    pub load_balancer_ip: Str,
    /// `loadBalancerSourceRanges`.
    #[api(tag = 9, omit_empty, list_type = "atomic")]
    pub load_balancer_source_ranges: Vec<Str>,
    /// `externalName`.
    #[api(tag = 10, omit_empty)]
    pub external_name: Str,
    /// `externalTrafficPolicy`.
    #[api(tag = 11, omit_empty)]
    pub external_traffic_policy: ServiceExternalTrafficPolicy,
    /// `healthCheckNodePort`.
    #[api(tag = 12, omit_empty)]
    pub health_check_node_port: i32,
    /// `publishNotReadyAddresses`.
    #[api(tag = 13, omit_empty)]
    pub publish_not_ready_addresses: bool,
    /// `sessionAffinityConfig`.
    #[api(tag = 14, omit_empty)]
    pub session_affinity_config: Option<Box<SessionAffinityConfig>>,
    /// `ipFamilies`.
    #[api(tag = 19, omit_empty, list_type = "atomic")]
    pub ip_families: Vec<IPFamily>,
    /// `ipFamilyPolicy`.
    #[api(tag = 17, omit_empty)]
    pub ip_family_policy: Option<IPFamilyPolicy>,
    /// `allocateLoadBalancerNodePorts`.
    #[api(tag = 20, omit_empty)]
    pub allocate_load_balancer_node_ports: Option<bool>,
    /// `loadBalancerClass`.
    #[api(tag = 21, omit_empty)]
    pub load_balancer_class: Option<Str>,
    /// `internalTrafficPolicy`.
    #[api(tag = 22, omit_empty)]
    pub internal_traffic_policy: Option<ServiceInternalTrafficPolicy>,
    /// `trafficDistribution`.
    #[api(tag = 23, omit_empty)]
    pub traffic_distribution: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ServiceStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#servicestatus-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ServiceStatus {
    /// `loadBalancer`.
    #[api(tag = 1, omit_empty)]
    pub load_balancer: LoadBalancerStatus,
    /// `conditions`, keyed by `type`.
    #[api(tag = 2, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "type", list_keys = ["type"])]
    pub conditions: Vec<meta::Condition>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ServiceType {
        /// `"ClusterIP"`
        CLUSTER_IP = "ClusterIP",
        /// `"NodePort"`
        NODE_PORT = "NodePort",
        /// `"LoadBalancer"`
        LOAD_BALANCER = "LoadBalancer",
        /// `"ExternalName"`
        EXTERNAL_NAME = "ExternalName",
    }
}

/// See [`SessionAffinityConfig` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#sessionaffinityconfig-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct SessionAffinityConfig {
    /// `clientIP`.
    #[api(tag = 1, rename = "clientIP", omit_empty)]
    pub client_ip: Option<Box<ClientIPConfig>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct Signal {
        /// `"SIGABRT"`
        SIGABRT = "SIGABRT",
        /// `"SIGALRM"`
        SIGALRM = "SIGALRM",
        /// `"SIGBUS"`
        SIGBUS = "SIGBUS",
        /// `"SIGCHLD"`
        SIGCHLD = "SIGCHLD",
        /// `"SIGCLD"`
        SIGCLD = "SIGCLD",
        /// `"SIGCONT"`
        SIGCONT = "SIGCONT",
        /// `"SIGFPE"`
        SIGFPE = "SIGFPE",
        /// `"SIGHUP"`
        SIGHUP = "SIGHUP",
        /// `"SIGILL"`
        SIGILL = "SIGILL",
        /// `"SIGINT"`
        SIGINT = "SIGINT",
        /// `"SIGIO"`
        SIGIO = "SIGIO",
        /// `"SIGIOT"`
        SIGIOT = "SIGIOT",
        /// `"SIGKILL"`
        SIGKILL = "SIGKILL",
        /// `"SIGPIPE"`
        SIGPIPE = "SIGPIPE",
        /// `"SIGPOLL"`
        SIGPOLL = "SIGPOLL",
        /// `"SIGPROF"`
        SIGPROF = "SIGPROF",
        /// `"SIGPWR"`
        SIGPWR = "SIGPWR",
        /// `"SIGQUIT"`
        SIGQUIT = "SIGQUIT",
        /// `"SIGSEGV"`
        SIGSEGV = "SIGSEGV",
        /// `"SIGSTKFLT"`
        SIGSTKFLT = "SIGSTKFLT",
        /// `"SIGSTOP"`
        SIGSTOP = "SIGSTOP",
        /// `"SIGSYS"`
        SIGSYS = "SIGSYS",
        /// `"SIGTERM"`
        SIGTERM = "SIGTERM",
        /// `"SIGTRAP"`
        SIGTRAP = "SIGTRAP",
        /// `"SIGTSTP"`
        SIGTSTP = "SIGTSTP",
        /// `"SIGTTIN"`
        SIGTTIN = "SIGTTIN",
        /// `"SIGTTOU"`
        SIGTTOU = "SIGTTOU",
        /// `"SIGURG"`
        SIGURG = "SIGURG",
        /// `"SIGUSR1"`
        SIGUSR1 = "SIGUSR1",
        /// `"SIGUSR2"`
        SIGUSR2 = "SIGUSR2",
        /// `"SIGVTALRM"`
        SIGVTALRM = "SIGVTALRM",
        /// `"SIGWINCH"`
        SIGWINCH = "SIGWINCH",
        /// `"SIGXCPU"`
        SIGXCPU = "SIGXCPU",
        /// `"SIGXFSZ"`
        SIGXFSZ = "SIGXFSZ",
        /// `"SIGRTMIN"`
        SIGRTMIN = "SIGRTMIN",
        /// `"SIGRTMIN+1"`
        SIGRTMINPLUS1 = "SIGRTMIN+1",
        /// `"SIGRTMIN+2"`
        SIGRTMINPLUS2 = "SIGRTMIN+2",
        /// `"SIGRTMIN+3"`
        SIGRTMINPLUS3 = "SIGRTMIN+3",
        /// `"SIGRTMIN+4"`
        SIGRTMINPLUS4 = "SIGRTMIN+4",
        /// `"SIGRTMIN+5"`
        SIGRTMINPLUS5 = "SIGRTMIN+5",
        /// `"SIGRTMIN+6"`
        SIGRTMINPLUS6 = "SIGRTMIN+6",
        /// `"SIGRTMIN+7"`
        SIGRTMINPLUS7 = "SIGRTMIN+7",
        /// `"SIGRTMIN+8"`
        SIGRTMINPLUS8 = "SIGRTMIN+8",
        /// `"SIGRTMIN+9"`
        SIGRTMINPLUS9 = "SIGRTMIN+9",
        /// `"SIGRTMIN+10"`
        SIGRTMINPLUS10 = "SIGRTMIN+10",
        /// `"SIGRTMIN+11"`
        SIGRTMINPLUS11 = "SIGRTMIN+11",
        /// `"SIGRTMIN+12"`
        SIGRTMINPLUS12 = "SIGRTMIN+12",
        /// `"SIGRTMIN+13"`
        SIGRTMINPLUS13 = "SIGRTMIN+13",
        /// `"SIGRTMIN+14"`
        SIGRTMINPLUS14 = "SIGRTMIN+14",
        /// `"SIGRTMIN+15"`
        SIGRTMINPLUS15 = "SIGRTMIN+15",
        /// `"SIGRTMAX-14"`
        SIGRTMAXMINUS14 = "SIGRTMAX-14",
        /// `"SIGRTMAX-13"`
        SIGRTMAXMINUS13 = "SIGRTMAX-13",
        /// `"SIGRTMAX-12"`
        SIGRTMAXMINUS12 = "SIGRTMAX-12",
        /// `"SIGRTMAX-11"`
        SIGRTMAXMINUS11 = "SIGRTMAX-11",
        /// `"SIGRTMAX-10"`
        SIGRTMAXMINUS10 = "SIGRTMAX-10",
        /// `"SIGRTMAX-9"`
        SIGRTMAXMINUS9 = "SIGRTMAX-9",
        /// `"SIGRTMAX-8"`
        SIGRTMAXMINUS8 = "SIGRTMAX-8",
        /// `"SIGRTMAX-7"`
        SIGRTMAXMINUS7 = "SIGRTMAX-7",
        /// `"SIGRTMAX-6"`
        SIGRTMAXMINUS6 = "SIGRTMAX-6",
        /// `"SIGRTMAX-5"`
        SIGRTMAXMINUS5 = "SIGRTMAX-5",
        /// `"SIGRTMAX-4"`
        SIGRTMAXMINUS4 = "SIGRTMAX-4",
        /// `"SIGRTMAX-3"`
        SIGRTMAXMINUS3 = "SIGRTMAX-3",
        /// `"SIGRTMAX-2"`
        SIGRTMAXMINUS2 = "SIGRTMAX-2",
        /// `"SIGRTMAX-1"`
        SIGRTMAXMINUS1 = "SIGRTMAX-1",
        /// `"SIGRTMAX"`
        SIGRTMAX = "SIGRTMAX",
    }
}

/// See [`SleepAction` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#sleepaction-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct SleepAction {
    /// `seconds`, required.
    #[api(tag = 1)]
    pub seconds: i64,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct StorageMedium {
        /// `""`
        DEFAULT = "",
        /// `"Memory"`
        MEMORY = "Memory",
        /// `"HugePages"`
        HUGE_PAGES = "HugePages",
        /// `"HugePages-"`
        HUGE_PAGES_PREFIX = "HugePages-",
    }
}

/// See [`StorageOSPersistentVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#storageospersistentvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct StorageOSPersistentVolumeSource {
    /// `volumeName`.
    #[api(tag = 1, omit_empty)]
    pub volume_name: Str,
    /// `volumeNamespace`.
    #[api(tag = 2, omit_empty)]
    pub volume_namespace: Str,
    /// `fsType`.
    #[api(tag = 3, omit_empty)]
    pub fs_type: Str,
    /// `readOnly`.
    #[api(tag = 4, omit_empty)]
    pub read_only: bool,
    /// `secretRef`.
    #[api(tag = 5, omit_empty)]
    pub secret_ref: Option<Box<ObjectReference>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`StorageOSVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#storageosvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct StorageOSVolumeSource {
    /// `volumeName`.
    #[api(tag = 1, omit_empty)]
    pub volume_name: Str,
    /// `volumeNamespace`.
    #[api(tag = 2, omit_empty)]
    pub volume_namespace: Str,
    /// `fsType`.
    #[api(tag = 3, omit_empty)]
    pub fs_type: Str,
    /// `readOnly`.
    #[api(tag = 4, omit_empty)]
    pub read_only: bool,
    /// `secretRef`.
    #[api(tag = 5, omit_empty)]
    pub secret_ref: Option<Box<LocalObjectReference>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct SupplementalGroupsPolicy {
        /// `"Merge"`
        MERGE = "Merge",
        /// `"Strict"`
        STRICT = "Strict",
    }
}

/// See [`Sysctl` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#sysctl-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct Sysctl {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `value`, required.
    #[api(tag = 2)]
    pub value: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`TCPSocketAction` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#tcpsocketaction-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct TCPSocketAction {
    /// `port`, required.
    #[api(tag = 1)]
    pub port: meta::IntOrString,
    /// `host`.
    #[api(tag = 2, omit_empty)]
    pub host: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`Taint` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#taint-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct Taint {
    /// `key`, required.
    #[api(tag = 1)]
    pub key: Str,
    /// `value`.
    #[api(tag = 2, omit_empty)]
    pub value: Str,
    /// `effect`, required.
    #[api(tag = 3)]
    pub effect: TaintEffect,
    /// `timeAdded`.
    #[api(tag = 4, omit_empty)]
    pub time_added: Option<meta::Time>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct TaintEffect {
        /// `"NoSchedule"`
        NO_SCHEDULE = "NoSchedule",
        /// `"PreferNoSchedule"`
        PREFER_NO_SCHEDULE = "PreferNoSchedule",
        /// `"NoExecute"`
        NO_EXECUTE = "NoExecute",
    }
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct TerminationMessagePolicy {
        /// `"File"`
        FILE = "File",
        /// `"FallbackToLogsOnError"`
        FALLBACK_TO_LOGS_ON_ERROR = "FallbackToLogsOnError",
    }
}

/// See [`Toleration` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#toleration-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct Toleration {
    /// `key`.
    #[api(tag = 1, omit_empty)]
    pub key: Str,
    /// `operator`.
    #[api(tag = 2, omit_empty)]
    pub operator: TolerationOperator,
    /// `value`.
    #[api(tag = 3, omit_empty)]
    pub value: Str,
    /// `effect`.
    #[api(tag = 4, omit_empty)]
    pub effect: TaintEffect,
    /// `tolerationSeconds`.
    #[api(tag = 5, omit_empty)]
    pub toleration_seconds: Option<i64>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct TolerationOperator {
        /// `"Exists"`
        EXISTS = "Exists",
        /// `"Equal"`
        EQUAL = "Equal",
        /// `"Lt"`
        LT = "Lt",
        /// `"Gt"`
        GT = "Gt",
    }
}

/// See [`TopologySelectorLabelRequirement` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#topologyselectorlabelrequirement-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct TopologySelectorLabelRequirement {
    /// `key`, required.
    #[api(tag = 1)]
    pub key: Str,
    /// `values`, required.
    #[api(tag = 2, nullable, list_type = "atomic")]
    pub values: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`TopologySelectorTerm` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#topologyselectorterm-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, map_type = "atomic")]
pub struct TopologySelectorTerm {
    /// `matchLabelExpressions`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub match_label_expressions: Vec<TopologySelectorLabelRequirement>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`TopologySpreadConstraint` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#topologyspreadconstraint-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct TopologySpreadConstraint {
    /// `maxSkew`, required.
    #[api(tag = 1)]
    pub max_skew: i32,
    /// `topologyKey`, required.
    #[api(tag = 2)]
    pub topology_key: Str,
    /// `whenUnsatisfiable`, required.
    #[api(tag = 3)]
    pub when_unsatisfiable: UnsatisfiableConstraintAction,
    /// `labelSelector`.
    #[api(tag = 4, omit_empty)]
    pub label_selector: Option<Box<meta::LabelSelector>>,
    /// `minDomains`.
    #[api(tag = 5, omit_empty)]
    pub min_domains: Option<i32>,
    /// `nodeAffinityPolicy`.
    #[api(tag = 6, omit_empty)]
    pub node_affinity_policy: Option<NodeInclusionPolicy>,
    /// `nodeTaintsPolicy`.
    #[api(tag = 7, omit_empty)]
    pub node_taints_policy: Option<NodeInclusionPolicy>,
    /// `matchLabelKeys`.
    #[api(tag = 8, omit_empty, list_type = "atomic")]
    pub match_label_keys: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`TypedLocalObjectReference` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#typedlocalobjectreference-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, map_type = "atomic")]
pub struct TypedLocalObjectReference {
    /// `apiGroup`.
    #[api(tag = 1, nullable)]
    pub api_group: Option<Str>,
    /// `kind`, required.
    #[api(tag = 2)]
    pub kind: Str,
    /// `name`, required.
    #[api(tag = 3)]
    pub name: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`TypedObjectReference` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#typedobjectreference-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct TypedObjectReference {
    /// `apiGroup`.
    #[api(tag = 1, nullable)]
    pub api_group: Option<Str>,
    /// `kind`, required.
    #[api(tag = 2)]
    pub kind: Str,
    /// `name`, required.
    #[api(tag = 3)]
    pub name: Str,
    /// `namespace`.
    #[api(tag = 4, omit_empty)]
    pub namespace: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct URIScheme {
        /// `"HTTP"`
        HTTP = "HTTP",
        /// `"HTTPS"`
        HTTPS = "HTTPS",
    }
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct UnsatisfiableConstraintAction {
        /// `"DoNotSchedule"`
        DO_NOT_SCHEDULE = "DoNotSchedule",
        /// `"ScheduleAnyway"`
        SCHEDULE_ANYWAY = "ScheduleAnyway",
    }
}

/// See [`Volume` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volume-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct Volume {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// Fields that appear directly in this object.
    #[api(tag = 2, inline)]
    pub volume_source: VolumeSource,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`VolumeDevice` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumedevice-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct VolumeDevice {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `devicePath`, required.
    #[api(tag = 2)]
    pub device_path: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`VolumeHealthCondition` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumehealthcondition-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct VolumeHealthCondition {
    /// `status`, required.
    #[api(tag = 1)]
    pub status: VolumeHealthStatusType,
    /// `reason`, required.
    #[api(tag = 2)]
    pub reason: Str,
    /// `message`.
    #[api(tag = 3, omit_empty)]
    pub message: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`VolumeHealthStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumehealthstatus-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct VolumeHealthStatus {
    /// `healthConditions`, keyed by `status`, `reason`.
    #[api(tag = 1, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "status", list_keys = ["status", "reason"])]
    pub health_conditions: Vec<VolumeHealthCondition>,
    /// `lastTransitionTime`.
    #[api(tag = 2, omit_empty)]
    pub last_transition_time: meta::Time,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct VolumeHealthStatusType {
        /// `"Inaccessible"`
        INACCESSIBLE = "Inaccessible",
        /// `"DataLoss"`
        DATA_LOSS = "DataLoss",
        /// `"Degraded"`
        DEGRADED = "Degraded",
    }
}

/// See [`VolumeMount` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumemount-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct VolumeMount {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `readOnly`.
    #[api(tag = 2, omit_empty)]
    pub read_only: bool,
    /// `recursiveReadOnly`.
    #[api(tag = 7, omit_empty)]
    pub recursive_read_only: Option<RecursiveReadOnlyMode>,
    /// `mountPath`, required.
    #[api(tag = 3)]
    pub mount_path: Str,
    /// `subPath`.
    #[api(tag = 4, omit_empty)]
    pub sub_path: Str,
    /// `mountPropagation`.
    #[api(tag = 5, omit_empty)]
    pub mount_propagation: Option<MountPropagationMode>,
    /// `subPathExpr`.
    #[api(tag = 6, omit_empty)]
    pub sub_path_expr: Str,
    /// `bindMountOptions`.
    #[api(tag = 8, omit_empty, list_type = "set")]
    pub bind_mount_options: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`VolumeMountStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumemountstatus-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct VolumeMountStatus {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `mountPath`, required.
    #[api(tag = 2)]
    pub mount_path: Str,
    /// `readOnly`.
    #[api(tag = 3, omit_empty)]
    pub read_only: bool,
    /// `recursiveReadOnly`.
    #[api(tag = 4, omit_empty)]
    pub recursive_read_only: Option<RecursiveReadOnlyMode>,
    /// `volumeStatus`.
    #[api(tag = 5, omit_empty)]
    pub volume_status: Option<Box<VolumeStatus>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`VolumeNodeAffinity` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumenodeaffinity-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct VolumeNodeAffinity {
    /// `required`.
    #[api(tag = 1, omit_empty)]
    pub required: Option<Box<NodeSelector>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`VolumeProjection` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumeprojection-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct VolumeProjection {
    /// `secret`.
    #[api(tag = 1, omit_empty)]
    pub secret: Option<Box<SecretProjection>>,
    /// `downwardAPI`.
    #[api(tag = 2, rename = "downwardAPI", omit_empty)]
    pub downward_api: Option<Box<DownwardAPIProjection>>,
    /// `configMap`.
    #[api(tag = 3, omit_empty)]
    pub config_map: Option<Box<ConfigMapProjection>>,
    /// `serviceAccountToken`.
    #[api(tag = 4, omit_empty)]
    pub service_account_token: Option<Box<ServiceAccountTokenProjection>>,
    /// `clusterTrustBundle`.
    #[api(tag = 5, omit_empty)]
    pub cluster_trust_bundle: Option<Box<ClusterTrustBundleProjection>>,
    /// `podCertificate`.
    #[api(tag = 6, omit_empty)]
    pub pod_certificate: Option<Box<PodCertificateProjection>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`VolumeResourceRequirements` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumeresourcerequirements-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct VolumeResourceRequirements {
    /// `limits`.
    #[api(tag = 1, omit_empty)]
    pub limits: Map<meta::Quantity>,
    /// `requests`.
    #[api(tag = 2, omit_empty)]
    pub requests: Map<meta::Quantity>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`VolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct VolumeSource {
    /// `hostPath`.
    #[api(tag = 1, omit_empty)]
    pub host_path: Option<Box<HostPathVolumeSource>>,
    /// `emptyDir`.
    #[api(tag = 2, omit_empty)]
    pub empty_dir: Option<Box<EmptyDirVolumeSource>>,
    /// `gcePersistentDisk`.
    #[api(tag = 3, omit_empty)]
    pub gce_persistent_disk: Option<Box<GCEPersistentDiskVolumeSource>>,
    /// `awsElasticBlockStore`.
    #[api(tag = 4, omit_empty)]
    pub aws_elastic_block_store: Option<Box<AWSElasticBlockStoreVolumeSource>>,
    /// `gitRepo`.
    #[api(tag = 5, omit_empty)]
    pub git_repo: Option<Box<GitRepoVolumeSource>>,
    /// `secret`.
    #[api(tag = 6, omit_empty)]
    pub secret: Option<Box<SecretVolumeSource>>,
    /// `nfs`.
    #[api(tag = 7, omit_empty)]
    pub nfs: Option<Box<NFSVolumeSource>>,
    /// `iscsi`.
    #[api(tag = 8, omit_empty)]
    pub iscsi: Option<Box<ISCSIVolumeSource>>,
    /// `glusterfs`.
    #[api(tag = 9, omit_empty)]
    pub glusterfs: Option<Box<GlusterfsVolumeSource>>,
    /// `persistentVolumeClaim`.
    #[api(tag = 10, omit_empty)]
    pub persistent_volume_claim: Option<Box<PersistentVolumeClaimVolumeSource>>,
    /// `rbd`.
    #[api(tag = 11, omit_empty)]
    pub rbd: Option<Box<RBDVolumeSource>>,
    /// `flexVolume`.
    #[api(tag = 12, omit_empty)]
    pub flex_volume: Option<Box<FlexVolumeSource>>,
    /// `cinder`.
    #[api(tag = 13, omit_empty)]
    pub cinder: Option<Box<CinderVolumeSource>>,
    /// `cephfs`.
    #[api(tag = 14, omit_empty)]
    pub cephfs: Option<Box<CephFSVolumeSource>>,
    /// `flocker`.
    #[api(tag = 15, omit_empty)]
    pub flocker: Option<Box<FlockerVolumeSource>>,
    /// `downwardAPI`.
    #[api(tag = 16, rename = "downwardAPI", omit_empty)]
    pub downward_api: Option<Box<DownwardAPIVolumeSource>>,
    /// `fc`.
    #[api(tag = 17, omit_empty)]
    pub fc: Option<Box<FCVolumeSource>>,
    /// `azureFile`.
    #[api(tag = 18, omit_empty)]
    pub azure_file: Option<Box<AzureFileVolumeSource>>,
    /// `configMap`.
    #[api(tag = 19, omit_empty)]
    pub config_map: Option<Box<ConfigMapVolumeSource>>,
    /// `vsphereVolume`.
    #[api(tag = 20, omit_empty)]
    pub vsphere_volume: Option<Box<VsphereVirtualDiskVolumeSource>>,
    /// `quobyte`.
    #[api(tag = 21, omit_empty)]
    pub quobyte: Option<Box<QuobyteVolumeSource>>,
    /// `azureDisk`.
    #[api(tag = 22, omit_empty)]
    pub azure_disk: Option<Box<AzureDiskVolumeSource>>,
    /// `photonPersistentDisk`.
    #[api(tag = 23, omit_empty)]
    pub photon_persistent_disk: Option<Box<PhotonPersistentDiskVolumeSource>>,
    /// `projected`.
    #[api(tag = 26, omit_empty)]
    pub projected: Option<Box<ProjectedVolumeSource>>,
    /// `portworxVolume`.
    #[api(tag = 24, omit_empty)]
    pub portworx_volume: Option<Box<PortworxVolumeSource>>,
    /// `scaleIO`.
    #[api(tag = 25, rename = "scaleIO", omit_empty)]
    pub scale_io: Option<Box<ScaleIOVolumeSource>>,
    /// `storageos`.
    #[api(tag = 27, omit_empty)]
    pub storageos: Option<Box<StorageOSVolumeSource>>,
    /// `csi`.
    #[api(tag = 28, omit_empty)]
    pub csi: Option<Box<CSIVolumeSource>>,
    /// `ephemeral`.
    #[api(tag = 29, omit_empty)]
    pub ephemeral: Option<Box<EphemeralVolumeSource>>,
    /// `image`.
    #[api(tag = 30, omit_empty)]
    pub image: Option<Box<ImageVolumeSource>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`VolumeStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#volumestatus-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct VolumeStatus {
    /// `image`.
    #[api(tag = 1, omit_empty)]
    pub image: Option<Box<ImageVolumeStatus>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`VsphereVirtualDiskVolumeSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#vspherevirtualdiskvolumesource-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct VsphereVirtualDiskVolumeSource {
    /// `volumePath`, required.
    #[api(tag = 1)]
    pub volume_path: Str,
    /// `fsType`.
    #[api(tag = 2, omit_empty)]
    pub fs_type: Str,
    /// `storagePolicyName`.
    #[api(tag = 3, omit_empty)]
    pub storage_policy_name: Str,
    /// `storagePolicyID`.
    #[api(tag = 4, rename = "storagePolicyID", omit_empty)]
    pub storage_policy_id: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`WeightedPodAffinityTerm` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#weightedpodaffinityterm-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct WeightedPodAffinityTerm {
    /// `weight`, required.
    #[api(tag = 1)]
    pub weight: i32,
    /// `podAffinityTerm`, required.
    #[api(tag = 2)]
    pub pod_affinity_term: PodAffinityTerm,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`WindowsSecurityContextOptions` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#windowssecuritycontextoptions-v1-core).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct WindowsSecurityContextOptions {
    /// `gmsaCredentialSpecName`.
    #[api(tag = 1, omit_empty)]
    pub gmsa_credential_spec_name: Option<Str>,
    /// `gmsaCredentialSpec`.
    #[api(tag = 2, omit_empty)]
    pub gmsa_credential_spec: Option<Str>,
    /// `runAsUserName`.
    #[api(tag = 3, omit_empty)]
    pub run_as_user_name: Option<Str>,
    /// `hostProcess`.
    #[api(tag = 4, omit_empty)]
    pub host_process: Option<bool>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
