// @generated from api/ledger by api/generator. Do not edit.

//! The types of `scheduling.k8s.io/v1beta1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `scheduling.k8s.io/v1beta1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<PodGroup>()
        .resource::<PriorityClass>()
        .resource::<Workload>()
        .meta_kinds(GroupVersion::from_static("scheduling.k8s.io", "v1beta1"))
}

/// See [`AllCompositeDisruptionMode` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#allcompositedisruptionmode-v1beta1-scheduling-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct AllCompositeDisruptionMode {
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`AllDisruptionMode` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#alldisruptionmode-v1beta1-scheduling-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct AllDisruptionMode {
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`BasicSchedulingPolicy` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#basicschedulingpolicy-v1beta1-scheduling-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct BasicSchedulingPolicy {
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CompositeBasicSchedulingPolicy` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#compositebasicschedulingpolicy-v1beta1-scheduling-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CompositeBasicSchedulingPolicy {
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CompositeDisruptionMode` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#compositedisruptionmode-v1beta1-scheduling-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CompositeDisruptionMode {
    /// `single`.
    #[api(tag = 1, omit_empty)]
    pub single: Option<Box<SingleCompositeDisruptionMode>>,
    /// `all`.
    #[api(tag = 2, omit_empty)]
    pub all: Option<Box<AllCompositeDisruptionMode>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CompositeGangSchedulingPolicy` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#compositegangschedulingpolicy-v1beta1-scheduling-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CompositeGangSchedulingPolicy {
    /// `minGroupCount`, required.
    #[api(tag = 1)]
    pub min_group_count: i32,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CompositePodGroupSchedulingConstraints` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#compositepodgroupschedulingconstraints-v1beta1-scheduling-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CompositePodGroupSchedulingConstraints {
    /// `topology`.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub topology: Vec<TopologyConstraint>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CompositePodGroupSchedulingPolicy` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#compositepodgroupschedulingpolicy-v1beta1-scheduling-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CompositePodGroupSchedulingPolicy {
    /// `basic`.
    #[api(tag = 1, omit_empty)]
    pub basic: Option<Box<CompositeBasicSchedulingPolicy>>,
    /// `gang`.
    #[api(tag = 2, omit_empty)]
    pub gang: Option<Box<CompositeGangSchedulingPolicy>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CompositePodGroupTemplate` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#compositepodgrouptemplate-v1beta1-scheduling-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CompositePodGroupTemplate {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `schedulingPolicy`, required.
    #[api(tag = 2)]
    pub scheduling_policy: CompositePodGroupSchedulingPolicy,
    /// `schedulingConstraints`.
    #[api(tag = 3, omit_empty)]
    pub scheduling_constraints: Option<Box<CompositePodGroupSchedulingConstraints>>,
    /// `disruptionMode`.
    #[api(tag = 4, omit_empty)]
    pub disruption_mode: Option<Box<CompositeDisruptionMode>>,
    /// `priorityClassName`.
    #[api(tag = 5, omit_empty)]
    pub priority_class_name: Str,
    /// `priority`.
    #[api(tag = 6, omit_empty)]
    pub priority: Option<i32>,
    /// `preemptionPolicy`.
    #[api(tag = 7, omit_empty)]
    pub preemption_policy: Option<PreemptionPolicy>,
    /// `podGroupTemplates`, keyed by `name`.
    #[api(tag = 8, omit_empty, list_type = "map", list_keys = ["name"])]
    pub pod_group_templates: Vec<PodGroupTemplate>,
    /// `compositePodGroupTemplates`, keyed by `name`.
    #[api(tag = 9, omit_empty, list_type = "map", list_keys = ["name"])]
    pub composite_pod_group_templates: Vec<CompositePodGroupTemplate>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`DisruptionMode` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#disruptionmode-v1beta1-scheduling-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct DisruptionMode {
    /// `single`.
    #[api(tag = 1, omit_empty)]
    pub single: Option<Box<SingleDisruptionMode>>,
    /// `all`.
    #[api(tag = 2, omit_empty)]
    pub all: Option<Box<AllDisruptionMode>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`GangSchedulingPolicy` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#gangschedulingpolicy-v1beta1-scheduling-k8s-io).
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

/// See [`PodGroup` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podgroup-v1beta1-scheduling-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "scheduling.k8s.io", version = "v1beta1", plural = "podgroups", namespaced)]
#[object(subresources = [
    ("status", "scheduling.k8s.io", "v1beta1", "PodGroup", &["get", "patch", "update"]),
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
pub type PodGroupList = meta::List<PodGroup>;

/// See [`PodGroupResourceClaim` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podgroupresourceclaim-v1beta1-scheduling-k8s-io).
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

/// See [`PodGroupResourceClaimStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podgroupresourceclaimstatus-v1beta1-scheduling-k8s-io).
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

/// See [`PodGroupSchedulingConstraints` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podgroupschedulingconstraints-v1beta1-scheduling-k8s-io).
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

