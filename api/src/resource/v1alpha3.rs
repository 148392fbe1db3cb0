// @generated from api/ledger by api/generator. Do not edit.

//! The types of `resource.k8s.io/v1alpha3`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `resource.k8s.io/v1alpha3`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<DeviceTaintRule>()
        .resource::<ResourcePoolStatusRequest>()
        .meta_kinds(GroupVersion::from_static("resource.k8s.io", "v1alpha3"))
}

/// See [`DeviceTaint` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#devicetaint-v1alpha3-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DeviceTaint {
    /// `key`, required.
    #[api(tag = 1)]
    pub key: Str,
    /// `value`.
    #[api(tag = 2, omit_empty)]
    pub value: Str,
    /// `effect`, required.
    #[api(tag = 3)]
    pub effect: DeviceTaintEffect,
    /// `timeAdded`.
    #[api(tag = 4, omit_empty)]
    pub time_added: Option<meta::Time>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct DeviceTaintEffect {
        /// `"None"`
        NONE = "None",
        /// `"NoSchedule"`
        NO_SCHEDULE = "NoSchedule",
        /// `"NoExecute"`
        NO_EXECUTE = "NoExecute",
    }
}

/// See [`DeviceTaintRule` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#devicetaintrule-v1alpha3-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "resource.k8s.io", version = "v1alpha3", plural = "devicetaintrules", cluster)]
#[object(subresources = [
    ("status", "resource.k8s.io", "v1alpha3", "DeviceTaintRule", &["get", "patch", "update"]),
])]
#[object(conditions = meta::Condition)]
#[api(generated, debug)]
pub struct DeviceTaintRule {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2)]
    pub spec: DeviceTaintRuleSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: DeviceTaintRuleStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`DeviceTaintRule`].
pub type DeviceTaintRuleList = meta::List<DeviceTaintRule>;

/// See [`DeviceTaintRuleSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#devicetaintrulespec-v1alpha3-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DeviceTaintRuleSpec {
    /// `deviceSelector`.
    #[api(tag = 1, omit_empty)]
    pub device_selector: Option<Box<DeviceTaintSelector>>,
    /// `taint`, required.
    #[api(tag = 2, omit_empty, required)]
    pub taint: DeviceTaint,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DeviceTaintRuleStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#devicetaintrulestatus-v1alpha3-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DeviceTaintRuleStatus {
    /// `conditions`, keyed by `type`.
    #[api(tag = 1, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "type", list_keys = ["type"])]
    pub conditions: Vec<meta::Condition>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DeviceTaintSelector` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#devicetaintselector-v1alpha3-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DeviceTaintSelector {
    /// `driver`.
    #[api(tag = 2, omit_empty)]
    pub driver: Option<Str>,
    /// `pool`.
    #[api(tag = 3, omit_empty)]
    pub pool: Option<Str>,
    /// `device`.
    #[api(tag = 4, omit_empty)]
    pub device: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PartitionTypeStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#partitiontypestatus-v1alpha3-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PartitionTypeStatus {
    /// `attribute`, required.
    #[api(tag = 4, omit_empty, required)]
    pub attribute: Str,
    /// `type`, required.
    #[api(tag = 1, omit_empty, required)]
    pub r#type: Str,
    /// `total`, required.
    #[api(tag = 2, omit_empty, required)]
    pub total: Option<i32>,
    /// `allocatable`, required.
    #[api(tag = 3, omit_empty, required)]
    pub allocatable: Option<i32>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PoolStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#poolstatus-v1alpha3-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PoolStatus {
    /// `driver`, required.
    #[api(tag = 1, omit_empty, required)]
    pub driver: Str,
    /// `poolName`, required.
    #[api(tag = 2, omit_empty, required)]
    pub pool_name: Str,
    /// `generation`, required.
    #[api(tag = 9)]
    pub generation: i64,
    /// `resourceSliceCount`.
    #[api(tag = 8, omit_empty)]
    pub resource_slice_count: Option<i32>,
    /// `totalDevices`.
    #[api(tag = 4, omit_empty)]
    pub total_devices: Option<i32>,
    /// `allocatedDevices`.
    #[api(tag = 5, omit_empty)]
    pub allocated_devices: Option<i32>,
    /// `availableDevices`.
    #[api(tag = 6, omit_empty)]
    pub available_devices: Option<i32>,
    /// `unavailableDevices`.
    #[api(tag = 7, omit_empty)]
    pub unavailable_devices: Option<i32>,
    /// `nodeName`.
    #[api(tag = 3, omit_empty)]
    pub node_name: Option<Str>,
    /// `validationError`.
    #[api(tag = 10, omit_empty)]
    pub validation_error: Option<Str>,
    /// `partitionSummary`.
    #[api(tag = 11, omit_empty, list_type = "atomic")]
    pub partition_summary: Vec<PartitionTypeStatus>,
    /// `shareableSummary`.
    #[api(tag = 13, omit_empty)]
    pub shareable_summary: Option<Box<ShareableSummaryStatus>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ResourcePoolStatusRequest` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourcepoolstatusrequest-v1alpha3-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "resource.k8s.io", version = "v1alpha3", plural = "resourcepoolstatusrequests", cluster)]
