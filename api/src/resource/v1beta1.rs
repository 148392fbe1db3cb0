// @generated from api/ledger by api/generator. Do not edit.

//! The types of `resource.k8s.io/v1beta1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Map, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `resource.k8s.io/v1beta1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<DeviceClass>()
        .resource::<ResourceClaim>()
        .resource::<ResourceClaimTemplate>()
        .resource::<ResourceSlice>()
        .meta_kinds(GroupVersion::from_static("resource.k8s.io", "v1beta1"))
}

/// See [`AllocatedDeviceStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#allocateddevicestatus-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct AllocatedDeviceStatus {
    /// `driver`, required.
    #[api(tag = 1)]
    pub driver: Str,
    /// `pool`, required.
    #[api(tag = 2)]
    pub pool: Str,
    /// `device`, required.
    #[api(tag = 3)]
    pub device: Str,
    /// `shareID`.
    #[api(tag = 7, rename = "shareID", omit_empty)]
    pub share_id: Option<Str>,
    /// `conditions`, keyed by `type`.
    #[api(tag = 4, nullable, optional, list_type = "map", list_keys = ["type"])]
    pub conditions: Vec<meta::Condition>,
    /// `data`.
    #[api(tag = 5, omit_empty)]
    pub data: Option<meta::RawExtension>,
    /// `networkData`.
    #[api(tag = 6, omit_empty)]
    pub network_data: Option<Box<NetworkDeviceData>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct AllocationConfigSource {
        /// `"FromClass"`
        FROM_CLASS = "FromClass",
        /// `"FromClaim"`
        FROM_CLAIM = "FromClaim",
    }
}

/// See [`AllocationResult` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#allocationresult-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct AllocationResult {
    /// `devices`.
    #[api(tag = 1, omit_empty)]
    pub devices: DeviceAllocationResult,
    /// `nodeSelector`.
    #[api(tag = 3, omit_empty)]
    pub node_selector: Option<Box<crate::core::v1::NodeSelector>>,
    /// `allocationTimestamp`.
    #[api(tag = 5, omit_empty)]
    pub allocation_timestamp: Option<meta::Time>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`BasicDevice` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#basicdevice-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct BasicDevice {
    /// `attributes`.
    #[api(tag = 1, omit_empty)]
    pub attributes: Map<DeviceAttribute>,
    /// `capacity`.
    #[api(tag = 2, omit_empty)]
    pub capacity: Map<DeviceCapacity>,
    /// `consumesCounters`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub consumes_counters: Vec<DeviceCounterConsumption>,
    /// `nodeName`.
    #[api(tag = 4, omit_empty)]
    pub node_name: Option<Str>,
    /// `nodeSelector`.
    #[api(tag = 5, omit_empty)]
    pub node_selector: Option<Box<crate::core::v1::NodeSelector>>,
    /// `allNodes`.
    #[api(tag = 6, omit_empty)]
    pub all_nodes: Option<bool>,
    /// `taints`.
    #[api(tag = 7, omit_empty, list_type = "atomic")]
    pub taints: Vec<DeviceTaint>,
    /// `bindsToNode`.
    #[api(tag = 8, omit_empty)]
    pub binds_to_node: Option<bool>,
    /// `bindingConditions`.
    #[api(tag = 9, omit_empty, list_type = "atomic")]
    pub binding_conditions: Vec<Str>,
    /// `bindingFailureConditions`.
    #[api(tag = 10, omit_empty, list_type = "atomic")]
    pub binding_failure_conditions: Vec<Str>,
    /// `allowMultipleAllocations`.
    #[api(tag = 11, omit_empty)]
    pub allow_multiple_allocations: Option<bool>,
    /// `nodeAllocatableResourceMappings`.
    #[deprecated = "Kubernetes removed this after 1.36"]
    #[api(tag = 12, omit_empty, omit_zero)]
    pub node_allocatable_resource_mappings: Map<NodeAllocatableResourceMapping>,
    /// `nodeAllocatableResources`.
    #[api(tag = 14, omit_empty)]
    pub node_allocatable_resources: Map<NodeAllocatableResource>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CELDeviceSelector` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#celdeviceselector-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CELDeviceSelector {
    /// `expression`, required.
    #[api(tag = 1)]
    pub expression: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CapacityRequestPolicy` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#capacityrequestpolicy-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CapacityRequestPolicy {
    /// `default`.
    #[api(tag = 1, nullable)]
    pub default: Option<meta::Quantity>,
    /// `validValues`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub valid_values: Vec<meta::Quantity>,
    /// `validRange`.
    #[api(tag = 4, omit_empty)]
    pub valid_range: Option<Box<CapacityRequestPolicyRange>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CapacityRequestPolicyRange` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#capacityrequestpolicyrange-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CapacityRequestPolicyRange {
    /// `min`, required.
    #[api(tag = 1, omit_empty, required)]
    pub min: Option<meta::Quantity>,
    /// `max`.
    #[api(tag = 2, omit_empty)]
    pub max: Option<meta::Quantity>,
    /// `step`.
    #[api(tag = 3, omit_empty)]
    pub step: Option<meta::Quantity>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CapacityRequirements` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#capacityrequirements-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CapacityRequirements {
    /// `requests`.
    #[api(tag = 1, omit_empty)]
    pub requests: Map<meta::Quantity>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`Counter` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#counter-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct Counter {
    /// `value`, required.
    #[api(tag = 1)]
    pub value: meta::Quantity,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CounterSet` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#counterset-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CounterSet {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `counters`, required.
    #[api(tag = 2, omit_empty, required)]
    pub counters: Map<Counter>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`Device` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#device-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct Device {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `basic`.
    #[api(tag = 2, omit_empty)]
    pub basic: Option<Box<BasicDevice>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DeviceAllocationConfiguration` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deviceallocationconfiguration-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DeviceAllocationConfiguration {
    /// `source`, required.
    #[api(tag = 1)]
    pub source: AllocationConfigSource,
    /// `requests`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub requests: Vec<Str>,
    /// Fields that appear directly in this object.
    #[api(tag = 3, inline)]
    pub device_configuration: DeviceConfiguration,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct DeviceAllocationMode {
        /// `"ExactCount"`
        EXACT_COUNT = "ExactCount",
        /// `"All"`
        ALL = "All",
    }
}