/// See [`PodGroupSchedulingPolicy` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podgroupschedulingpolicy-v1beta1-scheduling-k8s-io).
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

/// See [`PodGroupSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podgroupspec-v1beta1-scheduling-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct PodGroupSpec {
    /// `parentCompositePodGroupName`.
    #[api(tag = 1, omit_empty)]
    pub parent_composite_pod_group_name: Option<Str>,
    /// `workloadRef`.
    #[api(tag = 2, omit_empty)]
    pub workload_ref: Option<Box<WorkloadReference>>,
    /// `schedulingPolicy`, required.
    #[api(tag = 3)]
    pub scheduling_policy: PodGroupSchedulingPolicy,
    /// `schedulingConstraints`.
    #[api(tag = 4, omit_empty)]
    pub scheduling_constraints: Option<Box<PodGroupSchedulingConstraints>>,
    /// `resourceClaims`, keyed by `name`.
    #[api(tag = 5, omit_empty, list_type = "map", patch_strategy = "merge,retainKeys", merge_key = "name", list_keys = ["name"])]
    pub resource_claims: Vec<PodGroupResourceClaim>,
    /// `disruptionMode`, which the server defaults to `{"single":{}}`.
    #[api(tag = 6, omit_empty)]
    pub disruption_mode: Option<Box<DisruptionMode>>,
    /// `priorityClassName`.
    #[api(tag = 7, omit_empty)]
    pub priority_class_name: Str,
    /// `priority`.
    #[api(tag = 8, omit_empty)]
    pub priority: Option<i32>,
    /// `preemptionPolicy`.
    #[api(tag = 9, omit_empty)]
    pub preemption_policy: Option<PreemptionPolicy>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`PodGroupStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podgroupstatus-v1beta1-scheduling-k8s-io).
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

/// See [`PodGroupTemplate` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#podgrouptemplate-v1beta1-scheduling-k8s-io).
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
    pub disruption_mode: Option<Box<DisruptionMode>>,
    /// `priorityClassName`.
    #[api(tag = 6, omit_empty)]
    pub priority_class_name: Str,
    /// `priority`.
    #[api(tag = 7, omit_empty)]
    pub priority: Option<i32>,
    /// `preemptionPolicy`.
    #[api(tag = 8, omit_empty)]
    pub preemption_policy: Option<PreemptionPolicy>,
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

/// See [`PriorityClass` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#priorityclass-v1beta1-scheduling-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "scheduling.k8s.io", version = "v1beta1", plural = "priorityclasses", cluster, short_names = ["pc"])]
#[api(generated, debug)]
pub struct PriorityClass {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `value`.
    #[api(tag = 2, optional)]
    pub value: i32,
    /// `globalDefault`.
    #[api(tag = 3, omit_empty)]
    pub global_default: bool,
    /// `description`.
    #[api(tag = 4, omit_empty)]
    pub description: Str,
    /// `preemptionPolicy`.
    #[api(tag = 5, omit_empty)]
    pub preemption_policy: Option<crate::core::v1::PreemptionPolicy>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`PriorityClass`].
pub type PriorityClassList = meta::List<PriorityClass>;

/// See [`SingleCompositeDisruptionMode` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#singlecompositedisruptionmode-v1beta1-scheduling-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct SingleCompositeDisruptionMode {
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`SingleDisruptionMode` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#singledisruptionmode-v1beta1-scheduling-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct SingleDisruptionMode {
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`TopologyConstraint` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#topologyconstraint-v1beta1-scheduling-k8s-io).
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

/// See [`TypedLocalObjectReference` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#typedlocalobjectreference-v1beta1-scheduling-k8s-io).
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

/// See [`Workload` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#workload-v1beta1-scheduling-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "scheduling.k8s.io", version = "v1beta1", plural = "workloads", namespaced)]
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
pub type WorkloadList = meta::List<Workload>;

/// See [`WorkloadReference` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#workloadreference-v1beta1-scheduling-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct WorkloadReference {
    /// `workloadName`, required.
    #[api(tag = 1)]
    pub workload_name: Str,
    /// `templateName`, required.
    #[api(tag = 2)]
    pub template_name: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`WorkloadSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#workloadspec-v1beta1-scheduling-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct WorkloadSpec {
    /// `controllerRef`.
    #[api(tag = 1, omit_empty)]
    pub controller_ref: Option<Box<TypedLocalObjectReference>>,
    /// `podGroupTemplates`, keyed by `name`.
    #[api(tag = 2, nullable, optional, list_type = "map", list_keys = ["name"])]
    pub pod_group_templates: Vec<PodGroupTemplate>,
    /// `compositePodGroupTemplates`, keyed by `name`.
    #[api(tag = 3, omit_empty, list_type = "map", list_keys = ["name"])]
    pub composite_pod_group_templates: Vec<CompositePodGroupTemplate>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
