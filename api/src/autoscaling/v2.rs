// @generated from api/ledger by api/generator. Do not edit.

//! The types of `autoscaling/v2`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `autoscaling/v2`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<HorizontalPodAutoscaler>()
        .meta_kinds(GroupVersion::from_static("autoscaling", "v2"))
}

/// See [`ContainerResourceMetricSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#containerresourcemetricsource-v2-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ContainerResourceMetricSource {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: crate::core::v1::ResourceName,
    /// `target`, required.
    #[api(tag = 2)]
    pub target: MetricTarget,
    /// `container`, required.
    #[api(tag = 3)]
    pub container: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ContainerResourceMetricStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#containerresourcemetricstatus-v2-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ContainerResourceMetricStatus {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: crate::core::v1::ResourceName,
    /// `current`, required.
    #[api(tag = 2)]
    pub current: MetricValueStatus,
    /// `container`, required.
    #[api(tag = 3)]
    pub container: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CrossVersionObjectReference` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#crossversionobjectreference-v2-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CrossVersionObjectReference {
    /// `kind`, required.
    #[api(tag = 1)]
    pub kind: Str,
    /// `name`, required.
    #[api(tag = 2)]
    pub name: Str,
    /// `apiVersion`.
    #[api(tag = 3, omit_empty)]
    pub api_version: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ExternalMetricSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#externalmetricsource-v2-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ExternalMetricSource {
    /// `metric`, required.
    #[api(tag = 1)]
    pub metric: MetricIdentifier,
    /// `target`, required.
    #[api(tag = 2)]
    pub target: MetricTarget,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ExternalMetricStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#externalmetricstatus-v2-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ExternalMetricStatus {
    /// `metric`, required.
    #[api(tag = 1)]
    pub metric: MetricIdentifier,
    /// `current`, required.
    #[api(tag = 2)]
    pub current: MetricValueStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`HPAScalingPolicy` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#hpascalingpolicy-v2-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct HPAScalingPolicy {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: HPAScalingPolicyType,
    /// `value`, required.
    #[api(tag = 2)]
    pub value: i32,
    /// `periodSeconds`, required.
    #[api(tag = 3)]
    pub period_seconds: i32,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct HPAScalingPolicyType {
        /// `"Pods"`
        PODS = "Pods",
        /// `"Percent"`
        PERCENT = "Percent",
    }
}

/// See [`HPAScalingRules` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#hpascalingrules-v2-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct HPAScalingRules {
    /// `stabilizationWindowSeconds`.
    #[api(tag = 3, omit_empty)]
    pub stabilization_window_seconds: Option<i32>,
    /// `selectPolicy`.
    #[api(tag = 1, omit_empty)]
    pub select_policy: Option<ScalingPolicySelect>,
    /// `policies`.
    #[api(tag = 2, omit_empty, list_type = "atomic")]
    pub policies: Vec<HPAScalingPolicy>,
    /// `tolerance`.
    #[api(tag = 4, omit_empty)]
    pub tolerance: Option<meta::Quantity>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`HorizontalPodAutoscaler` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#horizontalpodautoscaler-v2-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "autoscaling", version = "v2", plural = "horizontalpodautoscalers", namespaced, short_names = ["hpa"], categories = ["all"])]
#[object(subresources = [
    ("status", "autoscaling", "v2", "HorizontalPodAutoscaler", &["get", "patch", "update"]),
])]
#[object(conditions = HorizontalPodAutoscalerCondition)]
#[api(generated, debug)]
pub struct HorizontalPodAutoscaler {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2, omit_empty, required)]
    pub spec: HorizontalPodAutoscalerSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: HorizontalPodAutoscalerStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`HorizontalPodAutoscalerBehavior` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#horizontalpodautoscalerbehavior-v2-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct HorizontalPodAutoscalerBehavior {
    /// `scaleUp`.
    #[api(tag = 1, omit_empty)]
    pub scale_up: Option<Box<HPAScalingRules>>,
    /// `scaleDown`.
    #[api(tag = 2, omit_empty)]
    pub scale_down: Option<Box<HPAScalingRules>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`HorizontalPodAutoscalerCondition` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#horizontalpodautoscalercondition-v2-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct HorizontalPodAutoscalerCondition {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: HorizontalPodAutoscalerConditionType,
    /// `status`, required.
    #[api(tag = 2)]
    pub status: crate::core::v1::ConditionStatus,
    /// `lastTransitionTime`.
    #[api(tag = 3, omit_empty)]
    pub last_transition_time: meta::Time,
    /// `reason`.
    #[api(tag = 4, omit_empty)]
    pub reason: Str,
    /// `message`.
    #[api(tag = 5, omit_empty)]
    pub message: Str,
    /// `observedGeneration`.
    #[api(tag = 6, omit_empty)]
    pub observed_generation: Option<i64>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct HorizontalPodAutoscalerConditionType {
        /// `"ScalingActive"`
        SCALING_ACTIVE = "ScalingActive",
        /// `"AbleToScale"`
        ABLE_TO_SCALE = "AbleToScale",
        /// `"ScalingLimited"`
        SCALING_LIMITED = "ScalingLimited",
        /// `"ScaledToZero"`
        SCALED_TO_ZERO = "ScaledToZero",
    }
}

/// A list of [`HorizontalPodAutoscaler`].
pub type HorizontalPodAutoscalerList = meta::List<HorizontalPodAutoscaler>;

/// See [`HorizontalPodAutoscalerSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#horizontalpodautoscalerspec-v2-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct HorizontalPodAutoscalerSpec {
    /// `scaleTargetRef`, required.
    #[api(tag = 1)]
    pub scale_target_ref: CrossVersionObjectReference,
    /// `minReplicas`.
    #[api(tag = 2, omit_empty)]
    pub min_replicas: Option<i32>,
    /// `maxReplicas`, required.
    #[api(tag = 3)]
    pub max_replicas: i32,
    /// `metrics`.
    #[api(tag = 4, omit_empty, list_type = "atomic")]
    pub metrics: Vec<MetricSpec>,
    /// `behavior`.
    #[api(tag = 5, omit_empty)]
    pub behavior: Option<Box<HorizontalPodAutoscalerBehavior>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`HorizontalPodAutoscalerStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#horizontalpodautoscalerstatus-v2-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct HorizontalPodAutoscalerStatus {
    /// `observedGeneration`.
    #[api(tag = 1, omit_empty)]
    pub observed_generation: Option<i64>,
    /// `lastScaleTime`.
    #[api(tag = 2, omit_empty)]
    pub last_scale_time: Option<meta::Time>,
    /// `currentReplicas`.
    #[api(tag = 3, omit_empty)]
    pub current_replicas: i32,
    /// `desiredReplicas`, required.
    #[api(tag = 4)]
    pub desired_replicas: i32,
    /// `currentMetrics`.
    #[api(tag = 5, nullable, optional, list_type = "atomic")]
    pub current_metrics: Vec<MetricStatus>,
    /// `conditions`, keyed by `type`.
    #[api(tag = 6, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "type", list_keys = ["type"])]
    pub conditions: Vec<HorizontalPodAutoscalerCondition>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`MetricIdentifier` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#metricidentifier-v2-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct MetricIdentifier {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `selector`.
    #[api(tag = 2, omit_empty)]
    pub selector: Option<Box<meta::LabelSelector>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct MetricSourceType {
        /// `"Object"`
        OBJECT = "Object",
        /// `"Pods"`
        PODS = "Pods",
        /// `"Resource"`
        RESOURCE = "Resource",
        /// `"ContainerResource"`
        CONTAINER_RESOURCE = "ContainerResource",
        /// `"External"`
        EXTERNAL = "External",
    }
}

/// See [`MetricSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#metricspec-v2-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct MetricSpec {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: MetricSourceType,
    /// `object`.
    #[api(tag = 2, omit_empty)]
    pub object: Option<Box<ObjectMetricSource>>,
    /// `pods`.
    #[api(tag = 3, omit_empty)]
    pub pods: Option<Box<PodsMetricSource>>,
    /// `resource`.
    #[api(tag = 4, omit_empty)]
    pub resource: Option<Box<ResourceMetricSource>>,
    /// `containerResource`.
    #[api(tag = 7, omit_empty)]
    pub container_resource: Option<Box<ContainerResourceMetricSource>>,
    /// `external`.
    #[api(tag = 5, omit_empty)]
    pub external: Option<Box<ExternalMetricSource>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`MetricStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#metricstatus-v2-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct MetricStatus {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: MetricSourceType,
    /// `object`.
    #[api(tag = 2, omit_empty)]
    pub object: Option<Box<ObjectMetricStatus>>,
    /// `pods`.
    #[api(tag = 3, omit_empty)]
    pub pods: Option<Box<PodsMetricStatus>>,
    /// `resource`.
    #[api(tag = 4, omit_empty)]
    pub resource: Option<Box<ResourceMetricStatus>>,
    /// `containerResource`.
    #[api(tag = 7, omit_empty)]
    pub container_resource: Option<Box<ContainerResourceMetricStatus>>,
    /// `external`.
    #[api(tag = 5, omit_empty)]
    pub external: Option<Box<ExternalMetricStatus>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`MetricTarget` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#metrictarget-v2-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct MetricTarget {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: MetricTargetType,
    /// `value`.
    #[api(tag = 2, omit_empty)]
    pub value: Option<meta::Quantity>,
    /// `averageValue`.
    #[api(tag = 3, omit_empty)]
    pub average_value: Option<meta::Quantity>,
    /// `averageUtilization`.
    #[api(tag = 4, omit_empty)]
    pub average_utilization: Option<i32>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct MetricTargetType {
        /// `"Utilization"`
        UTILIZATION = "Utilization",
        /// `"Value"`
        VALUE = "Value",
        /// `"AverageValue"`
        AVERAGE_VALUE = "AverageValue",
    }
}

/// See [`MetricValueStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#metricvaluestatus-v2-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct MetricValueStatus {
    /// `value`.
    #[api(tag = 1, omit_empty)]
    pub value: Option<meta::Quantity>,
    /// `averageValue`.
    #[api(tag = 2, omit_empty)]
    pub average_value: Option<meta::Quantity>,
    /// `averageUtilization`.
    #[api(tag = 3, omit_empty)]
    pub average_utilization: Option<i32>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ObjectMetricSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#objectmetricsource-v2-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ObjectMetricSource {
    /// `describedObject`, required.
    #[api(tag = 1)]
    pub described_object: CrossVersionObjectReference,
    /// `target`, required.
    #[api(tag = 2)]
    pub target: MetricTarget,
    /// `metric`, required.
    #[api(tag = 3)]
    pub metric: MetricIdentifier,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ObjectMetricStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#objectmetricstatus-v2-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ObjectMetricStatus {
    /// `metric`, required.
    #[api(tag = 1)]
    pub metric: MetricIdentifier,
    /// `current`, required.
    #[api(tag = 2)]
    pub current: MetricValueStatus,
    /// `describedObject`, required.
    #[api(tag = 3)]
    pub described_object: CrossVersionObjectReference,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodsMetricSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podsmetricsource-v2-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodsMetricSource {
    /// `metric`, required.
    #[api(tag = 1)]
    pub metric: MetricIdentifier,
    /// `target`, required.
    #[api(tag = 2)]
    pub target: MetricTarget,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodsMetricStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podsmetricstatus-v2-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodsMetricStatus {
    /// `metric`, required.
    #[api(tag = 1)]
    pub metric: MetricIdentifier,
    /// `current`, required.
    #[api(tag = 2)]
    pub current: MetricValueStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ResourceMetricSource` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourcemetricsource-v2-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ResourceMetricSource {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: crate::core::v1::ResourceName,
    /// `target`, required.
    #[api(tag = 2)]
    pub target: MetricTarget,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ResourceMetricStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#resourcemetricstatus-v2-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ResourceMetricStatus {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: crate::core::v1::ResourceName,
    /// `current`, required.
    #[api(tag = 2)]
    pub current: MetricValueStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ScalingPolicySelect {
        /// `"Max"`
        MAX = "Max",
        /// `"Min"`
        MIN = "Min",
        /// `"Disabled"`
        DISABLED = "Disabled",
    }
}
