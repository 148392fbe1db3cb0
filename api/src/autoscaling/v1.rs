// @generated from api/ledger by api/generator. Do not edit.

//! The types of `autoscaling/v1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `autoscaling/v1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<HorizontalPodAutoscaler>()
        .kind::<Scale>()
        .meta_kinds(GroupVersion::from_static("autoscaling", "v1"))
}

/// See [`CrossVersionObjectReference` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#crossversionobjectreference-v1-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, map_type = "atomic")]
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

/// See [`HorizontalPodAutoscaler` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#horizontalpodautoscaler-v1-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "autoscaling", version = "v1", plural = "horizontalpodautoscalers", namespaced, short_names = ["hpa"], categories = ["all"])]
#[object(subresources = [
    ("status", "autoscaling", "v1", "HorizontalPodAutoscaler", &["get", "patch", "update"]),
])]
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

/// A list of [`HorizontalPodAutoscaler`].
pub type HorizontalPodAutoscalerList = meta::List<HorizontalPodAutoscaler>;

/// See [`HorizontalPodAutoscalerSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#horizontalpodautoscalerspec-v1-autoscaling).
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
    /// `targetCPUUtilizationPercentage`.
    #[api(tag = 4, rename = "targetCPUUtilizationPercentage", omit_empty)]
    pub target_cpu_utilization_percentage: Option<i32>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`HorizontalPodAutoscalerStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#horizontalpodautoscalerstatus-v1-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct HorizontalPodAutoscalerStatus {
    /// `observedGeneration`.
    #[api(tag = 1, omit_empty)]
    pub observed_generation: Option<i64>,
    /// `lastScaleTime`.
    #[api(tag = 2, omit_empty)]
    pub last_scale_time: Option<meta::Time>,
    /// `currentReplicas`, required.
    #[api(tag = 3)]
    pub current_replicas: i32,
    /// `desiredReplicas`, required.
    #[api(tag = 4)]
    pub desired_replicas: i32,
    /// `currentCPUUtilizationPercentage`.
    #[api(tag = 5, rename = "currentCPUUtilizationPercentage", omit_empty)]
    pub current_cpu_utilization_percentage: Option<i32>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`Scale` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#scale-v1-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "autoscaling", version = "v1")]
#[api(generated, debug)]
pub struct Scale {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: ScaleSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: ScaleStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ScaleSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#scalespec-v1-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ScaleSpec {
    /// `replicas`, which the server defaults to `0`.
    #[api(tag = 1, omit_empty, schema_default = 0)]
    pub replicas: i32,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ScaleStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#scalestatus-v1-autoscaling).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ScaleStatus {
    /// `replicas`, required.
    #[api(tag = 1)]
    pub replicas: i32,
    /// `selector`.
    #[api(tag = 2, omit_empty)]
    pub selector: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
