// @generated from api/ledger by api/generator. Do not edit.

//! The types of `lifecycle.k8s.io/v1alpha1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `lifecycle.k8s.io/v1alpha1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<Eviction>()
        .resource::<EvictionRequest>()
        .meta_kinds(GroupVersion::from_static("lifecycle.k8s.io", "v1alpha1"))
}

/// See [`Eviction` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#eviction-v1alpha1-lifecycle-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "lifecycle.k8s.io", version = "v1alpha1", plural = "evictions", namespaced)]
#[object(subresources = [
    ("status", "lifecycle.k8s.io", "v1alpha1", "Eviction", &["get", "patch", "update"]),
])]
#[object(conditions = meta::Condition)]
#[api(generated, debug)]
pub struct Eviction {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2)]
    pub spec: EvictionSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: EvictionStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`Eviction`].
pub type EvictionList = meta::List<Eviction>;

/// See [`EvictionPodReference` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#evictionpodreference-v1alpha1-lifecycle-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct EvictionPodReference {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `uid`, required.
    #[api(tag = 2)]
    pub uid: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`EvictionRequest` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#evictionrequest-v1alpha1-lifecycle-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "lifecycle.k8s.io", version = "v1alpha1", plural = "evictionrequests", namespaced)]
#[object(subresources = [
    ("status", "lifecycle.k8s.io", "v1alpha1", "EvictionRequest", &["get", "patch", "update"]),
])]
#[object(conditions = meta::Condition)]
#[api(generated, debug)]
pub struct EvictionRequest {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2)]
    pub spec: EvictionRequestSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: EvictionRequestStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct EvictionRequestIntent {
        /// `"Eviction"`
        EVICTION = "Eviction",
        /// `"Withdrawn"`
        WITHDRAWN = "Withdrawn",
    }
}

/// A list of [`EvictionRequest`].
pub type EvictionRequestList = meta::List<EvictionRequest>;

/// See [`EvictionRequestPodReference` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#evictionrequestpodreference-v1alpha1-lifecycle-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct EvictionRequestPodReference {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `uid`, required.
    #[api(tag = 2)]
    pub uid: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`EvictionRequestSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#evictionrequestspec-v1alpha1-lifecycle-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct EvictionRequestSpec {
    /// `target`, required.
    #[api(tag = 1)]
    pub target: EvictionRequestTarget,
    /// `requester`, required.
    #[api(tag = 2)]
    pub requester: Str,
    /// `intent`, required.
    #[api(tag = 3)]
    pub intent: EvictionRequestIntent,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`EvictionRequestStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#evictionrequeststatus-v1alpha1-lifecycle-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct EvictionRequestStatus {
    /// `conditions`, keyed by `type`.
    #[api(tag = 1, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "type", list_keys = ["type"])]
    pub conditions: Vec<meta::Condition>,
    /// `observedGeneration`.
    #[api(tag = 2, omit_empty)]
    pub observed_generation: Option<i64>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`EvictionRequestTarget` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#evictionrequesttarget-v1alpha1-lifecycle-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct EvictionRequestTarget {
    /// `pod`.
    #[api(tag = 1, omit_empty)]
    pub pod: Option<Box<EvictionRequestPodReference>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`EvictionSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#evictionspec-v1alpha1-lifecycle-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct EvictionSpec {
    /// `target`, required.
    #[api(tag = 1)]
    pub target: EvictionTarget,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`EvictionStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#evictionstatus-v1alpha1-lifecycle-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct EvictionStatus {
    /// `conditions`, keyed by `type`.
    #[api(tag = 1, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "type", list_keys = ["type"])]
    pub conditions: Vec<meta::Condition>,
    /// `observedGeneration`.
    #[api(tag = 2, omit_empty)]
    pub observed_generation: Option<i64>,
    /// `requesters`, keyed by `name`.
    #[api(tag = 3, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "name", list_keys = ["name"])]
    pub requesters: Vec<Requester>,
    /// `targetResponders`, keyed by `name`.
    #[api(tag = 4, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "name", list_keys = ["name"])]
    pub target_responders: Vec<TargetResponder>,
    /// `responders`, keyed by `name`.
    #[api(tag = 5, omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "name", list_keys = ["name"])]
    pub responders: Vec<ResponderStatus>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`EvictionTarget` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#evictiontarget-v1alpha1-lifecycle-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct EvictionTarget {
    /// `pod`.
    #[api(tag = 1, omit_empty)]
    pub pod: Option<Box<EvictionPodReference>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`Requester` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#requester-v1alpha1-lifecycle-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, map_type = "atomic")]
pub struct Requester {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `intent`, required.
    #[api(tag = 2)]
    pub intent: RequesterIntent,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct RequesterIntent {
        /// `"Eviction"`
        EVICTION = "Eviction",
        /// `"Withdrawn"`
        WITHDRAWN = "Withdrawn",
    }
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ResponderStateType {
        /// `"Inactive"`
        INACTIVE = "Inactive",
        /// `"Active"`
        ACTIVE = "Active",
        /// `"Interrupted"`
        INTERRUPTED = "Interrupted",
        /// `"Canceled"`
        CANCELED = "Canceled",
        /// `"Completed"`
        COMPLETED = "Completed",
    }
}

/// See [`ResponderStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#responderstatus-v1alpha1-lifecycle-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, map_type = "granular")]
pub struct ResponderStatus {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `startTime`.
    #[api(tag = 2, omit_empty)]
    pub start_time: Option<meta::Time>,
    /// `heartbeatTime`.
    #[api(tag = 3, omit_empty)]
    pub heartbeat_time: Option<meta::Time>,
    /// `expectedCompletionTime`.
    #[api(tag = 4, omit_empty)]
    pub expected_completion_time: Option<meta::Time>,
    /// `completionTime`.
    #[api(tag = 5, omit_empty)]
    pub completion_time: Option<meta::Time>,
    /// `message`.
    #[api(tag = 6, omit_empty)]
    pub message: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`TargetResponder` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#targetresponder-v1alpha1-lifecycle-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, map_type = "atomic")]
pub struct TargetResponder {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `priority`, required.
    #[api(tag = 2, nullable, required)]
    pub priority: Option<i32>,
    /// `state`, required.
    #[api(tag = 3)]
    pub state: ResponderStateType,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