/// See [`DeviceAllocationResult` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deviceallocationresult-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DeviceAllocationResult {
    /// `results`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub results: Vec<DeviceRequestAllocationResult>,
    /// `config`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub config: Vec<DeviceAllocationConfiguration>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DeviceAttribute` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deviceattribute-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DeviceAttribute {
    /// `int`.
    #[api(tag = 2, omit_empty)]
    pub int: Option<i64>,
    /// `bool`.
    #[api(tag = 3, omit_empty)]
    pub bool: Option<bool>,
    /// `string`.
    #[api(tag = 4, omit_empty)]
    pub string: Option<Str>,
    /// `version`.
    #[api(tag = 5, omit_empty)]
    pub version: Option<Str>,
    /// `ints`.
    #[api(tag = 6, omit_empty, list_type = "atomic")]
    pub ints: Vec<i64>,
    /// `bools`.
    #[api(tag = 7, omit_empty, list_type = "atomic")]
    pub bools: Vec<bool>,
    /// `strings`.
    #[api(tag = 8, omit_empty, list_type = "atomic")]
    pub strings: Vec<Str>,
    /// `versions`.
    #[api(tag = 9, omit_empty, list_type = "atomic")]
    pub versions: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DeviceCapacity` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#devicecapacity-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DeviceCapacity {
    /// `value`, required.
    #[api(tag = 1)]
    pub value: meta::Quantity,
    /// `requestPolicy`.
    #[api(tag = 2, omit_empty)]
    pub request_policy: Option<Box<CapacityRequestPolicy>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DeviceClaim` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deviceclaim-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DeviceClaim {
    /// `requests`.
    #[api(tag = 1, nullable, optional, list_type = "atomic")]
    pub requests: Vec<DeviceRequest>,
    /// `constraints`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub constraints: Vec<DeviceConstraint>,
    /// `config`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub config: Vec<DeviceClaimConfiguration>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DeviceClaimConfiguration` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deviceclaimconfiguration-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DeviceClaimConfiguration {
    /// `requests`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub requests: Vec<Str>,
    /// Fields that appear directly in this object.
    #[api(tag = 2, inline)]
    pub device_configuration: DeviceConfiguration,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DeviceClass` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deviceclass-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "resource.k8s.io", version = "v1beta1", plural = "deviceclasses", cluster)]
#[api(generated, debug)]
pub struct DeviceClass {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, optional)]
    pub spec: DeviceClassSpec,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DeviceClassConfiguration` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deviceclassconfiguration-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DeviceClassConfiguration {
    /// Fields that appear directly in this object.
    #[api(tag = 1, inline)]
    pub device_configuration: DeviceConfiguration,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`DeviceClass`].
pub type DeviceClassList = meta::List<DeviceClass>;

/// See [`DeviceClassSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deviceclassspec-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DeviceClassSpec {
    /// `selectors`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub selectors: Vec<DeviceSelector>,
    /// `config`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub config: Vec<DeviceClassConfiguration>,
    /// `extendedResourceName`.
    #[api(tag = 4, omit_empty)]
    pub extended_resource_name: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DeviceConfiguration` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deviceconfiguration-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DeviceConfiguration {
    /// `opaque`.
    #[api(tag = 1, omit_empty)]
    pub opaque: Option<Box<OpaqueDeviceConfiguration>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DeviceConstraint` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deviceconstraint-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DeviceConstraint {
    /// `requests`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub requests: Vec<Str>,
    /// `matchAttribute`.
    #[api(tag = 2, omit_empty)]
    pub match_attribute: Option<Str>,
    /// `distinctAttribute`.
    #[api(tag = 3, omit_empty)]
    pub distinct_attribute: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DeviceCounterConsumption` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#devicecounterconsumption-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DeviceCounterConsumption {
    /// `counterSet`, required.
    #[api(tag = 1)]
    pub counter_set: Str,
    /// `counters`, required.
    #[api(tag = 2, omit_empty, required)]
    pub counters: Map<Counter>,
    /// `compatibilityGroups`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub compatibility_groups: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DeviceDerivedAttribute` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#devicederivedattribute-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DeviceDerivedAttribute {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `expression`, required.
    #[api(tag = 2)]
    pub expression: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DeviceRequest` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#devicerequest-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DeviceRequest {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `deviceClassName`.
    #[api(tag = 2, optional)]
    pub device_class_name: Str,
    /// `selectors`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub selectors: Vec<DeviceSelector>,
    /// `allocationMode`.
    #[api(tag = 4, omit_empty)]
    pub allocation_mode: DeviceAllocationMode,
    /// `count`.
    #[api(tag = 5, omit_empty)]
    pub count: i64,
    /// `adminAccess`.
    #[api(tag = 6, omit_empty)]
    pub admin_access: Option<bool>,
    /// `firstAvailable`.
    #[api(tag = 7, omit_empty, list_type = "atomic")]
    pub first_available: Vec<DeviceSubRequest>,
    /// `tolerations`.
    #[api(tag = 8, omit_empty, list_type = "atomic")]
    pub tolerations: Vec<DeviceToleration>,
    /// `capacity`.
    #[api(tag = 9, omit_empty)]
    pub capacity: Option<Box<CapacityRequirements>>,
    /// `derivedAttributes`.
    #[api(tag = 10, omit_empty, list_type = "atomic")]
    pub derived_attributes: Vec<DeviceDerivedAttribute>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DeviceRequestAllocationResult` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#devicerequestallocationresult-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DeviceRequestAllocationResult {
    /// `request`, required.
    #[api(tag = 1)]
    pub request: Str,
    /// `driver`, required.
    #[api(tag = 2)]
    pub driver: Str,
    /// `pool`, required.
    #[api(tag = 3)]
    pub pool: Str,
    /// `device`, required.
    #[api(tag = 4)]
    pub device: Str,
    /// `adminAccess`.
    #[api(tag = 5, omit_empty)]
    pub admin_access: Option<bool>,
    /// `tolerations`.
    #[api(tag = 6, omit_empty, list_type = "atomic")]
    pub tolerations: Vec<DeviceToleration>,
    /// `bindingConditions`.
    #[api(tag = 7, omit_empty, list_type = "atomic")]
    pub binding_conditions: Vec<Str>,
    /// `bindingFailureConditions`.
    #[api(tag = 8, omit_empty, list_type = "atomic")]
    pub binding_failure_conditions: Vec<Str>,
    /// `shareID`.
    #[api(tag = 9, rename = "shareID", omit_empty)]
    pub share_id: Option<Str>,
    /// `consumedCapacity`.
    #[api(tag = 10, omit_empty)]
    pub consumed_capacity: Map<meta::Quantity>,
    /// `skipNodeOperations`.
    #[api(tag = 11, omit_empty, list_type = "set")]
    pub skip_node_operations: Vec<SkipNodeOperation>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DeviceSelector` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#deviceselector-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DeviceSelector {
    /// `cel`.
    #[api(tag = 1, omit_empty)]
    pub cel: Option<Box<CELDeviceSelector>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DeviceSubRequest` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#devicesubrequest-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DeviceSubRequest {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `deviceClassName`, required.
    #[api(tag = 2)]
    pub device_class_name: Str,
    /// `selectors`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub selectors: Vec<DeviceSelector>,
    /// `allocationMode`.
    #[api(tag = 4, omit_empty)]
    pub allocation_mode: DeviceAllocationMode,
    /// `count`.
    #[api(tag = 5, omit_empty)]
    pub count: i64,
    /// `tolerations`.
    #[api(tag = 7, omit_empty, list_type = "atomic")]
    pub tolerations: Vec<DeviceToleration>,
    /// `capacity`.
    #[api(tag = 8, omit_empty)]
    pub capacity: Option<Box<CapacityRequirements>>,
    /// `derivedAttributes`.
    #[api(tag = 9, omit_empty, list_type = "atomic")]
    pub derived_attributes: Vec<DeviceDerivedAttribute>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DeviceTaint` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#devicetaint-v1beta1-resource-k8s-io).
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

/// See [`DeviceToleration` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#devicetoleration-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DeviceToleration {
    /// `key`.
    #[api(tag = 1, omit_empty)]
    pub key: Str,
    /// `operator`, which the server defaults to `"Equal"`.
    #[api(tag = 2, omit_empty, schema_default = "Equal")]
    pub operator: DeviceTolerationOperator,
    /// `value`.
    #[api(tag = 3, omit_empty)]
    pub value: Str,
    /// `effect`.
    #[api(tag = 4, omit_empty)]
    pub effect: DeviceTaintEffect,
    /// `tolerationSeconds`.
    #[api(tag = 5, omit_empty)]
    pub toleration_seconds: Option<i64>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct DeviceTolerationOperator {
        /// `"Exists"`
        EXISTS = "Exists",
        /// `"Equal"`
        EQUAL = "Equal",
    }
}

/// See [`NetworkDeviceData` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#networkdevicedata-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NetworkDeviceData {
    /// `interfaceName`.
    #[api(tag = 1, omit_empty)]
    pub interface_name: Str,
    /// `ips`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub ips: Vec<Str>,
    /// `hardwareAddress`.
    #[api(tag = 3, omit_empty)]
    pub hardware_address: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NodeAllocatableMapping` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodeallocatablemapping-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NodeAllocatableMapping {
    /// `capacityKey`.
    #[api(tag = 1, omit_empty)]
    pub capacity_key: Option<Str>,
    /// `capacityMultiplier`.
    #[api(tag = 2, omit_empty)]
    pub capacity_multiplier: Option<meta::Quantity>,
    /// `deviceMultiplier`.
    #[api(tag = 3, omit_empty)]
    pub device_multiplier: Option<meta::Quantity>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NodeAllocatableOverhead` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodeallocatableoverhead-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NodeAllocatableOverhead {
    /// `perPod`.
    #[api(tag = 1, omit_empty)]
    pub per_pod: Option<meta::Quantity>,
    /// `perContainer`.
    #[api(tag = 2, omit_empty)]
    pub per_container: Option<meta::Quantity>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NodeAllocatableResource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#nodeallocatableresource-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NodeAllocatableResource {
    /// `mapping`.
    #[api(tag = 3, omit_empty)]
    pub mapping: Option<Box<NodeAllocatableMapping>>,
    /// `overhead`.
    #[api(tag = 4, omit_empty)]
    pub overhead: Option<Box<NodeAllocatableOverhead>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`NodeAllocatableResourceMapping` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.36/#nodeallocatableresourcemapping-v1beta1-resource-k8s-io).
#[deprecated = "Kubernetes removed this after 1.36"]
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct NodeAllocatableResourceMapping {
    /// `capacityKey`.
    #[api(tag = 1, omit_empty)]
    pub capacity_key: Option<Str>,
    /// `allocationMultiplier`.
    #[api(tag = 2, omit_empty)]
    pub allocation_multiplier: Option<meta::Quantity>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`OpaqueDeviceConfiguration` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#opaquedeviceconfiguration-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct OpaqueDeviceConfiguration {
    /// `driver`, required.
    #[api(tag = 1)]
    pub driver: Str,
    /// `parameters`, required.
    #[api(tag = 2)]
    pub parameters: meta::RawExtension,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ResourceClaim` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourceclaim-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "resource.k8s.io", version = "v1beta1", plural = "resourceclaims", namespaced)]
#[object(subresources = [
    ("status", "resource.k8s.io", "v1beta1", "ResourceClaim", &["get", "patch", "update"]),
])]
#[api(generated, debug)]
pub struct ResourceClaim {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, optional)]
    pub spec: ResourceClaimSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: ResourceClaimStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ResourceClaimConsumerReference` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourceclaimconsumerreference-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ResourceClaimConsumerReference {
    /// `apiGroup`.
    #[api(tag = 1, omit_empty)]
    pub api_group: Str,
    /// `resource`, required.
    #[api(tag = 3)]
    pub resource: Str,
    /// `name`, required.
    #[api(tag = 4)]
    pub name: Str,
    /// `uid`, required.
    #[api(tag = 5)]
    pub uid: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`ResourceClaim`].
pub type ResourceClaimList = meta::List<ResourceClaim>;

/// See [`ResourceClaimSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourceclaimspec-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ResourceClaimSpec {
    /// `devices`.
    #[api(tag = 1, optional)]
    pub devices: DeviceClaim,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ResourceClaimStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourceclaimstatus-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ResourceClaimStatus {
    /// `allocation`.
    #[api(tag = 1, omit_empty)]
    pub allocation: Option<Box<AllocationResult>>,
    /// `reservedFor`, keyed by `uid`.
    #[api(tag = 2, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "uid", list_keys = ["uid"])]
    pub reserved_for: Vec<ResourceClaimConsumerReference>,
    /// `devices`, keyed by `driver`, `device`, `pool`, `shareID`.
    #[api(tag = 4, omit_empty, list_type = "map", list_keys = ["driver", "device", "pool", "shareID"])]
    pub devices: Vec<AllocatedDeviceStatus>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ResourceClaimTemplate` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourceclaimtemplate-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "resource.k8s.io", version = "v1beta1", plural = "resourceclaimtemplates", namespaced)]
#[api(generated, debug)]
pub struct ResourceClaimTemplate {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, optional)]
    pub spec: ResourceClaimTemplateSpec,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`ResourceClaimTemplate`].
pub type ResourceClaimTemplateList = meta::List<ResourceClaimTemplate>;

/// See [`ResourceClaimTemplateSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourceclaimtemplatespec-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ResourceClaimTemplateSpec {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, optional)]
    pub spec: ResourceClaimSpec,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ResourcePool` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourcepool-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ResourcePool {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `generation`, required.
    #[api(tag = 2)]
    pub generation: i64,
    /// `resourceSliceCount`, required.
    #[api(tag = 3)]
    pub resource_slice_count: i64,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ResourceSlice` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourceslice-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "resource.k8s.io", version = "v1beta1", plural = "resourceslices", cluster)]
