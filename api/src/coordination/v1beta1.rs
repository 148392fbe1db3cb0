// @generated from api/ledger by api/generator. Do not edit.

//! The types of `coordination.k8s.io/v1beta1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{GroupVersion, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `coordination.k8s.io/v1beta1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .resource::<Lease>()
        .resource::<LeaseCandidate>()
        .meta_kinds(GroupVersion::from_static("coordination.k8s.io", "v1beta1"))
}

/// See [`Lease` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#lease-v1beta1-coordination-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "coordination.k8s.io", version = "v1beta1", plural = "leases", namespaced)]
#[api(generated, debug)]
pub struct Lease {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`.
    #[api(tag = 2, omit_empty)]
    pub spec: LeaseSpec,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`LeaseCandidate` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#leasecandidate-v1beta1-coordination-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "coordination.k8s.io", version = "v1beta1", plural = "leasecandidates", namespaced)]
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

/// See [`LeaseCandidateSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#leasecandidatespec-v1beta1-coordination-k8s-io).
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

/// A list of [`Lease`].
pub type LeaseList = meta::List<Lease>;

/// See [`LeaseSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#leasespec-v1beta1-coordination-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct LeaseSpec {
    /// `holderIdentity`.
    #[api(tag = 1, omit_empty)]
    pub holder_identity: Option<Str>,
    /// `leaseDurationSeconds`.
    #[api(tag = 2, omit_empty)]
    pub lease_duration_seconds: Option<i32>,
    /// `acquireTime`.
    #[api(tag = 3, omit_empty)]
    pub acquire_time: Option<meta::MicroTime>,
    /// `renewTime`.
    #[api(tag = 4, omit_empty)]
    pub renew_time: Option<meta::MicroTime>,
    /// `leaseTransitions`.
    #[api(tag = 5, omit_empty)]
    pub lease_transitions: Option<i32>,
    /// `strategy`.
    #[api(tag = 6, omit_empty)]
    pub strategy: Option<crate::coordination::v1::CoordinatedLeaseStrategy>,
    /// `preferredHolder`.
    #[api(tag = 7, omit_empty)]
    pub preferred_holder: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
