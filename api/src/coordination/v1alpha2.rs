// @generated from api/ledger by api/generator. Do not edit.

//! The types of `coordination.k8s.io/v1alpha2`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `coordination.k8s.io/v1alpha2`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<LeaseCandidate>()
        .meta_kinds(GroupVersion::from_static("coordination.k8s.io", "v1alpha2"))
}

/// See [`LeaseCandidate` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#leasecandidate-v1alpha2-coordination-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "coordination.k8s.io", version = "v1alpha2", plural = "leasecandidates", namespaced)]
#[api(generated, debug)]
pub struct LeaseCandidate {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2, omit_empty, required)]
    pub spec: LeaseCandidateSpec,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A list of [`LeaseCandidate`].
pub type LeaseCandidateList = meta::List<LeaseCandidate>;

/// See [`LeaseCandidateSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#leasecandidatespec-v1alpha2-coordination-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct LeaseCandidateSpec {
    /// `leaseName`, required.
    #[api(tag = 1)]
    pub lease_name: Str,
    /// `pingTime`.
    #[api(tag = 2, omit_empty)]
    pub ping_time: Option<meta::MicroTime>,
    /// `renewTime`.
    #[api(tag = 3, omit_empty)]
    pub renew_time: Option<meta::MicroTime>,
    /// `binaryVersion`, required.
    #[api(tag = 4)]
    pub binary_version: Str,
    /// `emulationVersion`.
    #[api(tag = 5, omit_empty)]
    pub emulation_version: Str,
    /// `strategy`, required.
    #[api(tag = 6, omit_empty, required)]
    pub strategy: crate::coordination::v1::CoordinatedLeaseStrategy,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