#[object(subresources = [
    ("status", "resource.k8s.io", "v1alpha3", "ResourcePoolStatusRequest", &["get", "patch", "update"]),
])]
#[object(conditions = meta::Condition)]
#[api(generated, debug)]
pub struct ResourcePoolStatusRequest {
    /// `metadata`, required.
    #[api(tag = 1, omit_empty, required)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2)]
    pub spec: ResourcePoolStatusRequestSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: Option<Box<ResourcePoolStatusRequestStatus>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`ResourcePoolStatusRequest`].
pub type ResourcePoolStatusRequestList = meta::List<ResourcePoolStatusRequest>;

/// See [`ResourcePoolStatusRequestSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourcepoolstatusrequestspec-v1alpha3-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ResourcePoolStatusRequestSpec {
    /// `driver`, required.
    #[api(tag = 1)]
    pub driver: Str,
    /// `poolName`.
    #[api(tag = 2, omit_empty)]
    pub pool_name: Option<Str>,
    /// `limit`, which the server defaults to `100`.
    #[api(tag = 3, omit_empty, schema_default = 100)]
    pub limit: Option<i32>,
    /// `defaultPartitionTypeAttribute`.
    #[api(tag = 4, omit_empty)]
    pub default_partition_type_attribute: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ResourcePoolStatusRequestStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourcepoolstatusrequeststatus-v1alpha3-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ResourcePoolStatusRequestStatus {
    /// `poolCount`, required.
    #[api(tag = 6, omit_empty, required)]
    pub pool_count: Option<i32>,
    /// `pools`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub pools: Vec<PoolStatus>,
    /// `conditions`, keyed by `type`.
    #[api(tag = 3, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "type", list_keys = ["type"])]
    pub conditions: Vec<meta::Condition>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ShareableCapacityStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#shareablecapacitystatus-v1alpha3-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ShareableCapacityStatus {
    /// `name`, required.
    #[api(tag = 1, omit_empty, required)]
    pub name: Str,
    /// `total`, required.
    #[api(tag = 2, omit_empty, required)]
    pub total: Option<meta::Quantity>,
    /// `consumed`, required.
    #[api(tag = 3, omit_empty, required)]
    pub consumed: Option<meta::Quantity>,
    /// `available`, required.
    #[api(tag = 4, omit_empty, required)]
    pub available: Option<meta::Quantity>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ShareableSummaryStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#shareablesummarystatus-v1alpha3-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ShareableSummaryStatus {
    /// `fullyAvailableDevices`, required.
    #[api(tag = 1, omit_empty, required)]
    pub fully_available_devices: Option<i32>,
    /// `partiallyAvailableDevices`, required.
    #[api(tag = 2, omit_empty, required)]
    pub partially_available_devices: Option<i32>,
    /// `capacity`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub capacity: Vec<ShareableCapacityStatus>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