#[api(generated, debug)]
pub struct ResourceSlice {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2)]
    pub spec: ResourceSliceSpec,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`ResourceSlice`].
pub type ResourceSliceList = meta::List<ResourceSlice>;

/// See [`ResourceSliceSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourceslicespec-v1beta1-resource-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ResourceSliceSpec {
    /// `driver`, required.
    #[api(tag = 1)]
    pub driver: Str,
    /// `pool`, required.
    #[api(tag = 2)]
    pub pool: ResourcePool,
    /// `nodeName`.
    #[api(tag = 3, omit_empty)]
    pub node_name: Str,
    /// `nodeSelector`.
    #[api(tag = 4, omit_empty)]
    pub node_selector: Option<Box<crate::core::v1::NodeSelector>>,
    /// `allNodes`.
    #[api(tag = 5, omit_empty)]
    pub all_nodes: bool,
    /// `devices`.
    #[api(tag = 6, omit_empty, list_type = "atomic")]
    pub devices: Vec<Device>,
    /// `perDeviceNodeSelection`.
    #[api(tag = 7, omit_empty)]
    pub per_device_node_selection: Option<bool>,
    /// `sharedCounters`.
    #[api(tag = 8, omit_empty, list_type = "atomic")]
    pub shared_counters: Vec<CounterSet>,
    /// `partitionTypeAttribute`.
    #[api(tag = 9, omit_empty)]
    pub partition_type_attribute: Option<Str>,
    /// `skipNodeOperations`.
    #[api(tag = 10, omit_empty, list_type = "set")]
    pub skip_node_operations: Vec<SkipNodeOperation>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct SkipNodeOperation {
        /// `"NodePrepareResources"`
        NODE_PREPARE_RESOURCES = "NodePrepareResources",
        /// `"NodeUnprepareResources"`
        NODE_UNPREPARE_RESOURCES = "NodeUnprepareResources",
        /// `"*"`
        ALL = "*",
    }
}
