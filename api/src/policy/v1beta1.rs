// @generated from api/ledger by api/generator. Do not edit.

//! The types of `policy/v1beta1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Map, Object, Reflect, UnknownFields, meta};

/// Registers the kinds of `policy/v1beta1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .kind::<Eviction>()
        .resource::<PodDisruptionBudget>()
        .meta_kinds(GroupVersion::from_static("policy", "v1beta1"))
}

/// See [`Eviction` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#eviction-v1beta1-policy).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "policy", version = "v1beta1")]
#[api(generated, debug)]
pub struct Eviction {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `deleteOptions`.
    #[api(tag = 2, omit_empty)]
    pub delete_options: Option<Box<meta::DeleteOptions>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodDisruptionBudget` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#poddisruptionbudget-v1beta1-policy).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "policy", version = "v1beta1", plural = "poddisruptionbudgets", namespaced, short_names = ["pdb"])]
#[object(subresources = [
    ("status", "policy", "v1beta1", "PodDisruptionBudget", &["get", "patch", "update"]),
])]
#[object(conditions = meta::Condition)]
#[api(generated, debug)]
pub struct PodDisruptionBudget {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: PodDisruptionBudgetSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: PodDisruptionBudgetStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`PodDisruptionBudget`].
pub type PodDisruptionBudgetList = meta::List<PodDisruptionBudget>;

/// See [`PodDisruptionBudgetSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#poddisruptionbudgetspec-v1beta1-policy).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodDisruptionBudgetSpec {
    /// `minAvailable`.
    #[api(tag = 1, omit_empty)]
    pub min_available: Option<meta::IntOrString>,
    /// `selector`.
    #[api(tag = 2, omit_empty)]
    pub selector: Option<Box<meta::LabelSelector>>,
    /// `maxUnavailable`.
    #[api(tag = 3, omit_empty)]
    pub max_unavailable: Option<meta::IntOrString>,
    /// `unhealthyPodEvictionPolicy`.
    #[api(tag = 4, omit_empty)]
    pub unhealthy_pod_eviction_policy: Option<UnhealthyPodEvictionPolicyType>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodDisruptionBudgetStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#poddisruptionbudgetstatus-v1beta1-policy).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodDisruptionBudgetStatus {
    /// `observedGeneration`.
    #[api(tag = 1, omit_empty)]
    pub observed_generation: i64,
    /// `disruptedPods`.
    #[api(tag = 2, omit_empty)]
    pub disrupted_pods: Map<meta::Time>,
    /// `disruptionsAllowed`.
    #[api(tag = 3, optional)]
    pub disruptions_allowed: i32,
    /// `currentHealthy`.
    #[api(tag = 4, optional)]
    pub current_healthy: i32,
    /// `desiredHealthy`.
    #[api(tag = 5, optional)]
    pub desired_healthy: i32,
    /// `expectedPods`.
    #[api(tag = 6, optional)]
    pub expected_pods: i32,
    /// `conditions`, keyed by `type`.
    #[api(tag = 7, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "type", list_keys = ["type"])]
    pub conditions: Vec<meta::Condition>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct UnhealthyPodEvictionPolicyType {
        /// `"IfHealthyBudget"`
        IF_HEALTHY_BUDGET = "IfHealthyBudget",
        /// `"AlwaysAllow"`
        ALWAYS_ALLOW = "AlwaysAllow",
    }
}
