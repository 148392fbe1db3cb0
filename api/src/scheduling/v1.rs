// @generated from api/ledger by api/generator. Do not edit.

//! The types of `scheduling.k8s.io/v1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `scheduling.k8s.io/v1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<PriorityClass>()
        .meta_kinds(GroupVersion::from_static("scheduling.k8s.io", "v1"))
}

/// See [`PriorityClass` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#priorityclass-v1-scheduling-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "scheduling.k8s.io", version = "v1", plural = "priorityclasses", cluster, short_names = ["pc"])]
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
