// @generated from api/ledger by api/generator. Do not edit.

//! The types of `scheduling.k8s.io/v1alpha2`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `scheduling.k8s.io/v1alpha2`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<PodGroup>()
        .resource::<Workload>()
        .meta_kinds(GroupVersion::from_static("scheduling.k8s.io", "v1alpha2"))
}

/// See [`BasicSchedulingPolicy` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.36/#basicschedulingpolicy-v1alpha2-scheduling-k8s-io).
#[deprecated = "Kubernetes removed this after 1.36"]
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct BasicSchedulingPolicy {
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    #[deprecated = "Kubernetes removed this after 1.36"]
    pub struct DisruptionMode {
        /// `"Pod"`
        POD = "Pod",
        /// `"PodGroup"`
        POD_GROUP = "PodGroup",
    }
}

/// See [`GangSchedulingPolicy` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.36/#gangschedulingpolicy-v1alpha2-scheduling-k8s-io).
#[deprecated = "Kubernetes removed this after 1.36"]
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct GangSchedulingPolicy {
    /// `minCount`, required.
    #[api(tag = 1)]
    pub min_count: i32,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodGroup` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.36/#podgroup-v1alpha2-scheduling-k8s-io).
#[deprecated = "Kubernetes removed this after 1.36"]
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "scheduling.k8s.io", version = "v1alpha2", plural = "podgroups", namespaced)]
#[object(subresources = [
    ("status", "scheduling.k8s.io", "v1alpha2", "PodGroup", &["get", "patch", "update"]),
])]
#[object(conditions = meta::Condition)]
#[api(generated, debug)]
pub struct PodGroup {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2)]
    pub spec: PodGroupSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: PodGroupStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`PodGroup`].
#[deprecated = "Kubernetes removed this after 1.36"]
pub type PodGroupList = meta::List<PodGroup>;

/// See [`PodGroupResourceClaim` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.36/#podgroupresourceclaim-v1alpha2-scheduling-k8s-io).
#[deprecated = "Kubernetes removed this after 1.36"]
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodGroupResourceClaim {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `resourceClaimName`.
    #[api(tag = 2, omit_empty)]
    pub resource_claim_name: Option<Str>,
    /// `resourceClaimTemplateName`.
    #[api(tag = 3, omit_empty)]
    pub resource_claim_template_name: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodGroupResourceClaimStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.36/#podgroupresourceclaimstatus-v1alpha2-scheduling-k8s-io).
#[deprecated = "Kubernetes removed this after 1.36"]
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodGroupResourceClaimStatus {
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

/// See [`PodGroupSchedulingConstraints` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.36/#podgroupschedulingconstraints-v1alpha2-scheduling-k8s-io).
#[deprecated = "Kubernetes removed this after 1.36"]
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodGroupSchedulingConstraints {
    /// `topology`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub topology: Vec<TopologyConstraint>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodGroupSchedulingPolicy` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.36/#podgroupschedulingpolicy-v1alpha2-scheduling-k8s-io).
#[deprecated = "Kubernetes removed this after 1.36"]
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodGroupSchedulingPolicy {
    /// `basic`.
    #[api(tag = 1, omit_empty)]
    pub basic: Option<Box<BasicSchedulingPolicy>>,
    /// `gang`.
    #[api(tag = 2, omit_empty)]
    pub gang: Option<Box<GangSchedulingPolicy>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodGroupSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.36/#podgroupspec-v1alpha2-scheduling-k8s-io).
#[deprecated = "Kubernetes removed this after 1.36"]
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodGroupSpec {
    /// `podGroupTemplateRef`.
    #[api(tag = 1, nullable)]
    pub pod_group_template_ref: Option<Box<PodGroupTemplateReference>>,
    /// `schedulingPolicy`, required.
    #[api(tag = 2)]
    pub scheduling_policy: PodGroupSchedulingPolicy,
    /// `schedulingConstraints`.
    #[api(tag = 3, omit_empty)]
    pub scheduling_constraints: Option<Box<PodGroupSchedulingConstraints>>,
    /// `resourceClaims`, keyed by `name`.
    #[api(tag = 4, omit_empty, list_type = "map", patch_strategy = "merge,retainKeys", merge_key = "name", list_keys = ["name"])]
    pub resource_claims: Vec<PodGroupResourceClaim>,
    /// `disruptionMode`, which the server defaults to `"Pod"`.
    #[api(tag = 5, omit_empty, schema_default = "Pod")]
    pub disruption_mode: Option<DisruptionMode>,
    /// `priorityClassName`.
    #[api(tag = 6, omit_empty)]
    pub priority_class_name: Str,
    /// `priority`.
    #[api(tag = 7, omit_empty)]
    pub priority: Option<i32>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodGroupStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.36/#podgroupstatus-v1alpha2-scheduling-k8s-io).
#[deprecated = "Kubernetes removed this after 1.36"]
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodGroupStatus {
    /// `conditions`, keyed by `type`.
    #[api(tag = 1, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "type", list_keys = ["type"])]
    pub conditions: Vec<meta::Condition>,
    /// `resourceClaimStatuses`, keyed by `name`.
    #[api(tag = 2, omit_empty, list_type = "map", patch_strategy = "merge,retainKeys", merge_key = "name", list_keys = ["name"])]
    pub resource_claim_statuses: Vec<PodGroupResourceClaimStatus>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodGroupTemplate` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.36/#podgrouptemplate-v1alpha2-scheduling-k8s-io).
#[deprecated = "Kubernetes removed this after 1.36"]
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodGroupTemplate {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `schedulingPolicy`, required.
    #[api(tag = 2)]
    pub scheduling_policy: PodGroupSchedulingPolicy,
    /// `schedulingConstraints`.
    #[api(tag = 3, nullable)]
    pub scheduling_constraints: Option<Box<PodGroupSchedulingConstraints>>,
    /// `resourceClaims`, keyed by `name`.
    #[api(tag = 4, omit_empty, list_type = "map", patch_strategy = "merge,retainKeys", merge_key = "name", list_keys = ["name"])]
    pub resource_claims: Vec<PodGroupResourceClaim>,
    /// `disruptionMode`.
    #[api(tag = 5, omit_empty)]
    pub disruption_mode: Option<DisruptionMode>,
    /// `priorityClassName`.
    #[api(tag = 6, omit_empty)]
    pub priority_class_name: Str,
    /// `priority`.
    #[api(tag = 7, omit_empty)]
    pub priority: Option<i32>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodGroupTemplateReference` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.36/#podgrouptemplatereference-v1alpha2-scheduling-k8s-io).
#[deprecated = "Kubernetes removed this after 1.36"]
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodGroupTemplateReference {
    /// `workload`.
    #[api(tag = 1, nullable)]
    pub workload: Option<Box<WorkloadPodGroupTemplateReference>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`TopologyConstraint` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.36/#topologyconstraint-v1alpha2-scheduling-k8s-io).
#[deprecated = "Kubernetes removed this after 1.36"]
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct TopologyConstraint {
    /// `key`, required.
    #[api(tag = 1)]
    pub key: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`TypedLocalObjectReference` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.36/#typedlocalobjectreference-v1alpha2-scheduling-k8s-io).
#[deprecated = "Kubernetes removed this after 1.36"]
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct TypedLocalObjectReference {
    /// `apiGroup`.
    #[api(tag = 1, omit_empty)]
    pub api_group: Str,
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

/// See [`Workload` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.36/#workload-v1alpha2-scheduling-k8s-io).
#[deprecated = "Kubernetes removed this after 1.36"]
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "scheduling.k8s.io", version = "v1alpha2", plural = "workloads", namespaced)]
#[api(generated, debug)]
pub struct Workload {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2)]
    pub spec: WorkloadSpec,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`Workload`].
#[deprecated = "Kubernetes removed this after 1.36"]
pub type WorkloadList = meta::List<Workload>;

/// See [`WorkloadPodGroupTemplateReference` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.36/#workloadpodgrouptemplatereference-v1alpha2-scheduling-k8s-io).
#[deprecated = "Kubernetes removed this after 1.36"]
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct WorkloadPodGroupTemplateReference {
    /// `workloadName`, required.
    #[api(tag = 1)]
    pub workload_name: Str,
    /// `podGroupTemplateName`, required.
    #[api(tag = 2)]
    pub pod_group_template_name: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`WorkloadSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.36/#workloadspec-v1alpha2-scheduling-k8s-io).
#[deprecated = "Kubernetes removed this after 1.36"]
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct WorkloadSpec {
    /// `controllerRef`.
    #[api(tag = 1, omit_empty)]
    pub controller_ref: Option<Box<TypedLocalObjectReference>>,
    /// `podGroupTemplates`, required, keyed by `name`.
    #[api(tag = 2, nullable, list_type = "map", list_keys = ["name"])]
    pub pod_group_templates: Vec<PodGroupTemplate>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
